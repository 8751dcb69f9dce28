//! Files that are written off the loop, and what the player is told about them.

use crate::frame::{Frame, Job, Jobs};
use anyhow::Result;
use std::cell::RefCell;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Weak};

/// A message for the player, if there is anything to say.
type Outcome = Result<Option<String>>;

pub struct Chores {
    jobs: Jobs,
    under_way: RefCell<Vec<Job<Outcome>>>,
    /// The name of the long chore, and its percentage. That lives only as long as the chore does.
    long: RefCell<(&'static str, Weak<AtomicU32>)>,
}

impl Chores {
    pub fn new(jobs: Jobs) -> Self {
        Self { jobs, under_way: RefCell::default(), long: RefCell::default() }
    }

    pub fn start(&self, work: impl FnOnce() -> Outcome + Send + 'static) {
        self.under_way.borrow_mut().push(self.jobs.start(work));
    }

    /// Starts work that says how far it is, from 0 to 1. While one is under way, no other starts.
    pub fn start_long(&self, name: &'static str, work: impl FnOnce(&dyn Fn(f64)) -> Outcome + Send + 'static) {
        if self.long_progress().is_none() {
            let percent = Arc::new(AtomicU32::new(0));
            self.long.replace((name, Arc::downgrade(&percent)));
            self.start(move || work(&|done| percent.store((done * 100.0) as u32, Ordering::Relaxed)));
        }
    }

    fn long_progress(&self) -> Option<String> {
        let (name, percent) = &*self.long.borrow();
        Some(format!("{name}: {}%", percent.upgrade()?.load(Ordering::Relaxed)))
    }

    pub fn report(&self, frame: &mut Frame) {
        if let Some(progress) = self.long_progress() {
            frame.notify(progress);
        }
        self.under_way.borrow_mut().retain(|chore| {
            match chore.take() {
                None => return true,
                Some(Ok(None)) => {}
                Some(Ok(Some(message))) => frame.announce(message),
                Some(Err(error)) => frame.warn(format!("{error:#}")),
            }
            false
        });
    }

    pub fn is_busy(&self) -> bool {
        !self.under_way.borrow().is_empty()
    }

    /// For the end of the game.
    pub fn wait(&self) {
        if let Some(progress) = self.long_progress() {
            log::warn!("{progress}; the game ends when that is done");
        }
        for chore in self.under_way.take() {
            if let Some(Err(error)) = chore.wait(|| {}) {
                log::warn!("{error:#}");
            }
        }
    }
}
