//! From game time to steps, under each strategy.

use super::average::Average;
use super::pacer::ON_TIME;
use super::{Accumulator, Rate, Strategy, signed_nanos};
use std::time::Duration;

#[derive(Clone, Debug)]
pub(super) struct Stepper {
    pub strategy: Strategy,
    pub accumulator: Accumulator,
    pub stepped: Duration,
    pub dropped: Duration,
    /// The number of the tick that the last step was, if it was one from the accumulator.
    pub last_tick: Option<u64>,
    average: Average,
    /// Time that goes out as one step of its own length.
    whole: Duration,
    /// Steps asked for by hand.
    singles: u32,
    /// Nanoseconds that smoothing has held back; negative when it has run ahead.
    smoothing: i64,
    /// The last step has been shown whole. Interpolating within it now would move backwards.
    settled: bool,
}

impl Stepper {
    pub fn new(strategy: Strategy, rate: Rate) -> Self {
        Self {
            strategy,
            accumulator: Accumulator::new(rate),
            stepped: Duration::ZERO,
            dropped: Duration::ZERO,
            last_tick: None,
            average: Average::default(),
            whole: Duration::ZERO,
            singles: 0,
            smoothing: 0,
            settled: true,
        }
    }

    /// Takes a frame's game time, and gives how much of it now counts. `lead` is how many
    /// nanoseconds the strategy's own clock is ahead of game time; it may take up to `limit`.
    pub fn feed(&mut self, delta: Duration, lead: i64, limit: Duration) -> Duration {
        let mut counted = match self.strategy {
            Strategy::Average => self.average.next(delta),
            _ => Duration::from_nanos((signed_nanos(delta) + self.smoothing + lead).max(0) as u64).min(limit),
        };
        match self.strategy {
            Strategy::PerFrame | Strategy::Delta | Strategy::Average => self.whole += counted,
            _ => self.accumulator.add(counted),
        }
        // Deadlines and ticks are each rounded, which must not cost a governed frame its step.
        if self.strategy == Strategy::Governed && self.accumulator.shortfall() <= ON_TIME {
            counted += self.accumulator.shortfall();
            self.accumulator.add(self.accumulator.shortfall());
        }
        self.smoothing += signed_nanos(delta) - signed_nanos(counted);
        counted
    }

    pub fn add_single_step(&mut self) {
        self.singles += 1;
    }

    pub fn next_step(&mut self) -> Option<Duration> {
        let (dt, tick) = if self.singles > 0 {
            self.singles -= 1;
            (self.accumulator.rate().period(), None)
        } else if !self.whole.is_zero() {
            (std::mem::take(&mut self.whole), None)
        } else {
            (self.accumulator.next_tick()?, Some(self.accumulator.ticks() - 1))
        };
        self.settled &= tick.is_none() || !self.strategy.interpolates();
        self.last_tick = tick;
        self.stepped += dt;
        Some(dt)
    }

    pub fn alpha(&self) -> f64 {
        if self.settled { 1.0 } else { self.accumulator.alpha() }
    }

    pub fn shown_time(&self) -> Duration {
        match self.settled {
            true => self.stepped,
            false => {
                let last_tick = self.accumulator.rate().length_of(self.accumulator.ticks() - 1);
                self.stepped - last_tick.saturating_sub(self.accumulator.held())
            }
        }
    }

    pub fn held_nanos(&self) -> i64 {
        let singles = self.accumulator.rate().period() * self.singles;
        signed_nanos(self.accumulator.held() + self.whole + singles) + self.smoothing
    }

    /// Starts afresh under `strategy` at `rate`. What was held is dropped, since paying it out
    /// would make the world leap. Gives how far the steps had run ahead of game time, if they had.
    pub fn restart(&mut self, strategy: Strategy, rate: Rate) -> Duration {
        let held = self.held_nanos();
        let dropped = self.dropped + Duration::from_nanos(held.max(0) as u64);
        *self = Self { stepped: self.stepped, dropped, ..Self::new(strategy, rate) };
        Duration::from_nanos((-held).max(0) as u64)
    }
}
