//! Tracks, headless.

use crate::support::*;

const EXAMPLE: &str = include_str!("../formats/v3/track.toml");

/// Dances the example, and starts its first stream this many milliseconds late. Beat 0 is off any frame's start.
fn keys(milliseconds_late: f64) -> String {
    let presses =
        [("Right", 0.0, 0.5), ("Right", 3.0 + milliseconds_late / 1e3, 4.0), ("Up", 4.0, 4.5), ("D", 4.0, 4.5)];
    presses.map(|(key, down, up)| format!("{} down {key}\n{} up {key}\n", 1.011 + down, 1.011 + up)).concat()
}

fn with_example() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("example.toml", EXAMPLE);
    sandbox
}

#[test]
fn a_key_counts_from_the_tick_at_which_it_arrived_at_any_frame_rate() {
    // At 360 units a second, 20, 70 and 140 ms are 7, 25 and 50 units. Perfect is within 12, and good within 40.
    for (late, expected) in [
        (20.0, "perfect 8\ngood 0\ncrashed 0\ncleared S\n"),
        (70.0, "perfect 7\ngood 1\ncrashed 0\ncleared A\n"),
        (-70.0, "perfect 7\ngood 1\ncrashed 0\ncleared A\n"),
        (140.0, "perfect 7\ngood 0\ncrashed 1\ncleared B\n"),
    ] {
        for fps in [24, 60, 144] {
            let sandbox = with_example();
            sandbox.play(&format!("rush --track example.toml --frames {fps} --seconds 8 --record run"), &keys(late));
            let report = sandbox.ok("replay run --verify");
            assert!(report.starts_with("steps 1200\n"), "{late} ms, {fps} fps: {report}");
            assert!(report.ends_with(expected), "{late} ms, {fps} fps: {report}");
        }
    }
}

#[test]
fn a_replay_holds_its_track_and_seeks_and_makes_a_clip() {
    let sandbox = with_example();
    sandbox.play("rush --track example.toml --seconds 8 --record run", &keys(0.0));
    std::fs::remove_file(sandbox.path("example.toml")).unwrap();
    assert!(sandbox.read("run").starts_with("deltaship replay 4\n"));
    // Six perfect passes at ×1, and two at ×2.
    assert!(sandbox.ok("replay run --verify").contains("\nseconds 5.000\nscore 2000\n"));

    let rows = sandbox.play("replay run --seconds 3", &taps(&[(0.1, "P"), (1.0, "Right"), (2.0, "Left")]));
    assert_near(at(&rows, 1.5).y, 320.0, 1e-6);
    assert_near(at(&rows, 2.5).x, 300.0, 1e-6);
    sandbox.ok("replay run --gif clip.gif --size 160x90");
    assert!(std::fs::read(sandbox.path("clip.gif")).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn a_pilots_dance_comes_out_the_same_from_its_keys_and_from_its_replay() {
    let sandbox = Sandbox::new();
    let flown = sandbox.ok("autopilot rush --track italic --skill practised --seed 3 --record run --keys plan.txt");
    assert_eq!(sandbox.ok("replay run --verify"), flown);
    assert_ne!(sandbox.ok("autopilot rush --track italic --skill practised --seed 4"), flown);
    for fps in [24, 60, 240] {
        sandbox.play(
            &format!("rush --track italic --frames {fps} --seconds 90 --record again"),
            &sandbox.read("plan.txt"),
        );
        assert_eq!(sandbox.ok("replay again --verify"), flown, "{fps} fps");
    }
}

#[test]
fn enter_at_home_starts_the_tutorial_and_skipping_it_leads_to_the_first_track() {
    let sandbox = Sandbox::new();
    let from_home = sandbox.play("--seconds 2", &taps(&[(0.5, "Enter"), (1.0, "Enter")]));
    let by_name = sandbox.play("rush --track First-Light --difficulty easy --seconds 2", "");
    assert_eq!((last(&from_home).x, last(&from_home).y), (last(&by_name).x, last(&by_name).y));
    assert_ne!(last(&from_home).x, 640.0);
}

#[test]
fn a_scripted_pause_is_not_counted_in() {
    let keys = format!("1 down Right\n{}", taps(&[(1.25, "P"), (2.0, "P")]));
    let rows = with_example().play("rush --track example.toml --seconds 2.25", &keys);
    assert_near(last(&rows).x, 300.0 + 0.5 * 360.0, 13.0);
}

#[test]
fn a_wrong_track_or_option_is_refused() {
    let sandbox = with_example();
    sandbox.write("bad.toml", EXAMPLE.replace("\"up\"", "\"jump\""));
    sandbox.fails("rush --headless --track bad.toml", 1, &["bad.toml: line 11", "jump"]);
    sandbox.fails("rush --headless --track corkscrw", 1, &["corkscrw", "corkscrew"]);
    sandbox.fails("race --headless --track tide", 2, &["--track"]);
    sandbox.fails("autopilot bloom --track tide --skill novice", 2, &["--track"]);
    sandbox.fails("rush --headless --track example.toml --record example.toml", 2, &["example.toml"]);
    assert_eq!(sandbox.read("example.toml"), EXAMPLE);
    for offset in [-101, 401] {
        sandbox.fails(&format!("--headless --audio-offset {offset}"), 2, &["-100", "400"]);
    }
}

#[test]
fn a_window_of_any_shape_is_filled() {
    for (size, edge) in [("2560x1080", (3.0, 540.0)), ("800x800", (400.0, 796.0))] {
        let sandbox = Sandbox::new();
        for start in ["rush --track tide", "rush", "race", ""] {
            sandbox.play(&format!("{start} --size {size} --seconds 0.1 --screenshot shot.png"), "");
            assert!(!Picture::open(&sandbox.path("shot.png")).is(edge.0, edge.1, [0; 3]), "{start} at {size}");
        }
    }
}
