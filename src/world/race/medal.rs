//! Medals.

use super::Course;
use std::time::Duration;

/// A better medal compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
    Ace,
}

impl Medal {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ace => "ace",
            Self::Gold => "gold",
            Self::Silver => "silver",
            Self::Bronze => "bronze",
        }
    }
}

/// `time` as the race's clock shows it, in hundredths. It is rounded up, and so is every medal's
/// limit, so a time earns a medal exactly when the two figures on the screen say so.
pub fn as_shown(time: Duration) -> Duration {
    const HUNDREDTH: Duration = Duration::from_millis(10);
    let hundredths = time.subsec_nanos().div_ceil(HUNDREDTH.subsec_nanos());
    Duration::from_secs(time.as_secs()) + HUNDREDTH * hundredths
}

/// The medals that a course gives, each with its limit, from the best down.
#[derive(Clone, Debug, Default)]
pub struct MedalTimes(pub Vec<(Medal, Duration)>);

impl MedalTimes {
    /// `par` is the time of the best run known, which comes with the course.
    pub fn of(course: &Course, par: Option<Duration>) -> Self {
        // The autopilot works every key at once and never hesitates, so even gold leaves room for
        // human hands.
        let from_par = |par: Duration| {
            let [gold, silver, bronze] = [1.35, 1.8, 2.6].map(|room| (par.as_secs_f64() * room).ceil() as u64);
            // On a very short course, rounding would give two medals the same time.
            let silver = silver.max(gold + 1);
            [gold, silver, bronze.max(silver + 1)].map(Duration::from_secs)
        };
        let Some(limits) = course.advice.medals.or(par.map(from_par)) else { return Self::default() };
        let [gold, silver, bronze] = limits.map(as_shown);
        // Rounded up to the hundredths that the clock shows.
        let ace = par.map(|par| Duration::from_millis(10 * (par.as_secs_f64() * 105.0).ceil() as u64).min(gold));
        let others = [(Medal::Gold, gold), (Medal::Silver, silver), (Medal::Bronze, bronze)];
        Self(ace.map(|ace| (Medal::Ace, ace)).into_iter().chain(others).collect())
    }

    /// The best medal that `time` earns.
    pub fn earned_by(&self, time: Duration) -> Option<Medal> {
        self.0.iter().find(|(_, limit)| time <= *limit).map(|&(medal, _)| medal)
    }

    /// The easiest medal that a player with this best time does not have yet.
    pub fn next_after(&self, best: Option<Duration>) -> Option<(Medal, Duration)> {
        self.0.iter().copied().rfind(|(_, limit)| best.is_none_or(|best| best > *limit))
    }
}
