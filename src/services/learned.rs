//! What the player no longer needs hints for.

use crate::geometry::Pose;
use crate::world::keys_needed::Axis;
use std::cell::Cell;

/// A key's hint stops after this many more successes with it than failures.
const SUCCESSES_TO_LEARN: u8 = 4;

/// How well the player knows each of the ship's axes.
#[derive(Default)]
pub struct Learned([Cell<u8>; 6]);

impl Learned {
    pub fn knows(&self, axis: Axis) -> bool {
        self.0[axis as usize].get() >= SUCCESSES_TO_LEARN
    }

    pub fn succeeded(&self, axis: Axis) {
        self.0[axis as usize].update(|count| (count + 1).min(2 * SUCCESSES_TO_LEARN));
    }

    pub fn failed(&self, axis: Axis) {
        self.0[axis as usize].update(|count| count.saturating_sub(2));
    }

    /// Counts a success for each axis that the way from one pose to the other took.
    pub fn flew(&self, from: Pose, to: Pose) {
        /// An axis that took less of a second than this was hardly used.
        const USED: f64 = 0.2;
        let used = |axis: &Axis| axis.seconds(from, to, crate::world::Ship::DEFAULT_SPEED).abs() > USED;
        Axis::ALL.into_iter().filter(used).for_each(|axis| self.succeeded(axis));
    }
}
