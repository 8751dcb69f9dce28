use super::*;
use crate::files::course;
use crate::geometry::Polygon;
use crate::seeded;
use proptest::prelude::*;

fn square() -> Polygon {
    Polygon::new([(-10.0, -10.0), (10.0, -10.0), (10.0, 10.0), (-10.0, 10.0)].map(DVec2::from))
}

fn at(x: f64) -> Pose {
    Pose::at(DVec2::new(x, 300.0))
}

/// With a square ship, 20 units a side.
fn race_on(text: &str) -> Race {
    Race::new(Arc::new(course::parse(std::path::Path::new("test.toml"), text, square()).unwrap()))
}

/// From x = 100, at 6 units a step, to docks at 200 and 600.
fn race(more: &str) -> Race {
    race_on(&format!("start = {{ at = [100, 300] }}\ndocks = [{{ at = [200, 300] }}, {{ at = [600, 300] }}]\n{more}"))
}

/// From x = 100, at 1.5 units a step.
fn race_2(more: &str) -> Race {
    race_on(&format!("rules = 2\nstart = {{ at = [100, 300] }}\n{more}"))
}

fn run(race: &mut Race, buttons: Buttons, steps: u32) -> Vec<WorldEvent> {
    let mut events = Vec::new();
    for _ in 0..steps {
        race.step(buttons, &mut events);
    }
    events
}

#[test]
fn the_ship_stops_at_the_edge_of_its_course_and_not_of_the_window() {
    let course = Course::clone(&race_2("gates = [[[9, 9], [9, 19]]]").course);
    let mut race = Race::new(Arc::new(Course { size: DVec2::new(3000.0, 400.0), ..course }));
    run(&mut race, Buttons::RIGHT | Buttons::DOWN, 3000);
    assert_eq!(race.ship.pose.position, DVec2::new(3000.0, 400.0));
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
    let mut race = race("");
    run(&mut race, Buttons::FINE, 50);
    assert_eq!(race.time(), Duration::ZERO);
    let events = run(&mut race, Buttons::RIGHT, 200);
    // 484 units take 81 steps.
    assert_eq!((race.is_finished(), race.time()), (true, Duration::from_millis(1350)));
    assert!(matches!(
        events[..],
        [
            WorldEvent::ReachedTarget { earlier_targets: 0, .. },
            WorldEvent::ReachedTarget { earlier_targets: 1, .. },
            WorldEvent::Finished { .. }
        ]
    ));
}

#[test]
fn a_wall_puts_the_ship_back_and_costs_two_seconds() {
    let mut race = race("walls = [[[400.5, 0], [400.5, 720]]]");
    run(&mut race, Buttons::RIGHT, 48);
    assert_eq!(race.crashes, 0);
    let [WorldEvent::Crashed { at: touch }] = run(&mut race, Buttons::RIGHT, 1)[..] else { panic!("no crash") };
    assert!((touch.x - 389.0).abs() < 0.02);
    assert_eq!((race.ship.pose, race.time()), (at(200.0), Duration::from_nanos(2_816_666_667)));
}

#[test]
fn the_shield_keeps_balls_off_for_a_second() {
    let mut race = race("balls = [{ at = [100, 300], velocity = [0, 0], radius = 30 }]");
    let crashes = [1, 60, 1].map(|steps| {
        run(&mut race, Buttons::CLOCKWISE, steps);
        race.crashes
    });
    assert_eq!(crashes, [1, 1, 2]);
}

#[test]
fn medals_follow_from_the_par_time() {
    let medals = MedalTimes::of(&race("").course, Some(Duration::from_secs(21)));
    let medal = |millis| medals.earned_by(Duration::from_millis(millis));
    let expected =
        [Some(Medal::Ace), Some(Medal::Gold), Some(Medal::Gold), Some(Medal::Silver), Some(Medal::Bronze), None];
    assert_eq!([22_050, 22_051, 29_000, 30_000, 55_000, 56_000].map(medal), expected);
    let next = |seconds: Option<u64>| medals.next_after(seconds.map(Duration::from_secs)).map(|(medal, _)| medal);
    assert_eq!(
        [None, Some(55), Some(29), Some(22)].map(next),
        [Some(Medal::Bronze), Some(Medal::Silver), Some(Medal::Ace), None]
    );
}

#[test]
fn under_rules_2_the_speed_is_360_times_the_root_of_the_scale() {
    for (scale, distance) in [(1.0, 360.0), (2.25, 540.0), (4.0, 720.0)] {
        let mut race =
            race_on(&format!("rules = 2\nstart = {{ at = [100, 300], scale = {scale} }}\ngates = [[[9, 9], [9, 19]]]"));
        run(&mut race, Buttons::RIGHT, 240);
        assert!((race.ship.pose.position.x - 100.0 - distance).abs() < 1e-9);
        assert!(race.time() == Duration::from_secs(1));
    }
}

#[test]
fn any_part_of_the_ship_passes_a_gate_and_a_crash_returns_to_it() {
    // Only the square's lower edge, at y = 310, reaches the first gate.
    let mut race = race_2(
        "gates = [[[201, 309], [201, 400]], [[900, 0], [900, 720]]]\nblocks = [[[301, 0], [400, 0], [301, 720]]]",
    );
    run(&mut race, Buttons::RIGHT, 128);
    assert_eq!((race.crashes, race.splits.as_slice()), (1, &[race.course.tick_rate().time_of(61)][..]));
    assert!((race.ship.pose.position.x - 191.0).abs() < 0.02);
}

