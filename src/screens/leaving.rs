//! A change of screen that has to wait: until the player's work is saved, or until they have answered a question.

use super::{Transition, menu};
use crate::Canvas;
use crate::frame::Keymap;
use crate::frame::commands::ESCAPE;
use crate::screens::Event;
use crate::ui::widgets::{Focus, Response, Widget, dialog};

#[derive(PartialEq, Eq)]
pub enum Question {
    Quit,
    /// A save has failed for this reason, and the player is asked whether to leave anyway.
    NotSaved(String),
}

pub struct Leaving {
    pub transition: Transition,
    /// This is `None` while a save is under way.
    pub question: Option<Question>,
    focus: Focus<bool>,
}

impl Leaving {
    pub fn new(transition: Transition, question: Option<Question>) -> Self {
        Self { transition, question, focus: Focus::on(None) }
    }

    fn widget<'a>(&self, keymap: &Keymap) -> Option<Widget<'a, bool>> {
        Some(match self.question.as_ref()? {
            Question::Quit => {
                let hint = format!("{} again quits.", keymap.label(&[ESCAPE]));
                dialog(
                    "Quit the game?",
                    if keymap.uses_gamepad { "" } else { &hint },
                    [("Stay", false), ("Quit", true)],
                )
            }
            Question::NotSaved(cause) => {
                dialog("Your work is not saved", cause, [("Stay", false), ("Leave anyway", true)])
            }
        })
    }

    /// Returns whether the player leaves, once an event has decided that.
    pub fn answer(&mut self, event: Event, keymap: &Keymap) -> Option<bool> {
        let asks_to_quit = self.question == Some(Question::Quit);
        match (event, self.focus.handle(event, self.widget(keymap)?)) {
            (_, Response::Command(leaves)) => Some(leaves),
            (Event::CloseRequested, _) if asks_to_quit => Some(true),
            // On a gamepad, people press "back" until they are out of all menus. That must not quit the game.
            (Event::Pressed(ESCAPE), _) => Some(asks_to_quit && !keymap.uses_gamepad),
            _ => menu::goes_back(event).then_some(false),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, keymap: &Keymap) {
        if let Some(widget) = self.widget(keymap) {
            canvas.fix_to_screen();
            self.focus.draw(canvas, widget);
        }
    }
}
