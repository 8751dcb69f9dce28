//! The file that `--record` names.
//!
//! A file that holds a finished run is replaced only by another finished run. Until there is one,
//! the attempt under way is written to a file beside it. If the file sets a course's medal times, the new run must
//! also be the better one.

use super::{NewText, ReplayVersion, parse, version_of};
use crate::files::course::par;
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
    /// A pipe or a device, which can only be added to.
    is_stream: bool,
    /// Where the attempt goes: `path`, or while that is protected, the file beside it.
    output: Option<File>,
    /// The start of an attempt, until it is written.
    start: Option<String>,
    /// Where the last finished run went if the file at `path` was kept, and the reason for keeping it.
    runner_up: Option<(PathBuf, String)>,
}

impl ReplayFile {
    /// The file stays as it is until there is something to write.
    pub fn open(path: &Path) -> Result<Self> {
        write::check(path)?;
        let (protected, is_stream) = (holds_finished_run(path), write::ordinary(path).is_none());
        let output = (path.exists() && !protected).then(|| write::open(path)).transpose()?;
        Ok(Self { path: path.into(), protected, is_stream, output, start: None, runner_up: None })
    }

    /// Where attempts go while the file at `path` holds a finished run.
    pub fn attempt_path(path: &Path) -> PathBuf {
        let mut name = write::ordinary(path).unwrap_or_else(|| path.into()).into_os_string();
        name.push(".unfinished");
        name.into()
    }

    /// Hands `new` to the system, where it outlives the process. It may be slow.
    pub fn write(&mut self, new: NewText) -> Result<()> {
        if new.starts_file && !self.is_stream {
            self.start = Some(String::new());
        }
        let output_path = if self.protected { Self::attempt_path(&self.path) } else { self.path.clone() };
        if let Some(start) = &mut self.start {
            *start += &new.text;
            // A run that has not begun is not worth a second file, nor the attempt that is in it.
            if self.protected && !new.has_steps {
                return Ok(());
            }
            self.output = None;
            write::replace(&output_path, start.as_bytes())?;
            self.start = None;
            self.output =
                Some(File::options().append(true).open(&output_path).with_context(|| cannot_write(&output_path))?);
        } else if let Some(output) = &mut self.output {
            output.write_all(new.text.as_bytes()).with_context(|| cannot_write(&output_path))?;
        }
        if new.finishes_run && !self.is_stream {
            self.keep_finished_run().with_context(|| cannot_write(&self.path))?;
        }
        Ok(())
    }

    fn keep_finished_run(&mut self) -> Result<()> {
        if let Some(attempt) = self.output.take().filter(|_| self.protected) {
            attempt.sync_data()?;
            drop(attempt);
            let attempt_path = Self::attempt_path(&self.path);
            if par::is_par_path(&self.path) {
                self.offer_as_par(&fs::read(&attempt_path)?)?;
                fs::remove_file(attempt_path)?;
            } else {
                write::rename(&attempt_path, &write::ordinary(&self.path).unwrap_or_else(|| self.path.clone()))?;
            }
        }
        self.protected = true;
        Ok(())
    }

    /// A run that does not replace the par goes to a new file beside it. Later runs of this game reuse that file.
    fn offer_as_par(&mut self, content: &[u8]) -> Result<()> {
        let Some(reason) = par::offer(&self.path, content)? else { return Ok(()) };
        let new_name = |number| self.path.with_extension(format!("{}.replay", write::numbered("slower", number)));
        let path = match self.runner_up.take() {
            Some((path, _)) => write::replace(&path, content).map(|()| path)?,
            None => write::save_new(new_name, content)?.0,
        };
        self.runner_up = Some((path, reason));
        Ok(())
    }

    /// Says where the recording went, if that is not where it was asked for.
    pub fn closing_warning(&self) -> Option<String> {
        let unfinished = (Self::attempt_path(&self.path), "it holds a finished run".to_owned());
        let unfinished = Some(&unfinished).filter(|_| self.protected && self.output.is_some());
        let (other_path, reason) = self.runner_up.as_ref().or(unfinished)?;
        Some(format!("{} was kept: {reason}; this recording is in {}", self.path.display(), other_path.display()))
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
        Setup::Endless { .. } | Setup::Track { .. } => 0,
        Setup::Race(course) => course.balls.len() as u64,
    };
    let too_long_to_check = replay.length.as_secs() * (1 + balls) > MOST_SECONDS_TO_CHECK;
    replay.complete && (too_long_to_check || FinishedRun::check(Arc::new(replay)).is_ok())
}
