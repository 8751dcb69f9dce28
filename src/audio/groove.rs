//! The music of Endless, the race and home: drums, a bass line and arpeggios in A minor, which come in one layer at a time.

use super::voice::Note;

pub const STEPS_PER_BEAT: f64 = 4.0;
const STEPS_PER_BAR: u64 = 16;

/// One to a bar, in semitones above A: Am, F, C, G, and then Am, F, Dm, Em.
const CHORDS: [[i32; 3]; 8] =
    [[0, 3, 7], [-4, 0, 3], [3, 7, 10], [-2, 2, 5], [0, 3, 7], [-4, 0, 3], [5, 8, 12], [-5, -2, 2]];
/// Which note of the chord each step plays. From 3 on they are an octave higher.
const ARPEGGIO: [usize; 16] = [0, 1, 2, 3, 2, 1, 3, 4, 0, 2, 3, 5, 4, 3, 2, 1];
/// The tune of each bar: the step, and the note of the chord.
const TUNE: [(u64, usize); 5] = [(0, 3), (3, 2), (6, 4), (10, 3), (12, 5)];

const KICK: Note = Note { hz: 48.0, loudness: 0.62, decay: 0.085, slide: 3.2, slide_time: 0.018, ..Note::PLAIN };
const SNARE: Note = Note { hz: 185.0, loudness: 0.26, decay: 0.05, noise: 0.72, hiss: 0.7, echo: 0.1, ..Note::PLAIN };
const HAT: Note = Note { loudness: 0.07, decay: 0.014, noise: 1.0, hiss: 1.0, ..Note::PLAIN };
const BASS: Note = Note { hz: 55.0, loudness: 0.27, attack: 0.004, decay: 0.1, brightness: 3.2, ..Note::PLAIN };
const PLUCK: Note =
    Note { hz: 220.0, loudness: 0.1, decay: 0.09, brightness: 1.7, overtone: 2.0, echo: 0.5, ..Note::PLAIN };
const PAD: Note =
    Note { hz: 220.0, loudness: 0.06, attack: 0.3, decay: 0.8, brightness: 0.9, overtone: 1.003, ..Note::PLAIN };
const LEAD: Note =
    Note { hz: 440.0, loudness: 0.08, attack: 0.01, decay: 0.2, brightness: 1.2, echo: 0.6, ..Note::PLAIN };

/// Plays the notes that start on this step, which is a quarter of a beat.
pub fn play_step(step: u64, layers: u32, overdrive: bool, play: &mut impl FnMut(Note)) {
    let (chord, step) = (CHORDS[(step / STEPS_PER_BAR) as usize % CHORDS.len()], step % STEPS_PER_BAR);
    let of_chord = |place: usize| chord[place % 3] + 12 * (place / 3) as i32;
    let (on_beat, off_beat, on_half_beat) = (step % 4 == 0, step % 4 == 2, step % 2 == 0);
    let mut play_if = |plays: bool, note: Note| {
        if plays {
            play(note);
        }
    };

    let (pluck, side) = (PLUCK.up(of_chord(ARPEGGIO[step as usize])), if step % 4 < 2 { -1.0 } else { 1.0 });
    play_if(on_half_beat || layers >= 4, pluck.panned(0.4 * side));
    play_if(overdrive, Note { loudness: 0.05, ..pluck.up(24).panned(-0.8 * side) });
    for (semitones, pan) in chord.into_iter().zip([-0.6, 0.0, 0.6]) {
        play_if(step == 0 && (layers == 0 || layers >= 5), PAD.up(semitones).panned(pan));
    }
    play_if(on_beat && layers >= 1, KICK);
    play_if(off_beat && layers >= 1, BASS.up(chord[0]));
    play_if(off_beat && layers >= 2, Note { decay: 0.035, ..HAT });
    play_if(step % 8 == 4 && layers >= 3, SNARE);
    play_if(step % 4 == 3 && layers >= 6, BASS.up(chord[0] + 12));
    for (tune_step, place) in TUNE {
        play_if(step == tune_step && layers >= 7, LEAD.up(of_chord(place)));
    }
    play_if(!on_half_beat && layers >= 8, HAT);
}
