//! What lies behind a course, and the shade beside its picture in a window of another shape.

use super::camera::Sight;
use crate::canvas::{Canvas, Glow};
use crate::geometry::{Bounds, Random};
use crate::ui::Palette;
use crate::ui::look::{NIGHT, whole_window};
use glam::DVec2;

/// The course is drawn this far beyond its picture, which a shake may bring into sight.
pub const OVERDRAW: f64 = 40.0;
/// Far crags, the furthest first: the share of the view's motion that each layer has, the side of its cells, and its shade.
const LAYERS: [(f64, f64, f64); 2] = [(0.1, 520.0, 0.115), (0.24, 700.0, 0.175)];
/// Specks of light between those and the course: the same share, the side of their cells, and their width.
const SPECKS: [(f64, f64, f64); 2] = [(0.35, 150.0, 1.6), (0.55, 230.0, 2.6)];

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

/// Draws the background within `area` of the screen. Its layers drift by more slowly than the course does.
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
            canvas.tint(area.clip(&corners), palette.shade(shade));
            // Light falls on the ridge, and on the left face of the highest peak.
            canvas.tint(area.clip(&[corners[2], corners[3], corners[7]]), palette.shade(shade + 0.05));
            canvas.beam(corners.into_iter().take(7), Glow::plain(1.2, palette.shade(shade + 0.16)));
        }
    }
    for (share, side, width) in SPECKS {
        let shift = sight.centre * share;
        for cell in cells_in(Bounds { low: area.low + shift, high: area.high + shift }, side) {
            let mut random = random_of(cell, side as u64);
            let speck = (cell + random.point(DVec2::ZERO, DVec2::ONE)) * side - shift;
            if area.contains(speck) {
                canvas.beam_dot(speck, Glow::plain(width, palette.shade(random.between(0.5, 0.85))));
            }
        }
    }
}

/// A wider or taller window shows more of the rock, but no more of the targets or of what moves. So that the player does
/// not rely on those parts of it, they lie in shade.
pub fn shade_margins(canvas: &mut Canvas) {
    let (window, picture) = (whole_window(canvas), Bounds::FIELD);
    let margins = [
        Bounds { high: DVec2::new(picture.low.x, window.high.y), ..window },
        Bounds { low: DVec2::new(picture.high.x, window.low.y), ..window },
        Bounds { high: DVec2::new(window.high.x, picture.low.y), ..window },
        Bounds { low: DVec2::new(window.low.x, picture.high.y), ..window },
    ];
    for margin in margins.into_iter().filter(|margin| margin.size().min_element() >= 0.5) {
        canvas.tint(margin.corners(), NIGHT.faded(0.6));
    }
}
