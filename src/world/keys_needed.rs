//! What it takes to get the ship from one pose to another: which buttons, and for how long.

use super::{Buttons, Ship};
use crate::geometry::Pose;
use std::f64::consts::SQRT_2;

/// One thing about the ship that a pair of opposite buttons changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
    Turn,
    Size,
    LeanX,
    LeanY,
}

impl Axis {
    pub const ALL: [Self; 6] = [Self::X, Self::Y, Self::Turn, Self::Size, Self::LeanX, Self::LeanY];
    pub const TWISTS: [Self; 4] = [Self::Turn, Self::Size, Self::LeanX, Self::LeanY];

    pub fn is_twist(self) -> bool {
        Self::TWISTS.contains(&self)
    }

    /// The button that changes it in the direction of `sign`.
    pub fn button(self, sign: f64) -> Buttons {
        let (negative, positive) = match self {
            Self::X => (Buttons::LEFT, Buttons::RIGHT),
            Self::Y => (Buttons::UP, Buttons::DOWN),
            Self::Turn => (Buttons::ANTICLOCKWISE, Buttons::CLOCKWISE),
            Self::Size => (Buttons::SHRINK, Buttons::GROW),
            Self::LeanX => (Buttons::SKEW_X_DOWN, Buttons::SKEW_X_UP),
            Self::LeanY => (Buttons::SKEW_Y_DOWN, Buttons::SKEW_Y_UP),
        };
        if sign < 0.0 { negative } else { positive }
    }

    pub fn both_buttons(self) -> Buttons {
        self.button(-1.0) | self.button(1.0)
    }

    /// Seconds for which its button must be held, alone, with the sign of that button.
    pub fn seconds(self, from: Pose, to: Pose, speed: f64) -> f64 {
        match self {
            Self::X => (to.position.x - from.position.x) / speed,
            Self::Y => (to.position.y - from.position.y) / speed,
            Self::Turn => from.turn_to(to) / Ship::TURN_RATE,
            // The size doubles each second.
            Self::Size => libm::log2(to.scale / from.scale),
            Self::LeanX => (to.skew_x - from.skew_x) / Ship::SKEW_RATE,
            Self::LeanY => (to.skew_y - from.skew_y) / Ship::SKEW_RATE,
        }
    }
}

/// The groups of twists of which at most one is asked for at a time, as if each group lay under one finger. They decide
/// which walls a seed of Endless deals, so they stay as they are whichever keys do the twists.
const FINGERS: [[Buttons; 3]; 3] = [
    [Buttons::SKEW_X_DOWN, Buttons::ANTICLOCKWISE, Buttons::SKEW_Y_DOWN],
    [Buttons::GROW, Buttons::SHRINK, Buttons::NONE],
    [Buttons::SKEW_X_UP, Buttons::CLOCKWISE, Buttons::SKEW_Y_UP],
];

/// Whether one hand can hold the twist keys among `buttons`: at most `most`, and one to a finger.
pub fn one_hand_can_hold(buttons: Buttons, most: usize) -> bool {
    let held_by = FINGERS.map(|finger| finger.into_iter().filter(|&key| buttons.has(key)).count());
    held_by.iter().all(|&keys| keys <= 1) && held_by.iter().sum::<usize>() <= most
}

/// Every twist key that the way from one pose to the other takes.
pub fn twist_keys(from: Pose, to: Pose) -> Buttons {
    let key = |axis: Axis| {
        let seconds = axis.seconds(from, to, 1.0);
        // Anything less is rounding.
        if seconds.abs() > 1e-6 { axis.button(seconds) } else { Buttons::NONE }
    };
    Axis::TWISTS.into_iter().map(key).fold(Buttons::NONE, |all, key| all | key)
}

/// The least time that the way takes, with all its keys pressed at once.
pub fn seconds_needed(from: Pose, to: Pose, speed: f64) -> f64 {
    let [x, y, twists @ ..] = Axis::ALL.map(|axis| axis.seconds(from, to, speed).abs());
    // The arrows go diagonally until one axis is done, and then straight on.
    let steering = x.min(y) * SQRT_2 + (x - y).abs();
    twists.into_iter().fold(steering, f64::max)
}
