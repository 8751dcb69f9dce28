//! A run as data: how the world was set up, and what each step was given.

use super::race::Race;
use super::swarm::Swarm;
use super::{Buttons, Command, Course, Flight, WorldEvent};
use crate::geometry::{Polygon, Pose};
use crate::time::Rate;
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, Debug)]
pub enum Setup {
    Flight { shape: Polygon, speed: f64 },
    Race(Arc<Course>),
    Swarm { balls: usize },
}

/// How long steps are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Ticks from number `next` on. They differ by a nanosecond, in a way that follows from the rate.
    Ticks {
        rate: Rate,
        next: u64,
    },
    Every(Duration),
}

impl Pace {
    /// The length of the next `steps` steps together.
    pub fn length(self, steps: u32) -> Duration {
        match self {
            Self::Ticks { rate, next } => rate.time_of(next + u64::from(steps)) - rate.time_of(next),
            Self::Every(dt) => dt.saturating_mul(steps),
        }
    }

    pub fn after(self, steps: u32) -> Self {
        match self {
            Self::Ticks { rate, next } => Self::Ticks { rate, next: next + u64::from(steps) },
            every => every,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Entry {
    /// At least one.
    Steps {
        count: u32,
        buttons: Buttons,
        pace: Pace,
    },
    Command(Command),
    Checksum(u64),
}

#[derive(Debug)]
pub struct Replay {
    pub setup: Setup,
    pub entries: Vec<Entry>,
    pub length: Duration,
    /// False if the recording was cut off.
    pub complete: bool,
}

#[derive(Clone, Debug)]
pub enum World {
    Flight(Flight),
    Race(Race),
    Swarm(Swarm),
}

impl World {
    pub fn checksum(&self) -> u64 {
        match self {
            Self::Flight(flight) => flight.checksum(),
            Self::Race(race) => race.checksum(),
            Self::Swarm(swarm) => swarm.checksum(),
        }
    }
}

/// A place in a replay, and the world there. A clone is a bookmark.
#[derive(Clone, Debug)]
pub struct Playhead {
    pub world: World,
    pub time: Duration,
    pub steps: u64,
    pub last_step: Duration,
    /// The first second in which the world was not as recorded.
    pub differs: Option<u64>,
    replay: Arc<Replay>,
    entry: usize,
    /// Steps of that entry that have run.
    done: u32,
}

impl Playhead {
    pub fn new(replay: Arc<Replay>) -> Self {
        let world = match replay.setup.clone() {
            Setup::Flight { shape, speed } => World::Flight(Flight::new(shape, speed)),
            Setup::Race(course) => World::Race(Race::new(course)),
            Setup::Swarm { balls } => World::Swarm(Swarm::new(balls)),
        };
        Self {
            world,
            time: Duration::ZERO,
            steps: 0,
            last_step: Duration::ZERO,
            differs: None,
            replay,
            entry: 0,
            done: 0,
        }
    }

    /// Runs the next step, and whatever was recorded before it. False at the end.
    pub fn step(&mut self, events: &mut Vec<WorldEvent>) -> bool {
        while let Some(&entry) = self.replay.entries.get(self.entry) {
            match (entry, &mut self.world) {
                (Entry::Steps { count, buttons, pace }, _) if self.done < count => {
                    self.run(buttons, pace.after(self.done).length(1), events);
                    return true;
                }
                (Entry::Command(command), World::Flight(flight)) => flight.apply(command),
                (Entry::Command(command), World::Swarm(swarm)) => swarm.apply(command),
                (Entry::Checksum(recorded), world) if world.checksum() != recorded => {
                    self.differs.get_or_insert(second_at(self.time, self.entry + 1 == self.replay.entries.len()));
                }
                _ => {}
            }
            (self.entry, self.done) = (self.entry + 1, 0);
        }
        false
    }

    fn run(&mut self, buttons: Buttons, dt: Duration, events: &mut Vec<WorldEvent>) {
        match &mut self.world {
            World::Flight(flight) => flight.step(buttons, dt),
            World::Race(race) => drop(race.step(buttons, events)),
            World::Swarm(swarm) => swarm.step(dt),
        }
        (self.time, self.last_step) = (self.time + dt, dt);
        self.steps += 1;
        self.done += 1;
    }
}

/// The second that a checksum at `time` closes. All but the last are taken just after a whole one.
fn second_at(time: Duration, last: bool) -> u64 {
    time.as_secs() + u64::from(last && time.subsec_nanos() > 0)
}

/// A finished race whose replay has been checked.
#[derive(Debug)]
pub struct FinishedRun {
    pub replay: Arc<Replay>,
    pub time: Duration,
    pub splits: Vec<Duration>,
    /// Each step's poses, before and after.
    path: Vec<[Pose; 2]>,
}

impl FinishedRun {
    /// Plays `replay`, which must finish `course`.
    pub fn check(replay: Replay, course: &Course) -> Result<Self, String> {
        if !matches!(&replay.setup, Setup::Race(raced) if raced.fingerprint() == course.fingerprint()) {
            return Err("it is not a race on this course".into());
        }
        let (mut player, mut path) = (Playhead::new(Arc::new(replay)), Vec::new());
        while player.step(&mut Vec::new())
            && let World::Race(race) = &player.world
        {
            path.push([race.ship.previous, race.ship.pose]);
        }
        match (player.differs, player.world) {
            (Some(second), _) => Err(format!("second {second} differs from what was recorded")),
            (None, World::Race(race)) if race.is_finished() => {
                Ok(Self { replay: player.replay, time: race.time(), splits: race.splits, path })
            }
            _ => Err("it does not finish the course".into()),
        }
    }

    /// Where the ship was drawn, `alpha` of the way through step number `step`, counted from 1.
    pub fn pose(&self, step: u64, alpha: f64) -> Option<Pose> {
        self.path.get(step.checked_sub(1)? as usize).map(|[from, to]| from.lerp(*to, alpha))
    }
}
