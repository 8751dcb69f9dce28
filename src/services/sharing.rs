//! A course's way to a friend. Its author's best run sets its medals, and the replay of that run is all that is sent.

use super::course_files::{Collection, Listing, read_folder};
use super::courses::{CourseEntry, ParReplay};
use super::{Done, Services};
use crate::files::files_in;
use crate::files::replay::{self, RecordedRun};
use crate::files::text::cannot_read;
use crate::files::write::{self, cannot_write};
use crate::world::{FinishedRun, Setup};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Within the folder of courses. Each file there is a replay as it was sent, named after its course's fingerprint.
const RECEIVED: &str = "received";

/// Where the course with this fingerprint is kept, if a friend has sent it.
pub(super) fn received_path(folder: &Path, fingerprint: u64) -> PathBuf {
    folder.join(RECEIVED).join(format!("{fingerprint:016x}.replay"))
}

pub(super) fn received_courses(folder: &Path) -> impl Iterator<Item = (PathBuf, Result<CourseEntry>)> {
    let read = |path: &Path| {
        let par = read_par(path)?;
        let Setup::Race(course) = replay::parse(path, &*par.content)?.setup else {
            bail!("{}: it is not the replay of a race", path.display())
        };
        Ok(CourseEntry { par: Some(par), ..CourseEntry::new(course) })
    };
    files_in(&folder.join(RECEIVED), "replay").into_iter().map(move |path| (path.clone(), read(&path)))
}

fn read_par(path: &Path) -> Result<ParReplay> {
    Ok(ParReplay { path: path.into(), content: std::fs::read(path).with_context(|| cannot_read(path))?.into() })
}

/// `entry` has come from the replay at `path`. Unless the player has its course already, that run sets its
/// medals, and is kept in their folder.
pub(super) fn receive(entry: &mut CourseEntry, path: &Path, collection: &Collection) -> Result<()> {
    if collection.built_in.contains(&entry.contest) {
        return Ok(());
    }
    let (par, folder) = (read_par(path)?, collection.folder.as_deref());
    // The game's list will not do: at the start it does not hold the folder yet, and another game may have added to that.
    let mut listings = folder.map(|folder| read_folder(folder, &collection.shape)).into_iter().flatten();
    let known = listings.find_map(|(_, listing)| match listing {
        Ok(Listing::Course(known)) if known.contest == entry.contest => Some(known),
        _ => None,
    });
    // A shared file is named after its course, which would make a poor name for its ghost.
    let shared_name = format!("deltaship-{}", write::file_stem_for(&entry.course.name));
    let is_from_author = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&shared_name));
    if let Some(friend) = entry.friend.as_mut().filter(|_| is_from_author) {
        friend.name = "author".into();
    }

    entry.par = Some(par.clone());
    match (known, folder.map(|folder| folder.join(RECEIVED))) {
        // They have shared it again, with another name or a better time.
        (Some(CourseEntry { file: None, par: Some(kept), .. }), _) if is_from_author => {
            write::replace(&kept.path, &par.content)?
        }
        (Some(known), _) => (entry.course, entry.par) = (known.course, known.par),
        (None, Some(folder)) => {
            std::fs::create_dir_all(&folder).with_context(|| cannot_write(&folder))?;
            let stem = format!("{:016x}", entry.course.fingerprint());
            write::save_new(|number| folder.join(format!("{}.replay", write::numbered(&stem, number))), &par.content)?;
        }
        (None, None) => {}
    }
    Ok(())
}

/// As a replay of the entry's course as it is now, whatever that was called when `run` was flown.
fn text_of(run: &FinishedRun, entry: &CourseEntry) -> Result<Arc<str>> {
    Ok(RecordedRun::again_on(entry.course.clone(), &run.replay).context("the run does not reach the finish")?.text)
}

fn write_par(path: &Path, run: &FinishedRun, entry: &CourseEntry) -> Result<()> {
    if path.exists() {
        let is_a_race = matches!(replay::read(path)?.setup, Setup::Race(_));
        ensure!(is_a_race, "{}: it is not the replay of a race, and was left alone", path.display());
    }
    write::replace(path, text_of(run, entry)?.as_bytes())
}

impl Services {
    /// Whether the player's runs set its medals. A headless game has no folder, and writes no file unasked.
    pub fn is_own_course(&self, entry: &CourseEntry) -> bool {
        entry.file.is_some() && self.courses.folder.is_some()
    }

    /// After a finish. False if the course is not the player's own, or its medals come from a run that is as good.
    pub fn set_medals_from_best_run(&mut self, entry: &CourseEntry) -> bool {
        let best = self.records.best_or_assisted(&entry.contest).filter(|_| self.is_own_course(entry)).cloned();
        let Some((best, path)) = best.zip(entry.par_path()) else { return false };
        // An assisted run sets them only until there is another.
        let rank = |run: &FinishedRun| (run.replay.marks.assisted, run.result.time);
        if self.records.is_par_unchecked(entry) || self.records.par(entry).is_some_and(|par| rank(par) <= rank(&best)) {
            return false;
        }
        self.records.set_par(entry, best.clone());
        let entry = entry.clone();
        self.jobs.save_in_order("saving the medals", move || {
            Done::Warnings(
                write_par(&path, &best, &entry).context("the medals are not saved").err().into_iter().collect(),
            )
        });
        true
    }

    /// Starts to write the one file that a friend needs. False if no run has set the course's medals.
    pub fn share(&mut self, entry: &CourseEntry) -> bool {
        let (Some(run), entry) = (self.records.par(entry).cloned(), entry.clone()) else { return false };
        self.jobs.save("sharing the course", move || {
            Done::Shared(text_of(&run, &entry).and_then(|text| replay::save_to_share(&entry.course.name, &text)))
        });
        true
    }
}
