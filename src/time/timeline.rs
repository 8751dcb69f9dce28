//! Real time, and the game time that follows it.

use std::time::Duration;

/// Time as it passed, from readings of a clock.
#[derive(Clone, Debug, Default)]
pub(super) struct RealTime {
    pub reading: Option<Duration>,
    pub elapsed: Duration,
}

impl RealTime {
    /// The time since the last reading, if there was one. A clock that went back counts as zero.
    pub fn read(&mut self, now: Duration) -> Option<Duration> {
        let delta = now.saturating_sub(self.reading.replace(now)?);
        self.elapsed = self.elapsed.saturating_add(delta);
        Some(delta)
    }
}

/// Real time, paused and scaled.
#[derive(Clone, Debug)]
pub(super) struct GameTime {
    pub paused: bool,
    pub scale: f64,
    pub elapsed: Duration,
    /// The fraction of a nanosecond that scaling left over, in units of 2⁻⁴⁸.
    carry: u128,
}

impl GameTime {
    const FRACTION_BITS: u32 = 48;

    pub fn new() -> Self {
        Self { paused: false, scale: 1.0, elapsed: Duration::ZERO, carry: 0 }
    }

    /// Moves on by `real` time, and gives that in game time: none while paused.
    pub fn advance(&mut self, real: Duration) -> Duration {
        if self.paused {
            return Duration::ZERO;
        }
        let one = 1u128 << Self::FRACTION_BITS;
        // Rounded up, so that a third of three seconds is a whole second and not a nanosecond less.
        let scale = (self.scale * one as f64).ceil() as u128;
        let scaled = real.as_nanos().saturating_mul(scale).saturating_add(self.carry);
        self.carry = scaled % one;
        let delta = Duration::from_nanos((scaled / one).try_into().unwrap_or(u64::MAX));
        self.elapsed = self.elapsed.saturating_add(delta);
        delta
    }
}
