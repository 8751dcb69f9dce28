//! Turns the cells of a row into a frame, whatever the format.

use super::cells::Cells;
use super::layout::{Kind, Layout, STREAM};
use super::streams::{Row, Streams};
use super::{ReadOptions, Unit, clocks, doubts};
use crate::diagnosis::capture::{Capture, DisplayTime, FrameDetails, Series};
use crate::files::text::{LONGEST, at_line, duration, number, printable, quoted};
use anyhow::{Result, bail, ensure};
use std::path::Path;
use std::time::Duration;

/// Milliseconds beyond which a capture tool's counter has overflowed.
const LONGEST_POSSIBLE: f64 = 3.6e6;

/// The values of PresentMon's `FrameType` for a frame that the driver did not generate.
const GAMES_OWN: [&str; 4] = ["Application", "Unspecified", "Unknown", "NotSet"];

/// `None` for a value that no frame can have.
pub(super) fn possible(milliseconds: f64) -> Option<Duration> {
    (0.0..LONGEST_POSSIBLE).contains(&milliseconds).then(|| Duration::from_nanos((milliseconds * 1e6).round() as u64))
}

pub(super) struct Rows<'a> {
    layout: &'a Layout,
    options: ReadOptions<'a>,
    streams: Streams<'a>,
    nanos_per_unit: f64,
    last_timestamp: Option<f64>,
    total: Duration,
    real_time: Vec<f64>,
    /// The game's clock at the start of the first frame and at the end of each. NaN stands for a missing reading.
    game_clock: Vec<f64>,
    /// The values of each of the layout's other columns.
    others: Vec<Vec<f32>>,
    marks: Vec<(usize, String)>,
    pub impossible_cells: u64,
}

impl<'a> Rows<'a> {
    pub fn new(path: &Path, layout: &'a Layout, &options: &ReadOptions<'a>) -> Result<Self> {
        let is_described = options.unit.is_some() || options.timestamps || options.game_column.is_some();
        if options.process.is_some() && layout.names.column(STREAM[0]).is_none() {
            bail!("{}: this file names no processes, so --process cannot choose one", path.display());
        } else if is_described && !matches!(layout.kind, Kind::List | Kind::Own) {
            bail!(
                "{}: this format has its own columns; leave out --unit, --timestamps and --game-column",
                path.display()
            );
        }
        Ok(Self {
            layout,
            options,
            streams: Streams::new(layout.kind, options.process),
            nanos_per_unit: layout.unit.unwrap_or(Unit::Ms).nanos(),
            last_timestamp: None,
            total: Duration::ZERO,
            real_time: Vec::new(),
            game_clock: vec![f64::NAN],
            others: vec![Vec::new(); layout.others.len()],
            marks: Vec::new(),
            impossible_cells: 0,
        })
    }

    pub fn finish(self, path: &Path) -> Result<Capture> {
        let Self { layout, options, marks, .. } = self;
        let series = layout.others.iter().zip(self.others).map(|(&column, values)| {
            let milliseconds_a_unit = layout.unit_of(column).map(|unit| unit.nanos() / 1e6);
            Series { name: layout.names.0[column].clone(), milliseconds_a_unit, values }
        });
        let is_from_rates = layout.unit == Some(Unit::Fps);
        let mut capture = Capture { marks, series: series.collect(), is_from_rates, ..self.streams.choose(path)? };
        let is_mangohud = layout.kind == Kind::MangoHud;
        clocks::add_game_clock(&mut capture, &self.game_clock, layout.game_time.and_then(|it| layout.unit_of(it)));
        let unit = if is_mangohud { Some(Unit::Ns) } else { layout.real_time.and_then(|it| layout.unit_of(it)) };
        clocks::check_real_time(&mut capture, &self.real_time, unit, is_mangohud);
        let lacks_a_unit = layout.unit.is_none() && matches!(layout.kind, Kind::List | Kind::Own);
        if let Some(doubt) = lacks_a_unit.then(|| doubts::about_a_list(&capture, options.timestamps)).flatten() {
            ensure!(!options.refuses_doubtful_lists, at_line(path, layout.first_line, &doubt));
            log::warn!("{}", at_line(path, layout.first_line, doubt));
        }
        Ok(capture)
    }

