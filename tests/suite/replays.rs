//! Recording, verifying and playing.

use crate::support::*;

const FLIGHT: &str =
    "0.2 down Right\n0.3 down D\n1 up Right\n1 down W\n1.5 down Backspace\n1.7 down Down\n2 down Q\n2.5 down Minus\n";

#[test]
fn a_flight_replays_under_every_strategy_at_any_frame_rate() {
    for timing in ["per-frame", "delta", "average", "fixed", "governed", "locked"] {
        let sandbox = Sandbox::new();
        let keys = format!("{FLIGHT}3.5 up Down\n3.5 up D\n3.5 up W\n3.5 up Q\n");
        let flown = sandbox
            .write("frames", "9\n31\n14.5\n".repeat(80))
            .play(&format!("--timing {timing} --frames frames --record run"), &keys);
        let steps: u64 = flown.iter().map(|row| row.steps).sum();
        assert!(sandbox.ok("replay run --verify").starts_with(&format!("steps {steps}\nchecksum ")));
        for fps in [7, 240] {
            let played = sandbox.play(&format!("replay run --frames {fps}"), "");
            let pose = |row: &Row| [row.x, row.y, row.rotation, row.scale, row.skew_x];
            assert_eq!(
                (pose(last(&played)), played.iter().map(|row| row.steps).sum::<u64>()),
                (pose(last(&flown)), steps)
            );
        }
    }
}

#[test]
fn the_swarms_keys_are_recorded() {
    let checksum = |keys: &[(f64, &str)]| {
        let sandbox = Sandbox::new();
        sandbox.play("swarm --balls 50 --seconds 3 --record run", &taps(keys));
        sandbox.ok("replay run --verify")
    };
    let mut results = ["G", "Up", "Down", "A", "Tab", "Enter"].map(|key| checksum(&[(1.5, key)])).to_vec();
    assert_eq!(results[0], checksum(&[]));
    results.sort();
    results.dedup();
    assert_eq!(results.len(), 6);
    Sandbox::new().fails("swarm --balls 1000001", 2, &["--balls", "1000000"]);
}

#[test]
fn leaving_the_scene_or_a_whole_day_ends_the_recording() {
    let sandbox = Sandbox::new();
    sandbox.play("--timing fixed --record run", &taps(&[(2.01, "4"), (3.0, "1")]));
    assert!(sandbox.ok("replay run --verify").starts_with("steps 120\n"));
    for scene in ["fly", "race", "swarm"] {
        sandbox.play(&format!("{scene} --seconds 1 --record run"), "0 down 3");
        assert!(sandbox.ok("replay run --verify").starts_with("steps 0\n"));
    }
    sandbox.ok("--headless --timing delta --max-delta 0 --frames 0.01 --seconds 90000 --record run");
    assert!(sandbox.ok("replay run --verify").starts_with("steps 864\n"));
}

#[test]
fn a_run_in_slow_motion_is_marked_as_practice() {
    for start in ["race --course own.toml", "rush"] {
        let sandbox = Sandbox::new();
        // The second run replaces a finished one, so it is written beside that at first.
        for (speed, is_practice) in [(1.0, false), (0.9, true)] {
            let args = format!("{start} --time-scale {speed} --seconds 30 --record run");
            sandbox.write("own.toml", crate::race::STRAIGHT).play(&args, "1 down Right\n3 up Right");
            let output = sandbox.run("replay run --verify");
            assert_eq!(
                (text(&output.stdout).ends_with("\npractice\n"), text(&output.stderr).as_str()),
                (is_practice, "")
            );
        }
    }
}

#[test]
#[cfg(unix)]
fn what_a_pipe_gets_plays_as_its_last_attempt() {
    let sandbox = Sandbox::new();
    let keys = "0 down Up\n1.5 down R\n2 down Right\n";
    sandbox.write("own.toml", crate::race::STRAIGHT).write("keys.txt", keys);
    let piped = sandbox.ok("race --headless --course own.toml --keys keys.txt --record /dev/stdout");
    assert!(sandbox.write("run", piped).ok("replay run --verify").ends_with("finished 1.400\n"));
}

#[test]
fn the_viewer_seeks_pauses_and_steps() {
    let sandbox = Sandbox::new();
    sandbox.play("--speed 6 --seconds 60 --record run", "0 down Right");
    let keys = [
        (1.0, "P"),
        (2.0, "Right"),
        (2.1, "Right"),
        (2.2, "Right"),
        (3.0, "Left"),
        (4.0, "Period"),
        (5.0, "Backspace"),
    ];
    let rows = sandbox.play("replay run --seconds 6", &taps(&keys));
    let moved = [2.5, 3.5, 4.5, 5.5].map(|time| at(&rows, time).x - at(&rows, 1.5).x);
    moved.into_iter().zip([90.0, 60.0, 60.1, -5.9]).for_each(|(moved, expected)| assert_near(moved, expected, 1e-4));
}

#[test]
fn a_bad_replay_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.play("swarm --balls 5 --seconds 3 --record run", "");
    let good = sandbox.read("run");
    for (bad, words) in [
        (good.replacen("replay ", "replay 99\n", 1), ["line 1", "version 99"]),
        ("\u{89}PNG".into(), ["line 1", "not a deltaship replay"]),
        (good.replace("\"balls\":5", "\"balls\":1000001"), ["line 2", "million"]),
        (good.replacen("\n60\n", "\n5184001\n", 1), ["line 5", "24 hours"]),
        (good.replacen("\n60\n", "\n61\n", 1), ["line 6", "second 1"]),
    ] {
        sandbox.write("bad", bad).fails("replay bad --verify", 1, &words);
    }
    sandbox.fails("lab --headless --record run", 2, &["--record"]);
    sandbox.fails("--headless --record missing/run", 1, &["cannot write missing/run"]);
}

