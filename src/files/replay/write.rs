//! Turns a run into the text of a replay, a second at a time.

use super::seal::Seal;
use super::{COMMANDS, LONGEST, MAGIC, ReplayVersion, SetupLine};
use crate::time::Rate;
use crate::world::replay::{Entry, Pace};
use crate::world::{Buttons, Command, Setup};
use std::time::Duration;

/// The fastest tick rate that the game offers, and so that a replay may name.
pub(super) const FASTEST_TICKS: u32 = 1000;

#[derive(Clone, Copy)]
struct Step {
    buttons: Buttons,
    dt: Duration,
}

/// `checksum` arguments give the world's checksum now, and are called about once a second.
pub struct Writer {
    /// Text that ends in a checksum, and so can be played.
    sealed_text: String,
    /// Text since the last checksum.
    open_text: String,
    /// What the text says, so that the run can be played without reading it back.
    entries: Vec<Entry>,
    crc: crc32fast::Hasher,
    /// Steps that are not in the text yet. Seen together, their lengths show whether they are ticks.
    unwritten: Vec<Step>,
    /// The buttons and the pace that a reader of the text so far would assume.
    buttons: Buttons,
    pace: Option<Pace>,
    length: Duration,
    last_checksum: u64,
    ended: bool,
}

impl Writer {
    pub fn new(setup: &Setup, checksum: u64) -> Self {
        let mut writer = Self {
            sealed_text: String::new(),
            open_text: format!(
                "{MAGIC}{}\n{}\n",
                ReplayVersion::NEWEST.number(),
                serde_json::json!(SetupLine::new(setup))
            ),
            entries: Vec::new(),
            crc: crc32fast::Hasher::new(),
            unwritten: Vec::new(),
            buttons: Buttons::NONE,
            pace: None,
            length: Duration::ZERO,
            last_checksum: checksum,
            ended: false,
        };
        writer.seal(false, checksum);
        writer
    }

    /// Whether a step of `dt` would take the recording past its 24 hours.
    pub fn is_full(&self, dt: Duration) -> bool {
        self.length + dt > LONGEST
    }

    /// Records a step that has just run.
    pub fn step(&mut self, buttons: Buttons, dt: Duration, checksum: impl FnOnce() -> u64) {
        if self.ended {
            return;
        }
        self.unwritten.push(Step { buttons, dt });
        let whole_seconds_before = self.length.as_secs();
        self.length += dt;
        if self.length.as_secs() > whole_seconds_before {
            self.seal(false, checksum());
        }
    }

    pub fn command(&mut self, command: Command) {
        if self.ended {
            return;
        }
        if let Some((_, name)) = COMMANDS.iter().find(|(known, _)| *known == command) {
            self.write_steps();
            self.open_text += &format!("do {name}\n");
            self.entries.push(Entry::Command(command));
        }
    }

    pub fn end(&mut self, checksum: impl FnOnce() -> u64) {
        if !self.ended {
            self.ended = true;
            self.seal(true, checksum());
        }
    }

    /// Leaves out the part of a second since then, for which no checksum can be had any more.
    pub fn end_at_last_checksum(&mut self) {
        self.unwritten.clear();
        self.open_text.clear();
        let checksum = self.last_checksum;
        self.end(|| checksum);
    }

    pub fn mark(&mut self, mark: &str) {
        self.open_text += &format!("mark {mark}\n");
    }

    /// The reader takes any run of spaces for one, so the name is written that way.
    pub fn author(&mut self, name: &str) {
        let words: Vec<_> = name.split_whitespace().collect();
        if !words.is_empty() {
            self.open_text += &format!("by {}\n", words.join(" "));
        }
    }

    /// The text that has become playable since the last call.
    pub fn take_text(&mut self) -> String {
        std::mem::take(&mut self.sealed_text)
    }

    /// The entries that were written since the last call.
    pub fn take_entries(&mut self) -> Vec<Entry> {
        std::mem::take(&mut self.entries)
    }

    pub fn length(&self) -> Duration {
        self.length
    }

    /// Writes one line for each stretch of steps with the same buttons and pace.
    fn write_steps(&mut self) {
        let steps = std::mem::take(&mut self.unwritten);
        let mut rest = &steps[..];
        while let Some(&Step { buttons, dt }) = rest.first() {
            let mut changes = String::new();
            if buttons != self.buttons {
                changes += &format!("k{:x}", buttons.bits());
            }
            let pace = match self.pace {
                Some(pace) if pace.length(1) == dt => pace,
                _ => {
                    let pace = best_pace(rest);
                    match pace {
                        Pace::Ticks { rate, next } => self.open_text += &format!("ticks {} {next}\n", rate.hz()),
                        Pace::Every(dt) => changes += &format!("t{}", dt.as_nanos()),
                    }
                    pace
                }
            };
            let belongs = |&(step, n): &(&Step, u32)| step.buttons == buttons && step.dt == pace.after(n).length(1);
            let count = rest.iter().zip(0..).take_while(belongs).count() as u32;
            self.open_text += &match count {
                1 if !changes.is_empty() => format!("{changes}\n"),
                _ => format!("{count}{changes}\n"),
            };
            self.entries.push(Entry::Steps { count, buttons, pace });
            self.buttons = buttons;
            self.pace = Some(pace.after(count));
            rest = &rest[count as usize..];
        }
    }

    fn seal(&mut self, is_end: bool, checksum: u64) {
        self.write_steps();
        self.entries.push(Entry::Checksum(checksum));
        self.last_checksum = checksum;
        self.crc.update(self.open_text.as_bytes());
        self.sealed_text += &self.open_text;
        self.sealed_text += &Seal::new(is_end, checksum, &mut self.crc).line();
        self.open_text.clear();
    }
}

/// The pace that matches the lengths of the most `steps`, counted from the first. Ticks differ by a nanosecond in a
/// pattern that repeats every second, so only the starting ticks of one second are tried.
fn best_pace(steps: &[Step]) -> Pace {
    let dt = steps[0].dt;
    let hz = dt.as_secs_f64().recip().round() as u32;
    let rate = Rate::from_hz(hz);
    if hz > FASTEST_TICKS || rate.period().abs_diff(dt) > Duration::from_nanos(1) {
        return Pace::Every(dt);
    }
    let (mut best, mut most_matched) = (Pace::Every(dt), 0);
    for next in 0..u64::from(hz) {
        let matched = steps.iter().zip(next..).take_while(|(step, tick)| step.dt == rate.length_of(*tick)).count();
        if matched > most_matched {
            (best, most_matched) = (Pace::Ticks { rate, next }, matched);
        }
        if matched == steps.len() {
            break;
        }
    }
    best
}
