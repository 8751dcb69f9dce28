//! A line of text that the player types, or picks letter by letter with a gamepad.

use super::widget::{Widget, label};
use crate::canvas::{TextStyle, font_has};
use crate::frame::{Action, Control, Event, Key, PadButton};

pub const ERASE: Action = Action::new("erase", Key::Backspace).on_pad(PadButton::North);
pub const SELECT_ALL: Action = Action::shortcut("select-all", Key::A);
const PREVIOUS_LETTER: Action = Action::pad_only("previous-letter", PadButton::LeftShoulder);
const NEXT_LETTER: Action = Action::pad_only("next-letter", PadButton::RightShoulder);
const ADD_LETTER: Action = Action::pad_only("add-letter", PadButton::West);

/// A screen with a text field lists these controls, and sets `Info::takes_text`.
pub const TYPING_CONTROLS: &[Control] = &[
    Control::new(&[ERASE], "erase a letter").hinted("erase").repeating(),
    Control::new(&[SELECT_ALL], "select all"),
    Control::new(&[ADD_LETTER], "add a letter").hinted("add a letter"),
    Control::new(&[PREVIOUS_LETTER, NEXT_LETTER], "change the last letter").hinted("change it").repeating(),
];

const GAMEPAD_LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyz0123456789 -.";

pub struct TextField {
    pub text: String,
    /// All of the text is selected, so the next letter replaces it.
    pub is_selected: bool,
    most_letters: usize,
}

impl TextField {
    pub fn new(text: String, most_letters: usize) -> Self {
        Self { text, is_selected: false, most_letters }
    }

    /// A field whose text is all selected.
    pub fn selecting(text: &str, most_letters: usize) -> Self {
        Self { text: text.into(), is_selected: true, most_letters }
    }

    /// Returns whether the event was one for the field.
    pub fn handle(&mut self, event: Event) -> bool {
        let (erases, letter) = match event {
            Event::Typed(letter) if font_has(&letter.to_string()) => (false, Some(letter)),
            Event::Pressed(ERASE) => (true, None),
            Event::Pressed(ADD_LETTER) => (false, Some('a')),
            Event::Pressed(action @ (PREVIOUS_LETTER | NEXT_LETTER)) => {
                let index = GAMEPAD_LETTERS.iter().position(|&letter| self.text.ends_with(char::from(letter)));
                let step = if action == NEXT_LETTER { 1 } else { GAMEPAD_LETTERS.len() - 1 };
                (true, Some(GAMEPAD_LETTERS[index.map_or(0, |index| index + step) % GAMEPAD_LETTERS.len()].into()))
            }
            Event::Pressed(SELECT_ALL) => {
                self.is_selected = true;
                return true;
            }
            _ => return false,
        };
        if std::mem::take(&mut self.is_selected) {
            self.text.clear();
        } else if erases {
            self.text.pop();
        }
        let has_room = self.text.chars().count() < self.most_letters;
        self.text.extend(letter.filter(|_| has_room));
        true
    }

    /// The text with a cursor after it. Of a long text, only the last `letters_shown` are shown.
    pub fn widget<'a, C>(&self, style: TextStyle, letters_shown: usize) -> Widget<'a, C> {
        let hidden = self.text.chars().count().saturating_sub(letters_shown);
        let shown = (hidden > 0).then_some('…').into_iter().chain(self.text.chars().skip(hidden));
        label(shown.chain(['_']).collect::<String>(), style)
    }
}
