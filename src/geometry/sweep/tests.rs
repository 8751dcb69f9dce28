//! The swept tests against brute force, which has its own distance function.

use super::polygon::TOUCH;
use super::*;
use crate::geometry::{FIELD, Polygon, Pose, Segment, Walls};
use crate::seeded;
use glam::DVec2;
use proptest::prelude::*;

const SUBSTEPS: u32 = 4000;

/// By the triangle's height, where the angles at both ends are acute.
fn distance(point: DVec2, a: DVec2, b: DVec2) -> f64 {
    let beside = (point - a).dot(b - a) > 0.0 && (point - b).dot(a - b) > 0.0;
    if beside {
        (a - point).perp_dot(b - point).abs() / a.distance(b)
    } else {
        point.distance(a).min(point.distance(b))
    }
}

/// By solving for the crossing point.
fn distance_between(a: DVec2, b: DVec2, c: DVec2, d: DVec2) -> f64 {
    let shares = [(c - a).perp_dot(d - c), (c - a).perp_dot(b - a)].map(|share| share / (b - a).perp_dot(d - c));
    match shares.iter().all(|share| (0.0..=1.0).contains(share)) {
        true => 0.0,
        false => distance(a, c, d).min(distance(b, c, d)).min(distance(c, a, b)).min(distance(d, a, b)),
    }
}

fn first_substep(touches: impl Fn(f64) -> bool) -> Option<f64> {
    (0..=SUBSTEPS).map(|step| f64::from(step) / f64::from(SUBSTEPS)).find(|&time| touches(time))
}

fn point(reach: f64) -> impl Strategy<Value = DVec2> {
    (-reach..reach, -reach..reach).prop_map(DVec2::from)
}

/// Any direction, and any speed from 1 to 100,000 with each power of ten as likely.
fn velocity() -> impl Strategy<Value = DVec2> {
    (0.0..std::f64::consts::TAU, 0.0..=5.0).prop_map(|(angle, power)| DVec2::from_angle(angle) * libm::exp10(power))
}

fn pose() -> impl Strategy<Value = Pose> {
    (0.0..360.0, 0.25..4.0, -60.0..60.0, -60.0..60.0).prop_map(|(rotation, scale, skew_x, skew_y)| Pose {
        position: DVec2::ZERO,
        rotation,
        scale,
        skew_x,
        skew_y,
    })
}

#[test]
fn a_fast_point_meets_a_wall_halfway_through_a_step() {
    let ball = Ball { position: DVec2::ZERO, velocity: DVec2::X * 3000.0, radius: 0.0 };
    let wall = Segment::new(DVec2::new(25.0, -9.0), DVec2::new(25.0, 9.0), 0.0);
    assert!((ball.contact(1.0 / 60.0, wall).unwrap().time - 0.5).abs() < 1e-12);
}

#[test]
fn a_corner_sends_a_ball_straight_back() {
    let mut ball = Ball { position: DVec2::splat(15.0), velocity: DVec2::splat(-30.0), radius: 5.0 };
    ball.travel(1.0, &edges_of(FIELD));
    assert!(ball.position.distance(DVec2::splat(25.0)) < 1e-9);
    assert!(ball.velocity == DVec2::splat(30.0));
}

