//! Steers for a point with the arrows alone.

use crate::world::fit::steering;
use crate::world::{Buttons, Ship};
use glam::DVec2;

/// In units. Where a step is so long that the ship would stop further off than this, it ends with fine work.
const CLOSE_ENOUGH: f64 = 4.0;

/// The ship has only eight directions. For any other it takes the two nearest in turns, as a line is drawn in pixels.
#[derive(Default)]
pub struct Chaser {
    /// How much of a step it still owes to the shorter axis.
    owed: f64,
}

impl Chaser {
    /// `stride` is how far one step would take the ship.
    pub fn buttons(&mut self, from: DVec2, to: DVec2, stride: f64) -> Buttons {
        // Beyond half a stride a step brings the ship nearer, and within that it rests. So it never shivers.
        let (gap, slack) = ((to - from).abs(), 0.55 * stride);
        if gap.max_element() <= slack {
            let arrows = steering(from, to, (Ship::FINE_SHARE * slack).max(CLOSE_ENOUGH));
            return if arrows.moves() { arrows | Buttons::FINE } else { Buttons::NONE };
        }
        self.owed += gap.min_element() / gap.max_element();
        let goes_diagonally = self.owed >= 0.5;
        self.owed -= f64::from(goes_diagonally);
        let along_the_longer_axis = if gap.x >= gap.y { to.with_y(from.y) } else { to.with_x(from.x) };
        steering(from, if goes_diagonally { to } else { along_the_longer_axis }, slack)
    }
}
