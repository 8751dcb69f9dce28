//! What the settings screen keeps. It has a file of its own, since the game never rewrites the
//! player's `settings.toml`. The lines are the same, so one reader serves both.

use super::text::read_text;
use super::write::{self, cannot_write};
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

const HEADING: &str = "# Written by deltaship's settings screen. Flags and settings.toml win over it.";

pub struct SavedSettings {
    path: PathBuf,
    /// Each name that was changed, and its value in TOML.
    changes: Mutex<BTreeMap<&'static str, String>>,
    /// Saves take turns, and each writes the newest values, so their order does not matter.
    turn: Mutex<()>,
}

impl SavedSettings {
    pub fn of_user() -> Option<Self> {
        let path = super::user_folders()?.config_dir().join("saved-settings.toml");
        Some(Self { path, changes: Mutex::default(), turn: Mutex::default() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn set(&self, name: &'static str, value: String) {
        if let Ok(mut changes) = self.changes.lock() {
            changes.insert(name, value);
        }
    }

    /// Other lines stay as they are, whether another game or a newer version wrote them.
    pub fn save(&self) -> Result<()> {
        let _turn = self.turn.lock();
        let changes = self.changes.lock().map(|changes| changes.clone()).unwrap_or_default();
        let old = if self.path.exists() { read_text(&self.path, 1)? } else { String::new() };
        // A file that is no TOML was of no use, and would stay so with these lines added.
        let old = if old.parse::<toml::Table>().is_ok() { old } else { String::new() };
        let is_kept =
            |line: &&str| *line != HEADING && !changes.contains_key(line.split('=').next().unwrap_or_default().trim());

        let mut text = format!("{HEADING}\n");
        text.extend(changes.iter().map(|(name, value)| format!("{name} = {value}\n")));
        text.extend(old.lines().filter(is_kept).map(|line| format!("{line}\n")));
        if let Some(folder) = self.path.parent() {
            std::fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
        }
        write::replace(&self.path, text.as_bytes())
    }
}
