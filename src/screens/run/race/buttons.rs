//! The buttons that the race adds to the pause menu, and those of its result.

use super::controls::COURSES;
use super::{Origin, RaceCommand};
use crate::frame::commands::ESCAPE;
use crate::screens::run::commands::{Command, SAVE_CLIP, SAVE_REPLAY, WATCH_RUN};
use crate::ui::menu::{Button, CHOOSE, button};
use crate::ui::screen_keys::{RETRY, SHARE};

type RaceButton = Button<Command<RaceCommand>>;

/// What a finished run has earned the player.
pub struct ResultOffers {
    pub has_ending: bool,
    pub has_medal: bool,
    pub can_share: bool,
}

pub fn in_pause(origin: Origin) -> Vec<RaceButton> {
    match origin {
        Origin::List { .. } => vec![to_courses()],
        Origin::Editor { .. } => vec![button("Edit", Command::Own(RaceCommand::Onward), ESCAPE)],
    }
}

/// The first is the one that is chosen when the result appears.
pub fn on_result(origin: Origin, offers: ResultOffers) -> Vec<RaceButton> {
    let again = button("Again", Command::Retry, RETRY);
    let next = button("Next course", Command::Own(RaceCommand::NextInGrid), CHOOSE);
    let onward = |label| button(label, Command::Own(RaceCommand::Onward), CHOOSE);
    let mut buttons = match origin {
        Origin::Editor { .. } => vec![onward("Edit"), again],
        _ if offers.has_ending => vec![onward("The ending"), again],
        _ if offers.has_medal => vec![next, again],
        _ => vec![again, next],
    };
    if offers.can_share {
        buttons.push(button("Share", Command::Own(RaceCommand::Share), SHARE));
    }
    buttons.push(button("Watch", Command::Watch, WATCH_RUN));
    if let Origin::List { .. } = origin {
        buttons.push(to_courses());
        buttons.push(button("Save replay", Command::SaveReplay, SAVE_REPLAY));
    }
    buttons.push(button("Save clip", Command::SaveClip, SAVE_CLIP));
    buttons
}

fn to_courses() -> RaceButton {
    button("Courses", Command::Own(RaceCommand::ShowCourses), COURSES)
}
