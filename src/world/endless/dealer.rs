//! Makes the walls of a run from its seed. Nothing that the player does changes them.

use super::stage::{Idea, Stage, WALLS_PER_STAGE};
use super::{Grade, Hole, START, Wall};
use crate::geometry::{FIELD, Polygon, Pose, Random};
use crate::world::Ship;
use crate::world::keys_needed::{Axis, one_hand_can_hold, seconds_needed, twist_keys};
use glam::DVec2;
use std::f64::consts::TAU;

/// A few sizes and angles, far enough apart to be told at a glance.
const SCALES: [f64; 3] = [1.5, 2.45, 4.0];
const TURNS: [f64; 6] = [-135.0, -90.0, -45.0, 45.0, 90.0, 135.0];
const LEAN: f64 = 35.0;
/// Holes keep clear of the edges, and of the score and the hints.
const MARGIN: DVec2 = DVec2::new(40.0, 76.0);
/// A hole is at least this far from where the ship is. That is over three times what a pass forgives.
const NEAREST: f64 = 130.0;
/// A plain hole is at most this many seconds from the last, however much time the wall gives.
const LONGEST_WAY: f64 = 1.5;
/// How far a restless hole drifts, in units, or spins, in degrees, while its wall comes.
const DRIFT: f64 = 130.0;
const SPIN: f64 = 45.0;
/// Holes that are tried before the wall gets another beat, or goes without a second hole.
const TRIES: u32 = 60;
/// The first wall waits this long for somebody who is still finding the keys.
const FIRST_WALL_BEATS: u32 = 14;
/// The first wall of a stage leaves this much more time, to take in what is new.
const BEATS_TO_LEARN: u32 = 2;

#[derive(Clone, Debug)]
pub struct Dealer {
    random: Random,
    shape: Polygon,
    dealt: u32,
    /// The pose of the last wall's plain hole, from which the next is twisted.
    last_hole: Pose,
    /// The extremes of where the last wall can leave the ship: in either hole, early or on time.
    places: Vec<Pose>,
}

impl Dealer {
    pub fn new(seed: u64, shape: Polygon) -> Self {
        Self { random: Random::new(seed), shape, dealt: 0, last_hole: START, places: vec![START] }
    }

    pub fn deal(&mut self) -> Wall {
        let number = self.dealt;
        let wall = if number == 0 { self.first_wall() } else { self.later_wall(number) };
        self.dealt += 1;
        self.last_hole = wall.plain.end;
        self.places = wall.holes().flat_map(|(_, hole)| [hole.start, hole.end]).collect();
        wall
    }

    /// Straight to one side, so that one arrow reaches it.
    fn first_wall(&mut self) -> Wall {
        let side = if self.random.chance(0.5) { 1.0 } else { -1.0 };
        let pose = Pose { position: START.position + DVec2::X * side * 280.0, ..START };
        Wall { number: 0, beats: FIRST_WALL_BEATS, plain: Hole::still(pose), hard: None }
    }

    fn later_wall(&mut self, number: u32) -> Wall {
        let stage = Stage::of_wall(number);
        let seconds_in = |beats: u32| f64::from(beats) * stage.seconds_per_beat() - stage.slack();
        let mut beats = stage.beats();
        let plain = loop {
            // Where a bar more has not helped, the hole only moves. With time enough, that always works out.
            let with_twists = beats < stage.beats() + 4;
            if let Some(hole) = (0..TRIES).find_map(|_| self.try_plain_hole(stage, seconds_in(beats), with_twists)) {
                break hole;
            }
            beats += 1;
        };
        // The hard hole may take a quarter of the slack too.
        let hard_seconds = seconds_in(beats) + stage.slack() / 4.0;
        let has_two = plain.start == plain.end && self.random.chance(stage.chance_of(Idea::TwoHoles, 0.75));
        let hard =
            if has_two { (0..TRIES).find_map(|_| self.try_hard_hole(stage, plain.end, hard_seconds)) } else { None };
        let teaches = number.is_multiple_of(WALLS_PER_STAGE) && stage.idea() != Idea::Speed;
        Wall { number, beats: beats + if teaches { BEATS_TO_LEARN } else { 0 }, plain, hard }
    }

