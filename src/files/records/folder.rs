//! The records folder, which several games of several versions may share.
//!
//! | file | holds |
//! |---|---|
//! | `STEM.replay` | the record |
//! | `STEM.vN.replay` | this version's record, where a newer game wrote the first |
//! | `STEM.waiting-N.replay` | a run that could not get the lock; the next save takes it in |
//! | `STEM.legs` | the best time on each leg of a race |
//! | `STEM.damaged-N` | what was found in a record's place |
//! | `rush-running-PID-N.replay` | a scored run that is under way |

use super::track_names::TrackNames;
use super::unfinished::{self, UnfinishedFile};
use super::{BestLegs, Contest, Loaded, RecordStore};
use crate::files::replay::{RecordedRun, ReplayVersion, version_of};
use crate::files::text::cannot_read;
use crate::files::write::{self, cannot_write};
use crate::world::{FinishedRun, legs_of};
use anyhow::{Context, Error, Result, anyhow};
use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// A save holds the lock for milliseconds. A game that holds it for three seconds is stuck.
const LOCK_TRIES: u32 = 150;
const BETWEEN_TRIES: Duration = Duration::from_millis(20);

#[derive(Debug)]
pub struct RecordFolder {
    folder: PathBuf,
    /// This game's own threads take turns here, so that the lock file only ever waits for other games.
    turn: Mutex<()>,
    waiting: AtomicBool,
    track_names: TrackNames,
}

type Names = BTreeSet<String>;

/// What one file holds.
enum Found {
    Nothing,
    Run(FinishedRun),
    /// A replay in a format version that this game does not know.
    Newer,
    Damaged(Error),
}