#[test]
fn after_a_kill_the_whole_seconds_verify_with_a_warning() {
    let sandbox = Sandbox::new();
    let mut game =
        sandbox.command(PROGRAM, "swarm --balls 20000 --headless --seconds 80000 --record run").spawn().unwrap();
    while sandbox.read("run").matches("check").count() < 4 && game.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    game.kill().unwrap();
    game.wait().unwrap();
    let (output, seconds) = (sandbox.run("replay run --verify"), sandbox.read("run").matches("check").count() - 1);
    assert!(text(&output.stderr).contains("cut off"));
    assert!(text(&output.stdout).starts_with(&format!("steps {}\n", 60 * seconds)));
}

/// These files are never written anew: every later release must still open them.
#[test]
fn samples_of_format_version_1_still_open() {
    let sandbox = Sandbox::new();
    let sample = |name| std::fs::read(format!("{}/tests/formats/v1/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    for name in ["fly.replay", "race.replay", "swarm.replay"] {
        let recorded = text(&sample(name)).lines().last().unwrap().split(' ').nth(1).unwrap().to_owned();
        assert!(sandbox.write(name, sample(name)).ok(&format!("replay {name} --verify")).contains(&recorded));
    }
    // The replay beside a course must still be known for that course's: records depend on it too.
    sandbox.write("race.toml", sample("race.toml")).write("ship.toml", sample("ship.toml"));
    let output = sandbox.run("race --headless --seconds 0 --course race.toml --ship ship.toml");
    assert!(output.status.success(), "{}", text(&output.stderr));
    assert!(output.stderr.is_empty(), "{}", text(&output.stderr));
}

#[test]
fn the_sample_with_a_crash_still_costs_two_seconds() {
    let sandbox = Sandbox::new();
    sandbox.write("crash.replay", include_str!("../formats/v1/crash.replay"));
    // 90 steps at 60 Hz are 1.5 s.
    assert_eq!(sandbox.ok("replay crash.replay --verify"), "steps 90\nchecksum b4340aff453d2a14\nfinished 3.500\n");
}

/// These files are never written anew either.
#[test]
fn samples_of_format_version_2_still_open() {
    let sandbox = Sandbox::new();
    for (name, sample) in [
        ("rush.replay", include_str!("../formats/v2/rush.replay")),
        // It calls 16 walls, and goes on for five stages after the tempo has reached 200.
        ("fast.replay", include_str!("../formats/v2/rush-200-bpm.replay")),
        ("race.replay", include_str!("../formats/v2/race.replay")),
    ] {
        let recorded = sample.lines().last().unwrap().split(' ').nth(1).unwrap();
        assert!(sandbox.write(name, sample).ok(&format!("replay {name} --verify")).contains(recorded));
    }
    let output = sandbox
        .write("race.toml", include_str!("../formats/v2/race.toml"))
        .run("race --headless --seconds 0 --course race.toml");
    assert!(output.status.success(), "{}", text(&output.stderr));
    assert!(output.stderr.is_empty(), "{}", text(&output.stderr));
}

/// Nor are these.
#[test]
fn samples_of_format_version_3_still_open() {
    let sandbox = Sandbox::new();
    sandbox.write("practice.replay", include_str!("../formats/v3/practice.replay"));
    // The wing starts 484 units from the gate, and moves by 1.5 in each of 240 ticks a second.
    assert!(sandbox.ok("replay practice.replay --verify").ends_with("finished 1.346\npractice\n"));
    sandbox.write("assisted.replay", include_str!("../formats/v3/assisted.replay"));
    assert!(sandbox.ok("replay assisted.replay --verify").ends_with("finished 3.679\nassisted\n"));
    // The ship stands still after one tap. It fits one of the eight holes, and the song plays to its end all the same.
    sandbox.write("no-failing.replay", include_str!("../formats/v3/no-failing.replay"));
    assert!(sandbox.ok("replay no-failing.replay --verify").ends_with("crashed 7\ncleared C\nassisted\n"));
    sandbox.write("given-up.replay", include_str!("../formats/v3/given-up.replay"));
    assert!(sandbox.ok("replay given-up.replay --verify").ends_with("score 200\n"));
    // The wing starts 2,780 units from the gate, and makes 756 a second, which takes 883 ticks.
    sandbox.write("journey.replay", include_str!("../formats/v3/journey.replay"));
    assert!(sandbox.ok("replay journey.replay --verify").ends_with("finished 3.679\n"));
    // Six perfect passes at ×1 and two at ×2.
    sandbox.write("track.replay", include_str!("../formats/v3/track.replay"));
    assert!(
        sandbox.ok("replay track.replay --verify").ends_with("score 2000\nperfect 8\ngood 0\ncrashed 0\ncleared S\n")
    );
}

#[test]
fn samples_of_format_version_4_still_open() {
    let sandbox = Sandbox::new();
    // This is the journey of version 3, flown in the same way.
    sandbox.write("journey.replay", include_str!("../formats/v4/journey.replay"));
    assert!(sandbox.ok("replay journey.replay --verify").ends_with("finished 3.679\n"));
    // The ship stands still, which fits the first of four walls and, once it has snapped into a hole, the last.
    sandbox.write("shared.replay", include_str!("../formats/v4/tracks/received/4e7e581fe802bc3e.replay"));
    assert!(
        sandbox.ok("replay shared.replay --verify").ends_with("score 400\nperfect 2\ngood 0\ncrashed 2\ncleared C\n")
    );
}
