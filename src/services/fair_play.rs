//! Decides whether a run may set a record. Anything that gives the player more time makes the run practice.

use crate::files::replay::Recording;
use crate::frame::Frame;
use crate::time::GameClock;

/// A run becomes practice if more than this many frames exceed `GameClock::DEFAULT_MAX_DELTA`.
const MOST_STALLS: u32 = 10;
/// Each pause is time to think. More than this many make a run a string of separate moves.
const MOST_PAUSES: u32 = 3;

#[derive(Default)]
pub struct FairPlay {
    why_practice: Option<&'static str>,
    /// An assisted run still counts, but among records of its own.
    pub is_assisted: bool,
    /// The keys come from a script, so the run is not the player's own.
    pub is_scripted: bool,
    stalls: u32,
    pauses: u32,
    was_paused: bool,
}

impl FairPlay {
    /// The state of a run that is practice from its start.
    pub fn practising() -> Self {
        Self { why_practice: Some("only a part was flown"), ..Self::default() }
    }

    pub fn is_practice(&self) -> bool {
        self.why_practice.is_some()
    }

    /// Why the run sets no record and wins no medal, in words for the player. `None` means that it counts.
    pub fn why_no_record(&self) -> Option<String> {
        let scripted = self.is_scripted.then(|| "scripted keys - no record".into());
        self.why_practice.map(|reason| format!("practice - {reason}")).or(scripted)
    }

    /// Pauses count only once the run `has_met_a_wall`, since before that they give the player no advantage.
    pub fn count_stalls_and_pauses(&mut self, frame: &Frame, is_running: bool, has_met_a_wall: bool) {
        let clock = frame.clock();
        let stalled = clock.frame_time() > GameClock::DEFAULT_MAX_DELTA && !clock.game_delta().is_zero();
        self.stalls += u32::from(is_running && stalled);
        self.pauses += u32::from(is_running && has_met_a_wall && clock.is_paused() && !self.was_paused);
        self.was_paused = clock.is_paused();
    }

    /// Call this after a frame in which the run has moved on. If the run has become practice, its replay is marked.
    /// `game_speed` is the speed that the assist has set, which does not count as slow motion.
    pub fn judge(&mut self, frame: &Frame, game_speed: f64, recording: &mut Recording) {
        let reasons = [
            (frame.clock().scale() < game_speed, "slow motion"),
            (self.stalls > MOST_STALLS, "too many stalls"),
            (self.pauses > MOST_PAUSES, "too many pauses"),
            (frame.overloaded(), "the game slowed down"),
        ];
        if let Some((_, reason)) = reasons.into_iter().find(|(holds, _)| *holds) {
            self.why_practice.get_or_insert(reason);
            recording.mark_as_practice();
        }
    }
}
