use super::*;
use crate::geometry::{Polygon, Walls};
use crate::world::{Dock, Rules};

fn square() -> Polygon {
    Polygon::new([(-10.0, -10.0), (10.0, -10.0), (10.0, 10.0), (-10.0, 10.0)].map(DVec2::from))
}

fn at(x: f64) -> Pose {
    Pose::at(DVec2::new(x, 300.0))
}

/// A square ship at x = 100, which flies 6 units a step, and docks at 200 and 600.
fn race(walls: Vec<Segment>, balls: Vec<Ball>) -> Race {
    let docks = [200.0, 600.0].map(|x| Dock { pose: at(x), via: Vec::new() }).into();
    let (name, hint, source) = Default::default();
    let walls = Arc::new(Walls::new(walls));
    let ball_bounds = Arc::new(walls.with_field_edges());
    Race::new(Arc::new(Course {
        rules: Rules::V1,
        ball_bounds,
        name,
        hint,
        shape: square(),
        start: at(100.0),
        docks,
        walls,
        balls,
        source,
    }))
}

fn run(race: &mut Race, buttons: Buttons, steps: u32) -> Vec<WorldEvent> {
    let mut events = Vec::new();
    for _ in 0..steps {
        race.step(buttons, &mut events);
    }
    events
}

#[test]
fn a_dock_allows_sixteen_units_and_about_fourteen_degrees_at_any_size() {
    for scale in [0.25, 1.0, 4.0] {
        let docks =
            |x, rotation| Fit::of(&square(), Pose { rotation, scale, ..at(x) }, Pose { scale, ..at(0.0) }).docks();
        // A chord of a quarter of the radius spans 2 asin(1/8) = 14.36°.
        assert_eq!(
            [docks(16.0, 14.3), docks(0.0, 345.7), docks(16.1, 0.0), docks(0.0, 14.4)],
            [true, true, false, false]
        );
    }
}

#[test]
fn the_clock_runs_from_the_first_input_to_the_last_dock() {
    let mut race = race(vec![], vec![]);
    run(&mut race, Buttons::FINE, 50);
    assert_eq!(race.time(), Duration::ZERO);
    let events = run(&mut race, Buttons::RIGHT, 200);
    // 484 units take 81 steps.
    assert_eq!((race.is_finished(), race.time()), (true, Duration::from_millis(1350)));
    assert!(matches!(
        events[..],
        [WorldEvent::Docked { dock: 0, .. }, WorldEvent::Docked { dock: 1, .. }, WorldEvent::Finished { .. }]
    ));
}

#[test]
fn a_wall_puts_the_ship_back_and_costs_two_seconds() {
    let mut race = race(vec![Segment::new(DVec2::new(400.0, 0.0), DVec2::new(400.0, 720.0), 1.0)], vec![]);
    run(&mut race, Buttons::RIGHT, 48);
    assert_eq!(race.crashes, 0);
    let [WorldEvent::Crashed { at: touch }] = run(&mut race, Buttons::RIGHT, 1)[..] else { panic!("no crash") };
    assert!((touch.x - 389.0).abs() < 0.02);
    assert_eq!((race.ship.pose, race.time()), (at(200.0), PENALTY + TICK_RATE.time_of(49)));
}

#[test]
fn the_shield_keeps_balls_off_for_a_second() {
    let mut race = race(vec![], vec![Ball { position: at(100.0).position, velocity: DVec2::ZERO, radius: 30.0 }]);
    let crashes = [1, 60, 1].map(|steps| {
        run(&mut race, Buttons::CLOCKWISE, steps);
        race.crashes
    });
    assert_eq!(crashes, [1, 1, 2]);
}

#[test]
fn medals_follow_from_the_par_time() {
    let medal = |seconds| Medal::for_time(Duration::from_secs(seconds), Duration::from_secs(21));
    assert_eq!([29, 30, 55, 56].map(medal), [Some(Medal::Gold), Some(Medal::Silver), Some(Medal::Bronze), None]);
}
