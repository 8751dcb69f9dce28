//! The small statistics that the findings rest on.

use std::time::Duration;

/// A time in nanoseconds, up to 292 years. It takes half the memory of a `Duration`, which matters in a long capture.
pub fn nanos(time: Duration) -> i64 {
    time.as_nanos().try_into().unwrap_or(i64::MAX)
}

/// The mean of no values is zero.
pub fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0_f64), |(sum, count), value| (sum + value, count + 1.0));
    sum / count.max(1.0)
}

/// The value that this share of the values does not exceed, or zero if there are none.
pub fn quantile(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<_> = values.collect();
    let rank = (values.len() as f64 * share) as usize;
    if rank < values.len() { *values.select_nth_unstable_by(rank, f64::total_cmp).1 } else { 0.0 }
}

/// The median of no times is zero.
pub fn median(times: impl Iterator<Item = Duration>) -> Duration {
    let mut times: Vec<_> = times.map(nanos).collect();
    let count = times.len();
    let mut ranked = |rank| if count == 0 { 0 } else { *times.select_nth_unstable(rank).1 as u64 };
    Duration::from_nanos(ranked(count.saturating_sub(1) / 2).midpoint(ranked(count / 2)))
}

pub fn correlation(one: &[f64], other: &[f64]) -> f64 {
    let [one_mean, other_mean] = [one, other].map(|values| mean(values.iter().copied()));
    let pairs = || one.iter().zip(other).map(|(one, other)| (one - one_mean, other - other_mean));
    let sum = |term: fn((f64, f64)) -> f64| pairs().map(term).sum::<f64>();
    sum(|(one, other)| one * other) / (sum(|(one, _)| one * one) * sum(|(_, other)| other * other)).sqrt()
}

/// Whether `value` differs from `wanted` by less than this share of it.
pub fn is_near(value: f64, wanted: f64, share: f64) -> bool {
    (value / wanted - 1.0).abs() < share
}

/// The distance to the nearest whole number.
pub fn off_whole(value: f64) -> f64 {
    (value - value.round()).abs()
}
