//! The top of the picture in a track and in Endless: the multiplier, the lives and the score.

use super::look::{self, with_commas};
use crate::canvas::{Canvas, Color, Glow, Lettering, TextStyle};
use crate::geometry::{Bounds, FIELD};
use crate::ui::Picture;
use crate::ui::widgets::{column, heading, label, row, space};
use crate::world::endless::HIGHEST_MULTIPLIER;
use glam::DVec2;
use std::ops::Range;

/// The middle of the bar, at the right end of which are the lives.
pub const MIDDLE: Range<f64> = 420.0..800.0;
pub const HALF_HEIGHT: f64 = 32.0;

pub struct TopBar<'a> {
    pub multiplier: u32,
    pub name: &'a str,
    pub color: Color,
    /// The charge that is left, from 0 to 1, and how many crashes a full charge can take.
    pub charge: f64,
    pub cells: u32,
    pub score: u64,
    /// How far it hides what is behind it, from 0 to 1.
    pub cover: f64,
}

impl TopBar<'_> {
    /// The left of [`MIDDLE`] is left free.
    pub fn draw(&self, canvas: &mut Canvas, Picture { top_line: y, note: (note, note_color), .. }: Picture) {
        look::draw_band(canvas, 0.0..y + HALF_HEIGHT, 0.84 * self.cover);
        let color = if self.multiplier > 1 { Color::AMBER } else { Color::DIM };
        let multiplier = heading(format!("×{}", self.multiplier), Lettering::new(30.0, color)).width(70.0);
        let overdrive =
            (self.multiplier == HIGHEST_MULTIPLIER).then(|| heading("overdrive", Lettering::new(12.0, color)));
        let name = column(0.0, [heading(self.name, Lettering::new(17.0, self.color))].into_iter().chain(overdrive));
        let note = label(note, TextStyle::new(19.0, *note_color).right()).padded(8.0, 0.0).growing();
        let score = heading(with_commas(self.score), Lettering::new(30.0, Color::INK));
        let parts = [multiplier, name.width(280.0), space().width(MIDDLE.end - 404.0), note, score];
        row(12.0, parts).width(FIELD.x - 60.0).centred_at(DVec2::new(FIELD.x / 2.0, y)).draw(canvas);
        self.draw_lives(canvas, y);
    }

    /// A small ship for each life. One that is partly won back is filled from below.
    fn draw_lives(&self, canvas: &mut Canvas, y: f64) {
        const SHIP: [[f64; 2]; 4] = [[0.0, -15.0], [11.0, 13.0], [0.0, 7.0], [-11.0, 13.0]];
        let lives = self.charge * f64::from(self.cells);
        let color = if lives <= 1.0 { Color::RED } else { Color::CYAN };
        for life in (0..self.cells).map(f64::from) {
            let centre = DVec2::new(MIDDLE.end - 32.0 * (f64::from(self.cells) - life), y);
            let corners = SHIP.map(|corner| centre + DVec2::from(corner));
            let filled = DVec2::new(12.0, 13.0 - 28.0 * (lives - life).clamp(0.0, 1.0));
            canvas.tint(Bounds::of([centre + DVec2::new(-12.0, 13.0), centre + filled]).clip(&corners), color);
            canvas.beam_around(corners, Glow::plain(1.2, color.faded(0.55)));
        }
    }
}

/// The note for how far `score` is ahead of `best`, or behind it.
pub fn lead(score: u64, best: u64) -> (String, Color) {
    let (sign, color) = if score >= best { ('+', Color::GREEN) } else { ('−', Color::RED) };
    (format!("{sign}{}", with_commas(score.abs_diff(best))), color)
}
