//! The picture of one lane.

use super::ball::LaneBall;
use super::lesson::Lesson;
use crate::canvas::{Canvas, Color, TextStyle};
use crate::geometry::FIELD;
use crate::time::Strategy;
use crate::world::track::{BOUNCE, TRACK};
use glam::DVec2;

pub const MARGIN: f64 = 24.0;
pub const LANE_HEIGHT: f64 = 88.0;
const TRACK_X: f64 = 440.0;
const FIGURES_X: f64 = TRACK_X + TRACK + 36.0;
/// How far the two lines of text, or two tracks, are from the middle of a lane.
const LINE: f64 = 15.0;
const RADIUS: f64 = 8.0;
const TEXT: TextStyle = TextStyle::new(18.0, Color::DIM);

pub struct Lane {
    pub strategy: Strategy,
    pub balls: Vec<LaneBall>,
}

impl Lane {
    /// `truth` is how far a perfect ball has come.
    pub fn draw(&self, canvas: &mut Canvas, top: f64, lesson: Lesson, truth: f64) {
        let (middle, color) = (top + LANE_HEIGHT / 2.0, self.color());
        canvas.rect(DVec2::new(MARGIN, top), DVec2::new(FIELD.x - 2.0 * MARGIN, 1.0), Color::FAINT);
        canvas.text(self.strategy.name(), DVec2::new(MARGIN, middle - LINE), TextStyle::new(22.0, color));
        canvas.text(
            self.formula(),
            DVec2::new(MARGIN, middle + LINE),
            TEXT.fitted(self.formula(), TRACK_X - 2.0 * MARGIN),
        );

        let mut figures = Vec::new();
        for (ball, side) in self.balls.iter().zip([-1.0, 1.0]) {
            let y = match (lesson, self.balls.len()) {
                (Lesson::Gravity, _) => middle + BOUNCE / 2.0 + 3.0,
                (_, 1) => middle,
                _ => middle + side * LINE,
            };
            draw_ball(canvas, ball, DVec2::new(TRACK_X, y), lesson, color);
            // Adding zero turns a negative zero positive.
            let error = format!("error {:+.1}", (ball.error * 10.0).round() / 10.0 + 0.0);
            match ball.variant.label {
                "" => figures.extend([measure(ball, lesson), error]),
                label => figures.push(format!("{label:<18}{error}")),
            }
        }
        draw_mark(canvas, DVec2::new(TRACK_X + truth % TRACK, top + 7.0), LANE_HEIGHT - 14.0);
        for (figure, side) in figures.iter().zip([-1.0, 1.0]) {
            let style = TEXT.colored(Color::INK).fitted(figure, FIELD.x - MARGIN - FIGURES_X);
            canvas.text(figure, DVec2::new(FIGURES_X, middle + side * LINE), style);
        }
    }

    fn formula(&self) -> &'static str {
        match self.strategy {
            Strategy::PerFrame => "x += v × tick, once a frame",
            Strategy::Delta => "x += v × delta",
            Strategy::Average => "x += v × mean of the last 8 deltas",
            Strategy::Fixed => "x += v × tick while due; interpolate",
            Strategy::Governed => "wait for a tick; x += v × tick each",
            Strategy::Locked => "fixed, on the display's own grid",
        }
    }

    fn color(&self) -> Color {
        match self.strategy {
            Strategy::PerFrame => Color::RED,
            Strategy::Delta => Color::AMBER,
            Strategy::Average => Color::VIOLET,
            Strategy::Fixed => Color::CYAN,
            Strategy::Governed => Color::INK,
            Strategy::Locked => Color::GREEN,
        }
    }
}

/// The mark that shows where a ball should be: an arrowhead at `top`, and a line down from it.
pub fn draw_mark(canvas: &mut Canvas, top: DVec2, height: f64) {
    canvas.rect(top - DVec2::X * 0.5, DVec2::new(1.0, height), Color::INK.faded(0.6));
    canvas.polygon([top - DVec2::X * 5.0, top + DVec2::X * 5.0, top + DVec2::Y * 8.0], Color::INK);
}

fn draw_ball(canvas: &mut Canvas, ball: &LaneBall, start: DVec2, lesson: Lesson, color: Color) {
    let place = |point: DVec2| start + DVec2::new(point.x % TRACK, -point.y);
    canvas.rect(start - DVec2::Y, DVec2::new(TRACK, 2.0), Color::FAINT);
    for end in [0.0, TRACK] {
        canvas.rect(start + DVec2::new(end - 1.0, -7.0), DVec2::new(2.0, 14.0), Color::DIM);
    }
    let fade = |point: &DVec2| color.faded(1.0 - 0.8 * (ball.shown.x - point.x) / TRACK);
    match lesson {
        Lesson::Jitter => {
            for point in &ball.trail {
                canvas.rect(place(*point) - DVec2::new(0.75, 14.0), DVec2::new(1.5, 28.0), fade(point));
            }
        }
        Lesson::Gravity => {
            canvas.rect(start - DVec2::Y * BOUNCE, DVec2::new(TRACK, 1.0), Color::DIM.faded(0.6));
            for (from, to) in ball.trail.iter().zip(ball.trail.iter().skip(1)) {
                if place(*from).x <= place(*to).x {
                    canvas.line([place(*from), place(*to)], 1.5, fade(from));
                }
            }
        }
        _ => {}
    }
    // The second of two balls is hollow.
    match ball.variant.clamped && ball.variant.interpolated {
        true => canvas.circle(place(ball.shown), RADIUS, color),
        false => canvas.ring(place(ball.shown), RADIUS - 1.0, 2.5, color),
    }
}

/// The figure that a lesson is about.
fn measure(ball: &LaneBall, lesson: Lesson) -> String {
    match (lesson, ball.lap_seconds) {
        (Lesson::Jitter, _) => format!("gaps change by {:.1}", ball.unevenness()),
        (Lesson::Gravity, _) => ball.peaks.iter().fold("heights".into(), |text, peak| format!("{text} {peak:.1}")),
        (_, Some(lap)) => format!("lap {lap:.1} s"),
        (_, None) => format!("first lap: {:.1} s so far", ball.lap_so_far()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::canvas::{Painter, Size};
    use crate::scenes::lab::Schedule;
    use crate::time::Rate;

    #[test]
    fn a_wrap_is_never_drawn_across_the_middle() {
        // A tick covers 16 units here, and 24 frames are drawn within each. The ball wraps at 2.6 s.
        let (lesson, rate) = (Lesson::Interpolation, Rate::from_hz(240));
        let mut ball = LaneBall::new(Strategy::Fixed, lesson, lesson.variants()[0]);
        let (mut painter, mut columns) = (Painter::default(), Vec::new());
        for frame in 602..646 {
            ball.advance_to(rate.time_of(frame), lesson, &Schedule::Rate(rate));
            let image = painter
                .image(Size::DEFAULT, |canvas| draw_ball(canvas, &ball, DVec2::splat(100.0), lesson, Color::RED));
            let row = image.pixels[100 * 1280..][..1280].iter().zip(-100..);
            columns.extend(row.filter(|(pixel, _)| **pixel == Color::RED.bytes()).map(|(_, x)| f64::from(x) / TRACK));
        }
        assert!(columns.iter().any(|&x| x > 0.97) && columns.iter().any(|&x| x < 0.03));
        assert!(columns.iter().all(|x| !(0.07..0.93).contains(x)));
    }
}
