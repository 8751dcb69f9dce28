//! Small buttons for the mouse. A screen lists them afresh whenever it draws or is clicked, so the two always agree.

use super::Palette;
use super::look::NIGHT;
use crate::canvas::{Canvas, Color, Glow, TextStyle};
use crate::geometry::Bounds;
use glam::DVec2;

const LABEL: TextStyle = TextStyle::new(17.0, Color::INK).centred();
const GAP: f64 = 6.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChipLook {
    Plain,
    /// It is filled and has a thicker edge, so colour is not the only sign of that.
    Chosen,
    /// It would do nothing just now.
    Dimmed,
    /// The way forward.
    Inviting,
}

#[derive(Clone)]
pub struct Chip<Command> {
    pub area: Bounds,
    pub label: String,
    pub command: Command,
    pub look: ChipLook,
}

impl<Command> Chip<Command> {
    pub fn new(top_left: DVec2, size: DVec2, label: impl Into<String>, command: Command) -> Self {
        Self {
            area: Bounds { low: top_left, high: top_left + size },
            label: label.into(),
            command,
            look: ChipLook::Plain,
        }
    }

    pub fn looking_if(self, holds: bool, look: ChipLook) -> Self {
        if holds { Self { look, ..self } } else { self }
    }
}

/// Lays chips out from left to right, each as wide as its label.
pub struct ChipRow {
    top_left: DVec2,
    height: f64,
}

impl ChipRow {
    pub fn starting_at(top_left: DVec2, height: f64) -> Self {
        Self { top_left, height }
    }

    pub fn next<Command>(&mut self, label: &str, command: Command) -> Chip<Command> {
        let size = DVec2::new((LABEL.width(label) + 0.55 * self.height).max(self.height), self.height);
        let chip = Chip::new(self.top_left, size, label, command);
        self.top_left.x += size.x + GAP;
        chip
    }

    /// Between two groups.
    pub fn leave_gap(&mut self) {
        self.top_left.x += 2.0 * GAP;
    }
}

pub fn draw<Command>(canvas: &mut Canvas, chips: &[Chip<Command>], pointer: DVec2) {
    for Chip { area, look, .. } in chips {
        let color = if *look == ChipLook::Inviting { Color::GREEN } else { Palette::STEEL.accent };
        let (fill, edge) = match look {
            ChipLook::Chosen => (0.34, Glow::neon(2.2, color).with_halo(6.0)),
            ChipLook::Inviting => (0.2, Glow::plain(1.6, color).with_halo(6.0)),
            ChipLook::Plain => (0.1, Glow::plain(1.0, color.faded(0.55))),
            ChipLook::Dimmed => (0.04, Glow::plain(1.0, color.faded(0.22))),
        };
        canvas.tint(area.corners(), NIGHT.mixed(color, fill + if area.contains(pointer) { 0.12 } else { 0.0 }));
        canvas.beam_around(area.corners(), edge);
    }
    for Chip { area, label, look, .. } in chips {
        let color = if *look == ChipLook::Dimmed { Color::DIM.faded(0.7) } else { Color::INK };
        canvas.text(label, area.centre(), LABEL.colored(color).fitted(label, area.size().x - 8.0));
    }
}
