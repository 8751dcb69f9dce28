//! Sharing a course or a track. The only file that is sent is a replay of the author's best run, which holds all of it.

use super::RecordStore;
use super::catalogue::{Entry, Listing};
use super::courses::{CourseEntry, Friend, ghost_path};
use super::stored_run::StoredRun;
use super::tracks::{Chart, TrackEntry};
use crate::files::course::par;
use crate::files::records::Contest;
use crate::files::replay;
use crate::files::replay::RecordedRun;
use crate::files::write::{self, cannot_write};
use crate::services::catalogue::RECEIVED;
use crate::services::courses::author_of;
use crate::services::jobs::{Job, locked};
use crate::services::{Jobs, RecordBook};
use crate::world::race::MedalTimes;
use crate::world::track::{Difficulty, Track};
use crate::world::{Course, FinishedRun};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// What a job must know about the player's courses, to add a friend's to them.
pub(super) struct Collection {
    pub built_in: Vec<Contest>,
    pub folder: Option<PathBuf>,
    pub tracks_folder: Option<PathBuf>,
    pub store: Arc<dyn RecordStore>,
}

/// Keeps the shared track at `path`, and returns where. It replaces an earlier file with the same charts.
pub(super) fn receive_track(entry: &TrackEntry, path: &Path, tracks_folder: &Path) -> Result<PathBuf> {
    let charts = entry.charts.iter().fold(0, |sum: u64, chart| sum.rotate_left(1) ^ chart.track.fingerprint());
    let folder = tracks_folder.join(RECEIVED);
    let kept = folder.join(format!("{charts:016x}.replay"));
    std::fs::create_dir_all(&folder).with_context(|| cannot_write(&folder))?;
    write::replace(&kept, &StoredRun::read(path)?.content).map(|()| kept)
}

/// Keeps the course of the replay at `path`, which was read as `opened`. Returns the entry to race on.
pub(super) fn receive(opened: &CourseEntry, path: &Path, collection: &Collection) -> Result<CourseEntry> {
    let Some(mut friend) = opened.friend.clone().filter(|_| !collection.built_in.contains(&opened.contest)) else {
        return Ok(opened.clone());
    };
    // A shared file is named after its course, which would make a poor name for its ghost.
    let shared_name = format!("deltaship-{}", write::file_stem_for(&opened.course.name));
    if path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&shared_name)) {
        friend.name = author_of(&friend.run).into();
    }
    let arrived = StoredRun::read(path)?;
    let Some(folder) = &collection.folder else {
        return Ok(CourseEntry { par: Some(arrived), friend: Some(friend), ..opened.clone() });
    };
    // The folder is read again because the game may not have listed it yet, and another game may have added to it.
    // Received courses come last, so the search from the end prefers one of those to the player's copy of it.
    let known = CourseEntry::read_folder(folder).into_iter().rev().find_map(|listing| match listing {
        Listing::Valid(known) if known.contest == opened.contest => Some(known),
        _ => None,
    });
    let kept_path = match known {
        Some(own) if own.origin.file.is_some() => return Ok(CourseEntry { friend: Some(friend), ..own }),
        Some(kept) => merge_run(&kept, &opened.course, &friend.run, &arrived, collection)?,
        None => {
            let (folder, stem) = (folder.join(RECEIVED), format!("{:016x}", opened.course.fingerprint()));
            std::fs::create_dir_all(&folder).with_context(|| cannot_write(&folder))?;
            let name = |number| folder.join(format!("{}.replay", write::numbered(&stem, number)));
            write::save_new(name, &arrived.content)?.0
        }
    };
    let kept = CourseEntry::read_received(&kept_path)?;
    kept.unchecked_runs().for_each(|stored| _ = stored.check(&kept.contest));
    let quicker = kept.received_ghost.as_ref().and_then(|ghost| ghost.run());
    if let Some(run) = quicker.filter(|run| run.result.time < friend.run.result.time) {
        friend = Friend { name: author_of(run).into(), run: run.clone() };
    }
    Ok(CourseEntry { friend: Some(friend), ..kept })
}

