//! Work that is too slow for a frame. All of it runs here, and all of it reports back in one way.

use anyhow::{Result, anyhow};
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threads {
    /// Each job has a thread of its own, so that the window keeps answering.
    InBackground,
    /// Each job is done before the call that starts it returns, so that a headless run is the same every time.
    None,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Load,
    /// The program waits for these before it ends.
    Save,
}

/// Jobs that each give a `T`. A job's `name` says what it does, for the message if it panics.
pub struct Jobs<T> {
    threads: Threads,
    sender: Sender<(Kind, Result<T>)>,
    receiver: Receiver<(Kind, Result<T>)>,
    /// Those that have not reported back yet.
    loads: usize,
    saves: usize,
    finished: VecDeque<Result<T>>,
    /// Its other end is dropped when the newest job of `save_in_order` is done.
    last_in_order: Receiver<()>,
}

impl<T: Send + 'static> Jobs<T> {
    pub fn new(threads: Threads) -> Self {
        let (sender, receiver) = channel();
        let (_, last_in_order) = channel();
        Self { threads, sender, receiver, loads: 0, saves: 0, finished: VecDeque::new(), last_in_order }
    }

    /// For work that may be left undone if the player quits.
    pub fn load(&mut self, name: &'static str, work: impl FnOnce() -> T + Send + 'static) {
        self.loads += 1;
        self.start(Kind::Load, name, work);
    }

    pub fn save(&mut self, name: &'static str, work: impl FnOnce() -> T + Send + 'static) {
        self.saves += 1;
        self.start(Kind::Save, name, work);
    }

    /// For one of several changes to a file. It starts when the last job that was started this way is done.
    pub fn save_in_order(&mut self, name: &'static str, work: impl FnOnce() -> T + Send + 'static) {
        let (dropped_when_done, next_waits_here) = channel::<()>();
        let before = std::mem::replace(&mut self.last_in_order, next_waits_here);
        self.save(name, move || {
            let _held_until_done = dropped_when_done;
            before.recv().ok();
            work()
        });
    }

    fn start(&self, kind: Kind, name: &'static str, work: impl FnOnce() -> T + Send + 'static) {
        let sender = self.sender.clone();
        // Shared, so that the work can still be done here if the system has no thread to give.
        let work = Arc::new(Mutex::new(Some(work)));
        let run = move || {
            let Some(work) = work.lock().ok().and_then(|mut work| work.take()) else { return };
            let result = catch_unwind(AssertUnwindSafe(work));
            let result =
                result.map_err(|_| anyhow!("{name} failed, through a bug in deltaship; standard error says where"));
            // Nobody listens any more if the program is ending.
            sender.send((kind, result)).ok();
        };
        if self.threads == Threads::None || std::thread::Builder::new().spawn(run.clone()).is_err() {
            run();
        }
    }

    /// What the next finished job gave, or an error if it panicked.
    pub fn next_finished(&mut self) -> Option<Result<T>> {
        while let Ok(report) = self.receiver.try_recv() {
            self.note_finished(report);
        }
        self.finished.pop_front()
    }

    /// Whether `next_finished` has anything yet to give.
    pub fn is_busy(&self) -> bool {
        self.loads + self.saves + self.finished.len() > 0
    }

    /// For the end of the program. It calls `meanwhile` ten times a second.
    pub fn wait_for_saves(&mut self, mut meanwhile: impl FnMut()) {
        while self.saves > 0 {
            match self.receiver.recv_timeout(Duration::from_millis(100)) {
                Ok(report) => self.note_finished(report),
                Err(_) => meanwhile(),
            }
        }
    }

    fn note_finished(&mut self, (kind, result): (Kind, Result<T>)) {
        match kind {
            Kind::Load => self.loads -= 1,
            Kind::Save => self.saves -= 1,
        }
        self.finished.push_back(result);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_that_panics_is_reported_and_holds_up_no_other() {
        for threads in [Threads::InBackground, Threads::None] {
            let mut jobs = Jobs::new(threads);
            jobs.save_in_order("the first", || panic!("planted"));
            jobs.save_in_order("the second", || 2);
            jobs.wait_for_saves(|| {});
            let (errors, values): (Vec<_>, Vec<_>) =
                std::iter::from_fn(|| jobs.next_finished()).partition(Result::is_err);
            assert!(matches!(&errors[..], [Err(error)] if error.to_string().starts_with("the first failed")));
            assert!(matches!(values[..], [Ok(2)]) && !jobs.is_busy());
        }
    }

    #[test]
    fn saves_keep_their_order_and_the_end_waits_for_no_load() {
        let (mut jobs, written) = (Jobs::new(Threads::InBackground), Arc::new(Mutex::new(Vec::new())));
        let (_never_sent, endless) = channel::<()>();
        jobs.load("loading", move || _ = endless.recv());
        for number in 0..5 {
            let written = written.clone();
            jobs.save_in_order("saving", move || {
                // Left to themselves, the last would be done first.
                std::thread::sleep(Duration::from_millis(10 - 2 * number));
                written.lock().unwrap().push(number);
            });
        }
        jobs.wait_for_saves(|| {});
        assert_eq!(*written.lock().unwrap(), [0, 1, 2, 3, 4]);
    }
}
