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
//! At any surprise it backs off to measuring. If that may have cost a refresh, it waits twice as long as the last time
//! until it tries again.

mod refreshes;

#[cfg(feature = "app")]
use super::Rate;
use refreshes::Refreshes;
use std::time::Duration;

// In periods of the display, counted from the refresh that frees a frame's image:

/// When a frame starts at the latest, and the least delay that is worth the risk.
const LATEST_START: f64 = 0.62;
const EARLIEST_START: f64 = 0.1;
/// When a frame is planned to be done. With two images it is due at 1, and with three at 2.
const DONE_BY: f64 = 0.95;
const DONE_BY_WITH_THREE_IMAGES: f64 = 1.4;
/// A frame that is done later than this has come too near to missing even with three.
const TOO_LATE: f64 = 1.7;
/// With three images, a frame that is done later than this has missed its refresh.
const DUE_WITH_THREE_IMAGES: f64 = 2.0;
/// A delayed frame that waits for the display does so until the next refresh. A wait that ends
/// before this was only a slow driver.
const EARLIEST_END_OF_WAIT: f64 = 0.9;
/// Frames start this much earlier each time that punctual ones miss, as they do behind a slow compositor.
const MARGIN_STEP: f64 = 0.2;

/// A frame is planned to be done this many seconds earlier still. A thread wakes no more punctually
/// for a faster display.
const RESERVE: f64 = 0.0005;
/// A wait for an image is only the driver's own work unless it is longer than this share of a period,
/// and this many seconds longer than twice the quickest that there has been.
const SHORTEST_WAIT_SHARE: f64 = 0.15;
const SHORTEST_WAIT: f64 = 0.0002;

// In frames:

/// How many even waits it takes before frames are delayed.
const WAITS_BEFORE_DELAYING: u32 = 60;
const FRAMES_BETWEEN_RESYNCS: u32 = 60;
/// A resync that has met no refresh after this many frames has lost the display.
const LONGEST_RESYNC: u32 = 6;
/// This many good frames make up for one surprise.
const FRAMES_TO_FORGIVE: u32 = 300;

const MOST_SURPRISES: u32 = 7;
/// The share by which the estimate of a frame's work falls each frame. It rises at once.
const WORK_DECAY: f64 = 1.0 / 16.0;

/// When the parts of one frame happened, for a [`JustInTimePacer`]. All four count from one origin.
#[derive(Clone, Copy, Debug)]
pub struct PresentedFrame {
    /// Just before the keys were read.
    pub started: Duration,
    /// Just before an image was asked of the swapchain.
    pub asked: Duration,
    /// Just after it was given.
    pub acquired: Duration,
    /// Just after it was presented.
    pub finished: Duration,
}

/// Each state has what is known of the refreshes, and the last two count their frames.
#[derive(Clone, Copy, Debug)]
enum State {
    Measuring(Option<Refreshes>),
    Delaying(Refreshes, u32),
    Resyncing(Refreshes, u32),
}

impl Default for State {
    fn default() -> Self {
        Self::Measuring(None)
    }
}

/// With vsync, starts each frame as late as its work allows, so that its keys are fresh when it is shown.
///
/// It learns the display's refreshes from the waits for a swapchain image. Until it has, and after any surprise, it
/// starts frames at once. The example `just_in_time` has it on winit and pixels.
///
/// ```
/// use deltaship::time::{JustInTimePacer, PresentedFrame};
/// use std::time::Duration;
///
/// // A display of 50 Hz frees an image every 20 ms, and a frame is 2 ms of work.
/// let ms = Duration::from_millis;
/// let (mut pacer, mut started) = (JustInTimePacer::new(), ms(0));
/// for frame in 0..100 {
///     let asked = started + ms(2);
///     let acquired = asked.max(ms(20) * frame);
///     started = pacer.next_start(PresentedFrame { started, asked, acquired, finished: acquired });
/// }
/// // The next frame would have started at 1,980 ms and waited. It reads its keys 32 ms later instead.
/// assert!(pacer.is_delaying());
/// assert_eq!(pacer.delay().as_millis(), 32);
/// ```
#[derive(Clone, Debug, Default)]
pub struct JustInTimePacer {
    // Times are in seconds.
    state: State,
    /// The last period that was believed, which outlasts a back-off.
    period: f64,
    /// When the newest frame was meant to start, if it was delayed.
    planned_start: Option<Duration>,
    /// The most that a frame has lately taken, with a late wake-up and without its wait.
    work: f64,
    /// The first frames find the queue empty, so this is what asking for an image takes with no wait.
    quickest_acquire: Option<f64>,
    last_wait: f64,
    /// From the end of a wait to the end of its frame.
    work_after_wait: f64,
    /// The last frame that did not wait was done only after the next refresh.
    was_late: bool,
    waited_last_frame: bool,
    /// A late frame has done no harm, so there must be an image to spare.
    has_three_images: bool,
    /// The share of a period that frames start early by, for the compositor's sake.
    margin: f64,
    /// How many have not been forgiven. Each after the first doubles the back-off.
    surprises: u32,
    /// What is left of the back-off. It is counted apart from the even waits, which any stall of the thread starts
    /// anew, because a long back-off would otherwise never end on a machine that stalls every few seconds.
    frames_to_hold_off: u32,
    /// Since it last began to delay frames.
    good_frames: u32,
    delay: f64,
}

