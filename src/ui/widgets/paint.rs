//! Draws widgets that have been laid out.

use super::layout::Layout;
use super::widget::{Content, Skin, State, Widget};
use crate::canvas::{Canvas, Color, Glow, TextStyle};
use crate::geometry::Bounds;
use crate::ui::look::{self, NIGHT, box_corners};
use glam::DVec2;

impl Widget<'_, ()> {
    /// Draws widgets that the player only reads, and which therefore need no focus.
    pub fn draw(self, canvas: &mut Canvas) {
        Layout::new(self, None, 0).draw(canvas, None);
    }
}

impl<C: Copy + PartialEq> Layout<'_, C> {
    /// All shapes are drawn before any text, because the canvas has to flush its queue when a shape covers text.
    pub(super) fn draw(&self, canvas: &mut Canvas, hovered: Option<C>) {
        for (area, widget) in &self.placed {
            if let Some((skin, color)) = widget.skin {
                let has_focus = widget.takes_focus && widget.command == self.selected;
                let state = if has_focus { State::Active } else { widget.state };
                draw_skin(canvas, skin, color, *area, state, hovered.is_some() && widget.command == hovered);
            }
            if let Content::Picture(draw) = &widget.content {
                draw(canvas, Bounds::around(area.centre(), area.size() - 2.0 * widget.padding));
            }
        }
        for (area, widget) in &self.placed {
            let width = (area.size().x - 2.0 * widget.padding.x).max(1.0);
            let anchor = |align: f64| area.centre() + DVec2::X * (align - 0.5) * width;
            match &widget.content {
                Content::Label(words, style) => {
                    let style = if widget.state == State::Dimmed { style.colored(Color::DIM) } else { *style };
                    canvas.text(words, anchor(style.align), style.fitted(words, width));
                }
                Content::Heading(words, style) => {
                    canvas.lettering(words, anchor(style.align), style.fitted(words, width))
                }
                Content::ScrollArrow(rows_down) => {
                    let arrow = if *rows_down < 0 { "▲" } else { "▼" };
                    canvas.text(arrow, area.centre(), TextStyle::new(30.0, Color::INK).centred());
                }
                _ => {}
            }
        }
    }
}

/// An active widget is filled and has a thicker edge, so that colour is not the only sign of it.
fn draw_skin(canvas: &mut Canvas, skin: Skin, color: Color, area: Bounds, state: State, is_hovered: bool) {
    let slant = match skin {
        Skin::Fill => return canvas.tint(stretched_to_window(area, look::whole_window(canvas)).corners(), color),
        Skin::Card => return look::draw_card(canvas, area.centre(), area.size(), color),
        Skin::Solid | Skin::Outlined | Skin::Bare => {
            return draw_rounded_button(canvas, skin, color, area, state == State::Active);
        }
        Skin::Button => 0.1,
        Skin::Chip => 0.0,
    };
    let color = if state == State::Suggested { Color::GREEN } else { color };
    let (fill, edge) = match state {
        State::Active => (0.3, Glow::neon(2.6, color).with_halo(8.0)),
        State::Suggested => (0.2, Glow::plain(1.6, color).with_halo(6.0)),
        State::Normal => (0.08, Glow::plain(1.2, color.faded(0.6))),
        State::Dimmed => (0.04, Glow::plain(1.0, color.faded(0.22))),
    };
    let corners = box_corners(area.centre(), area.size(), slant);
    let highlight = if is_hovered && state != State::Active { 0.12 } else { 0.0 };
    canvas.tint_and_edge(corners, NIGHT.mixed(color, fill + highlight), edge);
}

fn draw_rounded_button(canvas: &mut Canvas, skin: Skin, color: Color, area: Bounds, has_focus: bool) {
    let (plain, focus) = (Glow::plain(2.0, color), Glow::neon(3.0, Color::INK).with_halo(9.0));
    let tinted = |share| Color::FIELD.mixed(color, share);
    match (skin, has_focus) {
        (Skin::Solid, _) => {
            if has_focus {
                look::draw_rounded_box(canvas, area.grown(4.0), NIGHT, focus);
            }
            look::draw_rounded_box(canvas, area.grown(-1.0), color, plain);
        }
        (Skin::Bare, true) => {
            look::draw_rounded_box(canvas, area.grown(2.0), tinted(0.2), Glow::plain(2.0, Color::INK))
        }
        (_, true) => look::draw_rounded_box(canvas, area.grown(-1.0), tinted(0.3), focus),
        (Skin::Outlined, false) => look::draw_rounded_box(canvas, area.grown(-1.0), tinted(0.07), plain),
        _ => {}
    }
}

fn stretched_to_window(area: Bounds, window: Bounds) -> Bounds {
    let field = Bounds::FIELD.grown(-1.0);
    Bounds {
        low: DVec2::select(area.low.cmplt(field.low), window.low, area.low),
        high: DVec2::select(area.high.cmpgt(field.high), window.high, area.high),
    }
}
