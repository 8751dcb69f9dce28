//! A run of frames, and the display's grid in it.

use super::score::signed_nanos;
use crate::frame::p99;
use crate::time::{DeltaSmoother, LockState, Rate};
use std::ops::Range;
use std::time::Duration;

/// When a frame reached the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DisplayTime {
    /// This long after the previous frame that did.
    After(Duration),
    Never,
    /// It did, but the capture does not say when.
    Unknown,
}

impl DisplayTime {
    pub fn gap(self) -> Option<Duration> {
        match self {
            Self::After(gap) => Some(gap),
            Self::Never | Self::Unknown => None,
        }
    }
}

/// What some captures say of a frame besides, in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FrameDetails {
    pub cpu_busy: Option<f32>,
    pub gpu_busy: Option<f32>,
    pub until_shown: Option<f32>,
}

/// A column of a log that may explain its frame times, such as the time of one job or a count of objects.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub name: String,
    /// Known if the name has a unit of time.
    pub milliseconds_a_unit: Option<f64>,
    /// One for each frame time.
    pub values: Vec<f32>,
}

/// Frame 0 starts at zero, so there is one frame more than there are times.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Capture {
    /// From the start of each frame to the start of the next.
    pub frame_times: Vec<Duration>,
    /// One for each time and perhaps for the last frame, or none at all.
    pub shown: Vec<DisplayTime>,
    /// One for each time, or none at all.
    pub details: Vec<FrameDetails>,
    /// The same: by how many seconds the game's own clock moved in that time, where that is known. It may move back.
    pub game_steps: Vec<Option<f64>>,
    pub series: Vec<Series>,
    /// The same, if the times are only samples: when each was taken.
    pub sampled_at: Vec<Duration>,
    /// What the game said that it did, in order, each with its frame.
    pub marks: Vec<(usize, String)>,
    /// Where in the file the first frame is. It is zero unless a part was cut out.
    pub start: Duration,
    pub presenting: Presenting,
    /// The driver's frames, which are left out.
    pub generated_frames: usize,
    /// The file had display times that did not fit its frames.
    pub has_broken_display_times: bool,
    /// The file had a column for the game's clock that cannot be one.
    pub has_broken_game_clock: bool,
    /// The file had each frame's rate in place of its length.
    pub is_from_rates: bool,
    /// What can be read, but is probably not what it seems.
    pub doubts: Vec<String>,
}

/// How the frames were presented, where the file says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Presenting {
    pub vsync: Option<bool>,
    pub mode: Option<String>,
}

/// The value that this share of the values does not exceed, or zero if there are none.
pub fn quantile(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<_> = values.collect();
    let rank = (values.len() as f64 * share) as usize;
    if rank < values.len() { *values.select_nth_unstable_by(rank, f64::total_cmp).1 } else { 0.0 }
}

/// Zero if there are none.
pub fn median(times: impl Iterator<Item = Duration>) -> Duration {
    let mut nanos: Vec<_> = times.map(signed_nanos).collect();
    let count = nanos.len();
    let mut ranked = |rank| if count == 0 { 0 } else { *nanos.select_nth_unstable(rank).1 as u64 };
    Duration::from_nanos(ranked(count.saturating_sub(1) / 2).midpoint(ranked(count / 2)))
}

impl Capture {
    pub fn length(&self) -> Duration {
        self.sampled_at.last().map_or_else(|| self.frame_times.iter().sum(), |&last| last - self.start)
    }

    pub fn mean_fps(&self) -> f64 {
        self.frame_times.len() as f64 / self.frame_times.iter().sum::<Duration>().as_secs_f64()
    }

    /// The mean rate of the slowest `share` of the frames.
    pub fn low_fps(&self, share: f64) -> f64 {
        let mut nanos: Vec<_> = self.frame_times.iter().copied().map(signed_nanos).collect();
        let count = (nanos.len() as f64 * share).ceil() as usize;
        let first = nanos.len() - count;
        if count > 0 {
            nanos.select_nth_unstable(first);
        }
        count as f64 * 1e9 / nanos[first..].iter().map(|&time| time as f64).sum::<f64>()
    }

    /// The frames that start within `times`.
    pub fn part(mut self, times: Range<Duration>) -> Self {
        fn keep<T>(values: &mut Vec<T>, frames: &Range<usize>) {
            values.truncate(frames.end);
            values.drain(..frames.start.min(values.len()));
        }
        let first_from = |time| self.frames().take_while(|&(start, _)| start < time).count();
        let frames = first_from(times.start)..first_from(times.end);
        let start = self.frames().nth(frames.start).map_or(times.start, |(start, _)| start);
        self.start = start;
        keep(&mut self.frame_times, &frames);
        keep(&mut self.shown, &(frames.start..frames.end + 1));
        keep(&mut self.details, &frames);
        keep(&mut self.game_steps, &frames);
        keep(&mut self.sampled_at, &frames);
        self.series.iter_mut().for_each(|series| keep(&mut series.values, &frames));
        self.marks.retain(|(frame, _)| frames.contains(frame));
        self.marks.iter_mut().for_each(|(frame, _)| *frame -= frames.start);
        self
    }

