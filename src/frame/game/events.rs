//! Where keys and the pointer go: to the screen first, and then to what every screen has.

use super::Game;
use crate::frame::actions::{self, GLOBAL};
use crate::frame::input::HeldKeys;
use crate::frame::input::KeyOrButton;
use crate::frame::{Action, Control, InputEvent, Key, Pointer};
use crate::geometry::CENTRE;
use crate::time::Strategy;
use glam::DVec2;
use std::time::Duration;

/// Doublings of the zoom for one key press or one click of the wheel.
const ZOOM_STEP: f64 = 0.25;
/// Doublings a second while a zoom key is held.
const ZOOM_RATE: f64 = 1.5;

/// How long the status line comes back for, to show what vsync has become.
const STATUS_SHOWN: Duration = Duration::from_secs(3);

const TIME_TO_CONFIRM: Duration = Duration::from_millis(2500);

const MODIFIERS: [Key; 3] = [Key::Control, Key::Alt, Key::Super];

impl Game {
    pub(super) fn handle(&mut self, event: InputEvent, stopwatch: &dyn Fn() -> Duration) {
        match event {
            InputEvent::Down(key) => self.press_key(key, stopwatch),
            InputEvent::Up(key) => self.state.keys.release(key.into()),
            InputEvent::PadDown(button) => {
                self.state.keymap.names_pad = true;
                self.press(KeyOrButton::Pad(button), stopwatch);
            }
            InputEvent::PadUp(button) => self.state.keys.release(KeyOrButton::Pad(button)),
            InputEvent::PadUnplugged => {
                self.state.keymap.names_pad = false;
                self.state.notices.post("The gamepad was unplugged".into());
                self.pause_run();
            }
            InputEvent::Printed(key, symbol) => self.state.keymap.labels.learn(key, symbol),
            InputEvent::FocusLost => {
                self.state.keys = HeldKeys::default();
                self.dragged_from = None;
                self.pause_run();
            }
            InputEvent::Interrupted => self.pause_run(),
            InputEvent::Wheel { .. } if self.run_is_live() => self.ask_for_pause(),
            InputEvent::Wheel { clicks, at } => self.state.camera.zoom(clicks * ZOOM_STEP, at),
            InputEvent::PointerDown(at) => {
                if !self.offer_pointer(at, true, stopwatch) {
                    self.dragged_from = Some(at);
                }
            }
            InputEvent::PointerUp => self.dragged_from = None,
            InputEvent::PointerMoved(at) => match self.dragged_from {
                Some(from) => self.drag(from, at),
                None => drop(self.offer_pointer(at, false, stopwatch)),
            },
        }
    }

    /// False if the screen has no use for it.
    fn offer_pointer(&mut self, at: DVec2, clicked: bool, stopwatch: &dyn Fn() -> Duration) -> bool {
        if self.help {
            self.help = !clicked;
            return true;
        }
        let pointer = Pointer { on_screen: at, on_field: self.state.camera.view.undo(at), clicked };
        let request = self.call(stopwatch, |screen, frame| screen.point(pointer, frame));
        request.map(|request| self.grant(request, stopwatch)).is_some()
    }

    fn drag(&mut self, from: DVec2, to: DVec2) {
        self.dragged_from = Some(to);
        if self.run_is_live() { self.ask_for_pause() } else { self.state.camera.pan(to - from) }
    }

    pub(super) fn screen_controls(&self) -> &[Control] {
        self.stack.top.screen.controls(self.state.clock.is_paused())
    }

    /// A chord is meant for the desktop, or comes from habit. It must not cap the frames or quit.
    fn press_key(&mut self, key: Key, stopwatch: &dyn Fn() -> Duration) {
        self.state.keymap.names_pad = false;
        let keymap = &self.state.keymap;
        let is_screens = |key| keymap.action(key, self.screen_controls()).is_some();
        let is_held = |key| self.state.keys.held.contains(key);
        let is_chord =
            MODIFIERS.into_iter().any(|key| is_held(key) && !keymap.is_bound_by_player(key) && !is_screens(key));
        let takes_chords = self.needs().takes_chords;

        if key == Key::Enter && is_held(Key::Alt) && !(takes_chords && is_screens(Key::Alt)) {
            self.do_global(actions::FULLSCREEN);
        } else if !is_chord || (takes_chords && is_screens(key)) {
            self.press(key.into(), stopwatch);
        } else if takes_chords || key == Key::Shift || MODIFIERS.contains(&key) {
            self.state.keys.press(key.into());
        }
    }

