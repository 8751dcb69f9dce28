//! What the screen calls each key: what the player's layout prints on it.

use super::Key;
use crate::Action;
use crate::canvas::font_has;

#[derive(Clone, Debug, Default)]
pub struct KeyLabels {
    /// The keys whose symbol is known, in upper case.
    printed: Vec<(Key, char)>,
}

impl KeyLabels {
    pub fn learn(&mut self, key: Key, symbol: char) {
        self.printed.retain(|(other, _)| *other != key);
        // Keyboards for scripts that the font lacks have the US letters on their keys too.
        let can_show = !symbol.is_control() && !symbol.is_whitespace() && font_has(&symbol.to_string());
        if can_show && us_symbol(key).is_some() {
            self.printed.push((key, upper_case(symbol)));
        }
    }

    pub fn of(&self, key: Key) -> String {
        match self.symbol(key) {
            Some(symbol) if Some(symbol) != us_symbol(key) => symbol.into(),
            _ => us_label(key).into(),
        }
    }

    /// The key that a shortcut takes `key` for, which is that of the letter printed on it. Keyboards for other
    /// alphabets have the US letters on their keys too, and shortcuts go by those.
    pub fn as_shortcut(&self, key: Key) -> Key {
        let letter = self.symbol(key).filter(char::is_ascii_alphabetic);
        letter.and_then(|letter| Key::named(&letter.to_string())).unwrap_or(key)
    }

    /// What to press for `action`, if `key` is bound to it.
    pub fn for_action(&self, action: Action, key: Key) -> String {
        if action.is_shortcut { format!("Ctrl+{}", us_label(key)) } else { self.of(key) }
    }

    fn symbol(&self, key: Key) -> Option<char> {
        let known = self.printed.iter().find(|(other, _)| *other == key).map(|(_, symbol)| *symbol);
        // Where another key has taken this one's letter, the two have most likely changed places.
        let taker = self.printed.iter().find(|(_, symbol)| Some(*symbol) == us_symbol(key));
        known.or_else(|| us_symbol(taker?.0))
    }
}

/// ß has no capital that is one letter, and stays as it is.
fn upper_case(symbol: char) -> char {
    let mut capital = symbol.to_uppercase();
    if capital.len() == 1 { capital.next().unwrap_or(symbol) } else { symbol }
}

/// What a US keyboard prints on a key that other layouts may move. Digits are left out, since they never move.
fn us_symbol(key: Key) -> Option<char> {
    match (key, key.name().as_bytes()) {
        (_, &[letter @ b'A'..=b'Z']) => Some(letter.into()),
        (Key::Minus, _) => Some('-'),
        (Key::Equal, _) => Some('='),
        (Key::Period, _) => Some('.'),
        (Key::Comma, _) => Some(','),
        (Key::Slash, _) => Some('/'),
        (Key::Backslash, _) => Some('\\'),
        (Key::Semicolon, _) => Some(';'),
        (Key::Quote, _) => Some('\''),
        (Key::Backquote, _) => Some('`'),
        (Key::BracketLeft, _) => Some('['),
        (Key::BracketRight, _) => Some(']'),
        _ => None,
    }
}

/// A lone full stop or comma would be lost in a sentence, so those two keep their names.
fn us_label(key: Key) -> &'static str {
    match key {
        Key::Left => "←",
        Key::Up => "↑",
        Key::Down => "↓",
        Key::Right => "→",
        Key::Escape => "Esc",
        Key::BracketLeft => "[",
        Key::BracketRight => "]",
        Key::Backslash => "\\",
        Key::Slash => "/",
        Key::Minus => "-",
        Key::Equal => "=",
        Key::Semicolon => ";",
        key => key.name().strip_prefix("Num").unwrap_or(key.name()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels<const N: usize>(pressed: &[(Key, char)], keys: [Key; N]) -> [String; N] {
        let mut labels = KeyLabels::default();
        pressed.iter().for_each(|&(key, symbol)| labels.learn(key, symbol));
        keys.map(|key| labels.of(key))
    }

    #[test]
    fn keys_are_named_by_what_is_printed_on_them() {
        let french = [(Key::A, 'q'), (Key::Digit1, '&'), (Key::Period, ':')];
        assert_eq!(labels(&french, [Key::A, Key::Q, Key::D, Key::Digit1, Key::Period]), ["Q", "A", "D", "1", ":"]);
        let german = [(Key::Minus, 'ß'), (Key::Period, '.'), (Key::Semicolon, 'ö')];
        assert_eq!(labels(&german, [Key::Minus, Key::Period, Key::Semicolon]), ["ß", "Period", "Ö"]);
        let russian_then_arabic = [(Key::A, 'ф'), (Key::D, 'в'), (Key::D, 'ي')];
        assert_eq!(labels(&russian_then_arabic, [Key::A, Key::D]), ["Ф", "D"]);
    }
}
