//! Turns what the game asks for into samples, on the sound thread.
//!
//! The game's clock and the sound card's never quite agree. So the mixer counts beats by itself,
//! and each frame's report of the beat pulls that count toward the game's.

use super::Sound;
use super::music::{self, Music, STEPS_PER_BEAT};
use super::voice::Voice;
use crate::time::GameClock;
use std::sync::{Arc, Mutex};

/// More at once would be noise, and what piles up with no device must not all play on its return.
const MOST_WAITING_SOUNDS: usize = 8;
const MOST_VOICES: usize = 48;
/// Seconds by which the count may be off and still be eased back. Beyond that it was a pause, a
/// stall or a seek, and the count jumps. It is well above the jitter of frames and of the device.
const JUMP: f64 = 0.06;
/// Seconds over which a smaller difference is eased away.
const EASING: f64 = 0.3;
const ECHO_SECONDS: f64 = 0.19;
const ECHO_FEEDBACK: f32 = 0.35;

/// What the game has said since the mixer last looked.
#[derive(Default)]
pub struct Mailbox {
    volume: f64,
    /// The outer `None` is no news, and the inner is no music.
    music: Option<Option<Music>>,
    sounds: Vec<Sound>,
}

impl Mailbox {
    pub fn post(&mut self, volume: f64, music: Option<Music>, sounds: Vec<Sound>) {
        self.volume = volume;
        self.music = Some(music);
        self.sounds.extend(sounds);
        self.sounds.truncate(MOST_WAITING_SOUNDS);
    }
}

pub struct Mixer {
    mailbox: Arc<Mutex<Mailbox>>,
    /// The game's last report, and the seconds of sound since.
    report: Option<Music>,
    report_age: f64,
    beat: f64,
    last_step: Option<u64>,
    voices: Vec<Voice>,
    echo: Vec<f32>,
    echo_place: usize,
    gain: f32,
}

impl Mixer {
    pub fn new(mailbox: Arc<Mutex<Mailbox>>) -> Self {
        Self {
            mailbox,
            report: None,
            report_age: 0.0,
            beat: 0.0,
            last_step: None,
            voices: Vec::new(),
            echo: Vec::new(),
            echo_place: 0,
            gain: 0.0,
        }
    }

    /// Another mixer for the same game.
    #[cfg(not(target_os = "linux"))]
    pub fn fresh(&self) -> Self {
        Self::new(self.mailbox.clone())
    }

    /// Forgets the sounds that were asked for while there was no device.
    pub fn skip_waiting_sounds(&mut self) {
        if let Ok(mut mailbox) = self.mailbox.lock() {
            mailbox.sounds.clear();
        }
    }

    /// Fills `samples` with the next stretch of sound, in one channel. None reaches ±1.
    pub fn render(&mut self, samples: &mut [f32], sample_rate: u32) {
        let wanted_gain = self.read_mailbox(sample_rate);
        let dt = f64::from(sample_rate).recip();
        self.echo.resize((ECHO_SECONDS / dt) as usize + 1, 0.0);
        for sample in samples {
            self.advance_music(dt, sample_rate);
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
            self.gain += (wanted_gain - self.gain).clamp(-most_change, most_change);
            // However many notes fall together, this curve keeps them short of clipping.
            *sample = 0.9 * libm::tanhf(sum) * self.gain;
        }
        self.voices.retain(|voice| !voice.is_over());
    }

    /// Gives the gain that the volume stands for.
    fn read_mailbox(&mut self, sample_rate: u32) -> f32 {
        let Ok(mut mailbox) = self.mailbox.lock() else { return 0.0 };
        if let Some(report) = mailbox.music.take() {
            (self.report, self.report_age) = (report, 0.0);
        }
        let room = MOST_VOICES.saturating_sub(self.voices.len());
        let notes = mailbox.sounds.drain(..).flat_map(Sound::notes).take(room);
        self.voices.extend(notes.map(|note| Voice::new(note, sample_rate)));
        // The ear hears loudness by ratios, so the square makes even steps of volume sound even.
        (mailbox.volume * mailbox.volume) as f32
    }

    fn advance_music(&mut self, dt: f64, sample_rate: u32) {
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
        if is_new && seconds_late < 0.02 && self.voices.len() < MOST_VOICES {
            music::play_step(position as u64, report.layers, &mut |note| {
                self.voices.push(Voice::new(note, sample_rate))
            });
        }
    }
}
