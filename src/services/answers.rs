//! Jobs whose result matters only to the screen that started them.

use super::{Done, Services};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

/// Nothing comes of the work if this is dropped.
pub struct Answer<T>(Option<Receiver<T>>);

impl<T> Default for Answer<T> {
    /// To no question.
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Answer<T> {
    /// With the function that gives it.
    pub(super) fn awaited() -> (Self, impl FnOnce(T) + Send + 'static) {
        let (sender, receiver) = channel();
        (Self(Some(receiver)), move |answer| drop(sender.send(answer)))
    }

    pub fn is_awaited(&self) -> bool {
        self.0.is_some()
    }

    /// It is given once. A job that panics gives none, and is reported as any other is.
    pub fn take(&mut self) -> Option<T> {
        let answer = self.0.as_ref()?.try_recv();
        if !matches!(answer, Err(TryRecvError::Empty)) {
            self.0 = None;
        }
        answer.ok()
    }
}

impl Services {
    pub fn ask<T: Send + 'static>(
        &mut self,
        name: &'static str,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Answer<T> {
        let (answer, give) = Answer::awaited();
        self.jobs.load(name, move || {
            give(work());
            Done::Warnings(Vec::new())
        });
        answer
    }
}
