//! The courses that the player can choose from.

use super::tracks::TrackEntry;
use super::{Done, Services};
use crate::canvas::font_has;
use crate::files::course::{self, BUILT_IN, CHAPTERS, Chapter, JOURNEYS};
use crate::files::records::Contest;
use crate::files::{replay, shortened, toml_files_in, track};
use crate::geometry::Polygon;
use crate::world::replay::Replay;
use crate::world::{Course, FinishedRun, Setup};
use anyhow::{Result, anyhow, bail, ensure};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The replay that came with a course, not yet checked.
#[derive(Clone)]
pub struct ParReplay {
    pub path: PathBuf,
    pub content: Arc<[u8]>,
}

/// Somebody else's run, to race against.
#[derive(Clone)]
pub struct Friend {
    pub name: String,
    pub run: Arc<FinishedRun>,
}

#[derive(Clone)]
pub struct CourseEntry {
    pub course: Arc<Course>,
    pub contest: Contest,
    pub par: Option<ParReplay>,
    /// The user's file that it was read from.
    pub file: Option<PathBuf>,
    /// The same with no links, by which two names of one file are known.
    real_path: Option<PathBuf>,
    pub friend: Option<Friend>,
}

impl CourseEntry {
    fn new(course: Arc<Course>) -> Self {
        Self { contest: Contest::on(&course), course, par: None, file: None, real_path: None, friend: None }
    }

    /// A user's course file with the replay beside it, or the course that a replay holds.
    pub fn read(path: &Path, shape: Polygon) -> Result<Self> {
        if !path.exists() {
            let names = BUILT_IN.map(|built_in| built_in.name).join(", ");
            bail!("cannot read {}: there is no such file, and the built-in courses are {names}", path.display());
        }
        if replay::is_replay(path) {
            return Self::of_ghost(path, Arc::new(replay::read(path)?));
        }
        let course = Arc::new(course::read(path, shape)?);
        let par_path = course::par_path(path);
        let content = par_path.is_file().then(|| std::fs::read(&par_path).ok()).flatten();
        let par = content.map(|content| ParReplay { path: par_path, content: content.into() });
        Ok(Self { par, file: Some(path.into()), real_path: path.canonicalize().ok(), ..Self::new(course) })
    }

    /// The course that a finished race holds, with that run as the rival.
    pub fn of_ghost(path: &Path, replay: Arc<Replay>) -> Result<Self> {
        let Setup::Race(course) = replay.setup.clone() else {
            bail!("{}: it is not the replay of a race", path.display())
        };
        let run = Arc::new(FinishedRun::check(replay).map_err(|cause| anyhow!("{}: {cause}", path.display()))?);
        let name =
            Some(shortened(&path.file_stem().unwrap_or_default().to_string_lossy(), 12)).filter(|name| font_has(name));
        Ok(Self { friend: Some(Friend { name: name.unwrap_or("rival".into()), run }), ..Self::new(course) })
    }
}

pub(super) enum DroppedFile {
    /// A course, or a finished race with its course.
    Course(CourseEntry),
    Track(Box<TrackEntry>),
    Replay {
        replay: Arc<Replay>,
        warning: Option<String>,
    },
}

fn read_dropped(path: &Path, shape: Polygon) -> Result<DroppedFile> {
    ensure!(path.is_file(), "{}: only a course, a track or a replay can be dropped here", path.display());
    if track::is_track(path) {
        return TrackEntry::read(path).map(|entry| DroppedFile::Track(Box::new(entry)));
    }
    if !replay::is_replay(path) {
        return CourseEntry::read(path, shape).map(DroppedFile::Course);
    }
    let replay = Arc::new(replay::read(path)?);
    Ok(match CourseEntry::of_ghost(path, replay.clone()) {
        Ok(entry) => DroppedFile::Course(entry),
        // What is no finished race is no rival, but it can be watched.
        Err(_) => DroppedFile::Replay { warning: replay::cut_off_warning(path, &replay), replay },
    })
}

/// Each course file in `folder`, in order of their names, with its course or its mistake.
fn read_folder(folder: &Path, shape: &Polygon) -> Vec<(PathBuf, Result<CourseEntry>)> {
    toml_files_in(folder).into_iter().map(|path| (path.clone(), CourseEntry::read(&path, shape.clone()))).collect()
}

/// The built-in courses, and then the player's. A course keeps its place for as long as the game runs.
pub struct CourseList {
    entries: Vec<CourseEntry>,
    place_of_file: HashMap<PathBuf, usize>,
    place_of_contest: HashMap<Contest, usize>,
    /// The ship of Rush and the race. A player's own is for free flight alone.
    pub shape: Polygon,
    /// Where the player keeps courses of their own.
    pub folder: Option<PathBuf>,
}

impl CourseList {
    pub fn built_in(shape: &Polygon) -> Result<Self> {
        let (place_of_file, place_of_contest) = Default::default();
        let mut list =
            Self { entries: Vec::new(), place_of_file, place_of_contest, shape: shape.clone(), folder: None };
        for built_in in &BUILT_IN {
            let path = Path::new(built_in.name);
            let par = Some(ParReplay { path: course::par_path(path), content: built_in.replay.as_bytes().into() });
            let course = Arc::new(course::parse(path, built_in.course, shape.clone())?);
            list.add(CourseEntry { par, ..CourseEntry::new(course) });
        }
        Ok(list)
    }

