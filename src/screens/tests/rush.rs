use super::{assert_shows, shows};
use crate::files::records::Contest;
use crate::frame::testing::TestLoop;
use crate::frame::{InputEvent, Key, PointerAction};
use crate::screens::testing::start;
use crate::screens::testing::{HOME, RUSH};
use crate::services::seeds::Seeds;
use glam::DVec2;
use std::cell::Cell;
use std::rc::Rc;

/// Starts a run, and crashes into every wall.
fn lose(game: &mut TestLoop) {
    game.tap(Key::Up);
    game.frames(25 * 50);
}

#[test]
fn a_number_key_opens_endless_and_escape_leads_home_and_then_out() {
    let mut game = start(HOME, |_| {}).0;
    assert!(shows(&game, "DELTΔSHIP") && shows(&game, " fps ") && !shows(&game, "to race"));
    game.tap(Key::Digit5);
    assert!(shows(&game, "FLY INTO THE OUTLINE") && !shows(&game, " fps "));
    game.taps(&[Key::Up, Key::Up, Key::Escape]);
    assert!(shows(&game, "PAUSED"));
    game.tap(Key::Escape);
    assert!(shows(&game, "DELTΔSHIP") && !game.quit);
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
    assert!(shows(&game, "DELTΔSHIP"));
    game.tap(Key::Enter);
    assert!(shows(&game, "Frame rate"));
    game.tap(Key::Escape);
    game.click(DVec2::new(792.0, 628.0));
    assert!(shows(&game, "2,000 balls"));
}

#[test]
fn a_run_is_kept_for_its_seed_and_overall_and_can_be_watched() {
    let (mut game, saved) = start(RUSH, |_| {});
    lose(&mut game);
    let contests: Vec<_> = saved.0.lock().unwrap().iter().map(|(contest, _)| contest.clone()).collect();
    assert_eq!(contests, [Contest::RushSeed("0".into()), Contest::RushOverall]);
    assert!(shows(&game, "THE LAST CRASH") && shows(&game, "3 crashed") && game.game.is_idle());
    game.tap(Key::Y);
    assert!(shows(&game, "0:00.0 / 0:15.0"), "{}", game.text());
    game.taps(&[Key::R, Key::Tab]);
    assert!(shows(&game, "FLY INTO") && !shows(&game, "seed 0"));
}

#[test]
fn the_pause_menu_is_worked_by_keys_or_the_mouse() {
    let mut game = start(RUSH, |_| {}).0;
    game.taps(&[Key::Up, Key::Up, Key::P, Key::Down, Key::Down, Key::Enter]);
    assert!(shows(&game, "SETTINGS"));
    game.taps(&[Key::Left, Key::Down, Key::Down, Key::Down, Key::Enter]);
    assert!(shows(&game, "70%") && shows(&game, "reduced"));
    assert_eq!(game.tap(Key::Escape).steps, 0);
    assert!(shows(&game, "PAUSED"));
    // The card stands wherever there is room, so the mouse has to look for Resume, from the top down.
    let mut places =
        (0..720).step_by(20).flat_map(|y| (0..1280).step_by(100).map(move |x| DVec2::new(x.into(), y.into())));
    assert!(places.any(|place| game.click(place).steps > 0 || !shows(&game, "PAUSED")));
    assert!(!shows(&game, "SETTINGS"));
    assert!(game.frames(2).steps > 0);
}

#[test]
fn double_speed_and_the_mouse_wait_for_a_pause_and_a_retry_resets_the_camera() {
    let mut game = start(RUSH, |_| {}).0;
    let meddle = [
        InputEvent::Pointer(PointerAction::Wheel(4.0), DVec2::ZERO),
        InputEvent::Down(Key::Equal),
        InputEvent::Up(Key::Equal),
    ];
    game.taps(&[Key::Up, Key::Up]);
    game.frame(&meddle);
    game.frames(30);
    assert!(!shows(&game, "Zoom") && !shows(&game, "× speed") && shows(&game, "Not during a run"));
    game.tap(Key::P);
    game.frame(&meddle);
    game.frames(30);
    assert!(shows(&game, "Zoom 2.0×") && shows(&game, "2× speed"));
    game.tap(Key::R);
    assert!(!shows(&game, "Zoom") && shows(&game, "FLY INTO"));
}

#[test]
fn the_status_line_comes_back_for_a_moment_on_v_and_for_good_with_g() {
    let mut game = start(RUSH, |_| {}).0;
    let shown_now_and_later = [Key::V, Key::G].map(|key| {
        game.tap(key);
        let now = shows(&game, " ups ");
        game.frames(200);
        (now, shows(&game, " ups "))
    });
    assert_eq!(shown_now_and_later, [(true, false), (true, true)]);
}

#[test]
fn the_volume_is_dragged_and_the_right_button_leaves_the_settings() {
    let mut game = start(HOME, |_| {}).0;
    game.tap(Key::O);
    // The bar starts at x = 470, and each tenth is 22 units wide.
    let pointer = |action, x, y| InputEvent::Pointer(action, DVec2::new(x, y));
    game.frame(&[pointer(PointerAction::Clicked, 480.0, 188.0), pointer(PointerAction::Moved, 550.0, 400.0)]);
    assert_shows(&game, "40%");
    game.frame(&[pointer(PointerAction::Released, 550.0, 400.0), pointer(PointerAction::Moved, 650.0, 188.0)]);
    assert_shows(&game, "40%");
    game.frame(&[pointer(PointerAction::RightClicked, 0.0, 0.0)]);
    assert_shows(&game, "DELTΔSHIP");
}

#[test]
fn neither_a_key_held_from_flight_nor_one_on_a_switch_repeats() {
    let mut game = start(RUSH, |_| {}).0;
    game.tap(Key::Up);
    game.hold(Key::Down);
    game.frames(5);
    game.tap(Key::P);
    // Had it repeated, that would have been twice, and Enter would open the settings.
    game.frames(22);
    game.tap(Key::Enter);
    assert!(game.frames(2).steps > 0 && !shows(&game, "SETTINGS"));

    game.taps(&[Key::P, Key::O, Key::Up, Key::Up, Key::Up, Key::Up]);
    game.hold(Key::Left);
    assert!((0..100).all(|_| !game.frame(&[]).vsync));
}

#[test]
fn todays_seed_changes_at_midnight_but_never_during_a_run() {
    for (chosen, after_midnight) in [(None, "today's seed 2027-01-01"), (Some("2026-12-31"), " seed 2026-12-31")] {
        let today = Rc::new(Cell::new("2026-12-31"));
        let calendar = today.clone();
        let seeds = Seeds::new(chosen, Box::new(move || Some(calendar.get().into())), 0);
        let mut game = start(RUSH, |services| services.last_used.seeds = seeds).0;
        game.taps(&[Key::Up, Key::Up]);
        today.set("2027-01-01");
        game.frames(25 * 50);
        assert!(shows(&game, "3 crashed") && shows(&game, "seed 2026-12-31"));
        game.tap(Key::R);
        assert_shows(&game, after_midnight);

        // And while it waits at the start.
        today.set("2027-01-02");
        game.frame(&[]);
        assert_eq!(shows(&game, "2027-01-02"), chosen.is_none());
    }
}
