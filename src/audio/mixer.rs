//! Turns what the game asks for into samples, on the sound thread.
//!
//! The device cannot wait, so nothing here takes a lock or allocates once the mixer is made.

use super::player::Player;
use super::sequencer::Sequencer;
use super::voice::{Note, Voice};
use super::{Listening, Music, Sound};
use glam::Vec2;
use rtrb::Consumer;
use std::time::Duration;

/// More sounds in one buffer would be noise.
const MOST_SOUNDS_AT_ONCE: usize = 8;
const MOST_VOICES: usize = 72;
const LOUDEST_NOTES: f32 = 0.9;
/// After this many seconds of silence the device is let go of, so that it can sleep. Waking it takes a
/// moment, so a gap between two sounds must not be enough.
const SILENCE_TO_SLEEP: f64 = 5.0;
const USUAL_ECHO_SECONDS: f64 = 0.19;
const LONGEST_ECHO_SECONDS: f64 = 0.6;
const ECHO_FEEDBACK: f32 = 0.35;
/// A device that claims more than this is wrong.
const LONGEST_LATENCY: Duration = Duration::from_secs(1);

/// What the game tells the mixer.
pub enum Message {
    Sound(Sound),
    /// How a frame wants to be heard, and where its music was. It comes before the frame's sounds.
    Frame {
        listening: Listening,
        music: Option<Music>,
    },
}

/// A `Vec2` is a sample of the left side and one of the right.
pub struct Mixer {
    from_game: Consumer<Message>,
    sample_rate: u32,
    listening: Listening,
    /// In seconds.
    device_latency: f64,
    sequencer: Sequencer,
    player: Player,
    voices: Vec<Voice>,
    echo: Vec<Vec2>,
    echo_index: usize,
    echo_seconds: f64,
    gain: f32,
    silent_seconds: f64,
}

impl Mixer {
    pub fn new(from_game: Consumer<Message>, sample_rate: u32) -> Self {
        Self {
            from_game,
            sample_rate,
            listening: Listening::default(),
            device_latency: 0.0,
            sequencer: Sequencer::default(),
            player: Player::default(),
            voices: Vec::with_capacity(MOST_VOICES),
            echo: vec![Vec2::ZERO; (LONGEST_ECHO_SECONDS * f64::from(sample_rate)) as usize + 1],
            echo_index: 0,
            echo_seconds: USUAL_ECHO_SECONDS,
            gain: 0.0,
            silent_seconds: 0.0,
        }
    }

    /// How long the device says that it takes until the next sample is heard.
    pub fn set_device_latency(&mut self, latency: Duration) {
        self.device_latency = latency.min(LONGEST_LATENCY).as_secs_f64();
    }

    /// Fills `output` with the next stretch of sound. Of its `channels`, the first two are the left and
    /// the right. No sample reaches ±1.
    pub fn render(&mut self, output: &mut [f32], channels: usize) {
        self.read_messages();
        let (sample_rate, dt) = (self.sample_rate, f64::from(self.sample_rate).recip());
        let Listening { volume, music_volume, with_music, offset, .. } = self.listening;
        let wanted_gain = gain_of(volume);
        for sample_of_each_channel in output.chunks_mut(channels) {
            let start = &mut |note: Note| start_note(&mut self.voices, note.louder(gain_of(music_volume)), sample_rate);
            self.sequencer.advance(dt, self.device_latency + offset.seconds(), with_music, start);
            // A change of volume takes a hundredth of a second, since a sudden one clicks.
            let most_change = 100.0 * dt as f32;
            self.gain += (wanted_gain - self.gain).clamp(-most_change, most_change);
            // However many notes fall together, this curve keeps them short of clipping.
            let notes = self.next_sample().map(libm::tanhf) * LOUDEST_NOTES;
            let recording = self.player.next_sample(self.sequencer.position().filter(|_| with_music), dt);
            let both = (notes + recording * gain_of(music_volume)).map(limited) * self.gain;
            sample_of_each_channel.fill(0.0);
            match sample_of_each_channel {
                [left, right, ..] => (*left, *right) = both.into(),
                [only] => *only = both.element_sum() / 2.0,
                [] => {}
            }
        }

        let is_idle = self.voices.is_empty() && !self.player.is_playing() && !self.sequencer.waits_for_a_song();
        let is_silent = is_idle || volume == 0.0;
        self.silent_seconds = if is_silent { self.silent_seconds + (output.len() / channels) as f64 * dt } else { 0.0 };
        self.voices.retain(|voice| !voice.is_over());
    }

    pub fn may_sleep(&self) -> bool {
        self.silent_seconds > SILENCE_TO_SLEEP
    }

    fn next_sample(&mut self) -> Vec2 {
        let delay = (self.echo_seconds * f64::from(self.sample_rate)) as usize;
        self.echo_index = (self.echo_index + 1) % self.echo.len();
        let echoed = self.echo[(self.echo_index + self.echo.len() - delay) % self.echo.len()];
        let (mut sum, mut to_echo) = (echoed, 0.0);
        for voice in &mut self.voices {
            let value = voice.next_sample();
            sum += value * Vec2::new(1.0 - voice.note.pan, 1.0 + voice.note.pan).min(Vec2::ONE);
            to_echo += value * voice.note.echo;
        }
        // An echo comes from the left, and each one after it from the other side.
        let next_echo = Vec2::new(to_echo + echoed.y * ECHO_FEEDBACK, echoed.x * 2.0 * ECHO_FEEDBACK);
        self.echo[self.echo_index] = if next_echo.abs().max_element() < 1e-6 { Vec2::ZERO } else { next_echo };
        sum
    }

    fn read_messages(&mut self) {
        let mut sounds = 0;
        while let Ok(message) = self.from_game.pop() {
            match message {
                Message::Sound(_) if sounds == MOST_SOUNDS_AT_ONCE => {}
                Message::Sound(sound) => {
                    sounds += 1;
                    let gain = gain_of(self.listening.effects_volume);
                    sound.play(&mut |note| start_note(&mut self.voices, note.louder(gain), self.sample_rate));
                }
                Message::Frame { listening, music } => {
                    self.listening = listening;
                    if !self.sequencer.follow(music) {
                        self.voices.iter_mut().for_each(Voice::let_go);
                    }
                    self.echo_seconds =
                        self.sequencer.echo_seconds().unwrap_or(self.echo_seconds).min(LONGEST_ECHO_SECONDS);
                }
            }
        }
    }
}

/// Rounds off only the peaks that are about to clip, so that a recording is not distorted below them.
fn limited(sample: f32) -> f32 {
    const ROOM: f32 = 0.99 - LOUDEST_NOTES;
    let excess = sample.abs() - LOUDEST_NOTES;
    if excess > 0.0 { (LOUDEST_NOTES + ROOM * libm::tanhf(excess / ROOM)).copysign(sample) } else { sample }
}

/// The ear hears loudness by ratios, so the square makes even steps of volume sound even.
fn gain_of(volume: f64) -> f32 {
    (volume * volume) as f32
}

fn start_note(voices: &mut Vec<Voice>, note: Note, sample_rate: u32) {
    if voices.len() < MOST_VOICES {
        voices.push(Voice::new(note, sample_rate));
    }
}
