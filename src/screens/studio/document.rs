//! The track that is open in the studio. Its text is the document, and each edit is a job that makes a new text.

use crate::files::draft_file::DraftFile;
use crate::files::track::{Sheet, TrackDraft};
use crate::files::write::file_stem_for;
use crate::screens::SaveState;
use crate::screens::history::History;
use crate::services::Services;
use crate::services::catalogue::{Entry, numbered_names};
use crate::services::jobs::Job;
use crate::services::open_draft::OpenDraft;
use crate::services::songs::editing::Editing;
use crate::services::songs::edits::{Change, Edit};
use crate::services::songs::loading::LoadedSong;
use crate::services::songs::retiming::BeatChange;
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
    /// If the last edit corrected the beat, this is that correction and the text from before it.
    correction: Option<(BeatChange, Arc<str>)>,
}

impl Reading {
    fn of(text: Arc<str>, name: &str) -> Result<Self> {
        let (sheet, whole) = Sheet::parse(Path::new(name), &text)?;
        Ok(Self { text, sheet, whole: Arc::new(TrackEntry::new(whole)), mends: Vec::new(), correction: None })
    }

    fn after(&self, edit: Edit, song: Option<&LoadedSong>) -> Result<Self> {
        let beat_change = if let Change::Beat(change) = &edit.change { Some(change) } else { None };
        let correction = beat_change.map(|change| (change.clone(), self.text.clone()));
        // Players go back and forth to compare two beats by ear. The earlier text is used again, because working out
        // the opposite correction would shift the bar lines and make up other moves.
        if let Some((change, (last, before))) = beat_change.zip(self.correction.as_ref())
            && change.reverses(last)
        {
            return Ok(Self { correction, ..Self::of(before.clone(), &self.sheet.name)? });
        }
        let mut editing = Editing { sheet: self.sheet.clone(), before: &self.whole.staged, song, mends: Vec::new() };
        editing.apply(edit)?;
        let text = editing.sheet.written_over(&self.text, Some(&self.sheet))?;
        Ok(Self {
            mends: editing.mends,
            correction,
            ..Self::of(text.into(), &self.sheet.name).context("that would spoil the track")?
        })
    }
}

/// The first of "Name copy", "Name copy 2" and so on that has no file in the `folder` yet.
fn name_for_a_copy(original: &str, folder: Option<&Path>) -> String {
    let file_of = |name: &str| format!("{}.toml", file_stem_for(name).to_lowercase());
    let is_free = |name: &String| folder.is_none_or(|folder| !folder.join(file_of(name)).exists());
    let first = format!("{original} copy");
    // The search needs an end, because a long name is cut short in its file's name and loses its number.
    let free = numbered_names(&first).take(99).find(is_free);
    free.unwrap_or(first)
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
    /// What the edit that was started last is called, and the same for the edits of this visit that undo and redo lead
    /// over, the nearest last.
    last_edit: &'static str,
    to_undo: Vec<&'static str>,
    to_redo: Vec<&'static str>,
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
            let copy =
                Sheet { name: name_for_a_copy(&original.sheet.name, folder.as_deref()), ..original.sheet.clone() };
            let text = copy.written_over(&original.text, Some(&original.sheet))?.into();
            Ok((DraftFile::new_in(folder), TrackDraft { name: copy.name, text }))
        };
        OpenDraft::start(open, &services.jobs)
    }

    pub fn new(opened: OpenDraft<TrackDraft>) -> Self {
        Self {
            history: History::new(opened),
            reading: None,
            waiting: VecDeque::new(),
            working: Job::NONE,
            last_edit: "",
            to_undo: Vec::new(),
            to_redo: Vec::new(),
        }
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

    fn undo(&mut self) -> String {
        if self.history.previous().is_none() {
            return "There is nothing to undo.".into();
        }
        let edit = self.to_undo.pop().unwrap_or("all the changes of an earlier visit");
        self.history.undo();
        self.to_redo.push(edit);
        format!("Undid {edit}.")
    }

    fn redo(&mut self) -> String {
        let Some(edit) = self.to_redo.pop() else { return "There is nothing to redo.".into() };
        self.history.redo();
        self.to_undo.push(edit);
        format!("Brought back {edit}.")
    }

    /// Runs once a frame, and says what was undone or redone. The error says why an edit could not be made.
    pub fn update(&mut self, now: Duration, services: &Services) -> Result<Option<String>> {
        let mut remark = None;
        if let Some(reading) = self.working.take().transpose()? {
            if reading.text != self.history.draft.text {
                self.history.commit(TrackDraft { name: reading.sheet.name.clone(), text: reading.text.clone() });
                self.to_undo.push(self.last_edit);
                self.to_redo.clear();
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
                Some(Step::Undo) => remark = Some(self.undo()),
                Some(Step::Redo) => remark = Some(self.redo()),
                Some(Step::Edit(edit)) => {
                    self.last_edit = edit.change.name();
                    let song = services.songs.loaded(&reading.whole).cloned();
                    self.working = services.jobs.spawn(move || reading.after(edit, song.as_deref()));
                }
            }
        }
        self.history.keep_saved(now, &services.jobs);
        Ok(remark)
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
