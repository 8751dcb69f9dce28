//! `governed`: whole ticks, and frames that wait for them.

use super::{GameTime, RealDelta, StepQueue, Stepper};
use crate::time::Rate;
use crate::time::nanos::{duration_of, nanos_of};
use crate::time::pacer::ON_TIME;
use std::time::Duration;

#[derive(Clone, Debug, Default)]
pub(in crate::time) struct Governed {
    /// Real time that got past the clamp. Deadlines are whole ticks of it.
    passed: Duration,
    held_back_nanos: i128,
}

impl Governed {
    /// The governor's own wait is no stall, however slow the tick rate, so the clamp makes room.
    pub fn widen(&self, limit: Duration, tick_rate: Rate) -> Duration {
        let wait = tick_rate.period();
        if limit <= wait { 2 * wait } else { limit }
    }

    /// The first deadline that a frame from `started` to `finished` has not missed.
    pub fn next_start(&self, started: Duration, finished: Duration, tick_rate: Rate) -> Duration {
        let work = finished.saturating_sub(started);
        // A frame that ends on its deadline, or within rounding after it, has not missed it.
        let forgiven_work = work.saturating_sub(ON_TIME + Duration::from_nanos(1));
        let deadlines_passed = tick_rate.count_in(self.passed.saturating_add(forgiven_work));
        let deadline = tick_rate.time_of(deadlines_passed.saturating_add(1));
        started.saturating_add(deadline.saturating_sub(self.passed))
    }
}

impl Stepper for Governed {
    fn advance(&mut self, real: RealDelta, game: &mut GameTime, steps: &mut StepQueue) -> Duration {
        self.passed = self.passed.saturating_add(real.clamped());
        if game.paused {
            return Duration::ZERO;
        }
        let delta = game.advance(real.clamped());

        // Only whole periods count, so a wait's overshoot never makes a step come and go.
        let rate = steps.ticks.rate();
        let overshoot = self.passed.saturating_sub(rate.time_of(rate.count_in(self.passed)));
        let to_hold_back = (nanos_of(overshoot) as f64 * game.scale) as i128;
        let mut counted = duration_of(nanos_of(delta) + self.held_back_nanos - to_hold_back);
        steps.ticks.add(counted);

        // Deadlines and ticks are each rounded, which must not cost a frame its step.
        let shortfall = steps.ticks.shortfall();
        if shortfall <= ON_TIME {
            steps.ticks.add(shortfall);
            counted += shortfall;
        }
        self.held_back_nanos += nanos_of(delta) - nanos_of(counted);
        counted
    }

    fn held_back_nanos(&self) -> i128 {
        self.held_back_nanos
    }
}
