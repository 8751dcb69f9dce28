//! Teaches Endless while it is played.

use crate::canvas::{Canvas, Color, Lettering, TextStyle};
use crate::frame::Keymap;
use crate::geometry::{CENTRE, FIELD, Pose};
use crate::services::learned::Learned;
use crate::ui::{flight_keys, hints, look};
use crate::world::endless::{Endless, Grade, Passage};
use crate::world::fit::Fit;
use glam::DVec2;

pub const SEED_HEIGHT: f64 = 580.0;
/// Hints go on until the fit is a little better than it has to be, so that obeying them is safe.
const WELL_WITHIN: Fit = Fit { distance: 30.0, twist: 0.2 };

/// Counts a wall toward what the player knows. `from` is where the wall before left the ship.
pub fn learn_from(passage: Passage, from: Pose, endless: &Endless, learned: &mut Learned) {
    if passage.grade.is_some() {
        return learned.flew(from, passage.hole);
    }
    let fit = Fit::of(&endless.shape, passage.ship, passage.hole);
    for (axis, _) in hints::mistakes(fit, Grade::Good.allowance(), passage.ship, passage.hole) {
        learned.failed(axis);
    }
}

pub fn draw(canvas: &mut Canvas, endless: &Endless, from: Pose, learned: &Learned, offers_call: bool, keymap: &Keymap) {
    let hole = endless.hole_on_arrival(endless.nearest_hole().1);
    let fit = Fit::of(&endless.shape, endless.ship.pose, hole);
    let mistakes = hints::mistakes(fit, WELL_WITHIN, endless.ship.pose, hole);
    let position = position_beside(endless, hole, from);
    if endless.wall.number == 0 {
        // Whatever the player knows, the start shows the one key that starts well.
        let mut hints = hints::choose(&mistakes, &learned.forgotten());
        hints.truncate(if endless.steps == 0 { 1 } else { 2 });
        hints::draw(canvas, &hints, from.position.midpoint(hole.position) + DVec2::Y * 140.0, keymap);
    } else if !mistakes.is_empty() {
        hints::draw(canvas, &hints::choose(&mistakes, learned), position, keymap);
    } else if offers_call && endless.beats_left() > 1.5 {
        hints::draw_key_cap(canvas, &keymap.label(&[flight_keys::CALL]), position - DVec2::Y * 14.0);
        canvas.text("speed up", position + DVec2::Y * 20.0, TextStyle::new(18.0, Color::INK).centred());
    }
}

pub fn draw_welcome(canvas: &mut Canvas, seed: &str) {
    look::draw_band(canvas, 124.0..218.0, 0.6);
    look::draw_band(canvas, SEED_HEIGHT - 18.0..SEED_HEIGHT + 18.0, 0.6);
    canvas.lettering("FLY INTO THE OUTLINE", DVec2::new(CENTRE.x, 150.0), Lettering::new(34.0, Color::INK).centred());
    let style = TextStyle::new(21.0, Color::INK).centred();
    canvas.text("Be there, in that shape, when the wall arrives.", DVec2::new(CENTRE.x, 200.0), style);
    canvas.text(seed, DVec2::new(CENTRE.x, SEED_HEIGHT), style.colored(Color::AMBER).fitted(seed, FIELD.x - 120.0));
}

/// A place near the hole that is in sight, and as far as can be from the ship's way and the other hole.
fn position_beside(endless: &Endless, hole: Pose, from: Pose) -> DVec2 {
    let distance = endless.shape.reach(hole) + 26.0 + hints::SIZE.x / 2.0;
    let points = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y].map(|side| hole.position + side * distance);
    let others = endless
        .wall
        .holes()
        .map(|(_, other)| other.end.position)
        .filter(|other| other.distance(hole.position) > distance);
    let to_avoid: Vec<_> = others.chain([from.position]).collect();
    let worth = |position: &DVec2| {
        let in_sight = (*position - CENTRE).abs().cmple((FIELD - hints::SIZE) / 2.0 - DVec2::new(10.0, 56.0)).all();
        to_avoid.iter().map(|other| other.distance(*position)).fold(FIELD.x, f64::min) * f64::from(in_sight)
    };
    points.into_iter().max_by(|one, other| worth(one).total_cmp(&worth(other))).unwrap_or(CENTRE)
}
