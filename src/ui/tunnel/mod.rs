//! The tunnel of Endless and of the tracks, and the walls that come down it.
//!
//! Depth is counted in beats: what is two deep arrives in two beats.

mod set_pieces;
mod walls;

use set_pieces::Finale;
pub use walls::SolidWall;

use super::Palette;
use super::effects::Effects;
use super::look::{NIGHT, ease_out};
use crate::canvas::{Canvas, Color, Glow};
use crate::files::track::{SetPiece, TunnelShape};
use crate::geometry::{CENTRE, Pose, Random};
use glam::DVec2;
use std::f64::consts::{PI, TAU};

/// The distance from the tunnel's middle to its nearest side where the ship flies. The whole field fits in that.
const RADIUS: f64 = 700.0;
/// The strength of the perspective: things that are one beat away are smaller by a factor of one plus this.
const SHRINKING: f64 = 0.9;
const RINGS_PER_BEAT: f64 = 2.0;
const FAR_END: f64 = 7.0;
/// Anything nearer than this is off even a very wide screen.
const NEAR_END: f64 = -0.8;
/// The view leans after the ship by this share of its way from the middle.
const PARALLAX: f64 = 0.14;
/// The unlit facets have some of this colour, so that every tunnel has two hues.
const DUSK: Color = Color::rgb(20, 6, 72);

pub struct Tunnel {
    pub palette: Palette,
    /// How full the music is, from 0 in a break to 1 in a drop. The lit facets follow it.
    pub energy: f64,
    /// How dark the tunnel is and how far it has opened out, each from 0 to 1.
    pub darkness: f64,
    pub openness: f64,
    /// What stands at the end of the tunnel, and how far it has got, from 0 to 1.
    pub finale: Option<(SetPiece, f64)>,
    shape: TunnelShape,
    /// The corners of its facets, around the origin, before it is turned.
    corners: Vec<DVec2>,
    beat: f64,
    vanishing_point: DVec2,
    has_motion: bool,
    has_fine_lines: bool,
    /// How strongly overdrive shows, from 0 to 1.
    overdrive: f64,
}

impl Tunnel {
    pub fn new(shape: TunnelShape, palette: Palette, beat: f64, ship: DVec2, effects: &Effects) -> Self {
        // The tunnel bends in a circle, once in eight bars.
        let bend = DVec2::from_angle(beat * TAU / 32.0) * DVec2::new(70.0, 40.0);
        let lean = if effects.has_motion() { (ship - CENTRE) * PARALLAX + bend } else { DVec2::ZERO };
        let (has_motion, overdrive) = (effects.has_motion(), effects.overdrive());
        Self {
            palette,
            energy: 0.8,
            darkness: 0.0,
            openness: 0.0,
            finale: None,
            shape,
            corners: corners_of(shape),
            beat,
            has_fine_lines: !effects.is_for_clip,
            vanishing_point: CENTRE + lean,
            has_motion,
            overdrive,
        }
    }

    pub fn scale(depth: f64) -> f64 {
        (1.0 + SHRINKING * depth.max(NEAR_END)).recip()
    }

    pub fn project(&self, point: DVec2, depth: f64) -> DVec2 {
        self.vanishing_point.lerp(point, Self::scale(depth))
    }

    pub fn cross_section(&self, depth: f64) -> Vec<DVec2> {
        let roll = if self.has_motion { self.shape.roll * self.beat } else { 0.0 };
        let turn = DVec2::from_angle((roll + self.shape.twist * depth).to_radians());
        self.corners
            .iter()
            .map(|&corner| self.project(CENTRE + turn.rotate(corner) * (1.0 + 0.45 * self.openness), depth))
            .collect()
    }

    /// Starts the picture. What is drawn afterwards shakes and zooms with it, until the camera is set again.
    pub fn draw(&self, canvas: &mut Canvas, effects: &Effects) {
        let unlit = self.palette.shade(0.13).mixed(DUSK, 0.6).mixed(NIGHT, 0.8 * self.darkness);
        canvas.backdrop(unlit, if self.has_fine_lines { unlit.mixed(NIGHT, 0.45) } else { unlit });
        canvas.nudge(effects.shake());
        let (centre, zoom) = effects.punch();
        canvas.zoom_around(centre, zoom);

        if let Some((piece, progress)) = self.finale {
            let beat = if self.has_motion { self.beat } else { 0.0 };
            Finale { piece, palette: self.palette, centre: self.vanishing_point, progress, beat }.draw(canvas);
        }
        let passed = (self.beat * RINGS_PER_BEAT).floor() as i64;
        let numbers = passed - 1..passed + (FAR_END * RINGS_PER_BEAT) as i64;
        let depth_of = |number: i64| (number as f64 / RINGS_PER_BEAT - self.beat).max(NEAR_END);
        let rings: Vec<_> =
            numbers.map(|number| (number, depth_of(number), self.cross_section(depth_of(number)))).collect();
        for ((number, depth, near), (.., far)) in rings.iter().zip(&rings[1..]) {
            if self.visibility(*depth) > 0.0 {
                self.draw_facets(canvas, *number, *depth, near, far);
            }
        }
        for ((number, depth, near), (.., far)) in rings.iter().zip(&rings[1..]) {
            self.draw_edges(canvas, *number, *depth, near, far);
        }
        if self.has_fine_lines {
            self.draw_streaks(canvas);
        }
    }

