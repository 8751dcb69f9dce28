//! Maps winit's keys to ours.

use crate::frame::Key;
use winit::keyboard::{KeyCode, NamedKey};

/// Matches a value of one of winit's enums. Most keys have the same name there as here, and are listed only once.
macro_rules! our_key {
    ($value:ident: $theirs:ident, $($same:ident)*; $($their:ident => $our:ident),*) => {
        match $value {
            $($theirs::$same => Some(Key::$same),)*
            $($theirs::$their => Some(Key::$our),)*
            _ => None,
        }
    };
}

/// The key that does what `name` says, wherever the user has put it.
pub(super) fn key_named(name: NamedKey) -> Option<Key> {
    our_key! {
        name: NamedKey,
        Shift Enter Space Tab Backspace Escape Insert Delete Home End PageUp PageDown
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12;
        AltGraph => Alt, ArrowLeft => Left, ArrowUp => Up, ArrowDown => Down, ArrowRight => Right
    }
}

pub(super) fn key_on_numpad(code: KeyCode) -> Option<Key> {
    our_key! {
        code: KeyCode,
        Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9;
        NumpadEnter => Enter, NumpadAdd => Equal, NumpadSubtract => Minus
    }
}

/// A key of the main block that prints something, by its position on the keyboard.
pub(super) fn printing_key_at(code: KeyCode) -> Option<Key> {
    our_key! {
        code: KeyCode,
        Equal Minus Period Comma Slash Backslash Semicolon Quote Backquote BracketLeft BracketRight
        Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9;
        KeyA => A, KeyB => B, KeyC => C, KeyD => D, KeyE => E, KeyF => F, KeyG => G, KeyH => H, KeyI => I,
        KeyJ => J, KeyK => K, KeyL => L, KeyM => M, KeyN => N, KeyO => O, KeyP => P, KeyQ => Q, KeyR => R,
        KeyS => S, KeyT => T, KeyU => U, KeyV => V, KeyW => W, KeyX => X, KeyY => Y, KeyZ => Z
    }
}
