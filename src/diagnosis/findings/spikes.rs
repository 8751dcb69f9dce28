//! Single long frames, and what the file says of their cause.

use super::load::{Stretch, stretch_at};
use super::trend::Trend;
use super::{Finding, Kind, clues, first_few, period};
use crate::diagnosis::analysis::{Analysis, Basis};
use crate::diagnosis::capture::DisplayTime;
use crate::diagnosis::statistics::{correlation, median, quantile};
use crate::frame::milliseconds;
use std::ops::Range;
use std::time::Duration;

/// A long frame shows on the display within this many rows, since a queue lies between them.
pub(super) const REACH: usize = 4;

/// One long frame, or several in a row.
#[derive(Clone)]
pub(super) struct Spike {
    pub frames: Range<usize>,
    /// The longest of them.
    frame: usize,
    pub start: Duration,
    pub length: Duration,
}

/// Finds the spikes that a player saw.
pub(super) fn find(analysis: &Analysis, stretches: &[Stretch], trend: Option<&Trend>) -> Vec<Spike> {
    let mut spikes = long_frames(analysis, |frame| trend.map_or(analysis.median, |trend| trend.usual_at(frame)));
    // A jump of the clock has a finding of its own, and a game may wait for as long as it likes while it is paused.
    let (jumps, marks) = (&analysis.breaks.jumps, &analysis.capture.marks);
    let is_pause = |spike: &Spike| {
        let near = marks[marks.partition_point(|mark| mark.0 + 1 < spike.frame)..].iter();
        let mut names = near.take_while(|mark| mark.0 <= spike.frame).map(|mark| mark.1.to_lowercase());
        jumps.binary_search_by_key(&(spike.frame + 1), |jump| jump.frames.end).is_ok()
            || (spike.length.as_secs() >= 1 && names.any(|name| name.contains("pause") || name.contains("resume")))
    };
    spikes.retain(|spike| !is_pause(spike));
    let stands_out =
        |spike: &Spike| stretch_at(stretches, spike.frame).is_none_or(|slow| spike.length > slow.median * 3);
    spikes.retain(|spike| !analysis.capture.is_starting_up(spike.frame) && stands_out(spike));
    if analysis.basis == Basis::File {
        let usual_gap = median(analysis.capture.display_gaps());
        spikes.retain_mut(|spike| reaches_the_display(analysis, usual_gap, spike));
    }
    spikes.sort_by_key(|spike| spike.start);
    spikes
}

/// Frames that lost time for good. A late start, which its neighbours make up for, is only jitter.
fn long_frames(analysis: &Analysis, usual_at: impl Fn(usize) -> Duration) -> Vec<Spike> {
    let times = &analysis.capture.frame_times;
    let excess =
        |frame: usize| times.get(frame).map_or(0.0, |&time| milliseconds(time) - milliseconds(usual_at(frame)));
    // Among frames that are otherwise even, a smaller loss stands out.
    let noise = quantile((0..times.len()).map(|frame| excess(frame).abs()), 0.93);
    // Behind vsync, a queue lets several frames catch up.
    let reach = if analysis.basis == Basis::FoundGrid { REACH } else { 1 };
    let mut spikes: Vec<Spike> = Vec::new();
    for (frame, (start, length)) in analysis.capture.frames().enumerate() {
        let usual = milliseconds(usual_at(frame));
        let least = (8.0 * noise).clamp((0.3 * usual).max(3.0), (0.7 * usual).max(4.0));
        let made_up = || (frame.saturating_sub(1)..=frame + reach).map(|other| excess(other).min(0.0)).sum::<f64>();
        if excess(frame) < least || excess(frame) + made_up() < least {
            continue;
        }
        match spikes.last_mut().filter(|spike| spike.frames.end == frame) {
            Some(spike) if spike.length >= length => spike.frames.end += 1,
            Some(spike) => *spike = Spike { frames: spike.frames.start..frame + 1, frame, start, length },
            None => spikes.push(Spike { frames: frame..frame + 1, frame, start, length }),
        }
    }
    spikes
}

/// A queue may hide a spike. If the picture froze before the long frame, the spike is dated to that.
fn reaches_the_display(analysis: &Analysis, usual_gap: Duration, spike: &mut Spike) -> bool {
    let capture = &analysis.capture;
    let is_long = |&frame: &usize| match capture.shown.get(frame) {
        Some(DisplayTime::After(gap)) => *gap > usual_gap.mul_f64(1.4),
        Some(DisplayTime::Unknown) => true,
        Some(DisplayTime::Never) | None => false,
    };
    if (spike.frames.start..spike.frames.end + REACH).any(|frame| is_long(&frame)) {
        return true;
    }
    let Some(frozen) = (spike.frames.start.saturating_sub(REACH)..spike.frames.start).rfind(is_long) else {
        return false;
    };
    spike.start -= capture.frame_times[frozen..spike.frame].iter().sum();
    true
}

/// Whether a mark, a column or a period says something about the cause of the spikes.
pub(super) fn have_a_clue(analysis: &Analysis, spikes: &[Spike]) -> bool {
    let frames = Vec::from_iter(spikes.iter().map(|spike| spike.frames.clone()));
    clues::marks_before(&analysis.capture, &frames).is_some()
        || clues::column_with_the_excess(analysis, &frames).is_some()
        || period::find(spikes.iter().map(|spike| spike.start), analysis.median).is_some()
}

