//! The ways in which time can become steps.

use std::fmt;
use std::str::FromStr;

/// How a frame's time becomes steps of the world.
///
/// ```
/// use deltaship::time::Strategy;
///
/// assert_eq!("per-frame".parse(), Ok(Strategy::PerFrame));
/// assert_eq!(Strategy::default().to_string(), "locked");
/// assert!("smooth".parse::<Strategy>().is_err());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// One tick each frame, whatever the clock says. Wrong on purpose: speed follows frame rate.
    PerFrame,
    /// One step a frame, of the measured time.
    Delta,
    /// One step a frame, of the mean of the last 8 measured times.
    Average,
    /// Whole ticks from an accumulator, drawn by interpolating between the last two.
    Fixed,
    /// Whole ticks, with every frame made to start on one: see
    /// [`GameClock::next_start`](super::GameClock::next_start).
    Governed,
    /// [`Fixed`](Self::Fixed), fed by a clock that finds the display's grid from frame start times
    /// alone, so that jitter in reading the clock stays out of the motion. The default.
    #[default]
    Locked,
}

impl Strategy {
    /// Every strategy, from the simplest on.
    pub const ALL: &[Self] = &[Self::PerFrame, Self::Delta, Self::Average, Self::Fixed, Self::Governed, Self::Locked];

    /// The name on the command line and in traces, such as `per-frame`.
    pub fn name(self) -> &'static str {
        match self {
            Self::PerFrame => "per-frame",
            Self::Delta => "delta",
            Self::Average => "average",
            Self::Fixed => "fixed",
            Self::Governed => "governed",
            Self::Locked => "locked",
        }
    }

    /// What it does, in a few words.
    #[cfg(feature = "app")]
    pub(crate) fn summary(self) -> &'static str {
        match self {
            Self::PerFrame => "one tick a frame, so speed follows the frame rate",
            Self::Delta => "one step a frame, of the measured time",
            Self::Average => "one step a frame, of the mean of the last 8 deltas",
            Self::Fixed => "whole ticks, drawn between the last two",
            Self::Governed => "whole ticks, and frames wait for them",
            Self::Locked => "fixed, on a clock that follows the display's grid",
        }
    }

    pub(super) fn interpolates(self) -> bool {
        matches!(self, Self::Fixed | Self::Locked)
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Strategy {
    type Err = ParseStrategyError;

    /// Takes a [`name`](Self::name), in any letter case.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::ALL.iter().copied().find(|strategy| strategy.name().eq_ignore_ascii_case(text)).ok_or(ParseStrategyError)
    }
}

/// A text that is no [`Strategy`]'s name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseStrategyError;

impl fmt::Display for ParseStrategyError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = Strategy::ALL.iter().map(|strategy| strategy.name()).collect();
        write!(formatter, "expected one of {}", names.join(", "))
    }
}

impl std::error::Error for ParseStrategyError {}
