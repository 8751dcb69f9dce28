//! The home screen and its doors.

use super::*;
use crate::frame::{InputEvent, Key};
use crate::screens::testing::{HOME, start};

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
    game.tap(Key::Escape);
    assert_shows(&game, "DELTΔSHIP");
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
    // The lab's door is 268 units below the middle, and begins 12 to its left.
    game.frame(&[InputEvent::Down(Key::Down), InputEvent::Down(Key::Left)]);
    game.frames(51);
    assert_shows(&game, "DELTΔSHIP");
    game.tap(Key::Enter);
    assert_shows(&game, "Frame rate");
    game.tap(Key::Escape);
    game.click_on("SWARM");
    assert_shows(&game, "2,000 balls");
}
