//! The settings that can change while the game runs.

use super::Services;
use super::key_choices::KeyChoices;
use crate::audio::AudioOffset;
use crate::files::saved_settings;
use crate::frame::Frame;
use crate::world::assist::Assists;
use std::path::PathBuf;

/// These are remembered too, though they have no row on the settings screen.
pub const MUTE: &str = "mute";
pub const ASSISTS_OFFERED: &str = "assists-offered";

const FAILURES_BEFORE_AN_OFFER: u32 = 3;

/// What the settings screen changes, besides the loop's own vsync and fullscreen.
pub struct LiveSettings {
    /// From 0 to 1.
    pub volume: f64,
    pub music: bool,
    pub audio_offset: AudioOffset,
    pub reduced_motion: bool,
    pub assists: Assists,
    pub were_assists_offered: bool,
    pub keys: KeyChoices,
    /// The settings that a flag or the player's own file decides, and which of the two.
    pub fixed: Vec<(Setting, String)>,
    /// Where changes are kept. Headless runs keep none.
    pub file: Option<PathBuf>,
}

impl Default for LiveSettings {
    fn default() -> Self {
        Self {
            volume: 0.8,
            music: true,
            audio_offset: AudioOffset::default(),
            reduced_motion: false,
            assists: Assists::NONE,
            were_assists_offered: false,
            keys: KeyChoices::default(),
            fixed: Vec::new(),
            file: None,
        }
    }
}

impl LiveSettings {
    pub fn fixed_by(&self, setting: Setting) -> Option<&str> {
        self.fixed.iter().find(|(fixed, _)| *fixed == setting).map(|(_, by)| by.as_str())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Volume,
    Music,
    AudioOffset,
    Motion,
    Fullscreen,
    Vsync,
    AutoTwist,
    GameSpeed,
    NoFailing,
    Steer,
}

impl Setting {
    pub const ALL: [Self; 10] = [
        Self::Volume,
        Self::Music,
        Self::AudioOffset,
        Self::Motion,
        Self::Fullscreen,
        Self::Vsync,
        Self::AutoTwist,
        Self::GameSpeed,
        Self::NoFailing,
        Self::Steer,
    ];

    /// The name of its flag, and of its line in a file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Volume => "volume",
            Self::Music => "music",
            Self::AudioOffset => "audio-offset",
            Self::Motion => "motion",
            Self::Fullscreen => "fullscreen",
            Self::Vsync => "vsync",
            Self::AutoTwist => "auto-twist",
            Self::GameSpeed => "game-speed",
            Self::NoFailing => "no-failing",
            Self::Steer => "steer",
        }
    }
}

impl Services {
    /// These two are the loop's, and have keys on every screen.
    pub(super) fn remember_switches(&mut self, frame: &Frame) {
        if frame.has_toggled_fullscreen() {
            self.remember_setting(Setting::Fullscreen.name(), frame.fullscreen().into());
        }
        if frame.has_toggled_mute() {
            self.remember_setting(MUTE, frame.muted().into());
        }
    }

    /// Counts a run. True once in the game's life: at a third failure in a row, by a player who has no assist on.
    pub fn should_offer_assists(&mut self, has_failed: bool) -> bool {
        self.learned.failures_in_a_row = if has_failed { self.learned.failures_in_a_row + 1 } else { 0 };
        let is_due =
            self.learned.failures_in_a_row >= FAILURES_BEFORE_AN_OFFER && self.settings.assists == Assists::NONE;
        let offers = is_due && !std::mem::replace(&mut self.settings.were_assists_offered, true);
        if offers {
            self.remember_setting(ASSISTS_OFFERED, true.into());
        }
        offers
    }

    /// Gives the loop these `keys`, and keeps them for the next start. Only the lines that have changed are written,
    /// so that the choices made in another running game stay.
    pub fn use_keys(&mut self, keys: KeyChoices, frame: &mut Frame) {
        frame.set_keymap(keys.keymap());
        let (mut added, old) = (keys.lines(), std::mem::replace(&mut self.settings.keys, keys).lines());
        let removed: Vec<_> = old.iter().filter(|line| !added.contains(line)).map(|(name, _)| name.clone()).collect();
        added.retain(|line| !old.contains(line));
        let Some(path) = self.settings.file.clone() else { return };
        self.jobs
            .save(move || saved_settings::replace_lines(&path, |name| removed.iter().any(|old| old == name), &added));
    }

    pub fn set_audio_offset(&mut self, offset: AudioOffset) {
        if std::mem::replace(&mut self.settings.audio_offset, offset) != offset {
            self.remember_setting(Setting::AudioOffset.name(), i64::from(offset.0).into());
        }
    }

    /// Keeps a setting's new value for the next start.
    pub fn remember_setting(&mut self, name: &'static str, value: toml_edit::Value) {
        let Some(path) = self.settings.file.clone() else { return };
        self.jobs.save(move || saved_settings::save(&path, name, value));
    }
}