    /// The place of the course that the race opens on, unless another is chosen.
    pub fn usual_first() -> usize {
        course::built_in_place(Path::new("steering")).unwrap_or(0)
    }

    /// There is at least one.
    pub fn entries(&self) -> &[CourseEntry] {
        &self.entries
    }

    /// Where Tab leads. It goes round the journeys, or round all the other courses.
    pub fn next_to(&self, place: usize, backwards: bool) -> usize {
        let count = self.entries.len();
        let onwards = (1..=count).map(|by| if backwards { place + count - by } else { place + by } % count);
        onwards.into_iter().find(|next| JOURNEYS.contains(next) == JOURNEYS.contains(&place)).unwrap_or(place)
    }

    /// The course that the grid shows after this one.
    pub fn after_in_grid(&self, place: usize) -> usize {
        let mut order = CHAPTERS.iter().flat_map(Chapter::places).chain(BUILT_IN.len()..self.entries.len());
        order.find(|&listed| listed == place).and_then(|_| order.next()).unwrap_or(JOURNEYS.start)
    }

    pub fn place_of(&self, contest: &Contest) -> Option<usize> {
        // A file that was edited holds another contest now.
        self.place_of_contest.get(contest).copied().filter(|&place| self.entries[place].contest == *contest)
    }

    /// The first course whose name starts with `text`, or else has it anywhere. Case does not matter.
    pub fn find_by_name(&self, text: &str) -> Option<usize> {
        let text = Some(text.to_lowercase()).filter(|text| !text.is_empty())?;
        let names = || self.entries.iter().map(|entry| entry.course.name.to_lowercase());
        names().position(|name| name.starts_with(&text)).or_else(|| names().position(|name| name.contains(&text)))
    }

    /// The place of a built-in course, or else of a user's file, which joins the list.
    pub fn find_or_read(&mut self, choice: &Path) -> Result<usize> {
        match course::built_in_place(choice) {
            Some(place) => Ok(place),
            None => Ok(self.add(CourseEntry::read(choice, self.shape.clone())?)),
        }
    }

    /// Gives its place. No course is listed twice: a file keeps its place, a friend joins a course
    /// that is known, and a file takes over a course that only a friend's replay had brought.
    pub fn add(&mut self, mut entry: CourseEntry) -> usize {
        let same_contest = self.place_of(&entry.contest);
        if let Some(place) = same_contest.filter(|_| entry.friend.is_some()) {
            self.entries[place].friend = entry.friend;
            return place;
        }
        let same_file = entry.real_path.as_ref().and_then(|path| self.place_of_file.get(path)).copied();
        let from_a_friend = same_contest.filter(|&place| place >= BUILT_IN.len() && self.entries[place].file.is_none());
        let place = same_file.or(from_a_friend).unwrap_or(self.entries.len());

        if let Some(path) = &entry.real_path {
            self.place_of_file.insert(path.clone(), place);
        }
        self.place_of_contest.insert(entry.contest.clone(), same_contest.unwrap_or(place));
        match self.entries.get_mut(place) {
            Some(old) => {
                entry.friend = old.friend.take().filter(|_| old.contest == entry.contest);
                *old = entry;
            }
            None => self.entries.push(entry),
        }
        place
    }

    pub fn forget_friend(&mut self, place: usize) {
        self.entries[place].friend = None;
    }
}

impl Services {
    /// Starts to read the player's folder of courses, and the records of all courses.
    pub fn look_for_courses(&mut self) {
        self.load_records_of_new_courses();
        let (Some(folder), shape) = (self.courses.folder.clone(), self.courses.shape.clone()) else { return };
        self.jobs.load("reading the courses", move || Done::FolderListed(read_folder(&folder, &shape)));
    }

    /// Starts to read a course's file again. The list gets the new course if it has changed.
    pub fn reread_course(&mut self, entry: &CourseEntry) {
        let (Some(path), course) = (entry.file.clone(), entry.course.clone()) else { return };
        self.jobs.load("reading the course", move || {
            // A pipe can be read only once.
            let can_be_read_again = path.is_file() || !path.exists();
            let read = can_be_read_again.then(|| CourseEntry::read(&path, course.shape.clone())).transpose();
            Done::CourseReread(path, read.map(|entry| entry.filter(|entry| entry.course.source != course.source)))
        });
    }

    /// Starts to search for a course's guide.
    pub fn find_guide(&mut self, course: &Arc<Course>) {
        if course.advice.guide.get().is_none() {
            let course = course.clone();
            self.jobs.load("finding the way", move || {
                course.guide();
                Done::Warnings(Vec::new())
            });
        }
    }

    pub fn read_dropped_file(&mut self, path: PathBuf) {
        let shape = self.courses.shape.clone();
        self.jobs.load("reading the dropped file", move || Done::DroppedFileRead(read_dropped(&path, shape)));
    }
}
