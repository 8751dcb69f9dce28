//! Corrects the beat of a sheet. Its sections stay where they are in the music, and so do the keys that were recorded.

use super::arrange::{self, Heard, SPARE_BEATS};
use super::editing::Editing;
use crate::files::track::{SheetPart, TEMPOS};
use crate::music::{Bars, Clarity, FEWEST_TAPS, Rhythm};
use crate::world::Buttons;
use crate::world::track::Difficulty;
use anyhow::{Context, Result, ensure};
use std::ops::Range;

/// A key that reaches no more than this share of a bar over a bar line counts as being on that line.
const BAR_TOLERANCE: f64 = 0.02;

/// Times are seconds of the whole track.
#[derive(Clone, Debug)]
pub enum BeatChange {
    HalfABeat,
    Halve,
    Double,
    /// The beat that is nearest to this time starts a bar.
    BarStartsAt(f64),
    /// A bar has one more beat, or three again after seven.
    NextMetre,
    Taps(Vec<f64>),
}

impl BeatChange {
    /// Whether this change asks for the beats as they were before the `last` one.
    pub fn reverses(&self, last: &Self) -> bool {
        matches!(
            (last, self),
            (Self::HalfABeat, Self::HalfABeat) | (Self::Halve, Self::Double) | (Self::Double, Self::Halve)
        )
    }
}

pub fn correct(editing: &mut Editing, change: BeatChange) -> Result<()> {
    let old_song = editing.sheet.recording.clone().context("the game's own music is always on its beat")?;
    let (song, old) =
        editing.song.zip(editing.heard()).context("the beat cannot be corrected without the song's file")?;
    let (features, origin) =
        (song.features().context("the song cannot be analysed")?, old_song.first_beat + song.shift);
    let (mut bar, mut bar_line) = (old_song.beats_per_bar, Some(origin));
    let mut beats = match change {
        BeatChange::HalfABeat => {
            bar_line = Some(old.beats.time_of(old.first as f64 + editing.sheet.tempo.swing));
            old.beats.shifted(editing.sheet.tempo.swing)
        }
        BeatChange::Halve => old.beats.shifted((old.first % 2) as f64).halved(),
        BeatChange::Double => old.beats.doubled(),
        BeatChange::BarStartsAt(time) => {
            bar_line = Some(origin + time);
            old.beats
        }
        BeatChange::NextMetre => {
            bar = if bar < 7 { bar + 1 } else { 3 };
            old.beats
        }
        BeatChange::Taps(taps) => {
            let taps: Vec<_> = taps.iter().map(|tap| origin + tap).collect();
            let uneven = || format!("those taps are too uneven: tap {FEWEST_TAPS} beats in a row");
            let tapped = old.beats.corrected_by(&taps, features).with_context(uneven)?;
            if tapped.times == old.beats.times {
                editing.sheet.recording.iter_mut().for_each(|song| song.clarity = Clarity::Clear);
                return Ok(());
            }
            bar_line = None;
            tapped
        }
    }
    .extended(SPARE_BEATS);
    let tempo = 60.0 / beats.usual_length();
    ensure!(
        TEMPOS.contains(&tempo),
        "a tempo goes from {} to {} BPM, and this would be {tempo:.0}",
        TEMPOS.start(),
        TEMPOS.end()
    );
    // The player has listened, so the beat is no longer a guess.
    if beats.clarity == Clarity::Unsure {
        beats.clarity = Clarity::Clear;
    }
    let rhythm = Rhythm::of(features, &beats);
    let bars = match bar_line {
        Some(time) => Bars { beats_per_bar: bar, downbeat: beats.beat_at(time).round() as usize % bar },
        None => Bars::find(features, &beats, &rhythm),
    };
    lay_out(editing, Heard { beats, rhythm, first: 0 }, bars, origin, song.shift);
    Ok(())
}

/// For each of the old `parts`, the beats from its first recorded key to its last, on any difficulty.
fn spans_of_recorded_keys(parts: &[SheetPart], editing: &Editing) -> Vec<Option<Range<f64>>> {
    let keys_of = |(index, part): (usize, &SheetPart)| {
        let beats = &editing.before.track.parts[index].beats;
        let moves = part.recorded.iter().flat_map(|&difficulty| &editing.chart(difficulty).moves);
        let own = moves.filter(|each| each.keys.moves() && beats.contains(&each.beats.start));
        own.map(|each| each.beats.start..each.release)
            .reduce(|one, other| one.start.min(other.start)..one.end.max(other.end))
    };
    parts.iter().enumerate().map(keys_of).collect()
}