impl JustInTimePacer {
    /// One that has seen no frame.
    pub fn new() -> Self {
        Self::default()
    }

    /// When the next frame should start. Call it once after each frame.
    pub fn next_start(&mut self, frame: PresentedFrame) -> Duration {
        self.observe(frame, true);
        self.plan(frame, frame.finished)
    }

    /// Unless it `may_delay` frames, it only measures.
    pub(crate) fn observe(&mut self, frame: PresentedFrame, may_delay: bool) {
        let (work, end_of_wait) = self.measure_work(frame);
        self.state = match self.state {
            // A frame that is too slow for the display is more than a stray.
            State::Measuring(Some(known)) if known.is_believed() && work > known.period => State::Measuring(None),
            State::Measuring(known) => self.measure(Refreshes::measured(known, end_of_wait), may_delay),
            _ if !may_delay => State::Measuring(None),
            State::Delaying(refreshes, frames) => {
                let refreshes = refreshes.next();
                let has_waited = end_of_wait.is_some_and(|end| refreshes.periods_until(end) > EARLIEST_END_OF_WAIT);
                self.check_delayed(refreshes, frames + 1, has_waited, frame.finished.as_secs_f64())
            }
            State::Resyncing(refreshes, frames) => self.resync(refreshes.next(), frames + 1, end_of_wait),
        };
        self.period = self.believed_refreshes().map_or(self.period, |refreshes| refreshes.period);
    }

    /// When the frame after this one should start. `usual` is when it would without this.
    pub(crate) fn plan(&mut self, frame: PresentedFrame, usual: Duration) -> Duration {
        let start = match self.state {
            State::Measuring(_) => usual,
            State::Resyncing(..) => frame.finished,
            State::Delaying(refreshes, _) => {
                let planned = refreshes.next().latest + refreshes.period * self.start_after_refresh(refreshes);
                let start = Duration::try_from_secs_f64(planned).unwrap_or_default().max(frame.finished);
                let start_if_not_delayed = refreshes.latest + self.work_after_wait;
                self.delay = (start.as_secs_f64() - start_if_not_delayed).max(0.0);
                self.planned_start = Some(start);
                return start;
            }
        };
        // While the queue fills again, frames start less than a period apart, which uses the delay up.
        let time_gained = self.period - seconds_between(frame.started, start);
        self.delay = (self.delay - time_gained.max(0.0)).max(0.0);
        start
    }

    /// How much later the next frame starts than it would have. It is shown no later for that, so
    /// take it off the reading that the game's clock gets.
    pub fn delay(&self) -> Duration {
        Duration::try_from_secs_f64(self.delay).unwrap_or_default()
    }

    /// Call it when frames are about to be irregular for a known reason, such as a resize or a loading screen. It then
    /// measures anew, and does not count that as a surprise.
    pub fn interrupt(&mut self) {
        (self.state, self.period, self.planned_start) = (State::Measuring(None), 0.0, None);
    }

    /// Whether it has learned the display, and holds frames back.
    pub fn is_delaying(&self) -> bool {
        !matches!(self.state, State::Measuring(_))
    }

    /// The display's rate, for as long as frames really wait for it.
    #[cfg(feature = "app")]
    pub(crate) fn display_rate(&self) -> Option<Rate> {
        Rate::new(self.believed_refreshes()?.period.recip())
    }

    /// How much longer the newest frame waited for its image than the driver's own work explains.
    #[cfg(feature = "app")]
    pub(crate) fn last_wait(&self) -> Duration {
        Duration::from_secs_f64(self.last_wait)
    }

    /// From a frame's start to the screen, if a display paces the frames and there are three images.
    #[cfg(feature = "app")]
    pub(crate) fn lag(&self) -> Option<Duration> {
        let refreshes = self.believed_refreshes()?;
        let undelayed_start = self.work_after_wait / refreshes.period - 1.0;
        let start = if self.is_delaying() { self.start_after_refresh(refreshes) } else { undelayed_start };
        Duration::try_from_secs_f64(refreshes.period * (2.0 - start)).ok()
    }

