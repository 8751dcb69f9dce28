use crate::frame::Key;
use crate::frame::testing::TestLoop;
use crate::scenes::RACE;
use crate::scenes::testing::{SavedRuns, start};
use std::sync::Arc;
use std::time::Duration;

/// Right held for 180 steps, or 3 s, finishes it: 1,095 units less the 16 that a dock forgives.
const STRAIGHT: &str = "start = { at = [100, 400] }\ndocks = [{ at = [1195, 400] }]\n";

fn race_on(course: &str) -> (TestLoop, Arc<SavedRuns>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("own.toml");
    std::fs::write(&path, course).unwrap();
    start(RACE, |shared| shared.courses.get_mut().choose(&path).unwrap())
}

/// Flies the straight, with `interrupt` after the start. Gives the times saved, and the last picture's text.
fn finish_after(interrupt: impl FnOnce(&mut TestLoop)) -> (Vec<Duration>, String) {
    let (mut game, saved) = race_on(STRAIGHT);
    game.hold(Key::Right);
    game.frames(3);
    interrupt(&mut game);
    (game.frame_time, game.work_time) = (Duration::from_millis(20), Duration::ZERO);
    assert_eq!(game.frames(400).ship.unwrap().position.x, 1195.0);
    let times = saved.0.lock().unwrap().iter().map(|(_, run)| run.run.result.time).collect();
    (times, game.text())
}

fn stall(game: &mut TestLoop, stalls: u32) {
    game.frame_time = Duration::from_millis(251);
    game.frames(stalls);
}

#[test]
fn a_finish_becomes_a_record() {
    assert_eq!(finish_after(|_| {}).0, [Duration::from_secs(3)]);
    assert_eq!(finish_after(|game| stall(game, 10)).0, [Duration::from_secs(3)]);
}

#[test]
fn whatever_slows_time_makes_the_run_practice() {
    let single_step = |game: &mut TestLoop| game.taps(&[Key::Period, Key::P]);
    let slow_motion = |game: &mut TestLoop| game.taps(&[Key::Minus, Key::G, Key::Digit0]);
    let overload = |game: &mut TestLoop| {
        game.work_time = Duration::from_millis(40);
        game.frames(3);
    };
    for ((saved, text), cause) in [
        (finish_after(single_step), "single steps"),
        (finish_after(slow_motion), "slow motion"),
        (finish_after(|game| stall(game, 11)), "too many stalls"),
        (finish_after(overload), "the game slowed down"),
    ] {
        assert!(saved.is_empty() && text.contains(cause), "{cause}: {text}");
    }
}

#[test]
fn a_long_hint_is_shown_whole() {
    let hint = format!("{}and that is all", "Turn before the gap, ".repeat(12));
    assert!(race_on(&format!("hint = '{hint}'\n{STRAIGHT}")).0.text().contains(&hint));
}

#[test]
fn a_name_that_the_font_lacks_gives_way_to_the_files() {
    let text = race_on(&format!("name = '急カーブ'\nhint = '急カーブ'\n{STRAIGHT}")).0.text();
    assert!(text.contains("own") && !text.contains('急'), "{text}");
}
