//! The floor of home and the race: a grid that bulges around the ship and ripples where things happen.

use super::Palette;
use super::effects::{Effects, Ripple};
use crate::canvas::{Canvas, Glow};
use crate::geometry::Bounds;
use glam::DVec2;

/// The side of its squares, unless the view is drawn far back.
pub const CELL: f64 = 40.0;

/// Draws the part of it that is `in_sight`, with squares of side `cell`.
pub fn draw(canvas: &mut Canvas, palette: Palette, effects: &Effects, ship: DVec2, in_sight: Bounds, cell: f64) {
    let mut ripples = effects.ripples();
    if effects.has_motion() {
        ripples.push(Ripple { centre: ship, radius: 50.0, half_width: 80.0, height: 9.0 });
    }
    let (first_cell, last_cell) = ((in_sight.low / cell).floor(), (in_sight.high / cell).ceil());
    let (corner, cells) = (first_cell * cell, last_cell - first_cell);
    for (along, across) in [(DVec2::X, DVec2::Y), (DVec2::Y, DVec2::X)] {
        for line in 1..cells.dot(across) as u32 {
            let start = corner + across * f64::from(line) * cell;
            draw_line(canvas, palette, &ripples, start, along * cell / 2.0, 2 * cells.dot(along) as u32);
        }
    }
}

/// Draws one line of the grid, which may bend after each `stride`. Where no ripple disturbs it, it is drawn as one long
/// piece, and where one lifts it, it shines.
fn draw_line(canvas: &mut Canvas, palette: Palette, ripples: &[Ripple], start: DVec2, stride: DVec2, last: u32) {
    let at_rest = |bend: u32| start + stride * f64::from(bend);
    let push_at = |bend: u32| ripples.iter().map(|ripple| ripple.push(at_rest(bend))).sum::<DVec2>();
    let (mut push, mut drawn_to) = (push_at(0), at_rest(0) + push_at(0));
    for bend in 0..=last {
        let next_push = push_at(bend + 1);
        if push != DVec2::ZERO || next_push != DVec2::ZERO || bend == last {
            let shine = (push.length() / 60.0).min(0.35);
            canvas.beam([drawn_to, at_rest(bend) + push], Glow::plain(1.1, palette.shade(0.27 + shine)));
            drawn_to = at_rest(bend) + push;
        }
        push = next_push;
    }
}
