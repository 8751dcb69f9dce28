//! Connecting to the display, and saying in plain words why that failed.

use crate::frame::InputEvent;
use anyhow::{Result, anyhow};
use winit::event_loop::EventLoop;

pub(super) const LOST: &str = "the connection to the display was lost";

pub(super) fn connect() -> Result<EventLoop<InputEvent>> {
    #[cfg(target_os = "linux")]
    check_x11_libraries()?;
    EventLoop::with_user_event().build().map_err(|error| {
        // winit's own text holds a path from the machine that built it.
        log::debug!("{error}");
        anyhow!("there is no display to open a window on; use --headless to run without one")
    })
}

/// Whether winit will choose X11. It prefers Wayland.
#[cfg(target_os = "linux")]
pub(super) fn is_x11() -> bool {
    let set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    set("DISPLAY") && !set("WAYLAND_DISPLAY") && !set("WAYLAND_SOCKET")
}

/// winit loads these as it goes. It panics without one of them, and names none of the others.
#[cfg(target_os = "linux")]
fn check_x11_libraries() -> Result<()> {
    if !is_x11() {
        return Ok(());
    }
    let libraries = [
        ("libX11", "libx11-6", x11_dl::xlib::Xlib::open().is_ok()),
        ("libX11-xcb", "libx11-xcb1", x11_dl::xlib_xcb::Xlib_xcb::open().is_ok()),
        ("libXcursor", "libxcursor1", x11_dl::xcursor::Xcursor::open().is_ok()),
        ("libXi", "libxi6", x11_dl::xinput2::XInput2::open().is_ok()),
        ("libxkbcommon-x11", "libxkbcommon-x11-0", xkbcommon_dl::x11::xkbcommon_x11_option().is_some()),
    ];
    let (names, packages): (Vec<_>, Vec<_>) =
        libraries.into_iter().filter(|(.., found)| !found).map(|(name, package, _)| (name, package)).unzip();
    anyhow::ensure!(
        names.is_empty(),
        "a window on X11 needs {}, which could not be loaded; on Debian or Ubuntu, run: sudo apt-get install {}",
        names.join(" and "),
        packages.join(" ")
    );
    Ok(())
}
