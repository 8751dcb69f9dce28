//! Each strategy's state and arithmetic, one to a file.

mod average;
mod governed;
mod head_start;
mod locked;
mod simple;

use super::Strategy;
use super::step_queue::StepQueue;
use super::timeline::GameTime;
use average::Average;
use governed::Governed;
use locked::Locked;
use simple::{Delta, Fixed, PerFrame};
use std::time::Duration;

/// The real time of one frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct RealDelta {
    /// As it was measured.
    pub measured: Duration,
    /// The most that may count.
    pub limit: Duration,
}

impl RealDelta {
    pub fn clamped(self) -> Duration {
        self.measured.min(self.limit)
    }
}

/// What every strategy does.
pub(super) trait Stepper {
    /// Moves `game` on by one frame, and puts what is now due into `steps`. Gives how much that
    /// was. It is called for paused frames too, in which `game` gives no time.
    fn advance(&mut self, real: RealDelta, game: &mut GameTime, steps: &mut StepQueue) -> Duration;

    /// Nanoseconds of game time that it has not put into the queue yet; below zero if it ran ahead.
    fn held_back_nanos(&self) -> i128 {
        0
    }
}

/// The strategy in use, with its state.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a clock has only one, and a box would make it allocate")]
pub(super) enum StrategyState {
    PerFrame(PerFrame),
    Delta(Delta),
    Average(Average),
    Fixed(Fixed),
    Governed(Governed),
    Locked(Locked),
}

impl StrategyState {
    pub fn new(strategy: Strategy) -> Self {
        match strategy {
            Strategy::PerFrame => Self::PerFrame(PerFrame::default()),
            Strategy::Delta => Self::Delta(Delta),
            Strategy::Average => Self::Average(Average::default()),
            Strategy::Fixed => Self::Fixed(Fixed),
            Strategy::Governed => Self::Governed(Governed::default()),
            Strategy::Locked => Self::Locked(Locked::default()),
        }
    }

    pub fn stepper(&self) -> &dyn Stepper {
        match self {
            Self::PerFrame(stepper) => stepper,
            Self::Delta(stepper) => stepper,
            Self::Average(stepper) => stepper,
            Self::Fixed(stepper) => stepper,
            Self::Governed(stepper) => stepper,
            Self::Locked(stepper) => stepper,
        }
    }

    pub fn stepper_mut(&mut self) -> &mut dyn Stepper {
        match self {
            Self::PerFrame(stepper) => stepper,
            Self::Delta(stepper) => stepper,
            Self::Average(stepper) => stepper,
            Self::Fixed(stepper) => stepper,
            Self::Governed(stepper) => stepper,
            Self::Locked(stepper) => stepper,
        }
    }
}
