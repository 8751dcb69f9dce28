//! The picture of one lane.

use super::ball::LaneBall;
use super::lesson::Lesson;
use crate::canvas::{Canvas, Color, TextStyle};
use crate::geometry::{Bounds, FIELD};
use crate::world::lane::{BOUNCE, TRACK, WALL};
use glam::DVec2;
use std::ops::Range;

pub const MARGIN: f64 = 24.0;
/// The track is stretched to the width of the field.
const WIDTH: f64 = FIELD.x - 2.0 * MARGIN;
const STRETCH: f64 = WIDTH / TRACK;
const RADIUS: f64 = 9.0;
const TEXT: TextStyle = TextStyle::new(18.0, Color::DIM);

pub fn draw_lane(canvas: &mut Canvas, ball: &LaneBall, lesson: Lesson, heights: Range<f64>, color: Color) {
    let (top, text_y, name) = (heights.start, heights.start + 16.0, TextStyle::new(20.0, color));
    canvas.rect(DVec2::new(MARGIN, top), DVec2::new(WIDTH, 1.0), Color::FAINT);
    canvas.text(ball.runs.name, DVec2::new(MARGIN, text_y), name);
    canvas.text(ball.runs.formula, DVec2::new(MARGIN + 170.0, text_y), TEXT);
    canvas.text(&measure(ball, lesson), DVec2::new(FIELD.x - MARGIN, text_y), TEXT.colored(Color::INK).right());

    let (room, is_upright) = (top + 36.0..heights.end - 12.0, matches!(lesson, Lesson::Gravity | Lesson::Beat));
    let y = if is_upright { room.end } else { room.start.midpoint(room.end) };
    if lesson == Lesson::Stall {
        // The wall is drawn where the ball's edge meets it.
        let [left, right] = [WALL.start * STRETCH + RADIUS, WALL.end * STRETCH - RADIUS].map(|x| MARGIN + x);
        let area = Bounds { low: DVec2::new(left, room.start), high: DVec2::new(right, room.end) };
        canvas.hatch(area.corners(), Color::FIELD.mixed(Color::RED, 0.2), Color::RED.faded(0.7), 14.0);
    } else if lesson.has_marks() {
        draw_mark(
            canvas,
            DVec2::new(MARGIN + ball.truth % TRACK * STRETCH, room.start - 7.0),
            room.end - room.start + 7.0,
        );
    }
    draw_ball(canvas, ball, DVec2::new(MARGIN, y), room.end - room.start - RADIUS, lesson, color);
}

/// The mark that shows where a ball should be: an arrowhead at `top`, and a line down from it.
pub fn draw_mark(canvas: &mut Canvas, top: DVec2, height: f64) {
    canvas.rect(top - DVec2::X * 0.5, DVec2::new(1.0, height), Color::INK.faded(0.6));
    canvas.polygon([top - DVec2::X * 5.0, top + DVec2::X * 5.0, top + DVec2::Y * 8.0], Color::INK);
}

/// `height` is the room for a bounce, or for the bars.
fn draw_ball(canvas: &mut Canvas, ball: &LaneBall, start: DVec2, height: f64, lesson: Lesson, color: Color) {
    let to_screen = |point: DVec2| start + DVec2::new(point.x % TRACK * STRETCH, -point.y * height / BOUNCE);
    canvas.rect(start - DVec2::Y, DVec2::new(WIDTH, 2.0), Color::FAINT);
    for end in [0.0, WIDTH] {
        canvas.rect(start + DVec2::new(end - 1.0, -7.0), DVec2::new(2.0, 14.0), Color::DIM);
    }
    let fade = |point: &DVec2| color.faded(1.0 - 0.8 * (ball.shown.x - point.x) / TRACK);
    match lesson {
        Lesson::Jitter | Lesson::Queue | Lesson::Interpolation | Lesson::Stall => {
            for point in &ball.trail {
                canvas.rect(to_screen(*point) - DVec2::new(0.75, 13.0), DVec2::new(1.5, 26.0), fade(point));
            }
        }
        // A ball that stands still leaves its lines on top of each other, so lines would look even here.
        Lesson::Beat => {
            for &(truth, share) in &ball.moves {
                let foot = DVec2::new(truth, 0.0);
                if share == 0.0 {
                    canvas.rect(to_screen(foot) - DVec2::X * 1.5, DVec2::new(3.0, -6.0), Color::RED);
                }
                canvas.rect(
                    to_screen(foot) - DVec2::X * 1.5,
                    DVec2::new(3.0, -height * (share / 2.4).min(1.0)),
                    fade(&foot),
                );
            }
        }
        Lesson::Gravity => {
            canvas.rect(start - DVec2::Y * height, DVec2::new(WIDTH, 1.0), Color::DIM.faded(0.6));
            for (from, to) in ball.trail.iter().zip(ball.trail.iter().skip(1)) {
                if to_screen(*from).x <= to_screen(*to).x {
                    canvas.line([to_screen(*from), to_screen(*to)], 1.5, fade(from));
                }
            }
        }
        _ => {}
    }
    canvas.circle(to_screen(ball.shown), RADIUS, color);
}

/// The figure that a lesson is about.
fn measure(ball: &LaneBall, lesson: Lesson) -> String {
    // Adding zero turns a negative zero positive.
    let ahead = format!("{:+.0} ms", ((ball.shown.x - ball.truth) / lesson.speed() * 1e3).round() + 0.0);
    match (lesson, ball.lap_seconds) {
        (Lesson::Jitter | Lesson::Queue | Lesson::Beat, _) => {
            format!("mean error {:.2} ms", ball.mean_animation_error_ms())
        }
        (Lesson::Stall, _) if ball.shown.x >= WALL.end => "went through the wall".into(),
        (Lesson::Stall, _) if ball.shown.x >= WALL.start => "stopped by the wall".into(),
        (Lesson::Stall, _) => String::new(),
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
        let mut ball = LaneBall::new(lesson.loops()[1], lesson);
        let (mut painter, mut columns) = (Painter::default(), Vec::new());
        for frame in 602..646 {
            ball.advance_to(rate.time_of(frame), lesson, &Schedule::Rate(rate));
            let image = painter.image(Size::DEFAULT, |canvas| {
                draw_ball(canvas, &ball, DVec2::new(24.0, 100.0), 0.0, Lesson::FrameRate, Color::RED)
            });
            let row = image.pixels[100 * 1280..][..1280].iter().zip(-24..);
            columns.extend(row.filter(|(pixel, _)| **pixel == Color::RED.bytes()).map(|(_, x)| f64::from(x) / WIDTH));
        }
        assert!(columns.iter().any(|&x| x > 0.97));
        assert!(columns.iter().any(|&x| x < 0.03));
        assert!(columns.iter().all(|x| !(0.07..0.93).contains(x)));
    }
}
