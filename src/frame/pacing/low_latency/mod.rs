//! Starts each frame just in time, so that it does not wait in the swapchain's queue.
//!
//! With vsync, a game that draws quickly runs ahead until the queue is full. From then on each frame
//! reads its keys, draws, and waits for a free image. That wait ends at a refresh of the display, and
//! with three images the picture is shown two refreshes later still. So the keys are nearly three
//! refreshes old when the player sees their effect.
//!
//! The cure is to wait first and read the keys afterwards. A frame that starts some way *after* the
//! refresh which frees its image never waits in the driver, and finds the queue empty, so it is shown
//! sooner. No graphics library tells when the refreshes are, so this works in three states:
//!
//! 1. **Measuring.** Frames start as usual, and the ends of their waits give the times of the refreshes.
//! 2. **Delaying.** Each frame starts as late as its work allows.
//! 3. **Resyncing.** A delayed frame never waits, and so says nothing of the display, whose clock
//!    drifts from ours. Every so often, frames start at once until one waits again.
//!
//! At any surprise it backs off to measuring, and waits twice as long as before until it tries again.

#[cfg(test)]
mod tests;

use std::time::Duration;

// Shares of the display's period:

/// A shorter wait for an image is only the driver's own work.
const SHORTEST_REAL_WAIT: f64 = 0.15;
/// How far from the expected refresh a wait may end.
const REFRESH_TOLERANCE: f64 = 0.25;
/// How long after a refresh a frame starts at most, and the least that is worth the risk.
const LATEST_START: f64 = 0.62;
const EARLIEST_START: f64 = 0.1;
/// With only two images, a frame is due at the very next refresh. It is planned to be done by this.
const DONE_BY: f64 = 0.95;
/// Frames start this much earlier each time that punctual ones miss, as they do behind a slow compositor.
const MARGIN_STEP: f64 = 0.2;

// Counts of frames:

/// This many even waits in a row show that a display paces the frames.
const WAITS_TO_TRUST: u32 = 60;
const FRAMES_BETWEEN_RESYNCS: u32 = 60;
/// A resync that has met no wait after this many frames has lost the display.
const LONGEST_RESYNC: u32 = 4;
/// This many good frames take back one doubling of the back-off.
const FRAMES_TO_FORGIVE: u32 = 300;

const MOST_DOUBLINGS: u32 = 6;
/// The share by which the estimate of a frame's work falls each frame. It rises at once.
const WORK_DECAY: f64 = 1.0 / 16.0;
/// The share of a resync's error that is corrected. One wait can end late by chance.
const RESYNC_GAIN: f64 = 0.5;

/// When the parts of one frame happened.
#[derive(Clone, Copy, Debug)]
pub struct Presented {
    pub started: Duration,
    /// The picture was drawn, and an image was asked for.
    pub asked: Duration,
    pub acquired: Duration,
    pub finished: Duration,
}

/// The display's refreshes, as the ends of waits have shown them. Times are in seconds.
#[derive(Clone, Copy, Debug)]
struct Refreshes {
    first: f64,
    /// The one that freed the newest frame's image. It came `count` refreshes after the first.
    latest: f64,
    count: u32,
    period: f64,
}

impl Refreshes {
    fn next(self) -> Self {
        Self { latest: self.latest + self.period, count: self.count.saturating_add(1), ..self }
    }

    fn is_near_latest(self, time: f64) -> bool {
        (time - self.latest).abs() < self.period * REFRESH_TOLERANCE
    }

    /// Moves the latest refresh by the share `gain` of the way to when it was `seen`.
    fn corrected(self, seen: f64, gain: f64) -> Self {
        let latest = self.latest + gain * (seen - self.latest);
        Self { latest, period: (seen - self.first) / f64::from(self.count), ..self }
    }
}

/// Each state has what is known of the refreshes, and the last two count their frames.
#[derive(Clone, Copy, Debug)]
enum State {
    Measuring(Option<Refreshes>),
    Delaying(Refreshes, u32),
    Resyncing(Refreshes, u32),
}

/// Times are in seconds.
#[derive(Clone, Debug)]
pub struct LowLatency {
    /// Without this it only measures, to estimate the lag.
    is_enabled: bool,
    state: State,
    /// The last period that was measured, by which the next wait is judged even if its refreshes are lost.
    period: f64,
    /// The most that a frame has lately taken, without its wait.
    work: f64,
    /// From the end of a wait to the end of its frame.
    work_after_wait: f64,
    /// The share of a period that frames start early by, for the compositor's sake.
    margin: f64,
    /// How often the back-off has doubled.
    doublings: u32,
    /// Since it last began to delay frames.
    good_frames: u32,
    delay: f64,
}

impl LowLatency {
    pub fn new(is_enabled: bool) -> Self {
        Self {
            is_enabled,
            state: State::Measuring(None),
            period: 0.0,
            work: 0.0,
            work_after_wait: 0.0,
            margin: 0.0,
            doublings: 0,
            good_frames: 0,
            delay: 0.0,
        }
    }

