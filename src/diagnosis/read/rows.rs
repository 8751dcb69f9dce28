//! Turns the cells of a row into a frame, whatever the format.

use super::Unit;
use super::cells::Cells;
use super::layout::{Kind, Layout};
use super::own_log::subject_and_unit;
use super::streams::{Row, Streams};
use crate::diagnosis::capture::{DisplayTime, FrameDetails, Series};
use crate::files::text::{LONGEST, duration, number, printable, quoted};
use std::time::Duration;

/// Milliseconds beyond which a capture tool's counter has overflowed.
const LONGEST_POSSIBLE: f64 = 3.6e6;

/// `None` for a value that no frame can have.
pub(super) fn possible(milliseconds: f64) -> Option<Duration> {
    (0.0..LONGEST_POSSIBLE).contains(&milliseconds).then(|| Duration::from_nanos((milliseconds * 1e6).round() as u64))
}

pub(super) struct Rows<'a> {
    layout: &'a Layout,
    pub streams: Streams<'a>,
    nanos_per_unit: f64,
    /// The values are moments, and this is the last one.
    timestamps: Option<Option<f64>>,
    total: Duration,
    /// MangoHud's own clock at each row, in nanoseconds.
    pub elapsed: Vec<f64>,
    /// The game's clock at the start of the first frame and at the end of each. NaN stands for a missing reading.
    pub game_clock: Vec<f64>,
    pub series: Vec<Series>,
    pub marks: Vec<(usize, String)>,
    pub impossible_cells: u64,
}

impl<'a> Rows<'a> {
    pub fn new(layout: &'a Layout, process: Option<&'a str>) -> Self {
        let series = |(_, name): &(usize, String)| Series {
            name: name.clone(),
            milliseconds_a_unit: subject_and_unit(name).1.map(|unit| unit.nanos() / 1e6),
            values: Vec::new(),
        };
        Self {
            layout,
            streams: Streams::new(layout.kind, process),
            nanos_per_unit: layout.unit.unwrap_or(Unit::Ms).nanos(),
            timestamps: layout.has_timestamps.then_some(None),
            total: Duration::ZERO,
            elapsed: Vec::new(),
            game_clock: vec![f64::NAN],
            series: layout.others.iter().map(series).collect(),
            marks: Vec::new(),
            impossible_cells: 0,
        }
    }

    pub fn add(&mut self, cells: &Cells) -> Result<(), String> {
        let layout = self.layout;
        if layout.width == 1 && matches!(layout.kind, Kind::List | Kind::Own) && cells.get(0) != layout.time_name {
            return self.add_plain(&cells.only()?);
        }
        // Unreal's rows grow as it learns of new counters.
        if cells.filled() > layout.width && layout.kind != Kind::Unreal {
            return Err(format!("the row has {} fields, but the header has {}", cells.filled(), layout.width));
        }
        let text = cells.get(layout.time);
        match layout.kind {
            // Captures that were joined repeat their header.
            _ if !text.is_empty() && text.eq_ignore_ascii_case(&layout.time_name) => {
                self.timestamps = self.timestamps.map(|_| None);
                return Ok(());
            }
            Kind::PresentMon1 | Kind::PresentMon2 | Kind::PresentMon3 => return self.add_presentmon(cells),
            Kind::Unreal => {
                self.read_marks(cells, ';');
                return self.add_presentmon(cells);
            }
            Kind::MangoHud => self.read_mangohuds_clocks(cells)?,
            Kind::List | Kind::Own => {}
        }
        self.read_marks(cells, '|');
        let (frames, value) = (self.streams.frames(), |column| number(&cells.optional(column)));
        // Our own trace starts with a frame that took no time. A user's log may start with a real one.
        if value(layout.frame) != Some(0.0) || number(&text) != Some(0.0) || layout.has_timestamps {
            let name = if layout.time_name.is_empty() { "frame time" } else { &layout.time_name };
            self.add_plain(&text).map_err(|cause| format!("{}: {cause}", printable(name)))?;
        }
        if layout.game_time.is_some() {
            self.game_clock.truncate(self.streams.frames());
            self.game_clock.push(value(layout.game_time).unwrap_or(f64::NAN));
        }
        for (series, (column, _)) in
            self.series.iter_mut().zip(&layout.others).filter(|_| self.streams.frames() > frames)
        {
            series.values.push(value(Some(*column)).filter(|value| value.is_finite()).unwrap_or(0.0) as f32);
        }
        Ok(())
    }

    fn read_marks(&mut self, cells: &Cells, separator: char) {
        let cell = cells.optional(self.layout.marks);
        // The recorder guards against spreadsheets with an apostrophe.
        let names = cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(&cell);
        for name in names.split(separator).map(str::trim).filter(|name| !name.is_empty()) {
            self.marks.push((self.streams.frames(), name.into()));
        }
    }

