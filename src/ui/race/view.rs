//! The picture of a race in progress, live or replayed.

use super::camera::{Sight, scrolls};
use super::pointers::{self, Pointer};
use super::style::ghost_color;
use super::{glass, hazards, scenery, targets, top_line, wind};
use crate::canvas::{Canvas, Color, Glow, Lettering};
use crate::frame::hud::BAND;
use crate::geometry::{Bounds, FIELD};
use crate::services::ghost::Ghost;
use crate::ui::effects::Effects;
use crate::ui::look::{self, NIGHT};
use crate::ui::race::style::Scenery;
use crate::ui::{Picture, floor, ship};
use crate::world::race::Race;
use glam::DVec2;

/// The distance from the middle of the top line to its lower edge.
const HALF_TOP_LINE: f64 = 28.0;
/// On a course that takes its gates in any order, the nearest so many are pointed to.
const MOST_GATES_POINTED_TO: usize = 3;

pub struct RaceView {
    pub scenery: Scenery,
    pub ghosts: Vec<Ghost>,
    pub sight: Sight,
}

impl RaceView {
    /// `draw_hints` comes under the ship and over all else. What is drawn afterwards is fixed to the screen.
    pub fn draw(&self, canvas: &mut Canvas, race: &Race, picture: Picture, draw_hints: impl FnOnce(&mut Canvas)) {
        let (Picture { alpha, effects, top_line, .. }, sight) = (picture, self.sight);
        self.draw_course(canvas, race, picture, sight);
        let gain = wind::draw_gain(canvas, race, race.ship.drawn(alpha), sight);
        draw_ghosts(canvas, race, alpha, &self.ghosts, gain, sight);
        draw_hints(canvas);
        draw_racer(canvas, race, alpha, effects, sight);

        canvas.fix_to_screen();
        scenery::shade_margins(canvas);
        if scrolls(&race.course) {
            look::draw_band(canvas, 0.0..top_line + HALF_TOP_LINE, 0.88);
            look::draw_hint_band(canvas);
            self.draw_pointers(canvas, race, alpha, sight);
        }
        top_line::draw(canvas, race, picture, self.scenery.palette, &self.ghosts);
    }

    fn draw_course(&self, canvas: &mut Canvas, race: &Race, Picture { alpha, effects, .. }: Picture, sight: Sight) {
        let (course, ship) = (&race.course, race.ship.drawn(alpha));
        let in_sight = sight.bounds().grown(scenery::OVERDRAW / sight.zoom);
        let window = look::whole_window(canvas);
        let in_window = Bounds::around(in_sight.centre(), window.grown(scenery::OVERDRAW).size() / sight.zoom);
        self.scenery.palette.draw_backdrop(canvas);
        scenery::draw_far_layers(canvas, self.scenery.palette, sight, window);
        canvas.nudge(effects.shake());
        sight.enter(canvas);
        let (centre, punch) = effects.punch();
        canvas.zoom_around(centre, punch);

        let field = Bounds::of([DVec2::ZERO, course.size]);
        let cell = if scrolls(course) { 3.0 * floor::CELL } else { floor::CELL };
        floor::draw(canvas, self.scenery.palette, effects, ship.position, in_sight.shared_with(field), cell);
        if course.size != FIELD {
            canvas.beam_around(field.corners(), Glow::plain(2.0 / sight.zoom, self.scenery.palette.shade(0.7)));
        }
        wind::draw(canvas, race, self.scenery.palette, effects.time().as_secs_f64(), sight);
        hazards::draw_solids(canvas, course, self.scenery, in_window, sight.zoom.recip());
        if !scrolls(course) {
            // Only what stands still is dimmed behind the two lines of text: whatever moves must stay in sight.
            let Bounds { low, high } = sight.bounds();
            for band in [[low, DVec2::new(high.x, low.y + 58.0)], [DVec2::new(low.x, high.y - BAND), high]] {
                canvas.tint(Bounds::of(band).corners(), NIGHT.faded(0.9));
            }
        }
        hazards::draw_moving(canvas, race, alpha, in_sight);
        glass::draw(canvas, race, ship, sight);
        effects.visuals.draw(canvas, sight.bounds());
        targets::draw(canvas, race, ship, sight);
    }

