//! Finds a frame file's format, header and separator, and splits its rows.

use crate::files::text::{at_line, number, quoted};
use anyhow::Result;
use csv_core::{ReadRecordResult, Reader, ReaderBuilder};
use std::borrow::Cow;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    List,
    Trace,
    PresentMon1,
    PresentMon2,
    PresentMon3,
    MangoHud,
}

/// Each format's frame time column, a column that it must have too, and its display time column.
/// The first that fits is taken.
const FORMATS: [(Kind, &str, Option<&str>, Option<&str>); 6] = [
    (Kind::PresentMon3, "MsBetweenAppStart", None, Some("MsBetweenDisplayChange")),
    (Kind::MangoHud, "frametime", Some("fps"), None),
    (Kind::PresentMon2, "FrameTime", None, Some("DisplayedTime")),
    (Kind::PresentMon1, "msBetweenPresents", None, Some("msBetweenDisplayChange")),
    (Kind::Trace, "frame_ms", None, None),
    (Kind::PresentMon2, "CPUFrameTime", None, Some("DisplayedTime")),
];

/// Column numbers count from 0.
pub(super) struct Layout {
    pub kind: Kind,
    pub first_line: u64,
    pub width: usize,
    pub time: usize,
    pub time_name: &'static str,
    pub display: Option<usize>,
    pub dropped: Option<usize>,
    pub application: Option<usize>,
    pub process_id: Option<usize>,
    pub swap_chain: Option<usize>,
    pub frame: Option<usize>,
    pub fps: Option<usize>,
    pub elapsed: Option<usize>,
    separator: u8,
}

impl Layout {
    /// `head` is the start of the file.
    pub fn find(path: &Path, head: &str) -> Result<Self> {
        let mut splitters = [b',', b';', b'\t'].map(|separator| (separator, Cells::new(separator)));
        let mut titles: Vec<(u64, &str)> = Vec::new();
        let mut list = None;
        for (text, line) in head.lines().zip(1..).take(200) {
            for (separator, cells) in &mut splitters {
                if let Some(layout) =
                    cells.split(text.as_bytes()).then(|| Self::from_header(cells, *separator, line)).flatten()
                {
                    return Ok(layout);
                }
            }
            let (_, cells) = &mut splitters[1];
            if list.is_none() && cells.split(text.as_bytes()) {
                // A line that starts as a number does is a frame time, if perhaps a mistyped one.
                let first = cells.get(0);
                match number(&first).is_some() || first.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) {
                    true => list = Some(line),
                    false => titles.push((line, text)),
                }
            }
        }
        // Above rows such as "1,2", a title such as "a,b" is the header of some other table.
        let fields = |text: &str| text.split([',', ';', '\t']).filter(|field| !field.trim().is_empty()).count();
        let first_row = list.and_then(|line| head.lines().nth(line as usize - 1));
        match (list, titles.last()) {
            (None, None) => Err(at_line(path, 1, "the file is empty: it has no frame times")),
            (None, Some(_)) => Err(no_column(path, titles[0])),
            (_, Some(&title)) if fields(title.1) > 1 && first_row.is_some_and(|row| fields(row) > 1) => {
                Err(no_column(path, title))
            }
            (Some(line), title) => {
                if let Some(&(line, text)) = title {
                    log::warn!(
                        "{}",
                        at_line(path, line, format!("{} was taken as a title, above milliseconds", quoted(text)))
                    );
                }
                Ok(Self::new(Kind::List, line, b';', "", |_| None))
            }
        }
    }

    fn from_header(cells: &Cells, separator: u8, line: u64) -> Option<Self> {
        let column = |name: &str| (0..cells.len()).find(|&column| cells.get(column).eq_ignore_ascii_case(name));
        let fits = |&(_, time, also, _): &(Kind, &str, Option<&str>, _)| {
            column(time).is_some() && also.is_none_or(|also| column(also).is_some())
        };
        let (kind, time_name, _, display) = FORMATS.into_iter().find(fits)?;
        // One column has no separator, so a comma in it is a decimal comma.
        let separator = if cells.len() == 1 { b';' } else { separator };
        let layout = Self::new(kind, line + 1, separator, time_name, column);
        Some(Self { width: cells.filled(), display: display.and_then(column), ..layout })
    }

    fn new(
        kind: Kind,
        first_line: u64,
        separator: u8,
        time_name: &'static str,
        column: impl Fn(&str) -> Option<usize>,
    ) -> Self {
        Self {
            kind,
            first_line,
            width: 1,
            time: column(time_name).unwrap_or(0),
            time_name,
            display: None,
            dropped: column("Dropped"),
            application: column("Application"),
            process_id: column("ProcessID"),
            swap_chain: column("SwapChainAddress"),
            frame: column("frame"),
            fps: column("fps"),
            elapsed: column("elapsed"),
            separator,
        }
    }

    pub fn cells(&self) -> Cells {
        Cells { comment_below: if self.width > 1 { self.width } else { usize::MAX }, ..Cells::new(self.separator) }
    }
}