    pub fn add(&mut self, cells: &Cells) -> Result<(), String> {
        let (layout, width, time_name) = (self.layout, self.layout.width(), &self.layout.names.0[self.layout.time]);
        if width == 1 && matches!(layout.kind, Kind::List | Kind::Own) && cells.get(0) != *time_name {
            return self.add_plain(&cells.only()?);
        }
        // Unreal's rows grow as it learns of new counters.
        if cells.filled() > width && layout.kind != Kind::Unreal {
            return Err(format!("the row has {} fields, but the header has {width}", cells.filled()));
        }
        let text = cells.get(layout.time);
        // Captures that were joined repeat their header.
        if !text.is_empty() && text.eq_ignore_ascii_case(time_name) {
            self.last_timestamp = None;
            return Ok(());
        }
        self.read_marks(cells);
        match layout.kind {
            Kind::PresentMon1 | Kind::PresentMon2 | Kind::PresentMon3 | Kind::Unreal => {
                return self.add_presentmon(cells);
            }
            Kind::MangoHud => self.find_mangohuds_unit(cells)?,
            Kind::List | Kind::Own => {}
        }
        let (frames_before, value) = (self.streams.frames, |column| number(&cells.optional(column)));
        // Our own trace starts with a frame that took no time. A user's log may start with a real one.
        if number(&text) != Some(0.0) || value(layout.names.column("frame")) != Some(0.0) || layout.has_timestamps {
            let name = if time_name.is_empty() { "frame time" } else { time_name };
            self.add_plain(&text).map_err(|cause| format!("{}: {cause}", printable(name)))?;
        }
        if layout.game_time.is_some() {
            self.game_clock.truncate(self.streams.frames);
            self.game_clock.push(value(layout.game_time).unwrap_or(f64::NAN));
        }
        if self.streams.frames > frames_before {
            self.real_time.extend(layout.real_time.map(|column| value(Some(column)).unwrap_or(f64::NAN)));
            for (values, &column) in self.others.iter_mut().zip(&layout.others) {
                values.push(value(Some(column)).filter(|value| value.is_finite()).unwrap_or(0.0) as f32);
            }
        }
        Ok(())
    }

    fn read_marks(&mut self, cells: &Cells) {
        let separator = if self.layout.kind == Kind::Unreal { ';' } else { '|' };
        let cell = cells.optional(self.layout.marks);
        // The recorder guards against spreadsheets with an apostrophe.
        let names = cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(&cell);
        for name in names.split(separator).map(str::trim).filter(|name| !name.is_empty()) {
            self.marks.push((self.streams.frames, name.into()));
        }
    }

    pub fn add_plain(&mut self, text: &str) -> Result<(), String> {
        let (value, is_a_rate) = (number(text), self.layout.unit == Some(Unit::Fps));
        // Until a frame has passed, a log has no length for it, and no rate.
        let is_no_frame =
            |value: f64| !value.is_finite() || (value == 0.0 && (is_a_rate || self.layout.kind == Kind::Own));
        if self.streams.frames == 0 && !self.layout.has_timestamps && value.is_some_and(is_no_frame) {
            return Ok(());
        }
        let time = match (self.layout.has_timestamps, value.filter(|now| now.is_finite())) {
            (false, _) if is_a_rate => value
                .and_then(|rate| Duration::try_from_secs_f64(rate.recip()).ok())
                .ok_or_else(|| format!("{} is not a frame rate", quoted(text)))?,
            (true, Some(now)) => {
                let Some(before) = self.last_timestamp.replace(now) else { return Ok(()) };
                Duration::try_from_secs_f64(((now - before) * self.nanos_per_unit).round() / 1e9)
                    .map_err(|_| format!("the timestamp {} does not follow the one before it", quoted(text)))?
            }
            _ => duration(text, self.nanos_per_unit).map_err(with_timestamp_hint)?,
        };
        self.total = self.total.saturating_add(time);
        if self.total > LONGEST {
            return Err(with_timestamp_hint(format!("with {} the frames last over ten years", quoted(text))));
        }
        self.streams.add(Default::default(), Row { time: Some(time), ..Row::default() })
    }

