//! What a track asks for: its moves, and the walls and changes of keys that follow from them.

use crate::geometry::{FIELD, Polygon, Pose};
use crate::world::checksum::Checksum;
use crate::world::fit::Fit;
use crate::world::track::{Difficulty, Tempo};
use crate::world::{Buttons, Ship};
use glam::DVec2;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

/// A solid wall fills the screen as it arrives. So that this is no flashing, they come at most this often, in seconds.
const BETWEEN_SOLID_WALLS: f64 = 0.7;

/// A move as it is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveSpec {
    pub keys: Buttons,
    /// How long they are held.
    pub beats: f64,
    pub walls: WallSpacing,
    /// The ship is carried to this pose as the move starts. Otherwise it goes on from where the last move has left it.
    pub from: Option<Pose>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WallSpacing {
    Rest,
    /// One wall, this many beats after the move's start.
    One(f64),
    /// This many, evenly spread, of which the last ends the move.
    Stream(u32),
}

impl MoveSpec {
    /// A rest with no wall.
    pub fn rest(beats: f64) -> Self {
        Self { keys: Buttons::NONE, beats, walls: WallSpacing::Rest, from: None }
    }
    /// In written beats.
    pub fn length(self) -> f64 {
        if let WallSpacing::One(beats) = self.walls { beats } else { self.beats }
    }
}

#[derive(Clone, Debug)]
pub struct Move {
    pub keys: Buttons,
    pub beats: Range<f64>,
    /// The beat on which its keys have been held for long enough.
    pub release: f64,
    pub from: Pose,
    /// The ship is carried to `from`, since the last move has left it elsewhere.
    pub is_carried: bool,
}

impl Move {
    /// It has time to spare, so its keys may be pressed at any moment.
    pub fn is_free(&self) -> bool {
        self.keys.moves() && self.release < self.beats.end
    }

    /// It takes the ship to another place.
    pub fn travels(&self) -> bool {
        self.keys.has(Buttons::LEFT | Buttons::RIGHT | Buttons::UP | Buttons::DOWN)
    }

    /// Its keys must be held from its start to its end.
    pub fn is_stream(&self) -> bool {
        self.keys.moves() && !self.is_free()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Wall {
    pub beat: f64,
    pub hole: Pose,
    /// An index into the track's moves.
    pub of_move: usize,
    /// How it is drawn. The walls of a stream are only outlines.
    pub is_solid: bool,
}

/// A moment at which the keys must change: a stream starts, turns into another or ends.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub beat: f64,
    pub pose: Pose,
    pub before: Buttons,
    pub after: Buttons,
}

#[derive(Clone, Debug)]
pub struct Part {
    pub name: String,
    pub beats: Range<f64>,
    /// Indices into the track's walls.
    pub walls: Range<usize>,
}

/// Its lists are in order of time.
#[derive(Clone, Debug)]
pub struct Track {
    pub name: String,
    pub difficulty: Difficulty,
    pub tempo: Tempo,
    pub shape: Polygon,
    pub start: Pose,
    pub parts: Vec<Part>,
    pub moves: Vec<Move>,
    pub walls: Vec<Wall>,
    pub changes: Vec<Change>,
    /// Every key that any move has.
    pub keys_used: Buttons,
    /// The text of its file, which a replay holds.
    pub source: Arc<str>,
    /// How many lives the player gets back as each part begins.
    pub lives_per_part: u32,
    /// The first part begins with a rest of this many beats, in which the ship is held still.
    pub lead_in: f64,
    /// Its length in beats as they are written, without swing.
    pub written_beats: f64,
}

impl Track {
    /// With no part yet.
    pub fn new(name: String, tempo: Tempo, shape: Polygon, start: Pose, source: Arc<str>) -> Self {
        let (parts, moves, walls, changes, keys_used) = Default::default();
        let difficulty = Difficulty::Normal;
        Self {
            name,
            difficulty,
            tempo,
            shape,
            start,
            parts,
            moves,
            walls,
            changes,
            keys_used,
            source,
            lives_per_part: 0,
            lead_in: 0.0,
            written_beats: 0.0,
        }
    }

    pub fn begin_part(&mut self, name: String) {
        let (beat, wall) = (self.beats(), self.walls.len());
        self.parts.push(Part { name, beats: beat..beat, walls: wall..wall });
        if self.moves.is_empty() && self.lead_in > 0.0 {
            // A rest cannot lead out of the field.
            self.add_move(MoveSpec::rest(self.lead_in)).ok();
        }
    }

