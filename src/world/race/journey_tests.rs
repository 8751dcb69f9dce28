//! What `rules = 3` adds, and the guide.

use super::*;
use crate::files::{course, ship};
use crate::geometry::Bounds;
use crate::seeded;
use crate::world::pilot::trials::Trials;
use crate::world::pilot::{Skill, beam};
use proptest::prelude::*;
use std::path::Path;

fn parsed(text: &str) -> anyhow::Result<Course> {
    course::parse(Path::new("c.toml"), text, ship::built_in().unwrap())
}

/// From [1000, 1000], with a gate far to the right. `more` starts on line 5.
fn text_of(start: &str, more: &str) -> String {
    format!(
        "rules = 3\nsize = [9000, 2000]\nstart = {{ at = [1000, 1000], {start} }}\ngates = [[[8000, 0], [8000, 2000]]]\n{more}"
    )
}

fn journey(start: &str, more: &str) -> Race {
    Race::new(Arc::new(parsed(&text_of(start, more)).unwrap()))
}

fn wind(push: &str) -> String {
    format!("{{ area = [[0, 0], [9000, 0], [9000, 2000], [0, 2000]], push = {push} }}")
}

fn hold(race: &mut Race, buttons: Buttons, steps: u32) {
    for _ in 0..steps {
        race.step(buttons, &mut Vec::new());
    }
}

#[test]
fn the_ship_is_a_sail() {
    // It is 48 units long and 32 wide at scale 1. Leaned by 60° and turned back along the wind, it is 15 wide.
    for (start, pushes, expected) in [
        ("scale = 2.25", &["[200, 0]"][..], [540.0 + 216.0, 0.0]),
        ("scale = 4, rotation = 90", &["[-300, 0]"], [336.0, 0.0]),
        ("scale = 4", &["[0, 100]"], [720.0, 128.0]),
        ("scale = 1", &["[100, 0]", "[50, 0]", "[0, -100]"], [360.0 + 72.0, -32.0]),
    ] {
        let winds: Vec<_> = pushes.iter().map(|push| wind(push)).collect();
        let mut race = journey(start, &format!("winds = [{}]", winds.join(", ")));
        hold(&mut race, Buttons::RIGHT, 240);
        let flown = race.ship.pose.position - 1000.0;
        assert!(flown.distance(expected.into()) < 1e-6, "{start}: {flown}");
    }
}

#[test]
fn a_wind_blows_only_while_the_ships_centre_is_in_it() {
    let mut race =
        journey("scale = 4", "winds = [{ area = [[0, 0], [9000, 0], [9000, 999], [0, 999]], push = [500, 0] }]");
    hold(&mut race, Buttons::RIGHT, 240);
    assert!((race.ship.pose.position.x - 1720.0).abs() < 1e-6);
}

const PANE: &str = "glass = [{ wall = [[1300, 0], [1300, 2000]], scale = 3 }]\n";

#[test]
fn glass_lets_a_ship_of_its_scale_through_and_crashes_a_smaller_one() {
    for (scale, crashes) in [(3.0, 0), (2.99, 1)] {
        let mut race = journey(&format!("scale = {scale}"), PANE);
        hold(&mut race, Buttons::RIGHT, 150);
        assert_eq!((race.crashes, race.broken_panes.has(0)), (crashes, crashes == 0));
    }
}

#[test]
fn a_crash_does_not_mend_glass_and_a_retry_does() {
    let mut race = journey("scale = 3", &format!("{PANE}walls = [[[1600, 0], [1600, 2000]]]"));
    hold(&mut race, Buttons::RIGHT, 220);
    hold(&mut race, Buttons::SHRINK, 240);
    hold(&mut race, Buttons::RIGHT, 240);
    assert!(race.crashes == 1);
    assert!(race.ship.pose.position.x > 1400.0);
    assert!(!Race::new(race.course.clone()).broken_panes.has(0));
}

