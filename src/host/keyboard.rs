//! From winit's key events to ours.

use crate::frame::{Event, Key};
use winit::event::KeyEvent;
use winit::keyboard::{KeyCode, PhysicalKey};

#[derive(Default)]
pub(super) struct Keyboard {
    /// Several codes may be one key, as both Shift keys are.
    down: Vec<(KeyCode, Key)>,
}

impl Keyboard {
    pub fn translate(&mut self, event: &KeyEvent, synthetic: bool) -> Option<Event> {
        let PhysicalKey::Code(code) = event.physical_key else { return None };
        let key = key_at(code)?;
        let known = self.down.contains(&(code, key));
        if event.state.is_pressed() {
            // A key that is down when focus returns arrives as a synthetic press, and on X11 then
            // as a press that claims to be no repeat. Noting the first makes the second old news.
            if !known {
                self.down.push((code, key));
            }
            (!known && !synthetic && !event.repeat).then_some(Event::Down(key))
        } else {
            self.down.retain(|&(other, _)| other != code);
            self.down.iter().all(|&(_, other)| other != key).then_some(Event::Up(key))
        }
    }
}

fn key_at(code: KeyCode) -> Option<Key> {
    match code {
        KeyCode::ShiftLeft | KeyCode::ShiftRight => Some(Key::Shift),
        KeyCode::ControlLeft | KeyCode::ControlRight => Some(Key::Control),
        KeyCode::AltLeft | KeyCode::AltRight => Some(Key::Alt),
        KeyCode::NumpadEnter => Some(Key::Enter),
        KeyCode::NumpadAdd => Some(Key::Equal),
        KeyCode::NumpadSubtract => Some(Key::Minus),
        // The rest have the web's standard names, which are ours behind a prefix.
        code => {
            let name = format!("{code:?}");
            Key::named(["Key", "Digit", "Arrow"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(&name))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_map_to_the_keys_in_their_place() {
        let codes =
            [KeyCode::KeyV, KeyCode::Digit0, KeyCode::ArrowUp, KeyCode::F12, KeyCode::ShiftRight, KeyCode::Period];
        assert_eq!(codes.map(key_at), [Key::V, Key::Digit0, Key::Up, Key::F12, Key::Shift, Key::Period].map(Some));
        assert_eq!(key_at(KeyCode::CapsLock), None);
    }
}
