//! `average`: the mean of the last few deltas.

use super::{GameTime, RealDelta, StepQueue, Stepper};
use crate::time::nanos::{duration_of, nanos_of};
use std::collections::VecDeque;
use std::time::Duration;

/// A common choice in games: enough to hide jitter, and few enough to follow a change of rate.
const FRAMES: usize = 8;
/// Every count from 1 to 8 divides this, so a mean is a whole number of such parts of a nanosecond.
const PARTS_PER_NANOSECOND: i128 = 840;

#[derive(Clone, Debug, Default)]
pub(in crate::time) struct Average {
    recent: VecDeque<Duration>,
    /// The parts that the last mean was rounded down by.
    carry: i128,
    held_back_nanos: i128,
}

impl Stepper for Average {
    fn advance(&mut self, real: RealDelta, game: &mut GameTime, steps: &mut StepQueue) -> Duration {
        if game.paused {
            return Duration::ZERO;
        }
        let delta = game.advance(real.clamped());
        if self.recent.len() == FRAMES {
            self.recent.pop_front();
        }
        self.recent.push_back(delta);

        let sum: i128 = self.recent.iter().copied().map(nanos_of).sum();
        let mean_in_parts = sum * PARTS_PER_NANOSECOND / self.recent.len() as i128 + self.carry;
        self.carry = mean_in_parts % PARTS_PER_NANOSECOND;
        let mean = duration_of(mean_in_parts / PARTS_PER_NANOSECOND);

        self.held_back_nanos += nanos_of(delta) - nanos_of(mean);
        steps.add_variable_step(mean);
        mean
    }

    fn held_back_nanos(&self) -> i128 {
        self.held_back_nanos
    }
}
