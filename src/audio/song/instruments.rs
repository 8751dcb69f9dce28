//! The instruments and drum kits that a track can choose from.

use crate::audio::voice::Note;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Instrument {
    Bell,
    Pluck,
    Piano,
    Glass,
    Flute,
    Reed,
    Saw,
    Organ,
    Strings,
    Sub,
}

impl Instrument {
    /// An A of 440 Hz at full loudness, for this many beats if it is one that can hold a note.
    pub(super) fn note(self, beats: f64) -> Note {
        let struck = Note { loudness: 1.0, ..Note::PLAIN };
        // It stops a little early, so that two notes of one pitch are heard as two.
        let held = Note { loudness: 0.75, hold: 0.8 * beats as f32, attack: 0.006, decay: 0.04, ..Note::PLAIN };
        match self {
            Self::Bell => Note { decay: 0.32, brightness: 1.1, overtone: 3.0, ..struck },
            Self::Pluck => Note { decay: 0.11, brightness: 3.4, overtone: 1.0, ..struck },
            Self::Piano => Note { decay: 0.24, brightness: 1.6, overtone: 1.0, attack: 0.003, loudness: 1.3, ..struck },
            Self::Glass => Note { decay: 0.42, brightness: 0.55, overtone: 7.0, loudness: 0.8, ..struck },
            Self::Flute => Note { attack: 0.035, decay: 0.22, brightness: 0.4, overtone: 2.0, noise: 0.03, ..held },
            Self::Reed => Note { brightness: 1.9, overtone: 2.0, slide: -0.05, slide_time: 0.025, ..held },
            Self::Saw => Note { brightness: 3.6, overtone: 1.002, ..held },
            Self::Organ => Note { brightness: 0.9, overtone: 3.0, ..held },
            Self::Strings => Note { attack: 0.35, decay: 0.3, brightness: 1.5, overtone: 1.003, ..held },
            Self::Sub => Note { loudness: 1.0, attack: 0.012, decay: 0.08, brightness: 0.7, ..held },
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kit {
    Soft,
    Tight,
    Deep,
    Brushes,
    Hard,
    Big,
}

const KICK: Note = Note { hz: 48.0, loudness: 0.55, decay: 0.085, slide: 3.2, slide_time: 0.018, ..Note::PLAIN };
const SNARE: Note = Note { hz: 185.0, loudness: 0.26, decay: 0.05, noise: 0.72, hiss: 0.7, echo: 0.1, ..Note::PLAIN };
const HAT: Note = Note { loudness: 0.07, decay: 0.014, noise: 1.0, hiss: 1.0, pan: 0.45, ..Note::PLAIN };
pub(super) const CYMBAL: Note = Note { loudness: 0.11, decay: 0.55, echo: 0.3, pan: -0.4, ..HAT };

impl Kit {
    pub(super) fn kick(self) -> Note {
        match self {
            Self::Soft => Note { hz: 52.0, slide: 1.6, loudness: 0.48, ..KICK },
            Self::Tight => Note { decay: 0.06, slide: 4.0, slide_time: 0.012, ..KICK },
            Self::Deep => Note { hz: 39.0, decay: 0.22, slide: 1.4, slide_time: 0.035, loudness: 0.5, ..KICK },
            Self::Brushes => Note { hz: 62.0, decay: 0.06, slide: 1.0, loudness: 0.36, ..KICK },
            Self::Hard => Note { slide: 6.0, slide_time: 0.014, brightness: 1.6, ..KICK },
            Self::Big => Note { hz: 46.0, decay: 0.1, slide: 4.5, brightness: 0.6, ..KICK },
        }
    }

    pub(super) fn snare(self) -> Note {
        match self {
            Self::Soft => Note { hz: 420.0, decay: 0.025, noise: 0.5, loudness: 0.2, ..SNARE },
            Self::Tight => Note { decay: 0.04, noise: 0.9, hiss: 0.55, ..SNARE },
            Self::Deep => Note { hz: 110.0, decay: 0.16, noise: 0.55, hiss: 0.0, slide: 0.5, echo: 0.5, ..SNARE },
            Self::Brushes => Note { attack: 0.012, decay: 0.08, noise: 1.0, hiss: 0.5, loudness: 0.15, ..SNARE },
            Self::Hard => Note { hz: 240.0, brightness: 4.0, overtone: 1.41, noise: 0.55, loudness: 0.3, ..SNARE },
            Self::Big => Note { hz: 170.0, decay: 0.09, slide: 0.6, loudness: 0.3, echo: 0.2, ..SNARE },
        }
    }

    pub(super) fn hat(self, is_open: bool) -> Note {
        let closed = match self {
            Self::Soft => Note { attack: 0.01, decay: 0.02, loudness: 0.05, ..HAT },
            Self::Deep => Note { attack: 0.05, decay: 0.09, hiss: 0.4, loudness: 0.05, ..HAT },
            Self::Brushes => {
                Note { hz: 3100.0, brightness: 2.2, overtone: 1.47, noise: 0.6, decay: 0.06, loudness: 0.05, ..HAT }
            }
            Self::Tight | Self::Hard | Self::Big => HAT,
        };
        Note { decay: closed.decay * if is_open { 4.0 } else { 1.0 }, ..closed }
    }
}
