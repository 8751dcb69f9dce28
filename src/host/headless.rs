//! The host with no window: a virtual clock, and no waiting.

use super::driver::{Driver, Moment};
use crate::canvas::Size;
use crate::frame::DisplayInfo;
use anyhow::Result;
use std::time::Duration;

/// Runs frames that take `frame_times`, until those or the run end.
pub fn run_headless(mut driver: Driver, mut frame_times: impl Iterator<Item = Duration>, size: Size) -> Result<()> {
    let mut now = Duration::ZERO;
    loop {
        let moment = Moment { now, slept: false, display: DisplayInfo::default(), stopwatch: &|| now, size };
        let report = driver.frame(moment, None)?;
        match frame_times.next() {
            Some(frame_time) if !report.requests.quit => now = driver.game.next_start(now + frame_time, None),
            _ => return driver.finish(size),
        }
    }
}
