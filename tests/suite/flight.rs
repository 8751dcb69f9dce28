//! Free flight, headless.

use crate::support::*;

#[test]
fn delta_moves_by_velocity_times_the_frame() {
    let sandbox = Sandbox::new();
    let rows =
        sandbox.write("frames.txt", "15\n").play("--timing delta --speed 12 --frames frames.txt", "0 down Right");
    assert_eq!(rows.iter().map(|row| (row.steps, row.frame_ms)).collect::<Vec<_>>(), [(0, 0.0), (1, 15.0)]);
    assert_near(rows[1].x, 640.18, 1e-9);
}

#[test]
fn the_speed_is_the_same_at_any_frame_rate() {
    let sandbox = Sandbox::new();
    sandbox.write("uneven.txt", "3\n41\n16.5\n90\n7\n".repeat(60));
    for frames in ["5", "20", "30", "59.94", "60", "120", "144", "1000", "uneven.txt"] {
        let frame_s = frames.parse().map_or(0.09, |fps: f64| 1.0 / fps);
        let args = format!("--timing fixed --speed 60 --seconds 7 --frames {frames}");
        let rows = sandbox.play(&args, "1 down Right\n6 up Right");
        assert_near(last(&rows).x, 940.0, 1.0 + 60.0 * frame_s);
    }
}

#[test]
fn diagonals_are_no_faster_and_opposites_cancel() {
    let sandbox = Sandbox::new();
    let args = "--timing fixed --speed 60 --seconds 3";
    let rows = sandbox.play(args, "1 down Right\n1 down down\n2 up RIGHT # a comment\n2 up Down");
    assert_near(last(&rows).x, 682.4264, 1e-4);
    assert_near(last(&rows).y, 402.4264, 1e-4);
    assert_eq!(last(&sandbox.play(args, "0 down Left\n0 down Right")).x, 640.0);
}

#[test]
fn a_tap_shorter_than_a_step_acts_for_one_step() {
    let keys: String = (0..100)
        .map(|tap| 0.11 + 0.2 * f64::from(tap))
        .map(|time| format!("{time} down Right\n{} up Right\n", time + 0.002))
        .collect();
    for fps in [20, 240] {
        let rows = Sandbox::new().play(&format!("--timing fixed --speed 60 --seconds 21 --frames {fps}"), &keys);
        assert_near(last(&rows).x, 740.0, 1e-4);
    }
}

#[test]
fn transforms_run_at_their_rates_and_shift_quarters_them() {
    let held = |keys: &[&str]| {
        let script: String = keys.iter().map(|key| format!("1 down {key}\n1.5 up {key}\n")).collect();
        let row = last(&Sandbox::new().play("--seconds 2", &script)).clone();
        [row.x, row.rotation, row.scale, row.skew_x, row.skew_y]
    };
    for (keys, expected) in [
        (&["Right", "D", "W", "Q", "Z"][..], [820.0, 90.0, std::f64::consts::SQRT_2, 22.5, -22.5]),
        (&["Left", "A", "S", "E", "C", "Shift"], [595.0, 337.5, 0.917_004, -5.625, 5.625]),
        (&["Left", "A", "S", "E", "C", "Slash"], [595.0, 337.5, 0.917_004, -5.625, 5.625]),
    ] {
        held(keys).into_iter().zip(expected).for_each(|(actual, expected)| assert_near(actual, expected, 1e-4));
    }
}

#[test]
fn limits_hold_and_backspace_resets() {
    let keys = "0 down Right\n0 down Up\n0 down W\n0 down Q\n0 down Z\n5 up Right\n5 up Up\n5 up W\n5 up Q\n5 up Z\n6 down Backspace";
    let rows = Sandbox::new().play("--seconds 6 --speed 1e308", keys);
    let pose = |row: &Row| [row.x, row.y, row.scale, row.skew_x, row.skew_y];
    assert_eq!(pose(at(&rows, 5.5)), [1280.0, 0.0, 4.0, 60.0, -60.0]);
    assert_eq!(pose(last(&rows)), [640.0, 360.0, 1.0, 0.0, 0.0]);
}

#[test]
fn a_run_ends_with_the_first_frame_at_or_after_its_time() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.play("", "").len(), 601);
    assert_eq!(sandbox.play("--frames 10 --seconds 0.25", "").len(), 4);
    // The first Escape closes the help, and the second asks whether to quit.
    let keys = taps(&[(1.0, "F1"), (2.0, "Escape"), (3.0, "Escape"), (4.0, "Escape")]);
    assert_eq!(last(&sandbox.play("", &keys)).real_s, 4.0);
}

#[test]
fn the_trace_names_the_strategy_and_vsync_as_asked_for() {
    let rows = Sandbox::new().play("--timing fixed --seconds 2", "1 down V\n1.5 down V");
    assert_eq!((rows[0].vsync, last(&rows).vsync, last(&rows).timing.as_str()), (true, false, "fixed"));
    assert_near(last(&rows).game_s, 2.0 - 1.0 / 60.0, 1e-8);
}

#[test]
fn the_flame_trails_opposite_the_velocity() {
    let sandbox = Sandbox::new();
    let rows = sandbox.play("fly --seconds 0.5 --screenshot shot.png", "0 down Right");
    let (picture, ship) = (Picture::open(&sandbox.path("shot.png")), last(&rows));
    assert!(picture.is(ship.x, ship.y, SHIP));
    let flame: Vec<_> = picture.find(FLAME).into_iter().filter(|(_, y)| (y - ship.y).abs() < 100.0).collect();
    assert!(flame.len() > 20);
    assert!(flame.iter().all(|&(x, _)| x < ship.x));
}

#[test]
#[cfg(target_os = "linux")]
fn screenshots_go_to_the_pictures_folder_and_never_overwrite() {
    let sandbox = Sandbox::new();
    sandbox.write("deltaship-001.png", "mine").play("--seconds 1", &taps(&[(0.5, "F12")]));
    assert_eq!(sandbox.read("deltaship-001.png"), "mine");
    assert_eq!(Picture::open(&sandbox.path("deltaship-002.png")).width, 1280);

    sandbox.write("config/user-dirs.dirs", "XDG_PICTURES_DIR=\"$HOME/Bilder\"\n").write("Bilder/other", "");
    sandbox.play("--seconds 1 --size 320x200", &taps(&[(0.5, "F12")]));
    assert_eq!(Picture::open(&sandbox.path("Bilder/deltaship-001.png")).height, 200);
}
