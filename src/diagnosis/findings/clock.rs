//! Faults of the game's clock, which a better clock cures.

use super::{Finding, Kind, first_few};
use crate::diagnosis::analysis::{Analysis, Basis};
use crate::diagnosis::breaks::ALIKE;
use crate::diagnosis::statistics::{is_near, mean, off_whole, quantile};
use crate::frame::milliseconds;
use std::time::Duration;

/// Nobody could see a mean error of this many milliseconds.
const INVISIBLE: f64 = 0.1;
/// One clock is worse than another if its error is this many times as large.
const WORSE: f64 = 1.5;
/// Rounding to whole milliseconds cannot cause a mean error of more milliseconds than this.
const MOST_FROM_ROUNDING: f64 = 0.8;
const FINER_CLOCK: &str = "deltas are whole milliseconds: use a finer clock, and log it with six decimals.";

/// Each step of the game's clock with the length of the frame `lag` rows away, both in seconds. A clamp is right to
/// lose the time of a stall, so stalls are left out.
fn steps_and_frames(analysis: &Analysis, lag: isize) -> impl Iterator<Item = (f64, f64)> + Clone {
    let (capture, stall) = (&analysis.capture, (analysis.median * 4).max(Duration::from_millis(30)));
    capture.game_steps.iter().enumerate().filter_map(move |(frame, &step)| {
        let [own, other] = [0, lag].map(|lag| capture.frame_times.get(frame.wrapping_add_signed(lag)));
        Some((step?, other.filter(|_| own.max(other) < Some(&stall))?.as_secs_f64()))
    })
}

/// How far the steps are from `speed` times the frames' lengths, in seconds. Loggers differ in which row gets a step.
fn distance_from_scaled_frames(analysis: &Analysis, speed: f64) -> f64 {
    let distance = |lag| mean(steps_and_frames(analysis, lag).map(|(step, frame)| (step - speed * frame).abs()));
    distance(0).min(distance(-1)).min(distance(1))
}

/// Whether nineteen in twenty of these times are multiples of `unit`, to within this share of it.
fn are_multiples(seconds: impl Iterator<Item = f64>, unit: f64, share: f64) -> bool {
    mean(seconds.map(|time| f64::from(off_whole(time / unit) < share))) > 0.95
}

pub(super) fn wrong_speed(analysis: &Analysis) -> Option<Finding> {
    let steps = steps_and_frames(analysis, 0).map(|(step, _)| step);
    let (game, real) = (steps.clone().sum::<f64>(), steps_and_frames(analysis, 0).map(|(_, frame)| frame).sum::<f64>());
    let (speed, mean_step) = (game / real, mean(steps.clone()));
    if real < 1.0 || is_near(speed, 1.0, ALIKE) {
        return None;
    }
    // Steps that follow the frames were scaled, and steps that ignore them are fixed. Even frames fit both.
    let from_scaled = distance_from_scaled_frames(analysis, speed);
    let from_fixed = mean(steps.clone().map(|step| (step - mean_step).abs()));
    let fits_better = |one: f64, other: f64| other > (2.0 * one).max(3e-4 * mean_step);
    let loses_under_a_millisecond = speed < 1.0 && real - game < 1e-3 * steps.clone().count() as f64;
    let cause = match fits_better(from_scaled, from_fixed) {
        true if is_near(speed, 2.0, 0.02) => ", in long frames and short: the delta is applied twice.",
        true => ", in long frames and short: the delta is multiplied by that, or is in the wrong unit.",
        false if loses_under_a_millisecond && are_multiples(steps, 1e-3, 0.01) => &format!(". Its {FINER_CLOCK}"),
        false if fits_better(from_fixed, from_scaled) => {
            ": it moves by a set amount each frame. Multiply each movement by the time that has passed (in Rust, time::GameClock)."
        }
        false => ". Log it again at another frame rate, to tell a set step each frame from a scaled delta.",
    };
    let text = format!("The game's clock runs at {} times real time{cause}", (speed * 1e3).round() / 1e3);
    Some(Finding::new(Kind::WrongSpeed, text, 1e3 * (game - real).abs(), &[("speed", speed)]))
}

pub(super) fn jumps(Analysis { capture, breaks, .. }: &Analysis) -> Option<Finding> {
    let jumps = Vec::from_iter(breaks.jumps.iter().filter(|jump| !capture.is_starting_up(jump.frames.end - 1)));
    let longest = jumps.iter().map(|jump| jump.game).reduce(f64::max)?;
    let text = format!(
        "The game jumps {longest:.1} s at once after a pause or a stall, at {}. Clamp the delta to a quarter of a second or less (in Rust, time::GameClock).",
        first_few(jumps.iter().map(|jump| capture.start_of(jump.frames.start)))
    );
    let harm = jumps.iter().map(|jump| 1e3 * jump.game).sum();
    let finding = Finding::new(Kind::ClockJump, text, harm, &[("count", jumps.len() as f64), ("seconds", longest)]);
    Some(finding.marking(jumps.iter().map(|jump| jump.frames.end - 1)))
}

