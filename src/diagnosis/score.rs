//! How smooth a strategy would have been on given frames.

use super::{Capture, DisplayTime};
use crate::frame::p99;
use crate::time::GameClock;
use std::time::Duration;

/// A frame is a hitch when its error is over this share of the median frame time.
const HITCH: f64 = 0.4;

/// Animation error is how far game time moved between two shown frames, minus how long the display
/// took between them. The errors here are absolute values.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    pub mean_error_ms: f64,
    pub p99_error_ms: f64,
    pub hitches: usize,
    /// Game time over real time.
    pub speed: f64,
    /// Game time minus real time at the end. Both count what the strategy still holds.
    pub drift_ms: f64,
    pub fps: f64,
}

impl Capture {
    /// Runs `clock` over the frames. Where `shown` is empty, each frame counts as shown when it ends.
    /// `each_frame` hears of every frame's number and error.
    pub fn score(
        &self,
        shown: &[DisplayTime],
        mut clock: GameClock,
        median: Duration,
        mut each_frame: impl FnMut(usize, Option<Duration>),
    ) -> Score {
        let mut errors = Vec::with_capacity(self.frame_times.len());
        // Summed deltas, not `game_time`: that stands still for the first tick, once, under
        // interpolation, which is a delay and no unevenness.
        let (mut now, mut moved) = (Duration::ZERO, None);
        for frame in 0..=self.frame_times.len() {
            clock.start_frame(now);
            clock.skip_steps();
            moved = moved.map(|moved| moved + clock.game_delta());

            let length = self.frame_times.get(frame).map(|&time| clock.next_start(now + time) - now);
            let this_frame = if shown.is_empty() { length.map(DisplayTime::After) } else { shown.get(frame).copied() };
            let mut error = None;
            if let Some(this_frame) = this_frame.filter(|&this_frame| this_frame != DisplayTime::Never) {
                error = moved.replace(Duration::ZERO).zip(this_frame.gap()).map(|(moved, gap)| gap.abs_diff(moved));
            }
            errors.extend(error.map(signed_nanos));
            now += length.unwrap_or_default();
            each_frame(frame, error);
        }

        let (game, real) = (clock.ledger().given, clock.real_time());
        let hitch = signed_nanos(median.mul_f64(HITCH));
        Score {
            mean_error_ms: errors.iter().map(|&error| i128::from(error)).sum::<i128>() as f64
                / errors.len().max(1) as f64
                / 1e6,
            hitches: errors.iter().filter(|&&error| error > hitch).count(),
            p99_error_ms: p99(&mut errors) as f64 / 1e6,
            speed: game.div_duration_f64(real),
            drift_ms: (signed_nanos(game) - signed_nanos(real)) as f64 / 1e6,
            fps: self.frame_times.len() as f64 / real.as_secs_f64(),
        }
    }
}

/// Half the size of a `Duration`, which counts with ten million frames. It holds 292 years.
pub(super) fn signed_nanos(time: Duration) -> i64 {
    time.as_nanos().try_into().unwrap_or(i64::MAX)
}
