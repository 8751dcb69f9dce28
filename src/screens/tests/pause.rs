//! The pause of a run, and what has to wait for it.

use super::*;
use crate::frame::Key;
use crate::screens::Destination;
use crate::screens::testing::{ENDLESS, RACE, choose_course, start};
use std::path::Path;

#[test]
fn every_kind_of_run_counts_in_from_the_pause_menu() {
    for first in [Destination::Track, ENDLESS, RACE] {
        let mut game = start(first, |services| services.counts_in = true).0;
        game.hold(Key::Right);
        game.frames(5);
        game.tap(Key::F1);
        assert_shows(&game, "steer");
        game.tap(Key::F1);
        let paused_at = game.tap(Key::Enter).ship.unwrap().position.x;
        // Three beats, give or take half of one, at 108 to 138 a minute.
        let frames_still = (0..200).position(|_| game.frame(&[]).ship.unwrap().position.x != paused_at).unwrap();
        assert!((54..=98).contains(&frames_still), "{frames_still}");
    }
}

#[test]
fn the_pause_leads_to_the_grid_and_back() {
    let mut game = start(RACE, choose_course(Path::new("runway"))).0;
    game.taps(&[Key::Right, Key::Right, Key::Escape, Key::Space]);
    assert_shows(&game, "COURSES");
    game.tap(Key::Escape);
    assert_shows(&game, "PAUSED");
}

#[test]
fn the_pause_menu_is_worked_by_keys_or_the_mouse() {
    let mut game = start(ENDLESS, |_| {}).0;
    game.taps(&[Key::Up, Key::Up, Key::P, Key::Down, Key::Down, Key::Enter]);
    assert_shows(&game, "SETTINGS");
    assert_eq!(game.tap(Key::Escape).steps, 0);
    game.click_on("Resume");
    assert!(game.frames(2).steps > 0);
}

#[test]
fn a_key_that_is_held_from_flight_does_not_repeat_in_the_pause_menu() {
    let mut game = start(ENDLESS, |_| {}).0;
    game.tap(Key::Up);
    game.hold(Key::Down);
    game.frames(5);
    game.tap(Key::P);
    // If it repeated, it would do so twice in this time, and Enter would then open the settings.
    game.frames(22);
    game.tap(Key::Enter);
    assert!(game.frames(2).steps > 0);
}
