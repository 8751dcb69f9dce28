use super::state::STEP_BUDGET;
use super::testing::TestLoop;
use super::*;
use crate::canvas::{Canvas, Painter, Size};
use crate::frame::commands::LoopKeys;
use crate::time::GameClock;
use glam::DVec2;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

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
    TestLoop { now: clock, ..TestLoop::new(UserScene(scene), options) }
}

#[test]
fn steps_that_cost_too_much_slow_the_game_without_a_spiral() {
    let mut rig = heavy(40, None);
    let rows: Vec<_> = (0..200).map(|_| rig.frame(&[])).collect();
    // Three steps pass the budget of 100 ms.
    assert!(rows.iter().all(|row| row.frame_time <= Duration::from_millis(140)));
    assert!(rig.text().contains("Slowed down"));
    assert_eq!(rig.frame(&[InputEvent::Down(Key::P)]).steps, 0);
}

#[test]
fn steps_that_just_fit_keep_true_speed() {
    let mut rig = heavy(15, Some(GameClock::DEFAULT_MAX_DELTA));
    let row = (0..200).map(|_| rig.frame(&[])).last().unwrap();
    assert!(row.frame_time > STEP_BUDGET);
    assert!(row.real - row.game < Duration::from_millis(250), "{row:?}");
    assert_eq!((rig.text().contains("Slowed down"), rig.game.state.clock.ledger().dropped), (false, Duration::ZERO));
}

#[test]
fn a_paused_game_is_idle_once_the_camera_rests() {
    let mut rig = heavy(0, None);
    rig.frame(&[]);
    assert!(!rig.game.is_idle());
    rig.frame(&[InputEvent::Down(Key::P)]);
    assert!(rig.game.is_idle());

    let at = glam::DVec2::new(100.0, 200.0);
    rig.frame(&[InputEvent::Pointer(PointerAction::Wheel(4.0), at)]);
    assert!(!rig.game.is_idle());
    (0..50).for_each(|_| assert_eq!(rig.frame(&[]).steps, 0));
    assert!(rig.game.is_idle());
    assert_eq!((rig.game.state.overlay.camera.view.zoom, rig.game.state.overlay.camera.view.apply(at)), (2.0, at));
}

/// An app that takes what the pointer does in the left half, and notes it down.
struct LeftHalf(Rc<RefCell<Vec<PointerAction>>>);

impl App for LeftHalf {
    fn info(&self, _: bool) -> Info {
        Info { loop_keys: LoopKeys::WithPointerCamera, ..Info::default() }
    }

    fn handle(&mut self, event: Event, _: &mut Frame) -> bool {
        let Event::Pointer(pointer) = event else { return false };
        let is_taken = pointer.on_screen.x < 640.0;
        self.0.borrow_mut().extend(is_taken.then_some(pointer.action));
        is_taken
    }

    fn update(&mut self, _: &mut Frame) {}

    fn draw(&self, _: &mut Canvas, _: Drawing) {}
}

#[test]
fn the_pointer_goes_to_the_app_first_and_then_to_the_camera() {
    use PointerAction::*;
    let taken = Rc::default();
    let mut rig = TestLoop::new(LeftHalf(Rc::clone(&taken)), LoopOptions::default());
    for (x, shift) in [(100.0, 0.0), (900.0, 30.0)] {
        let gesture = [(Clicked, 0.0), (Moved, 30.0), (Released, 30.0), (Moved, 60.0), (RightClicked, 60.0)];
        rig.frame(&gesture.map(|(action, by)| InputEvent::Pointer(action, DVec2::new(x + by, 300.0))));
        assert_eq!(rig.game.state.overlay.camera.view.shift.x, shift);
    }
    assert_eq!(*taken.borrow(), [Clicked, Dragged, Released, Moved, RightClicked]);
}

#[test]
fn a_notice_pushes_out_only_its_own_kind() {
    let mut rig = heavy(0, None);
    let notices = rig.game.notices();
    notices.warn("the record was not saved");
    notices.set_warning_about("own.toml".as_ref(), Some("a mistake"));
    notices.announce_saved("run.replay".as_ref());
    for percent in 0..50 {
        notices.set_progress(Some(format!("clip: {percent}%")));
        notices.post(format!("brief {percent}"));
    }
    notices.set_warning_about("own.toml".as_ref(), None::<&str>);
    assert!(
        rig.text().ends_with("help brief 49 Saved run.replay the record was not saved clip: 49%"),
        "{}",
        rig.text()
    );
}

