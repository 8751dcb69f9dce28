//! The pictures of the lessons that lanes alone cannot teach.

use super::schedule::lateness;
use super::view::MARGIN;
use crate::canvas::{Canvas, Color, TextStyle};
use crate::geometry::FIELD;
use crate::time::{self, Rate};
use glam::DVec2;
use std::collections::VecDeque;
use std::time::Duration;

const TEXT: TextStyle = TextStyle::new(18.0, Color::DIM);
const RIGHT: f64 = FIELD.x - MARGIN;

/// A timeline of frames, in slow motion: each is read, waits in the queue, and is shown.
pub fn queue(canvas: &mut Canvas, top: f64, time: Duration, rate: Rate) {
    const LEFT: f64 = 150.0;
    const REFRESH: f64 = 130.0;
    /// With three images, a frame is shown at the third refresh after the one that freed it to start.
    const DEPTH: f64 = 3.0;
    const COLORS: [Color; 4] = [Color::CYAN, Color::AMBER, Color::VIOLET, Color::GREEN];
    let (reading, queue, screen) = (top + 40.0, top + 76.0, top + 168.0);
    for (name, y) in [("clock read", reading), ("queue", queue + 30.0), ("screen", screen)] {
        canvas.text(name, DVec2::new(MARGIN, y), TEXT.colored(Color::INK));
    }
    // The lanes may run on the user's own frames. These never are.
    canvas.text("an example", DVec2::new(MARGIN, reading - 28.0), TEXT.colored(Color::AMBER));
    let (period_ms, scrolled) = (1e3 / rate.hz(), time.as_secs_f64() / 2.0);
    let x_of = |refreshes: f64| LEFT + (refreshes - scrolled) * REFRESH;
    let bar = |canvas: &mut Canvas, from: f64, to: f64, y: f64, height: f64, color| {
        let [from, to] = [from, to].map(|x| x.clamp(LEFT, RIGHT));
        canvas.rect(DVec2::new(from, y - height / 2.0), DVec2::new(to - from, height), color);
    };
    let label = |canvas: &mut Canvas, milliseconds: f64, x: f64, y: f64| {
        if (LEFT + 40.0..RIGHT - 40.0).contains(&x) {
            canvas.text(&format!("{milliseconds:.1} ms"), DVec2::new(x, y), TEXT.centred());
        }
    };
    for frame in (scrolled as u64).saturating_sub(4)..scrolled as u64 + 10 {
        let color = COLORS[frame as usize % COLORS.len()];
        let [read, next_read] = [frame, frame + 1].map(|frame| x_of(frame as f64 + lateness(frame)));
        let (refresh, shown) = (x_of(frame as f64), x_of(frame as f64 + DEPTH));
        bar(canvas, refresh, refresh + 1.0, queue + 28.0, 160.0, Color::FAINT);
        bar(canvas, read - 2.0, read + 2.0, reading, 28.0, color);
        label(canvas, (next_read - read) / REFRESH * period_ms, read.midpoint(next_read), reading - 28.0);
        bar(canvas, read, shown, queue + 18.0 * (frame % 4) as f64, 12.0, color.faded(0.6));
        bar(canvas, shown + 2.0, shown + REFRESH, screen, 28.0, color);
        label(canvas, period_ms, shown + REFRESH / 2.0, screen + 30.0);
    }
    let wait = DEPTH - 0.3;
    let lag = format!(
        "The queue adds lag too: a key waits {wait:.1} refreshes, or {:.0} ms, unless frames start just in time.",
        wait * period_ms
    );
    canvas.text(&lag, DVec2::new(MARGIN, screen + 58.0), TEXT.colored(Color::INK));
}

/// A bar for the steps of each of the last frames.
pub fn steps(canvas: &mut Canvas, top: f64, steps: &VecDeque<u32>) {
    const FRAMES: usize = 154;
    const STEP_HEIGHT: f64 = 26.0;
    let (floor, width) = (top + 98.0, (RIGHT - MARGIN) / FRAMES as f64);
    canvas.text(
        "ticks in each frame: where that is not one, the plain ball stands or leaps",
        DVec2::new(MARGIN, top),
        TEXT.colored(Color::INK),
    );
    for (&count, index) in steps.iter().rev().take(FRAMES).zip(1..) {
        let height = (f64::from(count.min(3)) * STEP_HEIGHT).max(6.0);
        let color = if count == 1 { Color::CYAN } else { Color::RED };
        canvas.rect(DVec2::new(RIGHT - width * f64::from(index), floor), DVec2::new(width - 2.0, -height), color);
    }
}

