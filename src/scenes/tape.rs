//! The file that `--record` names.

use crate::files::replay::Recorder;
use crate::files::write::{self, cannot_write};
use crate::world::replay::Setup;
use crate::world::{Buttons, Command};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The default records nothing. `checksum` arguments give the world's checksum now.
#[derive(Default)]
pub struct Tape {
    file: Option<(PathBuf, File)>,
    recorder: Option<Recorder>,
    /// The file holds an older recording than the recorder's.
    stale: bool,
}

impl Tape {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self { file: Some((path.into(), write::open(path)?)), ..Self::default() })
    }

    /// Begins, or begins again. The file is left as it is until the next flush.
    pub fn start(&mut self, setup: &Setup, checksum: impl FnOnce() -> u64) {
        self.recorder = self.file.as_ref().map(|_| Recorder::new(setup, checksum()));
        self.stale = true;
    }

    /// Ends the recording if a step of `dt` would not fit in it. Call it before the step.
    pub fn make_room(&mut self, dt: Duration, checksum: impl FnOnce() -> u64) {
        if self.recorder.as_ref().is_some_and(|recorder| recorder.is_full(dt)) {
            self.end(checksum);
        }
    }

    pub fn step(&mut self, controls: Buttons, dt: Duration, checksum: impl FnOnce() -> u64) {
        if let Some(recorder) = &mut self.recorder {
            recorder.step(controls, dt, checksum);
        }
    }

    pub fn command(&mut self, command: Command) {
        if let Some(recorder) = &mut self.recorder {
            recorder.command(command);
        }
    }

    pub fn end(&mut self, checksum: impl FnOnce() -> u64) {
        if let Some(recorder) = &mut self.recorder {
            recorder.end(checksum);
        }
    }

    /// Hands every whole second to the system, where it outlives the process.
    pub fn flush(&mut self) -> Result<()> {
        let (Some((path, file)), Some(recorder)) = (&mut self.file, &mut self.recorder) else { return Ok(()) };
        let emptied = if std::mem::take(&mut self.stale) { write::empty(file) } else { Ok(()) };
        emptied.and_then(|()| file.write_all(recorder.take_text().as_bytes())).with_context(|| cannot_write(path))
    }

    /// Ends the recording for good.
    pub fn close(&mut self, checksum: impl FnOnce() -> u64) -> Result<()> {
        self.end(checksum);
        std::mem::take(self).flush()
    }
}
