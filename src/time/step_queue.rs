//! The steps that are due. Strategies put time in, and the game takes steps out.

use super::{Accumulator, Rate};
use std::time::Duration;

#[derive(Clone, Debug)]
pub(super) struct StepQueue {
    /// Time that goes out in whole ticks.
    pub ticks: Accumulator,
    /// The sum of all steps so far.
    pub stepped: Duration,
    /// Time that was put in and then given up.
    pub dropped: Duration,
    /// How much less than a tick the picture trails by.
    pub head_start: Duration,
    /// Time that goes out as one step of its own length.
    variable_step: Duration,
    /// Steps asked for by hand.
    single_steps: u32,
    interpolates: bool,
    /// The picture lies within the last tick. It does not before the first one: the state before
    /// it has been shown already, so interpolating would move the picture backwards.
    between_ticks: bool,
}

impl StepQueue {
    pub fn new(tick_rate: Rate, interpolates: bool) -> Self {
        Self {
            ticks: Accumulator::new(tick_rate),
            stepped: Duration::ZERO,
            dropped: Duration::ZERO,
            head_start: Duration::ZERO,
            variable_step: Duration::ZERO,
            single_steps: 0,
            interpolates,
            between_ticks: false,
        }
    }

    pub fn add_variable_step(&mut self, length: Duration) {
        self.variable_step = self.variable_step.saturating_add(length);
    }

    pub fn add_single_step(&mut self) {
        self.single_steps = self.single_steps.saturating_add(1);
    }

    pub fn next_step(&mut self) -> Option<Duration> {
        let dt = if self.single_steps > 0 {
            self.single_steps -= 1;
            self.ticks.rate().period()
        } else if !self.variable_step.is_zero() {
            std::mem::take(&mut self.variable_step)
        } else {
            let tick = self.ticks.next_tick()?;
            self.between_ticks = self.interpolates;
            tick
        };
        self.stepped = self.stepped.saturating_add(dt);
        Some(dt)
    }

    pub fn alpha(&self) -> f64 {
        if !self.between_ticks {
            return 1.0;
        }
        let head_start = self.head_start.div_duration_f64(self.ticks.rate().length_of(self.ticks.ticks()));
        (self.ticks.alpha() + head_start).min(1.0)
    }

    /// The moment of game time that the picture shows.
    pub fn shown_time(&self) -> Duration {
        if !self.between_ticks {
            return self.stepped;
        }
        let last_tick = self.ticks.rate().length_of(self.ticks.ticks().saturating_sub(1));
        let not_yet_shown = last_tick.saturating_sub(self.ticks.held()).saturating_sub(self.head_start);
        self.stepped.saturating_sub(not_yet_shown)
    }

    /// Time that was put in, and has not come out yet.
    pub fn waiting(&self) -> Duration {
        let single_steps = self.ticks.rate().period().saturating_mul(self.single_steps);
        self.ticks.held().saturating_add(self.variable_step).saturating_add(single_steps)
    }
}
