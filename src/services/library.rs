//! The courses and tracks that the player can choose from, and the opening of any file that they bring.

use super::RecordStore;
use super::catalogue::{Catalogue, Entry};
use super::courses::CourseEntry;
use super::jobs::{Job, Jobs, Report};
use super::sharing::{self, Collection};
use super::tracks::TrackEntry;
use crate::files::text::cannot_read;
use crate::files::write::{self, cannot_write};
use crate::files::{course, replay, track};
use crate::frame::Notices;
use crate::geometry::Polygon;
use crate::world::FinishedRun;
use crate::world::replay::Replay;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Library {
    pub courses: Catalogue<CourseEntry>,
    pub tracks: Catalogue<Arc<TrackEntry>>,
    /// The game's own ship. A player's ship is for free flight only.
    pub ship: Polygon,
    /// Where shared courses are written. `None` means the user's documents folder.
    pub share_folder: Option<PathBuf>,
    store: Arc<dyn RecordStore>,
    opening: Vec<Job<Result<ReadFile>>>,
    jobs: Jobs,
}

/// A file that is ready for its screen. A course or a track has become the last used of its catalogue.
pub enum Opened {
    Course,
    Track,
    Replay(Arc<Replay>),
    /// An audio file, of which only the header has been read.
    Song(PathBuf),
}

enum FileContent {
    /// A course, or a finished race with its course.
    Course(Box<CourseEntry>),
    Track(Arc<TrackEntry>),
    /// A file that joins no catalogue.
    Other(Opened),
}

/// A file's content, and a warning about it.
type ReadFile = (FileContent, Option<String>);

/// A friend's course or track joins the `collection` on the disk.
fn read_any_file(path: &Path, collection: &Collection) -> Result<ReadFile> {
    let metadata = path.metadata().with_context(|| cannot_read(path))?;
    ensure!(metadata.is_file(), "{}: only the file of a course, a song or a replay can be opened", path.display());
    if crate::music::is_song(path) {
        return super::songs::loading::open(path).map(|_| (FileContent::Other(Opened::Song(path.into())), None));
    } else if !replay::is_replay(path) && track::is_track(path) {
        return Ok((FileContent::Track(Entry::read(path)?), None));
    } else if !replay::is_replay(path) {
        return Ok((FileContent::Course(CourseEntry::read(path)?.into()), None));
    }
    let replay = Arc::new(replay::read(path)?);
    if let Some(entry) = TrackEntry::of_shared(path, &replay) {
        let kept =
            collection.tracks_folder.as_ref().map(|folder| sharing::receive_track(&entry, path, folder)).transpose();
        let warning = kept.as_ref().err().map(|error| format!("the track is not kept: {error:#}"));
        let kept = kept.ok().flatten().and_then(|path| TrackEntry::of_shared(&path, &replay));
        return Ok((FileContent::Track(kept.unwrap_or(entry).into()), warning));
    }
    // A replay that is not a finished race cannot be raced against, but it can be watched.
    let Ok(entry) = CourseEntry::of_ghost(path, replay.clone()) else {
        return Ok((FileContent::Other(Opened::Replay(replay.clone())), replay::cut_off_warning(path, &replay)));
    };
    Ok(match sharing::receive(&entry, path, collection) {
        Ok(kept) => (FileContent::Course(kept.into()), None),
        Err(error) => (FileContent::Course(entry.into()), Some(format!("the course is not kept: {error:#}"))),
    })
}

/// Moves a course or a track, and the replays beside it, into a new folder under `removed`. Returns its new path.
fn move_aside(path: &Path, folder: &Path) -> Result<PathBuf> {
    let mut names = (1..).map(|number: u64| folder.join("removed").join(number.to_string()));
    let aside = names.find(|name| !name.exists()).context("no folder is free")?;
    std::fs::create_dir_all(&aside).with_context(|| cannot_write(&aside))?;
    let moved = |path: &Path| aside.join(path.file_name().unwrap_or_default());
    let files = [path.to_owned(), course::par::path_for(path), super::courses::ghost_path(path)];
    for path in files.iter().filter(|path| path.exists()) {
        write::rename(path, &moved(path)).with_context(|| cannot_write(&aside))?;
    }
    Ok(moved(path))
}

