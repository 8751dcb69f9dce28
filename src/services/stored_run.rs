//! A replay that came with a course. Checking it means playing it to its end, so a job does that when it is needed.

use crate::files::records::Contest;
use crate::files::text::cannot_read;
use crate::world::FinishedRun;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub struct StoredRun {
    pub path: PathBuf,
    pub content: Vec<u8>,
    /// It is empty until the replay has been checked, and then holds `None` if the check failed.
    checked: OnceLock<Option<Arc<FinishedRun>>>,
}

impl StoredRun {
    pub fn new(path: PathBuf, content: Vec<u8>) -> Arc<Self> {
        Arc::new(Self { path, content, checked: OnceLock::new() })
    }

    pub fn read(path: &Path) -> Result<Arc<Self>> {
        Ok(Self::new(path.into(), std::fs::read(path).with_context(|| cannot_read(path))?))
    }

    /// Plays the replay, unless that has been done already. Only the first call returns an error.
    pub fn check(&self, contest: &Contest) -> Result<()> {
        let mut result = Ok(());
        self.checked.get_or_init(|| {
            contest.check(&self.path, &self.content).map(Arc::new).map_err(|error| result = Err(error)).ok()
        });
        result
    }

    pub fn is_checked(&self) -> bool {
        self.checked.get().is_some()
    }

    /// The run, once a check has found it valid.
    pub fn run(&self) -> Option<&Arc<FinishedRun>> {
        self.checked.get()?.as_ref()
    }
}
