//! Whatever a ship crashes into. It is all hatched, so that its colour is not the only sign of that.

use super::rock::{self, Seams};
use crate::canvas::{Canvas, Color, Glow};
use crate::geometry::{Bounds, Segment};
use crate::ui::look::{draw_dashes, marks_in_sight};
use crate::ui::race::style::Scenery;
use crate::world::race::{Course, Mover, Race};
use glam::DVec2;

/// Beyond this many pieces in sight, walls go without their halo, which is most of their cost.
const MOST_GLOWING_WALLS: usize = 300;

/// `size` is the course's units to one of the screen, so that lines stay bold as the view draws back.
pub fn draw_solids(canvas: &mut Canvas, course: &Course, scenery: Scenery, in_sight: Bounds, size: f64) {
    let mut walls = Vec::new();
    course.walls.visit_near(in_sight, |_, wall| walls.push(wall));
    let is_crowded = walls.len() > MOST_GLOWING_WALLS;
    let seams = Seams::among(walls.iter().copied());
    rock::draw(canvas, course, scenery, Some(&seams).filter(|_| !is_crowded), in_sight, size);
    for wall in walls.into_iter().filter(|wall| wall.radius > 0.0 || !seams.has(wall.a, wall.b)) {
        // A block's edge has its rim to glow with.
        let halo = if is_crowded { 1.0 } else { size * if wall.radius > 0.0 { 11.0 } else { 4.5 } };
        canvas.beam([wall.a, wall.b], Glow::neon((2.0 * wall.radius).max(2.8 * size), Color::RED).with_halo(halo));
        if wall.radius > 0.0 && !is_crowded {
            draw_barbs(canvas, wall, in_sight);
        }
    }
}

/// A thin wall has no room for stripes, so they stick out of it.
fn draw_barbs(canvas: &mut Canvas, wall: Segment, in_sight: Bounds) {
    const APART: f64 = 16.0;
    let along = (wall.b - wall.a).normalize_or_zero();
    let slant = (along.perp() + along * 0.7) * (wall.radius + 3.5);
    for barb in marks_in_sight([wall.a, wall.b], APART, in_sight) {
        let middle = wall.a + along * (f64::from(barb) + 0.5) * APART;
        canvas.beam([middle - slant, middle + slant], Glow::plain(1.4, Color::RED));
    }
}

pub fn draw_moving(canvas: &mut Canvas, race: &Race, alpha: f64, in_sight: Bounds) {
    for &mover in &race.course.movers {
        draw_mover(canvas, mover, race.seconds_flown(alpha), in_sight);
    }
    for (ball, before) in race.balls.iter().zip(&race.balls_before) {
        let at = before.lerp(ball.position, alpha);
        let tail = (ball.velocity * 0.14).clamp_length_max(60.0);
        canvas.beam([at - tail, at], Glow::plain(1.5 * ball.radius, Color::RED.faded(0.2)));
        canvas.beam_dot(at, Glow { heat: 0.3, ..Glow::plain(2.0 * ball.radius, Color::RED).with_halo(10.0) });
        let inner = (0..8)
            .map(|corner| at + DVec2::from_angle(f64::from(corner) * std::f64::consts::FRAC_PI_4) * 0.72 * ball.radius);
        canvas.hatch(inner, Scenery::PLAIN.stripe, Color::RED, 9.0);
    }
}

fn draw_mover(canvas: &mut Canvas, mover: Mover, seconds: f64, in_sight: Bounds) {
    const DASHES: u32 = 36;
    let path = Glow::plain(1.2, Color::RED.faded(0.4));
    match mover {
        Mover::Slider { wall, by, .. } => {
            let corners = [wall.a, wall.b, wall.b + by, wall.a + by];
            (0..4).for_each(|side| draw_dashes(canvas, [corners[side], corners[(side + 1) % 4]], path, in_sight));
        }
        Mover::Spinner { centre, length, .. } => {
            for dash in (0..DASHES).map(f64::from) {
                canvas.beam_arc(centre, length / 2.0, dash / f64::from(DASHES)..(dash + 0.4) / f64::from(DASHES), path);
            }
            canvas.beam_dot(centre, Glow::plain(14.0, Color::RED).with_halo(8.0));
        }
    }
    // Where it was a moment ago shows which way it goes, even at the start line.
    for (ago, opacity) in [(0.12, 0.14), (0.06, 0.28)] {
        let wall = mover.at(seconds - ago);
        canvas.beam([wall.a, wall.b], Glow::plain(2.0 * wall.radius, Color::RED.faded(opacity)));
    }
    let wall = mover.at(seconds);
    canvas.beam([wall.a, wall.b], Glow::neon(2.0 * wall.radius, Color::RED).with_halo(14.0));
    draw_barbs(canvas, wall, in_sight);
}
