//! Sound effects. Without the `sound` feature, or without an audio device, there is silence.

#[cfg(feature = "sound")]
mod device;
#[cfg(feature = "sound")]
mod synth;

use crate::world::WorldEvent;
use std::cell::Cell;
use std::sync::mpsc::Sender;

/// The default is silent.
#[derive(Default)]
pub struct Speaker {
    device: Option<Sender<WorldEvent>>,
    muted: Cell<bool>,
}

impl Speaker {
    /// Plays through the default device, if this build and this machine can.
    pub fn open() -> Self {
        #[cfg(feature = "sound")]
        return Self { device: device::start(), ..Self::default() };
        #[cfg(not(feature = "sound"))]
        Self::default()
    }

    pub fn set_muted(&self, muted: bool) {
        self.muted.set(muted);
    }

    pub fn play(&self, event: WorldEvent) {
        if let Some(device) = self.device.as_ref().filter(|_| !self.muted.get()) {
            // Nobody listens where no device could be opened.
            device.send(event).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_reaches_the_device_while_muted() {
        let (device, heard) = std::sync::mpsc::channel();
        let speaker = Speaker { device: Some(device), ..Speaker::default() };
        let docked = |dock| WorldEvent::Docked { at: glam::DVec2::ZERO, dock };
        for (dock, muted) in [false, true, false].into_iter().enumerate() {
            speaker.set_muted(muted);
            speaker.play(docked(dock));
        }
        assert_eq!(heard.try_iter().collect::<Vec<_>>(), [docked(0), docked(2)]);
    }
}
