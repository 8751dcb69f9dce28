//! A progress bar that appears on a terminal once work has taken a second.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use std::io::{self, Read};
use std::sync::OnceLock;
use std::time::Duration;

/// Work that is over sooner needs no bar.
const PATIENCE: Duration = Duration::from_secs(1);

/// A hidden bar that was made with the first, to tell how long all the work has taken.
static ALL_WORK: OnceLock<ProgressBar> = OnceLock::new();

pub struct TerminalProgress(ProgressBar);

impl TerminalProgress {
    pub fn new(what: &'static str, total: u64) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%").unwrap_or(ProgressStyle::default_bar());
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
        Self(bar.with_style(style).with_message(what).with_finish(ProgressFinish::AndClear))
    }

    pub fn advance(&self, by: u64) {
        if self.0.is_hidden() && ALL_WORK.get_or_init(ProgressBar::hidden).elapsed() > PATIENCE {
            // The bar stays hidden if standard error is not a terminal.
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.inc(by);
    }

    /// Sets how much has been done in all.
    pub fn reach(&self, done: u64) {
        self.advance(done.saturating_sub(self.0.position()));
    }

    /// Counts the bytes that are read from `source`, and clears the bar at its end.
    pub fn reader(self, source: impl Read) -> impl Read {
        Counted(self, source)
    }
}

struct Counted<R>(TerminalProgress, R);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.1.read(buffer)?;
        match read {
            0 => self.0.0.finish_and_clear(),
            _ => self.0.advance(read as u64),
        }
        Ok(read)
    }
}
