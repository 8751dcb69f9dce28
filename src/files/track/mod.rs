//! Track files. docs/tracks.md has the format.

mod entries;
mod look;
mod moves;
mod music;
mod recording;
mod sheet;
#[cfg(test)]
pub mod tests;
mod write;

pub use entries::SetPiece;
pub use look::{Look, TunnelShape, parse_color};
pub use moves::name_of_key;
pub use recording::{SongInfo, TEMPOS, outline_in};
pub use sheet::{Sheet, SheetMove, SheetPart, TrackDraft};

use super::text::{read_text, shortened};
use super::toml_file::{Number, Source};
use crate::audio::song::{Arrangement, Section, TuneNote};
use crate::canvas::font_has;
use crate::geometry::{FIELD, Pose};
use crate::world::Ship;
use crate::world::track::{Difficulty, MoveSpec, Tempo, Track};
use anyhow::{Result, anyhow, ensure};
use entries::{Figure, MoveEntry, Outline, PartEntry, StartEntry, TrackFile};
use glam::DVec2;
use std::ops::{Range, RangeInclusive};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use toml::Spanned;

macro_rules! built_in {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../assets/tracks/", $name, ".toml")))),*]
    };
}

/// The name and the text of each track that is part of the program, easiest first.
pub const BUILT_IN: [(&str, &str); 6] = built_in!("first-light", "corkscrew", "tide", "italic", "crossfire", "delta");

// Each limit is far above any real track, and keeps a step and a picture quick.
const LONGEST: Duration = Duration::from_secs(15 * 60);
/// The track of a recording also has a lead-in, and goes on to the end of a bar.
const AROUND_A_RECORDING: Duration = Duration::from_secs(40);
pub const MOST_PARTS: usize = 64;
pub const MOST_LETTERS_OF_A_NAME: usize = 24;
pub const MOST_LETTERS_OF_A_PART: usize = 16;
const MOST_MOVES: usize = 5000;
const MOST_WALLS: usize = 10_000;

/// A track with all that its file says about how it is presented. None of that changes a run.
#[derive(Debug)]
pub struct Staged {
    /// The chart of Normal, which every track has.
    pub track: Arc<Track>,
    /// Every chart that it has, the easiest first.
    pub charts: Vec<Arc<Track>>,
    pub about: String,
    pub look: Look,
    /// A track that has a `recording` plays that instead.
    pub music: Arrangement,
    pub recording: Option<SongInfo>,
    energies: Vec<f64>,
}

impl Staged {
    pub fn chart(&self, difficulty: Difficulty) -> Option<&Arc<Track>> {
        self.charts.iter().find(|chart| chart.difficulty == difficulty)
    }

    /// How full the music of a part is, from 0 to 1.
    pub fn energy(&self, part: usize) -> f64 {
        self.energies[part]
    }
}

/// The index in [`BUILT_IN`] of the track that `choice` names, in any letter case.
pub fn built_in_index(choice: &Path) -> Option<usize> {
    BUILT_IN.iter().position(|(name, _)| choice.as_os_str().eq_ignore_ascii_case(name))
}

/// Whether the file is meant as a track rather than a course, however wrong it is.
pub fn is_track(path: &Path) -> bool {
    let is_of_a_track = |line: &str| ["tempo", "[[parts]]"].iter().any(|key| line.trim_start().starts_with(key));
    path.is_file() && read_text(path, 1).is_ok_and(|text| text.lines().any(is_of_a_track))
}

pub fn read(path: &Path) -> Result<Staged> {
    parse(path, &read_text(path, 1)?)
}

pub fn parse(path: &Path, text: &str) -> Result<Staged> {
    let source = Source { path, text };
    stage_level(source, &parse_entries(source)?)
}

fn parse_entries(source: Source) -> Result<TrackFile> {
    let outline: Outline = source.parse()?;
    if let Some(targets) = outline.gates.or(outline.docks).filter(|_| outline.parts.is_none()) {
        return Err(source.error(targets.span(), "this is a course and not a track; race it with --course"));
    }
    if let Some(rules) = outline.rules.filter(|rules| ![1.0, 2.0, 3.0].contains(&rules.get_ref().0)) {
        let cause = format!("the track has rules {}, and this deltaship knows only 1 to 3", rules.get_ref().0);
        return Err(source.error(rules.span(), cause));
    }
    source.parse()
}

