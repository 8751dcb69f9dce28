//! From a stutter to a proven cure: the recorder, the findings, and `--against`.

use crate::compare::{compare, figure, jitter, planted};
use crate::support::*;
use deltaship::time::FrameRecorder;
use serde_json::{Value, json};
use std::time::Duration;

pub fn kinds(result: &Value) -> Vec<&str> {
    result["findings"].as_array().unwrap().iter().map(|finding| finding["kind"].as_str().unwrap()).collect()
}

#[track_caller]
pub fn assert_finds(result: &Value, expected: &[&str], words: &str) {
    assert_eq!(kinds(result), expected, "{}", result["findings"]);
    assert!(result["findings"].to_string().contains(words), "{}", result["findings"]);
}

fn list(frames: u32, time: impl Fn(u32) -> f64) -> String {
    (0..frames).map(|frame| format!("{}\n", time(frame))).collect()
}

/// `frame` gives a frame's real and game milliseconds, and its mark.
fn recorded(frame: impl Fn(u32) -> (f64, f64, &'static str)) -> Vec<u8> {
    let (mut recorder, mut real, mut game, mut csv) = (FrameRecorder::new(), 0.0, 0.0, Vec::new());
    for (real_ms, game_ms, mark) in (0..=720).map(frame) {
        recorder.record(Duration::from_secs_f64(real), Duration::from_secs_f64(game));
        recorder.mark("update");
        recorder.mark(mark);
        (real, game) = (real + real_ms / 1e3, game + game_ms / 1e3);
    }
    recorder.write_csv(&mut csv).unwrap();
    csv
}

#[test]
fn two_causes_are_named_and_their_cure_is_proven() {
    let before =
        recorded(|n| if n % 120 == 119 && n < 700 { (52.0, 52.0, "=save, \"all\"") } else { (17.1, 17.1, "") });
    let after = recorded(|n| (50.0 / 3.0 + jitter(n + 1) - jitter(n), 50.0 / 3.0, ""));
    let sandbox = Sandbox::new();
    let report = sandbox.write("before", before).write("after", after).ok("compare --frames before");
    // 60 − 1000 / 17.1 frames are repeated each second.
    for words in ["5 of 5 spikes follow `=save, \"all\"`", "58.5 fps", "every 0.66 s", "sleep(16)"] {
        assert!(report.contains(words), "{words}: {report}");
    }
    assert!(!report.contains("\nyour game "));
    assert!(sandbox.ok("compare --frames before --strategies").contains("\nyour game "));

    let both = "compare --frames after --against before --fail-on any";
    let result: Value = serde_json::from_str(&sandbox.ok(&format!("{both} --json --plot plot.png"))).unwrap();
    assert_eq!((&result["gone"], &result["new"]), (&json!(["cap-beats-display", "periodic-spikes"]), &json!([])));
    assert!(result["game_clock"]["mean_error_ms"].as_f64().unwrap() < 0.01);
    assert!(figure(&result, "delta", "mean_error_ms") > 1.0);
    assert_eq!(result["against"]["worst_ms"], 52);
    assert!(sandbox.ok(both).contains("gone: periodic-spikes\n"));
    assert!(sandbox.ok("compare --frames before --against after").contains("new: periodic-spikes\n"));
}

#[test]
fn a_build_server_gets_an_exit_status_and_the_report() {
    let sandbox = Sandbox::new();
    sandbox.write("list", list(200, |n| if [50, 70, 180].contains(&n) { 40.0 } else { 10.0 }));
    for (limit, code) in
        [("--fail-on spikes,gpu-bound", 1), ("--fail-on alternating", 0), ("--max-p99 39", 1), ("--max-p99 40", 0)]
    {
        let output = sandbox.run(&format!("compare --frames list {limit}"));
        assert_eq!(output.status.code(), Some(code), "{limit}");
        assert!(text(&output.stdout).contains("3 spikes"));
    }
    sandbox.write("timer", list(700, |n| if n % 100 == 60 { 70.0 } else { 20.0 }));
    assert_eq!(sandbox.run("compare --frames timer --fail-on spikes").status.code(), Some(1));
    assert!(sandbox.ok("compare --frames list --from 1 --to 2").contains("1 spike, of 40 ms at 1.9 s"));
    sandbox.fails("compare --frames list --from 5", 1, &["list", "--from"]);
    sandbox.fails("compare --frames list --frames 60", 2, &["--against"]);
    sandbox.fails("compare --frames list --fail-on spike", 2, &["periodic-spikes"]);
}

#[test]
fn a_game_clock_that_cannot_be_checked_passes_no_test_and_is_no_cure() {
    let log = |name: &str, clock: fn(f64) -> f64| {
        let rows = (0..300).map(|frame| format!("20,{}\n", clock(f64::from(frame) / 50.0)));
        format!("frame_ms,{name}\n{}", rows.collect::<String>())
    };
    let sandbox = Sandbox::new();
    sandbox.write("slow", log("game_time", |seconds| seconds / 2.0));
    for (clock, doubt) in [
        ((|_| 0.0) as fn(f64) -> f64, "never moves"),
        (|_| 0.02, "each frame's delta"),
        (|seconds| 9.0 - seconds, "runs backward"),
    ] {
        let output =
            sandbox.write("broken", log("game_s", clock)).run("compare --frames broken --against slow --fail-on any");
        let report = text(&output.stdout);
        assert_eq!(output.status.code(), Some(1));
        assert!(report.contains(doubt) && !report.contains("gone:"), "{report}");
    }
    sandbox.write("unknown", log("odd", |seconds| seconds));
    for (options, code, words) in [
        ("slow", 1, "wrong-speed was found"),
        ("unknown", 1, "cannot be checked"),
        ("unknown --game-column odd", 0, ""),
    ] {
        let output = sandbox.run(&format!("compare --fail-on wrong-speed --frames {options}"));
        assert_eq!(output.status.code(), Some(code));
        assert!(text(&output.stderr).contains(words));
    }
}

#[test]
fn a_log_that_is_ambiguous_or_only_samples_is_refused() {
    for (log, words) in [
        ("dt,total_ms\n16,12\n17,11\n", "any of \"dt\", \"total_ms\""),
        ("cpu,gpu\n16,12\n17,11\n", "one of \"cpu\", \"gpu\""),
        ("time,fps\n1,60\n2,59\n3,60\n", "samples"),
        ("frame,fps\n60,60\n120,59\n180,60\n", "samples"),
    ] {
        Sandbox::new().write("log", log).fails("compare --frames log", 1, &["log: line 1", words]);
    }
}

#[test]
fn a_display_time_of_zero_in_capframex_means_not_shown() {
    let columns = json!({"MsBetweenPresents": vec![10; 100], "MsBetweenDisplayChange": ([0, 20].repeat(50)), "Dropped": vec![false; 100]});
    assert_finds(
        &compare(json!({"Runs": [{"CaptureData": columns}]}).to_string(), ""),
        &["frames-not-shown"],
        "49 of 99",
    );
}

#[test]
fn the_json_has_the_usual_figures() {
    let result = compare(list(1000, |n| if n == 500 { 110.0 } else { 10.0 }), "");
    // The slowest ten frames take 200 ms.
    let names = ["median_ms", "p99_ms", "worst_ms", "low_1_percent_fps"];
    assert_eq!(names.map(|name| result[name].as_f64().unwrap()), [10.0, 10.0, 110.0, 50.0]);
    assert_near(result["low_0_1_percent_fps"].as_f64().unwrap(), 1000.0 / 110.0, 1e-9);
    assert_eq!([&result["findings"][0]["count"], &result["findings"][0]["worst_at_s"]], [1, 5]);
}

#[test]
fn each_cause_in_a_list_is_found_and_no_other() {
    let spiked = |is_spike: bool| if is_spike { 70.0 } else { 20.0 };
    for (times, expected, words) in [
        (
            list(900, |n| if (300..400).contains(&n) { 40.0 } else { 20.0 }),
            vec!["slow-stretch"],
            "4.0 s at 25 fps from 6.0 s",
        ),
        (list(601, |n| [8.0, 25.0][n as usize % 2]), vec!["alternating"], "8 and 25 ms"),
        (
            list(2000, |n| if n > 500 && n % 500 < 20 && n % 500 % 3 == 0 && n % 7 != 0 { 40.0 } else { 20.0 }),
            vec!["missed-refreshes"],
            "mostly in bursts",
        ),
        (list(600, |_| 16.0), vec!["cap-beats-display"], "skips a frame every 0.40 s"),
        // With 2.2 ms of work, 60 − 54.95 frames are repeated each second.
        (list(600, |_| 18.2), vec!["cap-beats-display"], "repeats a frame every 0.20 s"),
        (list(600, |_| 1000.0 / 59.94), vec![], ""),
        (list(600, |n| spiked(n == 0)), vec![], ""),
        (
            list(700, |n| spiked(n % 100 == 60 || [33, 222].contains(&n))),
            vec!["periodic-spikes", "spikes"],
            "7 spikes, one every 2.1 s",
        ),
        (list(700, |n| spiked([33, 90, 222, 310, 345, 520, 688].contains(&n))), vec!["spikes"], "7 spikes"),
        (list(600, |n| 20.0 + 3.0 * jitter(n)), vec!["uneven-pacing"], "hitches in 600 frames"),
    ] {
        assert_finds(&compare(times, ""), &expected, words);
    }
    assert_finds(&compare(list(600, |_| 18.2), "--refresh 60"), &["cap-beats-display"], "sleep(16)");
    let capped = compare(list(600, |_| 1000.0 / 141.0), "");
    assert!(capped["refresh_hz"].is_null());
    assert_near(capped["cap_fps"].as_f64().unwrap(), 141.0, 0.01);
}

#[test]
fn display_times_tell_what_the_player_saw() {
    let shown = |is_held: bool| if is_held { 40.0 } else { 20.0 };
    let misses = [100, 102, 104, 300, 303, 450];
    let capped = planted(|n| (20.4, shown(n % 50 == 25), 20.0));
    assert_finds(&compare(capped, ""), &["cap-beats-display"], "49.0 fps on 50 Hz repeats a frame every 1.02 s");
    let late = planted(|n| (shown(misses.contains(&n)), shown(misses.contains(&n)), 20.0));
    assert_finds(&compare(late, ""), &["missed-refreshes"], "6 frames stayed for two refreshes");

    // The queue hides the spike, and the frames after it catch up.
    let hidden = planted(|n| {
        (
            if n == 200 {
                70.0
            } else if (202..207).contains(&n) {
                10.0
            } else {
                20.0
            },
            20.0,
            20.0,
        )
    });
    assert!(!kinds(&compare(hidden, "")).contains(&"spikes"));
    let following = planted(|n| (30.0 + jitter(n + 1) - jitter(n), 30.0 + jitter(n + 1) - jitter(n), 20.0));
    assert_finds(&compare(following, ""), &["uneven-pacing"], "row by row");

    let broken = compare(planted(|_| (10.0, 20.0, 20.0)), "");
    assert!(broken["best"].is_null());
    assert!(broken["doubts"][0].as_str().unwrap().contains("display times to 12.00 s"));
}

#[test]
fn spikes_do_not_hide_the_jitter_between_them() {
    let shown = |n: u32| if n % 100 == 50 { 100.0 } else { 20.0 };
    let result = compare(planted(|n| (shown(n) + (jitter(n + 1) - jitter(n)) / 4.0, shown(n), 20.0)), "");
    assert_finds(&result, &["periodic-spikes", "clock-jitter"], "between the hitches");
}

#[test]
fn a_processor_is_named_only_where_the_frame_rate_suffers() {
    for (row, expected) in
        [("25,24.9,24.5", vec!["gpu-bound"]), ("25,24.5,9", vec!["cpu-bound"]), ("5,4.9,4.9", vec![])]
    {
        let result = compare(format!("MsBetweenAppStart,MsCPUBusy,MsGPUBusy\n{}", format!("{row}\n").repeat(200)), "");
        assert_finds(&result, &expected, if expected.is_empty() { "" } else { "98% of the time" });
    }
}

#[test]
fn the_games_own_clock_is_judged() {
    let fast = recorded(|_| (1000.0 / 144.0, 1000.0 / 60.0, ""));
    assert_finds(&compare(fast, ""), &["wrong-speed"], "2.4 times real time");
    let paused = recorded(|n| (20.0, if (200..400).contains(&n) { 0.0 } else { 20.0 }, ""));
    assert_finds(&compare(paused, ""), &[], "");
    let in_whole_ticks = recorded(|n| (10.0, f64::from(n % 2) * 20.0, ""));
    assert_finds(&compare(in_whole_ticks, ""), &["clock-jitter"], "time::Interpolated");
}

#[test]
fn advice_fits_how_the_frames_were_presented() {
    let rows = "1,Composed: Flip,10,20\n1,Composed: Flip,10,NA\n".repeat(50);
    let result = compare(format!("SyncInterval,PresentMode,MsBetweenAppStart,MsBetweenDisplayChange\n{rows}"), "");
    assert_finds(&result, &["frames-not-shown"], "Composed: Flip");
    assert!(!result.to_string().contains("turn vsync on"));
    // 19 ms of the latency pass before Present.
    for (latency, expected) in [(60, false), (79, true)] {
        let rows = format!("20,19,{latency},20\n").repeat(100);
        assert_eq!(
            kinds(&compare(format!("FrameTime,CPUBusy,DisplayLatency,DisplayedTime\n{rows}"), ""))
                .contains(&"deep-queue"),
            expected
        );
    }
}

#[test]
fn more_formats_give_the_same_frames() {
    let plain = compare("16\n17\n15\n16\n20\n", "");
    let header = "EVENTS,Draws,FrameTime";
    for same in [
        "[16, 17.0,\n 15, 16, 2e1]\n".into(),
        "t,Frame Time (ms),fps\n0,16,1\n1,17,1\n2,15,1\n3,16,1\n4,20,1\n".into(),
        format!(
            "{header}\n,1,16\n,1,17\n,1,15\n,1,16,7\n,1,20,7\n{header},New\n[HasHeaderRowAtEnd],1,[platform],Windows\n"
        ),
    ] {
        assert_eq!(compare(&same, ""), plain, "{same}");
    }
    let sandbox = Sandbox::new();
    let input = std::fs::File::open(sandbox.write("list", "16\n17\n15\n16\n20\n").path("list")).unwrap();
    let output = sandbox.command(PROGRAM, "compare --json --frames -").stdin(input).output().unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap(), plain);

    let frameview =
        compare(format!("MsBetweenPresents,MsBetweenDisplayChangeActual\n{}", "10,11\n10,9\n".repeat(9)), "");
    assert_eq!(figure(&frameview, "delta", "mean_error_ms"), 1.0);
    for unknown in ["<frames>\n<frame/>\n", "{\"traceEvents\": []}", "[{\"ms\": 16}]"] {
        sandbox.write("odd", unknown).fails("compare --frames odd", 1, &["odd", "line 1", "PresentMon", "MangoHud"]);
    }
    sandbox.write("odd", "[16,\n-3]").fails("compare --frames odd", 1, &["line 2", "negative"]);
    sandbox.write("moments", list(9, |n| 170.0 + f64::from(n) / 90.0));
    sandbox.fails("compare --frames moments --timestamps", 1, &["--unit s"]);
}

