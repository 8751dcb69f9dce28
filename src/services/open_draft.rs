//! The file of a course or a track while it is being edited, and the jobs that write it.

use super::catalogue::{Entry, Listing};
use super::jobs::{Job, Jobs, locked};
use crate::files::draft_file::{DraftFile, Editable, Location};
use anyhow::Result;
use std::sync::{Arc, Mutex};

/// A draft's file, which jobs write one after the other.
#[derive(Clone)]
pub struct SharedFile<Draft> {
    pub(super) file: Arc<Mutex<DraftFile>>,
    /// Only the newest draft is worth writing, however many edits a slow disk has fallen behind.
    unsaved: Arc<Mutex<Option<Arc<Draft>>>>,
}

pub struct OpenDraft<Draft> {
    pub draft: Draft,
    /// The draft as it was before each earlier visit, the oldest first.
    pub earlier_versions: Vec<Draft>,
    pub file: SharedFile<Draft>,
    pub location: Location,
}

/// How the player resolves a conflict, which is when another program has changed the draft's file.
#[derive(Clone, Copy, PartialEq)]
pub enum Resolution {
    Overwrite,
    KeepBoth,
}

impl<Draft: Editable> OpenDraft<Draft> {
    /// This waits for the saves that are under way, since they may be of the very file that `open` reads.
    pub fn start(open: impl FnOnce() -> Result<(DraftFile, Draft)> + Send + 'static, jobs: &Jobs) -> Job<Result<Self>> {
        jobs.queue(move || {
            let (file, draft) = open()?;
            let (earlier_versions, location) = (file.earlier_versions(), file.location.clone());
            let file = SharedFile { file: Arc::new(Mutex::new(file)), unsaved: Arc::default() };
            Ok(Self { draft, earlier_versions, file, location })
        })
    }
}

impl<Draft: Editable> SharedFile<Draft> {
    pub fn save(&self, draft: Arc<Draft>, resolution: Option<Resolution>, jobs: &Jobs) -> Job<Result<Location>> {
        *locked(&self.unsaved) = Some(draft);
        let shared = self.clone();
        jobs.queue(move || {
            let (mut file, newest) = (locked(&shared.file), locked(&shared.unsaved).take());
            if let Some(Err(error)) = newest.clone().map(|draft| file.save(&*draft)) {
                // The draft is put back, so that the next job tries again and does not report success.
                let mut unsaved = locked(&shared.unsaved);
                *unsaved = unsaved.take().or(newest);
                return Err(error);
            }
            match resolution {
                Some(Resolution::Overwrite) => file.resolve_by_overwriting()?,
                Some(Resolution::KeepBoth) => file.location.conflict = None,
                None => {}
            }
            // The reason for a move is taken out, so that the player is told of it only once.
            Ok(Location { why_moved: file.location.why_moved.take(), ..file.location.clone() })
        })
    }

    /// Reads the draft's file for the library, and also the other program's version if there is a conflict.
    pub fn list<T: Entry>(&self, jobs: &Jobs) -> Job<Vec<Listing<T>>> {
        let file = self.file.clone();
        jobs.queue(move || {
            let Location { path, conflict, former_paths, .. } = locked(&file).location.clone();
            let paths: Vec<_> =
                conflict.iter().chain(&path).filter_map(|path| dunce::canonicalize(path).ok()).collect();
            let listings = paths.iter().map(|path| Listing::of(path, T::read(path)));
            let gone = former_paths.into_iter().map(Listing::Gone);
            gone.chain(listings).chain(paths.last().cloned().map(Listing::Edited)).collect()
        })
    }

    /// Writes work that could not be saved to the system's temporary folder, since the game may be ending with no
    /// chance to ask about it.
    pub fn rescue_unsaved_work(&self, jobs: &Jobs) {
        let unsaved = self.unsaved.clone();
        jobs.queue(move || {
            let (Some(draft), mut rescue) = (locked(&unsaved).take(), DraftFile::new_in(Some(std::env::temp_dir())))
            else {
                return;
            };
            match rescue.save(&*draft).map(|()| rescue.location.path.unwrap_or_default()) {
                Ok(path) => log::warn!("the {} could not be saved, so it is in {}", Draft::NOUN, path.display()),
                Err(error) => log::warn!("the {} is not saved: {error:#}", Draft::NOUN),
            }
        });
    }
}
