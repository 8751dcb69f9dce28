//! From the mouse to our events, in field units.

use crate::canvas::{Size, View};
use crate::frame::InputEvent;
use glam::DVec2;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};

/// How far a touchpad scrolls for one click of a wheel.
const PIXELS_PER_CLICK: f64 = 40.0;

#[derive(Default)]
pub(super) struct PointerTranslator {
    /// winit's clicks do not say where they are.
    at: DVec2,
}

impl PointerTranslator {
    pub fn translate(&mut self, event: &WindowEvent, size: Size) -> Option<InputEvent> {
        match *event {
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
        }
    }
}
