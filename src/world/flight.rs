//! Free flight: a ship and nothing to hit.

use super::checksum::Checksum;
use super::{Buttons, Command, Ship};
use crate::geometry::{CENTRE, Polygon, Pose};
use std::time::Duration;

#[derive(Clone, Debug)]
pub struct Flight {
    pub shape: Polygon,
    pub speed: f64,
    pub ship: Ship,
}

impl Flight {
    pub fn new(shape: Polygon, speed: f64) -> Self {
        Self { shape, speed, ship: Ship::new(Pose::at(CENTRE)) }
    }

    pub fn step(&mut self, buttons: Buttons, dt: Duration) {
        self.ship.step(buttons, self.speed, dt);
    }

    pub fn apply(&mut self, command: Command) {
        if command == Command::Reset {
            self.ship = Ship::new(Pose::at(CENTRE));
        }
    }

    pub fn checksum(&self) -> u64 {
        Checksum::START.pose(self.ship.pose).0
    }
}
