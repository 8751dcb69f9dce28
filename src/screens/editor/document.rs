//! The course that is being edited, and the jobs that carve it and check it.

use crate::files::course::draft::Draft;
use crate::geometry::Segment;
use crate::screens::SaveState;
use crate::screens::editor::PieceId;
use crate::screens::history::History;
use crate::services::Services;
use crate::services::editing::{Review, TestFlight, start_placing, start_review};
use crate::services::jobs::{Job, Jobs};
use crate::services::open_draft::OpenDraft;
use anyhow::Result;
use glam::DVec2;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// A stroke of the brush, while a job takes it out of the rock.
pub struct Carving {
    pub stroke: Vec<DVec2>,
    pub width: f64,
}

pub struct Document {
    history: History<Draft>,
    /// What the draft will be if the pointer's button is let go now.
    pub preview: Option<Arc<Draft>>,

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

impl std::ops::Deref for Document {
    type Target = History<Draft>;

    fn deref(&self) -> &History<Draft> {
        &self.history
    }
}

impl std::ops::DerefMut for Document {
    fn deref_mut(&mut self) -> &mut History<Draft> {
        &mut self.history
    }
}

impl Document {
    pub fn new(opened: OpenDraft<Draft>) -> Self {
        Self {
            history: History::new(opened),
            preview: None,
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

    /// Starts to find where the gate that the last edit has added belongs in the order.
    pub fn place_new_gate(&mut self, gate: PieceId, jobs: &Jobs) {
        if let (Some(before), Some(&[a, b])) = (self.previous(), self.draft.piece(gate).map(|gate| &gate.points[..])) {
            self.placing = Some((self.draft.clone(), start_placing(before.clone(), Segment::new(a, b, 0.0), jobs)));
        }
    }

    /// Moves a new gate to where it belongs, once that is known. It is part of the edit that added the gate.
    pub fn take_placed_gate(&mut self) -> Option<PieceId> {
        let (draft, job) = self.placing.as_mut()?;
        let target = job.take()?.filter(|_| Arc::ptr_eq(draft, &self.history.draft))?;
        Some(self.amend().move_last_gate_before(target))
    }

    pub fn undoes_a_visit(&self) -> bool {
        self.carvings.is_empty() && self.history.undoes_a_visit()
    }

    pub fn undo(&mut self) {
        match self.carvings.pop() {
            Some(_) => self.carved = Job::NONE,
            None => self.history.undo(),
        }
    }

    pub fn save_state(&self) -> SaveState {
        if self.carvings.is_empty() { self.history.save_state() } else { SaveState::Saving }
    }

    /// The review, if it is of the present draft and not of an earlier one.
    pub fn current_review(&self) -> Option<&Review> {
        self.review.as_ref().filter(|review| Arc::ptr_eq(&review.draft, &self.draft))
    }

    pub fn fly(&mut self, from: Option<DVec2>, services: &mut Services) {
        self.save(&services.jobs);
        self.flight = self.file.prepare_flight(self.draft.clone(), from, &services.jobs);
    }

    /// Runs once a frame. True if the draft's pieces have changed places.
    pub fn update(&mut self, now: Duration, services: &mut Services) -> bool {
        let has_carved = self.update_carving(services);
        self.keep_saved(now, &services.jobs);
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
        self.history.close(&mut services.library.courses, &services.jobs);
    }
}
