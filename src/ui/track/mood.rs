//! How a song's tunnel changes from its start to its end: a break is dark and still, the drop after it opens the tunnel
//! out, and from the last drop on the set piece appears.

use crate::files::track::Staged;

/// A part whose music is less full than this is a break, unless it is the first or the last.
const QUIETEST_VERSE: f64 = 0.29;

/// All but `travelled` go from 0 to 1.
pub struct Mood {
    /// The beats for which the tunnel has moved, which leaves out those of breaks.
    pub travelled: f64,
    pub energy: f64,
    pub darkness: f64,
    pub openness: f64,
    /// How far the set piece has got, from its first sign to the end of the song.
    pub finale: f64,
}

impl Mood {
    pub fn of(staged: &Staged, beat: f64) -> Self {
        let (parts, part) = (&staged.track.parts, staged.track.part_at(beat));
        let is_break = |part: usize| part > 0 && part + 1 < parts.len() && staged.energy(part) < QUIETEST_VERSE;
        let is_open = |part: usize| !is_break(part) && (0..part).any(is_break);
        // A change takes two beats, so that it is no flash.
        let eased = |value: &dyn Fn(usize) -> f64| {
            let [before, now] = [part.saturating_sub(1), part].map(value);
            before + (now - before) * ((beat - parts[part].beats.start) / 2.0).clamp(0.0, 1.0)
        };
        let breaks = (0..=part).filter(|&part| is_break(part)).map(|part| &parts[part].beats);
        let last_drop = (0..parts.len()).rfind(|&part| is_break(part)).map_or(parts.len() - 1, |part| part + 1);
        // In a long song, the set piece waits for the last 24 bars.
        let finale_start = parts[last_drop].beats.start.max(staged.track.beats() - 96.0);
        Self {
            travelled: beat - breaks.map(|beats| beats.end.min(beat) - beats.start).sum::<f64>(),
            energy: eased(&|part| staged.energy(part)),
            darkness: eased(&|part| is_break(part).into()),
            openness: eased(&|part| is_open(part).into()),
            finale: ((beat - finale_start) / (staged.track.beats() - finale_start)).clamp(0.0, 1.0),
        }
    }
}
