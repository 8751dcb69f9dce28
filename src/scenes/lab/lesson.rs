//! The five lessons.

use crate::time::Rate;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    FrameRate,
    Jitter,
    Stall,
    Gravity,
    Interpolation,
}

/// What sets a ball apart from the other in its lane.
#[derive(Clone, Copy, Debug)]
pub struct Variant {
    pub label: &'static str,
    pub clamped: bool,
    pub interpolated: bool,
}

const PLAIN: Variant = Variant { label: "", clamped: true, interpolated: true };

impl Lesson {
    pub const ALL: [Self; 5] = [Self::FrameRate, Self::Jitter, Self::Stall, Self::Gravity, Self::Interpolation];

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::FrameRate => "Frame rate",
            Self::Jitter => "Jitter and spikes",
            Self::Stall => "A stall",
            Self::Gravity => "Acceleration",
            Self::Interpolation => "Interpolation",
        }
    }

    pub fn advice(self) -> &'static str {
        match self {
            Self::FrameRate => "Change the frame rate: a lap should take 8.0 s, and only per-frame gets it wrong.",
            Self::Jitter => {
                "Each frame leaves a line, and uneven gaps are stutter: watch locked find the grid after 3 s."
            }
            Self::Stall => {
                "Frames stop for a second: the unclamped ball leaps to its mark, the clamped one stays behind."
            }
            Self::Gravity => {
                "Under a changing load, variable steps bounce to different heights, and fixed steps to one."
            }
            Self::Interpolation => {
                "At 10 ticks a second, an interpolated ball glides one tick behind, while its twin hops."
            }
        }
    }

    /// The simulated frame rate that shows the lesson best.
    pub fn frame_rate(self) -> Rate {
        Rate::from_hz(match self {
            Self::FrameRate | Self::Jitter => 30,
            Self::Gravity => 20,
            Self::Stall | Self::Interpolation => 60,
        })
    }

    pub fn tick_rate(self) -> Rate {
        Rate::from_hz(if self == Self::Interpolation { 10 } else { 60 })
    }

    /// Units a second along the track.
    pub fn speed(self) -> f64 {
        match self {
            Self::FrameRate => 50.0,
            Self::Jitter => 300.0,
            Self::Stall | Self::Gravity => 80.0,
            Self::Interpolation => 160.0,
        }
    }

    pub fn variants(self) -> &'static [Variant] {
        match self {
            Self::Stall => {
                &[Variant { label: "250 ms clamp", ..PLAIN }, Variant { label: "no clamp", clamped: false, ..PLAIN }]
            }
            Self::Interpolation => &[
                Variant { label: "interpolation on", ..PLAIN },
                Variant { label: "interpolation off", interpolated: false, ..PLAIN },
            ],
            _ => &[PLAIN],
        }
    }
}
