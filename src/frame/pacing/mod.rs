//! When the next frame starts: added lag, the cap, the timer behind vsync, and starting just in time.

pub mod render_scale;
#[cfg(test)]
mod swapchain_tests;
#[cfg(test)]
mod tests;
mod timer;

use super::{DisplayInfo, LoopOptions, PresentMode, milliseconds};
use crate::geometry::Random;
use crate::time::{JustInTimePacer, Pacer, PresentedFrame, Rate};
use std::ops::Range;
use std::time::Duration;
use timer::{VsyncTimer, Waits};

const CAPS: [Rate; 5] =
    [Rate::from_hz(20), Rate::from_hz(30), Rate::from_hz(60), Rate::from_hz(120), Rate::from_hz(144)];
const LAGS: [Duration; 3] = [Duration::from_millis(10), Duration::from_millis(25), Duration::from_millis(80)];
const STALL: Duration = Duration::from_secs(1);
/// The share of frames that spike, and by how many seconds.
const SPIKE_CHANCE: f64 = 0.05;
const SPIKE: std::ops::Range<f64> = 0.03..0.12;

enum Lag {
    Steady(Duration),
    Spikes(Random),
}

pub struct Pacing {
    pub vsync: bool,
    display: DisplayInfo,
    timer: VsyncTimer,
    allows_low_latency: bool,
    pub low_latency: JustInTimePacer,
    cap: Option<Pacer>,
    lag: Lag,
    stalled: bool,
}

impl Pacing {
    pub fn new(options: &LoopOptions) -> Self {
        Self {
            vsync: options.vsync,
            display: DisplayInfo::default(),
            timer: VsyncTimer::new(PresentMode::default(), None),
            allows_low_latency: options.low_latency,
            low_latency: JustInTimePacer::default(),
            cap: options.cap.map(Pacer::new),
            lag: Lag::Steady(options.lag),
            stalled: false,
        }
    }

    pub fn display(&self) -> DisplayInfo {
        self.display
    }

    pub fn set_display(&mut self, display: DisplayInfo) {
        self.timer.set_display(display);
        self.display = display;
    }

    /// Goes back to this cap and this lag, unless they are in use already.
    pub fn restore(&mut self, cap: Option<Rate>, lag: Duration) {
        if self.cap.as_ref().map(Pacer::rate) != cap {
            self.cap = cap.map(Pacer::new);
        }
        self.lag = Lag::Steady(lag);
    }

    /// Moves to the next cap, and says which.
    pub fn next_cap(&mut self) -> String {
        let cap = CAPS.into_iter().find(|&cap| Some(cap) > self.cap.as_ref().map(Pacer::rate));
        self.cap = cap.map(Pacer::new);
        cap.map_or("No frame cap".into(), |cap| format!("Frames capped at {} a second", cap.hz()))
    }

    /// Moves to the next lag, and says which.
    pub fn next_lag(&mut self) -> String {
        self.lag = match self.lag {
            Lag::Steady(now) => {
                LAGS.into_iter().find(|&lag| lag > now).map_or(Lag::Spikes(Random::new(1)), Lag::Steady)
            }
            Lag::Spikes(_) => Lag::Steady(Duration::ZERO),
        };
        match self.lag {
            Lag::Steady(Duration::ZERO) => "No added lag".into(),
            Lag::Steady(lag) => format!("{} ms of lag added to every frame", milliseconds(lag)),
            Lag::Spikes(_) => "Random spikes of lag".into(),
        }
    }

    pub fn stall(&mut self) -> String {
        self.stalled = true;
        "A stall of one second".into()
    }

    /// The time that a frame should take, where a cap or the display says so.
    pub fn budget(&self) -> Option<Duration> {
        let display = self.timer.display_rate().or(self.timer.rate()).filter(|_| self.vsync);
        display.into_iter().chain(self.cap.as_ref().map(Pacer::rate)).min().map(Rate::period)
    }

