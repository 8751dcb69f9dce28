//! The track that is open in the studio. Its text is the document, and each edit is a job that makes a new text.

use crate::files::draft_file::DraftFile;
use crate::files::track::{Sheet, TrackDraft};
use crate::screens::SaveState;
use crate::screens::history::History;
use crate::services::Services;
use crate::services::catalogue::Entry;
use crate::services::jobs::Job;
use crate::services::open_draft::OpenDraft;
use crate::services::songs::editing::Editing;
use crate::services::songs::edits::Edit;
use crate::services::songs::loading::LoadedSong;
use crate::services::tracks::TrackEntry;
use crate::world::track::Mend;
use anyhow::{Context, Result};
use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// What a text says.
pub struct Reading {
    text: Arc<str>,
    pub sheet: Sheet,
    /// The whole track, with the parts that the level leaves out.
    pub whole: Arc<TrackEntry>,
    /// What was mended in the recording that led to this text, each with its second in the track.
    pub mends: Vec<(f64, Mend)>,
}

impl Reading {
    fn of(text: Arc<str>, name: &str) -> Result<Self> {
        let (sheet, whole) = Sheet::parse(Path::new(name), &text)?;
        Ok(Self { text, sheet, whole: Arc::new(TrackEntry::new(whole)), mends: Vec::new() })
    }

    fn after(&self, edit: Edit, song: Option<&LoadedSong>) -> Result<Self> {
        let mut editing = Editing { sheet: self.sheet.clone(), before: &self.whole.staged, song, mends: Vec::new() };
        editing.apply(edit)?;
        let text = editing.sheet.written_over(&self.text, Some(&self.sheet))?;
        Ok(Self {
            mends: editing.mends,
            ..Self::of(text.into(), &self.sheet.name).context("that would spoil the track")?
        })
    }
}

pub enum Step {
    Edit(Edit),
    Undo,
    Redo,
}

pub struct Document {
    pub history: History<TrackDraft>,
    /// It lags behind the draft for a moment after an undo, and is `None` until the first has been read.
    pub reading: Option<Arc<Reading>>,
    /// The steps that have yet to be started. Each needs the reading of the one before.
    waiting: VecDeque<Step>,
    working: Job<Result<Reading>>,
}

impl Document {
    /// Starts to open a track's own file, or a copy of a track that has none.
    pub fn start_opening(entry: Arc<TrackEntry>, services: &Services) -> Job<Result<OpenDraft<TrackDraft>>> {
        let folder = services.library.tracks.folder.clone();
        let open = move || {
            if let Some(path) = entry.origin().file.as_ref().filter(|path| path.is_file()) {
                return DraftFile::open(path, folder);
            }
            let original = Reading::of(entry.track().source.clone(), &entry.track().name)?;
            let copy = Sheet { name: format!("{} copy", original.sheet.name), ..original.sheet.clone() };
            let text = copy.written_over(&original.text, Some(&original.sheet))?.into();
            Ok((DraftFile::new_in(folder), TrackDraft { name: copy.name, text }))
        };
        OpenDraft::start(open, &services.jobs)
    }

    pub fn new(opened: OpenDraft<TrackDraft>) -> Self {
        Self { history: History::new(opened), reading: None, waiting: VecDeque::new(), working: Job::NONE }
    }

    pub fn take_step(&mut self, step: Step) {
        self.waiting.push_back(step);
    }

    pub fn save_state(&self) -> SaveState {
        if self.waiting.is_empty() && !self.working.is_pending() {
            self.history.save_state()
        } else {
            SaveState::Saving
        }
    }

    /// Runs once a frame. The error says why an edit could not be made.
    pub fn update(&mut self, now: Duration, services: &Services) -> Result<()> {
        if let Some(reading) = self.working.take().transpose()? {
            if reading.text != self.history.draft.text {
                self.history.commit(TrackDraft { name: reading.sheet.name.clone(), text: reading.text.clone() });
            }
            self.reading = Some(Arc::new(reading));
        }
        while !self.working.is_pending() {
            let TrackDraft { name, text } = TrackDraft::clone(&self.history.draft);
            let Some(reading) = self.reading.clone().filter(|reading| reading.text == text) else {
                self.working = services.jobs.spawn(move || Reading::of(text, &name));
                break;
            };
            match self.waiting.pop_front() {
                None => break,
                Some(Step::Undo) => self.history.undo(),
                Some(Step::Redo) => self.history.redo(),
                Some(Step::Edit(edit)) => {
                    let song = services.songs.loaded(&reading.whole).cloned();
                    self.working = services.jobs.spawn(move || reading.after(edit, song.as_deref()));
                }
            }
        }
        self.history.keep_saved(now, &services.jobs);
        Ok(())
    }

    /// The program may be ending, so this waits for the edits that are under way.
    pub fn close(&mut self, services: &mut Services) {
        while self.reading.is_some() && (self.working.is_pending() || !self.waiting.is_empty()) {
            self.working.wait();
            self.update(Duration::ZERO, services).ok();
        }
        self.history.close(&mut services.library.tracks, &services.jobs);
    }
}
