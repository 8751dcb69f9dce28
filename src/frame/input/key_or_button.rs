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
    #[rustfmt::skip]
    const ALL: [Self; Self::Start as usize + 1] = {
        use PadButton::*;
        [
            Left, Up, Down, Right, RightStickLeft, RightStickUp, RightStickDown, RightStickRight,
            LeftShoulder, RightShoulder, LeftTrigger, RightTrigger, South, East, West, North, Select, Start,
        ]
    };

    /// The name in the saved settings, which is the variant's.
    pub fn name(self) -> String {
        format!("{self:?}")
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|button| button.name().eq_ignore_ascii_case(name))
    }

    /// What the screen calls these together, in the words of an Xbox pad. The brackets tell the
    /// face buttons from letter keys.
    pub fn label(buttons: &[Self]) -> String {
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
pub enum KeyOrButton {
    Key(Key),
    Pad(PadButton),
}

impl From<Key> for KeyOrButton {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

/// Some keys and buttons, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KeySet(u128);

const _: () = assert!(Key::ALL.len() + (PadButton::Start as usize) < u128::BITS as usize);

impl KeySet {
    pub fn of(key: KeyOrButton) -> Self {
        match key {
            KeyOrButton::Key(key) => Self(1 << key as usize),
            KeyOrButton::Pad(button) => Self(1 << (Key::ALL.len() + button as usize)),
        }
    }

    pub fn contains(self, key: impl Into<KeyOrButton>) -> bool {
        self.0 & Self::of(key.into()).0 != 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, key: KeyOrButton) -> Self {
        Self(self.0 & !Self::of(key).0)
    }
}
