//! Keys and their names.

macro_rules! keys {
    ($($key:ident)* ; $($named:ident = $name:literal)*) => {
        /// A key. One that prints something goes by its place on a US keyboard, whatever the layout.
        /// Others, such as Escape, follow the user's remapping.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("The ", stringify!($key), " key.")] $key,)*
            $(#[doc = concat!("The ", $name, " key.")] $named,)*
        }

        impl Key {
            pub(crate) const ALL: &[Self] = &[$(Self::$key,)* $(Self::$named,)*];

            /// The name in key scripts and settings.
            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$key => stringify!($key),)*
                    $(Self::$named => $name,)*
                }
            }
        }
    };
}

keys! {
    Left Up Down Right Shift Control Alt Space Enter Tab Backspace Escape
    Insert Delete Home End PageUp PageDown
    Minus Equal Period Comma Slash Backslash Semicolon Quote Backquote BracketLeft BracketRight
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9;
    Digit0 = "0" Digit1 = "1" Digit2 = "2" Digit3 = "3" Digit4 = "4"
    Digit5 = "5" Digit6 = "6" Digit7 = "7" Digit8 = "8" Digit9 = "9" Super = "Super"
}

impl Key {
    /// Whether the key types a character in a text field.
    pub(crate) fn types_text(self) -> bool {
        let is_between = |first: Self, last: Self| (first as usize..=last as usize).contains(&(self as usize));
        self == Self::Space || is_between(Self::Minus, Self::Z) || is_between(Self::Numpad0, Self::Digit9)
    }

    /// The key with this name, in any letter case.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|key| key.name().eq_ignore_ascii_case(name))
    }
}
