//! The host with a window. winit's event loop is the message pump: it delivers every pending
//! event, then a redraw, in which one frame runs. All waiting is a deadline handed back to it.

use super::arrival::arrival;
use super::driver::{Driver, Moment};
use super::keyboard::KeyTranslator;
use super::open_window::{OpenWindow, WindowOptions};
use super::pointer::PointerTranslator;
use crate::canvas::Size;
use crate::frame::InputEvent;
use anyhow::{Result, anyhow};
use std::ops::Range;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::event::{Ime, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

/// Wayland never says that a window is minimised: it only stops granting redraws.
const REDRAW_PATIENCE: Duration = Duration::from_millis(500);
/// Wayland names the monitor only once the window has been shown for a frame or two.
const FRAMES_TO_FIND_MONITOR: u64 = 8;
/// On Windows no frame runs while the title bar is held, and winit does not say so. A frame that is
/// this late is taken for that.
const HELD_BY_TITLE_BAR: Duration = Duration::from_millis(250);
/// No event tells of a new display mode, nor on Wayland of a move to another monitor.
const FRAMES_BETWEEN_MONITOR_READINGS: u64 = 128;

pub fn run_window(driver: Driver, options: WindowOptions) -> Result<()> {
    let event_loop = super::display::connect()?;
    #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
    if options.reads_gamepads {
        let pump = event_loop.create_proxy();
        super::gamepad::listen(move |event| pump.send_event(event).is_ok());
    }
    let mut pump = Pump {
        driver,
        options,
        window: None,
        keyboard: KeyTranslator::default(),
        pointer: PointerTranslator::new(cfg!(target_os = "macos")),
        origin: None,
        last_frame: Range::default(),
        next_start: Duration::ZERO,
        redraw_asked: None,
        occluded: false,
        has_lost_focus: false,
        is_closing: false,
        slept: false,
        failure: None,
        size_at_finish: None,
    };
    let pumped = event_loop.run_app(&mut pump).map_err(|error| {
        log::debug!("{error}");
        anyhow!(super::display::LOST)
    });
    // `exiting` has done this, unless the pump broke down.
    pump.finish();
    pump.failure.map_or(pumped, Err)
}

struct Pump {
    driver: Driver,
    options: WindowOptions,
    window: Option<OpenWindow>,
    keyboard: KeyTranslator,
    pointer: PointerTranslator,
    /// When the first frame started.
    origin: Option<Instant>,
    /// From its start to its end.
    last_frame: Range<Duration>,
    next_start: Duration,
    redraw_asked: Option<Duration>,
    occluded: bool,
    has_lost_focus: bool,
    /// The player has asked to close the window, so frames run even while it is hidden.
    is_closing: bool,
    /// No frame was wanted for a while since the last one.
    slept: bool,
    failure: Option<anyhow::Error>,
    /// The size of the last frame, from the first frame until the run has been finished.
    size_at_finish: Option<Size>,
}

impl Pump {
    fn now(&self) -> Duration {
        self.origin.map_or(Duration::ZERO, |origin| origin.elapsed())
    }

    fn hidden(&self) -> bool {
        self.occluded
            || self.window.as_ref().is_none_or(|window| window.collapsed)
            || self.redraw_asked.is_some_and(|asked| self.now() >= asked + REDRAW_PATIENCE)
    }

    fn idle(&self) -> bool {
        !self.driver.has_events() && self.driver.game.is_idle() && !self.driver.outputs.is_busy()
    }

    /// When the next frame is due, if one is.
    fn due(&self) -> Option<Duration> {
        match (self.hidden(), self.idle()) {
            _ if self.is_closing => Some(self.next_start),
            (true, _) => self.driver.alarm(),
            (_, true) => self.driver.alarm().map(|alarm| alarm.max(self.next_start)),
            _ => Some(self.next_start),
        }
    }

    fn is_due(&self) -> bool {
        self.due().is_some_and(|due| due <= self.now())
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let (now, hidden) = (self.now(), self.hidden());
        if cfg!(windows) && !self.slept && now > self.next_start + HELD_BY_TITLE_BAR {
            self.interrupt();
        }
        let origin = *self.origin.get_or_insert_with(Instant::now);
        let Some(window) = &mut self.window else { return Ok(()) };

        self.size_at_finish = Some(window.size);
        let slept = std::mem::take(&mut self.slept) || hidden;
        let moment =
            Moment { now, slept, display: window.display(), stopwatch: &|| origin.elapsed(), size: window.size };
        let target =
            if hidden { None } else { Some(window.presenter.target(window.size, self.driver.game.render_scale())?) };
        let report = self.driver.frame(moment, target)?;
        self.driver.outputs.flush()?;
        window.presenter.set_vsync(self.driver.game.vsync());
        let asked = origin.elapsed();
        let acquired = if hidden { None } else { window.presenter.present(self.driver.game.vsync())? };
        let wait = acquired.map(|acquired| asked..acquired.duration_since(origin));
        self.last_frame = now..origin.elapsed();
        self.next_start = self.driver.game.next_start(self.last_frame.end, wait);

        let frame = report.row.frame;
        if frame < FRAMES_TO_FIND_MONITOR || frame.is_multiple_of(FRAMES_BETWEEN_MONITOR_READINGS) {
            window.read_monitor();
        }
        window.show_cursor(!(self.driver.game.is_in_play() && self.pointer.is_idle(now)));
        window.allow_ime(self.driver.game.is_typing());
        if report.requests.toggle_fullscreen {
            window.toggle_fullscreen();
        }
        if report.requests.quit {
            event_loop.exit();
        } else if self.is_closing {
            window.restore();
            self.is_closing = hidden;
        }
        Ok(())
    }

    /// Redraws that the system asks for between frames show the last frame again, so that they
    /// cannot break a cap.
    fn redraw(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        self.redraw_asked = None;
        if self.hidden() || event_loop.exiting() {
            return Ok(());
        }
        if self.is_due() {
            return self.frame(event_loop);
        }
        let Some(window) = &mut self.window else { return Ok(()) };
        self.driver.repaint(window.presenter.target(window.size, self.driver.game.render_scale())?);
        window.presenter.present(self.driver.game.vsync()).map(drop)
    }

    /// Starts the presenter again if its device was lost, and passes on what it has to say.
    fn look_after_presenter(&mut self) -> Result<()> {
        if let Some(window) = self.window.take_if(|window| window.presenter.is_lost()) {
            self.window = Some(window.with_presenter_rebuilt()?);
            self.interrupt();
        }
        for warning in self.window.iter_mut().flat_map(|window| window.presenter.warnings.drain(..)) {
            self.driver.game.notices().warn(warning);
        }
        Ok(())
    }

    /// The player could not see the game for a moment. A run pauses, and the time does not count.
    fn interrupt(&mut self) {
        self.driver.note(self.now(), [InputEvent::Interrupted]);
        self.slept = true;
    }

    /// Lets the game finish what it is writing. A second call does nothing.
    fn finish(&mut self) {
        // The window closes first: finishing may have to wait for a save.
        self.window = None;
        if let Some(size) = self.size_at_finish.take()
            && let Err(error) = self.driver.finish(size)
        {
            self.failure.get_or_insert(error);
        }
    }

    fn check(&mut self, event_loop: &ActiveEventLoop, result: Result<()>) {
        if let Err(error) = result {
            self.failure.get_or_insert(error);
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<InputEvent> for Pump {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            let opened = OpenWindow::open(event_loop, &self.options).map(|window| self.window = Some(window));
            self.check(event_loop, opened);
            self.driver.note(self.now(), self.keyboard.read_layout());
        }
    }

    /// A gamepad's events. Unlike keys they come whichever window has the focus.
    fn user_event(&mut self, _: &ActiveEventLoop, event: InputEvent) {
        if !(self.has_lost_focus && matches!(event, InputEvent::PadDown(_))) {
            self.driver.note(arrival(self.now(), &self.last_frame), [event]);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        // Dragging a window on Windows stops the pump until it is let go.
        if cfg!(windows) && matches!(event, WindowEvent::Moved(_) | WindowEvent::Resized(_)) {
            self.interrupt();
        }
        let now = self.now();
        let arrived = arrival(now, &self.last_frame);
        let Some(window) = &mut self.window else { return };
        match event {
            // The game decides in its next frame, since it may have to ask about work that is not saved.
            WindowEvent::CloseRequested => {
                self.driver.note(arrived, [InputEvent::CloseRequested]);
                (self.is_closing, self.next_start) = (true, now);
            }
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(size) => {
                window.resize(size);
                self.driver.game.note_resize();
                window.read_monitor();
                window.request_redraw();
            }
            WindowEvent::Moved(_) => window.read_monitor(),
            WindowEvent::ScaleFactorChanged { scale_factor, mut inner_size_writer } => {
                if let Some(size) = window.fit_to_scale(scale_factor) {
                    // It fails only once the event is over.
                    inner_size_writer.request_inner_size(size).ok();
                }
                window.read_monitor();
            }
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::Focused(true) => {
                self.has_lost_focus = false;
                window.read_monitor();
                self.driver.note(arrived, self.keyboard.read_layout());
            }
            WindowEvent::Focused(false) => {
                self.has_lost_focus = true;
                self.keyboard.release_all();
                self.driver.note(arrived, [InputEvent::FocusLost]);
            }
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                self.driver.note(arrived, self.keyboard.translate(&event, is_synthetic));
            }
            WindowEvent::Ime(Ime::Commit(text)) => self.driver.note(arrived, super::keyboard::letters_of(&text)),
            WindowEvent::ModifiersChanged(modifiers) => {
                self.driver.note(arrived, self.keyboard.change_modifiers(modifiers.state()));
            }
            WindowEvent::DroppedFile(path) => self.driver.note(arrived, [InputEvent::FileDropped(path)]),
            WindowEvent::RedrawRequested => {
                let result = self.redraw(event_loop);
                self.check(event_loop, result);
            }
            event => self.driver.note(arrived, self.pointer.translate(&event, window.size, window.scale(), now)),
        }
    }

    /// After Cmd-Q on macOS this is the last of our code to run: `run_app` never returns.
    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.finish();
        let will_return = event_loop.exiting() || !cfg!(target_os = "macos");
        if let Some(error) = self.failure.as_ref().filter(|_| !will_return) {
            log::error!("{error:#}");
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let result = self.look_after_presenter();
        self.check(event_loop, result);
        if self.hidden() && (self.is_due() || self.origin.is_none()) && !event_loop.exiting() {
            let result = self.frame(event_loop);
            self.check(event_loop, result);
        }
        self.slept |= self.hidden() || self.idle();

        let mut wake = self.due();
        let now = self.now();
        if let Some(window) = &self.window
            && wake.is_some_and(|wake| wake <= now)
            && !self.hidden()
        {
            window.request_redraw();
            wake = Some(*self.redraw_asked.get_or_insert(now) + REDRAW_PATIENCE);
        }
        let deadline = wake.and_then(|wake| self.origin.unwrap_or_else(Instant::now).checked_add(wake));
        event_loop.set_control_flow(deadline.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}
