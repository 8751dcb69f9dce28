//! The game loop's arithmetic. It uses no crate and never reads a clock: time is passed in, so a
//! test can run an hour in a moment.
//!
//! Start with [`GameClock`], which takes a clock reading through the whole path:
//!
//! ```text
//! real delta → clamp → pause and scale → strategy → n × step(dt) → draw(alpha)
//! ```
//!
//! [`Accumulator`] is the fixed timestep alone, [`Pacer`] caps the frame rate, and
//! [`LocalTimeline`] times an animation. No argument makes any of them panic.

mod accumulator;
mod clock;
#[cfg(test)]
mod extremes_tests;
mod local;
mod lock;
#[cfg(feature = "app")]
mod meter;
mod nanos;
mod pacer;
mod rate;
#[cfg(feature = "app")]
mod score;
#[cfg(feature = "app")]
mod stats;
mod step_queue;
mod strategies;
mod strategy;
#[cfg(test)]
mod tests;
mod timeline;

pub use accumulator::Accumulator;
pub use clock::{GameClock, Ledger};
pub use local::{LocalTimeline, Playback};
pub use pacer::Pacer;
pub use rate::Rate;
pub use strategy::Strategy;
#[cfg(feature = "app")]
pub(crate) use {
    meter::Meter,
    score::{Capture, Score},
    stats::{FrameLog, FrameSample},
};
