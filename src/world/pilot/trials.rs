//! Many runs of one pilot on one course, which is how medal times are set and checked.

use super::{RacePilot, Skill};
use crate::world::Buttons;
use crate::world::race::{Course, Race};
use rayon::prelude::*;
use std::sync::Arc;
use std::time::Duration;

/// A run that has not finished by then counts as taking this long.
const LONGEST_RUN: Duration = Duration::from_secs(180);

/// The buttons of each step of a run that a beginner can learn from: a model pilot's, with no crash in it.
pub fn steady_run(course: &Arc<Course>) -> Option<Vec<Buttons>> {
    let fly = |(skill, seed)| {
        let (mut race, mut pilot, mut steps) =
            (Race::new(course.clone()), RacePilot::new(course, skill, seed), Vec::new());
        while !race.is_finished() && race.crashes == 0 && race.time() < LONGEST_RUN {
            let buttons = pilot.buttons(&race);
            race.step(buttons, &mut Vec::new());
            steps.push(buttons);
        }
        race.is_finished().then_some(steps)
    };
    let attempts =
        [Skill::Novice, Skill::Practised].into_iter().flat_map(|skill| (0..4).map(move |seed| (skill, seed)));
    attempts.chain([(Skill::Perfect, 0)]).find_map(fly)
}

pub struct Trials {
    /// In the order of their seeds, from 0.
    pub times: Vec<Duration>,
    /// The share of all their steps in which the ship did not move from its place.
    pub standing_still: f64,
    pub crashes_per_run: f64,
}

impl Trials {
    pub fn fly(course: &Arc<Course>, skill: Skill, runs: u64) -> Self {
        let fly = |seed| {
            let (mut race, mut pilot, mut still_steps) =
                (Race::new(course.clone()), RacePilot::new(course, skill, seed), 0);
            while !race.is_finished() && race.time() < LONGEST_RUN {
                race.step(pilot.buttons(&race), &mut Vec::new());
                still_steps += u64::from(race.ship.previous.position == race.ship.pose.position);
            }
            (race, still_steps)
        };
        let (races, still_steps): (Vec<Race>, Vec<u64>) = (0..runs).into_par_iter().map(fly).unzip();
        Self {
            times: races.iter().map(Race::time).collect(),
            standing_still: still_steps.iter().sum::<u64>() as f64
                / races.iter().map(|race| race.steps).sum::<u64>() as f64,
            crashes_per_run: f64::from(races.iter().map(|race| race.crashes).sum::<u32>()) / runs as f64,
        }
    }

    /// The time that this share of the runs is within.
    pub fn quantile(&self, share: f64) -> Duration {
        let mut times = self.times.clone();
        times.sort();
        times[((share * times.len() as f64).ceil() as usize).clamp(1, times.len()) - 1]
    }

    pub fn share_within(&self, limit: Duration) -> f64 {
        self.times.iter().filter(|&&time| time <= limit).count() as f64 / self.times.len() as f64
    }

    /// By what share of the median the best of the first twenty runs beats it.
    pub fn room_to_improve(&self) -> f64 {
        let best = self.times.iter().take(20).min().copied().unwrap_or_default();
        1.0 - best.div_duration_f64(self.quantile(0.5))
    }
}
