//! The file of `--record`, written off the loop.

use super::{Done, Services};
use crate::files::replay::{Recording, ReplayFile};
use crate::world::{Buttons, Command, Simulation};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// The jobs that write it share it, and take their turns.
pub struct RecordFile(Arc<Mutex<ReplayFile>>);

impl RecordFile {
    pub fn new(file: ReplayFile) -> Self {
        Self(Arc::new(Mutex::new(file)))
    }

    /// Hands each whole second to the system, where it outlives the process.
    pub fn write(&self, recording: &mut Recording, services: &mut Services) {
        if let Some(text) = recording.take_new_text() {
            self.in_turn(services, |file| file.write(text));
        }
    }

    /// Ends the recording, and lets go of the file for good.
    pub fn close(self, recording: &mut Recording, world: &dyn Simulation, services: &mut Services) {
        recording.end(world);
        self.write(recording, services);
        self.in_turn(services, |file| {
            file.closing_warning().inspect(|warning| log::warn!("{warning}"));
            Ok(())
        });
    }

    fn in_turn(
        &self,
        services: &mut Services,
        work: impl FnOnce(&mut ReplayFile) -> anyhow::Result<()> + Send + 'static,
    ) {
        let file = self.0.clone();
        services.jobs.save_in_order("writing the recording", move || {
            Done::RecordingWritten(work(&mut file.lock().unwrap_or_else(PoisonError::into_inner)))
        });
    }
}

/// Records a world that has no end. Without a file it does nothing, since checksums of a large swarm are slow.
pub struct EndlessRecorder(Option<(Recording, RecordFile)>);

impl EndlessRecorder {
    pub fn new(world: &dyn Simulation, file: Option<RecordFile>) -> Self {
        Self(file.map(|file| (Recording::endless(world), file)))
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

    pub fn write(&mut self, services: &mut Services) {
        if let Some((recording, file)) = &mut self.0 {
            file.write(recording, services);
        }
    }

    pub fn close(&mut self, world: &dyn Simulation, services: &mut Services) {
        if let Some((mut recording, file)) = self.0.take() {
            file.close(&mut recording, world, services);
        }
    }
}
