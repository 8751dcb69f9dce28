//! A 64-bit digest of a world. Replays and records store it, so it never changes.

use crate::geometry::{Ball, Pose};
use glam::DVec2;

#[derive(Clone, Copy)]
pub struct Checksum(pub u64);

impl Checksum {
    pub const START: Self = Self(0x6465_6c74_6173_6870);

    /// Each part of this can be undone, so changing any one word always changes the result.
    pub fn word(self, word: u64) -> Self {
        Self((self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29))
    }

    /// Adding zero makes the two zeros one.
    pub fn number(self, number: f64) -> Self {
        self.word((number + 0.0).to_bits())
    }

    pub fn point(self, point: DVec2) -> Self {
        self.number(point.x).number(point.y)
    }

    pub fn pose(self, pose: Pose) -> Self {
        [pose.rotation, pose.scale, pose.skew_x, pose.skew_y].into_iter().fold(self.point(pose.position), Self::number)
    }

    pub fn ball(self, ball: &Ball) -> Self {
        self.point(ball.position).point(ball.velocity).number(ball.radius)
    }
}