/// Moves the sheet's parts to the new bar lines. `origin` is the second of the recording at which the old sheet starts.
fn lay_out(
    editing: &mut Editing,
    mut heard: Heard,
    Bars { beats_per_bar: bar, downbeat }: Bars,
    origin: f64,
    shift: f64,
) {
    let (old_parts, old_track) = (std::mem::take(&mut editing.sheet.parts), editing.before.track.clone());
    let (key_spans, old_bar) = (spans_of_recorded_keys(&old_parts, editing), editing.sheet.beats_per_bar() as f64);
    let bars_at = |old_beat: f64| {
        (heard.beats.beat_at(origin + old_track.tempo.seconds(old_beat)) - downbeat as f64) / bar as f64
    };
    // A part starts on the nearest new bar line that cuts off no recorded key. If a recorded part has less than a bar
    // of rest at that end, the line next to its keys is taken, so that the part does not grow with every correction.
    let start_of = |index: usize| {
        let old_beat = old_track.parts.get(index).map_or(old_track.beats(), |part| part.beats.start);
        let last_key = index.checked_sub(1).and_then(|before| Some(key_spans[before].as_ref()?.end));
        let first_key = key_spans.get(index).and_then(|span| Some(span.as_ref()?.start));
        let earliest = last_key.map_or(f64::MIN, |beat| (bars_at(beat) - BAR_TOLERANCE).ceil());
        let latest = first_key.map_or(f64::MAX, |beat| (bars_at(beat) + BAR_TOLERANCE).floor());
        let whole_bars = match (last_key, first_key) {
            (Some(key), None) if old_beat - key < old_bar => earliest,
            (None, Some(key)) if key - old_beat < old_bar => latest,
            _ if earliest <= latest => bars_at(old_beat).round().clamp(earliest, latest),
            // No bar line lies between the keys of the two parts, so some keys will move from one part to the other.
            _ => bars_at(old_beat).round(),
        };
        downbeat + whole_bars as usize * bar
    };
    let (first, mut kept) = (start_of(0), Vec::<usize>::new());
    let (mut start, mut dropped) = (first, Vec::new());
    for (index, old) in old_parts.iter().enumerate() {
        let must_stay = !old.recorded.is_empty() || (kept.is_empty() && index + 1 == old_parts.len());
        let end = start_of(index + 1).max(start + if must_stay { bar } else { 0 });
        if end == start {
            dropped.extend(&old.origins);
            continue;
        }
        let origins = [old.origins.clone(), std::mem::take(&mut dropped)].concat();
        editing.sheet.parts.push(SheetPart { origins, moves: arrange::blank_moves(end - start), ..old.clone() });
        kept.push(index);
        start = end;
    }
    heard.first = first;
    editing.sheet.recording.iter_mut().for_each(|song| song.beats_per_bar = bar);
    heard.set_tempo_of(&mut editing.sheet, start, shift);

    let later_by = heard.beats.time_of(first as f64) - origin;
    for (part, old_index) in kept.into_iter().enumerate() {
        for difficulty in Difficulty::ALL.into_iter().filter(|it| old_parts[old_index].recorded.contains(it)) {
            let (chart, half_beats) =
                (editing.chart(difficulty), arrange::passage(&editing.sheet, part, Some(&heard)).half_beats);
            let old_beat = |time: f64| chart.tempo.beat_at(time + later_by);
            let was_recorded = |beat: &f64| old_parts[chart.part_at(*beat)].recorded.contains(&difficulty);
            let beats: Vec<_> = (0..half_beats.count()).map(|index| old_beat(half_beats.middle_of(index))).collect();
            let mut keys: Vec<_> = beats
                .iter()
                .map(|beat| if was_recorded(beat) { chart.keys_at(*beat) } else { Buttons::NONE })
                .collect();
            let begins = if was_recorded(&beats[0]) { old_beat(half_beats.times[0]) } else { 0.0 };
            let from = chart.pose_at(begins.max(chart.parts[old_index].beats.start));
            half_beats.mend(&mut keys, from, &mut Vec::new());
            editing.sheet.parts[part].moves[difficulty as usize] =
                half_beats.moves(&keys, from).into_iter().map(Into::into).collect();
        }
    }
    arrange::choreograph(&mut editing.sheet, Some(&heard));
}
