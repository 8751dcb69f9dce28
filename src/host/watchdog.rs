//! Ends the process when the X server has died and the graphics driver will not let go.
//!
//! Mesa's software OpenGL can then send its picture for ever, at full load, and no event reaches
//! the pump. A connection of our own notices the death from another thread.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use x11rb::connection::Connection;

/// The pump gets this long to end by itself.
const GRACE: Duration = Duration::from_secs(2);

/// Dropping it says that the window is closed, so there is nothing left to be stuck in.
pub(super) struct Watchdog {
    _window_is_open: mpsc::Sender<()>,
}

impl Watchdog {
    pub fn start() -> Self {
        let (sender, window_closed) = mpsc::channel();
        std::thread::spawn(move || {
            let Ok((connection, _)) = x11rb::connect(None) else { return };
            while connection.wait_for_event().is_ok() {}
            if window_closed.recv_timeout(GRACE) == Err(RecvTimeoutError::Timeout) {
                log::error!("{}", super::display::LOST);
                std::process::exit(1);
            }
        });
        Self { _window_is_open: sender }
    }
}
