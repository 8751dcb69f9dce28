//! From gilrs's events inward, to the screens.

use super::*;
use crate::frame::Key;
use crate::frame::testing::TestLoop;
use crate::screens::Destination;
use crate::screens::testing::{ENDLESS, HOME, RACE, start};

fn down(button: Button) -> EventType {
    EventType::ButtonPressed(button, button.to_nec().unwrap())
}

fn up(button: Button) -> EventType {
    EventType::ButtonReleased(button, button.to_nec().unwrap())
}

/// The code, which only gilrs can make, is never read.
fn tilt(axis: Axis, value: f32) -> EventType {
    EventType::AxisChanged(axis, value, Button::South.to_nec().unwrap())
}

struct Player {
    game: TestLoop,
    translator: PadTranslator,
}

impl Player {
    fn in_scene(scene: Destination) -> Self {
        Self { game: start(scene, |_| {}).0, translator: PadTranslator::default() }
    }

    fn send(&mut self, event: EventType) {
        self.game.frame(&self.translator.translate(0, event));
    }

    /// Taps each button, and then checks that the screen shows `text`.
    #[track_caller]
    fn sees(&mut self, buttons: &[Button], text: &str) {
        for &button in buttons {
            self.send(down(button));
            self.send(up(button));
        }
        assert!(self.game.text().contains(text), "no {text:?} in: {}", self.game.text());
    }
}

#[test]
fn each_control_moves_the_ship_exactly_as_its_key_does() {
    for (event, key) in [
        (tilt(Axis::LeftStickX, -0.6), Key::Left),
        (tilt(Axis::LeftStickX, 1.0), Key::Right),
        (tilt(Axis::LeftStickY, 1.0), Key::Up),
        (tilt(Axis::LeftStickY, -1.0), Key::Down),
        (down(Button::DPadLeft), Key::Left),
        (down(Button::DPadUp), Key::Up),
        (down(Button::LeftTrigger), Key::A),
        (down(Button::RightTrigger), Key::D),
        (down(Button::LeftTrigger2), Key::S),
        (down(Button::RightTrigger2), Key::W),
        (tilt(Axis::LeftZ, 0.0), Key::S),
        (tilt(Axis::RightZ, 1.0), Key::W),
        (tilt(Axis::RightStickX, -1.0), Key::Q),
        (tilt(Axis::RightStickX, 1.0), Key::E),
        (tilt(Axis::RightStickY, 1.0), Key::Z),
        (tilt(Axis::RightStickY, -1.0), Key::C),
    ] {
        let (mut player, mut typist) = (Player::in_scene(HOME), start(HOME, |_| {}).0);
        player.send(event);
        let at_first = typist.hold(key).ship;
        let flown = player.game.frames(20).ship;
        assert!(flown == typist.frames(20).ship, "{event:?}");
        assert!(flown != at_first, "{event:?}");
    }
}

#[test]
fn a_stick_has_eight_directions_and_does_not_chatter() {
    use PadButton::{Down, Right, Up};
    let mut stick = Stick::default();
    for (degrees, push, expected) in [
        (0.0, 0.4, &[][..]),
        (0.0, 0.5, &[Right]),
        (24.0, 0.4, &[Right]),
        (28.0, 1.0, &[Up, Right]),
        (21.0, 1.0, &[Up, Right]),
        (17.0, 1.0, &[Right]),
        (-80.0, 1.0, &[Down]),
        (-80.0, 0.3, &[]),
    ] {
        stick.move_to(Vec2::from_angle(f32::to_radians(degrees)) * push);
        assert_eq!(stick.held(LEFT_STICK).collect::<Vec<_>>(), expected, "{push} at {degrees}°");
    }
}

#[test]
fn a_direction_is_held_while_either_the_stick_or_the_pad_holds_it() {
    let mut translator = PadTranslator::default();
    let events = [down(Button::DPadUp), tilt(Axis::LeftStickY, 1.0), up(Button::DPadUp), tilt(Axis::LeftStickY, 0.0)];
    let (press, release) = (InputEvent::PadDown(PadButton::Up), InputEvent::PadUp(PadButton::Up));
    assert_eq!(events.map(|event| translator.translate(0, event)), [vec![press], vec![], vec![], vec![release]]);
}

