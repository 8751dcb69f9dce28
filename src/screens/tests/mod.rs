//! The screens in the real loop, on a virtual clock. Each file tests one feature.

mod assists;
mod browser;
mod controls;
mod course_grid;
mod editor;
mod editor_saving;
mod endless;
mod endless_giving_up;
mod home;
mod journeys;
mod keys;
mod lane;
mod nothing_lost;
mod own_music;
mod pause;
mod race;
mod released_data;
mod router;
mod settings;
mod sharing;
mod text_layout;
mod tracks;
mod tutorial;
mod viewer;

use crate::frame::testing::TestLoop;

/// Text that is covered or outside the window does not count as shown.
fn shows(game: &TestLoop, words: &str) -> bool {
    game.text().contains(words)
}

#[track_caller]
fn assert_shows(game: &TestLoop, words: &str) {
    assert!(shows(game, words), "no {words:?} in: {}", game.text());
}

#[track_caller]
fn assert_hides(game: &TestLoop, words: &str) {
    assert!(!shows(game, words), "there is {words:?} in: {}", game.text());
}
