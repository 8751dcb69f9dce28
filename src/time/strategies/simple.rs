//! `per-frame`, `delta` and `fixed`, which hold nothing back.

use super::{GameTime, RealDelta, StepQueue, Stepper};
use std::time::Duration;

#[derive(Clone, Debug, Default)]
pub(in crate::time) struct PerFrame {
    frames: u64,
}

impl Stepper for PerFrame {
    /// Takes no notice of the clock, which is its fault.
    fn advance(&mut self, _: RealDelta, game: &mut GameTime, steps: &mut StepQueue) -> Duration {
        let tick = steps.ticks.rate().length_of(self.frames);
        self.frames += 1;
        let delta = game.advance(tick);
        steps.add_variable_step(delta);
        delta
    }
}

#[derive(Clone, Debug)]
pub(in crate::time) struct Delta;

impl Stepper for Delta {
    fn advance(&mut self, real: RealDelta, game: &mut GameTime, steps: &mut StepQueue) -> Duration {
        let delta = game.advance(real.clamped());
        steps.add_variable_step(delta);
        delta
    }
}

#[derive(Clone, Debug)]
pub(in crate::time) struct Fixed;

impl Stepper for Fixed {
    fn advance(&mut self, real: RealDelta, game: &mut GameTime, steps: &mut StepQueue) -> Duration {
        let delta = game.advance(real.clamped());
        steps.ticks.add(delta);
        delta
    }
}
