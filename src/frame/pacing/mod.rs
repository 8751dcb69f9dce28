//! When the next frame starts: added lag, the cap, the timer behind vsync, and starting just in time.

pub mod low_latency;
mod refresh;

use super::milliseconds;
use super::{DisplayInfo, LoopOptions, PresentMode};
use crate::geometry::Random;
use crate::time::{Pacer, Rate};
use low_latency::{LowLatency, Presented};
use refresh::RefreshRate;
use std::time::Duration;

/// The timer's rate where the display's is not known.
const USUAL_RATE: Rate = Rate::from_hz(60);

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
    refresh: RefreshRate,
    pub low_latency: LowLatency,
    cap: Option<Pacer>,
    lag: Lag,
    stalled: bool,
    /// The frame that has just finished had the stall.
    was_stalled: bool,
    timer: Option<Pacer>,
    /// The share of recent frames that had to wait for the timer.
    timer_share: f64,
}

impl Pacing {
    pub fn new(options: &LoopOptions) -> Self {
        Self {
            vsync: options.vsync,
            display: DisplayInfo::default(),
            refresh: RefreshRate::default(),
            low_latency: LowLatency::new(options.low_latency),
            cap: options.cap.map(Pacer::new),
            lag: Lag::Steady(options.lag),
            stalled: false,
            was_stalled: false,
            timer: None,
            timer_share: 1.0,
        }
    }

    pub fn display(&self) -> DisplayInfo {
        self.display
    }

    pub fn set_display(&mut self, display: DisplayInfo) {
        if display.mode != self.display.mode {
            self.refresh = RefreshRate::default();
        }
        self.refresh.report(display.reported);
        self.display = display;
    }

    /// The frames are about to be irregular for a known reason.
    pub fn interrupt(&mut self) {
        self.low_latency.interrupt();
        self.refresh.interrupt();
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
        let display = self.refresh.believed().filter(|_| self.vsync).or(self.timer_rate());
        display.into_iter().chain(self.cap.as_ref().map(Pacer::rate)).min().map(Rate::period)
    }

