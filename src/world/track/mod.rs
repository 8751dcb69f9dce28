//! Tracks: a dance to a piece of music. A track lists keys, and its holes are wherever those keys take the ship.

mod bars;
mod chart;
pub mod choreography;
mod dance;
mod difficulty;
mod half_beats;
mod marks;
mod tempo;
#[cfg(test)]
mod tests;
mod timing;
mod verdict;

pub use bars::{Bar, Hand, SECONDS_IN_VIEW};
pub use difficulty::Difficulty;
pub use verdict::{Mistake, Verdict};

pub use chart::{Change, Move, MoveSpec, Track, WallSpacing, flown};
pub use dance::{Dance, FULL_CHARGE};
pub use half_beats::{HalfBeats, Mend, Press};
pub use marks::{Letter, Scorecard};
pub use tempo::Tempo;
