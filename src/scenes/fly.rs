//! Free flight.

use super::tape::Tape;
use super::{RACE, art, helm};
use crate::canvas::Canvas;
use crate::frame::{Control, Frame, Input, Keymap, Outlook, Scene};
use crate::world::replay::Setup;
use crate::world::{Command, Flight};
use anyhow::Result;
use std::time::Duration;

pub const CONTROLS: &[Control] = &[
    helm::STEER,
    helm::ROTATE,
    helm::SCALE,
    helm::SKEW,
    helm::FINE_WORK,
    Control::new(&[helm::RESET], "reset the ship"),
];

pub struct Fly {
    flight: Flight,
    tape: Tape,
    invitation: String,
    /// Game time spent here, for the flame.
    time: Duration,
}

impl Fly {
    pub fn new(flight: Flight, mut tape: Tape, keymap: &Keymap) -> Self {
        tape.start(&Setup::Flight { shape: flight.shape.clone(), speed: flight.speed }, || flight.checksum());
        Self { flight, tape, invitation: format!("Press {} to race", keymap.label(&[RACE])), time: Duration::ZERO }
    }
}

impl Scene for Fly {
    fn controls(&self) -> &[Control] {
        CONTROLS
    }

    fn frame_start(&mut self, frame: &mut Frame) {
        self.time += frame.game_delta();

        if frame.pressed(helm::RESET) {
            self.flight.apply(Command::Reset);
            self.tape.command(Command::Reset);
        }
    }

    fn step(&mut self, input: &Input, dt: Duration) {
        let controls = helm::controls(input);
        self.tape.make_room(dt, || self.flight.checksum());
        self.flight.step(controls, dt);
        self.tape.step(controls, dt, || self.flight.checksum());
    }

    fn draw(&self, canvas: &mut Canvas, alpha: f64) {
        art::draw_stars(canvas);
        art::draw_ship(canvas, &self.flight.shape, &self.flight.ship, alpha, self.time);
    }

    fn frame_end(&mut self, frame: &mut Frame) {
        frame.require(self.tape.flush());
    }

    fn status(&self) -> String {
        self.invitation.clone()
    }

    fn outlook(&self, alpha: f64) -> Outlook {
        Outlook { ship: Some(self.flight.ship.drawn(alpha)), ..Outlook::default() }
    }

    fn leave(&mut self) -> Result<()> {
        self.tape.close(|| self.flight.checksum())
    }
}
