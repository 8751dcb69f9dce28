//! Endless: walls come on the beat, each with a hole in the ship's shape. Be there, in that shape.

mod dealer;
mod stage;
#[cfg(test)]
mod tests;

pub use stage::{Idea, Stage};

use super::checksum::Checksum;
use super::fit::Fit;
use super::{Buttons, RunResult, Setup, Ship, Simulation, WorldEvent};
use crate::geometry::{CENTRE, FIELD, Polygon, Pose};
use crate::time::Rate;
use dealer::Dealer;
use std::sync::Arc;
use std::time::Duration;

pub const TICK_RATE: Rate = Rate::from_hz(240);
pub const FULL_CHARGE: u32 = 60;
/// Three crashes end a run, and ten perfect passes make up for one.
const CRASH_COST: u32 = FULL_CHARGE / 3;
const PERFECT_REFUND: u32 = CRASH_COST / 10;
/// The wall after a crash gives this many beats more.
const BEATS_TO_RECOVER: u32 = 2;
const POINTS_PER_BEAT_SAVED: u64 = 200;
pub const HARD_HOLE_FACTOR: u64 = 3;
/// The multiplier goes up by one for this many passes in a row.
const STREAK_PER_MULTIPLE: u32 = 3;
pub const HIGHEST_MULTIPLIER: u32 = 8;
const START: Pose = Pose { scale: 2.45, ..Pose::at(CENTRE) };

/// A version of how Endless deals, judges and scores. Each is kept exactly as released, for its replays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EndlessRules {
    V1,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Good,
    Perfect,
}

impl Grade {
    /// `None` is a crash.
    pub fn of(shape: &Polygon, ship: Pose, hole: Pose) -> Option<Self> {
        let fit = Fit::of(shape, ship, hole);
        [Self::Perfect, Self::Good].into_iter().find(|grade| fit.is_within(grade.allowance()))
    }

    /// The worst fit that earns it.
    pub const fn allowance(self) -> Fit {
        match self {
            Self::Good => Fit { distance: 40.0, twist: 0.25 },
            Self::Perfect => Fit { distance: 12.0, twist: 0.10 },
        }
    }

    pub fn points(self) -> u64 {
        match self {
            Self::Good => 100,
            Self::Perfect => 200,
        }
    }
}

/// A hole goes evenly from one pose to the other while its wall comes. Most have only one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hole {
    pub start: Pose,
    pub end: Pose,
}

