//! Polygons that lie still on a field.

use super::{Bounds, Polygon, Pose};
use glam::DVec2;

/// It knows its bounds, so that most of a long course is ruled out at a glance.
#[derive(Clone, Debug)]
pub struct Area {
    outline: Polygon,
    pub bounds: Bounds,
}

impl Area {
    pub fn new(outline: Polygon) -> Self {
        Self { bounds: Bounds::of(outline.points().iter().copied()), outline }
    }

    pub fn corners(&self) -> &[DVec2] {
        self.outline.points()
    }

    pub fn contains(&self, point: DVec2) -> bool {
        self.bounds.contains(point) && self.outline.contains(Pose::at(DVec2::ZERO), point)
    }
}
