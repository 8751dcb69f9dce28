//! The settings. A flag wins over the player's `settings.toml`, which wins over what the game's menus have saved.

mod given;
mod memory;
mod row;
mod table;
#[cfg(test)]
mod tests;

pub use given::{Given, Parsed};
pub use memory::Memory;
pub use row::MenuRow;
pub use table::{PICTURE_OFFSETS, SETTINGS, Setting, Values};

use super::jobs::Jobs;
use super::key_choices::KeyChoices;
use crate::files::saved_settings;
use crate::files::settings::{self, Line};
use crate::frame::Frame;
use crate::world::assist::Assists;
use anyhow::{Error, Result};
use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use toml::Value;

#[derive(Default)]
pub struct Settings {
    pub values: Values,
    pub keys: KeyChoices,
    pub memories: HashMap<Memory, Value>,
    /// For each setting that the menus cannot change, the flag or the file that decides it.
    pub fixed_by: HashMap<&'static str, String>,
    /// Where changes are saved. A headless game saves none.
    pub saved_file: Option<PathBuf>,
}

impl std::ops::Deref for Settings {
    type Target = Values;

    fn deref(&self) -> &Values {
        &self.values
    }
}

fn setting_named(name: &str) -> Option<&'static Setting> {
    SETTINGS.iter().find(|setting| setting.name == name)
}

impl Settings {
    /// Reads what the menus have saved, and returns that file's mistakes. Lines from a newer version are skipped.
    pub fn read_saved_file(&mut self, path: &Path) -> Result<Vec<Error>> {
        let (text, mut problems) = saved_settings::read(path)?;
        problems.extend(settings::parse(path, &text, |name, line| {
            let Line::Setting(value) = line else { return Ok(()) };
            let memory = Memory::ALL.into_iter().find(|memory| memory.line_name() == name);
            self.memories.extend(memory.map(|memory| (memory, value.clone())));
            self.keys.read_saved_line(name, value)?;
            let setting = setting_named(name).filter(|setting| setting.row.is_some());
            setting.map_or(Ok(()), |setting| (setting.set)(&mut self.values, Given::value(value)))
        })?);
        Ok(problems)
    }

    /// Reads the player's own file, and returns its mistakes. The other lines apply all the same.
    pub fn read_players_file(&mut self, path: &Path) -> Result<Vec<Error>> {
        settings::parse(path, &crate::files::text::read_text(path, 1)?, |name, line| match line {
            Line::Keys(keys) => self.keys.fix(name, keys),
            Line::Setting(value) => {
                let setting = setting_named(name).ok_or("unknown option; `deltaship settings` lists them")?;
                (setting.set)(&mut self.values, Given::Line(value, path.parent().unwrap_or(path)))?;
                self.fixed_by.insert(setting.name, path.file_name().unwrap_or_default().display().to_string());
                Ok(())
            }
        })
    }

    pub fn apply_flag(&mut self, setting: &'static Setting, text: &OsStr) -> Parsed<()> {
        self.fixed_by.insert(setting.name, format!("--{}", setting.name));
        (setting.set)(&mut self.values, Given::Flag(text))
    }

    /// Whether the settings leave no music to be heard.
    pub fn is_silent(&self) -> bool {
        self.mute || self.volume == 0.0 || self.music_volume == 0.0
    }

    pub fn assists(&self) -> Assists {
        Assists {
            auto_twist: self.auto_twist,
            game_speed: self.game_speed,
            no_failing: self.no_failing,
            steer: self.steer,
        }
    }

    /// Moves the menu row of the setting `name` to a position, and saves that. Returns whether the value has changed.
    pub fn change(&mut self, name: &str, position: f64, jobs: &Jobs, frame: &mut Frame) -> bool {
        let Some(setting @ Setting { row: Some((row, position_in)), .. }) = setting_named(name) else { return false };
        if let Some(source) = self.fixed_by.get(name) {
            frame.notify(format!("This is fixed by {source}"));
            return false;
        }
        self.follow_loop(jobs, frame);
        let (before, value) = (position_in(self), row.value_at(position));
        let has_changed = (setting.set)(&mut self.values, Given::value(&value)).is_ok() && position_in(self) != before;
        if has_changed {
            frame.set_switches(self.vsync, self.fullscreen == Some(true), self.mute);
            self.save_line(setting.name, value, jobs);
        }
        has_changed
    }

    /// The loop has keys for vsync, fullscreen and mute. This takes its values over, and saves the last two if their
    /// keys were pressed. The key for vsync is for experiments, so that is not saved.
    pub(super) fn follow_loop(&mut self, jobs: &Jobs, frame: &Frame) {
        if frame.has_toggled_fullscreen() && self.fullscreen != Some(frame.fullscreen()) {
            self.save_line("fullscreen", frame.fullscreen().into(), jobs);
        }
        if frame.muted() != self.mute {
            self.save_line("mute", frame.muted().into(), jobs);
        }
        let values = &mut self.values;
        (values.vsync, values.fullscreen, values.mute) = (frame.vsync(), Some(frame.fullscreen()), frame.muted());
    }

    pub fn recall_text(&self, memory: Memory) -> Option<&str> {
        self.memories.get(&memory)?.as_str()
    }

    /// Keeps a value for later visits. Returns whether it differs from the one that was kept.
    pub fn remember(&mut self, memory: Memory, value: impl Into<Value>, jobs: &Jobs) -> bool {
        let value = value.into();
        let is_new = self.memories.insert(memory, value.clone()).as_ref() != Some(&value);
        if is_new {
            self.save_line(memory.line_name(), value, jobs);
        }
        is_new
    }

    /// Gives the loop these `keys`, and saves them. Only the lines that have changed are written, so that the choices
    /// made in another running game stay.
    pub fn use_keys(&mut self, keys: KeyChoices, jobs: &Jobs, frame: &mut Frame) {
        frame.set_keymap(keys.keymap());
        let (mut added, old) = (keys.saved_lines(), std::mem::replace(&mut self.keys, keys).saved_lines());
        let removed: Vec<_> = old.iter().filter(|line| !added.contains(line)).map(|(name, _)| name.clone()).collect();
        added.retain(|line| !old.contains(line));
        let Some(path) = self.saved_file.clone() else { return };
        let is_removed = move |name: &str| removed.contains(&KeyChoices::current_name_of_line(name));
        jobs.save(move || saved_settings::replace_lines(&path, is_removed, &added));
    }

    fn save_line(&self, name: &'static str, value: Value, jobs: &Jobs) {
        let Some(path) = self.saved_file.clone() else { return };
        jobs.save(move || saved_settings::save(&path, name, value.to_string().parse()?));
    }
}
