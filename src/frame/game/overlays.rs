//! The picture: the scene under the camera, then what every scene has on top.

use super::Game;
use crate::canvas::{Canvas, Color, View};
use crate::frame::Drawing;
use crate::frame::actions::{self, GLOBAL};
use crate::frame::hud::{self, HelpColumn};
use crate::frame::overlay::panel::{Panel, milliseconds};
use crate::geometry::FIELD;
use crate::time::{LocalTimeline, Playback};
use glam::DVec2;
use std::time::Duration;

impl Game {
    /// Draws the last frame's picture. It changes nothing, so it may be called again.
    pub fn draw(&self, canvas: &mut Canvas) {
        let (screen, keymap) = (&self.stack.top.screen, &self.state.keymap);
        canvas.set_camera(self.state.camera.view);
        if self.state.camera.view != View::IDENTITY {
            canvas.border(DVec2::ZERO, FIELD, Color::FAINT);
        }
        let needs = self.needs();
        let shows_status = !needs.game_look || self.panel || self.now < self.status_until;
        let top_line = hud::BAND + if shows_status { 22.0 } else { 0.0 };
        let shows_pause_menu = self.state.shows_pause_menu();
        screen.draw(canvas, Drawing { alpha: self.state.clock.alpha(), keymap, top_line, shows_pause_menu });
        canvas.fix_to_screen();
        if self.state.camera.view != View::IDENTITY {
            hud::draw_bands(canvas);
        }

        if shows_status {
            hud::draw_status(canvas, &self.status(), &screen.status(keymap));
        }
        let scene_keys = if needs.hints_scene_keys && !needs.game_look { self.session.scene_keys() } else { &[] };
        // In a pause, Escape no longer does what the hints of a run say.
        let shared_hints = if self.has_own_pause_menu() { actions::BACK_HINTS } else { needs.shared_hints };
        let hinted = self.screen_controls().iter().chain(scene_keys).chain(shared_hints);
        hud::draw_hints(canvas, hinted, self.screen_controls(), keymap);
        if self.panel {
            let local = LocalTimeline::new(Duration::MAX, Playback::Once).starting_at(self.stack.top.opened);
            let budget = self.state.pacing.budget().unwrap_or(self.state.clock.tick_rate().period());
            Panel {
                log: &self.log,
                clock: &self.state.clock,
                budget,
                side: self.panel_side,
                low_latency: &self.state.pacing.low_latency,
                local: local.time_at(self.state.clock.game_time()),
            }
            .draw(canvas);
        }
        if self.help {
            hud::draw_help(canvas, self.help_columns());
        } else if let Some(banner) = self.banner() {
            hud::draw_label(
                canvas,
                &banner,
                if needs.game_look { top_line + 52.0 } else { top_line },
                Color::AMBER,
                1.0,
            );
        }
        self.state.notices.draw(canvas);
    }

    fn has_own_pause_menu(&self) -> bool {
        let needs = self.needs();
        needs.game_look && needs.protected_run.is_some() && self.state.shows_pause_menu()
    }

    fn status(&self) -> String {
        format!(
            "{:.0} fps  {:.0} ups  {:.2} ms  {}  {}{}",
            self.meter.frames_per_second(),
            if self.state.clock.is_paused() { 0.0 } else { self.meter.steps_per_second() },
            milliseconds(self.meter.frame_time()),
            self.state.clock.strategy().name(),
            self.state.pacing.describe_vsync(),
            self.state.pacing.describe_cap_and_lag(),
        )
    }

    /// Every state but the normal one. A state on its own has room for the keys that end it.
    pub(super) fn banner(&self) -> Option<String> {
        let key = |action| self.state.keymap.label(&[action]);
        let mut states = Vec::new();
        if self.has_own_pause_menu() {
            // The menu says so.
        } else if self.state.clock.is_paused() {
            states.push(("Paused".into(), format!("{} resumes, {} steps", key(actions::PAUSE), key(actions::STEP))));
        } else if self.now < self.overloaded_until {
            states.push(("Slowed down".into(), "a step costs more than it simulates".into()));
        }
        let scale = self.state.clock.scale();
        if scale != 1.0 {
            let speed = if scale < 1.0 && scale.recip().fract() == 0.0 {
                format!("1/{}", scale.recip())
            } else {
                scale.to_string()
            };
            states.push((format!("{speed}× speed"), format!("{} resets", key(actions::NORMAL_SPEED))));
        }
        if self.state.camera.view != View::IDENTITY {
            states.push((
                format!("Zoom {:.1}×", self.state.camera.view.zoom),
                format!("{} resets", key(actions::CAMERA_HOME)),
            ));
        }
        match &states[..] {
            [] => None,
            [(state, advice)] => Some(format!("{state}: {advice}")),
            _ => Some(states.into_iter().map(|(state, _)| state).collect::<Vec<String>>().join(" · ")),
        }
    }

    fn help_columns(&self) -> [HelpColumn; 2] {
        let mut everywhere =
            HelpColumn::new("Everywhere", &[self.session.scene_keys(), GLOBAL].concat(), &self.state.keymap);
        everywhere.rows.push(("Wheel, drag".into(), "zoom, pan"));
        [HelpColumn::new("In this scene", self.screen_controls(), &self.state.keymap), everywhere]
    }
}
