//! The settings file: defaults for the options, and a `[keys]` table that rebinds actions.

use super::script::key_named;
use super::text::{at_line, quoted, read_text};
use super::toml_file::Source;
use crate::frame::{Action, Key, Keymap};
use anyhow::{Error, Result};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml::{Spanned, Value};

type Table = BTreeMap<Spanned<String>, Value>;

/// Whatever was right in a file, and what was not.
#[derive(Default)]
pub struct Settings {
    pub keymap: Keymap,
    /// In the order of their lines.
    pub problems: Vec<Error>,
}

pub fn default_path() -> Option<PathBuf> {
    Some(super::user_folders()?.config_dir().join("settings.toml"))
}

/// `scenes` has each scene's actions, the shared ones included. `option` is given each option's
/// name and its value as the command line would spell it, and says what is wrong with them.
pub fn read(
    path: &Path,
    scenes: &[Vec<Action>],
    option: impl FnMut(&str, &str) -> Result<(), String>,
) -> Result<Settings> {
    parse(path, &read_text(path, 1)?, scenes, option)
}

pub fn parse(
    path: &Path,
    text: &str,
    scenes: &[Vec<Action>],
    mut option: impl FnMut(&str, &str) -> Result<(), String>,
) -> Result<Settings> {
    #[derive(Deserialize)]
    struct Keys {
        #[serde(default)]
        keys: Table,
    }
    let source = Source { path, text };
    let (options, Keys { keys }): (Table, _) = (source.parse()?, source.parse()?);
    let (mut problems, mut bindings) = (Vec::new(), Vec::new());

    for (name, value) in options.iter().filter(|(name, _)| name.as_ref() != "keys") {
        if let Err(cause) = spelling(value).and_then(|value| option(&plain(name), &value)) {
            problems.push((source.line(name.span()), format!("{}: {cause}", quoted(name.as_ref()))));
        }
    }
    for (name, value) in &keys {
        let action = scenes.iter().flatten().find(|action| action.name == plain(name));
        let action = action.ok_or_else(|| "unknown action; `deltaship settings` lists them".to_owned());
        match action.and_then(|&action| Ok((action, key_named(&spelling(value)?)?))) {
            Ok((action, key)) => bindings.push(Binding { line: source.line(name.span()), action, key }),
            Err(cause) => problems.push((source.line(name.span()), format!("{}: {cause}", quoted(name.as_ref())))),
        }
    }
    let keymap = bind(bindings, scenes, &mut problems);
    problems.sort();
    Ok(Settings { keymap, problems: problems.into_iter().map(|(line, cause)| at_line(path, line, cause)).collect() })
}

fn plain(name: &Spanned<String>) -> String {
    name.as_ref().to_ascii_lowercase().replace('_', "-")
}

fn spelling(value: &Value) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        Value::Boolean(on) => Ok(if *on { "on" } else { "off" }.into()),
        Value::Table(_) => Err("unknown table; the only one is [keys]".into()),
        other => Err(format!("expected one value, but found this {}", other.type_str())),
    }
}

struct Binding {
    line: u64,
    action: Action,
    key: Key,
}

/// Clashes are judged once all keys are bound, so that two keys can be swapped. A binding that
/// clashes is undone, which may bring out another clash.
fn bind(mut bindings: Vec<Binding>, scenes: &[Vec<Action>], problems: &mut Vec<(u64, String)>) -> Keymap {
    bindings.retain(|binding| binding.key != binding.action.key);
    bindings.sort_by_key(|binding| std::cmp::Reverse(binding.line));
    loop {
        let keymap = Keymap::new(bindings.iter().map(|binding| (binding.action, binding.key)).collect());
        let rival = |binding: &Binding| {
            let mut neighbours = scenes.iter().filter(|scene| scene.contains(&binding.action)).flatten();
            neighbours.find(|&&other| other != binding.action && keymap.key(other) == binding.key)
        };
        let Some((index, rival)) =
            bindings.iter().enumerate().find_map(|(index, binding)| Some((index, rival(binding)?)))
        else {
            return keymap;
        };
        let Binding { line, action, key } = bindings.remove(index);
        problems
            .push((line, format!("{} is bound to both {} and {} in one scene", key.name(), action.name, rival.name)));
    }
}
