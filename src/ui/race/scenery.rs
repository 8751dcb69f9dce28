//! What lies behind a course, and beside it in a window of another shape.

use super::camera::Sight;
use crate::canvas::{Canvas, Glow};
use crate::geometry::{Bounds, FIELD, Random};
use crate::ui::Palette;
use crate::ui::look::whole_window;
use glam::DVec2;

/// Far crags, the furthest first: the share of the view's motion that each layer has, the side of its cells, and its shade.
const LAYERS: [(f64, f64, f64); 2] = [(0.1, 520.0, 0.125), (0.24, 700.0, 0.17)];

/// Random numbers that are the same each time for one cell of a grid.
pub fn random_of(cell: DVec2, salt: u64) -> Random {
    Random::new(
        salt ^ (cell.x as i64 as u64).wrapping_mul(0x9e37_79b9) ^ (cell.y as i64 as u64).wrapping_mul(0x85eb_ca6b_c2b2),
    )
}

/// The numbers of each cell with this `side` that reaches into `bounds`.
pub fn cells_in(bounds: Bounds, side: f64) -> impl Iterator<Item = DVec2> {
    let (first, last) = ((bounds.low / side).floor(), (bounds.high / side).floor());
    (first.y as i32..=last.y as i32)
        .flat_map(move |y| (first.x as i32..=last.x as i32).map(move |x| DVec2::new(x.into(), y.into())))
}

/// Within `area` of the screen. They drift by more slowly than the course does.
pub fn draw_far_layers(canvas: &mut Canvas, palette: Palette, sight: Sight, area: Bounds) {
    for (share, side, shade) in LAYERS {
        let shift = sight.centre * share;
        for cell in cells_in(Bounds { low: area.low + shift, high: area.high + shift }.grown(side / 2.0), side) {
            let mut random = random_of(cell, side as u64);
            let centre = (cell + random.point(DVec2::splat(0.3), DVec2::splat(0.7))) * side - shift;
            // A range of peaks, which tapers to a point below.
            let outline = [
                [-0.72, 0.1],
                [-0.4, -0.16],
                [-0.22, -0.06],
                [0.02, -0.3],
                [0.3, -0.04],
                [0.44, -0.12],
                [0.72, 0.1],
                [0.1, 0.3],
            ];
            let corners = outline.map(|corner| {
                centre + (DVec2::from(corner) + random.point(DVec2::splat(-0.07), DVec2::splat(0.07))) * side
            });
            canvas.tint(area.clip(&corners), palette.shade(shade).faded(0.75));
        }
    }
}

/// A wider or taller window shows no more of the course than any other, only more of what lies behind it.
pub fn draw_margins(canvas: &mut Canvas, palette: Palette, sight: Sight) {
    let window = whole_window(canvas);
    let margins = [
        Bounds { high: DVec2::new(0.0, window.high.y), ..window },
        Bounds { low: DVec2::new(FIELD.x, window.low.y), ..window },
        Bounds { high: DVec2::new(window.high.x, 0.0), ..window },
        Bounds { low: DVec2::new(window.low.x, FIELD.y), ..window },
    ];
    for margin in margins.into_iter().filter(|margin| margin.size().min_element() >= 0.5) {
        canvas.tint(margin.corners(), palette.shade(0.09));
        draw_far_layers(canvas, palette, sight, margin);
        let edge = margin.shared_with(Bounds::FIELD);
        canvas.beam([edge.low, edge.high], Glow::plain(1.5, palette.shade(0.5)).with_halo(10.0));
    }
}
