//! The rules. A step takes buttons and a duration, and the same steps always give the same world.

pub mod assist;
mod buttons;
mod checksum;
pub mod endless;
mod finished_run;
pub mod fit;
mod flight;
pub mod keys_needed;
pub mod lane;
pub mod pilot;
pub mod race;
pub mod replay;
pub mod replay_player;
mod ship;
mod simulation;
pub mod swarm;
pub mod track;

pub use buttons::Buttons;
pub use finished_run::{FinishedRun, ShipPath};
pub use flight::Flight;
pub use race::{Course, RaceRules};
pub use ship::Ship;
pub use simulation::{RunResult, Setup, Simulation, World, legs_of};

use glam::DVec2;

/// What a key does at once, between two steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Reset,
    MoreBalls,
    FewerBalls,
    ToggleWall,
    ToggleCollision,
    /// From now on a track plays to its end, whatever the charge.
    NoFailing,
}

/// What happened in a step, and where. The world knows nothing of who listens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WorldEvent {
    ReachedTarget {
        at: DVec2,
        earlier_targets: usize,
    },
    Crashed {
        at: DVec2,
    },
    Bounced {
        at: DVec2,
    },
    Finished {
        at: DVec2,
    },
    Shattered {
        pane: crate::geometry::Segment,
        ship: DVec2,
    },
    Called,
    MetWall {
        passage: endless::Passage,
        streak: u32,
        multiplier: u32,
    },
    /// Of the misses of one move, only the first `costs_a_crash`.
    MetTrackWall {
        passage: endless::Passage,
        is_solid: bool,
        has_time_to_spare: bool,
        costs_a_crash: bool,
        multiplier: u32,
    },
    /// The player has made a change of keys that a track asks for. It was early if the number is negative.
    ChangedKeys {
        milliseconds_late: f64,
    },
    /// A track has put the ship where its next move starts.
    Carried {
        from: crate::geometry::Pose,
        to: crate::geometry::Pose,
    },
    Cleared {
        at: DVec2,
    },
    StageBegan(endless::Stage),
    OutOfCharge {
        at: DVec2,
    },
}

impl WorldEvent {
    /// A crash after which held keys must be pressed again. In a track they stay live, so that the ship can rejoin.
    pub fn is_crash(&self) -> bool {
        match self {
            Self::MetWall { passage, .. } => passage.grade.is_none(),
            other => matches!(other, Self::Crashed { .. }),
        }
    }
}
