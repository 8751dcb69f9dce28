//! What events and the shared keys do.

use super::Game;
use crate::frame::actions::{self, GLOBAL};
use crate::frame::camera::Camera;
use crate::frame::input::HeldKeys;
use crate::frame::{Action, InputEvent, Key};
use crate::geometry::CENTRE;
use crate::time::Strategy;
use std::time::Duration;

/// Doublings of the zoom for one key press or one click of the wheel.
const ZOOM_STEP: f64 = 0.25;
/// Doublings a second while a zoom key is held.
const ZOOM_RATE: f64 = 1.5;

impl Game {
    pub(super) fn handle(&mut self, event: InputEvent) {
        match event {
            InputEvent::Down(key) => self.press(key),
            InputEvent::Up(key) => self.keyboard.release(key),
            InputEvent::FocusLost => {
                self.keyboard = HeldKeys::default();
                self.pause_run();
            }
            InputEvent::Wheel { clicks, at } => self.camera.zoom(clicks * ZOOM_STEP, at),
            InputEvent::Drag(by) => self.camera.pan(by),
        }
    }

    fn press(&mut self, key: Key) {
        if !self.keyboard.press(key) {
            return;
        }
        let menu = self.stage.menu.map_or(&[][..], |menu| menu.actions);
        if let Some(action) = self.keymap.action(key, self.scene().controls()) {
            self.asked.of_scene.push(action);
        } else if let Some(scene) = menu.iter().position(|&action| self.keymap.key(action) == key) {
            self.enter(scene);
        } else if let Some(action) = self.keymap.action(key, GLOBAL) {
            self.act(action);
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            actions::STRATEGY | actions::CAP | actions::LAG | actions::STALL if self.run_is_live() => {
                self.notices.ask_for_pause(&self.keymap)
            }
            actions::VSYNC => self.pacing.vsync ^= true,
            actions::STRATEGY => self.next_strategy(),
            actions::CAP => self.notices.post(self.pacing.next_cap()),
            actions::LAG => self.notices.post(self.pacing.next_lag()),
            actions::STALL => self.notices.post(self.pacing.stall()),
            actions::PAUSE => self.set_paused(!self.clock.is_paused()),
            actions::STEP => self.asked.single_steps += 1,
            actions::SLOWER => self.clock.set_scale(self.clock.scale() / 2.0),
            actions::FASTER => self.clock.set_scale(self.clock.scale() * 2.0),
            actions::NORMAL_SPEED => self.clock.set_scale(1.0),
            actions::ZOOM_IN => self.zoom(ZOOM_STEP),
            actions::ZOOM_OUT => self.zoom(-ZOOM_STEP),
            actions::CAMERA_HOME => self.camera.go_home(),
            actions::PANEL => self.panel ^= true,
            actions::MUTE => self.toggle_sound(),
            actions::HELP => {
                self.help ^= true;
                self.pause_run();
            }
            actions::FULLSCREEN => self.asked.of_host.toggle_fullscreen ^= true,
            actions::SCREENSHOT => self.asked.of_host.screenshot = true,
            actions::QUIT if self.help => self.help = false,
            actions::QUIT if self.run_is_live() => self.pause_run(),
            actions::QUIT => self.asked.of_host.quit = true,
            _ => {}
        }
    }

    pub(super) fn run_is_live(&self) -> bool {
        self.outlook().guarded && !self.clock.is_paused()
    }

    fn pause_run(&mut self) {
        if self.run_is_live() {
            self.clock.set_paused(true);
        }
    }

    fn toggle_sound(&mut self) {
        self.muted ^= true;
        self.notices.post(match (cfg!(feature = "sound"), self.muted) {
            (false, _) => "This build has no sound: build it with --features sound".into(),
            (true, true) => "Sound off".into(),
            (true, false) => "Sound on".into(),
        });
    }

    fn set_paused(&mut self, paused: bool) {
        let was_paused = self.clock.is_paused();
        self.clock.set_paused(paused);
        self.note_resume(was_paused);
    }

    /// Taps during a pause are for a single step, not for play after it.
    pub(super) fn note_resume(&mut self, was_paused: bool) {
        if was_paused && !self.clock.is_paused() {
            self.keyboard.forget_taps();
        }
    }

    fn enter(&mut self, scene: usize) {
        if self.run_is_live() {
            self.notices.ask_for_pause(&self.keymap);
        } else if scene != self.stage.current {
            self.failure = self.failure.take().or(self.close().err());
            self.stage.current = scene;
            self.entered = self.clock.game_time();
            self.asked.of_scene.clear();
            self.camera = Camera::HOME;
            self.set_paused(false);
        }
    }

    fn next_strategy(&mut self) {
        if let Some(pinned) = self.outlook().pinned {
            return self.notices.post(format!("This scene always runs {}", pinned.strategy.name()));
        }
        let after = Strategy::ALL.iter().skip_while(|&&strategy| strategy != self.timing.strategy).nth(1);
        let strategy = *after.unwrap_or(&Strategy::ALL[0]);
        self.timing.strategy = strategy;
        self.notices.post(format!("{}: {}", strategy.name(), strategy.summary()));
    }

    /// Keys zoom on the ship, so that it stays in sight.
    fn zoom(&mut self, octaves: f64) {
        let anchor = self.outlook().ship.map_or(CENTRE, |ship| self.camera.view.apply(ship.position));
        self.camera.zoom(octaves, anchor);
    }

    /// -1, 0 or 1.
    pub(super) fn zoom_held(&self) -> f64 {
        let held = |action| {
            let key = self.keymap.key(action);
            f64::from(self.keyboard.is_down(key) && self.keymap.action(key, self.scene().controls()).is_none())
        };
        held(actions::ZOOM_IN) - held(actions::ZOOM_OUT)
    }

    pub(super) fn move_camera(&mut self, real: Duration) {
        if self.zoom_held() != 0.0 {
            self.zoom(self.zoom_held() * ZOOM_RATE * real.as_secs_f64());
        }
        self.camera.advance(real);
    }
}
