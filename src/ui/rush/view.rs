//! The picture of a run of Rush, live or replayed.

use crate::audio::Music;
use crate::canvas::{Canvas, Color, Glow, Lettering, TextStyle};
use crate::geometry::{CENTRE, FIELD, Pose, Random};
use crate::ui::effects::Effects;
use crate::ui::look::{self, NIGHT, box_corners, with_commas};
use crate::ui::{Palette, Picture, ship};
use crate::world::rush::{FULL_CHARGE, Grade, HARD_HOLE_FACTOR, HoleKind, Idea, Rush, Stage, Wall};
use glam::DVec2;

/// The tunnel's cross-section where the ship flies.
const MOUTH: DVec2 = DVec2::new(1220.0, 600.0);
/// Depth is counted in walls. One wall away, things are this many times smaller.
const SHRINKING: f64 = 3.0;
/// The rings are a beat apart, and the last is this deep.
const RING_GAP: f64 = 0.25;
const FAR_END: f64 = 4.0;
/// Anything nearer than this is off the screen.
const NEAR_END: f64 = -0.12;
const STREAKS: u32 = 44;
/// The view leans after the ship by this share of its way from the middle.
const PARALLAX: f64 = 0.16;

const PALETTES: [Palette; 6] =
    [Palette::MAGENTA, Palette::BLUE, Palette::ROSE, Palette::VIOLET, Palette::EMBER, Palette::STEEL];

fn palette_of(stage: Stage) -> Palette {
    PALETTES[stage.0 as usize % PALETTES.len()]
}

/// The stage's colours, which fade in while its first wall sets out.
pub fn palette(rush: &Rush) -> Palette {
    let before = Stage::of_wall(rush.wall.number.saturating_sub(1));
    palette_of(before).mixed(palette_of(rush.wall.stage()), 4.0 * rush.approach(1.0))
}

#[derive(Clone, Copy)]
struct Perspective {
    vanishing_point: DVec2,
}

impl Perspective {
    fn scale(depth: f64) -> f64 {
        (1.0 + (SHRINKING - 1.0) * depth).recip()
    }

    fn project(self, point: DVec2, depth: f64) -> DVec2 {
        self.vanishing_point.lerp(point, Self::scale(depth))
    }

    fn cross_section(self, depth: f64) -> [DVec2; 4] {
        box_corners(CENTRE, MOUTH, 0.0).map(|corner| self.project(corner, depth))
    }
}

/// The music of a run, at the moment that is drawn.
pub fn music(rush: &Rush, alpha: f64) -> Music {
    let stage = rush.wall.stage();
    Music { beat: rush.beat(alpha), beats_per_second: stage.seconds_per_beat().recip(), layers: stage.0 + 1 }
}

/// `note` goes on the top line. `draw_hints` comes under the ship and over all else. What is drawn
/// afterwards is fixed to the screen.
pub fn draw(canvas: &mut Canvas, rush: &Rush, picture: Picture, note: &str, draw_hints: impl FnOnce(&mut Canvas)) {
    let Picture { alpha, effects, top_line } = picture;
    draw_scenery(canvas, rush, alpha, effects);
    if !rush.is_over() {
        draw_hints(canvas);
        let pose = effects.glide(rush.ship.drawn(alpha));
        effects.draw_trail(canvas, pose);
        ship::draw(canvas, &rush.shape, pose);
    }
    canvas.fix_to_screen();
    look::draw_hint_band(canvas);
    draw_top_line(canvas, rush, note, top_line);
}

fn draw_scenery(canvas: &mut Canvas, rush: &Rush, alpha: f64, effects: &Effects) {
    let ship = effects.glide(rush.ship.drawn(alpha));
    let lean = if effects.has_motion() { (ship.position - CENTRE) * PARALLAX } else { DVec2::ZERO };
    let (view, palette) = (Perspective { vanishing_point: CENTRE + lean }, palette(rush));
    let (depth, beat) = (1.0 - rush.approach(alpha), rush.beat(alpha));
    canvas.backdrop(palette.shade(0.08), palette.shade(0.025));
    canvas.nudge(effects.shake());
    draw_tunnel(canvas, view, palette, beat, effects);

    let next_holes: Vec<_> = rush.next_wall.holes().map(|(_, hole)| hole.start).collect();
    let holes: Vec<_> = rush.wall.holes().map(|(_, hole)| rush.hole_on(hole, beat)).collect();
    // A wall comes out of the dark behind the others, so that it does not pop into sight.
    let next_strength = 0.45 * (3.0 * (1.0 - depth)).min(1.0);
    let wall = WallPicture { rush, view, palette, depth, holes: &holes };
    let next_wall =
        WallPicture { palette: palette_of(rush.next_wall.stage()), depth: depth + 1.0, holes: &next_holes, ..wall };
    next_wall.draw_face(canvas, next_strength);
    let strength = (0.45 + 6.0 * (1.0 - depth) + f64::from(rush.wall.number == 0)).min(1.0);
    wall.draw_face(canvas, strength);
    next_wall.draw_edges(canvas, next_strength);
    wall.draw_edges(canvas, strength);
    wall.draw_title(canvas, rush.wall);
    effects.draw(canvas, DVec2::ZERO);
    if !rush.is_over() {
        draw_targets(canvas, rush, view, alpha);
    }
}

