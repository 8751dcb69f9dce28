//! The open window: its size, its monitor and its presenter.

use super::first_size::{Guess, first_size, is_under_gamescope};
use super::monitor::MonitorReader;
use super::presenter::Presenter;
use crate::canvas::{Image, Size};
use crate::frame::{DisplayInfo, PresenterChoice};
use crate::time::Rate;
use anyhow::{Result, anyhow};
use std::path::PathBuf;
use std::sync::Arc;
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Icon, Window};

/// The usual title, and what ties the window to `deltaship.desktop`.
const NAME: &str = "deltaship";

pub struct WindowOptions {
    pub title: Option<String>,
    pub icon: Image,
    pub size: Option<Size>,
    /// `None` leaves it to the desktop.
    pub fullscreen: Option<bool>,
    pub presenter: PresenterChoice,
    /// Where to remember a graphics driver that kills the process.
    pub crash_folder: Option<PathBuf>,
    #[cfg_attr(all(target_os = "linux", not(feature = "gamepad")), expect(dead_code, reason = "it cannot"))]
    pub reads_gamepads: bool,
}

pub(super) struct OpenWindow {
    pub presenter: Presenter,
    window: Arc<Window>,
    /// The last size that was not zero.
    pub size: Size,
    /// Windows reports a minimised window as having no size.
    pub collapsed: bool,
    /// The size that it was opened with, until the true scale is known.
    guess: Option<Guess>,
    monitor: MonitorReader,
    reported: Option<Rate>,
    shows_cursor: bool,
    allows_ime: bool,
    /// Last, so that it also guards the presenter's end.
    #[cfg(target_os = "linux")]
    _watchdog: Option<super::watchdog::Watchdog>,
}

impl OpenWindow {
    pub fn open(event_loop: &ActiveEventLoop, options: &WindowOptions) -> Result<Self> {
        let Image { size, pixels } = &options.icon;
        let icon = Icon::from_rgba(pixels.as_flattened().into(), size.width.into(), size.height.into()).ok();
        let fullscreen = options.fullscreen.unwrap_or_else(|| options.size.is_none() && is_under_gamescope());
        let guess = guess_size(event_loop, options.size);
        let attributes = Window::default_attributes()
            .with_title(options.title.as_deref().unwrap_or(NAME))
            .with_window_icon(icon)
            .with_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
        // This one call sets both the X11 class and the Wayland app id.
        #[cfg(target_os = "linux")]
        let attributes = winit::platform::x11::WindowAttributesExtX11::with_name(attributes, NAME, NAME);
        let attributes = match options.size {
            Some(size) => attributes.with_inner_size(PhysicalSize::new(size.width, size.height)),
            None => attributes.with_inner_size(guess.size),
        };
        let window = Arc::new(event_loop.create_window(attributes).map_err(|error| {
            log::debug!("{error}");
            anyhow!("the display refused a window; use --headless to run without one")
        })?);
        let shown_size = usable(window.inner_size());
        let size = shown_size.unwrap_or(Size::DEFAULT);
        let presenter = Presenter::new(window.clone(), size, options.presenter, options.crash_folder.clone())?;
        let mut open = Self {
            presenter,
            window,
            size,
            collapsed: shown_size.is_none(),
            guess: Some(guess),
            allows_ime: false,
            monitor: MonitorReader::new(),
            reported: None,
            shows_cursor: true,
            #[cfg(target_os = "linux")]
            _watchdog: super::display::is_x11().then(super::watchdog::Watchdog::start),
        };
        open.read_monitor();
        Ok(open)
    }

    pub fn with_presenter_rebuilt(self) -> Result<Self> {
        Ok(Self { presenter: self.presenter.rebuilt(self.size)?, ..self })
    }

    pub fn resize(&mut self, size: PhysicalSize<u32>) {
        let size = usable(size);
        self.collapsed = size.is_none();
        self.size = size.unwrap_or(self.size);
    }

    /// For the first `ScaleFactorChanged`. Gives the size to ask for instead.
    pub fn fit_to_scale(&mut self, scale: f64) -> Option<PhysicalSize<u32>> {
        let size_now = self.window.inner_size().to_logical(self.window.scale_factor());
        self.guess.take()?.corrected(size_now, scale)
    }

    pub fn scale(&self) -> f64 {
        self.window.scale_factor()
    }

    /// On macOS, dead keys only compose letters through the input method. That would swallow the ship's keys, so it is
    /// allowed only while a text field is open.
    pub fn allow_ime(&mut self, is_typing: bool) {
        if cfg!(target_os = "macos") && std::mem::replace(&mut self.allows_ime, is_typing) != is_typing {
            self.window.set_ime_allowed(is_typing);
        }
    }

    pub fn read_monitor(&mut self) {
        self.reported = self.monitor.rate(&self.window);
    }

    pub fn display(&self) -> DisplayInfo {
        DisplayInfo {
            mode: self.presenter.mode(),
            reported: self.reported,
            fullscreen: self.window.fullscreen().is_some(),
        }
    }

    pub fn request_redraw(&self) {
        self.window.request_redraw();
    }

    pub fn show_cursor(&mut self, shown: bool) {
        if std::mem::replace(&mut self.shows_cursor, shown) != shown {
            log::debug!("the cursor {}", if shown { "shows" } else { "hides" });
            self.window.set_cursor_visible(shown);
        }
    }

    pub fn restore(&self) {
        self.window.set_minimized(false);
    }

    pub fn toggle_fullscreen(&self) {
        self.window.set_fullscreen(self.window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
    }
}

/// `None` for a window with no area.
fn usable(size: PhysicalSize<u32>) -> Option<Size> {
    /// Beyond any display, and within what the rasteriser can address.
    const LIMIT: u32 = 16_384;
    let [width, height] = [size.width, size.height].map(|side| side.min(LIMIT) as u16);
    (width > 0 && height > 0).then_some(Size { width, height })
}

fn guess_size(event_loop: &ActiveEventLoop, asked: Option<Size>) -> Guess {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let (monitor, scale) = monitor.map(|monitor| (monitor.size(), monitor.scale_factor())).unzip();
    let size = asked.map_or(first_size(monitor, scale.unwrap_or(1.0)), |size| (size.width, size.height).into());
    Guess { monitor, size, is_physical: asked.is_some() }
}
