//! Winds. The ship is a sail.

use crate::geometry::{Area, width_across};
use glam::DVec2;

#[derive(Clone, Debug)]
pub struct Wind {
    pub area: Area,
    /// What it adds to the velocity of a ship that is [`SAIL`](Self::SAIL) units wide across it. It is never zero.
    pub push: DVec2,
}

impl Wind {
    pub const SAIL: f64 = 100.0;

    /// What it adds to the velocity of a ship with these corners around its centre, which must be in the wind's area.
    pub fn drift_of(&self, corners: &[DVec2]) -> DVec2 {
        self.push * width_across(corners.iter().copied(), self.push.normalize()) / Self::SAIL
    }
}
