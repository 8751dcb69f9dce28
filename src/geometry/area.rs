//! Polygons that lie still on a field.

use super::polygon::winds_around;
use super::{Bounds, Polygon};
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
        let corners = self.corners();
        let closing_edge = corners.last().copied().zip(corners.first().copied());
        let edges = corners.windows(2).map(|ends| (ends[0], ends[1])).chain(closing_edge);
        self.bounds.contains(point) && winds_around(edges, point)
    }
}
