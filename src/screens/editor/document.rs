//! The draft that is being edited, its history, and the jobs that keep it saved and checked.

use crate::files::course::draft::{Draft, Whereabouts};
use crate::services::Services;
use crate::services::answers::Answer;
use crate::services::editing::{OpenDraft, Review, Settlement, SharedFile};
use anyhow::Result;
use glam::DVec2;
use std::path::PathBuf;
use std::sync::Arc;

/// A stroke of the brush, while a job takes it out of the rock.
pub struct Carving {
    pub stroke: Vec<DVec2>,
    pub width: f64,
}

pub struct Document {
    pub draft: Arc<Draft>,
    /// What undo and redo lead to, the nearest last.
    earlier: Vec<Arc<Draft>>,
    later: Vec<Arc<Draft>>,
    /// What the draft will be if the pointer's button is let go now.
    pub preview: Option<Arc<Draft>>,

    file: SharedFile,
    pub whereabouts: Whereabouts,
    needs_saving: bool,
    saving: Answer<Result<Whereabouts, String>>,
    pub why_not_saved: Option<String>,

    /// It may be a moment behind.
    pub review: Option<Review>,
    reviewing: Answer<Result<Review>>,
    last_sent_for_review: Option<(Arc<Draft>, Option<PathBuf>)>,

    /// The oldest first.
    pub carvings: Vec<Carving>,
    /// The draft that it started from, and the one that it made of that.
    carved: Answer<(Arc<Draft>, Draft)>,
}

impl Document {
    pub fn new(OpenDraft { draft, file, whereabouts }: OpenDraft) -> Self {
        Self {
            draft: Arc::new(draft),
            earlier: Vec::new(),
            later: Vec::new(),
            preview: None,
            file,
            whereabouts,
            needs_saving: false,
            saving: Answer::default(),
            why_not_saved: None,
            review: None,
            reviewing: Answer::default(),
            last_sent_for_review: None,
            carvings: Vec::new(),
            carved: Answer::default(),
        }
    }

    pub fn shown(&self) -> &Arc<Draft> {
        self.preview.as_ref().unwrap_or(&self.draft)
    }

    /// One step of the history, unless it changes nothing.
    pub fn commit(&mut self, draft: Draft) {
        if draft != *self.draft {
            self.earlier.push(std::mem::replace(&mut self.draft, Arc::new(draft)));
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

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.later.is_empty()
    }

    pub fn undo(&mut self) {
        if self.carvings.pop().is_some() {
            self.carved = Answer::default();
        } else if let Some(draft) = self.earlier.pop() {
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

    pub fn is_saving(&self) -> bool {
        self.needs_saving || self.saving.is_awaited()
    }

    /// Of the draft as it is, and not of a moment ago.
    pub fn current_review(&self) -> Option<&Review> {
        self.review.as_ref().filter(|review| Arc::ptr_eq(&review.draft, &self.draft))
    }

    pub fn save(&mut self, settlement: Option<Settlement>, services: &mut Services) {
        self.saving = services.save_draft(&self.file, self.draft.clone(), settlement);
        self.needs_saving = false;
    }

    pub fn fly(&mut self, from: Option<DVec2>, services: &mut Services) {
        self.save(None, services);
        services.start_test_flight(&self.file, self.draft.clone(), from);
    }

    /// Runs once a frame. True if the draft's pieces have changed places.
    pub fn update(&mut self, services: &mut Services) -> bool {
        let has_carved = self.update_carving(services);
        if self.needs_saving {
            self.save(None, services);
        }
        match self.saving.take() {
            Some(Ok(whereabouts)) => (self.whereabouts, self.why_not_saved) = (whereabouts, None),
            Some(Err(cause)) => self.why_not_saved = Some(cause),
            None => {}
        }
        self.update_review(services);
        has_carved
    }

    fn update_carving(&mut self, services: &mut Services) -> bool {
        // If there was an edit meanwhile, the stroke is carved again, from the draft that has it.
        let carved = self.carved.take().filter(|(before, _)| Arc::ptr_eq(before, &self.draft));
        let has_carved = carved.is_some();
        if let Some((_, draft)) = carved {
            self.carvings.remove(0);
            self.commit(draft);
        }
        if let Some(Carving { stroke, width }) = self.carvings.first().filter(|_| !self.carved.is_awaited()) {
            let (before, stroke, width) = (self.draft.clone(), stroke.clone(), *width);
            self.carved = services.ask("carving", move || {
                let mut draft = Draft::clone(&before);
                draft.carve(&stroke, width);
                (before, draft)
            });
        }
        has_carved
    }

    fn update_review(&mut self, services: &mut Services) {
        match self.reviewing.take() {
            Some(Ok(review)) => {
                if review.entry.par.is_some() && services.records.is_par_unchecked(&review.entry) {
                    services.load_records_of_course(&review.entry);
                }
                self.review = Some(review);
            }
            Some(Err(error)) => log::warn!("the course cannot be checked: {error:#}"),
            None => {}
        }
        let (draft, path) = (self.shown().clone(), self.whereabouts.path.clone());
        let is_sent =
            self.last_sent_for_review.as_ref().is_some_and(|sent| Arc::ptr_eq(&sent.0, &draft) && sent.1 == path);
        if !is_sent && !self.reviewing.is_awaited() {
            self.reviewing = services.review_draft(draft.clone(), path.clone());
            self.last_sent_for_review = Some((draft, path));
        }
    }

    pub fn close(&mut self, services: &mut Services) {
        for Carving { stroke, width } in std::mem::take(&mut self.carvings) {
            self.edit(|draft| draft.carve(&stroke, width));
        }
        if self.needs_saving {
            self.save(None, services);
        }
        services.finish_editing(&self.file);
    }
}