/// Adds a newly `arrived` run to a course that is `kept` already. The quickest run becomes the ghost. The best fair one
/// sets the medals, unless that would take from the player a medal that they have won. Returns the course's path.
fn merge_run(
    kept: &CourseEntry,
    course: &Course,
    run: &Arc<FinishedRun>,
    arrived: &Arc<StoredRun>,
    collection: &Collection,
) -> Result<PathBuf> {
    let old_par = kept.par.as_ref().context("the course has no run")?;
    kept.unchecked_runs().chain([arrived]).for_each(|stored| _ = stored.check(&kept.contest));
    let medals = |course: &Course, par: &FinishedRun| {
        MedalTimes::of(course, Some(par.result.time).filter(|_| !par.replay.marks.practice))
    };
    let sets_medals = old_par.run().is_none_or(|old| {
        let (old_medals, new_medals) = (medals(&kept.course, old), medals(course, run));
        let records = collection.store.load(&[false, true].map(|assisted| kept.contest.for_runs(assisted)));
        let mut times = records.iter().filter_map(|record| Some(record.best.as_ref()?.result.time));
        par::rank(run) <= par::rank(old) && times.all(|time| new_medals.earned_by(time) >= old_medals.earned_by(time))
    });
    let par = if sets_medals { arrived } else { old_par };
    let valid_runs =
        [par, arrived, old_par].into_iter().chain(&kept.received_ghost).filter(|stored| stored.run().is_some());
    let ghost = valid_runs.min_by_key(|stored| stored.run().map(|run| run.result.time)).unwrap_or(par);

    let ghost_path = ghost_path(&old_par.path);
    if !Arc::ptr_eq(ghost, par) || ghost_path.exists() {
        write::replace(&ghost_path, &ghost.content)?;
    }
    if sets_medals {
        write::replace(&old_par.path, &arrived.content)?;
    }
    Ok(old_par.path.clone())
}

/// The text of `run` as a replay of `course` as it is now, whatever that was called when `run` was flown.
pub(super) fn text_of(run: &FinishedRun, course: Arc<Course>, author: &str) -> Result<Arc<str>> {
    Ok(RecordedRun::again_on(course, &run.replay, author).context("the run does not reach the finish")?.text)
}

#[derive(Clone)]
pub enum Shared {
    /// A course, with the run that becomes its ghost.
    Course(Arc<Course>, Arc<FinishedRun>),
    /// One chart of a track, which holds the others too, with the best run on it if there is one.
    Track { chart: Arc<Track>, run: Option<Arc<FinishedRun>>, needs_audio_file: bool },
}

impl Shared {
    /// The run is the best on this difficulty or, failing that, on the hardest that has one.
    pub fn of_track(entry: &TrackEntry, difficulty: Difficulty, records: &RecordBook) -> Self {
        let best = |chart: &Chart| {
            let run = records.best_or_assisted(&chart.contests[0]).filter(|run| !run.replay.marks.given_up)?;
            Some((chart.track.clone(), Some(run.clone())))
        };
        let mut charts = [entry.chart(difficulty)].into_iter().chain(entry.charts.iter().rev());
        let (chart, run) = charts.find_map(best).unwrap_or_else(|| (entry.chart(difficulty).track.clone(), None));
        Self::Track { chart, run, needs_audio_file: entry.staged.recording.is_some() }
    }

    /// The name for the file, and its text.
    fn text(&self, author: &str) -> Result<(&str, Arc<str>)> {
        Ok(match self {
            Self::Course(course, run) => (&course.name, text_of(run, course.clone(), author)?),
            Self::Track { chart, run, .. } => {
                // It is its author that makes the replay of a track a shared one.
                let author = if author.is_empty() { "Your friend" } else { author };
                (&chart.name, RecordedRun::text_to_share(chart.clone(), run.as_ref().map(|run| &*run.replay), author))
            }
        })
    }
}

/// The file of something that is being shared.
#[derive(Clone)]
pub struct FileToShare {
    pub shared: Shared,
    /// `None` means the user's documents folder.
    folder: Option<PathBuf>,
    /// The file that was written first, which later writes replace.
    file: Arc<Mutex<Option<PathBuf>>>,
}

impl FileToShare {
    pub fn new(shared: Shared, folder: Option<PathBuf>) -> Self {
        Self { shared, folder, file: Arc::default() }
    }

    /// Starts to write the file, with the author's name in it unless that is empty.
    pub fn write(&self, author: &str, jobs: &Jobs) -> Job<Result<PathBuf>> {
        let (Self { shared, folder, file }, author) = (self.clone(), author.to_owned());
        jobs.queue(move || {
            let ((name, text), mut file) = (shared.text(&author)?, locked(&file));
            if let Some(path) = &*file {
                return write::replace(path, text.as_bytes()).map(|()| path.clone());
            }
            let path = replay::save_to_share(name, &text, folder.as_deref())?;
            log::info!("Send your friend {}", path.display());
            Ok(file.insert(path).clone())
        })
    }
}

/// The run that would be the ghost of a shared course. An error tells the player why the course cannot be shared.
pub fn run_to_share(entry: &CourseEntry, records: &RecordBook) -> Result<Arc<FinishedRun>, &'static str> {
    if entry.origin.file.is_none() {
        return Err("Only a course of your own can be shared");
    } else if entry.course.ends_at_its_start() {
        return Err("The finish touches the start, so there is nothing to race");
    }
    records.par(entry).cloned().ok_or("Fly the course to its finish first: your run is the ghost, and sets the medals")
}
