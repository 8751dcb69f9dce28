//! Medals on the courses that players make, and the sending and receiving of those courses.

use super::editor::{Desk, ONE_GATE};
use super::*;
use crate::files::replay::Recording;
use crate::files::write::file_stem_for;
use crate::files::{course, ship};
use crate::frame::testing::TestLoop;
use crate::frame::{InputEvent, Key};
use crate::screens::Destination;
use crate::screens::testing::{HOME, RACE, choose_course, start};
use crate::world::race::{Medal, Race};
use crate::world::{Buttons, Simulation};
use std::path::Path;
use std::sync::Arc;

/// The ship's wing gets to the gate after 484 units, in 323 steps of 1.5.
const TIME: &str = "1.35";

fn finished(text: &str) -> Desk {
    let mut desk = Desk::with(text);
    assert!(desk.fly(Key::Enter, 120).contains("your time sets the medals"));
    desk
}

fn game_with(folder: &Path, first: Destination) -> TestLoop {
    let mut game = start(first, |services| {
        services.library.courses.folder = Some(folder.into());
        services.look_for_courses();
    })
    .0;
    game.frames(2);
    game
}

#[test]
fn a_finish_sets_the_medals_and_an_edit_asks_for_another() {
    let mut desk = finished(ONE_GATE);
    // 1.05, 1.35, 1.8 and 2.6 times 1.346 s, each rounded up.
    assert_shows(&desk.game, "Ready to share, with ace 1.42, gold 2.00, silver 3.00, bronze 4.00.");
    desk.rename("Another name");
    assert_shows(&desk.game, "Another name");
    assert_shows(&desk.game, "Ready to share");
    desk.drag(&[[600.0, 350.0], [800.0, 350.0]]);
    assert_shows(&desk.game, "needs flying again");

    let race = start(RACE, choose_course(&desk.path("own.toml"))).0;
    assert_shows(&race, "fly it again");
    assert_hides(&race, "something else");
    assert!(!shows(&game_with(desk.folder.path(), HOME), "own"));
    desk.fly(Key::Enter, 150);
    assert_shows(&desk.game, "ace 2.00, gold 3.00");
}

#[test]
fn a_slower_run_leaves_the_medals_alone() {
    let mut desk = finished(ONE_GATE);
    let par = std::fs::read(desk.path("own.replay")).unwrap();
    desk.game.hold(Key::Enter);
    desk.game.frames(2);
    desk.game.frame(&[InputEvent::Down(Key::Right), InputEvent::Down(Key::Shift)]);
    desk.game.frames(400);
    assert_shows(&desk.game, "no medal this time");
    assert!(std::fs::read(desk.path("own.replay")).unwrap() == par);
}

#[test]
fn a_friends_course_is_kept_once_with_its_medals_and_never_over_another() {
    let (first, namesake) = (finished(ONE_GATE), finished(&ONE_GATE.replace("600", "500")));
    let home = tempfile::tempdir().unwrap();
    for (desk, files_after) in [(&first, 1), (&first, 1), (&namesake, 2)] {
        let mut game = game_with(home.path(), HOME);
        game.frame(&[InputEvent::FileDropped(desk.path("own.replay"))]);
        game.frames(3);
        assert_shows(&game, "0 of 1 gate");
        assert_shows(&game, "bronze");
        assert_eq!(shows(&game, &format!("own {TIME}")), files_after == 1);
        assert_eq!(std::fs::read_dir(home.path().join("received")).unwrap().count(), files_after);
    }
    drop((first, namesake));

    let mut game = game_with(home.path(), Destination::Courses);
    game.taps(&[Key::Up]);
    assert!(
        game.text().split_once("From friends").is_some_and(|(_, rest)| rest.matches(" own ").count() == 2),
        "{}",
        game.text()
    );
    game.taps(&[Key::Enter, Key::Shift]);
    assert_shows(&game, "bronze");
}

