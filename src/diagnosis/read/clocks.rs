//! The columns with readings of a clock: the game's own, or one of real time.

use super::Unit;
use crate::diagnosis::Capture;
use crate::diagnosis::statistics::{mean, quantile};
use crate::files::text::LONGEST;
use std::time::Duration;

/// A clock that goes back by more seconds than this has been started anew.
const RESTART: f64 = 0.25;

/// The seconds in one unit of a clock. Unless it is named, that is the power of 1,000 that is nearest to `guess`.
fn seconds_a_unit(unit: Option<Unit>, guess: f64) -> f64 {
    unit.map_or(libm::pow(1e3, (libm::log10(guess) / 3.0).round()), |unit| unit.nanos() / 1e9)
}

/// `readings` has one for the start of the first frame and one for the end of each, and NaN where a row has none.
pub(super) fn add_game_clock(capture: &mut Capture, readings: &[f64], unit: Option<Unit>) {
    let steps = || readings.windows(2).map(|pair| pair[1] - pair[0]);
    let (known, mean_frame) = (|| steps().filter(|step| step.is_finite()), capture.mean_fps().recip());
    let [forward, backward] = [1.0, -1.0].map(|sign| known().filter(|step| sign * step > 0.0).count());
    if backward * 10 < forward || mean(known()) > 0.1 * mean(known().map(f64::abs)) {
        let scale = seconds_a_unit(unit, mean_frame / mean(known().map(|step| step.max(0.0))));
        let possible = -RESTART.max(4.0 * mean_frame)..LONGEST.as_secs_f64();
        capture.game_steps = steps().map(|step| Some(step * scale).filter(|step| possible.contains(step))).collect();
    } else if known().next().is_some() {
        let frames_a_reading = mean(readings.iter().copied().filter(|reading| reading.is_finite())) / mean_frame;
        let holds_deltas = [1.0, 1e3].iter().any(|scale| (0.3..3.0).contains(&(frames_a_reading / scale)));
        let fault = if holds_deltas { "seems to hold each frame's delta" } else { "never moves on" };
        let fault = if backward > 9 * forward { "runs backward" } else { fault };
        capture.doubts.push(format!("the game's clock {fault}, so it cannot be checked; log the sum of the deltas"));
        capture.has_broken_game_clock = true;
    }
}

/// Checks the frame times against `readings` of real time, one for each row. They may show that the rows are only
/// samples, or that the column holds the game's own deltas, which are fixed, clamped or smoothed.
pub(super) fn check_real_time(capture: &mut Capture, readings: &[f64], unit: Option<Unit>, is_mangohud: bool) {
    let written = || readings.windows(2).map(|pair| pair[1] - pair[0]);
    let middle = quantile(written().filter(|&step| step >= 0.0), 0.5);
    let steps = || written().map(|step| if step >= 0.0 { step } else { middle });
    let deltas = || capture.frame_times.iter().map(Duration::as_secs_f64);
    let scale = seconds_a_unit(unit, mean(deltas()) / mean(steps()));
    let (length, every, usual_step) = (scale * steps().sum::<f64>(), 1e3 * scale * mean(steps()), scale * middle);
    if !(is_mangohud || readings.is_sorted()) || !(1e-9..LONGEST.as_secs_f64()).contains(&length) {
        return;
    }
    let is_fixed = !is_mangohud && quantile(deltas(), 0.0) == quantile(deltas(), 0.99);
    // A reading that is late in one row is made up for in the next, so only time that is lost for good counts.
    let lost = steps().zip(deltas().skip(1)).map(|(step, delta)| scale * step - delta).sum::<f64>();
    let disagrees = (if is_fixed { lost.abs() } else { lost }) > 2.0 * usual_step;
    // Readings that were rounded coarsely would make even frames look uneven.
    let is_fine = scale * quantile(steps(), 0.1) > 0.7 * quantile(deltas(), 0.1).min(usual_step);
    // Rows that are further apart than their frames are long are samples. A slow game also outlasts a fixed delta.
    if usual_step > quantile(deltas(), 0.5) * if is_fixed { 5.0 } else { 1.5 } {
        let sums = [0.0].into_iter().chain(steps()).scan(0.0, |sum, step| Some(*sum + step).inspect(|it| *sum = *it));
        capture.sampled_at = sums.map(|now| Duration::from_secs_f64(now * scale)).collect();
        let (logger, cure) = if is_mangohud { ("MangoHud", "; set log_interval=0") } else { ("the game", "") };
        capture.doubts.push(format!("{logger} logged one sample each {every:.0} ms, not every frame{cure}"));
    } else if disagrees && is_fine && !is_mangohud {
        capture.game_steps = deltas().map(Some).collect();
        capture.frame_times.splice(1.., steps().map(|step| Duration::from_secs_f64(step * scale)));
        capture.doubts.push("the deltas do not add up to the timestamps, so they are taken as the game's clock".into());
    }
}