fn no_column(path: &Path, (line, text): (u64, &str)) -> anyhow::Error {
    let wanted =
        "one number of milliseconds a line, or a column frame_ms, MsBetweenAppStart, FrameTime or msBetweenPresents";
    at_line(path, line, format!("no usable column in {}; expected {wanted}", quoted(text)))
}

/// The fields of one line. Rows are read a line at a time, so that an error can name its line and
/// a stray quote cannot swallow the rest of the file.
pub(super) struct Cells {
    reader: Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    count: usize,
    /// A comment has fewer fields than this.
    comment_below: usize,
}

impl Cells {
    fn new(separator: u8) -> Self {
        Self {
            reader: ReaderBuilder::new().delimiter(separator).build(),
            bytes: Vec::new(),
            ends: Vec::new(),
            count: 0,
            comment_below: usize::MAX,
        }
    }

    /// Splits `line`. False if it is blank, a comment or nothing but separators. A spreadsheet
    /// writes its errors as `#NAME?`, so `#` starts no comment in a line with many fields.
    pub fn split(&mut self, line: &[u8]) -> bool {
        if line.iter().all(|byte| b",;\" \t\n\x1a".contains(byte)) {
            return false;
        }
        if self.bytes.len() <= line.len() {
            self.bytes.resize(line.len() + 1, 0);
            self.ends.resize(line.len() + 2, 0);
        }
        self.reader.reset();
        let (result, _, written, fields) = self.reader.read_record(line, &mut self.bytes, &mut self.ends);
        self.count = fields;
        if result == ReadRecordResult::InputEmpty {
            self.count += self.reader.read_record(&[], &mut self.bytes[written..], &mut self.ends[fields..]).3;
        }
        self.count > 0 && !(self.raw(0).starts_with(b"#") && self.count < self.comment_below)
    }

    pub fn len(&self) -> usize {
        self.count
    }

    /// How many fields there are, leaving out empty ones at the end.
    pub fn filled(&self) -> usize {
        (0..self.count).rfind(|&column| !self.raw(column).is_empty()).map_or(0, |column| column + 1)
    }

    pub fn get(&self, column: usize) -> Cow<'_, str> {
        String::from_utf8_lossy(self.raw(column))
    }

    /// The one value on a line of a plain list, without any comment after it.
    pub fn only(&self) -> Result<Cow<'_, str>, String> {
        let value = self.raw(0).split(|&byte| byte == b'#').next().unwrap_or_default();
        if self.filled() > 1 && value.len() == self.raw(0).len() {
            return Err("expected one frame time a line, but found several fields and no usable column".into());
        }
        Ok(String::from_utf8_lossy(value.trim_ascii().strip_suffix(b",").unwrap_or(value.trim_ascii())))
    }

    fn raw(&self, column: usize) -> &[u8] {
        let start = column.checked_sub(1).map_or(0, |before| self.ends[before]);
        // A space before a quote keeps the reader from seeing the quote.
        match self.bytes[start..self.ends[column]].trim_ascii() {
            [b'"', inside @ .., b'"'] => inside,
            plain => plain,
        }
    }
}
