//! One run of a track. Endless's judge meets each wall on its beat, whatever the player does.

use super::chart::{Wall, flown};
use super::timing::ChangeTimer;
use super::{Scorecard, Track};
use crate::geometry::{FIELD, Pose};
use crate::world::checksum::Checksum;
use crate::world::endless::{Grade, HIGHEST_MULTIPLIER, HoleKind, Passage, TICK_RATE};
use crate::world::track::{Mistake, Verdict};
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

/// The verdict on a miss stays for at least this many seconds, so that it can be read.
const TIME_TO_READ: f64 = 0.7;

#[derive(Clone, Debug)]
pub struct Dance {
    pub track: Arc<Track>,
    /// An index into the track's parts. That part goes round without end, and no crash costs anything.
    pub practised_part: Option<usize>,
    pub ship: Ship,
    /// Steps since the first input.
    pub steps: u64,
    /// The position in the song, in ticks. In practice it jumps back, even to before the song's start.
    pub tick: i64,
    /// An index into the track's walls.
    pub next_wall: usize,
    /// An index into the track's moves, of the first that has not begun.
    next_move: usize,
    pub charge: u32,
    /// In practice, of this round alone.
    pub card: Scorecard,
    pub last_round: Option<Scorecard>,
    /// The buttons of the last step.
    pub held: Buttons,
    /// The buttons that have been down at any time since the last wall.
    pressed: Buttons,
    /// The verdict on the last wall that was worth one.
    pub verdict: Option<Verdict>,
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
            next_move: track.moves.partition_point(|each| each.beats.start <= first_beat),
            charge: FULL_CHARGE,
            card: Scorecard::new(walls.len()),
            last_round: None,
            held: Buttons::NONE,
            pressed: Buttons::NONE,
            verdict: None,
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

    /// The beat of the song, `alpha` of the way through the last step.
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
        let arrival = flown(self.ship.pose, held, track.tempo.between(beat, wall.beat).max(0.0));
        Grade::of(&track.shape, arrival, wall.hole).is_some()
    }

    /// Runs one tick. Before the first input and after the end nothing moves, and it gives false.
    pub fn step(&mut self, buttons: Buttons, events: &mut Vec<WorldEvent>) -> bool {
        let waits_for_input = self.steps == 0 && self.practised_part.is_none();
        if self.is_over() || (waits_for_input && !buttons.without(Buttons::CALL).moves()) {
            return false;
        }
        if let Some(ticks_late) = self.timer.observe(&self.track, self.tick, buttons) {
            events.push(WorldEvent::ChangedKeys { milliseconds_late: ticks_late as f64 * 1e3 / TICK_RATE.hz() });
        }

        let (tempo, beats) = (self.track.tempo.clone(), self.beats());
        let is_held_still = self.tick < tempo.tick_of(beats.start.max(self.track.lead_in) - LEAD_IN + HELD_STILL);
        let buttons_that_act = if is_held_still { Buttons::NONE } else { buttons };
        self.ship.step(buttons_that_act, Ship::DEFAULT_SPEED, FIELD, TICK_RATE.length_of(self.steps));
        (self.held, self.pressed) = (buttons, self.pressed | buttons);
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
        } else {
            self.begin_move_if_due(events);
        }
        true
    }

    fn begin_move_if_due(&mut self, events: &mut Vec<WorldEvent>) {
        let (track, tick) = (&self.track, self.tick);
        let Some(next) = track.moves.get(self.next_move).filter(|next| track.tempo.tick_of(next.beats.start) <= tick)
        else {
            return;
        };
        self.next_move += 1;
        if next.is_carried {
            events.push(WorldEvent::Carried { from: self.ship.pose, to: next.from });
            self.ship = Ship::new(next.from);
        }
        if track.parts[track.part_at(next.beats.start)].beats.start == next.beats.start {
            self.charge = (self.charge + track.lives_per_part * CRASH_COST).min(FULL_CHARGE);
        }
    }

    /// A perfect pass gets a verdict only where the player has just had something to do.
    fn give_verdict(&mut self, wall: Wall, grade: Option<Grade>) {
        let (track, pressed) = (&self.track, std::mem::replace(&mut self.pressed, Buttons::NONE));
        let is_first_of_move =
            self.next_wall.checked_sub(1).is_none_or(|last| track.walls[last].of_move != wall.of_move);
        let is_being_read = self.verdict.is_some_and(|last| {
            let is_recent = track.tempo.seconds(wall.beat) - track.tempo.seconds(last.wall.beat) < TIME_TO_READ;
            last.grade.is_none() && (is_recent || (grade.is_none() && last.wall.of_move == wall.of_move))
        });
        let is_perfect = grade == Some(Grade::Perfect);
        if !is_being_read && (!is_perfect || (is_first_of_move && track.moves[wall.of_move].keys.moves())) {
            let mistake = (!is_perfect).then(|| Mistake::at(wall, self.ship.pose, self.held, pressed, track));
            self.verdict = Some(Verdict { grade, mistake, wall });
        }
    }

    fn meet_wall(&mut self, wall: Wall, events: &mut Vec<WorldEvent>) {
        let grade = Grade::of(&self.track.shape, self.ship.pose, wall.hole);
        self.give_verdict(wall, grade);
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
