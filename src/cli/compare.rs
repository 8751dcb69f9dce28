//! `deltaship compare`: why given frames stutter, and every strategy on them.

use super::args::CompareArgs;
use super::outputs::check_outputs;
use super::play::DEFAULT_RUN;
use super::values::{FailOn, Frames};
use super::{Usage, print};
use crate::diagnosis::analysis::{Analysis, Basis};
use crate::diagnosis::findings::Kind;
use crate::diagnosis::read::{ReadOptions, STANDARD_INPUT, read_capture};
use crate::diagnosis::report::Report;
use crate::diagnosis::{Capture, plot};
use crate::files::picture;
use crate::frame::{Timing, milliseconds};
use crate::time::Rate;
use anyhow::{Result, bail, ensure};
use std::path::Path;
use std::time::Duration;

pub fn compare(args: CompareArgs) -> Result<()> {
    let [frames] = args.frames.as_slice() else {
        bail!(Usage(
            "--frames was given more than once; to compare two captures, give the earlier to --against".into()
        ));
    };
    check_usage(frames, &args)?;
    let max_delta = args.max_delta.map_or(Timing::DEFAULT.max_delta, |limit| limit.0);
    let report_on =
        |frames| read(frames, &args).map(|capture| Report::of(Analysis::of(capture, args.refresh, max_delta)));
    let (report, before) = (report_on(frames)?, args.against.as_ref().map(report_on).transpose()?);
    // The strategies are shown where another one could cure something. A rate has nothing else to show.
    let blames_the_clock = report.has(Kind::ClockJitter) || report.has(Kind::WrongSpeed);
    let has_table = args.strategies || blames_the_clock || matches!(frames, Frames::Rate(_));
    if let Some(path) = &args.plot {
        let image = before
            .as_ref()
            .map_or_else(|| plot::draw(&report, has_table), |before| plot::draw_against(&report, before));
        picture::save(path, &image)?;
    }
    if args.json && report.analysis.basis != Basis::File {
        log::warn!("{}", report.note());
    }
    print(&match (args.json, &before) {
        (false, None) => report.text(has_table),
        (false, Some(before)) => report.text_against(before, has_table),
        (true, None) => format!("{:#}\n", report.json()),
        (true, Some(before)) => format!("{:#}\n", report.json_against(before)),
    })?;
    check_limits(&report, &args)
}

fn check_usage(frames: &Frames, args: &CompareArgs) -> Result<()> {
    fn file_of(frames: &Frames) -> Option<&Path> {
        if let Frames::File(path) = frames { Some(path) } else { None }
    }
    let files: Vec<_> = [Some(frames), args.against.as_ref()].into_iter().flatten().filter_map(file_of).collect();
    let is_described = args.column.is_some() || args.game_column.is_some() || args.unit.is_some() || args.timestamps;
    for (is_wrong, message) in [
        (files.is_empty() && args.process.is_some(), "--process needs a capture file, not a rate"),
        (files.is_empty() && is_described, "--column, --game-column, --unit and --timestamps need a file, not a rate"),
        (files == [Path::new(STANDARD_INPUT); 2], "only one of --frames and --against can be standard input"),
        (args.to.is_some_and(|to| to <= args.from.unwrap_or_default()), "--to must be later than --from"),
    ] {
        ensure!(!is_wrong, Usage(message.into()));
    }
    check_outputs(&files, args.plot.as_slice())
}

fn covers(asked: FailOn, found: Kind) -> bool {
    match asked {
        FailOn::Any => true,
        FailOn::Kind(Kind::Spikes) => matches!(found, Kind::Spikes | Kind::PeriodicSpikes),
        FailOn::Kind(kind) => kind == found,
    }
}

/// After the report, so that a build server's log has that too.
fn check_limits(report: &Report, args: &CompareArgs) -> Result<()> {
    let kinds = report.findings.iter().map(|finding| finding.kind);
    let forbidden = kinds.filter(|&kind| args.fail_on.iter().any(|&asked| covers(asked, kind)));
    let mut faults: Vec<_> = forbidden.map(|kind| format!("{} was found", kind.name())).collect();
    // A check that could not be made has not passed.
    let (has_no_clock, is_broken) =
        (report.analysis.own_score().is_none(), report.analysis.capture.has_broken_game_clock);
    let is_unchecked = |&asked: &FailOn| match asked {
        FailOn::Kind(Kind::WrongSpeed | Kind::ClockJump) => has_no_clock,
        FailOn::Any | FailOn::Kind(Kind::ClockJitter) => is_broken,
        FailOn::Kind(_) => false,
    };
    if args.fail_on.iter().any(is_unchecked) {
        faults.push(
            "the game's clock cannot be checked: log the sum of your deltas as game_s, or give --game-column".into(),
        );
    }
    if let Some(limit) = args.max_p99.filter(|&limit| report.analysis.p99 > limit) {
        let [p99, limit] = [report.analysis.p99, limit].map(milliseconds);
        faults.push(format!("the p99 frame time is {p99:.3} ms, over the limit of {limit} ms"));
    }
    ensure!(faults.is_empty(), "{}", faults.join("; "));
    Ok(())
}

fn read(frames: &Frames, args: &CompareArgs) -> Result<Capture> {
    let (capture, name) = match frames {
        Frames::Rate(rate) => (steady(*rate), format!("{} fps", rate.hz())),
        Frames::File(path) => {
            let options = ReadOptions {
                process: args.process.as_deref(),
                column: args.column.as_ref(),
                game_column: args.game_column.as_ref(),
                unit: args.unit,
                timestamps: args.timestamps,
                refuses_doubtful_lists: true,
            };
            (read_capture(path, &options)?, path.display().to_string())
        }
    };
    let seconds = capture.length().as_secs_f64();
    let part = capture.part(args.from.unwrap_or_default()..args.to.unwrap_or(Duration::MAX));
    ensure!(!part.frame_times.is_empty(), "{name}: no frame starts between --from and --to; it lasts {seconds:.3} s");
    ensure!(part.frame_times.iter().any(|time| !time.is_zero()), "{name}: the frame times add up to zero");
    Ok(part)
}

/// The frames of a default headless run at this rate.
fn steady(rate: Rate) -> Capture {
    let frames = (0..).take_while(|&frame| rate.time_of(frame) < DEFAULT_RUN);
    Capture { frame_times: frames.map(|frame| rate.length_of(frame)).collect(), ..Capture::default() }
}
