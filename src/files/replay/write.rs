//! Turns a run into the text of a replay, as it goes.

use super::{COMMANDS, LONGEST, MAGIC, SetupLine, VERSION};
use crate::time::Rate;
use crate::world::replay::{Pace, Setup};
use crate::world::{Buttons, Command};
use std::time::Duration;

/// `checksum` arguments give the world's checksum now, and are called about once a second.
pub struct Recorder {
    /// Text that ends in a checksum, and so can be played.
    sealed: String,
    open: String,
    crc: crc32fast::Hasher,
    /// Steps with the same controls and pace that are not written yet, and what changed for them.
    run: u32,
    changes: String,
    buttons: Buttons,
    pace: Option<Pace>,
    time: Duration,
    ended: bool,
}

impl Recorder {
    pub fn new(setup: &Setup, checksum: u64) -> Self {
        let mut recorder = Self {
            sealed: String::new(),
            open: format!("{MAGIC}{VERSION}\n{}\n", serde_json::json!(SetupLine::new(setup))),
            crc: crc32fast::Hasher::new(),
            run: 0,
            changes: String::new(),
            buttons: Buttons::NONE,
            pace: None,
            time: Duration::ZERO,
            ended: false,
        };
        recorder.seal("check", checksum);
        recorder
    }

    /// Whether a step of `dt` would take the recording past its 24 hours.
    pub fn is_full(&self, dt: Duration) -> bool {
        self.time + dt > LONGEST
    }

    /// Records a step that has just run. `tick` is the tick that it probably was.
    pub fn step(&mut self, buttons: Buttons, dt: Duration, tick: (Rate, u64), checksum: impl FnOnce() -> u64) {
        if self.ended {
            return;
        }
        let pace = self.pace.filter(|pace| pace.length(1) == dt);
        if pace.is_none() || buttons != self.buttons || self.run == u32::MAX {
            self.close_run();
        }
        if std::mem::replace(&mut self.buttons, buttons) != buttons {
            self.changes += &format!("k{:x}", buttons.bits());
        }
        let pace = pace.unwrap_or_else(|| self.change_pace(dt, tick));
        self.pace = Some(pace.after(1));
        self.run += 1;
        self.time += dt;
        if self.time.as_secs() > (self.time - dt).as_secs() {
            self.seal("check", checksum());
        }
    }

    fn change_pace(&mut self, dt: Duration, (rate, next): (Rate, u64)) -> Pace {
        if rate.length_of(next) == dt {
            // The pattern of lengths repeats every second.
            let next = next % rate.hz() as u64;
            self.open += &format!("ticks {} {next}\n", rate.hz());
            Pace::Ticks { rate, next }
        } else {
            self.changes += &format!("t{}", dt.as_nanos());
            Pace::Every(dt)
        }
    }

    pub fn command(&mut self, command: Command) {
        if let Some((_, name)) = COMMANDS.iter().find(|(known, _)| *known == command && !self.ended) {
            self.close_run();
            self.open += &format!("do {name}\n");
        }
    }

    pub fn end(&mut self, checksum: impl FnOnce() -> u64) {
        if !std::mem::replace(&mut self.ended, true) {
            self.seal("end", checksum());
        }
    }

    /// The text that has become playable since the last call.
    pub fn take_text(&mut self) -> String {
        std::mem::take(&mut self.sealed)
    }

    fn close_run(&mut self) {
        match std::mem::take(&mut self.run) {
            0 => {}
            1 if !self.changes.is_empty() => self.open += &format!("{}\n", self.changes),
            count => self.open += &format!("{count}{}\n", self.changes),
        }
        self.changes.clear();
    }

    fn seal(&mut self, word: &str, checksum: u64) {
        self.close_run();
        self.open += &format!("{word} {checksum:016x} ");
        self.crc.update(self.open.as_bytes());
        self.sealed += &format!("{}{:08x}\n", self.open, self.crc.clone().finalize());
        self.open.clear();
    }
}
