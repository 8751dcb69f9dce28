//! The fixed timestep.

use super::Rate;
use std::time::Duration;

/// [`Rate`] can number the ticks of 584 years. Time beyond this is left out, so that they never run out.
const LONGEST: Duration = Duration::from_secs(500 * 365 * 24 * 3600);

/// Collects time and hands it out in whole ticks.
///
/// It keeps the total time and the number of ticks, not a remainder, so a period that is no whole
/// number of nanoseconds costs nothing: a day at 60 Hz is exactly 5,184,000 ticks.
///
/// ```
/// use deltaship::time::{Accumulator, Rate};
/// use std::time::Duration;
///
/// let mut accumulator = Accumulator::new(Rate::from_hz(100));
/// accumulator.add(Duration::from_millis(25));
/// let mut ticks = 0;
/// while let Some(_dt) = accumulator.next_tick() {
///     ticks += 1;
/// }
/// assert_eq!((ticks, accumulator.alpha()), (2, 0.5));
/// ```
#[derive(Clone, Debug)]
pub struct Accumulator {
    rate: Rate,
    time: Duration,
    ticks: u64,
}

impl Accumulator {
    /// An empty accumulator.
    pub fn new(rate: Rate) -> Self {
        Self { rate, time: Duration::ZERO, ticks: 0 }
    }

    /// Adds a frame's time.
    pub fn add(&mut self, delta: Duration) {
        self.time = self.time.saturating_add(delta).min(LONGEST);
    }

    /// Takes out one tick and gives its length, if there is enough for one.
    pub fn next_tick(&mut self) -> Option<Duration> {
        let next = self.ticks.checked_add(1)?;
        let end = self.rate.time_of(next);
        if end > self.time {
            return None;
        }
        let start = self.rate.time_of(self.ticks);
        self.ticks = next;
        Some(end - start)
    }

    /// What is left as a share of a tick: how far to draw from the last state but one to the last.
    pub fn alpha(&self) -> f64 {
        self.held().div_duration_f64(self.rate.length_of(self.ticks)).min(1.0)
    }

    pub(super) fn rate(&self) -> Rate {
        self.rate
    }

    pub(super) fn ticks(&self) -> u64 {
        self.ticks
    }

    pub(super) fn held(&self) -> Duration {
        self.time - self.rate.time_of(self.ticks)
    }

    /// How much more would complete another tick.
    pub(super) fn shortfall(&self) -> Duration {
        let next_tick = self.rate.count_in(self.time).saturating_add(1);
        self.rate.time_of(next_tick).saturating_sub(self.time)
    }

    /// Throws away the whole ticks that are due, and gives their length.
    pub(super) fn drop_ticks(&mut self) -> Duration {
        let held = self.held();
        self.ticks = self.rate.count_in(self.time);
        held - self.held()
    }
}
