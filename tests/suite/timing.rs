//! Strategies, pacing and timelines, headless.

use crate::support::*;

fn fps(rows: &[Row]) -> f64 {
    (rows.len() - 1) as f64 / last(rows).real_s
}

#[test]
fn t_cycles_the_strategies_without_a_jump() {
    let keys = "0 down Right\n".to_owned() + &taps(&(1..=12).map(|n| (f64::from(n) * 0.31, "T")).collect::<Vec<_>>());
    for frames in [23, 60, 144] {
        let rows = Sandbox::new().play(&format!("--timing per-frame --speed 60 --seconds 4 --frames {frames}"), &keys);
        let mut names: Vec<_> = rows.iter().map(|row| row.timing.as_str()).collect();
        names.dedup();
        assert_eq!(names[..7], ["per-frame", "delta", "average", "fixed", "governed", "locked", "per-frame"]);
        for pair in rows.windows(2) {
            let usual = if pair[1].timing == "per-frame" { 1.0 } else { pair[1].frame_ms * 0.06 };
            assert!((0.0..=usual + 1.0001).contains(&(pair[1].x - pair[0].x)), "{pair:?}");
        }
    }
}

#[test]
fn governed_lengthens_frames_to_whole_ticks() {
    for (frames, expected_fps, steps) in [(200, 60.0, 1), (60, 60.0, 1), (50, 30.0, 2)] {
        let rows = Sandbox::new().play(&format!("--timing governed --frames {frames}"), "");
        assert_near(fps(&rows), expected_fps, 1e-6);
        assert!(rows[1..].iter().all(|row| row.steps == steps));
    }
    assert_near(last(&Sandbox::new().play("--timing governed --tick-rate 2", "")).game_s, 10.0, 1e-9);
}

#[test]
fn f_cycles_the_cap() {
    let rows = Sandbox::new()
        .play("--frames 1000 --seconds 7", &taps(&(1..=6).map(|n| (f64::from(n), "F")).collect::<Vec<_>>()));
    for (second, fps) in [1000.0, 20.0, 30.0, 60.0, 120.0, 144.0, 1000.0].into_iter().enumerate() {
        assert_near(at(&rows, second as f64 + 0.5).frame_ms, 1000.0 / fps, 1e-5);
    }
}

#[test]
fn l_adds_lag_and_k_stalls_once() {
    let keys = taps(&[(1.0, "L"), (2.0, "L"), (3.0, "L"), (4.0, "L"), (8.0, "L"), (9.0, "K")]);
    let rows = Sandbox::new().play("--timing delta --frames 100 --seconds 12", &keys);
    assert_eq!([0.5, 1.5, 2.5, 3.5, 8.5].map(|time| at(&rows, time).frame_ms), [10.0, 20.0, 35.0, 90.0, 10.0]);
    let spiky: Vec<_> = rows.iter().filter(|row| (4.2..8.0).contains(&row.real_s)).map(|row| row.frame_ms).collect();
    assert!(spiky.contains(&10.0));
    assert!(spiky.iter().any(|&ms| ms > 40.0));
    assert_eq!(rows.iter().filter(|row| row.frame_ms == 1010.0).count(), 1);
    assert_near(last(&rows).real_s - last(&rows).game_s, 0.76, 1e-9);
}

#[test]
fn paused_nothing_steps_but_a_single_step_moves_one_tick() {
    let keys = "0 down Right\n".to_owned() + &taps(&[(1.0, "P"), (2.0, "Period")]);
    for timing in ["per-frame", "delta", "average", "fixed", "governed", "locked"] {
        let rows = Sandbox::new().play(&format!("--timing {timing} --speed 60 --frames 47 --seconds 3"), &keys);
        assert_eq!(rows.iter().filter(|row| row.real_s >= 1.0).map(|row| row.steps).sum::<u64>(), 1);
        assert_near(last(&rows).x - at(&rows, 1.0).x, 1.0, 1e-4);
    }
}

#[test]
fn the_time_scale_halves_doubles_and_stops_at_its_limits() {
    let speed = |keys: &[&str]| {
        let keys: Vec<_> = keys.iter().map(|&key| (0.0, key)).collect();
        last(&Sandbox::new().play("--timing delta --time-scale 2 --seconds 1", &taps(&keys))).game_s
    };
    assert_eq!(
        [speed(&[]), speed(&["Minus"; 2]), speed(&["Minus"; 9]), speed(&["Equal"; 9]), speed(&["0"])],
        [2.0, 0.5, 0.0625, 8.0, 1.0]
    );
}

#[test]
fn the_camera_moves_while_the_ship_is_paused() {
    let ship_pixels = |keys: &str| {
        let sandbox = Sandbox::new();
        let rows = sandbox.play("fly --seconds 3 --screenshot shot.png", &format!("0 down Right\n0.5 down P\n{keys}"));
        assert_eq!(last(&rows).x, at(&rows, 0.5).x);
        Picture::open(&sandbox.path("shot.png")).find(SHIP).len()
    };
    let (plain, zoom) = (ship_pixels(""), "1 down PageUp\n1.5 up PageUp\n");
    // The press and half a second of holding make one doubling.
    assert_near(ship_pixels(zoom) as f64 / plain as f64, 4.3, 0.6);
    assert_eq!(ship_pixels(&format!("{zoom}2 down Home")), plain);
}

#[test]
fn the_lab_has_no_ship_and_eight_lessons_in_a_ring() {
    let lesson = |tabs: usize| {
        let sandbox = Sandbox::new();
        let rows = sandbox
            .play("--seconds 2 --screenshot shot.png", &(taps(&[(0.0, "3")]) + &taps(&vec![(0.0, "Tab"); tabs])));
        assert!(last(&rows).x.is_nan());
        Picture::open(&sandbox.path("shot.png"))
    };
    let first = lesson(0);
    assert_eq!((1..=8).find(|&tabs| lesson(tabs) == first), Some(8));
}
