//! Hints for the race. Each is tried on a copy of the race first, so none leads into a wall.

use super::camera::{Sight, scrolls};
use crate::canvas::{Canvas, Color, TextStyle};
use crate::frame::hud;
use crate::geometry::{CENTRE, FIELD, Segment};
use crate::services::learned::Learned;
use crate::ui::{Picture, hints};
use crate::world::Buttons;
use crate::world::fit::Fit;
use crate::world::keys_needed::Axis;
use crate::world::race::route::Route;
use crate::world::race::{Course, Race, Target};
use glam::DVec2;
use std::ops::Range;
use std::time::Duration;

/// A hint must be safe to hold for this long: until the next look, and a slow reaction after that.
const SAFE_FOR: Duration = Duration::from_millis(400);
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
/// With more balls than this, or more winds near the ship, trying hints out would cost more than a frame can spare.
const MOST_BALLS: usize = 24;
const MOST_WINDS_NEAR: usize = 24;
/// A gate takes any pose, so only what is well off the line's is worth a hint.
const NEAR_THE_LINE: Fit = Fit { distance: 24.0, twist: 0.2 };
/// The allowance at a gate is less than the ship's width, or the hints would stop short of the gate.
const AT_THE_GATE: Fit = Fit { distance: 4.0, ..NEAR_THE_LINE };

pub struct Coach {
    /// The course's own racing line. Without one, the coach follows the guide once that has been found.
    route: Option<Route>,
    pub hints: Vec<(Axis, f64)>,
    /// When the hints are next worked out, by the race's clock.
    next_look: Duration,
    /// Where the hints are shown, as a direction from the ship.
    side: DVec2,
}

impl Coach {
    pub fn new(course: &Course) -> Self {
        Self { route: Route::for_a_beginner(course), hints: Vec::new(), next_look: Duration::ZERO, side: DVec2::Y }
    }

    pub fn update(&mut self, race: &Race, learned: &Learned) {
        if race.time() >= self.next_look || race.is_finished() {
            self.next_look = race.time() + BETWEEN_LOOKS;
            self.hints = self.safe_hints(race, learned).unwrap_or_default();
        }
    }

    fn safe_hints(&mut self, race: &Race, learned: &Learned) -> Option<Vec<(Axis, f64)>> {
        let route = self.route.as_ref().or(race.course.advice.guide.get().map(|guide| &guide.careful_route))?;
        let ship = race.ship.pose;
        let winds_near = race.course.winds.iter().filter(|wind| wind.area.bounds.grown(400.0).contains(ship.position));
        if race.balls.len() > MOST_BALLS || winds_near.count() > MOST_WINDS_NEAR {
            return None;
        }
        let goal = route.goal(race)?;
        let target = route.next_target(race)?.0;
        let docking = matches!(target, Target::Dock(dock) if dock.pose == goal);
        let allowance = match target {
            Target::Gate(gate) if gate.nearest(goal.position).distance(goal.position) < 1.0 => AT_THE_GATE,
            _ if docking => Fit::DOCK,
            _ => NEAR_THE_LINE,
        };
        let mut mistakes = hints::mistakes(Fit::of(&race.course.shape, ship, goal), allowance, ship, goal);
        // Shrinking for a gate only slows a player who is bolder than the line, unless it saves a crash.
        let is_bolder = |&(axis, sign): &(Axis, f64)| axis == Axis::Size && sign < 0.0;
        if !docking && mistakes.iter().any(is_bolder) && is_safe(race, race_buttons(race)) {
            mistakes.retain(|mistake| !is_bolder(mistake));
        }

        // A player who has found a journey's first gate can follow its dots, and needs no hints for steering.
        if scrolls(&race.course) && !race.splits.is_empty() {
            mistakes.retain(|(axis, _)| axis.is_twist());
        }

        // The hints stand across the ship's way and toward the middle of the field, where they hide nothing ahead.
        let way = (goal.position - ship.position).abs();
        let across = if way.x >= way.y { DVec2::Y } else { DVec2::X };
        let to_middle = (race.course.size / 2.0 - ship.position).dot(across);
        // On a journey the middle is out of sight, and the wind's figure is above the ship.
        self.side = if scrolls(&race.course) { across } else { across * to_middle.signum() };

        let both = hints::choose(&mistakes, learned);
        let singly = both.iter().map(|&hint| vec![hint]);
        let choices: Vec<_> = [both.clone()].into_iter().chain(singly).collect();
        choices.into_iter().find(|hints| hints.is_empty() || is_safe(race, buttons_of(hints)))
    }

