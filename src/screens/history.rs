//! What the course editor and the studio share: a draft with unlimited undo, which is saved after every change.

use super::SaveState;
use crate::files::draft_file::{Editable, Location};
use crate::files::shortened;
use crate::frame::{Action, Control, Key};
use crate::services::catalogue::{Catalogue, Entry};
use crate::services::jobs::{Job, Jobs};
use crate::services::open_draft::{OpenDraft, Resolution, SharedFile};
use crate::ui::widgets::{Widget, dialog};
use anyhow::Result;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

const UNDO: Action = Action::shortcut("undo", Key::Z);
const REDO: Action = Action::shortcut("redo", Key::Y);
pub const HISTORY_CONTROL: Control = Control::new(&[UNDO, REDO], "undo, redo");

/// A save that has failed is tried again after this long.
const BETWEEN_ATTEMPTS: Duration = Duration::from_secs(1);

pub struct History<Draft> {
    pub draft: Arc<Draft>,
    /// What undo and redo lead to, the nearest last.
    earlier: Vec<Arc<Draft>>,
    later: Vec<Arc<Draft>>,
    /// How many entries at the start of `earlier` are the versions from before earlier visits.
    versions_from_earlier_visits: usize,

    pub file: SharedFile<Draft>,
    pub location: Location,
    needs_saving: bool,
    saving: Job<Result<Location>>,
    pub why_not_saved: Option<String>,
    next_attempt: Duration,
}

impl<Draft: Editable> History<Draft> {
    pub fn new(OpenDraft { draft, earlier_versions, file, location }: OpenDraft<Draft>) -> Self {
        Self {
            draft: Arc::new(draft),
            versions_from_earlier_visits: earlier_versions.len(),
            earlier: earlier_versions.into_iter().map(Arc::new).collect(),
            later: Vec::new(),
            file,
            location,
            needs_saving: false,
            saving: Job::NONE,
            why_not_saved: None,
            next_attempt: Duration::ZERO,
        }
    }

    /// Makes `draft` the present one, as one step of the history. A draft with no change is ignored.
    pub fn commit(&mut self, draft: Draft) {
        if draft != *self.draft {
            self.earlier.push(std::mem::replace(&mut self.draft, Arc::new(draft)));
            self.versions_from_earlier_visits = self.versions_from_earlier_visits.min(self.earlier.len() - 1);
            self.later.clear();
            self.needs_saving = true;
        }
    }

    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Draft) -> T) -> T {
        let mut draft = Draft::clone(&self.draft);
        let result = edit(&mut draft);
        self.commit(draft);
        result
    }

    /// The draft, for a change that belongs to the last step of the history.
    pub fn amend(&mut self) -> &mut Draft {
        self.needs_saving = true;
        Arc::make_mut(&mut self.draft)
    }

    /// What undo would lead to.
    pub fn previous(&self) -> Option<&Arc<Draft>> {
        self.earlier.last()
    }

    /// Whether the next undo goes back over a whole earlier visit, and not over one edit of this visit.
    pub fn undoes_a_visit(&self) -> bool {
        (1..=self.versions_from_earlier_visits).contains(&self.earlier.len())
    }

    pub fn can_redo(&self) -> bool {
        !self.later.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(draft) = self.earlier.pop() {
            self.later.push(std::mem::replace(&mut self.draft, draft));
            self.needs_saving = true;
        }
    }

    pub fn redo(&mut self) {
        if let Some(draft) = self.later.pop() {
            self.earlier.push(std::mem::replace(&mut self.draft, draft));
            self.needs_saving = true;
        }
    }

    pub fn save_state(&self) -> SaveState {
        match &self.why_not_saved {
            _ if self.needs_saving || self.saving.is_pending() => SaveState::Saving,
            Some(cause) => SaveState::Failed(cause.clone()),
            None => SaveState::Saved,
        }
    }

    /// If the last save failed, the next update tries again.
    pub fn retry_saving(&mut self) {
        self.needs_saving |= self.why_not_saved.is_some();
    }

    pub fn save(&mut self, jobs: &Jobs) {
        (self.saving, self.needs_saving) = (self.file.save(self.draft.clone(), None, jobs), false);
    }

    /// Settles a conflict. If both versions are kept, that of the other program joins the `catalogue`.
    pub fn resolve(&mut self, resolution: Resolution, catalogue: &mut Catalogue<impl Entry>, jobs: &Jobs) {
        if resolution == Resolution::KeepBoth {
            catalogue.add_listings_of(self.file.list(jobs));
        }
        self.location.conflict = None;
        (self.saving, self.needs_saving) = (self.file.save(self.draft.clone(), Some(resolution), jobs), false);
    }

    /// The question that is asked when another program has changed the file. `open_other` opens that program's version.
    pub fn conflict_dialog<'a, C>(&self, resolve: fn(Resolution) -> C, open_other: Option<C>) -> Option<Widget<'a, C>> {
        let name = |path: &Path| shortened(&path.file_name().unwrap_or_default().to_string_lossy(), 36);
        let (changed, own) = (name(self.location.conflict.as_ref()?), name(self.location.path.as_ref()?));
        let answers = [
            Some(("Keep both", resolve(Resolution::KeepBoth))),
            open_other.map(|command| ("Edit that version", command)),
            Some(("Overwrite that", resolve(Resolution::Overwrite))),
        ];
        let question = format!("Something else has changed {changed}");
        Some(dialog(&question, &format!("Your work is safe beside it, in {own}"), answers.into_iter().flatten()))
    }

    /// Runs once a frame.
    pub fn keep_saved(&mut self, now: Duration, jobs: &Jobs) {
        if now >= self.next_attempt && !self.saving.is_pending() {
            self.retry_saving();
        }
        if self.needs_saving {
            self.save(jobs);
        }
        match self.saving.take() {
            Some(Ok(location)) => (self.location, self.why_not_saved) = (location, None),
            Some(Err(error)) => {
                let cause = format!("{error:#}");
                if self.why_not_saved.is_none() {
                    log::warn!("the {} is not saved: {cause}", Draft::NOUN);
                }
                (self.why_not_saved, self.next_attempt) = (Some(cause), now + BETWEEN_ATTEMPTS);
            }
            None => {}
        }
    }

    /// Saves what is left, and lists the file in the `catalogue`.
    pub fn close(&mut self, catalogue: &mut Catalogue<impl Entry>, jobs: &Jobs) {
        if self.save_state() != SaveState::Saved {
            self.save(jobs);
        }
        self.file.rescue_unsaved_work(jobs);
        catalogue.add_listings_of(self.file.list(jobs));
    }
}
