//! A stretch of a song as a row of half beats, each with the keys that are held during it. The choreographer and the
//! studio both work in these, and turn them into moves in the same way.

use super::{MoveSpec, Tempo, Track, WallSpacing, flown};
use crate::geometry::{FIELD, Pose};
use crate::world::Buttons;
use crate::world::keys_needed::Axis;
use glam::DVec2;
use std::ops::Range;

/// The ship's centre stays this far inside the field, so that most of the ship can be seen.
const MARGIN: f64 = 20.0;
/// Where half beats are shorter than this many seconds, a stream has a wall only on every other one.
const BETWEEN_WALLS: f64 = 0.19;
/// A rest of more half beats than this has its wall after one beat, and none at its end.
const LONGEST_REST_WITH_A_WALL: usize = 4;
/// A move in a file lasts at most 256 beats.
const LONGEST_MOVE: usize = 512;

#[derive(Clone, Debug)]
pub struct HalfBeats {
    /// The second at which each half beat starts, and then the one at which the last ends.
    pub times: Vec<f64>,
    /// Whether the music is silent during each.
    pub silent: Vec<bool>,
}

/// One key, and the seconds for which it is down.
#[derive(Clone, Debug)]
pub struct Press {
    pub key: Buttons,
    pub seconds: Range<f64>,
}

/// Something that could not be played as it was flown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mend {
    LeftTheField,
    OppositeKeys,
    ShortTap,
}

impl HalfBeats {
    /// The half beats within these written `beats`, with no silence.
    pub fn of(tempo: &Tempo, beats: Range<f64>) -> Self {
        let count = (2.0 * (beats.end - beats.start) + 1e-6) as usize;
        let time = |index: usize| tempo.seconds(tempo.swung(beats.start + index as f64 / 2.0));
        Self { times: (0..=count).map(time).collect(), silent: vec![false; count] }
    }

    pub fn count(&self) -> usize {
        self.silent.len()
    }

    pub fn seconds(&self, span: Range<usize>) -> f64 {
        self.times[span.end] - self.times[span.start]
    }

    pub fn middle_of(&self, index: usize) -> f64 {
        self.times[index].midpoint(self.times[index + 1])
    }

    /// The keys that a faultless run of `chart` holds.
    pub fn keys_in(&self, chart: &Track) -> Vec<Buttons> {
        (0..self.count()).map(|index| chart.keys_at(chart.tempo.beat_at(self.middle_of(index)))).collect()
    }

    /// Moves both ends of each press to the nearest half beat. What had to be mended is added to `mends`, each with the
    /// index of its half beat.
    pub fn snapped(&self, presses: &[Press], mends: &mut Vec<(usize, Mend)>) -> Vec<Buttons> {
        let middles: Vec<_> = (0..self.count()).map(|index| self.middle_of(index)).collect();
        let mut keys = vec![Buttons::NONE; self.count()];
        for Press { key, seconds } in presses {
            let [start, mut end] = [seconds.start, seconds.end].map(|time| middles.partition_point(|&it| it < time));
            // A key that was let go before the first half beat belongs to the count-in.
            if end <= start && start < keys.len() && seconds.end > self.times[0] + 0.05 {
                end = start + 1;
                mends.push((start, Mend::ShortTap));
            }
            keys.iter_mut().take(end).skip(start).for_each(|held| *held = *held | *key);
        }
        keys
    }

    /// Takes out opposite keys, and the arrows that would lead out of the field. The mends are added to `mends`.
    pub fn mend(&self, keys: &mut [Buttons], mut pose: Pose, mends: &mut Vec<(usize, Mend)>) {
        for (index, held) in keys.iter_mut().enumerate() {
            for pair in Axis::ALL.map(Axis::both_buttons) {
                if *held & pair == pair {
                    *held = held.without(pair);
                    mends.push((index, Mend::OppositeKeys));
                }
            }
            let after = |held: Buttons| flown(pose, held, self.seconds(index..index + 1));
            // A hand-written part may start inside the margin, and can then stay as near the edge as it is.
            let (low, high) = (DVec2::splat(MARGIN).min(pose.position), (FIELD - MARGIN).max(pose.position));
            let is_inside = |held: &Buttons| after(*held).position == after(*held).position.clamp(low, high);
            let blocked = [Buttons::NONE, Axis::X.both_buttons(), Axis::Y.both_buttons(), Buttons::ARROWS];
            let allowed = blocked.map(|arrows| held.without(arrows)).into_iter().find(is_inside).unwrap_or_default();
            if allowed != *held {
                mends.push((index, Mend::LeftTheField));
            }
            *held = if allowed.moves() { allowed } else { Buttons::NONE };
            pose = after(*held);
        }
    }

    /// Each run of the same keys becomes a stream. A rest has one wall, which shows whether the keys were let go in time.
    pub fn moves(&self, keys: &[Buttons], from: Pose) -> Vec<MoveSpec> {
        let (mut moves, mut start) = (Vec::new(), 0);
        let half_beat = self.seconds(0..self.count()) / self.count() as f64;
        for run in keys.chunk_by(|one, other| one == other).flat_map(|run| run.chunks(LONGEST_MOVE)) {
            let (length, rest) = (run.len(), |length: usize| MoveSpec::rest(length as f64 / 2.0));
            let until_wall = if length > LONGEST_REST_WITH_A_WALL { 2 } else { length };
            if run[0].moves() {
                let count = if half_beat < BETWEEN_WALLS && length % 2 == 0 { length / 2 } else { length };
                moves.push(MoveSpec { keys: run[0], walls: WallSpacing::Stream(count as u32), ..rest(length) });
            } else if self.silent[start..(start + until_wall + 1).min(self.count())].contains(&true) {
                moves.push(rest(length));
            } else {
                moves.push(MoveSpec { walls: WallSpacing::One(until_wall as f64 / 2.0), ..rest(until_wall) });
                moves.extend((length > until_wall).then(|| rest(length - until_wall)));
            }
            start += length;
        }
        moves.iter_mut().take(1).for_each(|first| first.from = Some(from));
        moves
    }
}
