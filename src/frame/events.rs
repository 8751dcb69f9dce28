//! Where keys and the pointer go: to the app first, and to the loop if the app has no use for them.

use super::commands::{self};
use super::input::{HeldKeys, KeyOrButton};
use super::overlay::{Camera, hud};
use super::state::{Drag, Repeat};
use super::{Action, Event, Frame, Game, Info, InputEvent, Key, Pointer, PointerAction, TimedEvent};
use crate::frame::commands::LoopKeys;
use glam::DVec2;
use std::time::Duration;

type Stopwatch<'a> = &'a dyn Fn() -> Duration;

/// Doublings of the zoom in a second, while a zoom key is held.
const ZOOM_RATE: f64 = 1.5;
/// The system's own repeats are not used, since a gamepad has none.
const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT_INTERVAL: Duration = Duration::from_millis(100);
const MODIFIERS: [Key; 3] = [Key::Control, Key::Alt, Key::Super];

impl Game {
    pub fn handle(&mut self, event: &TimedEvent, stopwatch: Stopwatch) {
        let TimedEvent { time, ref event } = *event;
        match *event {
            InputEvent::Down(key) if self.info().wants_any_key => _ = self.offer(Event::AnyKey(key.into()), stopwatch),
            InputEvent::PadDown(button) if self.info().wants_any_key => {
                _ = self.offer(Event::AnyKey(KeyOrButton::Pad(button)), stopwatch)
            }
            InputEvent::Down(key) => self.press_key(key, time, stopwatch),
            InputEvent::Up(key) => self.state.keys.release(key.into(), time),
            InputEvent::Typed(letter) => _ = self.offer(Event::Typed(letter), stopwatch),
            InputEvent::Printed(key, symbol) => self.state.keymap.labels.learn(key, symbol),
            InputEvent::PadDown(button) => {
                self.state.keymap.uses_gamepad = true;
                self.press(KeyOrButton::Pad(button), time, stopwatch);
            }
            InputEvent::PadUp(button) => self.state.keys.release(KeyOrButton::Pad(button), time),
            InputEvent::PadUnplugged => {
                self.state.keymap.uses_gamepad = false;
                self.notices().post("The gamepad was unplugged".into());
                self.offer(Event::Interrupted, stopwatch);
            }
            InputEvent::FocusLost => {
                self.state.keys = HeldKeys::default();
                self.state.drag = None;
                self.offer(Event::Interrupted, stopwatch);
            }
            InputEvent::Interrupted => _ = self.offer(Event::Interrupted, stopwatch),
            InputEvent::FileDropped(ref path) => _ = self.offer(Event::FileDropped(path), stopwatch),
            InputEvent::CloseRequested => {
                if !self.offer(Event::CloseRequested, stopwatch) {
                    self.obey(commands::ESCAPE);
                }
            }
            InputEvent::Pointer(action, at) => self.point(action, at, stopwatch),
        }
    }

    /// Offers an event to the app. Returns false if the app has no use for it.
    fn offer(&mut self, event: Event, stopwatch: Stopwatch) -> bool {
        self.app.handle(event, &mut Frame { state: &mut self.state, stopwatch })
    }

    /// A chord such as Ctrl+F is meant for the desktop, or comes from habit. It must not cap the frames.
    fn press_key(&mut self, key: Key, time: Duration, stopwatch: Stopwatch) {
        self.state.keymap.uses_gamepad = false;
        let (keymap, Info { controls, controls_everywhere, .. }) = (&self.state.keymap, self.info());
        let is_apps = |key| keymap.action(key, &controls).is_some();
        let is_held = |key| self.state.keys.held.contains(key);
        let makes_chord = |modifier| is_held(modifier) && !keymap.is_bound_by_player(modifier) && !is_apps(modifier);
        let is_chord = MODIFIERS.into_iter().any(makes_chord);
        let app_gets_chords = self.state.options.app_gets_chords;
        // Windows reports AltGr as Ctrl with Alt.
        let shortcut = keymap.shortcut(key, &controls).or(keymap.shortcut(key, &controls_everywhere));
        let shortcut = shortcut.filter(|_| !is_held(Key::Alt));

        if key == Key::Enter && is_held(Key::Alt) && !(app_gets_chords && is_apps(Key::Alt)) {
            self.obey(commands::FULLSCREEN);
        } else if !is_chord && key.types_text() && self.info().takes_text {
            self.state.repeat = None;
        } else if !is_chord || (app_gets_chords && is_apps(key)) {
            self.press(key.into(), time, stopwatch);
        } else if app_gets_chords || key == Key::Shift || MODIFIERS.contains(&key) {
            self.state.keys.press(key.into(), time);
        } else if let Some(action) = shortcut {
            self.offer(Event::Pressed(action), stopwatch);
        }
    }

