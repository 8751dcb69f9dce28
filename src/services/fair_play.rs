//! Whether a run may set a record. Whatever gives the player more time makes it practice.

use crate::frame::{Action, Frame, actions};
use crate::time::GameClock;

/// A few stalls may happen to anyone. More frames over the clamp than this are slow motion.
const MOST_STALLS: u32 = 10;
/// Each pause is time to think. More than this many make a run a string of separate moves.
const MOST_PAUSES: u32 = 3;

/// The actions that would spoil a run: those of the loop, and one of the game's own.
pub const fn waiting_for_a_pause(own: Action) -> [Action; 6] {
    [actions::STRATEGY, actions::CAP, actions::LAG, actions::STALL, actions::FASTER, own]
}

/// Why a run is practice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Practice {
    SlowMotion,
    SingleSteps,
    Stalls,
    Overload,
    Pauses,
}

impl Practice {
    pub fn cause(self) -> &'static str {
        match self {
            Self::SlowMotion => "slow motion",
            Self::SingleSteps => "single steps",
            Self::Stalls => "too many stalls",
            Self::Pauses => "too many pauses",
            Self::Overload => "the game slowed down",
        }
    }
}

#[derive(Default)]
pub struct FairPlay {
    /// The first reason that there was.
    pub practice: Option<Practice>,
    /// What would make the run practice if it stepped in this frame.
    in_this_frame: Option<Practice>,
    stalls: u32,
    pauses: u32,
    was_paused: bool,
}

impl FairPlay {
    pub fn frame_start(&mut self, frame: &Frame, running: bool) {
        let clock = frame.clock();
        let stalled = clock.frame_time() > GameClock::DEFAULT_MAX_DELTA && !clock.game_delta().is_zero();
        self.stalls += u32::from(running && stalled);
        self.pauses += u32::from(running && clock.is_paused() && !self.was_paused);
        self.was_paused = clock.is_paused();
        let reasons = [
            (clock.scale() < 1.0, Practice::SlowMotion),
            (frame.single_steps() > 0, Practice::SingleSteps),
            (self.stalls > MOST_STALLS, Practice::Stalls),
            (self.pauses > MOST_PAUSES, Practice::Pauses),
        ];
        self.in_this_frame = reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason));
    }

    /// The run has moved on by a step.
    pub fn step(&mut self) {
        self.practice = self.practice.or(self.in_this_frame);
    }

    pub fn frame_end(&mut self, frame: &Frame, running: bool) {
        if running && frame.overloaded() {
            self.practice.get_or_insert(Practice::Overload);
        }
    }
}
