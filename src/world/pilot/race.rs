//! A pilot for the race. It knows the course's line, so a turn takes no reaction time; it only comes
//! a little early or late. What it does about a mistake, or a wall in the way, does take one.

use super::Skill;
use super::hands::{Aim, Hands};
use crate::geometry::{Bounds, Pose};
use crate::world::keys_needed::Axis;
use crate::world::race::route::Route;
use crate::world::race::terrain::Style;
use crate::world::race::{Course, Pane, Race, Target};
use crate::world::{Buttons, Ship};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

/// How often it looks ahead for danger.
const BETWEEN_LOOKS: Duration = Duration::from_millis(80);
/// How far it looks beyond its reaction time: at what stands still, and where things move.
const LOOK_AHEAD: Duration = Duration::from_millis(200);
const LOOK_AHEAD_AT_TRAFFIC: Duration = Duration::from_millis(450);
/// After waiting this long for a way to clear, it tries its luck.
const PATIENCE: Duration = Duration::from_millis(1500);
/// Within this many units on both axes, a dock takes the ship.
const WITHIN_A_DOCK: f64 = 11.0;
const NEAR_A_DOCK: f64 = 80.0;
const ROOM_BEFORE_GLASS: f64 = 20.0;
/// After each crash it flies this much smaller, as far as the next gate.
const SIZE_AFTER_A_CRASH: f64 = 0.8;

/// What it does about danger.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Caution {
    /// The share of the line's size that it makes for.
    size: f64,
    brake: Brake,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Brake {
    Off,
    /// It stops going along the leg, and goes on lining up across it.
    Along,
    Full,
}

/// In the order in which it prefers them.
const CAUTIONS: [Caution; 5] = [
    Caution { size: 1.0, brake: Brake::Off },
    Caution { size: 0.8, brake: Brake::Off },
    Caution { size: 0.5, brake: Brake::Off },
    Caution { size: 0.5, brake: Brake::Along },
    Caution { size: 0.5, brake: Brake::Full },
];

#[derive(Clone)]
pub struct RacePilot {
    hands: Hands,
    route: Arc<Route>,
    /// The leg that it is flying, and the one to go back to after a crash.
    leg: usize,
    checkpoint_leg: usize,
    targets_seen: usize,
    crashes_seen: u32,
    /// The share of the line's size that it dares, after the crashes since the last target.
    nerve: f64,
    caution: Caution,
    /// What it has decided, and when its hands will get to it.
    decided: VecDeque<(Duration, Caution)>,
    next_look: Option<Duration>,
    last_unbraked: Duration,
}

impl RacePilot {
    /// `seed` is for its mistakes. A novice takes the course's safe line, if there is one.
    pub fn new(course: &Course, skill: Skill, seed: u64) -> Self {
        let advice = &course.advice;
        let line =
            if skill <= Skill::Novice && !advice.safe_line.is_empty() { &advice.safe_line } else { &advice.line };
        let route = Route::new(course, line, if skill <= Skill::Novice { Style::CAREFUL } else { Style::BOLD });
        Self { next_look: Some(Duration::ZERO), ..Self::blind(route, Hands::new(skill, seed)) }
    }

    /// The same pilot, but it never touches these buttons.
    #[cfg(test)]
    pub fn without(mut self, buttons: Buttons) -> Self {
        self.hands.forbidden = buttons;
        self
    }

    /// One that keeps to `route` whatever is in the way.
    pub(super) fn blind(route: Route, hands: Hands) -> Self {
        Self {
            hands,
            route: Arc::new(route),
            leg: 1,
            checkpoint_leg: 1,
            targets_seen: 0,
            crashes_seen: 0,
            nerve: 1.0,
            caution: CAUTIONS[0],
            decided: VecDeque::new(),
            next_look: None,
            last_unbraked: Duration::ZERO,
        }
    }

    pub(super) fn leg(&self) -> usize {
        self.leg
    }

    /// The same pilot at the same moment, on a route that differs only further on.
    pub(super) fn rerouted(&self, route: Arc<Route>) -> Self {
        Self { route, ..self.clone() }
    }

    /// The buttons for the next step.
    pub fn buttons(&mut self, race: &Race) -> Buttons {
        self.notice(race);
        if self.next_look.is_some_and(|next_look| next_look <= self.hands.now()) {
            self.next_look = Some(self.hands.now() + BETWEEN_LOOKS);
            let caution = self.choose_caution(race);
            self.decided.push_back((self.hands.now() + self.hands.ability.reaction, caution));
        }
        while let Some(&(_, caution)) = self.decided.front().filter(|(time, _)| *time <= self.hands.now()) {
            self.caution = caution;
            self.decided.pop_front();
        }

        let dt = race.course.tick_rate().period();
        let mut aim = self.aim(race);
        if self.stop_for(race).is_none()
            && self.leg + 1 < self.route.waypoints.len()
            && self.is_at_waypoint(race, aim, dt)
        {
            self.start_leg(self.leg + 1);
            aim = self.aim(race);
        }
        let buttons = self.hands.work(race.ship.pose, aim, dt);
        let buttons = match if self.must_grow_first(race) { Brake::Full } else { self.caution.brake } {
            Brake::Off => {
                self.last_unbraked = self.hands.now();
                buttons
            }
            Brake::Along => buttons.without(self.main_axis().both_buttons()),
            Brake::Full => buttons.without(Axis::X.both_buttons() | Axis::Y.both_buttons()),
        };
        if race.steps == 0 && !buttons.moves() { Buttons::START } else { buttons }
    }

