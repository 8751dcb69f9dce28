//! Graphics drivers that crash, hang or lose their device.

use super::desktop::*;
use crate::race::STRAIGHT;
use crate::support::*;

const FAULTY: &[(&str, &str)] = &[("VK_ICD_FILENAMES", "./faulty.json")];

fn desktop_with_faulty_driver() -> Desktop {
    let desktop = Desktop::start();
    let manifest =
        r#"{"file_format_version": "1.0.0", "ICD": {"library_path": "./faulty.so", "api_version": "1.3.0"}}"#;
    desktop.files.write("faulty.json", manifest).write("faulty.c", include_str!("faulty_driver.c"));
    assert!(
        desktop.command("cc", "-shared -fPIC -Wl,-Bsymbolic -o faulty.so faulty.c -ldl").status().unwrap().success()
    );
    desktop
}

/// The log of a game that opens and quits.
fn short_run(desktop: &Desktop, env: &[(&str, &str)]) -> String {
    let mut game = desktop.command(PROGRAM, "fly --size 320x180 --seconds 0");
    let output = game.envs(env.iter().copied()).env("RUST_LOG", "deltaship=info").output().unwrap();
    text(&output.stderr)
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn a_driver_that_crashed_is_avoided_until_its_mark_is_deleted() {
    let desktop = desktop_with_faulty_driver();
    desktop.files.write("crash", "");
    assert!(!short_run(&desktop, FAULTY).contains("presenting"));
    let mark = desktop.files.path("data/deltaship/drivers/vulkan.crashed");
    for _ in 0..2 {
        let log = short_run(&desktop, FAULTY);
        assert!(log.contains("pixels on Gl"), "{log}");
        assert!(log.contains(&format!("delete {}", mark.display())), "{log}");
    }
    std::fs::remove_file(mark).unwrap();
    assert!(short_run(&desktop, &[]).contains("pixels on Vulkan"));
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn a_second_game_or_a_kill_during_the_start_is_no_crash() {
    let desktop = desktop_with_faulty_driver();
    desktop.files.write("hang", "");
    for signal in ["TERM", "HUP", "INT", "QUIT"] {
        // Whatever runs the tests may itself ignore some of these.
        let mut first = hanging_game(&desktop, "--default-signal");
        assert!(short_run(&desktop, &[]).contains("pixels on Vulkan"));
        first.signal(signal);
        assert!(!first.exit().success());
        assert!(short_run(&desktop, &[]).contains("pixels on Vulkan"), "{signal}");
    }

    let mut under_nohup = hanging_game(&desktop, "--ignore-signal=HUP");
    under_nohup.signal("HUP");
    std::fs::remove_file(desktop.files.path("hang")).unwrap();
    assert!(under_nohup.exit().success());
}

/// `signals` is an option of `env`.
fn hanging_game(desktop: &Desktop, signals: &str) -> Process {
    std::fs::remove_file(desktop.files.path("hanging")).ok();
    let mut game = desktop.command("env", signals);
    let game = Process(game.args([PROGRAM, "--seconds", "0"]).envs(FAULTY.iter().copied()).spawn().unwrap());
    wait_for("the driver to hang", || desktop.files.path("hanging").exists().then_some(()));
    game
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn a_lost_device_pauses_the_race_and_is_rebuilt_and_then_given_up() {
    let desktop = desktop_with_faulty_driver();
    desktop.files.write("own.toml", STRAIGHT);
    let app = desktop.game("race --course own.toml --size 640x360", FAULTY);
    for outcome in ["the game started it again", "the game now draws through OpenGL"] {
        app.xdotool("key Up");
        app.row_where("the race to run", |row| row.steps > 0 && row.y < 400.0);
        desktop.files.write("lose", "");
        wait_for("the warning", || app.log().contains(&format!("device was lost; {outcome}")).then_some(()));
        let paused = app.settle();
        assert_eq!(app.settle().game_s, paused.game_s);
        app.xdotool("key p");
    }
    app.xdotool("key r");
    app.picture_where("the ship at the start", |picture| picture.is(50.0, 200.0, SHIP));
    app.close();
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn an_implausible_rate_is_ignored_and_a_new_one_is_noticed() {
    let desktop = Desktop::start();
    // A mode of 2,500 × 1,250 dots with its margins, so that a clock of 3.125 MHz gives 1 Hz.
    let set_rate = |hz: u32| {
        let clock = 3.125 * f64::from(hz);
        desktop.tool("xrandr", &format!("--newmode {hz}hz {clock} 2048 2100 2200 2500 1200 1210 1220 1250"));
        desktop.tool("xrandr", &format!("--addmode screen {hz}hz"));
        desktop.tool("xrandr", &format!("--output screen --mode {hz}hz"));
    };
    set_rate(1);
    let app = desktop.game("fly --presenter software --size 320x180", &[]);
    for (period_ms, next_hz) in [(1000.0 / 60.0, 25), (40.0, 60)] {
        wait_for("frames at the display's rate", || {
            let on_time = |row: &&Row| (row.frame_ms - period_ms).abs() < 3.0;
            (app.rows().iter().rev().take(20).filter(on_time).count() > 10).then_some(())
        });
        set_rate(next_hz);
    }
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn a_smaller_picture_fills_the_window_and_a_pause_and_a_screenshot_are_drawn_in_full() {
    let desktop = Desktop::start();
    let app = desktop.game("fly --size 640x360 --render-scale 0.5", &[]);
    let is_drawing = |size: &str| {
        app.log().lines().rfind(|line| line.contains("drawing"))?.contains(&format!("drawing {size}")).then_some(())
    };
    wait_for("a smaller buffer", || is_drawing("320x180"));
    app.xdotool("keydown w keydown Right");
    app.row_where("the ship to reach the edge", |row| row.x == 1280.0 && row.scale == 4.0);
    app.xdotool("keyup w keyup Right key F12");
    app.picture_where("the ship at the window's edge", |picture| picture.is(634.0, 180.0, SHIP));
    wait_for("the screenshot", || app.log().contains("Saved").then_some(()));
    assert_eq!(Picture::open(&desktop.files.path("deltaship-001.png")).width, 640);
    app.xdotool("key p");
    app.asleep();
    assert!(is_drawing("640x360").is_some(), "{}", app.log());
}
