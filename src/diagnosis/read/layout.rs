//! What the columns of a frame file hold.

use super::Unit;
use super::cells::Cells;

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

/// A line that may be a header, and the text below it.
pub(super) struct Header<'a> {
    pub names: Vec<String>,
    pub separator: u8,
    pub line: u64,
    pub rows: &'a [&'a str],
}

impl Header<'_> {
    pub fn column(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|other| other.eq_ignore_ascii_case(name))
    }
}

/// Column numbers count from 0.
#[derive(Default)]
pub(super) struct Layout {
    pub kind: Kind,
    pub first_line: u64,
    pub width: usize,
    pub time: usize,
    pub time_name: String,
    /// `None` if neither the user nor the header has said.
    pub unit: Option<Unit>,
    /// The values are the moments at which frames started.
    pub has_timestamps: bool,
    pub display: Option<usize>,
    pub dropped: Option<usize>,
    /// The application, the process id and the swap chain.
    pub stream: [Option<usize>; 3],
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
    pub game_unit: Option<Unit>,
    pub marks: Option<usize>,
    /// The columns that may explain the frame times, with their names.
    pub others: Vec<(usize, String)>,
    pub separator: u8,
}

impl Layout {
    /// Rows may end after the last column that a frame cannot do without.
    pub fn fields_needed(&self) -> usize {
        let columns = [self.display, self.cpu_wait, self.dropped].into_iter().chain(self.stream);
        columns.flatten().fold(self.time, usize::max) + 1
    }

    pub fn with_header(kind: Kind, header: &Header, time: usize) -> Self {
        let any = |names: &[&str]| names.iter().find_map(|name| header.column(name));
        let column = |name: &str| header.column(name);
        Self {
            kind,
            first_line: header.line + 1,
            width: header.names.len(),
            time,
            time_name: header.names[time].clone(),
            dropped: column("Dropped"),
            stream: ["Application", "ProcessID", "SwapChainAddress"].map(column),
            frame: column("frame"),
            fps: column("fps"),
            elapsed: column("elapsed"),
            cpu_wait: column("CPUWait").filter(|_| column("CPUBusy") == Some(time)),
            in_present: column("MsInPresentAPI"),
            simulation: column("MsBetweenSimulationStart"),
            frame_type: column("FrameType"),
            cpu_busy: any(&["MsCPUBusy", "CPUBusy", "GameThreadTime"]),
            gpu_busy: any(&["MsGPUBusy", "GPUBusy", "msGPUActive", "GPUTime"]),
            until_shown: column("MsUntilDisplayed"),
            display_latency: column("DisplayLatency"),
            sync_interval: column("SyncInterval"),
            present_mode: column("PresentMode"),
            marks: any(&["marks", "mark", "events", "event"]),
            separator: header.separator,
            ..Self::default()
        }
    }

    pub fn cells(&self) -> Cells {
        let mut cells = Cells::new(self.separator);
        cells.comment_below = if self.width > 1 { self.width } else { usize::MAX };
        cells
    }
}
