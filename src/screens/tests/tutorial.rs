//! The tutorial, and the lessons for new keys.

use super::{assert_hides, assert_shows, shows};
use crate::Key;
use crate::frame::InputEvent;
use crate::frame::testing::TestLoop;
use crate::screens::Destination;
use crate::screens::testing::{HOME, start};

/// Runs frames until the picture has these words.
#[track_caller]
fn wait_for(game: &mut TestLoop, words: &str) {
    assert!((0..400).any(|_| shows(game, words) || game.frames(4).frame == 0), "no {words:?} in: {}", game.text());
}

#[test]
fn a_newcomer_who_presses_early_late_or_wrongly_is_told_what_to_do() {
    let mut game = start(HOME, |_| {}).0;
    game.taps(&[Key::Enter, Key::Shift]);
    game.hold(Key::Right);
    wait_for(&mut game, "Too early. Let go of →");
    game.frame(&[InputEvent::Up(Key::Right)]);
    wait_for(&mut game, "Now press →");
    assert_eq!(game.frames(1000).ship.unwrap().position.x, 420.0, "the music waits");
    game.hold(Key::Up);
    wait_for(&mut game, "wrong key");
    game.frame(&[InputEvent::Up(Key::Up), InputEvent::Down(Key::Right)]);
    game.frames(10);
    game.frame(&[InputEvent::Up(Key::Right)]);
    wait_for(&mut game, "Keep holding →");
    game.hold(Key::Right);
    wait_for(&mut game, "Now let go of →");
    game.frame(&[InputEvent::Up(Key::Right)]);
    wait_for(&mut game, "Hold ← until the ship is in the outline");
}

#[test]
fn a_player_who_misses_everything_in_time_still_reaches_the_first_song_on_easy() {
    let mut game = start(Destination::Song, |_| {}).0;
    let mut was_told = false;
    for _ in 0..4000 {
        let text = game.text();
        was_told |= text.contains("Too late. Press ← as the head");
        let events = [("→", Key::Right), ("←", Key::Left), ("↑", Key::Up)].into_iter().filter_map(|(name, key)| {
            let is_told = |verbs: &[&str]| verbs.iter().any(|verb| text.contains(&format!("{verb} {name}")));
            let up = text.contains("Now let go").then_some(InputEvent::Up(key));
            up.or(is_told(&["Now press", "add"]).then_some(InputEvent::Down(key)))
        });
        game.frame(&Vec::from_iter(events));
        game.frames(4);
        if text.contains("First Light") {
            break;
        }
    }
    assert!(was_told);
    assert_shows(&game, "First Light - easy");
}

#[test]
fn a_lesson_can_be_skipped_and_a_song_with_a_new_key_has_one_the_first_time_only() {
    let mut game = start(Destination::Tracks, |_| {}).0;
    game.taps(&[Key::Enter, Key::Enter]);
    assert_shows(&game, "starts the song");
    game.tap(Key::Tab);
    assert_shows(&game, "new keys, in the lower row: A turn D turn");
    wait_for(&mut game, "Now press D turn");
    game.tap(Key::Enter);
    assert_shows(&game, "Corkscrew - easy");
    game.taps(&[Key::Escape, Key::Enter]);
    assert_hides(&game, "new keys");
    assert_shows(&game, "starts the song");
}
