//! Draws the song along the top of the studio, with a card for each section.

use super::{Fitted, StudioView};
use crate::canvas::{Canvas, Color, Glow, TextStyle};
use crate::files::shortened;
use crate::geometry::Bounds;
use crate::ui::look::draw_rounded_box;
use glam::DVec2;

/// The names that most sections have, each with its colour.
pub const USUAL_SECTIONS: [(&str, Color); 7] = [
    ("intro", Color::rgb(120, 140, 255)),
    ("verse", Color::rgb(80, 208, 255)),
    ("chorus", Color::rgb(255, 120, 220)),
    ("bridge", Color::rgb(184, 140, 255)),
    ("break", Color::rgb(156, 168, 204)),
    ("solo", Color::rgb(255, 176, 96)),
    ("outro", Color::rgb(120, 140, 255)),
];
/// The sections with other names take turns at these colours, so that neighbours differ.
const OTHER_COLORS: [Color; 5] = [
    Color::rgb(120, 140, 255),
    Color::rgb(184, 140, 255),
    Color::rgb(255, 120, 220),
    Color::rgb(255, 140, 140),
    Color::rgb(255, 176, 96),
];
/// A sketch shows only how a path begins, because a whole path is a tangle at that size.
const MOST_STROKES_OF_A_SKETCH: usize = 6;
/// A name that does not fit its card at about this size is cut short.
const SMALLEST_NAME_SIZE: f64 = 14.0;
const BARS_APART: f64 = 5.0;
/// The middle of a card's waveform lies this far below its top, and the waveform reaches this far up and down.
const WAVEFORM_MIDDLE: f64 = 68.0;
const WAVEFORM_REACH: f64 = 30.0;

