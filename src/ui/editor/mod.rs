//! The picture of a course that is being edited.

pub mod icons;
pub mod map;
pub mod marks;

use crate::canvas::Color;
use crate::files::course::PieceKind;

pub fn color_of(kind: PieceKind) -> Color {
    match kind {
        PieceKind::Start => Color::CYAN,
        PieceKind::Gate | PieceKind::Dock => Color::GREEN,
        PieceKind::Pane => Color::INK,
        PieceKind::Wind => Color::rgb(150, 222, 255),
        PieceKind::Wall | PieceKind::Block | PieceKind::Slider | PieceKind::Spinner | PieceKind::Ball => Color::RED,
    }
}
