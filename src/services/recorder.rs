//! The file of `--record`, written off the loop.

use super::Jobs;
use super::jobs::{Report, locked};
use crate::files::replay::{Recording, ReplayFile};
use crate::world::{Buttons, Command, Simulation};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// The file of `--record`. The jobs that write it share it, and take their turns.
pub struct RecordFile {
    file: Arc<Mutex<ReplayFile>>,
    jobs: Jobs,
}

impl RecordFile {
    pub fn new(file: ReplayFile, jobs: Jobs) -> Self {
        Self { file: Arc::new(Mutex::new(file)), jobs }
    }

    /// Hands each whole second to the system, where it outlives the process.
    pub fn write(&self, recording: &mut Recording) {
        let (Some(text), file) = (recording.take_new_text(), self.file.clone()) else { return };
        // The player asked for this recording, so a failure ends the program.
        self.jobs.save(move || Ok(Report { failure: locked(&file).write(text).err(), ..Report::default() }));
    }

    pub fn close(self, recording: &mut Recording, world: &dyn Simulation) {
        recording.end(world);
        self.write(recording);
        self.jobs.queue(move || locked(&self.file).closing_warning().map(|warning| log::warn!("{warning}")));
    }
}

/// Records a world that has no end. Without a file it does nothing, since checksums of a large swarm are slow.
pub struct OpenEndedRecorder(Option<(Recording, RecordFile)>);

impl OpenEndedRecorder {
    pub fn new(world: &dyn Simulation, file: Option<RecordFile>) -> Self {
        Self(file.map(|file| (Recording::open_ended(world), file)))
    }

    /// Records the step that `world` has just taken.
    pub fn add_step(&mut self, buttons: Buttons, dt: Duration, world: &dyn Simulation) {
        if let Some((recording, _)) = &mut self.0 {
            recording.add_step(buttons, dt, world);
        }
    }

    pub fn add_command(&mut self, command: Command) {
        if let Some((recording, _)) = &mut self.0 {
            recording.add_command(command);
        }
    }

    pub fn write(&mut self) {
        if let Some((recording, file)) = &mut self.0 {
            file.write(recording);
        }
    }

    pub fn close(&mut self, world: &dyn Simulation) {
        if let Some((mut recording, file)) = self.0.take() {
            file.close(&mut recording, world);
        }
    }
}
