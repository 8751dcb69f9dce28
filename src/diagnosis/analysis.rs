//! Scores every strategy on a capture, against the best display times that can be had.

use super::Capture;
use super::breaks::Breaks;
use super::grid::{self, Grid};
use super::score::Score;
use super::statistics::median;
use crate::files::progress::TerminalProgress;
use crate::time::{Rate, Strategy};
use std::time::Duration;

/// Where the display times come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    File,
    NamedGrid,
    FoundGrid,
    /// Each frame counts as shown when it ends.
    Nothing,
}

pub struct Analysis {
    /// The capture, with the display times that were scored against.
    pub capture: Capture,
    pub basis: Basis,
    pub grid: Option<Grid>,
    pub median: Duration,
    pub p99: Duration,
    /// The score of the game's own clock, if the file has that, and then that of each strategy.
    pub scores: Vec<Score>,
    pub breaks: Breaks,
}

impl Analysis {
    pub fn of(mut capture: Capture, named_refresh: Option<Rate>, max_delta: Option<Duration>) -> Self {
        let (basis, grid) = match named_refresh.map(Grid::Display) {
            named if !capture.shown.is_empty() => (Basis::File, named.or_else(|| Grid::in_display_times(&capture))),
            named if !capture.sampled_at.is_empty() => (Basis::Nothing, named),
            named @ Some(_) => (Basis::NamedGrid, named),
            None if capture.has_broken_display_times => (Basis::Nothing, None),
            None => Grid::in_frame_starts(&capture).map_or((Basis::Nothing, None), |it| (Basis::FoundGrid, Some(it))),
        };
        if let (Basis::NamedGrid | Basis::FoundGrid, Some(grid)) = (basis, grid) {
            capture.shown = grid::display_times(&capture, grid.rate());
        }
        let (median, p99) = (median(capture.frame_times.iter().copied()), capture.p99_frame_time());
        let breaks = Breaks::take_from(&mut capture);

        let progress = TerminalProgress::new("comparing", Strategy::ALL.len() as u64);
        let mut scores = Vec::from_iter(Score::of_own_clock(&capture, median));
        for &strategy in Strategy::ALL.iter().filter(|&&it| it != Strategy::Governed || basis != Basis::File) {
            scores.push(Score::of_strategy(&capture, median, strategy, max_delta));
            progress.advance(1);
        }
        Self { capture, basis, grid, median, p99, scores, breaks }
    }

    /// The rate of the grid, unless that is known to be a cap.
    pub fn refresh(&self) -> Option<Rate> {
        self.grid.filter(|grid| !matches!(grid, Grid::Cap(_))).map(Grid::rate)
    }

    pub fn own_score(&self) -> Option<&Score> {
        self.scores.first().filter(|score| score.strategy.is_none())
    }

    /// The score of the raw delta, which most games step by.
    pub fn raw_score(&self) -> &Score {
        self.scores.iter().find(|score| score.strategy == Some(Strategy::Delta)).expect("the delta is always scored")
    }

    pub fn as_played(&self) -> &Score {
        self.own_score().unwrap_or(self.raw_score())
    }

    /// The simplest strategy that is about as smooth as any. `per-frame` is out, since its speed follows
    /// the frame rate, and so is `governed`, which gains its smoothness by giving up frames.
    pub fn best(&self) -> Option<&Score> {
        let may_win = |score: &&Score| !matches!(score.strategy, None | Some(Strategy::PerFrame | Strategy::Governed));
        let mut candidates = self.scores.iter().filter(may_win);
        let least = candidates.clone().map(|score| score.mean_error_ms).fold(f64::INFINITY, f64::min);
        candidates.find(|score| score.mean_error_ms <= least + 1e-4).filter(|_| self.basis != Basis::Nothing)
    }
}
