//! Shows at the dock how close the fit is, and which keys would close the rest.

use crate::canvas::{Canvas, Color, TextStyle};
use crate::frame::{Keymap, hud};
use crate::geometry::{FIELD, Pose, Segment};
use crate::scenes::helm::WIRING;
use crate::world::Buttons;
use crate::world::fit::{Fit, steering, twisting};
use crate::world::race::Race;
use glam::DVec2;
use std::f64::consts::TAU;

const KEY: TextStyle = TextStyle::new(20.0, Color::AMBER).centred();
const WORD: TextStyle = TextStyle::new(17.0, Color::INK);
const CAP_HEIGHT: f64 = 28.0;
const GAP: f64 = 8.0;

pub fn draw(canvas: &mut Canvas, race: &Race, ship: Pose, keymap: &Keymap) {
    let Some(dock) = race.next_dock() else { return };
    let fit = Fit::of(&race.course.shape, ship, dock);
    let radius = race.course.shape.reach(dock).max(Fit::DOCK.distance) + 10.0;

    // A ring that closes as the fit does.
    let closeness = (1.0 / (fit.distance / Fit::DOCK.distance).max(1.0).sqrt())
        * (1.0 / (fit.twist / Fit::DOCK.twist).max(1.0).sqrt());
    let arc = (0..=48)
        .map(|part| dock.position + DVec2::from_angle(TAU * (closeness * f64::from(part) / 48.0 - 0.25)) * radius);
    canvas.ring(dock.position, radius, 1.0, Color::GREEN.faded(0.3));
    canvas.line(arc, 3.5, Color::GREEN);

    let wanted = advice(fit, ship, dock);
    let keys: Vec<_> = WIRING
        .iter()
        .filter(|(control, _)| wanted.has(*control))
        .map(|&(control, action)| (keymap.label(&[action]), word(control)))
        .collect();
    let percent = format!("{:.0}%", (closeness * 100.0).floor());
    let cap_width = |key: &str| (KEY.width(key) + 12.0).max(CAP_HEIGHT);
    let cell_width = |(key, word): &(String, &str)| {
        cap_width(key) + GAP + if word.is_empty() { 0.0 } else { WORD.width(word) + GAP }
    };
    let width = keys.iter().map(cell_width).sum::<f64>() + WORD.width(&percent);

    let mut at = place_row(dock.position, radius, width, race.course.walls.segments());
    for cell @ (key, word) in &keys {
        let cap = DVec2::new(cap_width(key), CAP_HEIGHT);
        canvas.border(at - DVec2::Y * cap.y / 2.0, cap, Color::AMBER.faded(0.7));
        canvas.text(key, at + DVec2::X * cap.x / 2.0, KEY);
        canvas.text(word, at + DVec2::X * (cap.x + GAP), WORD);
        at.x += cell_width(cell);
    }
    canvas.text(&percent, at, WORD.colored(Color::GREEN));
}

/// The left end of a row of keys: under the dock, or as near as it can be without lying on a wall.
fn place_row(dock: DVec2, radius: f64, width: f64, walls: &[Segment]) -> DVec2 {
    let margin = DVec2::new(GAP, hud::BAND + CAP_HEIGHT);
    let fit = |place: DVec2| place.min(FIELD - margin - DVec2::X * width).max(margin);
    let beside =
        |shift: f64| [1.0, -1.0].map(|side| dock + DVec2::new(shift - width / 2.0, side * (radius + CAP_HEIGHT)));
    let clear = |place: DVec2| {
        let row = Segment::new(place, place + DVec2::X * width, 0.0);
        walls.iter().all(|&wall| row.gap_to(wall).length() > CAP_HEIGHT / 2.0 + GAP / 2.0)
    };
    let mut places = [0.0, -50.0, 50.0, -100.0, 100.0, -150.0, 150.0].into_iter().flat_map(beside);
    fit(places.find(|&place| fit(place).y == place.y && clear(fit(place))).unwrap_or(beside(0.0)[0]))
}

/// Only what is still wrong, and of that only what matters most.
fn advice(fit: Fit, ship: Pose, dock: Pose) -> Buttons {
    let steer = steering(ship.position, dock.position, Fit::DOCK.distance * 0.6);
    let twists = [7.0, 2.0, 0.2].into_iter().map(|slack| twisting(ship, dock, slack));
    let twist = twists.filter(|_| fit.twist > Fit::DOCK.twist).find(|twist| twist.moves()).unwrap_or_default();
    if fit.distance > Fit::DOCK.distance { steer | twist } else { twist }
}

fn word(control: Buttons) -> &'static str {
    match control {
        Buttons::ANTICLOCKWISE | Buttons::CLOCKWISE => "turn",
        Buttons::SHRINK => "shrink",
        Buttons::GROW => "grow",
        Buttons::SKEW_X_DOWN | Buttons::SKEW_X_UP | Buttons::SKEW_Y_DOWN | Buttons::SKEW_Y_UP => "skew",
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Random;
    use crate::world::Ship;
    use crate::world::race::TICK_RATE;

    #[test]
    fn following_the_advice_always_docks() {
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
            let docked = (0..600).any(|_| {
                let fit = Fit::of(&shape, ship.pose, dock);
                ship.step(advice(fit, ship.pose, dock), Ship::DEFAULT_SPEED, TICK_RATE.period());
                fit.docks()
            });
            assert!(docked, "{dock:?}");
        }
    }
}
