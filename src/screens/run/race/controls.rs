//! The race's keys, as the help and the hint line list them.

use super::Origin;
use crate::frame::commands::{ESCAPE, HELP_CONTROL};
use crate::frame::{Action, Control, Key, PadButton};
use crate::screens::run::commands;
use crate::screens::run::kind::Phase;
use crate::ui::screen_keys::{NEXT_COURSE, NEXT_COURSE_CONTROL, RETRY_CONTROL, RETRY_TOO_CONTROL, SHARE_CONTROL};
use crate::ui::{flight_keys, menu};
use crate::world::RaceRules;

pub(super) const COURSES: Action = Action::new("courses", Key::Space).on_pad(PadButton::North);

pub(super) const COURSES_CONTROL: Control = Control::new(&[COURSES], "all courses");
pub const START_CONTROLS: &[Control] = &[
    flight_keys::STEER,
    flight_keys::ROTATE,
    flight_keys::SCALE,
    flight_keys::SKEW,
    flight_keys::FINE_WORK,
    NEXT_COURSE_CONTROL.hinted("next"),
    COURSES_CONTROL.hinted("courses"),
    RETRY_CONTROL.unhinted(),
    RETRY_TOO_CONTROL,
];
const fn running_controls(scale: Control) -> [Control; 8] {
    use flight_keys::{FINE_WORK, ROTATE, SKEW, STEER};
    [STEER, ROTATE, scale, SKEW, FINE_WORK, RETRY_CONTROL, RETRY_TOO_CONTROL, NEXT_COURSE_CONTROL]
}
pub const RUNNING_CONTROLS: &[Control] = &running_controls(flight_keys::SCALE);
const RUNNING_CONTROLS_OF_RULES_2: &[Control] = &running_controls(flight_keys::SCALE.hinted("size: bigger is faster"));
pub const RESULT_CONTROLS: &[Control] = &[
    menu::MOVE_CONTROL,
    menu::CHOOSE_CONTROL,
    RETRY_CONTROL,
    RETRY_TOO_CONTROL,
    NEXT_COURSE_CONTROL.hinted("next"),
    COURSES_CONTROL,
    commands::WATCH_CONTROL,
    commands::SAVE_REPLAY_CONTROL,
    commands::SAVE_CLIP_CONTROL,
    SHARE_CONTROL,
    commands::HOME_CONTROL,
];

pub fn pause_controls() -> Vec<Control> {
    commands::pause_controls(&[NEXT_COURSE_CONTROL, COURSES_CONTROL])
}

pub(super) const BACK_TO_EDITOR_HINTS: &[Control] = &[Control::new(&[ESCAPE], "").hinted("edit"), HELP_CONTROL];

pub(super) fn in_phase(phase: Phase, paused: bool, rules: RaceRules, origin: Origin) -> Vec<Control> {
    let mut controls: Vec<_> = match phase {
        Phase::AtStart => START_CONTROLS.into(),
        Phase::Running if paused => pause_controls(),
        Phase::Running if rules == RaceRules::V1 => RUNNING_CONTROLS.into(),
        Phase::Running => RUNNING_CONTROLS_OF_RULES_2.into(),
        Phase::Over => RESULT_CONTROLS.into(),
    };
    // A test flight leads nowhere but back to the editor.
    if let Origin::Editor { .. } = origin {
        controls.retain(|control| !matches!(control.actions, [NEXT_COURSE | COURSES]));
    }
    controls
}
