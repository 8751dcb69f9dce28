//! What happens to frames on their way to the screen.

use super::load::{Stretch, stretch_at};
use super::spikes::{REACH, Spike};
use super::{Finding, Kind, clues, first_few, period};
use crate::diagnosis::analysis::{Analysis, Basis};
use crate::diagnosis::capture::{DisplayTime, median};
use crate::files::printable;
use crate::frame::milliseconds;
use std::time::Duration;

/// Frames that stayed for longer than the others. If they are many, it takes the small spikes among them out of `spikes`.
pub(super) fn missed_refreshes(analysis: &Analysis, stretches: &[Stretch], spikes: &mut Vec<Spike>) -> Option<Finding> {
    const FEWEST: usize = 3;
    const MANY: usize = 5;
    const WITHIN_A_BURST: Duration = Duration::from_millis(200);
    let (capture, rate) = (&analysis.capture, analysis.refresh()?);
    let refreshes = |gap: Duration| (gap.as_secs_f64() * rate.hz()).round();
    let usual = refreshes(median(capture.display_gaps()));
    let starts_smoothly = capture.frame_times.iter().take(REACH).all(|&time| time < analysis.median * 3 / 2);
    let is_miss = |frame: usize| {
        let is_long = capture.shown[frame].gap().is_some_and(|gap| refreshes(gap) > usual);
        // Display times that were only estimated need the frame times to agree.
        let next_spike = spikes.get(spikes.partition_point(|spike| spike.frames.end <= frame));
        let periods = capture.frame_times.get(frame).map_or(0.0, |time| time.as_secs_f64() * rate.hz());
        let is_sure = match analysis.basis {
            Basis::FoundGrid => {
                next_spike.is_some_and(|spike| spike.frames.contains(&frame))
                    && (periods - periods.round()).abs() < 0.15
            }
            Basis::NamedGrid => periods > 1.15 * usual && periods < 4.0 * usual,
            Basis::File | Basis::Nothing => true,
        };
        // The display is a few frames behind the game.
        let is_in_a_stretch =
            [frame.saturating_sub(REACH), frame].iter().any(|&frame| stretch_at(stretches, frame).is_some());
        is_long && is_sure && !is_in_a_stretch && (starts_smoothly || !capture.is_starting_up(frame))
    };
    let frames = capture.frames().enumerate().filter(|&(frame, _)| is_miss(frame));
    let mut misses: Vec<_> = frames.map(|(frame, (start, _))| (frame, start)).collect();

    // A period, a mark or a column says more of a spike than this finding would.
    let frames: Vec<_> = spikes.iter().map(|spike| spike.frames.clone()).collect();
    let has_a_clue = clues::marks_before(capture, &frames).is_some()
        || clues::column_with_the_excess(capture, &frames, milliseconds(analysis.median)).is_some()
        || period::find(spikes.iter().map(|spike| spike.start), analysis.median).is_some();
    let takes_small_spikes = misses.len() >= MANY && !has_a_clue;
    let stays = |spike: &Spike| !takes_small_spikes || spike.length > analysis.median.mul_f64(2.5);
    let staying: Vec<_> = spikes.iter().filter(|spike| stays(spike)).map(|spike| spike.frames.clone()).collect();
    misses.retain(|&(frame, _)| {
        let next = staying.partition_point(|frames| frames.end + REACH <= frame);
        staying.get(next).is_none_or(|frames| frames.start > frame + REACH)
    });
    if misses.len() < FEWEST {
        return None;
    }
    spikes.retain(stays);

    let groups = || misses.chunk_by(|one, next| next.1 - one.1 < WITHIN_A_BURST);
    let (count, in_bursts) = (misses.len(), groups().map(<[_]>::len).filter(|&length| length > 1).sum::<usize>());
    let gpu_was_late = |&&(frame, _): &&(usize, Duration)| {
        let near = capture.details.iter().take(frame + 1).skip(frame.saturating_sub(REACH));
        near.filter_map(|details| details.gpu_busy).any(|busy| f64::from(busy) > usual * milliseconds(rate.period()))
    };
    let cause = match misses.iter().filter(gpu_was_late).count() {
        0 => "They were done too late".into(),
        late => format!("The GPU took too long in {late} of them"),
    };
    let how_long = if usual == 1.0 { "two refreshes".into() } else { format!("{} refreshes", usual + 1.0) };
    let how = if in_bursts * 2 > count { ", mostly in bursts" } else { "" };
    Some(Finding {
        kind: Kind::MissedRefreshes,
        text: format!(
            "{count} frames stayed for {how_long} or more at {:.2} Hz{how}, at {}. {cause}: leave more room in each frame, use a variable refresh rate, or cap at {:.0} fps (in Rust, time::Pacer).",
            rate.hz(),
            first_few(groups().map(|group| group[0].1)),
            rate.hz() / (usual + 1.0)
        ),
        numbers: vec![("count", count as f64), ("in_bursts", in_bursts as f64), ("refresh_hz", rate.hz())],
        frames: misses.into_iter().map(|(frame, _)| frame).collect(),
        harm: count as f64 * milliseconds(rate.period()),
    })
}

