//! The race: get to each gate and dock against the clock, without touching anything red.

mod course;
pub mod gap;
mod glass;
pub mod guide;
#[cfg(test)]
mod journey_tests;
pub mod leg;
mod medal;
mod mover;
pub mod reach;
pub mod route;
pub mod terrain;
#[cfg(test)]
mod tests;
mod wind;

pub use course::{Advice, Course, Dock, RaceRules, Target};
pub use glass::{BrokenPanes, Glass, Pane};
pub use medal::{Medal, MedalTimes, as_shown};
pub use mover::Mover;
pub use wind::Wind;

use super::checksum::Checksum;
use super::fit::Fit;
use super::{Buttons, RunResult, Setup, Ship, Simulation, WorldEvent};
use crate::geometry::{Ball, Pose, Segment, Sweep};
use glam::DVec2;
use std::sync::Arc;
use std::time::Duration;

pub const PENALTY: Duration = Duration::from_secs(2);
/// After a crash, whatever moves passes through the ship for this long.
const SHIELD: Duration = Duration::from_secs(1);
/// After a crash no wind blows until the next key, and then it takes this long to come back.
const CALM: Duration = Duration::from_secs(1);

#[derive(Clone, Debug)]
pub struct Race {
    pub course: Arc<Course>,
    pub ship: Ship,
    pub balls: Vec<Ball>,
    /// Where each ball was before the last step.
    pub balls_before: Vec<DVec2>,
    /// Steps since the first input.
    pub steps: u64,
    pub crashes: u32,
    /// The time at each target reached.
    pub splits: Vec<Duration>,
    /// The target that was reached last, as a place in the course's list.
    pub last_target: Option<usize>,
    /// Where a crash puts the ship: as it was at the last target.
    pub checkpoint: Pose,
    /// The ship at the start of the step that reached that target, when it touched nothing.
    before_checkpoint: Pose,
    shielded_steps: u64,
    calm_steps: u64,
    pub broken_panes: BrokenPanes,
    /// One bit for each target, on a course that takes them in any order.
    reached_bits: u64,
}

impl Race {
    pub fn new(course: Arc<Course>) -> Self {
        Self {
            ship: Ship::new(course.start),
            balls: course.balls.clone(),
            balls_before: course.balls.iter().map(|ball| ball.position).collect(),
            steps: 0,
            crashes: 0,
            splits: Vec::new(),
            last_target: None,
            checkpoint: course.start,
            before_checkpoint: course.start,
            shielded_steps: 0,
            calm_steps: 0,
            broken_panes: BrokenPanes::default(),
            reached_bits: 0,
            course,
        }
    }

    pub fn has_reached(&self, target: usize) -> bool {
        if self.course.any_order { self.reached_bits >> target & 1 == 1 } else { target < self.splits.len() }
    }

    /// The targets that would count now, each with its place in the course's list.
    pub fn open_targets(&self) -> impl Iterator<Item = (usize, &Target)> {
        let (skipped, most) = if self.course.any_order { (0, usize::MAX) } else { (self.splits.len(), 1) };
        self.course.targets.iter().enumerate().skip(skipped).take(most).filter(|(place, _)| !self.has_reached(*place))
    }

    pub fn is_finished(&self) -> bool {
        self.splits.len() == self.course.targets.len()
    }

    pub fn is_running(&self) -> bool {
        self.steps > 0 && !self.is_finished()
    }

    pub fn time(&self) -> Duration {
        self.course.tick_rate().time_of(self.steps) + PENALTY * self.crashes
    }

    /// Steps since the first input, `alpha` of the way through the last one.
    pub fn steps_drawn(&self, alpha: f64) -> f64 {
        self.steps as f64 - if self.is_running() { 1.0 - alpha } else { 0.0 }
    }

    /// The clock that walls move by. It leaves out penalties, so that no wall ever jumps.
    pub fn seconds_flown(&self, alpha: f64) -> f64 {
        self.steps_drawn(alpha) / self.course.tick_rate().hz()
    }

    /// How much of the shield is left, from 0 to 1.
    pub fn shield(&self) -> f64 {
        self.shielded_steps as f64 / self.course.tick_rate().count_in(SHIELD) as f64
    }

