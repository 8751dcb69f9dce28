//! A run of Rush that is under way, kept on the disk a second at a time, so that a kill does not lose its score.
//!
//! Its game keeps the file locked. The system lets go of a dead process's locks, so a file that is
//! found unlocked was abandoned, and counts as a run that was given up.

use crate::files::replay::{self, RecordedRun};
use crate::files::write::{self, cannot_write};
use crate::world::FinishedRun;
use anyhow::{Context, Result, anyhow};
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) const NAME_PREFIX: &str = "rush-running-";

pub enum UnfinishedFile {
    NotYetMade {
        folder: PathBuf,
    },
    Open {
        path: PathBuf,
        file: File,
    },
    /// It takes no more text: the run is over, or the disk has refused.
    Closed,
}

impl UnfinishedFile {
    /// Adds the next part of the replay.
    pub fn append(&mut self, text: &str) -> Result<()> {
        let (path, file) = match std::mem::replace(self, Self::Closed) {
            Self::NotYetMade { folder } => {
                fs::create_dir_all(&folder).with_context(|| cannot_write(&folder))?;
                let name = |number| folder.join(format!("{NAME_PREFIX}{}-{number}.replay", std::process::id()));
                write::save_new(name, text.as_bytes())?
            }
            Self::Open { path, mut file } => {
                file.write_all(text.as_bytes()).with_context(|| cannot_write(&path))?;
                (path, file)
            }
            Self::Closed => return Ok(()),
        };
        *self = Self::Open { path, file };
        Ok(())
    }

    /// The run has been saved, or is not to count.
    pub fn remove(&mut self) {
        if let Self::Open { path, .. } = self {
            // One that stays is only counted once more.
            fs::remove_file(path).ok();
        }
        *self = Self::Closed;
    }

    /// The file at `path` and its run, unless its game is still alive.
    pub(super) fn abandoned(path: &Path) -> Result<Option<(Self, RecordedRun)>> {
        let Some(mut file) = File::open(path).ok().filter(|file| file.try_lock().is_ok()) else { return Ok(None) };
        let mut text = String::new();
        file.read_to_string(&mut text).with_context(|| path.display().to_string())?;
        // As it is first, since the text that is made from it has new CRCs.
        replay::parse(path, text.as_bytes())?;
        let text = replay::given_up(&text).unwrap_or(text);
        let replay = Arc::new(replay::parse(path, text.as_bytes())?);
        let run = FinishedRun::check(replay).map_err(|cause| anyhow!("{}: {cause}", path.display()))?;
        Ok(Some((Self::Open { path: path.into(), file }, RecordedRun { run: Arc::new(run), text: text.into() })))
    }
}
