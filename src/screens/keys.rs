//! Where the player chooses keys and buttons: an action, and then a press.

use super::{Screen, Transition};
use crate::audio::Sound;
use crate::canvas::{Canvas, Color, Lettering, TextStyle};
use crate::frame::commands::ESCAPE;
use crate::frame::{
    Action, Binding, Control, Drawing, Event, Frame, Info, Key, KeyOrButton, Keymap, PadButton, Pointer, PointerAction,
    command_for, controls_of,
};
use crate::geometry::CENTRE;
use crate::services::Services;
use crate::services::key_choices::{Device, KeyChoices, Settlement};
use crate::ui::chips::{self, Chip, ChipLook};
use crate::ui::screen_keys::BACK_HINTS;
use crate::ui::{Palette, hints, look, menu};
use glam::DVec2;
use std::time::Duration;

#[derive(Clone, Copy)]
pub enum MenuCommand {
    Left,
    Up,
    Down,
    Right,
    Choose,
}

pub const BINDINGS: &[Binding<MenuCommand>] = &[
    menu::MOVE_CONTROL.does(&[MenuCommand::Left, MenuCommand::Up, MenuCommand::Down, MenuCommand::Right]),
    menu::CHOOSE_CONTROL.does(&[MenuCommand::Choose]),
];

const ROWS_SHOWN: usize = 12;
/// Where each arrowhead is, and which way it scrolls.
const MORE_ABOVE: (DVec2, isize) = (DVec2::new(170.0, 180.0), -1);
const MORE_BELOW: (DVec2, isize) = (DVec2::new(170.0, 624.0), 1);
const DEVICES: [Device; 2] = [Device::Keyboard, Device::Gamepad];
/// A player who has no such device to press anything on gets out by waiting.
const TIME_TO_PRESS: Duration = Duration::from_secs(6);

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Defaults,
    LeftHand,
    Back,
    /// A place in the rows.
    Change(usize, Device),
    Settle(Settlement),
    Cancel,
}

const ABOVE_THE_LIST: [(&str, Command); 3] =
    [("Back", Command::Back), ("Left hand alone", Command::LeftHand), ("Back to the defaults", Command::Defaults)];

struct Row {
    action: Action,
    /// The first screen that has it.
    screen: &'static str,
    help: &'static str,
}

enum Question {
    WhichKey {
        action: Action,
        device: Device,
        until: Duration,
    },
    /// With a place among its answers.
    Clash {
        action: Action,
        input: KeyOrButton,
        selected: usize,
    },
}

pub struct KeysScreen {
    rows: Vec<Row>,
    /// With none, a button above the list is selected.
    row: Option<usize>,
    column: usize,
    first_shown: usize,
    question: Option<Question>,
    pointer: DVec2,
    wheel: menu::Wheel,
}

/// The names in `settings.toml` are a programmer's. The hints say turn and lean.
fn words_for(action: Action) -> String {
    match action.name {
        "skew-x-down" => "lean sideways, top right".into(),
        "skew-x-up" => "lean sideways, top left".into(),
        "skew-y-down" => "lean the right side up".into(),
        "skew-y-up" => "lean the right side down".into(),
        "next-lesson-too" => "next lesson".into(),
        "next-lesson" => "next lesson, second key".into(),
        name => name.replace("rotate", "turn").replace('-', " "),
    }
}

fn label_of(input: KeyOrButton, keymap: &Keymap) -> String {
    match input {
        KeyOrButton::Key(key) => keymap.labels.of(key),
        KeyOrButton::Pad(button) => PadButton::label(&[button]),
    }
}