impl StudioView<'_> {
    fn color_of(&self, part: usize) -> Color {
        let (parts, name) = (&self.chart.parts, &self.chart.parts[part].name);
        let usual = USUAL_SECTIONS.iter().find(|(usual, _)| name.to_lowercase().contains(usual));
        let first_so_named = parts.iter().position(|other| other.name == *name).unwrap_or(part);
        let color = usual.map_or(OTHER_COLORS[first_so_named % OTHER_COLORS.len()], |&(_, color)| color);
        if self.sheet.parts[part].is_left_out { Color::FAINT.mixed(Color::DIM, 0.3) } else { color }
    }

    /// The loudness at a time in a part, from 0 to 1. The game's own music is drawn with the energy of its part, which
    /// falls off through each bar.
    fn loudness_at(&self, seconds: f64, part: usize) -> f64 {
        match &self.sheet.recording {
            Some(song) => song.outline.loudness_at(song.first_beat + seconds),
            None => self.sheet.parts[part].energy * (1.0 - 0.6 * (self.chart.tempo.beat_at(seconds) / 4.0).fract()),
        }
    }

    fn mean_loudness(&self, from: f64, until: f64, part: usize) -> f64 {
        let steps = ((until - from) * 10.0).ceil().max(1.0);
        (0..steps as u32).map(|step| self.loudness_at(from + f64::from(step) / 10.0, part)).sum::<f64>() / steps
    }

    /// The factor that gives the waveforms of all recordings about the same height, however sharp their peaks are.
    fn gain(&self) -> f64 {
        const SAMPLES: u32 = 200;
        let Some(song) = &self.sheet.recording else { return 1.0 };
        let sample = |index| song.outline.loudness_at(song.outline.seconds() * f64::from(index) / f64::from(SAMPLES));
        let mut levels = Vec::from_iter((0..SAMPLES).map(sample));
        let (_, loud, _) = levels.select_nth_unstable_by(SAMPLES as usize * 9 / 10, f64::total_cmp);
        (0.85 / *loud).min(3.0)
    }

    fn is_edited(&self, part: usize) -> bool {
        self.sheet.parts_to_edit(self.part, self.everywhere).any(|edited| edited == part)
    }

    /// Draws the whole song as a line, which is brighter where the cards are and thicker where a change would go.
    pub fn draw_overview(&self, canvas: &mut Canvas, area: Bounds, has_card: impl Fn(usize) -> bool) {
        let at =
            |seconds| area.centre().with_x(area.low.x + area.size().x * seconds / self.chart.length().as_secs_f64());
        for part in 0..self.chart.parts.len() {
            let (seconds, color) = (self.seconds_of(part), self.color_of(part));
            let (width, strength) =
                if self.is_edited(part) { (7.0, 1.0) } else { (3.0, if has_card(part) { 0.7 } else { 0.3 }) };
            let inset = DVec2::X * (2.0 + width / 2.0);
            let (start, end) = (at(seconds.start) + inset, at(seconds.end) - inset);
            canvas.beam([start, end.max(start)], Glow::plain(width, Color::FIELD.mixed(color, strength)));
        }
        canvas.beam_dot(at(self.time), Glow::plain(11.0, Color::INK));
    }

    pub fn draw_card(&self, canvas: &mut Canvas, card: Bounds, part: usize) {
        let (color, seconds, is_chosen) = (self.color_of(part), self.seconds_of(part), part == self.part);
        let fill = Color::FIELD.mixed(color, if is_chosen { 0.26 } else { 0.1 });
        let edge = match self.is_edited(part) {
            _ if is_chosen && self.sections_have_focus => Glow::neon(3.0, Color::INK).with_halo(7.0),
            _ if is_chosen => Glow::plain(2.0, Color::INK),
            true => Glow::plain(1.5, color),
            false => Glow::plain(1.0, fill),
        };
        draw_rounded_box(canvas, card.grown(-1.0), fill, edge);

        let inner = card.grown(-9.0);
        let per_second = inner.size().x / (seconds.end - seconds.start);
        let x_of = |time: f64| inner.low.x + (time - seconds.start) * per_second;
        let upright = |x: f64, reach: f64| [-reach, reach].map(|y| DVec2::new(x, card.low.y + WAVEFORM_MIDDLE + y));
        let (bars, gain) = ((inner.size().x / BARS_APART).round(), self.gain());
        for bar in (0..bars as u32).map(f64::from) {
            let [from, until] = [bar, bar + 1.0].map(|it| seconds.start + (seconds.end - seconds.start) * it / bars);
            let reach = WAVEFORM_REACH * (gain * self.mean_loudness(from, until, part)).min(1.0);
            canvas.beam(upright(x_of((from + until) / 2.0), reach), Glow::plain(3.0, color));
        }
        self.draw_sketch(canvas, Bounds { low: card.low + DVec2::Y * 100.0, ..card }.grown(-13.0), part);
        if is_chosen {
            let split = self.sheet.place_to_split(part, self.chart.tempo.beat_at(self.time));
            if let Some(beats) = split.filter(|_| self.shows_split) {
                let x = x_of(self.chart.tempo.seconds(self.chart.parts[part].beats.start + beats));
                canvas
                    .beam([inner.low.y + 22.0, inner.high.y].map(|y| DVec2::new(x, y)), Glow::plain(3.0, Color::AMBER));
            }
            let now = x_of(self.time.clamp(seconds.start, seconds.end));
            canvas.beam(upright(now, WAVEFORM_REACH + 5.0), Glow::plain(2.0, Color::INK));
        }
        let most_letters = (inner.size().x / TextStyle::new(SMALLEST_NAME_SIZE, color).width("m")) as usize;
        let name = &shortened(&self.chart.parts[part].name, most_letters);
        let style = TextStyle::new(16.0, color).fitted(name, inner.size().x);
        canvas.text(name, inner.low + DVec2::new(1.0, 9.0), if is_chosen { style.bold() } else { style });
    }

    /// The first strokes of a section's path, until it would come back to where the ship has been.
    fn sketch_of(&self, part: usize) -> Vec<[DVec2; 2]> {
        let mut lines: Vec<[DVec2; 2]> = Vec::new();
        let travels =
            self.strokes_of(part).map(|stroke| self.line_of(stroke)).filter(|[from, to]| from.distance(*to) > 1.0);
        for line in travels.take(MOST_STROKES_OF_A_SKETCH) {
            if lines.len() > 1 && lines.iter().any(|[earlier, _]| earlier.distance(line[1]) < 10.0) {
                break;
            }
            lines.push(line);
        }
        lines
    }

    fn draw_sketch(&self, canvas: &mut Canvas, area: Bounds, part: usize) {
        let (lines, written) = (self.sketch_of(part), &self.sheet.parts[part]);
        let fitted = Fitted::new(Bounds::of(lines.iter().flatten().copied()), area, 0.2);
        let color = match written.recorded.contains(&self.chart.difficulty) {
            _ if written.is_left_out => self.color_of(part),
            true => Color::AMBER,
            false => Color::GREEN,
        };
        if let Some(&[start, _]) = lines.first() {
            canvas.beam_dot(fitted.point(start), Glow::plain(6.5, color));
        }
        for line in lines {
            canvas.beam(line.map(|end| fitted.point(end)), Glow::plain(2.2, color));
        }
    }
}
