//! Scores every strategy on a capture, against the best display times that can be had.

use super::breaks::Breaks;
use super::grid::Grid;
use super::score::Score;
use super::{Capture, DisplayTime};
use crate::files::progress::TerminalProgress;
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
    /// `None` for the clock that the game really had.
    pub strategy: Option<Strategy>,
    pub score: Score,
    pub worst_errors_ms: Vec<f64>,
}

impl Outcome {
    pub fn name(&self) -> &'static str {
        self.strategy.map_or("your game", Strategy::name)
    }
}

pub struct Analysis {
    /// With the display times that were scored against.
    pub capture: Capture,
    pub basis: Basis,
    pub grid: Option<Grid>,
    pub median: Duration,
    pub p99: Duration,
    pub outcomes: Vec<Outcome>,
    pub breaks: Breaks,
}

impl Analysis {
    pub fn of(mut capture: Capture, named_refresh: Option<Rate>, max_delta: Option<Duration>) -> Self {
        let named = named_refresh.map(Grid::Display);
        let found = |rate| Grid::found_in(&capture, rate);
        let (basis, grid) = match named {
            _ if !capture.shown.is_empty() => {
                (Basis::File, named.or_else(|| capture.rate_of_display_times().map(found)))
            }
            _ if !capture.sampled_at.is_empty() => (Basis::Nothing, named),
            Some(_) => (Basis::NamedGrid, named),
            None if capture.has_broken_display_times => (Basis::Nothing, None),
            None => match capture.rate_of_frame_starts() {
                Some(rate) => (Basis::FoundGrid, Some(found(rate))),
                None => (Basis::Nothing, None),
            },
        };
        if let (Basis::NamedGrid | Basis::FoundGrid, Some(grid)) = (basis, grid) {
            capture.shown = capture.shown_on_grid(grid.rate());
        }
        let (median, p99) = (capture.median_frame_time(), capture.p99_frame_time());
        let breaks = Breaks::take_from(&mut capture);
        let mut analysis = Self { median, p99, capture, basis, grid, outcomes: Vec::new(), breaks };

        let mut strategies = Strategy::ALL.to_vec();
        strategies.retain(|&strategy| strategy != Strategy::Governed || basis != Basis::File);
        let progress =
            TerminalProgress::new("comparing", (analysis.capture.frame_times.len() * strategies.len()) as u64);
        analysis.outcomes =
            strategies.into_iter().map(|strategy| analysis.try_out(strategy, max_delta, &progress)).collect();
        analysis.outcomes.splice(..0, analysis.try_own_clock());
        analysis
    }

    fn try_own_clock(&self) -> Option<Outcome> {
        let mut worst_errors_ms = vec![0.0_f64; self.stretches()];
        let keep_worst = |frame, error| self.keep_worst(&mut worst_errors_ms, frame, error);
        let score = self.capture.score_own_clock(self.median, keep_worst)?;
        Some(Outcome { strategy: None, score, worst_errors_ms })
    }

    fn keep_worst(&self, worst_errors_ms: &mut [f64], frame: usize, error: Option<Duration>) {
        let worst = &mut worst_errors_ms[self.stretch_of(frame)];
        *worst = worst.max(milliseconds(error.unwrap_or_default()));
    }

    fn try_out(&self, strategy: Strategy, max_delta: Option<Duration>, progress: &TerminalProgress) -> Outcome {
        let mut clock = GameClock::new(strategy, Timing::DEFAULT.tick_rate);
        clock.set_max_delta(max_delta);
        // It changes the frames, so their display times no longer apply.
        let shown: &[DisplayTime] = if strategy == Strategy::Governed { &[] } else { &self.capture.shown };
        let mut worst_errors_ms = vec![0.0_f64; self.stretches()];
        let score = self.capture.score(shown, clock, self.median, |frame, error| {
            if frame % STRIDE == STRIDE - 1 {
                progress.advance(STRIDE as u64);
            }
            self.keep_worst(&mut worst_errors_ms, frame, error);
        });
        Outcome { strategy: Some(strategy), score, worst_errors_ms }
    }

    pub fn stretches(&self) -> usize {
        self.capture.frame_times.len().clamp(1, STRETCHES)
    }

    pub fn stretch_of(&self, frame: usize) -> usize {
        (frame * self.stretches() / self.capture.frame_times.len().max(1)).min(self.stretches() - 1)
    }

    pub fn refresh(&self) -> Option<Rate> {
        self.grid?.refresh()
    }

    /// `None` asks for the game's own clock.
    fn outcome_of(&self, strategy: Option<Strategy>) -> Option<&Outcome> {
        self.outcomes.iter().find(|outcome| outcome.strategy == strategy)
    }

    pub fn score_of(&self, strategy: Strategy) -> Option<Score> {
        self.outcome_of(Some(strategy)).map(|outcome| outcome.score)
    }

    pub fn own_score(&self) -> Option<Score> {
        self.outcome_of(None).map(|outcome| outcome.score)
    }

    /// The game's own clock, or else the raw delta, which most games step by.
    pub fn outcome_as_played(&self) -> Option<&Outcome> {
        self.outcome_of(None).or(self.outcome_of(Some(Strategy::Delta)))
    }

    pub fn as_played(&self) -> Option<Score> {
        self.outcome_as_played().map(|outcome| outcome.score)
    }

    /// The simplest strategy that is about as smooth as any. `per-frame` is out, since its speed follows
    /// the frame rate, and so is `governed`, which gains its smoothness by giving up frames.
    pub fn best(&self) -> Option<Strategy> {
        let candidates = || {
            let is_out =
                |outcome: &Outcome| matches!(outcome.strategy, None | Some(Strategy::PerFrame | Strategy::Governed));
            self.outcomes.iter().filter(move |outcome| !is_out(outcome))
        };
        let least = candidates().map(|outcome| outcome.score.mean_error_ms).fold(f64::INFINITY, f64::min);
        let best = candidates().find(|outcome| outcome.score.mean_error_ms <= least + 1e-4)?;
        best.strategy.filter(|_| self.basis != Basis::Nothing)
    }

    /// Its start and its length.
    pub fn worst_frame(&self) -> (Duration, Duration) {
        self.capture.frames().max_by_key(|&(start, time)| (time, std::cmp::Reverse(start))).unwrap_or_default()
    }
}
