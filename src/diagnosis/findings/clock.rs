//! Faults of the game's clock, which a better clock cures.

use super::{Finding, Kind, first_few};
use crate::diagnosis::analysis::{Analysis, Basis};
use crate::diagnosis::capture::quantile;
use crate::frame::milliseconds;
use crate::time::Strategy;
use std::time::Duration;

/// Milliseconds of mean error that nobody could see.
const INVISIBLE: f64 = 0.1;
const FINER_CLOCK: &str = "deltas are whole milliseconds: use a finer clock, and log it with six decimals.";

/// Each step of the game's clock with the length of the frame `lag` rows away, both in seconds. A clamp is right to lose the
/// time of a stall, so stalls are left out.
fn steps_and_frames(analysis: &Analysis, lag: isize) -> impl Iterator<Item = (f64, f64)> {
    let (capture, stall) = (&analysis.capture, (analysis.median * 4).max(Duration::from_millis(30)));
    capture.game_steps.iter().enumerate().filter_map(move |(frame, &step)| {
        let [own, other] = [0, lag].map(|lag| capture.frame_times.get(frame.wrapping_add_signed(lag)));
        Some((step?, other.filter(|_| own.max(other) < Some(&stall))?.as_secs_f64()))
    })
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0_f64), |(sum, count), value| (sum + value, count + 1.0));
    sum / count.max(1.0)
}

/// How far the steps are from `speed` times the frames' lengths, in seconds. Loggers differ in which row gets a step.
fn distance_from_scaled_frames(analysis: &Analysis, speed: f64) -> f64 {
    let distance = |lag| mean(steps_and_frames(analysis, lag).map(|(step, frame)| (step - speed * frame).abs()));
    distance(0).min(distance(-1)).min(distance(1))
}

fn are_whole_multiples(values: impl Iterator<Item = f64>, of: f64, within: f64) -> bool {
    mean(values.map(|value| f64::from((value / of - (value / of).round()).abs() < within))) > 0.95
}

pub(super) fn wrong_speed(analysis: &Analysis) -> Option<Finding> {
    let steps = || steps_and_frames(analysis, 0).map(|(step, _)| step);
    let (game, real) = (steps().sum::<f64>(), steps_and_frames(analysis, 0).map(|(_, frame)| frame).sum::<f64>());
    let (speed, mean_step) = (game / real, mean(steps()));
    if real < 1.0 || (speed - 1.0).abs() <= 0.03 {
        return None;
    }
    // Steps that follow the frames were scaled, and steps that ignore them are fixed. Even frames fit both.
    let (from_scaled, from_fixed) =
        (distance_from_scaled_frames(analysis, speed), mean(steps().map(|step| (step - mean_step).abs())));
    let fits_better = |one: f64, other: f64| other > (2.0 * one).max(3e-4 * mean_step);
    let is_scaled = fits_better(from_scaled, from_fixed);
    let cause = match () {
        _ if is_scaled && (speed - 2.0).abs() < 0.04 => ", in long frames and short: the delta is applied twice.".into(),
        _ if is_scaled => ", in long frames and short: the delta is multiplied by that, or is in the wrong unit.".into(),
        _ if speed < 1.0 && (real - game) < 1e-3 * steps().count() as f64 && are_whole_multiples(steps(), 1e-3, 0.01) => {
            format!(". Its {FINER_CLOCK}")
        }
        _ if fits_better(from_fixed, from_scaled) => {
            ": it moves by a set amount each frame. Multiply each movement by the time that has passed (in Rust, time::GameClock).".into()
        }
        _ => ". Log it again at another frame rate, to tell a set step each frame from a scaled delta.".into(),
    };
    Some(Finding {
        kind: Kind::WrongSpeed,
        text: format!("The game's clock runs at {} times real time{cause}", (speed * 1e3).round() / 1e3),
        numbers: vec![("speed", speed)],
        frames: Vec::new(),
        harm: 1e3 * (game - real).abs(),
    })
}

pub(super) fn jumps(analysis: &Analysis) -> Option<Finding> {
    let jumps = Vec::from_iter(
        analysis.breaks.jumps.iter().filter(|jump| !analysis.capture.is_starting_up(jump.frames.end - 1)),
    );
    let longest = jumps.iter().map(|jump| jump.game).reduce(f64::max)?;
    Some(Finding {
        kind: Kind::ClockJump,
        text: format!(
            "The game jumps {longest:.1} s at once after a pause or a stall, at {}. Clamp the delta to a quarter of a second or less (in Rust, time::GameClock).",
            first_few(jumps.iter().map(|jump| analysis.capture.start_of(jump.frames.start)))
        ),
        numbers: vec![("count", jumps.len() as f64), ("seconds", longest)],
        frames: jumps.iter().map(|jump| jump.frames.end - 1).collect(),
        harm: jumps.iter().map(|jump| 1e3 * jump.game).sum(),
    })
}