    fn press(&mut self, key: KeyOrButton, stopwatch: &dyn Fn() -> Duration) {
        if !self.state.keys.press(key) {
            return;
        }
        let keymap = &self.state.keymap;
        let of_screen = keymap.action(key, self.screen_controls());
        let of_session = keymap.action(key, self.session.scene_keys());
        let Some(action) = of_screen.or(of_session).or(keymap.action(key, GLOBAL)) else { return };

        let is_scene_key = of_screen.is_none() && of_session.is_some();
        let must_wait = is_scene_key || self.needs().protected_run.is_some_and(|waiting| waiting.contains(&action));
        if must_wait && self.run_is_live() {
            self.ask_for_pause();
        } else if of_screen.is_some() {
            self.state.this_frame.pressed.push(action);
            let request = self.call(stopwatch, |screen, frame| screen.press(action, frame));
            self.grant(request, stopwatch);
        } else if is_scene_key {
            self.enter_scene(action);
        } else {
            self.do_global(action);
        }
    }

    fn do_global(&mut self, action: Action) {
        let state = &mut self.state;
        match action {
            actions::VSYNC => {
                state.pacing.vsync ^= true;
                self.status_until = self.now + STATUS_SHOWN;
            }
            actions::STRATEGY => self.next_strategy(),
            actions::CAP => state.notices.post(state.pacing.next_cap()),
            actions::LAG => state.notices.post(state.pacing.next_lag()),
            actions::STALL => state.notices.post(state.pacing.stall()),
            actions::PAUSE => state.set_paused(!state.clock.is_paused()),
            actions::STEP => {
                state.this_frame.single_steps += 1;
                state.stepping_by_hand = true;
            }
            actions::SLOWER => state.clock.set_scale(state.clock.scale() / 2.0),
            actions::FASTER => state.clock.set_scale(state.clock.scale() * 2.0),
            actions::NORMAL_SPEED => state.clock.set_scale(1.0),
            actions::ZOOM_IN => self.zoom(ZOOM_STEP),
            actions::ZOOM_OUT => self.zoom(-ZOOM_STEP),
            actions::CAMERA_HOME => state.camera.go_home(),
            actions::PANEL => self.panel ^= true,
            actions::MUTE => {
                state.muted ^= true;
                state.notices.post(if state.muted { "Sound off" } else { "Sound on" }.into());
            }
            actions::HELP => {
                self.help ^= true;
                self.pause_run();
            }
            actions::FULLSCREEN => state.this_frame.of_host.toggle_fullscreen ^= true,
            actions::SCREENSHOT => state.this_frame.of_host.screenshot = true,
            actions::ESCAPE => self.escape(),
            _ => {}
        }
    }

    fn escape(&mut self) {
        if self.help {
            self.help = false;
        } else if self.run_is_live() {
            self.pause_run();
        } else if self.state.keymap.names_pad && self.stack.is_at_first() && self.now >= self.pad_quits_until {
            // On a gamepad, people press this until they are out of all menus.
            self.pad_quits_until = self.now + TIME_TO_CONFIRM;
            self.state.notices.post(format!("Press {} again to quit", self.state.keymap.label(&[actions::ESCAPE])));
        } else {
            self.go_back();
        }
    }

    pub(super) fn run_is_live(&self) -> bool {
        self.needs().protected_run.is_some() && !self.state.clock.is_paused()
    }

    pub(super) fn pause_run(&mut self) {
        if self.run_is_live() {
            self.state.set_paused(true);
        }
    }

    fn ask_for_pause(&mut self) {
        let key = self.state.keymap.label(&[actions::PAUSE]);
        self.state.notices.post(format!("Not during a run: pause it first with {key}"));
    }

    fn next_strategy(&mut self) {
        if let Some(needed) = self.needs().timing {
            return self.state.notices.post(format!("This scene always runs {}", needed.strategy.name()));
        }
        let mut from_current = Strategy::ALL.iter().skip_while(|&&strategy| strategy != self.state.timing.strategy);
        let next = *from_current.nth(1).unwrap_or(&Strategy::ALL[0]);
        self.state.timing.strategy = next;
        self.state.notices.post(format!("{}: {}", next.name(), next.summary()));
    }

    /// Keys zoom on the ship, so that it stays in sight.
    fn zoom(&mut self, doublings: f64) {
        let anchor = self.shown().ship.map_or(CENTRE, |ship| self.state.camera.view.apply(ship.position));
        self.state.camera.zoom(doublings, anchor);
    }

    /// 1 while the key to zoom in is held, -1 for the key to zoom out, and otherwise 0.
    pub(super) fn zoom_direction(&self) -> f64 {
        let keymap = &self.state.keymap;
        let is_free = |key| keymap.action(key, self.screen_controls()).is_none();
        let held = |action| keymap.keys(action).any(|key| self.state.keys.held.contains(key) && is_free(key));
        f64::from(held(actions::ZOOM_IN)) - f64::from(held(actions::ZOOM_OUT))
    }

    pub(super) fn move_camera(&mut self, real: Duration) {
        if self.zoom_direction() != 0.0 {
            self.zoom(self.zoom_direction() * ZOOM_RATE * real.as_secs_f64());
        }
        self.state.camera.advance(real);
    }
}
