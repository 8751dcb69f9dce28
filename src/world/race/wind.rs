//! Winds. The ship is a sail.

use crate::geometry::{Area, Polygon, Pose};
use glam::DVec2;

#[derive(Clone, Debug)]
pub struct Wind {
    pub area: Area,
    /// What it adds to the velocity of a ship that is [`SAIL`](Self::SAIL) units wide across it. It is never zero.
    pub push: DVec2,
}

impl Wind {
    pub const SAIL: f64 = 100.0;

    /// What it adds to a ship's velocity. The ship's centre must be in its area.
    pub fn drift_of(&self, shape: &Polygon, pose: Pose) -> DVec2 {
        self.push * shape.width_across(self.push.normalize(), pose) / Self::SAIL
    }
}
