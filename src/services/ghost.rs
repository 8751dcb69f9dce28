//! The runs that the player races against.

use crate::geometry::Pose;
use crate::services::courses::{CourseEntry, author_of};
use crate::services::records::RecordBook;
use crate::world::FinishedRun;
use crate::world::race::Medal;
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, Copy)]
pub enum GhostKind {
    /// The player's own best run.
    Best,
    Friend,
    Medal(Medal),
}

#[derive(Clone)]
pub struct Ghost {
    pub label: String,
    pub kind: GhostKind,
    /// The time in which it finishes. A medal's ghost is a run whose speed is changed to meet the medal's time.
    pub time: Duration,
    run: Arc<FinishedRun>,
}

impl Ghost {
    fn of(run: &Arc<FinishedRun>, name: &str, kind: GhostKind) -> Self {
        let label = run.replay.marks.label().map_or(name.into(), |mark| format!("{name} - {mark}"));
        Self { label, kind, time: run.result.time, run: run.clone() }
    }

    /// The player's best run, among the assisted runs or among the others.
    pub fn best(records: &RecordBook, entry: &CourseEntry, is_assisted: bool) -> Option<Self> {
        records.best(&entry.contest.for_runs(is_assisted)).map(|best| Self::of(best, "best", GhostKind::Best))
    }

    /// The run that the player has just opened, or else the quickest that was sent with the course, until it is beaten.
    pub fn friend(records: &RecordBook, entry: &CourseEntry, is_assisted: bool) -> Option<Self> {
        if let Some(friend) = &entry.friend {
            return Some(Self::of(&friend.run, &friend.name, GhostKind::Friend));
        }
        let (run, best) = (entry.received_ghost.as_ref()?.run()?, records.best(&entry.contest.for_runs(is_assisted)));
        best.is_none_or(|best| best.result.time >= run.result.time)
            .then(|| Self::of(run, author_of(run), GhostKind::Friend))
    }

    /// A friend's run until that is beaten, and otherwise the next medal's.
    pub fn rival(records: &RecordBook, entry: &CourseEntry, is_assisted: bool) -> Option<Self> {
        if let Some(friend) = Self::friend(records, entry, is_assisted) {
            return Some(friend);
        }
        let best = records.best(&entry.contest.for_runs(is_assisted)).map(|best| best.result.time);
        let (medal, time) = records.medal_times(entry).next_after(best)?;
        // The best run known takes shapes and risks that would teach a beginner nothing.
        let steady_run = entry.steady_run.get().and_then(Option::as_ref).filter(|_| medal <= Medal::Silver);
        let run = steady_run.or(records.par(entry))?.clone();
        Some(Self { label: medal.name().into(), kind: GhostKind::Medal(medal), time, run })
    }

    fn slowing(&self) -> f64 {
        self.time.div_duration_f64(self.run.result.time)
    }

    pub fn pose_after(&self, steps: f64) -> Option<Pose> {
        self.run.path.pose_after(steps / self.slowing())
    }

    pub fn targets_reached_after(&self, steps: f64) -> usize {
        self.run.path.targets_reached_after(steps / self.slowing())
    }

    /// The ghost's time at each target.
    pub fn splits(&self) -> impl Iterator<Item = Duration> {
        self.run.result.splits.iter().map(|split| split.mul_f64(self.slowing()))
    }
}
