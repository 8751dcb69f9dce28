//! The screen on which the player picks an action, and then presses the key or the button that it should have.

use super::Transition;
use super::menu::{Access, Context, Menu};
use crate::audio::Sound;
use crate::canvas::{Color, TextStyle};
use crate::frame::commands::ESCAPE;
use crate::frame::{Action, Binding, Control, Event, Info, Key, KeyOrButton, Keymap, PadButton};
use crate::services::key_choices::{Device, KeyChoices, OnConflict};
use crate::ui::Palette;
use crate::ui::widgets::{
    CHOOSE, MOVE_CONTROL, State, Widget, chip, dialog, label, list, page, row, space, text, title,
};
use std::time::Duration;

const RESET: Action = Action::new("reset-key", Key::Backspace).or_key(Key::Delete).on_pad(PadButton::West);
const ROWS_SHOWN: usize = 12;
const CELL_WIDTH: f64 = 200.0;
/// The question for a key goes away after this long, since the player may have no such device to answer it with.
const TIME_TO_PRESS: Duration = Duration::from_secs(6);

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    /// Asks whether to use a preset, or uses it if that is being asked.
    Use(Preset),
    /// Gives the selected action its default again.
    Reset,
    Back,
    Change(Action, Device),
    Bind(Action, KeyOrButton, OnConflict),
    Cancel,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Preset {
    Defaults,
    LeftHand,
}

struct Row {
    action: Action,
    /// The first screen that has the action.
    screen: &'static str,
    help: &'static str,
}

enum Question {
    WhichKey { action: Action, device: Device, until: Duration },
    Conflict { action: Action, input: KeyOrButton },
    Replace(Preset),
}

pub struct KeysMenu {
    rows: Vec<Row>,
    question: Option<Question>,
}

/// The names in `settings.toml` are a programmer's, so some are replaced by the words that the hints use.
fn words_for(action: Action) -> String {
    match action.name {
        "skew-x-down" => "lean right".into(),
        "skew-x-up" => "lean left".into(),
        "call-wall" => "speed up".into(),
        "quit" => "pause, back".into(),
        "rush" => "Endless".into(),
        "skew-y-down" => "tilt up".into(),
        "fine" => "move slowly".into(),
        "fine-too" => "move slowly, second key".into(),
        "skew-y-up" => "tilt down".into(),
        name => name.replace("rotate", "turn").replace("track", "song").replace('-', " "),
    }
}

fn label_of(action: Action, input: KeyOrButton, keymap: &Keymap) -> String {
    match input {
        KeyOrButton::Key(key) => keymap.labels.for_action(action, key),
        KeyOrButton::Pad(button) => PadButton::label(&[button]),
    }
}

impl KeysMenu {
    /// Returns the menu with its first row's command.
    pub fn new(by_screen: Vec<(&'static str, Vec<Control>)>, everywhere: Vec<Control>) -> (Self, Option<Command>) {
        let mut rows: Vec<Row> = Vec::new();
        for (screen, controls) in by_screen.into_iter().chain([("Everywhere", everywhere)]) {
            for control in controls {
                // Help that describes several actions would not be true of one row.
                let help = if control.actions.len() == 1 { control.help } else { "" };
                for &action in control.actions {
                    if rows.iter().all(|row| row.action != action) {
                        rows.push(Row { action, screen, help });
                    }
                }
            }
        }
        let first = rows.first().map(|row| Command::Change(row.action, Device::Keyboard));
        (Self { rows, question: None }, first)
    }
}

fn row_widget<'a>(&Row { action, screen, .. }: &Row, choices: &KeyChoices, keymap: &Keymap) -> Widget<'a, Command> {
    let cell = |device: Device| {
        let inputs = keymap.keys_and_buttons(action).filter(|&input| Device::of(input) == device);
        let names: Vec<_> = inputs.map(|input| label_of(action, input, keymap)).collect();
        let words = if names.is_empty() { "none".into() } else { names.join(" ") };
        let is_dimmed = names.is_empty() || choices.is_fixed(action, device);
        chip(words, Command::Change(action, device)).width(CELL_WIDTH).focusable().state_if(is_dimmed, State::Dimmed)
    };
    let name = label(words_for(action), TextStyle::new(20.0, Color::INK)).growing();
    let note = match choices.is_fixed(action, Device::Keyboard) {
        true => label("in settings.toml", TextStyle::new(17.0, Color::AMBER)),
        false if choices.is_chosen(action) => label("changed", TextStyle::new(17.0, Color::AMBER)),
        false => label(screen, TextStyle::new(17.0, Color::DIM)),
    };
    row(10.0, [name, note, cell(Device::Keyboard), cell(Device::Gamepad)]).height(33.0)
}

impl Menu for KeysMenu {
    type Command = Command;
    const KEYS: &[Binding<Command>] = &[
        MOVE_CONTROL.held(),
        Control::new(&[CHOOSE], "change the key").hinted("change").held(),
        Control::new(&[RESET], "give the action its usual key again").hinted("reset this key").does(&[Command::Reset]),
    ];

