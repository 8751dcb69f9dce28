//! The default device on Windows and macOS.

use super::{Link, buffer_samples};
use anyhow::{Context, Result};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, SupportedBufferSize};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

/// The callback may not wake another thread, so this one looks at how things stand.
const BETWEEN_LOOKS: Duration = Duration::from_millis(500);

pub fn play(link: &mut Link) -> Result<()> {
    let device = cpal::default_host().default_output_device().context("there is no device")?;
    let offered = device.default_output_config()?;
    let mut config = offered.config();
    config.buffer_size = buffer_size(*offered.buffer_size(), config.sample_rate, cfg!(windows));

    let (mut mixer, channels) = (link.mixer(config.sample_rate), usize::from(config.channels).max(1));
    let may_sleep = Arc::new(AtomicBool::new(false));
    let told_to_sleep = may_sleep.clone();
    let fill = move |output: &mut [f32], info: &cpal::OutputCallbackInfo| {
        mixer.set_device_latency(info.timestamp().playback.duration_since(info.timestamp().callback));
        mixer.render(output, channels);
        told_to_sleep.store(mixer.may_sleep(), Ordering::Relaxed);
    };
    let (report, errors) = channel();
    let stream = device.build_output_stream(config, fill, move |error: cpal::Error| drop(report.send(error)), None)?;
    stream.play()?;
    log::info!("sound through the default device");
    while !may_sleep.load(Ordering::Relaxed) {
        match errors.recv_timeout(BETWEEN_LOOKS) {
            Ok(error) if ends_the_stream(error.kind()) => return Err(error.into()),
            Err(RecvTimeoutError::Disconnected) => anyhow::bail!("the stream ended"),
            Ok(_) | Err(RecvTimeoutError::Timeout) => {}
        }
    }
    Ok(())
}

fn buffer_size(offered: SupportedBufferSize, sample_rate: u32, is_wasapi: bool) -> BufferSize {
    match offered {
        // WASAPI offers only its period of about 10 ms, but takes any size, as that of its whole buffer.
        _ if is_wasapi => BufferSize::Fixed(buffer_samples(sample_rate)),
        // One buffer plays while the next is filled.
        SupportedBufferSize::Range { min, max } => {
            BufferSize::Fixed((buffer_samples(sample_rate) / 2).max(min).min(max))
        }
        SupportedBufferSize::Unknown => BufferSize::Default,
    }
}

/// A stream plays on after a buffer ran dry, on a new default device, and without real-time priority.
fn ends_the_stream(error: ErrorKind) -> bool {
    !matches!(error, ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_gets_the_whole_28_ms_whatever_it_offers() {
        let ten_ms = SupportedBufferSize::Range { min: 480, max: 480 };
        assert_eq!([true, false].map(|wasapi| buffer_size(ten_ms, 48_000, wasapi)), [1344, 480].map(BufferSize::Fixed));
    }

    #[test]
    fn a_change_of_output_does_not_end_the_stream() {
        assert_eq!([ErrorKind::DeviceChanged, ErrorKind::DeviceNotAvailable].map(ends_the_stream), [false, true]);
    }
}
