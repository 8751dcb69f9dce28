//! Chooses the columns of a log that a programmer has written by hand, by their names and their first rows.

use super::cells::Cells;
use super::layout::{Header, Kind, Layout};
use super::{Column, ReadOptions, Unit};
use crate::diagnosis::statistics::quantile;
use crate::files::text::{number, quoted};

/// Names of frame times without their unit. A column with a name from an earlier group is preferred.
const FRAME_TIMES: [&[&str]; 4] = [
    &["frame", "frametime", "frametimes", "frameduration", "framedelta", "perframe"],
    &["dt", "delta", "deltat", "deltatime", "timedelta", "total", "totaltime", "frametotal", "duration"],
    &["fps", "framerate", "framespersecond"],
    &["time", "timestamp", "ticks", "t", "elapsed", "real", "realtime", ""],
];
const GAME_CLOCKS: [&str; 7] = ["game", "gametime", "gameclock", "sim", "simtime", "simulationtime", "worldtime"];
/// Every other column is kept in memory, so their number has a limit.
const MOST_OTHER_COLUMNS: usize = 32;

/// Splits a name such as `Total(ms)` or `deltaMs` into its subject and its unit.
fn subject_and_unit(name: &str) -> (String, Option<Unit>) {
    let mut spaced = String::new();
    for (letter, before) in name.chars().zip(" ".chars().chain(name.chars())) {
        spaced.extend((letter.is_uppercase() && before.is_lowercase()).then_some(' '));
        spaced.extend(letter.to_lowercase());
    }
    let mut words: Vec<_> = spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let joined = words.concat();
    let unit_of = |word: &&str| match *word {
        "s" | "sec" | "secs" | "seconds" => Some(Unit::S),
        "ms" | "msec" | "millis" | "milliseconds" => Some(Unit::Ms),
        "us" | "µs" | "usec" | "micros" | "microseconds" => Some(Unit::Us),
        "ns" | "nanos" | "nanoseconds" => Some(Unit::Ns),
        _ => None,
    };
    if FRAME_TIMES[2].iter().any(|rate| joined.contains(rate)) {
        return (joined, Some(Unit::Fps));
    }
    if let Some(subject) = joined.strip_suffix("ms").filter(|subject| FRAME_TIMES.concat().contains(subject)) {
        return (subject.into(), Some(Unit::Ms));
    }
    let unit = words.iter().rposition(|word| unit_of(word).is_some()).and_then(|index| unit_of(&words.remove(index)));
    (words.concat(), unit)
}

