//! Writes a song's notes out from its chords, its patterns and its tune.

use super::instruments::CYMBAL;
use super::{Chord, Instrument, Kit, Pattern, Pitch, Role, ScoredNote, Song};
use crate::audio::voice::Note;
use serde::Deserialize;
use std::ops::Range;

const STEPS_PER_BEAT: f64 = 4.0;
const BEATS_PER_BAR: f64 = 4.0;
/// The chords of a track whose file has none.
pub const USUAL_CHORDS: &str = "Am F C G";
/// A note of the tune lasts until the next wall, or this many beats.
const LONGEST_TUNE_NOTE: f64 = 1.5;

/// A member of the band.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    Kick,
    Snare,
    Hat,
    Bass,
    Pad,
    Arpeggio,
    /// On the section's first beat.
    Cymbal,
    /// A roll and a swell through the section's last bar.
    Rise,
}

#[derive(Clone, Copy, Debug)]
pub struct Sounds {
    pub tune: Instrument,
    pub bass: Instrument,
    pub pad: Instrument,
    pub arpeggio: Instrument,
    pub drums: Kit,
}

/// The music of one part of a track.
#[derive(Clone, Debug)]
pub struct Section {
    pub beats: Range<f64>,
    /// One to a bar, going round. There is at least one.
    pub chords: Vec<Chord>,
    pub band: Vec<Player>,
    pub sounds: Sounds,
    pub kick: Pattern,
    pub snare: Pattern,
    pub hat: Pattern,
    pub bass: Pattern,
    pub pad: Pattern,
    pub arpeggio: Pattern,
}

/// The note of one wall.
#[derive(Clone, Copy, Debug)]
pub struct TuneNote {
    pub beat: f64,
    /// Without one, it is a note of the chord.
    pub pitch: Option<Pitch>,
}

#[derive(Clone, Debug, Default)]
pub struct Arrangement {
    pub sections: Vec<Section>,
    pub tune: Vec<TuneNote>,
}

impl Arrangement {
    /// `swung` gives the beat on which a written beat really falls.
    pub fn write_out(&self, swung: impl Fn(f64) -> f64) -> Song {
        // A bar of clicks comes before the start, for practising the first part.
        let count_in = Song::clicks(4).notes.into_iter();
        let mut notes: Vec<_> =
            count_in.map(|click| ScoredNote { beat: click.beat - BEATS_PER_BAR, ..click }).collect();
        notes.extend(self.notes_of_band_and_tune(swung));
        if let Some(last) = self.sections.last() {
            last.play_last_chord(&mut |note| notes.push(ScoredNote { beat: last.beats.end, note, role: Role::Band }));
        }
        notes.sort_by(|one, other| one.beat.total_cmp(&other.beat));
        Song::of_notes(notes)
    }

    /// A song that repeats without end, and so has no count-in and no last chord.
    pub fn write_loop(&self) -> Song {
        let mut notes = self.notes_of_band_and_tune(|beat| beat);
        notes.sort_by(|one, other| one.beat.total_cmp(&other.beat));
        Song { notes, loop_beats: self.sections.last().map(|last| last.beats.end), backing: None }
    }

    fn notes_of_band_and_tune(&self, swung: impl Fn(f64) -> f64) -> Vec<ScoredNote> {
        let mut notes = Vec::new();
        for section in &self.sections {
            let first_step = (section.beats.start * STEPS_PER_BEAT).round();
            let beats = (0..).map(|step| swung((first_step + f64::from(step)) / STEPS_PER_BEAT));
            for (step, beat) in beats.take_while(|&beat| beat < section.beats.end).enumerate() {
                section.play_step(step, beat, &mut |note, role| notes.push(ScoredNote { beat, note, role }));
            }
        }
        self.add_tune(&mut notes);
        notes
    }

    fn add_tune(&self, notes: &mut Vec<ScoredNote>) {
        for (wall, &TuneNote { beat, pitch }) in self.tune.iter().enumerate() {
            let place = self.sections.partition_point(|section| section.beats.start <= beat).saturating_sub(1);
            let Some(section) = self.sections.get(place) else { return };
            let of_chord = || section.chord_on(beat).tone([5, 3, 1, 3, 5, 8][wall % 6]);
            let beats =
                self.tune.get(wall + 1).map_or(LONGEST_TUNE_NOTE, |next| next.beat - beat).min(LONGEST_TUNE_NOTE);
            let plain = section.sounds.tune.note(beats).up(pitch.map_or_else(of_chord, |pitch| pitch.0));
            let note = Note { echo: 0.35, ..plain.louder(0.24) };
            notes.push(ScoredNote { beat, note, role: Role::Tune(wall) });
            let side = if wall % 2 == 0 { -0.7 } else { 0.7 };
            notes.push(ScoredNote {
                beat,
                note: note.up(12).louder(0.45).panned(side),
                role: Role::Overdrive(Some(wall)),
            });
        }
    }
}

