//! What can be read, but is probably not what it seems.

use crate::diagnosis::capture::{Capture, DisplayTime};
use crate::diagnosis::statistics::median;
use crate::frame::milliseconds;
use std::time::Duration;

/// Why a bare list may not be frame times in milliseconds, and the options that settle it.
pub(super) fn about_a_list(capture: &Capture, are_timestamps: bool) -> Option<String> {
    let times = Some(&capture.frame_times).filter(|times| times.len() >= 5)?;
    let rises = || times.windows(2).filter(|pair| pair[1] > pair[0]).map(|pair| pair[1] - pair[0]);
    let only_rise = !are_timestamps && times.is_sorted() && rises().count() * 10 >= (times.len() - 1) * 9;
    let usual = milliseconds(if only_rise { median(rises()) } else { median(times.iter().copied()) });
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

/// A generated frame is presented straight after the one that it was made from.
pub(super) fn about_frame_generation(capture: &Capture) -> Option<String> {
    let (count, fps) = (capture.frame_times.len(), capture.mean_fps());
    let instant = capture.frame_times.iter().filter(|time| time.as_secs_f64() * fps < 1.0 / 8.0).count();
    let cure = "Capture with PresentMon's FrameType column, or with generation off";
    let doubt = format!(
        "{instant} of {count} frames take almost no time, as with frame generation, and the file does not say which are generated; the scores are not the game's. {cure}"
    );
    (count >= 20 && instant * 5 >= count * 2).then_some(doubt)
}
