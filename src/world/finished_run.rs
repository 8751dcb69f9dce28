//! A run that reached its end: a record, a ghost, or the run just flown.

use super::replay::{Playhead, Replay};
use super::{RunResult, Simulation, World};
use crate::geometry::Pose;
use std::sync::Arc;

/// A ghost is shown for this many steps, which is a quarter of an hour at the fastest tick rate
/// of any game. A run left going for a day would otherwise take gigabytes.
const MOST_STEPS: usize = 15 * 60 * 240;

#[derive(Clone, Debug, Default)]
pub struct ShipPath {
    /// Where the ship was before and after each step.
    steps: Vec<[Pose; 2]>,
    /// How many steps it had taken at each target.
    steps_at_targets: Vec<usize>,
}

impl ShipPath {
    pub fn add_step(&mut self, world: &dyn Simulation) {
        if let Some(ship) = world.ship().filter(|_| self.steps.len() < MOST_STEPS) {
            self.steps.push([ship.previous, ship.pose]);
            self.steps_at_targets.resize(world.targets_reached(), self.steps.len());
        }
    }

    /// The pose after this many steps, which need not be a whole number.
    pub fn pose_after(&self, steps: f64) -> Option<Pose> {
        let [from, to] = self.steps.get(steps as usize)?;
        Some(from.lerp(*to, steps.fract()))
    }

    /// Its poses from the target before this one, until it reaches this one.
    pub fn leg(&self, target: usize) -> impl Iterator<Item = Pose> + Clone {
        let start = target.checked_sub(1).and_then(|before| self.steps_at_targets.get(before)).copied().unwrap_or(0);
        let end = self.steps_at_targets.get(target).copied().unwrap_or(self.steps.len());
        self.steps[start..end].iter().map(|[_, after]| *after)
    }

    pub fn targets_reached_after(&self, steps: f64) -> usize {
        self.steps_at_targets.partition_point(|&taken| taken as f64 <= steps)
    }
}

#[derive(Debug)]
pub struct FinishedRun {
    pub replay: Arc<Replay>,
    pub result: RunResult,
    pub path: ShipPath,
}

impl FinishedRun {
    /// Plays `replay`, which must come out as recorded and reach the end of its run.
    pub fn check(replay: Arc<Replay>) -> Result<Self, String> {
        let (mut playhead, mut path) = (Playhead::new(replay.clone()), ShipPath::default());
        while playhead.step(&mut Vec::new()) {
            if replay.setup.makes_a_ghost() {
                path.add_step(playhead.world.simulation());
            }
        }
        if let Some(second) = playhead.differs {
            return Err(format!("second {second} differs from what was recorded"));
        }
        let result = match &playhead.world {
            World::Endless(endless) if replay.marks.given_up => endless.result_so_far(),
            World::Track(dance) if replay.marks.given_up => dance.result_so_far(),
            world => world.simulation().result().ok_or("the run in it was not finished")?,
        };
        Ok(Self { replay, result, path })
    }
}
