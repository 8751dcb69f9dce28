//! What each job gives, and the one place where the game takes that in.

use super::Services;
use super::course_files::{Listing, OpenedFile};
use super::courses::CourseEntry;
use super::editing::TestFlight;
use super::records::LoadedRecord;
use super::tracks::TrackEntry;
use crate::frame::Notices;
use crate::world::replay::Replay;
use anyhow::{Error, Result};
use std::path::PathBuf;
use std::sync::Arc;

pub(super) enum Done {
    /// Whatever went wrong, which may be nothing. The game goes on.
    Warnings(Vec<Error>),
    /// A new file for the player, with a warning about it if there is one.
    Saved(Result<(PathBuf, Option<String>)>),
    /// The player asked for this recording, so a failure ends the program.
    RecordingWritten(Result<()>),
    RecordsLoaded(Vec<LoadedRecord>),
    Shared(Result<PathBuf>),
    Removed(Result<PathBuf>),
    FolderListed(Vec<(PathBuf, Result<Listing>)>),
    /// The last is the file that the work is in.
    EditingFinished(Vec<(PathBuf, Result<Listing>)>),
    FlightPrepared(Result<TestFlight>),
    /// `None` if the course has not changed.
    CourseReread(PathBuf, Result<Option<CourseEntry>>),
    TrackReread(PathBuf, Result<Option<TrackEntry>>),
    TracksRead(Vec<(Result<TrackEntry>, PathBuf)>),
    DroppedFileRead(Result<(OpenedFile, Option<String>)>),
}

/// What a job has made ready for a screen of its own.
pub enum Opened {
    /// The one that was last used.
    Course,
    Track,
    Replay(Arc<Replay>),
    TestFlight(TestFlight),
}

impl Services {
    /// Takes in what the finished jobs gave. An error ends the program.
    pub fn take_finished_jobs(&mut self, notices: &mut Notices) -> Result<Option<Opened>> {
        let mut opened = None;
        while let Some(finished) = self.jobs.next_finished() {
            match finished {
                Ok(Done::Warnings(warnings)) => warnings.into_iter().for_each(|warning| notices.warn(warning)),
                Ok(Done::Saved(Ok((path, warning)))) => {
                    notices.announce_saved(&path);
                    warning.into_iter().for_each(|warning| notices.warn(warning));
                }
                Ok(Done::RecordingWritten(written)) => written?,
                Ok(Done::RecordsLoaded(records)) => self.records.add_loaded(records, notices),
                Ok(Done::Shared(Ok(path))) => notices.announce_file("Send your friend", &path),
                Ok(Done::Removed(Ok(path))) => notices.announce_file("Moved to", &path),
                Ok(Done::FolderListed(files)) => self.add_listings(files),
                Ok(Done::EditingFinished(files)) => {
                    self.courses.just_edited = files.last().map(|(path, _)| path.clone());
                    self.add_listings(files);
                }
                Ok(Done::FlightPrepared(Ok(flight))) => opened = Some(Opened::TestFlight(flight)),
                Ok(Done::FlightPrepared(Err(error))) => notices.post(format!("{error:#}")),
                Ok(Done::CourseReread(path, course)) => {
                    notices.set_warning_about(&path, course.as_ref().err());
                    if let Ok(Some(entry)) = course {
                        notices.post("The course's file has changed, and was read again".into());
                        self.courses.add(entry);
                    }
                }
                Ok(Done::TracksRead(files)) => {
                    self.tracks.broken.clear();
                    for (entry, path) in files {
                        match entry {
                            Ok(entry) => _ = self.tracks.add(entry),
                            Err(error) => {
                                log::warn!("{error:#}");
                                self.tracks.broken.push((path, format!("{error:#}")));
                            }
                        }
                    }
                    self.load_records_of_new_tracks();
                }
                Ok(Done::TrackReread(path, track)) => {
                    notices.set_warning_about(&path, track.as_ref().err());
                    if let Ok(Some(entry)) = track {
                        self.tracks.add(entry);
                        self.load_records_of_new_tracks();
                    }
                }
                Ok(Done::DroppedFileRead(Ok((file, warning)))) => {
                    warning.into_iter().for_each(|warning| notices.warn(warning));
                    opened = Some(self.take_in(file));
                }
                Ok(
                    Done::Saved(Err(error))
                    | Done::Shared(Err(error))
                    | Done::Removed(Err(error))
                    | Done::DroppedFileRead(Err(error)),
                )
                | Err(error) => notices.warn(error),
            }
        }
        Ok(opened)
    }

    fn add_listings(&mut self, files: Vec<(PathBuf, Result<Listing>)>) {
        for (path, listing) in files {
            self.add_listing(&path, listing);
        }
        self.load_records_of_new_courses();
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