#[test]
fn the_hints_and_the_help_name_the_keys_as_bound() {
    let mut rig = heavy(0, None);
    rig.game.state.keymap.bind(commands::VSYNC, vec![Key::X.into(), Key::Y.into()]);
    rig.game.state.keymap.bind(commands::STRATEGY, vec![]);
    assert!(rig.text().contains("X vsync F1 help"), "{}", rig.text());
    rig.tap(Key::F1);
    assert!(rig.text().contains("X vsync on, off"), "{}", rig.text());
    assert_eq!([Key::V, Key::Y, Key::X].map(|key| rig.tap(key).vsync), [true, false, true]);
}

#[test]
fn a_chord_does_nothing_unless_its_modifier_is_bound() {
    for modifier in [Key::Control, Key::Alt, Key::Super] {
        let mut rig = heavy(0, None);
        rig.hold(modifier);
        rig.taps(&[Key::F, Key::Escape]);
        assert!(rig.tap(Key::V).vsync);
        assert!(!rig.quit);
        assert!(!rig.text().contains("cap"));
        rig.game.state.keymap.bind(commands::MUTE, vec![modifier.into()]);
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
    let mut rig =
        TestLoop::new(UserScene(Saver(saved.clone())), LoopOptions { app_gets_chords: true, ..LoopOptions::default() });
    rig.hold(Key::Control);
    assert!(rig.tap(Key::V).vsync);
    assert!(saved.get());
}

/// A scene whose steps and pictures take the time that it is told.
struct Costly {
    now: Rc<Cell<Duration>>,
    step_and_draw_ms: Rc<Cell<[f64; 2]>>,
}

impl Scene for Costly {
    fn step(&mut self, _: &Input, _: Duration) {
        self.now.update(|now| now + Duration::from_secs_f64(self.step_and_draw_ms.get()[0] / 1e3));
    }

    fn draw(&self, _: &mut Canvas, _: f64) {
        self.now.update(|now| now + Duration::from_secs_f64(self.step_and_draw_ms.get()[1] / 1e3));
    }
}

#[test]
fn only_slow_drawing_shrinks_the_picture_and_a_pause_is_drawn_in_full_before_the_loop_sleeps() {
    let (now, costs) = (Rc::new(Cell::new(Duration::ZERO)), Rc::new(Cell::new([0.0; 2])));
    let scene = Costly { now: now.clone(), step_and_draw_ms: costs.clone() };
    let (mut game, mut painter) =
        (Game::new(UserScene(scene), LoopOptions::default(), Keymap::default()), Painter::default());
    let mut frame = |step_ms, full_draw_ms: f64, events: &[InputEvent]| {
        let scale = game.render_scale();
        costs.set([step_ms, full_draw_ms * scale * scale]);
        let display = DisplayInfo { mode: PresentMode::Fifo, ..DisplayInfo::default() };
        let events: &Vec<_> =
            &events.iter().map(|event| TimedEvent { time: now.get(), event: event.clone() }).collect();
        let input = FrameInput { now: now.get(), slept: false, events, display, stopwatch: &|| now.get() };
        game.frame(
            input,
            Some((&mut painter, PixelBuffer { pixels: &mut [[0; 4]], size: Size { width: 1, height: 1 } })),
        );
        now.set(now.get().max(input.now + Duration::from_secs(1) / 60));
        (scale, game.is_idle())
    };
    assert!((0..200).all(|_| frame(15.0, 5.0, &[]).0 == 1.0));
    assert_eq!((0..200).map(|_| frame(0.0, 18.0, &[]).0).collect::<Vec<_>>()[40..], [0.7; 160]);
    assert_eq!([frame(0.0, 18.0, &[InputEvent::Down(Key::P)]), frame(0.0, 18.0, &[])], [(0.7, false), (1.0, true)]);
}
