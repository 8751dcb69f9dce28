//! How far the player has got in the race.

use super::Services;
use super::records::Award;
use crate::files::course::{BUILT_IN, CHAPTERS, ChapterKind, JOURNEYS};
use crate::world::FinishedRun;
use crate::world::race::{Medal, as_shown};
use std::sync::Arc;
use std::time::Duration;

impl Services {
    /// `place` is one in the list of courses.
    pub fn medal_on(&self, place: usize) -> Option<Medal> {
        self.records.medal(&self.courses.entries()[place])
    }

    pub fn award_on(&self, place: usize) -> Option<Award> {
        self.records.award(&self.courses.entries()[place])
    }

    /// An assisted one only if there is no other.
    pub fn best_run_on(&self, place: usize) -> Option<&Arc<FinishedRun>> {
        self.records.best_or_assisted(&self.courses.entries()[place].contest)
    }

    fn best_time_on(&self, place: usize) -> Option<Duration> {
        self.best_run_on(place).map(|best| best.result.time)
    }

    /// The sum of the best times as they are shown, once each of these courses has one.
    pub fn total_time_on(&self, places: impl Iterator<Item = usize>) -> Option<Duration> {
        places.map(|place| self.best_time_on(place).map(as_shown)).sum()
    }

    pub fn has_every_journeys_medal(&self) -> bool {
        JOURNEYS.into_iter().all(|place| self.medal_on(place).is_some())
    }

    pub fn is_new_to_racing(&self) -> bool {
        self.last_used.course.is_none() && (0..BUILT_IN.len()).all(|place| self.best_time_on(place).is_none())
    }

    /// The first journey or circuit with no medal, or else the first with the lowest. After aces there is none.
    pub fn next_course_to_win(&self) -> Option<usize> {
        let places =
            CHAPTERS.iter().filter(|chapter| chapter.kind != ChapterKind::Extras).flat_map(|chapter| chapter.places());
        let worst_first = [None, Some(Medal::Bronze), Some(Medal::Silver), Some(Medal::Gold)];
        let ranked = places
            .filter_map(|place| Some((worst_first.iter().position(|&medal| medal == self.medal_on(place))?, place)));
        ranked.min_by_key(|&(rank, _)| rank).map(|(_, place)| place)
    }
}
