//! What a desktop sees of the program, its settings, and a user's own scene.

use super::desktop::*;
use crate::support::*;

#[test]
#[ignore = "needs a window: use tests/run"]
fn the_window_has_the_desktop_files_class_and_an_icon() {
    let desktop = Desktop::start();
    let _app = desktop.game("--presenter software", &[]);
    let properties = desktop.tool("xprop", "-name deltaship WM_CLASS _NET_WM_ICON");
    assert!(properties.contains("\"deltaship\", \"deltaship\""), "{properties}");
    assert!(properties.contains("Icon (64 x 64)"), "{properties}");
    assert!(include_str!("../../../assets/deltaship.desktop").contains("StartupWMClass=deltaship"));
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn a_mistake_in_the_default_settings_is_a_warning_on_screen() {
    let (desktop, settings) = (Desktop::start(), "timing = 'delta'\nspeed = 'fast'\n[keys]\nright = 'X'\n");
    desktop.files.write("config/deltaship/settings.toml", settings);
    // A cap of one frame in 100 s holds the first picture still.
    let app = desktop.game("fly --presenter software --fps 0.01", &[]);
    app.picture_where("the amber warning", |picture| (300..980).any(|x| picture.is(x.into(), 666.0, FLAME)));
    assert!(app.log().contains("warning: "));
    assert!(app.log().contains("settings.toml: line 2"));
    app.close();

    let app = desktop.game("--presenter software", &[]);
    app.xdotool("key x");
    app.row_where("the good lines to apply", |row| row.timing == "delta" && row.x > 640.0);
    assert_eq!(desktop.files.read("config/deltaship/settings.toml"), settings);
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn the_callbacks_example_runs_its_hooks() {
    const KITE: [u8; 3] = [180, 148, 255];
    let desktop = Desktop::start();
    let app = desktop.launch(&example("callbacks"), "", NO_DRIVER, "deltaship");
    app.picture_where("the kite", |picture| picture.is(640.0, 360.0, KITE));
    app.xdotool("keydown Left");
    app.picture_where("the kite to reach the edge", |picture| picture.is(2.0, 360.0, KITE));
    app.close();
    let printed = desktop.files.read("out.txt");
    let [starts, steps, draws, ends] =
        printed.split_whitespace().filter_map(|word| word.parse().ok()).collect::<Vec<u64>>().try_into().unwrap();
    // 600 units at 5 a step.
    assert!(starts == ends, "{printed}");
    assert!(draws > 0, "{printed}");
    assert!(steps >= 120, "{printed}");
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn fullscreen_and_mute_are_remembered_from_their_keys() {
    let desktop = Desktop::start();
    let saved = || desktop.files.read("config/deltaship/saved-settings.toml");
    for (width, switched_to) in [(1280, true), (2048, false)] {
        let app = desktop.game("fly --presenter software", &[]);
        app.picture_where("the size that was remembered", |picture| picture.width == width);
        app.xdotool("key F11 key m");
        // M can only switch to false if the game started muted.
        wait_for("both lines", || {
            saved().ends_with(&format!("fullscreen = {switched_to}\nmute = {switched_to}\n")).then_some(())
        });
        app.close();
    }
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn the_settings_screen_keeps_its_own_file_and_the_players_file_wins() {
    let desktop = Desktop::start();
    desktop.files.write("config/deltaship/settings.toml", "music = true\n");
    desktop.files.write("config/deltaship/saved-settings.toml", "from-a-newer-game = 1\n");
    let app = desktop.game("--presenter software --size 640x360", &[]);
    app.xdotool("key o Down Left Down Down Down Return Down Down Down Down Down Return");
    app.row_where("vsync to go off", |row| !row.vsync);
    app.close();
    let saved = desktop.files.read("config/deltaship/saved-settings.toml");
    assert_eq!(saved.lines().collect::<Vec<_>>(), ["from-a-newer-game = 1", "volume = 0.7", "vsync = false"]);
    assert_eq!(desktop.files.read("config/deltaship/settings.toml"), "music = true\n");

    for (args, vsync) in [("", false), ("--vsync on", true)] {
        let app = desktop.game(&format!("fly --presenter software {args}"), &[]);
        assert!(app.rows()[0].vsync == vsync);
        assert!(!app.log().contains("warning"));
    }
}