impl KeysScreen {
    pub fn new(by_screen: Vec<(&'static str, Vec<Control>)>, everywhere: Vec<Control>) -> Self {
        let mut rows: Vec<Row> = Vec::new();
        for (screen, controls) in by_screen.into_iter().chain([("Everywhere", everywhere)]) {
            for control in controls {
                // Words about several actions would not be true of one row.
                let help = if control.actions.len() == 1 { control.help } else { "" };
                for &action in control.actions {
                    if rows.iter().all(|row| row.action != action) {
                        rows.push(Row { action, screen, help });
                    }
                }
            }
        }
        Self {
            rows,
            row: Some(0),
            column: 0,
            first_shown: 0,
            question: None,
            pointer: DVec2::ZERO,
            wheel: menu::Wheel::default(),
        }
    }

    fn selected(&self) -> Command {
        self.row.map_or(ABOVE_THE_LIST[self.column].1, |row| Command::Change(row, DEVICES[self.column.min(1)]))
    }

    fn select(&mut self, row: Option<usize>, column: usize) {
        self.row = row.map(|row| row.min(self.rows.len() - 1));
        self.column = column.min(if row.is_some() { DEVICES.len() } else { ABOVE_THE_LIST.len() } - 1);
        if let Some(row) = self.row {
            self.first_shown = self.first_shown.clamp(row.saturating_sub(ROWS_SHOWN - 1), row);
        }
    }

    fn top_of(&self, row: usize) -> f64 {
        172.0 + 39.0 * (row - self.first_shown) as f64
    }

    fn shown_rows(&self) -> std::ops::Range<usize> {
        self.first_shown..(self.first_shown + ROWS_SHOWN).min(self.rows.len())
    }

    fn chips(&self, choices: &KeyChoices, keymap: &Keymap) -> Vec<Chip<Command>> {
        let above = |((label, command), place): ((&str, Command), u32)| {
            Chip::new(DVec2::new(210.0 + 290.0 * f64::from(place), 88.0), DVec2::new(280.0, 38.0), label, command)
        };
        let mut chips: Vec<_> = ABOVE_THE_LIST.into_iter().zip(0..).map(above).collect();
        for row in self.shown_rows() {
            for (device, left) in DEVICES.into_iter().zip([660.0, 870.0]) {
                let action = self.rows[row].action;
                let inputs = keymap.keys_and_buttons(action).filter(|&input| Device::of(input) == device);
                let label = inputs.map(|input| label_of(input, keymap)).collect::<Vec<_>>().join(" ");
                let label = if label.is_empty() { "none" } else { &label };
                let chip = Chip::new(
                    DVec2::new(left, self.top_of(row)),
                    DVec2::new(200.0, 33.0),
                    label,
                    Command::Change(row, device),
                );
                chips.push(chip.looking_if(label == "none" || choices.is_fixed(action, device), ChipLook::Dimmed));
            }
        }
        chips
            .into_iter()
            .map(|chip| chip.clone().looking_if(chip.command == self.selected(), ChipLook::Chosen))
            .collect()
    }

    /// Only those that can be carried out.
    fn answers(&self, choices: &KeyChoices) -> Vec<Chip<Command>> {
        let Some(Question::Clash { action, input, selected }) = self.question else { return Vec::new() };
        let settlements = [("Swap them", Settlement::Swap), ("Take it", Settlement::Take)].into_iter();
        let possible = settlements.filter(|&(_, settlement)| choices.with(action, input, settlement).is_ok());
        let answers: Vec<_> = possible
            .map(|(label, settlement)| (label, Command::Settle(settlement)))
            .chain([("Cancel", Command::Cancel)])
            .collect();
        let left = CENTRE.x - 105.0 * answers.len() as f64 + 5.0;
        let chip = |(place, &(label, command)): (usize, &(&str, Command))| {
            Chip::new(DVec2::new(left + 210.0 * place as f64, 392.0), DVec2::new(200.0, 40.0), label, command)
                .looking_if(place == selected, ChipLook::Chosen)
        };
        answers.iter().enumerate().map(chip).collect()
    }

    fn press(&mut self, command: MenuCommand, services: &mut Services) -> Option<Command> {
        let answers = self.answers(&services.settings.keys);
        match (command, &mut self.question) {
            (MenuCommand::Choose, Some(Question::Clash { selected, .. })) => return Some(answers[*selected].command),
            (MenuCommand::Left | MenuCommand::Up, Some(Question::Clash { selected, .. })) => {
                *selected = selected.saturating_sub(1)
            }
            (_, Some(Question::Clash { selected, .. })) => *selected = (*selected + 1).min(answers.len() - 1),
            (MenuCommand::Choose, _) => return Some(self.selected()),
            (MenuCommand::Left, _) => self.select(self.row, self.column.saturating_sub(1)),
            (MenuCommand::Right, _) => self.select(self.row, self.column + 1),
            (MenuCommand::Up, _) => self.select(self.row.and_then(|row| row.checked_sub(1)), self.column),
            (MenuCommand::Down, _) => self.select(Some(self.row.map_or(self.first_shown, |row| row + 1)), self.column),
        }
        services.speaker.play(Sound::MenuMove);
        None
    }

    fn point(&mut self, pointer: Pointer, choices: &KeyChoices, keymap: &Keymap) -> Option<Command> {
        self.pointer = pointer.on_screen;
        let chips = if self.question.is_some() { self.answers(choices) } else { self.chips(choices, keymap) };
        let under = chips.into_iter().find(|chip| chip.area.contains(pointer.on_screen)).map(|chip| chip.command);
        match (pointer.action, under) {
            (PointerAction::Clicked, Some(Command::Change(row, device))) => {
                self.select(Some(row), device as usize);
                under
            }
            (PointerAction::Clicked, Some(_)) => under,
            (PointerAction::Clicked | PointerAction::RightClicked, _) if self.question.is_some() => {
                Some(Command::Cancel)
            }
            (PointerAction::RightClicked, _) => Some(Command::Back),
            (PointerAction::Wheel(clicks), _) if self.question.is_none() => {
                let rows = 2 * self.wheel.rows_down(clicks);
                self.scroll(rows);
                None
            }
            (PointerAction::Clicked, None) => {
                let is_hit = |(at, _): &(DVec2, isize)| at.distance(pointer.on_screen) < 30.0;
                let (_, way) = [MORE_ABOVE, MORE_BELOW].into_iter().find(is_hit)?;
                self.scroll(way * ROWS_SHOWN as isize);
                None
            }
            _ => None,
        }
    }

    fn scroll(&mut self, rows_down: isize) {
        self.first_shown = self.first_shown.saturating_add_signed(rows_down).min(self.rows.len() - ROWS_SHOWN);
        self.row = self.row.map(|row| row.clamp(self.first_shown, self.first_shown + ROWS_SHOWN - 1));
    }

    /// Escape cancels, as does a press on the other device.
    fn take_press(&mut self, input: KeyOrButton, choices: &KeyChoices) -> Option<Command> {
        let Some(Question::WhichKey { action, device, .. }) = self.question else { return None };
        if Device::of(input) != device || (input == Key::Escape.into() && action != ESCAPE) {
            return Some(Command::Cancel);
        }
        self.question = Some(Question::Clash { action, input, selected: 0 });
        choices.rivals(action, input).is_empty().then_some(Command::Settle(Settlement::Take))
    }

    fn obey(&mut self, command: Command, services: &mut Services, frame: &mut Frame) -> Transition {
        let (question, mut choices) = (self.question.take(), services.settings.keys.clone());
        match (command, question) {
            (Command::Back, _) => return Transition::Back(None),
            (Command::Change(row, device), _) => {
                let action = self.rows[row].action;
                match choices.is_fixed(action, device) {
                    true => frame.notify("This is fixed by settings.toml"),
                    false => {
                        self.question = Some(Question::WhichKey { action, device, until: frame.now() + TIME_TO_PRESS })
                    }
                }
                return Transition::Stay;
            }
            (Command::Defaults, _) => choices.go_back_to_defaults(),
            (Command::LeftHand, _) => {
                choices.choose_left_hand();
                frame.notify("The left hand's keys have replaced any that you had chosen");
            }
            (Command::Settle(settlement), Some(Question::Clash { action, input, .. })) => {
                match choices.with(action, input, settlement) {
                    Ok(changed) => choices = changed,
                    Err(cause) => frame.notify(cause),
                }
            }
            (Command::Settle(_) | Command::Cancel, _) => return Transition::Stay,
        }
        services.speaker.play(Sound::Pass { in_a_row: 0, perfect: false });
        services.use_keys(choices, frame);
        Transition::Stay
    }

    fn draw_question(&self, canvas: &mut Canvas, question: &Question, choices: &KeyChoices, keymap: &Keymap) {
        let lines = match *question {
            Question::WhichKey { action, device, .. } => {
                let thing = if device == Device::Keyboard { "a key" } else { "a gamepad's button" };
                [format!("Press {thing} for “{}”", words_for(action)), "A click, or a few seconds, cancels.".into()]
            }
            Question::Clash { action, input, .. } => {
                let rivals: Vec<_> = choices.rivals(action, input).into_iter().map(words_for).collect();
                let second = match [Settlement::Swap, Settlement::Take]
                    .map(|settlement| choices.with(action, input, settlement))
                {
                    [Err(_), Err(cause)] => format!("It cannot be taken: {cause}."),
                    [_, Err(_)] => "The menus need that, so it can only be swapped.".into(),
                    [_, Ok(_)] => format!("If you take it, nothing does “{}”.", rivals.join("” or “")),
                };
                [format!("{} already does “{}”", label_of(input, keymap), rivals.join("” and “")), second]
            }
        };
        look::draw_card(canvas, CENTRE, DVec2::new(900.0, 200.0), Color::AMBER);
        chips::draw(canvas, &self.answers(choices), self.pointer);
        for (line, (y, style)) in
            lines.iter().zip([(306.0, TextStyle::new(26.0, Color::INK)), (350.0, TextStyle::new(19.0, Color::DIM))])
        {
            canvas.text(line, DVec2::new(CENTRE.x, y), style.centred().fitted(line, 860.0));
        }
    }
}

impl Screen for KeysScreen {
    fn info(&self, _paused: bool) -> Info {
        let wants_any_key = matches!(self.question, Some(Question::WhichKey { .. }));
        let mut controls = controls_of(BINDINGS);
        if wants_any_key {
            controls.iter_mut().for_each(|control| *control = control.unhinted());
        }
        let more_hints = if wants_any_key { &[] } else { BACK_HINTS };
        Info { controls, more_hints: more_hints.into(), wants_any_key, ..Info::default() }
    }

