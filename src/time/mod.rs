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
//! [`LocalTimeline`] times an animation.

mod accumulator;
mod average;
mod clock;
mod local;
mod lock;
#[cfg(feature = "app")]
mod meter;
mod pacer;
mod rate;
#[cfg(feature = "app")]
mod score;
#[cfg(feature = "app")]
mod stats;
mod stepper;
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

/// Nanoseconds as a number that can go below zero. It holds 146 years, with room to add two.
fn signed_nanos(time: std::time::Duration) -> i64 {
    time.as_nanos().min(i64::MAX as u128 / 2) as i64
}
