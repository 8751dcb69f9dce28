//! The race: fly to each dock in turn and twist to fit it.

mod medal;
#[cfg(test)]
mod tests;

pub use medal::Medal;

use super::checksum::Checksum;
use super::fit::Fit;
use super::{Buttons, Course, RunResult, Setup, Ship, Simulation, WorldEvent};
use crate::geometry::{Ball, Pose, Segment, Sweep};
use crate::time::Rate;
use glam::DVec2;
use std::sync::Arc;
use std::time::Duration;

pub const TICK_RATE: Rate = Rate::from_hz(60);
pub const PENALTY: Duration = Duration::from_secs(2);
/// Steps after a crash in which balls pass through the ship.
pub const SHIELD_STEPS: u32 = 60;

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
    pub shield: u32,
    /// The time at each dock reached.
    pub splits: Vec<Duration>,
}

impl Race {
    pub fn new(course: Arc<Course>) -> Self {
        Self {
            ship: Ship::new(course.start),
            balls: course.balls.clone(),
            balls_before: course.balls.iter().map(|ball| ball.position).collect(),
            steps: 0,
            crashes: 0,
            shield: 0,
            splits: Vec::new(),
            course,
        }
    }

    /// The dock to fly to, until the race is finished.
    pub fn next_dock(&self) -> Option<Pose> {
        self.course.docks.get(self.splits.len()).map(|dock| dock.pose)
    }

    pub fn last_dock(&self) -> Pose {
        self.splits.len().checked_sub(1).map_or(self.course.start, |last| self.course.docks[last].pose)
    }

    pub fn is_finished(&self) -> bool {
        self.next_dock().is_none()
    }

    pub fn is_running(&self) -> bool {
        self.steps > 0 && !self.is_finished()
    }

    pub fn time(&self) -> Duration {
        TICK_RATE.time_of(self.steps) + PENALTY * self.crashes
    }

    /// Runs one tick. Before the first input and after the finish nothing moves, and it gives false.
    pub fn step(&mut self, buttons: Buttons, events: &mut Vec<WorldEvent>) -> bool {
        let Some(dock) = self.next_dock().filter(|_| self.steps > 0 || buttons.moves()) else { return false };
        // By the race's own count, so that a run does not depend on when it began.
        let dt = TICK_RATE.length_of(self.steps);
        self.steps += 1;
        self.ship.step(buttons, Ship::DEFAULT_SPEED, dt);
        for (ball, before) in self.balls.iter_mut().zip(&mut self.balls_before) {
            *before = ball.position;
            let journey = ball.travel_among(dt.as_secs_f64(), &self.course.ball_bounds);
            events.extend(journey.last_bounce.map(|at| WorldEvent::Bounced { at }));
        }

        let touch = self.first_touch();
        self.shield = self.shield.saturating_sub(1);
        if let Some(time) = touch {
            events.push(WorldEvent::Crashed { at: self.ship.drawn(time).position });
            (self.ship, self.shield) = (Ship::new(self.last_dock()), SHIELD_STEPS);
            self.crashes += 1;
        } else if Fit::of(&self.course.shape, self.ship.pose, dock).docks() {
            events.push(WorldEvent::Docked { at: dock.position, dock: self.splits.len() });
            self.splits.push(self.time());
            if self.is_finished() {
                events.push(WorldEvent::Finished { at: dock.position });
                self.come_to_rest(dock);
            }
        }
        true
    }

    fn first_touch(&self) -> Option<f64> {
        let sweep = Sweep::new(&self.course.shape, self.ship.previous, self.ship.pose);
        let wall = sweep.wall_contact(&self.course.walls).map(|(time, _)| time);
        if self.shield > 0 {
            return wall;
        }
        let balls = self.balls.iter().zip(&self.balls_before);
        let balls = balls
            .filter_map(|(ball, &before)| sweep.contact(Segment::circle(before, ball.radius), ball.position - before));
        balls.chain(wall).min_by(f64::total_cmp)
    }

    /// Leaves nothing to interpolate.
    fn come_to_rest(&mut self, dock: Pose) {
        (self.ship, self.shield) = (Ship::new(dock), 0);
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
        let counts = [self.steps, self.crashes.into(), self.shield.into(), self.splits.len() as u64];
        let sum = counts.into_iter().fold(Checksum::START, Checksum::word).pose(self.ship.pose);
        self.balls.iter().fold(sum, Checksum::ball).0
    }

    fn own_step_length(&self) -> Option<Duration> {
        Some(TICK_RATE.length_of(self.steps))
    }

    fn ship(&self) -> Option<&Ship> {
        Some(&self.ship)
    }

    fn result(&self) -> Option<RunResult> {
        self.is_finished().then(|| RunResult { time: self.time(), splits: self.splits.clone(), score: 0 })
    }
}