    /// How much of the tunnel shows at a depth. Its far end clears away for a set piece.
    fn visibility(&self, depth: f64) -> f64 {
        let cleared = self.finale.map_or(0.0, |(_, progress)| (8.0 * progress).min(1.0));
        clearness(depth + cleared * (1.5 + 1.8 * depth.max(0.0))) * (1.0 - 0.75 * self.darkness)
    }

    /// Every other facet is lit, as on a chessboard, which gives the tunnel sides and a speed.
    fn draw_facets(&self, canvas: &mut Canvas, ring: i64, depth: f64, near: &[DVec2], far: &[DVec2]) {
        for side in (ring.rem_euclid(2) as usize..near.len()).step_by(2) {
            let next = (side + 1) % near.len();
            let faces_the_light = self.corners[side].normalize().dot(DVec2::new(-0.6, -0.8));
            let color = self.palette.shade(0.31 + 0.05 * faces_the_light + 0.04 * self.overdrive);
            let opacity = self.visibility(depth) * (0.2 + 0.7 * self.energy);
            canvas.tint([near[side], near[next], far[next], far[side]], color.faded(opacity));
        }
    }

    fn draw_edges(&self, canvas: &mut Canvas, ring: i64, depth: f64, near: &[DVec2], far: &[DVec2]) {
        let (clearness, scale) = (self.visibility(depth), Self::scale(depth).min(1.2));
        for (&from, &to) in near.iter().zip(far).filter(|_| self.has_fine_lines) {
            canvas.beam([from, to], Glow::plain(1.2, self.palette.shade(0.6).faded(clearness)));
        }
        // The rings of whole beats are the bright ones. They swell as a beat falls.
        let pulse = if self.has_motion { 1.0 - ease_out(self.beat.rem_euclid(1.0)) } else { 0.0 };
        let color = self.palette.accent.mixed(Color::AMBER, 0.6 * self.overdrive);
        let glow = match ring % RINGS_PER_BEAT as i64 {
            0 => Glow::neon(1.2 + 3.0 * scale, color.faded(clearness * (0.85 + 0.15 * pulse))).with_halo(15.0 * scale),
            _ if !self.has_fine_lines => return,
            _ => Glow::plain(1.0 + 1.2 * scale, self.palette.shade(0.9).faded(clearness)),
        };
        canvas.beam_around(near.iter().copied(), glow);
    }

    /// Dust that flies past. In overdrive there is more of it, and it is drawn out long.
    fn draw_streaks(&self, canvas: &mut Canvas) {
        const USUAL: u32 = 28;
        let mut random = Random::new(11);
        for streak in 0..2 * USUAL {
            let point = CENTRE + DVec2::from_angle(random.between(0.0, TAU)) * RADIUS * random.between(0.7, 1.1);
            let flown = (random.between(0.0, 1.0) + self.beat * 0.45).rem_euclid(1.0);
            let depth = 3.0 * (1.0 - flown) - 0.4;
            let strength = if streak < USUAL { 0.55 + 0.35 * self.overdrive } else { 0.9 * self.overdrive };
            let color = self.palette.accent.mixed(Color::AMBER, self.overdrive).mixed(Color::INK, 0.5);
            let ends = [depth, depth + 0.12 + 0.3 * self.overdrive].map(|depth| self.project(point, depth));
            if strength > 0.0 {
                canvas
                    .beam(ends, Glow::plain(0.7 + 1.2 * flown, color.faded(strength * flown * (1.0 - self.darkness))));
            }
        }
    }
}

/// How much of the tunnel shows through the haze at a depth: 1 nearby, and 0 at the far end.
fn clearness(depth: f64) -> f64 {
    (1.15 * (1.0 - depth / (FAR_END - 1.0))).clamp(0.0, 1.0)
}

fn corners_of(shape: TunnelShape) -> Vec<DVec2> {
    let sides = f64::from(shape.sides);
    let slant = Pose { skew_x: -shape.slant, ..Pose::at(DVec2::ZERO) };
    let corner = |number: u32| {
        let dent = if number % 2 == 1 { 1.0 - shape.star } else { 1.0 };
        let radius = RADIUS / libm::cos(PI / sides) * dent / (1.0 - shape.star);
        // The corners are turned so that one side is the floor.
        slant.apply(DVec2::from_angle(PI / 2.0 + TAU * (f64::from(number % shape.sides) + 0.5) / sides) * radius)
    };
    // A chessboard needs an even number of facets, and a few more than a square has sides.
    let facets_per_side = if shape.sides < 6 || shape.sides % 2 == 1 { 2 } else { 1 };
    let along = |side: u32| {
        (0..facets_per_side).map(move |part| corner(side).lerp(corner((side + 1) % shape.sides), f64::from(part) / 2.0))
    };
    (0..shape.sides).flat_map(along).collect()
}
