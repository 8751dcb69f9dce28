//! Single long frames, and what the file says of their cause.

use super::load::{Stretch, stretch_at};
use super::{Finding, Kind, first_few, period};
use crate::diagnosis::analysis::{Analysis, Basis};
use crate::diagnosis::capture::{DisplayTime, median};
use crate::files::printable;
use crate::files::text::shortened;
use crate::frame::milliseconds;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

/// A long frame shows on the display within this many rows, since a queue lies between them.
pub(super) const REACH: usize = 4;

/// One long frame, or several in a row.
pub(super) struct Spike {
    pub frames: Range<usize>,
    /// The longest of them.
    frame: usize,
    pub start: Duration,
    pub length: Duration,
}

/// Those that a player saw.
pub(super) fn find(analysis: &Analysis, stretches: &[Stretch]) -> Vec<Spike> {
    let mut spikes = long_frames(analysis);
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
fn long_frames(analysis: &Analysis) -> Vec<Spike> {
    const LEAST_LOSS: Duration = Duration::from_millis(4);
    let (times, usual) = (&analysis.capture.frame_times, analysis.median);
    let mut spikes: Vec<Spike> = Vec::new();
    for (frame, (start, length)) in analysis.capture.frames().enumerate() {
        let neighbours = [frame.wrapping_sub(1), frame + 1]
            .map(|other| times.get(other).map_or(Duration::ZERO, |&time| usual.saturating_sub(time)));
        let loss = length.saturating_sub(usual + neighbours[0] + neighbours[1]);
        let kept_to_the_grid = analysis.basis == Basis::FoundGrid
            && analysis.capture.shown[frame].gap().is_none_or(|gap| gap < usual.mul_f64(1.5));
        if loss < LEAST_LOSS.max(usual.mul_f64(0.7)) || kept_to_the_grid {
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

/// Those that keep to a period, and the strays apart.
pub(super) fn describe(analysis: &Analysis, spikes: Vec<Spike>) -> Vec<Finding> {
    let series = period::find(spikes.iter().map(|spike| spike.start), analysis.median);
    let (mut periodic, mut strays) = (Vec::new(), Vec::new());
    for (place, spike) in spikes.into_iter().enumerate() {
        let is_member = series.as_ref().is_some_and(|series| series.members.binary_search(&place).is_ok());
        if is_member { periodic.push(spike) } else { strays.push(spike) }
    }
    let groups = [(periodic, series.map(|series| series.period)), (strays, None)];
    groups.into_iter().filter_map(|(spikes, period)| finding(analysis, &spikes, period)).collect()
}

fn finding(analysis: &Analysis, spikes: &[Spike], period: Option<f64>) -> Option<Finding> {
    let worst = spikes.iter().max_by_key(|spike| spike.length)?;
    let (count, worst_ms, worst_at) = (spikes.len(), milliseconds(worst.length), worst.start.as_secs_f64());
    let when = first_few(spikes.iter().map(|spike| spike.start));
    let mut numbers = vec![("count", count as f64), ("worst_ms", worst_ms), ("worst_at_s", worst_at)];
    numbers.extend(period.map(|period| ("period_s", period)));
    let (what, cure) = match period {
        Some(every) => (
            format!(
                "{count} spikes, one every {every:.digits$} s, the worst {worst_ms:.0} ms, at {when}",
                digits = if every < 1.0 { 2 } else { 1 }
            ),
            "look for a timer, a save or a collector",
        ),
        None if count == 1 => (format!("1 spike, of {worst_ms:.0} ms at {when}"), "profile that moment"),
        None => (
            format!("{count} spikes, at {when}, the worst {worst_ms:.0} ms at {worst_at:.1} s"),
            "profile those moments",
        ),
    };
    let busy = what_was_busy(analysis, spikes);
    let text = match likeliest_mark(analysis, spikes).filter(|&(_, following)| following * 3 >= count) {
        Some((name, following)) => {
            numbers.push(("following_mark", following as f64));
            format!(
                "{what}{busy}. {following} of {count} spikes follow `{}`: move that to another thread, or spread it over many frames.",
                printable(&shortened(name, 60))
            )
        }
        None => format!("{what}{busy}: {cure}. time::FrameRecorder::mark can tell which suspect it is."),
    };
    Some(Finding {
        kind: if period.is_some() { Kind::PeriodicSpikes } else { Kind::Spikes },
        text,
        numbers,
        frames: spikes.iter().map(|spike| spike.frame).collect(),
        harm: spikes.iter().map(|spike| milliseconds(spike.length - analysis.median)).sum(),
    })
}

/// The mark that most spikes follow, and how many do.
fn likeliest_mark<'a>(analysis: &'a Analysis, spikes: &[Spike]) -> Option<(&'a str, usize)> {
    /// The work may be done in the frame after its mark.
    const DELAY: usize = 1;
    #[derive(Default)]
    struct Tally {
        uses: usize,
        spikes: usize,
        last_spike: Option<usize>,
    }
    let mut tallies = BTreeMap::<&str, Tally>::new();
    for (frame, name) in &analysis.capture.marks {
        let tally = tallies.entry(name).or_default();
        let next = spikes.partition_point(|spike| spike.frames.end <= *frame);
        let is_followed = spikes.get(next).is_some_and(|spike| spike.frames.start <= frame + DELAY);
        tally.uses += 1;
        tally.spikes += usize::from(is_followed && tally.last_spike.replace(next) != Some(next));
    }
    // A mark that is made in most frames comes before every spike, and explains none.
    let frames = analysis.capture.frame_times.len();
    let telling = tallies.into_iter().filter(|(_, tally)| tally.spikes * frames > 4 * tally.uses * spikes.len());
    telling.max_by_key(|(_, tally)| (tally.spikes, Reverse(tally.uses))).map(|(name, tally)| (name, tally.spikes))
}

fn what_was_busy(analysis: &Analysis, spikes: &[Spike]) -> String {
    let (mut on_cpu, mut on_gpu, mut known) = (0, 0, 0);
    for spike in spikes {
        let Some(details) = analysis.capture.details.get(spike.frame) else { continue };
        let filled_it = |busy: Option<f32>| busy.is_some_and(|busy| f64::from(busy) > 0.7 * milliseconds(spike.length));
        known += usize::from(details.cpu_busy.or(details.gpu_busy).is_some());
        // A CPU that waits for the GPU inside the driver counts as busy too.
        on_gpu += usize::from(filled_it(details.gpu_busy));
        on_cpu += usize::from(filled_it(details.cpu_busy) && !filled_it(details.gpu_busy));
    }
    match (on_cpu, on_gpu) {
        _ if known == 0 => String::new(),
        (0, 0) => "; the file shows no busy processor in them".into(),
        (_, 0) => format!("; the CPU was busy in {on_cpu}"),
        (0, _) => format!("; the GPU was busy in {on_gpu}"),
        _ => format!("; the CPU was busy in {on_cpu} and the GPU in {on_gpu}"),
    }
}
