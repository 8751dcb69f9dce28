//! From the mouse to our events, in field units.

use crate::canvas::{Size, View};
use crate::frame::{InputEvent, PointerAction};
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
    at: Option<DVec2>,
    last_used: Duration,
}

impl PointerTranslator {
    pub fn is_idle(&self, now: Duration) -> bool {
        now > self.last_used + IDLE_AFTER
    }

    pub fn translate(&mut self, event: &WindowEvent, size: Size, now: Duration) -> Option<InputEvent> {
        let at = self.at.unwrap_or_default();
        let translated = match *event {
            WindowEvent::CursorMoved { position, .. } => {
                let at = View::fit(size).undo(DVec2::new(position.x, position.y));
                // A window that opens under a resting pointer is told its place. That chooses no door.
                let has_moved = self.at.replace(at).is_some_and(|before| before != at);
                has_moved.then_some(InputEvent::Pointer(PointerAction::Moved, at))
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left | MouseButton::Middle, .. } => {
                let action = if state.is_pressed() { PointerAction::Clicked } else { PointerAction::Released };
                Some(InputEvent::Pointer(action, at))
            }
            WindowEvent::MouseInput { state, button: MouseButton::Right, .. } => {
                let action =
                    if state.is_pressed() { PointerAction::RightClicked } else { PointerAction::RightReleased };
                Some(InputEvent::Pointer(action, at))
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let clicks = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_CLICK,
                };
                Some(InputEvent::Pointer(PointerAction::Wheel(clicks), at))
            }
            _ => None,
        };
        translated.inspect(|_| self.last_used = now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use winit::event::DeviceId;

    #[test]
    fn only_a_real_move_counts_as_use_of_the_pointer() {
        let (mut pointer, seconds) = (PointerTranslator::default(), Duration::from_secs);
        let moved_and_idle = [(2, 10.0), (4, 10.0), (6, 11.0)].map(|(second, x)| {
            let event = WindowEvent::CursorMoved { device_id: DeviceId::dummy(), position: (x, 0.0).into() };
            (pointer.translate(&event, Size::DEFAULT, seconds(second)).is_some(), pointer.is_idle(seconds(second + 1)))
        });
        assert_eq!(moved_and_idle, [(false, true), (false, true), (true, false)]);
        assert!(pointer.is_idle(seconds(8)));
    }
}
