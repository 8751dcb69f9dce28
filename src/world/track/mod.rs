//! Tracks: a dance to a piece of music. A track lists keys, and its holes are wherever those keys take the ship.

mod chart;
mod dance;
mod marks;
#[cfg(test)]
mod tests;
mod timing;

pub use chart::{Change, Move, MoveSpec, Tempo, Track, WallSpacing};
pub use dance::{Dance, FULL_CHARGE, JudgedChange};
pub use marks::{Letter, Scorecard};
