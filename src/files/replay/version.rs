//! The versions of the replay format, and which of them a run needs.

use crate::world::rush::RushRules;
use crate::world::{Buttons, RaceRules, Setup};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ReplayVersion {
    V1 = 1,
    /// Adds Rush, and courses with `rules = 2`.
    V2 = 2,
    /// Adds marks, tracks, and courses with `rules = 3`.
    V3 = 3,
}

impl ReplayVersion {
    pub const NEWEST: Self = Self::V3;
    pub const WITH_MARKS: Self = Self::V3;

    pub fn numbered(number: u64) -> Option<Self> {
        [Self::V1, Self::V2, Self::V3].into_iter().find(|version| version.number() == number)
    }

    pub fn number(self) -> u64 {
        self as u64
    }

    /// The oldest that can hold a run from `setup`. That one is written, so that a friend's older game plays it.
    pub fn needed_for(setup: &Setup) -> Self {
        match setup {
            Setup::Flight { .. } | Setup::Swarm { .. } => Self::V1,
            Setup::Race(course) => Self::needed_for_race(course.rules),
            Setup::Rush { rules: RushRules::V1, .. } => Self::V2,
            Setup::Track { .. } => Self::V3,
        }
    }

    pub fn needed_for_race(rules: RaceRules) -> Self {
        match rules {
            RaceRules::V1 => Self::V1,
            RaceRules::V2 => Self::V2,
            RaceRules::V3 => Self::V3,
        }
    }

    /// `None` if there is a button among `bits` that this version does not know.
    pub(super) fn buttons(self, bits: u16) -> Option<Buttons> {
        let highest = if self == Self::V1 { Buttons::FINE } else { Buttons::CALL };
        (bits < highest.bits() << 1).then_some(Buttons::from_bits(bits))
    }
}
