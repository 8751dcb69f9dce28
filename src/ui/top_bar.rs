//! The top of the picture in a track and in Endless: the multiplier, the charge and the score.

use super::look::{self, draw_bar, with_commas};
use crate::canvas::{Canvas, Color, Lettering, TextStyle};
use crate::geometry::FIELD;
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
        canvas.lettering(&format!("×{}", self.multiplier), DVec2::new(30.0, y), Lettering::new(30.0, color));
        let is_overdrive = self.multiplier == HIGHEST_MULTIPLIER;
        let name_at = DVec2::new(112.0, if is_overdrive { y - 11.0 } else { y });
        canvas.lettering(self.name, name_at, Lettering::new(17.0, self.color).fitted(self.name, 280.0));
        if is_overdrive {
            canvas.lettering("overdrive", DVec2::new(108.0, y + 15.0), Lettering::new(12.0, Color::AMBER));
        }
        self.draw_charge(canvas, y + 11.0);

        let score = with_commas(self.score);
        let style = Lettering::new(30.0, Color::INK).right().fitted(&score, 200.0);
        canvas.lettering(&score, DVec2::new(FIELD.x - 30.0, y), style);
        let ((note, color), right) = (self.note, FIELD.x - 52.0 - style.width(&score));
        canvas.text(
            note,
            DVec2::new(right, y + 3.0),
            TextStyle::new(19.0, *color).right().fitted(note, right - MIDDLE.end - 14.0),
        );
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
