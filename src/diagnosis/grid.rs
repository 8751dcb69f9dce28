//! What keeps the frames to a steady rate. A cap looks much like a display, and needs another cure.

use super::Capture;
use crate::time::Rate;

/// Each is also sold a thousandth slower, as 59.94 is.
const RATES_OF_DISPLAYS: [f64; 25] = [
    24.0, 25.0, 30.0, 48.0, 50.0, 60.0, 70.0, 72.0, 75.0, 85.0, 90.0, 100.0, 120.0, 144.0, 160.0, 165.0, 170.0, 175.0,
    180.0, 200.0, 240.0, 280.0, 360.0, 480.0, 500.0,
];

pub fn is_a_rate_of_displays(hz: f64) -> bool {
    RATES_OF_DISPLAYS.iter().any(|usual| (hz / usual - 1.0).abs() < 0.003)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grid {
    Display(Rate),
    Cap(Rate),
    /// Nothing in the file tells them apart.
    DisplayOrCap(Rate),
}

impl Grid {
    /// `rate` was found in the capture's own display times, or else in its frame times.
    pub fn found_in(capture: &Capture, rate: Rate) -> Self {
        const ENOUGH: usize = 3;
        let is_usual = is_a_rate_of_displays(rate.hz());
        // A cap starts anew after a slow frame, and shows every frame. A display goes on at its own rate.
        let is_several_periods = |periods: &f64| *periods > 1.5 && (periods - periods.round()).abs() < 0.06;
        let held = capture.display_gaps().map(|gap| gap.as_secs_f64() * rate.hz()).filter(is_several_periods).count();
        let is_outrun = !capture.shown.is_empty() && capture.mean_fps() > 1.02 * rate.hz();
        match capture.presenting.vsync {
            _ if held >= ENOUGH || is_outrun => Self::Display(rate),
            Some(true) if is_usual => Self::Display(rate),
            None if is_usual => Self::DisplayOrCap(rate),
            _ => Self::Cap(rate),
        }
    }

    pub fn rate(self) -> Rate {
        match self {
            Self::Display(rate) | Self::Cap(rate) | Self::DisplayOrCap(rate) => rate,
        }
    }

    /// Its rate, unless it is known to be a cap.
    pub fn refresh(self) -> Option<Rate> {
        (!matches!(self, Self::Cap(_))).then_some(self.rate())
    }

    pub fn describe(self) -> String {
        match self {
            Self::Display(rate) => format!("display {:.2} Hz", rate.hz()),
            Self::Cap(rate) => format!("a steady cap of {:.2} fps", rate.hz()),
            Self::DisplayOrCap(rate) => format!("held to {:.2} fps, by vsync or a cap", rate.hz()),
        }
    }
}