#[test]
fn after_a_crash_the_wind_waits_for_a_key_and_comes_back_over_a_second() {
    let mut race =
        journey("scale = 1", &format!("winds = [{}]\nwalls = [[[0, 1100], [9000, 1100]]]", wind("[0, 1000]")));
    hold(&mut race, Buttons::LEFT | Buttons::RIGHT, 1);
    hold(&mut race, Buttons::NONE, 2400);
    assert_eq!((race.crashes, race.ship.pose.position), (1, DVec2::splat(1000.0)));
    hold(&mut race, Buttons::UP, 120);
    assert_eq!(race.drift().y, 160.0);
    hold(&mut race, Buttons::UP, 120);
    assert_eq!(race.drift().y, 320.0);
}

#[test]
fn a_gate_on_a_pane_is_no_place_to_crash_for_ever() {
    let text = text_of("scale = 1", PANE).replace("gates = [", "gates = [[[1295.995, 0], [1295.995, 2000]], ");
    let mut race = Race::new(Arc::new(parsed(&text).unwrap()));
    while race.crashes == 0 {
        hold(&mut race, Buttons::RIGHT, 1);
    }
    hold(&mut race, Buttons::LEFT, 100);
    assert_eq!(race.crashes, 1);
}

#[test]
fn size_glass_and_wind_each_name_another_record() {
    let text = text_of("scale = 1", &format!("{PANE}winds = [{}]", wind("[1, 2]")));
    let fingerprint = |text: &str| parsed(text).unwrap().fingerprint();
    for (old, new) in
        [("size = [9000", "size = [9001"), ("scale = 3", "scale = 2"), ("[1, 2]", "[2, 1]"), ("[[0, 0]", "[[0, 1]")]
    {
        assert_ne!(fingerprint(&text.replace(old, new)), fingerprint(&text));
    }
}

#[test]
fn a_wrong_journey_gets_its_line_and_cause() {
    let with = |more: &str| text_of("scale = 1", more);
    let many = |key: &str, entry: &str, count| with(&format!("{key} = [{}]", format!("{entry},").repeat(count)));
    for (text, line, cause) in [
        (with("").replace("rules = 3", "rules = 2"), 2, "`size` needs `rules = 3`"),
        (with("").replace("rules = 3", ""), 2, "`size` needs `rules = 3`"),
        (with("").replace("[9000, 2000]", "[500001, 2000]"), 2, "from 200 to 500000"),
        (with("").replace("[9000, 2000]", "[9000, -1]"), 2, "from 200 to 500000"),
        (with("").replace("[9000, 2000]", "[7000, 2000]"), 4, "outside the field"),
        (with(&PANE.replace("= 3", "= 4.1")), 5, "pane 1 needs a scale that the ship can have"),
        (with(&PANE.replace("2000", "0")), 5, "has no length"),
        (with(&PANE.replace("1300", "1010")), 3, "inside glass"),
        (with(&PANE.replace(", scale = 3", "")), 5, "missing field `scale`"),
        (with(&format!("winds = [{}]", wind("[0, 0]"))), 5, "wind 1 needs a push above 0"),
        (with(&format!("winds = [{}]", wind("[2001, 0]"))), 5, "at most 2000"),
        (with("winds = [{ area = [[0, 0], [5, 5], [9, 9]], push = [1, 0] }]"), 5, "has no area"),
        (many("winds", &wind("[1, 0]"), 501), 5, "the most is 500"),
        (many("glass", "{ wall = [[9, 0], [9, 9]], scale = 1 }", 1025), 5, "the most is 1024"),
    ] {
        let message = parsed(&text).unwrap_err().to_string();
        assert!(message.starts_with(&format!("c.toml: line {line}: ")), "{message}");
        assert!(message.contains(cause), "{message}");
    }
}

