//! What each lesson says: the point, the words that it uses, and the code of its cure.

use super::lesson::Lesson;
use super::view::MARGIN;
use crate::canvas::{Canvas, Color, TextStyle};
use crate::geometry::FIELD;
use glam::DVec2;

/// The lanes and the diagrams lie between the words and the code.
pub const PICTURE_TOP: f64 = 164.0;
const CODE_TOP: f64 = 596.0;

pub struct Page {
    title: &'static str,
    point: &'static str,
    words: [(&'static str, &'static str); 2],
    cure: [&'static str; 3],
}

impl Page {
    pub fn of(lesson: Lesson) -> Self {
        match lesson {
            Lesson::FrameRate => Self {
                title: "Frame rate",
                point: "A lap should take 8.0 s. Change the frame rate: a set step in each frame is right only at 60.",
                words: [
                    ("delta", "the time since the last frame started"),
                    ("tick", "a step of fixed length, here 1/60 s"),
                ],
                cure: ["let delta = now - last_frame;", "last_frame = now;", "x += velocity * delta.as_secs_f64();"],
            },
            Lesson::Jitter => Self {
                title: "Jitter and spikes",
                point: "Each frame leaves a line. The display shows frames evenly, so uneven gaps between lines are stutter.",
                words: [
                    (
                        "jitter",
                        "the clock is read a little early or late, so the delta, the time between two readings, is off",
                    ),
                    ("error", "how far the ball moved between two frames, against how long the display took"),
                ],
                cure: [
                    "let mut smoother = DeltaSmoother::new();   // once",
                    "let delta = smoother.smooth(now - last_frame);",
                    "x += velocity * delta.as_secs_f64();",
                ],
            },
            Lesson::Stall => Self {
                title: "A stall",
                point: "The frames stop for a second. One huge step then carries a ball through the wall.",
                words: [
                    ("stall", "a very long frame: a breakpoint, a slow disk, or a window that is being dragged"),
                    ("clamp", "a limit on the delta. The game loses the rest of that time, and stays whole"),
                ],
                cure: [
                    "let delta = (now - last_frame).min(Duration::from_millis(250));",
                    "x += velocity * delta.as_secs_f64();",
                    "// GameClock does this by itself.",
                ],
            },
            Lesson::Gravity => Self {
                title: "Acceleration",
                point: "As the load changes, variable steps bounce to different heights, and fixed steps to one.",
                words: [
                    ("variable step", "one step a frame, as long as the delta. Long ones are less exact"),
                    (
                        "fixed step",
                        "as many ticks of one length as are due, so every bounce is alike at any frame rate",
                    ),
                ],
                cure: [
                    "let mut clock = GameClock::new(Strategy::Fixed, Rate::from_hz(60));   // once",
                    "clock.start_frame(start.elapsed());",
                    "while let Some(tick) = clock.next_step() { world.step(tick); }",
                ],
            },
            Lesson::Interpolation => Self {
                title: "Interpolation",
                point: "At 10 ticks a second the plain ball hops. The interpolated one glides, one tick behind.",
                words: [
                    ("alpha", "how much of the next tick has passed when a frame is drawn, from 0 to 1"),
                    ("interpolate", "draw that share of the way from the state before the newest to the newest"),
                ],
                cure: [
                    "let mut x = Interpolated::new(0.0);   // once; after a respawn, x.teleport(start)",
                    "x.step_to(x.current() + velocity * tick.as_secs_f64());   // in each step",
                    "draw(x.at(clock.alpha()));",
                ],
            },
            Lesson::Queue => Self {
                title: "Why deltas jitter",
                point: "The clock is read at uneven moments, but the queue hands frames to the screen on an even grid.",
                words: [
                    ("refresh", "one picture of the display. They come at a steady rate, whatever the game does"),
                    ("queue", "finished frames, each of which waits for its refresh"),
                ],
                cure: [
                    "let mut clock = GameClock::new(Strategy::Locked, Rate::from_hz(60));   // steps on the grid",
                    "let mut pacer = JustInTimePacer::new();   // shortens the queue, from four times in each frame",
                    "next_start = pacer.next_start(PresentedFrame { started, asked, acquired, finished });",
                ],
            },
            Lesson::Beat => Self {
                title: "The beat",
                point: "A bar is one frame's move, and red is none. Try 59.94 fps: the plain ball leaps once in 16.7 s.",
                words: [
                    ("beat", "ticks, the fixed steps, come at another rate than frames, so some frames get one more"),
                    ("error", "how far the ball moved between two frames, against how long the display took"),
                ],
                cure: [
                    "while let Some(tick) = clock.next_step() { x.step_to(x.current() + v * tick.as_secs_f64()); }",
                    "draw(x.at(clock.alpha()));",
                    "// x is an Interpolated. No tick rate can match every display.",
                ],
            },
            Lesson::Decay => Self {
                title: "Following a target",
                point: "A camera that follows by lerp closes in at a pace that depends on the frame rate.",
                words: [
                    ("lerp", "lerp(a, b, share) is that share of the way from a to b"),
                    ("half-life", "the time in which half of the remaining way is gone"),
                ],
                cure: [
                    "let half_life = Duration::from_millis(58);",
                    "x = target + (x - target) * decay(half_life, delta);",
                    "// Two short steps now leave just what one long step does.",
                ],
            },
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, lesson: Lesson) {
        const WIDTH: f64 = FIELD.x - 2.0 * MARGIN;
        let at = |x: f64, y: f64| DVec2::new(MARGIN + x, y);
        let title = format!("{}/{} {}", lesson as usize + 1, Lesson::ALL.len(), self.title);
        canvas.text(&title, at(0.0, 56.0), TextStyle::new(26.0, Color::INK));
        canvas.text(self.point, at(0.0, 90.0), TextStyle::new(20.0, Color::INK).fitted(self.point, WIDTH));
        let style = TextStyle::new(18.0, Color::DIM);
        let indent = self.words.iter().map(|(word, _)| style.width(word)).fold(0.0, f64::max) + 20.0;
        for ((word, meaning), y) in self.words.into_iter().zip([120.0, 143.0]) {
            canvas.text(word, at(0.0, y), style.colored(Color::CYAN));
            canvas.text(meaning, at(indent, y), style.fitted(meaning, WIDTH - indent));
        }

        canvas.rect(at(0.0, CODE_TOP), DVec2::new(WIDTH, 84.0), Color::GREEN.faded(0.08));
        canvas.rect(at(0.0, CODE_TOP), DVec2::new(3.0, 84.0), Color::GREEN);
        canvas.text("the cure", at(16.0, CODE_TOP + 18.0), style.colored(Color::GREEN));
        for (line, row) in self.cure.into_iter().zip(0..) {
            let (code, comment) = line.split_at(line.find("//").unwrap_or(line.len()));
            let (style, y) = (style.fitted(line, WIDTH - 140.0), CODE_TOP + 18.0 + 24.0 * f64::from(row));
            canvas.text(code, at(130.0, y), style.colored(Color::INK));
            canvas.text(comment, at(130.0 + style.width(code), y), style);
        }
    }
}
