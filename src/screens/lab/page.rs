//! What each lesson says: the point, the words that it uses, and the code of its cure.

use super::lesson::Lesson;
use super::view::MARGIN;
use crate::canvas::{Canvas, Color, TextStyle};
use crate::geometry::FIELD;
use crate::ui::widgets::{column, label, row, space};

/// The lanes and the diagrams lie between the words and the code.
pub const PICTURE_TOP: f64 = 164.0;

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
        let (style, width) = (TextStyle::new(18.0, Color::DIM), FIELD.x - 2.0 * MARGIN);
        let indent = self.words.iter().map(|(word, _)| style.width(word)).fold(0.0, f64::max) + 20.0;
        let [first, second] = self.words.map(|(word, meaning)| {
            row(0.0, [label(word, style.colored(Color::CYAN)).width(indent), label(meaning, style).growing()])
        });
        let code = self.cure.map(|line| {
            let (code, comment) = line.split_at(line.find("//").unwrap_or(line.len()));
            row(0.0, [label(code, style.colored(Color::INK)), label(comment, style), space()])
        });
        let cure = row(26.0, [label("the cure", style.colored(Color::GREEN)), column(0.0, code).growing()]);
        let title = format!("{}/{} {}", lesson as usize + 1, Lesson::ALL.len(), self.title);
        let [title, point] = [(title, 26.0), (self.point.into(), 20.0)]
            .map(|(words, size)| label(words, TextStyle::new(size, Color::INK)));
        let parts = [title, point, first, second, space(), cure.padded(16.0, 7.0).filled(Color::GREEN.faded(0.08))];
        column(3.0, parts).width(width).height(642.0).draw(canvas);
    }
}
