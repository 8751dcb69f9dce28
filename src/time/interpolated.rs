//! A value that is drawn between two steps.

use std::ops::{Add, Mul, Sub};

/// The last two states of a value that changes once a step, such as a position.
///
/// `T` is a number, or a vector of any maths crate.
///
/// ```
/// use deltaship::time::Interpolated;
///
/// let mut x = Interpolated::new(0.0_f64);
/// x.step_to(x.current() + 10.0); // in each step
/// assert_eq!(x.at(0.25), 2.5); // in each frame, with `clock.alpha()`
///
/// // A respawn is not drawn on its way there.
/// x.teleport(500.0);
/// assert_eq!(x.at(0.25), 500.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Interpolated<T> {
    previous: T,
    current: T,
}

impl<T: Copy> Interpolated<T> {
    /// One that rests at `value`.
    pub fn new(value: T) -> Self {
        Self { previous: value, current: value }
    }

    /// The newest state, for the rules of the game.
    pub fn current(&self) -> T {
        self.current
    }

    /// Call it once in every step, even if the value is the same. Otherwise the last move is drawn again and again.
    pub fn step_to(&mut self, value: T) {
        *self = Self { previous: self.current, current: value };
    }

    /// Jumps to `value`, with nothing drawn in between.
    pub fn teleport(&mut self, value: T) {
        *self = Self::new(value);
    }

    /// What to draw. `alpha` is an `f64` or an `f32`, whichever `T` is multiplied by.
    pub fn at<Alpha>(&self, alpha: Alpha) -> T
    where
        T: Add<Output = T> + Sub<Output = T> + Mul<Alpha, Output = T>,
    {
        self.previous + (self.current - self.previous) * alpha
    }
}
