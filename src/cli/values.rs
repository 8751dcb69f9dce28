//! The value of each option, from its text. An error says what was expected.

use crate::audio::AudioOffset;
use crate::canvas::Size;
use crate::diagnosis::findings::Kind;
use crate::diagnosis::read::Unit;
use crate::frame::RenderScale;
use crate::host::PresenterChoice;
use crate::screens::Lesson;
use crate::time::{GameClock, Rate, Strategy};
use crate::world::assist::{Assists, Steer};
use crate::world::pilot::Skill;
use crate::world::swarm::Swarm;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

type Parsed<T> = Result<T, String>;

/// A value that zero turns off.
#[derive(Clone, Copy, Debug)]
pub struct Limit<T>(pub Option<T>);

/// Where frame times come from.
#[derive(Clone, Debug)]
pub enum Frames {
    Rate(Rate),
    File(PathBuf),
}

fn number(text: &str, range: RangeInclusive<f64>, unit: &str) -> Parsed<f64> {
    let value = text.parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| format!("expected {unit} from {} to {}", range.start(), range.end()))
}

fn whole(text: &str, range: RangeInclusive<u32>) -> Parsed<u32> {
    let value = text.parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| format!("expected a whole number from {} to {}", range.start(), range.end()))
}

fn choice<T: Copy>(text: &str, choices: &[(&str, T)]) -> Parsed<T> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|&(_, value)| value);
    found.ok_or_else(|| {
        format!("expected one of: {}", choices.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", "))
    })
}

fn rate(text: &str) -> Parsed<Rate> {
    Rate::new(number(text, 0.01..=100_000.0, "a rate")?).ok_or_else(|| "expected a rate".into())
}

pub fn refresh(text: &str) -> Parsed<Rate> {
    Rate::new(number(text, 1.0..=2000.0, "a rate")?).ok_or_else(|| "expected a rate".into())
}

pub fn unit(text: &str) -> Parsed<Unit> {
    choice(text, &[("s", Unit::S), ("ms", Unit::Ms), ("us", Unit::Us), ("ns", Unit::Ns)])
}

/// A bare word that names no file is far more likely a slip in a command.
pub fn file_to_open(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_bare_word = path.extension().is_none() && path.components().count() == 1;
    if is_bare_word && !path.exists() {
        Err("there is no such file or command; a command comes before its options")
    } else {
        Ok(path)
    }
}

pub fn timing(text: &str) -> Parsed<Strategy> {
    choice(text, &Strategy::ALL.iter().map(|&strategy| (strategy.name(), strategy)).collect::<Vec<_>>())
}

pub fn tick_rate(text: &str) -> Parsed<Rate> {
    whole(text, 1..=1000).map(Rate::from_hz)
}

pub fn switch(text: &str) -> Parsed<bool> {
    choice(text, &[("on", true), ("off", false)])
}

pub fn fps(text: &str) -> Parsed<Limit<Rate>> {
    match text.parse::<f64>() {
        Ok(0.0) => Ok(Limit(None)),
        _ => rate(text).map(|rate| Limit(Some(rate))).map_err(|expected| expected + ", or 0 for no cap"),
    }
}

pub fn milliseconds(text: &str) -> Parsed<Duration> {
    number(text, 0.0..=86_400_000.0, "milliseconds").map(|ms| Duration::from_nanos((ms * 1e6).round() as u64))
}

pub fn max_delta(text: &str) -> Parsed<Limit<Duration>> {
    milliseconds(text).map(|time| Limit(Some(time).filter(|time| !time.is_zero())))
}

pub fn time_scale(text: &str) -> Parsed<f64> {
    number(text, GameClock::MIN_SCALE..=GameClock::MAX_SCALE, "a number")
}

pub fn seconds(text: &str) -> Parsed<Duration> {
    number(text, 0.0..=1e9, "seconds").map(|seconds| Duration::from_nanos((seconds * 1e9).round() as u64))
}

pub fn speed(text: &str) -> Parsed<f64> {
    text.parse()
        .ok()
        .filter(|speed: &f64| speed.is_finite() && *speed > 0.0)
        .ok_or_else(|| "expected a positive number".into())
}

pub fn balls(text: &str) -> Parsed<usize> {
    whole(text, 1..=Swarm::MAX_COUNT as u32).map(|count| count as usize)
}

pub fn size(text: &str) -> Parsed<Size> {
    let side = |text| whole(text, 1..=8192).ok().map(|side| side as u16);
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(Size { width: side(width)?, height: side(height)? }));
    size.ok_or_else(|| "expected WIDTHxHEIGHT, each from 1 to 8192, such as 1280x720".into())
}

pub fn presenter(text: &str) -> Parsed<PresenterChoice> {
    choice(
        text,
        &[
            ("auto", PresenterChoice::Auto),
            ("pixels", PresenterChoice::Pixels),
            ("software", PresenterChoice::Software),
        ],
    )
}

pub fn frames(text: &str) -> Parsed<Frames> {
    match text.parse::<f64>() {
        Ok(_) => rate(text).map(Frames::Rate).map_err(|expected| expected + ", or a file"),
        Err(_) => Ok(Frames::File(text.into())),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailOn {
    Any,
    Kind(Kind),
}

pub fn fail_on(text: &str) -> Parsed<FailOn> {
    let kinds = Kind::NAMES.into_iter().map(|(kind, name)| (FailOn::Kind(kind), name));
    let found = kinds.chain([(FailOn::Any, "any")]).find(|(_, name)| name.eq_ignore_ascii_case(text.trim()));
    found
        .map(|(found, _)| found)
        .ok_or_else(|| format!("expected any, or {}", Kind::NAMES.map(|(_, name)| name).join(", ")))
}

pub fn lesson(text: &str) -> Parsed<Lesson> {
    let place = text.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    let lesson = place.and_then(|place| Lesson::ALL.get(place).copied());
    lesson.ok_or_else(|| format!("expected a number from 1 to {}", Lesson::ALL.len()))
}

pub fn frame_time(text: &str) -> Parsed<Duration> {
    number(text, 0.001..=1e6, "milliseconds").map(|ms| Duration::from_nanos((ms * 1e6).round() as u64))
}

pub fn seed(text: &str) -> Parsed<String> {
    /// Every replay of the seed holds it.
    const LONGEST: usize = 200_000;
    (text.len() <= LONGEST).then(|| text.into()).ok_or_else(|| format!("expected at most {LONGEST} bytes"))
}

pub fn volume(text: &str) -> Parsed<f64> {
    number(text, 0.0..=1.0, "a number")
}

pub fn audio_offset(text: &str) -> Parsed<AudioOffset> {
    let (least, most) = AudioOffset::RANGE.into_inner();
    number(text, least.into()..=most.into(), "milliseconds").map(AudioOffset::nearest)
}

pub fn render_scale(text: &str) -> Parsed<RenderScale> {
    choice(text, &[("auto", RenderScale::Auto)])
        .or_else(|_| number(text, 0.5..=1.0, "auto, or a number").map(RenderScale::Fixed))
}

pub fn reduced_motion(text: &str) -> Parsed<bool> {
    choice(text, &[("full", false), ("reduced", true)])
}

pub fn game_speed(text: &str) -> Parsed<f64> {
    number(text, Assists::SLOWEST..=1.0, "a share of the full speed")
}

pub fn steer(text: &str) -> Parsed<Steer> {
    choice(text, &[Steer::Keys, Steer::Pointer].map(|steer| (steer.name(), steer)))
}

pub fn skill(text: &str) -> Parsed<Skill> {
    choice(text, &Skill::ALL.map(|skill| (skill.name(), skill)))
}
