//! The default device on Windows and macOS.

use super::{Link, buffer_samples};
use anyhow::{Context, Result};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use std::sync::mpsc::channel;

pub fn play(link: &mut Link) -> Result<()> {
    let device = cpal::default_host().default_output_device().context("there is no device")?;
    let offered = device.default_output_config()?;
    let mut config = offered.config();
    if let cpal::SupportedBufferSize::Range { min, max } = *offered.buffer_size() {
        // One buffer plays while the next is filled.
        config.buffer_size = cpal::BufferSize::Fixed((buffer_samples(config.sample_rate) / 2).max(min).min(max));
    }

    let (mut mixer, channels) = (link.mixer(config.sample_rate), usize::from(config.channels).max(1));
    let fill = move |output: &mut [f32], _: &_| mixer.render(output, channels);
    let (report, errors) = channel();
    let stream = device.build_output_stream(config, fill, move |error: cpal::Error| drop(report.send(error)), None)?;
    stream.play()?;
    log::info!("sound through the default device");
    // A buffer that ran dry is no reason to start again.
    errors.iter().find(|error| error.kind() != cpal::ErrorKind::Xrun).map_or(Ok(()), |error| Err(error.into()))
}
