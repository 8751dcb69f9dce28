//! The picture of one lane.

use super::ball::LaneBall;
use super::lesson::Lesson;
use crate::canvas::{Canvas, Color, TextStyle};
use crate::geometry::FIELD;
use crate::time::Strategy;
use crate::world::lane::{BOUNCE, TRACK};
use glam::DVec2;

pub const MARGIN: f64 = 24.0;
pub const LANE_HEIGHT: f64 = 88.0;
/// The track is stretched to the width of the field.
const WIDTH: f64 = FIELD.x - 2.0 * MARGIN;
const STRETCH: f64 = WIDTH / TRACK;
/// How far two tracks are from the middle between them.
const APART: f64 = 13.0;
/// A bounce is squeezed to this height.
const BOUNCE_HEIGHT: f64 = 42.0;
const RADIUS: f64 = 8.0;
const TEXT: TextStyle = TextStyle::new(18.0, Color::DIM);

pub struct Lane {
    pub strategy: Strategy,
    pub balls: Vec<LaneBall>,
}

impl Lane {
    /// `truth` is how far a perfect ball has come.
    pub fn draw(&self, canvas: &mut Canvas, top: f64, lesson: Lesson, truth: f64) {
        let (text_y, middle, color) = (top + 16.0, top + 58.0, self.color());
        canvas.rect(DVec2::new(MARGIN, top), DVec2::new(WIDTH, 1.0), Color::FAINT);
        canvas.text(self.strategy.name(), DVec2::new(MARGIN, text_y), TextStyle::new(20.0, color));
        let formula = self.formula(lesson);
        canvas.text(formula, DVec2::new(MARGIN + 124.0, text_y), TEXT.fitted(formula, 480.0));

        let mut figures = Vec::new();
        for (ball, side) in self.balls.iter().zip([-1.0, 1.0]) {
            let y = match (lesson, self.balls.len()) {
                (Lesson::Gravity, _) => middle + BOUNCE_HEIGHT / 2.0,
                (_, 1) => middle,
                _ => middle + side * APART,
            };
            draw_ball(canvas, ball, DVec2::new(MARGIN, y), lesson, color);
            figures.push(match ball.variant.label {
                "" => measure(ball, lesson),
                label => format!("{label}: {}", measure(ball, lesson)),
            });
        }
        draw_mark(canvas, DVec2::new(MARGIN + truth % TRACK * STRETCH, top + 29.0), LANE_HEIGHT - 32.0);
        let figures = figures.join("   ");
        canvas.text(
            &figures,
            DVec2::new(FIELD.x - MARGIN, text_y),
            TEXT.colored(Color::INK).right().fitted(&figures, 640.0),
        );
    }

    fn formula(&self, lesson: Lesson) -> &'static str {
        match self.strategy {
            Strategy::Delta if lesson == Lesson::Gravity => "vy += g × delta; y += vy × delta",
            Strategy::Average if lesson == Lesson::Gravity => "vy += g × mean; y += vy × mean",
            Strategy::PerFrame if lesson == Lesson::Gravity => "vy += g × tick; y += vy × tick, each frame",
            _ if lesson == Lesson::Gravity => "vy += g × tick; y += vy × tick, while due",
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
    let place = |point: DVec2| start + DVec2::new(point.x % TRACK * STRETCH, -point.y * BOUNCE_HEIGHT / BOUNCE);
    canvas.rect(start - DVec2::Y, DVec2::new(WIDTH, 2.0), Color::FAINT);
    for end in [0.0, WIDTH] {
        canvas.rect(start + DVec2::new(end - 1.0, -7.0), DVec2::new(2.0, 14.0), Color::DIM);
    }
    let fade = |point: &DVec2| color.faded(1.0 - 0.8 * (ball.shown.x - point.x) / TRACK);
    match lesson {
        Lesson::Jitter | Lesson::Queue | Lesson::Beat => {
            for point in &ball.trail {
                canvas.rect(place(*point) - DVec2::new(0.75, 11.0), DVec2::new(1.5, 22.0), fade(point));
            }
        }
        Lesson::Gravity => {
            canvas.rect(start - DVec2::Y * BOUNCE_HEIGHT, DVec2::new(WIDTH, 1.0), Color::DIM.faded(0.6));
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
    // Adding zero turns a negative zero positive.
    let ahead = format!("{:+.0} ms", (ball.error / lesson.speed() * 1e3).round() + 0.0);
    match (lesson, ball.lap_seconds) {
        (Lesson::Jitter | Lesson::Queue, _) => format!("mean error {:.2} ms", ball.mean_animation_error_ms()),
        (Lesson::Beat, _) => format!("{:.2} ms", ball.mean_animation_error_ms()),
        (Lesson::Gravity, _) => ball.peaks.iter().fold("heights".into(), |text, peak| format!("{text} {peak:.1}")),
        (Lesson::FrameRate, Some(lap)) => format!("lap {lap:.1} s   {ahead}"),
        (Lesson::FrameRate, None) => format!("first lap: {:.1} s so far   {ahead}", ball.lap_so_far()),
        _ => ahead,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::canvas::{Painter, Size};
    use crate::screens::lab::Schedule;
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
                .image(Size::DEFAULT, |canvas| draw_ball(canvas, &ball, DVec2::new(24.0, 100.0), lesson, Color::RED));
            let row = image.pixels[100 * 1280..][..1280].iter().zip(-24..);
            columns.extend(row.filter(|(pixel, _)| **pixel == Color::RED.bytes()).map(|(_, x)| f64::from(x) / WIDTH));
        }
        assert!(columns.iter().any(|&x| x > 0.97) && columns.iter().any(|&x| x < 0.03));
        assert!(columns.iter().all(|x| !(0.07..0.93).contains(x)));
    }
}
