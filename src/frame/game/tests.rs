use super::*;
use crate::canvas::Canvas;
use crate::frame::actions;
use crate::frame::testing::TestLoop;
use crate::frame::{
    Action, Control, Drawing, Input, InputEvent, Key, Pointer, Request, Scene, SingleScreen, Timing, UserScene,
};
use std::cell::Cell;
use std::rc::Rc;

/// A scene whose every step takes `cost` on a virtual clock.
struct Heavy {
    clock: Rc<Cell<Duration>>,
    cost: Duration,
}

impl Scene for Heavy {
    fn step(&mut self, _: &Input, _: Duration) {
        self.clock.set(self.clock.get() + self.cost);
    }

    fn draw(&self, _: &mut Canvas, _: f64) {}
}

fn heavy(step_ms: u64, max_delta: Option<Duration>) -> TestLoop {
    let clock = Rc::new(Cell::new(Duration::ZERO));
    let scene = Heavy { clock: clock.clone(), cost: Duration::from_millis(step_ms) };
    let options = LoopOptions { timing: Timing { max_delta, ..Timing::DEFAULT }, ..LoopOptions::default() };
    TestLoop { now: clock, ..TestLoop::new(Box::new(UserScene(scene)), SingleScreen, options) }
}

#[test]
fn steps_that_cost_too_much_slow_the_game_without_a_spiral() {
    let mut rig = heavy(40, None);
    let rows: Vec<_> = (0..200).map(|_| rig.frame(&[])).collect();
    // Three steps pass the budget of 100 ms.
    assert!(rows.iter().all(|row| row.frame_time <= Duration::from_millis(140)));
    assert!(rig.game.banner().unwrap().contains("Slowed down"));
    assert_eq!(rig.frame(&[InputEvent::Down(Key::P)]).steps, 0);
}

#[test]
fn steps_that_just_fit_keep_true_speed() {
    let mut rig = heavy(15, Some(GameClock::DEFAULT_MAX_DELTA));
    let row = (0..200).map(|_| rig.frame(&[])).last().unwrap();
    assert!(row.frame_time > STEP_BUDGET);
    assert!(row.real - row.game < Duration::from_millis(250), "{row:?}");
    assert_eq!((rig.game.banner(), rig.game.state.clock.ledger().dropped), (None, Duration::ZERO));
}

#[test]
fn a_paused_game_is_idle_once_the_camera_rests() {
    let mut rig = heavy(0, None);
    rig.frame(&[]);
    assert!(!rig.game.is_idle());
    rig.frame(&[InputEvent::Down(Key::P)]);
    assert!(rig.game.is_idle());

    let at = glam::DVec2::new(100.0, 200.0);
    rig.frame(&[InputEvent::Wheel { clicks: 4.0, at }]);
    assert!(!rig.game.is_idle());
    (0..50).for_each(|_| assert_eq!(rig.frame(&[]).steps, 0));
    assert!(rig.game.is_idle());
    assert_eq!((rig.game.state.camera.view.zoom, rig.game.state.camera.view.apply(at)), (2.0, at));
}

const DEEPER: Action = Action::new("deeper", Key::Enter);

/// A screen that opens a deeper one on Enter, or on a click in the left half.
struct Nested(u32);

impl Screen for Nested {
    fn controls(&self, _: bool) -> &[Control] {
        const { &[Control::new(&[DEEPER], "")] }
    }

    fn press(&mut self, _: Action, _: &mut Frame) -> Request {
        Request::Open(Box::new(Self(self.0 + 1)))
    }

    fn point(&mut self, pointer: Pointer, frame: &mut Frame) -> Option<Request> {
        (pointer.clicked && pointer.on_screen.x < 640.0).then(|| self.press(DEEPER, frame))
    }

    fn draw(&self, _: &mut Canvas, _: Drawing) {}

    fn status(&self, _: &Keymap) -> String {
        format!("depth {}", self.0)
    }
}

#[test]
fn escape_goes_back_the_way_it_came_with_the_pause_as_it_was() {
    let mut rig = TestLoop::new(Box::new(Nested(0)), SingleScreen, LoopOptions::default());
    let after = [Key::P, Key::Enter, Key::Enter, Key::Escape, Key::Escape, Key::Escape].map(|key| {
        rig.tap(key);
        (rig.game.stack.top.screen.status(&Keymap::default()), rig.game.state.clock.is_paused(), rig.quit)
    });
    let expected =
        [(0, true, false), (1, false, false), (2, false, false), (1, false, false), (0, true, false), (0, true, true)];
    assert_eq!(after, expected.map(|(depth, paused, quit)| (format!("depth {depth}"), paused, quit)));
}

#[test]
fn the_pointer_goes_to_the_screen_first_and_then_to_the_camera() {
    let mut rig = TestLoop::new(Box::new(Nested(0)), SingleScreen, LoopOptions::default());
    for (x, shift) in [(100.0, 0.0), (900.0, 30.0)] {
        let (from, to) = (DVec2::new(x, 300.0), DVec2::new(x + 30.0, 300.0));
        rig.frame(&[InputEvent::PointerDown(from), InputEvent::PointerMoved(to), InputEvent::PointerUp]);
        assert_eq!(rig.game.state.camera.view.shift.x, shift);
        assert!(rig.text().contains("depth 1"));
    }
}

#[test]
fn the_hints_and_the_help_name_the_keys_as_bound() {
    let mut rig = heavy(0, None);
    rig.game.state.keymap.bind(actions::VSYNC, vec![Key::X, Key::Y]);
    rig.game.state.keymap.bind(actions::STRATEGY, vec![]);
    assert!(rig.text().contains("X vsync F1 help"), "{}", rig.text());
    rig.tap(Key::F1);
    assert!(rig.text().contains("X vsync on, off"), "{}", rig.text());
    assert_eq!([Key::V, Key::Y, Key::X].map(|key| rig.tap(key).vsync), [true, false, true]);
}

#[test]
fn a_chord_does_nothing_unless_its_modifier_is_bound() {
    for modifier in [Key::Control, Key::Alt, Key::Super] {
        let mut rig = TestLoop::new(Box::new(Nested(0)), SingleScreen, LoopOptions::default());
        rig.hold(modifier);
        rig.taps(&[Key::F, Key::Escape, Key::Enter]);
        assert!(rig.tap(Key::V).vsync && !rig.quit && !rig.text().contains("cap") && rig.text().contains("depth 0"));
        rig.game.state.keymap.bind(actions::MUTE, vec![modifier]);
        assert!(!rig.tap(Key::V).vsync);
    }
}

#[test]
fn a_library_scene_still_sees_the_keys_of_a_chord() {
    struct Saver(Rc<Cell<bool>>);
    impl Scene for Saver {
        fn step(&mut self, input: &Input, _: Duration) {
            let saves = input.held(Action::new("control", Key::Control)) && input.pressed(Action::new("paste", Key::V));
            self.0.set(self.0.get() || saves);
        }

        fn draw(&self, _: &mut Canvas, _: f64) {}
    }
    let saved = Rc::new(Cell::new(false));
    let mut rig = TestLoop::new(Box::new(UserScene(Saver(saved.clone()))), SingleScreen, LoopOptions::default());
    rig.hold(Key::Control);
    assert!(rig.tap(Key::V).vsync && saved.get());
}
