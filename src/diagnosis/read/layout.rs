//! Finds a frame file's format, header and separator.

use super::cells::{Cells, is_two_numbers};
use crate::files::text::{at_line, number, quoted};
use anyhow::Result;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    List,
    /// Several columns, with no header that is known.
    Table,
    Fraps,
    Trace,
    /// Also FrameView, OCAT and CapFrameX.
    PresentMon1,
    PresentMon2,
    PresentMon3,
    MangoHud,
    /// The CSV profiler of Unreal Engine.
    Unreal,
}

/// Each format's frame time column, a column that it must have too, and its display time column.
/// The first that fits is taken.
const FORMATS: [(Kind, &str, Option<&str>, Option<&str>); 10] = [
    (Kind::Unreal, "FrameTime", Some("EVENTS"), None),
    (Kind::PresentMon3, "MsBetweenAppStart", None, Some("MsBetweenDisplayChange")),
    (Kind::MangoHud, "frametime", Some("fps"), None),
    (Kind::PresentMon2, "FrameTime", None, Some("DisplayedTime")),
    (Kind::PresentMon1, "msBetweenPresents", Some(FRAMEVIEW_1_DISPLAY), Some(FRAMEVIEW_1_DISPLAY)),
    (Kind::PresentMon1, "msBetweenPresents", None, Some("msBetweenDisplayChange")),
    (Kind::Trace, "frame_ms", None, None),
    (Kind::PresentMon2, "CPUFrameTime", None, Some("DisplayedTime")),
    (Kind::PresentMon2, "CPUBusy", Some("CPUWait"), Some("DisplayedTime")),
    (Kind::Fraps, "Time (ms)", Some("Frame"), None),
];

const FRAMEVIEW_1_DISPLAY: &str = "MsBetweenDisplayChangeActual";

/// For the message that refuses any other.
pub(super) const FORMATS_READ: &str = "it reads one number of milliseconds a line, a JSON array of them, a table with a \
    column such as frame_ms, and the files of time::FrameRecorder, PresentMon, FrameView, OCAT, CapFrameX, FRAPS, MangoHud \
    and Unreal's CSV profiler";

/// Column numbers count from 0.
pub(super) struct Layout {
    pub kind: Kind,
    pub first_line: u64,
    pub width: usize,
    pub time: usize,
    pub time_name: String,
    pub display: Option<usize>,
    pub dropped: Option<usize>,
    pub application: Option<usize>,
    pub process_id: Option<usize>,
    pub swap_chain: Option<usize>,
    pub frame: Option<usize>,
    pub fps: Option<usize>,
    pub elapsed: Option<usize>,
    /// Only where the frame time is `CPUBusy` plus this.
    pub cpu_wait: Option<usize>,
    pub in_present: Option<usize>,
    pub simulation: Option<usize>,
    pub frame_type: Option<usize>,
    pub cpu_busy: Option<usize>,
    pub gpu_busy: Option<usize>,
    pub until_shown: Option<usize>,
    /// The same as PresentMon 2 has it, from the frame's start.
    pub display_latency: Option<usize>,
    pub sync_interval: Option<usize>,
    pub present_mode: Option<usize>,
    pub game_time: Option<usize>,
    pub marks: Option<usize>,
    separator: u8,
}

