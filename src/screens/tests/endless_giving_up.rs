//! A run of Rush counts however it ends.

use super::*;
use crate::files::records::{Contest, RecordFolder, RecordStore};
use crate::files::ship;
use crate::frame::testing::TestLoop;
use crate::frame::{InputEvent, Key};
use crate::screens::testing::{ENDLESS, HOME, start, start_with};
use crate::world::endless::Endless;
use std::sync::Arc;

/// Passes the first wall perfectly, which gives 200 points, and plays on for 1.5 s.
fn score_200(game: &mut TestLoop) {
    let endless = Endless::new("0".into(), ship::built_in().unwrap());
    let way = endless.wall.holes().next().unwrap().1.end.position - endless.ship.pose.position;
    for (distance, backwards, forwards) in [(way.x, Key::Left, Key::Right), (way.y, Key::Up, Key::Down)] {
        let key = if distance < 0.0 { backwards } else { forwards };
        // A frame of 20 ms flies 7.2 units.
        for _ in 0..(distance.abs() / 7.2).round() as u32 {
            game.hold(key);
        }
        game.frame(&[InputEvent::Up(key)]);
    }
    // The first wall takes 7 s.
    assert!((0..500).any(|_| game.frame(&[]).game.as_secs_f64() > 8.5));
}

#[test]
fn every_way_of_leaving_keeps_the_score() {
    use Key::{Backspace, Digit2, Escape, H, P, R, Tab};
    for way_out in [&[R][..], &[Backspace], &[P, Tab], &[P, H], &[P, Digit2], &[Escape, Escape], &[]] {
        let (mut game, saved) = start(HOME, |_| {});
        game.tap(Key::Digit5);
        score_200(&mut game);
        game.taps(way_out);
        game.game.close().unwrap();
        let scores: Vec<_> =
            saved.0.lock().unwrap().iter().map(|(contest, run)| (contest.clone(), run.run.result.score)).collect();
        assert_eq!(scores, [(Contest::EndlessSeed("0".into()), 200), (Contest::EndlessOverall, 200)], "{way_out:?}");
    }
}

#[test]
fn the_player_is_told_and_can_watch_the_run_that_was_given_up() {
    let mut game = start(ENDLESS, |_| {}).0;
    score_200(&mut game);
    game.taps(&[Key::Escape, Key::R]);
    assert_shows(&game, "Your 200 points count");
    assert_shows(&game, "best 200");
    game.tap(Key::Y);
    assert_shows(&game, "given up");
}

#[test]
fn a_killed_game_leaves_its_score_unless_the_run_was_practice() {
    // A fourth pause makes a run practice.
    for (last_keys, expected) in [(&[][..], Some(200)), (&[Key::P; 8], None)] {
        let folder = tempfile::tempdir().unwrap();
        let store = Arc::new(RecordFolder::new(folder.path().into()));
        let best = || store.load(&[Contest::EndlessOverall]).remove(0).best.map(|best| best.result.score);
        let mut game = start_with(store.clone(), ENDLESS, |_| {});
        score_200(&mut game);
        game.taps(last_keys);
        assert_eq!(best(), None, "a run that is still being played is no record yet");
        // Never closed, as in a kill.
        drop(game);
        assert_eq!(best(), expected);
        let mut names = std::fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().file_name());
        assert!(names.all(|name| !name.to_string_lossy().contains("running")));
    }
}

#[test]
fn a_run_with_no_points_is_no_record() {
    let (mut game, saved) = start(ENDLESS, |_| {});
    game.tap(Key::Up);
    game.frames(100);
    game.tap(Key::R);
    assert!(saved.0.lock().unwrap().is_empty());
}
