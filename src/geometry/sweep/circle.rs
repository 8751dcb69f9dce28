//! A moving circle against segments, solved exactly.

use crate::geometry::{Probe, Segment, Walls};
use glam::DVec2;

/// A ball that is wedged would bounce for ever. After this many, it rests until the next step.
const MAX_BOUNCES: u32 = 256;

/// The top, right, bottom and left of a field of this size.
pub const fn edges_of(size: DVec2) -> [Segment; 4] {
    let (top_right, bottom_left) = (DVec2::new(size.x, 0.0), DVec2::new(0.0, size.y));
    [
        Segment::new(DVec2::ZERO, top_right, 0.0),
        Segment::new(top_right, size, 0.0),
        Segment::new(size, bottom_left, 0.0),
        Segment::new(bottom_left, DVec2::ZERO, 0.0),
    ]
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball {
    pub position: DVec2,
    pub velocity: DVec2,
    pub radius: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub time: f64,
    /// Of unit length, away from the wall.
    pub normal: DVec2,
}

/// What a ball met in one step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Journey {
    pub last_bounce: Option<DVec2>,
    /// How often a wall had to be tested, which is what the step cost.
    pub wall_tests: u64,
}

impl Ball {
    /// The first contact with `wall` in a step of `dt` seconds. A ball that touches it already has
    /// a contact at 0 if it is closing in, and none if it is leaving.
    pub fn contact(&self, dt: f64, wall: Segment) -> Option<Contact> {
        let (motion, reach) = (self.velocity * dt, self.radius + wall.radius);
        let away = self.position - wall.nearest(self.position);
        if away.length_squared() <= reach * reach {
            let normal = away.try_normalize()?;
            return (motion.dot(normal) < 0.0).then_some(Contact { time: 0.0, normal });
        }
        let ends = [wall.a, wall.b].map(|end| end_contact(self.position - end, motion, reach));
        let contacts = ends.into_iter().chain([self.side_contact(motion, wall, reach)]).flatten();
        contacts.filter(|contact| contact.time <= 1.0).min_by(|a, b| a.time.total_cmp(&b.time))
    }

    fn side_contact(&self, motion: DVec2, wall: Segment, reach: f64) -> Option<Contact> {
        let (along, offset) = ((wall.b - wall.a).try_normalize()?, self.position - wall.a);
        let normal = along.perp() * along.perp_dot(offset).signum();
        let closing = Some(-motion.dot(normal)).filter(|&closing| closing > 0.0)?;
        // Not below zero: rounding may put a ball that is just outside the wall just inside its side.
        let time = ((offset.dot(normal) - reach) / closing).max(0.0);
        (0.0..=wall.a.distance(wall.b))
            .contains(&(offset + motion * time).dot(along))
            .then_some(Contact { time, normal })
    }

    /// Moves for `dt` seconds, bouncing off a few `walls`, which are all tested.
    pub fn travel(&mut self, dt: f64, walls: &[Segment]) {
        self.bounce_along(dt, |ball, dt| {
            walls.iter().filter_map(|&wall| ball.contact(dt, wall)).min_by(|a, b| a.time.total_cmp(&b.time))
        });
    }

    /// The same among many walls, of which only those nearby are tested.
    pub fn travel_among(&mut self, dt: f64, walls: &Walls) -> Journey {
        let mut wall_tests = 0;
        let last_bounce = self.bounce_along(dt, |ball, dt| {
            let probe = Probe { start: ball.position, motion: ball.velocity * dt, reach: ball.radius };
            walls.first_contact(probe, |wall| {
                wall_tests += 1;
                ball.contact(dt, wall).map(|contact| (contact.time, contact))
            })
        });
        Journey { last_bounce, wall_tests }
    }

    /// Gives the place of the last bounce, if there was one.
    fn bounce_along(
        &mut self,
        mut dt: f64,
        mut first_contact: impl FnMut(&Self, f64) -> Option<Contact>,
    ) -> Option<DVec2> {
        let mut bounced = None;
        for _ in 0..MAX_BOUNCES {
            let Some(Contact { time, normal }) = first_contact(self, dt) else {
                self.position += self.velocity * dt;
                break;
            };
            self.position += self.velocity * dt * time;
            // A graze turns by at least this much, or rounding could leave it closing in for ever.
            let closing = (-self.velocity.dot(normal)).max(1e-12 * self.velocity.length());
            self.velocity += 2.0 * closing * normal;
            dt *= 1.0 - time;
            bounced = Some(self.position - normal * self.radius);
        }
        bounced
    }
}

/// When a point at `offset` from the end of a wall, and outside `reach` of it, comes within reach.
fn end_contact(offset: DVec2, motion: DVec2, reach: f64) -> Option<Contact> {
    let (closing, miss) = (-offset.dot(motion), offset.perp_dot(motion));
    let discriminant = reach * reach * motion.length_squared() - miss * miss;
    (closing > 0.0 && discriminant >= 0.0).then(|| {
        let time = ((closing - discriminant.sqrt()) / motion.length_squared()).max(0.0);
        Contact { time, normal: (offset + motion * time).normalize_or(-motion.normalize()) }
    })
}
