//! The runs to beat. Jobs read, check and save them, so no disk holds up a frame.

use super::Jobs;
use super::courses::CourseEntry;
use super::jobs::{Job, Report, locked};
use super::stored_run::StoredRun;
use crate::files::course::par;
use crate::files::records::{BestLegs, Contest, Loaded, RecordStore, UnfinishedFile};
use crate::files::replay::RecordedRun;
use crate::frame::Notices;
use crate::world::race::{Medal, MedalTimes};
use crate::world::{FinishedRun, legs_of};
use anyhow::Context;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};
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

/// What has been loaded so far. Looking something up never loads it.
pub struct RecordBook {
    store: Arc<dyn RecordStore>,
    loading: Vec<Job<Vec<(Contest, Loaded)>>>,
    jobs: Jobs,
    /// A contest has a page from the moment that its record is asked for.
    pages: HashMap<Contest, Page>,
}

impl RecordBook {
    pub fn new(store: Arc<dyn RecordStore>, jobs: Jobs) -> Self {
        Self { store, loading: Vec::new(), jobs, pages: HashMap::new() }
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

    /// The run that sets the course's medal times. This is the replay that came with the course, unless that is marked
    /// as practice. On a course of the player's own, it is their record if that is better.
    pub fn par<'a>(&'a self, entry: &'a CourseEntry) -> Option<&'a Arc<FinishedRun>> {
        let stored = entry.par.as_ref().and_then(|par| par.run()).filter(|run| !run.replay.marks.practice);
        let record = self.best_or_assisted(&entry.contest).filter(|_| entry.origin.file.is_some());
        let best = stored.into_iter().chain(record).min_by_key(|run| par::rank(run));
        best.filter(|_| !self.is_par_unchecked(entry))
    }

    pub fn is_par_unchecked(&self, entry: &CourseEntry) -> bool {
        entry.par.as_ref().is_some_and(|par| !par.is_checked())
    }

    /// Whether the course was edited after the run that set its medals, and has not been finished since.
    pub fn needs_flying_again(&self, entry: &CourseEntry) -> bool {
        entry.has_old_par && self.par(entry).is_none()
    }

    /// Whether a course has medal times, as far as is known without checking the run that sets them.
    pub fn has_medals(&self, entry: &CourseEntry) -> bool {
        entry.course.advice.medals.is_some() || self.is_par_unchecked(entry) || self.par(entry).is_some()
    }

    /// The best medal that the player has earned, with assists or without.
    pub fn medal(&self, entry: &CourseEntry) -> Option<Medal> {
        self.award(entry).map(|award| award.medal)
    }

    /// The best medal, and whether it took assists. An assisted run counts only if its medal is the better one.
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

    /// Takes in the records that jobs have read.
    pub(super) fn update(&mut self, notices: &mut Notices) {
        for (contest, record) in Job::take_all(&mut self.loading).into_iter().flatten() {
            let page = self.pages.entry(contest.clone()).or_default();
            record.warnings.into_iter().for_each(|warning| notices.warn(warning));
            page.legs.merge(&record.legs.0);
            if let Some(run) = record.best {
                page.offer(&contest, Arc::new(run));
            }
        }
    }

    /// Waits for the records that are being read. This is for the start of the program, before the loop runs.
    pub fn finish_loading(&mut self, notices: &mut Notices) {
        self.loading.iter_mut().for_each(Job::wait);
        self.update(notices);
    }

    pub fn new_unfinished_run(&self) -> UnfinishedRun {
        let file = Arc::new(Mutex::new(self.store.unfinished_file()));
        UnfinishedRun { file, bytes_written: 0, jobs: self.jobs.clone() }
    }

    /// Reads these records, even if they are known, since another running game may have beaten them.
    pub fn load(&mut self, contests: &[Contest]) {
        self.start_loading(contests.iter().map(|contest| (contest.clone(), Vec::new())).collect(), true);
    }

    /// Reads the record and the medal times of a course that is about to be raced or watched.
    pub fn load_course(&mut self, entry: &CourseEntry) {
        self.start_loading(vec![(entry.contest.clone(), entry.unchecked_runs().cloned().collect())], true);
    }

    /// Reads enough to show the medal and the best time of each course that is new in the list.
    pub fn load_new_courses(&mut self, entries: &[CourseEntry]) {
        let wanted = |entry: &CourseEntry| (entry.contest.clone(), entry.par.iter().cloned().collect());
        let new = entries.iter().filter(|entry| !self.has_asked_for(&entry.contest)).map(wanted).collect();
        // A loaded course can be listed again with a different par replay, for example once a friend's course has been
        // saved. That replay needs checking too.
        let is_unjudged =
            |entry: &&CourseEntry| self.is_par_unchecked(entry) && self.best_or_assisted(&entry.contest).is_some();
        let unjudged = entries.iter().filter(is_unjudged).map(wanted).collect();
        self.start_loading(new, false);
        self.start_loading(unjudged, true);
    }

    /// Reads those of these records that have not been asked for yet.
    pub fn load_new(&mut self, contests: impl Iterator<Item = Contest>) {
        self.load(&contests.filter(|contest| !self.has_asked_for(contest)).collect::<Vec<_>>());
    }

    /// One job loads all the `wanted` contests, with and without assists. Checking a course's stored runs means playing
    /// them, so unless `checks_all_runs` is set, that is done only where there is a record to judge.
    fn start_loading(&mut self, wanted: Vec<(Contest, Vec<Arc<StoredRun>>)>, checks_all_runs: bool) {
        if wanted.is_empty() {
            return;
        }
        let contests: Vec<_> =
            wanted.iter().flat_map(|(contest, _)| [false, true].map(|assisted| contest.for_runs(assisted))).collect();
        contests.iter().for_each(|contest| _ = self.pages.entry(contest.clone()).or_default());
        let store = self.store.clone();
        self.loading.push(self.jobs.spawn(move || {
            let mut records = store.load(&contests);
            for ((contest, stored_runs), pair) in wanted.iter().zip(records.chunks_mut(2)) {
                if checks_all_runs || pair.iter().any(|record| record.best.is_some()) {
                    let errors = stored_runs.iter().filter_map(|stored| stored.check(contest).err());
                    pair[0].warnings.extend(errors.map(|error| error.context("no medal times")));
                }
            }
            contests.into_iter().zip(records).collect()
        }));
    }

    /// Counts a run in each of `contests`. Returns whether it beats the record of the first contest that has one. The
    /// run's `unfinished` copy is removed only once the run is safely saved.
    pub(super) fn add(&mut self, contests: &[Contest], run: &RecordedRun, unfinished: Option<UnfinishedRun>) -> bool {
        let contests: Vec<_> = contests.iter().map(|contest| contest.for_runs(run.run.replay.marks.assisted)).collect();
        let beats_record =
            contests.iter().find_map(|contest| Some(contest.is_better(&run.run.result, &self.best(contest)?.result)));
        for contest in &contests {
            self.pages.entry(contest.clone()).or_default().offer(contest, run.run.clone());
        }
        let (store, run, unfinished) = (self.store.clone(), run.clone(), unfinished.map(|run| run.file));
        self.jobs.save(move || {
            let warnings: Vec<_> = contests.iter().flat_map(|contest| store.save(contest, &run)).collect();
            unfinished.filter(|_| warnings.is_empty()).inspect(|file| locked(file).remove());
            Ok(Report { warnings, ..Report::default() })
        });
        beats_record.unwrap_or(false)
    }
}

/// The copy on the disk of a run of a track or of Endless that is under way.
pub struct UnfinishedRun {
    file: Arc<Mutex<UnfinishedFile>>,
    bytes_written: usize,
    jobs: Jobs,
}

impl UnfinishedRun {
    /// Appends what is new in `text`, which is the run's whole replay so far.
    pub fn catch_up(&mut self, text: &str) {
        let Some(new_text) = text.get(self.bytes_written..).filter(|new| !new.is_empty()) else { return };
        let (file, new_text) = (self.file.clone(), new_text.to_owned());
        self.bytes_written = text.len();
        self.jobs.save(move || locked(&file).append(&new_text).context("the run is not kept until it ends"));
    }

    /// Removes the copy of a run that is not to count.
    pub fn discard(self) {
        self.jobs.queue(move || locked(&self.file).remove());
    }
}
