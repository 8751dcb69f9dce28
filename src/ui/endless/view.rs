//! The picture of a run of Endless, live or replayed.

use crate::canvas::{Canvas, Color, Glow, Lettering, TextStyle};
use crate::files::track::TunnelShape;
use crate::geometry::{Bounds, CENTRE, FIELD};
use crate::ui::effects::Effects;
use crate::ui::top_bar::{self, TopBar};
use crate::ui::tunnel::{SolidWall, Tunnel};
use crate::ui::{Palette, Picture, look, ship};
use crate::world::endless::{Endless, FULL_CHARGE, Grade, HARD_HOLE_FACTOR, HoleKind, Idea, Stage, Wall};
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
pub fn palette(endless: &Endless) -> Palette {
    let before = Stage::of_wall(endless.wall.number.saturating_sub(1));
    palette_of(before).mixed(palette_of(endless.wall.stage()), 4.0 * endless.approach(1.0))
}

/// `draw_hints` comes under the ship and over all else. What is drawn afterwards is fixed to the screen.
pub fn draw(canvas: &mut Canvas, endless: &Endless, picture: Picture, draw_hints: impl FnOnce(&mut Canvas)) {
    let Picture { alpha, effects, top_line, .. } = picture;
    draw_scenery(canvas, endless, alpha, effects);
    if !endless.is_over() {
        draw_hints(canvas);
        let pose = effects.visuals.glide(endless.ship.drawn(alpha));
        effects.draw_after_images(canvas, &endless.shape, pose);
        ship::draw(canvas, &endless.shape, pose);
    }
    canvas.fix_to_screen();
    look::draw_hint_band(canvas);
    let (charge, color) = (f64::from(endless.charge) / f64::from(FULL_CHARGE), palette(endless).accent);
    let (multiplier, score) = (endless.multiplier(), endless.score);
    TopBar { multiplier, name: "Endless", color, charge, cells: 3, score, cover: 1.0 }.draw(canvas, picture);
    let stage = format!("stage {}, {} BPM", endless.wall.stage().0 + 1, endless.wall.stage().tempo());
    canvas.text(&stage, DVec2::new(top_bar::MIDDLE.start, top_line), TextStyle::new(17.0, Color::DIM));
}

fn draw_scenery(canvas: &mut Canvas, endless: &Endless, alpha: f64, effects: &Effects) {
    let (approach, beat) = (endless.approach(alpha), endless.beat(alpha));
    let tunnel =
        Tunnel::new(TUNNEL, palette(endless), beat, effects.visuals.glide(endless.ship.drawn(alpha)).position, effects);
    tunnel.draw(canvas, effects);

    // A wall comes out of the haze behind the others, so that it does not pop into sight.
    let (depth, holes) = (WALL_DEPTH * (1.0 - approach), endless.wall.holes());
    let holes: Vec<_> = holes.map(|(_, hole)| endless.hole_on(hole, beat)).collect();
    let strength = if endless.wall.number == 0 { 1.0 } else { (8.0 * approach).min(1.0) };
    tunnel.draw_solid_wall(canvas, &endless.shape, SolidWall { depth, holes: &holes, strength });
    draw_title(canvas, &tunnel, endless.wall, depth);
    tunnel.draw_broken_walls(canvas, effects);
    effects.visuals.draw(canvas, Bounds::FIELD);
    if !endless.is_over() {
        draw_targets(canvas, endless, &tunnel, alpha);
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
fn draw_targets(canvas: &mut Canvas, endless: &Endless, tunnel: &Tunnel, alpha: f64) {
    let (depth, ship) = (1.0 - endless.approach(alpha), endless.ship.drawn(alpha));
    for (kind, hole) in endless.wall.holes() {
        let (pose, landing) = (endless.hole_on(hole, endless.beat(alpha)), endless.hole_on_arrival(hole));
        let color = if kind == HoleKind::Hard { Color::AMBER } else { Color::GREEN };
        if pose != landing {
            for edge in endless.shape.edges(landing) {
                look::draw_dashes(canvas, [edge.a, edge.b], Glow::plain(1.8, color), Bounds::FIELD);
            }
        }
        for corner in endless.shape.at(pose).step_by(3) {
            let line = [corner, tunnel.project(corner, WALL_DEPTH * depth)];
            look::draw_dashes(canvas, line, Glow::plain(1.0, color.faded(0.5)), Bounds::FIELD);
        }
        let grade = Grade::of(&endless.shape, ship, pose);
        let strength = grade.map_or(0.0, |grade| if grade == Grade::Perfect { 1.0 } else { 0.55 });
        ship::draw_target(canvas, &endless.shape, pose, color, strength);

        // A ring runs down with the time that is left. It turns white and bold while the ship fits.
        let radius = endless.shape.reach(pose) + 16.0;
        let ring = match grade {
            Some(_) => Glow::neon(2.0 + 3.0 * strength, Color::INK),
            None => Glow::plain(2.0, color.faded(0.75)).with_halo(4.0),
        };
        canvas.beam_arc(pose.position, radius, 1.0 - depth..1.0, ring);
        if kind == HoleKind::Hard {
            // Spikes, so that its colour is not the only sign of it.
            let spikes = look::star_corners(pose.position, 12, [radius + 17.0, radius + 5.0]);
            canvas.beam_around(spikes, Glow::plain(2.0, color));
            let side = if pose.position.y - radius < 124.0 { 1.0 } else { -1.0 };
            let beside = pose.position + DVec2::Y * side * (radius + 36.0);
            // A stage's title may pass behind it.
            canvas.tint(Bounds::around(beside, DVec2::new(54.0, 34.0)).corners(), look::NIGHT.faded(0.85));
            canvas.lettering(&format!("×{HARD_HOLE_FACTOR}"), beside, Lettering::new(22.0, color).centred());
        }
    }
}
