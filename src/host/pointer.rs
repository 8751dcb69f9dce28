//! From the mouse to zoom and pan, in field units.

use crate::canvas::{Size, View};
use crate::frame::InputEvent;
use glam::DVec2;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};

/// How far a touchpad scrolls for one click of a wheel.
const PIXELS_PER_CLICK: f64 = 40.0;

#[derive(Default)]
pub(super) struct PointerTranslator {
    at: DVec2,
    pub dragging: bool,
}

impl PointerTranslator {
    pub fn translate(&mut self, event: &WindowEvent, size: Size) -> Option<InputEvent> {
        let view = View::fit(size);
        match *event {
            WindowEvent::CursorMoved { position, .. } => {
                let from = std::mem::replace(&mut self.at, DVec2::new(position.x, position.y));
                self.dragging.then(|| InputEvent::Drag((self.at - from) / view.zoom))
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left | MouseButton::Middle, .. } => {
                self.dragging = state.is_pressed();
                None
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let clicks = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_CLICK,
                };
                Some(InputEvent::Wheel { clicks, at: (self.at - view.shift) / view.zoom })
            }
            _ => None,
        }
    }
}
