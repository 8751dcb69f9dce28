//! The settings file: defaults for the options, and a `[keys]` table that rebinds actions.

use super::script::key_named;
use super::text::{at_line, quoted};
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
        if let Err(cause) = spelling(value).and_then(|value| option(&canonical(name.as_ref()), &value)) {
            problems.push((source.line(name.span()), format!("{}: {cause}", quoted(name.as_ref()))));
        }
    }
    for (name, value) in &keys {
        let action = scenes.iter().flatten().find(|action| action.name == canonical(name.as_ref()));
        let action = action.ok_or_else(|| "unknown action; `deltaship settings` lists them".to_owned());
        match action.and_then(|&action| Ok((action, keys_in(value)?))) {
            Ok((action, keys)) => bindings.push(Binding { line: source.line(name.span()), action, keys }),
            Err(cause) => problems.push((source.line(name.span()), format!("{}: {cause}", quoted(name.as_ref())))),
        }
    }
    let keymap = bind(bindings, scenes, &mut problems);
    problems.sort();
    Ok(Settings { keymap, problems: problems.into_iter().map(|(line, cause)| at_line(path, line, cause)).collect() })
}

/// A name in any letter case, and with `_` for `-`, means the same.
pub(super) fn canonical(name: &str) -> String {
    name.to_ascii_lowercase().replace('_', "-")
}

fn spelling(value: &Value) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        Value::Datetime(date) => Ok(date.to_string()),
        Value::Boolean(on) => Ok(if *on { "on" } else { "off" }.into()),
        Value::Table(_) => Err("unknown table; the only one is [keys]".into()),
        other => Err(format!("expected one value, but found this {}", other.type_str())),
    }
}

/// One key, or a list of them.
fn keys_in(value: &Value) -> Result<Vec<Key>, String> {
    let names = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    names.iter().map(|name| key_named(&spelling(name)?)).collect()
}

struct Binding {
    line: u64,
    action: Action,
    keys: Vec<Key>,
}

/// The player's own binding beats a default, which just loses that key. Of two of their own that
/// clash within a scene, the later is left out.
fn bind(mut bindings: Vec<Binding>, scenes: &[Vec<Action>], problems: &mut Vec<(u64, String)>) -> Keymap {
    let share_a_scene = |one, other| scenes.iter().any(|scene| scene.contains(&one) && scene.contains(&other));
    // `deltaship settings` prints every default. A line that is left as it was is no choice of the player's.
    bindings.retain(|binding| binding.keys != [binding.action.key]);
    bindings.sort_by_key(|binding| binding.line);
    let mut accepted: Vec<Binding> = Vec::new();
    for binding in bindings {
        let mut neighbours = accepted.iter().filter(|other| share_a_scene(other.action, binding.action));
        let shared_key = |other: &Binding| {
            // Two actions that the game itself puts on one key are meant to share it.
            let clashes =
                |key: &&Key| other.keys.contains(key) && !(other.is_default(**key) && binding.is_default(**key));
            binding.keys.iter().find(clashes).map(|key| (key.name(), other.action.name))
        };
        match neighbours.find_map(shared_key) {
            Some((key, rival)) => {
                problems.push((
                    binding.line,
                    format!("{key} is bound to both {} and {rival} in one scene", binding.action.name),
                ));
            }
            None => accepted.push(binding),
        }
    }

    let mut keymap = Keymap::default();
    for &action in scenes.iter().flatten() {
        let is_taken = |key: &Key| {
            accepted
                .iter()
                .any(|own| own.keys.contains(key) && !own.is_default(*key) && share_a_scene(own.action, action))
        };
        if is_taken(&action.key) {
            keymap.bind(action, Vec::new());
        }
    }
    for Binding { action, keys, .. } in accepted {
        keymap.bind(action, keys);
        keymap.fixed.push(action);
    }
    keymap
}

impl Binding {
    fn is_default(&self, key: Key) -> bool {
        self.action.key == key
    }
}
