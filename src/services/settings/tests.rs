use super::*;
use crate::frame::Action;
use crate::screens::actions_by_scene;

/// The samples are never written anew: every later release must still open them.
fn released(version: &str) -> Settings {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(version).join("saved-settings.toml");
    let mut settings = Settings { keys: KeyChoices::new(actions_by_scene()), ..Settings::default() };
    assert!(settings.read_saved_file(&path).unwrap().is_empty());
    settings
}

#[test]
fn saved_settings_of_version_2_still_open() {
    let saved = released("v2");
    assert_eq!((saved.volume, saved.fullscreen), (0.6, Some(true)));
    assert_eq!([saved.reduced_motion, saved.music, saved.vsync], [true, false, false]);
}

#[test]
fn saved_keys_and_buttons_of_version_3_still_open_under_their_old_names() {
    let saved = released("v3");
    assert_eq!((saved.volume, saved.game_speed, saved.auto_twist), (0.7, 0.9, true));
    for (name, expected) in [
        ("left", "[Key(Comma), Pad(Left)]"),
        ("grow", "[Pad(LeftTrigger), Key(W)]"),
        ("fine", "[Key(Shift)]"),
        ("stall", "[]"),
        ("watch-run", "[Key(Numpad5)]"),
        ("next-lesson", "[Key(N), Pad(Right)]"),
    ] {
        let action = actions_by_scene().into_iter().flatten().find(|action| action.name == name).unwrap();
        assert_eq!(format!("{:?}", Vec::from_iter(saved.keys.keymap().keys_and_buttons(action))), expected);
    }
}

#[test]
fn saved_settings_of_version_4_still_open_with_what_the_game_remembers() {
    let saved = released("v4");
    assert_eq!([saved.music_volume, saved.effects_volume, saved.lane_speed], [0.9, 0.9, 1.1]);
    let memories = [Memory::Difficulty, Memory::AuthorName, Memory::Lessons].map(|it| saved.recall_text(it));
    assert_eq!(memories, ["hard", "Tester", "basics"].map(Some));
}

#[test]
fn every_position_of_every_menu_row_is_a_valid_value_of_its_setting() {
    for setting in SETTINGS {
        let Some((row, position_in)) = &setting.row else { continue };
        for position in [*row.range.start(), row.range.start() + row.step, *row.range.end()] {
            let mut values = Values::default();
            (setting.set)(&mut values, Given::value(&row.value_at(position))).unwrap();
            assert!((position_in(&values) - position).abs() < 1e-9, "{} at {position}", setting.name);
        }
    }
}

#[test]
fn no_two_actions_share_a_name_or_on_one_screen_a_key() {
    let scenes = actions_by_scene();
    for scene in &scenes {
        for action in scene {
            let shares_a_key = |other: &&Action| {
                other.is_shortcut == action.is_shortcut
                    && action.default_keys().any(|key| other.has_by_default(key.into()))
            };
            assert!(scene.iter().filter(shares_a_key).all(|other| other == action), "{action:?}");
            assert!(scenes.iter().flatten().all(|other| other == action || other.name != action.name), "{action:?}");
        }
    }
}
