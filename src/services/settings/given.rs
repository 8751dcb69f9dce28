//! Reads the value of a setting or of another option. Each error says what was expected.

use crate::canvas::Size;
use crate::files::{course, ship};
use crate::frame::RenderScale;
use crate::services::catalogue::Entry;
use crate::services::courses::CourseEntry;
use crate::time::Rate;
use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;
use toml::Value;

pub type Parsed<T> = Result<T, String>;

/// A value as the user gave it.
#[derive(Clone, Copy)]
pub enum Given<'a> {
    Flag(&'a OsStr),
    /// A value in a settings file, with the file's folder, from which relative paths start.
    Line(&'a Value, &'a Path),
}

impl<'a> Given<'a> {
    pub fn flag(text: &'a str) -> Self {
        Self::Flag(text.as_ref())
    }

    pub fn value(value: &'a Value) -> Self {
        Self::Line(value, Path::new(""))
    }

    pub(super) fn parse<T>(self, parser: impl Fn(Self) -> Parsed<T>) -> Parsed<T> {
        match self {
            Self::Line(Value::Array(_), _) => Err("expected one value, but found a list".into()),
            _ => parser(self),
        }
    }

    fn text(self) -> Option<&'a str> {
        match self {
            Self::Flag(text) => text.to_str(),
            Self::Line(value, _) => value.as_str(),
        }
    }

    fn any_number(self) -> Option<f64> {
        match self {
            Self::Line(&Value::Integer(number), _) => Some(number as f64),
            Self::Line(&Value::Float(number), _) => Some(number),
            _ => self.text()?.parse().ok(),
        }
    }

    /// `noun` names the unit in the error.
    pub fn number(self, range: RangeInclusive<f64>, noun: &str) -> Parsed<f64> {
        let number = self.any_number().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected {noun} from {} to {}", range.start(), range.end()))
    }

    pub fn whole_number(self, range: RangeInclusive<u32>) -> Parsed<u32> {
        let number = self.any_number().filter(|&number| f64::from(number as u32) == number).map(|number| number as u32);
        let error = || format!("expected a whole number from {} to {}", range.start(), range.end());
        number.filter(|number| range.contains(number)).ok_or_else(error)
    }

    pub(super) fn positive_number(self) -> Parsed<f64> {
        self.any_number()
            .filter(|number| number.is_finite() && *number > 0.0)
            .ok_or("expected a positive number".into())
    }

    /// The value whose name was given, in any letter case.
    pub fn choice<T>(self, choices: impl IntoIterator<Item = (&'static str, T)>) -> Parsed<T> {
        let (names, values): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
        let is_given = |name: &str| self.text().is_some_and(|text| text.eq_ignore_ascii_case(name));
        let found = names.iter().zip(values).find(|(name, _)| is_given(name));
        found.map(|(_, value)| value).ok_or_else(|| format!("expected one of: {}", names.join(", ")))
    }

    pub(super) fn switch(self) -> Parsed<bool> {
        let word = self.choice([("on", true), ("off", false)]);
        match self {
            Self::Flag(_) => word,
            Self::Line(value, _) => value.as_bool().or(word.ok()).ok_or("expected true or false".into()),
        }
    }

    pub fn rate(self, range: RangeInclusive<f64>) -> Parsed<Rate> {
        Rate::new(self.number(range, "a rate")?).ok_or("expected a rate".into())
    }

    pub(super) fn frame_cap(self) -> Parsed<Option<Rate>> {
        let cap = (self.any_number() != Some(0.0)).then(|| self.rate(0.01..=100_000.0));
        cap.transpose().map_err(|expected| expected + ", or 0 for no cap")
    }

    pub(super) fn milliseconds(self) -> Parsed<Duration> {
        self.number(0.0..=86_400_000.0, "milliseconds").map(|ms| Duration::from_nanos((ms * 1e6).round() as u64))
    }

    /// Milliseconds, where 0 means no limit.
    pub fn time_limit(self) -> Parsed<Option<Duration>> {
        self.milliseconds().map(|time| Some(time).filter(|time| !time.is_zero()))
    }

    pub(super) fn render_scale(self) -> Parsed<RenderScale> {
        let auto = self.choice([("auto", RenderScale::Auto)]);
        auto.or_else(|_| self.number(0.5..=1.0, "auto, or a number").map(RenderScale::Fixed))
    }

    pub(super) fn size(self) -> Parsed<Size> {
        let side = |text: &str| text.parse().ok().filter(|side| (1..=8192).contains(side));
        let sides = self.text().and_then(|text| text.split_once(['x', 'X', '×']));
        let size = sides.and_then(|(width, height)| Some(Size { width: side(width)?, height: side(height)? }));
        size.ok_or("expected WIDTHxHEIGHT, each from 1 to 8192, such as 1280x720".into())
    }

    /// In a file, a number or a date without quotes is a seed too.
    pub fn seed(self) -> Parsed<String> {
        /// Every replay of the seed holds it.
        const MOST_BYTES: usize = 200_000;
        let seed = match self {
            Self::Line(Value::Datetime(date), _) => Some(date.to_string()),
            Self::Line(Value::Integer(number), _) => Some(number.to_string()),
            _ => self.text().map(String::from).or(self.any_number().map(|number| number.to_string())),
        };
        seed.filter(|seed| seed.len() <= MOST_BYTES)
            .ok_or_else(|| format!("expected text of at most {MOST_BYTES} bytes"))
    }

    /// A path in a settings file is checked at once, so that the error can name its line.
    fn path<T>(self, read: impl Fn(&Path) -> anyhow::Result<T>) -> Parsed<PathBuf> {
        let path = match self {
            Self::Flag(path) => return Ok(path.into()),
            Self::Line(_, folder) => folder.join(self.text().ok_or("expected a file's name in quotes")?),
        };
        read(&path).map(|_| path).map_err(|error| format!("{error:#}"))
    }

    pub(super) fn course(self) -> Parsed<PathBuf> {
        let built_in = self.text().filter(|name| course::built_in_index(name.as_ref()).is_some());
        built_in.map_or_else(|| self.path(CourseEntry::read), |name| Ok(name.into()))
    }

    pub(super) fn ship(self) -> Parsed<PathBuf> {
        self.path(ship::read)
    }
}
