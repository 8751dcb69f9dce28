//! Free flight.

use super::{art, helm};
use crate::canvas::Canvas;
use crate::frame::{Control, Frame, Input, Outlook, Scene};
use crate::geometry::{CENTRE, Polygon, Pose};
use crate::world::Ship;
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
    shape: Polygon,
    speed: f64,
    ship: Ship,
    /// Game time spent here, for the flame.
    time: Duration,
}

impl Fly {
    pub fn new(shape: Polygon, speed: f64) -> Self {
        Self { shape, speed, ship: Ship::new(Pose::at(CENTRE)), time: Duration::ZERO }
    }
}

impl Scene for Fly {
    fn controls(&self) -> &[Control] {
        CONTROLS
    }

    fn frame_start(&mut self, frame: &mut Frame) {
        self.time += frame.game_delta();
        if frame.pressed(helm::RESET) {
            self.ship = Ship::new(Pose::at(CENTRE));
        }
    }

    fn step(&mut self, input: &Input, dt: Duration) {
        self.ship.step(helm::controls(input), self.speed, dt);
    }

    fn draw(&self, canvas: &mut Canvas, alpha: f64) {
        art::draw_stars(canvas);
        art::draw_ship(canvas, &self.shape, &self.ship, alpha, self.time);
    }

    fn outlook(&self, alpha: f64) -> Outlook {
        Outlook { ship: Some(self.ship.drawn(alpha)), ..Outlook::default() }
    }
}
