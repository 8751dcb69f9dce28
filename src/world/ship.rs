//! How the ship moves.

use super::Buttons;
use crate::geometry::Pose;
use glam::DVec2;
use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct Ship {
    pub pose: Pose,
    /// The pose before the last step, to interpolate from.
    pub previous: Pose,
    /// The last step's velocity as a share of full speed; zero if the ship did not move.
    pub thrust: DVec2,
}

impl Ship {
    /// Units a second.
    pub const DEFAULT_SPEED: f64 = 360.0;
    /// Degrees a second.
    pub const TURN_RATE: f64 = 180.0;
    pub const SKEW_RATE: f64 = 45.0;
    /// The share of every rate that is left for fine work.
    pub const FINE_SHARE: f64 = 0.25;
    pub const MIN_SCALE: f64 = 0.25;
    pub const MAX_SCALE: f64 = 4.0;
    pub const MAX_SKEW: f64 = 60.0;

    pub fn new(pose: Pose) -> Self {
        Self { pose, previous: pose, thrust: DVec2::ZERO }
    }

    /// Whether a ship can have `pose` in a field of this size. An error is the rest of a sentence about that pose.
    pub fn can_reach(pose: Pose, field_size: DVec2) -> Result<(), String> {
        if pose.position != pose.position.clamp(DVec2::ZERO, field_size) {
            return Err(format!("is out of reach: it is outside the field of {} × {}", field_size.x, field_size.y));
        }
        for (name, value, low, high) in [
            ("scale", pose.scale, Self::MIN_SCALE, Self::MAX_SCALE),
            ("skew_x", pose.skew_x, -Self::MAX_SKEW, Self::MAX_SKEW),
            ("skew_y", pose.skew_y, -Self::MAX_SKEW, Self::MAX_SKEW),
        ] {
            if !(low..=high).contains(&value) {
                return Err(format!(
                    "is out of reach: its {name} is {value:?}, and the ship's goes from {low} to {high}"
                ));
            }
        }
        Ok(())
    }

    /// The ship's centre stays within a field of `field_size`.
    pub fn step(&mut self, buttons: Buttons, speed: f64, field_size: DVec2, dt: Duration) {
        self.step_in_wind(buttons, speed, DVec2::ZERO, field_size, dt);
    }

    /// The same, while the wind adds `drift` units a second.
    pub fn step_in_wind(&mut self, buttons: Buttons, speed: f64, drift: DVec2, field_size: DVec2, dt: Duration) {
        let dt = dt.as_secs_f64();
        let effort = if buttons.has(Buttons::FINE) { Self::FINE_SHARE } else { 1.0 };
        let axis = |negative, positive| buttons.axis(negative, positive) * effort;
        let steer = DVec2::new(axis(Buttons::LEFT, Buttons::RIGHT), axis(Buttons::UP, Buttons::DOWN));
        let thrust = steer.normalize_or_zero() * effort;
        let velocity = thrust * speed + drift;

        self.previous = self.pose;
        let pose = &mut self.pose;
        pose.position += velocity * dt;
        pose.turn(axis(Buttons::ANTICLOCKWISE, Buttons::CLOCKWISE) * Self::TURN_RATE * dt);
        pose.scale *= libm::exp2(axis(Buttons::SHRINK, Buttons::GROW) * dt);
        pose.skew_x += axis(Buttons::SKEW_X_DOWN, Buttons::SKEW_X_UP) * Self::SKEW_RATE * dt;
        pose.skew_y += axis(Buttons::SKEW_Y_DOWN, Buttons::SKEW_Y_UP) * Self::SKEW_RATE * dt;

        pose.position = pose.position.clamp(DVec2::ZERO, field_size);
        pose.scale = pose.scale.clamp(Self::MIN_SCALE, Self::MAX_SCALE);
        pose.skew_x = pose.skew_x.clamp(-Self::MAX_SKEW, Self::MAX_SKEW);
        pose.skew_y = pose.skew_y.clamp(-Self::MAX_SKEW, Self::MAX_SKEW);
        self.thrust = if pose.position == self.previous.position { DVec2::ZERO } else { thrust };
    }

    /// The pose to draw, `alpha` of the way through the last step.
    pub fn drawn(&self, alpha: f64) -> Pose {
        self.previous.lerp(self.pose, alpha)
    }
}
