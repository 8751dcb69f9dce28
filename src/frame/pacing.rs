//! When the next frame starts: the cap, and the timer behind vsync.

use super::{Display, PresentMode};
use crate::time::{Pacer, Rate};
use std::time::Duration;

/// The timer's rate where the system reports none.
const USUAL_RATE: Rate = Rate::from_hz(60);

pub(super) struct Pacing {
    pub vsync: bool,
    pub display: Display,
    cap: Option<Pacer>,
    timer: Option<Pacer>,
    /// The share of recent frames that had to wait for the timer.
    timer_share: f64,
}

impl Pacing {
    pub fn new(vsync: bool, cap: Option<Rate>) -> Self {
        Self { vsync, display: Display::default(), cap: cap.map(Pacer::new), timer: None, timer_share: 0.0 }
    }

    pub fn next_start(&mut self, started: Duration, finished: Duration) -> Duration {
        let rate = self.timer_rate();
        if self.timer.as_ref().map(Pacer::rate) != rate {
            self.timer = rate.map(Pacer::new);
        }
        let deadline = |pacer: &mut Option<Pacer>| pacer.as_mut().map(|pacer| pacer.next_start(started, finished));
        let (timer, cap) = (deadline(&mut self.timer), deadline(&mut self.cap));
        self.timer_share += (f64::from(timer > Some(finished)) - self.timer_share) / 16.0;
        timer.max(cap).unwrap_or(finished)
    }

    /// Presenting does not always wait: never in software, and not under some drivers even in
    /// `Fifo`. There the timer runs a little fast, so that it never fights a real display,
    /// whose reported rate may be rounded down.
    fn timer_rate(&self) -> Option<Rate> {
        match (self.vsync, self.display.mode, self.display.reported) {
            (false, ..) | (_, PresentMode::Headless, _) => None,
            (_, _, None) => Some(USUAL_RATE),
            (_, PresentMode::Software, reported) => reported,
            (_, _, Some(reported)) => Rate::new((reported.hz() * 1.05).ceil()),
        }
    }

    /// The truth about vsync, for the status line.
    pub fn describe_vsync(&self) -> String {
        match (self.vsync, self.display.mode, self.timer_rate()) {
            (_, PresentMode::Headless, _) => "no display".into(),
            (false, PresentMode::Fifo, _) => "vsync can't be turned off: Fifo".into(),
            (false, PresentMode::Software, _) => "vsync off: software".into(),
            (false, mode, _) => format!("vsync off: {mode:?}"),
            (true, mode, Some(rate)) if mode == PresentMode::Software || self.timer_share > 0.5 => {
                format!("vsync on: {:.0} Hz timer", rate.hz())
            }
            (true, mode, _) => format!("vsync on: {mode:?}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The status after a second of frames that each take `frame_ms` to present.
    fn status(vsync: bool, mode: PresentMode, reported: Option<u32>, frame_ms: f64) -> String {
        let mut pacing = Pacing::new(vsync, None);
        pacing.display = Display { mode, reported: reported.map(Rate::from_hz) };
        let mut now = Duration::ZERO;
        for _ in 0..60 {
            now = pacing.next_start(now, now + Duration::from_secs_f64(frame_ms / 1e3));
        }
        pacing.describe_vsync()
    }

    #[test]
    fn the_status_says_what_really_paces_the_frames() {
        assert_eq!(status(true, PresentMode::Fifo, Some(59), 1000.0 / 59.94), "vsync on: Fifo");
        assert_eq!(status(true, PresentMode::Fifo, None, 2.0), "vsync on: 60 Hz timer");
        assert_eq!(status(true, PresentMode::Software, Some(144), 2.0), "vsync on: 144 Hz timer");
        assert_eq!(status(false, PresentMode::Fifo, None, 2.0), "vsync can't be turned off: Fifo");
        assert_eq!(status(false, PresentMode::Mailbox, None, 2.0), "vsync off: Mailbox");
    }
}
