//! The courses that the player can choose from.

use super::stored_run::StoredRun;
use super::{Done, Services};
use crate::canvas::font_has;
use crate::files::course::{self, BUILT_IN, CHAPTERS, Chapter, JOURNEYS, par};
use crate::files::records::Contest;
use crate::files::{replay, shortened};
use crate::geometry::Polygon;
use crate::world::replay::Replay;
use crate::world::{Course, FinishedRun, Setup};
use anyhow::{Result, anyhow, bail};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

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
    /// The run that came with the course, which sets its medal times.
    pub par: Option<Arc<StoredRun>>,
    /// For a course that a friend has sent: the quickest run that came with it.
    pub received_ghost: Option<Arc<StoredRun>>,
    /// The replay beside its file was flown before the course was last changed.
    pub has_old_par: bool,
    /// The user's file that it was read from.
    pub file: Option<PathBuf>,
    /// The canonical path of that file, or of the replay that holds a friend's course. It identifies the entry.
    pub real_path: Option<PathBuf>,
    pub friend: Option<Friend>,
}

impl CourseEntry {
    pub fn new(course: Arc<Course>) -> Self {
        Self {
            contest: Contest::on(&course),
            course,
            par: None,
            received_ghost: None,
            has_old_par: false,
            file: None,
            real_path: None,
            friend: None,
        }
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
        Ok(Self::of_file(path, course::read(path, shape)?))
    }

    /// `course` is what the file at `path` holds. This reads the replay beside it.
    pub fn of_file(path: &Path, course: Course) -> Self {
        let (entry, par_path) = (Self::new(Arc::new(course)), par::path_for(path));
        let mut par = par_path.is_file().then(|| StoredRun::read(&par_path).ok()).flatten();
        let flown_course = par.as_ref().and_then(|par| par::raced_course(&par.path, &par.content));
        let has_old_par = flown_course.is_some_and(|flown| Contest::on(&flown) != entry.contest);
        if has_old_par {
            par = par::find_earlier_run(&par_path, &entry.course).and_then(|path| StoredRun::read(&path).ok());
        }
        Self { par, has_old_par, file: Some(path.into()), real_path: path.canonicalize().ok(), ..entry }
    }

    /// The stored runs that have not been played yet to check them.
    pub fn unchecked_runs(&self) -> impl Iterator<Item = &Arc<StoredRun>> {
        self.par.iter().chain(&self.received_ghost).filter(|stored| !stored.is_checked())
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

/// The built-in courses, and then the player's. A course keeps its place for as long as the game runs.
pub struct CourseList {
    entries: Vec<CourseEntry>,
    place_of_file: HashMap<PathBuf, usize>,
    place_of_contest: HashMap<Contest, usize>,
    /// The player's files that have a mistake for the editor to show, by their real paths, each with what is sound in it.
    pub unfinished: BTreeMap<PathBuf, Option<Arc<Course>>>,
    /// The places of those that the player has taken out of the grid.
    pub(super) removed: HashSet<usize>,
    /// The real path of the file that the editor has last left, until the grid has gone to it.
    pub just_edited: Option<PathBuf>,
    /// The ship of Rush and the race. A player's own is for free flight alone.
    pub shape: Polygon,
    /// Where the player keeps courses of their own.
    pub folder: Option<PathBuf>,
}

impl CourseList {
    pub fn built_in(shape: &Polygon) -> Result<Self> {
        let (entries, place_of_file, place_of_contest, unfinished, removed, just_edited, folder) = Default::default();
        let mut list = Self {
            entries,
            place_of_file,
            place_of_contest,
            unfinished,
            removed,
            just_edited,
            shape: shape.clone(),
            folder,
        };
        for built_in in &BUILT_IN {
            let path = Path::new(built_in.name);
            let par = Some(StoredRun::new(par::path_for(path), built_in.replay.into()));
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

    /// The places of the player's own courses and their friends', but for those whose files are unfinished now.
    pub fn added_places(&self) -> impl Iterator<Item = usize> {
        let is_unfinished = |place: usize| {
            self.entries[place].real_path.as_ref().is_some_and(|path| self.unfinished.contains_key(path))
        };
        (BUILT_IN.len()..self.entries.len())
            .filter(move |&place| !is_unfinished(place) && !self.removed.contains(&place))
    }

    pub fn place_of_file(&self, real_path: &Path) -> Option<usize> {
        self.place_of_file.get(real_path).copied()
    }

    /// `name`, or that with the first number that no course has yet.
    pub fn free_name(&self, name: &str) -> String {
        let courses = self.entries.iter().map(|entry| &entry.course).chain(self.unfinished.values().flatten());
        let taken: HashSet<_> = courses.map(|course| course.name.as_str()).collect();
        let mut names = [name.to_owned()].into_iter().chain((2..).map(|number: u32| format!("{name} {number}")));
        names.find(|name| !taken.contains(name.as_str())).unwrap_or_default()
    }

    /// Where Tab leads. It goes round the journeys, or round all the other courses.
    pub fn next_to(&self, place: usize, backwards: bool) -> usize {
        let count = self.entries.len();
        let onwards = (1..=count).map(|by| if backwards { place + count - by } else { place + by } % count);
        let mut listed = onwards.filter(|next| !self.removed.contains(next));
        listed.find(|next| JOURNEYS.contains(next) == JOURNEYS.contains(&place)).unwrap_or(place)
    }

    /// The course that the grid shows after this one.
    pub fn after_in_grid(&self, place: usize) -> usize {
        let mut order = CHAPTERS.iter().flat_map(Chapter::places).chain(self.added_places());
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

    /// Returns the entry's index. Each file is listed once. A course that has no file joins any entry that plays
    /// the same, and gives way to a file that holds it.
    pub fn add(&mut self, mut entry: CourseEntry) -> usize {
        let same_contest = self.place_of(&entry.contest);
        if let Some(place) = same_contest.filter(|_| entry.real_path.is_none() && entry.file.is_none()) {
            let known = &mut self.entries[place];
            known.friend = entry.friend.or(known.friend.take());
            self.removed.remove(&place);
            return place;
        }
        let same_file = entry.real_path.as_ref().and_then(|path| self.place_of_file.get(path)).copied();
        let has_no_file = |&place: &usize| place >= BUILT_IN.len() && self.entries[place].real_path.is_none();
        let place = same_file.or(same_contest.filter(has_no_file)).unwrap_or(self.entries.len());

        if let Some(path) = &entry.real_path {
            self.place_of_file.insert(path.clone(), place);
            self.unfinished.remove(path);
        }
        self.removed.remove(&place);
        self.place_of_contest.insert(entry.contest.clone(), same_contest.unwrap_or(place));
        match self.entries.get_mut(place) {
            Some(old) => {
                if old.contest == entry.contest {
                    entry.friend = entry.friend.or(old.friend.take());
                    // A run that has not changed need not be checked again.
                    for (new, old) in [(&mut entry.par, &old.par), (&mut entry.received_ghost, &old.received_ghost)] {
                        if new.as_ref().zip(old.as_ref()).is_some_and(|(new, old)| new.content == old.content) {
                            *new = old.clone();
                        }
                    }
                }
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
}
