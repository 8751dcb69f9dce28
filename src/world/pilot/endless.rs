//! A pilot for Endless.

use super::Skill;
use super::hands::{Aim, Hands};
use crate::world::endless::{Endless, Grade, Hole, TICK_RATE};
use crate::world::keys_needed::seconds_needed;
use crate::world::{Buttons, Ship};

/// Whether a pilot calls walls and takes hard holes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Daring {
    Never,
    WhenItHasTime,
    Always,
}

pub struct EndlessPilot {
    pub daring: Daring,
    hands: Hands,
    /// The number of the wall that it is flying for, and the hole that it chose.
    target: Option<(u32, Hole)>,
}

impl EndlessPilot {
    /// `seed` is for its mistakes.
    pub fn new(skill: Skill, seed: u64) -> Self {
        let daring = match skill {
            Skill::FirstTime | Skill::Novice => Daring::Never,
            Skill::Practised => Daring::WhenItHasTime,
            Skill::Perfect => Daring::Always,
        };
        Self { daring, hands: Hands::new(skill, seed), target: None }
    }

    /// The same pilot, but it never touches these buttons.
    #[cfg(test)]
    pub fn without(mut self, buttons: Buttons) -> Self {
        self.hands.forbidden = buttons;
        self
    }

    /// The buttons for the next step.
    pub fn buttons(&mut self, endless: &Endless) -> Buttons {
        let hole = match self.target {
            Some((wall, hole)) if wall == endless.wall.number => hole,
            _ => self.choose_hole(endless),
        };
        let reaction = self.hands.ability.reaction.as_secs_f64();
        // A stroke with Shift held takes up to a third of a second.
        let at_leisure = endless.seconds_left() > reaction + 0.35;
        let aim =
            Aim { pose: endless.hole_on_arrival(hole), speed: Ship::DEFAULT_SPEED, at_leisure, must_be_within: None };
        let held = self.hands.work(endless.ship.pose, aim, TICK_RATE.period());

        let would_pass = || {
            Grade::of(&endless.shape, endless.ship.pose, endless.hole_on(hole, endless.next_beat().into())).is_some()
        };
        let calls = self.daring != Daring::Never && endless.can_call() && self.hands.are_at_rest() && would_pass();
        if calls { held | Buttons::CALL } else { held }
    }

    fn choose_hole(&mut self, endless: &Endless) -> Hole {
        if self.target.is_some() {
            self.hands.be_surprised();
        }
        // Time to react, and then to see a mistake and mend it.
        let spare = 2.0 * self.hands.ability.reaction.as_secs_f64();
        let dares = |hard: &Hole| match self.daring {
            Daring::Never => false,
            Daring::WhenItHasTime => {
                seconds_needed(endless.ship.pose, hard.end, Ship::DEFAULT_SPEED) + spare <= endless.seconds_left()
            }
            Daring::Always => true,
        };
        let hole = endless.wall.hard.filter(dares).unwrap_or(endless.wall.plain);
        self.target = Some((endless.wall.number, hole));
        hole
    }
}