    /// When the next frame should start. `usual` is when it would without this.
    pub fn next_start(&mut self, frame: Presented, usual: Duration) -> Duration {
        let (started, finished) = (frame.started.as_secs_f64(), frame.finished.as_secs_f64());
        let end_of_wait = self.measure_work(frame);
        self.state = match self.state {
            // Where a timer holds frames back, even waits would only show that timer.
            State::Measuring(known) => self.measure(known, end_of_wait.filter(|_| usual <= frame.finished)),
            State::Delaying(refreshes, frames) => {
                self.check_delayed(refreshes.next(), frames + 1, end_of_wait, finished)
            }
            State::Resyncing(refreshes, frames) => self.resync(refreshes.next(), frames + 1, end_of_wait),
        };

        let start = match self.state {
            State::Measuring(_) => usual,
            State::Resyncing(..) => frame.finished,
            State::Delaying(refreshes, _) => {
                let planned = refreshes.next().latest + refreshes.period * self.start_after_refresh(refreshes);
                let start = planned.max(finished);
                let start_if_not_delayed = refreshes.latest + self.work_after_wait;
                self.delay = (start - start_if_not_delayed).max(0.0);
                return Duration::from_secs_f64(start);
            }
        };
        // While the queue fills again, frames start less than a period apart, which uses the delay up.
        let time_gained = self.period - (start.as_secs_f64() - started);
        self.delay = (self.delay - time_gained.max(0.0)).max(0.0);
        start
    }

    /// How much later the next frame starts than it would have. It is shown no later for that, so
    /// the game's clock must not count it.
    pub fn delay(&self) -> Duration {
        Duration::from_secs_f64(self.delay)
    }

    /// The frames are about to be irregular for a known reason, so it stops without backing off.
    pub fn interrupt(&mut self) {
        self.state = State::Measuring(None);
        self.period = 0.0;
    }

    pub fn is_active(&self) -> bool {
        !matches!(self.state, State::Measuring(_))
    }

    /// From a frame's start to the screen, if a display paces the frames and there are three images.
    pub fn lag(&self) -> Option<Duration> {
        let refreshes = self.refreshes().filter(|refreshes| refreshes.count >= WAITS_TO_TRUST / 4)?;
        let undelayed_start = self.work_after_wait / refreshes.period - 1.0;
        let start = if self.is_active() { self.start_after_refresh(refreshes) } else { undelayed_start };
        Duration::try_from_secs_f64(refreshes.period * (2.0 - start)).ok()
    }

    fn refreshes(&self) -> Option<Refreshes> {
        match self.state {
            State::Measuring(known) => known,
            State::Delaying(refreshes, _) | State::Resyncing(refreshes, _) => Some(refreshes),
        }
    }

    /// As a share of the period.
    fn start_after_refresh(&self, refreshes: Refreshes) -> f64 {
        (DONE_BY - self.work / refreshes.period).min(LATEST_START) - self.margin
    }

    /// Tells the frame's work from its wait. Gives the end of that wait, if it was one for the display.
    fn measure_work(&mut self, frame: Presented) -> Option<f64> {
        self.period = self.refreshes().map_or(self.period, |refreshes| refreshes.period);
        let seconds = |from: Duration, to: Duration| to.saturating_sub(from).as_secs_f64();
        let wait = seconds(frame.asked, frame.acquired);
        let has_waited = wait > SHORTEST_REAL_WAIT * self.period;
        let work = seconds(frame.started, frame.finished) - if has_waited { wait } else { 0.0 };
        self.work = work.max(self.work * (1.0 - WORK_DECAY));
        if has_waited {
            self.work_after_wait = seconds(frame.acquired, frame.finished);
        }
        has_waited.then_some(frame.acquired.as_secs_f64())
    }

    fn measure(&mut self, known: Option<Refreshes>, end_of_wait: Option<f64>) -> State {
        let Some(seen) = end_of_wait else { return State::Measuring(None) };
        // One wait alone gives no period, so the second may end at any time.
        let fits = |expected: &Refreshes| {
            if expected.count == 1 { seen > expected.first } else { expected.is_near_latest(seen) }
        };
        let refreshes = match known.map(Refreshes::next).filter(fits) {
            Some(expected) => expected.corrected(seen, 1.0),
            None => Refreshes { first: seen, latest: seen, count: 0, period: self.period },
        };
        let is_trusted = refreshes.count >= WAITS_TO_TRUST << self.doublings;
        if !self.is_enabled || !is_trusted || self.start_after_refresh(refreshes) < EARLIEST_START {
            return State::Measuring(Some(refreshes));
        }
        self.good_frames = 0;
        State::Delaying(refreshes, 0)
    }

    fn check_delayed(&mut self, refreshes: Refreshes, frames: u32, end_of_wait: Option<f64>, finished: f64) -> State {
        // A delayed frame can only have to wait if the one before it missed its refresh.
        let has_missed = end_of_wait.is_some();
        if has_missed && self.good_frames < FRAMES_BETWEEN_RESYNCS {
            self.margin += MARGIN_STEP;
        }
        if has_missed || finished > refreshes.next().latest {
            return self.back_off();
        }
        self.good_frames = self.good_frames.saturating_add(1);
        if self.good_frames.is_multiple_of(FRAMES_TO_FORGIVE) {
            self.doublings = self.doublings.saturating_sub(1);
        }
        if frames < FRAMES_BETWEEN_RESYNCS {
            State::Delaying(refreshes, frames)
        } else {
            State::Resyncing(refreshes, 0)
        }
    }

    fn resync(&mut self, refreshes: Refreshes, frames: u32, end_of_wait: Option<f64>) -> State {
        match end_of_wait {
            Some(seen) if refreshes.is_near_latest(seen) => State::Delaying(refreshes.corrected(seen, RESYNC_GAIN), 0),
            None if frames < LONGEST_RESYNC => State::Resyncing(refreshes, frames),
            _ => self.back_off(),
        }
    }

    fn back_off(&mut self) -> State {
        self.doublings = (self.doublings + 1).min(MOST_DOUBLINGS);
        State::Measuring(None)
    }
}
