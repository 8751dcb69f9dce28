//! Work that is too slow for a frame. Changes to files go through one queue, in order, and all other work goes to a
//! pool of threads. Either way, the result is taken from a [`Job`].

use crate::frame::Notices;
use anyhow::{Error, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Drawing uses rayon's global pool, so a long job there would hold up a frame. If the system has no threads to give,
/// these are `None`, and jobs run on the loop.
static WORKERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| ThreadPoolBuilder::new().num_threads(4).build().ok());
static SAVE_QUEUE: LazyLock<Option<ThreadPool>> =
    LazyLock::new(|| ThreadPoolBuilder::new().num_threads(1).build().ok());

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Threads {
    /// Jobs run on other threads, so that the window keeps answering.
    #[default]
    InBackground,
    /// Each job is done before the call that starts it returns, so that a headless run is the same every time.
    None,
}

/// The result of work that has been started. Dropping it discards the result, but does not stop the work.
pub struct Job<T>(Option<Receiver<T>>);

impl<T> Job<T> {
    /// Stands for a job that has not been started, or whose result has been taken.
    pub const NONE: Self = Self(None);

    pub fn is_pending(&self) -> bool {
        self.0.is_some()
    }

    /// Returns the result once, when it is ready. A job that panics has none.
    pub fn take(&mut self) -> Option<T> {
        let result = self.0.as_ref()?.try_recv();
        self.0.take_if(|_| !matches!(result, Err(TryRecvError::Empty)));
        result.ok()
    }

    /// Waits until the result is ready to be taken.
    pub fn wait(&mut self) {
        let (sender, ready) = channel();
        if let Some(result) = self.0.replace(ready).and_then(|pending| pending.recv().ok()) {
            sender.send(result).ok();
        }
    }

    /// Removes the finished jobs from a list, and returns their results.
    pub fn take_all(jobs: &mut Vec<Self>) -> Vec<T> {
        let results = jobs.iter_mut().filter_map(Self::take).collect();
        jobs.retain(Self::is_pending);
        results
    }
}

/// What the player is told when a save is done.
#[derive(Default)]
pub struct Report {
    /// A file to announce, and the words that go before its name.
    pub file: Option<(&'static str, PathBuf)>,
    pub warnings: Vec<Error>,
    /// An error that ends the program.
    pub failure: Option<Error>,
}

impl Report {
    pub fn of_file(words: &'static str, path: PathBuf) -> Self {
        Self { file: Some((words, path)), ..Self::default() }
    }
}

impl From<()> for Report {
    fn from((): ()) -> Self {
        Self::default()
    }
}

/// Locks what several jobs share. A job that has panicked must not keep the later ones from saving.
pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts jobs. All clones share one count of the jobs that are under way.
#[derive(Clone, Default)]
pub struct Jobs(Rc<State>);

#[derive(Default)]
struct State {
    threads: Threads,
    /// The number of jobs that were started, less those that had finished when this frame began.
    pending: Cell<usize>,
    finished: Arc<AtomicUsize>,
    has_panicked: Arc<AtomicBool>,
    reports: RefCell<Vec<Job<Result<Report>>>>,
    #[cfg(test)]
    held: RefCell<Option<tests::HeldJobs>>,
}

impl Jobs {
    pub fn new(threads: Threads) -> Self {
        Self(Rc::new(State { threads, ..State::default() }))
    }

    /// Starts work that may be left undone if the player quits.
    pub fn spawn<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        self.start(&WORKERS, work)
    }

