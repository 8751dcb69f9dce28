//! How much a course may have. Each limit is far above any real course, and keeps a step and a picture quick.

use crate::world::RaceRules;
use std::ops::RangeInclusive;

pub const MOST_DOCKS: usize = 5000;
pub const MOST_GATES: usize = 1000;
pub const MOST_TARGETS_IN_ANY_ORDER: usize = 64;
pub const MOST_BALLS: usize = 200;
pub const MOST_WAYPOINTS: usize = 1000;
pub const MOST_WINDS: usize = 500;
pub const MOST_WIND_CORNERS: usize = 200;
/// The allowed width and height of the field.
pub const SIDES: RangeInclusive<f64> = 200.0..=500_000.0;
// These speeds are in units a second.
pub const FASTEST_BALL: f64 = 10_000.0;
pub const FASTEST_WALL: f64 = 5000.0;
pub const PUSHES: RangeInclusive<f64> = 0.001..=2000.0;
/// Tests of a ball against a wall that one step may take, which is about 20 ms. The fastest balls
/// among the most walls need a tenth of it; balls that are wedged need far more.
pub const MOST_WALL_TESTS_A_STEP: u64 = 150_000;

/// The limits that are higher for a course that is many screens large.
#[derive(Clone, Copy)]
pub struct Limits {
    /// The most straight pieces of wall, counting the edges of blocks.
    pub wall_pieces: usize,
    pub blocks: usize,
    pub block_corners: usize,
    pub movers_of_a_kind: usize,
}

impl Limits {
    pub fn of(rules: RaceRules) -> Self {
        match rules {
            RaceRules::V1 | RaceRules::V2 => {
                Self { wall_pieces: 2000, blocks: 100, block_corners: 100, movers_of_a_kind: 32 }
            }
            RaceRules::V3 => Self { wall_pieces: 20_000, blocks: 2000, block_corners: 10_000, movers_of_a_kind: 128 },
        }
    }
}
