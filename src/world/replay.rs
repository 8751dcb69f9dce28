//! A run as data: how the world was set up, and what each step was given.

use super::{Buttons, Command, Setup, World, WorldEvent};
use crate::time::Rate;
use std::sync::Arc;
use std::time::Duration;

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

/// What a replay says about its run, that playing it cannot show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// Something gave the player more time, such as slow motion.
    pub practice: bool,
    /// The player left a run of Endless before its end. It counts with the score that it had.
    pub given_up: bool,
    /// An assist was on. The run counts, among records of its own.
    pub assisted: bool,
}

impl Marks {
    /// The word for the mark that matters most, if there is any.
    pub fn label(self) -> Option<&'static str> {
        let labels = [(self.practice, "practice"), (self.assisted, "assisted"), (self.given_up, "given up")];
        labels.into_iter().find_map(|(is_set, label)| is_set.then_some(label))
    }
}

#[derive(Debug)]
pub struct Replay {
    pub setup: Setup,
    pub entries: Vec<Entry>,
    pub length: Duration,
    /// False if the recording was cut off.
    pub complete: bool,
    pub marks: Marks,
    /// The name that the player gave when they shared it.
    pub author: Option<String>,
}

/// A position in a replay, and the world there. A clone is a bookmark.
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
    steps_of_entry: u32,
}

impl Playhead {
    pub fn new(replay: Arc<Replay>) -> Self {
        Self {
            world: World::new(replay.setup.clone()),
            time: Duration::ZERO,
            steps: 0,
            last_step: Duration::ZERO,
            differs: None,
            replay,
            entry: 0,
            steps_of_entry: 0,
        }
    }

    /// Runs the next step, and whatever was recorded before it. False at the end.
    pub fn step(&mut self, events: &mut Vec<WorldEvent>) -> bool {
        let steps_before = self.steps;
        while self.steps == steps_before && self.play_one(events) {}
        self.steps > steps_before
    }

    /// Does the smallest piece of work there is: one step, one command or one check. False at the end.
    pub fn play_one(&mut self, events: &mut Vec<WorldEvent>) -> bool {
        let Some(&entry) = self.replay.entries.get(self.entry) else { return false };
        let world = self.world.simulation_mut();
        match entry {
            Entry::Steps { count, buttons, pace } => {
                let dt = pace.after(self.steps_of_entry).length(1);
                world.advance(buttons, dt, events);
                self.time += dt;
                self.last_step = dt;
                self.steps += 1;
                self.steps_of_entry += 1;
                if self.steps_of_entry < count {
                    return true;
                }
            }
            Entry::Command(command) => world.apply(command),
            Entry::Checksum(recorded) => {
                if world.checksum() != recorded {
                    let is_last = self.entry + 1 == self.replay.entries.len();
                    self.differs.get_or_insert(second_at(self.time, is_last));
                }
            }
        }
        self.entry += 1;
        self.steps_of_entry = 0;
        true
    }
}

/// The second that a checksum at `time` closes. All but the last are taken just after a whole one.
fn second_at(time: Duration, last: bool) -> u64 {
    time.as_secs() + u64::from(last && time.subsec_nanos() > 0)
}
