//! `compare`, and the formats of frame files.

use crate::support::*;
use serde_json::Value;

pub fn compare(content: impl AsRef<[u8]>, args: &str) -> Value {
    serde_json::from_str(&Sandbox::new().write("frames", content).ok(&format!("compare --json --frames frames {args}")))
        .unwrap()
}

pub fn figure(result: &Value, strategy: &str, name: &str) -> f64 {
    result["strategies"][strategy][name].as_f64().unwrap()
}

/// Frames of game.exe start at 0, 10, 30, 42 and 60 ms. The second is never shown, and the others
/// are shown 25 and 16 ms apart: errors of 5 and 4 ms.
const NEWEST: &str = "\
Application,ProcessID,SwapChainAddress,MsBetweenPresents,MsBetweenDisplayChange,MsBetweenAppStart
game.exe,1,0xA,9,16.5,10
dwm.exe,2,0xB,9,17,16.5
game.exe,1,0xA,9,NA,20
game.exe,1,0xA,9,25,12
dwm.exe,2,0xB,9,17,16.5
game.exe,1,0xA,9,16,18
";

#[test]
fn a_list_is_scored_as_if_each_frame_were_shown_when_it_ends() {
    let result = compare("10\n20\n10\n12\n300\n", "");
    assert_eq!((result["frames"].as_u64(), result["seconds"].as_f64()), (Some(5), Some(0.352)));
    // Steps of 10, 20, 10 and 12 ms are shown for 20, 10, 12 and 300. The median is 12.
    let names = ["mean_error_ms", "p99_error_ms", "hitches", "drift_ms"];
    assert_eq!(names.map(|name| figure(&result, "delta", name)), [77.5, 288.0, 3.0, -50.0]);
    assert_near(figure(&result, "fixed", "speed"), 302.0 / 352.0, 1e-12);
    assert_eq!(figure(&compare("10\n300\n", "--max-delta 0"), "average", "drift_ms"), 0.0);
}

#[test]
fn a_rate_means_ten_seconds() {
    let sandbox = Sandbox::new();
    let result: Value = serde_json::from_str(&sandbox.ok("compare --frames 30 --json")).unwrap();
    assert_eq!((result["frames"].as_u64(), result["seconds"].as_f64()), (Some(300), Some(10.0)));
    assert_eq!(["speed", "drift_ms"].map(|name| figure(&result, "per-frame", name)), [0.5, -5000.0]);
    for strategy in ["delta", "average", "fixed", "governed", "locked"] {
        assert!(figure(&result, strategy, "p99_error_ms") < 1e-5);
        assert!(figure(&result, strategy, "speed") == 1.0);
    }
    assert!(sandbox.ok("compare --frames 30").contains("estimate"));
}

#[test]
fn all_generations_of_presentmon_agree() {
    let second = "Application,FrameTime,DisplayedTime\ng,10,25\ng,20,NA\ng,12,16\ng,18,17\n";
    let first = "Application,Dropped,msBetweenPresents,msInPresentAPI,msBetweenDisplayChange\n\
        g,0,7,1,9\ng,0,9,2,16.5\ng,1,21,1,0\ng,0,12,1,25\ng,0,16,3,16\n";
    let busy_and_wait = "CPUBusy,CPUWait,DisplayedTime\n9,1,25\n15,5,0\n12,0,16\n10,8,17\n";
    let capframex = r#"{"Runs": [{"CaptureData": {"MsBetweenPresents": [7, 9, 21, 12, 16], "MsInPresentAPI": [1, 2, 1, 1, 3],
        "MsBetweenDisplayChange": [9, 16.5, 0, 25, 16], "Dropped": [false, false, true, false, false]}}]}"#;
    for (content, frames) in [(NEWEST, 4), (second, 4), (first, 4), (busy_and_wait, 4), (capframex, 4)] {
        let result = compare(content, "");
        assert_eq!((result["frames"].as_u64(), figure(&result, "delta", "mean_error_ms")), (Some(frames), 4.5));
        assert!(result["strategies"]["governed"].is_null());
    }
}

#[test]
fn the_busiest_process_is_taken_unless_one_is_named() {
    let sandbox = Sandbox::new();
    assert!(text(&sandbox.write("frames", NEWEST).run("compare --frames frames").stderr).contains("took \"game.exe\""));
    assert_eq!(figure(&compare(NEWEST, "--process DWM"), "delta", "mean_error_ms"), 0.5);
    sandbox.fails("compare --frames frames --process nope", 1, &["nope", "dwm.exe", "game.exe"]);
}

