//! The simulated frames that every lane runs on.

use super::lesson::Lesson;
use crate::diagnosis::{Capture, DisplayTime};
use crate::geometry::Random;
use crate::time::Rate;
use std::rc::Rc;
use std::time::Duration;

const STALL: Duration = Duration::from_secs(1);
const STALL_AT: Duration = Duration::from_millis(1500);
/// A file of near-zero times must not make the lab run millions of frames a second.
const SHORTEST: Duration = Duration::from_micros(100);

#[derive(Clone, Debug)]
pub enum Schedule {
    Rate(Rate),
    /// A user's own frame times, over and over. There is at least one.
    Recorded(Rc<Capture>),
}

impl Schedule {
    /// How long frame number `frame` takes, when it starts at `start`. A recording brings its own
    /// unevenness, so only the stall is added to it.
    pub fn length(&self, lesson: Lesson, frame: u64, start: Duration) -> Duration {
        let length = match (self, lesson) {
            (Self::Recorded(capture), _) => {
                capture.frame_times[frame as usize % capture.frame_times.len()].max(SHORTEST)
            }
            (Self::Rate(rate), Lesson::Jitter | Lesson::Queue) => {
                // Each reading of the clock is up to 30% of a frame off.
                rate.period().mul_f64(refreshes(lesson, frame) + lateness(frame + 1) - lateness(frame))
            }
            (Self::Rate(rate), Lesson::Gravity) => {
                let load = [0.3, 2.6, 0.9, 3.4, 1.6][(start.as_millis() / 900 % 5) as usize];
                rate.period().mul_f64(load * noise(frame, 0.8, 1.2))
            }
            (Self::Rate(rate), _) => rate.length_of(frame),
        };
        if lesson == Lesson::Stall && start < STALL_AT && start + length >= STALL_AT { length + STALL } else { length }
    }

    /// When the frame reaches the screen; `None` where that is simply when it ends.
    pub fn shown(&self, lesson: Lesson, frame: u64) -> Option<DisplayTime> {
        match (self, lesson) {
            (_, Lesson::Stall) => None,
            (Self::Recorded(capture), _) => match frame as usize % capture.frame_times.len() {
                // The recording starts over here.
                0 => capture.shown.first().map(|_| DisplayTime::Unknown),
                frame => capture.shown.get(frame).copied(),
            },
            (Self::Rate(rate), Lesson::Jitter | Lesson::Queue) => {
                Some(DisplayTime::After(rate.period().mul_f64(refreshes(lesson, frame))))
            }
            (Self::Rate(_), _) => None,
        }
    }
}

/// In the lesson on spikes, a frame now and then takes three refreshes.
fn refreshes(lesson: Lesson, frame: u64) -> f64 {
    if lesson == Lesson::Jitter && frame % 173 == 172 { 3.0 } else { 1.0 }
}

/// How long after its refresh a frame reads the clock, in refreshes.
pub fn lateness(frame: u64) -> f64 {
    noise(frame, 0.0, 0.6)
}

/// The same number for the same frame in every lane.
fn noise(frame: u64, low: f64, high: f64) -> f64 {
    Random::new(frame).between(low, high)
}
