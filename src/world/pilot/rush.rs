//! A pilot for Rush.

use super::Skill;
use super::hands::{Aim, Hands};
use crate::world::keys_needed::seconds_needed;
use crate::world::rush::{Grade, Hole, Rush, TICK_RATE};
use crate::world::{Buttons, Ship};

/// Whether a pilot calls walls and takes hard holes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Daring {
    Never,
    WhenItHasTime,
    Always,
}

pub struct RushPilot {
    pub daring: Daring,
    hands: Hands,
    /// The number of the wall that it is flying for, and the hole that it chose.
    target: Option<(u32, Hole)>,
}

impl RushPilot {
    /// `seed` is for its mistakes.
    pub fn new(skill: Skill, seed: u64) -> Self {
        let daring = match skill {
            Skill::Novice => Daring::Never,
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
    pub fn buttons(&mut self, rush: &Rush) -> Buttons {
        let hole = match self.target {
            Some((wall, hole)) if wall == rush.wall.number => hole,
            _ => self.choose_hole(rush),
        };
        let reaction = self.hands.ability.reaction.as_secs_f64();
        // A stroke with Shift held takes up to a third of a second.
        let at_leisure = rush.seconds_left() > reaction + 0.35;
        let aim =
            Aim { pose: rush.hole_on_arrival(hole), speed: Ship::DEFAULT_SPEED, at_leisure, must_be_within: None };
        let held = self.hands.work(rush.ship.pose, aim, TICK_RATE.period());

        let would_pass =
            || Grade::of(&rush.shape, rush.ship.pose, rush.hole_on(hole, rush.next_beat().into())).is_some();
        let calls = self.daring != Daring::Never && rush.can_call() && self.hands.are_at_rest() && would_pass();
        if calls { held | Buttons::CALL } else { held }
    }

    fn choose_hole(&mut self, rush: &Rush) -> Hole {
        if self.target.is_some() {
            self.hands.be_surprised();
        }
        // Time to react, and then to see a mistake and mend it.
        let spare = 2.0 * self.hands.ability.reaction.as_secs_f64();
        let dares = |hard: &Hole| match self.daring {
            Daring::Never => false,
            Daring::WhenItHasTime => {
                seconds_needed(rush.ship.pose, hard.end, Ship::DEFAULT_SPEED) + spare <= rush.seconds_left()
            }
            Daring::Always => true,
        };
        let hole = rush.wall.hard.filter(dares).unwrap_or(rush.wall.plain);
        self.target = Some((rush.wall.number, hole));
        hole
    }
}
