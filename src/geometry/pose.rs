//! Position, rotation, scale and skew.

use glam::{DAffine2, DMat2, DVec2};

/// Where a shape is and how it is twisted. Angles are in degrees.
///
/// It maps points as this SVG transform does:
/// `translate(x y) rotate(rotation) skewX(skew_x) skewY(skew_y) scale(scale)`.
///
/// ```
/// use deltaship::{DVec2, Pose};
///
/// let mut pose = Pose::at(DVec2::new(100.0, 50.0));
/// pose.rotation = 90.0;
/// pose.scale = 2.0;
/// let nose = pose.apply(DVec2::new(0.0, -10.0));
/// assert!(nose.distance(DVec2::new(120.0, 50.0)) < 1e-9);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// Where the shape's origin is.
    pub position: DVec2,
    /// Clockwise on the screen.
    pub rotation: f64,
    /// 1 is the shape's own size.
    pub scale: f64,
    /// Slants vertical lines.
    pub skew_x: f64,
    /// Slants horizontal lines.
    pub skew_y: f64,
}

impl Pose {
    /// Upright and at its own size.
    pub const fn at(position: DVec2) -> Self {
        Self { position, rotation: 0.0, scale: 1.0, skew_x: 0.0, skew_y: 0.0 }
    }

    /// Maps one of the shape's points onto the field.
    pub fn apply(self, point: DVec2) -> DVec2 {
        self.matrix().transform_point2(point)
    }

    /// The pose `alpha` of the way to `next`, turning the short way round.
    pub fn lerp(self, next: Self, alpha: f64) -> Self {
        if alpha >= 1.0 {
            return next;
        }
        let mix = |from: f64, to: f64| from + (to - from) * alpha;
        let mut pose = Self {
            position: self.position + (next.position - self.position) * alpha,
            rotation: self.rotation,
            scale: mix(self.scale, next.scale),
            skew_x: mix(self.skew_x, next.skew_x),
            skew_y: mix(self.skew_y, next.skew_y),
        };
        pose.turn(self.turn_to(next) * alpha);
        pose
    }

    /// The two skews are applied one after the other. Each has determinant 1, so no pair of
    /// angles flattens the shape, as 45° and 45° would in a single matrix.
    pub(crate) fn matrix(self) -> DAffine2 {
        let slope = |degrees: f64| libm::tan(degrees.to_radians());
        let rotate = DMat2::from_angle(self.rotation.to_radians());
        let skew_x = DMat2::from_cols(DVec2::X, DVec2::new(slope(self.skew_x), 1.0));
        let skew_y = DMat2::from_cols(DVec2::new(1.0, slope(self.skew_y)), DVec2::Y);
        DAffine2::from_mat2_translation(rotate * skew_x * skew_y * self.scale, self.position)
    }

    /// Turns clockwise, keeping the rotation in [0, 360).
    pub(crate) fn turn(&mut self, degrees: f64) {
        // A tiny negative angle rounds up to exactly 360.
        let wrapped = (self.rotation + degrees).rem_euclid(360.0);
        self.rotation = if wrapped < 360.0 { wrapped } else { 0.0 };
    }

    /// The shortest turn to `other`, from -180 to 180.
    pub(crate) fn turn_to(self, other: Self) -> f64 {
        let turn = other.rotation - self.rotation;
        turn - 360.0 * (turn / 360.0).round()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matrix_is_the_svg_transform() {
        let pose = Pose { position: DVec2::new(100.0, 50.0), rotation: 30.0, scale: 2.0, skew_x: 45.0, skew_y: -45.0 };
        // (3, 1) scaled is (6, 2); skewY(-45) gives (6, -4); skewX(45) gives (2, -4);
        // rotate(30) gives (2 cos 30 + 4 sin 30, 2 sin 30 - 4 cos 30).
        let expected = DVec2::new(100.0 + 3.732_050_808, 50.0 - 2.464_101_615);
        assert!(pose.apply(DVec2::new(3.0, 1.0)).distance(expected) < 1e-8);
    }

    #[test]
    fn equal_skews_keep_the_area() {
        let pose = Pose { skew_x: 45.0, skew_y: 45.0, ..Pose::at(DVec2::ZERO) };
        assert!((pose.matrix().matrix2.determinant() - 1.0).abs() < 1e-12);
    }

    #[test]
    fn interpolation_turns_the_short_way() {
        let turned = |rotation| Pose { rotation, ..Pose::at(DVec2::ZERO) };
        assert_eq!(turned(350.0).lerp(turned(10.0), 0.25).rotation, 355.0);
        assert_eq!(turned(10.0).lerp(turned(350.0), 0.75).rotation, 355.0);
        assert_eq!(turned(0.0).lerp(turned(359.0), 1e-20).rotation, 0.0);
    }
}
