//! Frame times: a plain list, our own trace, PresentMon's CSV or MangoHud's log, told apart by
//! their headers.

mod layout;
mod streams;

use super::progress::Progress;
use super::text::{LONGEST, at_line, cannot_read, decode, duration, number, quoted};
use crate::time::Capture;
use anyhow::{Context, Result, ensure};
use layout::{Kind, Layout};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::time::Duration;
use streams::Streams;

pub const MAX_FRAMES: usize = 10_000_000;
/// The header must be within this many bytes of the start.
const HEAD: u64 = 1 << 16;
/// No capture has a row this long; something that is not text may.
const MAX_LINE: u64 = 1 << 16;

/// The frames of the busiest stream, or of the busiest that `process` names.
pub fn read(path: &Path, process: Option<&str>) -> Result<Capture> {
    let file = File::open(path).with_context(|| cannot_read(path))?;
    let progress = Progress::new("reading", file.metadata().map_or(0, |metadata| metadata.len()));
    parse(path, progress.reader(file), process)
}

pub fn parse(path: &Path, source: impl Read, process: Option<&str>) -> Result<Capture> {
    let mut head = Vec::new();
    let mut source = decode(source).with_context(|| cannot_read(path))?;
    source.by_ref().take(HEAD).read_to_end(&mut head).with_context(|| cannot_read(path))?;
    let layout = Layout::find(path, &String::from_utf8_lossy(&head))?;
    ensure!(
        process.is_none() || layout.application.is_some(),
        "{}: this file names no processes, so --process cannot choose one",
        path.display()
    );

    let mut rows = Rows {
        layout: &layout,
        streams: Streams::new(process),
        nanos_per_unit: 1e6,
        total: Duration::ZERO,
        elapsed: None,
    };
    let mut source = BufReader::with_capacity(1 << 16, head.as_slice().chain(source));
    let (mut bytes, mut cells, mut short_row) = (Vec::new(), layout.cells(), None);
    for line in 1.. {
        bytes.clear();
        if source.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes).with_context(|| cannot_read(path))? == 0 {
            break;
        }
        ensure!((bytes.len() as u64) < MAX_LINE, at_line(path, line, "the line is far too long for a frame file"));
        if line < layout.first_line || !cells.split(&bytes) {
            continue;
        }
        // A capture that was cut off ends in half a row. Anywhere else, that is damage.
        if let Some((line, found)) = short_row {
            return Err(at_line(
                path,
                line,
                format!("the row has {found} fields, but the header has {}", layout.width),
            ));
        } else if cells.len() < layout.width {
            short_row = Some((line, cells.len()));
        } else {
            rows.add(&cells).map_err(|cause| at_line(path, line, cause))?;
        }
    }
    if let Some((line, _)) = short_row {
        log::warn!("{}", at_line(path, line, "the last row has missing fields, and was dropped"));
    }
    rows.finish(path)
}

struct Rows<'a> {
    layout: &'a Layout,
    streams: Streams<'a>,
    nanos_per_unit: f64,
    total: Duration,
    /// MangoHud's own clock, in nanoseconds, at the first row and the last.
    elapsed: Option<(f64, f64)>,
}

impl Rows<'_> {
    fn add(&mut self, cells: &layout::Cells) -> Result<(), String> {
        let layout = self.layout;
        if layout.kind == Kind::List {
            let time = self.time(&cells.only()?)?;
            return self.streams.add(["".into(), "".into(), "".into()], time, None);
        }
        if cells.filled() > layout.width {
            return Err(format!("the row has {} fields, but the header has {}", cells.filled(), layout.width));
        }
        let cell = |column: Option<usize>| column.map(|column| cells.get(column)).unwrap_or_default();
        let text = cells.get(layout.time);
        // Captures that were joined repeat their header.
        if text.eq_ignore_ascii_case(layout.time_name) {
            return Ok(());
        }
        if layout.kind == Kind::MangoHud {
            // Frames a second times the frame time is 10³ in milliseconds, and 10⁶ in microseconds.
            let product = number(&cell(layout.fps)).zip(number(&text)).map(|(fps, time)| fps * time);
            if let Some(product) = product.filter(|product| product.is_normal()) {
                self.nanos_per_unit = if product > 30_000.0 { 1e3 } else { 1e6 };
            } else if self.total.is_zero() && number(&text).is_some_and(|time| time.is_normal() && time > 0.0) {
                return Err(format!("fps is {}, so the unit of frametime is unknown", quoted(&cell(layout.fps))));
            }
            if let Some(now) = number(&cell(layout.elapsed)) {
                self.elapsed.get_or_insert((now, now)).1 = now;
            }
        }
        let missing =
            |text: &str| text.is_empty() || text.eq_ignore_ascii_case("na") || text.eq_ignore_ascii_case("n/a");
        let time = match layout.kind {
            Kind::Trace if number(&cell(layout.frame)) == Some(0.0) => return Ok(()),
            _ => self.time(&text).map_err(|cause| format!("{}: {cause}", layout.time_name))?,
        };
        let shown = match layout.display.map(|column| cells.get(column)) {
            None => None,
            Some(text) if missing(&text) || number(&cell(layout.dropped)) == Some(1.0) => Some(None),
            Some(text) => {
                let gap = duration(&text, 1e6).map_err(|cause| format!("display time: {cause}"))?;
                // A frame that stayed for no time was never shown.
                Some(Some(gap).filter(|gap| !gap.is_zero() || layout.kind != Kind::PresentMon2))
            }
        };
        self.streams.add([layout.application, layout.process_id, layout.swap_chain].map(cell), time, shown)
    }

    fn time(&mut self, text: &str) -> Result<Duration, String> {
        let time = duration(text, self.nanos_per_unit)?;
        self.total += time;
        if self.total > LONGEST {
            Err(format!("with {} the frames last over ten years", quoted(text)))
        } else {
            Ok(time)
        }
    }

    fn finish(self, path: &Path) -> Result<Capture> {
        let mut capture = self.streams.choose(path)?;
        match self.layout.kind {
            // Each row looks back to the one before, so the first belongs to no frame of this file.
            Kind::PresentMon1 => drop(capture.frame_times.remove(0)),
            // Each shown frame says how long it stayed, which is the gap before the next.
            Kind::PresentMon2 => {
                let mut before = Duration::ZERO;
                capture.display_gaps.iter_mut().flatten().for_each(|stayed| std::mem::swap(stayed, &mut before));
            }
            _ => {}
        }
        if !capture.display_gaps.is_empty() && capture.display_gaps.iter().flatten().nth(1).is_none() {
            capture.display_gaps = Vec::new();
        }
        let length = capture.length();
        ensure!(
            !capture.frame_times.is_empty(),
            at_line(path, self.layout.first_line, "one row is too few for a frame time")
        );

        if let Some((first, last)) = self.elapsed
            && last - first > 1.5 * length.as_nanos() as f64
        {
            let interval = (last - first) / 1e6 / (capture.frame_times.len() - 1).max(1) as f64;
            log::warn!(
                "{}: MangoHud logged one sample each {interval:.0} ms, not every frame; set log_interval=0",
                path.display()
            );
        }
        Ok(capture)
    }
}
