//! The keys that fly the ship.

use crate::frame::{Action, Control, Input, Key, PadButton};
use crate::world::Buttons;

pub const LEFT: Action = Action::new("left", Key::Left).on_pad(PadButton::Left);
pub const RIGHT: Action = Action::new("right", Key::Right).on_pad(PadButton::Right);
pub const UP: Action = Action::new("up", Key::Up).on_pad(PadButton::Up);
pub const DOWN: Action = Action::new("down", Key::Down).on_pad(PadButton::Down);
const ANTICLOCKWISE: Action = Action::new("rotate-anticlockwise", Key::A).on_pad(PadButton::LeftShoulder);
const CLOCKWISE: Action = Action::new("rotate-clockwise", Key::D).on_pad(PadButton::RightShoulder);
const SHRINK: Action = Action::new("shrink", Key::S).on_pad(PadButton::LeftTrigger);
const GROW: Action = Action::new("grow", Key::W).on_pad(PadButton::RightTrigger);
const SKEW_X_DOWN: Action = Action::new("skew-x-down", Key::E).on_pad(PadButton::RightStickRight);
const SKEW_X_UP: Action = Action::new("skew-x-up", Key::Q).on_pad(PadButton::RightStickLeft);
const SKEW_Y_DOWN: Action = Action::new("skew-y-down", Key::Z).on_pad(PadButton::RightStickUp);
const SKEW_Y_UP: Action = Action::new("skew-y-up", Key::C).on_pad(PadButton::RightStickDown);
const FINE: Action = Action::new("fine", Key::Shift).on_pad(PadButton::West);
/// A second key for fine work, because on Windows five taps of Shift open the dialog for Sticky Keys.
const FINE_TOO: Action = Action::new("fine-too", Key::Slash);
pub const CALL: Action = Action::new("call-wall", Key::Space).on_pad(PadButton::South);
pub const RESET: Action = Action::new("reset", Key::Backspace).on_pad(PadButton::North);

pub const STEER: Control = Control::new(&[LEFT, UP, DOWN, RIGHT], "steer").hinted("steer");
pub const ROTATE: Control = Control::new(&[ANTICLOCKWISE, CLOCKWISE], "turn anticlockwise, clockwise").hinted("turn");
pub const SCALE: Control = Control::new(&[SHRINK, GROW], "shrink, grow").hinted("size");
pub const SKEW: Control =
    Control::new(&[SKEW_X_UP, SKEW_X_DOWN, SKEW_Y_DOWN, SKEW_Y_UP], "lean left, right; tilt up, down").hinted("lean");
pub const FINE_WORK: Control = Control::new(&[FINE, FINE_TOO], "hold either to move slowly");
pub const RESET_CONTROL: Control = Control::new(&[RESET], "reset the ship");
pub const CALL_CONTROL: Control = Control::new(&[CALL], "speed the wall up to the next beat").hinted("speed up");

/// Each control of the ship, and the action that works it.
pub const WIRING: [(Buttons, Action); 14] = [
    (Buttons::LEFT, LEFT),
    (Buttons::RIGHT, RIGHT),
    (Buttons::UP, UP),
    (Buttons::DOWN, DOWN),
    (Buttons::ANTICLOCKWISE, ANTICLOCKWISE),
    (Buttons::CLOCKWISE, CLOCKWISE),
    (Buttons::SHRINK, SHRINK),
    (Buttons::GROW, GROW),
    (Buttons::SKEW_X_DOWN, SKEW_X_DOWN),
    (Buttons::SKEW_X_UP, SKEW_X_UP),
    (Buttons::SKEW_Y_DOWN, SKEW_Y_DOWN),
    (Buttons::SKEW_Y_UP, SKEW_Y_UP),
    (Buttons::FINE, FINE),
    (Buttons::CALL, CALL),
];

/// Where keys become the ship's buttons. Replays record what comes out of it.
#[derive(Default)]
pub struct FlightKeys {
    /// Buttons whose keys must be pressed again before they count.
    ignored: Buttons,
}

impl FlightKeys {
    pub fn ignoring_held_keys() -> Self {
        let mut flight_keys = Self::default();
        flight_keys.ignore_held_keys();
        flight_keys
    }

    pub fn buttons(&mut self, input: &Input) -> Buttons {
        let held = buttons_where(|action| input.held(action) || (action == FINE && input.held(FINE_TOO)));
        let pressed = buttons_where(|action| input.pressed(action));
        let released = self.ignored.without(held);
        self.ignored = self.ignored.without(released | pressed);
        held.without(self.ignored)
    }

    /// The keys that are down now do nothing until they are pressed again. The key for fine work
    /// moves nothing by itself, so it still counts.
    pub fn ignore_held_keys(&mut self) {
        self.ignored = buttons_where(|action| action != FINE);
    }
}

fn buttons_where(test: impl Fn(Action) -> bool) -> Buttons {
    WIRING.iter().filter(|(_, action)| test(*action)).fold(Buttons::NONE, |all, &(button, _)| all | button)
}

/// The action that works one button.
pub fn action_of(button: Buttons) -> Option<Action> {
    WIRING.iter().find(|(wired, _)| *wired == button).map(|&(_, action)| action)
}
