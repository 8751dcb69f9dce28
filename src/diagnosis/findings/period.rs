//! Finds the spikes that keep to a period, among others that do not.

use std::time::Duration;

/// Each of the first spikes is tried with each of the next few, as the first two of a series.
const FIRST_SPIKES: usize = 48;
const NEXT_SPIKES: usize = 8;
/// A spike may be this share of the period early or late.
const TOLERANCE: f64 = 0.05;

/// A series of fewer spikes than this needs a period of at least so many seconds.
const MANY: usize = 20;
const SHORTEST_PERIOD_OF_A_FEW: f64 = 0.2;

pub(super) struct Series {
    /// Indices into the list of all spikes.
    pub members: Vec<usize>,
    pub period: f64,
    /// Periods in which no spike came.
    skipped: i32,
    /// In seconds, the furthest that a spike was from where it was expected.
    worst_offset: f64,
}

/// The longest series that is unlikely to be chance. The `starts` of spikes are known only to within a `frame`.
pub(super) fn find(starts: impl Iterator<Item = Duration>, frame: Duration) -> Option<Series> {
    let times: Vec<_> = starts.map(|start| start.as_secs_f64()).collect();
    let firsts = 0..times.len().min(FIRST_SPIKES);
    let pairs = firsts.flat_map(|first| (first + 1..times.len()).take(NEXT_SPIKES).map(move |second| [first, second]));
    let (tries, span) = (pairs.clone().count() as f64, times.last()? - times[0]);
    let is_no_chance = |series: &Series| {
        let hits = series.members.len();
        let strays_a_second = (times.len() - hits) as f64 / span;
        let chance_of_a_hit = (2.0 * series.worst_offset.max(frame.as_secs_f64()) * strays_a_second).min(1.0);
        let ways_to_skip = libm::pow(hits as f64, series.skipped.min(8).into());
        let fewest = if hits == times.len() { 3 } else { 4 };
        // A few spikes in one short burst are often evenly spaced, since frames are.
        let is_a_burst = hits < MANY && series.period < SHORTEST_PERIOD_OF_A_FEW;
        hits >= fewest && !is_a_burst && tries * ways_to_skip * libm::pow(chance_of_a_hit, hits as f64 - 2.0) < 0.01
    };
    let mut best: Option<Series> = None;
    for pair in pairs {
        let most_so_far = best.as_ref().map_or(0, |best| best.members.len());
        // No series of this period could be longer. It keeps the time in proportion to the spikes.
        if span / (times[pair[1]] - times[pair[0]]) < 1.1 * most_so_far as f64 && most_so_far > FIRST_SPIKES {
            continue;
        }
        let series = follow(&times, pair);
        if series.members.len() > most_so_far && is_no_chance(&series) {
            best = Some(series);
        }
    }
    best
}

fn follow(times: &[f64], [first, second]: [usize; 2]) -> Series {
    let mut series =
        Series { members: vec![first, second], period: times[second] - times[first], skipped: 0, worst_offset: 0.0 };
    let mut last = second;
    loop {
        let offset = |place: usize, periods: i32| times[place] - times[last] - f64::from(periods) * series.period;
        let hit_after = |periods: i32| {
            let near = (last + 1..times.len()).take_while(|&place| offset(place, periods) <= TOLERANCE * series.period);
            let offsets = near.map(|place| (place, periods, offset(place, periods).abs()));
            offsets.min_by(|one, other| one.2.total_cmp(&other.2)).filter(|hit| hit.2 <= TOLERANCE * series.period)
        };
        let may_skip = 4 * series.skipped < series.members.len() as i32 - 1;
        let Some((place, periods, offset)) = hit_after(1).or_else(|| hit_after(2).filter(|_| may_skip)) else {
            return series;
        };
        series.skipped += periods - 1;
        series.worst_offset = series.worst_offset.max(offset);
        series.period = (times[place] - times[first]) / (series.members.len() as f64 + f64::from(series.skipped));
        series.members.push(place);
        last = place;
    }
}