impl Hole {
    fn still(pose: Pose) -> Self {
        Self { start: pose, end: pose }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HoleKind {
    Plain,
    Hard,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wall {
    /// From 0.
    pub number: u32,
    /// Beats from the wall before it, unless it is called or follows a crash.
    pub beats: u32,
    pub plain: Hole,
    pub hard: Option<Hole>,
}

impl Wall {
    pub fn holes(self) -> impl Iterator<Item = (HoleKind, Hole)> {
        [(HoleKind::Plain, self.plain)].into_iter().chain(self.hard.map(|hole| (HoleKind::Hard, hole)))
    }

    pub fn stage(self) -> Stage {
        Stage::of_wall(self.number)
    }
}

/// How one wall went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Passage {
    /// `None` is a crash.
    pub grade: Option<Grade>,
    /// The hole that the ship went through, or came nearest to.
    pub kind: HoleKind,
    pub hole: Pose,
    /// The ship as the wall found it.
    pub ship: Pose,
    pub beats_saved: u32,
    pub points: u64,
}

/// It keeps no history, since seeking in a replay keeps many copies of it.
#[derive(Clone, Debug)]
pub struct Endless {
    pub seed: Arc<str>,
    pub shape: Polygon,
    pub ship: Ship,
    /// Steps since the first input.
    pub steps: u64,
    pub wall: Wall,
    pub next_wall: Wall,
    pub charge: u32,
    pub streak: u32,
    pub score: u64,
    /// Beats since the first input.
    beat: f64,
    /// The beats on which the wall set out, on which it was due, and on which it will arrive.
    set_out: u32,
    due: u32,
    arrival: u32,
    /// How far the wall has come, from 0 to 1, after the last step and before it.
    approach: f64,
    approach_before: f64,
    /// The first hole takes hold of a ship that fits it, so that a newcomer cannot fly past.
    caught: bool,
    /// A call takes a fresh press.
    call_held: bool,
    dealer: Dealer,
}

impl Endless {
    pub fn new(seed: Arc<str>, shape: Polygon) -> Self {
        let mut dealer = Dealer::new(Self::seed_number(&seed), shape.clone());
        let (wall, next_wall) = (dealer.deal(), dealer.deal());
        Self {
            seed,
            shape,
            ship: Ship::new(START),
            steps: 0,
            wall,
            next_wall,
            charge: FULL_CHARGE,
            streak: 0,
            score: 0,
            beat: 0.0,
            set_out: 0,
            due: wall.beats,
            arrival: wall.beats,
            approach: 0.0,
            approach_before: 0.0,
            caught: false,
            call_held: false,
            dealer,
        }
    }

    /// Records are named after it, so it never changes.
    pub fn seed_number(seed: &str) -> u64 {
        seed.bytes().map(u64::from).fold(Checksum::START, Checksum::word).0
    }

    pub fn is_over(&self) -> bool {
        self.charge == 0
    }

    pub fn time(&self) -> Duration {
        TICK_RATE.time_of(self.steps)
    }

    pub fn result_so_far(&self) -> RunResult {
        RunResult { time: self.time(), score: self.score, ..RunResult::default() }
    }

    pub fn multiplier(&self) -> u32 {
        (1 + self.streak / STREAK_PER_MULTIPLE).min(HIGHEST_MULTIPLIER)
    }

    /// Beats since the first input, `alpha` of the way through the last step.
    pub fn beat(&self, alpha: f64) -> f64 {
        if self.is_over() { self.beat } else { (self.beat - (1.0 - alpha) * self.beats_per_step()).max(0.0) }
    }

    /// How far the wall has come, from 0 to 1, `alpha` of the way through the last step.
    pub fn approach(&self, alpha: f64) -> f64 {
        self.approach_before + (self.approach - self.approach_before) * alpha
    }

    pub fn beats_left(&self) -> f64 {
        f64::from(self.arrival) - self.beat
    }

    pub fn seconds_left(&self) -> f64 {
        self.beats_left() * self.wall.stage().seconds_per_beat()
    }

    /// Whether a call would bring the wall any sooner.
    pub fn can_call(&self) -> bool {
        self.wall.number > 0 && self.next_beat() < self.arrival
    }

    pub fn next_beat(&self) -> u32 {
        self.beat as u32 + 1
    }

    /// Where one of the wall's holes is on a given beat.
    pub fn hole_on(&self, hole: Hole, beat: f64) -> Pose {
        let share = (beat - f64::from(self.set_out)) / f64::from(self.due - self.set_out);
        hole.start.lerp(hole.end, share.max(0.0))
    }

    /// Where it will be when the wall arrives.
    pub fn hole_on_arrival(&self, hole: Hole) -> Pose {
        self.hole_on(hole, self.arrival.into())
    }

    /// Runs one tick. Before the first input and after the end nothing moves, and it gives false.
    pub fn step(&mut self, buttons: Buttons, events: &mut Vec<WorldEvent>) -> bool {
        if self.is_over() || (self.steps == 0 && !buttons.moves()) {
            return false;
        }
        let dt = TICK_RATE.length_of(self.steps);
        self.steps += 1;
        self.ship.step(if self.caught { Buttons::NONE } else { buttons }, Ship::DEFAULT_SPEED, FIELD, dt);
        self.catch_in_first_hole(events);

        let call_pressed = buttons.has(Buttons::CALL) && !self.call_held;
        self.call_held = buttons.has(Buttons::CALL);
        if call_pressed && self.can_call() {
            self.arrival = self.next_beat();
            events.push(WorldEvent::Called);
        }

        // The wall covers what is left of its way in the beats that are left, so a call speeds it up.
        let share_of_the_rest = (self.beats_per_step() / self.beats_left()).min(1.0);
        self.approach_before = self.approach;
        self.approach += (1.0 - self.approach) * share_of_the_rest;
        self.beat += self.beats_per_step();
        // Without this allowance for rounding, a wall that is due on a tick might come a tick late.
        if self.beats_left() < 1e-9 {
            self.meet_wall(events);
        }
        true
    }

    fn beats_per_step(&self) -> f64 {
        self.wall.stage().tempo() / 60.0 / TICK_RATE.hz()
    }

    fn catch_in_first_hole(&mut self, events: &mut Vec<WorldEvent>) {
        let hole = self.wall.plain.end;
        if self.wall.number == 0 && !self.caught && Grade::of(&self.shape, self.ship.pose, hole).is_some() {
            self.caught = true;
            self.ship.pose = hole;
            // A whole beat at least, so that the wall is seen to come.
            self.arrival = self.arrival.min(self.next_beat() + 1);
            events.push(WorldEvent::Called);
        }
    }

    fn meet_wall(&mut self, events: &mut Vec<WorldEvent>) {
        let passage = self.judge();
        self.score += passage.points;
        match passage.grade {
            Some(grade) => {
                self.streak += 1;
                if grade == Grade::Perfect {
                    self.charge = (self.charge + PERFECT_REFUND).min(FULL_CHARGE);
                }
            }
            None => {
                self.streak = 0;
                self.charge = self.charge.saturating_sub(CRASH_COST);
            }
        }
        events.push(WorldEvent::MetWall { passage, streak: self.streak, multiplier: self.multiplier() });
        if self.is_over() {
            self.ship = Ship::new(self.ship.pose);
            self.approach_before = self.approach;
            events.push(WorldEvent::OutOfCharge { at: self.ship.pose.position });
            return;
        }

        // Even a wreck is pulled through the hole, so the next one is always a fair way off.
        self.ship = Ship::new(passage.hole);
        self.caught = false;
        let stage_before = self.wall.stage();
        self.wall = std::mem::replace(&mut self.next_wall, self.dealer.deal());
        self.set_out = self.arrival;
        self.due = self.set_out + self.wall.beats + if passage.grade.is_none() { BEATS_TO_RECOVER } else { 0 };
        self.arrival = self.due;
        self.beat = self.beat.max(self.set_out.into());
        (self.approach, self.approach_before) = (0.0, 0.0);
        if self.wall.stage() != stage_before {
            events.push(WorldEvent::StageBegan(self.wall.stage()));
        }
    }

    /// The hole whose centre is nearest to the ship's. Holes are too far apart for the other to fit.
    pub fn nearest_hole(&self) -> (HoleKind, Hole) {
        let distance = |hole: Hole| self.hole_on_arrival(hole).position.distance(self.ship.pose.position);
        match self.wall.hard {
            Some(hard) if distance(hard) < distance(self.wall.plain) => (HoleKind::Hard, hard),
            _ => (HoleKind::Plain, self.wall.plain),
        }
    }

    fn judge(&self) -> Passage {
        let (kind, hole) = self.nearest_hole();
        let (hole, ship) = (self.hole_on_arrival(hole), self.ship.pose);
        let grade = Grade::of(&self.shape, ship, hole);
        // The beats that a crash adds are a kindness, and worth nothing.
        let beats_taken = self.arrival - self.set_out;
        let beats_saved = if self.caught { 0 } else { self.wall.beats.saturating_sub(beats_taken) };
        let factor = u64::from(self.multiplier()) * if kind == HoleKind::Hard { HARD_HOLE_FACTOR } else { 1 };
        let points =
            grade.map_or(0, |grade| (grade.points() + POINTS_PER_BEAT_SAVED * u64::from(beats_saved)) * factor);
        Passage { grade, kind, hole, ship, beats_saved, points }
    }
}

impl Simulation for Endless {
    fn setup(&self) -> Setup {
        Setup::Endless { rules: EndlessRules::V1, seed: self.seed.clone(), shape: self.shape.clone() }
    }

    fn advance(&mut self, buttons: Buttons, _: Duration, events: &mut Vec<WorldEvent>) -> bool {
        self.step(buttons, events)
    }

    fn checksum(&self) -> u64 {
        let counts = [self.charge, self.streak, self.wall.number, self.arrival].map(u64::from);
        let sum = counts.into_iter().chain([self.steps, self.score]).fold(Checksum::START, Checksum::word);
        self.wall.holes().fold(sum.pose(self.ship.pose).number(self.beat), |sum, (_, hole)| sum.pose(hole.end)).0
    }

    fn own_step_length(&self) -> Option<Duration> {
        Some(TICK_RATE.length_of(self.steps))
    }

    fn ship(&self) -> Option<&Ship> {
        Some(&self.ship)
    }

    fn result(&self) -> Option<RunResult> {
        self.is_over().then(|| self.result_so_far())
    }
}
