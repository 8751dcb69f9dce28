//! The screen on which a friend's seed for Endless is typed, and which leads back to today's seed.

use super::menu::{Access, Context, Menu};
use super::{Choice, Transition};
use crate::canvas::{Color, TextStyle};
use crate::frame::{Event, Info};
use crate::ui::Palette;
use crate::ui::widgets::{TextField, Widget, button, page, row, text, title};

const MOST_LETTERS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Typed,
    Today,
    Random,
}

pub struct SeedMenu(TextField);

impl SeedMenu {
    pub fn new() -> Self {
        Self(TextField::new(String::new(), MOST_LETTERS))
    }
}

impl Menu for SeedMenu {
    type Command = Command;

    fn widgets<'a>(&'a self, context: Context<'a, Command>) -> Widget<'a, Command> {
        let accent = Palette::MAGENTA.accent;
        let field = self.0.widget(TextStyle::new(36.0, Color::AMBER).centred(), 48).padded(20.0, 14.0);
        let buttons =
            [("Play this seed", Command::Typed), ("Today's seed", Command::Today), ("A random seed", Command::Random)];
        let children = [
            title("SEED", accent).height(90.0),
            text("Type a friend's seed, and you get the same walls.", Color::INK).height(60.0),
            field.width(780.0).on_card(accent),
            text(format!("You are on {}", context.services.last_used.seeds.describe()), Color::DIM).height(70.0),
            row(12.0, buttons.map(|(words, command)| button(words, String::new(), command, accent).width(252.0))),
        ];
        page(Palette::MAGENTA, children)
    }

    fn intercept(&mut self, event: Event, _: Access<Command>) -> Option<Transition> {
        self.0.handle(event).then_some(Transition::Stay)
    }

    fn obey(&mut self, command: Command, Access { services, frame, .. }: Access<Command>) -> Transition {
        let seeds = &mut services.last_used.seeds;
        match (command, self.0.text.trim()) {
            (Command::Typed, "") => {
                frame.notify("Type a seed first");
                return Transition::Stay;
            }
            (Command::Typed, seed) => seeds.choose(seed),
            (Command::Today, _) => seeds.go_back_to_today(),
            (Command::Random, _) => seeds.deal(),
        }
        Transition::Back(Some(Choice::Retry))
    }

    fn info(&self) -> Info {
        Info { takes_text: true, ..Info::default() }
    }
}
