//! Records: for each contest, the replay of the best run.

mod folder;
mod legs;
#[cfg(test)]
mod tests;
mod track_names;
mod unfinished;

pub use folder::RecordFolder;
pub use legs::BestLegs;
pub use unfinished::UnfinishedFile;

use super::replay::{self, RecordedRun};
use crate::world::endless::Endless;
use crate::world::track::Track;
use crate::world::{Course, FinishedRun, RunResult, Setup};
use anyhow::{Error, Result, anyhow, ensure};
use std::path::Path;
use std::sync::Arc;

/// Something that has a record: a course, a seed of Endless, or one aim on a track.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Contest {
    Course {
        fingerprint: u64,
    },
    EndlessSeed(Arc<str>),
    /// Endless with any seed.
    EndlessOverall,
    Track {
        fingerprint: u64,
        aim: TrackAim,
    },
    /// The twin of a contest for assisted runs, which never enter the plain one.
    Assisted(Box<Contest>),
}

/// A track has a record for each of these, since one run is seldom the best at all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TrackAim {
    Score,
    Grade,
    NoCrash,
}

impl Contest {
    pub fn on(course: &Course) -> Self {
        Self::Course { fingerprint: course.fingerprint() }
    }

    /// The one for runs that are assisted, or for those that are not.
    pub fn for_runs(&self, are_assisted: bool) -> Self {
        match self {
            Self::Assisted(plain) => plain.for_runs(are_assisted),
            plain if are_assisted => Self::Assisted(Box::new(plain.clone())),
            plain => plain.clone(),
        }
    }

    pub fn is_assisted(&self) -> bool {
        matches!(self, Self::Assisted(_))
    }

    fn track_fingerprint(&self) -> Option<u64> {
        if let Self::Track { fingerprint, .. } = self.for_runs(false) { Some(fingerprint) } else { None }
    }

    /// The two records that a run of Endless may set.
    pub fn of_endless(seed: &Arc<str>) -> [Self; 2] {
        [Self::EndlessSeed(seed.clone()), Self::EndlessOverall]
    }

    pub fn of_track(track: &Track) -> [Self; 3] {
        let fingerprint = track.fingerprint();
        [TrackAim::Score, TrackAim::Grade, TrackAim::NoCrash].map(|aim| Self::Track { fingerprint, aim })
    }

    /// The records that a run may set which counts by its score, even if it was given up.
    pub fn of_scored_run(run: &FinishedRun) -> Vec<Self> {
        let contests: Vec<_> = match (&run.replay.setup, &run.result.card) {
            (Setup::Endless { seed, .. }, _) => Self::of_endless(seed).into(),
            (Setup::Track { track, practised_part: None }, Some(card)) => {
                let is_entered = [true, card.is_cleared, card.is_flawless()];
                Self::of_track(track)
                    .into_iter()
                    .zip(is_entered)
                    .filter_map(|(contest, is)| is.then_some(contest))
                    .collect()
            }
            _ => Vec::new(),
        };
        contests.iter().map(|contest| contest.for_runs(run.replay.marks.assisted)).collect()
    }

    pub fn is_better(&self, new: &RunResult, old: &RunResult) -> bool {
        let rank = |result: &RunResult| result.card.as_ref().map(|card| (card.is_cleared, card.halves()));
        match self {
            Self::Assisted(plain) => plain.is_better(new, old),
            Self::Track { aim: TrackAim::Grade, .. } => rank(new) > rank(old),
            _ => new.beats(old),
        }
    }

    /// The run in the replay `content`, which must be a finished run of this contest.
    pub fn check(&self, path: &Path, content: &[u8]) -> Result<FinishedRun> {
        let replay = replay::parse(path, content)?;
        ensure!(self.admits(&replay.setup), "{}: it is a run of something else", path.display());
        FinishedRun::check(Arc::new(replay)).map_err(|cause| anyhow!("{}: {cause}", path.display()))
    }

    fn admits(&self, setup: &Setup) -> bool {
        match (self, setup) {
            (Self::Assisted(plain), _) => plain.admits(setup),
            (Self::Course { .. }, Setup::Race(course)) => Self::on(course) == *self,
            (Self::EndlessSeed(wanted), Setup::Endless { seed, .. }) => seed == wanted,
            (Self::EndlessOverall, Setup::Endless { .. }) => true,
            (Self::Track { fingerprint, .. }, Setup::Track { track, .. }) => track.fingerprint() == *fingerprint,
            _ => false,
        }
    }

    /// What the names of its files start with. Released games use these, so they never change.
    fn file_stem(&self) -> String {
        match self {
            Self::Course { fingerprint } => format!("{fingerprint:016x}"),
            Self::EndlessSeed(seed) => format!("rush-{:016x}", Endless::seed_number(seed)),
            Self::EndlessOverall => "rush-best".into(),
            Self::Assisted(plain) => format!("assisted-{}", plain.file_stem()),
            Self::Track { fingerprint, aim: TrackAim::Score } => format!("track-{fingerprint:016x}-score"),
            Self::Track { fingerprint, aim: TrackAim::Grade } => format!("track-{fingerprint:016x}-grade"),
            Self::Track { fingerprint, aim: TrackAim::NoCrash } => format!("track-{fingerprint:016x}-no-crash"),
        }
    }
}

/// The best run that a store has, and what the player should hear of.
#[derive(Default)]
pub struct Loaded {
    pub best: Option<FinishedRun>,
    pub legs: BestLegs,
    pub warnings: Vec<Error>,
}

/// Where records are kept. Loading and saving may be slow, and nothing that goes wrong is a reason to stop.
pub trait RecordStore: Send + Sync {
    /// Returns one result for each of `contests`, in the same order.
    fn load(&self, contests: &[Contest]) -> Vec<Loaded>;

    /// Keeps `run`, unless the record is as good. Returns any warnings.
    fn save(&self, contest: &Contest, run: &RecordedRun) -> Vec<Error>;

    /// Where to keep a run of a track or of Endless while it is under way.
    fn unfinished_file(&self) -> UnfinishedFile {
        UnfinishedFile::Closed
    }

    /// What a save is waiting for, if it is held up by something outside this game.
    fn waiting_for(&self) -> Option<String> {
        None
    }
}

/// Keeps nothing: for headless runs, and for a system with no data folder.
pub struct NoRecords;

impl RecordStore for NoRecords {
    fn load(&self, contests: &[Contest]) -> Vec<Loaded> {
        contests.iter().map(|_| Loaded::default()).collect()
    }

    fn save(&self, _: &Contest, _: &RecordedRun) -> Vec<Error> {
        Vec::new()
    }
}
