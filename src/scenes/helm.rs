//! The keys that fly the ship.

use crate::frame::{Action, Control, Input, Key};
use crate::world::Buttons;

const LEFT: Action = Action::new("left", Key::Left);
const RIGHT: Action = Action::new("right", Key::Right);
const UP: Action = Action::new("up", Key::Up);
const DOWN: Action = Action::new("down", Key::Down);
const ANTICLOCKWISE: Action = Action::new("rotate-anticlockwise", Key::A);
const CLOCKWISE: Action = Action::new("rotate-clockwise", Key::D);
const SHRINK: Action = Action::new("shrink", Key::S);
const GROW: Action = Action::new("grow", Key::W);
const SKEW_X_DOWN: Action = Action::new("skew-x-down", Key::Q);
const SKEW_X_UP: Action = Action::new("skew-x-up", Key::E);
const SKEW_Y_DOWN: Action = Action::new("skew-y-down", Key::Z);
const SKEW_Y_UP: Action = Action::new("skew-y-up", Key::C);
const FINE: Action = Action::new("fine", Key::Shift);
pub const RESET: Action = Action::new("reset", Key::Backspace);

pub const STEER: Control = Control::new(&[LEFT, UP, DOWN, RIGHT], "steer").hinted("steer");
pub const ROTATE: Control =
    Control::new(&[ANTICLOCKWISE, CLOCKWISE], "rotate anticlockwise, clockwise").hinted("rotate");
pub const SCALE: Control = Control::new(&[SHRINK, GROW], "shrink, grow").hinted("scale");
pub const SKEW: Control =
    Control::new(&[SKEW_X_DOWN, SKEW_X_UP, SKEW_Y_DOWN, SKEW_Y_UP], "skew along x; skew along y").hinted("skew");
pub const FINE_WORK: Control = Control::new(&[FINE], "hold for a quarter of the rate");

/// Each control of the ship, and the action that works it.
pub const WIRING: [(Buttons, Action); 13] = [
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
];

/// Where keys become the ship's buttons. Replays record what comes out of it.
#[derive(Default)]
pub struct Helm {
    /// Buttons whose keys must be pressed again before they count.
    ignored: Buttons,
}

impl Helm {
    pub fn buttons(&mut self, input: &Input) -> Buttons {
        let held = buttons_where(|action| input.held(action));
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
