//! Invents a motif: a rhythm that follows the music's accents, and directions that draw half of a figure.

use super::{HOME, Style, reversed};
use crate::geometry::Random;
use crate::world::Buttons;
use crate::world::keys_needed::Axis;
use crate::world::track::{Difficulty, flown};
use glam::DVec2;

/// A phrase stays this near to the middle of the field.
const REACH: DVec2 = DVec2::new(520.0, 275.0);
const CANDIDATES: usize = 400;
/// Keys change between two beats only where a note starts at least this strongly.
const WEAKEST_OFF_BEAT: f32 = 0.45;

/// The chance that a novice misses a corner of 0°, 45°, 90°, 135° and 180°. These are estimates from the judge's
/// timing windows and a timing error of 50 ms.
const CORNER_RISKS: [f64; 5] = [0.0, 0.01, 0.12, 0.25, 0.3];
/// The chance that a novice misses the moment to start or to stop moving.
const STOP_RISK: f64 = 0.03;
/// The expected misses in a second on Easy, Normal and Hard, above which a motif is rated worse.
const MOST_RISK: [f64; 3] = [0.15, 0.15, 1.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Loop,
    Zigzag,
    Eight,
    Battlements,
    Spiral,
    Wave,
    Star,
}

impl Figure {
    const ALL: [Self; 7] =
        [Self::Loop, Self::Zigzag, Self::Eight, Self::Battlements, Self::Spiral, Self::Wave, Self::Star];

    pub fn numbered(number: u64) -> Self {
        Self::ALL[(number % Self::ALL.len() as u64) as usize]
    }

    /// The heading of one of `count` strokes, in eighths of a turn.
    fn heading(self, stroke: usize, count: usize) -> i32 {
        let share_of = |eighths: usize| ((2 * stroke * eighths + count) / (2 * count)) as i32;
        match self {
            Self::Loop if count <= 4 => share_of(4),
            // With many strokes, a loop goes round one and a half times in each half of its phrase.
            Self::Loop => share_of(12),
            Self::Eight => share_of(8),
            Self::Zigzag if count <= 4 => [0, 2][stroke % 2],
            Self::Zigzag => [0, 3][stroke % 2],
            Self::Battlements => [0, 2, 4, 2][stroke % 4],
            Self::Wave => [0, 1, 2, 3, 4, 3, 2, 1][stroke % 8],
            Self::Spiral => 2 * stroke as i32,
            Self::Star => 3 * stroke as i32,
        }
    }
}

/// The arrows for a heading, in eighths of a turn clockwise from up.
pub fn direction(heading: i32) -> Buttons {
    let (heading, arrows) =
        (heading.rem_euclid(8) as usize, [Buttons::UP, Buttons::RIGHT, Buttons::DOWN, Buttons::LEFT]);
    arrows[heading / 2] | arrows[heading.div_ceil(2) % 4]
}

fn risk_of_change(from: Buttons, to: Buttons) -> f64 {
    match [from, to].map(|keys| (0..8).find(|&heading| direction(heading) == keys)) {
        [Some(from), Some(to)] => CORNER_RISKS[(from - to).rem_euclid(8).min((to - from).rem_euclid(8)) as usize],
        _ => STOP_RISK,
    }
}

/// What a motif has to fit.
pub struct Brief {
    /// One for each half beat of the motif.
    pub accents: Vec<f32>,
    /// The length of a half beat, in seconds.
    pub half_beat: f64,
    pub figure: Figure,
    /// The motif ends with a rest of at least this many half beats.
    pub final_rest: usize,
    pub style: Style,
}

/// Keys that are held for a number of half beats. With no keys, it is a rest.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub keys: Buttons,
    pub length: usize,
}

pub struct Motif(pub Vec<Stroke>);

impl Brief {
    fn wanted_changes(&self) -> f64 {
        self.style.changes_per_second * self.half_beat * (self.accents.len() - self.final_rest) as f64
    }

    /// The half beats on which the keys change, with the end of the motif last.
    fn rhythm(&self, random: &mut Random) -> Vec<usize> {
        let (length, difficulty) = (self.accents.len(), self.style.difficulty);
        let least_gap = ([0.42, 0.29, 0.2][difficulty as usize] / self.half_beat).ceil() as usize;
        // A whole beat of a very slow song would take the ship across the field.
        let is_slow = self.half_beat > 0.53;
        let is_allowed = |&index: &usize| {
            index % 2 == 0 || is_slow || (difficulty > Difficulty::Easy && self.accents[index] >= WEAKEST_OFF_BEAT)
        };
        let mut weight = |index: usize| (f64::from(self.accents[index]) + 0.3) * random.between(0.2, 1.0);
        let mut ranked: Vec<_> = (1..length - self.final_rest).filter(is_allowed).map(|it| (weight(it), it)).collect();
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        let (mut changes, count) =
            (vec![0, length - self.final_rest], self.wanted_changes() + random.between(-0.5, 1.5));
        for (_, index) in ranked {
            if changes.len() as f64 <= count && changes.iter().all(|other| other.abs_diff(index) >= least_gap) {
                changes.push(index);
            }
        }
        changes.extend((self.final_rest > 0).then_some(length));
        changes.sort_unstable();
        changes
    }

