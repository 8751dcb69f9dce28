//! What a log's marks and other columns say about the cause of long frames.

use crate::diagnosis::analysis::Analysis;
use crate::diagnosis::capture::{Capture, Series};
use crate::diagnosis::statistics::{correlation, is_near, quantile};
use crate::files::text::{printable, shortened};
use crate::frame::milliseconds;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::time::Duration;

/// A column explains a long frame if it rises by this multiple of the excess. Vsync rounds a frame up or down.
const HOLDS_THE_EXCESS: Range<f64> = 0.5..2.5;
/// A mark explains spikes only if this many times as many follow it as would by chance.
const BETTER_THAN_CHANCE: usize = 4;

/// The name of a mark or a column, as a finding shows it.
fn shown(name: &str) -> String {
    format!("`{}`", printable(&shortened(name, 60)))
}

/// The other columns, without those that tell the time, repeat the frames' lengths or count the frames. Such columns
/// would follow any trend.
fn telling_columns(capture: &Capture) -> impl Iterator<Item = &Series> {
    let seconds = capture.length().as_secs_f64();
    let is_the_length = move |time: f64| [1.0, 1e3, 1e6, 1e9].iter().any(|unit| is_near(time, seconds * unit, 0.02));
    capture.series.iter().filter(move |series| {
        let (first, count) = (series.values[0], series.values.len());
        let rise = f64::from(series.values[count - 1] - first);
        let counts_frames = first <= 1.0 + capture.start.as_secs_f32() * 1e3 && rise == count as f64 - 1.0;
        !(is_the_length(rise) || is_the_length(series.mean_in(0..count) * count as f64) || counts_frames)
    })
}

/// Names the column that holds the time by which these groups of frames exceed the usual, in two groups of three.
pub(super) fn column_with_the_excess(
    Analysis { capture, median, .. }: &Analysis,
    groups: &[Range<usize>],
) -> Option<String> {
    let lengths = |frames: Range<usize>| capture.frame_times[frames].iter().copied().map(milliseconds);
    let excess = |frames: &Range<usize>| lengths(frames.clone()).map(|time| time - milliseconds(*median)).sum::<f64>();
    // This gives the column's usual value and its share of the excess, if one unit of it is `scale` milliseconds.
    let judge = |series: &Series, scale: f64| {
        let values = || series.values.iter().map(|&value| f64::from(value) * scale);
        // The time of a job fits within its frame, which a count or a load seldom does.
        let too_long = values().zip(lengths(0..series.values.len())).filter(|&(job, frame)| job > 1.05 * frame).count();
        let usual = quantile(values(), 0.5);
        // A job may be logged a row before the frame that it delays.
        let rise = |frames: &Range<usize>| {
            let with_row_before = frames.start.saturating_sub(1)..frames.end;
            (scale * series.mean_in(with_row_before.clone()) - usual) * with_row_before.len() as f64
        };
        let holding =
            groups.iter().filter(|frames| HOLDS_THE_EXCESS.contains(&(rise(frames) / excess(frames)))).count();
        let share = groups.iter().map(rise).sum::<f64>() / groups.iter().map(excess).sum::<f64>();
        (too_long * 10 <= series.values.len() && holding * 3 >= groups.len() * 2).then_some((usual, share))
    };
    let columns = telling_columns(capture).filter_map(|series| {
        let scales = series.milliseconds_a_unit.map_or(vec![1.0, 1e3, 1e-3], |scale| vec![scale]);
        scales.into_iter().find_map(|scale| judge(series, scale)).map(|(usual, share)| (usual, share, &series.name))
    });
    // A total also holds the excess of its parts. The column with the smallest usual value is the most specific.
    let (_, share, name) = columns.min_by(|one, other| one.0.total_cmp(&other.0))?;
    Some(format!("The excess is {} in {}", if share > 0.9 { "all" } else { "mostly" }, shown(name)))
}

/// Names up to three columns that follow the typical frame time of these `parts`, with their rise between the `ends`.
pub(super) fn rising_columns(
    capture: &Capture,
    parts: &[(Range<usize>, Duration)],
    ends: [&Range<usize>; 2],
) -> String {
    let lengths: Vec<_> = parts.iter().map(|(_, length)| milliseconds(*length)).collect();
    let followers = telling_columns(capture).filter_map(|series| {
        let means: Vec<_> = parts.iter().map(|(part, _)| series.mean_in(part.clone())).collect();
        let [from, to] = ends.map(|frames| series.mean_in(frames.clone()));
        let does_follow = correlation(&means, &lengths) > 0.9 && to - from > 0.05 * from.abs();
        does_follow.then(|| format!("{} rises with it, from about {from:.1} to {to:.1}", shown(&series.name)))
    });
    followers.take(3).collect::<Vec<_>>().join("; ")
}

/// The number of different spikes that follow these uses of marks.
fn count_spikes<'a>(uses: impl IntoIterator<Item = &'a Option<usize>>) -> usize {
    BTreeSet::from_iter(uses.into_iter().flatten()).len()
}

/// Names the marks that at least a third of the spikes follow, with the cure, and counts the spikes that follow them.
pub(super) fn marks_before(capture: &Capture, spikes: &[Range<usize>]) -> Option<(String, usize)> {
    // For each use of each mark, this has the index of the spike in the same frame or the next, if there is one.
    let mut marks = BTreeMap::<&str, Vec<Option<usize>>>::new();
    for (frame, name) in &capture.marks {
        let next = spikes.partition_point(|spike| spike.end <= *frame);
        marks.entry(name).or_default().push(spikes.get(next).filter(|spike| spike.start <= frame + 1).map(|_| next));
    }
    let (all, frames) = (spikes.len(), capture.frame_times.len());
    marks.retain(|_, uses| count_spikes(&*uses) * frames > BETTER_THAN_CHANCE * uses.len() * all);
    let (likeliest, its_uses) = marks.iter().max_by_key(|(_, uses)| (count_spikes(*uses), Reverse(uses.len())))?;
    let later_uses = marks.values().flat_map(|uses| &uses[1..]);
    let after_first_uses = count_spikes(marks.values().map(|uses| &uses[0]));
    let names = marks.keys().take(3).map(|name| shown(name)).collect::<Vec<_>>().join(", ");
    let cure = "move that to another thread, or spread it over many frames";
    let (following, text) =
        if after_first_uses * 3 >= all * 2 && count_spikes(later_uses.clone()) * 5 < later_uses.count() {
            (
                after_first_uses,
                format!("the first use of a mark, such as {names}, and later uses are smooth: load it earlier"),
            )
        } else if count_spikes(its_uses) * 2 > all || marks.len() == 1 {
            (count_spikes(its_uses), format!("{}: {cure}", shown(likeliest)))
        } else {
            (count_spikes(marks.values().flatten()), format!("a mark, such as {names}: {cure}"))
        };
    (following * 3 >= all).then(|| (format!("{following} of {all} spikes follow {text}."), following))
}
