//! Where a run of Rush or the race stands, and what follows from that for the loop and the menus.

use super::run_menus::PauseMenu;
use crate::files::replay::RecordedRun;
use crate::frame::actions::{BACK_HINTS, RUN_HINTS};
use crate::frame::{Action, Frame, Needs, Timing};
use crate::time::Rate;
use crate::ui::effects::Effects;
use crate::ui::menu::Menu;
use std::time::Duration;

/// The end of a run is left in sight for this long. Keys that were meant for the run end meanwhile.
const RESULT_DELAY: Duration = Duration::from_millis(700);
/// Nothing moves before a run's first key, so the frames and the music stop after this long. Until
/// then they go on, so that a quick retry finds the loop still in step with the display.
const START_STAYS_AWAKE: Duration = Duration::from_secs(4);

/// `T` is what a result is compared with.
pub enum Phase<T> {
    /// The run starts with the first key.
    AtStart,
    Running,
    Over(Box<Ending<T>>),
}

pub struct Ending<T> {
    /// What there was to beat, before this run was counted.
    pub before: T,
    /// Missing only if the run outlasted what a replay can hold.
    pub recorded: Option<RecordedRun>,
    pub menu: Menu,
    result_appears: Duration,
}

impl<T> Ending<T> {
    pub fn shows_result(&self, effects: &Effects) -> bool {
        effects.time() >= self.result_appears
    }
}

impl<T> Phase<T> {
    /// For a run that has just ended.
    pub fn over(before: T, recorded: Option<RecordedRun>, menu: Menu, effects: &Effects) -> Self {
        Self::Over(Box::new(Ending { before, recorded, menu, result_appears: effects.time() + RESULT_DELAY }))
    }

    pub fn is_running(&self) -> bool {
        matches!(self, Self::Running)
    }

    pub fn is_still(&self, effects: &Effects) -> bool {
        match self {
            Self::AtStart => effects.time() >= START_STAYS_AWAKE,
            Self::Running => false,
            Self::Over(ending) => ending.shows_result(effects) && effects.are_over(),
        }
    }

    pub fn recorded(&self) -> Option<&RecordedRun> {
        if let Self::Over(ending) = self { ending.recorded.as_ref() } else { None }
    }

    /// `waiting` are the actions that wait for a pause during the run.
    pub fn needs(&self, scene: Action, tick_rate: Rate, waiting: &'static [Action], effects: &Effects) -> Needs {
        Needs {
            scene: Some(scene),
            timing: Some(Timing { tick_rate, ..Timing::DEFAULT }),
            protected_run: self.is_running().then_some(waiting),
            shared_hints: if self.is_running() { RUN_HINTS } else { BACK_HINTS },
            game_look: true,
            still: self.is_still(effects),
            ..Needs::default()
        }
    }

    /// The menu that is on the screen, if one is.
    pub fn menu<'a>(&'a mut self, pause: &'a mut PauseMenu, effects: &Effects, frame: &Frame) -> Option<&'a mut Menu> {
        match self {
            Self::Running if frame.shows_pause_menu() => Some(&mut pause.0),
            Self::Over(ending) if ending.shows_result(effects) => Some(&mut ending.menu),
            _ => None,
        }
    }
}
