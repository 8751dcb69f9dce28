//! Frames that are too much work, for a while or all the time.

use super::{Finding, Kind, clues};
use crate::diagnosis::analysis::Analysis;
use crate::diagnosis::capture::{FrameDetails, median};
use crate::diagnosis::grid::Grid;
use crate::frame::milliseconds;
use std::ops::Range;
use std::time::Duration;

pub(super) struct Stretch {
    pub frames: Range<usize>,
    times: Range<Duration>,
    pub median: Duration,
}

impl Stretch {
    fn length(&self) -> Duration {
        self.times.end.saturating_sub(self.times.start)
    }
}

/// `stretches` are in order.
pub(super) fn stretch_at(stretches: &[Stretch], frame: usize) -> Option<&Stretch> {
    let next = stretches.partition_point(|stretch| stretch.frames.end <= frame);
    stretches.get(next).filter(|stretch| stretch.frames.contains(&frame))
}

/// Seconds on end in which the frames are slower than in the rest of the capture.
pub(super) fn slow_stretches(analysis: &Analysis) -> Vec<Stretch> {
    const SLOW: f64 = 1.3;
    const SHORTEST: Duration = Duration::from_secs(1);
    const FEWEST_SLOW_FRAMES: usize = 8;
    /// This many good frames in a row end one.
    const RECOVERY: usize = 5;
    let (capture, slow) = (&analysis.capture, analysis.median.mul_f64(SLOW));
    let (all_frames, all_time) = (capture.frame_times.len(), capture.frame_times.iter().sum::<Duration>());
    let counts = |stretch: &Stretch| {
        let times = &capture.frame_times[stretch.frames.clone()];
        let inside: Duration = times.iter().sum();
        let mean_outside = (all_time - inside).as_secs_f64() / (all_frames - times.len()) as f64;
        stretch.length() >= SHORTEST
            && times.len() * 10 < all_frames * 9
            && times.iter().filter(|&&time| time > slow).count() >= FEWEST_SLOW_FRAMES
            && inside.as_secs_f64() / times.len() as f64 > SLOW * mean_outside
    };
    let (mut stretches, mut open) = (Vec::new(), None::<Stretch>);
    for (frame, (start, time)) in capture.frames().enumerate().filter(|(_, (_, time))| *time > slow) {
        stretches.extend(open.take_if(|open| frame >= open.frames.end + RECOVERY).filter(counts));
        let stretch = open.get_or_insert(Stretch { frames: frame..frame, times: start..start, median: time });
        (stretch.frames.end, stretch.times.end) = (frame + 1, start + time);
    }
    stretches.extend(open.filter(counts));
    for stretch in &mut stretches {
        let times = &capture.frame_times[stretch.frames.clone()];
        stretch.median = median(times.iter().copied());
        // The frames wobble as they recover, which is no longer part of it.
        for time in times.iter().rev().take_while(|&&time| time < stretch.median.mul_f64(0.9)) {
            (stretch.frames.end, stretch.times.end) = (stretch.frames.end - 1, stretch.times.end.saturating_sub(*time));
        }
    }
    stretches
}

/// A usual frame time. It is the median, which ignores a stall, unless that is far from the mean, as it is when short
/// and long frames take turns.
pub(super) fn typical(times: &[Duration]) -> Duration {
    let median = median(times.iter().copied());
    let mean = times.iter().map(|&time| time.min(median * 3)).sum::<Duration>().div_f64(times.len() as f64);
    if median.abs_diff(mean) < mean / 10 { median } else { mean }
}

pub(super) fn slow_stretch(analysis: &Analysis, stretches: &[Stretch]) -> Option<Finding> {
    let (capture, longest) = (&analysis.capture, stretches.iter().max_by_key(|stretch| stretch.length())?);
    let cure = match clues::column_with_the_excess(
        capture,
        std::slice::from_ref(&longest.frames),
        milliseconds(analysis.median),
    ) {
        Some(column) => column + ": give that job less to do",
        None => "Log the time of each job in that scene, to see which one needs less to do".into(),
    };
    let [fps, usual_fps] =
        [typical(&capture.frame_times[longest.frames.clone()]), analysis.median].map(|time| time.as_secs_f64().recip());
    let (from, seconds) = (longest.times.start.as_secs_f64(), longest.length().as_secs_f64());
    let others = if stretches.len() > 1 { format!(", the longest of {} such", stretches.len()) } else { String::new() };
    let lost = |stretch: &Stretch| milliseconds(stretch.length()) * (1.0 - fps / usual_fps);
    Some(Finding {
        kind: Kind::SlowStretch,
        text: format!(
            "{seconds:.1} s at {fps:.0} fps from {from:.1} s{others}, where the rest runs at {usual_fps:.0}. No clock cures this. {cure}."
        ),
        numbers: vec![
            ("count", stretches.len() as f64),
            ("at_s", from),
            ("seconds", seconds),
            ("fps", fps),
            ("usual_fps", usual_fps),
        ],
        frames: stretches.iter().flat_map(|stretch| stretch.frames.clone()).collect(),
        harm: stretches.iter().map(lost).sum(),
    })
}

pub(super) fn gpu_bound(analysis: &Analysis) -> Option<Finding> {
    let cure = "Give it less to do: a lower resolution, or cheaper effects.";
    bound(analysis, Kind::GpuBound, ("GPU", cure), |details| details.gpu_busy)
}

pub(super) fn cpu_bound(analysis: &Analysis) -> Option<Finding> {
    // The capture tools count a game's own sleep as work, and this is the usual cap.
    let is_capped_at_30 = analysis.grid.is_some_and(|grid| (grid.rate().hz() - 30.0).abs() < 0.1);
    let cure = "Profile the game's update and its draw calls. A sleep of its own counts as busy too.";
    bound(analysis, Kind::CpuBound, ("CPU", cure), |details| details.cpu_busy).filter(|_| !is_capped_at_30)
}

fn bound(
    analysis: &Analysis,
    kind: Kind,
    (processor, cure): (&str, &str),
    busy: fn(&FrameDetails) -> Option<f32>,
) -> Option<Finding> {
    const FULLY_BUSY: f64 = 0.95;
    /// What a game should reach, where its display is not known.
    const USUAL_FPS: f64 = 60.0;
    let capture = &analysis.capture;
    let (mut busy_ms, mut all_ms) = (0.0, 0.0);
    for (details, &time) in capture.details.iter().zip(&capture.frame_times) {
        if let Some(busy) = busy(details) {
            (busy_ms, all_ms) = (busy_ms + f64::from(busy), all_ms + milliseconds(time));
        }
    }
    let wanted = if let Some(Grid::Display(rate)) = analysis.grid { rate.hz() } else { USUAL_FPS };
    let (share, fps) = ((busy_ms / all_ms).clamp(0.0, 1.0), capture.mean_fps());
    // A stall lowers the mean, and has a finding of its own.
    let suffers = fps < 0.97 * wanted && analysis.median.as_secs_f64() * wanted > 1.02;
    (share >= FULLY_BUSY && suffers).then(|| Finding {
        kind,
        text: format!(
            "The {processor} is busy for {:.0}% of the time, at {fps:.0} fps of {wanted:.0}. No clock cures this. {cure}",
            100.0 * share
        ),
        numbers: vec![("busy", share), ("fps", fps)],
        frames: Vec::new(),
        harm: all_ms * (1.0 - fps / wanted),
    })
}
