//! Work that is too long for one frame.

use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// Where long work runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jobs {
    /// On a thread of its own, so that the window keeps answering.
    InBackground,
    /// Before `start` returns, so that a headless run is the same every time.
    AtOnce,
}

impl Jobs {
    pub fn start<T: Send + 'static>(self, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        let (sender, result) = channel();
        // Shared, so that the work can still be done here if the system has no thread to give.
        let work = Arc::new(Mutex::new(Some(work)));
        let run = move || {
            if let Some(work) = work.lock().ok().and_then(|mut work| work.take()) {
                // Nobody listens if the screen that wanted the result has closed.
                sender.send(work()).ok();
            }
        };
        if self == Self::AtOnce || std::thread::Builder::new().spawn(run.clone()).is_err() {
            run();
        }
        Job(result)
    }
}

/// The result of work that has been started.
pub struct Job<T>(Receiver<T>);

impl<T> Job<T> {
    /// The result, once, as soon as it is ready.
    pub fn take(&self) -> Option<T> {
        self.0.try_recv().ok()
    }

    /// Waits for the result, calling `meanwhile` ten times a second. It must not be called in a frame.
    pub fn wait(&self, mut meanwhile: impl FnMut()) -> Option<T> {
        loop {
            match self.0.recv_timeout(Duration::from_millis(100)) {
                Err(std::sync::mpsc::RecvTimeoutError::Timeout) => meanwhile(),
                result => return result.ok(),
            }
        }
    }
}
