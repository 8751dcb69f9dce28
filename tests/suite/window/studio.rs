//! A song's whole way, from an audio file through the studio to a friend's grade.

use super::desktop::*;
use crate::songs::click_track;
use crate::support::*;

const WINDOW: &str = "--presenter software --size 1280x720 --mute";

#[test]
#[ignore = "needs a window: use tests/run"]
fn a_section_is_recorded_and_shared_and_a_friend_earns_a_grade_on_it() {
    const TRACK: &str = "data/deltaship/tracks/clicks.toml";
    const SHARED: &str = "deltaship-clicks.replay";
    let desktop = Desktop::start();
    desktop.files.write("clicks.wav", click_track(0.25));
    let app = desktop.game(&format!("edit clicks.wav {WINDOW}"), &[]);
    wait_for("the track", || desktop.files.path(TRACK).exists().then_some(()));
    app.settle();
    // The button that records is clicked, and Down is held until the ship meets the edge of the field.
    app.drag(&[[940, 360]]);
    app.xdotool("keydown Down");
    wait_for("the recording", || desktop.files.read(TRACK).contains("recorded").then_some(()));
    app.xdotool("keyup Down");
    app.drag(&[[1100, 650]]);
    wait_for("the file to share", || desktop.files.path(SHARED).exists().then_some(()));
    app.close();
    std::fs::remove_file(desktop.files.path("clicks.wav")).unwrap();

    // The friend has already added a copy with more silence in front.
    desktop.files.write("copy.wav", click_track(0.55));
    let friends = desktop.files.path("friend").display().to_string();
    let app = desktop.game(&format!("copy.wav {WINDOW}"), &[("XDG_DATA_HOME", &friends)]);
    wait_for("the friend's song", || desktop.files.path("friend/deltaship/tracks/copy.toml").exists().then_some(()));
    app.close();
    let app = desktop.game(&format!("{SHARED} {WINDOW} --no-failing on"), &[("XDG_DATA_HOME", &friends)]);
    wait_for("the grade", || {
        app.xdotool("key Up");
        app.log().contains("cleared").then_some(())
    });
    app.close();
}
