//! Walls that slide or spin. Each is a function of the race's clock, and has no state.

use crate::geometry::Segment;
use crate::world::checksum::Checksum;
use glam::DVec2;
use std::f64::consts::{PI, TAU};

#[derive(Clone, Copy, Debug)]
pub enum Mover {
    /// It eases from where it is to `by` further on and back, once in `period` seconds. At the
    /// start it is `phase` of the way through that.
    Slider { wall: Segment, by: DVec2, period: f64, phase: f64 },
    /// It turns clockwise about its middle, by `speed` degrees a second, from `angle`.
    Spinner { centre: DVec2, length: f64, angle: f64, speed: f64 },
}

impl Mover {
    /// Half of its thickness.
    pub const RADIUS: f64 = 3.0;

    pub fn at(self, seconds: f64) -> Segment {
        match self {
            Self::Slider { wall, by, period, phase } => {
                wall.shifted(by * (1.0 - libm::cos(TAU * (seconds / period + phase))) / 2.0)
            }
            Self::Spinner { centre, length, angle, speed } => {
                let arm = DVec2::from_angle((angle + speed * seconds).to_radians()) * length / 2.0;
                Segment::new(centre - arm, centre + arm, Self::RADIUS)
            }
        }
    }

    /// No point of it is ever faster than this, in units a second.
    pub fn top_speed(self) -> f64 {
        match self {
            Self::Slider { by, period, .. } => PI * by.length() / period,
            Self::Spinner { length, speed, .. } => speed.abs().to_radians() * length / 2.0,
        }
    }

    pub(super) fn add_to(self, sum: Checksum) -> Checksum {
        match self {
            Self::Slider { wall, by, period, phase } => {
                sum.point(wall.a).point(wall.b).point(by).number(period).number(phase)
            }
            Self::Spinner { centre, length, angle, speed } => {
                sum.point(centre).number(length).number(angle).number(speed)
            }
        }
    }
}
