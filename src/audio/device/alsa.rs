//! Plain ALSA, for a Linux system with no sound server.

use super::{Link, buffer_samples};
use alsa::pcm::{Access, Format, HwParams, PCM};
use alsa::{Direction, ValueOr};
use anyhow::Result;
use std::time::Duration;

/// The buffer is refilled in this many parts.
const PERIODS: u32 = 4;

pub fn play(link: &mut Link) -> Result<()> {
    // ALSA writes its complaints about a missing device to standard error, unless they are caught.
    let _complaints = alsa::Output::local_error_handler();
    let device = PCM::new("default", Direction::Playback, false)?;
    let wish = HwParams::any(&device)?;
    wish.set_access(Access::RWInterleaved)?;
    wish.set_format(Format::s16())?;
    let channels = wish.set_channels_near(2)? as usize;
    let sample_rate = wish.set_rate_near(48_000, ValueOr::Nearest)?;
    wish.set_buffer_size_near(buffer_samples(sample_rate) as _)?;
    let period = wish.set_period_size_near((buffer_samples(sample_rate) / PERIODS) as _, ValueOr::Nearest)?;
    device.hw_params(&wish)?;
    log::info!("sound through ALSA");

    let (output, mut mixer) = (device.io_i16()?, link.mixer(sample_rate));
    let mut samples = vec![0.0; period as usize * channels];
    let mut interleaved = Vec::with_capacity(samples.len());
    while !mixer.may_sleep() {
        if let Ok(waiting_samples) = device.delay() {
            mixer.set_device_latency(Duration::from_secs(waiting_samples.max(0) as u64) / sample_rate);
        }
        mixer.render(&mut samples, channels);
        interleaved.clear();
        interleaved.extend(samples.iter().map(|sample| (sample * f32::from(i16::MAX)) as i16));
        if let Err(error) = output.writei(&interleaved) {
            device.try_recover(error, true)?;
        }
    }
    Ok(())
}
