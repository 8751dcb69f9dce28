//! Music and sound effects. With no sound server or device there is silence, until one turns up.

mod device;
mod effects;
mod groove;
mod mixer;
mod music;
mod player;
#[cfg(test)]
mod player_tests;
mod sequencer;
pub mod song;
#[cfg(test)]
mod tests;
mod voice;

pub use effects::Sound;
pub use music::{Gaps, Music};
pub use song::Song;

use mixer::Message;
use rtrb::{Consumer, Producer, RingBuffer};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError};

/// A device takes the messages every few milliseconds, so this is room for any frame rate.
const QUEUE_LENGTH: usize = 1024;

/// The way from the game to one mixer. Neither end ever waits for the other.
fn queue() -> (Producer<Message>, Consumer<Message>) {
    RingBuffer::new(QUEUE_LENGTH)
}

/// By how many milliseconds sound reaches the ear later than its device says. The music starts that much earlier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AudioOffset(pub i32);

impl AudioOffset {
    pub const RANGE: RangeInclusive<f64> = -100.0..=400.0;

    /// The nearest that is in range.
    pub fn nearest(milliseconds: f64) -> Self {
        Self(milliseconds.round().clamp(*Self::RANGE.start(), *Self::RANGE.end()) as i32)
    }

    pub fn seconds(self) -> f64 {
        f64::from(self.0) / 1e3
    }
}

/// How the player wants to hear the game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Listening {
    /// From 0 to 1.
    pub volume: f64,
    /// The shares of the volume that the music and the sound effects have.
    pub music_volume: f64,
    pub effects_volume: f64,
    /// Without music, a track still has the notes of its walls.
    pub with_music: bool,
    pub offset: AudioOffset,
}

#[derive(Default)]
enum Device {
    #[default]
    None,
    /// The device is opened for the first sound, so a game that makes none leaves it alone. After a
    /// long silence it comes back to this.
    Unopened,
    /// The sound thread sends a new queue each time that it opens a device.
    Started(Receiver<Producer<Message>>),
}

/// Collects what a frame wants heard, and hands it to the sound thread. The default has no device.
#[derive(Default)]
pub struct Speaker {
    device: Device,
    to_mixer: Option<Producer<Message>>,
    music: Option<Music>,
    sounds: Vec<Sound>,
    /// The songs that the mixer may have. Kept here too, they are never freed on the sound thread.
    lent_songs: Vec<Arc<Song>>,
    /// The sound thread has looked for a device, and found none.
    lacks_device: Arc<AtomicBool>,
}

impl Speaker {
    pub fn on_default_device() -> Self {
        Self { device: Device::Unopened, ..Self::default() }
    }

    pub fn lacks_device(&self) -> bool {
        self.lacks_device.load(Ordering::Relaxed)
    }

    /// A speaker that has looked for a device in vain.
    #[cfg(test)]
    pub fn without_device() -> Self {
        Self { lacks_device: Arc::new(true.into()), ..Self::default() }
    }

    pub fn play(&mut self, sound: Sound) {
        self.sounds.push(sound);
    }

    /// Says where the music is in this frame. It stops in a frame that does not.
    pub fn play_music(&mut self, music: Music) {
        if !self.lent_songs.iter().any(|lent| Arc::ptr_eq(lent, &music.song)) {
            self.lent_songs.push(music.song.clone());
        }
        self.music = Some(music);
    }

    pub fn end_frame(&mut self, listening: Listening) {
        self.lent_songs.retain(|lent| Arc::strong_count(lent) > 1);
        let music = self.music.take().filter(|music| listening.with_music || music.song.loop_beats.is_none());
        let is_audible = listening.volume > 0.0 && (music.is_some() || !self.sounds.is_empty());
        if let Device::Started(new_queues) = &self.device {
            match new_queues.try_recv() {
                Ok(to_mixer) => self.to_mixer = Some(to_mixer),
                Err(TryRecvError::Disconnected) => (self.device, self.to_mixer) = (Device::Unopened, None),
                Err(TryRecvError::Empty) => {}
            }
        }
        if is_audible && matches!(self.device, Device::Unopened) {
            let (to_mixer, from_game) = queue();
            self.to_mixer = Some(to_mixer);
            self.device = Device::Started(device::start(from_game, self.lacks_device.clone()));
        }

        let sounds = self.sounds.drain(..).map(Message::Sound);
        let Some(to_mixer) = &mut self.to_mixer else { return };
        for message in [Message::Frame { listening, music }].into_iter().chain(sounds) {
            // The queue is full only while no device plays, and then nothing would be heard anyway.
            to_mixer.push(message).ok();
        }
    }
}
