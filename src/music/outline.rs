//! A song's loudness, ten times a second. It is small enough for a track file, and enough to recognise the song in another
//! encoding and to line that up.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::features::FRAMES_PER_SECOND;
use super::signal::{best_by, mean, similarity};
use super::{Features, Recording};

const FRAMES_PER_STEP: usize = 20;
/// The loudest step has this level, and each level below it is one decibel quieter.
const LOUDEST: f32 = 35.0;
/// Another copy of a song may start, or last, this many seconds more or less.
const MOST_SHIFT: f64 = 30.0;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Outline(Vec<u8>);

/// The level of the step that starts at each frame.
fn levels_of(recording: &Recording) -> Vec<f32> {
    let power = Features::power_of(recording);
    let decibels: Vec<_> =
        power.windows(FRAMES_PER_STEP).map(|step| 10.0 * libm::log10f(mean(step.iter().copied()) + 1e-12)).collect();
    let loudest = decibels.iter().copied().fold(-60.0, f32::max);
    decibels.iter().map(|level| (level - loudest + LOUDEST).max(0.0)).collect()
}

impl Outline {
    pub fn of(recording: &Recording) -> Self {
        Self(levels_of(recording).iter().step_by(FRAMES_PER_STEP).map(|level| level.round() as u8).collect())
    }

    pub fn seconds(&self) -> f64 {
        (self.0.len() * FRAMES_PER_STEP) as f64 / FRAMES_PER_SECOND
    }

    pub fn checksum(&self) -> u32 {
        crc32fast::hash(&self.0)
    }

    /// Whether `other` may be of another copy of the same song. Only the recording itself can settle that.
    pub fn resembles(&self, other: &Self) -> bool {
        let most = (MOST_SHIFT * FRAMES_PER_SECOND) as usize / FRAMES_PER_STEP;
        let is_close = |one: &[u8], other: &[u8]| {
            mean(one.iter().zip(other).step_by(5).map(|(one, other)| f32::from(one.abs_diff(*other)))) < 2.0
        };
        let mut shifts = 0..most.min(self.0.len() / 2).min(other.0.len() / 2);
        self.0.len().abs_diff(other.0.len()) < most
            && shifts.any(|shift| is_close(&self.0[shift..], &other.0) || is_close(&self.0, &other.0[shift..]))
    }

    /// The amplitude at `seconds`, as a share of the song's greatest. It changes smoothly.
    pub fn loudness_at(&self, seconds: f64) -> f64 {
        let step = seconds * FRAMES_PER_SECOND / FRAMES_PER_STEP as f64 - 0.5;
        let amplitude = |step: f64| match self.0.get(step as usize) {
            Some(&level @ 1..) if step >= 0.0 => libm::exp10(f64::from(f32::from(level) - LOUDEST) / 20.0),
            _ => 0.0,
        };
        amplitude(step.floor()) + (amplitude(step.floor() + 1.0) - amplitude(step.floor())) * (step - step.floor())
    }

    /// By how many seconds the music comes later in `recording` than in this outline. `None` means that it is another song.
    pub fn shift_in(&self, recording: &Recording) -> Option<f64> {
        if *self == Self::of(recording) {
            return Some(0.0);
        } else if (recording.seconds() - self.seconds()).abs() > MOST_SHIFT {
            return None;
        }
        let (theirs, ours) = (levels_of(recording), Vec::from_iter(self.0.iter().map(|&level| f32::from(level))));
        let shifted = |shift: isize| {
            let level =
                |step: usize| (step * FRAMES_PER_STEP).checked_add_signed(shift).and_then(|frame| theirs.get(frame));
            Vec::from_iter((0..ours.len()).map(|step| level(step).copied().unwrap_or(0.0)))
        };
        // The rises and falls place a song to the frame, where the levels themselves change too slowly.
        let changes =
            |levels: &[f32]| Vec::from_iter(levels.windows(2).map(|pair| (pair[1] - pair[0]).clamp(-6.0, 6.0)));
        let our_changes = changes(&ours);
        let likeness = |&shift: &isize| similarity(&our_changes, &changes(&shifted(shift)));
        let most = (MOST_SHIFT * FRAMES_PER_SECOND) as isize;
        let rough = best_by((-most..=most).step_by(2), likeness)?;
        let shift = best_by(rough - 1..=rough + 1, likeness)?;
        let misfit = mean(ours.iter().zip(shifted(shift)).map(|(ours, theirs)| (ours - theirs).abs()));
        (likeness(&shift) > 0.75 && misfit < 2.5).then_some(shift as f64 / FRAMES_PER_SECOND)
    }
}

/// One digit or letter for each step, in lines of ten seconds.
impl Display for Outline {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let letters =
            |line: &[u8]| String::from_iter(line.iter().filter_map(|&level| char::from_digit(level.into(), 36)));
        self.0.chunks(100).try_for_each(|line| writeln!(formatter, "{}", letters(line)))
    }
}

impl FromStr for Outline {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let level =
            |letter: char| letter.to_digit(36).map(|level| level as u8).ok_or("may hold only digits and letters");
        text.chars().filter(|letter| !letter.is_whitespace()).map(level).collect::<Result<_, _>>().map(Self)
    }
}
