//! Faults of the game's clock, which a better clock cures.

use super::{Finding, Kind};
use crate::diagnosis::analysis::{Analysis, Basis};
use crate::frame::milliseconds;
use crate::time::Strategy;
use std::time::Duration;

/// Milliseconds of mean error that nobody could see.
const INVISIBLE: f64 = 0.1;

pub(super) fn wrong_speed(analysis: &Analysis) -> Option<Finding> {
    const SHORTEST: Duration = Duration::from_secs(1);
    const TOLERANCE: f64 = 0.03;
    // A clamp is right to lose the time of a stall.
    let stall = (analysis.median * 4).max(Duration::from_millis(30));
    let (mut game, mut real) = (Duration::ZERO, Duration::ZERO);
    for (step, &time) in analysis.capture.game_steps.iter().zip(&analysis.capture.frame_times) {
        if let Some(step) = step.filter(|_| time < stall) {
            (game, real) = (game + step, real + time);
        }
    }
    let speed = game.div_duration_f64(real);
    (real >= SHORTEST && (speed - 1.0).abs() > TOLERANCE).then(|| Finding {
        kind: Kind::WrongSpeed,
        text: format!(
            "game_s runs at {} times real time, as when a game moves by a set amount each frame. Unless you meant it, step by the time that has passed: time::GameClock does.",
            format!("{speed:.2}").trim_end_matches('0').trim_end_matches('.')
        ),
        numbers: vec![("speed", speed)],
        frames: Vec::new(),
        harm: milliseconds(game.abs_diff(real)),
    })
}

pub(super) fn jitter(analysis: &Analysis) -> Option<Finding> {
    let has_own_clock = analysis.own_score().is_some();
    // With no grid no winner is known, but a game's clock can still be worse than its raw delta.
    let best = analysis.best().or(has_own_clock.then_some(Strategy::Delta))?;
    let (played, at_best) = (analysis.as_played()?, analysis.score_of(best)?);
    // Spikes swell both errors, and must not hide the jitter between them.
    let overall = (played.mean_error_ms, at_best.mean_error_ms, "");
    let calm = (played.calm_error_ms, at_best.calm_error_ms, " between the hitches");
    let is_rough = |&(rough, smooth, _): &(f64, f64, &str)| rough > INVISIBLE && rough > 1.5 * smooth;
    let (rough, smooth, when) = [overall, calm].into_iter().find(is_rough)?;
    let figures = format!("a mean error of {rough:.2} ms{when}, and {best} gives {smooth:.3} ms");
    let if_done = if has_own_clock { "" } else { " If you do already, only a capture with game_s can show it." };
    let cure =
        format!("Smooth the delta with time::DeltaSmoother, or step by time::GameClock with Strategy::{best:?}.");
    let is_worse_than_raw =
        analysis.score_of(Strategy::Delta).is_some_and(|raw| played.mean_error_ms > 1.5 * raw.mean_error_ms);
    let (kind, text) = if is_worse_than_raw {
        let cure = "If it steps in whole ticks, draw between them: time::GameClock with time::Interpolated.";
        (Kind::ClockJitter, format!("game_s is less even than the frames: it has {figures}. {cure}"))
    } else if display_follows_the_frames(analysis) {
        let cure = "A smooth clock only hides that. Cap the frames with time::Pacer, which keeps to deadlines.";
        let cause = "The pacing itself is uneven: the display follows your frames row by row";
        (Kind::UnevenPacing, format!("{cause}. The raw delta has {figures}. {cure}"))
    } else {
        let steadier = if analysis.basis == Basis::FoundGrid { "The frames' grid" } else { "The display" };
        (
            Kind::ClockJitter,
            format!("{steadier} is steadier than your deltas: stepping by them gives {figures}. {cure}{if_done}"),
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
