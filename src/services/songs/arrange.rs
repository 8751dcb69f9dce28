//! Turns what is heard in a recording into a sheet: its tempo, its parts and their moves.

use crate::files::track::{MOST_PARTS, Sheet, SheetPart, SongInfo};
use crate::music::{Bars, Beats, Clarity, Features, Rhythm, Section};
use crate::world::track::choreography::{Passage, Style};
use crate::world::track::{Difficulty, HalfBeats, MoveSpec, Tempo};
use anyhow::Result;
use std::sync::Arc;

/// The beats are extended by this many on each side, so that the bars at both ends of a song are whole.
pub const SPARE_BEATS: usize = 8;
/// A lead-in lasts at least this many seconds.
const LEAD_IN: f64 = 1.8;
/// A new section gives a life back for every so many seconds that the song's longest one lasts.
const SECONDS_FOR_A_LIFE: f64 = 6.0;
/// A section is a drop if its energy is this much above that of the one before.
const DROP: f64 = 0.25;
/// A part's energy is at least this, since the tunnel goes dark in a part that has less than a third.
const LEAST_ENERGY: f64 = 0.2;
/// The tunnel's colours, going round the colour wheel. They leave out the green of the path.
pub const COLORS: [&str; 12] = [
    "#ff4a44", "#ff8040", "#ffc060", "#e8dc58", "#28d8d0", "#38b0ff", "#6080ff", "#c4d4ff", "#9470ff", "#c868ff",
    "#ff54c0", "#ff6488",
];

/// The beats of a recording and what happens on them, lined up with a sheet.
pub struct Heard {
    pub beats: Beats,
    pub rhythm: Rhythm,
    /// The index of the beat that is the sheet's beat 0.
    pub first: usize,
}

impl Heard {
    /// Listens along the beats that a sheet has. The recording of the `features` is `shift` seconds later than the sheet's.
    pub fn along(sheet: &Sheet, song: &SongInfo, features: &Features, shift: f64) -> Self {
        let (tempo, start) = (&sheet.tempo, song.first_beat + shift);
        let first = (-tempo.beat_at(-start)).max(0.0) as usize;
        let last = tempo.beat_at(features.seconds() - start).max(sheet.beats_of(sheet.parts.len() - 1).end);
        let times =
            (0..=first + last as usize + 1).map(|beat| start + tempo.seconds(beat as f64 - first as f64)).collect();
        let beats = Beats { times, is_steady: tempo.beat_times.is_none(), clarity: song.clarity };
        Self { rhythm: Rhythm::of(features, &beats), beats, first }
    }

    /// Gives the sheet these beats, up to the one with the index `last`.
    pub fn set_tempo_of(&self, sheet: &mut Sheet, last: usize, shift: f64) {
        let (Self { beats, rhythm, first }, has_beat) = (self, self.beats.clarity != Clarity::None);
        let time = |beat: usize| beats.time_of(beat as f64) - beats.time_of(*first as f64);
        sheet.tempo = Tempo {
            beats_per_minute: 60.0 / beats.usual_length(),
            swing: if has_beat { rhythm.swing } else { 0.5 },
            beat_times: (!beats.is_steady).then(|| (*first..=last).map(time).collect()),
        };
        let unit = if has_beat { sheet.beats_per_bar() as f64 } else { 1.0 };
        sheet.lead_in = (LEAD_IN / beats.usual_length() / unit).ceil() * unit;
        if let Some(song) = &mut sheet.recording {
            (song.first_beat, song.clarity) = (beats.time_of(*first as f64) - shift, beats.clarity);
        }
    }
}

/// What the choreographer needs to know about a part. Where nothing is `heard`, every beat counts alike.
pub fn passage(sheet: &Sheet, part: usize, heard: Option<&Heard>) -> Passage {
    let (beats, energy) = (sheet.beats_of(part), sheet.parts[part].energy);
    let mut half_beats = HalfBeats::of(&sheet.tempo, beats.clone());
    let first = (2.0 * beats.start).round() as usize + heard.map_or(0, |heard| 2 * heard.first);
    let (indices, unheard) = (first..first + half_beats.count(), Rhythm::default());
    let rhythm = heard.map_or(&unheard, |heard| &heard.rhythm);
    half_beats.silent = indices.clone().map(|index| rhythm.is_silent(index / 2)).collect();
    Passage {
        half_beats,
        accents: indices.clone().map(|index| *rhythm.accents.get(index).unwrap_or(&[1.0, 0.5][index % 2])).collect(),
        loudness: indices.map(|index| *rhythm.loudness.get(index / 2).unwrap_or(&0.0)).collect(),
        beats_per_bar: sheet.beats_per_bar(),
        swings: sheet.tempo.swing > 0.5,
        leads_to_a_drop: sheet.parts.get(part + 1).is_some_and(|next| next.energy > energy + DROP),
    }
}

/// The moves that the choreographer makes for `part`, out of the music of the part `model`.
pub fn moves_for(sheet: &Sheet, part: usize, model: usize, style: Style, heard: Option<&Heard>) -> Vec<MoveSpec> {
    match sheet.recording.as_ref().map(|song| song.clarity) {
        Some(Clarity::None) => passage(sheet, part, heard).relaxed_moves(style),
        _ => passage(sheet, part, heard).moves(&passage(sheet, model, heard), style),
    }
}

