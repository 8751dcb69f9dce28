//! Says why a wall was not passed perfectly. It has no say in how the wall is judged.

use super::Track;
use super::bars::perfect_window;
use super::chart::Wall;
use crate::Pose;
use crate::world::endless::Grade;
use crate::world::keys_needed::Axis;
use crate::world::{Buttons, Ship};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    TooEarly,
    TooLate,
    LetGoTooSoon,
    HeldTooLong,
    WrongKey,
}

/// What the player is told about a wall.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    /// `None` is a miss.
    pub grade: Option<Grade>,
    /// It is `None` for a perfect pass.
    pub mistake: Option<Mistake>,
    pub wall: Wall,
}

impl Mistake {
    /// Why the `ship` does not fit the `wall`. The keys that are `held` now are among those that were `pressed` at any
    /// time since the wall before.
    pub(super) fn at(wall: Wall, ship: Pose, held: Buttons, pressed: Buttons, track: &Track) -> Self {
        let seconds_off = |axis: Axis| axis.seconds(ship, wall.hole, Ship::DEFAULT_SPEED);
        let badness = |&axis: &Axis| {
            seconds_off(axis).abs()
                / perfect_window(&track.shape, wall.hole, Buttons::NONE, axis.button(-seconds_off(axis)))
        };
        let worst =
            Axis::ALL.into_iter().max_by(|one, other| badness(one).total_cmp(&badness(other))).unwrap_or(Axis::X);
        // The ship has had too little of one key, or else too much of the opposite one.
        let [lacking, excess] = [1.0, -1.0].map(|sign| worst.button(sign * seconds_off(worst)));
        let keys_of = |offset| wall.of_move.checked_add_signed(offset).and_then(|index| track.moves.get(index));
        let [previous, wanted, next] = [-1, 0, 1].map(|offset| keys_of(offset).map_or(Buttons::NONE, |it| it.keys));
        let ends_move = wall.beat >= track.moves[wall.of_move].beats.end;
        let has_gone_on = ends_move && held.has(next.without(wanted));
        let unwanted = (pressed & (Buttons::ARROWS | Buttons::TWISTS)).without(previous | wanted);
        match () {
            _ if wanted.has(lacking) && !pressed.has(lacking) && unwanted != Buttons::NONE => Self::WrongKey,
            _ if wanted.has(lacking) && (held.has(lacking) || !pressed.has(lacking)) => Self::TooLate,
            _ if wanted.has(lacking) && !has_gone_on => Self::LetGoTooSoon,
            _ if wanted.has(lacking) || (next.without(wanted).has(excess) && held.has(excess)) => Self::TooEarly,
            _ if (previous | wanted).has(excess) => Self::HeldTooLong,
            _ if next.has(excess) => Self::TooEarly,
            _ => Self::WrongKey,
        }
    }

    pub fn is_early(self) -> bool {
        matches!(self, Self::TooEarly | Self::LetGoTooSoon)
    }
}
