//! The sound of each thing that happens. They are in the music's key.

use super::voice::Note;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    /// A hole, gate or dock. Its note climbs with the number in a row, from 0.
    Pass {
        in_a_row: u32,
        perfect: bool,
    },
    Crash,
    Shatter,
    Bounce,
    Call,
    /// A new stage, a finish or a medal: this many rising notes.
    Fanfare(u32),
    /// For a record in the middle of a song. It has no key, and so suits any.
    Sparkle,
    RunOver,
    MenuMove,
}

/// Two octaves of the pentatonic scale on A, in which any notes sound well together.
const SCALE: [i32; 11] = [0, 3, 5, 7, 10, 12, 15, 17, 19, 22, 24];
const BELL: Note = Note { loudness: 0.26, decay: 0.16, brightness: 0.8, overtone: 2.0, echo: 0.35, ..Note::PLAIN };

impl Sound {
    /// Gives each of its notes to `play`.
    pub(super) fn play(self, play: &mut impl FnMut(Note)) {
        match self {
            Self::Pass { in_a_row, perfect } => {
                // Beyond the top of the scale it goes round its upper octave.
                let place = in_a_row as usize;
                let bell = BELL.up(SCALE[if place < SCALE.len() { place } else { 5 + (place - 5) % 6 }]);
                play(bell);
                if perfect {
                    play(Note { delay: 0.055, loudness: 0.14, ..bell.up(12) });
                }
            }
            Self::Crash => {
                play(Note { loudness: 0.55, decay: 0.16, noise: 1.0, hiss: 0.15, echo: 0.2, ..Note::PLAIN });
                play(Note {
                    hz: 41.0,
                    loudness: 0.5,
                    decay: 0.2,
                    slide: 3.0,
                    slide_time: 0.08,
                    brightness: 2.0,
                    overtone: 1.41,
                    ..Note::PLAIN
                });
            }
            Self::Shatter => {
                play(Note { loudness: 0.3, decay: 0.07, noise: 1.0, hiss: 1.0, echo: 0.3, ..Note::PLAIN });
                let tinkle = Note { hz: 3100.0, loudness: 0.07, decay: 0.05, brightness: 2.0, overtone: 1.73, ..BELL };
                play_in_turn(&[7, 0, 11, 4, -3, 9, 2], 0.031, tinkle, play);
            }
            Self::Bounce => play(Note { hz: 220.0, loudness: 0.05, decay: 0.02, ..Note::PLAIN }),
            Self::Call => play(Note {
                hz: 880.0,
                loudness: 0.16,
                attack: 0.04,
                slide: -0.75,
                slide_time: 0.07,
                noise: 0.4,
                hiss: 0.6,
                ..Note::PLAIN
            }),
            Self::Fanfare(notes) => play_in_turn(
                &[0, 3, 7, 12, 15, 19, 24][..(notes as usize).min(7)],
                0.085,
                Note { loudness: 0.19, ..BELL },
                play,
            ),
            Self::Sparkle => {
                let chime = Note { hz: 2400.0, loudness: 0.09, decay: 0.07, brightness: 1.5, overtone: 1.41, ..BELL };
                play_in_turn(&[0, 4, 8, 12, 16, 20], 0.045, chime, play);
            }
            Self::RunOver => play_in_turn(&[-5, -9, -12, -24], 0.2, Note { decay: 0.3, ..BELL }, play),
            Self::MenuMove => play(Note { hz: 880.0, loudness: 0.07, decay: 0.025, ..Note::PLAIN }),
        }
    }
}

/// Plays `note` at each of these pitches, `gap` seconds apart.
fn play_in_turn(semitones: &[i32], gap: f32, note: Note, play: &mut impl FnMut(Note)) {
    for (&up, place) in semitones.iter().zip(1..) {
        play(Note { delay: gap * place as f32, ..note.up(up) });
    }
}
