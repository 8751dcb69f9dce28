//! The screens in the real loop, on a virtual clock.

mod assists;
mod courses;
mod editor;
mod editor_saving;
mod giving_up;
mod journeys;
mod keys;
mod nothing_lost;
mod race;
mod released_data;
mod router;
mod rush;
mod sharing;
mod tracks;
mod viewer;

use crate::frame::testing::TestLoop;

#[track_caller]
fn assert_shows(game: &TestLoop, words: &str) {
    assert!(game.text().contains(words), "no {words:?} in: {}", game.text());
}

fn shows(game: &TestLoop, words: &str) -> bool {
    game.text().contains(words)
}
