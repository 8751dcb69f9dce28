//! The console on Windows.
//!
//! The game is a console program, since a shell waits only for those, and so gets their output and
//! their status. Its manifest asks for no console on a double click. Versions of Windows before
//! 11 24H2 make one all the same, which is closed here.

use std::io::IsTerminal;
use std::os::windows::io::AsRawHandle;
use std::sync::atomic::{AtomicBool, Ordering};
use winsafe::prelude::Handle;
use winsafe::{HWND, PidParent, co};

static HAS_LEFT: AtomicBool = AtomicBool::new(false);

/// Closes a console that was made for this process alone. A terminal's is joined again at once.
pub fn leave_own_console() {
    let is_all_on_console = std::io::stdout().is_terminal() && std::io::stderr().is_terminal();
    if is_all_on_console && winsafe::FreeConsole().is_ok() && winsafe::AttachConsole(PidParent::Parent).is_err() {
        // The number that stood for standard error may now be given to a file.
        log::set_max_level(log::LevelFilter::Off);
        HAS_LEFT.store(true, Ordering::Relaxed);
    }
}

/// Shows an error in a box, if it has nowhere to be printed.
pub fn show_if_unheard(error: &str) {
    if HAS_LEFT.load(Ordering::Relaxed) || std::io::stderr().as_raw_handle().is_null() {
        HWND::NULL.MessageBox(error, "deltaship", co::MB::ICONERROR).ok();
    }
}
