//! Outlines.

use super::Pose;
use glam::DVec2;
use std::sync::Arc;

/// A closed outline around its own origin. Clones share the points.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon(Arc<[DVec2]>);

impl Polygon {
    pub fn new(points: impl IntoIterator<Item = DVec2>) -> Self {
        Self(points.into_iter().collect())
    }

    /// The corners on the field.
    pub fn at(&self, pose: Pose) -> impl Iterator<Item = DVec2> + Clone {
        let matrix = pose.matrix();
        self.0.iter().map(move |&point| matrix.transform_point2(point))
    }
}