    /// A game's first frames load and compile, and nobody is playing yet.
    pub fn is_starting_up(&self, frame: usize) -> bool {
        const FIRST_FRAMES: usize = 8;
        self.start.is_zero() && frame < if self.sampled_at.is_empty() { FIRST_FRAMES } else { 1 }
    }

    pub fn start_of(&self, frame: usize) -> Duration {
        self.frames().nth(frame).map_or(self.start, |(start, _)| start)
    }

    pub fn median_frame_time(&self) -> Duration {
        median(self.frame_times.iter().copied())
    }

    pub fn p99_frame_time(&self) -> Duration {
        let mut nanos: Vec<_> = self.frame_times.iter().copied().map(signed_nanos).collect();
        Duration::from_nanos(p99(&mut nanos) as u64)
    }

    /// Each frame's start and length.
    pub fn frames(&self) -> impl Iterator<Item = (Duration, Duration)> {
        self.frame_times.iter().enumerate().scan(self.start, |now, (frame, &time)| {
            let start = self.sampled_at.get(frame).copied().unwrap_or(*now);
            *now = start + time;
            Some((start, time))
        })
    }

    /// The first frame's gap reaches back before the capture, and is left out.
    pub fn display_gaps(&self) -> impl Iterator<Item = Duration> {
        self.shown.iter().filter(|&&shown| shown != DisplayTime::Never).skip(1).filter_map(|shown| shown.gap())
    }

    /// The slowest rate of whose periods nearly all the display times are whole numbers.
    pub fn rate_of_display_times(&self) -> Option<Rate> {
        /// In periods.
        const TOLERANCE: f64 = 0.06;
        const MOST_REFRESHES_A_FRAME: u32 = 8;
        const FEWEST_GAPS: usize = 10;
        // Not the median: between two common gaps, that can be neither.
        let mut gaps: Vec<_> = self.display_gaps().map(signed_nanos).collect();
        let count = gaps.len();
        let usual = (count >= FEWEST_GAPS).then(|| *gaps.select_nth_unstable(count / 3).1)? as f64 / 1e9;
        (1..=MOST_REFRESHES_A_FRAME).find_map(|refreshes| {
            let period = usual / f64::from(refreshes);
            let (mut fitting, mut seconds, mut periods) = (0, 0.0, 0.0);
            for gap in self.display_gaps().map(|gap| gap.as_secs_f64()) {
                let whole = (gap / period).round().max(1.0);
                if (gap / period - whole).abs() < TOLERANCE {
                    (fitting, seconds, periods) = (fitting + 1, seconds + gap, periods + whole);
                }
            }
            Rate::new(periods / seconds).filter(|_| fitting * 10 >= count * 9)
        })
    }

    /// The rate that the display lock holds for most of the frames after it has had time to find one.
    pub fn rate_of_frame_starts(&self) -> Option<Rate> {
        const WARM_UP: usize = 100;
        /// Free-running frames can pass for a grid for a moment.
        const FEWEST_LOCKED: usize = 48;
        let mut smoother = DeltaSmoother::new();
        let states = self.frame_times.iter().map(|&time| {
            smoother.smooth(time);
            smoother.state()
        });
        let mut rates: Vec<_> =
            states.filter_map(|state| if let LockState::Locked(rate) = state { Some(rate) } else { None }).collect();
        let frames = self.frame_times.len().saturating_sub(WARM_UP).max(1);
        let middle = rates.len() / 2;
        let rate = (!rates.is_empty()).then(|| *rates.select_nth_unstable(middle).1)?;
        let agreeing = rates.iter().filter(|other| (other.hz() / rate.hz() - 1.0).abs() < 0.002).count();
        (agreeing >= FEWEST_LOCKED && agreeing * 3 >= frames * 2).then_some(rate)
    }

    /// Display times for a capture that has none: each frame is shown at the refresh nearest to its end.
    pub fn shown_on_grid(&self, rate: Rate) -> Vec<DisplayTime> {
        /// The phase is a mean over this many frames, so it follows a rate that is slightly off.
        const MEMORY: usize = 64;
        let periods = |time: Duration| time.as_secs_f64() * rate.hz();
        // The grid starts at the phase that the first frames are nearest to.
        let misfit = |phase: f64| -> f64 {
            self.frames().take(MEMORY).map(|(start, _)| squared_offset(periods(start - self.start) - phase)).sum()
        };
        let phases = (0..32).map(|step| f64::from(step) / 32.0 - 0.5);
        let mut late = -phases.min_by(|&one, &other| misfit(one).total_cmp(&misfit(other))).unwrap_or(0.0);
        let shown = |&time: &Duration| {
            late += periods(time);
            let refreshes = late.round().max(0.0);
            late -= refreshes;
            late -= late / MEMORY as f64;
            if refreshes == 0.0 {
                DisplayTime::Never
            } else {
                DisplayTime::After(Duration::from_secs_f64(refreshes / rate.hz()))
            }
        };
        self.frame_times.iter().map(shown).collect()
    }
}

/// The squared distance to the nearest whole number.
fn squared_offset(periods: f64) -> f64 {
    let offset = periods - periods.round();
    offset * offset
}
