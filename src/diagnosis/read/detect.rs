//! Finds a frame file's format, header and separator.

use super::cells::{Cells, is_two_numbers};
use super::layout::{FORMATS_READ, Header, Kind, Layout, Names};
use super::{Column, ReadOptions};
use crate::files::text::{at_line, number, quoted};
use anyhow::Result;
use std::path::Path;

/// Each format's frame time column, the columns of which it must have one too, and its display time column.
/// The first that fits is taken.
const FORMATS: [(Kind, &str, &[&str], &str); 8] = [
    (Kind::Unreal, "FrameTime", &["EVENTS"], ""),
    (Kind::PresentMon3, "MsBetweenAppStart", &[], "MsBetweenDisplayChange"),
    (Kind::MangoHud, "frametime", &["fps"], ""),
    (Kind::PresentMon2, "FrameTime", &["DisplayedTime", "Application", "CPUBusy", "GPUBusy"], "DisplayedTime"),
    (Kind::PresentMon1, "msBetweenPresents", &[FRAMEVIEW_1_DISPLAY], FRAMEVIEW_1_DISPLAY),
    (Kind::PresentMon1, "msBetweenPresents", &[], "msBetweenDisplayChange"),
    (Kind::PresentMon2, "CPUFrameTime", &[], "DisplayedTime"),
    (Kind::PresentMon2, "CPUBusy", &["CPUWait"], "DisplayedTime"),
];

const FRAMEVIEW_1_DISPLAY: &str = "MsBetweenDisplayChangeActual";

