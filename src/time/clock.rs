//! One frame's path from a clock reading to steps: clamp, game timeline, strategy.

use super::nanos::{duration_of, nanos_of};
use super::step_queue::StepQueue;
use super::strategies::{RealDelta, StrategyState};
use super::timeline::{GameTime, RealTime};
use super::{LockState, Rate, Strategy};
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
    strategy: Strategy,
    state: StrategyState,
    steps: StepQueue,
    max_delta: Option<Duration>,
    /// Real time that the clamp has cut off.
    clamped: Duration,
    frame_time: Duration,
    game_delta: Duration,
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
            strategy,
            state: StrategyState::new(strategy),
            steps: StepQueue::new(tick_rate, strategy.interpolates()),
            max_delta: Some(Self::DEFAULT_MAX_DELTA),
            clamped: Duration::ZERO,
            frame_time: Duration::ZERO,
            game_delta: Duration::ZERO,
        }
    }

    /// Starts a frame. `now` is a reading of a monotonic clock with any origin; one that goes
    /// backwards counts as no time. The first frame only sets the origin, and has no step.
    pub fn start_frame(&mut self, now: Duration) {
        let Some(measured) = self.read(now) else { return };
        let real = RealDelta { measured, limit: self.limit() };
        self.clamped = self.clamped.saturating_add(measured - real.clamped());
        self.game_delta = self.state.stepper_mut().advance(real, &mut self.game, &mut self.steps);
    }

    /// Starts a frame in which the game does not advance: the first after the window was
    /// minimised, or after any other sleep that is not the game's time.
    pub fn start_frame_after_sleep(&mut self, now: Duration) {
        self.read(now);
    }

    fn read(&mut self, now: Duration) -> Option<Duration> {
        let delta = self.real.read(now);
        self.frame_time = delta.unwrap_or_default();
        self.game_delta = Duration::ZERO;
        delta
    }

    fn limit(&self) -> Duration {
        let limit = self.max_delta.unwrap_or(Duration::MAX);
        match &self.state {
            StrategyState::Governed(governed) => governed.widen(limit, self.tick_rate()),
            _ => limit,
        }
    }

    /// The length of the next step that is due. Call it until it gives `None`.
    pub fn next_step(&mut self) -> Option<Duration> {
        self.steps.next_step()
    }

    /// Gives up the ticks that are still due. Call it when steps cost more than they simulate:
    /// the game then slows down, instead of owing more with every frame.
    pub fn drop_backlog(&mut self) {
        self.steps.dropped = self.steps.dropped.saturating_add(self.steps.ticks.drop_ticks());
    }

    /// Where to draw, from before the last step (0) to after it (1).
    pub fn alpha(&self) -> f64 {
        self.steps.alpha()
    }

    /// When the next frame may start, given when this one `finished`, on the clock that
    /// [`start_frame`](Self::start_frame) reads. Only [`Strategy::Governed`] waits: for the
    /// frame's deadline, or after a late frame for the next whole period.
    pub fn next_start(&self, finished: Duration) -> Duration {
        match (&self.state, self.real.reading) {
            (StrategyState::Governed(governed), Some(started)) => {
                governed.next_start(started, finished, self.tick_rate())
            }
            _ => finished,
        }
    }

    /// The strategy in use.
    pub fn strategy(&self) -> Strategy {
        self.strategy
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> Rate {
        self.steps.ticks.rate()
    }

    /// Changes the strategy or the tick rate between two frames. The picture never moves
    /// backwards, nor more than one extra tick forwards.
    pub fn set_strategy(&mut self, strategy: Strategy, tick_rate: Rate) {
        if (strategy, tick_rate) == (self.strategy(), self.tick_rate()) {
            return;
        }
        // What was held is dropped, since paying it out would make the world leap. Where the steps
        // had run ahead instead, game time catches up with them.
        let held = self.held_nanos();
        self.game.elapsed = self.game.elapsed.saturating_add(duration_of(-held));
        let mut steps = StepQueue::new(tick_rate, strategy.interpolates());
        steps.stepped = self.steps.stepped;
        steps.dropped = self.steps.dropped.saturating_add(duration_of(held));
        self.steps = steps;
        self.strategy = strategy;
        self.state = StrategyState::new(strategy);
    }

    fn held_nanos(&self) -> i128 {
        nanos_of(self.steps.waiting()) + self.state.stepper().held_back_nanos()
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
        self.game.elapsed = self.game.elapsed.saturating_add(self.tick_rate().period());
        self.steps.add_single_step();
    }

    /// Game seconds per real second.
    pub fn scale(&self) -> f64 {
        self.game.scale
    }

    /// Sets game seconds per real second, kept from [`MIN_SCALE`](Self::MIN_SCALE) to
    /// [`MAX_SCALE`](Self::MAX_SCALE). So zero is no pause: use [`set_paused`](Self::set_paused).
    pub fn set_scale(&mut self, scale: f64) {
        if !scale.is_nan() {
            self.game.scale = scale.clamp(Self::MIN_SCALE, Self::MAX_SCALE);
        }
    }

    /// Real time from the start of the first frame to the start of this one.
    pub fn real_time(&self) -> Duration {
        self.real.elapsed
    }

    /// The moment of game time that the picture shows. With interpolation it trails by one tick,
    /// or under [`Strategy::Locked`] by less where frames and ticks have the same rate.
    pub fn game_time(&self) -> Duration {
        self.steps.shown_time()
    }

    /// Real time since the previous frame started, unclamped.
    pub fn frame_time(&self) -> Duration {
        self.frame_time
    }

    /// How far the strategy moved game time in this frame, before that was cut into steps.
    pub fn game_delta(&self) -> Duration {
        self.game_delta
    }

    /// The display's rate, while [`Strategy::Locked`] is locked onto it.
    pub fn display_rate(&self) -> Option<Rate> {
        match self.lock_state()? {
            LockState::Locked(rate) => Some(rate),
            LockState::Averaging => None,
        }
    }

    /// What the display lock steps by, if the strategy is [`Strategy::Locked`].
    pub fn lock_state(&self) -> Option<LockState> {
        match &self.state {
            StrategyState::Locked(locked) => Some(locked.lock.state()),
            _ => None,
        }
    }

    /// One length for every step, for physics that wants a constant; `None` if the strategy does
    /// not step in ticks. The lengths from [`next_step`](Self::next_step) differ from it by at most
    /// a nanosecond, so that they add up exactly.
    ///
    /// ```
    /// use deltaship::time::{GameClock, Rate, Strategy};
    /// use std::time::Duration;
    ///
    /// let step_of = |strategy| GameClock::new(strategy, Rate::from_hz(50)).constant_step();
    /// assert_eq!(step_of(Strategy::Locked), Some(Duration::from_millis(20)));
    /// assert_eq!(step_of(Strategy::Delta), None);
    /// ```
    pub fn constant_step(&self) -> Option<Duration> {
        (!matches!(self.strategy, Strategy::Delta | Strategy::Average)).then(|| self.tick_rate().period())
    }

    /// Where time went.
    pub fn ledger(&self) -> Ledger {
        Ledger {
            given: self.game.elapsed,
            stepped: self.steps.stepped,
            held_nanos: self.held_nanos().clamp(i64::MIN.into(), i64::MAX.into()) as i64,
            dropped: self.steps.dropped,
            clamped: self.clamped,
        }
    }

    /// Counts all the steps that are due as run, in constant time.
    #[cfg(feature = "app")]
    pub(crate) fn skip_steps(&mut self) {
        self.steps.stepped += self.steps.ticks.drop_ticks();
        self.steps.next_step();
    }

    /// Game time that has been given, and that no step has covered yet.
    #[cfg(feature = "app")]
    pub(crate) fn time_to_step(&self) -> Duration {
        self.steps.waiting()
    }

    /// How far the picture trails the time that the steps were given.
    #[cfg(feature = "app")]
    pub(crate) fn picture_lag(&self) -> Duration {
        (self.steps.stepped + self.steps.ticks.held()).saturating_sub(self.game_time())
    }

    /// How full the accumulator is, as a share of a tick.
    #[cfg(feature = "app")]
    pub(crate) fn accumulator_fill(&self) -> f64 {
        self.steps.ticks.alpha()
    }
}
