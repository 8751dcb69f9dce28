//! Starts each frame just in time, so that it does not wait in the display's queue.
//!
//! With vsync, a frame reads its keys and only then waits for a free image. That wait ends at a
//! refresh, which is called the frame's *gate* here. With three images the frame is shown two
//! refreshes after its gate. So it may as well start after the gate, and read fresher keys.
//!
//! Such frames never wait, and so tell nothing about the display. Now and then a *probe* starts
//! frames at once until one waits again. Only real waits move the grid: never the schedule itself.
//! At any surprise this backs off, and the usual pacing is in charge again.

#[cfg(test)]
mod tests;

use std::time::Duration;

// Times are in seconds. Constants that are not counts are in periods.

/// A wait for an image that is longer than this was a wait for the display.
const BLOCKED: f64 = 0.15;
/// How far from the grid a wait may end.
const ON_GRID: f64 = 0.25;
/// Waits in a row that make a grid.
const EVIDENCE: u32 = 60;
/// How long after its gate a frame starts at most, and the least that is worth the risk.
const LATEST_START: f64 = 0.62;
const EARLIEST_START: f64 = 0.1;
/// With only two images, a frame is due one refresh after its gate. It is planned to be done by this.
const DONE_BY: f64 = 0.95;
/// What is given up each time that timely frames miss from the outset, as behind a slow compositor.
const MARGIN_STEP: f64 = 0.2;
/// The share by which the estimate of a frame's work falls each frame. It rises at once.
const WORK_DECAY: f64 = 1.0 / 16.0;
const FRAMES_BETWEEN_PROBES: u32 = 60;
/// A probe that has not met a wait after this many frames has lost the display.
const LONGEST_PROBE: u32 = 4;
/// The share of a probe's error that corrects the phase. One wait can end late by chance.
const PHASE_GAIN: f64 = 0.5;
/// Each setback doubles the evidence that is needed, up to this many times.
const MOST_SETBACKS: u32 = 6;
/// This many good frames make up for one setback.
const FORGIVENESS: u32 = 300;

/// When the parts of one frame happened.
#[derive(Clone, Copy, Debug)]
pub struct Presented {
    pub started: Duration,
    /// The picture was drawn, and an image was asked for.
    pub asked: Duration,
    pub acquired: Duration,
    pub finished: Duration,
}

/// The ends of waits, on an even grid.
#[derive(Clone, Copy, Debug)]
struct Gates {
    first: f64,
    /// The newest frame's gate, which is `count` refreshes after the first.
    newest: f64,
    count: u32,
    period: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Phase {
    /// The usual pacing is in charge.
    #[default]
    Watching,
    Scheduling {
        frames: u32,
    },
    Probing {
        frames: u32,
    },
}

#[derive(Clone, Debug, Default)]
pub struct LowLatency {
    /// Without this it only watches, to estimate the lag.
    may_act: bool,
    phase: Phase,
    gates: Option<Gates>,
    /// The period of the last grid, which outlasts it to judge the next wait by.
    period: f64,
    /// The most that a frame has lately taken, without its wait.
    work: f64,
    /// From the end of a wait to the end of its frame.
    tail: f64,
    margin: f64,
    setbacks: u32,
    /// Since it last took charge.
    good_frames: u32,
    delay: f64,
}

impl LowLatency {
    pub fn new(may_act: bool) -> Self {
        Self { may_act, ..Self::default() }
    }

    /// When the next frame should start. `usual` is when it would without this.
    pub fn next_start(&mut self, frame: Presented, usual: Duration) -> Duration {
        let [started, asked, acquired, finished] =
            [frame.started, frame.asked, frame.acquired, frame.finished].map(|time| time.as_secs_f64());
        let wait = acquired - asked;
        let period = self.gates.map_or(self.period, |gates| gates.period);
        self.period = period;
        let blocked = wait > BLOCKED * period;
        let work = finished - started - if blocked { wait } else { 0.0 };
        self.work = work.max(self.work * (1.0 - WORK_DECAY));
        if blocked {
            self.tail = finished - acquired;
        }

        match self.phase {
            // Where a timer holds frames back, an even grid would only be that timer's.
            Phase::Watching => self.watch((blocked && usual <= frame.finished).then_some(acquired)),
            Phase::Scheduling { frames } => self.check_scheduled(frames + 1, blocked, finished),
            Phase::Probing { frames } => self.check_probe(frames + 1, blocked.then_some(acquired)),
        }

        if let (Phase::Scheduling { .. }, Some(gates)) = (self.phase, self.gates) {
            let start = (gates.newest + gates.period * (1.0 + self.start_after_gate(gates))).max(finished);
            // The usual pacing would have started it when this frame's wait and tail were over.
            self.delay = (start - gates.newest - self.tail).max(0.0);
            return Duration::from_secs_f64(start);
        }
        // While the queue fills again, frames start closer together than they are shown.
        let start = if self.phase == Phase::Watching { usual } else { frame.finished };
        let time_gained = period - (start.as_secs_f64() - started);
        self.delay = (self.delay - time_gained.max(0.0)).max(0.0);
        start
    }