#[test]
fn mangohud_has_two_units_and_may_only_sample() {
    let log = |rows: &str| format!("os,cpu\nLinux,Some CPU\nfps,frametime,elapsed\n{rows}");
    for rows in ["50,20,20000000\n100,10,30000000\n", "50,20000,20000000\n100,10000,30000000\n"] {
        assert_eq!(compare(log(rows), ""), compare("20\n10", ""));
    }
    let output = Sandbox::new().write("frames", log("50,20,0\n50,20,100000000\n")).run("compare --frames frames");
    assert!(text(&output.stderr).contains("one sample each 100 ms"));
}

#[test]
fn our_own_trace_gives_the_same_frames_again() {
    let sandbox = Sandbox::new();
    let first = sandbox.write("list", "16.25\n3\n40.000001\n").play("--frames list", "");
    let again = sandbox.write("old.csv", sandbox.read("trace.csv")).play("--frames old.csv", "");
    let times = |rows: &[Row]| rows.iter().map(|row| row.frame_ms).collect::<Vec<_>>();
    assert_eq!((times(&first), times(&again)), (vec![0.0, 16.25, 3.0, 40.000001], times(&first)));
}

#[test]
fn files_as_people_save_them_give_the_same_result() {
    let quoted: String = NEWEST.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\""))).collect();
    let utf16: Vec<u8> =
        format!("\u{feff}{}", NEWEST.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for variant in [
        format!("\u{feff}{}", NEWEST.replace('\n', "\r\n")).into_bytes(),
        NEWEST.replace(',', ";").replace(".5", ",5").into(),
        NEWEST.to_uppercase().into(),
        format!("My capture, 2nd try\n\n{}", NEWEST.replace('\n', "\n,,,,,\n\n")).into(),
        format!("{NEWEST}game.exe,1,0xA,9").into(),
        quoted.into(),
        utf16,
    ] {
        assert_eq!(compare(&variant, ""), compare(NEWEST, ""), "{}", text(&variant));
    }
    assert_eq!(compare("frame time\n16,5\n\n\"20\" \n# note\n7 # spike", ""), compare("16.5\n20\n7\n", ""));
}

#[test]
fn a_bad_file_names_the_line_and_the_cause() {
    for (content, words) in [
        ("", ["line 1", "empty"]),
        ("16\n\n-3\n", ["line 3", "negative"]),
        ("16\ninf\n", ["line 2", "finite"]),
        ("1e300\n", ["line 1", "ten years"]),
        ("16\nsoon\n", ["line 2", "not a number"]),
        ("\na,b\n1,2\n", ["line 2", "no usable column"]),
        ("frame,frame_ms\n1\n2,16\n", ["line 2", "1 fields"]),
        ("frame,frame_ms\n1,16,5\n", ["line 2", "3 fields"]),
    ] {
        Sandbox::new().write("bad.csv", content).fails(
            "compare --frames bad.csv",
            1,
            &[&["bad.csv"], &words[..]].concat(),
        );
    }
}

#[test]
fn more_than_ten_million_frames_are_refused() {
    Sandbox::new().write("big", "1\n".repeat(10_000_001)).fails(
        "compare --frames big",
        1,
        &["line 10000001", "10 million"],
    );
}

#[test]
fn generated_frames_and_overflowed_cells_make_no_error() {
    let header = "FrameType,MsBetweenDisplayChange,MsBetweenAppStart\n";
    let pairs = "Application,8,16\nIntel XeSS-FG,8,0\n".repeat(20);
    let result = compare(format!("{header}{pairs}Application,1.8e12,16\nAMD AFMF,8,0\n{pairs}"), "");
    assert_eq!((result["frames"].as_u64(), figure(&result, "delta", "mean_error_ms")), (Some(41), 0.0));
}

#[test]
fn a_list_is_read_rightly_or_refused_with_the_option_that_settles_it() {
    let plain = compare("16\n17\n15\n16\n20\n", "");
    for certain in [
        "1,16.0\n2,17.0\n3,15.0\n4,16.0\n5,20.0\n",
        "frame,frame_ms\n0,16\n1,17\n2,15\n3,16\n4,20\n",
        "Frame, Time (ms)\n1, 0\n2, 16\n3, 33\n4, 48\n5, 64\n6, 84\n",
    ] {
        assert_eq!(compare(certain, ""), plain, "{certain}");
    }
    for (doubtful, named, option) in [
        ("16.0,60\n17.0,60\n15.0,60\n16.0,60\n20.0,60\n", "--column", "--column 1"),
        ("0.016\n0.017\n0.015\n0.016\n0.020\n", "seconds", "--unit s"),
        ("16000\n17000\n15000\n16000\n20000\n", "microseconds", "--unit us"),
        ("0\n16\n33\n48\n64\n84\n", "--timestamps", "--timestamps"),
    ] {
        Sandbox::new().write("list", doubtful).fails("compare --frames list", 1, &["line 1", named]);
        assert_eq!(compare(doubtful, option), plain, "{doubtful}");
    }
}

