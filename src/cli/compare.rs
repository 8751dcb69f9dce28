//! `deltaship compare`: every strategy on the same frames.

use super::args::CompareArgs;
use super::play::DEFAULT_RUN;
use super::values::Frames;
use super::{Usage, print};
use crate::files::frames;
use crate::files::progress::Progress;
use crate::frame::Timing;
use crate::time::{Capture, GameClock, Rate, Score, Strategy};
use anyhow::{Result, ensure};
use serde_json::json;
use std::time::Duration;

/// Frames between two reports to the progress bar.
const STRIDE: u64 = 1 << 16;

pub fn compare(args: CompareArgs) -> Result<()> {
    let capture = match &args.frames {
        Frames::Rate(rate) => {
            ensure!(args.process.is_none(), Usage("--process needs a capture file, not a rate".into()));
            steady(*rate)
        }
        Frames::File(path) => {
            let capture = frames::read(path, args.process.as_deref())?;
            ensure!(!capture.length().is_zero(), "{}: the frame times add up to zero", path.display());
            capture
        }
    };
    let scores = scores(&capture, args.max_delta.map_or(Timing::DEFAULT.max_delta, |limit| limit.0));
    let note = match capture.display_gaps.is_empty() {
        true => "The error is an estimate: with no display times, each frame counts as shown when it ends.",
        false => {
            "The error is against the file's display times. governed is left out: it would have changed the frames."
        }
    };
    if !args.json {
        return print(&format!("{}\n{note}\n", table(&capture, &scores)));
    }
    if capture.display_gaps.is_empty() {
        log::warn!("{note}");
    }
    print(&format!("{:#}\n", as_json(&capture, &scores)))
}

/// The frames of a default headless run at this rate.
fn steady(rate: Rate) -> Capture {
    let frames = (0..).take_while(|&frame| rate.time_of(frame) < DEFAULT_RUN);
    Capture { frame_times: frames.map(|frame| rate.length_of(frame)).collect(), display_gaps: Vec::new() }
}

fn scores(capture: &Capture, max_delta: Option<Duration>) -> Vec<(Strategy, Score)> {
    let mut strategies = Strategy::ALL.to_vec();
    strategies.retain(|&strategy| strategy != Strategy::Governed || capture.display_gaps.is_empty());
    let progress = Progress::new("comparing", (capture.frame_times.len() * strategies.len()) as u64);
    let (median, mut frames) = (capture.median_frame_time(), 0);
    let score = |strategy| {
        let mut clock = GameClock::new(strategy, Timing::DEFAULT.tick_rate);
        clock.set_max_delta(max_delta);
        let score = capture.score(clock, median, || {
            frames += 1;
            if frames % STRIDE == 0 {
                progress.advance(STRIDE);
            }
        });
        (strategy, score)
    };
    strategies.into_iter().map(score).collect()
}

fn table(capture: &Capture, scores: &[(Strategy, Score)]) -> String {
    let mut table =
        format!("frames: {}, seconds: {:.3}\n\n", capture.frame_times.len(), capture.length().as_secs_f64());
    table += "strategy   mean error ms  p99 error ms  hitches   speed    drift ms\n";
    for (strategy, Score { mean_error_ms, p99_error_ms, hitches, speed, drift_ms }) in scores {
        let name = strategy.name();
        table += &format!(
            "{name:<9} {mean_error_ms:>14.3} {p99_error_ms:>13.3} {hitches:>8} {speed:>7.4} {drift_ms:>11.3}\n"
        );
    }
    table
}

fn as_json(capture: &Capture, scores: &[(Strategy, Score)]) -> serde_json::Value {
    let entry = |(strategy, score): &(Strategy, Score)| {
        let score = json!({
            "mean_error_ms": score.mean_error_ms,
            "p99_error_ms": score.p99_error_ms,
            "hitches": score.hitches,
            "speed": score.speed,
            "drift_ms": score.drift_ms,
        });
        (strategy.name().to_owned(), score)
    };
    json!({
        "frames": capture.frame_times.len(),
        "seconds": capture.length().as_secs_f64(),
        "strategies": scores.iter().map(entry).collect::<serde_json::Map<_, _>>(),
    })
}
