//! Frame times: a list or table, our own trace or a capture tool's file, told apart by their headers.

mod capframex;
mod cells;
mod clocks;
mod detect;
mod doubts;
mod generation;
mod json_list;
mod layout;
mod own_log;
mod rows;
mod streams;

use crate::diagnosis::capture::Capture;
use crate::files::progress::TerminalProgress;
use crate::files::text::{at_line, cannot_read, decode};
use anyhow::{Context, Result, bail, ensure};
use cells::Cells;
use layout::{Kind, Layout};
use rows::Rows;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

/// As a file's name, it means standard input.
pub const STANDARD_INPUT: &str = "-";
pub const MAX_FRAMES: usize = 10_000_000;
/// The header must be within this many bytes of the start.
const HEAD: u64 = 1 << 16;
/// No capture has a row this long; something that is not text may.
const MAX_LINE: u64 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    S,
    Ms,
    Us,
    Ns,
    /// Each frame's rate, whose reciprocal is in seconds.
    Fps,
}

impl Unit {
    fn nanos(self) -> f64 {
        match self {
            Self::S | Self::Fps => 1e9,
            Self::Ms => 1e6,
            Self::Us => 1e3,
            Self::Ns => 1.0,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Column {
    /// Counted from 1.
    Number(usize),
    Name(String),
}

/// What the user has said about a file.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions<'a> {
    pub process: Option<&'a str>,
    pub column: Option<&'a Column>,
    pub game_column: Option<&'a Column>,
    pub unit: Option<Unit>,
    pub timestamps: bool,
    /// A list that is to be judged must be read rightly. One that only drives a run may be odd on purpose.
    pub refuses_doubtful_lists: bool,
}

/// The frames of the busiest game, or of the busiest stream that `options` names.
pub fn read_capture(path: &Path, options: &ReadOptions) -> Result<Capture> {
    if path == Path::new(STANDARD_INPUT) {
        return parse(Path::new("standard input"), std::io::stdin().lock(), options);
    }
    let file = File::open(path).with_context(|| cannot_read(path))?;
    let progress = TerminalProgress::new("reading", file.metadata().map_or(0, |metadata| metadata.len()));
    parse(path, progress.reader(file), options)
}

pub fn parse(path: &Path, source: impl Read, options: &ReadOptions) -> Result<Capture> {
    let mut head = Vec::new();
    let mut source = decode(source).with_context(|| cannot_read(path))?;
    source.by_ref().take(HEAD).read_to_end(&mut head).with_context(|| cannot_read(path))?;
    let source = BufReader::with_capacity(1 << 16, head.as_slice().chain(source));
    let mut capture = if head.trim_ascii_start().starts_with(b"{") {
        capframex::parse(path, source, options.process)?
    } else if json_list::starts(&head) {
        let layout = Layout::without_header(&[], options).map_err(|cause| at_line(path, 1, cause))?;
        json_list::parse(path, source, Rows::new(path, &layout, options)?)?
    } else {
        parse_rows(path, source, &Layout::find(path, &String::from_utf8_lossy(&head), options)?, options)?
    };
    if let Some(doubt) = doubts::about_display_times(&capture) {
        capture.doubts.push(doubt);
        capture.has_broken_display_times = true;
        capture.shown = Vec::new();
    }
    capture.doubts.extend(doubts::about_frame_generation(&capture));
    for doubt in &capture.doubts {
        log::warn!("{}: {doubt}", path.display());
    }
    Ok(capture)
}

fn parse_rows(path: &Path, mut source: impl BufRead, layout: &Layout, options: &ReadOptions) -> Result<Capture> {
    let (mut rows, width, fields_needed) = (Rows::new(path, layout, options)?, layout.width(), layout.fields_needed());
    let (mut bytes, mut cells, mut short_row) = (Vec::new(), Cells::new(layout.separator, width), None);
    let (mut usual_fields, mut first_impossible) = (0, None);
    for line in 1.. {
        bytes.clear();
        if source.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes).with_context(|| cannot_read(path))? == 0 {
            break;
        }
        ensure!((bytes.len() as u64) < MAX_LINE, at_line(path, line, "the line is far too long for a frame file"));
        if line < layout.first_line || !cells.split(&bytes) {
            continue;
        }
        // Unreal's last line describes the machine.
        if layout.kind == Kind::Unreal && cells.get(0).starts_with('[') && cells.get(0).ends_with(']') {
            continue;
        }
        // A capture that was cut off ends in half a row. Anywhere else, that is damage.
        if let Some((line, found)) = short_row {
            bail!(at_line(path, line, format!("the row has {found} fields, but the header has {width}")));
        }
        let is_cut_off = layout.kind != Kind::List && !bytes.ends_with(b"\n") && cells.len() < usual_fields;
        if cells.len() < fields_needed || is_cut_off {
            short_row = Some((line, cells.len()));
            continue;
        }
        // OCAT's first row has more fields than the rest.
        usual_fields = if usual_fields == 0 { fields_needed } else { cells.len().min(width) };
        rows.add(&cells).map_err(|cause| at_line(path, line, cause))?;
        first_impossible = first_impossible.or((rows.impossible_cells > 0).then_some(line));
    }
    if let Some((line, _)) = short_row {
        log::warn!("{}", at_line(path, line, "the last row has missing fields, and was dropped"));
    }
    if let Some(line) = first_impossible {
        let cause = format!("an impossible value counts as unknown; the file has {} in all", rows.impossible_cells);
        log::warn!("{}", at_line(path, line, cause));
    }
    rows.finish(path)
}
