//! One run of a track. Endless's judge meets each wall on its beat, whatever the player does.

use super::chart::{Wall, flown};
use super::timing::ChangeTimer;
use super::{Scorecard, Track};
use crate::geometry::{FIELD, Pose};
use crate::world::checksum::Checksum;
use crate::world::endless::{Grade, HIGHEST_MULTIPLIER, HoleKind, Passage, TICK_RATE};
use crate::world::{Buttons, Command, RunResult, Setup, Ship, Simulation, WorldEvent};
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

pub const FULL_CHARGE: u32 = 120;
/// Six crashes end a run. At the top multiplier, twenty perfect passes make up for one.
const CRASH_COST: u32 = FULL_CHARGE / 6;
const PERFECT_REFUND: u32 = 1;
/// Each round of a practised part starts with this many beats to get ready in.
const LEAD_IN: f64 = 4.0;
/// For this much of them the ship is held at the part's start, so that no stray key spoils the round.
const HELD_STILL: f64 = 3.0;

/// How a change of keys went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JudgedChange {
    /// An index into the track's changes.
    pub index: usize,
    /// Negative if it was early.
    pub milliseconds_late: f64,
    /// What that costs at the walls around it. `None` is a miss.
    pub grade: Option<Grade>,
    /// When it was judged.
    pub beat: f64,
}

#[derive(Clone, Debug)]
pub struct Dance {
    pub track: Arc<Track>,
    /// An index into the track's parts. That part goes round without end, and no crash costs anything.
    pub practised_part: Option<usize>,
    pub ship: Ship,
    /// Steps since the first input.
    pub steps: u64,
    /// The index in the song. In practice it jumps back, even to before the song's start.
    pub tick: i64,
    /// An index into the track's walls.
    pub next_wall: usize,
    pub charge: u32,
    /// In practice, of this round alone.
    pub card: Scorecard,
    pub last_round: Option<Scorecard>,
    /// The buttons of the last step.
    pub held: Buttons,
    pub last_change: Option<JudgedChange>,
    /// The last move that has cost a crash.
    crashed_move: Option<usize>,
    /// No crash takes the charge below this.
    least_charge: u32,
    timer: ChangeTimer,
}

impl Dance {
    pub fn new(track: Arc<Track>, practised_part: Option<usize>) -> Self {
        let part = practised_part.and_then(|index| track.parts.get(index));
        let (first_beat, walls) =
            part.map_or((0.0, 0..track.walls.len()), |part| (part.beats.start, part.walls.clone()));
        Self {
            practised_part,
            ship: Ship::new(track.pose_at(first_beat)),
            steps: 0,
            tick: track.tempo.tick_of(first_beat - if part.is_some() { LEAD_IN } else { 0.0 }),
            next_wall: walls.start,
            charge: FULL_CHARGE,
            card: Scorecard::new(walls.len()),
            last_round: None,
            held: Buttons::NONE,
            last_change: None,
            crashed_move: None,
            least_charge: 0,
            timer: ChangeTimer::starting_on(first_beat, &track),
            track,
        }
    }

    /// The stretch of the song that is danced.
    pub fn beats(&self) -> Range<f64> {
        let part = self.practised_part.and_then(|index| self.track.parts.get(index));
        part.map_or(0.0..self.track.beats(), |part| part.beats.clone())
    }

    pub fn walls_to_come(&self) -> &[Wall] {
        &self.track.walls[self.next_wall..][..self.card.walls - self.card.grades.len()]
    }

    pub fn is_over(&self) -> bool {
        self.charge == 0 || self.card.is_cleared
    }

    pub fn time(&self) -> Duration {
        TICK_RATE.time_of(self.steps)
    }

    /// The index in the song, `alpha` of the way through the last step.
    pub fn beat(&self, alpha: f64) -> f64 {
        let is_moving = self.steps > 0 && !self.is_over();
        self.track.tempo.beat_of(self.tick as f64 - if is_moving { 1.0 - alpha } else { 0.0 })
    }

    pub fn result_so_far(&self) -> RunResult {
        RunResult { time: self.time(), score: self.card.score(), card: Some(self.card.clone()), splits: Vec::new() }
    }

    /// Whether the ship will pass the next wall, as far as can be told. Sound is slow to reach the
    /// ear, so a wall's note must set out before the wall is judged.
    pub fn is_on_course(&self) -> bool {
        let (track, beat) = (&self.track, self.beat(1.0));
        let Some(wall) = self.walls_to_come().first() else { return true };
        let current = &track.moves[wall.of_move];
        if beat < current.beats.start {
            return true;
        }
        // In a free move, the player lets go wherever the hole is.
        let held = if current.is_free() { Buttons::NONE } else { self.held };
        let arrival = flown(self.ship.pose, held, track.tempo.seconds(wall.beat - beat).max(0.0));
        Grade::of(&track.shape, arrival, wall.hole).is_some()
    }

