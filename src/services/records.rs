//! The runs to beat. They are read, checked and saved off the loop, so no disk holds up a frame.

use super::courses::CourseEntry;
use crate::files::records::{BestLegs, Contest, Loaded, RecordStore};
use crate::files::replay::RecordedRun;
use crate::frame::{Job, Jobs};
use crate::world::race::{Medal, MedalTimes};
use crate::world::{FinishedRun, legs_of};
use anyhow::Error;
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Whose {
    Players,
    /// The run that came with a course, which sets its medal times.
    Par,
}

#[derive(Default)]
struct Page {
    run: Option<Arc<FinishedRun>>,
    legs: BestLegs,
    loading: Option<Job<Loaded>>,
}

impl Page {
    fn offer(&mut self, run: Arc<FinishedRun>) {
        self.legs.merge(&legs_of(&run.result.splits));
        if self.run.as_ref().is_none_or(|best| run.result.beats(&best.result)) {
            self.run = Some(run);
        }
    }

    fn take_in_what_has_loaded(&mut self, warnings: &mut Vec<Error>) {
        let Some(loaded) = self.loading.as_ref().and_then(Job::take) else { return };
        self.loading = None;
        warnings.extend(loaded.warnings);
        self.legs.merge(&loaded.legs.0);
        if let Some(run) = loaded.best {
            self.offer(Arc::new(run));
        }
    }
}

/// A run starts to load when it is first asked for, and is `None` until it has.
pub struct RecordBook {
    store: Arc<dyn RecordStore>,
    jobs: Jobs,
    pages: RefCell<HashMap<(Contest, Whose), Page>>,
    saves: RefCell<Vec<Job<Vec<Error>>>>,
    warnings: RefCell<Vec<Error>>,
}

impl RecordBook {
    pub fn new(store: Arc<dyn RecordStore>, jobs: Jobs) -> Self {
        Self { store, jobs, pages: RefCell::default(), saves: RefCell::default(), warnings: RefCell::default() }
    }

    pub fn best(&self, contest: &Contest) -> Option<Arc<FinishedRun>> {
        self.look_up(contest, Whose::Players, || self.start_loading_best(contest))
    }

    pub fn par(&self, entry: &CourseEntry) -> Option<Arc<FinishedRun>> {
        let par = entry.par.as_ref()?;
        self.look_up(&entry.contest, Whose::Par, || {
            let (contest, par) = (entry.contest.clone(), par.clone());
            self.jobs.start(move || match contest.check(&par.path, &par.content) {
                Ok(run) => Loaded { best: Some(run), ..Loaded::default() },
                Err(error) => Loaded { warnings: vec![error.context("no medal times")], ..Loaded::default() },
            })
        })
    }

    /// The medal that the player's best has earned.
    pub fn medal(&self, entry: &CourseEntry) -> Option<Medal> {
        let best = self.best(&entry.contest)?;
        self.medal_times(entry).earned_by(best.result.time)
    }

    pub fn medal_times(&self, entry: &CourseEntry) -> MedalTimes {
        MedalTimes::of(&entry.course, self.par(entry).map(|par| par.result.time))
    }

    pub fn sum_of_best_legs(&self, contest: &Contest) -> Option<Duration> {
        let pages = self.pages.borrow();
        let legs = &pages.get(&(contest.clone(), Whose::Players))?.legs.0;
        (!legs.is_empty()).then(|| legs.iter().sum())
    }

    /// Reads a record again, since another game may have bettered it.
    pub fn refresh(&self, contest: &Contest) {
        let mut pages = self.pages.borrow_mut();
        let page = pages.entry((contest.clone(), Whose::Players)).or_default();
        page.loading.get_or_insert_with(|| self.start_loading_best(contest));
    }

    pub fn is_loading(&self, contest: &Contest) -> bool {
        self.pages.borrow().iter().any(|((of, _), page)| of == contest && page.loading.is_some())
    }

    pub fn submit(&self, contest: &Contest, run: &RecordedRun) {
        self.best(contest);
        self.pages.borrow_mut().entry((contest.clone(), Whose::Players)).or_default().offer(run.run.clone());
        let (store, contest, run) = (self.store.clone(), contest.clone(), run.clone());
        self.saves.borrow_mut().push(self.jobs.start(move || store.save(&contest, &run)));
    }

    /// What the player should hear of, from the work that has ended since the last call.
    pub fn take_warnings(&self) -> Vec<String> {
        let mut warnings = self.warnings.take();
        for page in self.pages.borrow_mut().values_mut() {
            page.take_in_what_has_loaded(&mut warnings);
        }
        self.saves.borrow_mut().retain(|save| save.take().map(|more| warnings.extend(more)).is_none());
        warnings.iter().map(|warning| format!("{warning:#}")).collect()
    }

    pub fn is_busy(&self) -> bool {
        !self.saves.borrow().is_empty() || self.pages.borrow().values().any(|page| page.loading.is_some())
    }

    /// For the end of the game. It says what it waits for, if that is another game.
    pub fn wait_for_saves(&self) {
        let mut said = false;
        let mut say_why = || {
            if let Some(cause) = self.store.waiting_for().filter(|_| !said) {
                said = true;
                log::warn!("waiting for {cause}");
            }
        };
        for save in self.saves.take() {
            for warning in save.wait(&mut say_why).unwrap_or_default() {
                log::warn!("{warning:#}");
            }
        }
    }

    fn look_up(&self, contest: &Contest, whose: Whose, load: impl FnOnce() -> Job<Loaded>) -> Option<Arc<FinishedRun>> {
        let mut pages = self.pages.borrow_mut();
        let page =
            pages.entry((contest.clone(), whose)).or_insert_with(|| Page { loading: Some(load()), ..Page::default() });
        page.take_in_what_has_loaded(&mut self.warnings.borrow_mut());
        page.run.clone()
    }

    fn start_loading_best(&self, contest: &Contest) -> Job<Loaded> {
        let (store, contest) = (self.store.clone(), contest.clone());
        self.jobs.start(move || store.load(&contest))
    }
}
