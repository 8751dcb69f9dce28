//! Exact rates.

use std::time::Duration;

const NANOS_PER_SECOND: u128 = 1_000_000_000;

/// How often something happens: ticks, deadlines or frames.
///
/// A period is rarely a whole number of nanoseconds, so adding periods up drifts. A `Rate`
/// works out each moment from its number instead.
///
/// ```
/// use deltaship::time::Rate;
/// use std::time::Duration;
///
/// let rate = Rate::from_hz(60);
/// assert_eq!(rate.time_of(1), Duration::from_nanos(16_666_667));
/// assert_eq!(rate.time_of(60 * 3600), Duration::from_secs(3600));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rate {
    nanohertz: u64,
}

impl Rate {
    /// A whole number of times a second. Zero gives the slowest rate there is, once in 32 years.
    pub const fn from_hz(hz: u32) -> Self {
        Self { nanohertz: if hz == 0 { 1 } else { hz as u64 * NANOS_PER_SECOND as u64 } }
    }

    /// A rate such as 59.94, to nine decimals. `None` unless it is from 10⁻⁹ to 10⁹.
    pub fn new(hz: f64) -> Option<Self> {
        (1e-9..=1e9).contains(&hz).then(|| Self { nanohertz: (hz * 1e9).round() as u64 })
    }

    /// Times a second.
    pub fn hz(self) -> f64 {
        self.nanohertz as f64 / 1e9
    }

    /// When number `n` falls, rounded up to a nanosecond. Number 0 falls at zero.
    pub fn time_of(self, n: u64) -> Duration {
        let scaled = u128::from(n) * NANOS_PER_SECOND * NANOS_PER_SECOND;
        let nanos = scaled.div_ceil(self.nanohertz.into());
        Duration::from_nanos(nanos.try_into().unwrap_or(u64::MAX))
    }

    /// The time from number `n` to the next. It varies by a nanosecond, so that sums are exact.
    pub fn length_of(self, n: u64) -> Duration {
        self.time_of(n.saturating_add(1)) - self.time_of(n)
    }

    /// One period, rounded up. Never add these up: use [`time_of`](Self::time_of).
    pub fn period(self) -> Duration {
        self.time_of(1)
    }

    /// How many whole periods fit in `time`.
    pub fn count_in(self, time: Duration) -> u64 {
        let scaled = time.as_nanos().saturating_mul(self.nanohertz.into());
        (scaled / (NANOS_PER_SECOND * NANOS_PER_SECOND)).try_into().unwrap_or(u64::MAX)
    }
}
