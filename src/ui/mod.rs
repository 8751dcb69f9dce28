//! Widgets, hints and effects, and one view of each world, which its screen, the viewer and clips all use.

pub mod clip;
pub mod editor;
pub mod effects;
pub mod endless;
pub mod flight_keys;
pub mod flight_view;
pub mod floor;
pub mod hints;
pub mod how_to_play;
pub mod look;
mod palette;
pub mod pointer_steering;
pub mod race;
pub mod replay_view;
pub mod screen_keys;
pub mod ship;
pub mod studio;
pub mod swarm_view;
pub mod top_bar;
pub mod track;
pub mod tunnel;
pub mod widgets;

pub use palette::Palette;

/// What a view needs besides its world.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    /// How far to draw from before the world's last step (0) to after it (1).
    pub alpha: f64,
    pub effects: &'a effects::Effects,
    /// The height of the line with the score or the time.
    pub top_line: f64,
    /// The words beside the score or the time, and their colour.
    pub note: &'a (String, crate::canvas::Color),
    pub keymap: &'a crate::frame::Keymap,
}
