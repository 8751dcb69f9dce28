//! A scene of your own in deltaship's window, with its four hooks: frame start, step, draw and
//! frame end. It gets the loop's keys for free: try T, P, Minus, G and F1.
//!
//!     cargo run --release --example callbacks
//!
//! Left and Right move the kite, and Space turns its spin round. When you quit, it prints how
//! often each hook ran.

use deltaship::{Action, Canvas, Color, Control, DVec2, FIELD, Frame, Input, Key, Pose, Scene, TextStyle};
use std::cell::Cell;
use std::error::Error;
use std::rc::Rc;
use std::time::Duration;

const LEFT: Action = Action::new("left", Key::Left);
const RIGHT: Action = Action::new("right", Key::Right);
const REVERSE: Action = Action::new("reverse", Key::Space);
const CONTROLS: &[Control] = &[
    Control::new(&[LEFT, RIGHT], "move the kite").hinted("move"),
    Control::new(&[REVERSE], "spin the other way").hinted("reverse"),
];

const KITE: [[f64; 2]; 4] = [[0.0, -70.0], [40.0, -15.0], [0.0, 70.0], [-40.0, -15.0]];
/// Units a second.
const SPEED: f64 = 300.0;

/// How often each hook has run.
#[derive(Default)]
struct Calls([Cell<u64>; 4]);

impl Calls {
    fn count(&self, hook: usize) {
        self.0[hook].update(|calls| calls + 1);
    }

    fn describe(&self) -> String {
        let [starts, steps, draws, ends] = self.0.each_ref().map(Cell::get);
        format!("frame_start {starts}  step {steps}  draw {draws}  frame_end {ends}")
    }
}

struct Kite {
    pose: Pose,
    previous: Pose,
    /// Degrees a second.
    spin: f64,
    most_steps: u64,
    calls: Rc<Calls>,
}

impl Scene for Kite {
    fn controls(&self) -> &[Control] {
        CONTROLS
    }

    /// Once a frame. A single press belongs here: a frame may have no step, or several.
    fn frame_start(&mut self, frame: &mut Frame) {
        self.calls.count(0);
        if frame.pressed(REVERSE) {
            self.spin = -self.spin;
            frame.notify("Reversed");
        }
    }

    /// As often as the strategy says. Everything that moves is a rate times `dt`.
    fn step(&mut self, input: &Input, dt: Duration) {
        self.calls.count(1);
        let velocity = (f64::from(input.held(RIGHT)) - f64::from(input.held(LEFT))) * SPEED;
        self.previous = self.pose;
        self.pose.position.x = (self.pose.position.x + velocity * dt.as_secs_f64()).clamp(0.0, FIELD.x);
        self.pose.rotation += self.spin * dt.as_secs_f64();
    }

    /// Between the last two states, so that motion is smooth at any frame rate.
    fn draw(&self, canvas: &mut Canvas, alpha: f64) {
        self.calls.count(2);
        let pose = self.previous.lerp(self.pose, alpha);
        let corners = KITE.map(|point| pose.apply(point.into()));
        canvas.polygon(corners, Color::VIOLET);
        canvas.outline(corners, 2.0, Color::INK);

        canvas.fix_to_screen();
        canvas.text(
            &self.calls.describe(),
            DVec2::new(FIELD.x / 2.0, 140.0),
            TextStyle::new(24.0, Color::INK).centred(),
        );
    }

    /// Once a frame, when its steps are known.
    fn frame_end(&mut self, frame: &mut Frame) {
        self.calls.count(3);
        self.most_steps = self.most_steps.max(frame.steps());
    }

    fn status(&self) -> String {
        format!("most steps in a frame: {}", self.most_steps)
    }
}

fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    let (pose, calls) = (Pose::at(FIELD / 2.0), Rc::new(Calls::default()));
    deltaship::run(Kite { pose, previous: pose, spin: 90.0, most_steps: 0, calls: calls.clone() })?;
    println!("{}", calls.describe());
    Ok(())
}
