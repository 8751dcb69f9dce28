//! The top of the picture in a track and in Endless: the multiplier, the charge and the score.

use super::look::{self, draw_bar, with_commas};
use crate::canvas::{Canvas, Color, Lettering, TextStyle};
use crate::geometry::FIELD;
use crate::ui::widgets::{column, heading, label, row, space};
use crate::world::endless::HIGHEST_MULTIPLIER;
use glam::DVec2;
use std::ops::Range;

/// Where the bars in the middle start and end.
pub const MIDDLE: Range<f64> = 420.0..860.0;
pub const HALF_HEIGHT: f64 = 32.0;

pub struct TopBar<'a> {
    pub multiplier: u32,
    pub name: &'a str,
    pub color: Color,
    /// The charge that is left, from 0 to 1, and how many crashes a full charge can take.
    pub charge: f64,
    pub cells: u32,
    pub score: u64,
    /// The words beside the score, and their colour.
    pub note: &'a (String, Color),
    /// How far it hides what is behind it, from 0 to 1.
    pub cover: f64,
}

impl TopBar<'_> {
    /// `y` is the height of its middle. The upper half of [`MIDDLE`] is left free.
    pub fn draw(&self, canvas: &mut Canvas, y: f64) {
        look::draw_band(canvas, 0.0..y + HALF_HEIGHT, 0.84 * self.cover);
        let color = if self.multiplier > 1 { Color::AMBER } else { Color::DIM };
        let multiplier = heading(format!("×{}", self.multiplier), Lettering::new(30.0, color)).width(70.0);
        let overdrive =
            (self.multiplier == HIGHEST_MULTIPLIER).then(|| heading("overdrive", Lettering::new(12.0, color)));
        let name = column(0.0, [heading(self.name, Lettering::new(17.0, self.color))].into_iter().chain(overdrive));
        let note = label(&self.note.0, TextStyle::new(19.0, self.note.1).right()).growing();
        let score = heading(with_commas(self.score), Lettering::new(30.0, Color::INK));
        let parts = [multiplier, name.width(280.0), space().width(MIDDLE.end - 404.0), note, score];
        row(12.0, parts).width(FIELD.x - 60.0).centred_at(DVec2::new(FIELD.x / 2.0, y)).draw(canvas);
        self.draw_charge(canvas, y + 11.0);
    }

    fn draw_charge(&self, canvas: &mut Canvas, y: f64) {
        const GAP: f64 = 5.0;
        let cells_left = self.charge * f64::from(self.cells);
        let color = if cells_left <= 1.0 { Color::RED } else { Color::CYAN };
        let stride = (MIDDLE.end - MIDDLE.start + GAP) / f64::from(self.cells);
        for cell in (0..self.cells).map(f64::from) {
            let (left, size) = (DVec2::new(MIDDLE.start + cell * stride, y), DVec2::new(stride - GAP, 11.0));
            draw_bar(canvas, left, size, color.faded(0.2));
            draw_bar(canvas, left, size * DVec2::new((cells_left - cell).clamp(0.0, 1.0), 1.0), color);
        }
    }
}

/// The note for how far `score` is ahead of `best`, or behind it.
pub fn lead(score: u64, best: u64) -> (String, Color) {
    let (sign, color) = if score >= best { ('+', Color::GREEN) } else { ('−', Color::RED) };
    (format!("{sign}{}", with_commas(score.abs_diff(best))), color)
}