#[test]
fn the_first_medal_on_a_friends_course_is_won_at_once_but_not_counted_at_home() {
    let (desk, home) = (finished(ONE_GATE), tempfile::tempdir().unwrap());
    let mut game = game_with(home.path(), HOME);
    game.frame(&[InputEvent::FileDropped(desk.path("own.replay"))]);
    game.frames(3);
    game.hold(Key::Right);
    game.frames(200);
    game.frame(&[InputEvent::Up(Key::Right)]);
    assert_shows(&game, "ace medal");
    game.tap(Key::H);
    assert_shows(&game, "win medals on 36 courses");
}

#[test]
fn an_author_who_opens_their_own_file_gets_no_second_course() {
    let desk = finished(ONE_GATE);
    let mut game = game_with(desk.folder.path(), HOME);
    game.frame(&[InputEvent::FileDropped(desk.path("own.replay"))]);
    game.frames(3);
    assert_shows(&game, "bronze 4.00");
    assert!(!desk.path("received").exists());
}

#[test]
fn a_name_stays_text_in_a_files_name() {
    for (name, stem) in [
        ("../../.bashrc", "bashrc"),
        ("-rf $(x) C:\\y", "rf-x-C-y"),
        ("Été à Köln 2", "Été-à-Köln-2"),
        ("?*", "course"),
    ] {
        assert_eq!(file_stem_for(name), stem);
    }
}

#[test]
fn a_course_that_is_removed_from_the_grid_is_only_moved_aside() {
    let desk = finished(ONE_GATE);
    let mut game = game_with(desk.folder.path(), Destination::Courses);
    game.taps(&[Key::Up]);
    game.tap(Key::Delete);
    assert_shows(&game, "Really remove own?");
    assert!(desk.path("own.toml").exists());
    game.taps(&[Key::Delete, Key::Shift]);
    assert_hides(&game, "Your own");
    assert!(!desk.path("own.toml").exists());
    assert!(desk.path("removed/1/own.toml").exists());
    assert!(desk.path("removed/1/own.replay").exists());
}

pub fn course_with_gate_at(x: u32) -> String {
    format!("name = \"Canyon\"\n{}", ONE_GATE.replace("600", &x.to_string()))
}

/// The replay of a run that waits for this many ticks, and then flies straight to the gate.
pub fn friends_replay(gate: u32, ticks_waited: u64, is_practice: bool) -> Arc<str> {
    let course = course::parse(Path::new("c.toml"), &course_with_gate_at(gate), ship::built_in().unwrap()).unwrap();
    let mut race = Race::new(Arc::new(course));
    let mut recording = Recording::of_run(&race);
    if is_practice {
        recording.mark_as_practice();
    }
    while !race.is_finished() {
        let (buttons, dt) =
            (if race.steps < ticks_waited { Buttons::START } else { Buttons::RIGHT }, race.own_step_length());
        race.step(buttons, &mut Vec::new());
        recording.add_step(buttons, dt.unwrap(), &race);
    }
    recording.finish(&race).unwrap().text
}

/// Starts the game again, and drops a friend's replay on its window.
pub fn open_replay(desk: &mut Desk, replay: &str) {
    desk.restart(HOME, |_| {});
    std::fs::write(desk.path("deltaship-Canyon-sent"), replay).unwrap();
    desk.game.frame(&[InputEvent::FileDropped(desk.path("deltaship-Canyon-sent"))]);
    desk.game.frames(3);
}

fn finish_the_race(desk: &mut Desk) {
    desk.game.hold(Key::Right);
    desk.game.frames(200);
    desk.game.frame(&[InputEvent::Up(Key::Right)]);
}

/// The medal on each course that is not built in, with the player's own courses first.
fn medals(desk: &Desk) -> Vec<Option<Medal>> {
    let saved = desk.saved();
    saved.library.courses.added().map(|index| saved.goals().medal_on(index)).collect()
}

#[test]
fn undo_brings_back_the_medals_of_a_run_that_is_not_the_players_own() {
    let mut desk = Desk::with(&course_with_gate_at(600));
    std::fs::write(desk.path("own.replay"), &*friends_replay(600, 0, false)).unwrap();
    desk.edit("own.toml");
    desk.drag(&[[600.0, 350.0], [800.0, 350.0]]);
    desk.fly(Key::Enter, 150);
    desk.shortcut(Key::Z);
    desk.edit("own.toml");
    assert_shows(&desk.game, "Ready to share, with ace 1.42");
}

