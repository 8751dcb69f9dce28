//! Where a friend's seed for Endless is typed, and the way back to today's.

use super::{Choice, Screen, Transition};
use crate::canvas::{Canvas, Color, Lettering, TextStyle, font_has};
use crate::frame::commands::{ESCAPE, FULLSCREEN, HELP, SCREENSHOT};
use crate::frame::{Control, Drawing, Event, Frame, Info, PointerAction, command_for};
use crate::geometry::CENTRE;
use crate::services::Services;
use crate::ui::menu::{self, CHOOSE, Menu, button};
use crate::ui::screen_keys::{BACK_HINTS, ERASE, ERASE_CONTROL};
use crate::ui::{Palette, look};
use glam::DVec2;

pub const CONTROLS: &[Control] = &[menu::MOVE_CONTROL, menu::CHOOSE_CONTROL, ERASE_CONTROL];
const MOST_LETTERS: usize = 100;

#[derive(Clone, Copy)]
enum Command {
    Typed,
    Today,
    Random,
}

pub struct SeedScreen {
    typed: String,
    /// A letter has just been typed, so the press that follows is that letter's key.
    is_typing: bool,
    menu: Menu<Command>,
}

impl SeedScreen {
    pub fn new() -> Self {
        let buttons = vec![
            button("Play this seed", Command::Typed, CHOOSE),
            button("Today's seed", Command::Today, CHOOSE),
            button("A random seed", Command::Random, CHOOSE),
        ];
        Self { typed: String::new(), is_typing: false, menu: Menu::row(buttons, DVec2::new(CENTRE.x, 480.0), 780.0) }
    }

    fn obey(&self, command: Command, services: &mut Services, frame: &mut Frame) -> Transition {
        let seeds = &mut services.last_used.seeds;
        match (command, self.typed.trim()) {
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
}

impl Screen for SeedScreen {
    fn info(&self, _paused: bool) -> Info {
        Info { controls: CONTROLS.into(), more_hints: BACK_HINTS.into(), ..Info::default() }
    }

    fn handle(&mut self, event: Event, services: &mut Services, frame: &mut Frame) -> Option<Transition> {
        let is_a_letters_key = std::mem::replace(&mut self.is_typing, matches!(event, Event::Typed(_)));
        let command = match event {
            Event::Typed(letter) => {
                if self.typed.chars().count() < MOST_LETTERS && font_has(&letter.to_string()) {
                    self.typed.push(letter);
                }
                None
            }
            Event::Pressed(ERASE) => self.typed.pop().and(None),
            Event::Pressed(ESCAPE | HELP | FULLSCREEN | SCREENSHOT)
            | Event::AnyKey(_)
            | Event::Shortcut(_)
            | Event::Interrupted
            | Event::CloseRequested
            | Event::FileDropped(_) => {
                return None;
            }
            // The V of a seed must not switch vsync off, nor a letter that steers move the menu.
            Event::Pressed(action) => {
                let key = command_for(action, menu::BINDINGS).filter(|_| !is_a_letters_key);
                key.and_then(|key| self.menu.press(key, &mut services.speaker))
            }
            Event::Pointer(pointer) if pointer.action == PointerAction::RightClicked => {
                return Some(Transition::Back(None));
            }
            Event::Pointer(pointer) => self.menu.point(pointer),
        };
        Some(command.map_or(Transition::Stay, |command| self.obey(command, services, frame)))
    }

    fn update(&mut self, _: &mut Services, frame: &mut Frame) {
        self.is_typing = false;
        frame.report_still();
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services, drawing: Drawing) {
        let (palette, at) = (Palette::MAGENTA, |y| DVec2::new(CENTRE.x, y));
        canvas.fix_to_screen();
        palette.draw_backdrop(canvas);
        canvas.lettering("SEED", at(150.0), Lettering::new(52.0, palette.accent).neon().centred());
        let style = TextStyle::new(21.0, Color::INK).centred();
        canvas.text("Type a friend's seed, and you get the same walls.", at(240.0), style);
        look::draw_card(canvas, at(330.0), DVec2::new(780.0, 76.0), palette.accent);
        let typed = format!("{}_", self.typed);
        canvas.text(&typed, at(330.0), TextStyle::new(36.0, Color::AMBER).centred().fitted(&typed, 740.0));
        canvas.text(
            &format!("You are on {}", services.last_used.seeds.describe()),
            at(402.0),
            style.colored(Color::DIM),
        );
        self.menu.draw(canvas, palette.accent, drawing.keymap, CONTROLS);
    }
}