    /// Queues work behind all earlier saves. The program finishes the queue before it ends.
    pub fn queue<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        self.start(&SAVE_QUEUE, work)
    }

    /// Queues a save whose result only the player needs. An error is shown as a warning.
    pub fn save<R: Into<Report>>(&self, work: impl FnOnce() -> Result<R> + Send + 'static) {
        self.report_on(self.queue(|| work().map(Into::into)));
    }

    /// Tells the player the result of `job`. The program waits for it before it ends.
    pub fn report_on(&self, job: Job<Result<Report>>) {
        self.0.reports.borrow_mut().push(job);
    }

    fn start<T: Send + 'static>(
        &self,
        pool: &LazyLock<Option<ThreadPool>>,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Job<T> {
        let ((sender, receiver), state) = (channel(), &self.0);
        let (finished, has_panicked) = (state.finished.clone(), state.has_panicked.clone());
        let task = move || {
            let outcome = catch_unwind(AssertUnwindSafe(move || drop(sender.send(work()))));
            has_panicked.fetch_or(outcome.is_err(), SeqCst);
            finished.fetch_add(1, SeqCst);
        };
        state.pending.set(state.pending.get() + 1);
        #[cfg(test)]
        if let Some(held) = &mut *state.held.borrow_mut() {
            held.push(Box::new(task));
            return Job(Some(receiver));
        }
        match (state.threads == Threads::InBackground).then(|| pool.as_ref()).flatten() {
            Some(pool) => pool.spawn_fifo(task),
            None => task(),
        }
        Job(Some(receiver))
    }

    /// Shows the reports of finished saves. Call it before any other result is taken in a frame, so that
    /// [`is_busy`](Self::is_busy) asks for another frame whenever a result may have been missed.
    pub fn begin_frame(&self, notices: &mut Notices) -> Result<()> {
        self.0.pending.set(self.0.pending.get() - self.0.finished.swap(0, SeqCst));
        if self.0.has_panicked.swap(false, SeqCst) {
            notices.warn("some work failed, through a bug in deltaship; standard error says where");
        }
        for report in Job::take_all(&mut self.0.reports.borrow_mut()) {
            let report = report.unwrap_or_else(|error| Report { warnings: vec![error], ..Report::default() });
            report.file.inspect(|(words, path)| notices.announce_file(words, path));
            report.warnings.into_iter().for_each(|warning| notices.warn(warning));
            report.failure.map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    pub fn is_busy(&self) -> bool {
        self.0.pending.get() > 0
    }

    /// Waits for every save, at the end of the program. It calls `meanwhile` while it waits.
    pub fn finish_saves(&self, notices: &mut Notices, mut meanwhile: impl FnMut()) -> Result<()> {
        self.save(|| Ok(()));
        let mut outcome = self.begin_frame(notices);
        while !self.0.reports.borrow().is_empty() {
            std::thread::sleep(Duration::from_millis(5));
            meanwhile();
            outcome = outcome.and(self.begin_frame(notices));
        }
        outcome
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    pub type HeldJobs = Vec<Box<dyn FnOnce()>>;

    impl Jobs {
        /// From now on no job runs, as on a very slow disk.
        pub fn hold(&self) {
            self.0.held.replace(Some(Vec::new()));
        }

        /// Runs the jobs that were held back.
        pub fn release(&self) {
            self.0.held.take().into_iter().flatten().for_each(|task| task());
        }
    }

    #[test]
    fn a_job_that_panics_is_reported_and_holds_up_no_other() {
        for threads in [Threads::InBackground, Threads::None] {
            let (jobs, mut notices) = (Jobs::new(threads), Notices::default());
            let mut both = vec![jobs.queue(|| panic!("planted")), jobs.queue(|| 2)];
            jobs.finish_saves(&mut notices, || {}).unwrap();
            jobs.begin_frame(&mut notices).unwrap();
            assert_eq!(Job::take_all(&mut both), [2]);
            assert!(both.is_empty());
            assert!(!notices.is_empty());
        }
    }

    #[test]
    fn saves_keep_their_order_and_the_end_waits_for_no_other_job() {
        let (jobs, written) = (Jobs::new(Threads::InBackground), Arc::new(Mutex::new(Vec::new())));
        let (_never_sent, endless) = channel::<()>();
        jobs.spawn(move || endless.recv());
        for number in 0..5 {
            let written = written.clone();
            jobs.queue(move || {
                // On threads of their own, the last would be done first.
                std::thread::sleep(Duration::from_millis(10 - 2 * number));
                written.lock().unwrap().push(number);
            });
        }
        jobs.finish_saves(&mut Notices::default(), || {}).unwrap();
        assert_eq!(*written.lock().unwrap(), [0, 1, 2, 3, 4]);
    }
}
