//! Why the frames stutter, and what to change.

use super::analysis::{Analysis, Basis};
use super::capture::{DisplayTime, median};
use crate::frame::milliseconds;
use crate::time::Strategy;
use std::time::Duration;

pub struct Finding {
    pub kind: &'static str,
    pub text: String,
    /// The frames to mark in the plot.
    pub frames: Vec<usize>,
    /// Roughly the milliseconds of error that it causes in all, by which findings are ranked.
    harm: f64,
}

/// The worst comes first.
pub fn of(analysis: &Analysis) -> Vec<Finding> {
    let finders = [clock_jitter, spikes, frames_not_shown, uneven_cadence, deep_queue];
    let mut findings: Vec<_> = finders.iter().filter_map(|find| find(analysis)).collect();
    findings.sort_by(|one, other| other.harm.total_cmp(&one.harm));
    findings
}

fn clock_jitter(analysis: &Analysis) -> Option<Finding> {
    /// Milliseconds of mean error that nobody could see.
    const INVISIBLE: f64 = 0.1;
    let best = analysis.best()?;
    let (raw, smooth) = (analysis.score_of(Strategy::Delta)?.mean_error_ms, analysis.score_of(best)?.mean_error_ms);
    (raw > INVISIBLE && raw > 1.5 * smooth).then(|| Finding {
        kind: "clock-jitter",
        text: format!(
            "The display is steadier than your deltas: stepping by them gives a mean error of {raw:.2} ms, and {best} gives {smooth:.3} ms. Smooth the delta."
        ),
        frames: Vec::new(),
        harm: (raw - smooth) * analysis.capture.frame_times.len() as f64,
    })
}

struct Spike {
    frame: usize,
    start: Duration,
    length: Duration,
}

/// Frames that lost time for good. A late start, which its neighbours make up for, is only jitter.
fn long_frames(analysis: &Analysis) -> Vec<Spike> {
    const LEAST_LOSS: Duration = Duration::from_millis(4);
    let (times, usual) = (&analysis.capture.frame_times, analysis.median);
    let mut spikes: Vec<Spike> = Vec::new();
    let mut last_long_frame = None;
    for (frame, (start, length)) in analysis.capture.frames().enumerate() {
        let neighbours = [frame.wrapping_sub(1), frame + 1]
            .map(|other| times.get(other).map_or(Duration::ZERO, |&time| usual.saturating_sub(time)));
        let loss = length.saturating_sub(usual + neighbours[0] + neighbours[1]);
        let kept_to_the_grid = analysis.basis == Basis::FoundGrid
            && analysis.capture.shown[frame].gap().is_none_or(|gap| gap < usual.mul_f64(1.5));
        if loss < LEAST_LOSS.max(usual.mul_f64(0.7)) || kept_to_the_grid {
            continue;
        }
        let goes_on = last_long_frame.replace(frame).is_some_and(|last| last + 1 == frame);
        match spikes.last_mut().filter(|_| goes_on) {
            Some(spike) => spike.length = spike.length.max(length),
            None => spikes.push(Spike { frame, start, length }),
        }
    }
    spikes
}