/// Gives one finding for the spikes that keep to a period, and one for the others.
pub(super) fn describe(analysis: &Analysis, spikes: Vec<Spike>) -> [Option<Finding>; 2] {
    let series = period::find(spikes.iter().map(|spike| spike.start), analysis.median);
    let (members, period) = series.map_or((Vec::new(), None), |series| (series.members, Some(series.period)));
    let is_member = |spike: &Spike| members.binary_search_by_key(&spike.start, |&index| spikes[index].start).is_ok();
    let (periodic, strays): (Vec<_>, Vec<_>) = spikes.iter().cloned().partition(is_member);
    [finding(analysis, &periodic, period), finding(analysis, &strays, None)]
}

fn finding(analysis: &Analysis, spikes: &[Spike], period: Option<f64>) -> Option<Finding> {
    let worst = spikes.iter().rev().max_by_key(|spike| spike.length)?;
    let (count, worst_ms, worst_at) = (spikes.len(), milliseconds(worst.length), worst.start.as_secs_f64());
    let when = first_few(spikes.iter().map(|spike| spike.start));
    let mut numbers = vec![("count", count as f64), ("worst_ms", worst_ms), ("worst_at_s", worst_at)];
    numbers.extend(period.map(|period| ("period_s", period)));
    let what = match period {
        Some(every) => {
            let digits = if every < 1.0 { 2 } else { 1 };
            format!("{count} spikes, one every {every:.digits$} s, the worst {worst_ms:.0} ms, at {when}")
        }
        None if count == 1 => format!("1 spike, of {worst_ms:.0} ms at {when}"),
        None => format!("{count} spikes, at {when}, the worst {worst_ms:.0} ms at {worst_at:.1} s"),
    };
    let growth = growth(spikes).map_or(String::new(), |[from, to]| {
        numbers.extend([("grows_from_ms", from), ("grows_to_ms", to)]);
        format!(" They grow, from {from:.0} to {to:.0} ms.")
    });
    let (capture, frames) = (&analysis.capture, Vec::from_iter(spikes.iter().map(|spike| spike.frames.clone())));
    let column = clues::column_with_the_excess(analysis, &frames);
    let marks = clues::marks_before(capture, &frames);
    numbers.extend(marks.as_ref().map(|&(_, following)| ("following_mark", following as f64)));
    let cause = match (column, marks) {
        (Some(column), Some((marks, _))) => format!("{column}. {marks}"),
        (Some(column), None) => format!("{column}: make that job shorter, or spread it over many frames."),
        (None, Some((marks, _))) => marks,
        (None, None) => format!(
            "The log does not show why. Log a mark before each job that {}, such as a save, a load or a garbage collection (in Rust, time::FrameRecorder::mark).",
            if period.is_some() { "runs on a timer" } else { "may be slow" }
        ),
    };
    let text = format!("{what}{}.{growth} {cause}", what_was_busy(analysis, spikes));
    let kind = if period.is_some() { Kind::PeriodicSpikes } else { Kind::Spikes };
    let harm = spikes.iter().map(|spike| milliseconds(spike.length.abs_diff(analysis.median))).sum();
    Some(Finding::new(kind, text, harm, &numbers).marking(spikes.iter().map(|spike| spike.frame)))
}

/// The milliseconds of the first spikes and of the last, if they grow more steadily than chance would have it.
fn growth(spikes: &[Spike]) -> Option<[f64; 2]> {
    let (starts, lengths): (Vec<_>, Vec<_>) =
        spikes.iter().map(|spike| (milliseconds(spike.start), milliseconds(spike.length))).unzip();
    let (fit, few) = (correlation(&starts, &lengths), (spikes.len() / 4).clamp(1, 3));
    let [from, to] = [0, spikes.len() - few].map(|first| quantile(lengths[first..first + few].iter().copied(), 0.5));
    // This is Student's t for a correlation.
    let certainty = fit * ((spikes.len() as f64 - 2.0) / (1.0 - fit * fit).max(1e-9)).sqrt();
    (spikes.len() >= 4 && certainty > 5.0 && to > 1.25 * from).then_some([from, to])
}

fn what_was_busy(analysis: &Analysis, spikes: &[Spike]) -> String {
    let known = spikes.iter().filter_map(|spike| Some((*analysis.capture.details.get(spike.frame)?, spike.length)));
    let fills = |busy: Option<f32>, length| busy.is_some_and(|busy| f64::from(busy) > 0.7 * milliseconds(length));
    let on_gpu = known.clone().filter(|&(it, length)| fills(it.gpu_busy, length)).count();
    // A CPU that waits for the GPU inside the driver counts as busy too.
    let on_cpu =
        known.clone().filter(|&(it, length)| fills(it.cpu_busy, length) && !fills(it.gpu_busy, length)).count();
    match (on_cpu, on_gpu) {
        _ if known.clone().all(|(it, _)| it.cpu_busy.or(it.gpu_busy).is_none()) => String::new(),
        (0, 0) => "; the file shows no busy processor in them".into(),
        (_, 0) => format!("; the CPU was busy in {on_cpu}"),
        (0, _) => format!("; the GPU was busy in {on_gpu}"),
        _ => format!("; the CPU was busy in {on_cpu} and the GPU in {on_gpu}"),
    }
}