    /// The steps will see the key as held. If it is bound to an action, that also happens now.
    fn press(&mut self, key: KeyOrButton, time: Duration, stopwatch: Stopwatch) {
        let was_up = self.state.keys.press(key, time);
        if !was_up {
            return;
        }
        self.state.repeat =
            self.repeating_action(key).map(|_| Repeat { key, next_press: self.state.now + REPEAT_DELAY });
        let (keymap, info) = (&self.state.keymap, self.info());
        let of_screen = keymap.action(key, &info.controls);
        let (of_app, of_loop) = (keymap.action(key, &info.controls_everywhere), &info.loop_keys.controls());
        let fallback = || keymap.fallback_action(key, &info.controls).or(keymap.fallback_action(key, of_loop));
        if let Some(action) = of_screen.or(of_app).or(keymap.action(key, of_loop)).or_else(fallback) {
            self.state.this_frame.pressed.extend(of_screen);
            self.perform(action, &info, stopwatch);
        }
    }

    fn perform(&mut self, action: Action, info: &Info, stopwatch: Stopwatch) {
        let is_apps =
            info.controls.iter().chain(&info.controls_everywhere).any(|control| control.actions.contains(&action));
        if !is_apps && action == commands::ESCAPE && self.state.overlay.shows_help {
            self.state.overlay.shows_help = false;
        } else if !self.offer(Event::Pressed(action), stopwatch) && !is_apps {
            self.obey(action);
        }
    }

    /// The screen's action for `key`, if that is one that repeats.
    fn repeating_action(&self, key: KeyOrButton) -> Option<Action> {
        let controls = self.info().controls;
        let action = self.state.keymap.action(key, &controls)?;
        controls.iter().any(|control| control.repeats && control.actions.contains(&action)).then_some(action)
    }

    pub(super) fn repeat_held_key(&mut self, stopwatch: Stopwatch) {
        let Some(repeat) = self.state.repeat.take().filter(|repeat| self.state.keys.held.contains(repeat.key)) else {
            return;
        };
        let Some(action) = self.repeating_action(repeat.key) else { return };
        let is_due = self.state.now >= repeat.next_press;
        let next_press = if is_due { self.state.now + REPEAT_INTERVAL } else { repeat.next_press };
        self.state.repeat = Some(Repeat { next_press, ..repeat });
        if is_due {
            self.offer(Event::Pressed(action), stopwatch);
        }
    }

    fn point(&mut self, action: PointerAction, at: DVec2, stopwatch: Stopwatch) {
        let drag = self.state.drag;
        let action = if action == PointerAction::Moved && drag.is_some() { PointerAction::Dragged } else { action };
        let info = self.info();
        self.state.overlay.pointer = Some(at);
        let clicked_hint =
            hud::HintLine::of(&info, &self.state.keymap).action_at(at).filter(|_| action == PointerAction::Clicked);
        let was_taken = if self.state.overlay.shows_help {
            self.state.overlay.shows_help = action != PointerAction::Clicked;
            true
        } else if let Some(hinted) = clicked_hint {
            self.perform(hinted, &info, stopwatch);
            true
        } else {
            let on_field = self.state.overlay.camera.view.undo(at);
            self.offer(Event::Pointer(Pointer { action, on_screen: at, on_field }), stopwatch)
        };

        let moves_camera = !was_taken && info.loop_keys == LoopKeys::WithPointerCamera;
        let camera = &mut self.state.overlay.camera;
        match (action, drag) {
            (PointerAction::Clicked, _) => self.state.drag = Some(Drag { at, pans: moves_camera }),
            (PointerAction::Released, _) => self.state.drag = None,
            (PointerAction::Dragged, Some(drag)) => {
                if drag.pans && moves_camera {
                    camera.pan(at - drag.at);
                }
                self.state.drag = Some(Drag { at, ..drag });
            }
            (PointerAction::Wheel(clicks), _) if moves_camera => camera.zoom(clicks * Camera::ZOOM_STEP, at),
            _ => {}
        }
    }

    /// 1 while the key to zoom in is held, -1 for the key to zoom out, and otherwise 0.
    pub(super) fn zoom_direction(&self) -> f64 {
        let keymap = &self.state.keymap;
        let is_free = |key| {
            let info = self.info();
            info.loop_keys.has_timing() && keymap.action(key, &info.controls).is_none()
        };
        let held = |action| keymap.keys(action).any(|key| self.state.keys.held.contains(key) && is_free(key));
        f64::from(held(commands::ZOOM_IN)) - f64::from(held(commands::ZOOM_OUT))
    }

    pub(super) fn move_camera(&mut self, real_delta: Duration) {
        if self.zoom_direction() != 0.0 {
            self.zoom_on_ship(self.zoom_direction() * ZOOM_RATE * real_delta.as_secs_f64());
        }
        self.state.overlay.camera.advance(real_delta);
    }
}
