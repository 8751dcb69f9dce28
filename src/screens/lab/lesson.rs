//! The lessons: what each shows, and on which frames.

use crate::time::{Rate, Strategy};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lesson {
    #[default]
    FrameRate,
    Jitter,
    Stall,
    Gravity,
    Interpolation,
    Queue,
    Beat,
    Decay,
}

/// The loop that one lane runs.
#[derive(Clone, Copy, Debug)]
pub struct Loop {
    pub name: &'static str,
    pub formula: &'static str,
    pub strategy: Strategy,
    pub clamped: bool,
    pub interpolated: bool,
}

impl Loop {
    pub const fn of(strategy: Strategy, name: &'static str, formula: &'static str) -> Self {
        Self { name, formula, strategy, clamped: true, interpolated: true }
    }
}

const PER_FRAME: Loop = Loop::of(Strategy::PerFrame, "per-frame", "x += v × tick, once a frame");
const DELTA: Loop = Loop::of(Strategy::Delta, "delta", "x += v × delta");
const AVERAGE: Loop = Loop::of(Strategy::Average, "average", "x += v × mean of the last 8 deltas");
const LOCKED: Loop = Loop::of(Strategy::Locked, "locked", "step by the display's own period");
const UNCLAMPED: Loop = Loop { name: "no clamp", clamped: false, ..DELTA };
const CLAMPED: Loop = Loop { name: "clamp", formula: "x += v × min(delta, 250 ms)", ..DELTA };
const FALLING_BY_DELTA: Loop = Loop { formula: "vy += g × delta; y += vy × delta", ..DELTA };
const FALLING_BY_TICKS: Loop = Loop::of(Strategy::Fixed, "fixed", "vy += g × tick; y += vy × tick, while due");
const GLIDING: Loop = Loop::of(Strategy::Fixed, "interpolated", "draw between the last two ticks");
const HOPPING: Loop = Loop { name: "plain", formula: "draw the newest tick", interpolated: false, ..GLIDING };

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

    /// The lesson that is this many `steps` on. The last is followed by the first.
    pub fn moved_by(self, steps: isize) -> Self {
        Self::ALL[(self as isize + steps).rem_euclid(Self::ALL.len() as isize) as usize]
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

    /// Whether it shows where the ball should be. Where only evenness or height counts, a delay would look like a fault.
    pub fn has_marks(self) -> bool {
        matches!(self, Self::FrameRate | Self::Interpolation | Self::Beat)
    }

    /// The mistake comes first, and its cure last.
    pub fn loops(self) -> &'static [Loop] {
        match self {
            Self::FrameRate => &[PER_FRAME, DELTA],
            Self::Jitter => &[DELTA, AVERAGE, LOCKED],
            Self::Stall => &[UNCLAMPED, CLAMPED],
            Self::Gravity => &[FALLING_BY_DELTA, FALLING_BY_TICKS],
            Self::Interpolation | Self::Beat => &[HOPPING, GLIDING],
            Self::Queue => &[DELTA, LOCKED],
            Self::Decay => &[],
        }
    }
}