impl Layout {
    /// `head` is the start of the file.
    pub fn find(path: &Path, head: &str, options: &ReadOptions) -> Result<Self> {
        let lines: Vec<_> = head.lines().collect();
        if lines.iter().take(3).any(|line| line.contains("Hardware monitoring log")) {
            let cause = "this log of MSI Afterburner has about one sample a second, not every frame; capture with PresentMon or CapFrameX";
            return Err(at_line(path, 1, cause));
        }
        let (mut titles, mut list) = (Vec::new(), None);
        for (text, line) in lines.iter().zip(1..).take(200) {
            let Some(header) = split(text, line, &lines[line as usize..]) else { continue };
            // A line that starts as a number does is a frame time, if perhaps a mistyped one.
            let first = &header.names.0[0];
            if number(first).is_some() || first.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) {
                list = list.or(Some(line));
                continue;
            }
            if let Some(layout) = Self::of_a_capture_tool(&header).filter(|_| options.column.is_none()) {
                return Ok(layout);
            }
            if let Some(layout) = header.layout(options).map_err(|cause| at_line(path, line, cause))? {
                return Ok(layout);
            }
            titles.extend(list.is_none().then_some(header));
        }
        let no_column = |title: &Header| {
            let (names, text) = (title.list(0..title.names.0.len()), quoted(lines[title.line as usize - 1]));
            let cause = match options.column {
                _ if names.is_empty() => {
                    format!("no usable column in {text}, as no row of numbers follows it; {FORMATS_READ}")
                }
                Some(_) => format!("--column is none of the columns {names}"),
                None => {
                    format!("no usable column; if one of {names} holds each frame's length, give compare --column NAME")
                }
            };
            at_line(path, title.line, cause)
        };
        let Some(line) = list else {
            return Err(titles.first().map_or(at_line(path, 1, "the file is empty: it has no frame times"), no_column));
        };
        // Above rows such as "1,2", a title such as "a,b" is the header of some other table.
        let rows = &lines[line as usize - 1..];
        let is_wide = split(rows[0], line, rows).is_some_and(|row| row.names.0.len() > 1);
        if let Some(title) = titles.last().filter(|title| title.names.0.len() > 1 && is_wide) {
            return Err(no_column(title));
        }
        let table = Self::without_header(rows, options).map_err(|cause| at_line(path, line, cause))?;
        if let Some(title) = titles.last().filter(|_| table.kind == Kind::List) {
            let cause = format!("{} was taken as a title, above milliseconds", quoted(lines[title.line as usize - 1]));
            log::warn!("{}", at_line(path, title.line, cause));
        }
        Ok(Self { first_line: line, ..table })
    }

    /// The rows as a table, if its column is named, or certain because the only other one counts the rows. Else a list.
    pub fn without_header(rows: &[&str], options: &ReadOptions) -> Result<Self, String> {
        let number_of = |choice: Option<&Column>| match choice {
            Some(Column::Name(name)) => Err(format!("the file has no header, so no column is called {}", quoted(name))),
            Some(Column::Number(number)) => Ok(Some(number - 1)),
            None => Ok(None),
        };
        let (column, game_time) = (number_of(options.column)?, number_of(options.game_column)?);
        let rows: Vec<_> = rows.iter().map(|row| row.trim()).filter(|row| !row.is_empty()).take(20).collect();
        let is_parted_by = |separator: u8| match separator {
            b',' => {
                column.is_some() || rows.iter().filter(|row| is_two_numbers(row.as_bytes())).count() * 2 > rows.len()
            }
            _ => rows.iter().all(|row| row.trim_end_matches(';').contains(char::from(separator))),
        };
        let separator = [b';', b'\t', b','].into_iter().find(|&separator| is_parted_by(separator)).unwrap_or(b';');
        let (mut cells, mut width) = (Cells::new(separator, 1), 0);
        let mut first_of = |row: &&str| {
            cells.split(row.as_bytes()).then(|| width = width.max(cells.filled()))?;
            number(&cells.get(0))
        };
        let firsts: Vec<_> = rows.iter().filter_map(&mut first_of).collect();
        let counts_rows =
            firsts.len() >= 2 && firsts.windows(2).all(|pair| pair[0].fract() == 0.0 && pair[1] == pair[0] + 1.0);
        let time = column.or((width == 2 && counts_rows).then_some(1));
        if let Some(missing) = time.max(game_time).filter(|&column| column >= width) {
            return Err(format!("there is no column {}: the rows have {width}", missing + 1));
        }
        let (kind, width, separator) =
            if time.is_some() { (Kind::Own, width, separator) } else { (Kind::List, 1, b';') };
        let header = Header { names: Names(vec![String::new(); width]), separator, line: 0, rows: &[] };
        let layout = Self::with_header(kind, &header, time.unwrap_or(0));
        Ok(Self { unit: options.unit, has_timestamps: options.timestamps, game_time: time.and(game_time), ..layout })
    }

    fn of_a_capture_tool(header: &Header) -> Option<Self> {
        FORMATS.into_iter().find_map(|(kind, time, also, display)| {
            let has_the_rest = also.is_empty() || header.names.any(also).is_some();
            let mut layout = Self::with_header(kind, header, header.names.column(time).filter(|_| has_the_rest)?);
            layout.display = header.names.column(display).filter(|_| !display.is_empty());
            if kind == Kind::MangoHud {
                (layout.others, layout.real_time) = (layout.other_columns(), header.names.column("elapsed"));
            }
            Some(layout)
        })
    }
}

/// Splits a line at the separator that gives the most fields. One field has no separator, so a comma in the rows below it is
/// a decimal comma. `None` means that the line is blank or a comment.
fn split<'a>(text: &str, line: u64, rows: &'a [&'a str]) -> Option<Header<'a>> {
    let split_at = |separator: u8| {
        let mut cells = Cells::new(separator, 1);
        let names = cells.split(text.as_bytes()).then(|| (0..cells.filled()).map(|column| cells.get(column).into()))?;
        Some(Header { names: Names(names.collect()), separator, line, rows })
            .filter(|header| !header.names.0.is_empty())
    };
    // A name may hold spaces, so they separate the fields only if the next row starts with a number, and has as many.
    let next = Vec::from_iter(rows.first().into_iter().flat_map(|row| row.split_whitespace()));
    let fits_next = |header: &Header| next.len() == header.names.0.len() && number(next[0]).is_some();
    let by_spaces = split_at(b' ').filter(|header| fits_next(header) && !text.contains([';', '\t', ',']));
    let headers = by_spaces.into_iter().chain([b';', b'\t', b','].into_iter().filter_map(split_at));
    let header = headers.max_by_key(|header| header.names.0.len())?;
    Some(Header { separator: if header.names.0.len() == 1 { b';' } else { header.separator }, ..header })
}
