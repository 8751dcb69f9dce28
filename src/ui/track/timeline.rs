//! A song as a bar, with a piece for each part.

use crate::canvas::{Canvas, Color, Glow, TextStyle};
use crate::ui::Palette;
use crate::ui::look::{draw_bar, draw_cross};
use crate::world::endless::Grade;
use crate::world::track::{Scorecard, Track};
use glam::DVec2;
use std::ops::Range;

const GAP: f64 = 5.0;

pub struct Timeline<'a> {
    pub track: &'a Track,
    pub palette: Palette,
    /// The x of the bar's two ends, and the y of its middle.
    pub span: Range<f64>,
    pub y: f64,
}

impl Timeline<'_> {
    pub fn point_of(&self, beat: f64) -> DVec2 {
        let share = (beat / self.track.beats()).clamp(0.0, 1.0);
        DVec2::new(self.span.start + (self.span.end - self.span.start) * share, self.y)
    }

    /// The `lit` beats are bright.
    pub fn draw(&self, canvas: &mut Canvas, lit: Range<f64>, height: f64) {
        for part in &self.track.parts {
            let gap = if part.beats.end < self.track.beats() { GAP } else { 0.0 };
            let right = self.point_of(part.beats.end).x - gap;
            let lit = part.beats.start.max(lit.start)..part.beats.end.min(lit.end);
            for (beats, color) in [(part.beats.clone(), self.palette.shade(0.42)), (lit, self.palette.accent)] {
                let left = self.point_of(beats.start);
                draw_bar(
                    canvas,
                    left,
                    DVec2::new((self.point_of(beats.end).x.min(right) - left.x).max(0.0), height),
                    color,
                );
            }
        }
    }

    /// Above the bar, a cross for each miss and a stroke for each pass that was only good.
    pub fn draw_marks(&self, canvas: &mut Canvas, card: &Scorecard) {
        for (wall, grade) in self.track.walls.iter().zip(&card.grades) {
            let at = self.point_of(wall.beat) - DVec2::X * GAP;
            match grade {
                Some(Grade::Perfect) => {}
                Some(Grade::Good) => {
                    canvas.beam([at - DVec2::Y * 14.0, at - DVec2::Y * 22.0], Glow::plain(1.6, Color::AMBER))
                }
                None => draw_cross(canvas, at - DVec2::Y * 36.0, 5.0, Glow::plain(2.4, Color::RED)),
            }
        }
    }

    /// Draws the parts' names under the bar. A name that is too long goes a row lower, or is left out.
    pub fn draw_names(&self, canvas: &mut Canvas) {
        let (style, mut taken_until) = (TextStyle::new(16.0, Color::DIM), [f64::MIN; 2]);
        for part in &self.track.parts {
            let width = style.width(&part.name);
            let left = self.point_of(part.beats.start).x.min(self.span.end - width);
            if let Some(row) = taken_until.iter().position(|&until| until <= left) {
                canvas.text(&part.name, DVec2::new(left, self.y + 24.0 + 19.0 * row as f64), style);
                taken_until[row] = left + width + 10.0;
            }
        }
    }
}
