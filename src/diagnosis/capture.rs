//! A run of frames, with whatever else its file says about them.

use super::statistics::{mean, nanos};
use crate::frame::p99;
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
        if let Self::After(gap) = self { Some(gap) } else { None }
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

impl Series {
    pub fn mean_in(&self, frames: Range<usize>) -> f64 {
        mean(self.values[frames].iter().copied().map(f64::from))
    }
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
    /// Whether vsync was on, and the present mode of frames that were dropped, where the file says.
    pub vsync: Option<bool>,
    pub present_mode: Option<String>,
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

impl Capture {
    pub fn length(&self) -> Duration {
        self.sampled_at.last().map_or_else(|| self.frame_times.iter().sum(), |&last| last - self.start)
    }

    /// The time from the start of the first of these frames to the end of the last.
    pub fn length_of(&self, frames: Range<usize>) -> Duration {
        match self.sampled_at.get(frames.clone()) {
            Some(samples @ [first, ..]) => samples[samples.len() - 1] + self.frame_times[frames.end - 1] - *first,
            _ => self.frame_times[frames].iter().sum(),
        }
    }

    pub fn mean_fps(&self) -> f64 {
        self.frame_times.len() as f64 / self.frame_times.iter().sum::<Duration>().as_secs_f64()
    }

    /// The mean rate of the slowest `share` of the frames.
    pub fn low_fps(&self, share: f64) -> f64 {
        let mut times: Vec<_> = self.frame_times.iter().copied().map(nanos).collect();
        let first = times.len() - (times.len() as f64 * share).ceil() as usize;
        times.select_nth_unstable(first);
        1e9 / mean(times[first..].iter().map(|&time| time as f64))
    }

    /// The frames that start within `times`.
    pub fn part(mut self, times: Range<Duration>) -> Self {
        fn keep<T>(values: &mut Vec<T>, frames: &Range<usize>) {
            values.truncate(frames.end);
            values.drain(..frames.start.min(values.len()));
        }
        let first_from = |time| self.frames().take_while(|&(start, _)| start < time).count();
        let frames = first_from(times.start)..first_from(times.end);
        self.start = self.start_of(frames.start);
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

    pub fn p99_frame_time(&self) -> Duration {
        Duration::from_nanos(p99(&mut Vec::from_iter(self.frame_times.iter().copied().map(nanos))) as u64)
    }

    /// The start and the length of the longest frame.
    pub fn worst_frame(&self) -> (Duration, Duration) {
        self.frames().max_by_key(|&(start, time)| (time, std::cmp::Reverse(start))).unwrap_or_default()
    }

    /// The plot has this many columns, each of which stands for one frame or several.
    pub fn columns(&self) -> usize {
        self.frame_times.len().clamp(1, 1100)
    }

    pub fn column_of(&self, frame: usize) -> usize {
        (frame * self.columns() / self.frame_times.len().max(1)).min(self.columns() - 1)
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
}