/// Makes up the moves of every part and difficulty that the player has not recorded.
pub fn choreograph(sheet: &mut Sheet, heard: Option<&Heard>) {
    let seed_of_song = sheet.recording.as_ref().map_or(0, |song| song.outline.checksum());
    for part in 0..sheet.parts.len() {
        let model = sheet.repeats_of(part).next().unwrap_or(part);
        let theme = sheet.parts[model].theme;
        let energies = Vec::from_iter(sheet.repeats_of(part).map(|it| sheet.parts[it].energy));
        let energy = energies.iter().sum::<f64>() / energies.len() as f64;
        // Music that goes on alike for several parts takes turns between three sets of moves, so that it does not get dull.
        let turn = sheet.parts[..part].iter().rev().take_while(|it| theme.is_some() && it.theme == theme).count() % 3;
        let seed = u64::from(seed_of_song) + theme.map_or(part as u64, u64::from) + 100 * turn as u64;
        let energy = ((energy - LEAST_ENERGY) / (1.0 - LEAST_ENERGY)).max(0.0);
        for difficulty in Difficulty::ALL {
            if !sheet.parts[part].recorded.contains(&difficulty) {
                let moves = moves_for(sheet, part, model, Style::new(difficulty, energy, seed), heard);
                sheet.parts[part].moves[difficulty as usize] = moves.into_iter().map(Into::into).collect();
            }
        }
    }
}

/// Makes a part that is this many beats long out of one rest, until it gets its moves.
pub fn blank_moves(beats: usize) -> [Vec<crate::files::track::SheetMove>; 3] {
    [Vec::new(), vec![MoveSpec::rest(beats as f64).into()], Vec::new()]
}

fn name_of(index: usize, sections: &[Section]) -> &'static str {
    let Section { theme, energy, .. } = sections[index];
    let alike = || sections.iter().filter(|other| other.theme == theme);
    let (returns, loudest) = (alike().count() > 1, alike().map(|other| other.energy).fold(energy, f64::max));
    match () {
        _ if sections.len() == 1 => "song",
        _ if index == 0 && (!returns || loudest < 0.4) => "intro",
        _ if loudest > 0.85 => "chorus",
        _ if index + 1 == sections.len() && (!returns || loudest < 0.4) => "outro",
        _ if returns => "verse",
        _ if energy < 0.3 => "break",
        _ => "bridge",
    }
}

/// The text of a new track for a song, of which only the names and the outline need to be known.
pub fn new_track(song: SongInfo, features: &Features) -> Result<String> {
    let beats = Beats::find(features).extended(SPARE_BEATS);
    let rhythm = Rhythm::of(features, &beats);
    let Bars { beats_per_bar: bar, downbeat } = Bars::find(features, &beats, &rhythm);
    let audible = rhythm.audible().start.max(SPARE_BEATS)..rhythm.audible().end.min(beats.times.len() - SPARE_BEATS);
    let bar_line_from = |beat: usize| (beat + bar - downbeat).next_multiple_of(bar) + downbeat - bar;
    // A few notes that lead up to the first bar line are played during the lead-in.
    let first = bar_line_from(audible.start - (bar - 1) / 2);
    let last = bar_line_from(audible.end.saturating_sub(1)).max(first + bar);
    // The studio needs room to split a few parts.
    let sections = Section::find(features, &beats, &rhythm, first..last, bar, MOST_PARTS - 16);
    let part = |(index, section): (usize, &Section)| SheetPart {
        name: name_of(index, &sections).into(),
        energy: LEAST_ENERGY + (1.0 - LEAST_ENERGY) * section.energy,
        theme: Some(section.theme as u32 + 1),
        moves: blank_moves(section.beats.len()),
        ..SheetPart::default()
    };
    // Keys that are a fifth apart sound related, so they get colours that are next to each other.
    let (note, sum) = (features.commonest_note(), song.outline.checksum());
    let (sides, twist, roll) = ([bar, 2 * bar, 6, 3 * bar][sum as usize % 4], sum / 4 % 13, sum / 64 % 4 + 2);
    let finale = ["sunrise", "galaxy", "wave", "skyline", "fireworks", "prism"][sum as usize / 256 % 6];
    let mut sheet = Sheet {
        name: song.tags.title.clone(),
        tempo: Tempo { beats_per_minute: 60.0, swing: 0.5, beat_times: None },
        lead_in: 0.0,
        color: Some(COLORS[7 * note % COLORS.len()].into()),
        recording: Some(SongInfo { beats_per_bar: bar, outline: Arc::clone(&song.outline), ..song }),
        parts: sections.iter().enumerate().map(part).collect(),
    };
    let heard = Heard { beats, rhythm, first };
    heard.set_tempo_of(&mut sheet, last, 0.0);
    choreograph(&mut sheet, Some(&heard));
    let seconds_of_parts =
        (0..sheet.parts.len()).map(|part| sheet.beats_of(part)).map(|it| sheet.tempo.between(it.start, it.end));
    let lives = (seconds_of_parts.fold(0.0, f64::max) / SECONDS_FOR_A_LIFE).round().clamp(3.0, 6.0);
    let start = format!(
        "rules = 3\nname = ''\ntempo = 60\nlives_per_part = {lives}\nstart = {{ at = [640, 360], scale = 2 }}\n\
         look = {{ sides = {sides}, twist = {twist}, roll = {roll}, finale = \"{finale}\" }}\n\n\
         # The outline is the song's loudness, ten times a second. The game recognises the song by it.\n[recording]\n"
    );
    sheet.written_over(&start, None)
}