    pub fn add_plain(&mut self, text: &str) -> Result<(), String> {
        let (value, is_a_rate) = (number(text), self.layout.unit == Some(Unit::Fps));
        // Until a frame has passed, a log has no length for it, and no rate.
        let is_no_frame =
            |value: f64| !value.is_finite() || (value == 0.0 && (is_a_rate || self.layout.kind == Kind::Own));
        if self.streams.frames() == 0 && self.timestamps.is_none() && value.is_some_and(is_no_frame) {
            return Ok(());
        }
        let time = match (&mut self.timestamps, value.filter(|now| now.is_finite())) {
            (None, _) if is_a_rate => value
                .and_then(|rate| Duration::try_from_secs_f64(rate.recip()).ok())
                .ok_or_else(|| format!("{} is not a frame rate", quoted(text)))?,
            (Some(last), Some(now)) => {
                let Some(before) = last.replace(now) else { return Ok(()) };
                Duration::try_from_secs_f64(((now - before) * self.nanos_per_unit).round() / 1e9)
                    .map_err(|_| format!("the timestamp {} does not follow the one before it", quoted(text)))?
            }
            _ => duration(text, self.nanos_per_unit).map_err(with_timestamp_hint)?,
        };
        self.total = self.total.saturating_add(time);
        if self.total > LONGEST {
            return Err(with_timestamp_hint(format!("with {} the frames last over ten years", quoted(text))));
        }
        self.streams.add(["".into(), "".into(), "".into()], Row { time: Some(time), ..Row::default() })
    }

    fn read_mangohuds_clocks(&mut self, cells: &Cells) -> Result<(), String> {
        let (fps, time) = (cells.optional(self.layout.fps), number(&cells.get(self.layout.time)));
        // Frames a second times the frame time is 1 in seconds, 10³ in milliseconds, and 10⁶ in microseconds.
        let product = number(&fps).zip(time).map(|(fps, time)| fps * time);
        if let Some(product) = product.filter(|product| product.is_normal()) {
            self.nanos_per_unit = 1e9 / libm::pow(1e3, (libm::log10(product) / 3.0).round().clamp(0.0, 2.0));
        } else if self.total.is_zero() && time.is_some_and(|time| time.is_normal() && time > 0.0) {
            return Err(format!("fps is {}, so the unit of frametime is unknown", quoted(&fps)));
        }
        self.elapsed.extend(number(&cells.optional(self.layout.elapsed)));
        Ok(())
    }

    fn add_presentmon(&mut self, cells: &Cells) -> Result<(), String> {
        let layout = self.layout;
        let extra = |column| number(&cells.optional(column)).and_then(possible);
        let detail = |column| extra(column).map(|time| time.as_secs_f32() * 1e3);
        let frame_type = cells.optional(layout.frame_type);
        let is_the_games = ["Application", "Unspecified", "Unknown", "NotSet"]
            .iter()
            .any(|name| frame_type.eq_ignore_ascii_case(name));
        let generated = !is_the_games && !is_missing(&frame_type);

        let busy = self.cell(&cells.get(layout.time), &layout.time_name)?;
        let dropped = cells.optional(layout.dropped);
        let shown = match layout.display.map(|column| cells.get(column)) {
            None => None,
            Some(text)
                if is_missing(&text) || number(&dropped) == Some(1.0) || dropped.eq_ignore_ascii_case("true") =>
            {
                Some(DisplayTime::Never)
            }
            Some(text) => Some(match self.cell(&text, "display time")? {
                // A frame that stayed for no time was never shown.
                Some(Duration::ZERO) if layout.kind == Kind::PresentMon2 => DisplayTime::Never,
                gap => gap.map_or(DisplayTime::Unknown, DisplayTime::After),
            }),
        };
        let details = FrameDetails {
            cpu_busy: detail(layout.cpu_busy),
            gpu_busy: detail(layout.gpu_busy),
            until_shown: detail(layout.until_shown)
                .or_else(|| Some(detail(layout.display_latency)? - detail(layout.cpu_busy).unwrap_or(0.0))),
        };
        let row = Row {
            time: busy.map(|busy| busy + extra(layout.cpu_wait).unwrap_or_default()),
            shown,
            in_present: extra(layout.in_present).unwrap_or_default(),
            since_last_simulation: extra(layout.simulation).filter(|time| !time.is_zero()),
            generated,
            details: layout
                .cpu_busy
                .or(layout.gpu_busy)
                .or(layout.until_shown)
                .or(layout.display_latency)
                .map(|_| details),
            vsync: number(&cells.optional(layout.sync_interval)).filter(|&every| every >= 0.0).map(|every| every > 0.0),
            present_mode: cells.optional(layout.present_mode),
        };
        self.streams.add(layout.stream.map(|column| cells.optional(column)), row)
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
    if cause.contains("ten years") {
        format!("{cause}; if these are timestamps, give compare --timestamps")
    } else {
        cause
    }
}
