//! A run of a track or of Endless that is under way. It is written to the disk a second at a time, so that its score
//! survives if the game is killed. The game keeps the file locked, and the system releases a dead process's locks. So a
//! file that is found unlocked was abandoned, and counts as a run that was given up.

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
    /// The file takes no more text, because the run is over or a write has failed.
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
            // If the file cannot be removed, its run is merely counted once more.
            fs::remove_file(path).ok();
        }
        *self = Self::Closed;
    }

    /// The file at `path` and its run, unless its game is still alive.
    pub(super) fn abandoned(path: &Path) -> Result<Option<(Self, RecordedRun)>> {
        let Some(mut file) = File::open(path).ok().filter(|file| file.try_lock().is_ok()) else { return Ok(None) };
        let mut text = String::new();
        file.read_to_string(&mut text).with_context(|| path.display().to_string())?;
        // The text is checked before it is marked as given up, since marking computes its CRCs again.
        replay::parse(path, text.as_bytes())?;
        let text = replay::given_up(&text).unwrap_or(text);
        let replay = Arc::new(replay::parse(path, text.as_bytes())?);
        let run = FinishedRun::check(replay).map_err(|cause| anyhow!("{}: {cause}", path.display()))?;
        Ok(Some((Self::Open { path: path.into(), file }, RecordedRun { run: Arc::new(run), text: text.into() })))
    }
}
