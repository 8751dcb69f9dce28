//! The game loop's arithmetic. It uses no crate and never reads a clock: time is passed in.

mod clock;
#[cfg(feature = "app")]
mod meter;
mod pacer;
mod rate;
#[cfg(test)]
mod tests;

pub use clock::{GameClock, Strategy};
#[cfg(feature = "app")]
pub(crate) use meter::Meter;
pub use pacer::Pacer;
pub use rate::Rate;
