//! The grid of courses.

use super::race::{STRAIGHT, race_on};
use super::*;
use crate::files::records::{Contest, Loaded, NoRecords, RecordStore};
use crate::files::replay::RecordedRun;
use crate::frame::testing::TestLoop;
use crate::frame::{InputEvent, Key, PointerAction};
use crate::screens::Destination;
use crate::screens::testing::{RACE, choose_course, start, start_with};
use glam::DVec2;
use std::sync::{Arc, Mutex};
use tempfile::TempDir;

const GRID: Destination = Destination::Courses;

/// Courses named from `own0000` on, no two alike.
fn folder_of(count: usize) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for number in 0..count {
        let course = STRAIGHT.replace("1195", &(200.0 + number as f64 / 4.0).to_string());
        std::fs::write(folder.path().join(format!("own{number:04}.toml")), course).unwrap();
    }
    folder
}

fn grid_with(folder: &TempDir) -> TestLoop {
    start(GRID, |services| services.library.courses.folder = Some(folder.path().into())).0
}

fn turn_wheel(game: &mut TestLoop, clicks: f64) {
    game.frame(&[InputEvent::Pointer(PointerAction::Wheel(clicks), DVec2::ZERO)]);
}

#[test]
fn the_grid_follows_the_race_to_the_next_course() {
    let mut game = start(GRID, |_| {}).0;
    game.taps(&[Key::Enter, Key::Tab, Key::Tab, Key::Escape, Key::Enter]);
    assert_shows(&game, "Staircase");
    assert_hides(&game, "Runway");
}

#[test]
fn typing_finds_a_course_and_its_letters_do_nothing_else() {
    let mut game = start(GRID, |_| {}).0;
    for (letter, key) in [('/', Key::Slash), ('V', Key::V), ('5', Key::Digit5)] {
        assert!(game.frame(&[InputEvent::Typed(letter), InputEvent::Down(key), InputEvent::Up(key)]).vsync);
    }
    assert_shows(&game, "No course is called V5_");
    game.taps(&[Key::Backspace; 2]);
    game.frame(&"RAZ".chars().map(InputEvent::Typed).collect::<Vec<_>>());
    game.tap(Key::Enter);
    assert_shows(&game, "Razor");
    assert_hides(&game, "Bloom");
}

#[test]
fn a_course_that_a_ghost_brought_is_listed_once_when_its_file_turns_up() {
    let (mut friends_game, saved) = race_on(STRAIGHT);
    friends_game.hold(Key::Right);
    friends_game.frames(200);
    let folder = tempfile::tempdir().unwrap();
    let ghost = folder.path().join("kim.replay");
    std::fs::write(&ghost, &*saved.0.lock().unwrap()[0].1.text).unwrap();
    std::fs::write(folder.path().join("own.toml"), STRAIGHT).unwrap();
    let (mut game, _) = start(RACE, |services| {
        choose_course(&ghost)(services);
        services.library.courses.folder = Some(folder.path().into());
    });
    game.tap(Key::Space);
    assert_eq!(game.text().replace("Your own", "").matches("own").count(), 1, "{}", game.text());
    game.tap(Key::Enter);
    assert_shows(&game, "kim 3.00");
}

/// Notes how many records each load asks for, and refuses every save.
#[derive(Default)]
struct FullDisk(Mutex<Vec<usize>>);

impl RecordStore for FullDisk {
    fn load(&self, contests: &[Contest]) -> Vec<Loaded> {
        self.0.lock().unwrap().push(contests.len());
        NoRecords.load(contests)
    }

    fn save(&self, _: &Contest, _: &RecordedRun) -> Vec<anyhow::Error> {
        vec![anyhow::anyhow!("the record was not saved")]
    }
}

#[test]
fn two_thousand_courses_have_their_records_read_in_one_go() {
    let (folder, store) = (folder_of(2000), Arc::new(FullDisk::default()));
    let mut game =
        start_with(store.clone(), GRID, |services| services.library.courses.folder = Some(folder.path().into()));
    turn_wheel(&mut game, -1000.0);
    assert_shows(&game, "own1999");
    assert_eq!(*store.0.lock().unwrap(), [2 * 36, 2 * 2000]);
}

#[test]
fn retrying_your_own_course_leaves_other_warnings_on_the_screen() {
    let folder = folder_of(1);
    let mut game = start_with(Arc::new(FullDisk::default()), RACE, choose_course(&folder.path().join("own0000.toml")));
    game.hold(Key::Right);
    game.frames(30);
    game.taps(&[Key::R, Key::R]);
    assert_shows(&game, "the record was not saved");
}

#[test]
fn a_held_key_repeats_in_the_grid_and_stops_when_it_is_let_go() {
    let mut game = start(GRID, |_| {}).0;
    game.hold(Key::Right);
    // In frames of 20 ms: the press, and repeats after 400, 500 and 600 ms.
    game.frames(32);
    assert!(!game.game.is_idle());
    game.frame(&[InputEvent::Up(Key::Right)]);
    game.frames(50);
    assert!(game.game.is_idle());
    game.tap(Key::Enter);
    assert_shows(&game, "Greenhouse");
    assert_hides(&game, "Runway");
}

#[test]
fn the_grid_is_worked_by_keys_or_the_mouse_and_tab_goes_both_ways() {
    let mut game = start(Destination::Courses, |_| {}).0;
    game.taps(&[Key::Down, Key::Down, Key::Down, Key::Down, Key::Right, Key::Enter]);
    assert_shows(&game, "Needle");
    assert_shows(&game, "bronze ");
    game.hold(Key::Shift);
    game.tap(Key::Tab);
    assert_shows(&game, "Switchback");
    assert_hides(&game, "COURSES");
    game.tap(Key::Escape);
    game.click_on("Greenhouse");
    assert_shows(&game, "Greenhouse");
    assert_shows(&game, "0 of 5 gates");
}

#[test]
fn the_wheel_scrolls_the_grid_by_rows_and_never_zooms() {
    // Eight rows come first, and these courses make three more. Four rows are in sight.
    let folder = folder_of(18);
    let mut game = grid_with(&folder);
    let mut shown_after = |clicks: f64| {
        turn_wheel(&mut game, clicks);
        ["Runway", "Gauntlet", "own0017", "Zoom"].into_iter().filter(|name| shows(&game, name)).collect::<String>()
    };
    assert_eq!([-0.6, -0.6, -50.0, 7.5].map(&mut shown_after), ["Runway", "Gauntlet", "own0017", "Runway"]);
}

#[test]
fn tab_follows_the_order_of_the_grid() {
    for (from, to) in [("homecoming", "Bloom"), ("gauntlet", "Steering"), ("razor", "Runway")] {
        let mut game = start(RACE, choose_course(from.as_ref())).0;
        game.tap(Key::Tab);
        assert_shows(&game, to);
    }
}

#[test]
fn the_mouse_alone_removes_a_course() {
    let folder = folder_of(1);
    let mut game = grid_with(&folder);
    turn_wheel(&mut game, -50.0);
    for label in ["…", "Remove", "Remove"] {
        assert!(folder.path().join("own0000.toml").exists());
        game.click_on(label);
    }
    assert!(folder.path().join("removed/1/own0000.toml").exists());
}
