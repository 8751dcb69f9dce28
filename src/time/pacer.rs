//! Frame caps as absolute deadlines.

use super::Rate;
use std::time::Duration;

/// A frame that ends this soon after its deadline is on time: deadlines are rounded.
pub(super) const ON_TIME: Duration = Duration::from_micros(1);

/// Late wake-ups are made good up to this much. Beyond it, a burst of frames would show.
const MAX_CATCH_UP: Duration = Duration::from_millis(50);

/// Holds frames to a rate.
///
/// Every wait overshoots a little. Sleeping for "a period minus the work" adds that to each
/// frame; a deadline counted from a fixed origin takes it out of the next wait.
///
/// ```
/// use deltaship::time::{Pacer, Rate};
/// use std::time::Duration;
///
/// let ms = Duration::from_millis;
/// let mut pacer = Pacer::new(Rate::from_hz(50));
/// assert_eq!(pacer.next_start(ms(0), ms(5)), ms(20));
/// // This frame woke 1 ms late. The next is not put off.
/// assert_eq!(pacer.next_start(ms(21), ms(26)), ms(40));
/// ```
#[derive(Clone, Debug)]
pub struct Pacer {
    rate: Rate,
    origin: Option<Duration>,
    frames: u64,
}

impl Pacer {
    /// A pacer whose deadlines count from the start of the first frame that it sees.
    pub fn new(rate: Rate) -> Self {
        Self { rate, origin: None, frames: 0 }
    }

    /// The rate that it holds frames to.
    pub fn rate(&self) -> Rate {
        self.rate
    }

    /// When the next frame should start, given when this one `started` and `finished`.
    /// Call it once a frame.
    pub fn next_start(&mut self, started: Duration, finished: Duration) -> Duration {
        let kept_up = |origin: &Duration| started.saturating_sub(self.deadline(*origin)) <= MAX_CATCH_UP;
        let origin = match self.origin.filter(kept_up) {
            Some(origin) => origin,
            None => self.restart(started),
        };
        self.frames += 1;
        let deadline = self.deadline(origin);
        if finished.saturating_sub(deadline) <= ON_TIME {
            return deadline;
        }
        // A frame that was slow by itself earns no quick frames after it.
        if finished.saturating_sub(started) > self.rate.period() + ON_TIME {
            self.restart(finished);
        }
        finished
    }

    fn deadline(&self, origin: Duration) -> Duration {
        origin.saturating_add(self.rate.time_of(self.frames))
    }

    fn restart(&mut self, origin: Duration) -> Duration {
        self.origin = Some(origin);
        self.frames = 0;
        origin
    }
}
