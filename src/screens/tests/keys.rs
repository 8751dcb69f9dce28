//! The choice of keys and gamepad buttons.

use super::*;
use crate::frame::testing::TestLoop;
use crate::frame::{InputEvent, Key, KeyOrButton, Keymap, PadButton};
use crate::geometry::Random;
use crate::screens::testing::{HOME, start};
use crate::screens::{Destination, actions_by_scene};
use crate::services::key_choices::{KeyChoices, OnConflict};
use crate::ui::flight_keys::{LEFT, UP};
use crate::ui::screen_keys::WATCH_RUN;

fn from_home() -> TestLoop {
    let mut game = start(HOME, |_| {}).0;
    game.tap(Key::O);
    game.click_on("Keys and buttons");
    game
}

/// Back at home: how far to the right `press` takes the ship in a tenth of a second, and how it turns it.
fn effect_of(game: &mut TestLoop, press: InputEvent) -> [f64; 2] {
    game.taps(&[Key::Escape, Key::Escape]);
    game.frame(&[press]);
    let ship = game.frames(5).ship.unwrap();
    [ship.position.x - 640.0, (ship.rotation + 180.0) % 360.0 - 180.0]
        .map(|change| if change == 0.0 { 0.0 } else { change.signum() })
}

#[test]
fn an_action_takes_the_key_or_the_button_that_is_pressed() {
    let mut game = from_home();
    game.taps(&[Key::Enter, Key::Comma]);
    assert_eq!(effect_of(&mut game, InputEvent::Down(Key::Comma)), [-1.0, 0.0]);

    let mut game = from_home();
    game.taps(&[Key::Right, Key::Enter]);
    game.frame(&[InputEvent::PadDown(PadButton::LeftShoulder), InputEvent::PadUp(PadButton::LeftShoulder)]);
    assert_shows(&game, "LB already does “turn anticlockwise”");
    game.tap(Key::Enter);
    assert_eq!(effect_of(&mut game, InputEvent::PadDown(PadButton::LeftShoulder)), [-1.0, 0.0]);
}

#[test]
fn the_arrowheads_scroll_the_list_for_a_pointer_with_no_wheel() {
    let mut game = from_home();
    game.click_on("▼");
    assert_hides(&game, "turn anticlockwise");
    game.click_on("▲");
    assert_shows(&game, "turn anticlockwise");
}

#[test]
fn a_clash_is_swapped_taken_or_cancelled() {
    for (moves, key, effect) in
        [(0, Key::D, [-1.0, 0.0]), (0, Key::Left, [0.0, 1.0]), (1, Key::Left, [0.0, 0.0]), (2, Key::D, [0.0, 1.0])]
    {
        let mut game = from_home();
        game.taps(&[Key::Enter, Key::D]);
        assert_shows(&game, "D already does “turn clockwise”");
        game.taps(&vec![Key::Right; moves]);
        game.tap(Key::Enter);
        assert_eq!(effect_of(&mut game, InputEvent::Down(key)), effect, "{moves} {key:?}");
    }
}

#[test]
fn the_left_hand_has_no_clash_and_the_defaults_come_back() {
    let mut choices = KeyChoices::new(actions_by_scene());
    choices.choose_left_hand();
    assert_eq!(choices.saved_lines().len(), 18);
    for action in actions_by_scene().into_iter().flatten() {
        assert_eq!(choices.keymap().keys(action).count(), action.default_keys().count(), "{action:?}");
    }
    // The arrows and Enter are nobody's now, and still work the menu.
    for (more, key) in [(&[][..], Key::D), (&[Key::Right, Key::Enter, Key::Right, Key::Enter], Key::Right)] {
        let mut game = from_home();
        game.click_on("Left hand alone");
        game.taps(more);
        assert_eq!(effect_of(&mut game, InputEvent::Down(key)), [1.0, 0.0]);
    }
}

#[test]
fn no_choices_leave_the_menus_without_a_key_or_make_a_clash() {
    let actions: Vec<_> = actions_by_scene().into_iter().flatten().collect();
    let (mut choices, mut random) = (KeyChoices::new(actions_by_scene()), Random::new(1));
    let inputs: Vec<_> =
        actions.iter().flat_map(|&action| Keymap::default().keys_and_buttons(action).collect::<Vec<_>>()).collect();
    for _ in 0..300 {
        let (action, input) = (random.pick(&actions), random.pick(&inputs));
        let Ok(changed) = choices.with(action, input, random.pick(&[OnConflict::Swap, OnConflict::Take])) else {
            continue;
        };
        choices = changed;
        let keymap = choices.keymap();
        for needed in ["left", "up", "down", "right", "choose", "quit"]
            .map(|name| *actions.iter().find(|action| action.name == name).unwrap())
        {
            let inputs: Vec<KeyOrButton> = keymap.keys_and_buttons(needed).collect();
            assert!(inputs.len() == 2, "{needed:?}");
            assert!(inputs.iter().all(|&input| choices.conflicts(needed, input).is_empty()), "{needed:?}");
        }
    }
    let mut read_again = KeyChoices::new(actions_by_scene());
    choices
        .saved_lines()
        .iter()
        .for_each(|(name, value)| read_again.read_saved_line(name, &value.as_str().into()).unwrap());
    assert!(choices.saved_lines().len() > 40);
    assert!(read_again.saved_lines() == choices.saved_lines());
}

#[test]
fn the_players_file_wins_and_the_screen_says_so() {
    let mut choices = KeyChoices::new(actions_by_scene());
    choices.fix("left", vec![Key::Comma]).unwrap();
    assert!(choices.with(UP, Key::Comma.into(), OnConflict::Swap).is_err_and(|cause| cause.contains("settings.toml")));
    choices.choose_left_hand();
    assert!(choices.keymap().keys(LEFT).eq([Key::Comma]));
    assert!(choices.keymap().keys(UP).eq([Key::W]));

    let mut game = start(Destination::Keys, |services| services.settings.keys = choices).0;
    game.tap(Key::Enter);
    assert_shows(&game, "This is fixed by settings.toml");
    assert_hides(&game, "Press a key");
}

#[test]
fn keys_that_are_chosen_in_two_running_games_both_stay() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved-settings.toml");
    let [mut first, mut second] =
        [(); 2].map(|()| start(Destination::Keys, |services| services.settings.saved_file = Some(path.clone())).0);
    first.taps(&[Key::Enter, Key::Comma]);
    second.taps(&[Key::Down, Key::Enter, Key::Semicolon]);
    assert!(std::fs::read_to_string(path).unwrap().ends_with("key-left = \"Comma\"\nkey-up = \"Semicolon\"\n"));
}

#[test]
fn the_old_names_of_actions_are_still_read() {
    let mut choices = KeyChoices::new(actions_by_scene());
    for (name, key) in [("watch", Key::Enter), ("next-lesson", Key::Tab), ("next-lesson-too", Key::Right)] {
        choices.fix(name, vec![key]).unwrap();
    }
    assert!(choices.keymap().keys(WATCH_RUN).eq([Key::J]), "the defaults that were printed change nothing");
    choices.fix("watch", vec![Key::Comma]).unwrap();
    assert!(choices.keymap().keys(WATCH_RUN).eq([Key::Comma, Key::J]));
}