/// The `k` of the lerp, per second.
const PULL: f64 = 12.0;
/// What that comes to with infinitely many frames.
const HALF_LIFE: f64 = std::f64::consts::LN_2 / PULL;

/// The share of the way that is left after one step of `dt` seconds.
type Follower = fn(f64) -> f64;

fn by_lerp(dt: f64) -> f64 {
    1.0 - PULL * dt
}

fn by_half_life(dt: f64) -> f64 {
    time::decay(Duration::from_secs_f64(HALF_LIFE), Duration::from_secs_f64(dt))
}

fn left_after(follower: Follower, frames: u32, rate: Rate) -> f64 {
    libm::pow(follower(rate.hz().recip()), frames.into())
}

/// Where the line through the frames is after `seconds`.
fn left_at(follower: Follower, seconds: f64, rate: Rate) -> f64 {
    let frames = seconds * rate.hz();
    let [before, after] = [0, 1].map(|more| left_after(follower, frames as u32 + more, rate));
    before + (after - before) * frames.fract()
}

/// Both ways to follow a target, each at the chosen frame rate and at a high one.
pub fn decay(canvas: &mut Canvas, top: f64, time: Duration, rate: Rate) {
    /// The seconds that the graph spans. They are played ten times slower.
    const SPAN: f64 = 0.4;
    const SIZE: DVec2 = DVec2::new(590.0, 240.0);
    let followers: [(Follower, &str); 2] =
        [(by_lerp, "x = lerp(x, target, 12 × dt)"), (by_half_life, "x = lerp(target, x, decay(58 ms, dt))")];
    // Both lines are read at a frame of the chosen rate, where neither is between two of its points by much.
    let moment = (0.12 * rate.hz()).ceil() / rate.hz();
    let now = (time.as_secs_f64() / 10.0) % SPAN;
    for ((follower, code), left) in followers.into_iter().zip([MARGIN, RIGHT - SIZE.x]) {
        canvas.text(code, DVec2::new(left, top + 24.0), TextStyle::new(22.0, Color::INK));
        let corner = DVec2::new(left, top + 96.0);
        canvas.rect(corner, DVec2::new(SIZE.x, 1.0), Color::GREEN);
        canvas.text("target", corner + DVec2::new(0.0, -14.0), TEXT.colored(Color::GREEN));
        canvas.rect(corner + DVec2::Y * SIZE.y, DVec2::new(SIZE.x, 1.0), Color::FAINT);
        canvas.rect(corner + DVec2::X * SIZE.x * moment / SPAN, DVec2::new(1.0, SIZE.y), Color::DIM);
        for ((rate, color), row) in
            [(Rate::from_hz(240), Color::CYAN), (rate, Color::AMBER)].into_iter().zip([0.0, 1.0])
        {
            let point = |frame: u32| {
                corner
                    + SIZE
                        * DVec2::new(
                            f64::from(frame) / rate.hz() / SPAN,
                            left_after(follower, frame, rate).clamp(-0.15, 1.0),
                        )
            };
            let frames = (SPAN * rate.hz()) as u32;
            canvas.line((0..=frames).map(point), 2.0, color);
            canvas.circle(point((now * rate.hz()) as u32), 8.0, color);
            let left = left_at(follower, moment, rate);
            let what = if left < 0.0 { "past the target" } else { "of the way is left" };
            let figure = format!("after {:.0} ms, {:.0}% {what}", moment * 1e3, 100.0 * left.abs());
            canvas.text(
                &format!("{} fps: {figure}", rate.hz()),
                corner + DVec2::Y * (SIZE.y + 30.0 + 28.0 * row),
                TEXT.colored(color),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_half_life_gives_one_result_at_every_frame_rate() {
        let after_a_fifth = |follower, fps| left_after(follower, fps / 5, Rate::from_hz(fps));
        // e^−2.4, against 0.2³.
        assert!([15, 60, 240].iter().all(|&fps| (after_a_fifth(by_half_life, fps) - 0.090_718).abs() < 1e-6));
        assert!((after_a_fifth(by_lerp, 15) - 0.008).abs() < 1e-9);
        // The line falls from 1 to 0.2 in 1/15 s, so it is half way after five eighths of that.
        assert!((left_at(by_lerp, 0.625 / 15.0, Rate::from_hz(15)) - 0.5).abs() < 1e-9);
    }
}