    pub fn speed(&self) -> f64 {
        self.course.speed(self.ship.pose.scale)
    }

    /// What the wind adds to the ship's velocity.
    pub fn drift(&self) -> DVec2 {
        let calm = self.calm_steps as f64 / self.course.tick_rate().count_in(CALM) as f64;
        self.course.drift(self.ship.pose) * (1.0 - calm)
    }

    /// Runs one tick. Before the first input and after the finish nothing moves, and it gives false.
    pub fn step(&mut self, buttons: Buttons, events: &mut Vec<WorldEvent>) -> bool {
        if self.is_finished() || (self.steps == 0 && !buttons.moves()) {
            return false;
        }
        let course = self.course.clone();
        // By the race's own count, so that a run does not depend on when it began.
        let dt = course.tick_rate().length_of(self.steps);
        self.steps += 1;
        self.ship.step_in_wind(buttons, self.speed(), self.drift(), course.size, dt);
        if buttons.moves() || self.calm_steps < course.tick_rate().count_in(CALM) {
            self.calm_steps = self.calm_steps.saturating_sub(1);
        }
        for (ball, before) in self.balls.iter_mut().zip(&mut self.balls_before) {
            *before = ball.position;
            let journey = ball.travel_among(dt.as_secs_f64(), &course.ball_bounds);
            events.extend(journey.last_bounce.map(|at| WorldEvent::Bounced { at }));
        }

        let sweep = Sweep::new(&course.shape, self.ship.previous, self.ship.pose);
        let crash_time = self.meet_glass(&sweep, self.first_touch(&sweep), events);
        self.shielded_steps = self.shielded_steps.saturating_sub(1);
        self.pass_gates(&sweep, crash_time, events);
        match crash_time {
            _ if self.is_finished() => {}
            Some(time) => self.crash(time, events),
            None => self.dock(events),
        }
        if self.is_finished() {
            events.push(WorldEvent::Finished { at: self.checkpoint.position });
            self.come_to_rest();
        }
        true
    }

    /// When in the last step the ship first touched something red.
    fn first_touch(&self, sweep: &Sweep) -> Option<f64> {
        let wall = sweep.wall_contact(&self.course.walls).map(|(time, _)| time);
        if self.shielded_steps > 0 {
            return wall;
        }
        let ball_contact = |(ball, &before): (&Ball, &DVec2)| {
            sweep.contact(Segment::circle(before, ball.radius), ball.position - before)
        };
        let step_seconds = self.course.tick_rate().hz().recip();
        let mover_contact = |mover: &Mover| {
            let wall_at = |time: f64| mover.at(((self.steps - 1) as f64 + time) * step_seconds);
            sweep.contact_with_moving(wall_at, mover.top_speed() * step_seconds)
        };
        let balls = self.balls.iter().zip(&self.balls_before).filter_map(ball_contact);
        balls.chain(self.course.movers.iter().filter_map(mover_contact)).chain(wall).min_by(f64::total_cmp)
    }

    /// Each unbroken pane that the sweep touches, with the time and its place, the earliest first.
    fn touched_panes(&self, sweep: &Sweep) -> Vec<(f64, usize, Pane)> {
        let whole =
            self.course.glass.near(sweep.bounds()).into_iter().filter(|&(place, _)| !self.broken_panes.has(place));
        let mut touched: Vec<_> =
            whole.filter_map(|(place, pane)| Some((sweep.contact(pane.wall, DVec2::ZERO)?, place, pane))).collect();
        touched.sort_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
        touched
    }

    /// Breaks panes until the ship crashes. Gives the time of that crash, which may now be at a pane.
    fn meet_glass(&mut self, sweep: &Sweep, crash_time: Option<f64>, events: &mut Vec<WorldEvent>) -> Option<f64> {
        for (time, place, pane) in self.touched_panes(sweep) {
            let ship = self.ship.drawn(time);
            if crash_time.is_some_and(|crash| crash <= time) {
                break;
            } else if ship.scale < pane.scale {
                return Some(time);
            }
            self.broken_panes.add(place);
            events.push(WorldEvent::Shattered { pane: pane.wall, ship: ship.position });
        }
        crash_time
    }

