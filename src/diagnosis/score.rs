//! How smooth a strategy would have been on given frames.

use super::{Capture, DisplayTime};
use crate::frame::p99;
use crate::time::GameClock;
use std::time::Duration;

/// A frame is a hitch when its error is over this share of the median frame time.
const HITCH: f64 = 0.4;

/// Animation error is how far game time moved between two shown frames, minus how long the display
/// took between them. The errors here are absolute values.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Score {
    pub mean_error_ms: f64,
    /// The same without the hitches.
    #[serde(skip)]
    pub calm_error_ms: f64,
    pub p99_error_ms: f64,
    pub hitches: usize,
    /// Game time over real time.
    pub speed: f64,
    /// Game time minus real time at the end. Both count what the strategy still holds.
    pub drift_ms: f64,
    pub fps: f64,
}

/// Takes in frames one by one, and finds their errors.
struct Judge {
    /// By how many nanoseconds the game has moved since the last frame that was shown, if that is known.
    moved: Option<i64>,
    errors: Vec<i64>,
}

impl Judge {
    fn new(capture: &Capture) -> Self {
        Self { moved: None, errors: Vec::with_capacity(capture.frame_times.len()) }
    }

    /// `step` is how far the game moved for this frame.
    fn add(&mut self, step: Option<i64>, shown: Option<DisplayTime>) -> Option<Duration> {
        self.moved = self.moved.zip(step).map(|(moved, step)| moved.saturating_add(step));
        let shown = shown.filter(|&shown| shown != DisplayTime::Never)?;
        let error = Duration::from_nanos(self.moved.replace(0)?.abs_diff(signed_nanos(shown.gap()?)));
        self.errors.push(signed_nanos(error));
        Some(error)
    }

    fn score(mut self, median: Duration, [game, real]: [i64; 2], fps: f64) -> Score {
        let hitch = signed_nanos(median.mul_f64(HITCH));
        let sum: i128 = self.errors.iter().map(|&error| i128::from(error)).sum();
        let calm = || self.errors.iter().filter(|&&error| error <= hitch);
        Score {
            calm_error_ms: calm().map(|&error| error as f64).sum::<f64>() / calm().count().max(1) as f64 / 1e6,
            mean_error_ms: sum as f64 / self.errors.len().max(1) as f64 / 1e6,
            hitches: self.errors.iter().filter(|&&error| error > hitch).count(),
            p99_error_ms: p99(&mut self.errors) as f64 / 1e6,
            speed: game as f64 / real as f64,
            drift_ms: game.saturating_sub(real) as f64 / 1e6,
            fps,
        }
    }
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
        let (mut judge, mut now) = (Judge::new(self), Duration::ZERO);
        for frame in 0..=self.frame_times.len() {
            clock.start_frame(now);
            clock.skip_steps();
            let length = self.frame_times.get(frame).map(|&time| clock.next_start(now + time) - now);
            let this_frame = if shown.is_empty() { length.map(DisplayTime::After) } else { shown.get(frame).copied() };
            // Deltas, not `game_time`: that stands still for the first tick, once, under
            // interpolation, which is a delay and no unevenness.
            each_frame(frame, judge.add(Some(signed_nanos(clock.game_delta())), this_frame));
            now += length.unwrap_or_default();
        }
        let real = clock.real_time();
        judge.score(
            median,
            [clock.ledger().given, real].map(signed_nanos),
            self.frame_times.len() as f64 / real.as_secs_f64(),
        )
    }

    /// The same for the clock that the game really had, if the file gives its readings.
    pub fn score_own_clock(
        &self,
        median: Duration,
        mut each_frame: impl FnMut(usize, Option<Duration>),
    ) -> Option<Score> {
        let (mut judge, mut game, mut real) = (Judge::new(self), 0_i64, 0);
        for (before, (&step, &time)) in self.game_steps.iter().zip(&self.frame_times).enumerate() {
            let (frame, step) = (before + 1, step.map(|seconds| (seconds * 1e9).round() as i64));
            let when_it_ends = self.frame_times.get(frame).copied().map(DisplayTime::After);
            let shown = if self.shown.is_empty() { when_it_ends } else { self.shown.get(frame).copied() };
            if before == 0 {
                judge.add(None, Some(self.shown.first().copied().unwrap_or(DisplayTime::Unknown)));
            }
            each_frame(frame, judge.add(step, shown));
            game = game.saturating_add(step.unwrap_or(0));
            real += step.map_or(0, |_| signed_nanos(time));
        }
        (real > 0).then(|| judge.score(median, [game, real], self.mean_fps()))
    }
}

/// Half the size of a `Duration`, which counts with ten million frames. It holds 292 years.
pub(super) fn signed_nanos(time: Duration) -> i64 {
    time.as_nanos().try_into().unwrap_or(i64::MAX)
}
