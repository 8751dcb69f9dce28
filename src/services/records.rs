//! The runs to beat. Jobs read, check and save them, so no disk holds up a frame.

use super::courses::CourseEntry;
use super::stored_run::StoredRun;
use super::{Done, Services};
use crate::files::course::par;
use crate::files::records::{BestLegs, Contest, Loaded, RecordStore, UnfinishedFile};
use crate::files::replay::RecordedRun;
use crate::frame::Notices;
use crate::world::race::{Medal, MedalTimes};
use crate::world::{FinishedRun, legs_of};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

#[derive(Default)]
struct Page {
    best: Option<Arc<FinishedRun>>,
    legs: BestLegs,
}

impl Page {
    fn offer(&mut self, contest: &Contest, run: Arc<FinishedRun>) {
        self.legs.merge(&legs_of(&run.result.splits));
        if self.best.as_ref().is_none_or(|best| contest.is_better(&run.result, &best.result)) {
            self.best = Some(run);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Award {
    pub medal: Medal,
    pub is_assisted: bool,
}

/// What a job has found for one contest.
pub(super) struct LoadedRecord {
    contest: Contest,
    record: Loaded,
}

/// What has been loaded so far. Looking something up never loads it.
pub struct RecordBook {
    pub(super) store: Arc<dyn RecordStore>,
    /// A contest has a page from the moment that its record is asked for.
    pages: HashMap<Contest, Page>,
}

impl RecordBook {
    pub fn new(store: Arc<dyn RecordStore>) -> Self {
        Self { store, pages: HashMap::new() }
    }

    pub fn best(&self, contest: &Contest) -> Option<&Arc<FinishedRun>> {
        self.pages.get(contest)?.best.as_ref()
    }

    /// The best run, or if there is none, the best assisted one.
    pub fn best_or_assisted(&self, contest: &Contest) -> Option<&Arc<FinishedRun>> {
        self.best(contest).or_else(|| self.best(&contest.for_runs(true)))
    }

    pub fn has_asked_for(&self, contest: &Contest) -> bool {
        self.pages.contains_key(contest)
    }

    /// The run that sets the course's medal times: the fair run that came with it or, on a course of the player's
    /// own, their record if that is better.
    pub fn par<'a>(&'a self, entry: &'a CourseEntry) -> Option<&'a Arc<FinishedRun>> {
        let stored = entry.par.as_ref().and_then(|par| par.run()).filter(|run| !run.replay.marks.practice);
        let record = self.best_or_assisted(&entry.contest).filter(|_| entry.file.is_some());
        let best = stored.into_iter().chain(record).min_by_key(|run| par::rank(run));
        best.filter(|_| !self.is_par_unchecked(entry))
    }

    pub fn is_par_unchecked(&self, entry: &CourseEntry) -> bool {
        entry.par.as_ref().is_some_and(|par| !par.is_checked())
    }

    /// Whether it has been changed since the run that set its medals.
    pub fn needs_flying_again(&self, entry: &CourseEntry) -> bool {
        entry.has_old_par && self.par(entry).is_none()
    }

    /// As far as is known without checking its best run.
    pub fn has_medals(&self, entry: &CourseEntry) -> bool {
        entry.course.advice.medals.is_some() || self.is_par_unchecked(entry) || self.par(entry).is_some()
    }

    /// The best medal that the player has earned, with assists or without.
    pub fn medal(&self, entry: &CourseEntry) -> Option<Medal> {
        self.award(entry).map(|award| award.medal)
    }

    /// The same, and how. An assisted run counts only if its medal is the better one.
    pub fn award(&self, entry: &CourseEntry) -> Option<Award> {
        [false, true]
            .into_iter()
            .filter_map(|is_assisted| self.award_among(entry, is_assisted))
            .min_by_key(|award| std::cmp::Reverse(award.medal))
    }

    pub fn award_among(&self, entry: &CourseEntry, is_assisted: bool) -> Option<Award> {
        let best = self.best(&entry.contest.for_runs(is_assisted))?;
        Some(Award { medal: self.medal_times(entry).earned_by(best.result.time)?, is_assisted })
    }

    pub fn medal_times(&self, entry: &CourseEntry) -> MedalTimes {
        MedalTimes::of(&entry.course, self.par(entry).map(|par| par.result.time))
    }

    pub fn sum_of_best_legs(&self, contest: &Contest) -> Option<Duration> {
        let legs = &self.pages.get(contest)?.legs.0;
        (!legs.is_empty()).then(|| legs.iter().sum())
    }

    pub(super) fn waiting_for(&self) -> Option<String> {
        self.store.waiting_for()
    }

    pub(super) fn add_loaded(&mut self, loaded: Vec<LoadedRecord>, notices: &mut Notices) {
        for LoadedRecord { contest, record } in loaded {
            let page = self.pages.entry(contest.clone()).or_default();
            record.warnings.into_iter().for_each(|warning| notices.warn(warning));
            page.legs.merge(&record.legs.0);
            if let Some(run) = record.best {
                page.offer(&contest, Arc::new(run));
            }
        }
    }

    pub fn new_unfinished_run(&self) -> UnfinishedRun {
        UnfinishedRun { file: Arc::new(Mutex::new(self.store.unfinished_file())), bytes_written: 0 }
    }
}

/// The copy on the disk of a run of Rush that is under way.
#[derive(Clone)]
pub struct UnfinishedRun {
    file: Arc<Mutex<UnfinishedFile>>,
    bytes_written: usize,
}

impl UnfinishedRun {
    /// `text` is the run's whole replay so far.
    pub fn catch_up(&mut self, text: &str, services: &mut Services) {
        let Some(new_text) = text.get(self.bytes_written..).filter(|new| !new.is_empty()) else { return };
        let (run, new_text) = (self.clone(), new_text.to_owned());
        self.bytes_written = text.len();
        services.jobs.save_in_order("keeping the run", move || {
            let problem = run.file().append(&new_text).err();
            Done::Warnings(
                problem.map(|error| error.context("the run is not kept until it ends")).into_iter().collect(),
            )
        });
    }

    /// The run is not to count.
    pub fn discard(self, services: &mut Services) {
        services.jobs.save_in_order("discarding the run", move || {
            self.file().remove();
            Done::Warnings(Vec::new())
        });
    }

    fn file(&self) -> MutexGuard<'_, UnfinishedFile> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Checking a course's best run known means playing it, so that waits until it is needed.
#[derive(Clone, Copy, PartialEq)]
enum ParWanted {
    Always,
    ToJudgeARecord,
}

impl Services {
    /// Reads these records, even again: another game may have bettered them.
    pub fn load_records(&mut self, contests: &[Contest]) {
        self.start_loading(contests.iter().map(|contest| (contest.clone(), Vec::new())).collect(), ParWanted::Always);
    }

    /// The same for a course that is about to be raced or watched, with its medal times.
    pub fn load_records_of_course(&mut self, entry: &CourseEntry) {
        self.start_loading(vec![(entry.contest.clone(), entry.unchecked_runs().cloned().collect())], ParWanted::Always);
    }

    /// Enough to show each course's medal and best time.
    pub(super) fn load_records_of_new_courses(&mut self) {
        let (records, entries) = (&self.records, self.courses.entries().iter());
        let wanted = |entry: &CourseEntry| (entry.contest.clone(), entry.par.iter().cloned().collect());
        let new = entries.clone().filter(|entry| !records.has_asked_for(&entry.contest)).map(wanted).collect();
        // A known course may have been listed anew with another file that sets its medals, as a friend's is once kept.
        let cannot_be_judged = |entry: &&CourseEntry| {
            records.is_par_unchecked(entry) && records.best_or_assisted(&entry.contest).is_some()
        };
        let unjudged: Vec<_> = entries.filter(cannot_be_judged).map(wanted).collect();
        self.start_loading(new, ParWanted::ToJudgeARecord);
        if !unjudged.is_empty() {
            self.start_loading(unjudged, ParWanted::Always);
        }
    }

    /// One job loads them all, however many they are, each with its twin for assisted runs.
    fn start_loading(&mut self, wanted: Vec<(Contest, Vec<Arc<StoredRun>>)>, par_wanted: ParWanted) {
        let contests: Vec<_> =
            wanted.iter().flat_map(|(contest, _)| [false, true].map(|assisted| contest.for_runs(assisted))).collect();
        for contest in &contests {
            self.records.pages.entry(contest.clone()).or_default();
        }
        let store = self.records.store.clone();
        self.jobs.load("reading the records", move || {
            let (mut records, mut loaded) = (store.load(&contests).into_iter(), Vec::new());
            for (contest, stored_runs) in wanted {
                let (Some(mut record), Some(assisted)) = (records.next(), records.next()) else { break };
                if par_wanted == ParWanted::Always || record.best.is_some() || assisted.best.is_some() {
                    let errors = stored_runs.iter().filter_map(|stored| stored.check(&contest).err());
                    record.warnings.extend(errors.map(|error| error.context("no medal times")));
                }
                loaded.push(LoadedRecord { contest: contest.for_runs(true), record: assisted });
                loaded.push(LoadedRecord { contest, record });
            }
            Done::RecordsLoaded(loaded)
        });
    }

    /// Counts a run in each of `contests`. Its `unfinished` copy goes only once the run is safely saved.
    pub fn submit_run(&mut self, contests: &[Contest], run: &RecordedRun, unfinished: Option<UnfinishedRun>) {
        let contests: Vec<_> = contests.iter().map(|contest| contest.for_runs(run.run.replay.marks.assisted)).collect();
        for contest in &contests {
            self.records.pages.entry(contest.clone()).or_default().offer(contest, run.run.clone());
        }
        let (store, run) = (self.records.store.clone(), run.clone());
        self.jobs.save("saving the record", move || {
            let warnings: Vec<_> = contests.iter().flat_map(|contest| store.save(contest, &run)).collect();
            if let Some(unfinished) = unfinished.filter(|_| warnings.is_empty()) {
                unfinished.file().remove();
            }
            Done::Warnings(warnings)
        });
    }
}
