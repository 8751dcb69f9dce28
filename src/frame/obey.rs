//! Carries out the commands of the loop's own keys.

use super::Game;
use super::commands::LoopCommand::{self, *};
use super::overlay::Camera;
use crate::geometry::CENTRE;
use crate::time::{GameClock, Strategy};

impl Game {
    pub(super) fn obey(&mut self, command: LoopCommand) {
        let state = &mut self.state;
        let notices = &mut state.overlay.notices;
        match command {
            Vsync => {
                state.pacing.vsync ^= true;
                state.overlay.show_status_for_a_moment(state.now);
            }
            NextStrategy => self.next_strategy(),
            NextCap => notices.post(state.pacing.next_cap()),
            NextLag => notices.post(state.pacing.next_lag()),
            Stall => notices.post(state.pacing.stall()),
            Panel => state.overlay.shows_panel ^= true,
            Pause => state.set_paused(!state.clock.is_paused()),
            SingleStep => state.this_frame.single_steps += 1,
            Slower => state.time_scale = (state.time_scale / 2.0).max(GameClock::MIN_SCALE),
            Faster => state.time_scale = (state.time_scale * 2.0).min(GameClock::MAX_SCALE),
            NormalSpeed => state.time_scale = 1.0,
            ZoomIn => self.zoom_on_ship(Camera::ZOOM_STEP),
            ZoomOut => self.zoom_on_ship(-Camera::ZOOM_STEP),
            ResetCamera => state.overlay.camera.go_home(),
            Mute => {
                state.muted ^= true;
                notices.post(if state.muted { "Sound off" } else { "Sound on" }.into());
            }
            Help => state.overlay.shows_help ^= true,
            Fullscreen => state.this_frame.of_host.toggle_fullscreen ^= true,
            Screenshot => state.this_frame.of_host.screenshot = true,
            Quit => state.this_frame.of_host.quit = true,
        }
    }

    fn next_strategy(&mut self) {
        if let Some(needed) = self.info().timing {
            return self.notices().post(format!("This scene always runs {}", needed.strategy.name()));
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
