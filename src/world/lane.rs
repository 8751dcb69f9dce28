//! The lab's ball: it runs along a track that wraps, and may bounce as it goes.

use glam::DVec2;
use std::ops::Range;
use std::time::Duration;

pub const TRACK: f64 = 400.0;
/// How high a bounce would go with infinitely small steps.
pub const BOUNCE: f64 = 60.0;
/// With these a bounce takes one second.
const GRAVITY: f64 = 8.0 * BOUNCE;
const LAUNCH: f64 = 4.0 * BOUNCE;

/// Where the ball's middle touches the wall. It is wider than a clamped step, and narrower than a stall's.
pub const WALL: Range<f64> = 150.0..176.0;

#[derive(Clone, Copy, Debug)]
pub struct TrackBall {
    /// Distance and height. The distance never wraps: only drawing does, after it has
    /// interpolated, so a step from 399 to 401 is never drawn across the middle of the track.
    position: DVec2,
    previous: DVec2,
    velocity: DVec2,
    bounces: bool,
    highest: f64,
}

impl TrackBall {
    pub fn new(speed: f64, bounces: bool) -> Self {
        let velocity = DVec2::new(speed, if bounces { LAUNCH } else { 0.0 });
        Self { position: DVec2::ZERO, previous: DVec2::ZERO, velocity, bounces, highest: 0.0 }
    }

    /// Gives the height of the bounce that this step ended, if it ended one.
    pub fn step(&mut self, dt: Duration) -> Option<f64> {
        let dt = dt.as_secs_f64();
        self.previous = self.position;
        if self.bounces {
            self.velocity.y -= GRAVITY * dt;
        }
        self.position += self.velocity * dt;
        self.highest = self.highest.max(self.position.y);
        (self.position.y < 0.0).then(|| {
            (self.position.y, self.velocity.y) = (0.0, LAUNCH);
            std::mem::take(&mut self.highest)
        })
    }

    /// The test that most games make: is it in the wall now, after its step?
    pub fn stop_if_in_the_wall(&mut self) {
        if WALL.contains(&self.position.x) {
            (self.position.x, self.velocity.x) = (WALL.start, 0.0);
        }
    }

    pub fn drawn(&self, alpha: f64) -> DVec2 {
        self.previous.lerp(self.position, alpha)
    }
}