fn spikes(analysis: &Analysis) -> Option<Finding> {
    let spikes = long_frames(analysis);
    let worst = spikes.iter().max_by_key(|spike| spike.length)?;
    // So many long frames on a grid are its cadence, which has a finding of its own.
    if spikes.len() * 7 > analysis.capture.frame_times.len() && uneven_cadence(analysis).is_some() {
        return None;
    }
    let intervals = || spikes.windows(2).map(|pair| pair[1].start - pair[0].start);
    let interval = median(intervals());
    let on_time = intervals().filter(|other| other.abs_diff(interval) <= interval / 20).count();
    let (count, worst_ms, busy) = (spikes.len(), milliseconds(worst.length), what_was_busy(analysis, &spikes));

    let (kind, text) = if on_time >= 2 && on_time * 4 >= (count - 1) * 3 {
        let every = interval.as_secs_f64();
        (
            "periodic-spikes",
            format!(
                "{count} spikes, one every {every:.digits$} s, the worst {worst_ms:.0} ms{busy}: look for a timer, a save or a collector.",
                digits = if every < 1.0 { 2 } else { 1 }
            ),
        )
    } else {
        let first_few: Vec<_> =
            spikes.iter().take(4).map(|spike| format!("{:.1}", spike.start.as_secs_f64())).collect();
        let (when, more) = (first_few.join(", "), if count > first_few.len() { " and later" } else { "" });
        let text = match count {
            1 => format!("1 spike, of {worst_ms:.0} ms at {when} s{busy}: profile that moment."),
            _ => format!(
                "{count} spikes, at {when} s{more}, the worst {worst_ms:.0} ms at {:.1} s{busy}: profile those moments.",
                worst.start.as_secs_f64()
            ),
        };
        ("spikes", text)
    };
    let harm = spikes.iter().map(|spike| milliseconds(spike.length - analysis.median)).sum();
    Some(Finding { kind, text, frames: spikes.iter().map(|spike| spike.frame).collect(), harm })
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

fn frames_not_shown(analysis: &Analysis) -> Option<Finding> {
    let shown = &analysis.capture.shown;
    let frames: Vec<_> = (0..shown.len()).filter(|&frame| shown[frame] == DisplayTime::Never).collect();
    // A capture's first and last frames often lack a display time.
    if analysis.basis == Basis::FoundGrid || frames.len() < 3 || frames.len() * 50 < shown.len() {
        return None;
    }
    let display = analysis.refresh.map_or(String::new(), |rate| format!(" on {:.0} Hz", rate.hz()));
    let text = format!(
        "It runs {:.0} fps{display}, and {} of {} frames are never shown. No clock cures this: turn vsync on, or cap at the display's rate.",
        analysis.mean_fps(),
        frames.len(),
        shown.len()
    );
    Some(Finding { kind: "frames-not-shown", text, harm: frames.len() as f64 * milliseconds(analysis.median), frames })
}

fn uneven_cadence(analysis: &Analysis) -> Option<Finding> {
    let rate = analysis.refresh?;
    let refreshes = || analysis.capture.display_gaps().map(|gap| (gap.as_secs_f64() * rate.hz()).round().max(1.0));
    let changes = refreshes().zip(refreshes().skip(1)).filter(|(one, next)| one != next).count();
    let count = refreshes().count();
    if changes < 5 || changes * 5 < count {
        return None;
    }
    let mean = refreshes().sum::<f64>() / count as f64;
    let (hz, fewer) = (rate.hz(), mean.floor());
    let text = format!(
        "{:.0} fps on {hz:.0} Hz alternates between {fewer} and {} refreshes a frame, {changes} times in {count} frames: cap at {:.0}, or use a variable refresh rate.",
        hz / mean,
        fewer + 1.0,
        hz / (fewer + 1.0)
    );
    Some(Finding {
        kind: "uneven-cadence",
        text,
        frames: Vec::new(),
        harm: changes as f64 * milliseconds(rate.period()) / 2.0,
    })
}

fn deep_queue(analysis: &Analysis) -> Option<Finding> {
    let waits = analysis.capture.details.iter().filter_map(|details| details.until_shown).filter(|&wait| wait > 0.0);
    let wait = milliseconds(median(waits.map(|wait| Duration::from_secs_f32(wait / 1e3))));
    let gap = milliseconds(median(analysis.capture.display_gaps()));
    if gap == 0.0 || wait < 2.5 * gap {
        return None;
    }
    let depth = match analysis.refresh {
        Some(rate) => format!("{:.1} refreshes", wait * rate.hz() / 1e3),
        None => format!("{:.1} frames", wait / gap),
    };
    let text = format!(
        "Frames wait {wait:.0} ms, or {depth}, to be shown, and so does every key: shorten the swapchain's queue, or cap just below the display's rate."
    );
    // Lag is no stutter, so it ranks below any that is plain to see.
    Some(Finding {
        kind: "deep-queue",
        text,
        frames: Vec::new(),
        harm: analysis.capture.frame_times.len() as f64 * wait / 100.0,
    })
}
