//! The assists, their records and the offer of them.

use super::race::STRAIGHT;
use super::*;
use crate::files::records::RecordFolder;
use crate::frame::testing::TestLoop;
use crate::frame::{InputEvent, Key, PointerAction};
use crate::screens::Destination;
use crate::screens::testing::{ENDLESS, HOME, RACE, choose_course, start, start_with};
use crate::services::Services;
use crate::services::settings::Values;
use crate::world::assist::{Assists, Steer};
use glam::DVec2;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

const TRACK: Destination = Destination::Track;
const POINTER: Assists = Assists { steer: Steer::Pointer, ..Assists::NONE };

fn use_assists(services: &mut Services, Assists { auto_twist, game_speed, no_failing, steer }: Assists) {
    services.settings.values = Values { auto_twist, game_speed, no_failing, steer, ..Values::default() };
}

fn point(game: &mut TestLoop, action: PointerAction, at: [f64; 2]) {
    game.frame(&[InputEvent::Pointer(action, at.into())]);
}

fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap());
    files.map(|file| (file.file_name().into_string().unwrap(), std::fs::read(file.path()).unwrap())).collect()
}

#[test]
fn an_assisted_run_earns_its_medal_beside_the_other_record_and_never_changes_that() {
    let (home, records) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let course = home.path().join("own.toml");
    std::fs::write(&course, format!("medals = {{ gold = 4, silver = 5, bronze = 20 }}\nrules = 2\n{STRAIGHT}"))
        .unwrap();
    let race = |assists: Assists, keys: &[Key]| {
        let mut game = start_with(Arc::new(RecordFolder::new(records.path().into())), RACE, |services| {
            choose_course(&course)(services);
            use_assists(services, assists);
        });
        game.frame(&keys.iter().copied().map(InputEvent::Down).collect::<Vec<_>>());
        game.frames(800);
        game
    };
    assert_shows(&race(Assists::NONE, &[Key::Right, Key::Shift]), "bronze medal");
    let before = files_in(records.path());

    let mut game = race(Assists { game_speed: 0.5, ..Assists::NONE }, &[Key::Right]);
    assert_shows(&game, "ace medal");
    assert_shows(&game, "with assists");
    assert_hides(&game, "practice");
    let (assisted, others): (BTreeMap<_, _>, _) =
        files_in(records.path()).into_iter().partition(|(name, _)| name.starts_with("assisted-"));
    assert!(others == before);
    assert!(assisted.values().any(|file| String::from_utf8_lossy(file).contains("mark assisted")));
    game.tap(Key::R);
    assert_shows(&game, "assisted 3.0");
    // Only a track can be failed, so this is no help here.
    assert_shows(&race(Assists { no_failing: true, ..Assists::NONE }, &[]), "best 12.0");
}

#[test]
fn an_assist_that_is_switched_on_in_a_pause_marks_the_run() {
    let (mut game, saved) = start(ENDLESS, |_| {});
    game.hold(Key::Right);
    game.frames(250);
    game.taps(&[Key::Escape, Key::F2, Key::Enter, Key::Escape, Key::P]);
    game.frames(2000);
    let saved = saved.0.lock().unwrap();
    assert!(saved.len() == 2);
    assert!(saved.iter().all(|(contest, run)| contest.is_assisted() && run.text.contains("mark assisted")));
}

#[test]
fn a_track_that_is_cleared_without_failing_has_a_grade_with_a_mark() {
    let (mut game, _) = start(TRACK, |services| services.settings.values.no_failing = true);
    game.tap(Key::Left);
    game.frames(5000);
    assert_shows(&game, "First Light - cleared");
    assert_shows(&game, "with assists");
    game.taps(&[Key::Space, Key::Up]);
    assert_shows(&game, "% with assists");
}

#[test]
fn assists_are_offered_once_after_a_third_failure_in_a_row() {
    let mut game = start(ENDLESS, |_| {}).0;
    let offers = [(); 5].map(|()| {
        game.tap(Key::Up);
        game.frames(1500);
        let offers = shows(&game, "Assists can");
        game.tap(Key::R);
        offers
    });
    assert_eq!(offers, [false, false, true, false, false]);
    game.tap(Key::F2);
    assert_shows(&game, "You only steer");
}

#[test]
fn the_mouse_flies_turns_and_sizes_the_ship() {
    let mut game = start(Destination::Flight, |services| use_assists(services, POINTER)).0;
    point(&mut game, PointerAction::Wheel(-6.0), [911.0, 123.0]);
    for (press, release, frames) in [
        (PointerAction::Clicked, PointerAction::Released, 74),
        (PointerAction::RightClicked, PointerAction::RightReleased, 24),
    ] {
        point(&mut game, press, [911.0, 123.0]);
        game.frames(frames);
        point(&mut game, release, [911.0, 123.0]);
    }
    let ship = game.frames(5).ship.unwrap();
    // It has grown for 1.5 s and shrunk for 0.5 s.
    assert!(ship.position.distance(DVec2::new(911.0, 123.0)) <= 8.0, "{ship:?}");
    assert!((ship.rotation - 90.0).abs() < 1.6, "{ship:?}");
    assert!((ship.scale - 2.0).abs() < 0.05, "{ship:?}");
    assert!((0..50).all(|_| game.frame(&[]).ship == Some(ship)));
}

#[test]
fn on_a_journey_the_ship_rests_at_a_cursor_near_the_middle_and_flies_on_toward_one_further_out() {
    let mut game = start(RACE, |services| {
        choose_course(Path::new("trade-winds"))(services);
        use_assists(services, POINTER);
    })
    .0;
    game.frames(50);
    point(&mut game, PointerAction::Moved, [260.0, 370.0]);
    assert_eq!(game.frames(20).ship.unwrap().position.x, 420.0, "only a click starts the run");
    game.click(DVec2::new(260.0, 370.0));
    let ship = game.frames(100).ship.unwrap();
    // The view is at the field's left edge, and drawn back to 0.45.
    assert!((ship.position.x - 260.0 / 0.45).abs() <= 8.0, "{ship:?}");
    assert!(game.frames(50).ship == Some(ship), "{ship:?}");
    point(&mut game, PointerAction::Moved, [1000.0, 360.0]);
    assert!(game.frames(300).ship.unwrap().position.x > 2600.0);
}

#[test]
fn with_auto_twist_clicks_alone_start_pause_and_leave_a_run() {
    let mut game = start(HOME, |services| use_assists(services, Assists { auto_twist: true, ..POINTER })).0;
    game.click_on("SONGS");
    game.click_on("First Light");
    assert_shows(&game, "click to start");
    game.click(DVec2::new(640.0, 360.0));
    assert!(game.frames(20).steps > 0);
    assert_hides(&game, "click to start");
    game.click(DVec2::new(640.0, 360.0));
    assert_shows(&game, "PAUSED");
    game.click_on("leave");
    game.click_on("back");
    assert_shows(&game, "DELTΔSHIP");
}
