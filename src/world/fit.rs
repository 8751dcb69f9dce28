//! How well the ship fits a dock or a hole, and what would make it fit better.

use crate::geometry::{Polygon, Pose};
use crate::world::Buttons;
use glam::DVec2;

/// How far a ship is from a pose that it should have, or how far it may be.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    /// Between the centres, in units.
    pub distance: f64,
    /// From the worst corner to its mate, as a share of the ship's radius in that pose.
    pub twist: f64,
}

impl Fit {
    /// What a dock allows. The twist is about ±14°.
    pub const DOCK: Self = Self { distance: 16.0, twist: 0.25 };

    pub fn of(shape: &Polygon, ship: Pose, goal: Pose) -> Self {
        let corners = |pose| shape.at(Pose { position: DVec2::ZERO, ..pose });
        let worst = corners(ship).zip(corners(goal)).map(|(corner, mate)| corner.distance(mate)).fold(0.0, f64::max);
        Self { distance: ship.position.distance(goal.position), twist: worst / shape.reach(goal) }
    }

    pub fn is_within(self, allowance: Self) -> bool {
        self.distance <= allowance.distance && self.twist <= allowance.twist
    }

    pub fn docks(self) -> bool {
        self.is_within(Self::DOCK)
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
