//! The courses that are part of the program.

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

pub const COURSES_PER_CHAPTER: usize = 6;
pub const CHAPTERS: [&str; 4] = ["Open sky", "Tight fit", "Clockwork", "Docks"];

#[rustfmt::skip]
pub const BUILT_IN: [BuiltIn; 24] = built_in!(
    "bloom", "orbit", "keyhole", "slalom", "pockets", "letterbox",
    "fork", "switchback", "needle", "harbour", "blade", "splinter",
    "windmill", "pistons", "shutters", "carousel", "razor", "gauntlet",
    "steering", "rotation", "scale", "skew", "balls", "finale"
);

/// The place in [`BUILT_IN`] of the course that `choice` names, in any letter case.
pub fn built_in_place(choice: &Path) -> Option<usize> {
    BUILT_IN.iter().position(|built_in| choice.as_os_str().eq_ignore_ascii_case(built_in.name))
}