    fn handle(&mut self, event: Event, services: &mut Services, frame: &mut Frame) -> Option<Transition> {
        let command = match event {
            Event::AnyKey(input) => self.take_press(input, &services.settings.keys),
            Event::Pressed(ESCAPE) | Event::Interrupted if self.question.is_some() => Some(Command::Cancel),
            Event::Pressed(action) => self.press(command_for(action, BINDINGS)?, services),
            Event::Pointer(pointer) => self.point(pointer, &services.settings.keys, frame.keymap()),
            _ => return None,
        };
        Some(command.map_or(Transition::Stay, |command| self.obey(command, services, frame)))
    }

    fn update(&mut self, _: &mut Services, frame: &mut Frame) {
        if let Some(Question::WhichKey { until, .. }) = self.question {
            self.question.take_if(|_| frame.now() >= until);
            frame.report_busy();
        }
        frame.reset_camera();
        frame.report_still();
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services, Drawing { keymap, .. }: Drawing) {
        let (choices, dim) = (&services.settings.keys, TextStyle::new(17.0, Color::DIM));
        canvas.fix_to_screen();
        Palette::BLUE.draw_backdrop(canvas);
        canvas.lettering("KEYS", DVec2::new(CENTRE.x, 48.0), Lettering::new(36.0, Color::CYAN).neon().centred());
        for (has_more, (at, way)) in
            [(self.first_shown > 0, MORE_ABOVE), (self.shown_rows().end < self.rows.len(), MORE_BELOW)]
        {
            if has_more {
                hints::draw_arrowhead(canvas, at, DVec2::Y * way as f64 * 1.8);
            }
        }
        chips::draw(canvas, &self.chips(choices, keymap), self.pointer);
        canvas.text("keyboard", DVec2::new(760.0, 154.0), dim.centred());
        canvas.text("gamepad", DVec2::new(970.0, 154.0), dim.centred());
        for row in self.shown_rows() {
            let (Row { action, screen, .. }, y) = (&self.rows[row], self.top_of(row) + 16.0);
            canvas.text(&words_for(*action), DVec2::new(210.0, y), TextStyle::new(20.0, Color::INK));
            canvas.text(screen, DVec2::new(644.0, y), dim.right());
            if choices.is_fixed(*action, Device::Keyboard) {
                canvas.text("in settings.toml", DVec2::new(1084.0, y), dim.colored(Color::AMBER));
            }
        }
        let about = match self.selected() {
            Command::Change(row, device) if choices.is_fixed(self.rows[row].action, device) => {
                "Your settings.toml sets this key, and wins over this screen."
            }
            Command::Change(row, _) => self.rows[row].help,
            Command::LeftHand => {
                "Steer, twist, retry and choose with one hand. The arrows and Enter still work in menus."
            }
            _ => "",
        };
        // A word or two would only repeat the row.
        if about.split(' ').count() > 2 {
            canvas.text(about, DVec2::new(CENTRE.x, 662.0), TextStyle::new(19.0, Color::INK).centred());
        }
        self.question.iter().for_each(|question| self.draw_question(canvas, question, choices, keymap));
    }
}
