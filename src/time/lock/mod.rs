//! A clock that finds the display's grid from frame start times alone.
//!
//! With vsync, frames are shown on an even grid but started at uneven moments. This clock moves
//! by the grid's period instead of the measured delta. Where there is no grid, as with vsync off
//! or a variable refresh rate, it moves by the measured delta. docs/timing.md has the method.

mod grid;
#[cfg(test)]
mod tests;

use super::Rate;
use grid::Grid;
use std::time::Duration;

/// A grid that has held for this many frames has proved itself.
const PROVEN: f64 = 96.0;
/// A younger one is followed only while no frame has strayed by this share of a period.
const CALM: f64 = 0.25;
/// The memory, in frames, of the contest between the grid and the last delta.
const CONTEST: f64 = 128.0;
/// By how many seconds a frame the grid may lose that contest: too little to see.
const TOLERANCE: f64 = 20e-6;
/// The share of what is owed that a frame pays, and the most that it pays, in seconds.
const SLEW: f64 = 1.0 / 128.0;
const MAX_SLEW: f64 = 25e-6;
/// The share that a frame pays of a debt too large to leave to the slew.
const HURRY: f64 = 1.0 / 32.0;
/// The furthest that this clock gets from real time, in periods.
const MAX_LEAD: f64 = 1.95;

#[derive(Clone, Debug, Default)]
pub(super) struct DisplayLock {
    grid: Option<Grid>,
    /// How many seconds this clock is ahead of real time.
    lead: f64,
    last_delta: f64,
    /// How much worse the period predicts a delta than the delta before it does.
    doubt: f64,
    /// How many frames this grid must hold before it is followed, because others died young.
    probation: f64,
}

impl DisplayLock {
    /// Takes a frame's real delta, and gives how many nanoseconds this clock is ahead of real time.
    pub fn observe(&mut self, delta: Duration) -> i64 {
        let delta = delta.as_secs_f64();
        let refreshes = self.follow(delta);
        match (self.trusted(), refreshes) {
            (Some(&Grid { period, late, .. }), Some(refreshes)) => {
                self.lead += refreshes * period - delta;
                // On the grid, this clock would be exactly as far behind as the frame is late.
                let owed = -late - self.lead;
                let excess = owed - owed.clamp(-period / 2.0, period / 2.0);
                self.lead += (owed * SLEW).clamp(-MAX_SLEW, MAX_SLEW) + excess * HURRY;
                self.lead = self.lead.clamp(-MAX_LEAD * period, MAX_LEAD * period);
            }
            _ => self.lead -= self.lead * HURRY,
        }
        // A clock with no jitter needs no help, and stays exact to the nanosecond.
        if self.lead.abs() < 1e-6 { 0 } else { (self.lead * 1e9) as i64 }
    }

    /// Fits the frame to the grid, or starts a new grid with it.
    fn follow(&mut self, delta: f64) -> Option<f64> {
        let last_delta = std::mem::replace(&mut self.last_delta, delta);
        if let Some(grid) = &mut self.grid {
            // Clipped, so that neither a spike nor a change of rate decides the contest for long.
            let clip = grid.period / 16.0;
            let loss = ((delta - grid.period).abs() - (delta - last_delta).abs()).clamp(-clip, clip);
            self.doubt += (loss - self.doubt) / CONTEST;

            let beaten = self.doubt > TOLERANCE && grid.frames > PROVEN / 2.0;
            if let Some(refreshes) = grid.fit(delta).filter(|_| !beaten) {
                return Some(refreshes);
            }
            // Free-running frames can pass for a grid for a while, but never for long.
            self.probation = match grid.frames / PROVEN {
                ..1.0 => self.probation.max(PROVEN),
                ..3.0 => 2.0 * PROVEN,
                _ => 0.0,
            };
        }
        self.grid = (delta > 0.0).then(|| Grid::new(delta));
        None
    }

    fn trusted(&self) -> Option<&Grid> {
        let believable = |grid: &&Grid| grid.frames >= self.probation && (grid.frames >= PROVEN || grid.worst < CALM);
        self.grid.as_ref().filter(believable).filter(|_| self.doubt <= TOLERANCE)
    }

    /// The rate found, once its grid has proved itself.
    pub fn rate(&self) -> Option<Rate> {
        Rate::new(self.trusted().filter(|grid| grid.frames >= PROVEN)?.period.recip())
    }
}
