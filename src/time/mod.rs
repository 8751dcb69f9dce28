//! The game loop's arithmetic. It uses no crate and never reads a clock: time is passed in, so a
//! test can run an hour in a moment.
//!
//! Start with [`GameClock`], which takes a clock reading through the whole path:
//!
//! ```text
//! real delta → clamp → pause and scale → strategy → n × step(dt) → draw(alpha)
//! ```
//!
//! [`Accumulator`] is the fixed timestep alone, [`DeltaSmoother`] the smoothing alone, [`Latch`]
//! carries a press to one step, [`Pacer`] caps the frame rate, and [`LocalTimeline`] times an animation.
//! [`Interpolated`] draws a value between two steps, [`decay`] follows a target, [`JustInTimePacer`] cuts the lag of
//! vsync, and [`FrameRecorder`] makes a capture for `deltaship compare`. No argument makes any of them panic.

mod accumulator;
mod clock;
mod decay;
#[cfg(test)]
mod extremes_tests;
mod interpolated;
mod just_in_time;
mod latch;
mod local;
mod lock;
mod nanos;
mod pacer;
mod rate;
mod recorder;
mod smoother;
mod step_queue;
mod strategies;
mod strategy;
#[cfg(test)]
mod tests;
mod timeline;

pub use accumulator::Accumulator;
pub use clock::{GameClock, Ledger};
pub use decay::decay;
pub use interpolated::Interpolated;
pub use just_in_time::{JustInTimePacer, PresentedFrame};
pub use latch::Latch;
pub use local::{LocalTimeline, Playback};
pub use pacer::Pacer;
pub use rate::Rate;
pub use recorder::FrameRecorder;
pub use smoother::{DeltaSmoother, LockState};
pub use strategy::{ParseStrategyError, Strategy};
