//! Gates, docks, and the dots that lead from one to the next.

use super::camera::{Sight, scrolls};
use crate::canvas::{Canvas, Color, Glow};
use crate::geometry::{Bounds, Polygon, Pose, Segment};
use crate::ui::look::{NIGHT, marks_in_sight};
use crate::ui::ship;
use crate::world::fit::Fit;
use crate::world::race::leg::Leg;
use crate::world::race::{Race, Target};
use glam::DVec2;

/// The open target shows in full, and the next two faintly, so that the player can plan.
const OPACITIES: [f64; 3] = [1.0, 0.5, 0.22];

pub fn draw(canvas: &mut Canvas, race: &Race, ship: Pose, sight: Sight) {
    let (course, reached) = (&race.course, race.splits.len());
    let legs = race.legs_ahead();
    // Where the whole course is in sight, the way to the open target needs no dots.
    for (leg, opacity) in legs.iter().zip(OPACITIES).skip(usize::from(!scrolls(course))).filter(|(leg, _)| leg.is_found)
    {
        draw_dots(canvas, leg, Glow::plain(3.8 / sight.zoom, Color::GREEN.faded(opacity.min(0.8))), sight);
    }

    let draw_gate = |canvas: &mut Canvas, gate: Segment, index: usize, glow: Glow| {
        // In any order, the finish is whichever gate is left.
        if course.targets.len() == 1 + if course.any_order { reached } else { index } {
            return draw_finish(canvas, gate, if index == reached || course.any_order { 1.0 } else { 0.55 }, sight);
        }
        let by_guide = legs.get(index.wrapping_sub(reached)).map(|leg| leg.heading);
        let heading = by_guide.unwrap_or(gate.a.midpoint(gate.b) - race.checkpoint.position);
        draw_gate(canvas, gate, heading, glow, sight);
    };
    let later = course.targets.iter().enumerate().skip(reached).zip(OPACITIES).skip(1).filter(|_| !course.any_order);
    for ((index, target), opacity) in later {
        match target {
            Target::Gate(gate) => draw_gate(canvas, *gate, index, Glow::plain(2.0, Color::GREEN.faded(opacity))),
            Target::Dock(dock) => {
                canvas.beam_around(course.shape.at(dock.pose), Glow::plain(1.6, Color::GREEN.faded(opacity)))
            }
        }
    }
    if let Some(Target::Gate(gate)) = race.last_target.map(|index| &course.targets[index]) {
        canvas.beam([gate.a, gate.b], Glow::plain(1.6 / sight.zoom, Color::DIM.faded(0.45)));
    }
    for (index, target) in race.open_targets() {
        match target {
            Target::Gate(gate) => {
                draw_gate(canvas, *gate, index, Glow { heat: 0.85, ..Glow::neon(4.4, Color::GREEN).with_halo(20.0) })
            }
            Target::Dock(dock) => draw_dock(canvas, &course.shape, dock.pose, ship),
        }
    }
}

fn draw_dots(canvas: &mut Canvas, leg: &Leg, glow: Glow, sight: Sight) {
    let apart = if sight.zoom < 1.0 { 48.0 } else { 24.0 };
    for Segment { a, b, .. } in leg.stretches() {
        for dot in marks_in_sight([a, b], apart, sight.bounds()) {
            canvas.beam_dot(a.move_towards(b, (f64::from(dot) + 0.5) * apart), glow);
        }
    }
}

/// A chequered band, two squares deep.
pub fn draw_finish(canvas: &mut Canvas, gate: Segment, opacity: f64, sight: Sight) {
    let (length, along) = (gate.a.distance(gate.b), (gate.b - gate.a).normalize());
    let side = length / (length * sight.zoom / 17.0).round().max(1.0);
    for square in marks_in_sight([gate.a, gate.b], side, sight.bounds().grown(60.0)) {
        let start = gate.a + along * f64::from(square) * side;
        let across = along.perp() * if square.is_multiple_of(2) { side } else { -side };
        for (depth, color) in [(across, Color::INK), (-across, NIGHT)] {
            let end = start + along * side;
            canvas.tint([start, end, end + depth, start + depth], color.faded(opacity));
        }
    }
    if sight.bounds().grown(60.0).overlaps(Bounds::of([gate.a, gate.b])) {
        let [near, far] = [-side, side].map(|depth| gate.shifted(along.perp() * depth));
        canvas.beam_around([near.a, near.b, far.b, far.a], Glow::neon(2.0 / sight.zoom, Color::GREEN.faded(opacity)));
    }
}

/// A row of chevrons between two posts. They point to the side of it that `heading` does.
pub fn draw_gate(canvas: &mut Canvas, gate: Segment, heading: DVec2, glow: Glow, sight: Sight) {
    let in_sight = sight.bounds().grown(60.0);
    if !in_sight.overlaps(Bounds::of([gate.a, gate.b])) {
        return;
    }
    let (length, along, size) = (gate.a.distance(gate.b), (gate.b - gate.a).normalize(), sight.zoom.recip());
    let onward = along.perp() * along.perp().dot(heading).signum();
    let glow = Glow { width: glow.width * size, halo: glow.halo * size, ..glow };
    let apart = length / (length / if size > 1.0 { 84.0 } else { 40.0 }).round().max(1.0);
    let arm = (0.27 * apart).min(24.0);
    for chevron in marks_in_sight([gate.a, gate.b], apart, in_sight) {
        let middle = gate.a + along * (f64::from(chevron) + 0.5) * apart;
        let back = middle - onward * 0.5 * arm;
        canvas.beam([back - along * arm, middle + onward * 0.6 * arm, back + along * arm], glow);
    }
    canvas.beam([gate.a, gate.b], Glow::plain(1.2 * size, glow.color.faded(0.55)));
    for post in [gate.a, gate.b] {
        canvas.beam_dot(
            post,
            Glow {
                width: 7.0 * size + 1.5 * glow.width,
                heat: 0.0,
                color: glow.color.mixed(Color::INK, glow.heat),
                ..glow
            },
        );
    }
}

/// Draws a dock, with a ring that closes as the ship comes to fit it.
fn draw_dock(canvas: &mut Canvas, shape: &Polygon, dock: Pose, ship: Pose) {
    let fit = Fit::of(shape, ship, dock);
    let times_too_far = (fit.distance / Fit::DOCK.distance).max(1.0) * (fit.twist / Fit::DOCK.twist).max(1.0);
    let (closeness, radius) = (times_too_far.sqrt().recip(), shape.reach(dock).max(Fit::DOCK.distance) + 12.0);
    ship::draw_target(canvas, shape, dock, Color::GREEN, closeness * closeness);
    canvas.beam_arc(dock.position, radius, 0.0..1.0, Glow::plain(1.0, Color::GREEN.faded(0.3)));
    canvas.beam_arc(dock.position, radius, 0.0..closeness, Glow::plain(3.0, Color::GREEN).with_halo(6.0));
}
