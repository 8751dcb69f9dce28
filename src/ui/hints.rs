//! Hints: at most two keys, each with a picture of what it does, for as long as they are needed.

use super::flight_keys;
use super::look::{NIGHT, box_corners};
use crate::canvas::{Canvas, Color, Glow, TextStyle};
use crate::frame::Keymap;
use crate::geometry::Pose;
use crate::services::learned::Learned;
use crate::world::Buttons;
use crate::world::fit::Fit;
use crate::world::keys_needed::{Axis, one_hand_can_hold};
use glam::DVec2;

/// The room that two hints take, one above the other.
pub const SIZE: DVec2 = DVec2::new(92.0, 84.0);
const ROW: f64 = 44.0;
const CAP_SIDE: f64 = 34.0;
const KEY: TextStyle = TextStyle::new(21.0, Color::AMBER).centred();

/// The axes that keep `ship` from fitting `goal` within `allowance`, each with the sign of its
/// key. Twists come first, since they are the harder to see, and of each kind the worst comes first.
pub fn mistakes(fit: Fit, allowance: Fit, ship: Pose, goal: Pose) -> Vec<(Axis, f64)> {
    let gaps = Axis::ALL.map(|axis| (axis, axis.seconds(ship, goal, 1.0)));
    let worst_twist = gaps[2..].iter().map(|(_, seconds)| seconds.abs()).fold(0.0, f64::max);
    let matters = |&(axis, gap): &(Axis, f64)| match axis.is_twist() {
        // A small twist is mentioned only once it is about the largest that is left.
        true => fit.twist > allowance.twist && gap.abs() >= (worst_twist / 2.0).min(0.1),
        // At a speed of 1 the gap is in units. Within 0.6 of the allowance on both axes, it fits.
        false => fit.distance > allowance.distance && gap.abs() > 0.6 * allowance.distance,
    };
    let mut mistakes: Vec<_> = gaps.into_iter().filter(matters).collect();
    mistakes.sort_by(|(one, one_gap), (other, other_gap)| {
        other.is_twist().cmp(&one.is_twist()).then(other_gap.abs().total_cmp(&one_gap.abs()))
    });
    mistakes
}

/// The first two of `mistakes` that the player still needs help with, and that one hand can hold.
pub fn choose(mistakes: &[(Axis, f64)], learned: &Learned) -> Vec<(Axis, f64)> {
    let (mut chosen, mut held) = (Vec::new(), Buttons::NONE);
    for &(axis, sign) in mistakes {
        if chosen.len() < 2 && !learned.knows(axis) && one_hand_can_hold(held | axis.button(sign), 2) {
            chosen.push((axis, sign));
            held = held | axis.button(sign);
        }
    }
    chosen
}

/// Draws the hints one above the other, within [`SIZE`] around `centre`.
pub fn draw(canvas: &mut Canvas, hints: &[(Axis, f64)], centre: DVec2, keymap: &Keymap) {
    for (&(axis, sign), row) in hints.iter().zip(0..) {
        let middle = centre + DVec2::Y * ROW * (f64::from(row) - (hints.len() - 1) as f64 / 2.0);
        draw_picture(canvas, axis, sign.signum(), middle + DVec2::X * 24.0, 1.0);
        let label = keymap.label(flight_keys::action_of(axis.button(sign)).as_slice());
        draw_key_cap(canvas, &label, middle - DVec2::X * (7.0 + key_cap_width(&label) / 2.0));
    }
}

pub fn key_cap_width(label: &str) -> f64 {
    (KEY.width(label) + 16.0).max(CAP_SIDE)
}

pub fn draw_key_cap(canvas: &mut Canvas, label: &str, centre: DVec2) {
    let corners = box_corners(centre, DVec2::new(key_cap_width(label), CAP_SIDE), 0.0);
    canvas.tint_and_edge(corners, NIGHT.faded(0.8), Glow::plain(1.6, Color::AMBER).with_halo(6.0));
    canvas.text(label, centre, KEY);
}

