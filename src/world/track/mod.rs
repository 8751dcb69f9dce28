//! Tracks: a dance to a piece of music. A track lists keys, and its holes are wherever those keys take the ship.

mod bars;
mod chart;
mod dance;
mod difficulty;
mod marks;
#[cfg(test)]
mod tests;
mod timing;
mod verdict;

pub use bars::{Bar, Hand, SECONDS_IN_VIEW};
pub use difficulty::Difficulty;
pub use verdict::{Mistake, Verdict};

pub use chart::{Change, Move, MoveSpec, Tempo, Track, WallSpacing};
pub use dance::{Dance, FULL_CHARGE};
pub use marks::{Letter, Scorecard};
