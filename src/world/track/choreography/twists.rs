//! Adds the keys that change the ship's shape to a motif. A swell grows the ship, a fill turns it, and a swing leans it.

use super::Passage;
use super::motif::{Brief, Motif};
use crate::world::Buttons;
use crate::world::track::Difficulty;
use std::ops::Range;

/// The opposite of each follows in the second half of the phrase.
const TWISTS: [Buttons; 4] = [Buttons::CLOCKWISE, Buttons::GROW, Buttons::SKEW_X_UP, Buttons::SKEW_Y_UP];
/// In this many seconds the ship reaches its largest size, and nearly its greatest lean.
const LONGEST_TWIST: f64 = 1.0;
/// A phrase swells if its last quarter is this many decibels louder than its first.
const SWELL: f32 = 3.0;
/// A phrase ends in a fill if its last two beats have this many times its usual notes.
const FILL: f32 = 1.3;

fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len().max(1) as f32
}

/// The twist that the music of a phrase calls for, if any.
fn called_for(passage: &Passage, phrase: Range<usize>) -> Option<Buttons> {
    let (loudness, accents, quarter) =
        (&passage.loudness[phrase.clone()], &passage.accents[phrase.clone()], phrase.len() / 4);
    match () {
        _ if mean(&loudness[phrase.len() - quarter..]) > mean(&loudness[..quarter]) + SWELL => Some(Buttons::GROW),
        _ if mean(&accents[phrase.len().saturating_sub(4)..]) > FILL * mean(accents) => Some(Buttons::CLOCKWISE),
        _ => passage.swings.then_some(Buttons::SKEW_X_UP),
    }
}

/// `phrase` holds the half beats of the `passage` that the motif is for, and `number` counts the phrases before it.
pub fn add(Motif(strokes): &mut Motif, brief: &Brief, passage: &Passage, phrase: Range<usize>, number: u64) {
    let called_for = called_for(passage, phrase);
    let in_turn = (0..4).map(|index| TWISTS[((brief.style.seed % 4 + number / 2 + index) % 4) as usize]);
    let count = match brief.style.difficulty {
        Difficulty::Easy => 0,
        // The first statement and its answer are plain, unless the music asks for more.
        Difficulty::Normal => usize::from(called_for.is_some() || number >= 2),
        Difficulty::Hard => strokes.len().div_ceil(3).min(3),
    };
    let twists = called_for.into_iter().chain(in_turn.filter(|&twist| Some(twist) != called_for));
    let open = strokes.len() - usize::from(brief.final_rest > 0);
    // A turn is the hardest twist to time, so on Normal only every third pair of phrases has one.
    let may_turn = brief.style.difficulty == Difficulty::Hard || (number / 2).is_multiple_of(3);
    for twist in twists.filter(|&twist| may_turn || twist != Buttons::CLOCKWISE).take(count) {
        let has_room = |&index: &usize| {
            let seconds = strokes[index].length as f64 * brief.half_beat;
            !strokes[index].keys.has(Buttons::TWISTS) && (seconds <= LONGEST_TWIST || twist == Buttons::CLOCKWISE)
        };
        // A turn goes at the end, where a fill is. Any other twist goes where it has most time to show.
        let place = |&index: &usize| if twist == Buttons::CLOCKWISE { index } else { strokes[index].length };
        if let Some(index) = (0..open).filter(has_room).max_by_key(place) {
            strokes[index].keys = strokes[index].keys | twist;
        }
    }
}
