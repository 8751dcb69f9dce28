//! Panes of glass. A ship that is large enough shatters one, and to a smaller ship it is a wall.

use crate::geometry::{Bounds, Segment, Walls};
use crate::world::checksum::Checksum;

#[derive(Clone, Copy, Debug)]
pub struct Pane {
    pub wall: Segment,
    /// The least scale of a ship that breaks it.
    pub scale: f64,
}

impl Pane {
    /// Half of its thickness.
    pub const RADIUS: f64 = 4.0;
}

/// All the panes of a course.
#[derive(Debug, Default)]
pub struct Glass {
    pub panes: Vec<Pane>,
    walls: Walls,
}

impl Glass {
    pub const MOST_PANES: usize = 1024;

    pub fn new(panes: Vec<Pane>) -> Self {
        Self { walls: Walls::new(panes.iter().map(|pane| pane.wall).collect()), panes }
    }

    /// Those that reach into `bounds`, and some that are near, each with its place.
    pub fn near(&self, bounds: Bounds) -> Vec<(usize, Pane)> {
        let mut near = Vec::new();
        self.walls.visit_near(bounds, |place, _| near.push((place, self.panes[place])));
        near
    }
}

/// One bit for each pane, so that a race is cheap to copy.
#[derive(Clone, Copy, Debug, Default)]
pub struct BrokenPanes([u64; Glass::MOST_PANES / 64]);

impl BrokenPanes {
    pub fn has(&self, pane: usize) -> bool {
        self.0[pane / 64] >> (pane % 64) & 1 == 1
    }

    pub(super) fn add(&mut self, pane: usize) {
        self.0[pane / 64] |= 1 << (pane % 64);
    }

    pub(super) fn add_to(&self, sum: Checksum) -> Checksum {
        self.0.into_iter().fold(sum, Checksum::word)
    }
}
