//! What the game can do for the player. Like a pilot, it only presses the ship's buttons, so a replay holds no more
//! than it would without.

mod chaser;
mod race;
#[cfg(test)]
mod tests;

pub use chaser::Chaser;
pub use race::RaceTwister;

use super::Buttons;
use super::endless::{Endless, Hole};
use super::fit::twisting;
use super::track::Dance;

/// In degrees. It is just over half of what a tick turns the ship by, so that no key hunts to and fro.
const SLACK_AT_240_HZ: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Assists {
    pub auto_twist: bool,
    /// A share of the full speed.
    pub game_speed: f64,
    pub no_failing: bool,
    pub steer: Steer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steer {
    Keys,
    Pointer,
}

impl Assists {
    pub const NONE: Self = Self { auto_twist: false, game_speed: 1.0, no_failing: false, steer: Steer::Keys };
    pub const SLOWEST: f64 = 0.5;

    /// Only a track can be failed, so only there does `no_failing` help.
    pub fn help_on_a_track(self) -> bool {
        self != Self::NONE
    }

    pub fn help_elsewhere(self) -> bool {
        Self { no_failing: false, ..self }.help_on_a_track()
    }

    /// The buttons whose keys the player has no need of.
    pub fn buttons_taken_over(self) -> Buttons {
        let twists = if self.auto_twist { Buttons::TWISTS } else { Buttons::NONE };
        if self.steer == Steer::Pointer { twists | Buttons::ARROWS } else { twists }
    }
}

/// The twist keys that the track asks for in the next step.
pub fn twists_on_track(dance: &Dance) -> Buttons {
    dance.track.keys_at(dance.track.tempo.beat_of(dance.tick as f64 + 0.5)) & Buttons::TWISTS
}

/// For the hole that the ship is at, or is flying toward. If that cannot be told, for the plain one.
pub fn twists_in_endless(endless: &Endless) -> Buttons {
    const AT_THE_HOLE: f64 = 90.0;
    let (ship, thrust) = (endless.ship.pose, endless.ship.thrust);
    let way_to = |hole: Hole| endless.hole_on_arrival(hole).position - ship.position;
    let aim_at = |hole: Hole| way_to(hole).normalize_or_zero().dot(thrust);
    let is_wanted = |&hard: &Hole| {
        let is_flown_at =
            aim_at(hard) > aim_at(endless.wall.plain) + 0.25 && way_to(endless.wall.plain).length() > AT_THE_HOLE;
        is_flown_at || way_to(hard).length() < AT_THE_HOLE
    };
    let hole = endless.wall.hard.filter(is_wanted).unwrap_or(endless.wall.plain);
    twisting(ship, endless.hole_on_arrival(hole), SLACK_AT_240_HZ)
}
