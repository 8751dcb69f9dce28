//! Time as a number that can go below zero. Neither conversion can fail.

use std::time::Duration;

/// An `i128` holds the longest `Duration` billions of times over, so sums of these are safe.
pub(super) fn nanos_of(time: Duration) -> i128 {
    time.as_nanos() as i128
}

/// Less than nothing is zero, and more than 584 years is 584 years.
pub(super) fn duration_of(nanos: i128) -> Duration {
    Duration::from_nanos(nanos.clamp(0, u64::MAX.into()) as u64)
}
