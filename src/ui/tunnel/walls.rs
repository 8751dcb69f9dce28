//! A wall on its way, and one that has just been met.

use super::{DUSK, Tunnel, clearness};
use crate::canvas::{Canvas, Color, Glow};
use crate::geometry::{Polygon, Pose, Random};
use crate::ui::effects::{BrokenWall, Effects};
use crate::ui::look::{NIGHT, ease_out};
use crate::world::endless::Grade;
use glam::DVec2;
use std::f64::consts::TAU;

/// A wall fills the screen as it arrives. It is as bright as the tunnel is on average, so that this is no flash.
const FACE_SHADES: [f64; 2] = [0.2, 0.3];
/// A shattered wall has opened this far when the last of it goes.
const WIDEST_OPENING: f64 = 1500.0;

pub struct SolidWall<'a> {
    pub depth: f64,
    /// The wall's holes, of which there is at least one.
    pub holes: &'a [Pose],
    /// The wall's opacity, from 0 to 1, so that it can come out of the haze.
    pub strength: f64,
}

impl Tunnel {
    fn face(&self, shade: f64) -> Color {
        self.palette.shade(shade).mixed(DUSK, 0.45 - 0.25 * self.energy).mixed(NIGHT, 0.65 * self.darkness)
    }

    /// Draws a solid wall, whose panels point to its first hole.
    pub fn draw_solid_wall(&self, canvas: &mut Canvas, shape: &Polygon, wall: SolidWall) {
        let SolidWall { depth, holes, strength } = wall;
        let (rim, scale) = (self.cross_section(depth), Self::scale(depth));
        let middle = self.project(holes[0].position, depth);
        for (side, &corner) in rim.iter().enumerate() {
            let panel = [middle, corner, rim[(side + 1) % rim.len()]];
            canvas.tint(panel, self.face(FACE_SHADES[side % 2]).faded(strength));
        }
        let color = self.palette.accent.faded(strength);
        for &corner in &rim {
            canvas.beam([middle, corner], Glow::plain(1.2, self.palette.shade(0.45).faded(strength)));
        }
        for inward in [0.08, 0.42, 0.64, 0.78] {
            let ring = rim.iter().map(|corner| corner.lerp(middle, inward));
            canvas.beam_around(ring, Glow::plain(1.0 + scale, color.faded(0.75 - 0.5 * inward)));
        }
        canvas.beam_around(rim, Glow::neon(1.5 + 4.0 * scale, color).with_halo(12.0 * scale.sqrt()));
        for &hole in holes {
            let outline = shape.at(hole).map(|corner| self.project(corner, depth));
            canvas.tint_and_edge(outline, NIGHT.faded(strength), Glow::neon(1.0 + scale, color).with_halo(5.0));
        }
    }

    /// Draws a wall of a stream, of which only the hole is seen, far down the tunnel. Nearer, a bead stands for it.
    pub fn draw_hole_of_stream(&self, canvas: &mut Canvas, shape: &Polygon, hole: Pose, depth: f64) {
        let color = self.palette.shade(0.7).faded(clearness(1.5 * depth) * depth.min(1.0));
        canvas.beam_around(shape.at(hole).map(|corner| self.project(corner, depth)), Glow::plain(1.2, color));
    }

    pub fn draw_broken_walls(&self, canvas: &mut Canvas, effects: &Effects) {
        for (wall, age) in effects.visuals.broken_walls() {
            if wall.is_solid {
                self.draw_what_is_left(canvas, wall, 3.0 * age);
            }
            if wall.grade == Some(Grade::Perfect) {
                self.draw_shards(canvas, wall, age);
            }
        }
    }

    /// A perfect pass bursts the wall open from its hole. After any other it fades.
    fn draw_what_is_left(&self, canvas: &mut Canvas, wall: BrokenWall, gone: f64) {
        if gone >= 1.0 {
            return;
        }
        let (face, rim) = (self.face(FACE_SHADES[0].midpoint(FACE_SHADES[1])), self.cross_section(-0.7 * gone));
        if wall.grade != Some(Grade::Perfect) {
            return canvas.tint(rim, face.faded(1.0 - gone));
        }
        let mut random = Random::new(wall.seed);
        let radius = 70.0 + WIDEST_OPENING * gone;
        let jag = |tooth: u32| {
            let length = if tooth.is_multiple_of(2) { random.between(0.55, 0.75) } else { random.between(0.85, 1.1) };
            wall.hole + DVec2::from_angle(TAU * f64::from(tooth) / 18.0) * radius * length
        };
        let opening: Vec<_> = (0..18).map(jag).collect();
        canvas.tint_with_holes([rim, opening.clone()], face.faded(1.0 - gone * gone));
        canvas.beam_around(opening, Glow::plain(3.0, self.palette.accent.mixed(Color::INK, 0.5).faded(1.0 - gone)));
    }

    fn draw_shards(&self, canvas: &mut Canvas, wall: BrokenWall, age: f64) {
        let (count, reach, largest) = if wall.is_solid { (30, 820.0, 88.0) } else { (7, 560.0, 58.0) };
        let (mut random, opacity) = (Random::new(wall.seed), 1.0 - age * age);
        for _ in 0..count {
            let way = DVec2::from_angle(random.between(0.0, TAU));
            let speed = random.between(0.3, 1.0);
            let centre = wall.hole + way * (100.0 + reach * speed * (0.3 * age + 0.7 * ease_out(age)));
            // The shards grow, since they also fly toward the viewer.
            let size = largest * random.between(0.35, 1.0) * (0.4 + speed * age);
            let turn = random.between(0.0, TAU) + random.between(-4.0, 4.0) * age;
            let corners =
                [0.0, 2.3, 4.2].map(|angle| centre + DVec2::from_angle(turn + angle) * size * random.between(0.6, 1.2));
            let edge = Glow::plain(1.6, self.palette.accent.mixed(Color::INK, 0.6).faded(opacity));
            canvas.tint_and_edge(corners, self.palette.shade(0.62).faded(0.6 * opacity), edge);
        }
    }
}
