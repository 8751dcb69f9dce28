//! The mean of the last few deltas.

use std::collections::VecDeque;
use std::time::Duration;

const FRAMES: usize = 8;
/// Every count from 1 to 8 divides this, so a mean is a whole number of such parts of a nanosecond.
const PARTS: u128 = 840;

#[derive(Clone, Debug, Default)]
pub(super) struct Average {
    recent: VecDeque<Duration>,
    /// The parts that the last mean was rounded down by.
    carry: u128,
}

impl Average {
    pub fn next(&mut self, delta: Duration) -> Duration {
        if self.recent.len() == FRAMES {
            self.recent.pop_front();
        }
        self.recent.push_back(delta);
        let parts = self.recent.iter().sum::<Duration>().as_nanos() * PARTS / self.recent.len() as u128 + self.carry;
        self.carry = parts % PARTS;
        Duration::from_nanos((parts / PARTS) as u64)
    }
}
