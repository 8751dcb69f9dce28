//! The replay viewer.

use super::*;
use crate::files::ship;
use crate::frame::testing::TestLoop;
use crate::frame::{InputEvent, Key, PointerAction};
use crate::screens::testing::{RACE, choose_course, start};
use crate::screens::{Destination, ReplaySource};
use crate::world::replay::{Entry, Pace, Replay};
use crate::world::{Buttons, Setup};
use std::sync::Arc;
use std::time::Duration;

/// Watches a minute of flight to the right at one unit a second, in steps of 10 ms, and pauses.
fn paused_at_the_start() -> TestLoop {
    let setup = Setup::Flight { shape: ship::built_in().unwrap(), speed: 1.0 };
    let entries =
        vec![Entry::Steps { count: 6000, buttons: Buttons::RIGHT, pace: Pace::Every(Duration::from_millis(10)) }];
    let replay = Replay {
        setup,
        entries,
        length: Duration::from_secs(60),
        complete: true,
        marks: Default::default(),
        author: None,
    };
    let mut game = start(Destination::Viewer(Arc::new(replay), ReplaySource::CommandLine), |_| {}).0;
    game.tap(Key::P);
    game
}

#[test]
fn a_slow_seek_is_spread_over_frames_and_shows_its_progress() {
    let mut game = paused_at_the_start();
    game.work_time = Duration::from_millis(5);
    game.tap(Key::Right);
    let rows: Vec<_> = (0..50).map(|_| game.frame(&[])).collect();
    assert!(rows.iter().all(|row| row.frame_time < Duration::from_millis(100)));
    // Four steps a frame, in 51 frames, are 204 of the 500.
    assert_shows(&game, "Seeking 0:05.0: 41%");
    assert!(!game.game.is_idle(), "{}", game.text());
    assert!((game.frames(100).ship.unwrap().position.x - 645.0).abs() < 1e-6);
    assert_hides(&game, "Seeking");
    assert!(game.game.is_idle());
}

#[test]
fn six_leads_back_to_the_place_where_the_replay_was_left() {
    let mut game = paused_at_the_start();
    game.tap(Key::Right);
    assert_eq!(game.tap(Key::Digit1).ship.unwrap().position.x, 640.0);
    assert_shows(&game, "6 replay");
    assert!((game.tap(Key::Digit6).ship.unwrap().position.x - 645.02).abs() < 1e-3);
}

#[test]
fn a_replay_that_has_ended_needs_no_frames_until_it_is_rewound() {
    let mut game = paused_at_the_start();
    game.tap(Key::P);
    assert!(!game.game.is_idle());
    assert!(game.game.is_in_play());
    game.taps(&[Key::Right; 12]);
    game.frames(50);
    assert!(game.game.is_idle());
    assert!(!game.game.is_in_play());
    game.tap(Key::Backspace);
    assert!(!game.game.is_idle());
}

#[test]
fn a_click_on_the_bar_seeks() {
    let mut game = paused_at_the_start();
    let seconds = [300.0, 680.0].map(|y| game.click(glam::DVec2::new(640.0, y)).game.as_secs_f64());
    assert_eq!(seconds, [0.0, 30.0]);
}

#[test]
fn a_drag_that_starts_on_the_bar_scrubs_wherever_it_goes() {
    let mut game = paused_at_the_start();
    // The bar runs from x = 16 to 1264, so a quarter of it is 312 units.
    let moves = [
        (PointerAction::Clicked, 640.0, 680.0),
        (PointerAction::Moved, 328.0, 200.0),
        (PointerAction::Released, 328.0, 200.0),
        (PointerAction::Moved, 952.0, 680.0),
    ];
    let seconds = moves
        .map(|(action, x, y)| game.frame(&[InputEvent::Pointer(action, glam::DVec2::new(x, y))]).game.as_secs_f64());
    assert_eq!(seconds, [30.0, 15.0, 15.0, 15.0]);
}

#[test]
fn a_practice_run_is_marked_in_the_viewer_and_on_its_ghost() {
    let formats = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats");
    for (name, is_practice) in [("v3/practice.replay", true), ("v2/race.replay", false)] {
        let path = formats.join(name);
        let replay = Arc::new(crate::files::replay::read(&path).unwrap());
        assert_eq!(
            shows(&start(Destination::Viewer(replay, ReplaySource::CommandLine), |_| {}).0, "practice"),
            is_practice
        );

        let mut race = start(RACE, choose_course(&path)).0;
        race.taps(&[Key::Up; 2]);
        // Once under the ghost, and once on the top line.
        assert_eq!(race.text().matches(" - practice").count(), if is_practice { 2 } else { 0 });
    }
}
