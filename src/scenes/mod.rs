//! The screens of the game: each joins a part of the world to keys and a picture.

mod art;
pub mod fly;
mod helm;
pub mod lab;
pub mod swarm;

use crate::frame::{Action, Control, Key};

/// The keys that lead to the scenes.
pub const MENU: Control = Control::new(
    &[Action::new("fly", Key::Digit1), Action::new("lab", Key::Digit3), Action::new("swarm", Key::Digit4)],
    "fly, lab, swarm",
)
.hinted("scenes");
