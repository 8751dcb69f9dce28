//! The courses that are part of the program.

use std::ops::Range;
use std::path::Path;

/// A course, with the best run known on it.
pub struct BuiltIn {
    pub name: &'static str,
    pub course: &'static str,
    pub replay: &'static str,
}

macro_rules! built_in {
    ($($name:literal),*) => {
        [$(BuiltIn {
            name: $name,
            course: include_str!(concat!("../../../assets/courses/", $name, ".toml")),
            replay: include_str!(concat!("../../../assets/courses/", $name, ".replay")),
        }),*]
    };
}

/// The courses in the order of the grid, which Tab follows too.
#[rustfmt::skip]
pub const BUILT_IN: [BuiltIn; 36] = built_in!(
    "runway", "funnel", "staircase", "estuary", "greenhouse", "vault", "hourglass", "orchard",
    "trade-winds", "headwind", "crosswind", "homecoming",
    "bloom", "orbit", "keyhole", "slalom", "pockets", "fork",
    "switchback", "needle", "pistons", "shutters", "carousel", "gauntlet",
    "steering", "rotation", "scale", "skew", "balls", "finale",
    "letterbox", "harbour", "blade", "splinter", "windmill", "razor"
);

/// The indices in [`BUILT_IN`] of the long courses that scroll, and of the courses that fit one screen.
pub const JOURNEYS: Range<usize> = 0..12;
pub const CIRCUITS: Range<usize> = 12..24;

/// Courses that the grid shows under one heading.
pub struct Chapter {
    pub name: &'static str,
    /// The indices of its courses in [`BUILT_IN`].
    pub courses: Range<usize>,
}

pub static CHAPTERS: [Chapter; 5] = [
    Chapter { name: "Canyon", courses: 0..4 },
    Chapter { name: "Glass", courses: 4..8 },
    Chapter { name: "Wind", courses: 8..JOURNEYS.end },
    Chapter { name: "Circuits", courses: CIRCUITS },
    Chapter { name: "Training", courses: CIRCUITS.end..BUILT_IN.len() },
];

/// The index in [`BUILT_IN`] of the course that `choice` names, in any letter case.
pub fn built_in_index(choice: &Path) -> Option<usize> {
    BUILT_IN.iter().position(|built_in| choice.as_os_str().eq_ignore_ascii_case(built_in.name))
}
