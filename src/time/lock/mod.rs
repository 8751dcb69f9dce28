//! A clock that moves as the display does, worked out from frame start times alone.
//!
//! Frames are shown more evenly than they start. So this clock steps by an estimate of the frame's
//! length instead of the measured delta, and slowly pays back the difference from real time.
//!
//! | the frames | the estimate |
//! |---|---|
//! | lie on a grid, as with vsync or a cap | the grid's period: see `grid.rs` |
//! | do not, or not yet | a running mean: see `means.rs` |
//! | have just changed their rate | the mean of the last few: see `change.rs` |

mod change;
mod grid;
mod means;
#[cfg(test)]
mod tests;

use super::{LockState, Rate};
use change::{Change, ChangeDetector};
use grid::Grid;
use means::Means;
use std::time::Duration;

/// A grid is followed once it has held for this many frames.
const PROVEN: f64 = 96.0;
/// Free-running frames can pass for a grid for a while. After a grid that died younger than this,
/// the next must get this old.
const PROBATION: f64 = 288.0;
/// The memory, in frames, of the contest between the grid and the means.
const CONTEST_MEMORY: f64 = 128.0;
/// By how many seconds a frame the grid may lose that contest: too little to see.
const TOLERANCE: f64 = 5e-6;
/// On a grid: the share of the debt that a frame pays, and the most that it pays, in seconds.
const SLEW: f64 = 1.0 / 128.0;
const MAX_SLEW: f64 = 25e-6;
/// On a grid: the debt, in periods, that is left to the slew. It has room for one missed refresh.
const MOST_DEBT: f64 = 1.25;
/// With no grid: the share of the debt that a frame pays.
const REPAYMENT: f64 = 1.0 / 256.0;
/// The furthest that this clock gets from real time, in periods.
const MAX_LEAD: f64 = 1.95;
/// With no grid the period is only a guess, so this share of it counts.
const UNSURE: f64 = 0.85;
/// After a change of rate: the share of each frame that goes to paying off what the old rate left.
const LEFTOVER_REPAYMENT: f64 = 0.025;

#[derive(Clone, Debug, Default)]
pub(super) struct DisplayLock {
    grid: Option<Grid>,
    means: Means,
    change: ChangeDetector,
    /// How many seconds this clock is ahead of real time, without the `leftover`.
    lead: f64,
    /// The lead that came from stepping at an old rate before the new one was known.
    leftover: f64,
    /// How much worse the grid's period predicts a delta than the means do.
    grid_loss: f64,
    on_probation: bool,
}

impl DisplayLock {
    /// Takes a frame's real delta, and gives how many nanoseconds this clock is ahead of real time.
    pub fn observe(&mut self, delta: Duration) -> i64 {
        let delta = delta.as_secs_f64();
        let lead_before = self.lead;
        self.change.add(delta);
        self.step_by_estimate(delta);
        // Time cannot step back, however far ahead it is.
        self.lead = self.lead.max(lead_before - delta);
        let step = delta + self.lead - lead_before;
        match self.change.change_from(step) {
            Some(Change::Likely(period)) => self.lead = lead_before + period - delta,
            Some(Change::Sure(period)) => {
                self.leftover += lead_before + period - delta;
                self.lead = 0.0;
                self.means.restart(period, change::FRAMES);
                self.grid = None;
            }
            None => {}
        }
        let most_paid = LEFTOVER_REPAYMENT * self.means.prediction();
        self.leftover -= self.leftover.clamp(-most_paid, most_paid);

        // A clock with no jitter needs no help, and stays exact to the nanosecond.
        let ahead = self.lead + self.leftover;
        if ahead.abs() < 1e-6 { 0 } else { (ahead * 1e9) as i64 }
    }

    /// Moves the lead on as a step of the grid's period, or else of the means' prediction, would.
    fn step_by_estimate(&mut self, delta: f64) {
        let missed_a_refresh = self.fit_grid(delta);
        self.means.add(delta);

        let period = if let Some(&Grid { period, late, .. }) = self.trusted_grid() {
            self.lead += period - delta;
            // On the grid, this clock would be exactly as far behind as the frame is late.
            let debt = -late - self.lead;
            // A miss has been seen as one hitch already, and paying for it at once would be a second.
            // Steady frames that have slipped by a period have missed nothing: their rate has drifted.
            let pays_at_once = missed_a_refresh && debt > MOST_DEBT * period && !self.change.is_steady();
            self.lead += if pays_at_once { debt } else { (debt * SLEW).clamp(-MAX_SLEW, MAX_SLEW) };
            period
        } else {
            self.lead += self.means.prediction() - delta;
            self.lead -= self.lead * REPAYMENT;
            // Left at the limit, the clock would have no room for the jitter of the frames to come.
            if delta > MAX_LEAD * self.means.prediction() && self.lead < -MAX_LEAD * self.means.usual() {
                self.lead = 0.0;
            }
            UNSURE * self.means.usual()
        };
        self.lead = self.lead.clamp(-MAX_LEAD * period, MAX_LEAD * period);
    }

    /// Fits the frame to the grid, or starts a new grid with it. Gives whether a refresh was missed.
    fn fit_grid(&mut self, delta: f64) -> bool {
        if let Some(grid) = &mut self.grid {
            // Clipped, so that neither a spike nor a change of rate decides the contest for long.
            let clip = grid.period / 16.0;
            let loss = ((delta - grid.period).abs() - (delta - self.means.prediction()).abs()).clamp(-clip, clip);
            self.grid_loss += (loss - self.grid_loss) / CONTEST_MEMORY;

            // A stale period loses the contest long before it looks like a missed refresh.
            let is_beaten = self.grid_loss > TOLERANCE + grid.noise / 16.0 && grid.frames > PROVEN / 2.0;
            if let Some(missed) = grid.fit(delta).filter(|_| !is_beaten) {
                return missed > 0.0;
            }
            if grid.frames >= PROVEN {
                self.on_probation = grid.frames < PROBATION;
            }
        }
        self.grid = (delta > 0.0).then(|| Grid::new(delta));
        self.grid_loss = 0.0;
        false
    }

    fn trusted_grid(&self) -> Option<&Grid> {
        let frames_needed = if self.on_probation { PROBATION } else { PROVEN };
        self.grid.as_ref().filter(|grid| grid.frames >= frames_needed && grid.is_tight())
    }

    pub fn state(&self) -> LockState {
        self.trusted_grid()
            .and_then(|grid| Rate::new(grid.period.recip()))
            .map_or(LockState::Averaging, LockState::Locked)
    }
}
