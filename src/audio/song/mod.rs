//! A track's song: every note, written out beforehand, so that the mixer only has to play them.

mod arrangement;
mod instruments;
mod notation;

pub use arrangement::{Arrangement, Player, Section, Sounds, TuneNote, USUAL_CHORDS};
pub use instruments::{Instrument, Kit};
pub use notation::{Chord, Pattern, Pitch};

use super::music::Gaps;
use super::voice::Note;
use crate::music::Recording;
use std::sync::Arc;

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

/// The recording that a song plays in place of a band. The beats of such a song are seconds.
#[derive(Clone, Debug)]
pub struct Backing {
    pub recording: Arc<Recording>,
    pub gain: f32,
    /// The second of the recording at which the song starts.
    pub start: f64,
    /// The second of the song from which the recording fades out.
    pub end: f64,
}

const CLICK: Note = Note { hz: 1320.0, loudness: 0.45, decay: 0.018, noise: 0.15, hiss: 1.0, ..Note::PLAIN };

#[derive(Debug)]
pub struct Song {
    pub(super) backing: Option<Backing>,
    /// In order of time.
    notes: Vec<ScoredNote>,
    /// If it is set, the song starts again after this many beats, without end.
    pub(super) loop_beats: Option<f64>,
}

impl Song {
    /// A click on each of this many beats.
    pub fn clicks(count: u32) -> Self {
        Self::of_notes(Vec::new()).with_clicks((0..count).map(|beat| (beat.into(), false)))
    }

    /// A recording, if it is at hand, with a soft tick at each of the seconds at which the ship may pass a wall.
    pub fn of_recording(backing: Option<Backing>, walls: impl Iterator<Item = f64>) -> Self {
        let note = Note { hz: 2640.0, loudness: 0.09, decay: 0.008, noise: 0.5, ..CLICK };
        let ticks = walls.enumerate().map(|(wall, beat)| ScoredNote { beat, note, role: Role::Tune(wall) });
        Self { backing, ..Self::of_notes(ticks.collect()) }
    }

    /// Adds a click on each of these beats. It is higher on those that start a bar.
    pub fn with_clicks(mut self, clicks: impl Iterator<Item = (f64, bool)>) -> Self {
        let note = |starts_bar| Note { hz: if starts_bar { 1.5 * CLICK.hz } else { CLICK.hz }, ..CLICK };
        self.notes.extend(clicks.map(|(beat, starts_bar)| ScoredNote {
            beat,
            note: note(starts_bar),
            role: Role::Always,
        }));
        self.notes.sort_by(|one, other| one.beat.total_cmp(&other.beat));
        self
    }

    /// The notes must be in order of time.
    pub(super) fn of_notes(notes: Vec<ScoredNote>) -> Self {
        Self { notes, loop_beats: None, backing: None }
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
