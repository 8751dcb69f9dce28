//! When an event arrived. winit does not pass on the system's own time for it.

use std::ops::Range;
use std::time::Duration;

/// The pump has delivered what was waiting within this long after a frame.
const CATCHING_UP: Duration = Duration::from_micros(500);

/// Between frames the pump listens, and an event is `delivered` as it comes. One that is delivered
/// right after a frame came at some time during it, for which the middle is the best guess.
pub fn arrival(delivered: Duration, last_frame: &Range<Duration>) -> Duration {
    if delivered < last_frame.end + CATCHING_UP { (last_frame.start + last_frame.end) / 2 } else { delivered }
}

#[test]
fn an_event_that_waited_for_a_frame_counts_from_its_middle() {
    let ms = Duration::from_millis;
    assert_eq!(arrival(ms(116), &(ms(100)..ms(116))), ms(108));
    assert_eq!(arrival(ms(109), &(ms(100)..ms(104))), ms(109));
}
