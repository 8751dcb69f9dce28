//! The timer behind vsync, against displays that wait and drivers that do not.

use super::*;

/// The status after 100 frames that each take `frame_ms` to present.
fn status(vsync: bool, mode: PresentMode, reported: Option<u32>, frame_ms: f64) -> String {
    let mut pacing = Pacing::new(&LoopOptions { vsync, ..LoopOptions::default() });
    pacing.set_display(DisplayInfo { mode, reported: reported.map(Rate::from_hz), fullscreen: false });
    let mut now = Duration::ZERO;
    for _ in 0..100 {
        now = pacing.next_start(now..now + Duration::from_secs_f64(frame_ms / 1e3), None, true);
    }
    pacing.describe_vsync()
}

fn on_fifo(reported: Option<u32>) -> Pacing {
    let mut pacing = Pacing::new(&LoopOptions::default());
    pacing.set_display(DisplayInfo {
        mode: PresentMode::Fifo,
        reported: reported.map(Rate::from_hz),
        fullscreen: false,
    });
    pacing
}

/// The frames in each of the first 20 seconds. Each works for `work_ms`, and then waits for one
/// of three images if `hz_at` that second gives a rate.
fn frames_each_second(reported: Option<u32>, work_ms: f64, hz_at: impl Fn(f64) -> Option<f64>) -> [i32; 20] {
    let (mut pacing, time) = (on_fifo(reported), Duration::from_secs_f64);
    let (mut counts, mut now, mut last_two_shown, mut random) = ([0; 20], 0.0, [0.0; 2], Random::new(4));
    while let Some(count) = counts.get_mut(now as usize) {
        *count += 1;
        let asked = now + work_ms / 1e3;
        let mut finished = asked;
        if let Some(hz) = hz_at(now) {
            finished = finished.max(last_two_shown[0]) + random.between(0.0, 1e-4);
            let refresh = (finished * hz).ceil().max((last_two_shown[1] * hz).round() + 1.0);
            last_two_shown = [last_two_shown[1], refresh / hz];
        }
        now = pacing.next_start(time(now)..time(finished), Some(time(asked)..time(finished)), false).as_secs_f64();
    }
    counts
}

#[test]
fn a_busy_machine_is_not_taken_for_a_display() {
    for seed in 0..500 {
        let (mut pacing, mut random, time) = (on_fifo(None), Random::new(seed), Duration::from_secs_f64);
        // Another process takes the core for up to 4 ms: in half of the frames' work, and in a fifth of their asking.
        let mut taking = |own: f64, chance| own + f64::from(random.chance(chance)) * random.between(0.0, 0.004);
        let (mut now, mut frames) = (0.0, 0);
        while now < 3.0 {
            let asked = now + taking(0.002, 0.5);
            let finished = asked + taking(0.00005, 0.2);
            now = pacing.next_start(time(now)..time(finished), Some(time(asked)..time(finished)), true).as_secs_f64();
            frames += 1;
        }
        // 180 by the timer, and a few of the trial's.
        assert!((180..195).contains(&frames), "seed {seed}: {frames}");
    }
}

#[test]
fn a_display_is_found_even_if_a_busy_machine_makes_its_waits_uneven() {
    for seed in 0..100 {
        let (mut pacing, mut random, time) = (on_fifo(None), Random::new(seed), Duration::from_secs_f64);
        let (mut now, mut frames, mut last_two_shown) = (0.0, 0, [0.0; 2]);
        while now < 5.0 {
            // At 144 Hz, with each wait ending up to half a period late.
            let (asked, free) = (now + 0.001, last_two_shown[0]);
            let finished = if asked < free { free + random.between(0.0, 0.0035) } else { asked };
            let refresh = f64::max((finished * 144.0).ceil(), (last_two_shown[1] * 144.0_f64).round() + 1.0);
            last_two_shown = [last_two_shown[1], refresh / 144.0];
            now = pacing.next_start(time(now)..time(finished), Some(time(asked)..time(finished)), true).as_secs_f64();
            frames += 1;
        }
        assert!(frames >= 5 * 144, "seed {seed}: {frames}");
    }
}

