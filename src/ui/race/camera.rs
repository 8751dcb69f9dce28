//! The view of a course that is larger than the screen. It is drawing only: the race never hears of it.

use crate::canvas::Canvas;
use crate::geometry::{Bounds, CENTRE, FIELD};
use crate::world::race::leg::point_along;
use crate::world::race::{Course, Race};
use glam::{DVec2, DVec3};
use std::time::Duration;

/// The seconds of flight that are kept in sight. Some of them go into catching up with a change of course.
const LOOK_AHEAD: f64 = 1.55;
/// The part of the screen that they are fitted into, clear of the two lines of text.
const CLEAR_VIEW: DVec2 = DVec2::new(1100.0, 500.0);
/// The centre of `CLEAR_VIEW` is this far below the screen's centre, because the top bar is taller than the hint line.
const BELOW_MIDDLE: f64 = 22.0;
const NEAREST_ZOOM: f64 = 0.84;
const FURTHEST_ZOOM: f64 = 0.2;
/// The zoom under `--motion reduced`, and wherever there is no guide to look ahead along.
const STEADY_ZOOM: f64 = 0.55;
/// A ship that is further than this from the guide has taken another way.
const OFF_THE_GUIDE: f64 = 600.0;
// The stiffness of each spring, in 1/s.
const FOLLOWING: f64 = 14.0;
const RETURNING_AFTER_A_CRASH: f64 = 6.5;
const FRAMING: f64 = 4.5;

/// What is in sight of a course.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sight {
    pub centre: DVec2,
    pub zoom: f64,
}

impl Sight {
    pub fn bounds(self) -> Bounds {
        Bounds { low: self.centre - CENTRE / self.zoom, high: self.centre + CENTRE / self.zoom }
    }

    pub fn on_screen(self, point: DVec2) -> DVec2 {
        CENTRE + (point - self.centre) * self.zoom
    }

    /// The point that is shown at this place of the screen.
    pub fn in_course(self, on_screen: DVec2) -> DVec2 {
        self.centre + (on_screen - CENTRE) / self.zoom
    }

    /// What is drawn from now on is in the course's units, until the camera is set again.
    pub fn enter(self, canvas: &mut Canvas) {
        canvas.nudge(CENTRE - self.centre);
        canvas.zoom_around(self.centre, self.zoom);
    }

    /// Draws words or keys at `point` so that they keep their size on the screen at any zoom.
    pub fn at_full_size(self, canvas: &mut Canvas, point: DVec2, draw: impl FnOnce(&mut Canvas)) {
        canvas.zoom_around(point, self.zoom.recip());
        draw(canvas);
        canvas.zoom_around(point, self.zoom);
    }
}

/// A critically damped spring, which starts and stops with no jolt and never overshoots.
#[derive(Clone, Copy)]
struct Spring {
    value: DVec3,
    velocity: DVec3,
}

impl Spring {
    fn at(value: DVec3) -> Self {
        Self { value, velocity: DVec3::ZERO }
    }

    /// This is the exact solution, so it is the same at any frame rate.
    fn pull(&mut self, goal: DVec3, stiffness: f64, seconds: f64) {
        let (off, decay) = (self.value - goal, libm::exp(-stiffness * seconds));
        let change = (self.velocity + off * stiffness) * seconds;
        self.value = goal + (off + change) * decay;
        self.velocity = (self.velocity - change * stiffness) * decay;
    }
}

#[derive(Clone, Copy)]
pub struct Camera {
    /// x and y are the offset from the ship to the centre of the view, and z is 1 / zoom.
    framing: Spring,
    /// The middle of the view, and the same z.
    view: Spring,
    /// When it last followed, by the picture's clock and in the race's steps.
    time: Duration,
    steps: u64,
}

pub fn scrolls(course: &Course) -> bool {
    course.size.cmpgt(FIELD).any()
}

impl Camera {
    pub fn on(race: &Race, time: Duration, has_motion: bool) -> Self {
        let framing = framing_of(race, has_motion);
        let view = within_field(race.ship.pose.position, framing, &race.course);
        Self { framing: Spring::at(framing), view: Spring::at(view), time, steps: race.steps }
    }

