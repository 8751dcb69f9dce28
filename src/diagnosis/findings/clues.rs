//! What a log's marks and other columns say of the cause of long frames.

use crate::diagnosis::capture::{Capture, Series, quantile};
use crate::files::text::{printable, shortened};
use crate::frame::milliseconds;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

/// The name of a mark or a column, as a finding shows it.
pub(super) fn shown(name: &str) -> String {
    format!("`{}`", printable(&shortened(name, 60)))
}

pub(super) fn correlation(one: &[f64], other: &[f64]) -> f64 {
    let [mean_of_one, mean_of_other] = [one, other].map(|values| values.iter().sum::<f64>() / values.len() as f64);
    let pairs = || one.iter().zip(other).map(|(one, other)| (one - mean_of_one, other - mean_of_other));
    let sum = |term: fn((f64, f64)) -> f64| pairs().map(term).sum::<f64>();
    sum(|(one, other)| one * other) / (sum(|(one, _)| one * one) * sum(|(_, other)| other * other)).sqrt()
}

pub(super) fn mean_of(series: &Series, frames: Range<usize>) -> f64 {
    series.values[frames.clone()].iter().copied().map(f64::from).sum::<f64>() / frames.len() as f64
}

/// Whether the column only tells the time, counts the frames or repeats their lengths. Those follow any trend.
pub(super) fn is_a_clock(capture: &Capture, series: &Series) -> bool {
    let (values, length) = (&series.values, capture.length().as_secs_f64());
    let rise = f64::from(values[values.len() - 1] - values[0]);
    let is_the_length = |sum: f64| [1.0, 1e3, 1e6, 1e9].iter().any(|scale| (sum / length / scale - 1.0).abs() < 0.02);
    is_the_length(rise)
        || is_the_length(mean_of(series, 0..values.len()) * values.len() as f64)
        || (values[0] <= 1.0 + capture.start.as_secs_f32() * 1e3 && rise == values.len() as f64 - 1.0)
}

/// A sentence on the column that holds the time by which these groups of frames exceed the `usual` milliseconds.
pub(super) fn column_with_the_excess(capture: &Capture, groups: &[Range<usize>], usual: f64) -> Option<String> {
    let lengths = |frames: Range<usize>| capture.frame_times[frames].iter().copied().map(milliseconds);
    let excess = |frames: &Range<usize>| lengths(frames.clone()).sum::<f64>() - usual * frames.len() as f64;
    let judge = |series: &Series, scale: f64| {
        let values = || series.values.iter().map(|&value| f64::from(value) * scale);
        // The time of a job fits within its frame, which a count or a load seldom does.
        let too_long = values().zip(lengths(0..series.values.len())).filter(|&(job, frame)| job > 1.05 * frame).count();
        let level = quantile(values(), 0.5);
        // A job may be logged a row before the frame that it delays, and vsync rounds that frame up or down.
        let held = |frames: &Range<usize>| {
            let with_row_before = frames.start.saturating_sub(1)..frames.end;
            (scale * mean_of(series, with_row_before.clone()) - level) * with_row_before.len() as f64
        };
        let holding = groups.iter().filter(|frames| (0.5..2.5).contains(&(held(frames) / excess(frames)))).count();
        let share = groups.iter().map(held).sum::<f64>() / groups.iter().map(excess).sum::<f64>();
        (too_long * 10 <= series.values.len() && holding * 3 >= groups.len() * 2).then_some((level, share))
    };
    let columns = capture.series.iter().filter(|series| !is_a_clock(capture, series)).filter_map(|series| {
        let scales = series.milliseconds_a_unit.map_or(vec![1.0, 1e3, 1e-3], |scale| vec![scale]);
        Some((series, scales.into_iter().find_map(|scale| judge(series, scale))?))
    });
    // A total also holds the excess of its parts. The column with the smallest usual value is the most specific.
    let (series, (_, share)) = columns.min_by(|one, other| one.1.0.total_cmp(&other.1.0))?;
    Some(format!("The excess is {} in {}", if share > 0.9 { "all" } else { "mostly" }, shown(&series.name)))
}

/// A sentence on the marks that these spikes follow, with its cure, and how many spikes follow them.
pub(super) fn marks_before(capture: &Capture, spikes: &[Range<usize>]) -> Option<(String, usize)> {
    // For each mark, the spike that follows each of its uses. The work may be done in the frame after the mark.
    let mut uses = BTreeMap::<&str, Vec<Option<usize>>>::new();
    for (frame, name) in &capture.marks {
        let next = spikes.partition_point(|spike| spike.end <= *frame);
        uses.entry(name).or_default().push(spikes.get(next).filter(|spike| spike.start <= frame + 1).map(|_| next));
    }
    let count = |followers: &mut dyn Iterator<Item = &Option<usize>>| {
        followers.flatten().collect::<std::collections::BTreeSet<_>>().len()
    };
    // A mark that is made in most frames comes before every spike, and explains none.
    uses.retain(|_, uses| count(&mut uses.iter()) * capture.frame_times.len() > 4 * uses.len() * spikes.len());
    let (name, most) = uses.iter().max_by_key(|(_, uses)| (count(&mut uses.iter()), Reverse(uses.len())))?;
    let later = || uses.values().flat_map(|uses| &uses[1..]);
    let (all, after_first_uses) = (spikes.len(), count(&mut uses.values().map(|uses| &uses[0])));
    let names = uses.keys().take(3).map(|name| shown(name)).collect::<Vec<_>>().join(", ");
    let elsewhere = "move that to another thread, or spread it over many frames";
    let (following, text) = match (count(&mut most.iter()), count(&mut uses.values().flatten())) {
        _ if after_first_uses * 3 >= all * 2 && count(&mut later()) * 5 < later().count() => (
            after_first_uses,
            format!("the first use of a mark, such as {names}, and later uses are smooth: load it earlier"),
        ),
        (following, _) if following * 2 > all || uses.len() == 1 => {
            (following, format!("{}: {elsewhere}", shown(name)))
        }
        (_, following) => (following, format!("a mark, such as {names}: {elsewhere}")),
    };
    (following * 3 >= all).then(|| (format!("{following} of {all} spikes follow {text}."), following))
}
