//! How well the ship fits a dock, and what would make it fit better.

use crate::geometry::{Polygon, Pose};
use crate::world::Buttons;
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
pub fn steering(from: DVec2, to: DVec2, slack: f64) -> Buttons {
    Buttons::toward(to.x - from.x, slack, Buttons::LEFT, Buttons::RIGHT)
        | Buttons::toward(to.y - from.y, slack, Buttons::UP, Buttons::DOWN)
}

/// The controls that twist one pose toward another, leaving out what is within `slack` degrees,
/// or as little in scale.
pub fn twisting(from: Pose, to: Pose, slack: f64) -> Buttons {
    Buttons::toward(from.turn_to(to), slack, Buttons::ANTICLOCKWISE, Buttons::CLOCKWISE)
        | Buttons::toward(to.scale / from.scale - 1.0, slack.to_radians(), Buttons::SHRINK, Buttons::GROW)
        | Buttons::toward(to.skew_x - from.skew_x, slack, Buttons::SKEW_X_DOWN, Buttons::SKEW_X_UP)
        | Buttons::toward(to.skew_y - from.skew_y, slack, Buttons::SKEW_Y_DOWN, Buttons::SKEW_Y_UP)
}
