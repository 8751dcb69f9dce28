//! The simulated frames that every lane runs on.

use super::lesson::Lesson;
use crate::geometry::Random;
use crate::time::Rate;
use std::rc::Rc;
use std::time::Duration;

const STALL: Duration = Duration::from_secs(1);
const FIRST_STALL: Duration = Duration::from_millis(1500);
const BETWEEN_STALLS: Duration = Duration::from_secs(5);
/// A file of near-zero times must not make the lab run millions of frames a second.
const SHORTEST: Duration = Duration::from_micros(100);

#[derive(Clone, Debug)]
pub enum Schedule {
    Rate(Rate),
    /// A user's own frame times, over and over. There is at least one.
    Recorded(Rc<Vec<Duration>>),
}

impl Schedule {
    /// How long frame number `frame` takes, when it starts at `start`. A recording brings its own
    /// unevenness, so only the stall is added to it.
    pub fn length(&self, lesson: Lesson, frame: u64, start: Duration) -> Duration {
        let length = match (self, lesson) {
            (Self::Recorded(times), _) => times[frame as usize % times.len()].max(SHORTEST),
            (Self::Rate(rate), Lesson::Jitter) => {
                // Each reading of the clock is up to 30% of a frame off, and now and then a frame is missed.
                let periods = if frame % 53 == 52 { 3.0 } else { 1.0 };
                rate.period().mul_f64(periods + noise(frame + 1, -0.3, 0.3) - noise(frame, -0.3, 0.3))
            }
            (Self::Rate(rate), Lesson::Gravity) => {
                let load = [0.3, 2.6, 0.9, 3.4, 1.6][(start.as_millis() / 900 % 5) as usize];
                rate.period().mul_f64(load * noise(frame, 0.8, 1.2))
            }
            (Self::Rate(rate), _) => rate.length_of(frame),
        };
        let stalls_by = |time: Duration| (time + BETWEEN_STALLS - FIRST_STALL).as_millis() / BETWEEN_STALLS.as_millis();
        if lesson == Lesson::Stall && stalls_by(start + length) > stalls_by(start) { length + STALL } else { length }
    }
}

/// The same number for the same frame in every lane.
fn noise(frame: u64, low: f64, high: f64) -> f64 {
    Random::new(frame).between(low, high)
}