    /// Adds a move to the last part. If it leads out of the field, the error is where to.
    pub fn add_move(&mut self, spec: MoveSpec) -> Result<(), DVec2> {
        let (tempo, written_start) = (self.tempo.clone(), self.written_beats);
        let beat_after = |written: f64| tempo.swung(written_start + written);
        let beats = beat_after(0.0)..beat_after(spec.length());
        let reached = self.pose_at(beats.start);
        let (from, release) = (spec.from.unwrap_or(reached), beat_after(spec.beats));
        let is_carried = !Fit::of(&self.shape, reached, from).is_within(Fit { distance: 1e-6, twist: 1e-6 });
        let new = Move { keys: spec.keys, from: if is_carried { from } else { reached }, is_carried, release, beats };
        // It flies straight, so it is within the field all the way if it is at the end.
        let end = self.pose_during(&new, new.beats.end).position;
        if end.distance(end.clamp(DVec2::ZERO, FIELD)) > 1e-6 {
            return Err(end);
        }

        self.add_change(&new);
        let count = match spec.walls {
            WallSpacing::Rest => 0,
            WallSpacing::One(_) => 1,
            WallSpacing::Stream(count) => count,
        };
        for number in 1..=count {
            self.add_wall(&new, beat_after(spec.length() * f64::from(number) / f64::from(count)));
        }
        if let Some(part) = self.parts.last_mut() {
            (part.beats.end, part.walls.end) = (new.beats.end, self.walls.len());
        }
        self.written_beats += spec.length();
        self.keys_used = self.keys_used | spec.keys;
        self.moves.push(new);
        Ok(())
    }

    fn add_change(&mut self, new: &Move) {
        let before = self.moves.last().filter(|last| last.is_stream()).map_or(Buttons::NONE, |last| last.keys);
        // A key that a free move needs too may stay down.
        let after = if new.is_free() { new.keys & before } else { new.keys };
        if before != after {
            self.changes.push(Change { beat: new.beats.start, pose: new.from, before, after });
        }
    }

    fn add_wall(&mut self, of_move: &Move, beat: f64) {
        let mut recent =
            self.walls.iter().rev().take_while(|wall| self.tempo.between(wall.beat, beat) < BETWEEN_SOLID_WALLS);
        let is_solid = !of_move.is_stream() && !recent.any(|wall| wall.is_solid);
        self.walls.push(Wall { beat, hole: self.pose_during(of_move, beat), of_move: self.moves.len(), is_solid });
    }

    pub fn beats(&self) -> f64 {
        self.moves.last().map_or(0.0, |last| last.beats.end)
    }

    pub fn length(&self) -> Duration {
        Duration::from_secs_f64(self.tempo.seconds(self.beats()))
    }

    /// Before the start that is the first move, and after the end the last.
    pub fn move_at(&self, beat: f64) -> Option<&Move> {
        self.moves.get(self.moves.partition_point(|each| each.beats.start <= beat).saturating_sub(1))
    }

    /// An index into `parts`.
    pub fn part_at(&self, beat: f64) -> usize {
        self.parts.partition_point(|part| part.beats.start <= beat).saturating_sub(1)
    }

    /// Where a ship is that makes no mistake.
    pub fn pose_at(&self, beat: f64) -> Pose {
        self.move_at(beat).map_or(self.start, |current| self.pose_during(current, beat))
    }

    /// The keys that such a ship holds.
    pub fn keys_at(&self, beat: f64) -> Buttons {
        let current = self.move_at(beat).filter(|current| (current.beats.start..current.release).contains(&beat));
        current.map_or(Buttons::NONE, |current| current.keys)
    }

    fn pose_during(&self, current: &Move, beat: f64) -> Pose {
        flown(current.from, current.keys, self.tempo.between(current.beats.start, beat.min(current.release)).max(0.0))
    }

    /// Tracks with the same walls have the same, whatever their names, music and look. Records are named
    /// after it, so it never changes.
    pub fn fingerprint(&self) -> u64 {
        let mut sum = Checksum::START.pose(self.start).word(self.tempo.tick_of(self.beats()) as u64);
        // The walls of one move cost one life together, so the grouping matters. Moves with no wall do not.
        for (group, walls) in (0..).zip(self.walls.chunk_by(|one, other| one.of_move == other.of_move)) {
            for wall in walls {
                sum = sum.word(self.tempo.tick_of(wall.beat) as u64).word(group).pose(wall.hole);
            }
        }
        for carried in self.moves.iter().filter(|each| each.is_carried) {
            sum = sum.word(self.tempo.tick_of(carried.beats.start) as u64).pose(carried.from);
        }
        if self.lives_per_part > 0 {
            sum = sum.word(self.lives_per_part.into());
        }
        sum.0
    }
}

/// Where `keys` take a ship in this many seconds, if no edge of the field stops it.
pub fn flown(from: Pose, keys: Buttons, seconds: f64) -> Pose {
    /// The middle of a field that no move can cross.
    const MIDDLE: DVec2 = DVec2::splat(1_048_576.0);
    let mut ship = Ship::new(Pose { position: MIDDLE, ..from });
    ship.step(keys, Ship::DEFAULT_SPEED, 2.0 * MIDDLE, Duration::from_secs_f64(seconds));
    Pose { position: from.position + (ship.pose.position - MIDDLE), ..ship.pose }
}
