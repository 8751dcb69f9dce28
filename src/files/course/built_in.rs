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

/// The courses of one screen come first, in the order in which Tab goes through them. The journeys follow.
#[rustfmt::skip]
pub const BUILT_IN: [BuiltIn; 36] = built_in!(
    "bloom", "orbit", "keyhole", "slalom", "pockets", "letterbox",
    "fork", "switchback", "needle", "harbour", "blade", "splinter",
    "windmill", "pistons", "shutters", "carousel", "razor", "gauntlet",
    "steering", "rotation", "scale", "skew", "balls", "finale",
    "runway", "funnel", "staircase", "estuary",
    "greenhouse", "vault", "hourglass", "orchard",
    "trade-winds", "headwind", "crosswind", "homecoming"
);
/// Their places in [`BUILT_IN`].
pub const JOURNEYS: Range<usize> = 24..36;

/// Courses that the grid shows under one heading.
pub struct Chapter {
    pub name: &'static str,
    pub kind: ChapterKind,
    courses: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChapterKind {
    Journeys,
    Circuits,
    /// They have a page of their own.
    Extras,
}

#[rustfmt::skip]
pub const CHAPTERS: [Chapter; 6] = [
    Chapter { name: "Canyon", kind: ChapterKind::Journeys, courses: "runway funnel staircase estuary" },
    Chapter { name: "Glass", kind: ChapterKind::Journeys, courses: "greenhouse vault hourglass orchard" },
    Chapter { name: "Wind", kind: ChapterKind::Journeys, courses: "trade-winds headwind crosswind homecoming" },
    Chapter {
        name: "Circuits",
        kind: ChapterKind::Circuits,
        courses: "bloom orbit keyhole slalom pockets fork switchback needle pistons shutters carousel gauntlet",
    },
    Chapter { name: "Near twins", kind: ChapterKind::Extras, courses: "letterbox harbour blade splinter windmill razor" },
    Chapter { name: "Dock drills", kind: ChapterKind::Extras, courses: "steering rotation scale skew balls finale" },
];

impl Chapter {
    /// In [`BUILT_IN`].
    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.courses.split(' ').filter_map(|name| built_in_place(Path::new(name)))
    }
}

/// The place in [`BUILT_IN`] of the course that `choice` names, in any letter case.
pub fn built_in_place(choice: &Path) -> Option<usize> {
    BUILT_IN.iter().position(|built_in| choice.as_os_str().eq_ignore_ascii_case(built_in.name))
}

#[test]
fn every_built_in_course_is_in_one_chapter() {
    let mut places: Vec<_> = CHAPTERS.iter().flat_map(Chapter::places).collect();
    assert!(places[..12].iter().copied().eq(JOURNEYS));
    places.sort_unstable();
    assert!(places.into_iter().eq(0..BUILT_IN.len()));
}