fn draw_tunnel(canvas: &mut Canvas, view: Perspective, palette: Palette, beat: f64, effects: &Effects) {
    // The rings swell a little on each beat.
    let pulse = if effects.has_motion() { 1.0 - look::ease_out(beat.fract()) } else { 0.0 };
    let ripples = effects.ripples();
    let mouth = box_corners(CENTRE, MOUTH, 0.0);
    // Every other stretch between two rings is lit, which gives the tunnel sides and a speed.
    for stretch in 0..(FAR_END / RING_GAP / 2.0) as u32 {
        let near = 2.0 * (f64::from(stretch) - (beat / 2.0).fract()) * RING_GAP;
        let outlines = [near, near + RING_GAP].map(|depth| view.cross_section(depth.max(NEAR_END)));
        canvas.tint_with_holes(outlines, palette.shade(0.3).faded(0.2 + 0.1 * near.max(0.0)));
    }
    let mut random = Random::new(11);
    for _ in 0..STREAKS {
        let point =
            CENTRE + DVec2::from_angle(random.between(0.0, std::f64::consts::TAU)) * MOUTH * random.between(0.55, 0.75);
        let flown = (random.between(0.0, 1.0) + beat * 0.22).fract();
        let depth = 1.8 * (1.0 - flown) + NEAR_END;
        let glow = Glow::plain(0.8 + 1.6 * flown, palette.accent.mixed(Color::INK, 0.45).faded(0.8 * flown));
        canvas.beam([view.project(point, depth), view.project(point, depth + 0.07)], glow);
    }
    for (side, spokes) in [8, 4, 8, 4].into_iter().enumerate() {
        for spoke in 0..spokes {
            let point = mouth[side].lerp(mouth[(side + 1) % 4], f64::from(spoke) / f64::from(spokes));
            let glow =
                if spoke == 0 { Glow::plain(1.5, palette.shade(0.6)) } else { Glow::plain(1.0, palette.shade(0.33)) };
            canvas.beam([view.project(point, NEAR_END), view.project(point, FAR_END)], glow);
        }
    }
    for ring in 0..(FAR_END / RING_GAP) as u32 {
        let depth = (f64::from(ring) - beat.fract()) * RING_GAP;
        let nearness = Perspective::scale(depth).min(1.0);
        let glow = Glow::plain(1.0 + nearness, palette.shade(0.28 + (0.32 + 0.16 * pulse) * nearness));
        let corners = view.cross_section(depth);
        if ripples.is_empty() {
            canvas.beam_around(corners, glow);
        } else {
            let along_edges = (0..4).flat_map(|side| {
                (0..24).map(move |part| corners[side].lerp(corners[(side + 1) % 4], f64::from(part) / 24.0))
            });
            canvas.beam_around(
                along_edges.map(|point| point + ripples.iter().map(|ripple| ripple.push(point)).sum::<DVec2>()),
                glow,
            );
        }
    }
}

#[derive(Clone, Copy)]
struct WallPicture<'a> {
    rush: &'a Rush,
    view: Perspective,
    palette: Palette,
    depth: f64,
    holes: &'a [Pose],
}

impl WallPicture<'_> {
    fn hole_outlines(self) -> impl Iterator<Item = Vec<DVec2>> {
        self.holes
            .iter()
            .map(move |&hole| self.rush.shape.at(hole).map(|corner| self.view.project(corner, self.depth)).collect())
    }

    fn draw_face(self, canvas: &mut Canvas, strength: f64) {
        // It clears as it fills the screen. Otherwise every pass would be a flash.
        let opacity = 0.85 * strength * (0.12 + 3.0 * self.depth).min(1.0);
        let outlines = self.hole_outlines().chain([self.view.cross_section(self.depth).into()]);
        canvas.tint_with_holes(outlines, self.palette.shade(0.3).faded(opacity));
        for hole in self.hole_outlines() {
            canvas.tint(hole, NIGHT.faded(opacity));
        }
    }

    fn draw_edges(self, canvas: &mut Canvas, strength: f64) {
        let (color, scale) = (self.palette.accent.faded(strength), Perspective::scale(self.depth));
        canvas.beam_around(
            self.view.cross_section(self.depth),
            Glow::neon(1.0 + 3.0 * scale, color).with_halo(14.0 * scale.sqrt()),
        );
        let inner = box_corners(CENTRE, MOUTH - 44.0, 0.0).map(|corner| self.view.project(corner, self.depth));
        canvas.beam_around(inner, Glow::plain(1.0, color.faded(0.45)));
        for hole in self.hole_outlines() {
            canvas.beam_around(hole, Glow::neon(1.2 + scale, color).with_halo(6.0));
        }
    }

    /// The first wall of a stage has the stage's name painted on it, away from its holes.
    fn draw_title(self, canvas: &mut Canvas, wall: Wall) {
        if wall.number == 0 || Stage::of_wall(wall.number - 1) == wall.stage() {
            return;
        }
        let title = match wall.stage().idea() {
            Idea::Moving | Idea::Speed => "FASTER",
            Idea::Turning => "TURN",
            Idea::Size => "SIZE",
            Idea::TwoHoles => "TWO HOLES",
            Idea::Leaning => "LEAN",
            Idea::TwoTwists => "TWO TWISTS",
            Idea::RestlessHoles => "MOVING HOLES",
            Idea::LeaningUpright => "TILT",
        };
        let clearance = |y: f64| wall.holes().map(|(_, hole)| (hole.end.position.y - y).abs()).fold(FIELD.y, f64::min);
        let y = if clearance(140.0) > clearance(580.0) { 140.0 } else { 580.0 };
        let color = self.palette.accent.mixed(Color::INK, 0.5).faded(2.5 * self.depth);
        let style = Lettering::new(86.0 * Perspective::scale(self.depth), color).neon().centred();
        canvas.lettering(title, self.view.project(DVec2::new(CENTRE.x, y), self.depth), style);
    }
}

