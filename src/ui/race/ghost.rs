//! The runs that the player races against.

use super::style::{medal_color, seconds};
use crate::canvas::Color;
use crate::geometry::Pose;
use crate::services::courses::CourseEntry;
use crate::services::records::RecordBook;
use crate::world::FinishedRun;
use crate::world::race::as_shown;
use crate::world::replay::Marks;
use std::cmp::Ordering;
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone)]
pub struct Ghost {
    pub label: String,
    pub color: Color,
    /// The time in which it finishes. A medal's ghost is the best run known, slowed to the medal's time.
    pub time: Duration,
    run: Arc<FinishedRun>,
}

impl Ghost {
    pub fn of(run: &Arc<FinishedRun>, name: &str, color: Color) -> Self {
        let label = match run.replay.marks {
            Marks { practice: true, .. } => format!("{name} - practice"),
            Marks { assisted: true, .. } => format!("{name} - assisted"),
            Marks { .. } => name.into(),
        };
        Self { label, color, time: run.result.time, run: run.clone() }
    }

    /// Of the runs that are assisted, or of those that are not.
    pub fn best(records: &RecordBook, entry: &CourseEntry, is_assisted: bool) -> Option<Self> {
        records.best(&entry.contest.for_runs(is_assisted)).map(|best| Self::of(best, "best", Color::VIOLET))
    }

    /// The run that the player has just opened, or else the quickest that was sent with the course, until it is beaten.
    pub fn friend(records: &RecordBook, entry: &CourseEntry, is_assisted: bool) -> Option<Self> {
        if let Some(friend) = &entry.friend {
            return Some(Self::of(&friend.run, &friend.name, Color::AMBER));
        }
        let (run, best) = (entry.received_ghost.as_ref()?.run()?, records.best(&entry.contest.for_runs(is_assisted)));
        best.is_none_or(|best| best.result.time >= run.result.time).then(|| Self::of(run, "author", Color::AMBER))
    }

    /// A friend's run until that is beaten, and otherwise the next medal's.
    pub fn rival(records: &RecordBook, entry: &CourseEntry, is_assisted: bool) -> Option<Self> {
        if let Some(friend) = Self::friend(records, entry, is_assisted) {
            return Some(friend);
        }
        let best = records.best(&entry.contest.for_runs(is_assisted)).map(|best| best.result.time);
        let (medal, time) = records.medal_times(entry).next_after(best)?;
        Some(Self { label: medal.name().into(), color: medal_color(medal), time, run: records.par(entry)?.clone() })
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

    /// Its time at each target.
    pub fn splits(&self) -> impl Iterator<Item = Duration> {
        self.run.result.splits.iter().map(|split| split.mul_f64(self.slowing()))
    }
}

/// How far `time` is behind or ahead of `other`, and the colour for that.
pub fn difference(time: Duration, other: Duration) -> (String, Color) {
    // By the times as they are shown, so that the figures on a screen add up.
    let (time, other) = (as_shown(time), as_shown(other));
    let (sign, color) = match time.cmp(&other) {
        Ordering::Less => ("−", Color::GREEN),
        Ordering::Equal => ("", Color::INK),
        Ordering::Greater => ("+", Color::RED),
    };
    (format!("{sign}{}", seconds(time.abs_diff(other))), color)
}