#[test]
fn gates_count_in_order_unless_the_order_is_any() {
    let gates = "gates = [[[400, 0], [400, 720]], [[200, 0], [200, 720]], [[200.5, 0], [200.5, 720]]]";
    let passed = |order: &str| {
        let mut race = race_2(&format!("{order}\n{gates}"));
        [61, 200].map(|steps| {
            run(&mut race, Buttons::RIGHT, steps);
            race.splits.len()
        })
    };
    assert_eq!([passed(""), passed("order = 'any'")], [[0, 1], [2, 3]]);
}

#[test]
fn a_dock_may_come_between_gates() {
    let race = race_2(
        "gates = [[[1, 0], [1, 9]], [[2, 0], [2, 9]]]\ndocks = [{ at = [4, 9] }, { at = [3, 9], after_gate = 1 }]",
    );
    assert_eq!(race.course.targets.iter().map(|target| target.centre().x).collect::<Vec<_>>(), [1.0, 3.0, 2.0, 4.0]);
}

#[test]
fn the_shield_keeps_a_moving_wall_off_for_a_second() {
    let mut race = race_2("gates = [[[9, 9], [9, 19]]]\nspinners = [{ at = [100, 300], length = 90, speed = 90 }]");
    let crashes = [1, 240, 1].map(|steps| {
        run(&mut race, Buttons::CLOCKWISE, steps);
        race.crashes
    });
    assert_eq!(crashes, [1, 1, 2]);
}

/// Whether the line from `a` to `b` cuts the ship's outline, by solving for each crossing point.
fn cuts(ship: Pose, a: DVec2, b: DVec2) -> bool {
    let corners: Vec<_> = square().at(ship).collect();
    (0..4).any(|side| {
        let (c, d) = (corners[side], corners[(side + 1) % 4]);
        let shares = [(c - a).perp_dot(d - c), (c - a).perp_dot(b - a)].map(|share| share / (b - a).perp_dot(d - c));
        shares.iter().all(|share| (0.0..=1.0).contains(share))
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_gate_and_no_moving_wall_is_ever_missed(
        (scale, bits) in (0.25..4.0, 0u16..4096),
        (x, y, across, down) in (20.0..180.0, 220.0..380.0, 2.0..60.0, -60.0..60.0),
        (speed, angle, spins) in (-1.0..1.0_f64, 0.0..1.0_f64, any::<bool>()),
    ) {
        // Both kinds of wall are up to the fastest that is legal, which is 21 units a step.
        let (gate, far_gate) = ([[x, y], [x + across, y + down]], [[1270, 700], [1280, 700]]);
        let mover = match spins {
            true => format!("spinners = [{{ at = [{}, 300], length = 800, speed = {}, angle = {} }}]", x + 300.0, speed * 716.0, angle * 360.0),
            false => format!("sliders = [{{ wall = [[-200, {y}], [-200, {}]], by = [600, 0], period = {}, phase = {angle} }}]", y + across, 0.38 + speed.abs()),
        };
        let mut race = race_on(&format!("rules = 2\nstart = {{ at = [100, 300], scale = {scale} }}\ngates = [{gate:?}, {far_gate:?}]\n{mover}"));
        let buttons = Buttons::from_bits(bits) | Buttons::SKEW_Y_UP;
        while race.steps < 120 && race.crashes == 0 {
            let (mut ship, step) = (race.ship, race.steps as f64);
            ship.step(buttons, race.speed(), race.course.size, race.course.tick_rate().length_of(race.steps));
            race.step(buttons, &mut Vec::new());
            let moments = || (0..=100).map(|part| f64::from(part) / 100.0);
            let hit_at = moments().find(|&time| {
                let wall = race.course.movers[0].at((step + time) / 240.0);
                cuts(ship.drawn(time), wall.a, wall.b)
            });
            prop_assert!(hit_at.is_none() || race.crashes == 1);
            let crossed = moments().any(|time| cuts(ship.drawn(time), gate[0].into(), gate[1].into()));
            prop_assert!(!crossed || race.crashes == 1 || race.splits.len() == 1);
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    /// The gate lies along a wall, so that a ship often touches both at once.
    #[test]
    fn the_place_that_a_crash_leads_back_to_is_always_clear(
        gap in -0.02..0.02_f64,
        flight in proptest::collection::vec((0u16..4096, 1u32..80), 1..12),
    ) {
        let gate = 198.5 - gap;
        let mut race = race_2(&format!(
            "walls = [[[200, 0], [200, 720]]]\ngates = [[[{gate}, 0], [{gate}, 720]], [[9, 9], [9, 19]]]"
        ));
        for (bits, steps) in flight {
            let buttons = Buttons::from_bits(bits).without(Buttons::LEFT) | Buttons::RIGHT;
            for _ in 0..steps {
                let crashes = race.crashes;
                race.step(buttons, &mut Vec::new());
                if race.crashes > crashes {
                    run(&mut race, Buttons::NONE, 3);
                    prop_assert_eq!(race.crashes, crashes + 1);
                }
            }
        }
    }
}