#[test]
fn a_medal_stays_when_the_courses_file_is_renamed() {
    let desk = finished(ONE_GATE);
    std::fs::rename(desk.path("own.toml"), desk.path("other.toml")).unwrap();
    assert_eq!(medals(&desk), [Some(Medal::Ace)]);
}

#[test]
fn a_copy_of_a_friends_course_has_a_tile_of_its_own() {
    let mut desk = Desk::with(ONE_GATE);
    open_replay(&mut desk, &friends_replay(500, 0, false));
    finish_the_race(&mut desk);
    desk.game.taps(&[Key::Space, Key::Shift, Key::E, Key::Shift]);
    desk.rename("Mine");
    desk.game.taps(&[Key::Escape, Key::Shift, Key::Down]);
    for words in ["Mine", "From friends", "Canyon 1.07"] {
        assert_shows(&desk.game, words);
    }
    assert_eq!(medals(&desk), [Some(Medal::Ace), None, Some(Medal::Ace)]);
}

#[test]
fn the_quicker_run_is_the_ghost_in_either_order() {
    // The wing reaches the gate after 384 units, which are 256 ticks.
    for waits in [[0, 240], [240, 0]] {
        let mut desk = Desk::with(ONE_GATE);
        waits.into_iter().for_each(|wait| open_replay(&mut desk, &friends_replay(500, wait, false)));
        assert_shows(&desk.game, "author 1.07");
        assert_shows(&desk.game, "bronze 4.00");
    }
}

#[test]
fn a_quicker_run_from_the_friend_takes_no_medal_away() {
    let mut desk = Desk::with(ONE_GATE);
    open_replay(&mut desk, &friends_replay(500, 960, false));
    desk.game.hold(Key::Shift);
    finish_the_race(&mut desk);
    desk.game.hold(Key::Right);
    desk.game.frames(100);
    open_replay(&mut desk, &friends_replay(500, 0, false));
    assert_shows(&desk.game, "author 1.07");
    assert_eq!(medals(&desk), [None, Some(Medal::Ace)]);
}

#[test]
fn a_friends_practice_run_is_only_a_ghost_and_keeps_its_mark() {
    let mut desk = Desk::with(ONE_GATE);
    open_replay(&mut desk, &friends_replay(500, 0, true));
    desk.restart(Destination::Courses, |_| {});
    desk.game.taps(&[Key::Up]);
    desk.game.taps(&[Key::Enter, Key::Shift]);
    assert_shows(&desk.game, "author - practice 1.07");
    assert_hides(&desk.game, "bronze");
}

#[test]
fn scripted_keys_set_no_record_and_no_medals() {
    let mut desk = Desk::with(ONE_GATE);
    let path = desk.path("own.toml");
    desk.restart(RACE, |services| {
        choose_course(&path)(services);
        services.keys_are_scripted = true;
    });
    finish_the_race(&mut desk);
    assert_shows(&desk.game, "scripted keys - no record");
    assert_eq!([desk.path("own.replay").exists(), desk.path("records").exists()], [false; 2]);
}

#[test]
fn the_friend_sees_the_authors_name_on_the_ghost_and_the_course_is_new_and_chosen() {
    let (mut desk, home) = (finished(ONE_GATE), tempfile::tempdir().unwrap());
    desk.game.click_on("Share");
    desk.game.frames(2);
    desk.game.frame(&"Ada L".chars().map(InputEvent::Typed).collect::<Vec<_>>());
    ["deltaship-own.replay", "Open a file", "Open the folder"].iter().for_each(|words| assert_shows(&desk.game, words));
    assert!(!desk.path("deltaship-own-2.replay").exists());

    let mut game = game_with(home.path(), HOME);
    game.frame(&[InputEvent::FileDropped(desk.path("deltaship-own.replay"))]);
    game.frames(3);
    game.taps(&[Key::Up, Key::Up]);
    assert_shows(&game, "Ada L");
    game.taps(&[Key::Escape, Key::H]);
    game.click_on("RACE");
    game.frames(2);
    assert_shows(&game, "From friends new own");
}