#[test]
fn a_driver_that_is_always_slow_to_give_an_image_is_no_display() {
    let (mut pacing, mut now, ms) = (on_fifo(None), Duration::ZERO, Duration::from_millis);
    for _ in 0..186 {
        now = pacing.next_start(now..now + ms(4), Some(now + ms(1)..now + ms(4)), true);
    }
    // All but the trial's six take a sixtieth of a second.
    assert!(now >= Duration::from_secs(3), "{now:?}");
}

#[test]
fn a_wait_for_the_compositors_callback_is_not_put_down_to_the_timer() {
    for hz in [60, 144, 240] {
        let (mut pacing, rate, mut refresh) = (on_fifo(Some(hz)), Rate::from_hz(hz), 0);
        for frame in 0..3000 {
            let (started, finished) = (rate.time_of(refresh), rate.time_of(refresh) + Duration::from_millis(1));
            let start = pacing.next_start(started..finished, Some(finished..finished), true);
            refresh = (refresh + 1..).find(|&later| rate.time_of(later) >= start).unwrap();
            assert!(frame < 60 || pacing.describe_vsync() == "vsync on: Fifo", "{hz} Hz, frame {frame}");
        }
        assert_eq!(refresh, 3000);
    }
}

#[track_caller]
fn assert_rate(counts: &[i32], hz: i32) {
    assert!(counts.iter().all(|count| (count - hz).abs() <= 1), "not {hz} a second: {counts:?}");
}

#[test]
fn a_display_that_makes_presenting_wait_sets_the_pace_whatever_is_reported() {
    for reported in [None, Some(1), Some(30), Some(60), Some(144), Some(100_000)] {
        for hz in [50, 60, 100, 240] {
            assert_rate(&frames_each_second(reported, 1.5, |_| Some(hz.into()))[3..], hz);
        }
    }
}

#[test]
fn steady_work_is_not_taken_for_a_display() {
    for work_ms in [0.2, 2.0, 10.0, 15.0] {
        for (reported, hz) in [(1, 60), (50, 53)] {
            // Two trials fall within the first 7 s, each with six frames that are not held back.
            let counts = frames_each_second(Some(reported), work_ms, |_| None);
            assert!(counts.iter().all(|count| (hz - 1..=hz + 7).contains(count)), "{counts:?}");
            assert_rate(&counts[7..], hz);
        }
    }
}

#[test]
fn a_change_of_display_that_nobody_reports_is_noticed() {
    let before_and_after = |after| move |second| if second < 10.0 { Some(75.0) } else { after };
    assert_rate(&frames_each_second(None, 2.0, before_and_after(Some(144.0)))[13..], 144);
    assert_rate(&frames_each_second(None, 2.0, before_and_after(None))[16..], 60);
}

#[test]
fn the_status_says_what_really_paces_the_frames() {
    assert_eq!(status(true, PresentMode::Fifo, Some(59), 1000.0 / 59.94), "vsync on: Fifo");
    assert_eq!(status(true, PresentMode::Fifo, None, 2.0), "vsync on: 60 Hz timer");
    assert_eq!(status(true, PresentMode::Software, Some(144), 2.0), "vsync on: 144 Hz timer");
    assert_eq!(status(true, PresentMode::Software, Some(1), 2.0), "vsync on: 60 Hz timer");
    assert_eq!(status(true, PresentMode::Software, None, 25.0), "vsync on: software");
    assert_eq!(status(false, PresentMode::Fifo, None, 2.0), "vsync can't be turned off: Fifo");
    assert_eq!(status(false, PresentMode::Mailbox, None, 2.0), "vsync off: Mailbox");
}