impl Library {
    /// The built-in courses and tracks, with no folders.
    pub fn new(store: Arc<dyn RecordStore>, jobs: Jobs) -> Result<Self> {
        Ok(Self {
            courses: Catalogue::new(CourseEntry::built_in()?, jobs.clone()),
            tracks: Catalogue::new(TrackEntry::built_in()?, jobs.clone()),
            ship: crate::files::ship::built_in()?,
            share_folder: None,
            store,
            opening: Vec::new(),
            jobs,
        })
    }

    fn collection(&self) -> Collection {
        let built_in = self.courses.built_in().iter().map(|entry| entry.contest.clone()).collect();
        Collection {
            built_in,
            folder: self.courses.folder.clone(),
            tracks_folder: self.tracks.folder.clone(),
            store: self.store.clone(),
        }
    }

    /// Starts to read a file. [`take_opened`](Self::take_opened) gives the result.
    pub fn start_opening(&mut self, path: PathBuf) {
        let collection = self.collection();
        self.opening.push(self.jobs.spawn(move || read_any_file(&path, &collection)));
    }

    pub fn take_opened(&mut self, notices: &mut Notices) -> Option<Opened> {
        let mut opened = None;
        for read in Job::take_all(&mut self.opening) {
            let Ok((content, warning)) = read.map_err(|error| notices.warn(error)) else { continue };
            warning.into_iter().for_each(|warning| notices.warn(warning));
            opened = Some(self.add(content));
        }
        opened
    }

    /// Reads a file before the loop starts. It may come with a warning.
    pub fn open(&mut self, path: &Path) -> Result<(Opened, Option<String>)> {
        read_any_file(path, &self.collection()).map(|(content, warning)| (self.add(content), warning))
    }

    fn add(&mut self, content: FileContent) -> Opened {
        match content {
            FileContent::Course(entry) => {
                self.courses.last_used = Some(self.courses.add(*entry));
                Opened::Course
            }
            FileContent::Track(entry) => {
                self.tracks.last_used = Some(self.tracks.add(entry));
                Opened::Track
            }
            FileContent::Other(opened) => opened,
        }
    }

    /// Takes a course out of the list. Its files are moved aside if they are in the player's folder, and never deleted.
    pub fn remove_course(&mut self, index: Option<usize>, real_path: Option<PathBuf>) {
        self.courses.hide(index, real_path.as_deref());
        self.move_out_of(self.courses.folder.clone(), real_path);
    }

    /// Takes a track off the list. If its file is in the player's folder, that moves to `removed`. The audio file of
    /// its song stays where it is.
    pub fn remove_track(&mut self, index: usize) {
        self.tracks.hide(Some(index), None);
        self.tracks.last_used.take_if(|last| *last == index);
        self.move_out_of(self.tracks.folder.clone(), self.tracks[index].origin().real_path.clone());
    }

    fn move_out_of(&self, folder: Option<PathBuf>, real_path: Option<PathBuf>) {
        let (Some(folder), Some(path)) = (folder, real_path) else { return };
        self.jobs.save(move || match dunce::canonicalize(&folder) {
            Ok(folder) if path.starts_with(&folder) && path.exists() => {
                Ok(Report::of_file("Moved to", move_aside(&path, &folder)?))
            }
            _ => Ok(Report::default()),
        });
    }

    /// Writes the run that sets the medals of the player's own course beside its file. A headless game has no folder
    /// of courses, and writes no file that it was not asked for.
    pub fn save_par(&self, entry: &CourseEntry, par: Option<&Arc<FinishedRun>>) {
        let file = entry.origin.file.as_ref().filter(|_| self.courses.folder.is_some());
        let (Some(file), Some(run)) = (file, par.cloned()) else { return };
        let (path, course) = (course::par::path_for(file), entry.course.clone());
        self.jobs.save(move || {
            let saved = sharing::text_of(&run, course, "").and_then(|text| course::par::offer(&path, text.as_bytes()));
            saved.map(drop).context("the medals are not saved")
        });
    }
}
