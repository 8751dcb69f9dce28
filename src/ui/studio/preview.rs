//! Draws the chosen section as it plays: the ship on its path, and the beats on the waveform.

use super::{Fitted, StudioView};
use crate::canvas::{Canvas, Color, Glow};
use crate::geometry::{Bounds, Pose};
use crate::ui::look::{draw_bar, draw_cross, draw_rounded_box};
use crate::ui::ship;
use glam::DVec2;

const BACKGROUND: Color = Color::rgb(25, 13, 52);
/// The waveform with the beats shows this many seconds.
const SECONDS_OF_WAVEFORM: f64 = 4.0;
/// However long a section is, no more of its strokes than this are drawn.
const MOST_STROKES: usize = 80;
/// This many strokes are bright, starting with the one that the ship is on.
const BRIGHT_STROKES: usize = 6;

impl StudioView<'_> {
    pub fn draw_frame(&self, canvas: &mut Canvas, area: Bounds) {
        let edge = self.tunnel_color.unwrap_or(BACKGROUND.mixed(Color::VIOLET, 0.28));
        draw_rounded_box(canvas, area.grown(-1.0), BACKGROUND, Glow::plain(2.0, edge));
    }

    /// Draws the path as large as fits, with the strokes that come next bright and the others faint.
    pub fn draw_path(&self, canvas: &mut Canvas, area: Bounds) {
        let (chart, beat) = (self.chart, self.chart.tempo.beat_at(self.time));
        let strokes = Vec::from_iter(self.strokes_of(self.part));
        let start = chart.pose_at(chart.parts[self.part].beats.start);
        let poses = strokes.iter().flat_map(|stroke| self.ends_of(stroke)).chain([start]);
        let room_of_ship = |pose: Pose| [-1.0, 1.0].map(|sign| pose.position + sign * chart.shape.reach(pose));
        let fitted = Fitted::new(Bounds::of(poses.flat_map(room_of_ship)), area, 0.8);

        let present = strokes.partition_point(|stroke| stroke.beats.end <= beat);
        let bright = present..present + BRIGHT_STROKES;
        for (index, stroke) in
            strokes.iter().enumerate().skip(present.saturating_sub(MOST_STROKES / 2)).take(MOST_STROKES)
        {
            let line = self.line_of(stroke).map(|end| fitted.point(end));
            if bright.contains(&index) {
                canvas.beam(line, Glow::plain(12.0, BACKGROUND.mixed(Color::GREEN, 0.25)));
                canvas.beam(line, Glow::plain(3.2, Color::GREEN));
                line.into_iter().for_each(|end| canvas.beam_dot(end, Glow::plain(11.0, Color::INK)));
            } else {
                canvas.beam(line, Glow::plain(2.0, BACKGROUND.mixed(Color::VIOLET, 0.18)));
            }
        }
        let pose = chart.pose_at(beat);
        ship::draw(
            canvas,
            &chart.shape,
            Pose { position: fitted.point(pose.position), scale: pose.scale * fitted.zoom, ..pose },
        );
        // The red marks are drawn last, because a ship whose path was cut short rests on its mark and would hide it.
        let mended = self.mends.iter().map(|(seconds, _)| chart.tempo.beat_at(*seconds + 1e-6));
        for beat in mended.filter(|&beat| chart.part_at(beat) == self.part) {
            let place = fitted.point(chart.pose_at(beat).position);
            canvas.circle(place, 12.0, BACKGROUND);
            draw_cross(canvas, place, 6.0, Glow::plain(3.0, Color::RED));
        }
    }

    /// Draws the seconds around the present, with a line on each beat and an amber one on each bar.
    pub fn draw_beats(&self, canvas: &mut Canvas, area: Bounds) {
        let (tempo, per_second) = (&self.chart.tempo, area.size().x / SECONDS_OF_WAVEFORM);
        let (start, end) = (self.time - SECONDS_OF_WAVEFORM / 2.0, self.time + SECONDS_OF_WAVEFORM / 2.0);
        let at = |seconds: f64| area.centre() + DVec2::X * (seconds - self.time) * per_second;
        let faded_at_the_ends = |color: Color, seconds: f64| {
            BACKGROUND.mixed(color, 2.0 * (SECONDS_OF_WAVEFORM / 2.0 - (seconds - self.time).abs()))
        };
        if let Some((song, info)) = self.song.zip(self.sheet.recording.as_ref()) {
            // The columns are fixed to the song and not to the screen, so that they do not flicker as it scrolls.
            let (recording, step) = (&song.recording, 2.0 / per_second);
            let sample_at =
                |seconds: f64| ((info.first_beat + song.shift + seconds) * f64::from(recording.rate)) as usize;
            for from in ((start / step).ceil() as i64..(end / step) as i64).map(|column| column as f64 * step) {
                let samples = recording.samples.get(sample_at(from)..sample_at(from + step)).unwrap_or_default();
                let peak = samples.as_flattened().iter().map(|side| side.unsigned_abs()).max().unwrap_or(0);
                let height = (f64::from(peak) / 32_768.0 * f64::from(song.gain) * 1.3).min(1.0) * (area.size().y - 6.0);
                let color = faded_at_the_ends(BACKGROUND.mixed(Color::VIOLET, 0.45), from);
                draw_bar(canvas, at(from), DVec2::new(2.0, 1.0 + height), color);
            }
        }
        for beat in tempo.beat_at(start).ceil() as i64..=tempo.beat_at(end).floor() as i64 {
            let (starts_bar, seconds) = (beat % self.sheet.beats_per_bar() as i64 == 0, tempo.seconds(beat as f64));
            let (reach, color) = if starts_bar { (0.5, Color::AMBER) } else { (0.3, Color::INK) };
            let ends = [-reach, reach].map(|share| at(seconds) + DVec2::Y * share * area.size().y);
            canvas.beam(ends, Glow::plain(2.0, faded_at_the_ends(color, seconds)));
        }
        let top = area.centre().with_y(area.low.y - 8.0);
        let pointer = [top - DVec2::X * 5.0, top + DVec2::X * 5.0, top + DVec2::Y * 6.0];
        canvas.tint_and_edge(pointer, Color::INK, Glow::plain(1.5, Color::INK));
    }
}
