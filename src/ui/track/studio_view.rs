//! The pictures of the studio: the whole song in sections, the chosen section's path, and the beats on the waveform.

use crate::canvas::{Canvas, Color, Glow, TextStyle};
use crate::files::track::Sheet;
use crate::geometry::{Bounds, CENTRE, FIELD, Pose};
use crate::services::songs::loading::LoadedSong;
use crate::ui::look::{NIGHT, draw_bar, draw_cross};
use crate::ui::{Palette, ship};
use crate::world::track::{Mend, Move, Track};
use glam::DVec2;

/// Each theme has a colour, so that the sections with the same music can be told at a glance.
const THEME_COLORS: [Color; 5] = [
    Color::rgb(112, 132, 255),
    Color::rgb(80, 208, 255),
    Color::rgb(255, 120, 220),
    Color::rgb(255, 176, 96),
    Color::rgb(184, 140, 255),
];
/// The waveform with the beats shows this many seconds.
const SECONDS_OF_WAVEFORM: f64 = 4.0;
/// A section's name is left out if fewer letters of it than this would fit.
const FEWEST_LETTERS: usize = 3;
/// However long a section is, its sketch has no more strokes than this.
const MOST_STROKES: usize = 80;

#[derive(Clone, Copy)]
pub struct StudioView<'a> {
    pub sheet: &'a Sheet,
    /// A chart of the whole track.
    pub chart: &'a Track,
    pub palette: Palette,
    pub song: Option<&'a LoadedSong>,
    pub part: usize,
    /// The time that is playing, in seconds of the track.
    pub time: f64,
    pub mends: &'a [(f64, Mend)],
    /// A change goes to all the sections with the same music, which are therefore outlined too.
    pub everywhere: bool,
    /// The place where the chosen section would be split is marked.
    pub shows_split: bool,
}

/// Maps the field into an area, at the same scale in both directions.
struct Fitted {
    centre: DVec2,
    zoom: f64,
}

impl Fitted {
    fn into(area: Bounds) -> Self {
        Self { centre: area.centre(), zoom: (area.size() / FIELD).min_element() }
    }

    fn point(&self, pose: Pose) -> DVec2 {
        self.centre + (pose.position - CENTRE) * self.zoom
    }
}

