//! Model pilots, which the games are tuned on. They are models, not players: their figures are
//! assumptions, and they use only the player's buttons.

pub mod beam;
pub mod docks;
mod endless;
mod hands;
mod race;
pub mod search;
mod time_to_go;
mod track;
pub mod trials;

#[cfg(test)]
pub use endless::Daring;
pub use endless::EndlessPilot;
pub use race::RacePilot;
pub use track::TrackPilot;

use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skill {
    /// A novice who has never seen the song, and so must read it. Outside songs it flies as the novice does.
    FirstTime,
    Novice,
    Practised,
    Perfect,
}

/// What a pilot's hands can do.
#[derive(Clone, Copy, Debug)]
struct Ability {
    /// From seeing a mistake to acting on it.
    reaction: Duration,
    /// What it takes besides to make sense of a new target.
    reading: Duration,
    /// The standard deviation of the moment at which a key is released, and in a track pressed too.
    timing_error: Duration,
    twist_keys_at_once: usize,
    /// The chance that a twist starts in the wrong direction.
    wrong_way: f64,
    uses_shift: bool,
}

impl Skill {
    pub const ALL: [Self; 4] = [Self::FirstTime, Self::Novice, Self::Practised, Self::Perfect];

    pub fn name(self) -> &'static str {
        match self {
            Self::FirstTime => "first-time",
            Self::Novice => "novice",
            Self::Practised => "practised",
            Self::Perfect => "perfect",
        }
    }

    /// These are fixed. The games are tuned to them, never they to the games.
    fn ability(self) -> Ability {
        let (reaction, reading, timing_error, twist_keys_at_once, wrong_way) = match self {
            Self::FirstTime | Self::Novice => (250, 150, 50, 1, 0.12),
            Self::Practised => (200, 0, 30, 2, 0.02),
            Self::Perfect => (0, 0, 0, 2, 0.0),
        };
        Ability {
            reaction: Duration::from_millis(reaction),
            reading: Duration::from_millis(reading),
            timing_error: Duration::from_millis(timing_error),
            twist_keys_at_once,
            wrong_way,
            uses_shift: matches!(self, Self::Practised | Self::Perfect),
        }
    }
}
