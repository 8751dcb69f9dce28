//! The replay beside a course file, which sets the course's medal times. It is called the course's par.
//!
//! A better run of the same course replaces it. Anything else that has its name is first moved into the folder
//! `earlier-runs`, where the game finds it again if the course is changed back.

use crate::files::records::Contest;
use crate::files::replay::{self, ReplayVersion};
use crate::files::text::cannot_read;
use crate::files::write::{self, cannot_write};
use crate::world::{Course, FinishedRun, Setup};
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

const EARLIER_RUNS: &str = "earlier-runs";

/// The path of the replay that sets the medal times of the course file at `course`.
pub fn path_for(course: &Path) -> PathBuf {
    course.with_extension("replay")
}

/// Whether a replay written to `path` would set the medal times of a course file beside it.
pub fn is_par_path(path: &Path) -> bool {
    path == path_for(path) && path.with_extension("toml").is_file()
}

/// Orders runs by their claim to set medal times, the strongest first: fair runs, then unassisted ones, then quick ones.
pub fn rank(run: &FinishedRun) -> (bool, bool, Duration) {
    (run.replay.marks.practice, run.replay.marks.assisted, run.result.time)
}

/// The names that the earlier runs of one course get, from the oldest on.
fn earlier_run_paths(par_path: &Path, fingerprint: u64) -> impl Iterator<Item = PathBuf> {
    let (folder, stem) = (par_path.with_file_name(EARLIER_RUNS), format!("{fingerprint:016x}"));
    (1..).map(move |number| folder.join(format!("{}.replay", write::numbered(&stem, number))))
}

/// The newest run of `course` that was moved aside from `par_path`.
pub fn find_earlier_run(par_path: &Path, course: &Course) -> Option<PathBuf> {
    earlier_run_paths(par_path, course.fingerprint()).take_while(|path| path.is_file()).last()
}

/// Writes the finished race in `content` to `path`, unless the run there is at least as good.
/// If the old file stays, this returns the reason.
pub fn offer(path: &Path, content: &[u8]) -> Result<Option<String>> {
    if path.is_file() {
        let old_content = fs::read(path).with_context(|| cannot_read(path))?;
        if replay::version_of(old_content.as_slice()) > Some(ReplayVersion::NEWEST.number()) {
            return Ok(Some("a newer deltaship wrote it".into()));
        }
        let new = FinishedRun::check(Arc::new(replay::parse(path, content)?)).map_err(anyhow::Error::msg)?;
        let old_course = raced_course(path, &old_content);
        let Setup::Race(course) = &new.replay.setup else {
            // The file beside it may be a track, whose replays set no medals.
            return match old_course {
                Some(_) => Ok(Some("it sets the medals of the course beside it".into())),
                None => write::replace(path, content).map(|()| None),
            };
        };
        match Contest::on(course).check(path, &old_content) {
            Ok(old) if rank(&old) <= rank(&new) => {
                return Ok(Some(format!("its run of {:.3} s is at least as good", old.result.time.as_secs_f64())));
            }
            Ok(_) => {}
            Err(_) => keep_as_earlier_run(path, &old_content, old_course.map_or(0, |course| course.fingerprint()))?,
        }
    }
    write::replace(path, content).map(|()| None)
}

/// The course in the replay `content`, if that is the replay of a race.
pub fn raced_course(path: &Path, content: &[u8]) -> Option<Arc<Course>> {
    if let Setup::Race(course) = replay::parse(path, content).ok()?.setup { Some(course) } else { None }
}

fn keep_as_earlier_run(path: &Path, content: &[u8], fingerprint: u64) -> Result<()> {
    let folder = path.with_file_name(EARLIER_RUNS);
    fs::create_dir_all(&folder).with_context(|| cannot_write(&folder))?;
    let name = |number: u64| earlier_run_paths(path, fingerprint).nth(number as usize - 1).unwrap_or_default();
    write::save_new(name, content).map(drop)
}
