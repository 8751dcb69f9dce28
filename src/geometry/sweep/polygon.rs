//! A moving, turning, growing, skewing polygon against a moving segment or circle.
//!
//! There is no formula for this, so it uses conservative advancement: measure the gap, advance by
//! the longest time in which the gap cannot close, and repeat. No contact can be stepped over.

use crate::geometry::{Polygon, Pose, Segment};
use glam::DVec2;

/// A gap this small, in units, is a touch. It is what makes the advance end.
pub(super) const TOUCH: f64 = 0.01;

/// When `shape`, on its way from one pose to the other as [`Pose::lerp`] draws it, first touches
/// `obstacle`, which moves by `motion` meanwhile. An obstacle that starts inside touches at 0.
pub fn polygon_contact(shape: &Polygon, from: Pose, to: Pose, obstacle: Segment, motion: DVec2) -> Option<f64> {
    let closing = (to.position - from.position) - motion;
    let (largest, twist) = twist_bounds(from, to);
    let (reach, twist) = (largest * shape.radius(), twist * shape.radius());
    let path = Segment::new(from.position, from.position + closing, 0.0);
    if path.gap_to(obstacle).length() > reach + obstacle.radius + TOUCH {
        return None;
    }
    if shape.contains(from, obstacle.a) {
        return Some(0.0);
    }

    let mut time = 0.0;
    while time <= 1.0 {
        let mut safe = f64::INFINITY;
        for edge in shape.edges(from.lerp(to, time)) {
            let gap = edge.gap_to(obstacle.shifted(motion * time));
            let distance = gap.length() - obstacle.radius;
            if distance <= TOUCH {
                return Some(time);
            }
            // An edge and the obstacle are both convex, so only speed along the gap can close it.
            let speed = closing.dot(gap.normalize()) + twist;
            if speed > 0.0 {
                safe = safe.min(distance / speed);
            }
        }
        time += safe;
    }
    None
}

/// For a point one unit from the origin: bounds on how far out the poses put it, and on how fast
/// (per step) rotation, scale and skew together move it.
fn twist_bounds(from: Pose, to: Pose) -> (f64, f64) {
    // A skew's greatest stretch, and how fast its slope changes.
    let skew = |from: f64, to: f64| {
        let slope = libm::tan(from.abs().max(to.abs()).to_radians());
        ((slope + (slope * slope + 4.0).sqrt()) / 2.0, (1.0 + slope * slope) * (to - from).abs().to_radians())
    };
    let ((stretch_x, rate_x), (stretch_y, rate_y)) = (skew(from.skew_x, to.skew_x), skew(from.skew_y, to.skew_y));
    let (scale, stretch) = (from.scale.max(to.scale), stretch_x * stretch_y);
    let turning = scale * stretch * from.turn_to(to).abs().to_radians();
    let growing = (to.scale - from.scale).abs() * stretch;
    (scale * stretch, turning + growing + scale * (rate_x * stretch_y + rate_y * stretch_x))
}
