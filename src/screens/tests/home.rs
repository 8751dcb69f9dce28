//! The home screen and its doors.

use super::*;
use crate::frame::{InputEvent, Key};
use crate::screens::testing::{HOME, start};
use crate::services::seeds::Seeds;
use crate::services::settings::Memory;

#[test]
fn a_number_key_opens_endless_and_escape_leads_home_and_then_out() {
    let mut game = start(HOME, |_| {}).0;
    assert_shows(&game, "DELTΔSHIP");
    assert_shows(&game, " fps ");
    assert_hides(&game, "to race");
    game.tap(Key::Digit5);
    assert_shows(&game, "FLY INTO THE OUTLINE");
    assert_hides(&game, " fps ");
    game.taps(&[Key::Up, Key::Up, Key::Escape]);
    assert_shows(&game, "PAUSED");
    game.click_on("Leave");
    assert_shows(&game, "DELTΔSHIP");
    game.tap(Key::Escape);
    assert!(!game.quit);
    game.tap(Key::Escape);
    assert!(game.quit);
}

#[test]
fn flying_over_a_door_only_chooses_it_and_a_click_opens_one() {
    let mut game = start(HOME, |_| {}).0;
    game.hold(Key::Right);
    game.frame(&[InputEvent::Up(Key::Right)]);
    game.tap(Key::Enter);
    assert_shows(&game, "Runway");
    game.tap(Key::Escape);
    // The lab's door begins about 230 units below the middle, and 200 to its right.
    game.frame(&[InputEvent::Down(Key::Down), InputEvent::Down(Key::Right)]);
    game.frames(49);
    assert_shows(&game, "DELTΔSHIP");
    game.tap(Key::Enter);
    assert_shows(&game, "Frame rate");
    game.click_on("the swarm");
    assert_shows(&game, "2,000 balls");
}

#[test]
fn the_daily_door_shows_todays_best_and_the_streak() {
    let (mut game, _) = start(HOME, |services| {
        services.last_used.seeds = Seeds::new(Some("other"), Box::new(|| Some("2026-03-01".into())), 0);
        services.settings.memories.extend([(Memory::LastDaily, "2026-02-28".into()), (Memory::DailyStreak, 4.into())]);
    });
    assert_shows(&game, "today's Endless · 4-day streak");
    game.click_on("DAILY");
    assert_shows(&game, "today's seed 2026-03-01");
    game.tap(Key::Up);
    game.frames(3000);
    game.tap(Key::H);
    assert_shows(&game, "best 0 · 5-day streak");
}
