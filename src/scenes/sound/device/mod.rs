//! The way to the loudspeaker, on a thread of its own, so that it never holds up a frame.

#[cfg(all(target_os = "linux", feature = "sound"))]
mod alsa;
#[cfg(not(target_os = "linux"))]
mod cpal;
#[cfg(target_os = "linux")]
mod pulse;

use super::mixer::Mixer;
use std::time::Duration;

/// Sound that is ready ahead of what is heard. Less would run dry on a busy machine, and more
/// would be heard as a delay.
const BUFFER: Duration = Duration::from_millis(28);
/// How long it waits before it looks for a device again.
const BETWEEN_TRIES: Duration = Duration::from_secs(1);

/// Each plays until its device goes away, or fails at once if there is none.
type Backend = fn(&mut Mixer) -> anyhow::Result<()>;

const BACKENDS: &[(&str, Backend)] = &[
    #[cfg(target_os = "linux")]
    ("PulseAudio", pulse::play),
    #[cfg(all(target_os = "linux", feature = "sound"))]
    ("ALSA", alsa::play),
    #[cfg(not(target_os = "linux"))]
    ("the system's device", cpal::play),
];

pub fn start(mut mixer: Mixer) {
    let keep_playing = move || {
        let mut level = log::Level::Info;
        loop {
            for (name, play) in BACKENDS {
                if let Err(error) = play(&mut mixer) {
                    log::log!(level, "no sound through {name}: {error:#}");
                }
            }
            // Once is enough to say it.
            level = log::Level::Debug;
            std::thread::sleep(BETWEEN_TRIES);
            mixer.skip_waiting_sounds();
        }
    };
    if let Err(error) = std::thread::Builder::new().name("sound".into()).spawn(keep_playing) {
        log::info!("no sound: {error}");
    }
}

/// The length of the buffer in samples.
fn buffer_samples(sample_rate: u32) -> u32 {
    (BUFFER.as_secs_f64() * f64::from(sample_rate)) as u32
}
