//! Frames that are too much work, for a while or all the time.

use super::{Finding, Kind, clues};
use crate::diagnosis::analysis::Analysis;
use crate::diagnosis::capture::{Capture, FrameDetails};
use crate::diagnosis::grid::Grid;
use crate::diagnosis::statistics::{mean, median};
use crate::frame::milliseconds;
use std::ops::Range;
use std::time::Duration;

/// The rate that a game should reach, and that a cap was probably meant for, where the display is not known.
pub(super) const USUAL_HZ: f64 = 60.0;
pub(super) const PARTS: usize = 20;

/// A second or more in which the frames are slower than in the rest of the capture.
pub(super) struct Stretch {
    pub frames: Range<usize>,
    pub median: Duration,
}

/// `stretches` are in order.
pub(super) fn stretch_at(stretches: &[Stretch], frame: usize) -> Option<&Stretch> {
    let next = stretches.partition_point(|stretch| stretch.frames.end <= frame);
    stretches.get(next).filter(|stretch| stretch.frames.contains(&frame))
}

pub(super) fn slow_stretches(analysis: &Analysis) -> Vec<Stretch> {
    const SLOW: f64 = 1.3;
    const FEWEST_SLOW_FRAMES: usize = 8;
    /// This many good frames in a row end a stretch.
    const RECOVERY: usize = 5;
    let (capture, all) = (&analysis.capture, &analysis.capture.frame_times);
    let slow_frames = Vec::from_iter((0..all.len()).filter(|&frame| all[frame] > analysis.median.mul_f64(SLOW)));
    let total: Duration = all.iter().sum();
    let stretch = |slow: &[usize]| {
        let frames = slow[0]..slow[slow.len() - 1] + 1;
        let times = &all[frames.clone()];
        let (inside, median) = (times.iter().sum::<Duration>(), median(times.iter().copied()));
        let mean_outside = (total - inside).as_secs_f64() / (all.len() - times.len()) as f64;
        let stands_out =
            times.len() * 10 < all.len() * 9 && inside.as_secs_f64() / times.len() as f64 > SLOW * mean_outside;
        // The frames wobble as they recover, which is no longer part of the stretch.
        let recovering = times.iter().rev().take_while(|&&time| time < median.mul_f64(0.9)).count();
        let stretch = Stretch { frames: frames.start..frames.end - recovering, median };
        (stands_out && capture.length_of(frames).as_secs() >= 1).then_some(stretch)
    };
    let groups = slow_frames.chunk_by(|one, next| next - one <= RECOVERY);
    groups.filter(|group| group.len() >= FEWEST_SLOW_FRAMES).filter_map(stretch).collect()
}

/// A usual frame time. It is the median, which ignores a stall, unless that is far from the mean, as it is when short
/// and long frames take turns.
pub(super) fn typical(times: &[Duration]) -> Duration {
    let median = median(times.iter().copied());
    let mean = times.iter().map(|&time| time.min(median * 3)).sum::<Duration>().div_f64(times.len() as f64);
    if median.abs_diff(mean) < mean / 10 { median } else { mean }
}

/// Divides the capture into parts of equal length, each with its frames and their typical length.
pub(super) fn parts_of(capture: &Capture) -> Vec<(Range<usize>, Duration)> {
    let (length, mut parts) = (capture.length(), Vec::<Range<usize>>::new());
    for (frame, (start, _)) in capture.frames().enumerate() {
        let is_due = start - capture.start >= length.mul_f64(parts.len() as f64 / PARTS as f64);
        match parts.last_mut() {
            Some(part) if !is_due || part.len() < 5 => part.end += 1,
            _ => parts.push(frame..frame + 1),
        }
    }
    parts.into_iter().map(|part| (part.clone(), typical(&capture.frame_times[part]))).collect()
}

pub(super) fn slow_stretch(analysis: &Analysis, stretches: &[Stretch]) -> Option<Finding> {
    let (capture, count) = (&analysis.capture, stretches.len());
    let all = || stretches.iter().map(|stretch| stretch.frames.clone());
    let longest = all().max_by_key(|frames| capture.length_of(frames.clone()))?;
    let elsewhere = if longest.start > 0 { 0..longest.start } else { longest.end..capture.frame_times.len() };
    let rising = clues::rising_columns(capture, &parts_of(capture), [&elsewhere, &longest]);
    let cure = match clues::column_with_the_excess(analysis, std::slice::from_ref(&longest)) {
        Some(column) => column + ": give that job less to do",
        None if !rising.is_empty() => rising + ": make that cheaper, or have less of it",
        None => "Log the time of each job in that scene, to see which one needs less to do".into(),
    };
    let [fps, usual] =
        [typical(&capture.frame_times[longest.clone()]), analysis.median].map(|time| 1e3 / milliseconds(time));
    let [from, seconds] = [capture.start_of(longest.start), capture.length_of(longest)].map(|time| time.as_secs_f64());
    let others = if count > 1 { format!(", the longest of {count} such") } else { String::new() };
    let text = format!(
        "{seconds:.1} s at {fps:.0} fps from {from:.1} s{others}, where the rest runs at {usual:.0}. No clock cures this. {cure}."
    );
    let harm = milliseconds(all().map(|frames| capture.length_of(frames)).sum()) * (1.0 - fps / usual);
    let numbers = [("count", count as f64), ("at_s", from), ("seconds", seconds), ("fps", fps), ("usual_fps", usual)];
    Some(Finding::new(Kind::SlowStretch, text, harm, &numbers).marking(all().flatten()))
}

/// Finds whether the GPU, or else the CPU, is busy all the time and holds the frame rate down.
pub(super) fn busy_processor(Analysis { capture, grid, median, .. }: &Analysis) -> Option<Finding> {
    const FULLY_BUSY: f64 = 0.95;
    let share_of_time = |busy: fn(&FrameDetails) -> Option<f32>| {
        let known =
            || capture.details.iter().zip(&capture.frame_times).filter_map(|(it, &time)| Some((busy(it)?, time)));
        let share = mean(known().map(|(busy, _)| busy.into())) / mean(known().map(|(_, time)| milliseconds(time)));
        (share >= FULLY_BUSY).then_some(share.min(1.0))
    };
    // The capture tools count a game's own sleep as work, and 30 fps is the usual cap.
    let is_capped = grid.is_some_and(|grid| (grid.rate().hz() - 30.0).abs() < 0.1);
    let (kind, processor, share, cure) = match share_of_time(|details| details.gpu_busy) {
        Some(share) => (Kind::GpuBound, "GPU", share, "Give it less to do: a lower resolution, or cheaper effects."),
        None => {
            let cure = "Profile the game's update and its draw calls. A sleep of its own counts as busy too.";
            (Kind::CpuBound, "CPU", share_of_time(|details| details.cpu_busy).filter(|_| !is_capped)?, cure)
        }
    };
    let (fps, wanted) = (capture.mean_fps(), if let Some(Grid::Display(rate)) = grid { rate.hz() } else { USUAL_HZ });
    let text = format!(
        "The {processor} is busy for {:.0}% of the time, at {fps:.0} fps of {wanted:.0}. No clock cures this. {cure}",
        100.0 * share
    );
    // A stall lowers the mean rate and has a finding of its own, so the median frame must be slow too.
    let suffers = fps < 0.97 * wanted && median.as_secs_f64() * wanted > 1.02;
    let harm = milliseconds(capture.length()) * (1.0 - fps / wanted);
    suffers.then(|| Finding::new(kind, text, harm, &[("busy", share), ("fps", fps)]))
}
