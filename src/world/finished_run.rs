//! A run that reached its end: a record, a ghost, or the run just flown.

use super::replay::{Playhead, Replay};
use super::{RunResult, Ship, World};
use crate::geometry::Pose;
use std::sync::Arc;

/// A ghost is shown for this many steps, which is a quarter of an hour at the fastest tick rate
/// of any game. A run left going for a day would otherwise take gigabytes.
const MOST_STEPS: usize = 15 * 60 * 240;

/// Where a ship was before and after each step.
#[derive(Clone, Debug, Default)]
pub struct ShipPath(Vec<[Pose; 2]>);

impl ShipPath {
    pub fn add_step(&mut self, ship: &Ship) {
        if self.0.len() < MOST_STEPS {
            self.0.push([ship.previous, ship.pose]);
        }
    }

    /// The pose after this many steps, which need not be a whole number.
    pub fn pose_after(&self, steps: f64) -> Option<Pose> {
        let [from, to] = self.0.get(steps as usize)?;
        Some(from.lerp(*to, steps.fract()))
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
            if let Some(ship) = playhead.world.simulation().ship().filter(|_| replay.setup.makes_a_ghost()) {
                path.add_step(ship);
            }
        }
        if let Some(second) = playhead.differs {
            return Err(format!("second {second} differs from what was recorded"));
        }
        let result = match &playhead.world {
            World::Rush(rush) if replay.marks.given_up => rush.result_so_far(),
            World::Track(dance) if replay.marks.given_up => dance.result_so_far(),
            world => world.simulation().result().ok_or("the run in it was not finished")?,
        };
        Ok(Self { replay, result, path })
    }
}
