//! Free flight: a ship and nothing to hit.

use super::checksum::Checksum;
use super::{Buttons, Command, Setup, Ship, Simulation, WorldEvent};
use crate::geometry::{CENTRE, FIELD, Polygon, Pose};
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
}

impl Simulation for Flight {
    fn setup(&self) -> Setup {
        Setup::Flight { shape: self.shape.clone(), speed: self.speed }
    }

    fn advance(&mut self, buttons: Buttons, dt: Duration, _: &mut Vec<WorldEvent>) -> bool {
        self.ship.step(buttons, self.speed, FIELD, dt);
        true
    }

    fn checksum(&self) -> u64 {
        Checksum::START.pose(self.ship.pose).0
    }

    fn apply(&mut self, command: Command) {
        if command == Command::Reset {
            self.ship = Ship::new(Pose::at(CENTRE));
        }
    }

    fn ship(&self) -> Option<&Ship> {
        Some(&self.ship)
    }
}