/// The first of many moments of the last step at which the ship's outline is within `slack` of `line`.
fn first_moment_near(ship: Ship, course: &Course, line: Segment, slack: f64) -> Option<u32> {
    let is_near = |pose| course.shape.edges(pose).any(|edge| edge.gap_to(line).length() <= line.radius + slack);
    (0..=400).find(|&moment| is_near(ship.drawn(f64::from(moment) / 400.0)))
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Five of the strongest winds carry a ship up to 200 units in a step, which is further than it is long.
    #[test]
    fn nothing_passes_a_wall_a_pane_or_a_gate_unnoticed(
        (scale, rotation, skew) in (0.25..4.0, 0.0..360.0, -60.0..60.0),
        (angle, winds, buttons) in (-0.5..0.5_f64, 1..6_usize, 0..1_u16 << 12),
        (x, top, length, slant) in (1400.0..1700.0, 700.0..1200.0_f64, 2.0..500.0_f64, -100.0..100.0_f64),
        kind in 0..4,
    ) {
        let ends = format!("[[{x}, {top}], [{}, {}]]", x + slant, top + length);
        let piece = match kind {
            0 => format!("walls = [{ends}]"),
            1 => format!("glass = [{{ wall = {ends}, scale = 4 }}]"),
            2 => format!("glass = [{{ wall = {ends}, scale = 0.25 }}]"),
            _ => String::new(),
        };
        let winds = format!("winds = [{}]\n", vec![wind(&format!("{}", DVec2::from_angle(angle) * 1999.0)); winds].join(","));
        let start = format!("scale = {scale}, rotation = {rotation}, skew_x = {skew}");
        let gates = if kind == 3 { format!("gates = [{ends}, ") } else { "gates = [".into() };
        let mut race = Race::new(Arc::new(parsed(&text_of(&start, &(winds.clone() + &piece)).replace("gates = [", &gates)).unwrap()));
        let mut free = journey(&start, &winds);
        let line = Segment::new(DVec2::new(x, top), DVec2::new(x + slant, top + length), [1.5, 4.0, 4.0, 0.0][kind as usize]);

        while free.steps < 400 && !free.is_finished() && free.ship.pose.position.x < 2200.0 {
            let buttons = Buttons::from_bits(buttons) | Buttons::RIGHT;
            free.step(buttons, &mut Vec::new());
            race.step(buttons, &mut Vec::new());
            if race.crashes > 0 || race.broken_panes.has(0) || !race.splits.is_empty() {
prop_assert!(first_moment_near(free.ship, &free.course, line, 0.5).is_some(), "it noticed nothing that was there");
                prop_assert_eq!(race.crashes > 0, kind == 0 || (kind == 1 && !race.broken_panes.has(0)));
                break;
            }
            let way = Bounds::of([free.ship.previous.position, free.ship.pose.position]).grown(400.0);
            prop_assert!(!way.overlaps(Bounds::of([line.a, line.b])) || first_moment_near(free.ship, &free.course, line, 0.0).is_none());
        }
    }
}

#[test]
fn no_guide_of_a_built_in_course_runs_through_anything() {
    for built_in in &course::BUILT_IN {
        let course = parsed(built_in.course).unwrap();
        for (leg, target) in course.guide().legs.iter().zip(&course.targets) {
            let end = leg.points[leg.points.len() - 1];
            assert!(leg.is_found, "{}", built_in.name);
            assert!(target.line().nearest(end).distance(end) < 1e-6, "{}", built_in.name);
            let is_clear = |stretch: Segment| {
                course.walls.segments().iter().all(|&wall| stretch.gap_to(wall).length() > wall.radius)
            };
            assert!(leg.stretches().all(is_clear), "{}", built_in.name);
        }
    }
}

#[test]
fn a_gate_that_is_walled_in_gets_a_straight_leg_and_no_run() {
    let course = journey("scale = 1", "walls = [[[1500, -9], [1500, 2009]]]").course;
    assert!(!course.guide().legs[0].is_found);
    assert!(beam::best_run(&course, Buttons::NONE).is_none());
}

#[test]
fn pilots_need_no_line_to_get_round_a_block_and_through_glass() {
    let more = "blocks = [[[2000, 300], [2400, 300], [2400, 1900], [2000, 1900]]]\nglass = [{ wall = [[2700, 0], [2700, 2000]], scale = 4 }]";
    let trials = Trials::fly(&journey("scale = 1", more).course, Skill::Novice, 4);
    assert!(trials.quantile(1.0) < Duration::from_secs(22), "{:?}", trials.times);
}

#[test]
fn the_beam_search_grows_at_once_on_an_open_field() {
    let text = text_of("scale = 1", "").replace("8000", "3000");
    let plan = beam::best_run(&Arc::new(parsed(&text).unwrap()), Buttons::NONE).unwrap();
    // Growing takes 2 s and 720 / ln 2 = 1,039 units. The rest, less the ship's reach of 64 to 406, goes at 720.
    assert!((2.77..3.26).contains(&(plan.len() as f64 / 240.0)), "{}", plan.len());
}
