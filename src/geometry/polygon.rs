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
        width_across(self.at(Pose { position: DVec2::ZERO, ..pose }), direction)
    }

    pub fn edges(&self, pose: Pose) -> impl Iterator<Item = Segment> {
        let corners = self.at(pose);
        corners.clone().zip(corners.cycle().skip(1)).map(|(a, b)| Segment::new(a, b, 0.0))
    }

    /// Whether the outline winds around `point`, which is where it is drawn filled.
    pub fn contains(&self, pose: Pose, point: DVec2) -> bool {
        winds_around(self.edges(pose).map(|edge| (edge.a, edge.b)), point)
    }

    /// The corners on the field.
    pub fn at(&self, pose: Pose) -> impl Iterator<Item = DVec2> + Clone {
        let matrix = pose.matrix();
        self.0.iter().map(move |&point| matrix.transform_point2(point))
    }
}

/// How far apart the outermost of these corners are, measured at right angles to `direction`.
pub fn width_across(corners: impl Iterator<Item = DVec2>, direction: DVec2) -> f64 {
    let sideways = corners.map(|corner| direction.perp_dot(corner));
    let (least, most) = sideways.fold((f64::MAX, f64::MIN), |(least, most), side| (least.min(side), most.max(side)));
    most - least
}

/// Whether the outline with these edges winds around `point`.
pub(super) fn winds_around(edges: impl Iterator<Item = (DVec2, DVec2)>, point: DVec2) -> bool {
    let winding = |(a, b): (DVec2, DVec2)| match (a.y <= point.y, b.y <= point.y) {
        (true, false) => i32::from((b - a).perp_dot(point - a) > 0.0),
        (false, true) => -i32::from((b - a).perp_dot(point - a) <= 0.0),
        _ => 0,
    };
    edges.map(winding).sum::<i32>() != 0
}
