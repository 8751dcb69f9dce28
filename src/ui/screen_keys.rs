//! The keys that more than one screen has.

use super::flight_keys;
use crate::frame::commands::{ESCAPE, HELP_CONTROL, PAUSE};
use crate::frame::{Action, Control, Key, PadButton};

pub const FLY: Action = Action::new("fly", Key::Digit1);
pub const RACE: Action = Action::new("race", Key::Digit2);
pub const LAB: Action = Action::new("lab", Key::Digit3);
pub const SWARM: Action = Action::new("swarm", Key::Digit4);
pub const ENDLESS: Action = Action::new("rush", Key::Digit5);
pub const REPLAY: Action = Action::new("replay", Key::Digit6);

pub const SCENES_CONTROL: Control =
    Control::new(&[FLY, RACE, LAB, SWARM, ENDLESS], "home, race, lab, swarm, Endless").hinted("screens");
/// This control exists only in a game that was started with a replay.
pub const REPLAY_CONTROL: Control = Control::new(&[REPLAY], "back to the replay").hinted("replay");

pub const RETRY: Action = Action::new("retry", Key::R).on_pad(PadButton::North);
pub const SETTINGS: Action = Action::new("settings", Key::O).on_pad(PadButton::North);
pub const OPEN_FILE: Action = Action::shortcut("open-file", Key::O);
pub const WATCH_RUN: Action = Action::new("watch-run", Key::J);
pub const NEXT_COURSE: Action = Action::new("next-course", Key::Tab);
pub const SHARE: Action = Action::new("share-course", Key::U);

pub const SHARE_CONTROL: Control = Control::new(&[SHARE], "share your course in one file");
pub const RETRY_CONTROL: Control = Control::new(&[RETRY], "retry").hinted("retry");
pub const RETRY_TOO_CONTROL: Control = Control::new(&[flight_keys::RESET], "retry, too");
pub const SETTINGS_CONTROL: Control = Control::new(&[SETTINGS], "settings");
pub const OPEN_FILE_CONTROL: Control = Control::new(&[OPEN_FILE], "open a file");
pub const NEXT_COURSE_CONTROL: Control = Control::new(&[NEXT_COURSE], "next course; with Shift, back");

pub const PAUSE_HINT: Control = Control::new(&[PAUSE], "").hinted("pause");
/// The end of the hint line on a screen that is watched, in a run, and in a menu.
pub const PAUSE_HINTS: &[Control] = &[PAUSE_HINT, HELP_CONTROL];
pub const RUN_HINTS: &[Control] = &[Control::new(&[ESCAPE], "").hinted("pause")];
pub const BACK_HINTS: &[Control] = &[Control::new(&[ESCAPE], "").hinted("back"), HELP_CONTROL];
pub const PAUSED_HINTS: &[Control] = &[Control::new(&[ESCAPE], "").hinted("resume"), HELP_CONTROL];
