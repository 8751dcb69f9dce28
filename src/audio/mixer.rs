//! Turns what the game asks for into samples, on the sound thread.
//!
//! The game's clock and the sound card's never quite agree. So the mixer counts beats by itself,
//! and each frame's report of the beat pulls that count toward the game's.
//!
//! The device cannot wait, so nothing here takes a lock or allocates once the mixer is made.

use super::Sound;
use super::music::{self, Music, STEPS_PER_BEAT};
use super::voice::{Note, Voice};
use crate::time::GameClock;
use rtrb::Consumer;

/// More sounds in one buffer would be noise.
const MOST_SOUNDS_AT_ONCE: usize = 8;
const MOST_VOICES: usize = 48;
/// Seconds by which the count may be off and still be eased back. Beyond that it was a pause, a
/// stall or a seek, and the count jumps. It is well above the jitter of frames and of the device.
const JUMP: f64 = 0.06;
/// Seconds over which a smaller difference is eased away.
const EASING: f64 = 0.3;
/// After this many seconds of silence the device is let go of, so that it can sleep. Waking it takes a
/// moment, so a gap between two sounds must not be enough.
const SILENCE_TO_SLEEP: f64 = 5.0;
const ECHO_SECONDS: f64 = 0.19;
const ECHO_FEEDBACK: f32 = 0.35;

/// What the game tells the mixer.
#[derive(Clone, Copy)]
pub enum Message {
    Sound(Sound),
    /// The end of a frame, with where its music was.
    Frame {
        volume: f64,
        music: Option<Music>,
    },
}

pub struct Mixer {
    from_game: Consumer<Message>,
    sample_rate: u32,
    /// The game's last report, and the seconds of sound since.
    report: Option<Music>,
    report_age: f64,
    beat: f64,
    last_step: Option<u64>,
    voices: Vec<Voice>,
    echo: Vec<f32>,
    echo_place: usize,
    gain: f32,
    wanted_gain: f32,
    silent_seconds: f64,
}

impl Mixer {
    pub fn new(from_game: Consumer<Message>, sample_rate: u32) -> Self {
        Self {
            from_game,
            sample_rate,
            report: None,
            report_age: 0.0,
            beat: 0.0,
            last_step: None,
            voices: Vec::with_capacity(MOST_VOICES),
            echo: vec![0.0; (ECHO_SECONDS * f64::from(sample_rate)) as usize + 1],
            echo_place: 0,
            gain: 0.0,
            wanted_gain: 0.0,
            silent_seconds: 0.0,
        }
    }

    /// Fills `output` with the next stretch of sound, the same in each of its `channels`. None reaches ±1.
    pub fn render(&mut self, output: &mut [f32], channels: usize) {
        self.read_messages();
        let dt = f64::from(self.sample_rate).recip();
        for sample_of_each_channel in output.chunks_mut(channels) {
            self.advance_music(dt);
            self.echo_place = (self.echo_place + 1) % self.echo.len();
            let echoed = self.echo[self.echo_place];
            let (mut sum, mut to_echo) = (echoed, echoed * ECHO_FEEDBACK);
            for voice in &mut self.voices {
                let value = voice.next_sample();
                sum += value;
                to_echo += value * voice.note.echo;
            }
            self.echo[self.echo_place] = if to_echo.abs() < 1e-6 { 0.0 } else { to_echo };
            // A change of volume takes a hundredth of a second, since a sudden one clicks.
            let most_change = 100.0 * dt as f32;
            self.gain += (self.wanted_gain - self.gain).clamp(-most_change, most_change);
            // However many notes fall together, this curve keeps them short of clipping.
            sample_of_each_channel.fill(0.9 * libm::tanhf(sum) * self.gain);
        }
        let is_silent = self.voices.is_empty() || self.wanted_gain == 0.0;
        self.silent_seconds = if is_silent { self.silent_seconds + (output.len() / channels) as f64 * dt } else { 0.0 };
        self.voices.retain(|voice| !voice.is_over());
    }

    pub fn may_sleep(&self) -> bool {
        self.silent_seconds > SILENCE_TO_SLEEP
    }

    fn read_messages(&mut self) {
        let mut sounds = 0;
        while let Ok(message) = self.from_game.pop() {
            match message {
                Message::Sound(_) if sounds == MOST_SOUNDS_AT_ONCE => {}
                Message::Sound(sound) => {
                    sounds += 1;
                    sound.play(&mut |note| self.start_note(note));
                }
                Message::Frame { volume, music } => {
                    self.report = music;
                    self.report_age = 0.0;
                    // The ear hears loudness by ratios, so the square makes even steps of volume sound even.
                    self.wanted_gain = (volume * volume) as f32;
                }
            }
        }
    }

    fn start_note(&mut self, note: Note) {
        if self.voices.len() < MOST_VOICES {
            self.voices.push(Voice::new(note, self.sample_rate));
        }
    }

    fn advance_music(&mut self, dt: f64) {
        // In a longer stall the game loses time to its clamp, so the music waits for it.
        let is_fresh = self.report_age < GameClock::DEFAULT_MAX_DELTA.as_secs_f64();
        let Some(report) = self.report.filter(|_| is_fresh) else { return };
        let games_beat = report.beat + self.report_age * report.beats_per_second;
        self.report_age += dt;
        let behind = games_beat - self.beat;
        if behind.abs() > JUMP * report.beats_per_second {
            self.beat = games_beat;
        } else {
            self.beat += behind * dt / EASING;
        }

        let position = self.beat * STEPS_PER_BEAT;
        self.beat += report.beats_per_second * dt;
        let is_new = self.last_step.replace(position as u64) != Some(position as u64);
        // After a jump into the middle of a step, its notes would be off the beat.
        let seconds_late = position.fract() / STEPS_PER_BEAT / report.beats_per_second;
        if is_new && seconds_late < 0.02 {
            music::play_step(position as u64, report.layers, &mut |note| self.start_note(note));
        }
    }
}
