//! Upright boxes.

use glam::DVec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub low: DVec2,
    pub high: DVec2,
}

impl Bounds {
    pub const FIELD: Self = Self { low: DVec2::ZERO, high: super::FIELD };

    /// The least that holds all these points.
    pub fn of(points: impl IntoIterator<Item = DVec2>) -> Self {
        let empty = Self { low: DVec2::INFINITY, high: DVec2::NEG_INFINITY };
        points.into_iter().fold(empty, |Self { low, high }, point| Self { low: low.min(point), high: high.max(point) })
    }

    pub fn around(centre: DVec2, size: DVec2) -> Self {
        Self { low: centre - size / 2.0, high: centre + size / 2.0 }
    }

    /// Larger by `margin` on every side.
    pub fn grown(self, margin: f64) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    pub fn centre(self) -> DVec2 {
        self.low.midpoint(self.high)
    }

    pub fn size(self) -> DVec2 {
        self.high - self.low
    }

    pub fn contains(self, point: DVec2) -> bool {
        self.overlaps(Self { low: point, high: point })
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.low.cmple(other.high).all() && other.low.cmple(self.high).all()
    }

    /// It is inside out if they have nothing in common.
    pub fn shared_with(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// The least that holds both.
    pub fn joined_with(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn corners(self) -> [DVec2; 4] {
        [self.low, DVec2::new(self.high.x, self.low.y), self.high, DVec2::new(self.low.x, self.high.y)]
    }

    /// The part of a polygon that lies in the box. Pieces that fall apart stay joined along its edge.
    pub fn clip(self, corners: &[DVec2]) -> Vec<DVec2> {
        let mut corners = corners.to_vec();
        let sides = [(0, 1.0, self.low.x), (0, -1.0, self.high.x), (1, 1.0, self.low.y), (1, -1.0, self.high.y)];
        for (axis, inward, edge) in sides {
            let depth = |point: DVec2| (point[axis] - edge) * inward;
            let mut kept = Vec::new();
            for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                if depth(from) >= 0.0 {
                    kept.push(from);
                }
                if (depth(from) >= 0.0) != (depth(to) >= 0.0) {
                    kept.push(from.lerp(to, depth(from) / (depth(from) - depth(to))));
                }
            }
            corners = kept;
        }
        corners
    }
}

#[test]
fn a_diamond_that_is_clipped_to_a_box_loses_its_tips() {
    let diamond = [[0.0, -4.0], [4.0, 0.0], [0.0, 4.0], [-4.0, 0.0]].map(DVec2::from);
    let clipped = Bounds::of([DVec2::ZERO]).grown(3.0).clip(&diamond);
    let twice_the_area: f64 = clipped.iter().zip(clipped.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b)).sum();
    // Each of the four tips is a triangle of area 1.
    assert_eq!((clipped.len(), twice_the_area), (8, 2.0 * (32.0 - 4.0)));
}
