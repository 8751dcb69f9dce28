//! One-shot presses, from frames to steps.

use std::ops::BitOrAssign;

/// Keeps a press until a step takes it.
///
/// Keys are read once a frame, and a frame may run no step or several. Passed straight on, a press
/// is lost in the first case and repeated in the second. `T` is `bool` for one button, or a set of
/// bits for many.
///
/// ```
/// use deltaship::time::{GameClock, Latch, Rate, Strategy};
///
/// for fps in [30, 144] {
///     let mut clock = GameClock::new(Strategy::Locked, Rate::from_hz(60));
///     let (mut jump, mut jumps) = (Latch::new(), 0);
///     for frame in 0..40 * 7 {
///         jump.record(frame % 7 == 1); // in a game, whether the key went down in this frame
///         clock.start_frame(Rate::from_hz(fps).time_of(frame));
///         while clock.next_step().is_some() {
///             if jump.take() {
///                 jumps += 1;
///             }
///         }
///     }
///     assert_eq!(jumps, 40);
/// }
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Latch<T = bool> {
    pressed: T,
}

impl<T: Default + BitOrAssign> Latch<T> {
    /// One that holds no press.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds what was pressed in this frame to what is waiting.
    pub fn record(&mut self, pressed: T) {
        self.pressed |= pressed;
    }

    /// Gives what was pressed since the last call. Call it once a step, and at the end of a pause
    /// to forget what was pressed in it.
    pub fn take(&mut self) -> T {
        std::mem::take(&mut self.pressed)
    }
}
