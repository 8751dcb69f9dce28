//! The column `game_s`: readings of the game's own clock.

use crate::diagnosis::Capture;
use crate::files::text::LONGEST;
use std::time::Duration;

/// A clock that stands still for this long is paused, which is no fault.
const PAUSE: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(super) struct GameClockColumn {
    last_reading: Option<f64>,
    steps: Vec<Option<Duration>>,
}

impl GameClockColumn {
    pub fn start_at(&mut self, seconds: Option<f64>) {
        self.last_reading = seconds;
    }

    /// A clock that goes back has been started anew, and that step is unknown.
    pub fn add(&mut self, seconds: Option<f64>) {
        let step = std::mem::replace(&mut self.last_reading, seconds).zip(seconds).map(|(before, now)| now - before);
        self.steps.push(step.and_then(|step| Duration::try_from_secs_f64(step).ok()).filter(|&step| step < LONGEST));
    }

    pub fn give_to(mut self, capture: &mut Capture) {
        let mut first = 0;
        for run in self.steps.chunk_by_mut(|one, next| one == next) {
            let times = capture.frame_times.iter().skip(first).take(run.len());
            first += run.len();
            if run[0] == Some(Duration::ZERO) && times.sum::<Duration>() >= PAUSE {
                run.fill(None);
            }
        }
        capture.game_steps = self.steps;
    }
}
