//! CapFrameX's JSON: PresentMon 1's columns as arrays, for one run or several.

use super::layout::{FORMATS_READ, Kind};
use super::rows::possible;
use super::streams::{Row, Streams};
use crate::diagnosis::capture::{Capture, DisplayTime, FrameDetails};
use crate::files::text::{at_line, printable};
use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::Value;
use std::io::Read;
use std::path::Path;

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase", default)]
struct Session {
    info: Value,
    runs: Vec<Run>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Run {
    /// An array for each column, by its name.
    capture_data: Value,
}

/// A cell may also be `true`, `false`, `null` or `"NaN"`.
fn number(cell: &Value) -> Option<f64> {
    cell.as_f64().or(cell.as_bool().map(f64::from))
}

pub(super) fn parse(path: &Path, source: impl Read, process: Option<&str>) -> Result<Capture> {
    let session: Session = serde_json::from_reader(source).map_err(|error| {
        let cause = format!("in the JSON: {}; {FORMATS_READ}", printable(&error.to_string()));
        at_line(path, error.line().max(1) as u64, cause)
    })?;
    let has_frames = session.runs.iter().any(|run| run.capture_data["MsBetweenPresents"].is_array());
    ensure!(has_frames, at_line(path, 1, format!("this JSON has no frame times; {FORMATS_READ}")));
    let name = session.info["ProcessName"].as_str().unwrap_or_default();
    let (mut streams, mut impossible_cells) = (Streams::new(Kind::PresentMon1, process), 0);
    for Run { capture_data: columns } in &session.runs {
        streams.start_another_run();
        let column = |name: &str| columns[name].as_array().map_or(&[][..], Vec::as_slice);
        let (times, gaps) = (column("MsBetweenPresents"), column("MsBetweenDisplayChange"));
        let are_alike = gaps.is_empty() || gaps.len() == times.len();
        ensure!(are_alike, at_line(path, 1, "MsBetweenPresents and MsBetweenDisplayChange differ in length"));
        for (frame, between_presents) in times.iter().enumerate() {
            let (cell, time) = (|name| number(column(name).get(frame)?), number(between_presents).and_then(possible));
            // Since version 1.7.4, `Dropped` is always false, and a frame that was not shown has a display time of 0.
            let shown = gaps.get(frame).map(|gap| match (cell("Dropped"), number(gap)) {
                (Some(1.0), _) | (_, Some(0.0)) => DisplayTime::Never,
                (_, gap) => gap.and_then(possible).map_or(DisplayTime::Unknown, DisplayTime::After),
            });
            impossible_cells += u64::from(time.is_none()) + u64::from(shown == Some(DisplayTime::Unknown));
            let [until_shown, cpu_busy, gpu_busy] = ["MsUntilDisplayed", "CpuActive", "GpuActive"]
                .map(|column| cell(column).and_then(possible).map(|time| time.as_secs_f32() * 1e3));
            let row = Row {
                time,
                shown,
                in_present: cell("MsInPresentAPI").and_then(possible).unwrap_or_default(),
                details: Some(FrameDetails { cpu_busy, gpu_busy, until_shown }),
                vsync: cell("SyncInterval").map(|every| every > 0.0),
                ..Row::default()
            };
            streams.add([name, "", ""].map(Into::into), row).map_err(|cause| at_line(path, 1, cause))?;
        }
    }
    if impossible_cells > 0 {
        log::warn!("{}: impossible values count as unknown: {impossible_cells} in all", path.display());
    }
    if session.runs.len() > 1 {
        log::warn!("{}: its {} runs were joined", path.display(), session.runs.len());
    }
    streams.choose(path)
}
