//! Line segments with a thickness.

use glam::DVec2;

/// Every point within `radius` of the line from `a` to `b`: a wall with round ends, or a circle
/// where the two are one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    pub a: DVec2,
    pub b: DVec2,
    pub radius: f64,
}

impl Segment {
    pub const fn new(a: DVec2, b: DVec2, radius: f64) -> Self {
        Self { a, b, radius }
    }

    pub const fn circle(centre: DVec2, radius: f64) -> Self {
        Self::new(centre, centre, radius)
    }

    pub fn shifted(self, by: DVec2) -> Self {
        Self::new(self.a + by, self.b + by, self.radius)
    }

    /// The point of the line that is nearest to `point`.
    pub fn nearest(self, point: DVec2) -> DVec2 {
        let along = self.b - self.a;
        match along.length_squared() {
            0.0 => self.a,
            squared => self.a + along * ((point - self.a).dot(along) / squared).clamp(0.0, 1.0),
        }
    }

    /// The shortest way from this line to the other's; zero where they cross.
    pub fn gap_to(self, other: Self) -> DVec2 {
        let splits = |line: Self, ends: Self| {
            let side = |point: DVec2| (line.b - line.a).perp_dot(point - line.a);
            side(ends.a) * side(ends.b) < 0.0
        };
        if splits(self, other) && splits(other, self) {
            return DVec2::ZERO;
        }
        let rest = [other.nearest(self.b) - self.b, other.a - self.nearest(other.a), other.b - self.nearest(other.b)];
        let shorter = |best: DVec2, gap: DVec2| if gap.length_squared() < best.length_squared() { gap } else { best };
        rest.into_iter().fold(other.nearest(self.a) - self.a, shorter)
    }
}
