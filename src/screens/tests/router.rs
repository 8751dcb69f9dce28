//! The ways from one screen to another.

use super::*;
use crate::frame::Key;
use crate::screens::testing::{HOME, RACE, start};

#[test]
fn from_home_escape_comes_back_whichever_way_a_scene_was_entered() {
    use Key::{Digit2, Digit3, Digit4, Digit5, Enter, O};
    for way_in in [&[Enter][..], &[Digit5], &[Digit2], &[Digit3, Digit4], &[O, Digit5], &[Digit4, Digit2]] {
        let mut game = start(HOME, |_| {}).0;
        game.taps(way_in);
        assert_hides(&game, "DELTΔSHIP");
        game.tap(Key::Escape);
        assert_shows(&game, "DELTΔSHIP");
        game.tap(Key::Escape);
        assert_shows(&game, "Quit the game?");
        assert!(!game.quit, "{way_in:?}");
        game.tap(Key::Escape);
        assert!(game.quit, "{way_in:?}");
    }
}

#[test]
fn a_game_that_never_showed_home_is_left_by_one_escape() {
    let mut game = start(RACE, |_| {}).0;
    game.taps(&[Key::Digit5, Key::Escape]);
    assert!(game.quit);
}

#[test]
fn a_covered_screen_gets_its_pause_back_and_the_next_starts_without_it() {
    let mut game = start(HOME, |_| {}).0;
    game.taps(&[Key::P, Key::Enter]);
    assert!(game.frames(2).steps > 0);
    game.tap(Key::Escape);
    assert_eq!(game.frames(2).steps, 0);
    assert_shows(&game, "Paused");
}
