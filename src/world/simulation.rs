//! What every world has in common, so that one recorder and one player serve them all.

use super::endless::{Endless, EndlessRules};
use super::race::Race;
use super::swarm::Swarm;
use super::track::{Dance, Scorecard, Track};
use super::{Buttons, Command, Course, Flight, Ship, WorldEvent};
use crate::geometry::Polygon;
use std::sync::Arc;
use std::time::Duration;

/// Everything that a world starts from.
#[derive(Clone, Debug)]
pub enum Setup {
    Flight { shape: Polygon, speed: f64 },
    Race(Arc<Course>),
    Endless { rules: EndlessRules, seed: Arc<str>, shape: Polygon },
    Swarm { balls: usize },
    Track { track: Arc<Track>, practised_part: Option<usize> },
}

impl Setup {
    /// Whether a run of it can fly beside another, so that its ship's path is worth keeping.
    pub fn makes_a_ghost(&self) -> bool {
        matches!(self, Self::Race(_))
    }
}

pub trait Simulation {
    /// What makes this world again. It is asked for before the first step.
    fn setup(&self) -> Setup;

    /// Runs one step. False if the world was waiting to start or was over, and so did not move.
    fn advance(&mut self, buttons: Buttons, dt: Duration, events: &mut Vec<WorldEvent>) -> bool;

    fn checksum(&self) -> u64;

    fn apply(&mut self, _command: Command) {}

    /// The length of the next step, in a world that counts its own ticks and takes no notice of `dt`.
    fn own_step_length(&self) -> Option<Duration> {
        None
    }

    fn ship(&self) -> Option<&Ship> {
        None
    }

    /// Only a race has any.
    fn targets_reached(&self) -> usize {
        0
    }

    /// How the run came out, once it is over. Some worlds never are.
    fn result(&self) -> Option<RunResult> {
        None
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RunResult {
    pub time: Duration,
    /// The time at each target of a race.
    pub splits: Vec<Duration>,
    /// Always zero in a race.
    pub score: u64,
    /// Only a track has one.
    pub card: Option<Scorecard>,
}

impl RunResult {
    pub fn beats(&self, other: &Self) -> bool {
        self.score > other.score || (self.score == other.score && self.time < other.time)
    }
}

/// Any one of the worlds, for code that learns which from a file.
#[derive(Clone, Debug)]
pub enum World {
    Flight(Flight),
    Race(Box<Race>),
    Endless(Box<Endless>),
    Swarm(Swarm),
    Track(Box<Dance>),
}

impl World {
    pub fn new(setup: Setup) -> Self {
        match setup {
            Setup::Flight { shape, speed } => Self::Flight(Flight::new(shape, speed)),
            Setup::Race(course) => Self::Race(Box::new(Race::new(course))),
            Setup::Endless { rules: EndlessRules::V1, seed, shape } => {
                Self::Endless(Box::new(Endless::new(seed, shape)))
            }
            Setup::Swarm { balls } => Self::Swarm(Swarm::new(balls)),
            Setup::Track { track, practised_part } => Self::Track(Box::new(Dance::new(track, practised_part))),
        }
    }

    pub fn simulation(&self) -> &dyn Simulation {
        match self {
            Self::Flight(flight) => flight,
            Self::Race(race) => race.as_ref(),
            Self::Endless(endless) => endless.as_ref(),
            Self::Track(dance) => dance.as_ref(),
            Self::Swarm(swarm) => swarm,
        }
    }

    pub fn simulation_mut(&mut self) -> &mut dyn Simulation {
        match self {
            Self::Flight(flight) => flight,
            Self::Race(race) => race.as_mut(),
            Self::Endless(endless) => endless.as_mut(),
            Self::Track(dance) => dance.as_mut(),
            Self::Swarm(swarm) => swarm,
        }
    }
}

/// The time from each target to the next, given the time at each.
pub fn legs_of(splits: &[Duration]) -> Vec<Duration> {
    splits
        .iter()
        .zip([&Duration::ZERO].into_iter().chain(splits))
        .map(|(end, start)| end.saturating_sub(*start))
        .collect()
}
