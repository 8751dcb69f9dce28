//! Makes up the moves for a section of music.
//!
//! A motif of one or two bars is followed by its opposite, which brings the ship home, and so the two draw a closed
//! figure. That is a phrase. A phrase is stated, answered by its mirror image, varied, and answered again.

mod motif;
#[cfg(test)]
mod tests;
mod twists;

use super::{Difficulty, HalfBeats, MoveSpec, WallSpacing};
use crate::geometry::{CENTRE, Pose, Random};
use crate::world::Buttons;
use crate::world::keys_needed::Axis;
use motif::{Brief, Figure, Motif, direction};
use std::ops::Range;

/// Every phrase starts and ends in this pose, which leaves the ship room to double its size.
pub const HOME: Pose = Pose { position: CENTRE, rotation: 0.0, scale: 2.0, skew_x: 0.0, skew_y: 0.0 };
/// A motif has two bars, unless one lasts longer than this many seconds.
const LONG_BAR: f64 = 2.3;

/// What the choreographer hears in a section. The lists have one entry for each half beat.
#[derive(Clone, Debug)]
pub struct Passage {
    pub half_beats: HalfBeats,
    /// How strongly a note starts. A usual beat has 1.
    pub accents: Vec<f32>,
    /// In decibels.
    pub loudness: Vec<f32>,
    pub beats_per_bar: usize,
    pub swings: bool,
    /// A much louder section follows, so this one ends with a held breath.
    pub leads_to_a_drop: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub difficulty: Difficulty,
    pub changes_per_second: f64,
    pub seed: u64,
}

impl Style {
    /// `energy` goes from 0 for the quietest music to 1 for the loudest.
    pub fn new(difficulty: Difficulty, energy: f64, seed: u64) -> Self {
        let [quiet, loud] = [[0.55, 1.15], [0.8, 1.7], [1.25, 2.7]][difficulty as usize];
        Self { difficulty, changes_per_second: quiet + (loud - quiet) * energy, seed }
    }
}

/// Swaps the two keys of each of these axes.
fn reversed(keys: Buttons, axes: &[Axis]) -> Buttons {
    let pairs = axes.iter().map(|axis| axis.both_buttons()).filter(|&pair| keys.has(pair));
    pairs.fold(keys, |keys, pair| keys ^ pair)
}

impl Passage {
    /// The stretches in which the music plays, each from a bar line on.
    fn audible_spans(&self) -> Vec<Range<usize>> {
        let (mut spans, mut start) = (Vec::new(), 0_usize);
        for run in self.half_beats.silent.chunk_by(|one, other| one == other) {
            let end = start + run.len();
            // The last keys are let go on a beat that can still be heard.
            let last = if end < self.half_beats.count() { end.saturating_sub(2) } else { end };
            spans.extend((!run[0]).then(|| start.next_multiple_of(2 * self.beats_per_bar)..last));
            start = end;
        }
        spans
    }

    /// The accents of a motif with this many half beats, as they are on average over the passage.
    fn accents_folded_to(&self, length: usize) -> Vec<f32> {
        let period = length.next_multiple_of(2 * self.beats_per_bar);
        let mean = |index: usize| {
            let accents = self.accents.iter().skip(index).step_by(period);
            accents.clone().map(|accent| accent.min(1.5)).sum::<f32>() / accents.count().max(1) as f32
        };
        (0..length).map(mean).collect()
    }

    /// The moves for this passage. They are made up for the `model`, which is the section in which the same music was
    /// first heard, so that music that returns brings its moves back.
    pub fn moves(&self, model: &Self, style: Style) -> Vec<MoveSpec> {
        let (bar, times) = (2 * self.beats_per_bar, &model.half_beats);
        let half_beat = times.seconds(0..times.count()) / times.count() as f64;
        let usual_length = if half_beat * bar as f64 > LONG_BAR { bar } else { 2 * bar };
        let mut keys = vec![Buttons::NONE; self.half_beats.count()];
        let mut number = 0;
        for Range { mut start, end } in self.audible_spans() {
            while end >= start + 4 {
                let length = usual_length.min((end - start) / 4 * 2);
                let is_last = start + 2 * length + 4 > keys.len();
                // The variation keeps the figure, and every third pair of phrases brings another.
                let (pair, is_answer) = (number / 2 % 3, number % 2 == 1);
                let brief = Brief {
                    accents: model.accents_folded_to(length),
                    half_beat,
                    figure: Figure::numbered(style.seed.wrapping_add(pair / 2 * 3)),
                    final_rest: if is_last && self.leads_to_a_drop { (length / 4 * 2).min(bar) } else { 0 },
                    style: Style { seed: style.seed.wrapping_add(pair << 32), ..style },
                };
                let mut motif = Motif::invent(&brief);
                let heard = start % times.count().max(1);
                twists::add(&mut motif, &brief, model, heard..(heard + 2 * length).min(times.count()), number);
                let mirror: &[Axis] = if is_answer { &[Axis::X, Axis::Turn, Axis::LeanX, Axis::LeanY] } else { &[] };
                for (index, held) in motif.half_beats().enumerate() {
                    keys[start + index] = reversed(held, mirror);
                    keys[start + length + index] = reversed(keys[start + index], &Axis::ALL);
                }
                (start, number) = (start + 2 * length, number + 1);
            }
        }
        // Where the tempo drifts, a phrase does not end exactly where it began.
        self.half_beats.mend(&mut keys, HOME, &mut Vec::new());
        self.half_beats.moves(&keys, HOME)
    }

    /// Single walls with time to spare, for music that has no beat to keep. Its beats are seconds.
    pub fn relaxed_moves(&self, style: Style) -> Vec<MoveSpec> {
        let length = (4.5 / style.changes_per_second.sqrt()).round().clamp(3.0, 6.0) as usize;
        let (mut random, mut moves, mut pending) = (Random::new(style.seed), Vec::new(), Vec::new());
        for silent in self.half_beats.silent.chunks(2 * length) {
            let rest = MoveSpec::rest(silent.len() as f64 / 2.0);
            if silent.len() < 4 || silent.contains(&true) {
                moves.push(rest);
                continue;
            }
            if pending.is_empty() {
                // Two moves and their opposites go round a parallelogram.
                let twists = [Buttons::NONE, Buttons::CLOCKWISE, Buttons::SHRINK, Buttons::SKEW_X_UP];
                let twist = random.pick(&twists[..1 << style.difficulty as usize]);
                let first = random.between(0.0, 8.0) as i32;
                let pair = [direction(first), direction(first + random.pick(&[-2, 2])) | twist];
                pending = [pair.map(|keys| reversed(keys, &Axis::ALL)), pair].concat();
            }
            let keys = pending.pop().unwrap_or_default();
            moves.push(MoveSpec { keys, beats: 0.5, walls: WallSpacing::One(rest.beats), from: None });
        }
        moves.iter_mut().take(1).for_each(|first| first.from = Some(HOME));
        moves
    }
}
