//! Files that are written off the loop, and what the player is told about them.

use crate::frame::{Frame, Job, Jobs};
use anyhow::Result;
use std::cell::RefCell;

/// A message for the player, if there is anything to say.
type Outcome = Result<Option<String>>;

pub struct Chores {
    jobs: Jobs,
    under_way: RefCell<Vec<Job<Outcome>>>,
}

impl Chores {
    pub fn new(jobs: Jobs) -> Self {
        Self { jobs, under_way: RefCell::default() }
    }

    pub fn start(&self, work: impl FnOnce() -> Outcome + Send + 'static) {
        self.under_way.borrow_mut().push(self.jobs.start(work));
    }

    pub fn report(&self, frame: &mut Frame) {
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
        for chore in self.under_way.take() {
            if let Some(Err(error)) = chore.wait(|| {}) {
                log::warn!("{error:#}");
            }
        }
    }
}
