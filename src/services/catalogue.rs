//! A list of courses or of tracks: the built-in ones, followed by the player's files.

use super::jobs::{Job, Jobs};
use crate::files::records::Contest;
use crate::files::{files_in, toml_files_in};
use crate::frame::Notices;
use anyhow::{Result, ensure};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

/// The subfolder for the courses or the tracks that friends have sent.
pub(super) const RECEIVED: &str = "received";

/// "Name", "Name 2", "Name 3" and so on: the names to try for a new course or track.
pub fn numbered_names(name: &str) -> impl Iterator<Item = String> {
    [name.to_owned()].into_iter().chain((2..).map(move |number: u32| format!("{name} {number}")))
}

/// What a catalogue needs to know about a course or a track.
pub trait Entry: Sized + Send + 'static {
    /// The plural for messages, such as "courses".
    const PLURAL: &str;

    fn read(path: &Path) -> Result<Self>;

    /// Reads whatever is valid in a file that has a mistake.
    fn read_partly(_path: &Path) -> Option<Self> {
        None
    }

    /// Reads what a friend has sent, from the replay that was kept of it.
    fn read_received(path: &Path) -> Result<Self>;

    /// The player's own files come first, and then those that friends have sent.
    fn read_folder(folder: &Path) -> Vec<Listing<Self>> {
        let own = toml_files_in(folder).into_iter().map(|path| Listing::of(&path, Self::read(&path)));
        let received = files_in(&folder.join(RECEIVED), "replay");
        own.chain(received.iter().map(|path| Listing::of(path, Self::read_received(path)))).collect()
    }

    fn origin(&self) -> &Origin;

    /// Entries that play the same have the same contest.
    fn contest(&self) -> &Contest;

    /// The text that the entry was parsed from.
    fn text(&self) -> &str;

    /// Takes in a newer reading of the same file, or a course that plays the same.
    fn update(&mut self, new: Self);
}

/// Where an entry comes from. A built-in one has neither path.
#[derive(Clone, Default)]
pub struct Origin {
    /// The player's own file, as they named it.
    pub file: Option<PathBuf>,
    /// The canonical path of that file, or of the replay that holds a friend's course. It identifies the entry.
    pub real_path: Option<PathBuf>,
}

impl Origin {
    pub fn of_file(path: &Path) -> Self {
        Self { file: Some(path.into()), real_path: dunce::canonicalize(path).ok() }
    }
}

/// What a job has found out about one file. Paths are canonical.
pub enum Listing<T> {
    Valid(T),
    Broken(PathBuf, Broken<T>),
    /// The file has been deleted or renamed.
    Gone(PathBuf),
    /// The editor has just closed this file.
    Edited(PathBuf),
}

pub struct Broken<T> {
    pub cause: String,
    pub valid_part: Option<T>,
}

impl<T: Entry> Listing<T> {
    pub fn of(path: &Path, read: Result<T>) -> Self {
        let broken = |error| Broken { cause: format!("{error:#}"), valid_part: T::read_partly(path) };
        read.map_or_else(
            |error| Self::Broken(dunce::canonicalize(path).unwrap_or(path.into()), broken(error)),
            Self::Valid,
        )
    }
}

/// An entry keeps its index for as long as the game runs.
pub struct Catalogue<T> {
    entries: Vec<T>,
    built_in_names: Vec<&'static str>,
    index_of_file: HashMap<PathBuf, usize>,
    index_of_contest: HashMap<Contest, usize>,
    removed: HashSet<usize>,
    /// The files that have a mistake, by their canonical paths.
    pub broken: BTreeMap<PathBuf, Broken<T>>,
    /// The index of the entry that was played last, or that the command line names.
    pub last_used: Option<usize>,
    /// The file that the editor has closed last, until a list has shown it.
    pub just_edited: Option<PathBuf>,
    /// Where the player keeps files of their own.
    pub folder: Option<PathBuf>,
    listing: Vec<Job<Vec<Listing<T>>>>,
    rereading: Vec<Job<(PathBuf, Option<Result<T>>)>>,
    jobs: Jobs,
}

impl<T> std::ops::Deref for Catalogue<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.entries
    }
}

impl<T: Entry> Catalogue<T> {
    pub fn new(built_in: Vec<(&'static str, T)>, jobs: Jobs) -> Self {
        let (built_in_names, entries): (_, Vec<T>) = built_in.into_iter().unzip();
        Self {
            index_of_contest: entries.iter().map(|entry| entry.contest().clone()).zip(0..).collect(),
            entries,
            built_in_names,
            index_of_file: HashMap::new(),
            removed: HashSet::new(),
            broken: BTreeMap::new(),
            last_used: None,
            just_edited: None,
            folder: None,
            listing: Vec::new(),
            rereading: Vec::new(),
            jobs,
        }
    }

    pub fn built_in(&self) -> &[T] {
        &self.entries[..self.built_in_names.len()]
    }

    /// The indices of the entries that are not built in, without those that are removed or broken now.
    pub fn added(&self) -> impl Iterator<Item = usize> {
        let is_broken =
            |entry: &T| entry.origin().real_path.as_ref().is_some_and(|path| self.broken.contains_key(path));
        (self.built_in_names.len()..self.len())
            .filter(move |index| !is_broken(&self[*index]) && !self.removed.contains(index))
    }

    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        self.entries.get_mut(index)
    }

