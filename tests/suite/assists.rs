//! The assists from the command line.

use crate::support::*;

/// The lines of `script` for the arrow keys, with each time multiplied by `stretch`.
fn arrows_of(script: &str, stretch: f64) -> String {
    let lines = script.lines().filter(|line| ["Left", "Right", "Up", "Down"].iter().any(|arrow| line.ends_with(arrow)));
    // A little early, since a key right on a tick may be rounded to either side.
    let stretched =
        |(time, rest): (&str, &str)| format!("{} {rest}\n", (time.parse::<f64>().unwrap() - 1e-5).max(0.0) * stretch);
    lines.map(|line| stretched(line.split_once(' ').unwrap())).collect()
}

#[test]
fn with_auto_twist_the_perfect_pilots_arrows_clear_every_track_and_the_replay_says_so() {
    let sandbox = Sandbox::new();
    for track in ["first-light", "corkscrew", "tide", "italic", "crossfire", "delta"] {
        sandbox.ok(&format!("autopilot rush --track {track} --skill perfect --keys all.txt"));
        sandbox.play(
            &format!("rush --track {track} --auto-twist on --seconds 95 --record run"),
            &arrows_of(&sandbox.read("all.txt"), 1.0),
        );
        let verified = sandbox.ok("replay run --verify");
        assert!(verified.ends_with("crashed 0\ncleared S\nassisted\n"), "{track}: {verified}");
    }
}

#[test]
fn a_run_at_half_speed_has_the_same_steps_tick_for_tick() {
    /// No frame falls right on a tick, where a nanosecond of rounding would decide which of them sees a key.
    const FPS: f64 = 197.3;
    let sandbox = Sandbox::new();
    for (pilot, scene) in
        [("rush --track crossfire", "rush --track crossfire"), ("rush", "rush"), ("slalom", "race --course slalom")]
    {
        sandbox.ok(&format!("autopilot {pilot} --skill practised --keys all.txt"));
        let [full, half] = [1.0, 0.5].map(|speed| {
            let args = format!(
                "{scene} --game-speed {speed} --frames {} --seconds {} --record run{speed}",
                FPS * speed,
                8.0 / speed
            );
            sandbox.play(&args, &arrows_of(&sandbox.read("all.txt"), 1.0 / speed));
            let replay = sandbox.read(&format!("run{speed}"));
            std::fs::remove_file(sandbox.path(&format!("run{speed}"))).unwrap();
            // A checksum's line ends in a CRC, which has the mark in it.
            let steps = replay.lines().skip(2).map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" "));
            steps.collect::<Vec<_>>()
        });
        assert!(full.len() > 15, "{scene}");
        assert!(half.contains(&"mark assisted".into()), "{scene}");
        assert_eq!(half.into_iter().filter(|line| line != "mark assisted").collect::<Vec<_>>(), full, "{scene}");
    }
}

#[test]
fn an_assist_is_a_setting_too_and_a_wrong_one_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", "no-failing = true\nsteer = 'pointer'\n").write("bad.toml", "\ngame-speed = 0.4\n");
    sandbox.play("rush --track delta --config s.toml --seconds 95 --record run", "0.1 down Left\n");
    assert!(sandbox.ok("replay run --verify").ends_with("cleared C\nassisted\n"));
    sandbox.fails("--headless --config bad.toml", 1, &["bad.toml: line 2", "from 0.5 to 1"]);
}
