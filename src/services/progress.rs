//! What a finished run earns, and how far the player has got.

use super::courses::CourseEntry;
use super::library::Library;
use super::records::{Award, RecordBook, UnfinishedRun};
use crate::files::course::{CIRCUITS, JOURNEYS};
use crate::files::records::Contest;
use crate::files::replay::RecordedRun;
use crate::world::FinishedRun;
use crate::world::race::{Medal, as_shown};
use crate::world::track::{Letter, Scorecard};
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

/// What a run has earned that the player did not have before.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Earned {
    /// The run has beaten an earlier record.
    pub record: bool,
    pub medal: Option<Medal>,
    pub letter: Option<Letter>,
    /// The run has set the medal times of the player's own course.
    pub medal_times: bool,
    pub ending: bool,
}

/// Counts runs. Only a fair run by the player may be given to it; `FairPlay` decides which are.
pub struct Progress<'a> {
    pub records: &'a mut RecordBook,
    pub library: &'a mut Library,
}

impl Progress<'_> {
    fn goals(&self) -> Goals<'_> {
        Goals { records: self.records, library: self.library }
    }

    /// Counts a finished race. `index` is that of its course, unless it was flown from the editor.
    pub fn add_race(&mut self, entry: &CourseEntry, index: Option<usize>, run: &RecordedRun) -> Earned {
        let (medal_before, had_ending) = (self.records.medal(entry), self.goals().has_every_journeys_medal());
        let record = self.records.add(std::slice::from_ref(&entry.contest), run, None);
        let par = self.records.par(entry);
        self.library.save_par(entry, par);
        if let Some(listed) = index.and_then(|index| self.library.courses.get_mut(index)) {
            // Once a friend's ghost is beaten, the next medal becomes the rival.
            listed.friend.take_if(|friend| run.run.result.time < friend.run.result.time);
        }
        Earned {
            record,
            medal: self.records.medal(entry).filter(|&medal| Some(medal) != medal_before),
            letter: None,
            medal_times: entry.course.advice.medals.is_none() && par.is_some_and(|par| Arc::ptr_eq(par, &run.run)),
            // The last journey leads to the ending every time, and any other only with the last missing medal.
            ending: self.goals().has_every_journeys_medal() && (!had_ending || index == Some(JOURNEYS.end - 1)),
        }
    }

    /// Counts a run of a track or of Endless, which may have been given up.
    pub fn add_scored_run(&mut self, run: &RecordedRun, unfinished: Option<UnfinishedRun>) -> Earned {
        let (contests, had_ending) = (Contest::of_scored_run(&run.run), self.goals().has_cleared_every_track());
        let best_letter = |contest| self.records.best(contest)?.result.card.as_ref()?.letter();
        let letter_before = contests.iter().filter_map(best_letter).max();
        let letter =
            run.run.result.card.as_ref().and_then(Scorecard::letter).filter(|&letter| Some(letter) > letter_before);
        let record = self.records.add(&contests, run, unfinished);
        Earned { record, letter, ending: !had_ending && self.goals().has_cleared_every_track(), ..Earned::default() }
    }
}

/// What the player has won so far, and what they might try next. Indices are those of the library.
#[derive(Clone, Copy)]
pub struct Goals<'a> {
    pub records: &'a RecordBook,
    pub library: &'a Library,
}

impl<'a> Goals<'a> {
    pub fn award_on(self, course: usize) -> Option<Award> {
        self.records.award(&self.library.courses[course])
    }

    pub fn medal_on(self, course: usize) -> Option<Medal> {
        self.award_on(course).map(|award| award.medal)
    }

    /// The best run on a course. It is an assisted one only if there is no other.
    pub fn best_run_on(self, course: usize) -> Option<&'a Arc<FinishedRun>> {
        self.records.best_or_assisted(&self.library.courses[course].contest)
    }

    /// The sum of the best times as they are shown, once each of these courses has one.
    pub fn total_time_on(self, courses: Range<usize>) -> Option<Duration> {
        courses.map(|course| Some(as_shown(self.best_run_on(course)?.result.time))).sum()
    }

    pub fn has_every_journeys_medal(self) -> bool {
        JOURNEYS.into_iter().all(|course| self.medal_on(course).is_some())
    }

    /// Whether a course has come from a friend, and the player has yet to finish it.
    pub fn is_new_course(self, course: usize) -> bool {
        let courses = &self.library.courses;
        course >= courses.built_in().len()
            && courses[course].origin.file.is_none()
            && self.best_run_on(course).is_none()
    }

    pub fn is_new_to_racing(self) -> bool {
        let courses = &self.library.courses;
        courses.last_used.is_none() && (0..courses.built_in().len()).all(|course| self.best_run_on(course).is_none())
    }

    /// The first journey or circuit with no medal, or else the first with the lowest. There is none after all aces.
    pub fn next_course(self) -> Option<usize> {
        let courses = JOURNEYS.chain(CIRCUITS).filter(|&course| self.medal_on(course) < Some(Medal::Ace));
        courses.min_by_key(|&course| self.medal_on(course))
    }

    /// The best grade on each built-in track.
    pub fn letters(self) -> Vec<Option<Letter>> {
        self.library.tracks.built_in().iter().map(|entry| entry.standing(self.records).letter()).collect()
    }

    pub fn has_cleared_every_track(self) -> bool {
        self.letters().iter().all(Option::is_some)
    }

    /// The first built-in track that is not cleared, or else the first with the lowest grade below S.
    pub fn next_track(self) -> Option<usize> {
        let tracks = self.letters().into_iter().enumerate().filter(|&(_, letter)| letter < Some(Letter::S));
        tracks.min_by_key(|&(_, letter)| letter).map(|(index, _)| index)
    }

    /// Whether the player has played neither a track nor Endless.
    pub fn is_new_to_songs(self) -> bool {
        let tracks = &self.library.tracks;
        let mut contests = tracks.iter().flat_map(|entry| entry.contests()).chain([&Contest::EndlessOverall]);
        tracks.last_used.is_none() && contests.all(|contest| self.records.best_or_assisted(contest).is_none())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::records::NoRecords;
    use crate::files::replay;
    use crate::services::Services;
    use crate::services::jobs::Threads;

    #[test]
    fn the_best_runs_known_earn_an_ace_each_and_the_ending_with_the_last() {
        let mut services = Services::new(Arc::new(NoRecords), Threads::None).unwrap();
        let mut add_best_run_on = |index: usize| {
            let entry = services.library.courses[index].clone();
            services.records.load_course(&entry);
            let par = entry.par.as_ref().unwrap();
            let run =
                RecordedRun::again_on(entry.course.clone(), &replay::parse(&par.path, &par.content[..]).unwrap(), "");
            let Earned { medal, ending, .. } = services.progress().add_race(&entry, Some(index), &run.unwrap());
            (medal, ending)
        };
        for index in JOURNEYS.rev() {
            assert_eq!(add_best_run_on(index), (Some(Medal::Ace), index == JOURNEYS.start));
        }
        assert_eq!(add_best_run_on(JOURNEYS.start), (None, false), "the same run earns nothing a second time");
    }
}