/// Each hole's outline at its true size, where it will land.
fn draw_targets(canvas: &mut Canvas, rush: &Rush, view: Perspective, alpha: f64) {
    let (depth, ship) = (1.0 - rush.approach(alpha), rush.ship.drawn(alpha));
    for (kind, hole) in rush.wall.holes() {
        let (pose, landing) = (rush.hole_on(hole, rush.beat(alpha)), rush.hole_on_arrival(hole));
        let color = if kind == HoleKind::Hard { Color::AMBER } else { Color::GREEN };
        if pose != landing {
            let corners: Vec<_> = rush.shape.at(landing).collect();
            for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                look::draw_dashes(canvas, from, to, Glow::plain(1.8, color));
            }
        }
        for corner in rush.shape.at(pose).step_by(3) {
            look::draw_dashes(canvas, corner, view.project(corner, depth), Glow::plain(1.0, color.faded(0.5)));
        }
        let grade = Grade::of(&rush.shape, ship, pose);
        let strength = grade.map_or(0.0, |grade| if grade == Grade::Perfect { 1.0 } else { 0.55 });
        ship::draw_target(canvas, &rush.shape, pose, color, strength);

        // A ring runs down with the time that is left. It turns white and bold while the ship fits.
        let radius = rush.shape.reach(pose) + 16.0;
        let ring = match grade {
            Some(_) => Glow::neon(2.0 + 3.0 * strength, Color::INK),
            None => Glow::plain(2.0, color.faded(0.75)).with_halo(4.0),
        };
        canvas.beam_arc(pose.position, radius, 1.0 - depth..1.0, ring);
        if kind == HoleKind::Hard {
            let side = if pose.position.y - radius < 110.0 { 1.0 } else { -1.0 };
            let beside = pose.position + DVec2::Y * side * (radius + 22.0);
            canvas.lettering(&format!("×{HARD_HOLE_FACTOR}"), beside, Lettering::new(22.0, color).centred());
        }
    }
}

/// The multiplier, the stage, the charge and the score, on a line at the height `y`.
fn draw_top_line(canvas: &mut Canvas, rush: &Rush, note: &str, y: f64) {
    let multiplier_color = if rush.multiplier() > 1 { Color::AMBER } else { Color::DIM };
    canvas.lettering(&format!("×{}", rush.multiplier()), DVec2::new(34.0, y), Lettering::new(30.0, multiplier_color));
    canvas.lettering(&with_commas(rush.score), DVec2::new(FIELD.x - 34.0, y), Lettering::new(30.0, Color::INK).right());

    // Three cells, one for each crash that the charge can take.
    const CELL: DVec2 = DVec2::new(92.0, 15.0);
    let cells_left = 3.0 * f64::from(rush.charge) / f64::from(FULL_CHARGE);
    let color = if cells_left <= 1.0 { Color::RED } else { Color::CYAN };
    for cell in [0.0, 1.0, 2.0] {
        let (centre, full) =
            (DVec2::new(CENTRE.x + (cell - 1.0) * (CELL.x + 12.0), y), (cells_left - cell).clamp(0.0, 1.0));
        let filled =
            box_corners(centre - DVec2::X * CELL.x * (1.0 - full) / 2.0, DVec2::new(CELL.x * full, CELL.y), 0.3);
        canvas.tint(filled, color);
        canvas.beam_around(
            box_corners(centre, CELL, 0.3),
            Glow::plain(1.5, color.faded(0.55 + 0.45 * full)).with_halo(7.0 * full),
        );
    }
    let text = format!("stage {}  {note}", rush.wall.stage().0 + 1);
    canvas.text(&text, DVec2::new(112.0, y + 3.0), TextStyle::new(18.0, Color::DIM).fitted(&text, 360.0));
}
