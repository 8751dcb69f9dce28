//! The refresh rate that the system reports for the window's monitor.

use crate::time::Rate;
use winit::window::Window;

pub(super) struct MonitorReader {
    /// On X11, winit keeps the rate that it read first, even after a change of mode.
    #[cfg(target_os = "linux")]
    x_server: Option<x11rb::rust_connection::RustConnection>,
}

impl MonitorReader {
    pub fn new() -> Self {
        Self {
            #[cfg(target_os = "linux")]
            x_server: super::display::is_x11().then(|| x11rb::connect(None).ok()).flatten().map(|(server, _)| server),
        }
    }

    pub fn rate(&self, window: &Window) -> Option<Rate> {
        let monitor = window.current_monitor()?;
        #[cfg(target_os = "linux")]
        if let Some(rate) = self.x_server.as_ref().and_then(|server| rate_on_x11(server, window, &monitor)) {
            return Some(rate);
        }
        Rate::new(f64::from(monitor.refresh_rate_millihertz()?) / 1e3)
    }
}

#[cfg(target_os = "linux")]
fn rate_on_x11(
    server: &impl x11rb::protocol::randr::ConnectionExt,
    window: &Window,
    monitor: &winit::monitor::MonitorHandle,
) -> Option<Rate> {
    use winit::platform::x11::MonitorHandleExtX11;
    let window = u32::try_from(u64::from(window.id())).ok()?;
    // This request gives what the server knows. Its plainer twin probes the monitors, which makes them stutter.
    let screen = server.randr_get_screen_resources_current(window).ok()?.reply().ok()?;
    let controller = server.randr_get_crtc_info(monitor.native_id(), screen.config_timestamp).ok()?.reply().ok()?;
    let mode = screen.modes.iter().find(|mode| mode.id == controller.mode)?;
    Rate::new(f64::from(mode.dot_clock) / (f64::from(mode.htotal) * f64::from(mode.vtotal)))
}
