//! The column with readings of the game's own clock.

use super::Unit;
use crate::diagnosis::Capture;
use crate::files::text::LONGEST;

/// A clock that goes back by more seconds than this has been started anew.
const RESTART: f64 = 0.25;

/// `readings` has one for the start of the first frame and one for the end of each, and NaN where a row has none.
pub(super) fn give_to(capture: &mut Capture, readings: &[f64], unit: Option<Unit>) {
    let steps = || readings.windows(2).map(|pair| pair[1] - pair[0]);
    let known = || steps().filter(|step| step.is_finite());
    let count = known().count() as f64;
    let mean_frame = capture.mean_fps().recip();
    let [forward, backward] = [1.0, -1.0].map(|sign| known().filter(|step| sign * step > 0.0).count());
    let travel: f64 = known().map(f64::abs).sum();
    if count == 0.0 {
        return;
    }
    if backward * 10 >= forward && known().sum::<f64>() <= 0.1 * travel {
        let mean_reading = readings.iter().filter(|reading| reading.is_finite()).sum::<f64>() / count;
        let fault = match () {
            _ if backward > 9 * forward => "runs backward",
            _ if [1.0, 1e3].iter().any(|scale| (0.3..3.0).contains(&(mean_reading / mean_frame / scale))) => {
                "seems to hold each frame's delta"
            }
            _ => "never moves on",
        };
        capture.doubts.push(format!("the game's clock {fault}, so it cannot be checked; log the sum of the deltas"));
        capture.has_broken_game_clock = true;
        return;
    }
    let rise = known().filter(|&step| step > 0.0).sum::<f64>() / count;
    let seconds_a_unit =
        unit.map_or(libm::pow(1e3, (libm::log10(mean_frame / rise) / 3.0).round()), |unit| unit.nanos() / 1e9);
    let possible = -RESTART.max(4.0 * mean_frame)..LONGEST.as_secs_f64();
    capture.game_steps =
        steps().map(|step| Some(step * seconds_a_unit).filter(|step| possible.contains(step))).collect();
}