    /// One step may pass several. A gate that is touched only after a crash does not count.
    fn pass_gates(&mut self, sweep: &Sweep, crash_time: Option<f64>, events: &mut Vec<WorldEvent>) {
        let touched = |(place, target): (usize, &Target)| {
            let Target::Gate(gate) = target else { return None };
            let time = sweep.contact(*gate, DVec2::ZERO).filter(|&time| crash_time.is_none_or(|crash| time < crash))?;
            Some((time, place))
        };
        while let Some((time, place)) =
            self.open_targets().filter_map(touched).min_by(|one, other| one.0.total_cmp(&other.0))
        {
            self.reach(place, self.ship.drawn(time), events);
        }
    }

    fn dock(&mut self, events: &mut Vec<WorldEvent>) {
        let fitted = |(place, target): (usize, &Target)| match target {
            Target::Dock(dock) if Fit::of(&self.course.shape, self.ship.pose, dock.pose).docks() => {
                Some((place, dock.pose))
            }
            _ => None,
        };
        let docked = self.open_targets().find_map(fitted);
        if let Some((place, pose)) = docked {
            self.reach(place, pose, events);
        }
    }

    fn reach(&mut self, target: usize, pose: Pose, events: &mut Vec<WorldEvent>) {
        let at = self.course.targets[target].line().nearest(pose.position);
        events.push(WorldEvent::ReachedTarget { at, earlier_targets: self.splits.len() });
        self.splits.push(self.time());
        self.last_target = Some(target);
        self.checkpoint = pose;
        self.before_checkpoint = self.ship.previous;
        if self.course.any_order {
            self.reached_bits |= 1 << target;
        }
    }

    fn crash(&mut self, time: f64, events: &mut Vec<WorldEvent>) {
        events.push(WorldEvent::Crashed { at: self.ship.drawn(time).position });
        // A ship can touch a gate and a wall at once, and from there it would crash for ever. This is
        // settled only now, since the checkpoint is part of the checksum of runs that never go back to it.
        let standing = Sweep::new(&self.course.shape, self.checkpoint, self.checkpoint);
        if standing.wall_contact(&self.course.walls).is_some() || !self.touched_panes(&standing).is_empty() {
            self.checkpoint = self.before_checkpoint;
        }
        self.ship = Ship::new(self.checkpoint);
        self.shielded_steps = self.course.tick_rate().count_in(SHIELD);
        self.calm_steps = self.course.tick_rate().count_in(CALM);
        self.crashes += 1;
    }

    /// Leaves nothing to interpolate.
    fn come_to_rest(&mut self) {
        self.ship = Ship::new(self.checkpoint);
        self.shielded_steps = 0;
        self.balls_before = self.balls.iter().map(|ball| ball.position).collect();
    }
}

impl Simulation for Race {
    fn setup(&self) -> Setup {
        Setup::Race(self.course.clone())
    }

    fn advance(&mut self, buttons: Buttons, _: Duration, events: &mut Vec<WorldEvent>) -> bool {
        self.step(buttons, events)
    }

    fn checksum(&self) -> u64 {
        let counts = [self.steps, self.crashes.into(), self.shielded_steps, self.splits.len() as u64];
        let sum = counts.into_iter().fold(Checksum::START, Checksum::word).pose(self.ship.pose);
        let sum = self.balls.iter().fold(sum, Checksum::ball);
        match self.course.rules {
            RaceRules::V1 => sum.0,
            RaceRules::V2 => sum.word(self.reached_bits).pose(self.checkpoint).0,
            RaceRules::V3 => {
                self.broken_panes.add_to(sum.word(self.reached_bits).pose(self.checkpoint).word(self.calm_steps)).0
            }
        }
    }

    fn own_step_length(&self) -> Option<Duration> {
        Some(self.course.tick_rate().length_of(self.steps))
    }

    fn ship(&self) -> Option<&Ship> {
        Some(&self.ship)
    }

    fn targets_reached(&self) -> usize {
        self.splits.len()
    }

    fn result(&self) -> Option<RunResult> {
        self.is_finished().then(|| RunResult { time: self.time(), splits: self.splits.clone(), ..RunResult::default() })
    }
}
