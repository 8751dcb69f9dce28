//! One leg of the guide: the way from one target to the next.

use crate::geometry::Segment;
use glam::DVec2;

#[derive(Clone, Debug)]
pub struct Leg {
    /// Its start, its bends and its end.
    pub points: Vec<DVec2>,
    /// The direction in which it arrives.
    pub heading: DVec2,
    /// Otherwise it is only a straight line, and may run through anything.
    pub is_found: bool,
}

impl Leg {
    pub fn stretches(&self) -> impl Iterator<Item = Segment> {
        self.points.windows(2).map(|ends| Segment::new(ends[0], ends[1], 0.0))
    }

    pub fn length(&self) -> f64 {
        self.stretches().map(|stretch| stretch.a.distance(stretch.b)).sum()
    }

    /// How far along it the point is that is nearest to `point`, and how far from `point` that is.
    pub fn nearest(&self, point: DVec2) -> (f64, f64) {
        let (mut best, mut before) = ((0.0, f64::INFINITY), 0.0);
        for stretch in self.stretches() {
            let nearest = stretch.nearest(point);
            if nearest.distance(point) < best.1 {
                best = (before + stretch.a.distance(nearest), nearest.distance(point));
            }
            before += stretch.a.distance(stretch.b);
        }
        best
    }
}

/// The point that lies `distance` along these legs, unless they end before that.
pub fn point_along(legs: &[Leg], mut distance: f64) -> Option<DVec2> {
    for stretch in legs.iter().flat_map(Leg::stretches) {
        let length = stretch.a.distance(stretch.b);
        if distance <= length {
            return Some(stretch.a.move_towards(stretch.b, distance));
        }
        distance -= length;
    }
    None
}
