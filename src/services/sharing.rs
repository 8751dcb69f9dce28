//! Sharing a course. The author's best run sets its medals, and the replay of that run is the only file that is sent.

use super::course_files::{Collection, Listing, read_folder};
use super::courses::{CourseEntry, Friend};
use super::stored_run::StoredRun;
use super::{Done, Services};
use crate::files::course::par;
use crate::files::files_in;
use crate::files::replay::{self, RecordedRun};
use crate::files::write::{self, cannot_write};
use crate::world::race::MedalTimes;
use crate::world::{Course, FinishedRun, Setup};
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The subfolder for courses that friends have sent. `FINGERPRINT.replay` holds the course and sets its medals. If a
/// quicker run has arrived that does not set them, it is beside that as `FINGERPRINT.ghost`.
const RECEIVED: &str = "received";

pub(super) fn ghost_path(received_replay: &Path) -> PathBuf {
    received_replay.with_extension("ghost")
}

pub(super) fn received_courses(folder: &Path) -> impl Iterator<Item = (PathBuf, Result<CourseEntry>)> {
    files_in(&folder.join(RECEIVED), "replay").into_iter().map(|path| (path.clone(), read_received(&path)))
}

fn read_received(path: &Path) -> Result<CourseEntry> {
    let par = StoredRun::read(path)?;
    let Setup::Race(course) = replay::parse(path, par.content.as_slice())?.setup else {
        bail!("{}: it is not the replay of a race", path.display())
    };
    let received_ghost = Some(StoredRun::read(&ghost_path(path)).unwrap_or(par.clone()));
    Ok(CourseEntry { par: Some(par), received_ghost, real_path: path.canonicalize().ok(), ..CourseEntry::new(course) })
}

/// Keeps the course of the replay at `path`, which was read as `opened`. Returns the entry to race on.
pub(super) fn receive(opened: &CourseEntry, path: &Path, collection: &Collection) -> Result<CourseEntry> {
    let Some(mut friend) = opened.friend.clone().filter(|_| !collection.built_in.contains(&opened.contest)) else {
        return Ok(opened.clone());
    };
    // A shared file is named after its course, which would make a poor name for its ghost.
    let shared_name = format!("deltaship-{}", write::file_stem_for(&opened.course.name));
    if path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&shared_name)) {
        friend.name = "author".into();
    }
    let arrived = StoredRun::read(path)?;
    let Some(folder) = &collection.folder else {
        return Ok(CourseEntry { par: Some(arrived), friend: Some(friend), ..opened.clone() });
    };
    // The folder is read again because the game may not have listed it yet, and another game may have added to it.
    // Received courses come last, so the search from the end prefers one of those to the player's copy of it.
    let known = read_folder(folder, &collection.shape).into_iter().rev().find_map(|(_, listing)| match listing {
        Ok(Listing::Course(known)) if known.contest == opened.contest => Some(known),
        _ => None,
    });
    let kept_path = match known {
        Some(own @ CourseEntry { file: Some(_), .. }) => return Ok(CourseEntry { friend: Some(friend), ..own }),
        Some(kept) => merge_run(&kept, &opened.course, &friend.run, &arrived, collection)?,
        None => {
            let (folder, stem) = (folder.join(RECEIVED), format!("{:016x}", opened.course.fingerprint()));
            std::fs::create_dir_all(&folder).with_context(|| cannot_write(&folder))?;
            let name = |number| folder.join(format!("{}.replay", write::numbered(&stem, number)));
            write::save_new(name, &arrived.content)?.0
        }
    };
    let kept = read_received(&kept_path)?;
    kept.unchecked_runs().for_each(|stored| _ = stored.check(&kept.contest));
    let quicker = kept.received_ghost.as_ref().and_then(|ghost| ghost.run());
    if let Some(run) = quicker.filter(|run| run.result.time < friend.run.result.time) {
        friend = Friend { name: "author".into(), run: run.clone() };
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

/// The text of `run` as a replay of the entry's course as it is now, whatever that was called when `run` was flown.
fn text_of(run: &FinishedRun, entry: &CourseEntry) -> Result<Arc<str>> {
    Ok(RecordedRun::again_on(entry.course.clone(), &run.replay).context("the run does not reach the finish")?.text)
}

impl Services {
    /// Writes the run that sets the medals of the player's own course beside its file. A headless game has no folder
    /// of courses, and writes no file that it was not asked for.
    pub fn save_par(&mut self, entry: &CourseEntry) {
        let file = entry.file.as_ref().filter(|_| self.courses.folder.is_some());
        let (Some(file), Some(run)) = (file, self.records.par(entry).cloned()) else { return };
        let (path, entry) = (par::path_for(file), entry.clone());
        self.jobs.save_in_order("saving the medals", move || {
            let saved = text_of(&run, &entry).and_then(|text| par::offer(&path, text.as_bytes()));
            Done::Warnings(saved.context("the medals are not saved").err().into_iter().collect())
        });
    }

    /// Starts to write the one file that a friend needs. An error tells the player why the course cannot be shared.
    pub fn share(&mut self, entry: &CourseEntry) -> Result<(), &'static str> {
        if entry.file.is_none() {
            return Err("Only a course of your own can be shared");
        } else if entry.course.ends_at_its_start() {
            return Err("The finish touches the start, so there is nothing to race");
        }
        let run = self.records.par(entry).cloned();
        let run = run.ok_or("Fly the course to its finish first: your run is the ghost, and sets the medals")?;
        let (entry, folder) = (entry.clone(), self.share_folder.clone());
        self.jobs.save("sharing the course", move || {
            let save = |text: Arc<str>| replay::save_to_share(&entry.course.name, &text, folder.as_deref());
            Done::Shared(text_of(&run, &entry).and_then(save))
        });
        Ok(())
    }
}
