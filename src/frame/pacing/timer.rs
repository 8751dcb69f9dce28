//! The timer behind vsync, for where presenting does not wait for the display: in software, and under
//! some drivers even in `Fifo`.
//!
//! Its rate is the one that the system reports, and reports mislead: Windows may say 0 or 1, and some
//! systems say nothing. A timer that is too slow would keep the frames from ever meeting the display.
//! So now and then there is a trial: the timer stands aside, to see whether frames then wait for their images.

use crate::frame::{DisplayInfo, PresentMode};
use crate::time::{Pacer, Rate};
use std::ops::RangeInclusive;
use std::time::Duration;

/// The rate where the display's is not known.
pub const USUAL_RATE: Rate = Rate::from_hz(60);
/// The refresh rates that can be believed, in hertz: from film to the fastest monitors.
const PLAUSIBLE: RangeInclusive<f64> = 20.0..=1000.0;
/// With a graphics driver the timer runs this much faster than the display, so that it never fights
/// a real one, whose reported rate may be rounded down.
const HASTE: f64 = 1.05;
/// A frame that starts within this share of a period after its deadline was held by the timer. A later
/// one waited for something else too, as on Wayland it does for the compositor's callback.
const PUNCTUAL: f64 = 0.125;

/// A trial's first frames fill the display's queue, and so need not wait.
const FILLING_FRAMES: u32 = 5;
/// After `FILLING_FRAMES`, a trial ends with two frames in a row that do not wait, or else after this many frames.
const LONGEST_TRIAL: u32 = 30;
/// On a busy machine even a real display's waits end unevenly. So the timer also stands aside when the share of recent
/// frames that wait this long rises over the first share below, and until it falls under the second.
const LONG_WAIT: Duration = Duration::from_millis(1);
const LONG_WAITS_TO_STAND_ASIDE: f64 = 0.65;
const LONG_WAITS_TO_STAY_ASIDE: f64 = 0.25;
/// This many frames that the timer holds back, with no sign of a display between them, call for a trial.
/// A timer that is 5% fast takes about 42 frames to fill the queue by itself.
const HELD_FRAMES: u32 = 60;
/// A trial's quick frames disturb the game's clock a little. So after each that finds nothing, the next
/// takes four times as many held frames, up to this.
const MOST_HELD_FRAMES: u32 = 15_360;

/// What the frames' waits for their images have shown.
#[derive(Clone, Copy)]
pub struct Waits {
    /// How long the newest frame waited.
    pub last: Duration,
    /// The rate at which they end, if that is even.
    pub even_at: Option<Rate>,
}

pub struct VsyncTimer {
    mode: PresentMode,
    reported: Option<Rate>,
    /// The rate at which frames last waited.
    measured: Option<Rate>,
    pacer: Option<Pacer>,
    /// When the next frame is to start, if that is later than it could.
    deadline: Option<Duration>,
    /// The share of recent frames that had to wait for the timer.
    held_share: f64,
    long_wait_share: f64,
    frames_without_wait: u32,
    /// Frames wait for a display, so the timer is not needed.
    has_display: bool,
    held_frames: u32,
    held_frames_for_trial: u32,
    /// The frames of the trial that is under way.
    trial: Option<u32>,
}

impl VsyncTimer {
    pub fn new(mode: PresentMode, reported: Option<Rate>) -> Self {
        Self {
            mode,
            reported,
            measured: None,
            pacer: None,
            deadline: None,
            held_share: 1.0,
            long_wait_share: 0.0,
            frames_without_wait: 0,
            has_display: false,
            held_frames: 0,
            held_frames_for_trial: HELD_FRAMES,
            // Most reports are right. Then the display soon takes over from the timer, with no trial.
            trial: reported.is_none().then_some(0),
        }
    }

    /// Another mode or another report means another display, of which nothing is known.
    pub fn set_display(&mut self, display: DisplayInfo) {
        let reported = display.reported.filter(is_plausible);
        if (display.mode, reported) != (self.mode, self.reported) {
            *self = Self::new(display.mode, reported);
        }
    }

    /// Waits may be even and yet slower than the display, when the GPU is what they wait for.
    pub fn display_rate(&self) -> Option<Rate> {
        self.measured.max(self.reported)
    }

    pub fn rate(&self) -> Option<Rate> {
        match (self.mode, self.display_rate()) {
            (PresentMode::Headless, _) => None,
            (_, None) => Some(USUAL_RATE),
            (PresentMode::Software, rate) => rate,
            (_, Some(rate)) => Rate::new((rate.hz() * HASTE).ceil()),
        }
    }

    pub fn sets_the_pace(&self) -> bool {
        self.held_share > 0.5
    }

    /// When the next frame should start. There are no `waits` while something else, such as a cap, paces the frames.
    pub fn next_start(&mut self, started: Duration, finished: Duration, waits: Option<Waits>) -> Duration {
        let Some(rate) = self.rate() else { return finished };
        let is_punctual = |deadline| started < deadline + rate.period().mul_f64(PUNCTUAL);
        let was_held = self.deadline.take().is_some_and(is_punctual);
        self.held_share += (f64::from(was_held) - self.held_share) / 16.0;
        self.held_frames = self.held_frames.saturating_add(was_held.into());

        if waits.is_some_and(|waits| self.sees_display(waits) || self.is_in_trial()) {
            // The pacer is made anew afterwards, since it would otherwise try to catch up on the frames in between.
            self.pacer = None;
            return finished;
        }
        let mut pacer = self.pacer.take().filter(|pacer| pacer.rate() == rate).unwrap_or(Pacer::new(rate));
        let start = pacer.next_start(started, finished);
        (self.pacer, self.deadline) = (Some(pacer), (start > finished).then_some(start));
        start
    }

    fn sees_display(&mut self, waits: Waits) -> bool {
        self.long_wait_share += (f64::from(waits.last >= LONG_WAIT) - self.long_wait_share) / 8.0;
        self.frames_without_wait = if waits.last.is_zero() { self.frames_without_wait.saturating_add(1) } else { 0 };
        let even_at = waits.even_at.filter(is_plausible);
        let share_needed = if self.has_display { LONG_WAITS_TO_STAY_ASIDE } else { LONG_WAITS_TO_STAND_ASIDE };
        self.has_display = even_at.is_some() || self.long_wait_share > share_needed;
        if self.has_display {
            if self.trial.take().is_some() {
                log::info!("presenting waits for a display");
            }
            self.measured = even_at.or(self.measured);
            (self.held_frames, self.held_frames_for_trial) = (0, HELD_FRAMES);
        }
        self.has_display
    }

    /// Starts a trial, goes on with it or ends it, as is due.
    fn is_in_trial(&mut self) -> bool {
        let is_hopeful = |frames| frames < FILLING_FRAMES || (self.frames_without_wait < 2 && frames < LONGEST_TRIAL);
        match self.trial {
            None => self.trial = (self.held_frames >= self.held_frames_for_trial).then_some(0),
            Some(frames) if is_hopeful(frames) => self.trial = Some(frames + 1),
            Some(_) => {
                (self.measured, self.trial, self.held_frames) = (None, None, 0);
                self.held_frames_for_trial = (4 * self.held_frames_for_trial).min(MOST_HELD_FRAMES);
            }
        }
        self.trial.is_some()
    }
}

fn is_plausible(rate: &Rate) -> bool {
    PLAUSIBLE.contains(&rate.hz())
}
