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

use mixer::{Mailbox, Mixer};
use std::cell::{Cell, RefCell};
use std::sync::{Arc, Mutex};

/// Collects what a frame wants heard, and hands it to the sound thread. The default has no device.
#[derive(Default)]
pub struct Speaker {
    mailbox: Arc<Mutex<Mailbox>>,
    /// The device is opened for the first sound, so a game that makes none leaves it alone.
    device_unopened: Cell<bool>,
    music: Cell<Option<Music>>,
    sounds: RefCell<Vec<Sound>>,
}

impl Speaker {
    pub fn on_default_device() -> Self {
        Self { device_unopened: Cell::new(true), ..Self::default() }
    }

    pub fn play(&self, sound: Sound) {
        self.sounds.borrow_mut().push(sound);
    }

    /// Says where the music is in this frame. It stops in a frame that does not.
    pub fn play_music(&self, music: Music) {
        self.music.set(Some(music));
    }

    /// `volume` is from 0 to 1.
    pub fn end_frame(&self, volume: f64, with_music: bool) {
        let (music, sounds) = (self.music.take().filter(|_| with_music), self.sounds.take());
        let is_audible = volume > 0.0 && (music.is_some() || !sounds.is_empty());
        if is_audible && self.device_unopened.take() {
            device::start(Mixer::new(self.mailbox.clone()));
        }
        if let Ok(mut mailbox) = self.mailbox.lock() {
            mailbox.post(volume, music, sounds);
        }
    }
}
