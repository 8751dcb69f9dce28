//! Records, which only a window keeps.

use super::desktop::*;
use crate::race::STRAIGHT;
use crate::support::*;

const RACE: &str = "race --course own.toml --presenter software --size 640x360";

/// What each record verifies as.
fn records(desktop: &Desktop) -> Vec<String> {
    let files = std::fs::read_dir(desktop.files.path("data/deltaship/records"))
        .into_iter()
        .flatten()
        .map(|file| file.unwrap().path());
    let replays = files.filter(|path| path.extension().is_some_and(|ending| ending == "replay"));
    replays.map(|path| desktop.files.ok(&format!("replay {} --verify", path.display()))).collect()
}

/// Holds `keys` to the finish line. Gives the log.
fn finish(desktop: &Desktop, args: &str, keys: &str) -> String {
    let app = desktop.game(&format!("{RACE} {args}"), &[]);
    app.xdotool(&format!("keydown {keys}"));
    app.row_where("the finish", |row| row.x == 619.0);
    app.xdotool(&format!("keyup {keys}"));
    app.close();
    desktop.files.read("log.txt")
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn the_best_run_is_kept_and_practice_is_not() {
    let desktop = Desktop::start();
    desktop.files.write("own.toml", STRAIGHT);
    finish(&desktop, "--time-scale 0.5", "Right");
    assert_eq!(records(&desktop), [""; 0]);
    finish(&desktop, "", "Right");
    finish(&desktop, "--time-scale 4", "Shift_L Right");
    assert!(matches!(&records(&desktop)[..], [record] if record.ends_with("finished 1.400\n")));
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn a_disk_that_takes_no_record_does_not_stop_play() {
    let desktop = Desktop::start();
    desktop.files.write("own.toml", STRAIGHT).write("data", "a file where the folder should be");
    assert!(finish(&desktop, "", "Right").contains("warning: the record was not saved"));
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn losing_focus_pauses_a_race() {
    let desktop = Desktop::start();
    desktop.files.write("own.toml", STRAIGHT);
    let other = desktop.launch(PROGRAM, "--size 100x100 --fps 5 --presenter software", &[], "deltaship");
    let app = desktop.game(RACE, &[]);
    app.xdotool("key Up");
    app.row_where("the race to start", |row| row.y < 400.0);
    other.focus();
    assert_eq!(app.asleep().steps, 0);
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn quitting_names_a_held_lock_and_keeps_the_run() {
    let desktop = Desktop::start();
    desktop.files.write("own.toml", STRAIGHT).write("data/deltaship/records/.lock", "");
    let other_game = std::fs::File::open(desktop.files.path("data/deltaship/records/.lock")).unwrap();
    other_game.lock().unwrap();
    assert!(finish(&desktop, "", "Right").contains("records lock"));
    assert!(matches!(&records(&desktop)[..], [record] if record.ends_with("finished 1.400\n")));
}
