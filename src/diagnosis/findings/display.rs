//! What happens to frames on their way to the screen.

use super::load::{Stretch, stretch_at};
use super::spikes::{self, REACH, Spike};
use super::{Finding, Kind, first_few};
use crate::diagnosis::analysis::{Analysis, Basis};
use crate::diagnosis::capture::DisplayTime;
use crate::diagnosis::statistics::{mean, median, off_whole};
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
        let is_spike = next_spike.is_some_and(|spike| spike.frames.contains(&frame));
        let periods = capture.frame_times[frame].as_secs_f64() * rate.hz();
        let is_sure = match analysis.basis {
            Basis::FoundGrid => is_spike && off_whole(periods) < 0.15,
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
    let takes_small_spikes = misses.len() >= MANY && !spikes::have_a_clue(analysis, spikes);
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
    let (hz, when) = (rate.hz(), first_few(groups().map(|group| group[0].1)));
    let text = format!(
        "{count} frames stayed for {how_long} or more at {hz:.2} Hz{how}, at {when}. {cause}: leave more room in each frame, use a variable refresh rate, or cap at {:.0} fps (in Rust, time::Pacer).",
        hz / (usual + 1.0)
    );
    let numbers = [("count", count as f64), ("in_bursts", in_bursts as f64), ("refresh_hz", hz)];
    Some(
        Finding::new(Kind::MissedRefreshes, text, count as f64 * 1e3 / hz, &numbers)
            .marking(misses.iter().map(|it| it.0)),
    )
}

pub(super) fn frames_not_shown(analysis: &Analysis) -> Option<Finding> {
    let (capture, shown) = (&analysis.capture, &analysis.capture.shown);
    let frames: Vec<_> = (0..shown.len()).filter(|&frame| shown[frame] == DisplayTime::Never).collect();
    // A capture's first and last frames often lack a display time.
    if analysis.basis == Basis::FoundGrid || frames.len() < 3 || frames.len() * 50 < shown.len() {
        return None;
    }
    let display = analysis.refresh().map_or(String::new(), |rate| format!(" on {:.0} Hz", rate.hz()));
    let mode = capture.present_mode.as_ref().map_or(String::new(), |mode| format!(" \"{}\"", printable(mode)));
    let despite_vsync =
        format!("vsync is on, but the present mode{mode} drops frames. Try fullscreen with a flip swapchain");
    let cure = if capture.vsync == Some(true) { &despite_vsync } else { "turn vsync on" };
    let (count, all, fps) = (frames.len() as f64, shown.len(), capture.mean_fps());
    let text = format!(
        "It runs {fps:.0} fps{display}, and {count} of {all} frames are never shown. No clock cures this: {cure}, or cap at the display's rate (in Rust, time::Pacer)."
    );
    let harm = count * milliseconds(analysis.median);
    Some(Finding::new(Kind::FramesNotShown, text, harm, &[("count", count), ("fps", fps)]).marking(frames))
}

pub(super) fn uneven_cadence(analysis: &Analysis) -> Option<Finding> {
    let rate = analysis.refresh()?;
    let refreshes = || analysis.capture.display_gaps().map(|gap| (gap.as_secs_f64() * rate.hz()).round().max(1.0));
    let changes = refreshes().zip(refreshes().skip(1)).filter(|(one, next)| one != next).count();
    let count = refreshes().count();
    if changes < 5 || changes * 5 < count {
        return None;
    }
    let (hz, fps, fewer) = (rate.hz(), rate.hz() / mean(refreshes()), mean(refreshes()).floor());
    let (more, cap) = (fewer + 1.0, hz / (fewer + 1.0));
    let text = format!(
        "{fps:.0} fps on {hz:.0} Hz alternates between {fewer} and {more} refreshes a frame, {changes} times in {count} frames: use a variable refresh rate, or cap at {cap:.0} fps (in Rust, time::Pacer)."
    );
    let numbers = [("fps", fps), ("refresh_hz", hz), ("count", changes as f64)];
    Some(Finding::new(Kind::UnevenCadence, text, changes as f64 * milliseconds(rate.period()) / 2.0, &numbers))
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
    let harm = analysis.capture.frame_times.len() as f64 * wait / 100.0;
    Some(Finding::new(Kind::DeepQueue, text, harm, &[("wait_ms", wait), ("frames", wait / gap)]))
}