/// `has_a_rhythm` means that another finding explains why the frames are uneven.
pub(super) fn jitter(analysis: &Analysis, has_a_rhythm: bool) -> Option<Finding> {
    let (played, raw, frames) = (analysis.as_played(), analysis.raw_score(), &analysis.capture.frame_times);
    // With no grid no winner is known, but a game's clock can still be worse than its raw delta.
    let best = analysis.best().or(analysis.own_score().and(Some(raw)))?;
    let steps_by_raw_delta = 1e3 * distance_from_scaled_frames(analysis, 1.0) < INVISIBLE / 2.0;
    let is_worse_than_raw = !steps_by_raw_delta && played.mean_error_ms > WORSE * raw.mean_error_ms;
    let is_rounded = match analysis.own_score() {
        Some(_) => are_multiples(steps_and_frames(analysis, 0).map(|(step, _)| step), 1e-3, 0.01),
        None => are_multiples(frames.iter().map(Duration::as_secs_f64), 1e-3, 0.01),
    };
    let is_from_rounding =
        is_rounded && played.calm_error_ms < MOST_FROM_ROUNDING && played.hitches * 20 < frames.len();

    // Display times that were only estimated are inexact, so the error has to be larger before it is reported.
    let is_guess = analysis.basis != Basis::File && !is_worse_than_raw;
    let least = if is_guess && !is_from_rounding { (milliseconds(analysis.median) / 40.0).max(0.4) } else { INVISIBLE };
    let overall = (played.mean_error_ms, best.mean_error_ms, "");
    // Spikes swell both errors, and must not hide the jitter between them.
    let calm = (played.calm_error_ms, best.calm_error_ms, " between the hitches");
    let is_rough = |&(rough, smooth, _): &(f64, f64, &str)| rough > least && rough > WORSE * smooth;
    let (rough, smooth, when) = [overall, calm].into_iter().find(is_rough).filter(|_| !is_guess || calm.0 > least)?;

    let figures = format!("a mean error of {rough:.2} ms{when}, where {} gives {smooth:.3} ms", best.name());
    let mut kind = Kind::ClockJitter;
    let text = if is_worse_than_raw && !is_from_rounding {
        format!("The game's clock is less even than the frames: it has {figures}. {}", why_uneven(analysis))
    } else if has_a_rhythm && (is_guess || display_follows_the_frames(analysis)) {
        return None;
    } else if is_from_rounding {
        format!("The clock has {figures}. The {FINER_CLOCK}")
    } else if display_follows_the_frames(analysis) {
        kind = Kind::UnevenPacing;
        let cure = "A smooth clock only hides that. Cap the frame rate by deadlines (in Rust, time::Pacer).";
        format!(
            "The pacing itself is uneven: the display follows your frames row by row. The raw delta has {figures}. {cure}"
        )
    } else {
        let steadier = if analysis.basis == Basis::FoundGrid { "The frames' grid" } else { "The display" };
        let cure = "Snap the delta to whole refreshes, or average it over a few frames (in Rust, time::DeltaSmoother).";
        format!("{steadier} is steadier than your deltas: stepping by them gives {figures}. {cure}")
    };
    // An error that is small beside a frame is harder to see than its size says.
    let harm = (rough - smooth) * (4.0 * rough / milliseconds(analysis.median)).min(1.0) * frames.len() as f64;
    Some(Finding::new(kind, text, harm, &[("mean_error_ms", rough), ("best_mean_error_ms", smooth)]))
}

/// The cause and the cure of a game's clock that is less even than its frames.
fn why_uneven(analysis: &Analysis) -> String {
    let steps = steps_and_frames(analysis, 0).map(|(step, _)| step);
    let tick = quantile(steps.clone().filter(|&step| step > 0.0), 0.25);
    match steps.clone().filter(|&step| step < 0.0).count() {
        0 if are_multiples(steps, tick, 0.02) => format!(
            "It moves in whole ticks of {:.1} ms: interpolate, by drawing between the last two states (in Rust, time::Interpolated).",
            1e3 * tick
        ),
        0 => "Log the delta where it is measured and where it is used, to see what changes it.".into(),
        backward => format!("It goes backward in {backward} frames: look for code that sets or corrects it."),
    }
}

/// Whether each frame stays on the screen for about as long as it took to make.
fn display_follows_the_frames(&Analysis { ref capture, basis, median, .. }: &Analysis) -> bool {
    let (mut from_its_own, mut from_the_last) = (Duration::ZERO, Duration::ZERO);
    for (times, shown) in capture.frame_times.windows(2).zip(capture.shown.iter().skip(1)) {
        // Any display follows a spike, so spikes are left out.
        if let Some(gap) = shown.gap().filter(|_| times.iter().all(|&time| time < median.mul_f64(1.7))) {
            from_its_own += gap.abs_diff(times[1]);
            from_the_last += gap.abs_diff(times[0]);
        }
    }
    basis == Basis::File && from_its_own * 2 < from_the_last
}
