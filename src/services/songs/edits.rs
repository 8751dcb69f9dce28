//! The changes that the studio makes to a sheet.

use super::arrange;
use super::editing::Editing;
use super::retiming::{self, BeatChange};
use crate::files::track::{MOST_PARTS, Sheet, SheetMove, SheetPart};
use crate::geometry::Pose;
use crate::world::Buttons;
use crate::world::track::choreography::Style;
use crate::world::track::{Difficulty, MoveSpec, Press, WallSpacing};
use anyhow::{Context, Result, ensure};
use std::cmp::Ordering;
use std::ops::Range;

/// How many seeds are tried for moves that differ from the present ones in the way that was asked for.
const TRIES: u64 = 24;

#[derive(Clone, Debug)]
pub enum Change {
    /// New moves, with fewer changes of keys than now, as many, or more.
    Moves(Ordering),
    Record(Vec<Press>),
    Beat(BeatChange),
    /// Moves every beat by this many seconds.
    Nudge(f64),
    /// Splits the part at the bar line that is nearest to this beat.
    Split(f64),
    JoinNext,
    Rename(String),
    RenameSong(String),
    StartHere,
    EndHere,
    /// The tunnel's colour, as a track file writes it.
    Color(&'static str),
}

impl Change {
    /// What the player would call it, in the middle of a sentence.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Moves(_) => "the new moves",
            Self::Record(_) => "your recording",
            Self::Beat(_) | Self::Nudge(_) => "the change to the beat",
            Self::Split(_) => "the split",
            Self::JoinNext => "the joining of two sections",
            Self::Rename(_) => "the section's new name",
            Self::RenameSong(_) => "the new title",
            Self::StartHere => "the level's new start",
            Self::EndHere => "the level's new end",
            Self::Color(_) => "the new colour",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Edit {
    pub change: Change,
    pub part: usize,
    pub difficulty: Difficulty,
    /// New moves and a new name go to every part that has the same music.
    pub everywhere: bool,
}

fn changes_in(moves: impl Iterator<Item = MoveSpec>) -> usize {
    let keys: Vec<_> = moves.map(|each| each.keys).collect();
    keys.chunk_by(|one, other| one == other).count()
}

/// Cuts a list of moves in two, `at` this many beats from its start.
fn cut(moves: &[SheetMove], at: f64) -> [Vec<SheetMove>; 2] {
    let (mut halves, mut start) = ([Vec::new(), Vec::new()], 0.0);
    for each in moves {
        let (spec, length) = (each.spec, each.spec.length());
        let piece = |skipped: f64, beats: f64| {
            let held = (spec.beats - skipped).min(beats);
            let walls = match spec.walls {
                WallSpacing::Rest => WallSpacing::Rest,
                WallSpacing::One(_) => WallSpacing::One(beats),
                WallSpacing::Stream(count) => WallSpacing::Stream((f64::from(count) * beats / length).ceil() as u32),
            };
            let (keys, beats) = if held > 1e-6 { (spec.keys, held) } else { (Buttons::NONE, beats) };
            MoveSpec { keys, beats, walls, ..spec }.into()
        };
        match at - start {
            left if left < 1e-6 => halves[1].push(each.clone()),
            left if left > length - 1e-6 => halves[0].push(each.clone()),
            left => {
                halves[0].push(piece(0.0, left));
                halves[1].push(piece(left, length - left));
            }
        }
        start += length;
    }
    halves
}

/// The chords of these bars of a part, which are counted from its start.
fn chords_of(part: &SheetPart, bars: Range<usize>) -> Vec<String> {
    part.chords.iter().cycle().skip(bars.start).take(bars.len()).cloned().collect()
}

impl Editing<'_> {
    pub fn apply(&mut self, edit: Edit) -> Result<()> {
        let Edit { part, difficulty, everywhere, .. } = edit;
        ensure!(part < self.sheet.parts.len(), "that section is gone");
        let targets: Vec<_> = self.sheet.parts_to_edit(part, everywhere).collect();
        let count = self.sheet.parts.len();
        match edit.change {
            Change::Moves(ordering) => self.make_up_moves(part, &targets, difficulty, ordering)?,
            Change::Record(presses) => self.record(part, &targets, difficulty, &presses)?,
            Change::Beat(change) => retiming::correct(self, change)?,
            Change::Nudge(seconds) => {
                self.sheet.recording.as_mut().context("the game's own music is always on its beat")?.first_beat +=
                    seconds;
            }
            Change::Split(beat) => self.split(part, beat)?,
            Change::JoinNext => self.join(part)?,
            Change::Rename(name) => targets.iter().for_each(|&part| self.sheet.parts[part].name = name.clone()),
            Change::RenameSong(name) => self.sheet.name = name,
            Change::StartHere => self.keep_only(part, self.last_kept().max(part)),
            Change::EndHere => {
                self.keep_only((0..count).find(|&it| !self.sheet.parts[it].is_left_out).unwrap_or(0).min(part), part);
            }
            Change::Color(color) => self.sheet.color = Some(color.into()),
        }
        Ok(())
    }

