//! From winit's key events to ours.

use super::key_codes::{key_named, key_on_numpad, printing_key_at};
use super::layout;
use crate::frame::{InputEvent, Key};
use winit::event::KeyEvent;
use winit::keyboard::{Key as Meaning, ModifiersState, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

#[derive(Default)]
pub(super) struct KeyTranslator {
    /// The physical keys that are down. Several of them may be one `Key`, as both Shift keys are.
    down: Vec<(PhysicalKey, Key)>,
    modifiers: ModifiersState,
    /// What each key printed when it was last pressed.
    printed: Vec<(Key, char)>,
}

impl KeyTranslator {
    pub fn translate(&mut self, event: &KeyEvent, synthetic: bool) -> Vec<InputEvent> {
        let (place, meaning) = (event.physical_key, event.key_without_modifiers());
        if !event.state.is_pressed() {
            return self.release(place).into_iter().collect();
        }
        let mut events = if synthetic { Vec::new() } else { self.typed(event) };
        let Some(key) = key_of(place, &meaning) else { return events };
        events.extend(self.learn(place, &meaning));
        // A key that is down when focus returns arrives as a synthetic press, and on X11 then
        // as a press that claims to be no repeat. Noting the first makes the second old news.
        if self.down.iter().all(|&(other, _)| other != place) {
            self.down.push((place, key));
            events.extend((!synthetic && !event.repeat).then_some(InputEvent::Down(key)));
        }
        events
    }

    /// The letters that a press types. A chord types none, but Windows reports AltGr as Ctrl with Alt.
    fn typed(&self, event: &KeyEvent) -> Vec<InputEvent> {
        let is_chord = self.modifiers.super_key() || (self.modifiers.control_key() && !self.modifiers.alt_key());
        letters_of(event.text.as_deref().filter(|_| !is_chord).unwrap_or_default())
    }

    /// It goes by the place, since the layout may have changed while the key was down.
    fn release(&mut self, place: PhysicalKey) -> Option<InputEvent> {
        let (_, key) = self.down.remove(self.down.iter().position(|&(other, _)| other == place)?);
        self.down.iter().all(|&(_, other)| other != key).then_some(InputEvent::Up(key))
    }

    /// Ctrl, Alt and Super come from the system's own state, not from key events. That state also
    /// knows of sticky keys, and of a release that went to the window manager.
    pub fn change_modifiers(&mut self, new: ModifiersState) -> Vec<InputEvent> {
        let changed = std::mem::replace(&mut self.modifiers, new) ^ new;
        let keys = [
            (ModifiersState::CONTROL, Key::Control),
            (ModifiersState::ALT, Key::Alt),
            (ModifiersState::SUPER, Key::Super),
        ];
        let event = |(modifier, key)| if new.contains(modifier) { InputEvent::Down(key) } else { InputEvent::Up(key) };
        keys.into_iter().filter(|(modifier, _)| changed.contains(*modifier)).map(event).collect()
    }

    /// Wayland and macOS send no release for keys that were down when the focus went.
    pub fn release_all(&mut self) {
        self.down.clear();
        self.modifiers = ModifiersState::empty();
    }

    /// What the system says is printed on the keys, if it can be asked.
    pub fn read_layout(&mut self) -> Vec<InputEvent> {
        let symbols = layout::printed_symbols().into_iter();
        self.printed = symbols.filter_map(|(place, symbol)| Some((printing_key(place)?, symbol))).collect();
        self.printed.iter().map(|&(key, symbol)| InputEvent::Printed(key, symbol)).collect()
    }

    /// A key that prints something unforeseen shows that the layout is new, or not known yet.
    fn learn(&mut self, place: PhysicalKey, meaning: &Meaning) -> Vec<InputEvent> {
        let symbol = match meaning {
            Meaning::Character(text) => text.chars().next(),
            Meaning::Dead(accent) => *accent,
            _ => None,
        };
        let Some((key, symbol)) = printing_key(place).zip(symbol) else { return Vec::new() };
        if self.printed.iter().any(|&(other, known)| other == key && known.to_lowercase().eq(symbol.to_lowercase())) {
            return Vec::new();
        }
        let mut events = self.read_layout();
        // Where the system knows the key, its answer stands, so that one alphabet names all the keys.
        if self.printed.iter().all(|&(other, _)| other != key) {
            self.printed.push((key, symbol));
            events.push(InputEvent::Printed(key, symbol));
        }
        events
    }
}

/// The events for text that a key has typed, or that the input method has composed.
pub(super) fn letters_of(text: &str) -> Vec<InputEvent> {
    text.chars().filter(|letter| !letter.is_control()).map(InputEvent::Typed).collect()
}

fn printing_key(place: PhysicalKey) -> Option<Key> {
    let PhysicalKey::Code(code) = place else { return None };
    printing_key_at(code)
}

/// Keys that print go by their place, so that the hand's shape is the same on every layout.
/// The others go by what the user has made them.
fn key_of(place: PhysicalKey, meaning: &Meaning) -> Option<Key> {
    match (place, meaning) {
        // Without Num Lock these would pass for arrows.
        (PhysicalKey::Code(code), _) if key_on_numpad(code).is_some() => key_on_numpad(code),
        (_, Meaning::Named(name)) => key_named(*name),
        _ => printing_key(place),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use winit::keyboard::{KeyCode, NamedKey};

    #[test]
    fn letters_go_by_place_and_other_keys_by_meaning() {
        for (code, meaning, key) in [
            (KeyCode::KeyA, Meaning::Character("q".into()), Some(Key::A)),
            (KeyCode::Digit1, Meaning::Character("&".into()), Some(Key::Digit1)),
            (KeyCode::Equal, Meaning::Dead(Some('´')), Some(Key::Equal)),
            (KeyCode::CapsLock, Meaning::Named(NamedKey::Escape), Some(Key::Escape)),
            (KeyCode::Escape, Meaning::Named(NamedKey::CapsLock), None),
            (KeyCode::Numpad4, Meaning::Named(NamedKey::ArrowLeft), Some(Key::Numpad4)),
            (KeyCode::ShiftRight, Meaning::Named(NamedKey::Shift), Some(Key::Shift)),
        ] {
            assert_eq!(key_of(code.into(), &meaning), key, "{code:?}");
        }
    }
}
