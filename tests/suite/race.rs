//! The race, courses and ships, headless.

use crate::support::*;

/// Right held for 84 steps finishes it: 520 units less the 16 that a dock forgives.
pub const STRAIGHT: &str = "start = { at = [100, 400] }\ndocks = [{ at = [300, 400] }, { at = [619, 400] }]\n";
const COURSES: [&str; 6] = ["steering", "rotation", "scale", "skew", "balls", "finale"];

fn straight(args: &str, keys: &str) -> (Vec<Row>, String) {
    let sandbox = Sandbox::new();
    let rows =
        sandbox.write("own.toml", STRAIGHT).play(&format!("race --course own.toml --record run.replay {args}"), keys);
    assert!(!sandbox.path("data").exists(), "a headless run must leave records alone");
    (rows, sandbox.ok("replay run.replay --verify"))
}

#[test]
fn the_autopilots_keys_finish_every_course_as_its_replay_does() {
    for name in COURSES {
        let (sandbox, assets) = (Sandbox::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/assets/courses"));
        let course = std::fs::read_to_string(format!("{assets}/{name}.toml")).unwrap();
        sandbox.write("copy.toml", course).ok("autopilot copy.toml --keys plan.txt");
        sandbox.play(&format!("race --course {name} --seconds 46 --record run.replay"), &sandbox.read("plan.txt"));
        let result = sandbox.ok("replay run.replay --verify");
        assert!(result.contains("\nfinished "), "{name}: {result}");
        assert_eq!(result, sandbox.ok("replay copy.replay --verify"), "{name}");
    }
}

#[test]
fn a_race_ignores_the_options_and_starts_at_the_first_input() {
    let (rows, result) =
        straight("--timing per-frame --tick-rate 7 --speed 5 --max-delta 1 --frames 144", "2.3 down Right");
    assert!(rows.iter().all(|row| row.timing == "locked"));
    assert!(result.starts_with("steps 84\n"), "{result}");
    assert!(result.ends_with("finished 1.400\n"), "{result}");
}

#[test]
fn a_slip_of_the_finger_does_not_leave_a_race_even_in_a_pause() {
    let slips = ["1", "3", "4", "Tab", "T", "F", "L", "K"].map(|key| (1.5, key));
    let (rows, result) = straight("", &format!("1 down Right\n{}", taps(&slips)));
    assert!(result.ends_with("finished 1.400\n"));
    assert!(rows.iter().all(|row| row.frame_ms < 17.0));

    let (rows, result) = straight("", &format!("1 down Right\n2 up Right\n{}", taps(&[(1.5, "Escape"), (3.0, "1")])));
    assert!(result.starts_with("steps 30\n"), "{result}");
    assert!(result.ends_with("unfinished\n"), "{result}");
    // The ship starts at 100, and has flown 360 units a second for half a second.
    assert_near(last(&rows).x, 280.0, 1e-6);
}

#[test]
fn a_retry_restarts_the_recording_and_going_on_keeps_it() {
    let keys = "1 down Up\n2 up Up\n3 down Right\n".to_owned() + &taps(&[(2.5, "Backspace"), (6.0, "Tab")]);
    let (rows, result) = straight("", &keys);
    assert_eq!((at(&rows, 2.5).x, at(&rows, 2.5).y), (100.0, 400.0));
    assert!(result.ends_with("finished 1.400\n"), "{result}");
}

#[test]
fn the_help_pauses_a_run_and_a_new_run_closes_the_help() {
    assert!(straight("", "1 down Right\n1.5 down F1").1.starts_with("steps 30\n"));
    // With the help closed, Escape goes to the run and pauses it.
    assert!(straight("", "0 down F1\n1 down Right\n1.5 down Escape").1.starts_with("steps 30\n"));
}

#[test]
fn a_tap_during_a_pause_does_not_start_the_next_run() {
    let keys = taps(&[(1.0, "Up"), (2.0, "P"), (3.0, "Left"), (4.0, "Backspace")]);
    assert!(straight("", &keys).1.starts_with("steps 0\n"));
}

#[test]
fn enter_goes_on_after_a_medal_and_otherwise_tries_again() {
    // The run takes 1.4 s.
    for (bronze, stays) in [(1.3, true), (1.5, false)] {
        let sandbox = Sandbox::new();
        sandbox.write(
            "own.toml",
            format!("rules = 2\nmedals = {{ gold = 1, silver = 1.1, bronze = {bronze} }}\n{STRAIGHT}"),
        );
        let rows = sandbox.play("race --course own.toml --seconds 5", "1 down Right\n3 up Right\n4 down Enter\n");
        assert!(at(&rows, 3.9).x == 619.0);
        assert!(last(&rows).x != 619.0);
        assert_eq!((last(&rows).x, last(&rows).y) == (rows[0].x, rows[0].y), stays);
    }
}

#[test]
fn j_watches_the_finished_run() {
    let (rows, _) = straight("", &("1 down Right\n3 up Right\n".to_owned() + &taps(&[(4.0, "J"), (5.0, "Enter")])));
    assert_near(at(&rows, 4.5).x, 280.0, 6.1);
    assert_eq!(last(&rows).x, 619.0);
}

#[test]
fn a_wrong_course_names_the_place_and_the_cause() {
    for (line, words) in [
        ("docks = [{ at = [9, 9], spin = 3 }]", "unknown field `spin`"),
        ("docks = [{ at = [9, 9], scale = 5 }]", "dock 1 is out of reach: its scale"),
        ("docks = [{ at = [9, 9] }, { at = [9, 9], skew_y = -61 }]", "dock 2 is out of reach: its skew_y"),
        ("docks = [{ at = [1300, 9] }]", "outside the field"),
        ("docks = [{ at = [9, nan] }]", "not a finite number"),
        ("docks = [{ at = [9, 9, 9] }]", "two numbers"),
        ("docks = []", "at least one dock"),
        ("docks = [{ at = [500, 500] }]\nwalls = [[[499, 499], [501, 501]]]", "dock 1 is inside a wall"),
        ("balls = [{ at = [1, 1], velocity = [1, 1] }]\ndocks = [{ at = [9, 9] }]", "ball 1 is not wholly inside"),
    ] {
        let course = format!("start = {{ at = [100, 100] }}\n{line}\n");
        Sandbox::new().write("bad.toml", course).fails(
            "race --headless --course bad.toml",
            1,
            &["bad.toml: line 2", words],
        );
    }
    Sandbox::new().write("big.toml", "#".repeat(1_000_001)).fails(
        "race --headless --course big.toml",
        1,
        &["big.toml", "1 MB"],
    );
    Sandbox::new().fails("race --headless --course nope", 1, &["nope", "steering, rotation"]);
}

#[test]
fn a_ship_file_changes_the_ship_however_it_was_saved() {
    let sandbox = Sandbox::new();
    sandbox.write("box.toml", "\u{feff}points = [\r\n[-50, -50.0], [50, -50], [50, 50], [-50, 50]]\r\n");
    sandbox.ok("fly --headless --seconds 0 --ship box.toml --screenshot shot.png");
    // 100 units a side, less the outline.
    assert_eq!(Picture::open(&sandbox.path("shot.png")).find(SHIP).len(), 98 * 98);
    sandbox.write("thin.toml", "\npoints = [[0, 0], [1, 1]]").fails(
        "--headless --ship thin.toml",
        1,
        &["thin.toml: line 2", "three points"],
    );
}

#[test]
fn a_tap_never_leaks_into_the_next_scene() {
    let rows = Sandbox::new().play("--tick-rate 1 --seconds 2", &taps(&[(0.2, "Right"), (0.4, "2")]));
    // This is where the file of the course `runway` puts the start.
    assert_eq!((last(&rows).x, last(&rows).y), (420.0, 1226.0));
}

#[test]
fn a_key_held_through_a_retry_starts_nothing_until_it_is_pressed_again() {
    let (rows, _) = straight("", "1 down Right\n1.5 down Backspace\n3 up Right\n3 down Right");
    assert_eq!([2.9, 9.0].map(|time| at(&rows, time).x), [100.0, 619.0]);
}

#[test]
fn what_cannot_be_made_quick_is_refused() {
    let docks = format!("start = {{ at = [9, 9] }}\ndocks = [{}]", "{ at = [99, 9] },".repeat(5001));
    // The ball is as high as the field, and its box takes in 1,998 pieces of wall that it never touches.
    let ball = "{ at = [640, 360], velocity = [0, 99], radius = 360 },";
    let wedged = format!("{STRAIGHT}walls = [[{}]]\nballs = [{ball}{ball}]", "[290, 10], [295, 15],".repeat(999));
    for (course, words) in [(docks, ["line 2", "dock 5001 is too many"]), (wedged, ["line 4", "is wedged"])] {
        Sandbox::new().write("bad.toml", course).fails("race --headless --course bad.toml", 1, &words);
    }
}

#[test]
fn a_course_from_an_old_windows_editor_keeps_its_letters() {
    let sandbox = Sandbox::new();
    sandbox.write("own.toml", [b"name = 'Gr\xfc\xdfe'\n", STRAIGHT.as_bytes()].concat());
    sandbox.ok("race --headless --seconds 0 --course own.toml --record run");
    assert!(sandbox.read("run").contains("\"name\":\"Grüße\""));
}

#[test]
fn a_wrong_course_of_rules_2_names_the_place_and_the_cause() {
    const GATE: &str = "gates = [[[9, 9], [9, 99]]]";
    for (first_line, line, words) in [
        ("rules = 2", "gates = [[[5, 5], [5, 5]]]", "gate 1 has no length"),
        ("rules = 2", "gates = [[[5, 5]]]", "gate 1 needs two points"),
        ("rules = 2", "gates = [[[-50, 5], [-50, 50]]]", "gate 1 is out of reach"),
        (
            "blocks = [[[0, 0], [900, 0], [0, 700]]]",
            "start = { at = [100, 100] }\nrules = 2",
            "the start is buried in rock",
        ),
        (GATE, "rules = 4\nlasers = 1", "get a newer deltaship"),
        ("", GATE, "`gates` needs `rules = 2`"),
        (
            "rules = 2",
            &format!("spinners = [{{ at = [9, 9], length = 900, speed = 900 }}]\n{GATE}"),
            "spinner 1 moves faster than 5000",
        ),
        (
            "rules = 2",
            &format!("sliders = [{{ wall = [[1, 1], [9, 9]], by = [9, 9], period = 0 }}]\n{GATE}"),
            "slider 1 needs a period",
        ),
        ("rules = 2", &format!("medals = {{ gold = 9, silver = 8, bronze = 7 }}\n{GATE}"), "rise from gold to bronze"),
        ("rules = 2", "docks = [{ at = [9, 9], after_gate = 1 }]", "dock 1 needs an `after_gate` from 0 to 0"),
    ] {
        let start = if line.contains("start") { "" } else { "start = { at = [100, 100] }" };
        let course = format!("{first_line}\n{line}\n{start}\n");
        Sandbox::new().write("bad.toml", course).fails(
            "race --headless --course bad.toml",
            1,
            &["bad.toml: line 2", words],
        );
    }
}

#[test]
fn a_friends_replay_brings_its_course_and_is_written_in_the_newest_format() {
    let sandbox = Sandbox::new();
    sandbox.write("own.toml", STRAIGHT).play("race --course own.toml --record friend.replay", "0 down Right");
    assert!(sandbox.read("friend.replay").starts_with("deltaship replay 4\n"));
    for option in ["--ghost", "--course"] {
        assert_eq!(last(&sandbox.play(&format!("race {option} friend.replay"), "0 down Right")).x, 619.0);
    }
    sandbox.play("race --record unfinished.replay", "");
    sandbox.fails("race --headless --ghost unfinished.replay", 1, &["unfinished.replay", "not finished"]);
}
