//! The player's folder of courses, and the files that they open or drop on the window.

use super::courses::CourseEntry;
use super::sharing::{self, received_courses};
use super::tracks::TrackEntry;
use super::{Done, Opened, Services};
use crate::files::course::{self, BUILT_IN, MOST_MEGABYTES};
use crate::files::records::{Contest, RecordStore};
use crate::files::text::{cannot_read, read_text};
use crate::files::write::{self, cannot_write};
use crate::files::{replay, toml_files_in, track};

use crate::geometry::Polygon;
use crate::world::Course;
use crate::world::replay::Replay;
use anyhow::{Context, Error, Result, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a file in the folder holds.
pub(super) enum Listing {
    Course(CourseEntry),
    /// The editor can open it, and show its mistakes.
    Unfinished {
        real_path: PathBuf,
        course: Arc<Course>,
        first_mistake: Error,
    },
}

impl Listing {
    pub fn read(path: &Path, shape: Polygon) -> Result<Self> {
        if replay::is_replay(path) {
            return CourseEntry::read(path, shape).map(Self::Course);
        }
        let text = read_text(path, MOST_MEGABYTES)?;
        let (course, mistakes) = course::check(path, &text, shape)?;
        let Some(mistake) = mistakes.first() else { return Ok(Self::Course(CourseEntry::of_file(path, course))) };
        let real_path = path.canonicalize().with_context(|| cannot_read(path))?;
        Ok(Self::Unfinished { real_path, course: Arc::new(course), first_mistake: mistake.error_in(path, &text) })
    }
}

/// Each course file in `folder`, in order of their names, and then each course that a friend has sent.
pub(super) fn read_folder(folder: &Path, shape: &Polygon) -> Vec<(PathBuf, Result<Listing>)> {
    let own = toml_files_in(folder).into_iter().map(|path| (path.clone(), Listing::read(&path, shape.clone())));
    own.chain(received_courses(folder).map(|(path, entry)| (path, entry.map(Listing::Course)))).collect()
}

pub(super) enum OpenedFile {
    /// A course, or a finished race with its course.
    Course(CourseEntry),
    Track(Box<TrackEntry>),
    Replay(Arc<Replay>),
}

/// What a job must know of the player's courses, to add a friend's to them.
pub(super) struct Collection {
    pub built_in: Vec<Contest>,
    pub folder: Option<PathBuf>,
    pub shape: Polygon,
    pub store: Arc<dyn RecordStore>,
}

impl Collection {
    fn of(Services { courses: list, records, .. }: &Services) -> Self {
        let built_in = list.entries()[..BUILT_IN.len()].iter().map(|entry| entry.contest.clone()).collect();
        Self { built_in, folder: list.folder.clone(), shape: list.shape.clone(), store: records.store.clone() }
    }
}

/// With whatever the player should be warned of. A friend's course joins the `collection`.
fn read_any_file(path: &Path, collection: &Collection) -> Result<(OpenedFile, Option<String>)> {
    let metadata = path.metadata().with_context(|| cannot_read(path))?;
    ensure!(metadata.is_file(), "{}: only the file of a course, a track or a replay can be opened", path.display());
    if !replay::is_replay(path) {
        let file = match track::is_track(path) {
            true => OpenedFile::Track(Box::new(TrackEntry::read(path)?)),
            false => OpenedFile::Course(CourseEntry::read(path, collection.shape.clone())?),
        };
        return Ok((file, None));
    }
    let replay = Arc::new(replay::read(path)?);
    // What is no finished race is no rival, but it can be watched.
    let Ok(entry) = CourseEntry::of_ghost(path, replay.clone()) else {
        return Ok((OpenedFile::Replay(replay.clone()), replay::cut_off_warning(path, &replay)));
    };
    Ok(match sharing::receive(&entry, path, collection) {
        Ok(kept) => (OpenedFile::Course(kept), None),
        Err(error) => (OpenedFile::Course(entry), Some(format!("the course is not kept: {error:#}"))),
    })
}

/// With the replay beside it, into a new folder within `folder`. Gives its new path.
fn move_aside(path: &Path, folder: &Path) -> Result<PathBuf> {
    let mut names = (1..).map(|number: u64| folder.join("removed").join(number.to_string()));
    let aside = names.find(|name| !name.exists()).context("no folder is free")?;
    std::fs::create_dir_all(&aside).with_context(|| cannot_write(&aside))?;
    let moved = |path: &Path| aside.join(path.file_name().unwrap_or_default());
    for path in [path.to_owned(), course::par::path_for(path), sharing::ghost_path(path)]
        .into_iter()
        .filter(|path| path.exists())
    {
        write::rename(&path, &moved(&path)).with_context(|| cannot_write(&aside))?;
    }
    Ok(moved(path))
}

impl Services {
    /// Starts to read the player's folder of courses, and the records of all courses.
    pub fn look_for_courses(&mut self) {
        self.load_records_of_new_courses();
        let (Some(folder), shape) = (self.courses.folder.clone(), self.courses.shape.clone()) else { return };
        self.jobs.load("reading the courses", move || Done::FolderListed(read_folder(&folder, &shape)));
    }

    /// A file that cannot be raced says so on its own tile of the grid, and in the log.
    pub(super) fn add_listing(&mut self, path: &Path, listing: Result<Listing>) {
        let (path, course, error) = match listing {
            Ok(Listing::Course(entry)) => {
                self.courses.add(entry);
                return;
            }
            Ok(Listing::Unfinished { real_path, course, first_mistake }) => (real_path, Some(course), first_mistake),
            Err(error) => (path.canonicalize().unwrap_or(path.into()), None, error),
        };
        if self.courses.unfinished.insert(path, course).is_none() {
            log::warn!("{error:#}");
        }
    }

    /// Takes a course out of the grid: the one at `place` in the list, or the unfinished one with this `file`.
    /// Its files are moved aside if they are in the player's folder, and none is deleted.
    pub fn remove_course(&mut self, place: Option<usize>, file: Option<PathBuf>) {
        let place = place.or_else(|| self.courses.place_of_file(file.as_ref()?));
        self.courses.removed.extend(place);
        self.courses.unfinished.retain(|path, _| Some(path) != file.as_ref());
        let Some(folder) = self.courses.folder.as_ref().and_then(|folder| folder.canonicalize().ok()) else { return };
        let received = || self.courses.entries()[place?].real_path.clone();
        let Some(path) = file.or_else(received).filter(|path| path.starts_with(&folder) && path.exists()) else {
            return;
        };
        self.jobs.save_in_order("removing the course", move || Done::Removed(move_aside(&path, &folder)));
    }

    pub fn read_dropped_file(&mut self, path: PathBuf) {
        let collection = Collection::of(self);
        self.jobs.load("reading the dropped file", move || Done::DroppedFileRead(read_any_file(&path, &collection)));
    }

    /// The same before the loop starts, with any warning.
    pub fn open_file(&mut self, path: &Path) -> Result<(Opened, Option<String>)> {
        let (file, warning) = read_any_file(path, &Collection::of(self))?;
        Ok((self.take_in(file), warning))
    }

    /// A course or a track joins its list, as the one that was last used.
    pub(super) fn take_in(&mut self, file: OpenedFile) -> Opened {
        match file {
            OpenedFile::Course(entry) => {
                self.last_used.course = Some(self.courses.add(entry));
                Opened::Course
            }
            OpenedFile::Track(entry) => {
                self.last_used.track = Some(self.tracks.add(*entry));
                Opened::Track
            }
            OpenedFile::Replay(replay) => Opened::Replay(replay),
        }
    }
}
