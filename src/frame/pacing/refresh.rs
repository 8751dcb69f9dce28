//! The display's refresh rate: what the system reports, checked by a short trial.
//!
//! Reported rates mislead: Windows may say 0 or 1, and some systems say nothing. So for a few
//! frames the timer behind vsync stands aside. Even frames alone prove nothing, since steady work
//! gives those too. But a wait for the display swallows a small delay, and work does not. So the
//! second half of the trial starts each frame late, and sees whether the frames keep their period.

use crate::time::Rate;
use std::ops::RangeInclusive;
use std::time::Duration;

/// From film to the fastest monitors, in hertz.
const PLAUSIBLE: RangeInclusive<f64> = 20.0..=1000.0;
/// These frames fill the display's queue. They do not wait, so they are not counted.
const FILLING_FRAMES: usize = 4;
/// The frames in each half of a trial.
const HALF: usize = 7;
/// The share of a period by which the frames of the second half start late.
const DELAY: f64 = 0.25;
/// Two periods that differ by less than this share are the same.
const TOLERANCE: f64 = 0.04;
/// This many frames in a row that the timer holds back, not the display, call for a trial. A timer
/// that is 5% fast takes about 42 frames to fill the display's queue.
const HELD_FRAMES: u32 = 60;
/// The same, after a trial in which presenting plainly did not wait. Its quick frames disturb the
/// game's clock a little, so it is seldom repeated.
const HELD_FRAMES_AFTER_PLAIN_NO: u32 = 1200;
/// A busy moment can spoil a trial. After this many in a row, presenting is taken not to wait.
const MOST_FAILURES: u32 = 3;

#[derive(Default)]
pub struct RefreshRate {
    reported: Option<Rate>,
    /// The rate at which presenting waited in the last trial, where the report was too low or missing.
    measured: Option<Rate>,
    phase: Phase,
    failures: u32,
}

enum Phase {
    /// When each frame of the trial finished.
    Trial(Vec<Duration>),
    Settled {
        held_frames: u32,
        patience: u32,
    },
}

impl Default for Phase {
    fn default() -> Self {
        Self::Trial(Vec::new())
    }
}

impl RefreshRate {
    pub fn believed(&self) -> Option<Rate> {
        self.measured.or(self.reported)
    }

    /// A report that differs from the last means another display, of which nothing is known.
    pub fn report(&mut self, rate: Option<Rate>) {
        let reported = rate.filter(|rate| PLAUSIBLE.contains(&rate.hz()));
        if reported != self.reported {
            // Most reports are right. Then the display soon takes over from the timer, with no trial.
            let trusting = Phase::Settled { held_frames: 0, patience: HELD_FRAMES };
            *self = Self { reported, phase: reported.map_or_else(Phase::default, |_| trusting), ..Self::default() };
        }
    }

    /// Something else paces the frames just now, so a trial that is under way must start again.
    pub fn interrupt(&mut self) {
        if let Phase::Trial(finishes) = &mut self.phase {
            finishes.clear();
        }
    }

    /// When the next frame should start, if a trial decides that.
    pub fn next_start(&mut self, finished: Duration, is_held_by_timer: bool) -> Option<Duration> {
        let finishes = match &mut self.phase {
            Phase::Trial(finishes) => finishes,
            Phase::Settled { held_frames, patience } => {
                *held_frames = if is_held_by_timer { held_frames.saturating_add(1) } else { 0 };
                if held_frames >= patience && self.failures < MOST_FAILURES {
                    self.phase = Phase::default();
                }
                return None;
            }
        };
        finishes.push(finished);
        let Some(period) = period_of_half(finishes, 0) else { return Some(finished) };
        let rate = Rate::new(period.recip()).filter(|rate| PLAUSIBLE.contains(&rate.hz()));
        let is_news = self.reported.is_none_or(|reported| period.recip() > reported.hz() * (1.0 + TOLERANCE));
        let delayed_period = period_of_half(finishes, 1);
        if rate.is_some() && is_news && delayed_period.is_none() {
            return Some(finished + Duration::from_secs_f64(period * DELAY));
        }

        let growth = delayed_period.map(|delayed| delayed / period - 1.0);
        self.measured = rate.filter(|_| growth.is_some_and(|growth| growth.abs() < TOLERANCE));
        let is_plain_no = period.recip() > *PLAUSIBLE.end() || growth.is_some_and(|growth| growth > DELAY / 2.0);
        let patience = if is_plain_no { HELD_FRAMES_AFTER_PLAIN_NO } else { HELD_FRAMES };
        self.failures = if self.measured.is_some() { 0 } else { self.failures + 1 };
        self.phase = Phase::Settled { held_frames: 0, patience };
        if let Some(measured) = self.measured {
            log::info!("presenting waits for a display of about {:.0} Hz", measured.hz());
        }
        None
    }
}

/// The median time between the frames of one half, in seconds, once that half is over.
fn period_of_half(finishes: &[Duration], half: usize) -> Option<f64> {
    let first = FILLING_FRAMES + half * HALF;
    let mut periods: Vec<_> = finishes.get(first..=first + HALF)?.windows(2).map(|pair| pair[1] - pair[0]).collect();
    periods.sort();
    Some(periods[HALF / 2].as_secs_f64())
}
