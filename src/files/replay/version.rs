//! The versions of the replay format. The game reads all of them, and writes the newest.

use crate::world::Buttons;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ReplayVersion {
    V1 = 1,
    /// Adds Endless, and courses with `rules = 2`.
    V2 = 2,
    /// Adds marks, tracks, and courses with `rules = 3`.
    V3 = 3,
    /// Adds the author's name, difficulties, and tracks that are made for recordings.
    V4 = 4,
}

impl ReplayVersion {
    pub const NEWEST: Self = Self::V4;
    pub const WITH_MARKS: Self = Self::V3;

    pub fn numbered(number: u64) -> Option<Self> {
        [Self::V1, Self::V2, Self::V3, Self::V4].into_iter().find(|version| version.number() == number)
    }

    pub fn number(self) -> u64 {
        self as u64
    }

    /// `None` if there is a button among `bits` that this version does not know.
    pub(super) fn buttons(self, bits: u16) -> Option<Buttons> {
        let highest = if self == Self::V1 { Buttons::FINE } else { Buttons::CALL };
        (bits < highest.bits() << 1).then_some(Buttons::from_bits(bits))
    }
}
