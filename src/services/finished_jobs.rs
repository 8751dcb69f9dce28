//! What each job gives, and the one place where the game takes that in.

use super::Services;
use super::courses::{CourseEntry, DroppedFile};
use super::records::LoadedRecord;
use super::tracks::TrackEntry;
use crate::frame::Notices;
use crate::world::replay::Replay;
use anyhow::{Error, Result};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) enum Done {
    /// Whatever went wrong, which may be nothing. The game goes on.
    Warnings(Vec<Error>),
    /// A new file for the player, with a warning about it if there is one.
    Saved(Result<(PathBuf, Option<String>)>),
    /// The player asked for this recording, so a failure ends the program.
    RecordingWritten(Result<()>),
    RecordsLoaded(Vec<LoadedRecord>),
    FolderListed(Vec<(PathBuf, Result<CourseEntry>)>),
    /// `None` if the course has not changed.
    CourseReread(PathBuf, Result<Option<CourseEntry>>),
    TracksRead(Vec<(Result<TrackEntry>, PathBuf)>),
    DroppedFileRead(Result<DroppedFile>),
}

/// What a file that was dropped on the window leads to.
pub enum Dropped {
    /// A place in the list of courses.
    Course(usize),
    /// A place in the list of tracks.
    Track(usize),
    Replay(Arc<Replay>),
}

impl Services {
    /// Takes in what the finished jobs gave. An error ends the program.
    pub fn take_finished_jobs(&mut self, notices: &mut Notices) -> Result<Option<Dropped>> {
        let mut dropped = None;
        while let Some(finished) = self.jobs.next_finished() {
            match finished {
                Ok(Done::Warnings(warnings)) => warnings.into_iter().for_each(|warning| notices.warn(warning)),
                Ok(Done::Saved(Ok((path, warning)))) => {
                    notices.announce_saved(&path);
                    warning.into_iter().for_each(|warning| notices.warn(warning));
                }
                Ok(Done::RecordingWritten(written)) => written?,
                Ok(Done::RecordsLoaded(records)) => self.records.add_loaded(records, notices),
                Ok(Done::FolderListed(files)) => {
                    for (path, course) in files {
                        self.add_course_file(&path, course.map(Some), notices);
                    }
                    self.load_records_of_new_courses();
                }
                Ok(Done::CourseReread(path, course)) => {
                    if matches!(course, Ok(Some(_))) {
                        notices.post("The course's file has changed, and was read again".into());
                    }
                    self.add_course_file(&path, course, notices);
                }
                Ok(Done::TracksRead(files)) => {
                    for (entry, path) in files {
                        notices.set_warning_about(&path, entry.as_ref().err());
                        entry.map(|entry| self.tracks.add(entry)).ok();
                    }
                    self.load_records_of_new_tracks();
                }
                Ok(Done::DroppedFileRead(Ok(DroppedFile::Track(entry)))) => {
                    dropped = Some(Dropped::Track(self.tracks.add(*entry)));
                }
                Ok(Done::DroppedFileRead(Ok(DroppedFile::Course(entry)))) => {
                    dropped = Some(Dropped::Course(self.courses.add(entry)));
                }
                Ok(Done::DroppedFileRead(Ok(DroppedFile::Replay { replay, warning }))) => {
                    warning.into_iter().for_each(|warning| notices.warn(warning));
                    dropped = Some(Dropped::Replay(replay));
                }
                Ok(Done::Saved(Err(error)) | Done::DroppedFileRead(Err(error))) | Err(error) => notices.warn(error),
            }
        }
        Ok(dropped)
    }

    /// Whatever was wrong with the file before is either mended or said again.
    fn add_course_file(&mut self, path: &Path, course: Result<Option<CourseEntry>>, notices: &mut Notices) {
        notices.set_warning_about(path, course.as_ref().err());
        if let Ok(Some(entry)) = course {
            self.courses.add(entry);
        }
    }

    /// For the end of the program: waits for whatever must not be lost, and says what takes so long.
    pub fn finish_saving(&mut self, notices: &mut Notices) -> Result<()> {
        if let Some(progress) = self.describe_clip_progress() {
            log::warn!("{progress}; the game ends when that is done");
        }
        let mut has_said_why = false;
        self.jobs.wait_for_saves(|| {
            if let Some(cause) = self.records.waiting_for().filter(|_| !has_said_why) {
                has_said_why = true;
                log::warn!("waiting for {cause}");
            }
        });
        self.take_finished_jobs(notices).map(drop)
    }
}