impl Layout {
    /// `head` is the start of the file, and `column` the user's choice in a table of their own.
    pub fn find(path: &Path, head: &str, column: Option<usize>) -> Result<Self> {
        if head.lines().take(3).any(|line| line.contains("Hardware monitoring log")) {
            let cause = "this log of MSI Afterburner has about one sample a second, not every frame; capture with PresentMon or CapFrameX";
            return Err(at_line(path, 1, cause));
        }
        let mut splitters = [b',', b';', b'\t'].map(|separator| (separator, Cells::new(separator)));
        let mut titles: Vec<(u64, &str)> = Vec::new();
        let mut list = None;
        for (text, line) in head.lines().zip(1..).take(200) {
            for (separator, cells) in splitters.iter_mut().filter(|_| column.is_none()) {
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
        if let Some(table) = list.map(|line| Self::table(path, head, line, column)).transpose()?.flatten() {
            // A header names its columns, and they may be anything, so it takes the user's word.
            if column.is_some() || titles.last().is_none_or(|title| fields(title.1) < 2) {
                return Ok(table);
            }
        }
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

    /// The rows from `line` on as a table, if its column is named, or certain because the only other one counts the rows.
    fn table(path: &Path, head: &str, line: u64, column: Option<usize>) -> Result<Option<Self>> {
        let rows: Vec<_> = head.lines().skip(line as usize - 1).filter(|row| !row.trim().is_empty()).take(20).collect();
        let is_parted_by = |separator: u8| match separator {
            b',' => {
                column.is_some()
                    || rows.iter().filter(|row| is_two_numbers(row.trim().as_bytes())).count() * 2 > rows.len()
            }
            _ => rows.iter().all(|row| row.trim().trim_end_matches(';').contains(char::from(separator))),
        };
        let Some(separator) = [b';', b'\t', b','].into_iter().find(|&separator| is_parted_by(separator)) else {
            return Ok(None);
        };
        let mut cells = Cells::new(separator);
        let mut width = 0;
        let mut first_of = |row: &&str| {
            cells.split(row.as_bytes()).then(|| width = width.max(cells.filled()))?;
            number(&cells.get(0))
        };
        let firsts: Vec<_> = rows.iter().filter_map(&mut first_of).collect();
        let counts_rows =
            firsts.len() >= 2 && firsts.windows(2).all(|pair| pair[0].fract() == 0.0 && pair[1] == pair[0] + 1.0);
        let Some(time) = column.or((width == 2 && counts_rows).then_some(1)) else { return Ok(None) };
        if time >= width {
            return Err(at_line(path, line, format!("there is no column {}: the rows have {width}", time + 1)));
        }
        Ok(Some(Self { width, time, ..Self::new(Kind::Table, line, separator, "", |_| None) }))
    }

    /// Rows may end after the last column that a frame cannot do without.
    pub fn fields_needed(&self) -> usize {
        let columns = [
            Some(self.time),
            self.display,
            self.cpu_wait,
            self.dropped,
            self.application,
            self.process_id,
            self.swap_chain,
        ];
        columns.into_iter().flatten().max().unwrap_or(0) + 1
    }

    fn from_header(cells: &Cells, separator: u8, line: u64) -> Option<Self> {
        let column = |name: &str| (0..cells.len()).find(|&column| cells.get(column).eq_ignore_ascii_case(name));
        let fits = |&(_, time, also, _): &(Kind, &str, Option<&str>, _)| {
            column(time).is_some() && also.is_none_or(|also| column(also).is_some())
        };
        let plain_name = (0..cells.len()).map(|column| cells.get(column)).find(|name| names_frame_times(name));
        let (kind, time_name, display) = match FORMATS.into_iter().find(fits) {
            Some((kind, time_name, _, display)) => (kind, time_name, display),
            None => (Kind::Trace, plain_name.as_deref()?, None),
        };
        // One column has no separator, so a comma in it is a decimal comma.
        let separator = if cells.len() == 1 { b';' } else { separator };
        let layout = Self::new(kind, line + 1, separator, time_name, column);
        Some(Self { width: cells.filled(), display: display.and_then(column), ..layout })
    }

    fn new(
        kind: Kind,
        first_line: u64,
        separator: u8,
        time_name: &str,
        column: impl Fn(&str) -> Option<usize>,
    ) -> Self {
        Self {
            kind,
            first_line,
            width: 1,
            time: column(time_name).unwrap_or(0),
            time_name: time_name.into(),
            display: None,
            dropped: column("Dropped"),
            application: column("Application"),
            process_id: column("ProcessID"),
            swap_chain: column("SwapChainAddress"),
            frame: column("frame"),
            fps: column("fps"),
            elapsed: column("elapsed"),
            cpu_wait: column("CPUWait").filter(|_| time_name == "CPUBusy"),
            in_present: column("MsInPresentAPI"),
            simulation: column("MsBetweenSimulationStart"),
            frame_type: column("FrameType"),
            cpu_busy: column("MsCPUBusy").or(column("CPUBusy")).or(column("GameThreadTime")),
            gpu_busy: column("MsGPUBusy").or(column("GPUBusy")).or(column("msGPUActive")).or(column("GPUTime")),
            until_shown: column("MsUntilDisplayed"),
            display_latency: column("DisplayLatency"),
            sync_interval: column("SyncInterval"),
            present_mode: column("PresentMode"),
            game_time: column("game_s").or(column("game s")).or(column("game (s)")).or(column("game_time_s")),
            marks: column("marks").or(column("mark")).or(column("EVENTS")),
            separator,
        }
    }

    /// For values that come from no file of rows.
    pub fn of_a_list() -> Self {
        Self::new(Kind::List, 1, b';', "", |_| None)
    }

    pub fn cells(&self) -> Cells {
        let mut cells = Cells::new(self.separator);
        cells.comment_below = if self.width > 1 { self.width } else { usize::MAX };
        cells
    }
}

/// Such as `frame_time_ms`, `Frame time (ms)` or `deltaMs`. A name with no unit is not plain enough.
fn names_frame_times(name: &str) -> bool {
    let letters = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let stems = ["frame", "frametime", "frametimes", "frameduration", "framedelta", "delta", "deltatime", "dt"];
    letters.strip_suffix("ms").is_some_and(|stem| stems.contains(&stem))
}

fn no_column(path: &Path, (line, text): (u64, &str)) -> anyhow::Error {
    let cause = format!("no usable column in {}", quoted(text));
    at_line(path, line, format!("{cause}; {FORMATS_READ}; for a table of your own, give compare --column N"))
}