/// The track as it is played: with its lead-in, and without the parts that are left out.
fn stage_level(source: Source, file: &TrackFile) -> Result<Staged> {
    let (all, is_kept) = (file.parts.get_ref(), |part: &Spanned<PartEntry>| !part.get_ref().left_out);
    let kept = all.iter().position(is_kept).unwrap_or(0)..all.iter().rposition(is_kept).map_or(0, |last| last + 1);
    if let Some(inner) = all[kept.clone()].iter().find(|part| !is_kept(part)) {
        return Err(source.error(inner.span(), "only parts at the start or the end of a track can be `left_out`"));
    }
    stage(source, file, kept, whole_number(source, "lead_in", &file.lead_in, 32)?.into())
}

fn whole_number(source: Source, name: &str, figure: &Figure, most: u32) -> Result<u32> {
    figure.as_ref().map_or(Ok(0), |it| figure_within(source, name, it, 0.0..=most.into()).map(|it| it.round() as u32))
}

/// The track of the parts with the `kept` indices.
fn stage(source: Source, file: &TrackFile, kept: Range<usize>, lead_in: f64) -> Result<Staged> {
    let (Source { path, text }, whole_tempo) = (source, recording::tempo(source, file)?);
    let mut recording = file.recording.as_ref().map(|entry| recording::song_info(source, entry)).transpose()?;
    let moves_before = file.parts.get_ref()[..kept.start].iter().flat_map(|part| &part.get_ref().moves);
    let length = |entry: &Spanned<MoveEntry>| checked_move(source, entry, &whole_tempo).map(MoveSpec::length);
    let first_beat = moves_before.map(length).sum::<Result<f64>>()? - lead_in;
    recording.iter_mut().for_each(|recording| recording.first_beat += whole_tempo.seconds(first_beat));
    let (tempo, parts) = (whole_tempo.starting_at(first_beat), &file.parts.get_ref()[kept.clone()]);
    let start =
        pose_of(file.start.get_ref()).map_err(|cause| source.error(file.start.span(), format!("the start {cause}")))?;
    // Text that the font lacks would be a row of boxes.
    let shown = |text: &str, most| Some(shortened(text.trim(), most)).filter(|text| !text.is_empty() && font_has(text));
    let file_name = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = file.name.as_deref().and_then(|name| shown(name, MOST_LETTERS_OF_A_NAME));
    let name = name.or(shown(&file_name, MOST_LETTERS_OF_A_NAME));
    let mut track =
        Track::new(name.unwrap_or("Your track".into()), tempo, super::ship::built_in()?, start, text.into());

    (track.lead_in, track.lives_per_part) = (lead_in, whole_number(source, "lives_per_part", &file.lives_per_part, 6)?);

    let (empty, mut music, mut energies) = (track.clone(), Arrangement::default(), Vec::new());
    let of_whole_track = music::section(source, &file.music, &Section::default())?;
    for (part, number) in parts.iter().zip(kept.start + 1..) {
        let (span, part) = (part.span(), part.get_ref());
        if number > MOST_PARTS {
            return Err(source.error(span, format!("part {number} is too many: the most is {MOST_PARTS}")));
        }
        if part.moves.is_empty() {
            return Err(source.error(span, format!("part {number} has no moves")));
        }
        let name = part.name.as_deref().and_then(|name| shown(name, MOST_LETTERS_OF_A_PART));
        track.begin_part(name.unwrap_or(format!("part {number}")));
        let first_beat = track.beats();
        for entry in &part.moves {
            add_move(source, entry, &mut track)?;
            add_notes(source, entry, &track, &mut music.tune)?;
        }
        let section = music::section(source, &part.music, &of_whole_track)?;
        let energy = part.energy.as_ref().map(|energy| figure_within(source, "energy", energy, 0.0..=1.0));
        energies.push(energy.transpose()?.unwrap_or(section.energy()));
        music.sections.push(Section { beats: first_beat..track.beats(), ..section });
    }
    if track.walls.is_empty() {
        return Err(source.error(file.parts.span(), "the track has no wall; give a move `wall_at` or `wall_every`"));
    }
    let (about, look) = (shown(&file.about, 80).unwrap_or_default(), look::checked(source, &file.look)?);
    let [easy, hard] =
        [Difficulty::Easy, Difficulty::Hard].map(|it| other_chart(source, parts, it, &track, empty.clone()));
    let track = Arc::new(track);
    let charts = [easy?, Some(track.clone()), hard?].into_iter().flatten().collect();
    Ok(Staged { track, charts, about, look, music, recording, energies })
}

