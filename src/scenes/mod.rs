//! The screens of the game: each joins a part of the world to keys and a picture.

mod arrivals;
mod chores;
mod fly;
mod home;
pub mod lab;
mod race;
mod run_menus;
mod run_phase;
pub mod rush;
pub mod settings;
mod shared;
mod swarm;
#[cfg(test)]
pub mod testing;
pub mod viewer;

pub use shared::Shared;

use crate::frame::{Action, Control, Key};

pub const FLY: Action = Action::new("fly", Key::Digit1);
pub const RACE: Action = Action::new("race", Key::Digit2);
pub const LAB: Action = Action::new("lab", Key::Digit3);
pub const SWARM: Action = Action::new("swarm", Key::Digit4);
pub const RUSH: Action = Action::new("rush", Key::Digit5);
pub const REPLAY: Action = Action::new("replay", Key::Digit6);

/// The keys that lead to the scenes.
const SCENE_KEYS: &[Control] =
    &[Control::new(&[FLY, RACE, LAB, SWARM, RUSH], "home, race, lab, swarm, Rush").hinted("scenes")];
/// The same, in a game that was started with a replay.
pub const SCENE_KEYS_WITH_REPLAY: &[Control] =
    &[SCENE_KEYS[0], Control::new(&[REPLAY], "back to the replay").hinted("replay")];

/// Every set of controls that is in use at one time, besides the shared ones.
pub const CONTROLS: &[(&str, &[Control])] = &[
    ("Flight", fly::CONTROLS),
    ("Home", home::CONTROLS),
    ("Rush", rush::RUNNING_CONTROLS),
    ("Rush", rush::START_CONTROLS),
    ("Race", race::START_CONTROLS),
    ("Race", race::RUNNING_CONTROLS),
    ("Courses", race::course_grid::CONTROLS),
    ("Pause", race::PAUSE_CONTROLS),
    ("Result", race::RESULT_CONTROLS),
    ("Pause", rush::PAUSE_CONTROLS),
    ("Result", rush::RESULT_CONTROLS),
    ("Settings", settings::CONTROLS),
    ("Lab", lab::CONTROLS),
    ("Swarm", swarm::CONTROLS),
    ("Replay", viewer::CONTROLS),
    ("Replay", race::WATCHING_CONTROLS),
    ("Replay", rush::WATCHING_CONTROLS),
];