    fn try_plain_hole(&mut self, stage: Stage, seconds: f64, with_twists: bool) -> Option<Hole> {
        let mut end = self.moved(self.last_hole, seconds.min(LONGEST_WAY));
        if with_twists && !stage.twists().is_empty() {
            let first = stage.new_twist().unwrap_or_else(|| self.random.pick(stage.twists()));
            end = self.twisted(end, first)?;
            if self.random.chance(stage.chance_of(Idea::TwoTwists, 0.5)) {
                let second = Some(self.random.pick(stage.twists())).filter(|&second| second != first)?;
                end = self.twisted(end, second)?;
            }
        }
        let mut start = end;
        if with_twists && self.random.chance(stage.chance_of(Idea::RestlessHoles, 0.2)) {
            match self.random.chance(0.5) {
                true => start.position += DVec2::from_angle(self.random.between(0.0, TAU)) * DRIFT,
                false => start.turn(self.random.pick(&[-SPIN, SPIN])),
            }
        }
        (self.is_fair(end, seconds) && self.is_clear(start)).then_some(Hole { start, end })
    }

    /// It is further than the plain hole, or more twisted.
    fn try_hard_hole(&mut self, stage: Stage, plain: Pose, seconds: f64) -> Option<Hole> {
        let mut pose = self.moved(Pose { position: self.last_hole.position, ..plain }, seconds);
        let more_twisted = self.random.chance(0.5);
        if more_twisted {
            let unused = |twist: &Axis| twist.seconds(self.last_hole, plain, 1.0) == 0.0;
            let twist = Some(self.random.pick(stage.twists())).filter(unused)?;
            pose = self.twisted(pose, twist)?;
        }
        let way = |to: Pose| to.position.distance(self.last_hole.position);
        let is_harder = way(pose) > way(plain) + if more_twisted { 0.0 } else { NEAREST / 2.0 };
        let apart = pose.position.distance(plain.position) > self.shape.reach(pose) + self.shape.reach(plain);
        (is_harder && apart && self.is_fair(pose, seconds)).then(|| Hole::still(pose))
    }

    /// Somewhere else, in the outer third of what the ship can reach in `seconds`.
    fn moved(&mut self, pose: Pose, seconds: f64) -> Pose {
        let distance = self.random.between(0.65, 1.0) * seconds * Ship::DEFAULT_SPEED;
        Pose { position: pose.position + DVec2::from_angle(self.random.between(0.0, TAU)) * distance, ..pose }
    }

    /// `None` if a ship that left the twist out would pass all the same.
    fn twisted(&mut self, pose: Pose, twist: Axis) -> Option<Pose> {
        let mut twisted = pose;
        let mut other_lean = |lean: f64| if lean == 0.0 { self.random.pick(&[-LEAN, LEAN]) } else { 0.0 };
        match twist {
            Axis::LeanX => twisted.skew_x = other_lean(pose.skew_x),
            Axis::LeanY => twisted.skew_y = other_lean(pose.skew_y),
            Axis::Size => twisted.scale = self.random.pick(&SCALES),
            _ => twisted.turn(self.random.pick(&TURNS)),
        }
        Grade::of(&self.shape, pose, twisted).is_none().then_some(twisted)
    }

    /// Whether one hand can reach it in time from wherever the last wall left the ship.
    fn is_fair(&self, hole: Pose, seconds: f64) -> bool {
        let reaches = |&from: &Pose| {
            seconds_needed(from, hole, Ship::DEFAULT_SPEED) <= seconds && one_hand_can_hold(twist_keys(from, hole), 2)
        };
        self.is_clear(hole) && self.places.iter().all(reaches)
    }

    /// Whether it is wholly in sight, and away from the ship.
    fn is_clear(&self, hole: Pose) -> bool {
        let in_sight =
            self.shape.at(hole).all(|corner| corner.cmpge(MARGIN).all() && corner.cmple(FIELD - MARGIN).all());
        in_sight && self.places.iter().all(|place| place.position.distance(hole.position) >= NEAREST)
    }
}