/// 600 frames, each with its frame time, its display time and its wait for the display.
pub fn planted(frame: impl Fn(u32) -> (f64, f64, f64)) -> String {
    let row = |(time, shown, wait): (f64, f64, f64)| {
        format!("{time},{},{wait}\n", if shown == 0.0 { "NA".into() } else { shown.to_string() })
    };
    format!(
        "MsBetweenAppStart,MsBetweenDisplayChange,MsUntilDisplayed\n{}",
        (0..600).map(frame).map(row).collect::<String>()
    )
}

/// Milliseconds from −3 to 3, in no order.
pub fn jitter(frame: u32) -> f64 {
    f64::from(frame.wrapping_mul(frame).wrapping_mul(2_654_435_761) % 601) / 100.0 - 3.0
}

#[test]
fn each_planted_cause_is_found_and_no_other() {
    let spike = |is_spike: bool| if is_spike { (60.0, 60.0, 20.0) } else { (20.0, 20.0, 20.0) };
    for (capture, kinds, words) in [
        (planted(|_| spike(false)), vec![], ""),
        (planted(|n| (20.0 + jitter(n + 1) - jitter(n), 20.0, 20.0)), vec!["clock-jitter"], "locked"),
        (planted(|n| spike(n % 98 == 50)), vec!["periodic-spikes"], "6 spikes, one every 2.0 s, the worst 60 ms"),
        (planted(|n| spike([100, 130, 400].contains(&n))), vec!["spikes"], "at 2.0, 2.6, 8.1 s"),
        (
            planted(|n| (10.0, f64::from(n % 2) * 20.0, 10.0)),
            vec!["frames-not-shown"],
            "100 fps on 50 Hz, and 300 of 600",
        ),
        (planted(|n| (15.0, f64::from(1 + n % 2) * 10.0, 10.0)), vec!["uneven-cadence"], "cap at 50 fps"),
        (planted(|_| (20.0, 20.0, 60.0)), vec!["deep-queue"], "3.0 refreshes"),
    ] {
        let result = compare(capture, "");
        let findings = result["findings"].as_array().unwrap();
        assert_eq!(findings.iter().map(|finding| finding["kind"].as_str().unwrap()).collect::<Vec<_>>(), kinds);
        assert!(findings.iter().all(|finding| finding["text"].as_str().unwrap().contains(words)), "{findings:?}");
    }
}

#[test]
fn without_display_times_a_grid_gives_the_same_scores_and_no_grid_gives_no_winner() {
    let time = |n| 1000.0 / 59.94 + jitter(n + 1) - jitter(n);
    let list: String = (0..600).map(|n| format!("{}\n", time(n))).collect();
    let known = compare(planted(|n| (time(n), 1000.0 / 59.94, 20.0)), "");
    for result in [compare(&list, ""), compare(&list, "--refresh 59.94")] {
        assert_eq!(result["best"], "locked");
        assert_near(figure(&result, "delta", "mean_error_ms"), figure(&known, "delta", "mean_error_ms"), 0.01);
    }
    assert!(compare("10\n20\n13\n17\n11\n", "")["best"].is_null());

    let sandbox = Sandbox::new();
    sandbox.write("list", &list).ok("compare --frames list --plot plot.png");
    sandbox.fails("compare --frames list --plot list", 2, &["list"]);
    assert_eq!(sandbox.read("list"), list);
}

#[test]
fn simulation_starts_are_preferred_and_runs_are_joined() {
    // The game's own clock is even, though its frames start unevenly.
    let rows = "14,16,16\n18,16,16\n".repeat(5);
    let simulated = compare(format!("MsBetweenAppStart,MsBetweenSimulationStart,MsBetweenDisplayChange\n{rows}"), "");
    assert_eq!(figure(&simulated, "delta", "mean_error_ms"), 0.0);

    let run =
        r#"{"CaptureData": {"MsBetweenPresents": [900, 10, 10, 10], "MsBetweenDisplayChange": [900, 10, 10, 10]}}"#;
    let joined = compare(format!(r#"{{"Runs": [{run}, {run}]}}"#), "");
    assert_eq!((joined["frames"].as_u64(), figure(&joined, "delta", "mean_error_ms")), (Some(6), 0.0));
}

#[test]
fn spikes_name_the_processor_that_was_busy() {
    for (spike, words) in [("60,58,5\n", "the CPU was busy in 1"), ("60,5,58\n", "the GPU was busy in 1")] {
        let calm = "20,5,5\n".repeat(20);
        let result = compare(format!("MsBetweenAppStart,MsCPUBusy,MsGPUBusy\n{calm}{spike}{calm}"), "");
        assert!(result["findings"][0]["text"].as_str().unwrap().contains(words), "{result}");
    }
}