    /// Like `budget`, but also with vsync off, since frames quicker than the display are not worth a coarser picture.
    pub fn render_budget(&self) -> Duration {
        let display = self.timer.display_rate().unwrap_or(timer::USUAL_RATE);
        self.cap.as_ref().map_or(display, |cap| cap.rate().min(display)).period()
    }

    /// Added lag imitates a slow frame by delaying the frame's end, without using the processor.
    fn added_work(&mut self) -> Duration {
        let lag = match &mut self.lag {
            Lag::Steady(lag) => *lag,
            Lag::Spikes(random) => match random.chance(SPIKE_CHANCE) {
                true => Duration::from_secs_f64(random.between(SPIKE.start, SPIKE.end)),
                false => Duration::ZERO,
            },
        };
        if std::mem::take(&mut self.stalled) { lag + STALL } else { lag }
    }

    /// The cap and the lag, for the status line.
    pub fn describe_cap_and_lag(&self) -> String {
        let cap = self.cap.as_ref().map(|cap| format!("  cap {}", cap.rate().hz())).unwrap_or_default();
        match self.lag {
            Lag::Steady(Duration::ZERO) => cap,
            Lag::Steady(lag) => format!("{cap}  lag {} ms", milliseconds(lag)),
            Lag::Spikes(_) => format!("{cap}  lag spikes"),
        }
    }

    /// Returns when the next frame should start. `wait` runs from asking for this frame's swapchain image to getting
    /// it. `may_delay` lets the next frame start late, which reduces the input latency.
    pub fn next_start(&mut self, frame: Range<Duration>, wait: Option<Range<Duration>>, may_delay: bool) -> Duration {
        let is_held_back = self.cap.is_some() || !matches!(self.lag, Lag::Steady(Duration::ZERO)) || self.stalled;
        let is_left_to_the_display = self.vsync && self.display.mode == PresentMode::Fifo && !is_held_back;
        let (started, finished) = (frame.start, frame.end + self.added_work());
        let presented = wait.filter(|_| is_left_to_the_display);
        let presented =
            presented.map(|wait| PresentedFrame { started, asked: wait.start, acquired: wait.end, finished });

        let waits = self.observe(presented, may_delay);
        let by_timer = if self.vsync { self.timer.next_start(started, finished, waits) } else { finished };
        let by_cap = self.cap.as_mut().map_or(finished, |cap| cap.next_start(started, finished));
        let usual = by_timer.max(by_cap);
        presented.map_or(usual, |frame| self.low_latency.plan(frame, usual))
    }

    fn observe(&mut self, frame: Option<PresentedFrame>, may_delay: bool) -> Option<Waits> {
        let Some(frame) = frame else {
            self.low_latency.interrupt();
            return None;
        };
        let was_active = self.low_latency.is_delaying();
        self.low_latency.observe(frame, may_delay && self.allows_low_latency);
        if self.low_latency.is_delaying() != was_active {
            log::debug!("low latency {}", if was_active { "backs off" } else { "takes charge" });
        }
        Some(Waits { last: self.low_latency.last_wait(), even_at: self.low_latency.display_rate() })
    }

    /// The truth about vsync, for the status line.
    pub fn describe_vsync(&self) -> String {
        match (self.vsync, self.display.mode, self.timer.rate()) {
            (_, PresentMode::Headless, _) => "no display".into(),
            (false, PresentMode::Fifo, _) => "vsync can't be turned off: Fifo".into(),
            (false, PresentMode::Software, _) => "vsync off: software".into(),
            (false, mode, _) => format!("vsync off: {mode:?}"),
            (true, _, Some(rate)) if self.timer.sets_the_pace() => {
                format!("vsync on: {:.0} Hz timer", rate.hz())
            }
            (true, PresentMode::Software, _) => "vsync on: software".into(),
            (true, mode, _) => format!("vsync on: {mode:?}"),
        }
    }
}