#[test]
fn a_wedged_ball_ends_its_step_with_its_speed() {
    let walls = [-5.0, 5.0].map(|x| Segment::new(DVec2::new(x, -99.0), DVec2::new(x, 99.0), 0.0));
    let mut ball = Ball { position: DVec2::ZERO, velocity: DVec2::new(300.0, 400.0), radius: 5.0 };
    ball.travel(0.25, &walls);
    assert_eq!((ball.position.x, ball.velocity.length()), (0.0, 500.0));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_circle_misses_no_contact(a in point(60.0), b in point(60.0), radius in 0.0..20.0, velocity in velocity(), dt in 0.0..0.25, share in 0.0..1.0) {
        // The path leads past the origin, so that fast balls hit as often as slow ones.
        let ball = Ball { position: -velocity * dt * share, velocity, radius };
        let at = |time: f64| ball.position + velocity * dt * time;
        prop_assume!(distance(at(0.0), a, b) > radius + 1.0);
        let contact = ball.contact(dt, Segment::new(a, b, 1.0));
        if let Some(first) = first_substep(|time| distance_between(at(0.0), at(time), a, b) <= radius + 1.0) {
prop_assert!(contact.is_some_and(|contact| (contact.time - first).abs() <= 1.0 / f64::from(SUBSTEPS)));
        } else {
prop_assert!(contact.is_none());
        }
    }

    #[test]
    fn a_ball_stays_on_its_side_with_its_speed(start in (0.0..=1.0, 0.0..=1.0), touching: bool, slant in -100.0..100.0, velocity in velocity(), dt in 0.0..0.25) {
        let wall = Segment::new(DVec2::new(640.0 + slant, 0.0), DVec2::new(640.0 - slant, FIELD.y), 1.0);
        let position = 5.0 + DVec2::new(if touching { 0.0 } else { start.0 * 500.0 }, start.1 * 710.0);
        let mut ball = Ball { position, velocity, radius: 5.0 };
        for _ in 0..10 {
            ball.travel(dt, &[&edges_of(FIELD)[..], &[wall]].concat());
prop_assert!(ball.position.min_element() > 4.999);
prop_assert!(ball.position.y < 715.001);
prop_assert!((wall.b - wall.a).perp_dot(ball.position - wall.a) > 0.0);
prop_assert!(distance(ball.position, wall.a, wall.b) > 5.999);
prop_assert!((ball.velocity.length() / velocity.length() - 1.0).abs() < 1e-9);
        }
    }

    #[test]
    fn a_polygon_misses_no_contact(
        poses in (pose(), pose()),
        ends in (point(150.0), point(150.0)),
        circle in proptest::option::of((0.5..30.0, velocity())),
        velocity in velocity(),
        (dt, share) in (0.0..0.25, 0.0..1.0),
    ) {
        let shape = Polygon::new([(0.0, -26.0), (17.0, 22.0), (0.0, 12.0), (-17.0, 22.0)].map(DVec2::from));
        let from = Pose { position: -velocity * dt * share, ..poses.0 };
        let to = Pose { position: from.position + velocity * dt, ..poses.1 };
        let (obstacle, motion) = match circle {
            Some((radius, velocity)) => (Segment::circle(ends.0 / 3.0 - velocity * dt * share, radius), velocity * dt),
            None => (Segment::new(ends.0, ends.1, 0.0), DVec2::ZERO),
        };
        let gap = |time: f64| {
            let (corners, obstacle) = (shape.at(from.lerp(to, time)).collect::<Vec<_>>(), obstacle.shifted(motion * time));
            let gaps = (0..4).map(|n| distance_between(corners[n], corners[(n + 1) % 4], obstacle.a, obstacle.b));
            gaps.fold(f64::INFINITY, f64::min) - obstacle.radius
        };
        let contact = Sweep::new(&shape, from, to).contact(obstacle, motion);
        if let Some(first) = first_substep(|time| gap(time) <= 0.0) {
prop_assert!(contact.is_some_and(|time| time <= first));
        }
        if let Some(time) = contact {
            prop_assert!(gap(time) <= TOUCH + 1e-9 || (time == 0.0 && shape.contains(from, obstacle.a)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_broad_phase_changes_no_bit(
        corners in proptest::collection::vec(point(300.0), 2..80),
        (position, velocity, radius) in (point(300.0), velocity(), 1.0..40.0),
        poses in (pose(), pose()),
    ) {
        // Whole numbers and shared corners make contacts that tie, which the order of walls decides.
        let segments: Vec<_> = corners.windows(2).map(|ends| Segment::new(ends[0].round(), ends[1].round(), 1.5)).collect();
        let walls = Walls::new(segments.clone());
        let [mut with_tree, mut with_all] = [Ball { position, velocity, radius }; 2];
        for _ in 0..10 {
            with_tree.travel_among(0.02, &walls);
            with_all.travel(0.02, &segments);
            prop_assert_eq!(with_tree, with_all);
        }

        let shape = Polygon::new([(0.0, -6.0), (4.0, 5.0), (-4.0, 5.0)].map(DVec2::from));
        let sweep = Sweep::new(&shape, Pose { position, ..poses.0 }, Pose { position: position + velocity * 0.02, ..poses.1 });
        let of_all = segments.iter().filter_map(|&wall| sweep.contact(wall, DVec2::ZERO)).min_by(f64::total_cmp);
        prop_assert_eq!(sweep.wall_contact(&walls).map(|(time, _)| time), of_all);
    }
}
