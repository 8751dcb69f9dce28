//! One frame's path from a clock reading to steps: clamp, game timeline, strategy.

use super::lock::DisplayLock;
use super::pacer::ON_TIME;
use super::stepper::Stepper;
use super::timeline::{GameTime, RealTime};
use super::{Rate, Strategy, signed_nanos};
use std::time::Duration;

/// The heart of a game loop: tell it when each frame starts, and it tells you which steps to run
/// and where to draw.
///
/// ```
/// use deltaship::time::{GameClock, Rate, Strategy};
///
/// let mut clock = GameClock::new(Strategy::Fixed, Rate::from_hz(60));
/// let (mut previous, mut position, velocity) = (0.0, 0.0, 100.0);
/// let mut drawn = 0.0;
/// for frame in 0..=144 {
///     // In a game, `start.elapsed()`. Here, one second at 144 frames a second.
///     clock.start_frame(Rate::from_hz(144).time_of(frame));
///     while let Some(dt) = clock.next_step() {
///         previous = position;
///         position += velocity * dt.as_secs_f64();
///     }
///     drawn = previous + (position - previous) * clock.alpha();
/// }
/// assert!((position - 100.0_f64).abs() < 1e-9);
/// assert!((drawn - 98.333_f64).abs() < 1e-3); // interpolation trails by one tick
/// ```
#[derive(Clone, Debug)]
pub struct GameClock {
    real: RealTime,
    game: GameTime,
    stepper: Stepper,
    lock: DisplayLock,
    max_delta: Option<Duration>,
    /// Real time that got past the clamp.
    passed: Duration,
    clamped: Duration,
    frame_time: Duration,
    advanced: Duration,
    frames: u64,
}

/// Where time went. At every moment `given = stepped + held + dropped`, to the nanosecond.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ledger {
    /// Game time so far: real time after the clamp, pauses and the time scale.
    pub given: Duration,
    /// The sum of all steps.
    pub stepped: Duration,
    /// Nanoseconds waiting to be stepped. A strategy that smooths may run ahead, and hold less
    /// than nothing.
    pub held_nanos: i64,
    /// Game time given up by [`GameClock::drop_backlog`] or at a change of strategy.
    pub dropped: Duration,
    /// Real time that the clamp kept from becoming game time at all.
    pub clamped: Duration,
}

impl GameClock {
    /// The clamp of a new clock. It lets 4 frames a second run at true speed, and keeps a
    /// breakpoint or a suspend from becoming one huge step or thousands of small ones.
    pub const DEFAULT_MAX_DELTA: Duration = Duration::from_millis(250);
    /// The slowest that game time runs.
    pub const MIN_SCALE: f64 = 1.0 / 16.0;
    /// The fastest that game time runs.
    pub const MAX_SCALE: f64 = 8.0;

    /// A clock at zero, running at normal speed with the default clamp.
    pub fn new(strategy: Strategy, tick_rate: Rate) -> Self {
        Self {
            real: RealTime::default(),
            game: GameTime::new(),
            stepper: Stepper::new(strategy, tick_rate),
            lock: DisplayLock::default(),
            max_delta: Some(Self::DEFAULT_MAX_DELTA),
            passed: Duration::ZERO,
            clamped: Duration::ZERO,
            frame_time: Duration::ZERO,
            advanced: Duration::ZERO,
            frames: 0,
        }
    }

    /// Starts a frame. `now` is a reading of a monotonic clock with any origin; one that goes
    /// backwards counts as no time. The first frame only sets the origin, and has no step.
    pub fn start_frame(&mut self, now: Duration) {
        let Some(delta) = self.read(now) else { return };
        let limit = self.limit();
        let passed = delta.min(limit);
        self.passed += passed;
        self.clamped += delta - passed;

        let rate = self.tick_rate();
        let (real, lead) = match self.strategy() {
            Strategy::PerFrame => (rate.length_of(self.frames), 0),
            Strategy::Delta | Strategy::Average | Strategy::Fixed => (passed, 0),
            Strategy::Locked => (passed, self.lock.observe(delta)),
            // Only whole periods count, so a wait's overshoot never makes a step come and go.
            Strategy::Governed => (passed, -signed_nanos(self.passed - rate.time_of(rate.count_in(self.passed)))),
        };
        self.frames += 1;
        if !self.game.paused {
            let (delta, lead) = (self.game.advance(real), (lead as f64 * self.game.scale) as i64);
            // Paying back what the lock held must not lift a frame over the clamp.
            let most = match self.max_delta {
                Some(limit) if self.strategy() == Strategy::Locked => limit.mul_f64(self.game.scale).max(delta),
                _ => Duration::MAX,
            };
            self.advanced = self.stepper.feed(delta, lead, most);
        }
    }

    /// Starts a frame in which the game does not advance: the first after the window was
    /// minimised, or after any other sleep that is not the game's time.
    pub fn start_frame_after_sleep(&mut self, now: Duration) {
        self.read(now);
    }

    fn read(&mut self, now: Duration) -> Option<Duration> {
        let delta = self.real.read(now);
        (self.frame_time, self.advanced) = (delta.unwrap_or_default(), Duration::ZERO);
        delta
    }