    pub fn index_of_file(&self, real_path: &Path) -> Option<usize> {
        self.index_of_file.get(real_path).copied()
    }

    pub fn index_of(&self, contest: &Contest) -> Option<usize> {
        // A file that was edited holds another contest now.
        self.index_of_contest.get(contest).copied().filter(|&index| self[index].contest() == contest)
    }

    /// Makes the built-in entry of this name, or else the file at this path, the last used. Returns its index.
    pub fn choose(&mut self, name: &Path) -> Result<usize> {
        let built_in = self.built_in_names.iter().position(|built_in| name.as_os_str().eq_ignore_ascii_case(built_in));
        let (plural, names) = (T::PLURAL, self.built_in_names.join(", "));
        ensure!(
            built_in.is_some() || name.exists(),
            "cannot read {}: there is no such file, and the built-in {plural} are {names}",
            name.display()
        );
        let index = built_in.map_or_else(|| T::read(name).map(|entry| self.add(entry)), Ok)?;
        Ok(*self.last_used.insert(index))
    }

    /// Returns the entry's index. Each file is listed once. An entry that has no file joins any entry that plays the
    /// same, and gives way to a file that holds it.
    pub fn add(&mut self, entry: T) -> usize {
        let (origin, same_contest) = (entry.origin(), self.index_of(entry.contest()));
        let same_file = origin.real_path.as_ref().and_then(|path| self.index_of_file(path));
        let has_no_file = |origin: &Origin| origin.file.is_none() && origin.real_path.is_none();
        let can_join = |&index: &usize| {
            has_no_file(origin) || (index >= self.built_in_names.len() && has_no_file(self[index].origin()))
        };
        let index = same_file.or(same_contest.filter(can_join)).unwrap_or(self.len());
        if let Some(path) = &origin.real_path {
            self.index_of_file.insert(path.clone(), index);
            self.broken.remove(path);
        }
        self.removed.remove(&index);
        self.index_of_contest.insert(entry.contest().clone(), same_contest.unwrap_or(index));
        match self.entries.get_mut(index) {
            Some(old) => old.update(entry),
            None => self.entries.push(entry),
        }
        index
    }

    /// Hides an entry, or a broken file. Nothing changes on the disk.
    pub fn hide(&mut self, index: Option<usize>, real_path: Option<&Path>) {
        self.removed.extend(index.or(real_path.and_then(|path| self.index_of_file(path))));
        self.broken.retain(|path, _| Some(path.as_path()) != real_path);
    }

    /// Starts to read the player's folder.
    pub fn read_folder(&mut self) {
        let (Some(folder), broken) = (self.folder.clone(), Vec::from_iter(self.broken.keys().cloned())) else { return };
        let gone = broken.into_iter().filter(|path| !path.exists()).map(Listing::Gone);
        self.listing.push(self.jobs.spawn(move || gone.chain(T::read_folder(&folder)).collect()));
    }

    /// Takes in the listings that `job` gives, once it is done.
    pub fn add_listings_of(&mut self, job: Job<Vec<Listing<T>>>) {
        self.listing.push(job);
    }

    /// Starts to read an entry's file again. The entry is replaced if the file has changed.
    pub fn reread(&mut self, index: usize) {
        let (Some(path), old_text) = (self[index].origin().file.clone(), self[index].text().to_owned()) else { return };
        self.rereading.push(self.jobs.spawn(move || {
            // A pipe can be read only once.
            let read = (path.is_file() || !path.exists()).then(|| T::read(&path));
            (path, read.filter(|read| !read.as_ref().is_ok_and(|entry| entry.text() == old_text)))
        }));
    }

    /// Takes in the results of finished jobs. Returns whether there were any.
    pub fn update(&mut self, notices: &mut Notices) -> bool {
        let (listed, reread) = (Job::take_all(&mut self.listing), Job::take_all(&mut self.rereading));
        let has_changed = !listed.is_empty() || !reread.is_empty();
        for listing in listed.into_iter().flatten() {
            match listing {
                Listing::Valid(entry) => _ = self.add(entry),
                Listing::Broken(path, broken) => {
                    if !self.broken.contains_key(&path) {
                        log::warn!("{}", broken.cause);
                    }
                    self.broken.insert(path, broken);
                }
                Listing::Gone(path) => self.hide(None, Some(&path)),
                Listing::Edited(path) => self.just_edited = Some(path),
            }
        }
        for (path, read) in reread {
            notices.set_warning_about(&path, read.as_ref().and_then(|read| read.as_ref().err()));
            if let Some(Ok(entry)) = read {
                notices.post("The file has changed, and was read again".into());
                self.add(entry);
            }
        }
        has_changed
    }
}
