//! The way to the loudspeaker, on a thread of its own, so that it never holds up a frame.

#[cfg(all(target_os = "linux", feature = "sound"))]
mod alsa;
#[cfg(not(target_os = "linux"))]
mod cpal;
#[cfg(target_os = "linux")]
mod pulse;

use super::mixer::{Message, Mixer};
use rtrb::{Consumer, Producer};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

/// Sound that is ready ahead of what is heard. Less would run dry on a busy machine, and more
/// would be heard as a delay.
const BUFFER: Duration = Duration::from_millis(28);
/// The least time from one attempt to open a device to the next. A device that has played for longer than this, as when
/// the player changes the output, is therefore opened again at once.
const BETWEEN_TRIES: Duration = Duration::from_secs(1);

/// Each plays until its mixer may sleep. It fails if its device goes away, or at once if there is none.
type Backend = fn(&mut Link) -> anyhow::Result<()>;

const BACKENDS: &[(&str, Backend)] = &[
    #[cfg(target_os = "linux")]
    ("PulseAudio", pulse::play),
    #[cfg(all(target_os = "linux", feature = "sound"))]
    ("ALSA", alsa::play),
    #[cfg(not(target_os = "linux"))]
    ("the system's device", cpal::play),
];

/// The sound thread's link to the game.
struct Link {
    lacks_device: Arc<AtomicBool>,
    /// It holds the sound that the device is opened for.
    first_queue: Option<Consumer<Message>>,
    new_queues: Sender<Producer<Message>>,
}

impl Link {
    /// A mixer for a device that has just been opened. It has a queue of its own, since the system's
    /// callback may keep it for good.
    fn mixer(&mut self, sample_rate: u32) -> Mixer {
        self.lacks_device.store(false, Ordering::Relaxed);
        let from_game = self.first_queue.take().unwrap_or_else(|| {
            let (to_mixer, from_game) = super::queue();
            self.new_queues.send(to_mixer).ok();
            from_game
        });
        Mixer::new(from_game, sample_rate)
    }
}

/// Starts the sound thread. Gives the queues that take the place of `first_queue` later on, until
/// the thread ends in a long silence.
pub fn start(first_queue: Consumer<Message>, lacks_device: Arc<AtomicBool>) -> Receiver<Producer<Message>> {
    let (new_queues, for_game) = channel();
    let mut link = Link { first_queue: Some(first_queue), new_queues, lacks_device };
    let keep_playing = move || {
        let mut level = log::Level::Info;
        loop {
            let tried_at = std::time::Instant::now();
            for (name, play) in BACKENDS {
                match play(&mut link) {
                    Ok(()) => return log::info!("the sound device may sleep"),
                    Err(error) => log::log!(level, "no sound through {name}: {error:#}"),
                }
            }
            // Once is enough to say it.
            level = log::Level::Debug;
            link.lacks_device.store(true, Ordering::Relaxed);
            std::thread::sleep(pause_after(tried_at.elapsed()));
            // What was asked for while there was no device must not play on its return.
            link.first_queue = None;
        }
    };
    if let Err(error) = std::thread::Builder::new().name("sound".into()).spawn(keep_playing) {
        log::info!("no sound: {error}");
    }
    for_game
}

/// How long to wait after an attempt to play that has failed after this long.
fn pause_after(attempt: Duration) -> Duration {
    BETWEEN_TRIES.saturating_sub(attempt)
}

/// The length of the buffer in samples.
fn buffer_samples(sample_rate: u32) -> u32 {
    (BUFFER.as_secs_f64() * f64::from(sample_rate)) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_device_that_fails_at_once_is_waited_for() {
        let pauses = [0, 300, 60_000].map(|played| pause_after(Duration::from_millis(played)).as_millis());
        assert_eq!(pauses, [1000, 700, 0]);
    }
}
