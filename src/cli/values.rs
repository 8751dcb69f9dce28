//! Reads the values of the options that are not settings. Each error says what was expected.

use crate::diagnosis::findings::Kind;
use crate::diagnosis::read::{Column, Unit};
use crate::screens::Lesson;
use crate::services::settings::{Given, Parsed};
use crate::time::Rate;
use crate::world::pilot::Skill;
use crate::world::track::Difficulty;
use std::path::PathBuf;
use std::time::Duration;

/// A value that zero turns off.
#[derive(Clone, Copy, Debug)]
pub struct Limit<T>(pub Option<T>);

/// Where frame times come from.
#[derive(Clone, Debug)]
pub enum Frames {
    Rate(Rate),
    File(PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailOn {
    Any,
    Kind(Kind),
}

pub fn refresh(text: &str) -> Parsed<Rate> {
    Given::flag(text).rate(1.0..=2000.0)
}

pub fn unit(text: &str) -> Parsed<Unit> {
    Given::flag(text).choice([("s", Unit::S), ("ms", Unit::Ms), ("us", Unit::Us), ("ns", Unit::Ns), ("fps", Unit::Fps)])
}

pub fn column(text: &str) -> Result<Column, &'static str> {
    match text.parse() {
        Ok(0) => Err("columns are counted from 1"),
        Ok(number) => Ok(Column::Number(number)),
        Err(_) => Ok(Column::Name(text.trim().into())),
    }
}

/// A bare word that names no file is far more likely to be a mistyped command.
pub fn file_to_open(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_typo = path.extension().is_none() && path.components().count() == 1 && !path.exists();
    if is_typo { Err("there is no such file or command; a command comes before its options") } else { Ok(path) }
}

pub fn max_delta(text: &str) -> Parsed<Limit<Duration>> {
    Given::flag(text).time_limit().map(Limit)
}

pub fn seconds(text: &str) -> Parsed<Duration> {
    Given::flag(text).number(0.0..=1e9, "seconds").map(|seconds| Duration::from_nanos((seconds * 1e9).round() as u64))
}

pub fn frame_time(text: &str) -> Parsed<Duration> {
    Given::flag(text).number(0.001..=1e6, "milliseconds").map(|ms| Duration::from_nanos((ms * 1e6).round() as u64))
}

pub fn frames(text: &str) -> Parsed<Frames> {
    match text.parse::<f64>() {
        Ok(_) => {
            Given::flag(text).rate(0.01..=100_000.0).map(Frames::Rate).map_err(|expected| expected + ", or a file")
        }
        Err(_) => Ok(Frames::File(text.into())),
    }
}

pub fn fail_on(text: &str) -> Parsed<FailOn> {
    let kinds = <Kind as strum::VariantArray>::VARIANTS.iter().map(|&kind| (kind.name(), FailOn::Kind(kind)));
    Given::flag(text.trim()).choice([("any", FailOn::Any)].into_iter().chain(kinds))
}

pub fn lesson(text: &str) -> Parsed<Lesson> {
    Given::flag(text).whole_number(1..=Lesson::ALL.len() as u32).map(|number| Lesson::ALL[number as usize - 1])
}

pub fn seed(text: &str) -> Parsed<String> {
    Given::flag(text).seed()
}

pub fn skill(text: &str) -> Parsed<Skill> {
    Given::flag(text).choice(Skill::ALL.map(|skill| (skill.name(), skill)))
}

pub fn difficulty(text: &str) -> Result<Difficulty, String> {
    Difficulty::named(text).ok_or_else(|| "expected easy, normal or hard".into())
}
