//! A course in the library, with the runs that came with it.

use super::catalogue::{Catalogue, Entry, Origin, numbered_names};
use super::stored_run::StoredRun;
use super::{Jobs, ship};
use crate::canvas::font_has;
use crate::files::course::{self, BUILT_IN, par};
use crate::files::records::Contest;
use crate::files::text::read_text;
use crate::files::{replay, shortened};
use crate::services::courses::replay::RecordedRun;
use crate::world::pilot::trials;
use crate::world::replay::{Marks, Replay};
use crate::world::{Course, FinishedRun, Setup};
use anyhow::{Result, anyhow, bail};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// A friend's course is kept as `FINGERPRINT.replay`, which sets its medals. If a quicker run has arrived that does
/// not set them, it is beside that as `FINGERPRINT.ghost`.
pub(super) fn ghost_path(received_replay: &Path) -> PathBuf {
    received_replay.with_extension("ghost")
}

fn course_of(path: &Path, replay: &Replay) -> Result<Arc<Course>> {
    let Setup::Race(course) = &replay.setup else { bail!("{}: it is not the replay of a race", path.display()) };
    Ok(course.clone())
}

/// Somebody else's run, to race against.
#[derive(Clone)]
pub struct Friend {
    pub name: String,
    pub run: Arc<FinishedRun>,
}

/// What the ghost of a run that came with a course is called.
pub(super) fn author_of(run: &FinishedRun) -> &str {
    run.replay.author.as_deref().unwrap_or("author")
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
    pub origin: Origin,
    pub friend: Option<Friend>,
    /// A pilot's run, for the ghosts of bronze and silver. It is `None` inside if no pilot gets through unharmed.
    pub steady_run: Arc<OnceLock<Option<Arc<FinishedRun>>>>,
}

impl CourseEntry {
    pub fn new(course: Arc<Course>) -> Self {
        let (contest, origin) = (Contest::on(&course), Origin::default());
        Self {
            course,
            contest,
            origin,
            par: None,
            received_ghost: None,
            has_old_par: false,
            friend: None,
            steady_run: Arc::default(),
        }
    }

    pub(super) fn built_in() -> Result<Vec<(&'static str, Self)>> {
        let entry = |built_in: &course::BuiltIn| {
            let path = Path::new(built_in.name);
            let par = Some(StoredRun::new(par::path_for(path), built_in.replay.into()));
            let course = course::parse(path, built_in.course, ship::built_in()?)?;
            Ok((built_in.name, Self { par, ..Self::new(Arc::new(course)) }))
        };
        BUILT_IN.iter().map(entry).collect()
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
        Self { par, has_old_par, origin: Origin::of_file(path), ..entry }
    }

    /// The stored runs that have not been played yet to check them.
    pub fn unchecked_runs(&self) -> impl Iterator<Item = &Arc<StoredRun>> {
        self.par.iter().chain(&self.received_ghost).filter(|stored| !stored.is_checked())
    }

    /// The course that a finished race holds, with that run as the rival.
    pub fn of_ghost(path: &Path, replay: Arc<Replay>) -> Result<Self> {
        let course = course_of(path, &replay)?;
        let run = Arc::new(FinishedRun::check(replay).map_err(|cause| anyhow!("{}: {cause}", path.display()))?);
        let name =
            Some(shortened(&path.file_stem().unwrap_or_default().to_string_lossy(), 12)).filter(|name| font_has(name));
        Ok(Self {
            friend: Some(Friend { name: run.replay.author.clone().or(name).unwrap_or("rival".into()), run }),
            ..Self::new(course)
        })
    }
}

impl Entry for CourseEntry {
    const PLURAL: &str = "courses";

    /// Reads a course file with the replay beside it, or the course that a replay holds.
    fn read(path: &Path) -> Result<Self> {
        if replay::is_replay(path) {
            return Self::of_ghost(path, Arc::new(replay::read(path)?));
        }
        Ok(Self::of_file(path, course::read(path, ship::built_in()?)?))
    }