    fn pose_at_start_of(&self, part: usize, difficulty: Difficulty) -> Pose {
        self.chart(difficulty).pose_at(self.before.track.parts[part].beats.start)
    }

    /// Gives a part moves of its own on this difficulty, in place of those of Normal.
    fn own_moves(&mut self, part: usize, difficulty: Difficulty) -> &mut Vec<SheetMove> {
        let part = &mut self.sheet.parts[part];
        if part.moves[difficulty as usize].is_empty() {
            part.moves[difficulty as usize] = part.moves_on(difficulty).iter().map(|each| each.spec.into()).collect();
        }
        &mut part.moves[difficulty as usize]
    }

    /// Makes a part start where it does now, whatever becomes of the parts before it.
    fn pin(&mut self, part: usize) {
        for chart in self.before.charts.iter().filter(|chart| part < chart.parts.len()) {
            let pose = self.pose_at_start_of(part, chart.difficulty);
            self.own_moves(part, chart.difficulty)[0].spec.from = Some(pose);
        }
    }

    fn set_moves(&mut self, part: usize, difficulty: Difficulty, mut moves: Vec<MoveSpec>, is_recorded: bool) {
        self.pin(part + 1);
        // The other difficulties must not change with Normal.
        self.before.charts.iter().for_each(|chart| _ = self.own_moves(part, chart.difficulty));
        let part = &mut self.sheet.parts[part];
        let left_over = part.beats() - moves.iter().map(|each| each.length()).sum::<f64>();
        moves.extend((left_over > 1e-6).then(|| MoveSpec::rest(left_over)));
        part.moves[difficulty as usize] = moves.into_iter().map(Into::into).collect();
        part.recorded.retain(|&other| other != difficulty);
        part.recorded.extend(is_recorded.then_some(difficulty));
    }

    fn make_up_moves(
        &mut self,
        part: usize,
        targets: &[usize],
        difficulty: Difficulty,
        ordering: Ordering,
    ) -> Result<()> {
        let present: Vec<_> = self.sheet.parts[part].moves_on(difficulty).iter().map(|each| each.spec).collect();
        let (changes, heard, beats) = (changes_in(present.iter().copied()), self.heard(), self.sheet.beats_of(part));
        // Moves with time to spare are easier than any that have to be timed, however few those are.
        let is_timed = present.iter().any(|each| matches!(each.walls, WallSpacing::Stream(_)));
        ensure!(
            ordering.is_ge() || is_timed || self.sheet.recording.is_some(),
            "this section cannot be made any easier"
        );
        let changes_per_second = changes as f64 / self.sheet.tempo.between(beats.start, beats.end);
        // The seed comes from the present moves, so each press leads on to others.
        let seed = u64::from(crc32fast::hash(format!("{present:?}").as_bytes()));
        let style = |attempt: u64| {
            let factor = libm::pow(1.3 + 0.05 * attempt as f64, f64::from(ordering as i8));
            // A recording may have far fewer changes than any figure needs.
            let fewest = if ordering.is_lt() { 0.25 } else { Style::new(difficulty, 0.0, 0).changes_per_second };
            let changes_per_second = (changes_per_second * factor).max(fewest);
            Style { difficulty, changes_per_second, seed: seed + attempt }
        };
        let moves_for = |sheet: &Sheet, target, style| arrange::moves_for(sheet, target, part, style, heard.as_ref());
        let is_as_asked = |&style: &Style| {
            let moves = moves_for(&self.sheet, part, style);
            let has_keys = moves.iter().any(|each| each.keys.moves());
            has_keys
                && moves != present
                && (ordering.is_eq() || changes_in(moves.into_iter()).cmp(&changes) == ordering)
        };
        let style = (0..TRIES).map(style).find(is_as_asked).context(match ordering {
            Ordering::Less => "this section cannot be made any easier",
            Ordering::Equal => "this section is too short or too quiet for other moves",
            Ordering::Greater => "this section cannot be made any harder on this difficulty",
        })?;
        for &target in targets {
            self.set_moves(target, difficulty, moves_for(&self.sheet, target, style), false);
        }
        Ok(())
    }

