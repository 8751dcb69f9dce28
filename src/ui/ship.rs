//! The ship, its ghosts, and outlines in its shape.

use super::look::NIGHT;
use crate::canvas::{Canvas, Color, Glow};
use crate::geometry::{Polygon, Pose};
use glam::DVec2;

const SHADOW: Color = Color::rgb(26, 140, 212);
const SHINE: Color = Color::rgb(176, 240, 255);
/// Facets of the game's own ship, which has this many points. They show which way it points and
/// leans. A player's ship is left plain.
const OWN_SHIP_POINTS: usize = 9;
const FACETS: [(&[[f64; 2]], Color); 2] = [
    (&[[0.0, -26.0], [6.0, -8.0], [16.0, 13.0], [16.0, 22.0], [6.0, 16.0], [2.0, 16.0], [3.0, -7.0]], SHADOW),
    (&[[-6.0, -8.0], [-16.0, 13.0], [-16.0, 22.0], [-9.0, 9.0]], SHINE),
];

pub fn draw(canvas: &mut Canvas, shape: &Polygon, pose: Pose) {
    canvas.beam_around(shape.at(pose), Glow::plain(1.0, Color::CYAN).with_halo(13.0 + 2.0 * pose.scale));
    canvas.tint(shape.at(pose), Color::CYAN);
    if shape.points().len() == OWN_SHIP_POINTS && shape.points()[0] == DVec2::from(FACETS[0].0[0]) {
        let matrix = pose.matrix();
        for (points, color) in FACETS {
            let corners = points.iter().map(|&point| matrix.transform_point2(point.into()));
            canvas.tint_and_edge(corners, color, Glow::plain(1.0, SHINE.mixed(color, 0.6)));
        }
    }
    canvas.beam_around(shape.at(pose), Glow::plain(1.7, Color::INK));
}

/// A place for the ship to be: a dock, or where a hole will land. `strength` is from 0 to 1.
pub fn draw_target(canvas: &mut Canvas, shape: &Polygon, pose: Pose, color: Color, strength: f64) {
    let edge = Glow::neon(2.4 + 2.0 * strength, color);
    canvas.tint_and_edge(shape.at(pose), NIGHT.mixed(color, 0.1 + 0.25 * strength).faded(0.75), edge);
}