/// Fills the empty `chart` with the moves of Easy or Hard, if any part has some. The other parts keep those of Normal.
fn other_chart(
    source: Source,
    parts: &[Spanned<PartEntry>],
    difficulty: Difficulty,
    normal: &Track,
    mut chart: Track,
) -> Result<Option<Arc<Track>>> {
    let parts = parts.iter().map(Spanned::get_ref);
    let own_moves = parts.clone().map(|part| if difficulty == Difficulty::Easy { &part.easy } else { &part.hard });
    let (Some(first), name) = (own_moves.clone().flatten().next(), difficulty.name()) else { return Ok(None) };
    chart.difficulty = difficulty;
    for ((entry, own), part) in parts.zip(own_moves).zip(&normal.parts) {
        chart.begin_part(part.name.clone());
        for entry in own.as_ref().map_or(&entry.moves, Spanned::get_ref) {
            let has_notes = own.is_some() && entry.get_ref().notes.is_some();
            ensure!(
                !has_notes,
                source.error(entry.span(), format!("the tune is in `moves`, so `{name}` has no notes"))
            );
            add_move(source, entry, &mut chart).map_err(|error| anyhow!("{error}, on {name}"))?;
        }
        if let Some(own) = own.as_ref().filter(|_| (chart.beats() - part.beats.end).abs() > 1e-6) {
            let [has, needs] =
                [chart.beats(), part.beats.end].map(|end| (100.0 * (end - part.beats.start)).round() / 100.0);
            return Err(
                source.error(own.span(), format!("`{name}` takes {has} beats, but the part's `moves` take {needs}"))
            );
        }
    }
    ensure!(!chart.walls.is_empty(), source.error(first.span(), format!("`{name}` has no wall in any part")));
    Ok(Some(Arc::new(chart)))
}

fn checked_move(source: Source, entry: &Spanned<MoveEntry>, tempo: &Tempo) -> Result<MoveSpec> {
    moves::checked(entry.get_ref(), tempo).map_err(|cause| source.error(entry.span(), format!("the move {cause}")))
}

fn add_move(source: Source, entry: &Spanned<MoveEntry>, track: &mut Track) -> Result<()> {
    let wrong = |cause: String| source.error(entry.span(), format!("the move {cause}"));
    let spec = checked_move(source, entry, &track.tempo)?;
    let longest = if track.lead_in > 0.0 { LONGEST + AROUND_A_RECORDING } else { LONGEST };
    track.add_move(spec).map_err(|DVec2 { x, y }| {
        wrong(format!(
            "has a hole outside the field: it leads to [{x:.0}, {y:.0}], and the field is {} × {}",
            FIELD.x, FIELD.y
        ))
    })?;
    for (is_over, limit) in [
        (track.moves.len() > MOST_MOVES, format!("{MOST_MOVES} moves")),
        (track.walls.len() > MOST_WALLS, format!("{MOST_WALLS} walls")),
        (track.length() > longest, format!("{} minutes", LONGEST.as_secs() / 60)),
    ] {
        if is_over {
            return Err(wrong(format!("brings the track over its limit of {limit}")));
        }
    }

    Ok(())
}

/// Adds a note to the tune for each wall of the move that `track` has just been given.
fn add_notes(source: Source, entry: &Spanned<MoveEntry>, track: &Track, tune: &mut Vec<TuneNote>) -> Result<()> {
    let wrong = |cause: String| source.error(entry.span(), format!("the move {cause}"));
    let new_walls = &track.walls[tune.len()..];
    let notes = entry.get_ref().notes.as_ref();
    let pitches = notes.map(|notes| music::words(source, notes.get_ref(), notes.span())).transpose()?;
    if let Some(pitches) = pitches.as_ref().filter(|pitches| pitches.len() != new_walls.len()) {
        return Err(wrong(format!(
            "needs one note for each wall; notes: {}, walls: {}",
            pitches.len(),
            new_walls.len()
        )));
    }
    let pitch_of = |index: usize| pitches.as_ref().map(|pitches| pitches[index]);
    tune.extend(new_walls.iter().enumerate().map(|(index, wall)| TuneNote { beat: wall.beat, pitch: pitch_of(index) }));
    Ok(())
}

fn figure_within(source: Source, name: &str, figure: &Spanned<Number>, range: RangeInclusive<f64>) -> Result<f64> {
    let (value, low, high) = (figure.get_ref().0, range.start(), range.end());
    let wrong = || source.error(figure.span(), format!("`{name}` goes from {low} to {high}, but is {value}"));
    range.contains(&value).then_some(value).ok_or_else(wrong)
}

/// An error is the rest of a sentence about the pose.
fn pose_of(entry: &StartEntry) -> Result<Pose, String> {
    let scale = entry.scale.map_or(1.0, |scale| scale.0);
    let mut pose = Pose { scale, skew_x: entry.skew_x.0, skew_y: entry.skew_y.0, ..Pose::at(entry.at.0) };
    pose.turn(entry.rotation.0);
    Ship::can_reach(pose, FIELD).map(|()| pose)
}
