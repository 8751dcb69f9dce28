//! The file that `--record` names.
//!
//! A file that holds a finished run is replaced only by another finished run. Until there is one,
//! the attempt under way is written to a file beside it.

use super::{ReplayVersion, parse, version_of};
use crate::files::write::{self, cannot_write};
use crate::world::{FinishedRun, Setup};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Seconds of play, times one more than the balls in it, that are played to see whether a run is
/// finished. It takes under a tenth of a second. A longer run gets the benefit of the doubt.
const MOST_SECONDS_TO_CHECK: u64 = 1000;

pub struct ReplayFile {
    path: PathBuf,
    /// Whether the file at `path` holds a finished run.
    protected: bool,
    /// Where the attempt goes: `path`, or while that is protected, the file beside it once it is needed.
    output: Option<File>,
    /// `output` still holds something older than this attempt.
    must_empty: bool,
    unwritten: String,
    attempt_finished: bool,
}

impl ReplayFile {
    /// The file keeps its old content until the first flush.
    pub fn open(path: &Path) -> Result<Self> {
        let protected = holds_finished_run(path);
        let output = if protected { write::check(path).map(|()| None)? } else { Some(write::open(path)?) };
        Ok(Self {
            path: path.into(),
            protected,
            output,
            must_empty: true,
            unwritten: String::new(),
            attempt_finished: false,
        })
    }

    /// Where attempts go while the file at `path` holds a finished run.
    pub fn attempt_path(path: &Path) -> PathBuf {
        let mut name = write::ordinary(path).unwrap_or_else(|| path.into()).into_os_string();
        name.push(".unfinished");
        name.into()
    }

    pub(super) fn begin_again(&mut self) {
        self.unwritten.clear();
        self.must_empty = true;
        self.attempt_finished = false;
    }

    pub(super) fn append(&mut self, text: &str) {
        self.unwritten += text;
    }

    pub(super) fn mark_finished(&mut self) {
        self.attempt_finished = true;
    }

    pub(super) fn flush(&mut self, has_steps: bool) -> Result<()> {
        // A run that has not started is not worth a second file, nor the attempt that is in it.
        if self.unwritten.is_empty() || (self.protected && !has_steps) {
            return Ok(());
        }
        let output_path = if self.protected { Self::attempt_path(&self.path) } else { self.path.clone() };
        let output = match &mut self.output {
            Some(output) => output,
            none => none.insert(write::open(&output_path)?),
        };
        if std::mem::take(&mut self.must_empty) {
            write::empty(output).with_context(|| cannot_write(&output_path))?;
        }
        output.write_all(std::mem::take(&mut self.unwritten).as_bytes()).with_context(|| cannot_write(&output_path))?;
        if std::mem::take(&mut self.attempt_finished) {
            self.keep_finished_run().with_context(|| cannot_write(&self.path))?;
        }
        Ok(())
    }

    fn keep_finished_run(&mut self) -> std::io::Result<()> {
        // A pipe or a device keeps nothing, so there is nothing to protect.
        let Some(real_path) = write::ordinary(&self.path) else { return Ok(()) };
        if let Some(attempt) = self.output.take().filter(|_| self.protected) {
            attempt.sync_data()?;
            drop(attempt);
            write::rename(&Self::attempt_path(&self.path), &real_path)?;
        }
        self.protected = true;
        Ok(())
    }

    /// Says where the recording went, if that is not where it was asked for.
    pub(super) fn closing_warning(self) -> Option<String> {
        let (path, attempt) = (self.path.display(), Self::attempt_path(&self.path));
        let went_beside = self.protected && self.output.is_some();
        went_beside
            .then(|| format!("{path} holds a finished run and was kept; this recording is in {}", attempt.display()))
    }
}

fn holds_finished_run(path: &Path) -> bool {
    let Some(content) = path.is_file().then(|| fs::read(path).ok()).flatten() else { return false };
    if version_of(content.as_slice()).is_some_and(|version| ReplayVersion::numbered(version).is_none()) {
        // A newer game wrote it, and only that can tell.
        return true;
    }
    let Ok(replay) = parse(path, content.as_slice()) else { return false };
    let balls = match &replay.setup {
        Setup::Flight { .. } | Setup::Swarm { .. } => return false,
        Setup::Rush { .. } => 0,
        Setup::Race(course) => course.balls.len() as u64,
    };
    let too_long_to_check = replay.length.as_secs() * (1 + balls) > MOST_SECONDS_TO_CHECK;
    replay.complete && (too_long_to_check || FinishedRun::check(Arc::new(replay)).is_ok())
}
