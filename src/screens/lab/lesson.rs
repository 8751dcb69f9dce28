//! The lessons.

use crate::time::{Rate, Strategy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    FrameRate,
    Jitter,
    Stall,
    Gravity,
    Interpolation,
    Queue,
    Beat,
    Decay,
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
    pub const ALL: [Self; 8] = [
        Self::FrameRate,
        Self::Jitter,
        Self::Stall,
        Self::Gravity,
        Self::Interpolation,
        Self::Queue,
        Self::Beat,
        Self::Decay,
    ];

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
            Self::Queue => "Why deltas jitter",
            Self::Beat => "The beat",
            Self::Decay => "Following a target",
        }
    }

    pub fn advice(self) -> &'static str {
        match self {
            Self::FrameRate => "Change the frame rate: a lap should take 8.0 s, and only per-frame gets it wrong.",
            Self::Jitter => {
                "Each frame leaves a line, and uneven gaps are stutter: the error is judged when each frame is shown."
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
            Self::Queue => {
                "The clock is read at uneven moments, but the queue hands frames to the screen on an even grid."
            }
            Self::Beat => "With no interpolation, 60 ticks beat against the display. Try 59.94: one leap every 16.7 s.",
            Self::Decay => {
                "lerp(a, b, k × dt) closes in at a pace that depends on the frame rate. A half-life does not."
            }
        }
    }

    /// The simulated frame rate that shows the lesson best.
    pub fn frame_rate(self) -> Rate {
        Rate::from_hz(match self {
            Self::FrameRate | Self::Jitter => 30,
            Self::Gravity => 20,
            Self::Stall | Self::Interpolation | Self::Queue => 60,
            Self::Beat => 144,
            Self::Decay => 15,
        })
    }

    pub fn tick_rate(self) -> Rate {
        Rate::from_hz(if self == Self::Interpolation { 10 } else { 60 })
    }

    /// Units a second along the track.
    pub fn speed(self) -> f64 {
        match self {
            Self::FrameRate => 50.0,
            Self::Jitter | Self::Queue | Self::Beat | Self::Decay => 300.0,
            Self::Stall | Self::Gravity => 80.0,
            Self::Interpolation => 160.0,
        }
    }

    /// Only the strategies that differ in what the lesson is about.
    pub fn strategies(self) -> &'static [Strategy] {
        match self {
            Self::Interpolation => &[Strategy::Fixed, Strategy::Locked],
            Self::Queue => &[Strategy::Delta, Strategy::Locked],
            Self::Beat => &[Strategy::Fixed],
            Self::Decay => &[],
            _ => Strategy::ALL,
        }
    }

    pub fn variants(self) -> &'static [Variant] {
        match self {
            Self::Stall => {
                &[Variant { label: "250 ms clamp", ..PLAIN }, Variant { label: "no clamp", clamped: false, ..PLAIN }]
            }
            Self::Interpolation | Self::Beat => &[
                Variant { label: "interpolation on", ..PLAIN },
                Variant { label: "interpolation off", interpolated: false, ..PLAIN },
            ],
            _ => &[PLAIN],
        }
    }
}
