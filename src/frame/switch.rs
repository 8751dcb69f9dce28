//! What a player can hold down, whatever the device.

use super::Key;

/// A gamepad's button, or one direction of a stick. The names are by place, as on no one make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadButton {
    /// The left stick, or the direction pad.
    Left,
    Up,
    Down,
    Right,
    RightStickLeft,
    RightStickUp,
    RightStickDown,
    RightStickRight,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    South,
    East,
    West,
    North,
    Select,
    Start,
}

impl PadButton {
    /// What the screen calls these together, in the words of an Xbox pad. The brackets tell the
    /// face buttons from letter keys.
    pub(super) fn label(buttons: &[Self]) -> String {
        use PadButton::*;
        let name = |button: &Self| match button {
            Left => "←",
            Up => "↑",
            Down => "↓",
            Right => "→",
            RightStickLeft => "R←",
            RightStickUp => "R↑",
            RightStickDown => "R↓",
            RightStickRight => "R→",
            LeftShoulder => "LB",
            RightShoulder => "RB",
            LeftTrigger => "LT",
            RightTrigger => "RT",
            South => "(A)",
            East => "(B)",
            West => "(X)",
            North => "(Y)",
            Select => "Select",
            Start => "Start",
        };
        match buttons {
            [Left, Up, Down, Right] => "L-stick".into(),
            [RightStickLeft, RightStickRight, RightStickUp, RightStickDown] => "R-stick".into(),
            _ => buttons.iter().map(name).collect::<Vec<_>>().join(" "),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Key(Key),
    Pad(PadButton),
}

impl From<Key> for Switch {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

/// Some switches, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SwitchSet(u128);

const _: () = assert!(Key::ALL.len() + (PadButton::Start as usize) < u128::BITS as usize);

impl std::ops::BitOrAssign for SwitchSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = self.union(other);
    }
}

impl SwitchSet {
    pub fn of(switch: Switch) -> Self {
        match switch {
            Switch::Key(key) => Self(1 << key as usize),
            Switch::Pad(button) => Self(1 << (Key::ALL.len() + button as usize)),
        }
    }

    pub fn contains(self, switch: impl Into<Switch>) -> bool {
        self.0 & Self::of(switch.into()).0 != 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, switch: Switch) -> Self {
        Self(self.0 & !Self::of(switch).0)
    }
}
