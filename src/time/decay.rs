//! Following a target at one pace, whatever the frame rate.

use std::time::Duration;

/// The share of a distance that is left after `dt`, if half of it goes in each `half_life`.
///
/// Use it in place of `lerp(x, target, k * dt)`, which closes in faster at a low frame rate, and at last overshoots.
/// A half-life of zero leaves nothing. The last bit may differ from one system to another.
///
/// ```
/// use deltaship::time::decay;
/// use std::time::Duration;
///
/// let (half_life, target) = (Duration::from_millis(500), 100.0);
/// for fps in [10, 250] {
///     let mut camera = 0.0;
///     for _ in 0..fps {
///         camera = target + (camera - target) * decay(half_life, Duration::from_secs(1) / fps);
///     }
///     assert!((camera - 75.0).abs() < 1e-9); // two half-lives leave a quarter
/// }
/// assert_eq!(decay(Duration::ZERO, Duration::ZERO), 0.0);
/// ```
#[expect(clippy::disallowed_methods, reason = "this module uses no crate, and no replay rests on it")]
pub fn decay(half_life: Duration, dt: Duration) -> f64 {
    if half_life.is_zero() { 0.0 } else { (-dt.div_duration_f64(half_life)).exp2() }
}