    fn record(&mut self, part: usize, targets: &[usize], difficulty: Difficulty, presses: &[Press]) -> Result<()> {
        let (heard, from, mut mends) = (self.heard(), self.pose_at_start_of(part, difficulty), Vec::new());
        let half_beats = arrange::passage(&self.sheet, part, heard.as_ref()).half_beats;
        let mut keys = half_beats.snapped(presses, &mut mends);
        // The same keys leave the walls as they are, which in a hand-written part may be closer together.
        let is_unchanged = keys == half_beats.keys_in(self.chart(difficulty));
        if !is_unchanged {
            half_beats.mend(&mut keys, from, &mut mends);
        }
        ensure!(keys.iter().any(|held| held.moves()), "you flew nowhere, so the section keeps its moves");
        self.mends = mends.into_iter().map(|(index, mend)| (half_beats.times[index], mend)).collect();
        for &target in targets.iter().filter(|&&target| target != part || !is_unchanged) {
            let half_beats = arrange::passage(&self.sheet, target, heard.as_ref()).half_beats;
            let mut keys: Vec<_> = keys.iter().copied().cycle().take(half_beats.count()).collect();
            half_beats.mend(&mut keys, from, &mut Vec::new());
            self.set_moves(target, difficulty, half_beats.moves(&keys, from), true);
        }
        Ok(())
    }

    fn split(&mut self, part: usize, beat: f64) -> Result<()> {
        let beats = self.sheet.beats_of(part);
        let at = self.sheet.place_to_split(part, beat).context("a section of one bar cannot be split")?;
        ensure!(self.sheet.parts.len() < MOST_PARTS, "a track has at most {MOST_PARTS} sections");
        self.before.charts.iter().for_each(|chart| _ = self.own_moves(part, chart.difficulty));
        let mut second = self.sheet.parts[part].clone();
        for chart in &self.before.charts {
            let moves = self.own_moves(part, chart.difficulty);
            [*moves, second.moves[chart.difficulty as usize]] = cut(moves, at);
            second.moves[chart.difficulty as usize][0].spec.from = Some(chart.pose_at(beats.start + at));
        }
        // The second piece no longer starts as the other sections of its theme do, and a short first piece is not
        // like them either.
        self.sheet.parts[part].theme.take_if(|_| 2.0 * at < beats.end - beats.start);
        let bars = at as usize / self.sheet.beats_per_bar();
        let chords = chords_of(&second, bars..bars + second.chords.len());
        self.sheet.parts.insert(part + 1, SheetPart { theme: None, chords, ..second });
        Ok(())
    }

    fn join(&mut self, part: usize) -> Result<()> {
        ensure!(part + 1 < self.sheet.parts.len(), "this is the last section");
        for chart in &self.before.charts {
            self.own_moves(part, chart.difficulty);
            self.own_moves(part + 1, chart.difficulty);
        }
        let bar = self.sheet.beats_per_bar() as f64;
        let (next, joined) = (self.sheet.parts.remove(part + 1), &mut self.sheet.parts[part]);
        let chords = [&*joined, &next].map(|it| chords_of(it, 0..(it.beats() / bar - 1e-6).ceil() as usize)).concat();
        if chords != chords_of(joined, 0..chords.len()) {
            joined.chords = chords;
        }
        joined.moves.iter_mut().zip(next.moves).for_each(|(moves, added)| moves.extend(added));
        joined.origins.extend(next.origins);
        joined.recorded.extend(next.recorded);
        joined.is_left_out &= next.is_left_out;
        Ok(())
    }

    fn last_kept(&self) -> usize {
        self.sheet.parts.iter().rposition(|part| !part.is_left_out).unwrap_or(0)
    }

    fn keep_only(&mut self, first: usize, last: usize) {
        if first > 0 {
            self.pin(first);
        }
        self.sheet
            .parts
            .iter_mut()
            .enumerate()
            .for_each(|(index, part)| part.is_left_out = index < first || index > last);
    }
}
