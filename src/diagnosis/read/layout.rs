//! What the columns of a frame file hold.

use super::Unit;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    List,
    /// A table of the user's own, with or without a header, or our own trace.
    Own,
    /// Also FrameView, OCAT and CapFrameX.
    PresentMon1,
    PresentMon2,
    PresentMon3,
    MangoHud,
    /// The CSV profiler of Unreal Engine.
    Unreal,
}

/// For the message that refuses any other.
pub(super) const FORMATS_READ: &str = "compare reads one number of milliseconds a line, a JSON array of them, a table with a \
    column such as frame_ms or dt, and the files of PresentMon, FrameView, OCAT, CapFrameX, FRAPS, MangoHud and Unreal's \
    CSV profiler";

/// The columns that tell a capture tool's streams of frames apart.
pub(super) const STREAM: [&str; 3] = ["Application", "ProcessID", "SwapChainAddress"];

/// The names of a file's columns. A file with no header has empty names.
#[derive(Clone, Default)]
pub(super) struct Names(pub Vec<String>);

impl Names {
    pub fn column(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|other| other.eq_ignore_ascii_case(name))
    }

    /// The column of the first of these names that the file has.
    pub fn any(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.column(name))
    }
}

/// A line that may be a header, and the text below it.
pub(super) struct Header<'a> {
    pub names: Names,
    pub separator: u8,
    pub line: u64,
    pub rows: &'a [&'a str],
}

/// Column numbers count from 0.
#[derive(Default)]
pub(super) struct Layout {
    pub kind: Kind,
    pub first_line: u64,
    pub separator: u8,
    pub names: Names,
    pub time: usize,
    /// This is `None` if neither the user nor the header has said.
    pub unit: Option<Unit>,
    /// The values are the moments at which frames started.
    pub has_timestamps: bool,
    pub display: Option<usize>,
    pub game_time: Option<usize>,
    /// A column of real time, against which the frame times are checked.
    pub real_time: Option<usize>,
    pub marks: Option<usize>,
    /// The columns that may explain the frame times.
    pub others: Vec<usize>,
}

impl Layout {
    pub fn with_header(kind: Kind, header: &Header, time: usize) -> Self {
        let (names, marks) = (header.names.clone(), header.names.any(&["marks", "mark", "events", "event"]));
        Self { kind, first_line: header.line + 1, separator: header.separator, names, time, marks, ..Self::default() }
    }

    pub fn width(&self) -> usize {
        self.names.0.len()
    }

    /// In one format, a frame lasts for as long as the CPU was busy and then waited.
    pub fn cpu_wait(&self) -> Option<usize> {
        self.names.0[self.time].eq_ignore_ascii_case("CPUBusy").then(|| self.names.column("CPUWait"))?
    }

    /// Rows may end after the last column that a frame cannot do without.
    pub fn fields_needed(&self) -> usize {
        let named = STREAM.into_iter().chain(["Dropped"]).map(|name| self.names.column(name));
        named.chain([self.display, self.cpu_wait()]).flatten().fold(self.time, usize::max) + 1
    }
}