    fn read_partly(path: &Path) -> Option<Self> {
        let (course, _) =
            course::check(path, &read_text(path, course::MOST_MEGABYTES).ok()?, ship::built_in().ok()?).ok()?;
        Some(Self::new(Arc::new(course)))
    }

    fn read_received(path: &Path) -> Result<Self> {
        let par = StoredRun::read(path)?;
        let course = course_of(path, &replay::parse(path, par.content.as_slice())?)?;
        let received_ghost = Some(StoredRun::read(&ghost_path(path)).unwrap_or(par.clone()));
        let origin = Origin { file: None, ..Origin::of_file(path) };
        Ok(Self { par: Some(par), received_ghost, origin, ..Self::new(course) })
    }

    fn origin(&self) -> &Origin {
        &self.origin
    }

    fn contest(&self) -> &Contest {
        &self.contest
    }

    fn text(&self) -> &str {
        &self.course.source
    }

    fn update(&mut self, mut new: Self) {
        if self.contest == new.contest {
            new.friend = new.friend.or(self.friend.take());
            // A course that came only inside a ghost's replay adds nothing but that ghost.
            if new.origin.file.is_none() && new.origin.real_path.is_none() {
                return self.friend = new.friend;
            }
            // A run that has not changed need not be checked again.
            for (new, old) in [(&mut new.par, &self.par), (&mut new.received_ghost, &self.received_ghost)] {
                if new.as_ref().zip(old.as_ref()).is_some_and(|(new, old)| new.content == old.content) {
                    *new = old.clone();
                }
            }
        }
        *self = new;
    }
}

impl Catalogue<CourseEntry> {
    /// The indices of all courses as the grid shows them: the built-in ones, the player's own, and their friends'.
    pub fn in_grid_order(&self) -> Vec<usize> {
        let (own, received): (Vec<_>, _) = self.added().partition(|&index| self[index].origin.file.is_some());
        (0..BUILT_IN.len()).chain(own).chain(received).collect()
    }

    /// The course after or before this one in the grid. The last is followed by the first.
    pub fn next_to(&self, index: usize, backwards: bool) -> usize {
        let order = self.in_grid_order();
        let position = order.iter().position(|&listed| listed == index).unwrap_or(order.len() - 1);
        order[(position + if backwards { order.len() - 1 } else { 1 }) % order.len()]
    }

    /// `name`, with the lowest number added that makes it differ from the name of every course.
    pub fn free_name(&self, name: &str) -> String {
        let entries = self.iter().chain(self.broken.values().flat_map(|broken| &broken.valid_part));
        let taken: HashSet<_> = entries.map(|entry| entry.course.name.as_str()).collect();
        numbered_names(name).find(|name| !taken.contains(name.as_str())).unwrap_or_default()
    }

    /// The first course whose name starts with `text`, or else has it anywhere. Case does not matter.
    pub fn find_by_name(&self, text: &str) -> Option<usize> {
        let (text, order) = (Some(text.to_lowercase()).filter(|text| !text.is_empty())?, self.in_grid_order());
        let matches =
            order.into_iter().filter_map(|index| Some((self[index].course.name.to_lowercase().find(&text)?, index)));
        matches.min_by_key(|&(offset, _)| offset > 0).map(|(_, index)| index)
    }
}

/// Starts to fly a course's steady run, unless that is known.
pub fn find_steady_run(entry: &CourseEntry, jobs: &Jobs) {
    if entry.steady_run.get().is_none() {
        let (course, steady_run) = (entry.course.clone(), entry.steady_run.clone());
        let fly = move || RecordedRun::of_race(course.clone(), trials::steady_run(&course)?, Marks::default(), "");
        jobs.spawn(move || _ = steady_run.get_or_init(|| fly().map(|recorded| recorded.run)));
    }
}

/// Starts to search for a course's guide, unless that is known.
pub fn find_guide(course: &Arc<Course>, jobs: &Jobs) {
    if course.advice.guide.get().is_none() {
        let course = course.clone();
        jobs.spawn(move || _ = course.guide());
    }
}