    fn find_mangohuds_unit(&mut self, cells: &Cells) -> Result<(), String> {
        let (fps, time) = (cells.optional(self.layout.names.column("fps")), number(&cells.get(self.layout.time)));
        // Frames a second times the frame time is 1 in seconds, 10³ in milliseconds, and 10⁶ in microseconds.
        let product = number(&fps).zip(time).map(|(fps, time)| fps * time);
        if let Some(product) = product.filter(|product| product.is_normal()) {
            self.nanos_per_unit = 1e9 / libm::pow(1e3, (libm::log10(product) / 3.0).round().clamp(0.0, 2.0));
        } else if self.total.is_zero() && time.is_some_and(|time| time.is_normal() && time > 0.0) {
            return Err(format!("fps is {}, so the unit of frametime is unknown", quoted(&fps)));
        }
        Ok(())
    }

    fn add_presentmon(&mut self, cells: &Cells) -> Result<(), String> {
        let (layout, names) = (self.layout, &self.layout.names);
        let text_of = |name: &str| cells.optional(names.column(name));
        let time_in = |column| number(&cells.optional(column)).and_then(possible);
        let detail = |any_of: &[&str]| time_in(names.any(any_of)).map(|time| time.as_secs_f32() * 1e3);
        let is_dropped = number(&text_of("Dropped")) == Some(1.0) || text_of("Dropped").eq_ignore_ascii_case("true");
        let busy = self.cell(&cells.get(layout.time), &names.0[layout.time])?;
        let shown = match layout.display.map(|column| cells.get(column)) {
            None => None,
            Some(text) if is_dropped || is_missing(&text) => Some(DisplayTime::Never),
            Some(text) => Some(match self.cell(&text, "display time")? {
                // A frame that stayed for no time was never shown.
                Some(Duration::ZERO) if layout.kind == Kind::PresentMon2 => DisplayTime::Never,
                gap => gap.map_or(DisplayTime::Unknown, DisplayTime::After),
            }),
        };
        let cpu_busy = detail(&["MsCPUBusy", "CPUBusy", "GameThreadTime"]);
        let gpu_busy = detail(&["MsGPUBusy", "GPUBusy", "msGPUActive", "GPUTime"]);
        // PresentMon 2 counts the wait from the frame's start, and not from its end.
        let from_the_start = || Some(detail(&["DisplayLatency"])? - cpu_busy.unwrap_or(0.0));
        let (until_shown, frame_type) = (detail(&["MsUntilDisplayed"]).or_else(from_the_start), text_of("FrameType"));
        let row = Row {
            time: busy.map(|busy| busy + time_in(layout.cpu_wait()).unwrap_or_default()),
            shown,
            in_present: time_in(names.column("MsInPresentAPI")).unwrap_or_default(),
            since_last_simulation: time_in(names.column("MsBetweenSimulationStart")).filter(|time| !time.is_zero()),
            generated: !is_missing(&frame_type) && !GAMES_OWN.iter().any(|name| frame_type.eq_ignore_ascii_case(name)),
            details: Some(FrameDetails { cpu_busy, gpu_busy, until_shown }),
            vsync: number(&text_of("SyncInterval")).filter(|&every| every >= 0.0).map(|every| every > 0.0),
            present_mode: text_of("PresentMode"),
        };
        self.streams.add(STREAM.map(text_of), row)
    }

    /// A number that cannot be is the capture tool's slip, and is unknown. A word is damage.
    fn cell(&mut self, text: &str, name: &str) -> Result<Option<Duration>, String> {
        if is_missing(text) {
            return Ok(None);
        }
        let value = possible(number(text).ok_or_else(|| format!("{name}: {} is not a number", quoted(text)))?);
        self.impossible_cells += u64::from(value.is_none());
        Ok(value)
    }
}

fn is_missing(text: &str) -> bool {
    text.is_empty() || text.eq_ignore_ascii_case("na") || text.eq_ignore_ascii_case("n/a")
}

fn with_timestamp_hint(cause: String) -> String {
    let hint = if cause.contains("ten years") { "; if these are timestamps, give compare --timestamps" } else { "" };
    cause + hint
}
