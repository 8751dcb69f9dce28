//! What a desktop does to a window, on each kind of driver.

use super::desktop::*;
use crate::support::*;
use std::process::Stdio;
use std::time::Duration;

const SOFTWARE: &str = "fly --presenter software";

/// Steers, transforms and toggles vsync 100 times. Gives the log.
fn exercise(env: &[(&str, &str)], presenter: &str) -> String {
    let desktop = Desktop::start();
    let mut app = desktop.game("fly --size 640x360 --speed 60", env);
    app.xdotool("keydown Right keydown d keydown w keydown q keydown c");
    app.row_where("the keys to act", |row| {
        row.x > 660.0 && row.rotation > 0.0 && row.scale > 1.2 && row.skew_x.min(row.skew_y) > 10.0
    });
    app.xdotool("keyup Right keyup d keyup w keyup q keyup c");
    let ship = app.settle();
    app.picture_where("the ship", |picture| picture.is(ship.x / 2.0, ship.y / 2.0, SHIP));

    for toggle in 0..100 {
        app.xdotool("key v");
        app.row_where("vsync to change", |row| row.vsync == (toggle % 2 == 1));
    }
    app.picture_where("the ship", |picture| picture.is(ship.x / 2.0, ship.y / 2.0, SHIP));
    app.xdotool("key Escape");
    assert!(app.process.exit().success());
    assert!(app.log().contains(presenter), "{}", app.log());
    app.log()
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn plays_on_vulkan() {
    assert_eq!(exercise(&[], "pixels on Vulkan").matches("present mode Immediate").count(), 50);
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn plays_on_opengl() {
    assert!(!exercise(OPENGL_ONLY, "pixels on Gl").contains("present mode"));
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn plays_with_no_driver_and_warns_once() {
    assert_eq!(exercise(NO_DRIVER, "softbuffer").matches("warning: no graphics driver").count(), 1);
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn draws_on_wayland() {
    let desktop = Desktop::start();
    let mut weston = desktop.command("weston", "--backend=x11-backend.so --use-pixman --socket=wl --idle-time=0");
    let _weston = Process(weston.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    wait_for("weston", || desktop.files.path("wl").exists().then_some(()));
    for presenter in ["pixels", "software"] {
        let ship_shown = || {
            desktop.tool("import", "-silent -window root png24:shot.png");
            Picture::open(&desktop.files.path("shot.png")).find(SHIP).len() > 50
        };
        wait_for("an empty desktop", || (!ship_shown()).then_some(()));
        let mut game = desktop.files.command(PROGRAM, &format!("fly --size 640x360 --presenter {presenter}"));
        let _game = Process(game.env("WAYLAND_DISPLAY", "wl").spawn().unwrap());
        wait_for("the ship on Wayland", || ship_shown().then_some(()));
    }
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn survives_resizes_and_fullscreen() {
    for env in [&[], OPENGL_ONLY, NO_DRIVER] {
        let desktop = Desktop::start();
        let app = desktop.game("", env);
        let shows = |width: usize, height: usize| {
            app.picture_where("the ship in the middle", |picture| {
                (picture.width, picture.height) == (width, height)
                    && picture.is(width as f64 / 2.0, height as f64 / 2.0, SHIP)
            });
        };
        let storm: String = (0..150)
            .map(|n| format!("windowsize $w {} {} sleep 0.002 ", 300 + n * 37 % 700, 200 + n * 53 % 500))
            .collect();
        app.xdotool(&storm);
        app.settle();
        app.xdotool("windowsize $w 1 1");
        app.settle();
        app.xdotool("windowsize $w 800 600");
        shows(800, 600);
        app.xdotool("key F11");
        shows(2048, 1200);
        app.xdotool("key F11");
        shows(800, 600);
        app.close();
    }
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn draws_at_the_physical_size() {
    let desktop = Desktop::start();
    // The monitor has 2048 × 1200 pixels. At 150%, 85% of its width is 1160 logical ones.
    for (env, width, height) in [
        (("WINIT_X11_SCALE_FACTOR", "1.25"), 1600, 900),
        (("WINIT_X11_SCALE_FACTOR", "1.5"), 1740, 978),
        (("XDG_CURRENT_DESKTOP", "gamescope"), 2048, 1200),
    ] {
        let app = desktop.game(SOFTWARE, &[env]);
        // 18 units above the centre is still inside the nose, if the ship grew with the window.
        let nose = height as f64 / 2.0 - 18.0 * width as f64 / 1280.0;
        app.picture_where("the size", |picture| {
            (picture.width, picture.height) == (width, height) && picture.is(width as f64 / 2.0, nose, SHIP)
        });
        app.close();
    }
    let app = desktop.game("--size 1x1", &[]);
    app.settle();
    app.close();
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn focus_stops_the_ship_and_triggers_nothing() {
    let desktop = Desktop::start();
    let other = desktop.launch(PROGRAM, "--size 100x100 --fps 5 --presenter software", &[], "deltaship");
    let app = desktop.game("--presenter software --speed 10", &[]);
    app.xdotool("keydown Right keydown v sleep 1.5");
    app.row_where("the keys to act", |row| row.x > 641.0 && !row.vsync);
    other.focus();
    let stopped = app.settle();
    assert_eq!(app.settle().x, stopped.x);
    app.focus();
    app.xdotool("sleep 1 keyup Right keyup v");
    assert_eq!(app.settle().x, stopped.x);
    assert_eq!(app.rows().windows(2).filter(|pair| pair[0].vsync != pair[1].vsync).count(), 1);
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn minimised_it_sleeps_and_game_time_stops() {
    let desktop = Desktop::start();
    let app = desktop.game(SOFTWARE, &[]);
    app.settle();
    app.xdotool("windowminimize $w");
    let before = app.asleep();
    let frames = app.rows().len();
    app.focus();
    app.settle();
    let woken = &app.rows()[frames];
    assert!(woken.frame_ms > 400.0);
    assert_eq!(woken.game_s, before.game_s);
    app.close();

    let mut app = desktop.game("--presenter software --seconds 6", &[]);
    app.xdotool("windowminimize $w");
    assert!(app.process.exit().success());
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn a_stopped_process_advances_by_the_clamp() {
    let desktop = Desktop::start();
    let app = desktop.game("--presenter software --max-delta 100", &[]);
    app.settle();
    app.process.signal("STOP");
    std::thread::sleep(Duration::from_secs(1));
    app.process.signal("CONT");
    app.settle();
    let rows = app.rows();
    assert!(rows.iter().any(|row| row.frame_ms > 900.0));
    assert!(rows.windows(2).all(|pair| pair[1].game_s - pair[0].game_s < 0.100_001));
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn a_missing_library_is_named() {
    // Libraries are loaded by name or by full path, depending on what the build found installed.
    // Standing in for `dlopen` hides one either way.
    const HIDER: &str = r#"
        #define _GNU_SOURCE
        #include <dlfcn.h>
        #include <stdlib.h>
        #include <string.h>
        void *dlopen(const char *name, int flags) {
            void *(*real)(const char *, int) = dlsym(RTLD_NEXT, "dlopen");
            return real(name && strstr(name, getenv("HIDDEN_LIBRARY")) ? "/nonexistent" : name, flags);
        }"#;
    let desktop = Desktop::start();
    desktop.files.write("hider.c", HIDER);
    assert!(desktop.command("cc", "-shared -fPIC -o hider.so hider.c -ldl").status().unwrap().success());
    for (library, package) in [("libxkbcommon-x11", "libxkbcommon-x11-0"), ("libXcursor", "libxcursor1")] {
        let mut game = desktop.command(PROGRAM, "--seconds 0");
        game.env("LD_PRELOAD", desktop.files.path("hider.so")).env("HIDDEN_LIBRARY", library);
        assert_failure(&game.output().unwrap(), 1, &["install", package]);
    }
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn the_moving_ship_example_flies() {
    let desktop = Desktop::start();
    let app = desktop.launch(&example("moving_ship"), "", &[], "moving_ship");
    app.picture_where("the ship", |picture| picture.is(400.0, 300.0, SHIP));
    app.xdotool("keydown Right");
    app.picture_where("the ship to move", |picture| picture.find(SHIP).first().is_some_and(|&(x, _)| x > 430.0));
    app.xdotool("keyup Right key v");
    wait_for("vsync to go off", || app.xdotool("getwindowname $w").contains("vsync off").then_some(()));
    app.close();
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn the_just_in_time_example_follows_the_mouse_and_leaves_a_capture() {
    let desktop = Desktop::start();
    let app = desktop.launch(&example("just_in_time"), "frames.csv", &[], "just_in_time");
    app.xdotool("mousemove --window $w 200 100");
    app.picture_where("the bar at the mouse", |picture| picture.is(202.0, 300.0, [255; 3]));
    app.xdotool("key space");
    wait_for("the pacer to go off", || app.xdotool("getwindowname $w").contains(": off").then_some(()));
    app.close();
    assert!(desktop.files.ok("compare --frames frames.csv --strategies").contains("\nyour game "));
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn paused_it_stops_redrawing_until_the_mouse_or_a_key_wakes_it() {
    let desktop = Desktop::start();
    let app = desktop.game(SOFTWARE, &[]);
    app.xdotool("key p");
    let paused = app.asleep();
    app.xdotool("mousemove --window $w 300 300 mousedown 1 sleep 0.1 mousemove_relative 200 100 sleep 0.1 mouseup 1");
    app.picture_where("the field to follow the drag", |picture| picture.is(840.0, 460.0, SHIP));
    app.xdotool("mousemove --window $w 840 460 click --repeat 6 --delay 30 4");
    app.picture_where("the ship to grow", |picture| picture.find(SHIP).len() > 3000);
    assert_eq!(app.asleep().game_s, paused.game_s);

    let frames = app.rows().len();
    app.xdotool("key p");
    app.row_where("the game to resume", |row| row.game_s > paused.game_s);
    assert_eq!(app.rows()[frames].game_s, paused.game_s, "the sleep must not count as game time");
}
