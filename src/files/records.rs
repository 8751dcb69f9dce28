//! Records: for each course, the replay of the best run, named after the course's fingerprint.

use super::write::{self, cannot_write};
use super::{replay, text};
use crate::world::Course;
use crate::world::replay::FinishedRun;
use anyhow::{Context, Result, anyhow};
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Clone, Debug)]
pub struct Records {
    folder: PathBuf,
}

enum Found {
    Nothing,
    FinishedRun(FinishedRun),
    Damaged(anyhow::Error),
}

impl Records {
    /// In the platform's data folder, if there is one.
    pub fn of_user() -> Option<Self> {
        Some(Self { folder: super::user_folders()?.data_dir().join("records") })
    }

    /// The record for `course`. An error is for the player to hear of, and no reason to stop.
    pub fn load(&self, course: &Course) -> Result<Option<FinishedRun>> {
        let found = match self.find(course)? {
            // Looks again under the lock: another game may just have replaced it with a good one.
            Found::Damaged(cause) => match self.lock_file().ok().filter(|lock| lock.try_lock().is_ok()) {
                Some(_lock) => self.find_or_set_aside(course)?,
                None => Found::Damaged(cause.context("a damaged record was left alone")),
            },
            found => found,
        };
        match found {
            Found::Nothing => Ok(None),
            Found::FinishedRun(run) => Ok(Some(run)),
            Found::Damaged(warning) => Err(warning),
        }
    }

    /// Keeps `replay`, a run of `time`, unless the record is as good. Gives any warning. It waits
    /// for other games that are saving, so that the better time always wins.
    pub fn save(&self, course: &Course, replay: &str, time: Duration) -> Result<Option<anyhow::Error>> {
        let lock = self.lock_file()?;
        lock.lock().with_context(|| cannot_write(&self.folder))?;
        let warning = match self.find_or_set_aside(course)? {
            Found::FinishedRun(record) if record.time <= time => return Ok(None),
            Found::Damaged(warning) => Some(warning),
            _ => None,
        };
        write::replace(&self.path(course), replay.as_bytes()).map(|()| warning)
    }

    fn path(&self, course: &Course) -> PathBuf {
        self.folder.join(format!("{:016x}.replay", course.fingerprint()))
    }

    fn lock_file(&self) -> Result<File> {
        fs::create_dir_all(&self.folder).with_context(|| cannot_write(&self.folder))?;
        write::open(&self.folder.join(".lock"))
    }

    /// A record that cannot be read is an error, and not damage: it may be fine.
    fn find(&self, course: &Course) -> Result<Found> {
        let path = self.path(course);
        match fs::read(&path) {
            Ok(bytes) => Ok(check(&path, &bytes, course).map_or_else(Found::Damaged, Found::FinishedRun)),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(Found::Nothing),
            Err(error) => Err(error).context(text::cannot_read(&path)),
        }
    }

    fn find_or_set_aside(&self, course: &Course) -> Result<Found> {
        let cause = match self.find(course)? {
            Found::Damaged(cause) => cause,
            found => return Ok(found),
        };
        let path = self.path(course);
        let (aside, _) = write::create_new(|number| path.with_extension(format!("damaged-{number}")))
            .context("a damaged record was left alone")?;
        fs::rename(&path, &aside).with_context(|| cannot_write(&aside))?;
        let name = aside.file_name().unwrap_or_default().display();
        Ok(Found::Damaged(cause.context(format!("a damaged record was set aside as {name}"))))
    }
}

/// The run in the replay `bytes`, which must finish `course`.
pub fn check(path: &Path, bytes: &[u8], course: &Course) -> Result<FinishedRun> {
    FinishedRun::check(replay::parse(path, bytes)?, course).map_err(|cause| anyhow!("{}: {cause}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::replay::Recorder;
    use crate::files::{course, ship};
    use crate::world::Buttons;
    use crate::world::race::{Race, TICK_RATE};
    use crate::world::replay::Setup;
    use std::sync::Arc;

    fn course(text: &str) -> Arc<Course> {
        Arc::new(course::parse(Path::new("test.toml"), text, ship::built_in().unwrap()).unwrap())
    }

    fn short_course() -> Arc<Course> {
        course("start = { at = [100, 100] }\ndocks = [{ at = [199, 100] }]")
    }

    /// Saves a run that dawdles for some steps, and then takes 14 to finish.
    fn finish(records: &Records, dawdle: u64) -> Result<Option<anyhow::Error>> {
        let mut race = Race::new(short_course());
        let mut recorder = Recorder::new(&Setup::Race(race.course.clone()), race.checksum());
        while !race.is_finished() {
            let step = race.steps;
            let buttons = if step < dawdle { Buttons::UP | Buttons::DOWN } else { Buttons::RIGHT };
            race.step(buttons, &mut Vec::new());
            recorder.step(buttons, TICK_RATE.length_of(step), || race.checksum());
        }
        recorder.end(|| race.checksum());
        records.save(&race.course, &recorder.take_text(), race.time())
    }

    fn best_steps(records: &Records, course: &Course) -> Option<u64> {
        records.load(course).unwrap().map(|run| TICK_RATE.count_in(run.time))
    }

    #[test]
    fn games_that_finish_together_keep_the_better_time() {
        for _ in 0..5 {
            let folder = tempfile::tempdir().unwrap();
            let records = &Records { folder: folder.path().join("records") };
            std::thread::scope(|scope| {
                for dawdle in [9, 7, 1, 8, 3, 6] {
                    scope.spawn(move || finish(records, dawdle).unwrap());
                }
            });
            assert_eq!(best_steps(records, &short_course()), Some(15));
        }
    }

    #[test]
    fn a_released_record_is_found_under_its_literal_name() {
        let folder = tempfile::tempdir().unwrap();
        let sample = include_str!("../../tests/formats/v1/records/020736c9b2ae2630.replay");
        fs::write(folder.path().join("020736c9b2ae2630.replay"), sample).unwrap();
        let records = Records { folder: folder.path().into() };
        assert_eq!(best_steps(&records, &course(include_str!("../../tests/formats/v1/race.toml"))), Some(148));
    }

    #[test]
    fn a_record_follows_the_content_of_its_course() {
        let folder = tempfile::tempdir().unwrap();
        let records = Records { folder: folder.path().into() };
        finish(&records, 0).unwrap();
        let reworded = course("name = 'x' # new\nstart.at = [100.0, 100.0]\n[[docks]]\nat = [199, 100]");
        let moved = course("start = { at = [100, 100] }\ndocks = [{ at = [201, 100] }]");
        assert_eq!([best_steps(&records, &reworded), best_steps(&records, &moved)], [Some(14), None]);
    }

    #[test]
    fn a_damaged_record_is_set_aside_and_never_lost() {
        let folder = tempfile::tempdir().unwrap();
        let records = Records { folder: folder.path().into() };
        let path = records.path(&short_course());
        fs::write(&path, "first").unwrap();
        assert!(records.load(&short_course()).unwrap_err().to_string().contains("set aside"));
        fs::write(&path, "second").unwrap();
        assert!(finish(&records, 0).unwrap().is_some());
        let aside = |number| fs::read_to_string(path.with_extension(format!("damaged-{number}"))).unwrap();
        assert_eq!(
            ([aside(1), aside(2)], best_steps(&records, &short_course())),
            (["first".into(), "second".into()], Some(14))
        );
    }
}
