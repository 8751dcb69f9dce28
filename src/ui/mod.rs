//! Menus, hints and effects, and one view of each world. Nothing here moves a world or the clock.

pub mod effects;
pub mod flight_keys;
pub mod flight_view;
pub mod floor;
pub mod hints;
pub mod look;
pub mod menu;
mod palette;
pub mod race;
pub mod rush;
pub mod ship;

pub use palette::Palette;
