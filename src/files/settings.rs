//! The format of the settings files: one line for each setting, and a `[keys]` table that rebinds actions.

use super::script::key_named;
use super::text::quoted;
use super::toml_file::Source;
use crate::frame::Key;
use anyhow::{Error, Result};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml::{Spanned, Value};

type Table = BTreeMap<Spanned<String>, Value>;

pub enum Line<'a> {
    Setting(&'a Value),
    /// A line of the `[keys]` table.
    Keys(Vec<Key>),
}

pub fn default_path() -> Option<PathBuf> {
    Some(super::user_folders()?.config_dir().join("settings.toml"))
}

/// Calls `apply` with the name and the content of each line, from the top down. Returns what is wrong with single
/// lines, and fails only if the text is not TOML.
pub fn parse(path: &Path, text: &str, mut apply: impl FnMut(&str, Line) -> Result<(), String>) -> Result<Vec<Error>> {
    #[derive(Deserialize)]
    struct Keys {
        #[serde(default)]
        keys: Table,
    }
    let source = Source { path, text };
    let (settings, Keys { keys }): (Table, _) = (source.parse()?, source.parse()?);
    let settings = settings.iter().filter(|(name, _)| name.as_ref() != "keys").map(|(name, value)| match value {
        Value::Table(_) => (name, Err("unknown table; the only one is [keys]".to_owned())),
        _ => (name, Ok(Line::Setting(value))),
    });
    let mut lines: Vec<_> =
        settings.chain(keys.iter().map(|(name, value)| (name, keys_in(value).map(Line::Keys)))).collect();
    lines.sort_by_key(|(name, _)| name.span().start);
    let problem = |(name, line): (&Spanned<String>, Result<Line, String>)| {
        let cause = line.and_then(|line| apply(&canonical(name.as_ref()), line)).err()?;
        Some(source.error(name.span(), format!("{}: {cause}", quoted(name.as_ref()))))
    };
    Ok(lines.into_iter().filter_map(problem).collect())
}

/// A name means the same in any letter case, and with `_` in place of `-`.
pub(super) fn canonical(name: &str) -> String {
    name.to_ascii_lowercase().replace('_', "-")
}

/// Reads one key or a list of keys. A digit key needs no quotes.
fn keys_in(value: &Value) -> Result<Vec<Key>, String> {
    let names = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    names.iter().map(|name| key_named(&name.as_str().map_or_else(|| name.to_string(), String::from))).collect()
}
