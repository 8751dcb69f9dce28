//! Outlines.

use super::{Pose, Segment};
use glam::DVec2;
use std::sync::Arc;

/// A closed outline around its own origin. Clones share the points.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon(Arc<[DVec2]>);

impl Polygon {
    pub fn new(points: impl IntoIterator<Item = DVec2>) -> Self {
        Self(points.into_iter().collect())
    }

    pub fn points(&self) -> &[DVec2] {
        &self.0
    }

    /// False if its points all lie on one line.
    pub fn has_area(&self) -> bool {
        self.0.windows(2).any(|pair| (pair[0] - self.0[0]).perp_dot(pair[1] - self.0[0]).abs() >= 1e-9)
    }

    /// The distance from the origin to the furthest point.
    pub fn radius(&self) -> f64 {
        self.0.iter().map(|point| point.length_squared()).fold(0.0, f64::max).sqrt()
    }

    /// The distance from the pose's position to the furthest corner.
    pub fn reach(&self, pose: Pose) -> f64 {
        self.at(Pose { position: DVec2::ZERO, ..pose }).map(DVec2::length).fold(0.0, f64::max)
    }

    /// How wide it is to whoever looks along `direction`, which has a length of 1.
    pub fn width_across(&self, direction: DVec2, pose: Pose) -> f64 {
        let sideways = self.at(Pose { position: DVec2::ZERO, ..pose }).map(|corner| direction.perp_dot(corner));
        let (least, most) =
            sideways.fold((f64::MAX, f64::MIN), |(least, most), side| (least.min(side), most.max(side)));
        most - least
    }

    pub fn edges(&self, pose: Pose) -> impl Iterator<Item = Segment> {
        let corners = self.at(pose);
        corners.clone().zip(corners.cycle().skip(1)).map(|(a, b)| Segment::new(a, b, 0.0))
    }

    /// Whether the outline winds around `point`, which is where it is drawn filled.
    pub fn contains(&self, pose: Pose, point: DVec2) -> bool {
        let winding = |Segment { a, b, .. }| match (a.y <= point.y, b.y <= point.y, (b - a).perp_dot(point - a) > 0.0) {
            (true, false, true) => 1,
            (false, true, false) => -1,
            _ => 0,
        };
        self.edges(pose).map(winding).sum::<i32>() != 0
    }

    /// The corners on the field.
    pub fn at(&self, pose: Pose) -> impl Iterator<Item = DVec2> + Clone {
        let matrix = pose.matrix();
        self.0.iter().map(move |&point| matrix.transform_point2(point))
    }
}
