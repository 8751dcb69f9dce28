//! What keeps the frames to a steady rate. A cap looks much like a display, and needs another cure.

use super::statistics::{is_near, off_whole, quantile};
use super::{Capture, DisplayTime};
use crate::time::{DeltaSmoother, LockState, Rate};
use std::time::Duration;

/// A time counts as a whole number of periods if it is within this many periods of one.
const TOLERANCE: f64 = 0.06;
/// Each of these is also sold a thousandth slower, as 59.94 is.
const RATES_OF_DISPLAYS: [f64; 25] = [
    24.0, 25.0, 30.0, 48.0, 50.0, 60.0, 70.0, 72.0, 75.0, 85.0, 90.0, 100.0, 120.0, 144.0, 160.0, 165.0, 170.0, 175.0,
    180.0, 200.0, 240.0, 280.0, 360.0, 480.0, 500.0,
];

pub fn is_a_rate_of_displays(hz: f64) -> bool {
    RATES_OF_DISPLAYS.iter().any(|&usual| is_near(hz, usual, 0.003))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grid {
    Display(Rate),
    Cap(Rate),
    /// Nothing in the file tells them apart.
    DisplayOrCap(Rate),
}

impl Grid {
    /// Finds the slowest rate of whose periods nine in ten display times are whole numbers.
    pub fn in_display_times(capture: &Capture) -> Option<Self> {
        const MOST_REFRESHES_A_FRAME: u32 = 8;
        const FEWEST_GAPS: usize = 10;
        let gaps = || capture.display_gaps().map(|gap| gap.as_secs_f64());
        // The median will not do here, because between two common gaps it can be neither.
        let (usual, count) = (quantile(gaps(), 1.0 / 3.0), Some(gaps().count()).filter(|&count| count >= FEWEST_GAPS)?);
        let rate = (1..=MOST_REFRESHES_A_FRAME).find_map(|refreshes| {
            let period = usual / f64::from(refreshes);
            let fitting = || gaps().filter(|gap| gap / period > 0.5 && off_whole(gap / period) < TOLERANCE);
            let periods: f64 = fitting().map(|gap| (gap / period).round()).sum();
            Rate::new(periods / fitting().sum::<f64>()).filter(|_| fitting().count() * 10 >= count * 9)
        });
        Some(Self::at(rate?, capture))
    }

    /// Finds the rate that the display lock holds for two thirds of the frames, after it has had time to find one.
    pub fn in_frame_starts(capture: &Capture) -> Option<Self> {
        const WARM_UP: usize = 100;
        /// Free-running frames can pass for a grid for a moment.
        const FEWEST_LOCKED: usize = 48;
        let mut smoother = DeltaSmoother::new();
        let locked_rate = |&time: &Duration| {
            smoother.smooth(time);
            if let LockState::Locked(rate) = smoother.state() { Some(rate.hz()) } else { None }
        };
        let rates: Vec<_> = capture.frame_times.iter().filter_map(locked_rate).collect();
        let (hz, frames) = (quantile(rates.iter().copied(), 0.5), capture.frame_times.len().saturating_sub(WARM_UP));
        let agreeing = rates.iter().filter(|&&other| is_near(other, hz, 0.002)).count();
        Rate::new(hz)
            .filter(|_| agreeing >= FEWEST_LOCKED && agreeing * 3 >= frames * 2)
            .map(|it| Self::at(it, capture))
    }

    /// Decides whether it is a display or a cap that holds the capture to this rate.
    fn at(rate: Rate, capture: &Capture) -> Self {
        const ENOUGH: usize = 3;
        let is_usual = is_a_rate_of_displays(rate.hz());
        // A cap starts anew after a slow frame, and shows every frame. A display goes on at its own rate.
        let periods = capture.display_gaps().map(|gap| gap.as_secs_f64() * rate.hz());
        let held = periods.filter(|&periods| periods > 1.5 && off_whole(periods) < TOLERANCE).count();
        let is_outrun = !capture.shown.is_empty() && capture.mean_fps() > 1.02 * rate.hz();
        match capture.vsync {
            _ if held >= ENOUGH || is_outrun => Self::Display(rate),
            Some(true) if is_usual => Self::Display(rate),
            None if is_usual => Self::DisplayOrCap(rate),
            _ => Self::Cap(rate),
        }
    }

    pub fn rate(self) -> Rate {
        let (Self::Display(rate) | Self::Cap(rate) | Self::DisplayOrCap(rate)) = self;
        rate
    }

    pub fn describe(self) -> String {
        match self {
            Self::Display(rate) => format!("display {:.2} Hz", rate.hz()),
            Self::Cap(rate) => format!("a steady cap of {:.2} fps", rate.hz()),
            Self::DisplayOrCap(rate) => format!("held to {:.2} fps, by vsync or a cap", rate.hz()),
        }
    }
}

/// Estimates display times for a capture that has none. Each frame is shown at the refresh nearest to its end.
pub fn display_times(capture: &Capture, rate: Rate) -> Vec<DisplayTime> {
    /// The phase is a mean over this many frames, so it follows a rate that is slightly off.
    const MEMORY: usize = 64;
    let periods = |time: Duration| time.as_secs_f64() * rate.hz();
    // The grid starts at the phase that the first frames are nearest to.
    let starts = || capture.frames().take(MEMORY).map(|(start, _)| periods(start - capture.start));
    let misfit = |phase: f64| starts().map(|start| off_whole(start - phase)).map(|off| off * off).sum::<f64>();
    let phases = (0..32).map(|step| f64::from(step) / 32.0 - 0.5);
    let mut late = -phases.min_by(|&one, &other| misfit(one).total_cmp(&misfit(other))).unwrap_or(0.0);
    let shown = |&time: &Duration| {
        late += periods(time);
        let refreshes = late.round().max(0.0);
        late -= refreshes;
        late -= late / MEMORY as f64;
        let gap = Duration::from_secs_f64(refreshes / rate.hz());
        if refreshes == 0.0 { DisplayTime::Never } else { DisplayTime::After(gap) }
    };
    capture.frame_times.iter().map(shown).collect()
}
