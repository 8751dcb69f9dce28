//! How smooth a clock is on given frames.

use super::statistics::{mean, nanos};
use super::{Capture, DisplayTime};
use crate::frame::{Timing, p99};
use crate::time::{GameClock, Strategy};
use std::time::Duration;

/// A frame is a hitch when its error is over this share of the median frame time.
const HITCH: f64 = 0.4;

/// Animation error is how far game time moved between two shown frames, minus how long the display
/// took between them. The errors here are absolute values.
#[derive(Default, serde::Serialize)]
pub struct Score {
    /// This is `None` for the clock that the game really had.
    #[serde(skip)]
    pub strategy: Option<Strategy>,
    pub mean_error_ms: f64,
    /// The mean error of the frames that are not hitches. If there are none it is NaN, and so wins no comparison.
    #[serde(skip)]
    pub calm_error_ms: f64,
    /// The worst error in each column of the plot.
    #[serde(skip)]
    pub worst_errors_ms: Vec<f64>,
    pub p99_error_ms: f64,
    pub hitches: usize,
    /// Game time divided by real time.
    pub speed: f64,
    /// Game time minus real time at the end. Both count what the strategy still holds.
    pub drift_ms: f64,
    pub fps: f64,
}

/// The nanoseconds by which the game moved for a frame, and when that frame was shown. Either may be unknown.
type Step = (Option<i64>, Option<DisplayTime>);

impl Score {
    pub fn name(&self) -> &'static str {
        self.strategy.map_or("your game", Strategy::name)
    }

    /// Runs a strategy over the frames. Without display times, each frame counts as shown when it ends.
    pub fn of_strategy(capture: &Capture, median: Duration, strategy: Strategy, max_delta: Option<Duration>) -> Self {
        let (mut clock, mut now) = (GameClock::new(strategy, Timing::DEFAULT.tick_rate), Duration::ZERO);
        clock.set_max_delta(max_delta);
        // The governor changes the frames, so their display times no longer apply.
        let has_display_times = strategy != Strategy::Governed && !capture.shown.is_empty();
        let steps = (0..=capture.frame_times.len()).map(|frame| {
            clock.start_frame(now);
            clock.skip_steps();
            let length = capture.frame_times.get(frame).map(|&time| clock.next_start(now + time) - now);
            now += length.unwrap_or_default();
            let shown =
                if has_display_times { capture.shown.get(frame).copied() } else { length.map(DisplayTime::After) };
            // The delta is used because `game_time` stands still for the first tick under interpolation, which is only
            // a delay.
            (Some(nanos(clock.game_delta())), shown)
        });
        let errors = Self::of_steps(capture, median, steps);
        let fps = capture.frame_times.len() as f64 / clock.real_time().as_secs_f64();
        Self {
            strategy: Some(strategy),
            fps,
            ..errors.with_totals(nanos(clock.ledger().given), nanos(clock.real_time()))
        }
    }

    /// Scores the clock that the game really had, if the file gives its readings.
    pub fn of_own_clock(capture: &Capture, median: Duration) -> Option<Self> {
        let steps = || capture.game_steps.iter().map(|step| step.map(|seconds| (seconds * 1e9).round() as i64));
        let real: i64 = steps().zip(&capture.frame_times).filter_map(|(step, &time)| step.and(Some(nanos(time)))).sum();
        let shown = (0..).map(|frame| match capture.shown.is_empty() {
            true => capture.frame_times.get(frame).copied().map(DisplayTime::After),
            false => capture.shown.get(frame).copied(),
        });
        // The step that is logged with one frame time moves the game for the next frame.
        let errors =
            (real > 0).then(|| Self::of_steps(capture, median, [None].into_iter().chain(steps()).zip(shown)))?;
        Some(Self {
            fps: capture.mean_fps(),
            ..errors.with_totals(steps().flatten().fold(0, i64::saturating_add), real)
        })
    }

    fn of_steps(capture: &Capture, median: Duration, steps: impl Iterator<Item = Step>) -> Self {
        let (mut errors, mut worst_errors_ms) = (Vec::new(), vec![0.0_f64; capture.columns()]);
        let mut moved_since_shown = None::<i64>;
        for (frame, (step, shown)) in steps.enumerate() {
            moved_since_shown = moved_since_shown.zip(step).map(|(moved, step)| moved.saturating_add(step));
            let Some(shown) = shown.filter(|&shown| shown != DisplayTime::Never) else { continue };
            let (Some(moved), Some(gap)) = (moved_since_shown.replace(0), shown.gap()) else { continue };
            let (error, column) = (moved.saturating_sub(nanos(gap)).saturating_abs(), capture.column_of(frame));
            worst_errors_ms[column] = worst_errors_ms[column].max(error as f64 / 1e6);
            errors.push(error);
        }
        let hitch = nanos(median.mul_f64(HITCH));
        let calm = || errors.iter().filter(|&&error| error <= hitch).map(|&error| error as f64);
        Self {
            mean_error_ms: mean(errors.iter().map(|&error| error as f64)) / 1e6,
            calm_error_ms: calm().sum::<f64>() / calm().count() as f64 / 1e6,
            hitches: errors.iter().filter(|&&error| error > hitch).count(),
            p99_error_ms: p99(&mut errors) as f64 / 1e6,
            worst_errors_ms,
            ..Self::default()
        }
    }

    /// Adds what follows from the game's time and the real time at the end, in nanoseconds.
    fn with_totals(self, game: i64, real: i64) -> Self {
        Self { speed: game as f64 / real as f64, drift_ms: game.saturating_sub(real) as f64 / 1e6, ..self }
    }
}