#[test]
fn z_axes_are_triggers_on_a_pad_with_a_right_stick_and_that_stick_on_any_other() {
    use InputEvent::{PadDown, PadUp};
    let events_of = |has_right_stick, values: [f32; 4]| {
        let mut translator = PadTranslator::default();
        translator.describe(0, has_right_stick);
        values.map(|value| translator.translate(0, tilt(Axis::RightZ, value)).pop())
    };
    // At rest, then pulled by 35%, 25% and 15%.
    let trigger = PadButton::RightTrigger;
    assert_eq!(events_of(true, [-1.0, -0.3, -0.5, -0.7]), [None, Some(PadDown(trigger)), None, Some(PadUp(trigger))]);
    let up = PadButton::RightStickUp;
    assert_eq!(events_of(false, [0.0, -1.0, -0.9, 0.0]), [None, Some(PadDown(up)), None, Some(PadUp(up))]);
}

#[test]
fn a_held_stick_repeats_in_a_menu() {
    let mut player = Player::in_scene(HOME);
    player.sees(&[Button::North, Button::DPadDown], "80%");
    player.send(tilt(Axis::LeftStickX, -1.0));
    player.game.frames(100);
    player.sees(&[], " 0%");
}

#[test]
fn the_hints_name_the_device_that_was_used_last() {
    let mut player = Player::in_scene(HOME);
    player.sees(&[], "A D turn");
    player.sees(&[Button::West], "L-stick steer LB RB turn LT RT size R-stick lean (A) play Select help");
    player.game.tap(Key::Shift);
    player.sees(&[], "A D turn");
}

#[test]
fn every_menu_works_from_the_pad_alone() {
    use Button::{DPadDown, DPadRight, DPadUp, East, North, Select, South, Start};
    let mut player = Player::in_scene(HOME);
    player.sees(&[Select], "Start Period pause; one step");
    player.sees(&[East, North, DPadDown, DPadRight], "90%");
    player.sees(&[East, South], "Tutorial");
    player.sees(&[South], "Steering alone");
    player.sees(&[North], "It goes round until you pause");
    // With a track behind them, the player gets the list, whose last row is Endless.
    player.sees(&[East, East, South, DPadUp, South], "(Y) watch your best");
    player.sees(&[DPadUp, Start], "Resume (B) Retry (Y) Settings Leave");
    player.sees(&[DPadDown, DPadDown, South], "90%");
    player.sees(&[East, DPadUp, DPadUp, South], "(A) speed up");
    // Left alone, the ship crashes until the run is over.
    player.game.frames(3000);
    player.sees(&[DPadRight, DPadRight], "Again (Y) Seed Watch (A)");
    player.sees(&[South], "(A) back");
    player.sees(&[South, DPadRight, DPadRight, DPadRight, DPadRight, South], "(A) play");

    // The door of the race is on the right.
    player.send(tilt(Axis::LeftStickX, 1.0));
    player.game.frames(25);
    player.send(tilt(Axis::LeftStickX, 0.0));
    player.sees(&[South], "Runway");
    player.sees(&[East, South], "(A) race");
    player.sees(&[DPadDown; 5], "Training");
    player.sees(&[DPadUp, DPadRight, South], "Courses (Y)");
    player.sees(&[North, East, East], "Quit the game?");
    player.sees(&[East, East, DPadRight], "Quit the game?");
    assert!(!player.game.quit);
    player.send(down(South));
    assert!(player.game.quit);
}

#[test]
fn unplugging_pauses_a_run_and_lets_go_of_everything() {
    for scene in [ENDLESS, RACE] {
        let mut player = Player::in_scene(scene);
        player.send(tilt(Axis::LeftStickY, 1.0));
        player.game.frames(5);
        let spare_pad = [EventType::Connected, EventType::Disconnected];
        assert_eq!(spare_pad.map(|event| player.translator.translate(1, event)), [[], []]);
        player.send(EventType::Disconnected);
        player.sees(&[], "unplugged");
        player.sees(&[], "Resume Esc");
        player.game.tap(Key::P);
        assert_eq!(player.game.frames(3).ship, player.game.frames(3).ship);
    }
}