impl RecordFolder {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, turn: Mutex::new(()), waiting: AtomicBool::new(false), track_names: TrackNames::default() }
    }

    /// The records folder in the platform's data folder, if there is one.
    pub fn of_user() -> Option<Self> {
        Some(Self::new(crate::files::data_folder()?.join("records")))
    }

    fn path(&self, contest: &Contest, ending: &str) -> PathBuf {
        self.folder.join(format!("{}.{ending}", contest.file_stem()))
    }

    /// The file that this game keeps the contest's record in, and what is there.
    fn own_record(&self, contest: &Contest) -> Result<(PathBuf, Found)> {
        let usual = self.path(contest, "replay");
        match read(&usual, contest)? {
            Found::Newer => {
                let beside = self.path(contest, &format!("v{}.replay", ReplayVersion::NEWEST.number()));
                read(&beside, contest).map(|found| (beside, found))
            }
            found => Ok((usual, found)),
        }
    }

    /// Like `own_record`, but moves a damaged record out of the way. The caller must hold the lock.
    fn valid_record(&self, contest: &Contest, warnings: &mut Vec<Error>) -> Result<(PathBuf, Option<FinishedRun>)> {
        match self.own_record(contest)? {
            (path, Found::Run(run)) => Ok((path, Some(run))),
            (path, Found::Nothing) => Ok((path, None)),
            (path, Found::Newer) => Err(anyhow!("{}: a newer deltaship wrote it", path.display())),
            (path, Found::Damaged(cause)) => {
                let mut names = (1..).map(|number: u64| self.path(contest, &format!("damaged-{number}")));
                let aside = names.find(|name| !name.exists()).context("a damaged record was left alone")?;
                write::rename(&path, &aside).with_context(|| cannot_write(&aside))?;
                let name = aside.file_name().unwrap_or_default().display();
                warnings.push(cause.context(format!("a damaged record was set aside as {name}")));
                Ok((path, None))
            }
        }
    }

    /// The names in the folder. It is listed once for any number of contests.
    fn names(&self) -> Names {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn paths_starting(&self, prefix: &str, names: &Names) -> Vec<PathBuf> {
        let from_prefix = names.range(prefix.to_owned()..);
        from_prefix.take_while(|name| name.starts_with(prefix)).map(|name| self.folder.join(name)).collect()
    }

    /// The valid runs in this contest's files whose names go on with `kind`.
    fn runs_beside(&self, contest: &Contest, kind: &str, names: &Names) -> Vec<(PathBuf, FinishedRun)> {
        self.runs_in_files_starting(&format!("{}.{kind}", contest.file_stem()), contest, names)
    }

    fn runs_in_files_starting(&self, prefix: &str, contest: &Contest, names: &Names) -> Vec<(PathBuf, FinishedRun)> {
        let run_in = |path: PathBuf| match read(&path, contest) {
            Ok(Found::Run(run)) => Some((path, run)),
            _ => None,
        };
        self.paths_starting(prefix, names).into_iter().filter_map(run_in).collect()
    }

    /// Saves the scored runs whose game was killed. A run that cannot be saved stays for the next time.
    fn save_abandoned_runs(&self, warnings: &mut Vec<Error>) {
        for path in self.paths_starting(unfinished::NAME_PREFIX, &self.names()) {
            match UnfinishedFile::abandoned(&path) {
                Ok(Some((mut file, run))) => {
                    let contests = Contest::of_scored_run(&run.run);
                    let problems: Vec<_> = contests.iter().map(|contest| self.save(contest, &run)).collect();
                    if !contests.is_empty() && problems.iter().all(Vec::is_empty) {
                        file.remove();
                    }
                    warnings.extend(problems.into_iter().flatten());
                }
                Ok(None) => {}
                // A newer game may have left it. The player can do nothing about it, so only the log hears.
                Err(error) => log::info!("an unfinished run was left alone: {error:#}"),
            }
        }
    }

    /// The lock, or `None` if another game has it. It is released when the file is dropped.
    fn try_lock(&self) -> Result<Option<File>> {
        let path = self.folder.join(".lock");
        let file = write::open(&path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error).context(cannot_write(&path)),
        }
    }

    fn wait_for_lock(&self) -> Result<Option<File>> {
        self.waiting.store(true, Ordering::Relaxed);
        let try_again = |_| {
            std::thread::sleep(BETWEEN_TRIES);
            self.try_lock().transpose()
        };
        let lock = (0..LOCK_TRIES).find_map(try_again).transpose();
        self.waiting.store(false, Ordering::Relaxed);
        lock
    }

    fn load_record(&self, contest: &Contest, warnings: &mut Vec<Error>) -> Result<Option<FinishedRun>> {
        match self.own_record(contest)?.1 {
            Found::Run(run) => Ok(Some(run)),
            Found::Nothing | Found::Newer => Ok(None),
            Found::Damaged(cause) => {
                let _turn = self.turn.lock();
                let Ok(Some(_lock)) = self.try_lock() else {
                    return Err(cause.context("a damaged record was left alone"));
                };
                // Looks again under the lock: another game may just have replaced it with a good one.
                Ok(self.valid_record(contest, warnings)?.1)
            }
        }
    }

    fn load_one(&self, contest: &Contest, names: &Names) -> Loaded {
        let mut warnings = Vec::new();
        let record = self.load_record(contest, &mut warnings).map_err(|error| warnings.push(error)).ok().flatten();
        let others = ["waiting-", "v"].into_iter().flat_map(|kind| self.runs_beside(contest, kind, names));
        let older_stems = self.track_names.older_stems(contest).into_iter();
        let older = older_stems.flat_map(|stem| self.runs_in_files_starting(&format!("{stem}."), contest, names));
        let runs = record.into_iter().chain(others.chain(older).map(|(_, run)| run));
        let best = runs.reduce(|best, run| if contest.is_better(&run.result, &best.result) { run } else { best });
        Loaded { best, legs: BestLegs::read(&self.path(contest, "legs")).unwrap_or_default(), warnings }
    }

    fn save_record(&self, contest: &Contest, new: &RecordedRun, warnings: &mut Vec<Error>) -> Result<()> {
        fs::create_dir_all(&self.folder).with_context(|| cannot_write(&self.folder))?;
        // The run is on the disk before any waiting starts, so that not even a kill loses it.
        let (waiting, file) =
            write::save_new(|number| self.path(contest, &format!("waiting-{number}.replay")), new.text.as_bytes())?;
        // The file is closed at once, because on Windows nobody could read it while it is locked.
        drop(file);
        let _turn = self.turn.lock();
        let Some(_lock) = self.try_lock()?.map_or_else(|| self.wait_for_lock(), |lock| Ok(Some(lock)))? else {
            let waiting_path = waiting.display();
            warnings.push(anyhow!(
                "another game kept the records lock, so the run is in {waiting_path}, where it still counts"
            ));
            return Ok(());
        };

        let (path, mut record) = self.valid_record(contest, warnings)?;
        let waiting_runs = self.runs_beside(contest, "waiting-", &self.names());
        let legs_path = self.path(contest, "legs");
        if let Some(mut legs) = BestLegs::read(&legs_path).filter(|_| !new.run.result.splits.is_empty()) {
            for run in record.iter().chain(waiting_runs.iter().map(|(_, run)| run)) {
                legs.merge(&legs_of(&run.result.splits));
            }
            warnings.extend(legs.write(&legs_path).err());
        }
        for (waiting, run) in waiting_runs {
            if record.as_ref().is_none_or(|record| contest.is_better(&run.result, &record.result)) {
                write::rename(&waiting, &path).with_context(|| cannot_write(&path))?;
                record = Some(run);
            } else {
                fs::remove_file(&waiting).with_context(|| cannot_write(&waiting))?;
            }
        }
        Ok(())
    }
}

