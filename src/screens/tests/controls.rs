//! What the keys that are not a screen's own do on each screen, and what the help says about them.

use super::{assert_hides, assert_shows, shows};
use crate::Key::{self, *};
use crate::audio::Speaker;
use crate::frame::testing::TestLoop;
use crate::frame::{InputEvent, PointerAction};
use crate::geometry::CENTRE;
use crate::screens::Destination;
use crate::screens::testing::{HOME, start};
use crate::services::editing::DraftSource;

/// The screens that are for players, each with the keys that lead to one of its states.
fn players_screens() -> Vec<TestLoop> {
    use Destination::*;
    let menus = [Tracks, Courses, Create, Editor(DraftSource::New), Settings, Keys].map(|menu| (menu, &[][..]));
    let runs =
        [Track, Endless, Race].into_iter().flat_map(|run| [&[][..], &[Up, Up, P]].map(|keys| (run.clone(), keys)));
    let open = |(screen, keys): (Destination, &[Key])| {
        let mut game = start(screen, |_| {}).0;
        game.taps(keys);
        game.frames(3);
        game
    };
    menus.into_iter().chain(runs).map(open).collect()
}

#[test]
fn number_keys_timing_keys_and_the_wheel_leave_a_players_screen_alone() {
    for mut game in players_screens() {
        game.taps(&[Digit1, Digit2, Digit3, Digit4, Digit5, T, F, L, K, Period]);
        game.frame(&[InputEvent::Pointer(PointerAction::Wheel(3.0), CENTRE)]);
        game.frames(20);
        ["DELTΔSHIP", " fps ", "Zoom 1", "balls"].iter().for_each(|words| assert_hides(&game, words));
        game.tap(F1);
        assert_shows(&game, "screenshot");
        assert_hides(&game, "stall");
    }
}

#[test]
fn v_and_o_work_on_every_screen_at_rest_and_v_says_what_it_did() {
    for mut game in players_screens().into_iter().chain([start(HOME, |_| {}).0]) {
        assert!(!game.tap(V).vsync, "{}", game.text());
        assert_shows(&game, "Vsync off");
        game.tap(O);
        assert_shows(&game, "SETTINGS");
    }
}

#[test]
fn during_a_run_v_does_nothing_and_escape_pauses_and_resumes() {
    for run in [Destination::Track, Destination::Endless, Destination::Race] {
        let mut game = start(run, |_| {}).0;
        game.taps(&[Up, Up]);
        assert!(game.tap(V).vsync);
        for is_paused in [true, false, true] {
            game.tap(Escape);
            assert_eq!((shows(&game, "PAUSED"), game.quit), (is_paused, false));
        }
        game.click_on("Leave");
        assert!(game.quit);
    }
}

#[test]
fn retry_must_be_held_in_a_song_and_in_endless() {
    for run in [Destination::Track, Destination::Endless] {
        // A frame is 20 ms, so 0.4 s are 20 frames.
        for (frames_held, retries) in [(0, false), (17, false), (20, true)] {
            let mut game = start(run.clone(), |_| {}).0;
            game.taps(&[Up, Up]);
            game.hold(R);
            (0..frames_held).for_each(|_| _ = game.frame(&[]));
            game.frame(&[InputEvent::Up(R)]);
            game.frames(30);
            assert_eq!(shows(&game, "Settings"), retries, "{frames_held} frames: {}", game.text());
        }
    }
}

#[test]
fn slow_motion_from_home_does_not_follow_the_player_into_a_run() {
    let mut game = start(HOME, |_| {}).0;
    game.tap(Minus);
    assert_shows(&game, "1/2× speed");
    game.taps(&[Digit5, Up, Up]);
    assert_hides(&game, "speed:");
    assert_hides(&game, "practice");
}

#[test]
fn the_help_of_each_game_begins_with_how_to_play() {
    for (run, words) in
        [(Destination::Track, "ribbon"), (Destination::Endless, "hole"), (Destination::Race, "chequered")]
    {
        let mut game = start(run, |_| {}).0;
        game.taps(&[Up, Up, F1]);
        ["How to play", words, "steer"].iter().for_each(|words| assert_shows(&game, words));
    }
}

#[test]
fn q_leans_the_nose_to_the_left() {
    let mut game = start(Destination::Flight, |_| {}).0;
    game.hold(Q);
    let pose = game.frames(10).ship.unwrap();
    let nose = crate::files::ship::built_in().unwrap().at(pose).min_by(|one, other| one.y.total_cmp(&other.y)).unwrap();
    assert!(nose.x < pose.position.x - 1.0, "{nose} on {pose:?}");
}

#[test]
fn one_key_can_be_reset_and_a_preset_asks_first() {
    let mut game = start(Destination::Keys, |_| {}).0;
    game.taps(&[Enter, F9]);
    game.click_on("Left hand alone");
    game.click_on("Keep mine");
    game.click_on("F9");
    game.taps(&[Escape, Backspace]);
    assert_hides(&game, "F9");
    game.click_on("Left hand alone");
    assert_hides(&game, "Keep mine");
}

#[test]
fn the_audio_offset_screen_says_when_there_is_no_device() {
    let game = start(Destination::Offset(crate::screens::Offset::Audio), |services| {
        services.speaker = Speaker::without_device()
    })
    .0;
    assert_shows(&game, "There is no sound device");
}
