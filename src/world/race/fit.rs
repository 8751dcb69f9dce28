//! How well the ship fits a dock, and what would make it fit better.

use crate::geometry::{Polygon, Pose};
use crate::world::Controls;
use glam::DVec2;

/// How far apart the centres may be, in units.
pub const CAPTURE_RADIUS: f64 = 16.0;
/// How far a corner may be from its mate, as a share of the dock's radius: about ±14°.
const CORNER_SLACK: f64 = 0.25;

/// Both are shares of what the dock allows, so it takes the ship when neither is over 1.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub distance: f64,
    pub twist: f64,
}

impl Fit {
    pub fn of(shape: &Polygon, ship: Pose, dock: Pose) -> Self {
        let corners = |pose| shape.at(Pose { position: DVec2::ZERO, ..pose });
        let worst = corners(ship).zip(corners(dock)).map(|(corner, mate)| corner.distance(mate)).fold(0.0, f64::max);
        Self {
            distance: ship.position.distance(dock.position) / CAPTURE_RADIUS,
            twist: worst / (CORNER_SLACK * shape.reach(dock)),
        }
    }

    pub fn docks(self) -> bool {
        self.distance <= 1.0 && self.twist <= 1.0
    }
}

/// The controls that steer from one point to within `slack` units of another, on each axis.
pub fn steering(from: DVec2, to: DVec2, slack: f64) -> Controls {
    Controls::toward(to.x - from.x, slack, Controls::LEFT, Controls::RIGHT)
        | Controls::toward(to.y - from.y, slack, Controls::UP, Controls::DOWN)
}

/// The controls that twist one pose toward another, leaving out what is within `slack` degrees,
/// or as little in scale.
pub fn twisting(from: Pose, to: Pose, slack: f64) -> Controls {
    Controls::toward(from.turn_to(to), slack, Controls::ANTICLOCKWISE, Controls::CLOCKWISE)
        | Controls::toward(to.scale / from.scale - 1.0, slack.to_radians(), Controls::SHRINK, Controls::GROW)
        | Controls::toward(to.skew_x - from.skew_x, slack, Controls::SKEW_X_DOWN, Controls::SKEW_X_UP)
        | Controls::toward(to.skew_y - from.skew_y, slack, Controls::SKEW_Y_DOWN, Controls::SKEW_Y_UP)
}
