//! What a race is run on.

use super::Rules;
use super::checksum::Checksum;
use crate::geometry::{Ball, Polygon, Pose, Walls};
use glam::DVec2;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Dock {
    pub pose: Pose,
    /// The autopilot's way here, around walls. The rules ignore it.
    pub via: Vec<DVec2>,
}

#[derive(Clone, Debug)]
pub struct Course {
    pub rules: Rules,
    pub name: String,
    /// One sentence for the player.
    pub hint: String,
    /// The outline of the ship, and so of every dock.
    pub shape: Polygon,
    pub start: Pose,
    /// At least one.
    pub docks: Vec<Dock>,
    pub walls: Arc<Walls>,
    /// The walls and the edges of the field, which is what balls bounce off.
    pub ball_bounds: Arc<Walls>,
    pub balls: Vec<Ball>,
    /// The text that it was read from, for replays to carry.
    pub source: String,
}

impl Course {
    /// The same for two courses that play the same, whatever their names, comments and layout.
    pub fn fingerprint(&self) -> u64 {
        let counts = [self.shape.points().len(), self.docks.len(), self.walls.segments().len()];
        let sum = counts.into_iter().fold(Checksum::START, |sum, count| sum.word(count as u64)).pose(self.start);
        let sum = self.shape.points().iter().copied().fold(sum, Checksum::point);
        let sum = self.docks.iter().fold(sum, |sum, dock| sum.pose(dock.pose));
        let sum = self.walls.segments().iter().fold(sum, |sum, wall| sum.point(wall.a).point(wall.b));
        self.balls.iter().fold(sum, Checksum::ball).0
    }
}
