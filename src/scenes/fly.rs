//! Free flight.

use super::{FLY, RACE, Shared};
use crate::canvas::Canvas;
use crate::files::replay::{Recorded, ReplayFile};
use crate::frame::{Action, Control, Drawing, Frame, Input, Keymap, Needs, Request, Screen, Shown};
use crate::ui::flight_keys::{self, FlightKeys};
use crate::ui::flight_view;
use crate::world::{Command, Flight};
use anyhow::Result;
use std::rc::Rc;
use std::time::Duration;

pub const CONTROLS: &[Control] = &[
    flight_keys::STEER,
    flight_keys::ROTATE,
    flight_keys::SCALE,
    flight_keys::SKEW,
    flight_keys::FINE_WORK,
    flight_keys::RESET_CONTROL,
];

pub struct Fly {
    shared: Rc<Shared>,
    flight: Recorded<Flight>,
    flight_keys: FlightKeys,
    /// Game time spent here, for the flame.
    time: Duration,
}

impl Fly {
    pub fn new(shared: Rc<Shared>, file: Option<ReplayFile>) -> Self {
        let flight = Recorded::endless(shared.flight.borrow().clone(), file);
        Self { shared, flight, flight_keys: FlightKeys::default(), time: Duration::ZERO }
    }

    pub fn flight(&self) -> &Flight {
        &self.flight
    }
}

impl Screen for Fly {
    fn controls(&self, _paused: bool) -> &[Control] {
        CONTROLS
    }

    fn needs(&self) -> Needs {
        Needs { scene: Some(FLY), ..Needs::default() }
    }

    fn press(&mut self, action: Action, _: &mut Frame) -> Request {
        if action == flight_keys::RESET {
            self.flight.apply(Command::Reset);
        }
        Request::Stay
    }

    fn frame_start(&mut self, frame: &mut Frame) {
        self.time += frame.game_delta();
    }

    fn step(&mut self, input: &Input, dt: Duration) {
        self.flight.step(self.flight_keys.buttons(input), dt, &mut Vec::new());
    }

    fn draw(&self, canvas: &mut Canvas, drawing: Drawing) {
        flight_view::draw_stars(canvas);
        flight_view::draw_ship(canvas, &self.flight.shape, &self.flight.ship, drawing.alpha, self.time);
    }

    fn frame_end(&mut self, frame: &mut Frame) -> Request {
        frame.require(self.flight.flush());
        Request::Stay
    }

    fn status(&self, keymap: &Keymap) -> String {
        format!("Press {} to race", keymap.label(&[RACE]))
    }

    fn shown(&self, alpha: f64) -> Shown {
        Shown { ship: Some(self.flight.ship.drawn(alpha)), own_time: None }
    }

    fn close(&mut self) -> Result<()> {
        self.shared.flight.replace(self.flight.clone());
        self.flight.close()
    }
}