impl Default for Section {
    /// The music of a track whose file says nothing about it.
    fn default() -> Self {
        let pattern = |text: &str| text.parse().unwrap_or_default();
        Self {
            beats: 0.0..0.0,
            chords: USUAL_CHORDS.split(' ').flat_map(str::parse).collect(),
            band: vec![Player::Kick, Player::Snare, Player::Hat, Player::Bass, Player::Pad],
            sounds: Sounds {
                tune: Instrument::Bell,
                bass: Instrument::Pluck,
                pad: Instrument::Strings,
                arpeggio: Instrument::Pluck,
                drums: Kit::Tight,
            },
            kick: pattern("x..."),
            snare: pattern(".... x..."),
            hat: pattern("..x."),
            bass: pattern("..1."),
            pad: pattern("x--- ---- ---- ----"),
            arpeggio: pattern("1.3. 5.8."),
        }
    }
}

impl Section {
    /// How full its band is, from 0 to 1. The drums and the bass count most.
    pub fn energy(&self) -> f64 {
        let share = |player: &Player| match player {
            Player::Kick => 0.3,
            Player::Snare | Player::Bass => 0.2,
            Player::Hat | Player::Pad | Player::Arpeggio => 0.1,
            Player::Cymbal | Player::Rise => 0.0,
        };
        self.band.iter().map(share).sum()
    }

    fn chord_on(&self, beat: f64) -> Chord {
        self.chords[((beat - self.beats.start) / BEATS_PER_BAR) as usize % self.chords.len()]
    }

    /// Plays the notes of the section's `step`, which falls on `beat`.
    fn play_step(&self, step: usize, beat: f64, play: &mut impl FnMut(Note, Role)) {
        let (chord, Sounds { drums, bass, arpeggio, .. }) = (self.chord_on(beat), self.sounds);
        let side = if step % 4 < 2 { -1.0 } else { 1.0 };
        if step % 2 == 1 {
            let shimmer = Instrument::Pluck.note(0.0).up(chord.tone([1, 5, 8, 3][step / 2 % 4]) + 24);
            play(
                Note { decay: 0.05, brightness: 1.0, echo: 0.6, ..shimmer.louder(0.05).panned(-side) },
                Role::Overdrive(None),
            );
        }

        let play = &mut |note| play(note, Role::Band);
        let hit_of = |player, pattern: &Pattern| pattern.hit_on(step).filter(|_| self.band.contains(&player));
        let length = |steps: usize| steps as f64 / STEPS_PER_BEAT;
        for (player, pattern, drum) in
            [(Player::Kick, &self.kick, drums.kick()), (Player::Snare, &self.snare, drums.snare())]
        {
            if let Some(hit) = hit_of(player, pattern) {
                play(drum.louder(if hit.is_other { 0.4 } else { 1.0 }));
            }
        }
        if let Some(hit) = hit_of(Player::Hat, &self.hat) {
            play(drums.hat(hit.is_other));
        }
        if let Some(hit) = hit_of(Player::Bass, &self.bass) {
            play(bass.note(length(hit.steps)).up(chord.tone(hit.degree) - 36).louder(0.24));
        }
        if let Some(hit) = hit_of(Player::Arpeggio, &self.arpeggio) {
            let note = arpeggio.note(length(hit.steps)).up(chord.tone(hit.degree) - 12);
            play(Note { echo: 0.45, ..note.louder(0.075).panned(0.7 * side) });
        }
        if let Some(hit) = hit_of(Player::Pad, &self.pad) {
            self.play_chord(chord, length(hit.steps), play);
        }
        if step == 0 && self.band.contains(&Player::Cymbal) {
            play(CYMBAL);
        }
        let rise = 1.0 - (self.beats.end - beat) / BEATS_PER_BAR;
        if rise >= 0.0 && self.band.contains(&Player::Rise) {
            play(drums.snare().louder((0.15 + 0.7 * rise * rise) as f32).panned(0.3 * side));
            play(Note { attack: 0.06, decay: 0.08, hiss: rise as f32, ..CYMBAL.louder(rise as f32).panned(-side) });
        }
    }

    /// Each tone sounds on both sides, a little out of tune with itself, which makes it wide.
    fn play_chord(&self, chord: Chord, beats: f64, play: &mut impl FnMut(Note)) {
        for tone in chord.tones() {
            let note = Note { echo: 0.2, ..self.sounds.pad.note(beats).up(tone - 12).louder(0.05) };
            play(Note { hz: note.hz * 0.998, ..note.panned(-0.9) });
            play(Note { hz: note.hz * 1.002, ..note.panned(0.9) });
        }
    }

    fn play_last_chord(&self, play: &mut impl FnMut(Note)) {
        let chord = self.chord_on(self.beats.end);
        self.play_chord(chord, 3.0, play);
        play(Note { decay: 0.5, ..self.sounds.bass.note(1.0).up(chord.tone(1) - 36).louder(0.24) });
        play(self.sounds.drums.kick());
        play(CYMBAL);
    }
}
