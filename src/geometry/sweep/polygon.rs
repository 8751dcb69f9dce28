//! A moving, turning, growing, skewing polygon against a moving segment or circle.
//!
//! There is no formula for this, so it uses conservative advancement: measure the gap, advance by
//! the longest time in which the gap cannot close, and repeat. No contact can be stepped over.

use crate::geometry::{Bounds, Polygon, Pose, Probe, Segment, Walls};
use glam::DVec2;

/// A gap this small, in units, is a touch. It is what makes the advance end.
pub(super) const TOUCH: f64 = 0.01;

/// A shape on its way from one pose to another, as [`Pose::lerp`] draws it.
pub struct Sweep<'a> {
    shape: &'a Polygon,
    from: Pose,
    to: Pose,
    /// No corner is ever further than this from the shape's position.
    reach: f64,
    /// Rotation, scale and skew together move no corner faster than this, in units a step.
    twist_speed: f64,
}

impl<'a> Sweep<'a> {
    pub fn new(shape: &'a Polygon, from: Pose, to: Pose) -> Self {
        let (reach, twist_speed) = twist_bounds(from, to);
        let radius = shape.radius();
        Self { shape, from, to, reach: reach * radius, twist_speed: twist_speed * radius }
    }

    /// It touches nothing outside these.
    pub fn bounds(&self) -> Bounds {
        Bounds::of([self.from.position, self.to.position]).grown(self.reach + TOUCH)
    }

    /// When the shape first touches one of `walls`, and which.
    pub fn wall_contact(&self, walls: &Walls) -> Option<(f64, Segment)> {
        let motion = self.to.position - self.from.position;
        let probe = Probe { start: self.from.position, motion, reach: self.reach + TOUCH };
        walls.first_contact(probe, |wall| self.contact(wall, DVec2::ZERO).map(|time| (time, (time, wall))))
    }

    /// When the shape first touches `obstacle`, which moves by `motion` meanwhile. An obstacle that
    /// starts inside it touches at 0.
    pub fn contact(&self, obstacle: Segment, motion: DVec2) -> Option<f64> {
        self.advance(|time| obstacle.shifted(motion * time), motion, 0.0)
    }

    /// The same for an obstacle that moves in any way. `obstacle_at` gives it at each time in the
    /// step, and no point of it is faster than `top_speed`, in units a step.
    pub fn contact_with_moving(&self, obstacle_at: impl Fn(f64) -> Segment, top_speed: f64) -> Option<f64> {
        self.advance(obstacle_at, DVec2::ZERO, top_speed)
    }

    /// The obstacle moves by `motion`, and besides that no point of it moves faster than `stray_speed`.
    fn advance(&self, obstacle_at: impl Fn(f64) -> Segment, motion: DVec2, stray_speed: f64) -> Option<f64> {
        let Self { shape, from, to, reach, twist_speed } = *self;
        let closing = (to.position - from.position) - motion;
        let at_start = obstacle_at(0.0);
        let path = Segment::new(from.position, from.position + closing, 0.0);
        if path.gap_to(at_start).length() > reach + at_start.radius + TOUCH + stray_speed {
            return None;
        }
        if shape.contains(from, at_start.a) {
            return Some(0.0);
        }

        let mut time = 0.0;
        while time <= 1.0 {
            let obstacle = obstacle_at(time);
            let mut safe_time = f64::INFINITY;
            for edge in shape.edges(from.lerp(to, time)) {
                let gap = edge.gap_to(obstacle);
                let distance = gap.length() - obstacle.radius;
                if distance <= TOUCH {
                    return Some(time);
                }
                // An edge and the obstacle are both convex, so only speed along the gap can close it.
                let speed = closing.dot(gap.normalize()) + twist_speed + stray_speed;
                if speed > 0.0 {
                    safe_time = safe_time.min(distance / speed);
                }
            }
            time += safe_time;
        }
        None
    }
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
