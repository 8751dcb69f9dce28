//! A track file as it is written, before anything is checked.

use crate::audio::song::{Instrument, Kit, Player};
use crate::files::toml_file::{Number, Point};
use crate::music::Clarity;
use crate::world::track::Difficulty;
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

pub type Text = Option<Spanned<String>>;
pub type Figure = Option<Spanned<Number>>;

/// What is read first, since a newer game's file may have keys that this one does not know.
#[derive(Deserialize)]
pub struct Outline {
    pub rules: Figure,
    pub parts: Option<IgnoredAny>,
    /// Only a course has gates and docks. They are read to tell the user of that mix-up.
    pub gates: Option<Spanned<IgnoredAny>>,
    pub docks: Option<Spanned<IgnoredAny>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrackFile {
    #[serde(rename = "rules")]
    _rules: Figure,
    pub name: Option<String>,
    #[serde(default)]
    pub about: String,
    pub tempo: Spanned<Number>,
    pub swing: Figure,
    pub beat_times: Option<Spanned<Vec<Number>>>,
    pub lead_in: Figure,
    pub lives_per_part: Figure,
    pub start: Spanned<StartEntry>,
    pub recording: Option<RecordingEntry>,
    #[serde(default)]
    pub look: LookEntry,
    #[serde(default)]
    pub music: MusicEntry,
    pub parts: Spanned<Vec<Spanned<PartEntry>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecordingEntry {
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub artist: String,
    #[serde(default)]
    pub file: String,
    pub first_beat: Spanned<Number>,
    pub beats_per_bar: Figure,
    #[serde(default)]
    pub beat: Clarity,
    pub outline: Spanned<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { at = [640, 360], scale = 2.45 }")]
pub struct StartEntry {
    pub at: Point,
    #[serde(default)]
    pub rotation: Number,
    pub scale: Option<Number>,
    #[serde(default)]
    pub skew_x: Number,
    #[serde(default)]
    pub skew_y: Number,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a part, with a name and moves")]
pub struct PartEntry {
    pub name: Option<String>,
    #[serde(default)]
    pub music: MusicEntry,
    pub energy: Figure,
    pub theme: Option<u32>,
    #[serde(default)]
    pub left_out: bool,
    #[serde(default)]
    pub recorded: Vec<Difficulty>,
    pub moves: Vec<Spanned<MoveEntry>>,
    pub easy: Option<Spanned<Vec<Spanned<MoveEntry>>>>,
    pub hard: Option<Spanned<Vec<Spanned<MoveEntry>>>>,
}

/// What appears at the end of the tunnel toward the end of a song.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SetPiece {
    Sunrise,
    Galaxy,
    Wave,
    Skyline,
    Fireworks,
    Prism,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a move such as { keys = [\"right\"], beats = 2, wall_every = 0.5 }")]
pub struct MoveEntry {
    #[serde(default)]
    pub keys: Vec<String>,
    pub beats: Number,
    pub wall_at: Option<Number>,
    pub wall_every: Option<Number>,
    pub from: Option<StartEntry>,
    pub notes: Text,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LookEntry {
    pub color: Text,
    pub shadow: Text,
    pub sides: Figure,
    pub star: Figure,
    pub slant: Figure,
    pub twist: Figure,
    pub roll: Figure,
    pub finale: Option<SetPiece>,
}

/// The music of the whole track, or what one part does differently.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MusicEntry {
    pub chords: Text,
    pub band: Option<Vec<Player>>,
    #[serde(default)]
    pub sounds: SoundsEntry,
    pub kick: Text,
    pub snare: Text,
    pub hat: Text,
    pub bass: Text,
    pub pad: Text,
    pub arpeggio: Text,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SoundsEntry {
    pub tune: Option<Instrument>,
    pub bass: Option<Instrument>,
    pub pad: Option<Instrument>,
    pub arpeggio: Option<Instrument>,
    pub drums: Option<Kit>,
}
