//! No run and no input is ever overwritten by something worth less.

use crate::race::STRAIGHT;
use crate::support::*;

const RACE: &str = "race --course own.toml --seconds 5 --record own.replay";
const FINISH: &str = "0.2 down Right\n2 up Right\n";
const SLOW_RACE: &str = "race --course own.toml --seconds 7 --record own.replay";
/// At a quarter of the speed, the course takes 336 steps.
const SLOW_FINISH: &str = "0 down Shift\n0 down Right";

fn with_a_finished_run() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("own.toml", STRAIGHT).play(RACE, FINISH);
    sandbox
}

fn verified(sandbox: &Sandbox, name: &str) -> String {
    sandbox.ok(&format!("replay {name} --verify"))
}

#[test]
fn a_finished_run_is_replaced_only_by_another() {
    let sandbox = with_a_finished_run();
    let first = sandbox.read("own.replay");
    let retry = format!("{FINISH}3 down Backspace\n");
    for (args, keys) in
        [(RACE, ""), (RACE, &retry), (RACE, &format!("{retry}4 down Up")), ("fly --record own.replay", "")]
    {
        sandbox.play(args, keys);
        assert_eq!(sandbox.read("own.replay"), first, "{args}: {keys}");
    }
    assert!(verified(&sandbox, "own.replay.unfinished").starts_with("steps 600\n"));

    sandbox.write("other.replay", first).play(&SLOW_RACE.replace("own.replay", "other.replay"), SLOW_FINISH);
    assert!(verified(&sandbox, "other.replay").ends_with("finished 5.600\n"));
    assert!(!sandbox.path("other.replay.unfinished").exists());
}

#[test]
fn the_run_that_sets_the_medals_gives_way_only_to_a_quicker_one() {
    let sandbox = with_a_finished_run();
    sandbox.write("keys.txt", SLOW_FINISH);
    let warning = text(&sandbox.run(&format!("{SLOW_RACE} --headless --keys keys.txt")).stderr);
    assert!(warning.contains("this recording is in own.slower.replay"), "{warning}");
    assert!(verified(&sandbox, "own.replay").ends_with("finished 1.400\n"));
    assert!(verified(&sandbox, "own.slower.replay").ends_with("finished 5.600\n"));

    sandbox.write("own.replay", sandbox.read("own.slower.replay")).play(RACE, FINISH);
    assert!(verified(&sandbox, "own.replay").ends_with("finished 1.400\n"));
}

#[test]
fn the_attempt_beside_a_finished_run_survives_a_kill() {
    let sandbox = with_a_finished_run();
    sandbox.write("keys.txt", "0 down Up");
    let args = format!("{RACE} --headless --frames 100000 --seconds 80000 --keys keys.txt");
    let mut game = sandbox.command(PROGRAM, &args).spawn().unwrap();
    wait_for("two whole seconds", || {
        (sandbox.read("own.replay.unfinished").matches("check").count() > 3).then_some(())
    });
    game.kill().unwrap();
    game.wait().unwrap();
    assert!(verified(&sandbox, "own.replay").ends_with("finished 1.400\n"));
    assert!(verified(&sandbox, "own.replay.unfinished").ends_with("unfinished\n"));
}

#[test]
fn the_autopilot_replaces_only_a_slower_replay_or_one_that_no_longer_fits() {
    let sandbox = with_a_finished_run();
    let as_quick = sandbox.read("own.replay");
    assert!(text(&sandbox.run("autopilot own.toml").stderr).contains("was kept"));
    assert_eq!(sandbox.read("own.replay"), as_quick);

    sandbox.play(RACE, "0 down Left\n0.1 up Left\n0.1 down Right");
    sandbox.ok("autopilot own.toml");
    assert!(verified(&sandbox, "own.replay").ends_with("finished 1.400\n"));

    // 60 units more are ten steps more.
    sandbox.write("own.toml", STRAIGHT.replace("619", "679")).ok("autopilot own.toml");
    assert!(verified(&sandbox, "own.replay").ends_with("finished 1.567\n"));
}

#[test]
#[cfg(unix)]
fn no_second_name_lets_an_output_overwrite_anything() {
    let sandbox = with_a_finished_run();
    sandbox.write("sub/keys.txt", "1 down A");
    std::fs::hard_link(sandbox.path("sub/keys.txt"), sandbox.path("hard")).unwrap();
    std::os::unix::fs::symlink("b", sandbox.path("dangling")).unwrap();
    for args in [
        "--trace sub/../b --screenshot b",
        "--trace dangling --record b",
        "--keys sub/keys.txt --trace hard",
        "--course own.toml --trace own.replay",
        "--course own.toml --screenshot sub/../own.replay",
        "--record b --trace b.unfinished",
    ] {
        sandbox.fails(&format!("race --headless {args}"), 2, &["would overwrite"]);
    }
    sandbox.fails("autopilot own.toml --keys own.replay", 2, &["would overwrite"]);
    assert_eq!(sandbox.read("hard"), "1 down A");
    assert!(verified(&sandbox, "own.replay").ends_with("finished 1.400\n"));
    assert!(!sandbox.path("b").exists());
}
