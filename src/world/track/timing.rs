//! Measures how early or late each change of keys was. It has no say in how a wall is judged.

use super::Track;
use crate::world::Buttons;

/// A key that changes further than this many ticks from a change was not meant for it.
const WINDOW: i64 = 60;

#[derive(Clone, Debug)]
pub struct ChangeTimer {
    /// An index into the track's changes.
    next_change: usize,
    held: Buttons,
    /// The tick on which each button last went down or up.
    changed_on: [i64; Buttons::COUNT],
}

impl ChangeTimer {
    /// For the changes from `beat` on.
    pub fn starting_on(beat: f64, track: &Track) -> Self {
        // The first key of a run is its beat 0, and so cannot be early or late.
        let next_change = track.changes.partition_point(|change| change.beat < beat || change.beat == 0.0);
        Self { next_change, held: Buttons::NONE, changed_on: [i32::MIN.into(); Buttons::COUNT] }
    }

    /// Takes the buttons of the step that starts on `tick`. Once a change is both due and made, it
    /// gives the ticks by which its worst key was late.
    pub fn observe(&mut self, track: &Track, tick: i64, buttons: Buttons) -> Option<i64> {
        for place in (self.held ^ buttons).places() {
            self.changed_on[place] = tick;
        }
        self.held = buttons;

        let change = track.changes.get(self.next_change)?;
        let (due, concerned) = (track.tempo.tick_of(change.beat), change.before ^ change.after);
        let is_made = buttons & concerned == change.after & concerned;
        if tick < due || (!is_made && tick < due + WINDOW) {
            return None;
        }
        self.next_change += 1;
        let late_by = concerned.places().map(|key| self.changed_on[key] - due).max_by_key(|ticks| ticks.abs())?;
        (is_made && late_by.abs() <= WINDOW).then_some(late_by)
    }
}
