//! How smooth a strategy would have been on given frames.

use super::GameClock;
use super::stats::p99;
use std::time::Duration;

/// A frame is a hitch when its error is over this share of the median frame time.
const HITCH: f64 = 0.4;

/// A run of frames. Frame 0 starts at zero, so there is one frame more than there are times.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Capture {
    /// From the start of each frame to the start of the next.
    pub frame_times: Vec<Duration>,
    /// For each frame, how long after the previous shown frame it was shown; `None` if it never
    /// was. Empty where that is not known.
    pub display_gaps: Vec<Option<Duration>>,
}

/// Animation error is how far game time moved between two shown frames, minus how long the display
/// took between them. The errors here are absolute values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Score {
    pub mean_error_ms: f64,
    pub p99_error_ms: f64,
    pub hitches: usize,
    /// Game time over real time.
    pub speed: f64,
    /// Game time minus real time at the end. Both count what the strategy still holds.
    pub drift_ms: f64,
}

impl Capture {
    pub fn length(&self) -> Duration {
        self.frame_times.iter().sum()
    }

    pub fn median_frame_time(&self) -> Duration {
        let mut nanos: Vec<_> = self.frame_times.iter().map(|&time| signed_nanos(time)).collect();
        let count = nanos.len();
        let mut ranked = |rank| if count == 0 { 0 } else { *nanos.select_nth_unstable(rank).1 as u64 };
        Duration::from_nanos(ranked(count.saturating_sub(1) / 2).midpoint(ranked(count / 2)))
    }

    /// Runs `clock` over the frames. With no display times, each frame counts as shown when it ends.
    /// `progress` hears of every frame.
    pub fn score(&self, mut clock: GameClock, median: Duration, mut progress: impl FnMut()) -> Score {
        let mut errors = Vec::with_capacity(self.frame_times.len());
        // Summed deltas, not `game_time`: that stands still for the first tick, once, under
        // interpolation, which is a delay and no unevenness.
        let (mut now, mut moved) = (Duration::ZERO, None);
        for frame in 0..=self.frame_times.len() {
            clock.start_frame(now);
            clock.skip_steps();
            moved = moved.map(|moved| moved + clock.game_delta());

            let length = self.frame_times.get(frame).map(|&time| clock.next_start(now + time) - now);
            let gap =
                if self.display_gaps.is_empty() { length } else { self.display_gaps.get(frame).copied().flatten() };
            if let Some(gap) = gap {
                errors.extend(moved.replace(Duration::ZERO).map(|moved| signed_nanos(gap.abs_diff(moved))));
            }
            now += length.unwrap_or_default();
            progress();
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
        }
    }
}

/// Half the size of a `Duration`, which counts with ten million frames. It holds 292 years.
fn signed_nanos(time: Duration) -> i64 {
    time.as_nanos().try_into().unwrap_or(i64::MAX)
}
