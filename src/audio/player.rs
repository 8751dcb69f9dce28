//! Plays a recording in step with the game's clock, on the sound thread.
//!
//! A small error is taken up by playing a little faster or slower, by too little to hear. A larger one is closed by a
//! splice, which is a short crossfade to the right place. A slower game makes splices all the time, each to a place where
//! the waves line up, and so the music slows down at its own pitch.

use super::{Music, Song};
use crate::music::Recording;
use glam::Vec2;
use std::sync::Arc;

/// The most that the rate changes, which is a twentieth of a semitone, and the seconds over which an error is taken up.
const MOST_BEND: f64 = 0.003;
const EASING: f64 = 1.5;
/// The error that makes a splice, and the length of its crossfade, in seconds.
const MOST_ERROR: f64 = 0.016;
const CROSSFADE: f64 = 0.012;
/// At another speed, a splice may land this many seconds to either side. That covers a whole wave from 70 Hz up.
const SEARCH: f64 = 0.007;
/// The seconds in which the music starts or stops, and in which it fades out after the end of its song.
const START_AND_STOP: f64 = 0.005;
const FADE_OUT: f64 = 2.8;
/// Muffled music keeps only what is below this frequency. It becomes so, and clear again, in this many seconds.
const MUFFLED_HZ: f64 = 500.0;
const MUFFLING: f64 = 0.08;

#[derive(Default)]
pub struct Player {
    /// The song is kept until it has faded out. The game keeps it for longer, so it is never freed here.
    song: Option<Arc<Song>>,
    /// The places in the recording that are played, and that a splice is fading from, in samples.
    position: f64,
    old_position: f64,
    /// These three go from 0 to 1.
    old_share: f64,
    level: f64,
    muffling: f64,
    low_pass: [Vec2; 2],
}

fn sample(recording: &Recording, index: f64) -> Vec2 {
    let sides = recording.samples.get(index as usize).filter(|_| index >= 0.0);
    sides.map_or(Vec2::ZERO, |sides| Vec2::from(sides.map(f32::from)) / 32_768.0)
}

/// The sound between two samples, on a Catmull-Rom spline through the nearest four.
fn interpolated(recording: &Recording, position: f64) -> Vec2 {
    let (index, share) = (position.floor(), (position - position.floor()) as f32);
    let [before, from, to, after] = [-1.0, 0.0, 1.0, 2.0].map(|offset| sample(recording, index + offset));
    let (cubic, square) = (3.0 * (from - to) + after - before, 2.0 * before - 5.0 * from + 4.0 * to - after);
    from + 0.5 * share * (to - before + share * (square + share * cubic))
}

/// The place near `wanted` from which the recording goes on most as it does from `present`.
fn best_match(recording: &Recording, present: f64, wanted: f64) -> f64 {
    let [reach, length] = [SEARCH, CROSSFADE].map(|seconds| (seconds * f64::from(recording.rate)) as i32);
    let difference = |place: f64| {
        let at = |start: f64, step: i32| sample(recording, start + f64::from(step)).element_sum();
        (0..length).step_by(8).map(|step| at(place, step) - at(present, step)).map(|gap| gap * gap).sum::<f32>()
    };
    let places = (-reach..=reach).step_by(2).map(|offset| present + (wanted - present).round() + f64::from(offset));
    let scored = places.map(|place| (difference(place), place));
    scored.min_by(|one, other| one.0.total_cmp(&other.0)).map_or(wanted, |(_, place)| place)
}

fn approach(value: &mut f64, is_on: bool, step: f64) {
    *value = (*value + if is_on { step } else { -step }).clamp(0.0, 1.0);
}

impl Player {
    pub fn is_playing(&self) -> bool {
        self.level > 0.0
    }

    /// The next sample, which lasts `dt` seconds. `wanted` is the music that should be heard, and the second it is at.
    pub fn next_sample(&mut self, wanted: Option<(&Music, f64)>, dt: f64) -> Vec2 {
        let wanted = wanted.filter(|(music, _)| music.song.backing.is_some());
        let is_starting = !self.is_playing();
        if is_starting {
            self.song = wanted.map(|(music, _)| music.song.clone());
        }
        let Some((song, backing)) = self.song.as_ref().and_then(|song| Some((song, song.backing.as_ref()?))) else {
            return Vec2::ZERO;
        };
        let wanted = wanted.filter(|(music, _)| Arc::ptr_eq(&music.song, song));
        let (recording, rate, mut bend) = (&*backing.recording, f64::from(backing.recording.rate), 0.0);
        if let Some((music, seconds)) = wanted {
            let (place, is_full_speed) = ((backing.start + seconds) * rate, music.beats_per_second == 1.0);
            let error = (place - self.position) / rate;
            if is_starting {
                (self.position, self.old_share) = (place, 0.0);
            } else if error.abs() > MOST_ERROR && self.old_share == 0.0 {
                // The splice overshoots, so that the music is as often ahead of the game as behind it.
                let aim = place + (MOST_ERROR - 1.2 * SEARCH).copysign(error) * rate;
                (self.old_position, self.old_share) = (self.position, 1.0);
                self.position = if is_full_speed { place } else { best_match(recording, self.position, aim) };
            } else if is_full_speed {
                bend = (error / EASING).clamp(-MOST_BEND, MOST_BEND);
            }
        }
        approach(&mut self.level, wanted.is_some(), dt / START_AND_STOP);
        approach(&mut self.old_share, false, dt / CROSSFADE);
        approach(&mut self.muffling, wanted.is_some_and(|(music, _)| music.is_muffled), dt / MUFFLING);

        let mut sound = interpolated(recording, self.position);
        if self.old_share > 0.0 {
            sound = sound.lerp(interpolated(recording, self.old_position), self.old_share as f32);
        }
        self.position += rate * dt * (1.0 + bend);
        self.old_position += rate * dt * (1.0 + bend);
        let (smoothing, mut muffled) = ((std::f64::consts::TAU * MUFFLED_HZ * dt).min(1.0) as f32, sound);
        for stage in &mut self.low_pass {
            // The tiny constant keeps the filter from decaying into subnormal numbers, which are slow.
            *stage += (muffled - *stage) * smoothing + 1e-20;
            muffled = *stage;
        }
        let fade = (1.0 - (self.position / rate - backing.start - backing.end) / FADE_OUT).clamp(0.0, 1.0);
        sound.lerp(muffled, self.muffling as f32) * backing.gain * (self.level * fade) as f32
    }
}
