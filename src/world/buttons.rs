//! What the player asks of one step.

use std::ops::{BitAnd, BitOr, BitXor};

/// The ship's controls that are held during one step, whatever device works them. Replays store these bits, so they never change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(u16);

impl Buttons {
    pub const NONE: Self = Self(0);
    pub const LEFT: Self = Self(1);
    pub const RIGHT: Self = Self(1 << 1);
    pub const UP: Self = Self(1 << 2);
    pub const DOWN: Self = Self(1 << 3);
    pub const ANTICLOCKWISE: Self = Self(1 << 4);
    pub const CLOCKWISE: Self = Self(1 << 5);
    pub const SHRINK: Self = Self(1 << 6);
    pub const GROW: Self = Self(1 << 7);
    pub const SKEW_X_DOWN: Self = Self(1 << 8);
    pub const SKEW_X_UP: Self = Self(1 << 9);
    pub const SKEW_Y_DOWN: Self = Self(1 << 10);
    pub const SKEW_Y_UP: Self = Self(1 << 11);
    pub const FINE: Self = Self(1 << 12);
    /// Calls the wall in Endless.
    pub const CALL: Self = Self(1 << 13);

    pub const ARROWS: Self = Self(0b1111);
    /// Those that turn, size and lean the ship.
    pub const TWISTS: Self = Self(0xff << 4);
    /// Opposite keys start a run, and go nowhere.
    pub const START: Self = Self(0b11);

    pub const COUNT: usize = 14;

    pub fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    pub fn bits(self) -> u16 {
        self.0
    }

    /// The control that closes `gap`, or none if it is within `slack`.
    pub fn toward(gap: f64, slack: f64, negative: Self, positive: Self) -> Self {
        match gap {
            _ if gap < -slack => negative,
            _ if gap > slack => positive,
            _ => Self::NONE,
        }
    }

    /// Whether anything is held but the key for fine work.
    pub fn moves(self) -> bool {
        self.0 & !Self::FINE.0 != 0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn has(self, control: Self) -> bool {
        self.0 & control.0 != 0
    }

    /// The number of each control that is held, from 0 up to [`COUNT`](Self::COUNT).
    pub fn places(self) -> impl Iterator<Item = usize> {
        (0..Self::COUNT).filter(move |place| self.has(Self(1 << place)))
    }

    /// Each control that is held, alone.
    pub fn each(self) -> impl Iterator<Item = Self> {
        self.places().map(|place| Self(1 << place))
    }

    /// -1, 0 or 1: opposite controls cancel.
    pub fn axis(self, negative: Self, positive: Self) -> f64 {
        f64::from(i8::from(self.has(positive)) - i8::from(self.has(negative)))
    }
}

impl BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Buttons {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitXor for Buttons {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}