    pub fn draw(&self, canvas: &mut Canvas, race: &Race, Picture { alpha, keymap, .. }: Picture, sight: Sight) {
        let ship = race.ship.drawn(alpha);
        let room = sight.bounds().grown(-hints::SIZE.x / sight.zoom);
        let position_on = |side: DVec2| {
            let edge = race.course.shape.at(ship).map(|corner| (corner - ship.position).dot(side)).fold(0.0, f64::max);
            let beside = ship.position + side * (edge + (22.0 + hints::SIZE / 2.0) / sight.zoom);
            let gates = race.open_targets().map(|(_, target)| target.line()).filter(|gate| gate.a != gate.b);
            let position = gates
                .fold(beside, |position, gate| clear_of(gate, position, ship.position, hints::SIZE.x / sight.zoom));
            let position = position.clamp(room.low, room.high);
            (position, (position - beside).dot(side) > -15.0 / sight.zoom)
        };
        // Where a gate or the edge would push them onto the ship, they take its other side.
        let (usual, is_clear_of_ship) = position_on(self.side);
        let position = if is_clear_of_ship { usual } else { position_on(-self.side).0 };
        sight.at_full_size(canvas, position, |canvas| hints::draw(canvas, &self.hints, position, keymap));
    }
}

/// `place`, moved to the ship's side of a gate until it is `clearance` away from it.
fn clear_of(gate: Segment, position: DVec2, ship: DVec2, clearance: f64) -> DVec2 {
    let normal = (gate.b - gate.a).normalize().perp();
    let towards_ship = normal * normal.dot(ship - gate.a).signum();
    let is_beside_it = gate.nearest(position).distance(position) < clearance;
    let too_near_by = clearance - towards_ship.dot(position - gate.a);
    if is_beside_it { position + towards_ship * too_near_by } else { position }
}

pub fn buttons_of(hints: &[(Axis, f64)]) -> Buttons {
    hints.iter().fold(Buttons::NONE, |all, &(axis, sign)| all | axis.button(sign))
}

/// The arrows that keep the ship going as it is.
fn race_buttons(race: &Race) -> Buttons {
    crate::world::fit::steering(DVec2::ZERO, race.ship.thrust, 0.1)
}

fn is_safe(race: &Race, buttons: Buttons) -> bool {
    let mut future = race.clone();
    for _ in 0..race.course.tick_rate().count_in(SAFE_FOR) {
        future.step(buttons, &mut Vec::new());
    }
    future.crashes == race.crashes
}

const HINT_LINE: f64 = 25.0;

fn course_hint(course: &Course) -> Vec<String> {
    hud::wrap(if course.hint.is_empty() { "Get to everything green, and touch nothing red." } else { &course.hint })
}

/// The hint is at the very bottom, where it covers nothing.
pub fn heights_of_course_hint(course: &Course) -> Range<f64> {
    let bottom = FIELD.y - hud::BAND - 1.5;
    bottom - HINT_LINE * course_hint(course).len() as f64..bottom
}

pub fn draw_course_hint(canvas: &mut Canvas, course: &Course) {
    let top = heights_of_course_hint(course).start;
    if scrolls(course) {
        crate::ui::look::draw_band(canvas, top - 4.0..FIELD.y - hud::BAND, 0.88);
    }
    for (line, row) in course_hint(course).iter().zip(0..) {
        let middle = DVec2::new(CENTRE.x, top + HINT_LINE * (f64::from(row) + 0.5));
        canvas.text(line, middle, TextStyle::new(20.0, Color::INK).centred());
    }
}

#[test]
fn hints_keep_to_the_ships_side_of_a_gate() {
    let gate = Segment::new(DVec2::new(500.0, 0.0), DVec2::new(500.0, 700.0), 0.0);
    let moved = |x: f64| clear_of(gate, DVec2::new(x, 400.0), DVec2::new(450.0, 300.0), 90.0).x;
    assert_eq!([300.0, 450.0, 520.0].map(moved), [300.0, 410.0, 410.0]);
}
