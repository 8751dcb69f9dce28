//! What can be read, but is probably not what it seems.

use crate::diagnosis::capture::{Capture, DisplayTime};
use crate::diagnosis::statistics::median;
use crate::files::text::LONGEST;
use crate::frame::milliseconds;
use std::time::Duration;

/// Why a bare list may not be frame times in milliseconds, and the options that settle it.
pub(super) fn about_a_list(capture: &Capture, are_timestamps: bool) -> Option<String> {
    let times = Some(&capture.frame_times).filter(|times| times.len() >= 5)?;
    let rises = || times.windows(2).filter(|pair| pair[1] > pair[0]).map(|pair| pair[1] - pair[0]);
    let only_rise = !are_timestamps && times.is_sorted() && rises().count() * 10 >= (times.len() - 1) * 9;
    let usual = milliseconds(if only_rise { median(rises()) } else { capture.median_frame_time() });
    let (unit, name) = match usual {
        1e-9..0.2 => ("s", "seconds"),
        1500.0..1e6 => ("us", "microseconds"),
        1e6.. => ("ns", "nanoseconds"),
        _ => ("ms", "milliseconds"),
    };
    let doubt = match only_rise {
        true => format!("the values only rise, as timestamps in {name} do; give compare --timestamps --unit {unit}"),
        false => format!("the median frame is {usual}, so the values are probably {name}; give compare --unit {unit}"),
    };
    (only_rise || unit != "ms").then_some(doubt)
}

pub(super) fn about_display_times(capture: &Capture) -> Option<String> {
    let (frames, display) = (capture.length(), capture.shown.iter().filter_map(|shown| shown.gap()).sum::<Duration>());
    let is_known = !capture.shown.is_empty() && !capture.shown.contains(&DisplayTime::Unknown);
    // The two start and end at different frames.
    let slack = frames / 10 + capture.p99_frame_time() * 3;
    (is_known && frames.abs_diff(display) > slack).then(|| {
        let [frames, display] = [frames, display].map(|time| time.as_secs_f64());
        format!("the frame times add up to {frames:.2} s, but the display times to {display:.2} s, so they cannot be trusted, and are left out")
    })
}

/// Dates the samples of a log that MangoHud did not write for every frame. `elapsed` is its clock, in nanoseconds.
pub(super) fn check_sampling(capture: &mut Capture, elapsed: &[f64]) {
    let [first, .., last] = *elapsed else { return };
    let (seconds, rows) = ((last - first) / 1e9, capture.frame_times.len());
    if seconds > 1.5 * capture.length().as_secs_f64() && seconds < LONGEST.as_secs_f64() {
        if elapsed.len() == rows && elapsed.is_sorted() {
            capture.sampled_at = elapsed.iter().map(|now| Duration::from_nanos((now - first) as u64)).collect();
        }
        let every = seconds * 1e3 / (rows - 1).max(1) as f64;
        capture
            .doubts
            .push(format!("MangoHud logged one sample each {every:.0} ms, not every frame; set log_interval=0"));
    }
}

/// A generated frame is presented straight after the one that it was made from.
pub(super) fn about_frame_generation(capture: &Capture) -> Option<String> {
    let times = &capture.frame_times;
    let mean = times.iter().sum::<Duration>() / times.len().max(1) as u32;
    let instant_frames = times.iter().filter(|&&time| time < mean / 8).count();
    (times.len() >= 20 && instant_frames * 5 >= times.len() * 2).then(|| {
        format!(
            "{instant_frames} of {} frames take almost no time, as with frame generation, and the file does not say which are generated; the scores are not the game's. Capture with PresentMon's FrameType column, or with generation off",
            times.len()
        )
    })
}