    fn candidate(&self, changes: &[usize], figure: Figure, random: &mut Random) -> Motif {
        let rest_chance = random.pick(&[0.0, 0.0, 0.2, 0.4]);
        let mut strokes: Vec<Stroke> = Vec::new();
        for pair in changes.windows(2) {
            let length = pair[1] - pair[0];
            let must_rest = length as f64 * self.half_beat > 1.45 || pair[0] + self.final_rest == self.accents.len();
            let may_rest = strokes.last().is_some_and(|last| last.keys.moves());
            let rests = must_rest || (may_rest && random.chance(rest_chance));
            strokes.push(Stroke { keys: if rests { Buttons::NONE } else { Buttons::UP }, length });
        }
        let count = strokes.iter().filter(|stroke| stroke.keys.moves()).count();
        let (first, turn) = (random.between(0.0, 8.0) as i32, random.pick(&[-1, 1]));
        for (number, stroke) in strokes.iter_mut().filter(|stroke| stroke.keys.moves()).enumerate() {
            stroke.keys = direction(first + turn * figure.heading(number, count));
        }
        Motif(strokes)
    }

    /// How good a motif is, or `None` if its phrase does not fit the field or asks too much of the fingers.
    fn merit(&self, Motif(strokes): &Motif) -> Option<f64> {
        let opposite = strokes.iter().map(|stroke| Stroke { keys: reversed(stroke.keys, &Axis::ALL), ..*stroke });
        let (mut pose, mut low, mut high) = (HOME, DVec2::ZERO, DVec2::ZERO);
        let (mut before, mut start, mut changes, mut accents, mut flying) = (Buttons::NONE, 0, 0.0, 0.0, 0);
        let mut risk = 0.0;
        for Stroke { keys, length } in strokes.iter().copied().chain(opposite) {
            pose = flown(pose, keys, length as f64 * self.half_beat);
            let offset = pose.position - HOME.position;
            let most_fingers = [2, 3, 4][self.style.difficulty as usize];
            if offset.abs().cmpgt(REACH).any() || (keys ^ before).each().count() > most_fingers {
                return None;
            }
            if keys != before {
                risk += risk_of_change(before, keys);
                (changes, accents) =
                    (changes + 0.5, accents + 0.5 * f64::from(self.accents[start % self.accents.len()]));
            }
            (low, high, before, start) = (low.min(offset), high.max(offset), keys, start + length);
            flying += if keys.moves() { length } else { 0 };
        }
        let size = ((high - low) / REACH).min(DVec2::splat(1.6));
        let excess = (changes - self.wanted_changes()) / self.wanted_changes().max(2.0);
        let starts_on_the_bar = f64::from(strokes[0].keys.moves());
        let shape = size.element_product().sqrt() + flying as f64 / start as f64 + starts_on_the_bar;
        let strain = (risk / (start as f64 * self.half_beat) - MOST_RISK[self.style.difficulty as usize]).max(0.0);
        (flying > 0).then(|| shape + 0.7 * accents / changes - 4.0 * excess.abs() - 25.0 * strain)
    }
}

impl Motif {
    /// The best of many seeded tries. It draws another figure than the brief's only if that is much better.
    pub fn invent(brief: &Brief) -> Self {
        let mut random = Random::new(brief.style.seed);
        let mut best = (f64::MIN, Self(vec![Stroke { keys: Buttons::NONE, length: brief.accents.len() }]));
        for _ in 0..CANDIDATES {
            let changes = brief.rhythm(&mut random);
            for figure in [brief.figure, brief.figure, random.pick(&Figure::ALL)] {
                let motif = brief.candidate(&changes, figure, &mut random);
                let Some(merit) = brief.merit(&motif) else { continue };
                let merit = merit + random.between(0.0, 0.25) + if figure == brief.figure { 0.8 } else { 0.0 };
                if merit > best.0 {
                    best = (merit, motif);
                }
            }
        }
        best.1
    }

    /// The keys of each half beat.
    pub fn half_beats(&self) -> impl Iterator<Item = Buttons> {
        self.0.iter().flat_map(|stroke| std::iter::repeat_n(stroke.keys, stroke.length))
    }
}
