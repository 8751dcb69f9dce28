//! The draft that is being edited, its history, and the jobs that keep it saved and checked.

use crate::files::course::draft::{Draft, Location};
use crate::geometry::Segment;
use crate::screens::SaveState;
use crate::screens::editor::PieceId;
use crate::services::Services;
use crate::services::editing::{OpenDraft, Resolution, Review, SharedFile, TestFlight, start_placing, start_review};
use crate::services::jobs::{Job, Jobs};
use anyhow::Result;
use glam::DVec2;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// A save that has failed is tried again after this long.
const BETWEEN_ATTEMPTS: Duration = Duration::from_secs(1);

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
    pub location: Location,
    needs_saving: bool,
    saving: Job<Result<Location>>,
    pub why_not_saved: Option<String>,
    next_attempt: Duration,
    /// How many entries at the start of `earlier` are the versions from before earlier visits.
    versions_from_earlier_visits: usize,

    /// The newest review, which may be of a draft from a moment ago.
    pub review: Option<Review>,
    reviewing: Job<Result<Review>>,
    last_sent_for_review: Option<(Arc<Draft>, Option<PathBuf>)>,

    /// The brush strokes that have yet to be cut out of the rock, the oldest first.
    pub carvings: Vec<Carving>,
    /// The job that carves the oldest stroke. It returns the draft that it started from, and the result.
    carved: Job<(Arc<Draft>, Draft)>,
    /// The draft that a gate has just been added to, and the job that finds where that gate belongs in the order.
    placing: Option<(Arc<Draft>, Job<Option<usize>>)>,
    pub flight: Job<Result<TestFlight>>,
}

impl Document {
    pub fn new(OpenDraft { draft, earlier_versions, file, location }: OpenDraft) -> Self {
        Self {
            draft: Arc::new(draft),
            next_attempt: Duration::ZERO,
            versions_from_earlier_visits: earlier_versions.len(),
            earlier: earlier_versions.into_iter().map(Arc::new).collect(),
            later: Vec::new(),
            preview: None,
            file,
            location,
            needs_saving: false,
            saving: Job::NONE,
            why_not_saved: None,
            review: None,
            reviewing: Job::NONE,
            last_sent_for_review: None,
            carvings: Vec::new(),
            carved: Job::NONE,
            placing: None,
            flight: Job::NONE,
        }
    }

    pub fn shown(&self) -> &Arc<Draft> {
        self.preview.as_ref().unwrap_or(&self.draft)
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

    /// Starts to find where the gate that the last edit has added belongs in the order.
    pub fn place_new_gate(&mut self, gate: PieceId, jobs: &Jobs) {
        if let (Some(before), Some(&[a, b])) =
            (self.earlier.last(), self.draft.piece(gate).map(|gate| &gate.points[..]))
        {
            self.placing = Some((self.draft.clone(), start_placing(before.clone(), Segment::new(a, b, 0.0), jobs)));
        }
    }

    /// Moves a new gate to where it belongs, once that is known. It is part of the edit that added the gate.
    pub fn take_placed_gate(&mut self) -> Option<PieceId> {
        let (draft, job) = self.placing.as_mut()?;
        let target = job.take()?.filter(|_| Arc::ptr_eq(draft, &self.draft))?;
        self.needs_saving = true;
        Some(Arc::make_mut(&mut self.draft).move_last_gate_before(target))
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// Whether the next undo goes back over a whole earlier visit, and not over one edit of this visit.
    pub fn undoes_a_visit(&self) -> bool {
        self.carvings.is_empty() && (1..=self.versions_from_earlier_visits).contains(&self.earlier.len())
    }

    pub fn can_redo(&self) -> bool {
        !self.later.is_empty()
    }

    pub fn undo(&mut self) {
        if self.carvings.pop().is_some() {
            self.carved = Job::NONE;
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

    pub fn save_state(&self) -> SaveState {
        match &self.why_not_saved {
            _ if self.needs_saving || self.saving.is_pending() || !self.carvings.is_empty() => SaveState::Saving,
            Some(cause) => SaveState::Failed(cause.clone()),
            None => SaveState::Saved,
        }
    }

    /// If the last save failed, the next update tries again.
    pub fn retry_saving(&mut self) {
        self.needs_saving |= self.why_not_saved.is_some();
    }

    /// The review, if it is of the present draft and not of an earlier one.
    pub fn current_review(&self) -> Option<&Review> {
        self.review.as_ref().filter(|review| Arc::ptr_eq(&review.draft, &self.draft))
    }

    pub fn save(&mut self, resolution: Option<Resolution>, services: &mut Services) {
        if resolution == Some(Resolution::KeepBoth) {
            // The other program's version is a course of its own from now on.
            services.library.courses.add_listings_of(self.file.list(&services.jobs));
        }
        self.saving = self.file.save(self.draft.clone(), resolution, &services.jobs);
        self.needs_saving = false;
    }

    pub fn fly(&mut self, from: Option<DVec2>, services: &mut Services) {
        self.save(None, services);
        self.flight = self.file.prepare_flight(self.draft.clone(), from, &services.jobs);
    }

    /// Runs once a frame. True if the draft's pieces have changed places.
    pub fn update(&mut self, now: Duration, services: &mut Services) -> bool {
        let has_carved = self.update_carving(services);
        if now >= self.next_attempt && !self.saving.is_pending() {
            self.retry_saving();
        }
        if self.needs_saving {
            self.save(None, services);
        }
        match self.saving.take() {
            Some(Ok(location)) => (self.location, self.why_not_saved) = (location, None),
            Some(Err(error)) => {
                let cause = format!("{error:#}");
                if self.why_not_saved.is_none() {
                    log::warn!("the course is not saved: {cause}");
                }
                (self.why_not_saved, self.next_attempt) = (Some(cause), now + BETWEEN_ATTEMPTS);
            }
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
        if let Some(Carving { stroke, width }) = self.carvings.first().filter(|_| !self.carved.is_pending()) {
            let (before, stroke, width) = (self.draft.clone(), stroke.clone(), *width);
            self.carved = services.jobs.spawn(move || {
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
                if services.records.is_par_unchecked(&review.entry)
                    || !services.records.has_asked_for(&review.entry.contest)
                {
                    services.records.load_course(&review.entry);
                }
                self.review = Some(review);
            }
            Some(Err(error)) => log::warn!("the course cannot be checked: {error:#}"),
            None => {}
        }
        let (draft, path) = (self.shown().clone(), self.location.path.clone());
        let is_sent =
            self.last_sent_for_review.as_ref().is_some_and(|sent| Arc::ptr_eq(&sent.0, &draft) && sent.1 == path);
        if !is_sent && !self.reviewing.is_pending() {
            self.reviewing = start_review(draft.clone(), path.clone(), &services.jobs);
            self.last_sent_for_review = Some((draft, path));
        }
    }

    pub fn close(&mut self, services: &mut Services) {
        for Carving { stroke, width } in std::mem::take(&mut self.carvings) {
            self.edit(|draft| draft.carve(&stroke, width));
        }
        if self.save_state() != SaveState::Saved {
            self.save(None, services);
        }
        self.file.rescue_unsaved_work(&services.jobs);
        services.library.courses.add_listings_of(self.file.list(&services.jobs));
    }
}
