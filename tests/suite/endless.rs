//! Rush, headless.

use crate::support::*;

/// A tap starts the run, and the ship then sits through three walls: 14, 8 and 8 beats of half a second.
const SIT_STILL: &str = "1 down Up\n1 up Up\n";

#[test]
fn a_run_records_and_verifies_with_its_seconds_and_score() {
    let sandbox = Sandbox::new();
    sandbox.play("rush --seconds 20 --record run", SIT_STILL);
    let report = sandbox.ok("replay run --verify");
    assert!(report.starts_with("steps 3600\nchecksum "), "{report}");
    assert!(report.ends_with("\nseconds 15.000\nscore 0\n"), "{report}");
    assert!(sandbox.read("run").starts_with("deltaship replay 4\n{\"scene\":\"rush\",\"seed\":\"0\""));

    let finished = sandbox.read("run");
    sandbox.play("rush --seconds 5 --record run", SIT_STILL);
    assert_eq!(sandbox.read("run"), finished);
}

#[test]
fn a_pilots_run_comes_out_the_same_from_its_keys_and_from_its_replay() {
    let sandbox = Sandbox::new();
    let flown = sandbox.ok("autopilot rush --skill novice --seed any --record run --keys plan.txt");
    assert_eq!(sandbox.ok("replay run --verify"), flown);
    assert_ne!(sandbox.ok("autopilot rush --skill novice --seed other"), flown);
    sandbox.play("rush --seed any --frames 240 --seconds 200 --record again", &sandbox.read("plan.txt"));
    assert_eq!(sandbox.ok("replay again --verify"), flown);

    let last_pose = |fps| {
        let rows = sandbox.play(&format!("replay run --frames {fps} --seconds 200"), "");
        (last(&rows).x, last(&rows).rotation, rows.iter().map(|row| row.steps).sum::<u64>())
    };
    assert!(last_pose(7.0) == last_pose(59.94));
    assert!(last_pose(7.0) == last_pose(500.0));
}

#[test]
fn one_seed_and_one_list_of_keys_give_one_run_at_any_frame_rate() {
    let sandbox = Sandbox::new();
    sandbox.ok("autopilot rush --skill perfect --seed any --keys plan.txt");
    // A key arrives with a frame. Each of these rates has a frame at every twelfth of a second, so
    // keys that come just before those last for the same 20 ticks each.
    let on_a_twelfth = |line: &str| {
        let (time, event) = line.split_once(' ').unwrap();
        format!("{:.6} {event}\n", (time.parse::<f64>().unwrap() * 12.0).round() / 12.0 - 1e-4)
    };
    let keys: String = sandbox.read("plan.txt").lines().map(on_a_twelfth).collect();
    let runs = [12, 24, 36, 60, 144, 240, 996].map(|fps| {
        sandbox.play(&format!("rush --seed any --frames {fps} --seconds 200 --record run{fps}"), &keys);
        sandbox.ok(&format!("replay run{fps} --verify"))
    });
    let score: u64 = runs[0].lines().last().unwrap().strip_prefix("score ").unwrap().parse().unwrap();
    assert!(score > 1000, "{runs:#?}");
    assert!(runs.iter().all(|run| *run == runs[0]), "{runs:#?}");
}

#[test]
fn a_key_held_from_home_or_through_a_retry_starts_nothing() {
    let keys = "0 down Up\n0.5 down 5\n2 down Left\n2.1 down R\n";
    let rows = Sandbox::new().play("--seconds 4", keys);
    // A run that is under way starts again only when the key has been held for 0.4 s.
    assert!(at(&rows, 2.45).x < at(&rows, 2.1).x);
    assert_eq!([1.9, 2.6, 4.0].map(|time| (at(&rows, time).x, at(&rows, time).y)), [(640.0, 360.0); 3]);
}

#[test]
fn a_finished_run_is_saved_from_its_result_and_never_over_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("deltaship-rush-001.replay", "mine").play("rush --seconds 20", &format!("{SIT_STILL}18 down X"));
    assert_eq!(sandbox.read("deltaship-rush-001.replay"), "mine");
    assert!(sandbox.ok("replay deltaship-rush-002.replay --verify").starts_with("steps 3600\n"));
}

#[test]
fn reduced_motion_changes_the_picture_and_not_the_run() {
    let crash = |motion| {
        let sandbox = Sandbox::new();
        sandbox.play(&format!("rush --motion {motion} --seconds 8.1 --screenshot shot.png"), SIT_STILL);
        (sandbox.read("trace.csv"), Picture::open(&sandbox.path("shot.png")))
    };
    let (full, reduced) = (crash("full"), crash("reduced"));
    assert!(full.0 == reduced.0);
    assert!(full.1 != reduced.1);
}
