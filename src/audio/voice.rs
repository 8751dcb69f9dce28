//! One note. Every instrument is the same small synthesiser: a sine wave whose phase another one
//! bends, plus noise, dying away.

use crate::geometry::Random;
use std::f32::consts::TAU;

/// A note rises over at least this many seconds. Any quicker and it clicks.
const SHORTEST_ATTACK: f32 = 0.002;
/// Below this a note cannot be heard, and ends.
const INAUDIBLE: f32 = 0.0005;

#[derive(Clone, Copy, Debug)]
pub struct Note {
    pub hz: f32,
    pub loudness: f32,
    /// Seconds before it starts, in which it rises, and in which it falls to a third.
    pub delay: f32,
    pub attack: f32,
    pub decay: f32,
    /// Seconds from its start until it begins to fall.
    pub hold: f32,
    /// It starts this many times its pitch higher, and falls to it over `slide_time` seconds.
    pub slide: f32,
    pub slide_time: f32,
    /// How far the second wave bends the first, which makes it brighter, and its pitch as a multiple.
    pub brightness: f32,
    pub overtone: f32,
    /// The share that is noise, and how much of the noise's rumble is taken out.
    pub noise: f32,
    pub hiss: f32,
    /// The share that goes to the echo.
    pub echo: f32,
    /// From -1 on the left to 1 on the right.
    pub pan: f32,
}

impl Note {
    pub const PLAIN: Self = Self {
        hz: 440.0,
        loudness: 0.2,
        delay: 0.0,
        attack: SHORTEST_ATTACK,
        decay: 0.1,
        hold: 0.0,
        slide: 0.0,
        slide_time: 0.02,
        brightness: 0.0,
        overtone: 1.0,
        noise: 0.0,
        hiss: 0.0,
        echo: 0.0,
        pan: 0.0,
    };

    /// The same note, this many semitones higher.
    pub fn up(self, semitones: i32) -> Self {
        Self { hz: self.hz * libm::exp2f(semitones as f32 / 12.0), ..self }
    }

    pub fn panned(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    pub fn louder(self, factor: f32) -> Self {
        Self { loudness: self.loudness * factor, ..self }
    }
}

pub struct Voice {
    pub note: Note,
    /// Seconds in a sample, and since the note started.
    dt: f32,
    age: f32,
    /// In turns.
    phase: f32,
    overtone_phase: f32,
    /// Each falls from 1, by its factor every sample.
    level: f32,
    level_factor: f32,
    slide: f32,
    slide_factor: f32,
    rumble: f32,
    random: Random,
}

impl Voice {
    pub fn new(note: Note, sample_rate: u32) -> Self {
        let dt = (sample_rate as f32).recip();
        Self {
            note,
            dt,
            age: -note.delay,
            phase: 0.0,
            overtone_phase: 0.0,
            level: 1.0,
            level_factor: libm::expf(-dt / note.decay),
            slide: 1.0,
            slide_factor: libm::expf(-dt / note.slide_time),
            rumble: 0.0,
            random: Random::new(1),
        }
    }

    /// Cuts a note short that is being held.
    pub fn let_go(&mut self) {
        self.note.hold = 0.0;
    }

    pub fn is_over(&self) -> bool {
        self.level * self.note.loudness < INAUDIBLE
    }

    pub fn next_sample(&mut self) -> f32 {
        let note = &self.note;
        self.age += self.dt;
        if self.age < 0.0 {
            return 0.0;
        }
        let turns = note.hz * (1.0 + note.slide * self.slide) * self.dt;
        self.phase = (self.phase + turns).fract();
        self.overtone_phase = (self.overtone_phase + turns * note.overtone).fract();
        if self.age >= note.hold {
            self.level *= self.level_factor;
        }
        // It stops short of the tiniest numbers, with which processors are very slow.
        self.slide = (self.slide * self.slide_factor).max(1e-9);

        let bend = note.brightness * self.level * libm::sinf(TAU * self.overtone_phase);
        let tone = libm::sinf(TAU * self.phase + bend);
        let white = self.random.between(-1.0, 1.0) as f32;
        self.rumble += (white - self.rumble) * 0.18;
        let noise = 2.0 * self.rumble * (1.0 - note.hiss) + (white - self.rumble) * note.hiss;
        let rise = (self.age / note.attack).min(1.0);
        note.loudness * rise * self.level * (tone * (1.0 - note.noise) + noise * note.noise)
    }
}
