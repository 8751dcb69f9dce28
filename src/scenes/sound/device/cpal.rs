//! The default device on Windows and macOS.

use super::{Mixer, buffer_samples};
use anyhow::{Context, Result};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use std::sync::mpsc::channel;

pub fn play(mixer: &mut Mixer) -> Result<()> {
    let device = cpal::default_host().default_output_device().context("there is no device")?;
    let offered = device.default_output_config()?;
    let mut config = offered.config();
    if let cpal::SupportedBufferSize::Range { min, max } = *offered.buffer_size() {
        // One buffer plays while the next is filled.
        config.buffer_size = cpal::BufferSize::Fixed((buffer_samples(config.sample_rate) / 2).max(min).min(max));
    }

    // The stream calls from a thread of the system's, so it needs a mixer of its own.
    let (mut mixer, mut samples) = (mixer.fresh(), Vec::new());
    let (channels, sample_rate) = (usize::from(config.channels).max(1), config.sample_rate);
    let fill = move |output: &mut [f32], _: &_| {
        samples.resize(output.len() / channels, 0.0);
        mixer.render(&mut samples, sample_rate);
        for (frame, &sample) in output.chunks_mut(channels).zip(&samples) {
            frame.fill(sample);
        }
    };
    let (report, errors) = channel();
    let stream = device.build_output_stream(config, fill, move |error: cpal::Error| drop(report.send(error)), None)?;
    stream.play()?;
    log::info!("sound through the default device");
    // A buffer that ran dry is no reason to start again.
    errors.iter().find(|error| error.kind() != cpal::ErrorKind::Xrun).map_or(Ok(()), |error| Err(error.into()))
}
