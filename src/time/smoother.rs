//! The display lock on its own.

use super::Rate;
use super::lock::DisplayLock;
use super::nanos::{duration_of, nanos_of};
use std::time::Duration;

/// What the display lock steps by.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum LockState {
    /// A running mean of the deltas: the frames lie on no grid, or none has proved itself yet.
    Averaging,
    /// The period of a steady grid of this rate, such as a display's or a cap's.
    Locked(Rate),
}

/// The smoothing of [`Strategy::Locked`](super::Strategy::Locked), for an engine that has its own
/// clock: a raw delta goes in, and a smooth one comes out. The sum of the smooth deltas stays
/// within two frames of the sum of the raw ones, so clamp a stall afterwards, as you would a raw delta.
/// It follows a new frame rate from the fourth frame on; the two frames are then those of the slower rate.
///
/// ```
/// use deltaship::time::{DeltaSmoother, LockState};
/// use std::time::Duration;
///
/// // A 50 Hz display, whose frames start 2 ms early and late in turn.
/// let mut smoother = DeltaSmoother::new();
/// let mut smooth = Duration::ZERO;
/// for raw in [16, 24].repeat(300) {
///     smooth = smoother.smooth(Duration::from_millis(raw));
/// }
/// assert!(smooth.abs_diff(Duration::from_millis(20)) < Duration::from_micros(50));
/// assert!(matches!(smoother.state(), LockState::Locked(rate) if (rate.hz() - 50.0).abs() < 0.01));
/// ```
#[derive(Clone, Debug, Default)]
pub struct DeltaSmoother {
    lock: DisplayLock,
    /// The smooth deltas so far, minus the raw ones.
    lead_nanos: i128,
}

impl DeltaSmoother {
    /// One that has seen no frame.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the time since the previous frame started. Call it once a frame, in a pause too.
    pub fn smooth(&mut self, raw: Duration) -> Duration {
        let wanted_lead = i128::from(self.lock.observe(raw));
        let smooth = duration_of(nanos_of(raw) + wanted_lead - self.lead_nanos);
        self.lead_nanos += nanos_of(smooth) - nanos_of(raw);
        smooth
    }

    /// What it steps by just now.
    pub fn state(&self) -> LockState {
        self.lock.state()
    }
}