    /// Runs one tick. Before the first input and after the end nothing moves, and it gives false.
    pub fn step(&mut self, buttons: Buttons, events: &mut Vec<WorldEvent>) -> bool {
        let waits_for_input = self.steps == 0 && self.practised_part.is_none();
        if self.is_over() || (waits_for_input && !buttons.without(Buttons::CALL).moves()) {
            return false;
        }
        if let Some((index, ticks_late)) = self.timer.observe(&self.track, self.tick, buttons) {
            self.judge_change(index, ticks_late, events);
        }

        let (tempo, beats) = (self.track.tempo, self.beats());
        let is_held_still = self.tick < tempo.tick_of(beats.start - LEAD_IN + HELD_STILL);
        let buttons_that_act = if is_held_still { Buttons::NONE } else { buttons };
        self.ship.step(buttons_that_act, Ship::DEFAULT_SPEED, FIELD, TICK_RATE.length_of(self.steps));
        self.held = buttons;
        self.steps += 1;
        self.tick += 1;

        if let Some(&wall) = self.walls_to_come().first().filter(|wall| tempo.tick_of(wall.beat) <= self.tick) {
            self.meet_wall(wall, events);
        }
        if self.charge == 0 {
            self.ship = Ship::new(self.ship.pose);
            events.push(WorldEvent::OutOfCharge { at: self.ship.pose.position });
        } else if self.tick >= tempo.tick_of(beats.end) {
            self.reach_end(events);
        }
        true
    }

    fn judge_change(&mut self, index: usize, ticks_late: i64, events: &mut Vec<WorldEvent>) {
        let (track, beat) = (&self.track, self.beat(1.0));
        let change = track.changes[index];
        // An early change has shown at the wall that stood on it. A late one has left the ship off
        // its course by as much as the next wall will find.
        let last_wall = self.next_wall.checked_sub(1).map(|index| track.walls[index]);
        let at_wall =
            self.card.grades.last().copied().filter(|_| last_wall.is_some_and(|wall| wall.beat >= change.beat));
        let has_course = track.move_at(beat).is_some_and(|current| !current.is_free());
        let off_course = has_course.then(|| Grade::of(&track.shape, self.ship.pose, track.pose_at(beat)));
        let grade = at_wall.into_iter().chain(off_course).min().unwrap_or(Some(Grade::Perfect));

        let judged = JudgedChange { index, milliseconds_late: ticks_late as f64 * 1e3 / TICK_RATE.hz(), grade, beat };
        self.last_change = Some(judged);
        events.push(WorldEvent::ChangedKeys(judged));
    }

    fn meet_wall(&mut self, wall: Wall, events: &mut Vec<WorldEvent>) {
        let grade = Grade::of(&self.track.shape, self.ship.pose, wall.hole);
        let costs_a_crash = grade.is_none() && self.crashed_move != Some(wall.of_move);
        if costs_a_crash {
            self.crashed_move = Some(wall.of_move);
            self.charge = self
                .charge
                .saturating_sub(if self.practised_part.is_some() { 0 } else { CRASH_COST })
                .max(self.least_charge);
        } else if grade == Some(Grade::Perfect) && self.card.multiplier() == HIGHEST_MULTIPLIER {
            self.charge = (self.charge + PERFECT_REFUND).min(FULL_CHARGE);
        }
        let points = self.card.add(grade);
        let passage =
            Passage { grade, kind: HoleKind::Plain, hole: wall.hole, ship: self.ship.pose, beats_saved: 0, points };
        events.push(WorldEvent::MetTrackWall {
            passage,
            is_solid: wall.is_solid,
            has_time_to_spare: self.track.moves[wall.of_move].is_free(),
            costs_a_crash,
            next_hole: self.track.walls.get(self.next_wall + 1).unwrap_or(&wall).hole.position,
            multiplier: self.card.multiplier(),
        });
        // Even a wreck is pulled through the hole, so errors never add up. The pose before the step
        // is moved as far, so that the ship is drawn flying evenly on.
        let position = self.ship.previous.position + (wall.hole.position - self.ship.pose.position);
        (self.ship.previous, self.ship.pose) = (Pose { position, ..wall.hole }, wall.hole);
        self.next_wall += 1;
    }

    fn reach_end(&mut self, events: &mut Vec<WorldEvent>) {
        self.card.is_cleared = true;
        if self.practised_part.is_some() {
            let next_round = Self::new(self.track.clone(), self.practised_part);
            *self = Self { steps: self.steps, last_round: Some(self.card.clone()), ..next_round };
        } else {
            self.ship = Ship::new(self.ship.pose);
            events.push(WorldEvent::Cleared { at: self.ship.pose.position });
        }
    }
}

impl Simulation for Dance {
    fn setup(&self) -> Setup {
        Setup::Track { track: self.track.clone(), practised_part: self.practised_part }
    }

    fn advance(&mut self, buttons: Buttons, _: Duration, events: &mut Vec<WorldEvent>) -> bool {
        self.step(buttons, events)
    }

    fn apply(&mut self, command: Command) {
        if command == Command::NoFailing {
            self.least_charge = 1;
        }
    }

    fn checksum(&self) -> u64 {
        let counts =
            [self.steps, self.card.score(), self.next_wall as u64, self.charge.into(), self.card.streak.into()];
        counts.into_iter().fold(Checksum::START, Checksum::word).pose(self.ship.pose).0
    }

    fn own_step_length(&self) -> Option<Duration> {
        Some(TICK_RATE.length_of(self.steps))
    }

    fn ship(&self) -> Option<&Ship> {
        Some(&self.ship)
    }

    fn result(&self) -> Option<RunResult> {
        self.is_over().then(|| self.result_so_far())
    }
}
