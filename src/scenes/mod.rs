//! The screens of the game: each joins a part of the world to keys and a picture.

pub mod art;
pub mod effects;
pub mod fly;
pub mod helm;
pub mod lab;
pub mod race;
pub mod sound;
pub mod swarm;
pub mod tape;
pub mod viewer;

use crate::frame::{Action, Control, Key};

const RACE: Action = Action::new("race", Key::Digit2);

/// The keys that lead to the scenes.
pub const MENU: Control = Control::new(
    &[Action::new("fly", Key::Digit1), RACE, Action::new("lab", Key::Digit3), Action::new("swarm", Key::Digit4)],
    "fly, race, lab, swarm",
)
.hinted("scenes");

/// Every set of controls that is in use at one time, besides the shared ones.
pub const CONTROLS: &[(&str, &[Control])] = &[
    ("Flight and race", fly::CONTROLS),
    ("Race", race::CONTROLS),
    ("Lab", lab::CONTROLS),
    ("Swarm", swarm::CONTROLS),
    ("Replay", viewer::CONTROLS),
    ("Replay", race::WATCHING_CONTROLS),
];
