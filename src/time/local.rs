//! Timelines for single animations.

use std::time::Duration;

/// How a [`LocalTimeline`] runs through its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Playback {
    /// From zero to the end, where it stays.
    Once,
    /// From zero to the end, again and again.
    Looped,
    /// From the end to zero, where it stays.
    Reversed,
}

/// A timeline with its own zero, laid onto a parent: game time for what should stop with the game,
/// real time for what should not, or another local timeline. It keeps no state, so it follows its
/// parent through pauses and jumps.
///
/// ```
/// use deltaship::time::{LocalTimeline, Playback};
/// use std::time::Duration;
///
/// let s = Duration::from_secs;
/// let blink = LocalTimeline::new(s(2), Playback::Looped).starting_at(s(10)).stretched(3.0);
/// // 9 s after its start, at a third of the speed: 3 s, which is 1 s into the second loop.
/// assert_eq!(blink.time_at(s(19)), s(1));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct LocalTimeline {
    length: Duration,
    playback: Playback,
    offset: Duration,
    stretch: f64,
}

impl LocalTimeline {
    /// A timeline that starts with its parent and runs at the same speed.
    pub const fn new(length: Duration, playback: Playback) -> Self {
        Self { length, playback, offset: Duration::ZERO, stretch: 1.0 }
    }

    /// The same, starting at this time of the parent. Until then it waits at its start.
    pub const fn starting_at(self, offset: Duration) -> Self {
        Self { offset, ..self }
    }

    /// The same, with each local second taking `stretch` seconds of the parent.
    /// A stretch that is not above zero changes nothing.
    pub const fn stretched(self, stretch: f64) -> Self {
        if stretch > 0.0 { Self { stretch, ..self } } else { self }
    }

    /// The local time at a time of the parent.
    pub fn time_at(&self, parent: Duration) -> Duration {
        let played = self.played(parent);
        match self.playback {
            Playback::Once => played.min(self.length),
            Playback::Looped => {
                Duration::from_nanos(played.as_nanos().checked_rem(self.length.as_nanos()).unwrap_or(0) as u64)
            }
            Playback::Reversed => self.length.saturating_sub(played),
        }
    }

    /// The local time as a share of the length, from 0 to 1.
    pub fn progress(&self, parent: Duration) -> f64 {
        self.time_at(parent).div_duration_f64(self.length.max(Duration::from_nanos(1)))
    }

    /// Whether it has played to its end. A looped one never has.
    pub fn is_over(&self, parent: Duration) -> bool {
        self.playback != Playback::Looped && self.played(parent) >= self.length
    }

    /// Local time since the start, before it is held to the length.
    fn played(&self, parent: Duration) -> Duration {
        Duration::from_nanos((parent.saturating_sub(self.offset).as_nanos() as f64 / self.stretch).round() as u64)
    }
}
