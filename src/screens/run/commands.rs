//! The keys, buttons and commands of a run.

use crate::canvas::Color;
use crate::frame::commands::PAUSE;
use crate::frame::{Action, Binding, Control, HowToPlay, Key, Keymap, controls_of};
use crate::screens::run::ESCAPE;
use crate::screens::{Ending, Practice, ReplaySource};
use crate::ui::flight_keys::{FINE_WORK, ROTATE, SCALE, SKEW, STEER};
use crate::ui::screen_keys::{RETRY_CONTROL, RETRY_TOO_CONTROL, SETTINGS_CONTROL, WATCH_RUN};
use crate::ui::widgets::{CHOOSE, CHOOSE_CONTROL, MOVE_CONTROL, Widget, button, keyed_chip};
use crate::world::Buttons;
use Stage::{Finished, Paused, Running, Start};

pub const SHOW_ASSISTS: Action = Action::new("assists", Key::F2);
const HOME: Action = Action::new("home", Key::H);
const SAVE_REPLAY: Action = Action::new("save-run", Key::X);
const SAVE_CLIP: Action = Action::new("save-clip", Key::B);

/// The run screen carries out the first group of commands, and passes the others to the run.
#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Pause,
    Resume,
    Settings,
    Assists,
    Home,
    Studio,
    ChooseSeed,
    ShowEnding(Ending),
    Watch,
    SaveReplay,
    SaveClip,
    Leave,

    Retry,
    /// Goes on to the next track, course or seed.
    Next,
    /// Goes to the course with this index in the library.
    GoTo(usize),
    ShowList,
    OfferPractice,
    /// With `None`, the whole track is played for a record again.
    Practise(Option<Practice>),
    Share,
    WatchBest,
}

/// A button's label and its command.
pub type Button = (&'static str, Command);

/// Each stage of a run has keys of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Start,
    Running,
    Paused,
    Finished,
}

pub const ALWAYS: &[Stage] = &[Start, Running, Paused, Finished];
pub const AT_REST: &[Stage] = &[Start, Paused, Finished];
pub const IN_FLIGHT: &[Stage] = &[Start, Running, Paused];

/// A key, the stages in which it works, and the stages in which the hint line shows it.
pub struct RunKey(pub Binding<Command>, pub &'static [Stage], pub &'static [Stage]);

const MENU_AND_SHIP_KEYS: &[RunKey] = &[
    RunKey(MOVE_CONTROL.held(), &[Paused, Finished], ALWAYS),
    RunKey(CHOOSE_CONTROL.held(), &[Paused, Finished], ALWAYS),
    // The help pauses the run, and must still list the ship's keys then.
    RunKey(STEER.held(), IN_FLIGHT, &[Start, Running]),
    RunKey(ROTATE.held(), IN_FLIGHT, &[Start, Running]),
    RunKey(SCALE.held(), IN_FLIGHT, &[Start, Running]),
    RunKey(SKEW.held(), IN_FLIGHT, &[Start, Running]),
    RunKey(FINE_WORK.held(), IN_FLIGHT, &[]),
];

const SHARED_KEYS: &[RunKey] = &[
    RunKey(Control::new(&[PAUSE], "pause").does(&[Command::Pause]), &[Running], &[]),
    RunKey(Control::new(&[PAUSE], "resume").does(&[Command::Resume]), &[Paused], &[]),
    RunKey(RETRY_CONTROL.does(&[Command::Retry]), ALWAYS, &[Running, Paused, Finished]),
    RunKey(RETRY_TOO_CONTROL.does(&[Command::Retry]), ALWAYS, &[]),
    RunKey(Control::new(&[WATCH_RUN], "watch the finished run").does(&[Command::Watch]), &[Finished], &[]),
    RunKey(Control::new(&[SAVE_REPLAY], "save the run as a replay").does(&[Command::SaveReplay]), &[Finished], &[]),
    RunKey(Control::new(&[SAVE_CLIP], "save its last 15 s as a GIF").does(&[Command::SaveClip]), &[Finished], &[]),
    RunKey(SETTINGS_CONTROL.hinted("settings").does(&[Command::Settings]), AT_REST, &[Finished]),
    RunKey(Control::new(&[SHOW_ASSISTS], "assists").does(&[Command::Assists]), AT_REST, &[]),
    RunKey(Control::new(&[HOME], "home").hinted("home").does(&[Command::Home]), &[Paused, Finished], ALWAYS),
];

/// What is the same in every run of one kind.
pub struct Kind {
    /// The heading of its keys in the settings.
    pub title: &'static str,
    /// The word for it in the names of saved files.
    pub file_word: &'static str,
    pub replay_source: ReplaySource,
    pub how_to_play: HowToPlay,
    /// The label of the button that leads to its list.
    pub list: &'static str,
    pub own_keys: &'static [RunKey],
    /// A run is long and cannot be made up for, so the key for retry must be held while it is under way.
    pub guards_retry: bool,
    /// The ship's buttons that its world has no use for.
    pub unused_buttons: Buttons,
    /// Each key counts from the tick at which it arrived, and not from the first tick of its frame.
    pub uses_key_timestamps: bool,
    /// The run can end early, so the assist `no-failing` applies to it.
    pub can_fail: bool,
}

impl Kind {
    /// Several actions share one button of the gamepad, and the first of them gets it. Before the start there is
    /// nothing to retry, so the run's own keys come first then.
    pub fn bindings(&self, stage: Stage) -> Vec<Binding<Command>> {
        let (first, second) = if stage == Start { (self.own_keys, SHARED_KEYS) } else { (SHARED_KEYS, self.own_keys) };
        let keys = MENU_AND_SHIP_KEYS.iter().chain(first).chain(second).filter(|key| key.1.contains(&stage));
        let binding = |&RunKey(binding, _, hinted): &RunKey| match hinted.contains(&stage) {
            true => binding,
            false => Binding { control: binding.control.unhinted(), ..binding },
        };
        keys.map(binding).collect()
    }

    /// The name of the key that gives `command`, if there is one.
    fn key_for(&self, command: Command, look: ButtonLook) -> Option<String> {
        let bindings = self.bindings(look.stage);
        let own = bindings.iter().find(|binding| binding.commands == [command]).map(|binding| binding.control.actions);
        let actions = if command == Command::Resume { &[ESCAPE] } else { own.unwrap_or_default() };
        Some(look.keymap.label_on_screen(actions, &controls_of(&bindings))).filter(|key| !key.is_empty())
    }

    /// A small button for the pointer, which names the key that does the same.
    pub fn chip<'a>(&self, (words, command): Button, look: ButtonLook) -> Widget<'a, Command> {
        keyed_chip(words, self.key_for(command, look).unwrap_or_default(), command)
    }

    /// A large button, which names the key that does the same, or else the key that chooses it.
    pub fn button<'a>(&self, (words, command): Button, look: ButtonLook) -> Widget<'a, Command> {
        let key =
            self.key_for(command, look).or((look.selected == Some(command)).then(|| look.keymap.label(&[CHOOSE])));
        button(words, key.unwrap_or(" ".into()), command, look.color)
    }
}

#[derive(Clone, Copy)]
pub struct ButtonLook<'a> {
    pub stage: Stage,
    pub selected: Option<Command>,
    pub color: Color,
    pub keymap: &'a Keymap,
}
