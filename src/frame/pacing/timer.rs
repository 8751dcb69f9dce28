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
/// From film to the fastest monitors, in hertz.
const PLAUSIBLE: RangeInclusive<f64> = 20.0..=1000.0;
/// With a graphics driver the timer runs this much faster than the display, so that it never fights
/// a real one, whose reported rate may be rounded down.
const HASTE: f64 = 1.05;
/// A frame that starts within this share of a period after its deadline was held by the timer. A later
/// one waited for something else too, as on Wayland it does for the compositor's callback.
const PUNCTUAL: f64 = 0.125;

/// A trial's first frames fill the display's queue, and so need not wait.
const FILLING_FRAMES: u32 = 5;
/// Even if its frames wait, a trial ends after this many unless they wait evenly.
const LONGEST_TRIAL: u32 = 30;
/// This many frames that the timer holds back, with no sign of a display between them, call for a trial.
/// A timer that is 5% fast takes about 42 frames to fill the queue by itself.
const HELD_FRAMES: u32 = 60;
/// A trial's quick frames disturb the game's clock a little. So after each that finds nothing, the next
/// takes four times as many held frames, up to this.
const MOST_HELD_FRAMES: u32 = 15_360;

/// What the frames' waits for their images have shown.
#[derive(Clone, Copy)]
pub enum Waits {
    /// Something else paces the frames, such as a cap, so nothing can be learned.
    Unknown,
    None,
    Uneven,
    Even(Rate),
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

    /// When the next frame should start.
    pub fn next_start(&mut self, started: Duration, finished: Duration, waits: Waits) -> Duration {
        let Some(rate) = self.rate() else { return finished };
        let is_punctual = |deadline| started < deadline + rate.period().mul_f64(PUNCTUAL);
        let was_held = self.deadline.take().is_some_and(is_punctual);
        self.held_share += (f64::from(was_held) - self.held_share) / 16.0;
        self.held_frames = self.held_frames.saturating_add(was_held.into());

        if self.stands_aside(waits) {
            // It starts afresh afterwards. Otherwise it would make up for the frames between.
            self.pacer = None;
            return finished;
        }
        let mut pacer = self.pacer.take().filter(|pacer| pacer.rate() == rate).unwrap_or(Pacer::new(rate));
        let start = pacer.next_start(started, finished);
        (self.pacer, self.deadline) = (Some(pacer), (start > finished).then_some(start));
        start
    }

    /// True while the display paces the frames, and during a trial.
    fn stands_aside(&mut self, waits: Waits) -> bool {
        match (waits, self.trial) {
            (Waits::Even(rate), trial) if is_plausible(&rate) => {
                if trial.is_some() {
                    log::info!("presenting waits for a display of about {:.0} Hz", rate.hz());
                }
                (self.measured, self.trial) = (Some(rate), None);
                (self.held_frames, self.held_frames_for_trial) = (0, HELD_FRAMES);
                return true;
            }
            (Waits::Unknown, _) => {
                self.trial = self.trial.and(Some(0));
                return false;
            }
            (_, None) => self.trial = (self.held_frames >= self.held_frames_for_trial).then_some(0),
            (_, Some(frames @ ..FILLING_FRAMES)) | (Waits::Uneven, Some(frames @ ..LONGEST_TRIAL)) => {
                self.trial = Some(frames + 1)
            }
            (_, Some(_)) => {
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
