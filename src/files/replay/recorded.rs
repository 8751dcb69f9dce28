//! A world that is recorded as it is played.

use super::{RecordedRun, Recording, ReplayFile};
use crate::world::{Buttons, Command, Simulation, WorldEvent};
use anyhow::Result;
use std::time::Duration;

pub struct Recorded<W> {
    world: W,
    pub recording: Option<Recording>,
    file: Option<ReplayFile>,
}

impl<W> std::ops::Deref for Recorded<W> {
    type Target = W;

    fn deref(&self) -> &W {
        &self.world
    }
}

impl<W: Simulation> Recorded<W> {
    pub fn endless(world: W, file: Option<ReplayFile>) -> Self {
        Self { recording: file.is_some().then(|| Recording::endless(&world)), world, file }
    }

    pub fn run(world: W, file: Option<ReplayFile>) -> Self {
        Self { recording: Some(Recording::of_run(&world)), world, file }
    }

    pub fn hand_on_file(&mut self) -> Result<Option<ReplayFile>> {
        self.flush()?;
        Ok(self.file.take())
    }

    pub fn step(&mut self, buttons: Buttons, dt: Duration, events: &mut Vec<WorldEvent>) -> bool {
        let dt = self.world.own_step_length().unwrap_or(dt);
        let moved = self.world.advance(buttons, dt, events);
        if let Some(recording) = self.recording.as_mut().filter(|_| moved) {
            recording.add_step(buttons, dt, &self.world);
        }
        moved
    }

    pub fn apply(&mut self, command: Command) {
        self.world.apply(command);
        self.recording.iter_mut().for_each(|recording| recording.add_command(command));
    }

    pub fn finish(&mut self) -> Option<RecordedRun> {
        self.recording.as_mut()?.finish(&self.world)
    }

    pub fn flush(&mut self) -> Result<()> {
        let new = self.recording.as_mut().and_then(Recording::take_new_text);
        self.file.as_mut().zip(new).map_or(Ok(()), |(file, new)| file.write(new))
    }

    pub fn close(&mut self) -> Result<()> {
        self.recording.iter_mut().for_each(|recording| recording.end(&self.world));
        let flushed = self.flush();
        if let Some(warning) = self.file.take().and_then(|file| file.closing_warning()) {
            log::warn!("{warning}");
        }
        flushed
    }
}
