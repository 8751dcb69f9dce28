//! A sheet while the studio changes it.

use super::arrange::Heard;
use super::loading::LoadedSong;
use crate::files::track::{Sheet, Staged};
use crate::world::track::{Difficulty, Mend, Track};
use std::sync::Arc;

/// A sheet that is being changed, beside the whole track as it was before.
pub struct Editing<'a> {
    pub sheet: Sheet,
    pub before: &'a Staged,
    pub song: Option<&'a LoadedSong>,
    /// What a recording needed to have mended, each with its second in the track.
    pub mends: Vec<(f64, Mend)>,
}

impl Editing<'_> {
    pub(super) fn heard(&self) -> Option<Heard> {
        Some(Heard::along(&self.sheet, self.sheet.recording.as_ref()?, self.song?.features()?, self.song?.shift))
    }

    pub(super) fn chart(&self, difficulty: Difficulty) -> &Arc<Track> {
        self.before.chart(difficulty).unwrap_or(&self.before.track)
    }
}
