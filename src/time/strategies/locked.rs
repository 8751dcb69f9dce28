//! `locked`: whole ticks, on a clock that follows the display.

use super::head_start::HeadStart;
use super::{GameTime, RealDelta, StepQueue, Stepper};
use crate::time::lock::DisplayLock;
use crate::time::nanos::{duration_of, nanos_of};
use std::time::Duration;

#[derive(Clone, Debug, Default)]
pub(in crate::time) struct Locked {
    pub lock: DisplayLock,
    head_start: HeadStart,
    held_back_nanos: i128,
}

impl Stepper for Locked {
    fn advance(&mut self, real: RealDelta, game: &mut GameTime, steps: &mut StepQueue) -> Duration {
        // The display goes on through a pause, so the lock watches paused frames too.
        let ahead_of_real_time = self.lock.observe(real.measured);
        if game.paused {
            return Duration::ZERO;
        }
        let delta = game.advance(real.clamped());
        let to_hold_back = (-(ahead_of_real_time as f64) * game.scale) as i128;
        let wanted = nanos_of(delta) + self.held_back_nanos - to_hold_back;

        // Paying out what was held back must not lift a frame over the clamp.
        let scaled_limit = (nanos_of(real.limit) as f64 * game.scale).round() as i128;
        let counted = duration_of(wanted.min(scaled_limit.max(nanos_of(delta))));

        self.held_back_nanos += nanos_of(delta) - nanos_of(counted);
        steps.ticks.add(counted);
        steps.head_start = self.head_start.update(&steps.ticks, counted, self.lock.state(), ahead_of_real_time != 0);
        counted
    }

    fn held_back_nanos(&self) -> i128 {
        self.held_back_nanos
    }
}
