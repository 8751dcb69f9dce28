//! What a frame says about the music.

use super::Song;
use std::sync::Arc;

/// Where the music is, by the game's clock.
#[derive(Clone, Debug)]
pub struct Music {
    pub song: Arc<Song>,
    pub gaps: Gaps,
    pub beat: f64,
    /// In real time, so slow motion slows it.
    pub beats_per_second: f64,
    /// The multiplier is at its top.
    pub overdrive: bool,
    /// A wall has just been missed, so a recording sounds dull.
    pub is_muffled: bool,
}

impl Music {
    /// A song that waits for the player's first key is held at this beat, long before any of it can be heard. That wakes
    /// the sound device, which would otherwise miss the first beat.
    pub const WAITING: f64 = -10_000.0;
    /// The looping music of Endless, the race and the menus, with from 0 to 8 `layers` of instruments.
    pub fn groove(layers: u32, beat: f64, beats_per_second: f64) -> Self {
        Self::song(super::groove::song(layers), beat, beats_per_second)
    }

    /// With every note of its tune.
    pub fn song(song: &Arc<Song>, beat: f64, beats_per_second: f64) -> Self {
        Self { song: song.clone(), gaps: Gaps::default(), beat, beats_per_second, overdrive: false, is_muffled: false }
    }
}

/// The notes of a tune that stay silent, by their walls. Only walls near the present matter, so
/// those that are 64 apart share a place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gaps(u64);

impl Gaps {
    pub fn at(walls: impl IntoIterator<Item = usize>) -> Self {
        Self(walls.into_iter().fold(0, |bits, wall| bits | 1 << (wall % 64)))
    }

    pub fn has(self, wall: usize) -> bool {
        self.0 & Self::at([wall]).0 != 0
    }
}