    /// Runs once a frame. `time` is the picture's, which goes on while the race waits.
    pub fn follow(&mut self, race: &Race, alpha: f64, time: Duration, has_motion: bool) {
        let passed = time.saturating_sub(self.time);
        let is_a_seek =
            race.steps.abs_diff(self.steps) > race.course.tick_rate().count_in(passed + Duration::from_secs(1));
        if is_a_seek || race.steps < self.steps {
            *self = Self::on(race, time, has_motion);
        }
        self.framing.pull(framing_of(race, has_motion), FRAMING, passed.as_secs_f64());
        let goal = within_field(race.ship.drawn(alpha).position, self.framing.value, &race.course);
        self.view.pull(goal, stiffness_in(race), passed.as_secs_f64());
        (self.time, self.steps) = (time, race.steps);
    }

    /// Use this instead of `follow` for a ship that flies to the cursor. A view that looked ahead would move the course
    /// under the cursor, and so steer. This view stands still while the ship is near its middle.
    pub fn follow_for_pointer(&mut self, race: &Race, alpha: f64, time: Duration) {
        const ZOOM: f64 = 0.45;
        const STILL_WITHIN: DVec2 = DVec2::new(110.0, 50.0);
        if scrolls(&race.course) {
            let ship = race.ship.drawn(alpha).position;
            let centre = self.sight().centre.clamp(ship - STILL_WITHIN / ZOOM, ship + STILL_WITHIN / ZOOM);
            let goal = within_field(centre, DVec3::Z / ZOOM, &race.course);
            self.view.pull(goal, stiffness_in(race), time.saturating_sub(self.time).as_secs_f64());
        }
        (self.time, self.steps) = (time, race.steps);
    }

    pub fn sight(&self) -> Sight {
        Sight { centre: self.view.value.truncate(), zoom: self.view.value.z.recip() }
    }
}

fn stiffness_in(race: &Race) -> f64 {
    FOLLOWING + (RETURNING_AFTER_A_CRASH - FOLLOWING) * race.shield().sqrt()
}

/// The framing holds the ship, where its keys are taking it, and the way ahead, so that a bend is seen in time.
fn framing_of(race: &Race, has_motion: bool) -> DVec3 {
    let (ship, drift) = (race.ship.pose, race.drift());
    if !scrolls(&race.course) {
        return DVec3::Z;
    }
    let velocity = race.ship.thrust * race.speed() + drift;
    let mut wanted = vec![ship.position, ship.position + velocity * LOOK_AHEAD];

    let legs = race.legs_ahead();
    let on_guide = legs.first().map(|leg| leg.nearest(ship.position)).filter(|&(_, off)| off < OFF_THE_GUIDE);
    if let Some((along, _)) = on_guide {
        // The distance goes by the speed that the ship could have, so that the zoom does not change with every key.
        let ahead = LOOK_AHEAD * race.speed().max(velocity.length()).max(500.0);
        wanted.extend([0.33, 0.67, 1.0].into_iter().filter_map(|share| point_along(legs, along + share * ahead)));
    }
    let wanted = Bounds::of(wanted).grown(race.course.shape.reach(ship).min(150.0));
    let nearest = match on_guide {
        Some(_) => NEAREST_ZOOM,
        // The ship may turn any way at all.
        None if race.course.any_order => NEAREST_ZOOM.min(CLEAR_VIEW.y / (2.0 * race.speed())),
        None => STEADY_ZOOM,
    };
    let fitting = (CLEAR_VIEW / wanted.size()).min_element().clamp(FURTHEST_ZOOM, nearest);
    let zoom = if has_motion { fitting } else { STEADY_ZOOM };

    // Whatever else fits, the ship does.
    let furthest = 0.4 * CLEAR_VIEW / zoom;
    let offset = (wanted.centre() - ship.position).clamp(-furthest, furthest) + velocity * 2.0 / FOLLOWING;
    (offset - DVec2::Y * BELOW_MIDDLE / zoom).extend(zoom.recip())
}

/// The view that `framing` gives. It shows no more beyond the field than it must.
fn within_field(ship: DVec2, framing: DVec3, course: &Course) -> DVec3 {
    // The view may scroll a little beyond the course, so that the top bar and the hint line do not hide its edges.
    let half = (CENTRE - if scrolls(course) { DVec2::Y * 60.0 } else { DVec2::ZERO }) * framing.z;
    let half = half.min(course.size / 2.0);
    (ship + framing.truncate()).clamp(half, course.size - half).extend(framing.z)
}
