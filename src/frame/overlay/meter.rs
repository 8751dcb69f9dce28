//! Frames and steps a second.

use super::frame_log::per_second;
use std::time::Duration;

/// The rates are averaged over this time, which is long enough to read them and short enough to follow a change.
const WINDOW: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    time: Duration,
    frames: u64,
    steps: u64,
}

/// Counts frames and steps, and publishes their rates twice a second.
#[derive(Clone, Debug, Default)]
pub struct Meter {
    open: Tally,
    published: Option<Tally>,
}

impl Meter {
    pub fn record(&mut self, frame_time: Duration, steps: u64) {
        self.open.time += frame_time;
        self.open.frames += 1;
        self.open.steps += steps;
        if self.open.time >= WINDOW {
            self.published = Some(std::mem::take(&mut self.open));
        }
    }

    pub fn frames_per_second(&self) -> f64 {
        per_second(self.shown().frames, self.shown().time)
    }

    pub fn steps_per_second(&self) -> f64 {
        per_second(self.shown().steps, self.shown().time)
    }

    pub fn frame_time(&self) -> Duration {
        self.shown().time.div_f64(self.shown().frames.max(1) as f64)
    }

    fn shown(&self) -> Tally {
        self.published.unwrap_or(self.open)
    }
}
