//! A track's song: every note, written out beforehand, so that the mixer only has to play them.

mod arrangement;
mod instruments;
mod notation;

pub use arrangement::{Arrangement, Player, Section, Sounds, TuneNote};
pub use instruments::{Instrument, Kit};
pub use notation::{Chord, Pattern, Pitch};

use super::music::Gaps;
use super::voice::Note;

/// When a note is heard.
#[derive(Clone, Copy, Debug)]
pub(super) enum Role {
    /// Unless the music is turned off.
    Band,
    /// If the ship passes this wall.
    Tune(usize),
    /// At the top multiplier, and with a wall only if the ship passes it.
    Overdrive(Option<usize>),
    /// A click to keep time by.
    Always,
}

impl Role {
    pub fn is_heard(self, gaps: Gaps, overdrive: bool, with_band: bool) -> bool {
        match self {
            Self::Band => with_band,
            Self::Tune(wall) => !gaps.has(wall),
            Self::Overdrive(None) => overdrive && with_band,
            Self::Overdrive(Some(wall)) => overdrive && !gaps.has(wall),
            Self::Always => true,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ScoredNote {
    pub beat: f64,
    /// Its `hold` is in beats, so that it follows a slower tempo.
    pub note: Note,
    pub role: Role,
}

#[derive(Debug)]
pub struct Song {
    /// In order of time.
    notes: Vec<ScoredNote>,
    /// If it is set, the song starts again after this many beats, without end.
    pub(super) loop_beats: Option<f64>,
}

impl Song {
    /// A click on each of this many beats.
    pub fn clicks(count: u32) -> Self {
        const CLICK: Note = Note { hz: 1320.0, loudness: 0.45, decay: 0.018, noise: 0.15, hiss: 1.0, ..Note::PLAIN };
        Self::of_notes(
            (0..count).map(|beat| ScoredNote { beat: beat.into(), note: CLICK, role: Role::Always }).collect(),
        )
    }

    /// The notes must be in order of time.
    pub(super) fn of_notes(notes: Vec<ScoredNote>) -> Self {
        Self { notes, loop_beats: None }
    }

    /// In a loop, the indices go on counting through the repeats.
    pub(super) fn note(&self, index: usize) -> Option<ScoredNote> {
        let Some(loop_beats) = self.loop_beats else { return self.notes.get(index).copied() };
        let (repeat, scored) = (index.checked_div(self.notes.len())?, self.notes[index % self.notes.len()]);
        Some(ScoredNote { beat: scored.beat + repeat as f64 * loop_beats, ..scored })
    }

    pub(super) fn index_of_first_note_from(&self, beat: f64) -> usize {
        let (repeat, beat) = match self.loop_beats {
            Some(loop_beats) => ((beat / loop_beats) as usize, beat % loop_beats),
            None => (0, beat),
        };
        repeat * self.notes.len() + self.notes.partition_point(|note| note.beat < beat)
    }
}
