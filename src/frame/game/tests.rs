use super::*;
use crate::canvas::Canvas;
use crate::frame::{DisplayInfo, Input, InputEvent, Key};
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

struct Rig {
    game: Game,
    clock: Rc<Cell<Duration>>,
}

impl Rig {
    fn new(step_ms: u64, max_delta: Option<Duration>) -> Self {
        let clock = Rc::new(Cell::new(Duration::ZERO));
        let scene = Heavy { clock: clock.clone(), cost: Duration::from_millis(step_ms) };
        let options = LoopOptions { timing: Timing { max_delta, ..Timing::DEFAULT }, ..LoopOptions::default() };
        Self { game: Game::new(Stage::single(scene), options, Keymap::default()), clock }
    }

    /// Runs a frame that takes 20 ms besides its steps.
    fn frame(&mut self, events: &[InputEvent]) -> TraceRow {
        let stopwatch = &|| self.clock.get();
        let input = FrameInput { now: stopwatch(), slept: false, events, display: DisplayInfo::default(), stopwatch };
        let row = self.game.frame(input, None).row;
        self.clock.set(self.clock.get() + Duration::from_millis(20));
        row
    }
}

#[test]
fn steps_that_cost_too_much_slow_the_game_without_a_spiral() {
    let mut rig = Rig::new(40, None);
    let rows: Vec<_> = (0..200).map(|_| rig.frame(&[])).collect();
    // Three steps pass the budget of 100 ms.
    assert!(rows.iter().all(|row| row.frame_time <= Duration::from_millis(140)));
    assert!(rig.game.banner().unwrap().contains("Slowed down"));
    assert_eq!(rig.frame(&[InputEvent::Down(Key::P)]).steps, 0);
}

#[test]
fn steps_that_just_fit_keep_true_speed() {
    let mut rig = Rig::new(15, Some(GameClock::DEFAULT_MAX_DELTA));
    let row = (0..200).map(|_| rig.frame(&[])).last().unwrap();
    assert!(row.frame_time > STEP_BUDGET);
    assert!(row.real - row.game < Duration::from_millis(250), "{row:?}");
    assert_eq!((rig.game.banner(), rig.game.clock.ledger().dropped), (None, Duration::ZERO));
}

#[test]
fn a_paused_game_is_idle_once_the_camera_rests() {
    let mut rig = Rig::new(0, None);
    rig.frame(&[]);
    assert!(!rig.game.is_idle());
    rig.frame(&[InputEvent::Down(Key::P)]);
    assert!(rig.game.is_idle());

    let at = glam::DVec2::new(100.0, 200.0);
    rig.frame(&[InputEvent::Wheel { clicks: 4.0, at }]);
    assert!(!rig.game.is_idle());
    (0..50).for_each(|_| assert_eq!(rig.frame(&[]).steps, 0));
    assert!(rig.game.is_idle());
    assert_eq!((rig.game.camera.view.zoom, rig.game.camera.view.apply(at)), (2.0, at));
}
