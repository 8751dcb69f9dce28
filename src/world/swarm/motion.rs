//! One step of a chunk of balls.

use super::{Collision, WALL};
use crate::geometry::{Ball, FIELD, edges_of};
use glam::DVec2;

/// One coordinate of a chunk of balls.
pub struct Lanes<'a> {
    pub from: &'a [f32],
    pub to: &'a mut [f32],
    pub velocity: &'a mut [f32],
}

/// Position and velocity along one axis after `dt`, between edges at 0 and `size`.
///
/// Bouncing between two edges is a straight line, folded like a paper fan. That covers any number
/// of bounces with no branch, so the compiler can do several balls at once.
#[inline(always)]
fn advance(mut position: f32, velocity: f32, dt: f32, radius: f32, size: f64) -> (f32, f32) {
    /// Adding this leaves an `f32` no bits for a fraction, which rounds it to a whole number.
    const ROUNDER: f32 = 12_582_912.0;
    position += velocity * dt;
    let room = size as f32 - 2.0 * radius;
    let round_trips = ((position - radius) / (2.0 * room) + ROUNDER) - ROUNDER;
    let folded = (position - radius) - round_trips * 2.0 * room;
    let inside = if folded.abs() < room { folded.abs() } else { room };
    (radius + inside, if folded < 0.0 { -velocity } else { velocity })
}

#[inline(always)]
pub fn in_open_field(x: Lanes, y: Lanes, radius: f32, dt: f32) {
    for (lanes, size) in [(x, FIELD.x), (y, FIELD.y)] {
        for ((from, to), velocity) in lanes.from.iter().zip(lanes.to).zip(lanes.velocity) {
            (*to, *velocity) = advance(*from, *velocity, dt, radius, size);
        }
    }
}

/// Gives how many balls are beyond the wall for the first time.
pub fn beside_wall(x: Lanes, y: Lanes, has_leaked: &mut [bool], collision: Collision, radius: f32, dt: f32) -> usize {
    let [top, right, bottom, left] = edges_of(FIELD);
    let (middle, reach) = (WALL.a.x as f32, radius + WALL.radius as f32);
    let mut leaks = 0;
    for (n, has_leaked) in has_leaked.iter_mut().enumerate() {
        let offset = x.from[n] - middle;
        if collision == Collision::Swept && offset.abs() - reach <= x.velocity[n].abs() * dt {
            let pair = |x: f32, y: f32| DVec2::new(x.into(), y.into());
            let mut ball = Ball {
                position: pair(x.from[n], y.from[n]),
                velocity: pair(x.velocity[n], y.velocity[n]),
                radius: radius.into(),
            };
            ball.travel(dt.into(), &[WALL, top, right, bottom, left]);
            (x.to[n], x.velocity[n]) = (ball.position.x as f32, ball.velocity.x as f32);
            (y.to[n], y.velocity[n]) = (ball.position.y as f32, ball.velocity.y as f32);
        } else {
            (x.to[n], x.velocity[n]) = advance(x.from[n], x.velocity[n], dt, radius, FIELD.x);
            (y.to[n], y.velocity[n]) = advance(y.from[n], y.velocity[n], dt, radius, FIELD.y);
            if (x.to[n] - middle).abs() < reach {
                (x.to[n], x.velocity[n]) = (middle + reach.copysign(offset), x.velocity[n].copysign(offset));
            }
        }
        leaks += usize::from(x.to[n] > middle && !std::mem::replace(has_leaked, true));
    }
    leaks
}
