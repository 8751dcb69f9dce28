//! How large the window opens.

use crate::canvas::Size;
use winit::dpi::{LogicalSize, PhysicalSize};

/// The most of the monitor that the window takes each way. The rest is for its title bar and a taskbar.
const MONITOR_SHARE: f64 = 0.85;

/// The field at the display's `scale`, or as much as fits.
pub fn first_size(monitor: Option<PhysicalSize<u32>>, scale: f64) -> LogicalSize<u32> {
    let field = Size::DEFAULT.extent();
    let room = monitor.map(|monitor| monitor.to_logical::<f64>(scale));
    let fit = room.map(|room| MONITOR_SHARE * (room.width / field.x).min(room.height / field.y));
    let size = field * fit.filter(|&fit| fit > 0.0).map_or(1.0, |fit| fit.min(1.0));
    LogicalSize::new(size.x as u32, size.y as u32)
}

/// Gamescope, as on a Steam Deck, stretches any window over the whole screen. Fullscreen at least has the screen's own pixels.
pub fn is_under_gamescope() -> bool {
    let desktop = std::env::var_os("XDG_CURRENT_DESKTOP");
    desktop.is_some_and(|name| name == "gamescope") || std::env::var_os("GAMESCOPE_WAYLAND_DISPLAY").is_some()
}

/// Wayland gives a monitor's scale as a whole number, 2 for 125%. Only the open window learns the true one.
pub struct Guess {
    pub monitor: Option<PhysicalSize<u32>>,
    pub size: LogicalSize<u32>,
    /// The player has asked for this size in physical pixels. Wayland takes it for logical ones at first.
    pub is_physical: bool,
}

impl Guess {
    /// The size for the true `scale`, unless somebody has given the window a size of their own by now.
    pub fn corrected(self, size_now: LogicalSize<u32>, scale: f64) -> Option<PhysicalSize<u32>> {
        let is_untouched =
            size_now.width.abs_diff(self.size.width) <= 1 && size_now.height.abs_diff(self.size.height) <= 1;
        let size = match self.is_physical {
            true => self.size.to_physical(1.0),
            false => first_size(self.monitor, scale).to_physical(scale),
        };
        (is_untouched && size != self.size.to_physical(scale)).then_some(size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_takes_at_most_85_percent_of_the_monitor_each_way() {
        for (monitor, scale, expected) in [
            ((1920, 1080), 1.0, (1280, 720)),
            ((3840, 2160), 2.0, (1280, 720)),
            // 85% of 1280 × 720 logical pixels.
            ((1920, 1080), 1.5, (1088, 612)),
            // 85% of 768 is 652.8, and 16/9 of that is 1160.5.
            ((1366, 768), 1.0, (1160, 652)),
            ((1080, 1920), 1.0, (918, 516)),
            ((0, 0), 1.0, (1280, 720)),
        ] {
            assert_eq!(first_size(Some(monitor.into()), scale), expected.into(), "{monitor:?} at {scale}");
        }
    }

    #[test]
    fn a_window_that_was_fitted_to_a_rounded_scale_is_fitted_again_unless_it_was_resized() {
        let monitor = Some(PhysicalSize::new(1920, 1080));
        let guess = || Guess { monitor, size: first_size(monitor, 2.0), is_physical: false };
        // At 125% the monitor has 1536 × 864 logical pixels, of which 85% is more than the field.
        assert_eq!(guess().corrected((816, 459).into(), 1.25), Some((1600, 900).into()));
        assert_eq!(guess().corrected((1536, 864).into(), 1.25), None);
    }

    #[test]
    fn a_size_in_physical_pixels_is_asked_for_again_at_a_scale_of_two() {
        let guess = Guess { monitor: None, size: (640, 360).into(), is_physical: true };
        assert_eq!(guess.corrected((640, 360).into(), 2.0), Some((640, 360).into()));
    }
}
