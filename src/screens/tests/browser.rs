//! The file browser.

use super::editor::ONE_GATE;
use super::{assert_hides, assert_shows};
use crate::Key;
use crate::frame::InputEvent;
use crate::frame::testing::TestLoop;
use crate::screens::testing::{HOME, start};
use crate::services::settings::Memory;
use std::fs;
use std::path::Path;

pub fn browse(folder: &Path) -> TestLoop {
    let remembered = (Memory::BrowserFolder, folder.to_str().unwrap().into());
    let mut game = start(HOME, |services| services.settings.memories.extend([remembered])).0;
    game.click_on("Open a file");
    game.frames(2);
    game
}

#[test]
fn a_course_is_found_by_typing_and_the_folder_is_remembered() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("mail")).unwrap();
    for name in ["alpha", "bravo", "charlie"] {
        fs::write(folder.path().join(format!("mail/{name}.toml")), format!("name = \"Course {name}\"\n{ONE_GATE}"))
            .unwrap();
    }
    let mut game = browse(folder.path());
    game.taps(&[Key::Enter, Key::Shift]);
    game.frame(&['R', 'a', 'v'].map(InputEvent::Typed));
    assert_hides(&game, "alpha");
    game.taps(&[Key::Enter, Key::Shift]);
    assert_shows(&game, "Course bravo");
    game.tap(Key::Escape);
    game.click_on("Open a file");
    game.frames(2);
    assert_shows(&game, "charlie.toml");
    game.taps(&[Key::Backspace, Key::Shift]);
    assert_hides(&game, "charlie.toml");
}

#[test]
fn a_file_or_a_folder_that_cannot_be_read_gets_a_message() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("gone")).unwrap();
    fs::write(folder.path().join("notes.txt"), "milk, eggs").unwrap();
    let mut game = browse(folder.path());
    game.click_on("notes.txt");
    game.frames(2);
    assert_shows(&game, "line 1");
    fs::remove_dir(folder.path().join("gone")).unwrap();
    game.click_on("gone");
    game.frames(2);
    assert_shows(&game, "cannot read");
}