    fn widgets<'a>(&'a self, Context { selected, services, keymap }: Context<'a, Command>) -> Widget<'a, Command> {
        let choices = &services.settings.keys;
        let presets = [
            ("Back", Command::Back),
            ("Left hand alone", Command::Use(Preset::LeftHand)),
            ("Back to the defaults", Command::Use(Preset::Defaults)),
        ];
        let presets = presets.map(|(words, command)| chip(words, command).focusable().growing());
        let [keyboard, gamepad] = ["keyboard", "gamepad"].map(|device| text(device, Color::DIM).width(CELL_WIDTH));
        let commands = self.rows.iter().map(|row| Device::ALL.map(|device| Command::Change(row.action, device)).into());
        let about = match selected {
            Some(Command::Change(action, device)) if choices.is_fixed(action, device) => {
                "Your settings.toml sets this key, and wins over this screen."
            }
            // Help of a word or two would only repeat the row.
            Some(Command::Change(action, _)) => {
                let row = self.rows.iter().find(|row| row.action == action && row.help.split(' ').count() > 2);
                row.map_or("", |row| row.help)
            }
            Some(Command::Use(Preset::LeftHand)) => {
                "Steer, shape, retry and choose with one hand. The arrows and Enter still work in menus."
            }
            _ => "",
        };
        let children = [
            title("KEYS", Color::CYAN),
            row(10.0, presets).width(880.0).height(36.0),
            row(10.0, [space(), keyboard, gamepad]).width(880.0),
            list(commands.collect(), ROWS_SHOWN, |row| row_widget(&self.rows[row], choices, keymap)).width(880.0),
            text(about, Color::INK),
        ];
        page(Palette::BLUE, children)
    }

    fn dialog<'a>(
        &'a self,
        Context { services, keymap, .. }: Context<'a, Command>,
    ) -> Option<(Widget<'a, Command>, Command)> {
        let (choices, cancel) = (&services.settings.keys, ("Cancel", Command::Cancel));
        let widget = match *self.question.as_ref()? {
            Question::WhichKey { action, device, .. } => {
                let thing = if device == Device::Keyboard { "a key" } else { "a gamepad's button" };
                dialog(
                    &format!("Press {thing} for “{}”", words_for(action)),
                    "Waiting a few seconds cancels.",
                    [cancel],
                )
            }
            Question::Replace(preset) => dialog(
                "Replace the keys that you have chosen?",
                "Your own choices cannot be brought back afterwards.",
                [("Keep mine", Command::Cancel), ("Replace them", Command::Use(preset))],
            ),
            Question::Conflict { action, input } => {
                let others: Vec<_> = choices.conflicts(action, input).into_iter().map(words_for).collect();
                let [swap, take] = [OnConflict::Swap, OnConflict::Take].map(|way| choices.with(action, input, way));
                let details = match (&swap, &take) {
                    (Err(_), Err(cause)) => format!("It cannot be taken: {cause}."),
                    (_, Err(_)) => "The menus need that, so it can only be swapped.".into(),
                    (_, Ok(_)) => format!("If you take it, nothing does “{}”.", others.join("” or “")),
                };
                let swap = swap.map(|_| ("Swap them", Command::Bind(action, input, OnConflict::Swap)));
                let take = take.map(|_| ("Take it", Command::Bind(action, input, OnConflict::Take)));
                let question = format!("{} already does “{}”", label_of(action, input, keymap), others.join("” and “"));
                dialog(&question, &details, [swap, take, Ok(cancel)].into_iter().flatten())
            }
        };
        Some((widget, Command::Cancel))
    }

    /// Takes the key that was asked for. Escape cancels, and so does a press on the other device.
    fn intercept(&mut self, event: Event, access: Access<Command>) -> Option<Transition> {
        let (Event::AnyKey(input), Some(Question::WhichKey { action, device, .. })) = (event, &self.question) else {
            return None;
        };
        let input = match input {
            KeyOrButton::Key(Key::Control | Key::Super) if action.is_shortcut => return Some(Transition::Stay),
            KeyOrButton::Key(key) if action.is_shortcut => access.frame.keymap().labels.as_shortcut(key).into(),
            input => input,
        };
        let action = *action;
        if Device::of(input) != *device || (input == Key::Escape.into() && action != ESCAPE) {
            return Some(self.obey(Command::Cancel, access));
        } else if access.services.settings.keys.conflicts(action, input).is_empty() {
            return Some(self.obey(Command::Bind(action, input, OnConflict::Take), access));
        }
        self.question = Some(Question::Conflict { action, input });
        Some(Transition::Stay)
    }

    fn obey(&mut self, command: Command, Access { selected, services, frame }: Access<Command>) -> Transition {
        let mut choices = services.settings.keys.clone();
        let was_asked = self.question.take().is_some();
        match command {
            Command::Back => return Transition::Back(None),
            Command::Cancel => return Transition::Stay,
            Command::Change(action, device) => {
                match choices.is_fixed(action, device) {
                    true => frame.notify("This is fixed by settings.toml"),
                    false => {
                        self.question = Some(Question::WhichKey { action, device, until: frame.now() + TIME_TO_PRESS })
                    }
                }
                return Transition::Stay;
            }
            Command::Use(preset) if choices.has_choices() && !was_asked => {
                self.question = Some(Question::Replace(preset));
                return Transition::Stay;
            }
            Command::Use(Preset::Defaults) => choices.go_back_to_defaults(),
            Command::Use(Preset::LeftHand) => choices.choose_left_hand(),
            Command::Reset => {
                let Some(Command::Change(action, device)) = selected.filter(|_| !was_asked) else {
                    return Transition::Stay;
                };
                choices = choices.with_default_for(action, device);
            }
            Command::Bind(action, input, on_conflict) => match choices.with(action, input, on_conflict) {
                Ok(changed) => choices = changed,
                Err(cause) => frame.notify(cause),
            },
        }
        services.speaker.play(Sound::Pass { in_a_row: 0, perfect: false });
        services.settings.use_keys(choices, &services.jobs, frame);
        Transition::Stay
    }

    fn info(&self) -> Info {
        Info { wants_any_key: matches!(self.question, Some(Question::WhichKey { .. })), ..Info::default() }
    }

    fn update(&mut self, Access { frame, .. }: Access<Command>) {
        if let Some(Question::WhichKey { until, .. }) = self.question {
            self.question.take_if(|_| frame.now() >= until);
            frame.report_busy();
        }
        frame.report_still();
    }
}
