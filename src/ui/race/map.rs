//! A small map of a course.

use super::rock::Seams;
use crate::canvas::{Canvas, Color, Glow};
use crate::geometry::Bounds;
use crate::ui::race::style::Scenery;
use crate::world::race::{Course, Target};
use glam::DVec2;

/// A course with more is shown in part, so that a grid of them stays quick.
const MOST_PIECES: usize = 900;

/// The whole course, as large as fits in `size`.
pub fn draw(canvas: &mut Canvas, course: &Course, Scenery { palette, rock, .. }: Scenery, centre: DVec2, size: DVec2) {
    let (field, scale) = (Bounds::of([DVec2::ZERO, course.size]), (size / course.size).min_element());
    let to_screen = |point: DVec2| centre + (point.clamp(DVec2::ZERO, course.size) - course.size / 2.0) * scale;
    // A journey is cut out of the rock, so it is the way through that must stand out.
    let is_journey = super::camera::scrolls(course);
    if is_journey {
        canvas.tint(field.corners().map(to_screen), palette.shade(0.55));
    }
    for wind in course.winds.iter().take(MOST_PIECES) {
        canvas.tint(field.clip(wind.area.corners()).into_iter().map(to_screen), Color::INK.faded(0.3));
    }
    for block in course.blocks.iter().take(MOST_PIECES) {
        let color = if is_journey { rock } else { rock.mixed(Color::RED, 0.16) };
        canvas.tint(field.clip(block.corners()).into_iter().map(to_screen), color);
    }
    canvas.beam(
        course.advice.line.iter().map(|pose| to_screen(pose.position)),
        Glow::plain(1.0, Color::CYAN.faded(0.35)),
    );
    let walls = course.walls.segments().iter().copied().filter(|wall| field.overlaps(Bounds::of([wall.a, wall.b])));
    let walls = walls.take(MOST_PIECES);
    let seams = Seams::among(walls.clone());
    for wall in walls.filter(|wall| !seams.has(wall.a, wall.b)).chain(course.movers.iter().map(|mover| mover.at(0.0))) {
        let width = if is_journey { 0.6 } else { 1.0 + wall.radius / 3.0 };
        canvas.beam([wall.a, wall.b].map(to_screen), Glow::plain(width, Color::RED));
    }
    for pane in course.glass.panes.iter().take(MOST_PIECES) {
        canvas.beam([pane.wall.a, pane.wall.b].map(to_screen), Glow::plain(1.4, Color::INK));
    }
    for ball in &course.balls {
        canvas.beam_dot(to_screen(ball.position), Glow::plain(4.0, Color::RED));
    }
    for target in course.targets.iter().take(MOST_PIECES) {
        let width = if matches!(target, Target::Dock(_)) {
            3.5
        } else if is_journey {
            1.0
        } else {
            1.6
        };
        canvas.beam([target.line().a, target.line().b].map(to_screen), Glow::plain(width, Color::GREEN));
    }
    canvas.beam_dot(to_screen(course.start.position), Glow::plain(5.0, Color::CYAN));
}