    /// Lag stands for work, but costs none: it only puts the frame's end off.
    fn added_work(&mut self) -> Duration {
        let lag = match &mut self.lag {
            Lag::Steady(lag) => *lag,
            Lag::Spikes(random) => match random.chance(SPIKE_CHANCE) {
                true => Duration::from_secs_f64(random.between(SPIKE.start, SPIKE.end)),
                false => Duration::ZERO,
            },
        };
        self.was_stalled = std::mem::take(&mut self.stalled);
        if self.was_stalled { lag + STALL } else { lag }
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

    pub fn next_start(&mut self, started: Duration, finished: Duration) -> Duration {
        let finished = finished + self.added_work();
        let rate = self.timer_rate();
        if self.timer.as_ref().map(Pacer::rate) != rate {
            self.timer = rate.map(Pacer::new);
        }
        let deadline = |pacer: &mut Option<Pacer>| pacer.as_mut().map(|pacer| pacer.next_start(started, finished));
        let (timer, cap) = (deadline(&mut self.timer), deadline(&mut self.cap));
        let is_held_by_timer = timer > Some(finished);
        if !self.is_left_to_the_display() {
            self.refresh.interrupt();
        } else if let Some(trial_start) = self.refresh.next_start(finished, is_held_by_timer) {
            // The timer starts afresh afterwards. Otherwise it would make up for the trial's quick frames.
            self.timer = None;
            return trial_start;
        }
        self.timer_share += (f64::from(is_held_by_timer) - self.timer_share) / 16.0;
        timer.max(cap).unwrap_or(finished)
    }

    /// Whether presenting should wait for the display, and no cap or lag holds the frames back.
    fn is_left_to_the_display(&self) -> bool {
        let is_held_back = self.cap.is_some() || !matches!(self.lag, Lag::Steady(Duration::ZERO)) || self.was_stalled;
        self.vsync && self.display.mode == PresentMode::Fifo && !is_held_back
    }

    /// Moves `usual`, which `next_start` gave, to just in time for the display, if nothing else paces the frames.
    pub fn just_in_time(&mut self, frame: Option<Presented>, usual: Duration) -> Duration {
        let Some(frame) = frame.filter(|_| self.is_left_to_the_display()) else {
            self.low_latency.interrupt();
            return usual;
        };
        let was_active = self.low_latency.is_active();
        let start = self.low_latency.next_start(frame, usual);
        if self.low_latency.is_active() != was_active {
            log::debug!("low latency {}", if was_active { "backs off" } else { "takes charge" });
        }
        if self.low_latency.is_active() {
            self.timer_share = 0.0;
        }
        start
    }

    /// Presenting does not always wait: never in software, and not under some drivers even in
    /// `Fifo`. There the timer runs a little fast, so that it never fights a real display,
    /// whose reported rate may be rounded down.
    fn timer_rate(&self) -> Option<Rate> {
        match (self.vsync, self.display.mode, self.refresh.believed()) {
            (false, ..) | (_, PresentMode::Headless, _) => None,
            (_, _, None) => Some(USUAL_RATE),
            (_, PresentMode::Software, believed) => believed,
            (_, _, Some(believed)) => Rate::new((believed.hz() * 1.05).ceil()),
        }
    }

    /// The truth about vsync, for the status line.
    pub fn describe_vsync(&self) -> String {
        match (self.vsync, self.display.mode, self.timer_rate()) {
            (_, PresentMode::Headless, _) => "no display".into(),
            (false, PresentMode::Fifo, _) => "vsync can't be turned off: Fifo".into(),
            (false, PresentMode::Software, _) => "vsync off: software".into(),
            (false, mode, _) => format!("vsync off: {mode:?}"),
            (true, _, Some(rate)) if self.timer_share > 0.5 => {
                format!("vsync on: {:.0} Hz timer", rate.hz())
            }
            (true, PresentMode::Software, _) => "vsync on: software".into(),
            (true, mode, _) => format!("vsync on: {mode:?}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The status after 100 frames that each take `frame_ms` to present.
    fn status(vsync: bool, mode: PresentMode, reported: Option<u32>, frame_ms: f64) -> String {
        let mut pacing = Pacing::new(&LoopOptions { vsync, ..LoopOptions::default() });
        pacing.set_display(DisplayInfo { mode, reported: reported.map(Rate::from_hz), fullscreen: false });
        let mut now = Duration::ZERO;
        for _ in 0..100 {
            now = pacing.next_start(now, now + Duration::from_secs_f64(frame_ms / 1e3));
        }
        pacing.describe_vsync()
    }

    /// The frames in each of the first 20 seconds. Each works for `work_ms`, and then waits for one
    /// of three images if `hz_at` that second gives a rate.
    fn frames_each_second(reported: Option<u32>, work_ms: f64, hz_at: impl Fn(f64) -> Option<f64>) -> [i32; 20] {
        let mut pacing = Pacing::new(&LoopOptions::default());
        let reported = reported.map(Rate::from_hz);
        pacing.set_display(DisplayInfo { mode: PresentMode::Fifo, reported, fullscreen: false });
        let (mut counts, mut now, mut last_two_shown, mut random) = ([0; 20], 0.0, [0.0; 2], Random::new(4));
        while let Some(count) = counts.get_mut(now as usize) {
            *count += 1;
            let mut finished = now + work_ms / 1e3;
            if let Some(hz) = hz_at(now) {
                finished = finished.max(last_two_shown[0]) + random.between(0.0, 1e-4);
                let refresh = (finished * hz).ceil().max((last_two_shown[1] * hz).round() + 1.0);
                last_two_shown = [last_two_shown[1], refresh / hz];
            }
            now = pacing.next_start(Duration::from_secs_f64(now), Duration::from_secs_f64(finished)).as_secs_f64();
        }
        counts
    }

    #[track_caller]
    fn assert_rate(counts: &[i32], hz: i32) {
        assert!(counts.iter().all(|count| (count - hz).abs() <= 1), "not {hz} a second: {counts:?}");
    }

    #[test]
    fn a_display_that_makes_presenting_wait_sets_the_pace_whatever_is_reported() {
        for reported in [None, Some(1), Some(30), Some(60), Some(144), Some(100_000)] {
            for hz in [50, 60, 100, 240] {
                assert_rate(&frames_each_second(reported, 1.5, |_| Some(hz.into()))[3..], hz);
            }
        }
    }

    #[test]
    fn steady_work_is_not_taken_for_a_display() {
        for work_ms in [0.2, 2.0, 10.0, 15.0] {
            assert_rate(&frames_each_second(Some(1), work_ms, |_| None)[1..], 60);
            assert_rate(&frames_each_second(Some(50), work_ms, |_| None)[2..], 53);
        }
    }

    #[test]
    fn a_change_of_display_that_nobody_reports_is_noticed() {
        let before_and_after = |after| move |second| if second < 10.0 { Some(75.0) } else { after };
        assert_rate(&frames_each_second(None, 2.0, before_and_after(Some(144.0)))[13..], 144);
        assert_rate(&frames_each_second(None, 2.0, before_and_after(None))[13..], 60);
    }

    #[test]
    fn the_status_says_what_really_paces_the_frames() {
        assert_eq!(status(true, PresentMode::Fifo, Some(59), 1000.0 / 59.94), "vsync on: Fifo");
        assert_eq!(status(true, PresentMode::Fifo, None, 2.0), "vsync on: 60 Hz timer");
        assert_eq!(status(true, PresentMode::Software, Some(144), 2.0), "vsync on: 144 Hz timer");
        assert_eq!(status(true, PresentMode::Software, Some(1), 2.0), "vsync on: 60 Hz timer");
        assert_eq!(status(true, PresentMode::Software, None, 25.0), "vsync on: software");
        assert_eq!(status(false, PresentMode::Fifo, None, 2.0), "vsync can't be turned off: Fifo");
        assert_eq!(status(false, PresentMode::Mailbox, None, 2.0), "vsync off: Mailbox");
    }
}
