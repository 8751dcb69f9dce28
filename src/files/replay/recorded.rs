//! A world that is recorded as it is played.

use super::ReplayFile;
use super::write::Recorder;
use crate::world::replay::{Entry, Replay};
use crate::world::{Buttons, Command, FinishedRun, Setup, ShipPath, Simulation, WorldEvent};
use anyhow::Result;
use std::sync::Arc;
use std::time::Duration;

/// A finished run, and the text of its replay.
#[derive(Clone, Debug)]
pub struct RecordedRun {
    pub run: Arc<FinishedRun>,
    pub text: Arc<str>,
}

/// The whole run so far. It grows step by step, so that the finish has nothing left to work out.
struct RunSoFar {
    setup: Setup,
    text: String,
    entries: Vec<Entry>,
    path: ShipPath,
}

/// It reads as the world itself. All that changes the world goes through here, and so is recorded.
pub struct Recorded<W> {
    world: W,
    /// There is none where nobody wants the recording, since checksums of a large swarm are slow.
    recorder: Option<Recorder>,
    file: Option<ReplayFile>,
    run_so_far: Option<RunSoFar>,
}

impl<W> std::ops::Deref for Recorded<W> {
    type Target = W;

    fn deref(&self) -> &W {
        &self.world
    }
}

impl<W: Simulation> Recorded<W> {
    /// For a world with no end. It is recorded only if there is a `file`, and none of it stays in memory.
    pub fn endless(world: W, file: Option<ReplayFile>) -> Self {
        let recorder = file.is_some().then(|| Recorder::new(&world.setup(), world.checksum()));
        Self { world, recorder, file, run_so_far: None }
    }

    /// For a run, which [`finish`](Self::finish) hands over whole.
    pub fn run(world: W, file: Option<ReplayFile>) -> Self {
        let setup = world.setup();
        let recorder = Some(Recorder::new(&setup, world.checksum()));
        let run_so_far = RunSoFar { setup, text: String::new(), entries: Vec::new(), path: ShipPath::default() };
        Self { world, recorder, file, run_so_far: Some(run_so_far) }
    }

    /// Gives up this run, and gives the file for the next one to be recorded in.
    pub fn hand_on_file(&mut self) -> Result<Option<ReplayFile>> {
        if self.world.result().is_some() {
            self.flush()?;
        }
        let mut file = self.file.take();
        if let Some(file) = &mut file {
            file.begin_again();
        }
        Ok(file)
    }

    /// Runs one step. False if the world did not move, in which case nothing is recorded.
    pub fn step(&mut self, buttons: Buttons, dt: Duration, events: &mut Vec<WorldEvent>) -> bool {
        let dt = self.world.own_step_length().unwrap_or(dt);
        if self.recorder.as_ref().is_some_and(|recorder| recorder.is_full(dt)) {
            self.end_recording();
            self.run_so_far = None;
        }
        if !self.world.advance(buttons, dt, events) {
            return false;
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.step(buttons, dt, || self.world.checksum());
        }
        if let (Some(run), Some(ship)) = (&mut self.run_so_far, self.world.ship()) {
            run.path.add_step(ship);
        }
        true
    }

    pub fn apply(&mut self, command: Command) {
        self.world.apply(command);
        if let Some(recorder) = &mut self.recorder {
            recorder.command(command);
        }
    }

    /// Ends the recording of a run that is over, and gives the run: once, and not if it outlasted
    /// what a replay can hold.
    pub fn finish(&mut self) -> Option<RecordedRun> {
        let result = self.world.result()?;
        self.end_recording();
        self.collect();
        let RunSoFar { setup, text, entries, path } = self.run_so_far.take()?;
        if let Some(file) = &mut self.file {
            file.mark_finished();
        }
        let replay = Arc::new(Replay { setup, entries, length: self.recorder.as_ref()?.length(), complete: true });
        Some(RecordedRun { run: Arc::new(FinishedRun { replay, result, path }), text: text.into() })
    }

    /// Hands every whole second to the system, where it outlives the process.
    pub fn flush(&mut self) -> Result<()> {
        self.collect();
        let has_steps = self.recorder.as_ref().is_some_and(|recorder| !recorder.length().is_zero());
        self.file.as_mut().map_or(Ok(()), |file| file.flush(has_steps))
    }

    /// Ends the recording, and lets go of the file for good.
    pub fn close(&mut self) -> Result<()> {
        self.end_recording();
        let flushed = self.flush();
        if let Some(warning) = self.file.take().and_then(|file| file.closing_warning()) {
            log::warn!("{warning}");
        }
        flushed
    }

    fn end_recording(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            recorder.end(|| self.world.checksum());
        }
    }

    /// Passes on what the recorder has written.
    fn collect(&mut self) {
        let Some(recorder) = &mut self.recorder else { return };
        let (text, entries) = (recorder.take_text(), recorder.take_entries());
        if let Some(file) = &mut self.file {
            file.append(&text);
        }
        if let Some(run) = &mut self.run_so_far {
            run.text += &text;
            run.entries.extend(entries);
        }
    }
}