    fn refreshes(&self) -> Option<Refreshes> {
        match self.state {
            State::Measuring(known) => known,
            State::Delaying(refreshes, _) | State::Resyncing(refreshes, _) => Some(refreshes),
        }
    }

    fn believed_refreshes(&self) -> Option<Refreshes> {
        self.refreshes().filter(Refreshes::is_believed)
    }

    /// In periods.
    fn start_after_refresh(&self, refreshes: Refreshes) -> f64 {
        let done_by = if self.has_three_images { DONE_BY_WITH_THREE_IMAGES } else { DONE_BY };
        (done_by - (self.work + RESERVE) / refreshes.period).min(LATEST_START) - self.margin
    }

    /// Tells the frame's work from its wait. Gives the work, and the end of the wait if it was one for the display.
    fn measure_work(&mut self, frame: PresentedFrame) -> (f64, Option<f64>) {
        let period = self.refreshes().map_or(0.0, |refreshes| refreshes.period);
        let wait = seconds_between(frame.asked, frame.acquired);
        let quickest = self.quickest_acquire.insert(self.quickest_acquire.map_or(wait, |quickest| quickest.min(wait)));
        self.last_wait = (wait - SHORTEST_WAIT - 2.0 * *quickest).max(0.0);
        let has_waited = self.last_wait > 0.0 && wait > SHORTEST_WAIT_SHARE * period;
        let whole = seconds_between(self.planned_start.take().unwrap_or(frame.started), frame.finished);
        let work = if has_waited { whole - wait } else { whole };
        self.work = work.max(self.work * (1.0 - WORK_DECAY));
        if has_waited {
            self.work_after_wait = seconds_between(frame.acquired, frame.finished);
        }
        (work, has_waited.then_some(frame.acquired.as_secs_f64()))
    }

    fn measure(&mut self, known: Option<Refreshes>, may_delay: bool) -> State {
        self.frames_to_hold_off = self.frames_to_hold_off.saturating_sub(1);
        let is_ready = |refreshes: &Refreshes| {
            let is_proven = refreshes.count >= WAITS_BEFORE_DELAYING && self.frames_to_hold_off == 0;
            may_delay && is_proven && self.start_after_refresh(*refreshes) >= EARLIEST_START
        };
        let Some(refreshes) = known.filter(is_ready) else { return State::Measuring(known) };
        (self.good_frames, self.was_late, self.waited_last_frame) = (0, false, false);
        State::Delaying(refreshes, 0)
    }

    fn check_delayed(&mut self, refreshes: Refreshes, frames: u32, has_waited: bool, finished: f64) -> State {
        // Once a frame has missed its refresh, every delayed frame after it has to wait. A single
        // wait is only a busy machine.
        let has_missed = has_waited && self.waited_last_frame;
        if has_missed && !self.was_late && self.good_frames < FRAMES_BETWEEN_RESYNCS {
            self.margin += MARGIN_STEP;
        }
        let done_at = refreshes.periods_until(finished);
        let due_at = if self.has_three_images { DUE_WITH_THREE_IMAGES } else { TOO_LATE };
        if has_missed || done_at > due_at {
            return self.back_off();
        }
        if done_at > TOO_LATE {
            // The spare image has saved this frame, so it is enough to see that the next ones are even.
            return State::Measuring(None);
        }
        self.waited_last_frame = has_waited;
        if !has_waited {
            self.has_three_images |= self.was_late;
            self.was_late = done_at > 1.0;
        }

        self.good_frames = self.good_frames.saturating_add(1);
        if self.good_frames.is_multiple_of(FRAMES_TO_FORGIVE) {
            self.surprises = self.surprises.saturating_sub(1);
        }
        if frames < FRAMES_BETWEEN_RESYNCS || has_waited {
            return State::Delaying(refreshes, frames);
        }
        self.was_late = false;
        State::Resyncing(refreshes, 0)
    }

    fn resync(&mut self, refreshes: Refreshes, frames: u32, end_of_wait: Option<f64>) -> State {
        match end_of_wait.filter(|&seen| refreshes.is_near_latest(seen)) {
            Some(seen) => State::Delaying(refreshes.corrected(seen), 0),
            None if frames < LONGEST_RESYNC => State::Resyncing(refreshes, frames),
            None => self.back_off(),
        }
    }

    fn back_off(&mut self) -> State {
        // With no image to spare, every surprise is a missed refresh, so even the first doubles the back-off.
        let least = if self.has_three_images { 1 } else { 2 };
        self.surprises = (self.surprises + 1).clamp(least, MOST_SURPRISES);
        self.frames_to_hold_off = WAITS_BEFORE_DELAYING << (self.surprises - 1);
        self.has_three_images = false;
        State::Measuring(None)
    }
}

fn seconds_between(from: Duration, to: Duration) -> f64 {
    to.saturating_sub(from).as_secs_f64()
}
