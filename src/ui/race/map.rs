//! A small map of a course.

use super::view::{BLOCK, corners_of};
use crate::canvas::{Canvas, Color, Glow};
use crate::world::race::{Course, Target};
use glam::DVec2;

/// The whole course, as large as fits in `size`.
pub fn draw(canvas: &mut Canvas, course: &Course, centre: DVec2, size: DVec2) {
    /// A course with more is shown in part, so that a grid of them stays quick.
    const MOST_PIECES: usize = 400;
    let scale = (size / course.size).min_element();
    let place = |point: DVec2| centre + (point.clamp(DVec2::ZERO, course.size) - course.size / 2.0) * scale;
    for block in &course.blocks {
        canvas.tint(corners_of(block).map(place), BLOCK.mixed(Color::RED, 0.12));
    }
    let stops: Vec<_> = match &course.advice.line[..] {
        [] => course.targets.iter().map(Target::centre).collect(),
        line => line.iter().map(|pose| pose.position).collect(),
    };
    let way = [course.start.position].into_iter().chain(stops).take(MOST_PIECES);
    canvas.beam(way.map(place), Glow::plain(1.0, Color::CYAN.faded(0.35)));
    let movers = course.movers.iter().map(|mover| mover.at(0.0));
    for wall in course.walls.segments().iter().copied().take(MOST_PIECES).chain(movers) {
        canvas.beam([wall.a, wall.b].map(place), Glow::plain(1.0 + wall.radius / 3.0, Color::RED));
    }
    for ball in &course.balls {
        canvas.beam_dot(place(ball.position), Glow::plain(4.0, Color::RED));
    }
    for target in course.targets.iter().take(MOST_PIECES) {
        let width = if matches!(target, Target::Dock(_)) { 3.5 } else { 1.6 };
        canvas.beam([target.line().a, target.line().b].map(place), Glow::plain(width, Color::GREEN));
    }
    canvas.beam_dot(place(course.start.position), Glow::plain(5.0, Color::CYAN));
}
