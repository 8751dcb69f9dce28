//! Up to a million balls that bounce inside the field, and a thin wall to test collision on.

mod motion;
#[cfg(test)]
mod tests;

use super::checksum::Checksum;
use super::{Buttons, Command, Setup, Simulation, WorldEvent};
use crate::geometry::{CENTRE, FIELD, Random, Segment};
use fearless_simd::{Level, dispatch};
use glam::DVec2;
use rayon::prelude::*;
use std::time::Duration;

/// Two units thick, across the middle.
pub const WALL: Segment = Segment::new(DVec2::new(CENTRE.x, 0.0), DVec2::new(CENTRE.x, FIELD.y), 1.0);
/// Ball number `n` is of kind `n % KINDS`, which gives it its colour and, in a crowd, its flock.
pub const KINDS: usize = 6;
/// Units a second, with the wall down.
const SPEEDS: std::ops::Range<f64> = 70.0..210.0;
/// Balls that one thread takes at a time. It does not depend on the number of threads.
const CHUNK: usize = 1 << 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collision {
    /// Move, then test for overlap: a ball that clears the wall in one step is never seen in it.
    Naive,
    Swept,
}

/// One coordinate of every ball. Arrays of components let a step run on vector instructions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Axis {
    pub position: Vec<f32>,
    /// Before the last step.
    pub previous: Vec<f32>,
    pub velocity: Vec<f32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Swarm {
    pub x: Axis,
    pub y: Axis,
    pub radius: f32,
    pub wall: bool,
    pub collision: Collision,
    /// How many balls have been beyond the wall.
    pub leaked: usize,
    has_leaked: Vec<bool>,
}

impl Swarm {
    pub const DEFAULT_COUNT: usize = 2000;
    pub const MAX_COUNT: usize = 1_000_000;

    pub fn new(count: usize) -> Self {
        let (x, y) = Default::default();
        let mut swarm =
            Self { x, y, radius: 0.0, wall: false, collision: Collision::Naive, leaked: 0, has_leaked: Vec::new() };
        swarm.scatter(count);
        swarm
    }

    pub fn count(&self) -> usize {
        self.has_leaked.len()
    }

    /// The next count in 1-2-5 steps, up or down, or the same at either end.
    fn next_count(&self, up: bool) -> usize {
        let mut counts = (0..=6).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
        let next =
            if up { counts.find(|&count| count > self.count()) } else { counts.rfind(|&count| count < self.count()) };
        next.unwrap_or(1).min(Self::MAX_COUNT)
    }

    /// Starts afresh with `count` balls, which are all left of the wall if it is up.
    fn scatter(&mut self, count: usize) {
        let crowding = count as f64 / Self::DEFAULT_COUNT as f64;
        // Balls shrink in a crowd, but more slowly than it grows, so that more balls do look like more.
        let radius = (5.0 * libm::pow(crowding, -0.4)).min(9.0);
        let low = DVec2::splat(radius);
        let high = if self.wall { DVec2::new(WALL.a.x - WALL.radius, FIELD.y) } else { FIELD } - radius;
        // At 60 Hz the fastest balls clear the wall, their own width included, twice over.
        let clears_wall = 2.0 * (radius + WALL.radius) * 60.0;
        let boost = if self.wall { (2.0 * clears_wall / SPEEDS.end).max(3.5) } else { 1.0 };
        // An even mix of a million dots is grey noise, so large swarms start out as flocks.
        let flocking = if self.wall { 0.0 } else { (libm::log10(crowding) / 2.0).clamp(0.0, 0.9) };

        let mut random = Random::new(2000);
        let ball = |random: &mut Random| {
            // A point of a square that lies within its circle gives every direction the same chance.
            let heading = loop {
                let heading = random.point(DVec2::NEG_ONE, DVec2::ONE);
                if (0.01..1.0).contains(&heading.length_squared()) {
                    break heading.normalize();
                }
            };
            (random.point(low, high), heading * random.between(SPEEDS.start, SPEEDS.end) * boost)
        };
        let leaders: [_; KINDS] = std::array::from_fn(|_| ball(&mut random));
        for axis in [&mut self.x, &mut self.y] {
            *axis =
                Axis { position: Vec::with_capacity(count), previous: Vec::new(), velocity: Vec::with_capacity(count) };
        }
        for (lead, lead_velocity) in leaders.into_iter().cycle().take(count) {
            let (position, velocity) = ball(&mut random);
            let (position, velocity) = (position.lerp(lead, flocking * 0.6), velocity.lerp(lead_velocity, flocking));
            for (axis, index) in [(&mut self.x, 0), (&mut self.y, 1)] {
                axis.position.push(position[index] as f32);
                axis.velocity.push(velocity[index] as f32);
            }
        }
        for axis in [&mut self.x, &mut self.y] {
            axis.previous = axis.position.clone();
        }
        (self.radius, self.leaked, self.has_leaked) = (radius as f32, 0, vec![false; count]);
    }

    pub fn step(&mut self, dt: Duration) {
        let (dt, radius, wall) = (dt.as_secs_f32(), self.radius, self.wall.then_some(self.collision));
        let chunks = self.x.begin_step().zip(self.y.begin_step()).zip(self.has_leaked.par_chunks_mut(CHUNK));
        self.leaked += chunks
            .map(|((x, y), has_leaked)| match wall {
                None => {
                    // Wider vectors give the same bits, since Rust never fuses a product with a sum.
                    dispatch!(Level::new(), _ => motion::in_open_field(x, y, radius, dt));
                    0
                }
                Some(collision) => motion::beside_wall(x, y, has_leaked, collision, radius, dt),
            })
            .sum::<usize>();
    }
}

impl Simulation for Swarm {
    fn setup(&self) -> Setup {
        Setup::Swarm { balls: self.count() }
    }

    fn advance(&mut self, _: Buttons, dt: Duration, _: &mut Vec<WorldEvent>) -> bool {
        self.step(dt);
        true
    }

    /// Every command starts the balls afresh, so that two collision tests get the same start.
    fn apply(&mut self, command: Command) {
        let mut count = self.count();
        match (command, self.collision) {
            (Command::NoFailing, _) => return,
            (Command::Reset, _) => {}
            (Command::MoreBalls | Command::FewerBalls, _) => count = self.next_count(command == Command::MoreBalls),
            (Command::ToggleWall, _) => self.wall ^= true,
            (Command::ToggleCollision, Collision::Naive) => self.collision = Collision::Swept,
            (Command::ToggleCollision, Collision::Swept) => self.collision = Collision::Naive,
        }
        self.scatter(count);
    }

    fn checksum(&self) -> u64 {
        let counts = [self.count() as u64, self.leaked as u64, self.wall.into(), self.collision as u64];
        let word = |(x, y): (&f32, &f32)| u64::from(x.to_bits()) << 32 | u64::from(y.to_bits());
        let pairs = self.x.position.iter().zip(&self.y.position).chain(self.x.velocity.iter().zip(&self.y.velocity));
        counts.into_iter().chain(pairs.map(word)).fold(Checksum::START, Checksum::word).0
    }
}

impl Axis {
    /// Makes the positions the previous ones, and gives the chunks in which to write new ones.
    fn begin_step(&mut self) -> impl IndexedParallelIterator<Item = motion::Lanes<'_>> {
        std::mem::swap(&mut self.position, &mut self.previous);
        let chunks =
            (self.previous.par_chunks(CHUNK), self.position.par_chunks_mut(CHUNK), self.velocity.par_chunks_mut(CHUNK));
        chunks.into_par_iter().map(|(from, to, velocity)| motion::Lanes { from, to, velocity })
    }
}
