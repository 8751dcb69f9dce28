//! Endless, its seeds and its result.

use super::*;
use crate::files::records::Contest;
use crate::frame::testing::TestLoop;
use crate::frame::{InputEvent, Key};
use crate::screens::Destination;
use crate::screens::testing::{ENDLESS, start};
use crate::services::seeds::Seeds;
use std::cell::Cell;
use std::rc::Rc;

/// Starts a run, and crashes into every wall.
fn lose(game: &mut TestLoop) {
    game.tap(Key::Up);
    game.frames(25 * 50);
}

#[test]
fn a_run_is_kept_for_its_seed_and_overall_and_can_be_watched() {
    let (mut game, saved) = start(ENDLESS, |_| {});
    lose(&mut game);
    let contests: Vec<_> = saved.0.lock().unwrap().iter().map(|(contest, _)| contest.clone()).collect();
    assert_eq!(contests, [Contest::EndlessSeed("0".into()), Contest::EndlessOverall]);
    assert_shows(&game, "THE LAST CRASH");
    assert_shows(&game, "3 crashed");
    assert!(game.game.is_idle());
    game.tap(Key::Y);
    assert_shows(&game, "0:00.0 / 0:15.0");
    game.taps(&[Key::R, Key::Tab]);
    assert_shows(&game, "FLY INTO");
    assert_hides(&game, "seed 0");
}

#[test]
fn the_status_line_comes_back_for_a_moment_after_a_timing_key_and_for_good_with_g() {
    let mut game = start(Destination::Home, |_| {}).0;
    assert_shows(&game, "fps · vsync on");
    let shown_now_and_later = [Key::T, Key::G].map(|key| {
        game.tap(key);
        let now = shows(&game, " ups ");
        game.frames(200);
        (now, shows(&game, " ups "))
    });
    assert_eq!(shown_now_and_later, [(true, false), (true, true)]);
}

#[test]
fn todays_seed_changes_at_midnight_but_never_during_a_run() {
    for (chosen, after_midnight) in [(None, "today's seed 2027-01-01"), (Some("2026-12-31"), " seed 2026-12-31")] {
        let today = Rc::new(Cell::new("2026-12-31"));
        let calendar = today.clone();
        let seeds = Seeds::new(chosen, Box::new(move || Some(calendar.get().into())), 0);
        let mut game = start(ENDLESS, |services| services.last_used.seeds = seeds).0;
        game.taps(&[Key::Up, Key::Up]);
        today.set("2027-01-01");
        game.frames(25 * 50);
        assert_shows(&game, "3 crashed");
        assert_shows(&game, "seed 2026-12-31");
        game.tap(Key::R);
        assert_shows(&game, after_midnight);

        // And while it waits at the start.
        today.set("2027-01-02");
        game.frame(&[]);
        assert_eq!(shows(&game, "2027-01-02"), chosen.is_none());
    }
}

#[test]
fn a_friends_seed_is_typed_and_there_is_a_way_back() {
    let mut game = start(ENDLESS, |_| {}).0;
    game.tap(Key::N);
    for (letter, key) in [('v', Key::V), ('2', Key::Digit2), ('x', Key::X)] {
        assert!(game.frame(&[InputEvent::Typed(letter), InputEvent::Down(key), InputEvent::Up(key)]).vsync);
    }
    game.taps(&[Key::Backspace, Key::Enter]);
    assert_shows(&game, "seed v2");
    assert_hides(&game, "v2x");
    assert_shows(&game, "FLY INTO");
    game.taps(&[Key::N, Key::Right, Key::Enter]);
    assert_shows(&game, "seed 0");
}