    fn draw_pointers(&self, canvas: &mut Canvas, race: &Race, alpha: f64, sight: Sight) {
        let ship = race.ship.drawn(alpha).position;
        // After a crash the view takes a moment to come back.
        pointers::draw(canvas, Pointer::Ship(Color::CYAN, "you"), sight.centre, ship, 1.0, sight);
        let mut gates: Vec<_> = race.open_targets().map(|(_, target)| target.line().nearest(ship)).collect();
        gates.sort_by(|one, other| one.distance(ship).total_cmp(&other.distance(ship)));
        for (&gate, rank) in gates.iter().take(MOST_GATES_POINTED_TO).zip(0..) {
            pointers::draw(canvas, Pointer::Gate, ship, gate, if rank == 0 { 1.0 } else { 0.7 }, sight);
        }
        for ghost in self.ghosts.iter().filter(|_| race.is_running()) {
            if let Some(pose) = ghost.pose_after(race.steps_drawn(alpha)) {
                pointers::draw(
                    canvas,
                    Pointer::Ship(ghost_color(ghost), &ghost.label),
                    ship,
                    pose.position,
                    1.0,
                    sight,
                );
            }
        }
    }
}

fn draw_racer(canvas: &mut Canvas, race: &Race, alpha: f64, effects: &Effects, sight: Sight) {
    let (pose, shield) = (race.ship.drawn(alpha), race.shield());
    effects.draw_after_images(canvas, &race.course.shape, pose);
    if scrolls(&race.course) {
        // The trail and the halo keep the ship the brightest thing in the picture at any zoom.
        effects.draw_trail(canvas, pose);
        canvas.beam_around(
            race.course.shape.at(pose),
            Glow::plain(1.0 / sight.zoom, Color::CYAN).with_halo(30.0 / sight.zoom),
        );
    }
    ship::draw(canvas, &race.course.shape, pose);
    canvas.beam_around(race.course.shape.at(pose), Glow::plain(2.2 / sight.zoom, Color::INK));
    if shield > 0.0 {
        canvas.beam_arc(pose.position, race.course.shape.reach(pose) + 8.0, 0.0..shield, Glow::neon(2.0, Color::CYAN));
    }
}

/// A label that would overlap the area `taken`, or an earlier label, is left out.
fn draw_ghosts(canvas: &mut Canvas, race: &Race, alpha: f64, ghosts: &[Ghost], taken: Option<Bounds>, sight: Sight) {
    let mut taken = Vec::from_iter(taken);
    let shape = &race.course.shape;
    // One ghost is labelled above and the other below, so that the labels seldom meet.
    for (ghost, side) in ghosts.iter().zip([-1.0, 1.0]).filter(|_| race.is_running()) {
        let Some(pose) = ghost.pose_after(race.steps_drawn(alpha)) else { continue };
        let edge = Glow::plain(1.5 / sight.zoom, ghost_color(ghost).faded(0.8)).with_halo(5.0);
        canvas.tint_and_edge(shape.at(pose), ghost_color(ghost).faded(0.13), edge);
        let edge = shape.at(pose).map(|corner| (corner.y - pose.position.y) * side).fold(0.0, f64::max);
        let style = Lettering::new(10.0 / sight.zoom, ghost_color(ghost)).centred();
        let at = pose.position + DVec2::Y * side * (edge + 15.0 / sight.zoom);
        let area = Bounds::around(at, DVec2::new(style.width(&ghost.label), style.height) * 1.2);
        if !taken.iter().any(|other| other.overlaps(area)) {
            canvas.lettering(&ghost.label, at, style);
            taken.push(area);
        }
    }
}
