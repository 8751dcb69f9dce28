//! What lies over every screen: the camera, the status and hint lines, the timing panel, the help,
//! the banner and the notices.

mod camera;
mod frame_log;
mod help;
pub mod hud;
mod meter;
mod notices;
mod panel;

pub use camera::Camera;
pub use frame_log::{FrameSample, p99};
pub use notices::Notices;
pub use panel::milliseconds;

use super::pacing::Pacing;
use super::{Info, Keymap, commands};
use crate::canvas::{Canvas, Color};
use crate::time::{GameClock, LocalTimeline, Playback};
use frame_log::FrameLog;
use glam::DVec2;
use meter::Meter;
use panel::{Panel, Side};
use std::time::Duration;

/// How long the status line shows after a timing key.
const STATUS_SHOWN: Duration = Duration::from_secs(3);
/// How long the banner says that the game has slowed down: long enough to read.
const OVERLOAD_SHOWN: Duration = Duration::from_secs(1);

/// The parts of the loop's state that the overlay shows.
pub(super) struct LoopStatus<'a> {
    pub now: Duration,
    pub clock: &'a GameClock,
    pub time_scale: f64,
    pub pacing: &'a Pacing,
    pub render_scale: f64,
    pub keymap: &'a Keymap,
}

#[derive(Default)]
pub(super) struct Overlay {
    pub camera: Camera,
    pub notices: Notices,
    /// The pointer's last position on the screen.
    pub pointer: Option<DVec2>,
    pub shows_help: bool,
    pub shows_panel: bool,
    /// The game time at which the screen was opened, for the panel's local timeline.
    pub screen_opened: Duration,
    panel_side: Side,
    meter: Meter,
    log: FrameLog,
    status_until: Duration,
    overload_until: Duration,
}

impl Overlay {
    pub fn record(&mut self, frame: FrameSample) {
        self.meter.record(frame.time, frame.steps);
        self.log.record(frame);
    }

    pub fn keep_panel_away_from(&mut self, ship: DVec2) {
        if self.shows_panel {
            self.panel_side = self.panel_side.away_from(self.camera.view.apply(ship));
        }
    }

    pub fn show_status_for_a_moment(&mut self, now: Duration) {
        self.status_until = now + STATUS_SHOWN;
    }

    pub fn show_overload(&mut self, now: Duration) {
        self.overload_until = now + OVERLOAD_SHOWN;
    }

    /// Whether it will look different later, even if no event comes.
    pub fn is_changing(&self, now: Duration) -> bool {
        self.camera.is_moving() || !self.notices.is_empty() || now < self.status_until
    }

    /// The height at which an app's own top line is clear of the status line.
    pub fn top_line(&self, info: &Info, now: Duration) -> f64 {
        hud::BAND + if self.shows_status(info, now) { 22.0 } else { 0.0 }
    }

    fn shows_status(&self, info: &Info, now: Duration) -> bool {
        info.status.is_some() || self.shows_panel || now < self.status_until
    }

    pub fn draw(&self, canvas: &mut Canvas, info: &Info, state: &LoopStatus) {
        if !self.camera.is_home() {
            hud::draw_bands(canvas);
        }
        if self.shows_status(info, state.now) {
            hud::draw_status(canvas, &self.status(state), info.status.as_deref().unwrap_or_default());
        } else if info.shows_frame_rate {
            let vsync = if state.pacing.vsync { "on" } else { "off" };
            hud::draw_status(canvas, &format!("{:.0} fps · vsync {vsync}", self.meter.frames_per_second()), "");
        }
        hud::HintLine::of(info, state.keymap).draw(canvas, self.pointer);
        if self.shows_panel {
            self.draw_panel(canvas, state);
        }
        if self.shows_help {
            help::draw(canvas, info, state.keymap);
        } else if let Some(banner) = self.banner(info, state) {
            // A screen with no status has a top line of its own, which the banner must not cover.
            let below = if info.status.is_none() { 52.0 } else { 0.0 };
            hud::draw_label(canvas, &banner, self.top_line(info, state.now) + below, Color::AMBER, 1.0);
        }
        self.notices.draw(canvas, &info.keep_clear);
    }

    fn draw_panel(&self, canvas: &mut Canvas, &LoopStatus { clock, pacing, render_scale, .. }: &LoopStatus) {
        let since_opened = LocalTimeline::new(Duration::MAX, Playback::Once).starting_at(self.screen_opened);
        let panel = Panel {
            log: &self.log,
            clock,
            budget: pacing.budget().unwrap_or(clock.tick_rate().period()),
            side: self.panel_side,
            low_latency: &pacing.low_latency,
            render_scale,
            local: since_opened.time_at(clock.game_time()),
        };
        panel.draw(canvas);
    }

    fn status(&self, state: &LoopStatus) -> String {
        format!(
            "{:.0} fps  {:.0} ups  {:.2} ms  {}  {}{}",
            self.meter.frames_per_second(),
            if state.clock.is_paused() { 0.0 } else { self.meter.steps_per_second() },
            milliseconds(self.meter.frame_time()),
            state.clock.strategy().name(),
            state.pacing.describe_vsync(),
            state.pacing.describe_cap_and_lag(),
        )
    }

    /// Every state but the normal one. A state on its own has room for the keys that end it.
    fn banner(&self, info: &Info, state: &LoopStatus) -> Option<String> {
        let key = |action| state.keymap.label(&[action]);
        let mut states = Vec::new();
        if state.clock.is_paused() && !info.shows_pause {
            states.push(("Paused".into(), format!("{} resumes, {} steps", key(commands::PAUSE), key(commands::STEP))));
        } else if !state.clock.is_paused() && state.now < self.overload_until {
            states.push(("Slowed down".into(), "a step costs more than it simulates".into()));
        }
        let scale = state.time_scale;
        if scale != 1.0 {
            let speed = if scale < 1.0 && scale.recip().fract() == 0.0 {
                format!("1/{}", scale.recip())
            } else {
                scale.to_string()
            };
            states.push((format!("{speed}× speed"), format!("{} resets", key(commands::NORMAL_SPEED))));
        }
        if !self.camera.is_home() {
            states.push((
                format!("Zoom {:.1}×", self.camera.view.zoom),
                format!("{} resets", key(commands::CAMERA_HOME)),
            ));
        }
        match &states[..] {
            [] => None,
            [(name, advice)] if info.loop_keys.has_timing() => Some(format!("{name}: {advice}")),
            _ => Some(states.into_iter().map(|(name, _)| name).collect::<Vec<String>>().join(" · ")),
        }
    }
}