/// What the key for one way of an axis does.
pub fn draw_picture(canvas: &mut Canvas, axis: Axis, sign: f64, centre: DVec2, opacity: f64) {
    let ink = Color::INK.faded(opacity);
    let (faint, thin, bold) =
        (Glow::plain(1.2, Color::DIM.faded(opacity)), Glow::plain(1.8, ink), Glow::plain(2.2, ink));
    let square = |side: f64| box_corners(centre, DVec2::splat(side), 0.0);
    match axis {
        Axis::X | Axis::Y => {
            let way = if axis == Axis::X { DVec2::X } else { DVec2::Y } * sign;
            let dart = [(0.0, -9.0), (7.0, 8.0), (0.0, 4.0), (-7.0, 8.0)];
            canvas.beam_around(dart.map(|point| centre + way * 7.0 + DVec2::from(point)), thin);
            for side in [-4.0, 4.0] {
                canvas.beam([7.0, 17.0].map(|back| centre - way * back + way.perp() * side), faint);
            }
        }
        Axis::Turn => {
            canvas.beam_arc(centre, 13.0, 0.3 * sign..sign, bold);
            canvas.beam(arrowhead(centre + DVec2::new(5.0 * sign, -13.0), DVec2::X * sign), bold);
        }
        Axis::Size => {
            for corner in square(2.0).map(|corner| (corner - centre).normalize()) {
                let [tail, tip] = if sign > 0.0 { [5.0, 19.0] } else { [20.0, 6.0] }.map(|far| centre + corner * far);
                canvas.beam([tail, tip], thin);
                canvas.beam(arrowhead(tip, corner * sign * 0.7), bold);
            }
        }
        Axis::LeanX | Axis::LeanY => {
            let mut leaning = Pose::at(centre);
            *if axis == Axis::LeanX { &mut leaning.skew_x } else { &mut leaning.skew_y } = 32.0 * sign;
            canvas.beam_around(square(22.0), faint);
            canvas.beam_around(square(22.0).map(|corner| leaning.apply(corner - centre)), bold);
        }
    }
}

fn arrowhead(tip: DVec2, way: DVec2) -> [DVec2; 3] {
    [tip - (way + way.perp()) * 6.0, tip, tip - (way - way.perp()) * 6.0]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{FIELD, Random};
    use crate::world::Ship;
    use std::time::Duration;

    #[test]
    fn following_the_hints_always_docks() {
        let (shape, mut random) = (crate::files::ship::built_in().unwrap(), Random::new(9));
        let mut pose = || Pose {
            position: random.point(DVec2::ZERO, FIELD),
            rotation: random.between(0.0, 360.0),
            scale: random.between(0.25, 4.0),
            skew_x: random.between(-45.0, 45.0),
            skew_y: random.between(-45.0, 45.0),
        };
        for _ in 0..300 {
            let (mut ship, dock) = (Ship::new(pose()), pose());
            let docked = (0..900).any(|_| {
                let fit = Fit::of(&shape, ship.pose, dock);
                let hints = choose(&mistakes(fit, Fit::DOCK, ship.pose, dock), &Learned::default());
                let buttons = hints.iter().fold(Buttons::NONE, |all, &(axis, sign)| all | axis.button(sign));
                assert!(hints.len() <= 2);
                ship.step(buttons, Ship::DEFAULT_SPEED, FIELD, Duration::from_secs(1) / 60);
                fit.docks()
            });
            assert!(docked, "{dock:?}");
        }
    }

    #[test]
    fn a_hint_stops_once_it_is_learned_and_returns_after_a_failure() {
        let (mut learned, turn) = (Learned::default(), [(Axis::Turn, 1.0)]);
        let shown_after_success = [0; 4].map(|_| {
            learned.succeeded(Axis::Turn);
            choose(&turn, &learned).len()
        });
        learned.failed(Axis::Turn);
        assert_eq!((shown_after_success, choose(&turn, &learned).len()), ([1, 1, 1, 0], 1));
    }
}