    fn notice(&mut self, race: &Race) {
        if race.splits.len() > self.targets_seen {
            self.targets_seen = race.splits.len();
            self.nerve = 1.0;
            let reached =
                race.last_target.map(|place| (&race.course.targets[place], self.route.legs_of_targets[place]));
            if let Some((Target::Dock(_), leg)) = reached {
                self.start_leg((leg + 1).min(self.route.waypoints.len() - 1));
                self.hands.be_surprised();
            }
            self.checkpoint_leg = reached.map_or(self.leg, |(_, leg)| self.leg.min(leg + 1));
        }
        if race.crashes > self.crashes_seen {
            self.crashes_seen = race.crashes;
            self.leg = self.checkpoint_leg;
            self.nerve *= SIZE_AFTER_A_CRASH;
            // What it had decided was about the place where it crashed.
            self.decided.clear();
            self.next_look = self.next_look.map(|_| self.hands.now());
            self.last_unbraked = self.hands.now();
            // The game ignores keys that are held through a crash.
            self.hands.let_go();
            self.hands.be_surprised();
        }
    }

    fn start_leg(&mut self, leg: usize) {
        self.leg = leg;
        self.hands.go_on(self.route.waypoints[leg - 1], self.route.waypoints[leg]);
    }

    /// The pose to get to before going on: a dock's, or one on a gate that the ship has missed.
    fn stop_for(&self, race: &Race) -> Option<Pose> {
        let waypoint = self.route.waypoints[self.leg];
        let is_last = self.leg + 1 == self.route.waypoints.len();
        match self.route.next_target(race)? {
            (Target::Dock(dock), leg) if leg <= self.leg || is_last => Some(dock.pose),
            (gate, leg) if leg + 1 < self.leg || is_last => Some(Pose { position: gate.centre(), ..waypoint }),
            _ => None,
        }
    }

    fn aim(&self, race: &Race) -> Aim {
        let stop = self.stop_for(race);
        let pose = stop.unwrap_or(self.route.waypoints[self.leg]);
        // A dock must be fitted in the end, whatever happened on the way.
        let is_at_dock = |(target, _): (&Target, usize)| matches!(target, Target::Dock(dock) if dock.pose.position.distance(race.ship.pose.position) < NEAR_A_DOCK);
        let nerve = if self.route.next_target(race).is_some_and(is_at_dock) { 1.0 } else { self.nerve };
        let scale = (pose.scale * nerve * self.caution.size).max(Ship::MIN_SCALE).max(self.scale_for_glass());
        Aim {
            pose: Pose { scale, ..pose },
            speed: race.speed(),
            at_leisure: stop.is_some(),
            must_be_within: stop.map(|_| WITHIN_A_DOCK),
        }
    }

    fn scale_for_glass(&self) -> f64 {
        self.route.least_scales.get(self.leg).copied().unwrap_or(0.0)
    }

    /// It knows where the glass is, and stops short of a pane with room left to grow in.
    fn must_grow_first(&self, race: &Race) -> bool {
        let ship = race.ship.pose;
        let is_too_near = |(place, pane): (usize, Pane)| {
            let room = pane.scale * race.course.shape.radius() + ROOM_BEFORE_GLASS;
            let is_to_be_broken =
                ship.scale < pane.scale && pane.scale <= self.scale_for_glass() && !race.broken_panes.has(place);
            is_to_be_broken && pane.wall.nearest(ship.position).distance(ship.position) < room
        };
        ship.scale < self.scale_for_glass()
            && race.course.glass.near(Bounds::of([ship.position]).grown(200.0)).into_iter().any(is_too_near)
    }

    /// The axis along which the leg goes furthest.
    fn main_axis(&self) -> Axis {
        let way = (self.route.waypoints[self.leg].position - self.route.waypoints[self.leg - 1].position).abs();
        if way.x >= way.y { Axis::X } else { Axis::Y }
    }

    fn is_at_waypoint(&self, race: &Race, aim: Aim, dt: Duration) -> bool {
        let (axis, ship) = (self.main_axis(), race.ship.pose);
        let index = axis as usize;
        let way = aim.pose.position[index] - self.route.waypoints[self.leg - 1].position[index];
        let edge_ahead = if way > 0.0 { race.course.size[index] } else { 0.0 };
        ship.position[index] == edge_ahead || self.hands.is_done_with(axis, ship, aim, dt)
    }

    /// The first caution that keeps it clear as far as it looks, or else the one that lasts longest.
    fn choose_caution(&self, race: &Race) -> Caution {
        let has_traffic = !race.balls.is_empty() || !race.course.movers.is_empty();
        let horizon = self.hands.ability.reaction + if has_traffic { LOOK_AHEAD_AT_TRAFFIC } else { LOOK_AHEAD };
        let steps = race.course.tick_rate().count_in(horizon);
        let is_growing = race.ship.pose.scale < 0.9 * self.scale_for_glass();
        let is_impatient = self.hands.now() - self.last_unbraked > PATIENCE && !is_growing;
        let mut best = (0, CAUTIONS[0]);
        for caution in CAUTIONS.into_iter().filter(|caution| caution.brake == Brake::Off || !is_impatient) {
            let survived = self.imagine(race, caution, steps);
            if survived == steps {
                return caution;
            }
            if survived > best.0 {
                best = (survived, caution);
            }
        }
        best.1
    }

    /// How many of the next `steps` would pass without a crash. It cannot foresee its own mistakes.
    fn imagine(&self, race: &Race, caution: Caution, steps: u64) -> u64 {
        let mut pilot = Self { hands: self.hands.as_intended(), next_look: None, ..self.clone() };
        pilot.decided.push_back((self.hands.now() + self.hands.ability.reaction, caution));
        let (mut future, mut events) = (race.clone(), Vec::new());
        let crashes = |_: &u64| {
            future.step(pilot.buttons(&future), &mut events);
            future.crashes > race.crashes
        };
        (0..steps).find(crashes).unwrap_or(steps)
    }
}
