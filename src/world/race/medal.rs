//! Medals.

use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medal {
    Gold,
    Silver,
    Bronze,
}

impl Medal {
    pub const ALL: [Self; 3] = [Self::Gold, Self::Silver, Self::Bronze];

    /// The best medal that `time` earns on a course that the autopilot flies in `par`.
    pub fn for_time(time: Duration, par: Duration) -> Option<Self> {
        Self::ALL.into_iter().find(|medal| time <= medal.limit(par))
    }

    /// The autopilot works every key at once and never hesitates, so even gold leaves room for
    /// human hands. Limits are rounded up to a whole second.
    pub fn limit(self, par: Duration) -> Duration {
        let room = match self {
            Self::Gold => 1.35,
            Self::Silver => 1.8,
            Self::Bronze => 2.6,
        };
        Duration::from_secs((par.as_secs_f64() * room).ceil() as u64)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Gold => "gold",
            Self::Silver => "silver",
            Self::Bronze => "bronze",
        }
    }
}