impl Header<'_> {
    /// The column's finite values, or none if the first row has no number there. A time of day counts in seconds.
    fn values(&self, column: usize) -> Vec<f64> {
        let mut cells = Cells::new(self.separator, 1);
        let cell = |row: &&str| {
            let text = cells.split(row.as_bytes()).then(|| cells.optional(Some(column)))?;
            let mut words = text.trim_end_matches(',').rsplit(|c| " T".contains(c) && text.contains(':'));
            let mut parts = words.find(|word| !word.is_empty())?.split(':');
            Some(parts.try_fold(0.0, |sum, part| Some(60.0 * sum + number(part)?)))
        };
        self.rows.iter().filter_map(cell).map_while(|value| value).filter(|value| value.is_finite()).collect()
    }

    fn chosen(&self, choice: &Column) -> Option<usize> {
        match choice {
            Column::Name(name) => self.names.column(name),
            Column::Number(number) => (*number <= self.names.0.len()).then(|| number - 1),
        }
    }

    /// The names of the columns that hold numbers, for a message.
    pub fn list(&self, columns: impl Iterator<Item = usize>) -> String {
        let filled = columns.filter(|&column| !self.values(column).is_empty()).take(MOST_OTHER_COLUMNS);
        filled.map(|column| quoted(&self.names.0[column])).collect::<Vec<_>>().join(", ")
    }

    /// `None` if this is not the header of a log of frames.
    pub fn layout(&self, options: &ReadOptions) -> Result<Option<Layout>, String> {
        let names: Vec<_> = self.names.0.iter().map(|name| subject_and_unit(name)).collect();
        // A bare `frame` counts the frames, and a cell that is only a unit holds a time.
        let is_in = |group: &[&str], column: usize| match (names[column].0.as_str(), names[column].1) {
            ("frame" | "", None) => false,
            (subject, _) => group.contains(&subject),
        };
        let is_clock = |column: usize| {
            let is_total = names[column].0.starts_with("total");
            let values = if is_total || is_in(FRAME_TIMES[3], column) { self.values(column) } else { Vec::new() };
            values.is_sorted() && mean_step(&values) > 0.0 && (!is_total || values[0] < 3.0 * mean_step(&values))
        };
        let clock = (0..names.len()).find(|&column| is_clock(column));
        let candidates = |group: &[&str]| -> Vec<_> {
            let is_usable = |&column: &usize| !is_clock(column) && !self.values(column).is_empty();
            (0..names.len()).filter(|&column| is_in(group, column)).filter(is_usable).collect()
        };
        let time = match options.column {
            Some(choice) => self.chosen(choice).filter(|&column| !self.values(column).is_empty()),
            None => match FRAME_TIMES.into_iter().map(candidates).find(|found| !found.is_empty()) {
                _ if self.names.column("frame_ms").is_some() => self.names.column("frame_ms"),
                Some(found) if found.len() > 1 => {
                    let names = self.list(found.into_iter());
                    return Err(format!("the frame times could be any of {names}; give compare --column NAME"));
                }
                found => found.map(|found| found[0]).or(clock),
            },
        };
        let Some(time) = time else { return Ok(None) };

        let mut layout = Layout::with_header(Kind::Own, self, time);
        layout.has_timestamps = options.timestamps || is_clock(time);
        let mut values = self.values(time);
        if layout.has_timestamps {
            values = values.windows(2).map(|pair| pair[1] - pair[0]).collect();
        }
        let clock_step = clock.filter(|&clock| clock != time).map(|clock| mean_step(&self.values(clock)));
        let is_named_plainly = FRAME_TIMES.iter().any(|group| is_in(group, time));
        layout.unit = options.unit.or(names[time].1).or(is_named_plainly.then(|| likely_unit(&values, clock_step)));
        if layout.unit == Some(Unit::Fps) && self.is_sampled(&values, clock_step) {
            let cause = "this log samples or averages the frame rate, and does not have every frame";
            return Err(format!("{cause}; log each frame's length"));
        }
        let not_found = || format!("--game-column is none of the columns {}", self.list(0..names.len()));
        layout.game_time = match options.game_column {
            Some(choice) => Some(self.chosen(choice).ok_or_else(not_found)?),
            None => (0..names.len()).find(|&column| column != time && is_in(&GAME_CLOCKS, column)),
        };
        // The delta that an engine hands to a game is not always the frame's length.
        let is_delta = names[time].0 == "dt" || names[time].0.starts_with("delta");
        layout.real_time = clock.filter(|_| is_delta && layout.game_time.is_none() && !layout.has_timestamps);
        Ok(Some(Layout { others: layout.other_columns(), ..layout }))
    }

    /// Whether these rates, the frame counter or the clock show that a row stands for more than one frame.
    fn is_sampled(&self, rates: &[f64], clock_step: Option<f64>) -> bool {
        let lengths: Vec<_> = rates.iter().filter(|&&rate| rate > 0.0).map(|rate| rate.recip()).collect();
        let frames_a_row = clock_step.map(|step| step * lengths.len() as f64 / lengths.iter().sum::<f64>());
        let is_one = |frames: f64| [1.0, 1e3, 1e6, 1e9].iter().any(|scale| (0.7..1.4).contains(&(frames / scale)));
        // An engine that counts its frames over a second gives whole numbers, and one that averages them holds each value.
        let is_counted =
            clock_step.is_none() && self.names.0.len() == 1 && rates.iter().all(|rate| rate.fract() == 0.0);
        let runs = Vec::from_iter(rates.chunk_by(|one, other| one == other).map(<[f64]>::len));
        let is_held = runs.len() > 4 && runs[1..runs.len() - 1].iter().all(|&length| length >= 5);
        is_counted
            || is_held
            || self.names.column("frame").is_some_and(|counter| mean_step(&self.values(counter)) > 1.5)
            || frames_a_row.is_some_and(|frames| !is_one(frames))
    }
}

impl Layout {
    /// The unit that a column's name gives.
    pub fn unit_of(&self, column: usize) -> Option<Unit> {
        subject_and_unit(&self.names.0[column]).1
    }

    /// The columns that may explain the frame times.
    pub fn other_columns(&self) -> Vec<usize> {
        // The ship's columns in our own trace say nothing of the work that was done.
        let count = if self.names.column("skew_x").is_some() { 0 } else { self.width() };
        let others =
            (0..count).filter(|&column| ![Some(self.time), self.game_time, self.marks].contains(&Some(column)));
        others.filter(|&column| self.unit_of(column) != Some(Unit::Fps)).take(MOST_OTHER_COLUMNS).collect()
    }
}

fn mean_step(values: &[f64]) -> f64 {
    values.last().map_or(0.0, |last| (last - values[0]) / (values.len() - 1).max(1) as f64)
}

/// The unit in which the frames have a usual length. Where a clock beside them counts in a unit that is a thousand times
/// greater, they cannot be in seconds.
fn likely_unit(values: &[f64], clock_step: Option<f64>) -> Unit {
    match if values.is_empty() { 1.0 } else { quantile(values.iter().copied(), 0.5) } {
        median @ ..0.25 if clock_step.is_none_or(|step| step > median / 30.0) => Unit::S,
        ..500.0 => Unit::Ms,
        ..5e5 => Unit::Us,
        _ => Unit::Ns,
    }
}