/// `has_a_rhythm` means that another finding explains why the frames are uneven.
pub(super) fn jitter(analysis: &Analysis, has_a_rhythm: bool) -> Option<Finding> {
    let has_own_clock = analysis.own_score().is_some();
    // With no grid no winner is known, but a game's clock can still be worse than its raw delta.
    let best = analysis.best().or(has_own_clock.then_some(Strategy::Delta))?;
    let (played, at_best, raw) = (analysis.as_played()?, analysis.score_of(best)?, analysis.score_of(Strategy::Delta)?);
    let is_raw = 1e3 * distance_from_scaled_frames(analysis, 1.0) < INVISIBLE / 2.0;
    let is_worse_than_raw = !is_raw && played.mean_error_ms > 1.5 * raw.mean_error_ms;
    let steps = || steps_and_frames(analysis, 0).map(|(step, _)| step);
    let frames = analysis.capture.frame_times.iter().map(Duration::as_secs_f64);
    let is_coarse =
        if has_own_clock { are_whole_multiples(steps(), 1e-3, 0.01) } else { are_whole_multiples(frames, 1e-3, 0.01) };
    let is_coarse = is_coarse && played.calm_error_ms < 0.8 && played.hitches * 20 < analysis.capture.frame_times.len();

    // Display times that were only estimated are inexact, so the error has to be larger before it is reported.
    let is_guess = analysis.basis != Basis::File && !is_worse_than_raw;
    let least = if is_guess && !is_coarse { (0.025 * milliseconds(analysis.median)).max(0.4) } else { INVISIBLE };
    let overall = (played.mean_error_ms, at_best.mean_error_ms, "");
    // Spikes swell both errors, and must not hide the jitter between them.
    let calm = (played.calm_error_ms, at_best.calm_error_ms, " between the hitches");
    let is_rough = |&(rough, smooth, _): &(f64, f64, &str)| rough > least && rough > 1.5 * smooth;
    let (rough, smooth, when) = [overall, calm].into_iter().find(is_rough).filter(|_| !is_guess || calm.0 > least)?;

    let figures = format!("a mean error of {rough:.2} ms{when}, where {best} gives {smooth:.3} ms");
    let (backward, tick) =
        (steps().filter(|&step| step < 0.0).count(), quantile(steps().filter(|&step| step > 0.0), 0.25));
    let (kind, text) = if is_worse_than_raw && !is_coarse {
        let cause = match () {
            _ if backward > 0 => {
                format!("It goes backward in {backward} frames: look for code that sets or corrects it.")
            }
            _ if are_whole_multiples(steps(), tick, 0.02) => format!(
                "It moves in whole ticks of {:.1} ms: interpolate, by drawing between the last two states (in Rust, time::Interpolated).",
                1e3 * tick
            ),
            _ => "Log the delta where it is measured and where it is used, to see what changes it.".into(),
        };
        (Kind::ClockJitter, format!("The game's clock is less even than the frames: it has {figures}. {cause}"))
    } else if has_a_rhythm && (is_guess || display_follows_the_frames(analysis)) {
        return None;
    } else if is_coarse {
        (Kind::ClockJitter, format!("The clock has {figures}. The {FINER_CLOCK}"))
    } else if display_follows_the_frames(analysis) {
        let cure = "A smooth clock only hides that. Cap the frame rate by deadlines (in Rust, time::Pacer).";
        let cause = "The pacing itself is uneven: the display follows your frames row by row";
        (Kind::UnevenPacing, format!("{cause}. The raw delta has {figures}. {cure}"))
    } else {
        let steadier = if analysis.basis == Basis::FoundGrid { "The frames' grid" } else { "The display" };
        let cure = "Snap the delta to whole refreshes, or average it over a few frames (in Rust, time::DeltaSmoother).";
        (
            Kind::ClockJitter,
            format!("{steadier} is steadier than your deltas: stepping by them gives {figures}. {cure}"),
        )
    };
    // An error that is small beside a frame is harder to see than its size says.
    let plainness = (4.0 * rough / milliseconds(analysis.median)).min(1.0);
    Some(Finding {
        kind,
        text,
        numbers: vec![("mean_error_ms", rough), ("best_mean_error_ms", smooth)],
        frames: Vec::new(),
        harm: (rough - smooth) * plainness * analysis.capture.frame_times.len() as f64,
    })
}

/// Whether each frame stays on the screen for about as long as it took to make.
fn display_follows_the_frames(analysis: &Analysis) -> bool {
    let capture = &analysis.capture;
    let (mut from_its_own, mut from_the_last) = (Duration::ZERO, Duration::ZERO);
    for (times, shown) in capture.frame_times.windows(2).zip(capture.shown.iter().skip(1)) {
        // Any display follows a spike.
        if let Some(gap) = shown.gap().filter(|_| times.iter().all(|&time| time < analysis.median.mul_f64(1.7))) {
            from_its_own += gap.abs_diff(times[1]);
            from_the_last += gap.abs_diff(times[0]);
        }
    }
    analysis.basis == Basis::File && from_its_own * 2 < from_the_last
}
