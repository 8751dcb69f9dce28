//! Scores every strategy on a capture, against the best display times that can be had.

use super::{Capture, DisplayTime, Score};
use crate::files::progress::Progress;
use crate::frame::{Timing, milliseconds};
use crate::time::{GameClock, Rate, Strategy};
use std::time::Duration;

/// Frames between two reports to the progress bar.
const STRIDE: usize = 1 << 16;
/// Errors are kept for the plot as the worst in each of this many stretches of frames.
const STRETCHES: usize = 1100;

/// Where the display times come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    File,
    NamedGrid,
    FoundGrid,
    /// Each frame counts as shown when it ends.
    Nothing,
}

pub struct Outcome {
    pub strategy: Strategy,
    pub score: Score,
    pub worst_errors_ms: Vec<f64>,
}

pub struct Analysis {
    /// With the display times that were scored against.
    pub capture: Capture,
    pub basis: Basis,
    pub refresh: Option<Rate>,
    pub median: Duration,
    pub outcomes: Vec<Outcome>,
}

impl Analysis {
    pub fn of(mut capture: Capture, named_refresh: Option<Rate>, max_delta: Option<Duration>) -> Self {
        let (basis, refresh) = match named_refresh {
            _ if !capture.shown.is_empty() => (Basis::File, named_refresh.or_else(|| capture.rate_of_display_times())),
            Some(rate) => (Basis::NamedGrid, Some(rate)),
            None => {
                capture.rate_of_frame_starts().map_or((Basis::Nothing, None), |rate| (Basis::FoundGrid, Some(rate)))
            }
        };
        if let Some(rate) = refresh.filter(|_| basis != Basis::File) {
            capture.shown = capture.shown_on_grid(rate);
        }
        let mut analysis = Self { median: capture.median_frame_time(), capture, basis, refresh, outcomes: Vec::new() };

        let mut strategies = Strategy::ALL.to_vec();
        strategies.retain(|&strategy| strategy != Strategy::Governed || basis != Basis::File);
        let progress = Progress::new("comparing", (analysis.capture.frame_times.len() * strategies.len()) as u64);
        analysis.outcomes =
            strategies.into_iter().map(|strategy| analysis.try_out(strategy, max_delta, &progress)).collect();
        analysis
    }

    fn try_out(&self, strategy: Strategy, max_delta: Option<Duration>, progress: &Progress) -> Outcome {
        let mut clock = GameClock::new(strategy, Timing::DEFAULT.tick_rate);
        clock.set_max_delta(max_delta);
        // It changes the frames, so their display times no longer apply.
        let shown: &[DisplayTime] = if strategy == Strategy::Governed { &[] } else { &self.capture.shown };
        let mut worst_errors_ms = vec![0.0_f64; self.stretches()];
        let score = self.capture.score(shown, clock, self.median, |frame, error| {
            if frame % STRIDE == STRIDE - 1 {
                progress.advance(STRIDE as u64);
            }
            let worst = &mut worst_errors_ms[self.stretch_of(frame)];
            *worst = worst.max(milliseconds(error.unwrap_or_default()));
        });
        Outcome { strategy, score, worst_errors_ms }
    }

    pub fn stretches(&self) -> usize {
        self.capture.frame_times.len().clamp(1, STRETCHES)
    }

    pub fn stretch_of(&self, frame: usize) -> usize {
        (frame * self.stretches() / self.capture.frame_times.len().max(1)).min(self.stretches() - 1)
    }

    pub fn score_of(&self, strategy: Strategy) -> Option<Score> {
        self.outcomes.iter().find(|outcome| outcome.strategy == strategy).map(|outcome| outcome.score)
    }

    /// The simplest strategy that is about as smooth as any. `per-frame` is out, since its speed follows
    /// the frame rate, and so is `governed`, which gains its smoothness by giving up frames.
    pub fn best(&self) -> Option<Strategy> {
        let candidates = || {
            self.outcomes.iter().filter(|outcome| !matches!(outcome.strategy, Strategy::PerFrame | Strategy::Governed))
        };
        let least = candidates().map(|outcome| outcome.score.mean_error_ms).fold(f64::INFINITY, f64::min);
        let best = candidates().find(|outcome| outcome.score.mean_error_ms <= least + 1e-4)?;
        (self.basis != Basis::Nothing).then_some(best.strategy)
    }

    pub fn mean_fps(&self) -> f64 {
        self.capture.frame_times.len() as f64 / self.capture.length().as_secs_f64()
    }

    /// Its start and its length.
    pub fn worst_frame(&self) -> (Duration, Duration) {
        self.capture.frames().max_by_key(|&(start, time)| (time, std::cmp::Reverse(start))).unwrap_or_default()
    }
}
