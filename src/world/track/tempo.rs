//! When each beat of a track falls.

use crate::world::endless::TICK_RATE;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Tempo {
    /// With a tempo map, this is only the usual tempo.
    pub beats_per_minute: f64,
    /// The share of each beat that its first half takes. It is 0.5 where there is no swing.
    pub swing: f64,
    /// The tempo map of a song that is not steady: the second of each beat, rising from 0. The beats before and after
    /// the map are as long as its first and its last.
    pub beat_times: Option<Arc<[f64]>>,
}

impl Tempo {
    /// The usual tempo.
    pub fn beats_per_second(&self) -> f64 {
        self.beats_per_minute / 60.0
    }

    /// The time of `beat`, counted from beat 0.
    pub fn seconds(&self, beat: f64) -> f64 {
        let Some(times) = &self.beat_times else { return beat / self.beats_per_second() };
        let index = (beat as usize).min(times.len() - 2);
        times[index] + (beat - index as f64) * (times[index + 1] - times[index])
    }

    /// The seconds from one beat to another. Replays depend on how a steady tempo rounds here.
    pub fn between(&self, from: f64, to: f64) -> f64 {
        if self.beat_times.is_some() { self.seconds(to) - self.seconds(from) } else { self.seconds(to - from) }
    }

    pub fn beat_at(&self, seconds: f64) -> f64 {
        let Some(times) = &self.beat_times else { return seconds * self.beats_per_second() };
        let index = times.partition_point(|&time| time <= seconds).clamp(1, times.len() - 1) - 1;
        index as f64 + (seconds - times[index]) / (times[index + 1] - times[index])
    }

    /// When a beat that is `written` in the file really falls. All other beats here are such real ones.
    pub fn swung(&self, written: f64) -> f64 {
        let halves = 2.0 * written.fract();
        written.trunc() + halves.min(1.0) * self.swing + (halves - 1.0).max(0.0) * (1.0 - self.swing)
    }

    /// The number of ticks that is nearest to `beat`.
    pub fn tick_of(&self, beat: f64) -> i64 {
        (self.seconds(beat) * TICK_RATE.hz()).round() as i64
    }

    pub fn beat_of(&self, tick: f64) -> f64 {
        self.beat_at(tick / TICK_RATE.hz())
    }

    /// The same tempo, with what is now the beat `first` as beat 0.
    pub fn starting_at(&self, first: f64) -> Self {
        let moved = |times: &Arc<[f64]>| {
            let count = (times.len() as f64 - first).max(2.0) as u32;
            (0..count).map(|beat| self.between(first, first + f64::from(beat))).collect()
        };
        Self { beat_times: self.beat_times.as_ref().map(moved), ..*self }
    }
}
