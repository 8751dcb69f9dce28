//! From clock readings to steps.

use super::Rate;
use std::time::Duration;

/// How a frame's time becomes steps of the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// One step a frame, of the measured time.
    Delta,
    /// Whole ticks from an accumulator, drawn by interpolating between the last two.
    Fixed,
}

impl Strategy {
    /// Every strategy.
    pub const ALL: &[Self] = &[Self::Delta, Self::Fixed];

    /// The name on the command line and in traces.
    pub fn name(self) -> &'static str {
        match self {
            Self::Delta => "delta",
            Self::Fixed => "fixed",
        }
    }
}

/// Turns the time at which each frame starts into steps.
#[derive(Clone, Debug)]
pub struct GameClock {
    strategy: Strategy,
    rate: Rate,
    max_delta: Option<Duration>,
    last: Option<Duration>,
    frame_time: Duration,
    accumulator: Duration,
    stepped: Duration,
    ticks: u64,
}

impl GameClock {
    /// The clamp that a new clock has.
    pub const DEFAULT_MAX_DELTA: Duration = Duration::from_millis(250);

    /// A clock at zero.
    pub fn new(strategy: Strategy, rate: Rate) -> Self {
        let zero = Duration::ZERO;
        let max_delta = Some(Self::DEFAULT_MAX_DELTA);
        Self { strategy, rate, max_delta, last: None, frame_time: zero, accumulator: zero, stepped: zero, ticks: 0 }
    }

    /// Sets the most that one frame may advance.
    pub fn set_max_delta(&mut self, max_delta: Option<Duration>) {
        self.max_delta = max_delta;
    }

    /// Starts a frame at `now`.
    pub fn start_frame(&mut self, now: Duration) {
        self.start_frame_after_sleep(now);
        self.accumulator += self.frame_time.min(self.max_delta.unwrap_or(Duration::MAX));
    }

    /// Starts a frame at `now` without advancing the game.
    pub fn start_frame_after_sleep(&mut self, now: Duration) {
        self.frame_time = now.saturating_sub(self.last.unwrap_or(now));
        self.last = Some(now);
    }

    /// The length of the next step that is due.
    pub fn next_step(&mut self) -> Option<Duration> {
        let dt = match self.strategy {
            Strategy::Delta => Some(self.accumulator).filter(|dt| !dt.is_zero())?,
            Strategy::Fixed => self.rate.length_of(self.ticks),
        };
        self.accumulator = self.accumulator.checked_sub(dt)?;
        self.stepped += dt;
        self.ticks += 1;
        Some(dt)
    }

    /// Where to draw between the last two states.
    pub fn alpha(&self) -> f64 {
        match self.strategy {
            Strategy::Delta => 1.0,
            Strategy::Fixed => self.accumulator.div_duration_f64(self.rate.length_of(self.ticks)),
        }
    }

    /// The moment that the picture shows.
    pub fn shown_time(&self) -> Duration {
        match self.strategy {
            Strategy::Delta => self.stepped,
            Strategy::Fixed => (self.stepped + self.accumulator).saturating_sub(self.rate.period()),
        }
    }

    /// Real time since the previous frame started.
    pub fn frame_time(&self) -> Duration {
        self.frame_time
    }

    /// The strategy in use.
    pub fn strategy(&self) -> Strategy {
        self.strategy
    }
}