#[test]
fn generated_frames_are_known_by_their_lack_of_a_simulation_and_samples_by_their_clock() {
    let header = "FrameType,MsBetweenSimulationStart,MsBetweenDisplayChange,MsBetweenAppStart\n";
    let result = compare(format!("{header}{}", "Application,20,8,19\nApplication,NA,11,1\n".repeat(21)), "");
    assert_eq!([&result["frames"], &result["generated_frames"]], [20, 21]);
    assert_eq!(figure(&result, "delta", "mean_error_ms"), 1.0);

    let row = |n: u64| format!("50,{},{}\n", if n == 30 { 50 } else { 20 }, 7_000 + n * 100_000_000);
    let rows = |count: u64| (0..count).map(row).collect::<String>();
    // The second log has a reading that is no number, and the third consists of two logs that were joined.
    for rows in [rows(61), rows(61).replace(",1000007000", ",n/a"), rows(41) + &rows(20)] {
        let sampled = compare(format!("fps,frametime,elapsed\n{rows}"), "");
        assert_eq!(sampled["seconds"], 6.0);
        assert_finds(&sampled, &["spikes"], "at 3.0 s");
    }
}

#[test]
fn the_lab_starts_at_a_lesson_and_goes_back() {
    let sandbox = Sandbox::new();
    let picture = |args: &str, keys: &str| {
        sandbox.write("keys", keys).ok(&format!("lab --headless --seconds 0 --keys keys --screenshot lab.png {args}"));
        std::fs::read(sandbox.path("lab.png")).unwrap()
    };
    let third = picture("--lesson 3", "");
    assert!(third == picture("--lesson 4", "0 down Left\n"));
    assert!(third != picture("--lesson 4", ""));
    sandbox.fails("lab --lesson 9", 2, &["1 to 8"]);
}
