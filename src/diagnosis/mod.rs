//! Captures of a game's frames: reading them, scoring each strategy on them, and saying why they stutter.

pub mod analysis;
mod capture;
pub mod findings;
pub mod plot;
pub mod read;
mod score;

pub use capture::{Capture, DisplayTime};
pub use score::Score;
