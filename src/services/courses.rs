//! The courses that the player can choose from.

use crate::canvas::font_has;
use crate::files::course::{self, BUILT_IN};
use crate::files::records::Contest;
use crate::files::{replay, shortened};
use crate::geometry::Polygon;
use crate::world::replay::Replay;
use crate::world::{Course, FinishedRun, Setup};
use anyhow::{Result, anyhow, bail};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The race opens on this course unless another is chosen.
const FIRST_COURSE: &str = "steering";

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
    pub friend: Option<Friend>,
}

impl CourseEntry {
    fn new(course: Arc<Course>) -> Self {
        Self { contest: Contest::on(&course), course, par: None, file: None, friend: None }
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
        Ok(Self { par, file: Some(path.into()), ..Self::new(course) })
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

    /// The course as its file has it now, if that has changed.
    pub fn reread(&self) -> Result<Option<Self>> {
        let Some(path) = self.file.as_deref().filter(|path| path.is_file() || !path.exists()) else { return Ok(None) };
        let entry = Self::read(path, self.course.shape.clone())?;
        Ok((entry.course.source != self.course.source).then_some(entry))
    }
}

/// The courses in `folder`, in order of their names, and the mistakes in those that are left out.
pub fn read_folder(folder: &Path, shape: &Polygon) -> Vec<Result<CourseEntry>> {
    let mut paths: Vec<_> =
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")) && path.is_file());
    paths.sort();
    paths.iter().map(|path| CourseEntry::read(path, shape.clone())).collect()
}

pub struct CourseList {
    /// There is at least one.
    pub entries: Vec<CourseEntry>,
    current: usize,
    /// The current course is the player's choice, and not only the usual first one.
    pub has_chosen: bool,
}

impl CourseList {
    pub fn built_in(shape: &Polygon) -> Result<Self> {
        let mut entries = Vec::new();
        for built_in in &BUILT_IN {
            let path = Path::new(built_in.name);
            let par = Some(ParReplay { path: course::par_path(path), content: built_in.replay.as_bytes().into() });
            entries.push(CourseEntry {
                par,
                ..CourseEntry::new(Arc::new(course::parse(path, built_in.course, shape.clone())?))
            });
        }
        Ok(Self { entries, current: course::built_in_place(Path::new(FIRST_COURSE)).unwrap_or(0), has_chosen: false })
    }

    pub fn current(&self) -> &CourseEntry {
        &self.entries[self.current]
    }

    pub fn current_place(&self) -> usize {
        self.current
    }

    pub fn place_of(&self, contest: &Contest) -> Option<usize> {
        self.entries.iter().position(|entry| entry.contest == *contest)
    }

    /// Makes a built-in course the current one, or else a user's file, which joins the list.
    pub fn choose(&mut self, choice: &Path) -> Result<()> {
        let place = match course::built_in_place(choice) {
            Some(place) => place,
            None => self.add(CourseEntry::read(choice, self.entries[0].course.shape.clone())?),
        };
        self.go_to(place);
        Ok(())
    }

    /// Gives its place. A file that is listed already keeps its place, and a friend joins a course
    /// that is known, with its medals.
    pub fn add(&mut self, entry: CourseEntry) -> usize {
        let is_same_file = |other: &CourseEntry| {
            other
                .file
                .as_ref()
                .zip(entry.file.as_ref())
                .is_some_and(|(one, other)| crate::files::write::is_same_file(one, other))
        };
        if let Some(place) = self.place_of(&entry.contest).filter(|_| entry.friend.is_some()) {
            self.entries[place].friend = entry.friend;
            place
        } else if let Some(place) = self.entries.iter().position(is_same_file) {
            let friend = self.entries[place].friend.take().filter(|_| self.entries[place].contest == entry.contest);
            self.entries[place] = CourseEntry { friend, ..entry };
            place
        } else {
            self.entries.push(entry);
            self.entries.len() - 1
        }
    }

    pub fn go_to(&mut self, place: usize) {
        self.current = place.min(self.entries.len() - 1);
        self.has_chosen = true;
    }

    pub fn go_to_neighbour(&mut self, backwards: bool) {
        let count = self.entries.len();
        self.go_to((self.current + if backwards { count - 1 } else { 1 }) % count);
    }

    pub fn forget_friend(&mut self, contest: &Contest) {
        for entry in self.entries.iter_mut().filter(|entry| entry.contest == *contest) {
            entry.friend = None;
        }
    }
}