impl RecordStore for RecordFolder {
    fn load(&self, contests: &[Contest]) -> Vec<Loaded> {
        write::clear_temporary_files(&self.folder);
        let mut warnings = Vec::new();
        if contests.iter().any(|contest| matches!(contest, Contest::EndlessOverall | Contest::Track { .. })) {
            self.save_abandoned_runs(&mut warnings);
        }
        let names = self.names();
        self.track_names.learn(&self.folder, &names, contests);
        let mut loaded: Vec<_> = contests.iter().map(|contest| self.load_one(contest, &names)).collect();
        if let Some(first) = loaded.first_mut() {
            first.warnings.extend(warnings);
        }
        loaded
    }

    fn unfinished_file(&self) -> UnfinishedFile {
        UnfinishedFile::NotYetMade { folder: self.folder.clone() }
    }

    fn save(&self, contest: &Contest, run: &RecordedRun) -> Vec<Error> {
        let mut warnings = Vec::new();
        if let Err(error) = self.save_record(contest, run, &mut warnings) {
            warnings.push(error.context("the record was not saved"));
        }
        warnings
    }

    fn waiting_for(&self) -> Option<String> {
        let lock = self.folder.join(".lock");
        self.waiting
            .load(Ordering::Relaxed)
            .then(|| format!("another game to release the records lock, {}", lock.display()))
    }
}

/// A file that cannot be read is an error, and not damage: it may be fine.
fn read(path: &Path, contest: &Contest) -> Result<Found> {
    match fs::read(path) {
        Ok(content) if version_of(content.as_slice()) > Some(ReplayVersion::NEWEST.number()) => Ok(Found::Newer),
        Ok(content) => Ok(match contest.check(path, &content) {
            Ok(run) if run.replay.marks.practice => Found::Damaged(anyhow!("{}: it is a practice run", path.display())),
            Ok(run) if run.replay.marks.assisted && !contest.is_assisted() => {
                Found::Damaged(anyhow!("{}: it is an assisted run", path.display()))
            }
            Ok(run) => Found::Run(run),
            Err(cause) => Found::Damaged(cause),
        }),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(Found::Nothing),
        Err(error) => Err(error).context(cannot_read(path)),
    }
}
