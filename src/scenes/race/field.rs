//! The picture of a race in progress, live or replayed.

use crate::canvas::{Canvas, Color, TextStyle};
use crate::frame::hud;
use crate::geometry::FIELD;
use crate::scenes::art;
use crate::scenes::look::effects::Effects;
use crate::world::race::{Race, SHIELD_STEPS};
use glam::DVec2;
use std::time::Duration;

/// Where the clock ends, at the top right.
pub const CLOCK: DVec2 = DVec2::new(FIELD.x - 14.0, 54.0);

pub fn seconds(time: Duration) -> String {
    format!("{:.2} s", time.as_secs_f64())
}

pub fn draw_course(canvas: &mut Canvas, race: &Race, alpha: f64) {
    let (shape, ahead) = (&race.course.shape, &race.course.docks[race.splits.len()..]);
    art::draw_stars(canvas);
    for wall in race.course.walls.segments() {
        canvas.line([wall.a, wall.b], 10.0, Color::RED.faded(0.1));
        canvas.line([wall.a, wall.b], 2.0 * wall.radius, Color::RED);
    }
    // Only walls are dimmed behind the status and hint lines: whatever moves must stay in sight.
    hud::draw_bands(canvas);
    // The dock after the next, faintly, so that the player can plan.
    if let [next, after, ..] = ahead {
        let (from, to) = (next.pose.position, after.pose.position);
        let way = (to - from).normalize_or_zero();
        let clear = (shape.reach(next.pose) + 20.0) as u32..(from.distance(to) - shape.reach(after.pose)) as u32;
        clear.step_by(22).for_each(|along| canvas.circle(from + way * f64::from(along), 1.6, Color::DIM.faded(0.55)));
        canvas.outline(shape.at(after.pose), 1.5, Color::DIM.faded(0.7));
    }
    if let Some(next) = ahead.first() {
        canvas.outline(shape.at(next.pose), 9.0, Color::GREEN.faded(0.13));
        canvas.polygon(shape.at(next.pose), Color::GREEN.faded(0.2));
        canvas.outline(shape.at(next.pose), 2.0, Color::GREEN);
    }
    for (ball, before) in race.balls.iter().zip(&race.balls_before) {
        let at = before.lerp(ball.position, alpha);
        canvas.line([at - ball.velocity * 0.1, at], 1.6 * ball.radius, Color::RED.faded(0.16));
        canvas.circle(at, ball.radius, Color::RED);
    }
}

pub fn draw_racer(canvas: &mut Canvas, race: &Race, alpha: f64, effects: &Effects) {
    art::draw_ship(canvas, &race.course.shape, &race.ship, alpha, effects.time());
    effects.draw(canvas);
    if race.shield > 0 {
        let (pose, left) = (race.ship.drawn(alpha), f64::from(race.shield) / f64::from(SHIELD_STEPS));
        canvas.ring(
            pose.position,
            race.course.shape.reach(pose) + 6.0,
            1.0 + 3.0 * left,
            Color::CYAN.faded(0.3 + 0.6 * left),
        );
    }
}

pub fn draw_clock(canvas: &mut Canvas, race: &Race) {
    canvas.text(&seconds(race.time()), CLOCK, TextStyle::new(32.0, Color::INK).right());
}