impl StudioView<'_> {
    fn moves_of(&self, part: usize) -> impl Iterator<Item = &Move> {
        let (moves, beats) = (&self.chart.moves, self.chart.parts[part].beats.clone());
        let from_start = moves[moves.partition_point(|each| each.beats.start < beats.start)..].iter();
        from_start.take_while(move |each| each.beats.start < beats.end).filter(|each| each.keys.moves())
    }

    fn ends_of(&self, stroke: &Move, field: &Fitted) -> [DVec2; 2] {
        [stroke.from, self.chart.pose_at(stroke.release - 1e-6)].map(|pose| field.point(pose))
    }

    /// The loudness of a stretch of the track, from 0 to 1. The game's own music has only that of its part.
    fn loudness(&self, from: f64, until: f64, part: usize) -> f64 {
        let Some(song) = &self.sheet.recording else { return self.sheet.parts[part].energy };
        let steps = ((until - from) * 10.0).ceil().max(1.0);
        let level = |step: u32| song.outline.loudness_at(song.first_beat + from + f64::from(step) / 10.0);
        ((0..steps as u32).map(level).sum::<f64>() / steps * 1.3).min(1.0)
    }

    pub fn draw_sections(&self, canvas: &mut Canvas, area: Bounds) {
        let per_second = area.size().x / self.chart.length().as_secs_f64();
        let x_of = |seconds: f64| area.low.x + seconds * per_second;
        let edited_too = Vec::from_iter(self.sheet.parts_to_edit(self.part, self.everywhere));
        for (index, (part, written)) in self.chart.parts.iter().zip(&self.sheet.parts).enumerate() {
            let [start, end] = [part.beats.start, part.beats.end].map(|beat| self.chart.tempo.seconds(beat));
            let card = Bounds::of([area.low.with_x(x_of(start) + 1.5), area.high.with_x(x_of(end) - 1.5)]);
            let color = THEME_COLORS[written.theme.map_or(index, |theme| theme as usize + 4) % THEME_COLORS.len()];
            let (color, strength) = if written.is_left_out { (Color::DIM, 0.35) } else { (color, 1.0) };
            let fill = NIGHT.mixed(color, strength * if index == self.part { 0.3 } else { 0.1 });
            canvas.tint(card.corners(), fill);
            let (style, name) = (TextStyle::new(16.0, color), &part.name);
            let letters = ((card.size().x - 8.0) / style.width("m")) as usize;
            if letters >= name.chars().count().min(FEWEST_LETTERS) {
                canvas.text(&String::from_iter(name.chars().take(letters)), card.low + DVec2::new(5.0, 14.0), style);
            }
            for bar in 0..(card.size().x / 4.0) as u32 {
                let from = start + 4.0 * f64::from(bar) / per_second;
                let size = DVec2::new(2.6, 2.0 + 60.0 * self.loudness(from, from + 4.0 / per_second, index));
                draw_bar(canvas, DVec2::new(x_of(from) + 2.5, card.low.y + 60.0), size, color.faded(strength));
            }
            let field = Fitted::into(Bounds { low: card.low + DVec2::Y * 94.0, ..card });
            let path = if written.recorded.contains(&self.chart.difficulty) { Color::AMBER } else { Color::GREEN };
            for stroke in self.moves_of(index).take(MOST_STROKES.min(card.size().x as usize / 2)) {
                canvas.beam(self.ends_of(stroke, &field), Glow::plain(1.4, path.faded(strength)));
            }
            if index == self.part {
                canvas.beam_around(card.corners(), Glow::plain(2.5, Color::INK));
            } else if edited_too.contains(&index) {
                canvas.beam_around(card.corners(), Glow::plain(1.2, Color::INK.faded(0.7)));
            }
        }
        let split = self.sheet.place_to_split(self.part, self.chart.tempo.beat_at(self.time));
        if let Some(beats) = split.filter(|_| self.shows_split) {
            let x = x_of(self.chart.tempo.seconds(self.chart.parts[self.part].beats.start + beats));
            canvas.beam([area.low.with_x(x), area.high.with_x(x)], Glow::neon(2.5, Color::AMBER));
        }
        let x = x_of(self.time).clamp(area.low.x, area.high.x);
        canvas.beam([26.0, 94.0].map(|down| DVec2::new(x, area.low.y + down)), Glow::plain(2.0, Color::INK));
    }

    /// Draws the chosen section's path, on which the strokes that come next are the brightest, and the ship on it.
    pub fn draw_section(&self, canvas: &mut Canvas, area: Bounds) {
        // The top of the area is left free for the section's name.
        let field = Fitted::into(Bounds { low: area.low + DVec2::Y * 24.0, ..area });
        let beat = self.chart.tempo.beat_at(self.time);
        canvas.tint_and_edge(area.corners(), self.palette.shade(0.09), Glow::plain(1.5, self.palette.accent));
        let behind = self.moves_of(self.part).take_while(|stroke| stroke.beats.end <= beat).count();
        for stroke in self.moves_of(self.part).skip(behind.saturating_sub(MOST_STROKES / 2)).take(MOST_STROKES) {
            let (ends, is_near) = (self.ends_of(stroke, &field), (beat..beat + 8.0).contains(&stroke.beats.end));
            let strength = if is_near { 1.0 } else { 0.3 };
            canvas
                .beam(ends, Glow::plain(2.6, Color::GREEN.faded(strength)).with_halo(if is_near { 5.0 } else { 0.0 }));
            canvas.beam_dot(ends[0], Glow::plain(7.0, Color::INK.faded(strength)));
        }
        let mended = self.mends.iter().map(|(seconds, _)| self.chart.tempo.beat_at(*seconds + 1e-6));
        for beat in mended.filter(|&beat| self.chart.part_at(beat) == self.part) {
            draw_cross(canvas, field.point(self.chart.pose_at(beat)), 6.0, Glow::plain(2.6, Color::RED));
        }
        let pose = self.chart.pose_at(beat);
        ship::draw(
            canvas,
            &self.chart.shape,
            Pose { position: field.point(pose), scale: pose.scale * field.zoom, ..pose },
        );
    }

    /// Draws the seconds around the present, with a line on each beat and a bright one on each bar.
    pub fn draw_beats(&self, canvas: &mut Canvas, area: Bounds) {
        let (tempo, per_second) = (&self.chart.tempo, area.size().x / SECONDS_OF_WAVEFORM);
        let (start, end) = (self.time - SECONDS_OF_WAVEFORM / 2.0, self.time + SECONDS_OF_WAVEFORM / 2.0);
        let at = |seconds: f64| area.centre() + DVec2::X * (seconds - self.time) * per_second;
        canvas.tint(area.corners(), NIGHT.mixed(Color::INK, 0.05));
        if let Some((song, info)) = self.song.zip(self.sheet.recording.as_ref()) {
            // The columns are fixed to the song and not to the screen, so that they do not flicker as it scrolls.
            let (recording, step) = (&song.recording, 2.0 / per_second);
            let sample_at =
                |seconds: f64| ((info.first_beat + song.shift + seconds) * f64::from(recording.rate)) as usize;
            for from in ((start / step).ceil() as i64..(end / step) as i64).map(|column| column as f64 * step) {
                let samples = recording.samples.get(sample_at(from)..sample_at(from + step)).unwrap_or_default();
                let peak = samples.as_flattened().iter().map(|side| side.unsigned_abs()).max().unwrap_or(0);
                let height = (f64::from(peak) / 32_768.0 * f64::from(song.gain) * 1.3).min(1.0) * (area.size().y - 6.0);
                draw_bar(canvas, at(from), DVec2::new(2.0, 1.0 + height), self.palette.shade(0.8));
            }
        }
        for beat in tempo.beat_at(start).ceil() as i64..=tempo.beat_at(end).floor() as i64 {
            let starts_bar = beat % self.sheet.beats_per_bar() as i64 == 0;
            let (width, color) = if starts_bar { (2.5, Color::AMBER) } else { (1.2, Color::INK.faded(0.8)) };
            draw_bar(
                canvas,
                at(tempo.seconds(beat as f64)) - DVec2::X * width,
                DVec2::new(width, area.size().y),
                color,
            );
        }
        let top = area.centre().with_y(area.low.y);
        canvas.tint([top - DVec2::X * 7.0, top + DVec2::X * 7.0, top + DVec2::Y * 10.0], Color::INK);
    }
}
