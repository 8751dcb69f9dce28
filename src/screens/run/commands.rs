//! The keys and commands that every kind of run has.

use crate::frame::{Action, Binding, Control, Key, command_for};
use crate::ui::flight_keys::{FINE_WORK, ROTATE, SCALE, SKEW, STEER};
use crate::ui::menu::{CHOOSE_CONTROL, MOVE_CONTROL};
use crate::ui::screen_keys::{RETRY_CONTROL, RETRY_TOO_CONTROL, SETTINGS_CONTROL, WATCH};

pub const HOME: Action = Action::new("home", Key::H);
pub const WATCH_RUN: Action = Action::new("watch-run", Key::J);
pub const SAVE_REPLAY: Action = Action::new("save-run", Key::X);
pub const SAVE_CLIP: Action = Action::new("save-clip", Key::B);

pub const HOME_CONTROL: Control = Control::new(&[HOME], "home");
/// The second is Enter, which the menu takes first. It works for a player who has bound it to another key.
pub const WATCH_CONTROL: Control = Control::new(&[WATCH_RUN, WATCH], "watch the finished run");
pub const SAVE_REPLAY_CONTROL: Control = Control::new(&[SAVE_REPLAY], "save the run as a replay");
pub const SAVE_CLIP_CONTROL: Control = Control::new(&[SAVE_CLIP], "save its last 15 s as a GIF");

#[derive(Clone, Copy)]
pub enum Command<Own> {
    Resume,
    Retry,
    Settings,
    Assists,
    Home,
    Watch,
    SaveReplay,
    SaveClip,
    /// One that only this kind of run has.
    Own(Own),
}

/// Which of these keys work at a given moment is for the run's controls to say.
pub fn shared<Own: Copy + 'static>(action: Action) -> Option<Command<Own>> {
    let bindings: [Binding<Command<Own>>; _] = [
        RETRY_CONTROL.does(&[Command::Retry]),
        RETRY_TOO_CONTROL.does(&[Command::Retry]),
        SETTINGS_CONTROL.does(&[Command::Settings]),
        super::ASSISTS_CONTROL.does(&[Command::Assists]),
        HOME_CONTROL.does(&[Command::Home]),
        WATCH_CONTROL.does(&[Command::Watch, Command::Watch]),
        SAVE_REPLAY_CONTROL.does(&[Command::SaveReplay]),
        SAVE_CLIP_CONTROL.does(&[Command::SaveClip]),
    ];
    command_for(action, &bindings)
}

/// The keys of a pause, with the run's own. The ship's are there for the help, and work for single steps.
pub fn pause_controls(own: &[Control]) -> Vec<Control> {
    let of_menu = [MOVE_CONTROL, CHOOSE_CONTROL, RETRY_CONTROL, RETRY_TOO_CONTROL, SETTINGS_CONTROL, HOME_CONTROL];
    let of_ship = [STEER, ROTATE, SCALE, SKEW, FINE_WORK].map(Control::unhinted);
    [&of_menu[..], &of_ship, own].concat()
}
