//! A planted fault gets its own verdict and no other, in logs as people write them by hand.

use crate::compare::compare;
use crate::diagnosis::{assert_finds, kinds};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

/// The milliseconds of a frame, those by which the game's clock moves in it, and its mark.
type Frame = (f64, f64, &'static str);

fn log(frames: impl Iterator<Item = Frame>) -> String {
    let row = |game: &mut f64, (real_ms, game_ms, mark): Frame| {
        *game += game_ms / 1e3;
        Some(format!("{real_ms:.4},{game:.6},{mark}\n"))
    };
    std::iter::once("frame_ms,game_s,marks\n".into()).chain(frames.scan(0.0, row)).collect()
}

/// A number from −1 to 1 for each frame, in no order.
fn noise(seed: u64, frame: usize) -> f64 {
    let mixed = (seed ^ (frame as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    ((mixed ^ mixed >> 31).wrapping_mul(0x94d0_49bb_1331_11eb) >> 11) as f64 / (1_u64 << 52) as f64 - 1.0
}

/// The verdict on 20 s at 60 fps. `frame` is given each frame's number, and its usual length with a little noise.
fn verdict(frame: impl Fn(usize, f64) -> Frame) -> Value {
    compare(log((0..1200).map(|number| frame(number, 50.0 / 3.0 + 0.1 * noise(1, number)))), "")
}

/// Each fault, and the finding that it should get.
const FAULTS: [(&str, &[&str]); 12] = [
    ("none", &[]),
    ("hit-stops", &[]),
    ("slow motion", &[]),
    ("a timer", &["periodic-spikes"]),
    ("three loads", &["spikes"]),
    ("a heavy scene", &["slow-stretch"]),
    ("a leak", &["getting-slower"]),
    ("work in every other frame", &["alternating"]),
    ("a fast clock", &["wrong-speed"]),
    ("a slow clock", &["wrong-speed"]),
    ("whole ticks", &["clock-jitter"]),
    ("no clamp", &["clock-jump"]),
];

/// Twenty seconds with one fault, whose `size` runs from 0, which is just visible, to 1.
fn planted(fault: &str, fps: f64, size: f64, noise_ms: f64, seed: u64) -> String {
    let (usual, count, second) = (1e3 / fps, (20.0 * fps) as usize, fps as usize);
    let (hitch, period) = ((0.45 * usual).max(4.5) + 90.0 * size * size, second * (2 + seed as usize % 6) / 2);
    log((0..count).map(|frame| {
        let (calm, progress) = (usual + noise_ms * noise(seed, frame), frame as f64 / count as f64);
        let is_in_the_scene = (0.4..0.55).contains(&progress);
        let real = match fault {
            "a timer" if frame % period == period / 2 => calm + hitch,
            "three loads" if [3, 5, 16].map(|seconds| seconds * second).contains(&frame) => calm + hitch,
            "a heavy scene" if is_in_the_scene => calm * (1.45 + 2.0 * size),
            "a leak" => calm * (1.0 + (0.2 + 3.0 * size) * progress),
            "work in every other frame" => calm * (1.0 + (0.25 + 0.4 * size) * [1.0, -1.0][frame % 2]),
            "no clamp" if frame == count / 2 => 1500.0 + 9000.0 * size,
            _ => calm,
        };
        let frames_a_tick = 2 + (8.0 * size) as usize;
        let game = match fault {
            "hit-stops" if frame % period < 3 + (0.2 * size * fps) as usize => 0.0,
            "slow motion" if is_in_the_scene => real * (0.7 - 0.6 * size),
            "a fast clock" => real * (1.05 + 2.0 * size),
            "a slow clock" => real * (0.95 - 0.8 * size),
            "whole ticks" => usual * frames_a_tick as f64 * f64::from(frame % frames_a_tick == 0),
            _ => real,
        };
        (real, game, "")
    }))
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    #[test]
    fn a_planted_fault_is_named_and_no_other(
        (fault, expected) in proptest::sample::select(&FAULTS[..]),
        fps in 30.0..240.0,
        size in 0.0..1.0,
        noise_ms in 0.0..0.25,
        seed: u64,
    ) {
        let result = compare(planted(fault, fps, size, noise_ms, seed), &format!("--refresh {fps}"));
        prop_assert_eq!(kinds(&result), expected, "{}", result["findings"]);
        // Without the display's rate, 60 Hz is assumed, and a steady rate near that or half of it is a fault.
        if !(49.0..65.0).contains(&fps) && fps > 32.5 {
            let result = compare(planted(fault, fps, size, noise_ms, seed), "");
            prop_assert_eq!(kinds(&result), expected, "{}", result["findings"]);
        }
    }
}

#[test]
fn a_small_hitch_once_a_second_is_periodic_and_no_cap_is_advised() {
    let result = verdict(|frame, ms| if frame % 60 == 30 { (27.0, 27.0, "gc") } else { (ms, ms, "") });
    assert_finds(&result, &["periodic-spikes"], "one every 1.0 s, the worst 27 ms");
    assert_finds(&result, &["periodic-spikes"], "20 of 20 spikes follow `gc`");
    assert!(!result["findings"].to_string().contains("cap"));
}

#[test]
fn spikes_that_grow_or_follow_a_first_use_are_told_so() {
    let growing = |frame: usize, ms| if frame % 120 == 60 { 30.0 + (frame / 120) as f64 * 5.0 } else { ms };
    assert_finds(
        &verdict(|frame, ms| (growing(frame, ms), growing(frame, ms), "")),
        &["periodic-spikes"],
        "They grow, from 35 to 75 ms",
    );
    let loads = verdict(|frame, ms| match frame {
        70 => (60.0, 60.0, "orc"),
        333 => (60.0, 60.0, "bat"),
        400 | 500 | 777 => (ms, ms, "orc"),
        _ => (ms, ms, ""),
    });
    assert_finds(&loads, &["spikes"], "2 of 2 spikes follow the first use of a mark");
}

#[test]
fn a_column_that_holds_the_excess_or_follows_the_trend_is_named() {
    let row = |frame: usize| {
        let collection = if [50, 130, 170, 290, 333, 500].contains(&frame) { 50.0 / 3.0 } else { 0.0 };
        format!("{frame},{},{},{collection},{}\n", 50.0 / 3.0 + collection, 6.0 + collection, 200.0 + collection)
    };
    let result = compare(format!("frame,frame_ms,update_ms,gc_ms,draws\n{}", String::from_iter((0..600).map(row))), "");
    assert_finds(&result, &["spikes"], "The excess is all in `gc_ms`");

    let row = |now: &mut f64, frame: u32| {
        let length = 5.0 + f64::from(frame) / 400.0;
        *now += length / 1e3;
        Some(format!("{frame},{now},{length},{},7\n", frame / 3))
    };
    let result = compare(format!("n,wall,dt_ms,bullets,level\n{}", String::from_iter((0..2000).scan(0.0, row))), "");
    assert_finds(&result, &["getting-slower"], " s. `bullets` rises with it, from");
    assert!(!result.to_string().contains("`wall`") && !result.to_string().contains("`level`"));
}

#[test]
fn a_fault_of_the_clock_gets_the_cause_that_the_log_shows() {
    assert_finds(&verdict(|_, ms| (ms, 2.0 * ms, "")), &["wrong-speed"], "the delta is applied twice");
    assert_finds(&verdict(|_, ms| (ms, 8.0, "")), &["wrong-speed"], "a set amount each frame");
    assert_finds(&verdict(|_, _| (20.0, 10.0, "")), &["wrong-speed"], "Log it again at another frame rate");
    let whole = |frame: usize| (frame as f64 * 50.0 / 3.0).round();
    let coarse = verdict(|frame, ms| (ms, whole(frame + 1) - whole(frame), ""));
    assert_finds(&coarse, &["clock-jitter"], "whole milliseconds: use a finer clock");
    let jump = verdict(|frame, ms| if frame == 600 { (5000.0, 5000.0, "pause") } else { (ms, ms, "") });
    assert_finds(&jump, &["clock-jump"], "jumps 5.0 s at once");
    assert_finds(&verdict(|frame, ms| if frame == 600 { (5000.0, ms, "pause") } else { (ms, ms, "") }), &[], "");

    let backward = verdict(|frame, ms| (ms, ms + [0.0, 0.0, 0.0, -25.0, 25.0, 0.0][frame % 6], ""));
    let rare = verdict(|frame, ms| (ms, if frame % 20 == 19 { 1000.0 / 3.0 } else { 0.0 }, ""));
    for (result, words) in [(backward, "goes backward in 200 frames"), (rare, "whole ticks of 333.3 ms")] {
        assert_finds(&result, &["clock-jitter"], words);
        assert!((result["game_clock"]["speed"].as_f64().unwrap() - 1.0).abs() < 0.02);
    }
}

#[test]
fn a_stop_or_slow_motion_is_only_noted() {
    let slowed = verdict(|frame, ms| (ms, if (600..780).contains(&frame) { 0.3 * ms } else { ms }, ""));
    assert!(slowed["notes"].to_string().contains("slowed to 0.30 of real time for 3.0 s, at 10.0 s"), "{slowed}");
    let stopped = verdict(|frame, ms| (ms, if frame % 300 >= 294 && frame < 1000 { 0.0 } else { ms }, ""));
    assert!(
        stopped["notes"].to_string().contains("stopped 3 times, for up to 0.1 s, at 4.9, 9.9, 14.9 s"),
        "{stopped}"
    );
}

#[test]
fn logs_written_by_hand_give_the_same_frames() {
    let plain = compare("20\n25\n10\n20\n40\n", "");
    for (same, options) in [
        ("dt\n0.02,\n0.025,\n0.01,\n0.02,\n0.04,\n", ""),
        ("frame,time,delta,\n0,0,0.02,\n1,0.02,0.025,\n2,0.045,0.01,\n3,0.055,0.02,\n4,0.075,0.04,\n", ""),
        ("Update(ms);Total(ms)\n1,5;20\n1,5;25\n1,5;10\n1,5;20\n1,5;40\n", ""),
        ("  frame_ms   gc_ms\n    20     1.5\n    25     1.5\n    10     1.5\n    20     1.5\n    40     1.5\n", ""),
        ("frame time (ms)\n20\n25\n10\n20\n40\n", ""),
        ("total_ms,dt\n20,20\n45,25\n55,10\n75,20\n115,40\n", ""),
        ("Frame,FPS\n0,inf\n1,50\n2,40\n3,100\n4,50\n5,25\n", ""),
        ("frame,time\n0,7.0\n1,7.02\n2,7.045\n3,7.055\n4,7.075\n5,7.115\n", ""),
        ("frametime,fps\n0.02,50\n0.025,40\n0.01,100\n0.02,50\n0.04,25\n", ""),
        ("a,wall\n1,20\n1,25\n1,10\n1,20\n1,40\n", "--column WALL"),
        ("a,avg_fps\n1,50\n1,40\n1,100\n1,50\n1,25\n", "--column 2"),
        ("50\n40\n100\n50\n25\n", "--unit fps"),
    ] {
        let mut result = compare(same, options);
        result["not_checked"] = plain["not_checked"].clone();
        assert_eq!(result, plain, "{same}");
    }
}

#[test]
fn a_rate_that_is_counted_or_averaged_is_refused_even_with_no_clock_beside_it() {
    let sandbox = crate::support::Sandbox::new();
    let counted: String = (0..60).map(|second| format!("{}\n", 57 + second % 4)).collect();
    let averaged: String = (0..300).map(|frame| format!("{}.5\n", 57 + frame / 10 % 4)).collect();
    for rates in [counted, averaged] {
        sandbox.write("log", format!("fps\n{rates}")).fails("compare --frames log", 1, &["log each frame's length"]);
    }
}

#[test]
fn a_strategy_whose_every_frame_is_a_hitch_is_not_offered_as_the_smooth_one_between_hitches() {
    // At 144 fps on 60 Hz, no clock that follows real time can fit the display.
    let result = compare(log((0..2000).map(|_| (1e3 / 144.0, 1e3 / 144.0, ""))), "--refresh 60");
    assert_eq!(kinds(&result), ["frames-not-shown"]);
}

#[test]
fn timestamps_show_what_a_fixed_or_clamped_delta_hides() {
    // `frame` gives the real milliseconds of each frame, and those of the delta that the engine reports for it.
    let verdict = |decimals: usize, frame: &dyn Fn(usize, f64) -> (f64, f64)| {
        let row = |now: &mut f64, number: usize| {
            let (real, delta) = frame(number, 50.0 / 3.0 + 0.1 * noise(1, number));
            *now += real / 1e3;
            Some(format!("{now:.decimals$},{:.6}\n", delta / 1e3))
        };
        compare(format!("time,delta\n{}", String::from_iter((0..1200).scan(0.0, row))), "")
    };
    let clamped = verdict(6, &|frame, ms| if frame % 120 == 60 { (80.0, 20.0) } else { (ms, ms) });
    assert_finds(&clamped, &["periodic-spikes"], "the worst 80 ms");
    let fixed = verdict(6, &|_, ms| (ms / 2.0, 50.0 / 3.0));
    assert_finds(&fixed, &["wrong-speed"], "a set amount each frame");
    assert!((fixed["findings"][0]["speed"].as_f64().unwrap() - 2.0).abs() < 0.01);
    for decimals in [0, 2, 6] {
        assert_finds(&verdict(decimals, &|_, ms| (ms, ms)), &[], "");
    }
    let sampled = verdict(6, &|_, ms| (10.0 * ms, ms));
    assert!(sampled["doubts"].to_string().contains("one sample each 167 ms"), "{sampled}");
}

#[test]
fn a_count_that_is_high_during_a_slow_stretch_is_named() {
    let row = |frame: usize| if (600..800).contains(&frame) { "25,150,3\n" } else { "12.5,20,3\n" };
    let result = compare(format!("frame_ms,enemies,level\n{}", String::from_iter((0..1600).map(row))), "");
    assert_finds(&result, &["slow-stretch"], "this. `enemies` rises with it, from about 20.0 to 150.0: ");
}