    /// How much later the next frame starts than it would have. It is shown no later for that, so
    /// the game's clock must not count it.
    pub fn delay(&self) -> Duration {
        Duration::from_secs_f64(self.delay)
    }

    /// Gives way at once, with no penalty: the frames are about to be irregular for a known reason.
    pub fn interrupt(&mut self) {
        self.phase = Phase::Watching;
        self.gates = None;
        self.period = 0.0;
    }

    pub fn is_active(&self) -> bool {
        self.phase != Phase::Watching
    }

    /// From a frame's start to the screen, if presenting waits on a grid and there are three images.
    pub fn lag(&self) -> Option<Duration> {
        let gates = self.gates.filter(|gates| gates.count >= EVIDENCE / 4)?;
        let after_gate = if self.is_active() { self.start_after_gate(gates) } else { self.tail / gates.period - 1.0 };
        Duration::try_from_secs_f64(gates.period * (2.0 - after_gate)).ok()
    }

    fn start_after_gate(&self, gates: Gates) -> f64 {
        (DONE_BY - self.work / gates.period).min(LATEST_START) - self.margin
    }

    fn watch(&mut self, gate: Option<f64>) {
        let Some(gate) = gate else {
            self.gates = None;
            return;
        };
        let is_on_grid = |last: &Gates| match last.count {
            0 => gate > last.newest,
            _ => (gate - last.newest - last.period).abs() < last.period * ON_GRID,
        };
        let gates = match self.gates.filter(is_on_grid) {
            Some(last) => {
                let count = last.count.saturating_add(1);
                Gates { first: last.first, newest: gate, count, period: (gate - last.first) / f64::from(count) }
            }
            None => Gates { first: gate, newest: gate, count: 0, period: self.period },
        };
        self.gates = Some(gates);
        if self.may_act && gates.count >= EVIDENCE << self.setbacks && self.start_after_gate(gates) >= EARLIEST_START {
            self.phase = Phase::Scheduling { frames: 0 };
            self.good_frames = 0;
        }
    }

    fn check_scheduled(&mut self, frames: u32, blocked: bool, finished: f64) {
        let Some(gates) = self.count_refresh() else { return };
        // A frame that starts after its gate can only wait if an earlier one missed its refresh.
        if blocked && self.good_frames < FRAMES_BETWEEN_PROBES {
            self.margin += MARGIN_STEP;
        }
        if blocked || finished > gates.newest + gates.period {
            return self.back_off();
        }
        self.good_frames = self.good_frames.saturating_add(1);
        if self.good_frames.is_multiple_of(FORGIVENESS) {
            self.setbacks = self.setbacks.saturating_sub(1);
        }
        self.phase =
            if frames < FRAMES_BETWEEN_PROBES { Phase::Scheduling { frames } } else { Phase::Probing { frames: 0 } };
    }

    fn check_probe(&mut self, frames: u32, gate: Option<f64>) {
        let Some(gates) = self.count_refresh() else { return };
        match gate {
            None if frames < LONGEST_PROBE => self.phase = Phase::Probing { frames },
            Some(gate) if (gate - gates.newest).abs() < gates.period * ON_GRID => {
                let newest = gates.newest + PHASE_GAIN * (gate - gates.newest);
                self.gates = Some(Gates { newest, period: (gate - gates.first) / f64::from(gates.count), ..gates });
                self.phase = Phase::Scheduling { frames: 0 };
            }
            _ => self.back_off(),
        }
    }

    /// Moves the grid on to the gate of the frame that has just finished.
    fn count_refresh(&mut self) -> Option<Gates> {
        let gates = self.gates.as_mut()?;
        gates.newest += gates.period;
        gates.count = gates.count.saturating_add(1);
        Some(*gates)
    }

    fn back_off(&mut self) {
        self.phase = Phase::Watching;
        self.setbacks = (self.setbacks + 1).min(MOST_SETBACKS);
        self.gates = None;
    }
}
