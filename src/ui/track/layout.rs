//! Where each cue's keys and words stand. It is worked out once for a whole track, so that nothing
//! jumps about, and so that none of them lies where the ship is about to fly.

use super::key_row::KeyRow;
use crate::geometry::{FIELD, Pose};
use crate::world::Buttons;
use crate::world::track::{Change, Track};
use glam::DVec2;
use std::f64::consts::TAU;
use std::ops::Range;

/// Between a cue's outline and the ring around it.
pub const RING_GAP: f64 = 9.0;
pub const LET_GO_SIZE: DVec2 = DVec2::new(92.0, 30.0);
pub const VERDICT_SIZE: DVec2 = DVec2::new(160.0, 56.0);
/// How long the words about a change stay, in seconds.
pub const VERDICT_LIFE: f64 = 0.8;
/// Clear of the top bar and the hint line.
const FREE_AREA: Range<DVec2> = DVec2::new(8.0, 70.0)..DVec2::new(FIELD.x - 8.0, FIELD.y - 38.0);
/// However dense a track is, no more cues than this are shown or kept apart at once.
pub const MOST_CUES_AT_ONCE: usize = 6;

/// A place that gets an outline, keys and a closing ring: a change of keys, or a hole with time to spare.
pub struct Cue {
    pub pose: Pose,
    /// From when it appears until it is due.
    pub beats: Range<f64>,
    /// For a hole with time to spare: where the ship sets out, and on which beat.
    pub way_from: Option<(DVec2, f64)>,
    pub keys: KeyRow,
    pub label: Label,
}

#[derive(Clone, Copy, Default)]
pub struct Label {
    pub centre: DVec2,
    pub size: DVec2,
}

impl Label {
    /// From its edge. It is zero inside.
    pub fn distance_to(self, point: DVec2) -> f64 {
        ((point - self.centre).abs() - self.size / 2.0).max(DVec2::ZERO).length()
    }

    /// Between their edges. It is negative where they overlap.
    pub fn gap_to(self, other: Self) -> f64 {
        ((other.centre - self.centre).abs() - (self.size + other.size) / 2.0).max_element()
    }
}

pub struct Layout {
    /// In the order in which they are due.
    pub cues: Vec<Cue>,
    /// For each of the track's changes, where to say how it went.
    pub verdicts: Vec<DVec2>,
}

/// A cue appears this many beats before its keys are needed.
pub fn beats_ahead(track: &Track) -> f64 {
    track.tempo.beats_per_second().max(2.4)
}

impl Layout {
    pub fn of(track: &Track) -> Self {
        let mut cues = cues_of(track);
        for index in 0..cues.len() {
            let Cue { pose, ref beats, keys, .. } = cues[index];
            let size = if keys.usual_size().x > 0.0 { keys.usual_size() } else { LET_GO_SIZE };
            let others =
                cues[..index].iter().rev().take(MOST_CUES_AT_ONCE).filter(|other| other.beats.end > beats.start);
            let taken: Vec<_> = others.map(|other| other.label).collect();
            cues[index].label = best_position(track, pose, size, beats.start..beats.end + 1.5, &taken, DVec2::Y);
        }
        let verdict = |change: &Change| {
            let beats = change.beat..change.beat + VERDICT_LIFE * track.tempo.beats_per_second();
            let later = cues[cues.partition_point(|cue| cue.beats.end <= change.beat)..].iter().take(MOST_CUES_AT_ONCE);
            let taken: Vec<_> = later.filter(|cue| cue.beats.start < beats.end).map(|cue| cue.label).collect();
            best_position(track, change.pose, VERDICT_SIZE, beats.start..beats.end + 3.0, &taken, DVec2::NEG_Y).centre
        };
        Self { verdicts: track.changes.iter().map(verdict).collect(), cues }
    }
}

/// With no labels yet.
fn cues_of(track: &Track) -> Vec<Cue> {
    let (ahead, label) = (beats_ahead(track), Label::default());
    let changes = track.changes.iter().map(|&Change { beat, pose, before, after }| {
        let (to_press, held) = (after.without(before), after & before);
        // That a key must come up goes without saying, unless it is all that changes while others stay down.
        let to_release =
            if to_press == Buttons::NONE && held != Buttons::NONE { before.without(after) } else { Buttons::NONE };
        Cue { pose, beats: beat - ahead..beat, way_from: None, keys: KeyRow { to_press, held, to_release }, label }
    });
    let holes = track.moves.iter().filter(|each| each.is_free()).map(|free| Cue {
        pose: track.pose_at(free.release),
        beats: free.beats.start - 1.0..free.beats.end,
        way_from: Some((free.from.position, free.beats.start)),
        keys: KeyRow { to_press: free.keys, ..KeyRow::EMPTY },
        label,
    });
    let mut cues: Vec<_> = holes.chain(changes).collect();
    cues.sort_by(|one, other| one.beats.end.total_cmp(&other.beats.end));
    cues
}

/// A place around `pose` that is in sight, off the ship's way during `beats`, and not `taken`. Other
/// things being equal, it lies toward `usual_side`.
fn best_position(
    track: &Track,
    pose: Pose,
    size: DVec2,
    beats: Range<f64>,
    taken: &[Label],
    usual_side: DVec2,
) -> Label {
    const SAMPLES: u32 = 16;
    let sample =
        |number| track.pose_at(beats.start + (beats.end - beats.start) * f64::from(number) / f64::from(SAMPLES));
    let way: Vec<_> = (0..=SAMPLES).map(sample).map(|pose| (pose.position, track.shape.reach(pose))).collect();
    let radius = track.shape.reach(pose) + RING_GAP + 8.0;
    let candidate = |number: u32| {
        let side = DVec2::from_angle(TAU * f64::from(number) / 8.0);
        let further = if number < 8 { 0.0 } else { 56.0 };
        let wanted = pose.position + side * (radius + further) + side.round() * size / 2.0;
        let label = Label {
            centre: wanted
                .clamp(FREE_AREA.start + size / 2.0, (FREE_AREA.end - size / 2.0).max(FREE_AREA.start + size / 2.0)),
            size,
        };
        let on_the_way: f64 = way.iter().map(|&(point, reach)| (reach - label.distance_to(point)).max(0.0)).sum();
        let on_others: f64 = taken.iter().map(|&other| (12.0 - label.gap_to(other)).max(0.0)).sum();
        (label, on_the_way + 10.0 * on_others + 0.4 * further - 8.0 * side.dot(usual_side))
    };
    (0..16).map(candidate).min_by(|one, other| one.1.total_cmp(&other.1)).map(|(label, _)| label).unwrap_or_default()
}