    fn limit(&self) -> Duration {
        let limit = self.max_delta.unwrap_or(Duration::MAX);
        // The governor's own wait is no stall, however slow the tick rate.
        let wait = self.tick_rate().period();
        if self.strategy() == Strategy::Governed && limit <= wait { 2 * wait } else { limit }
    }

    /// The length of the next step that is due. Call it until it gives `None`.
    pub fn next_step(&mut self) -> Option<Duration> {
        self.stepper.next_step()
    }

    /// Gives up the ticks that are still due. Call it when steps cost more than they simulate:
    /// the game then slows down, instead of owing more with every frame.
    pub fn drop_backlog(&mut self) {
        self.stepper.dropped += self.stepper.accumulator.drop_ticks();
    }

    /// Where to draw, from before the last step (0) to after it (1).
    pub fn alpha(&self) -> f64 {
        self.stepper.alpha()
    }

    /// When the next frame may start, given when this one `finished`, on the clock that
    /// [`start_frame`](Self::start_frame) reads. Only [`Strategy::Governed`] waits: for the
    /// frame's deadline, or after a late frame for the next whole period.
    pub fn next_start(&self, finished: Duration) -> Duration {
        let (Strategy::Governed, Some(started)) = (self.strategy(), self.real.reading) else { return finished };
        let late = finished.saturating_sub(started).saturating_sub(ON_TIME + Duration::from_nanos(1));
        let rate = self.tick_rate();
        started + rate.time_of(rate.count_in(self.passed + late) + 1) - self.passed
    }

    /// The strategy in use.
    pub fn strategy(&self) -> Strategy {
        self.stepper.strategy
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> Rate {
        self.stepper.accumulator.rate()
    }

    /// Changes the strategy or the tick rate between two frames. The picture never moves
    /// backwards, nor more than one extra tick forwards.
    pub fn set_strategy(&mut self, strategy: Strategy, tick_rate: Rate) {
        if (strategy, tick_rate) != (self.strategy(), self.tick_rate()) {
            self.game.elapsed += self.stepper.restart(strategy, tick_rate);
            self.lock = DisplayLock::default();
        }
    }

    /// Sets the most real time that one frame may count, or no limit.
    pub fn set_max_delta(&mut self, max_delta: Option<Duration>) {
        self.max_delta = max_delta;
    }

    /// Whether game time stands still.
    pub fn is_paused(&self) -> bool {
        self.game.paused
    }

    /// Stops or resumes game time. Paused, no strategy steps.
    pub fn set_paused(&mut self, paused: bool) {
        self.game.paused = paused;
    }

    /// Pauses, and makes one tick due.
    pub fn single_step(&mut self) {
        self.game.paused = true;
        self.game.elapsed += self.tick_rate().period();
        self.stepper.add_single_step();
    }

    /// Game seconds per real second.
    pub fn scale(&self) -> f64 {
        self.game.scale
    }

    /// Sets game seconds per real second, kept from [`MIN_SCALE`](Self::MIN_SCALE) to
    /// [`MAX_SCALE`](Self::MAX_SCALE).
    pub fn set_scale(&mut self, scale: f64) {
        if !scale.is_nan() {
            self.game.scale = scale.clamp(Self::MIN_SCALE, Self::MAX_SCALE);
        }
    }

    /// Real time from the start of the first frame to the start of this one.
    pub fn real_time(&self) -> Duration {
        self.real.elapsed
    }

    /// The moment of game time that the picture shows. With interpolation it trails by one tick.
    pub fn game_time(&self) -> Duration {
        self.stepper.shown_time()
    }

    /// Real time since the previous frame started, unclamped.
    pub fn frame_time(&self) -> Duration {
        self.frame_time
    }

    /// How far the strategy moved game time in this frame, before that was cut into steps.
    pub fn game_delta(&self) -> Duration {
        self.advanced
    }

    /// The display's rate, while [`Strategy::Locked`] is locked onto it.
    pub fn display_rate(&self) -> Option<Rate> {
        self.lock.rate()
    }

    /// Where time went.
    pub fn ledger(&self) -> Ledger {
        Ledger {
            given: self.game.elapsed,
            stepped: self.stepper.stepped,
            held_nanos: self.stepper.held_nanos(),
            dropped: self.stepper.dropped,
            clamped: self.clamped,
        }
    }

    /// Counts all the steps that are due as run, in constant time.
    #[cfg(feature = "app")]
    pub(super) fn skip_steps(&mut self) {
        self.stepper.stepped += self.stepper.accumulator.drop_ticks();
        self.stepper.next_step();
    }

    /// The tick that the last step was, or else the one that `per-frame` would have taken.
    #[cfg(feature = "app")]
    pub(crate) fn last_tick(&self) -> (Rate, u64) {
        (self.tick_rate(), self.stepper.last_tick.unwrap_or(self.frames.saturating_sub(1)))
    }

    /// How full the accumulator is, as a share of a tick.
    #[cfg(feature = "app")]
    pub(crate) fn fill(&self) -> f64 {
        self.stepper.accumulator.alpha()
    }
}
