//! How far `locked` draws ahead of the usual place between two ticks.
//!
//! Interpolation trails by a whole tick, because the next frame may fall anywhere in a tick. Where
//! frames and ticks have the same rate, every frame falls at the same place, and the picture can
//! move up toward the newest state. The steps stay as they are.

use crate::time::{Accumulator, LockState};
use std::time::Duration;

/// A frame this near to a tick's length has no jitter to speak of, as on a virtual clock.
const EXACT: Duration = Duration::from_micros(1);
/// Rates that differ by less than this share are the same.
const SAME_RATE: f64 = 2e-4;
/// How fast the head start grows and shrinks, as a share of the frame: too little to see.
const GROWTH: f64 = 1.0 / 2048.0;
const SHRINKING: f64 = 1.0 / 512.0;
/// A frame that comes just after its tick may next time come just before it. It would run no step,
/// and with a head start have nothing new to show. So the head start is at most this many times
/// the frame's distance from the tick.
const CAUTION: u32 = 2;

#[derive(Clone, Debug, Default)]
pub(super) struct HeadStart {
    /// `None` before the first frame.
    length: Option<Duration>,
}

impl HeadStart {
    /// `delta` has just been added to `ticks`. `is_smoothed` says that the lock had jitter to take out.
    pub fn update(&mut self, ticks: &Accumulator, delta: Duration, lock: LockState, is_smoothed: bool) -> Duration {
        let (rate, room) = (ticks.rate(), ticks.shortfall());
        let since_tick = rate.period().saturating_sub(room);
        let wanted = match lock {
            _ if !is_smoothed && delta.abs_diff(rate.period()) < EXACT => room,
            LockState::Locked(display) if (display.hz() / rate.hz() - 1.0).abs() < SAME_RATE => {
                since_tick.saturating_mul(CAUTION)
            }
            _ => Duration::ZERO,
        };
        let frame = delta.min(rate.period());
        let eased = |last: Duration| {
            wanted.clamp(last.saturating_sub(frame.mul_f64(SHRINKING)), last.saturating_add(frame.mul_f64(GROWTH)))
        };
        *self.length.insert(self.length.map_or(wanted, eased).min(room))
    }
}
