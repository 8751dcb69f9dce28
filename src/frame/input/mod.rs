//! Keys and gamepad buttons, the actions that they are bound to, and what a step sees of them.

mod actions;
mod held;
mod key;
mod key_labels;
mod key_or_button;
mod keymap;

pub use actions::{Action, Binding, Control, command_for, controls_of};
pub use held::{HeldKeys, Input};
pub use key::Key;
pub use key_or_button::{KeyOrButton, PadButton};
pub use keymap::Keymap;
