//! The widgets that every menu, panel and dialog is made of.
//!
//! A screen describes what it holds as a tree of [`Widget`]s, which it builds again whenever it is drawn or gets an
//! event. A [`Layout`] gives each widget its area and draws it. The only state that lasts is the [`Focus`], which turns
//! keys, gamepad buttons and the pointer into the screen's own commands.

mod focus;
mod layout;
mod paint;
mod parts;
#[cfg(test)]
mod tests;
mod text_field;
mod widget;

pub use focus::{CHOOSE, CHOOSE_CONTROL, Focus, MENU_CONTROLS, MOVE_CONTROL, Response};
pub use parts::{bar, button, chip, dialog, keyed_chip, modal, page, paragraph, switch, text, title};
pub use text_field::{ERASE, SELECT_ALL, TYPING_CONTROLS, TextField};
pub use widget::{State, Widget, column, heading, label, layers, list, picture, row, space};
