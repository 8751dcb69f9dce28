//! The settings screen, and the measuring of the audio offset.

use super::tracks::play;
use super::*;
use crate::frame::{InputEvent, Key, PointerAction};
use crate::screens::Destination;
use crate::screens::testing::{HOME, start};
use crate::services::settings::SETTINGS;
use glam::DVec2;

#[test]
fn tapping_along_sets_the_audio_offset() {
    for late in [-0.06, 0.2, 0.38] {
        let mut game = start(Destination::Offset(crate::screens::Offset::Audio), |_| {}).0;
        // One frame of 20 ms has passed. Clicks come every 625 ms, and one tap is wild.
        let tap = |click: u32| 0.625 * f64::from(click) - 0.02 + late + if click == 3 { 0.15 } else { 0.0 };
        play(&mut game, &(1..=9).map(|click| (Key::Space, tap(click), tap(click) + 0.05)).collect::<Vec<_>>(), 6.5);
        let expected = (1e3 * late) as i32;
        assert!((expected - 5..=expected + 5).any(|ms| shows(&game, &format!(" {ms} ms"))), "{}", game.text());
    }
}

#[test]
fn taps_that_ignore_the_clicks_set_nothing() {
    let mut game = start(Destination::Offset(crate::screens::Offset::Audio), |_| {}).0;
    play(
        &mut game,
        &(1..=14).map(|tap| (Key::Space, 0.5 * f64::from(tap), 0.5 * f64::from(tap) + 0.05)).collect::<Vec<_>>(),
        7.5,
    );
    assert_shows(&game, "too uneven");
    assert_shows(&game, " 0 ms");
}

#[test]
fn the_volume_is_dragged_and_the_right_button_leaves_the_settings() {
    let mut game = start(HOME, |_| {}).0;
    game.click_on("Settings");
    // The bar is 240 units wide, and starts 130 units after the start of the figure, which is 40 wide.
    let on_bar = |share: f64| game.position_of("80%") + DVec2::X * (110.0 + 240.0 * share);
    let (start, end, beyond) = (on_bar(0.1), on_bar(0.4) + DVec2::Y * 200.0, on_bar(0.9));
    game.frame(&[InputEvent::Pointer(PointerAction::Clicked, start), InputEvent::Pointer(PointerAction::Moved, end)]);
    assert_shows(&game, "40%");
    game.frame(&[InputEvent::Pointer(PointerAction::Released, end), InputEvent::Pointer(PointerAction::Moved, beyond)]);
    assert_shows(&game, "40%");
    game.frame(&[InputEvent::Pointer(PointerAction::RightClicked, beyond)]);
    assert_shows(&game, "DELTΔSHIP");
}

#[test]
fn a_held_key_does_not_flip_a_switch_to_and_fro() {
    let mut game = start(Destination::Settings, |_| {}).0;
    assert!(!game.click_on("vsync").vsync);
    game.hold(Key::Right);
    assert!((0..100).all(|_| game.frame(&[]).vsync));
}

#[test]
fn a_change_is_saved_and_a_flag_prevents_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved-settings.toml");
    let (mut game, _) = start(Destination::Settings, |services| {
        let music = SETTINGS.iter().find(|setting| setting.name == "music").unwrap();
        services.settings.apply_flag(music, "on".as_ref()).unwrap();
        services.settings.saved_file = Some(path.clone());
    });
    game.click_on("motion");
    game.click_on("music");
    assert_shows(&game, "This is fixed by --music");
    game.tap(Key::M);
    assert!(std::fs::read_to_string(path).unwrap().ends_with("\nmotion = \"reduced\"\nmute = true\n"));
}
