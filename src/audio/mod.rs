//! Music and sound effects. With no sound server or device there is silence, until one turns up.

mod device;
mod effects;
mod mixer;
mod music;
#[cfg(test)]
mod tests;
mod voice;

pub use effects::Sound;
pub use music::Music;

use mixer::Message;
use rtrb::{Consumer, Producer, RingBuffer};
use std::sync::mpsc::{Receiver, TryRecvError};

/// A device takes the messages every few milliseconds, so this is room for any frame rate.
const QUEUE_LENGTH: usize = 1024;

/// The way from the game to one mixer. Neither end ever waits for the other.
fn queue() -> (Producer<Message>, Consumer<Message>) {
    RingBuffer::new(QUEUE_LENGTH)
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
}

impl Speaker {
    pub fn on_default_device() -> Self {
        Self { device: Device::Unopened, ..Self::default() }
    }

    pub fn play(&mut self, sound: Sound) {
        self.sounds.push(sound);
    }

    /// Says where the music is in this frame. It stops in a frame that does not.
    pub fn play_music(&mut self, music: Music) {
        self.music = Some(music);
    }

    /// `volume` is from 0 to 1.
    pub fn end_frame(&mut self, volume: f64, with_music: bool) {
        let music = self.music.take().filter(|_| with_music);
        let is_audible = volume > 0.0 && (music.is_some() || !self.sounds.is_empty());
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
            self.device = Device::Started(device::start(from_game));
        }

        let sounds = self.sounds.drain(..).map(Message::Sound);
        let Some(to_mixer) = &mut self.to_mixer else { return };
        for message in sounds.chain([Message::Frame { volume, music }]) {
            // The queue is full only while no device plays, and then nothing would be heard anyway.
            to_mixer.push(message).ok();
        }
    }
}