pub(super) fn frames_not_shown(analysis: &Analysis) -> Option<Finding> {
    let (shown, presenting) = (&analysis.capture.shown, &analysis.capture.presenting);
    let frames: Vec<_> = (0..shown.len()).filter(|&frame| shown[frame] == DisplayTime::Never).collect();
    // A capture's first and last frames often lack a display time.
    if analysis.basis == Basis::FoundGrid || frames.len() < 3 || frames.len() * 50 < shown.len() {
        return None;
    }
    let display = analysis.refresh().map_or(String::new(), |rate| format!(" on {:.0} Hz", rate.hz()));
    let mode = presenting.mode.as_ref().map_or(String::new(), |mode| format!(" \"{}\"", printable(mode)));
    let cure = match presenting.vsync {
        Some(true) => {
            format!("vsync is on, but the present mode{mode} drops frames. Try fullscreen with a flip swapchain")
        }
        _ => "turn vsync on".into(),
    };
    let (count, fps) = (frames.len(), analysis.capture.mean_fps());
    Some(Finding {
        kind: Kind::FramesNotShown,
        text: format!(
            "It runs {fps:.0} fps{display}, and {count} of {} frames are never shown. No clock cures this: {cure}, or cap at the display's rate (in Rust, time::Pacer).",
            shown.len()
        ),
        numbers: vec![("count", count as f64), ("fps", fps)],
        harm: count as f64 * milliseconds(analysis.median),
        frames,
    })
}

pub(super) fn uneven_cadence(analysis: &Analysis) -> Option<Finding> {
    let rate = analysis.refresh()?;
    let refreshes = || analysis.capture.display_gaps().map(|gap| (gap.as_secs_f64() * rate.hz()).round().max(1.0));
    let changes = refreshes().zip(refreshes().skip(1)).filter(|(one, next)| one != next).count();
    let count = refreshes().count();
    if changes < 5 || changes * 5 < count {
        return None;
    }
    let mean = refreshes().sum::<f64>() / count as f64;
    let (hz, fewer) = (rate.hz(), mean.floor());
    let text = format!(
        "{:.0} fps on {hz:.0} Hz alternates between {fewer} and {} refreshes a frame, {changes} times in {count} frames: use a variable refresh rate, or cap at {:.0} fps (in Rust, time::Pacer).",
        hz / mean,
        fewer + 1.0,
        hz / (fewer + 1.0)
    );
    Some(Finding {
        kind: Kind::UnevenCadence,
        text,
        numbers: vec![("fps", hz / mean), ("refresh_hz", hz), ("count", changes as f64)],
        frames: Vec::new(),
        harm: changes as f64 * milliseconds(rate.period()) / 2.0,
    })
}

pub(super) fn deep_queue(analysis: &Analysis) -> Option<Finding> {
    let waits = analysis.capture.details.iter().filter_map(|details| details.until_shown).filter(|&wait| wait > 0.0);
    let wait = milliseconds(median(waits.map(|wait| Duration::from_secs_f32(wait / 1e3))));
    let gap = milliseconds(median(analysis.capture.display_gaps()));
    if gap == 0.0 || wait < 2.5 * gap {
        return None;
    }
    let depth = match analysis.refresh() {
        Some(rate) => format!("{:.1} refreshes", wait * rate.hz() / 1e3),
        None => format!("{:.1} frames", wait / gap),
    };
    let text = format!(
        "Frames wait {wait:.0} ms, or {depth}, to be shown, and so does every key: let the driver queue fewer frames, or start each frame later (in Rust, time::JustInTimePacer)."
    );
    // Lag is no stutter, so it ranks below any that is plain to see.
    Some(Finding {
        kind: Kind::DeepQueue,
        text,
        numbers: vec![("wait_ms", wait), ("frames", wait / gap)],
        frames: Vec::new(),
        harm: analysis.capture.frame_times.len() as f64 * wait / 100.0,
    })
}
