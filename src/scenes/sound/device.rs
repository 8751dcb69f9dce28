//! The audio device, on a thread of its own, so that opening it never holds up a frame.

use super::synth::{SAMPLE_RATE, samples};
use crate::world::WorldEvent;
use rodio::DeviceSinkBuilder;
use rodio::buffer::SamplesBuffer;
use std::num::NonZero;
use std::sync::mpsc::{Receiver, Sender, channel};

pub fn start() -> Option<Sender<WorldEvent>> {
    let (sender, events) = channel();
    std::thread::Builder::new().name("sound".into()).spawn(|| play(events)).ok().map(|_| sender)
}

/// The device is opened for the first sound, so a game that is muted or never races leaves it alone.
fn play(events: Receiver<WorldEvent>) {
    let Ok(first) = events.recv() else { return };
    // ALSA writes its complaints about a missing device to standard error, unless they are caught.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    let builder = DeviceSinkBuilder::from_default_device();
    match builder
        .and_then(|builder| builder.with_error_callback(|error| log::debug!("sound: {error}")).open_sink_or_fallback())
    {
        Ok(mut sink) => {
            sink.log_on_drop(false);
            for event in [first].into_iter().chain(events) {
                sink.mixer().add(SamplesBuffer::new(NonZero::<u16>::MIN, SAMPLE_RATE, samples(event)));
            }
        }
        Err(error) => log::info!("no audio device, so no sound: {error}"),
    }
}
