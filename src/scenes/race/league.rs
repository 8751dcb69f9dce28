//! The courses, with the autopilot's run and the player's best on each.

use crate::files::records::{self, Records};
use crate::world::Course;
use crate::world::race::Medal;
use crate::world::replay::FinishedRun;
use anyhow::Result;
use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

pub struct Track {
    pub course: Arc<Course>,
    /// The replay that came with the course, until it is checked.
    par_replay: Option<Cow<'static, [u8]>>,
    pub par: Option<FinishedRun>,
    pub best: Option<Arc<FinishedRun>>,
}

impl Track {
    pub fn new(course: Course, par_replay: Option<Cow<'static, [u8]>>) -> Self {
        Self { course: Arc::new(course), par_replay, par: None, best: None }
    }

    /// The run to beat: the player's own best, or until there is one, the autopilot's.
    pub fn ghost(&self) -> Option<&FinishedRun> {
        self.best.as_deref().or(self.par.as_ref())
    }

    pub fn medal(&self, time: Duration) -> Option<Medal> {
        Medal::for_time(time, self.par.as_ref()?.time)
    }
}

pub struct League {
    pub tracks: Vec<Track>,
    pub current: usize,
    records: Option<Records>,
    saves: Vec<JoinHandle<Result<Option<anyhow::Error>>>>,
    warnings: Vec<anyhow::Error>,
}

impl League {
    pub fn new(tracks: Vec<Track>, current: usize, records: Option<Records>) -> Self {
        Self { tracks, current, records, saves: Vec::new(), warnings: Vec::new() }
    }

    pub fn track(&self) -> &Track {
        &self.tracks[self.current]
    }

    /// Plays each course's replay and record. It is put off until the race is entered, so that
    /// free flight starts at once.
    pub fn load(&mut self) {
        for track in &mut self.tracks {
            let name = format!("the replay beside {}", track.course.name);
            let par = track.par_replay.take().map(|bytes| records::check(Path::new(&name), &bytes, &track.course));
            match par {
                Some(Ok(run)) => track.par = Some(run),
                Some(Err(error)) => self.warnings.push(error.context("no medal times")),
                None => {}
            }
            match self.records.as_ref().map_or(Ok(None), |records| records.load(&track.course)) {
                Ok(record) => {
                    track.best = record.map(Arc::new).into_iter().chain(track.best.take()).min_by_key(|run| run.time)
                }
                Err(warning) => self.warnings.push(warning),
            }
        }
    }

    /// Enters a finished run. A slow disk, or another game that is saving, never holds up a frame.
    pub fn submit(&mut self, run: Arc<FinishedRun>, replay: String) {
        let track = &mut self.tracks[self.current];
        if let Some(records) = self.records.clone() {
            let (course, time) = (track.course.clone(), run.time);
            match std::thread::Builder::new().spawn(move || records.save(&course, &replay, time)) {
                Ok(save) => self.saves.push(save),
                Err(error) => self.warnings.push(anyhow::Error::new(error).context("the record was not saved")),
            }
        }
        if track.best.as_ref().is_none_or(|best| run.time < best.time) {
            track.best = Some(run);
        }
    }

    /// What the player should hear of. With `wait`, that includes saves that are still under way.
    pub fn take_warnings(&mut self, wait: bool) -> Vec<String> {
        for save in self.saves.extract_if(.., |save| wait || save.is_finished()) {
            if let Ok(saved) = save.join() {
                self.warnings.extend(saved.unwrap_or_else(|error| Some(error.context("the record was not saved"))));
            }
        }
        self.warnings.drain(..).map(|warning| format!("{warning:#}")).collect()
    }
}
