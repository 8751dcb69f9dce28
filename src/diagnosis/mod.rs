//! Captures of a game's frames: reading them, scoring each strategy on them, and saying why they stutter.

pub mod analysis;
mod breaks;
mod capture;
pub mod findings;
pub mod grid;
pub mod plot;
pub mod read;
pub mod report;
mod score;
mod statistics;
mod ticks;

pub use capture::{Capture, DisplayTime};
