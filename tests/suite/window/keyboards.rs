//! Real keys under other layouts. Keys are pressed by their X11 codes, which stand for places.

use super::desktop::*;
use crate::support::*;

const GAME: &str = "fly --presenter software --size 1280x720";
const PLACE_OF_D: u32 = 40;
/// With one digit, xdotool would type that digit.
const PLACE_OF_ESCAPE: &str = "09";
const PLACE_OF_CAPS_LOCK: u32 = 66;

/// The picture of a headless game that turns, sizes and leans with these keys.
fn hints_with(files: &Sandbox, letters: &str) -> Picture {
    let actions =
        ["rotate-anticlockwise", "rotate-clockwise", "shrink", "grow", "skew-x-up", "skew-x-down", "skew-y-down"];
    let lines = actions.iter().zip(letters.chars()).map(|(action, letter)| format!("keys.{action} = '{letter}'\n"));
    files.write("own.toml", lines.collect::<String>());
    files.ok("fly --headless --seconds 0 --config own.toml --screenshot expected.png");
    Picture::open(&files.path("expected.png"))
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn hints_name_what_is_printed_and_keys_stay_in_their_places() {
    let desktop = Desktop::start();
    for (layout, letters) in [("fr", "QDSZAEW"), ("de", "ADSWQEY")] {
        // xdotool has a keyboard of its own, whose layout counts once it has been used.
        desktop.tool("xdotool", "key Shift_L");
        desktop.tool("setxkbmap", layout);
        let (app, expected) = (desktop.game(GAME, &[]), hints_with(&desktop.files, letters));
        app.picture_where("the hints", |picture| picture.rows(692..720) == expected.rows(692..720));
        app.xdotool(&format!("key {PLACE_OF_D}"));
        app.row_where("the ship to turn", |row| row.rotation > 0.0);
        app.close();
    }
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn escape_is_where_the_user_put_it_and_chords_do_nothing_plain() {
    let desktop = Desktop::start();
    desktop.tool("xdotool", "key Shift_L");
    desktop.tool("setxkbmap", "us -option caps:swapescape");
    let mut app = desktop.game(GAME, &[]);
    app.xdotool(&format!("key {PLACE_OF_ESCAPE} key ctrl+v key super+t key alt+Return"));
    app.picture_where("fullscreen", |picture| picture.width == 2048);
    assert!(app.rows().iter().all(|row| row.vsync));
    app.xdotool("key v");
    app.row_where("a plain key to work again", |row| !row.vsync);
    app.xdotool(&format!("key {PLACE_OF_CAPS_LOCK}"));
    assert!(app.process.exit().success());
}
