//! The kinds of piece that a course has, and the keys under which a file holds each.

use crate::world::RaceRules;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PieceKind {
    Start,
    Gate,
    Wall,
    Block,
    Pane,
    Wind,
    Slider,
    Spinner,
    Ball,
    Dock,
}

/// How a piece's entry holds its points.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PointsKey {
    /// The entry is the list of points.
    Itself,
    List(&'static str),
    /// The entry has one point, under the key `at`.
    At,
}

impl PieceKind {
    pub const ALL: [Self; 10] = {
        use PieceKind::*;
        [Start, Gate, Wall, Block, Pane, Wind, Slider, Spinner, Ball, Dock]
    };

    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Gate => "gate",
            Self::Wall => "wall",
            Self::Block => "block",
            Self::Pane => "pane",
            Self::Wind => "wind",
            Self::Slider => "slider",
            Self::Spinner => "spinner",
            Self::Ball => "ball",
            Self::Dock => "dock",
        }
    }

    pub(super) fn key_in_file(self) -> String {
        match self {
            Self::Start => "start".into(),
            Self::Pane => "glass".into(),
            _ => format!("{}s", self.name()),
        }
    }

    pub(super) fn points_key(self) -> PointsKey {
        match self {
            Self::Gate | Self::Wall | Self::Block => PointsKey::Itself,
            Self::Pane | Self::Slider => PointsKey::List("wall"),
            Self::Wind => PointsKey::List("area"),
            Self::Start | Self::Spinner | Self::Ball | Self::Dock => PointsKey::At,
        }
    }

    /// The key of its direction and strength, if it has those.
    pub fn arrow_key(self) -> Option<&'static str> {
        match self {
            Self::Wind => Some("push"),
            Self::Slider => Some("by"),
            Self::Ball => Some("velocity"),
            _ => None,
        }
    }

    pub fn properties(self) -> &'static [Property] {
        use Property::*;
        match self {
            Self::Start => &[Rotation, Scale, SkewX, SkewY],
            Self::Dock => &[Rotation, Scale, SkewX, SkewY, AfterGate],
            Self::Pane => &[Scale],
            Self::Slider => &[Period, Phase],
            Self::Spinner => &[Length, Speed, Angle],
            Self::Ball => &[Radius],
            Self::Gate | Self::Wall | Self::Block | Self::Wind => &[],
        }
    }

    /// The fewest points that it can have, if it can have any number.
    pub fn fewest_corners(self) -> Option<usize> {
        match self {
            Self::Wall => Some(2),
            Self::Block | Self::Wind => Some(3),
            _ => None,
        }
    }

    pub fn is_area(self) -> bool {
        matches!(self, Self::Block | Self::Wind)
    }

    /// The oldest that have it.
    pub(super) fn rules(self) -> RaceRules {
        match self {
            Self::Start | Self::Wall | Self::Ball | Self::Dock => RaceRules::V1,
            Self::Gate | Self::Block | Self::Slider | Self::Spinner => RaceRules::V2,
            Self::Pane | Self::Wind => RaceRules::V3,
        }
    }
}

/// One of a piece's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Property {
    Rotation,
    Scale,
    SkewX,
    SkewY,
    AfterGate,
    Period,
    Phase,
    Length,
    Speed,
    Angle,
    Radius,
}

impl Property {
    pub fn key(self) -> &'static str {
        match self {
            Self::Rotation => "rotation",
            Self::Scale => "scale",
            Self::SkewX => "skew_x",
            Self::SkewY => "skew_y",
            Self::AfterGate => "after_gate",
            Self::Period => "period",
            Self::Phase => "phase",
            Self::Length => "length",
            Self::Speed => "speed",
            Self::Angle => "angle",
            Self::Radius => "radius",
        }
    }

    /// The value that the property has if a file leaves it out.
    pub fn usual(self) -> f64 {
        match self {
            Self::Scale => 1.0,
            Self::Radius => 12.0,
            // A dock comes after all the gates by default.
            Self::AfterGate => f64::INFINITY,
            _ => 0.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PieceId {
    pub kind: PieceKind,
    /// The piece's index in the list of its kind.
    pub index: usize,
}

impl PieceId {
    pub const START: Self = Self { kind: PieceKind::Start, index: 0 };
}

impl fmt::Display for PieceId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.kind {
            PieceKind::Start => formatter.write_str("the start"),
            kind => write!(formatter, "{} {}", kind.name(), self.index + 1),
        }
    }
}
