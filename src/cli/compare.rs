//! `deltaship compare`: why given frames stutter, and every strategy on them.

use super::args::CompareArgs;
use super::outputs::check_outputs;
use super::play::DEFAULT_RUN;
use super::values::Frames;
use super::{Usage, print};
use crate::diagnosis::analysis::{Analysis, Basis, Outcome};
use crate::diagnosis::findings::{self, Finding};
use crate::diagnosis::read::{ReadOptions, read_capture};
use crate::diagnosis::{Capture, Score, plot};
use crate::files::picture;
use crate::frame::{Timing, milliseconds};
use crate::time::{Rate, Strategy};
use anyhow::{Result, ensure};
use serde_json::json;

pub fn compare(args: CompareArgs) -> Result<()> {
    let max_delta = args.max_delta.map_or(Timing::DEFAULT.max_delta, |limit| limit.0);
    let analysis = Analysis::of(read(&args)?, args.refresh, max_delta);
    let findings = findings::of(&analysis);
    if let Some(path) = &args.plot {
        picture::save(path, &plot::draw(&analysis, &findings, &summary(&analysis)))?;
    }
    if !args.json {
        return print(&report(&analysis, &findings));
    }
    if analysis.basis != Basis::File {
        log::warn!("{}", note(&analysis));
    }
    print(&format!("{:#}\n", as_json(&analysis, &findings)))
}

fn read(args: &CompareArgs) -> Result<Capture> {
    match &args.frames {
        Frames::Rate(rate) => {
            ensure!(args.process.is_none(), Usage("--process needs a capture file, not a rate".into()));
            let is_plain = args.column.is_none() && args.unit.is_none() && !args.timestamps;
            ensure!(is_plain, Usage("--column, --unit and --timestamps need a file, not a rate".into()));
            Ok(steady(*rate))
        }
        Frames::File(path) => {
            check_outputs(&[path], args.plot.as_slice())?;
            let options = ReadOptions {
                process: args.process.as_deref(),
                column: args.column.map(|column| usize::from(column) - 1),
                unit: args.unit,
                timestamps: args.timestamps,
                refuses_doubtful_lists: true,
            };
            let capture = read_capture(path, &options)?;
            ensure!(!capture.length().is_zero(), "{}: the frame times add up to zero", path.display());
            Ok(capture)
        }
    }
}

/// The frames of a default headless run at this rate.
fn steady(rate: Rate) -> Capture {
    let frames = (0..).take_while(|&frame| rate.time_of(frame) < DEFAULT_RUN);
    Capture { frame_times: frames.map(|frame| rate.length_of(frame)).collect(), ..Capture::default() }
}

fn summary(analysis: &Analysis) -> String {
    let (worst_at, worst) = analysis.worst_frame();
    let [median, p99, worst] = [analysis.median, analysis.capture.p99_frame_time(), worst].map(milliseconds);
    let display = analysis.refresh.map_or(String::new(), |rate| format!("; display {:.2} Hz", rate.hz()));
    format!(
        "mean {:.1} fps; median {median:.2} ms, p99 {p99:.2} ms, worst {worst:.2} ms at {:.2} s{display}",
        analysis.mean_fps(),
        worst_at.as_secs_f64()
    )
}

fn note(analysis: &Analysis) -> String {
    let on_grid = |source: &str| {
        let hz = analysis.refresh.map_or(0.0, Rate::hz);
        format!(
            "The error is an estimate: with no display times, it is against the {hz:.2} Hz grid that {source}. governed changes the frames, so each of its own counts as shown when it ends."
        )
    };
    match analysis.basis {
        Basis::File => "The error is against the file's display times. governed is left out: it would have changed the frames.".into(),
        Basis::NamedGrid => on_grid("--refresh names"),
        Basis::FoundGrid => on_grid("the frames show"),
        Basis::Nothing => "The error is an estimate: with no display times and no grid, each frame counts as shown when it ends. No winner can be named; give --refresh HZ if vsync was on.".into(),
    }
}

fn report(analysis: &Analysis, findings: &[Finding]) -> String {
    let (frames, seconds) = (analysis.capture.frame_times.len(), analysis.capture.length().as_secs_f64());
    let mut text = format!("frames: {frames}, seconds: {seconds:.3}\n{}\n\n", summary(analysis));
    for finding in findings {
        text += &format!("{}: {}\n", finding.kind, finding.text);
    }
    if findings.is_empty() {
        text += "No findings.\n";
    }
    text += "\nstrategy   mean error ms  p99 error ms  hitches   speed    drift ms      fps\n";
    for Outcome { strategy, score, .. } in &analysis.outcomes {
        let Score { mean_error_ms, p99_error_ms, hitches, speed, drift_ms, fps } = score;
        text += &format!(
            "{strategy:<9} {mean_error_ms:>14.3} {p99_error_ms:>13.3} {hitches:>8} {speed:>7.4} {drift_ms:>11.3} {fps:>8.1}\n"
        );
    }
    let best = analysis
        .best()
        .map_or(String::new(), |best| format!("Best at the right speed and the full frame rate: {best}.\n"));
    format!("{text}\n{best}{}\n", note(analysis))
}

fn as_json(analysis: &Analysis, findings: &[Finding]) -> serde_json::Value {
    let entry = |Outcome { strategy, score, .. }: &Outcome| {
        let score = json!({
            "mean_error_ms": score.mean_error_ms,
            "p99_error_ms": score.p99_error_ms,
            "hitches": score.hitches,
            "speed": score.speed,
            "drift_ms": score.drift_ms,
            "fps": score.fps,
        });
        (strategy.name().to_owned(), score)
    };
    json!({
        "frames": analysis.capture.frame_times.len(),
        "seconds": analysis.capture.length().as_secs_f64(),
        "strategies": analysis.outcomes.iter().map(entry).collect::<serde_json::Map<_, _>>(),
        "refresh_hz": analysis.refresh.map(Rate::hz),
        "best": analysis.best().map(Strategy::name),
        "findings": findings.iter().map(|finding| json!({"kind": finding.kind, "text": finding.text})).collect::<Vec<_>>(),
    })
}
