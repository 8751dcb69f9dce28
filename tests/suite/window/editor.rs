//! A course's whole way, from the mouse to a friend.

use super::desktop::*;
use crate::support::*;
use std::path::PathBuf;

const WINDOW: &str = "--presenter software --size 1280x720";

fn files_in(desktop: &Desktop, folder: &str) -> Vec<PathBuf> {
    std::fs::read_dir(desktop.files.path(folder)).into_iter().flatten().map(|file| file.unwrap().path()).collect()
}

fn wait_for_text(desktop: &Desktop, file: &str, text: &str) {
    wait_for(text, || desktop.files.read(file).contains(text).then_some(()));
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn a_course_is_made_with_the_mouse_flown_shared_and_raced_by_a_friend() {
    const OWN: &str = "data/deltaship/courses/my-course.toml";
    const RENAMED: &str = "data/deltaship/courses/hairpin.toml";
    let desktop = Desktop::start();
    let app = desktop.game(&format!("edit {WINDOW}"), &[]);
    app.asleep();
    // A passage to the right from the start, and then the tool for gates.
    app.drag(&[[250, 342], [400, 342], [600, 342]]);
    wait_for_text(&desktop, OWN, "blocks");
    app.asleep();
    app.drag(&[[70, 224]]);
    app.drag(&[[420, 342]]);
    app.drag(&[[300, 27]]);
    app.xdotool("type ../Hairpin");
    app.xdotool("key Return");
    wait_for_text(&desktop, RENAMED, "name = \"../Hairpin\"");

    app.drag(&[[1120, 27]]);
    app.row_where("the race", |row| row.x == 480.0);
    app.xdotool("keydown Right");
    wait_for_text(&desktop, "data/deltaship/courses/hairpin.replay", "deltaship replay 4");
    app.xdotool("keyup Right key Escape");
    app.asleep();
    app.drag(&[[1210, 27]]);
    wait_for("the file to share", || desktop.files.path("deltaship-Hairpin.replay").exists().then_some(()));
    app.close();
    let verified = desktop.files.ok("replay deltaship-Hairpin.replay --verify");

    let friends = desktop.files.path("friend").display().to_string();
    for _ in 0..2 {
        let app = desktop.game(&format!("deltaship-Hairpin.replay {WINDOW}"), &[("XDG_DATA_HOME", &friends)]);
        app.row_where("the friend's race", |row| row.x == 480.0);
        assert!(!app.log().contains("warning"), "{}", app.log());
        app.close();
    }
    let [kept] = &files_in(&desktop, "friend/deltaship/courses/received")[..] else { panic!("not kept once") };
    assert_eq!(desktop.files.ok(&format!("replay {} --verify", kept.display())), verified);
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn work_that_is_no_course_yet_survives_a_kill() {
    let desktop = Desktop::start();
    let mut app = desktop.game(&format!("edit new.toml {WINDOW}"), &[]);
    app.asleep();
    app.drag(&[[70, 271]]);
    app.drag(&[[500, 200], [700, 200]]);
    wait_for_text(&desktop, "new.toml", "walls");
    app.process.signal("KILL");
    app.process.exit();
    desktop.files.fails("new.toml --headless", 1, &["new.toml: line 1", "at least one"]);

    let app = desktop.game(&format!("edit new.toml {WINDOW}"), &[]);
    app.asleep();
    app.drag(&[[70, 224]]);
    app.drag(&[[600, 400]]);
    wait_for_text(&desktop, "new.toml", "gates");
    app.close();
    assert!(desktop.files.read("new.toml").contains("walls"));
    desktop.files.ok("new.toml --headless --seconds 1");
}
