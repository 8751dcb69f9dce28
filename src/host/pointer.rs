//! From the mouse to our events, in field units.

use crate::canvas::{Size, View};
use crate::frame::InputEvent;
use glam::DVec2;
use std::time::Duration;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};

/// How far a touchpad scrolls for one click of a wheel.
const PIXELS_PER_CLICK: f64 = 40.0;
/// A pointer that has rested this long is not in use.
const IDLE_AFTER: Duration = Duration::from_millis(1500);

#[derive(Default)]
pub(super) struct PointerTranslator {
    /// winit's clicks do not say where they are.
    at: DVec2,
    last_used: Duration,
}

impl PointerTranslator {
    pub fn is_idle(&self, now: Duration) -> bool {
        now > self.last_used + IDLE_AFTER
    }

    pub fn translate(&mut self, event: &WindowEvent, size: Size, now: Duration) -> Option<InputEvent> {
        let translated = match *event {
            WindowEvent::CursorMoved { position, .. } => {
                self.at = View::fit(size).undo(DVec2::new(position.x, position.y));
                Some(InputEvent::PointerMoved(self.at))
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left | MouseButton::Middle, .. } => {
                Some(if state.is_pressed() { InputEvent::PointerDown(self.at) } else { InputEvent::PointerUp })
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let clicks = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_CLICK,
                };
                Some(InputEvent::Wheel { clicks, at: self.at })
            }
            _ => None,
        };
        translated.inspect(|_| self.last_used = now)
    }
}
