//! The settings that can change while the game runs.

use super::{Done, Services};
use crate::audio::AudioOffset;
use crate::files::saved_settings;
use crate::frame::Frame;
use std::path::PathBuf;

/// It is remembered too, though it has no row on the settings screen.
pub const MUTE: &str = "mute";

/// What the settings screen changes, besides the loop's own vsync and fullscreen.
pub struct LiveSettings {
    /// From 0 to 1.
    pub volume: f64,
    pub music: bool,
    pub audio_offset: AudioOffset,
    pub reduced_motion: bool,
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
}

impl Setting {
    pub const ALL: [Self; 6] =
        [Self::Volume, Self::Music, Self::AudioOffset, Self::Motion, Self::Fullscreen, Self::Vsync];

    /// The name of its flag, and of its line in a file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Volume => "volume",
            Self::Music => "music",
            Self::AudioOffset => "audio-offset",
            Self::Motion => "motion",
            Self::Fullscreen => "fullscreen",
            Self::Vsync => "vsync",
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

    pub fn set_audio_offset(&mut self, offset: AudioOffset) {
        if std::mem::replace(&mut self.settings.audio_offset, offset) != offset {
            self.remember_setting(Setting::AudioOffset.name(), i64::from(offset.0).into());
        }
    }

    /// Keeps a setting's new value for the next start.
    pub fn remember_setting(&mut self, name: &'static str, value: toml_edit::Value) {
        let Some(path) = self.settings.file.clone() else { return };
        self.jobs.save_in_order("saving the settings", move || {
            Done::Warnings(saved_settings::save(&path, name, value).err().into_iter().collect())
        });
    }
}
