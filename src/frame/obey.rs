//! Carries out the commands of the loop's own keys.

use super::overlay::Camera;
use super::{Game, commands};
use crate::Action;
use crate::geometry::CENTRE;
use crate::time::{GameClock, Strategy};

const VSYNC_IS_ON: &str = "Vsync on: each picture waits for the display, so nothing tears";
const VSYNC_IS_OFF: &str = "Vsync off: pictures no longer wait for the display. The ship's speed is the same";

impl Game {
    pub(super) fn obey(&mut self, action: Action) {
        let has_status_line = self.info().status.is_some();
        let state = &mut self.state;
        if !has_status_line && commands::TIMING_CONTROLS.iter().any(|control| control.actions.contains(&action)) {
            state.overlay.show_status_for_a_moment(state.now);
        }
        let notices = &mut state.overlay.notices;
        match action {
            commands::VSYNC => {
                state.pacing.vsync ^= true;
                if !has_status_line {
                    notices.post(if state.pacing.vsync { VSYNC_IS_ON } else { VSYNC_IS_OFF }.into());
                }
            }
            commands::STRATEGY => self.next_strategy(),
            commands::CAP => notices.post(state.pacing.next_cap()),
            commands::LAG => notices.post(state.pacing.next_lag()),
            commands::STALL => notices.post(state.pacing.stall()),
            commands::PANEL => state.overlay.shows_panel ^= true,
            commands::PAUSE => state.set_paused(!state.clock.is_paused()),
            commands::STEP => state.this_frame.single_steps += 1,
            commands::SLOWER => state.time_scale = (state.time_scale / 2.0).max(GameClock::MIN_SCALE),
            commands::FASTER => state.time_scale = (state.time_scale * 2.0).min(GameClock::MAX_SCALE),
            commands::NORMAL_SPEED => state.time_scale = 1.0,
            commands::ZOOM_IN => self.zoom_on_ship(Camera::ZOOM_STEP),
            commands::ZOOM_OUT => self.zoom_on_ship(-Camera::ZOOM_STEP),
            commands::CAMERA_HOME => state.overlay.camera.go_home(),
            commands::MUTE => {
                state.muted ^= true;
                notices.post(if state.muted { "Sound off" } else { "Sound on" }.into());
            }
            commands::HELP => state.overlay.shows_help ^= true,
            commands::FULLSCREEN => state.this_frame.host_requests.toggle_fullscreen ^= true,
            commands::SCREENSHOT => state.this_frame.host_requests.screenshot = true,
            commands::ESCAPE => state.this_frame.host_requests.quit = true,
            _ => {}
        }
    }

    fn next_strategy(&mut self) {
        if let Some(needed) = self.info().timing {
            return self.notices().post(format!("This screen always runs {}", needed.strategy.name()));
        }
        let mut from_current = Strategy::ALL.iter().skip_while(|&&strategy| strategy != self.state.timing.strategy);
        let next = *from_current.nth(1).unwrap_or(&Strategy::ALL[0]);
        self.state.timing.strategy = next;
        self.notices().post(format!("{}: {}", next.name(), next.summary()));
    }

    /// Keys zoom on the ship, so that it stays in sight.
    pub(super) fn zoom_on_ship(&mut self, doublings: f64) {
        let camera = &mut self.state.overlay.camera;
        let anchor = self.state.showing.ship.map_or(CENTRE, |ship| camera.view.apply(ship.position));
        camera.zoom(doublings, anchor);
    }
}
