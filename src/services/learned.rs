//! What the player no longer needs hints for.

use crate::geometry::Pose;
use crate::world::Buttons;
use crate::world::keys_needed::Axis;

/// A key's hint stops after this many more successes with it than failures.
const SUCCESSES_TO_LEARN: u8 = 4;

/// How well the player knows each of the ship's axes, and calling a wall.
#[derive(Default)]
pub struct Learned {
    successes: [u8; 6],
    pub walls_called: u32,
    pub failures_in_a_row: u32,
    /// An assist works these, so they need no hints either.
    pub taken_over: Buttons,
}

impl Learned {
    pub fn knows(&self, axis: Axis) -> bool {
        self.successes[axis as usize] >= SUCCESSES_TO_LEARN || self.taken_over.has(axis.both_buttons())
    }

    /// A copy in which the player has learned nothing, but the assists still apply.
    pub fn forgotten(&self) -> Self {
        Self { taken_over: self.taken_over, ..Self::default() }
    }

    pub fn succeeded(&mut self, axis: Axis) {
        let (is_theirs, count) = (!self.taken_over.has(axis.both_buttons()), &mut self.successes[axis as usize]);
        *count = (*count + u8::from(is_theirs)).min(2 * SUCCESSES_TO_LEARN);
    }

    pub fn failed(&mut self, axis: Axis) {
        let count = &mut self.successes[axis as usize];
        *count = count.saturating_sub(2);
    }

    /// Counts a success for each axis that the way from one pose to the other took.
    pub fn flew(&mut self, from: Pose, to: Pose) {
        /// An axis that took less of a second than this was hardly used.
        const USED: f64 = 0.2;
        let used = |axis: &Axis| axis.seconds(from, to, crate::world::Ship::DEFAULT_SPEED).abs() > USED;
        Axis::ALL.into_iter().filter(used).for_each(|axis| self.succeeded(axis));
    }
}
