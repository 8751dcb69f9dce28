//! The picture of a run of Rush, live or replayed.

use crate::canvas::{Canvas, Color, Glow, Lettering, TextStyle};
use crate::files::track::TunnelShape;
use crate::geometry::{Bounds, CENTRE, FIELD};
use crate::ui::effects::Effects;
use crate::ui::top_bar::{self, TopBar};
use crate::ui::tunnel::{SolidWall, Tunnel};
use crate::ui::{Palette, Picture, look, ship};
use crate::world::rush::{FULL_CHARGE, Grade, HARD_HOLE_FACTOR, HoleKind, Idea, Rush, Stage, Wall};
use glam::DVec2;

pub const TUNNEL: TunnelShape = TunnelShape { sides: 5, star: 0.0, slant: 0.0, twist: 5.0, roll: 2.5 };
/// How deep in the tunnel a wall is when the one before it arrives.
const WALL_DEPTH: f64 = 4.0;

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

/// `note` goes beside the score. `draw_hints` comes under the ship and over all else. What is drawn
/// afterwards is fixed to the screen.
pub fn draw(
    canvas: &mut Canvas,
    rush: &Rush,
    picture: Picture,
    note: &(String, Color),
    draw_hints: impl FnOnce(&mut Canvas),
) {
    let Picture { alpha, effects, top_line } = picture;
    draw_scenery(canvas, rush, alpha, effects);
    if !rush.is_over() {
        draw_hints(canvas);
        let pose = effects.glide(rush.ship.drawn(alpha));
        effects.draw_after_images(canvas, &rush.shape, pose);
        ship::draw(canvas, &rush.shape, pose);
    }
    canvas.fix_to_screen();
    look::draw_hint_band(canvas);
    let (charge, color) = (f64::from(rush.charge) / f64::from(FULL_CHARGE), palette(rush).accent);
    TopBar {
        multiplier: rush.multiplier(),
        name: "Endless",
        color,
        charge,
        cells: 3,
        score: rush.score,
        note,
        cover: 1.0,
    }
    .draw(canvas, top_line);
    let stage = format!("stage {}, {} beats a minute", rush.wall.stage().0 + 1, rush.wall.stage().tempo());
    canvas.text(&stage, DVec2::new(top_bar::MIDDLE.start, top_line - 11.0), TextStyle::new(17.0, Color::DIM));
}

fn draw_scenery(canvas: &mut Canvas, rush: &Rush, alpha: f64, effects: &Effects) {
    let (approach, beat) = (rush.approach(alpha), rush.beat(alpha));
    let tunnel = Tunnel::new(TUNNEL, palette(rush), beat, effects.glide(rush.ship.drawn(alpha)).position, effects);
    tunnel.draw(canvas, effects);

    // A wall comes out of the haze behind the others, so that it does not pop into sight.
    let (depth, holes) = (WALL_DEPTH * (1.0 - approach), rush.wall.holes());
    let holes: Vec<_> = holes.map(|(_, hole)| rush.hole_on(hole, beat)).collect();
    let strength = if rush.wall.number == 0 { 1.0 } else { (8.0 * approach).min(1.0) };
    tunnel.draw_solid_wall(canvas, &rush.shape, SolidWall { depth, holes: &holes, strength });
    draw_title(canvas, &tunnel, rush.wall, depth);
    tunnel.draw_broken_walls(canvas, effects);
    effects.draw(canvas, Bounds::FIELD);
    if !rush.is_over() {
        draw_targets(canvas, rush, &tunnel, alpha);
    }
}

/// The first wall of a stage has the stage's name painted on it, away from its holes.
fn draw_title(canvas: &mut Canvas, tunnel: &Tunnel, wall: Wall, depth: f64) {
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
    let y = if clearance(60.0) > clearance(660.0) { 60.0 } else { 660.0 };
    let color = tunnel.palette.accent.mixed(Color::INK, 0.5).faded(depth.min(2.0 * (WALL_DEPTH - depth)));
    let style = Lettering::new(100.0 * Tunnel::scale(depth), color).neon().centred();
    canvas.lettering(title, tunnel.project(DVec2::new(CENTRE.x, y), depth), style);
}

/// Each hole's outline at its true size, where it will land.
fn draw_targets(canvas: &mut Canvas, rush: &Rush, tunnel: &Tunnel, alpha: f64) {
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
            look::draw_dashes(
                canvas,
                corner,
                tunnel.project(corner, WALL_DEPTH * depth),
                Glow::plain(1.0, color.faded(0.5)),
            );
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
            // Spikes, so that its colour is not the only sign of it.
            let tip = |point: u32| {
                let length = radius + if point.is_multiple_of(2) { 17.0 } else { 5.0 };
                pose.position + DVec2::from_angle(f64::from(point * 15).to_radians()) * length
            };
            canvas.beam_around((0..24).map(tip), Glow::plain(2.0, color));
            let side = if pose.position.y - radius < 124.0 { 1.0 } else { -1.0 };
            let beside = pose.position + DVec2::Y * side * (radius + 36.0);
            // A stage's title may pass behind it.
            let backing = Bounds::of([beside - DVec2::new(27.0, 17.0), beside + DVec2::new(27.0, 17.0)]);
            canvas.tint(backing.corners(), look::NIGHT.faded(0.85));
            canvas.lettering(&format!("×{HARD_HOLE_FACTOR}"), beside, Lettering::new(22.0, color).centred());
        }
    }
}
