//! The samples in `tests/formats` are never written anew. Every later release must find them under their own names.

use super::*;
use crate::files::records::RecordFolder;
use crate::files::track::tests::EXAMPLE;
use crate::frame::Key;
use crate::screens::Destination;
use crate::screens::testing::start_with;
use std::path::Path;
use std::sync::Arc;
use tempfile::TempDir;

/// A data folder that holds these samples of a format version.
fn data_folder_with(version: &str, samples: &[&str]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in samples {
        let copy = folder.path().join(name);
        std::fs::create_dir_all(copy.parent().unwrap()).unwrap();
        std::fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(version).join(name), copy)
            .unwrap();
    }
    folder
}

fn assert_released_records_belong_to(track: &str) {
    let folder = data_folder_with(
        "v3",
        &[
            "records/track-35f3f479179b360f-score.replay",
            "records/track-35f3f479179b360f-grade.replay",
            "records/track-35f3f479179b360f-no-crash.replay",
        ],
    );
    std::fs::write(folder.path().join("own.toml"), track).unwrap();
    let records = Arc::new(RecordFolder::new(folder.path().join("records")));
    let mut game = start_with(records, Destination::Tracks, |services| {
        services.library.tracks.folder = Some(folder.path().into())
    });
    game.taps(&[Key::Up, Key::Shift]);
    // Six perfect passes at ×1 and two at ×2. Only a run with no crash has nothing left to aim for.
    assert_shows(&game, "2,000");
    assert_shows(&game, "Your best is 100.0%");
    assert_hides(&game, "earns a star");
}

#[test]
fn the_three_records_of_a_track_are_found() {
    assert_released_records_belong_to(EXAMPLE);
}

#[test]
fn splitting_a_rest_keeps_a_tracks_records() {
    let split = EXAMPLE.replace("{ beats = 2 },", "{ beats = 1 },\n]\n[[parts]]\nmoves = [\n{ beats = 1 },");
    assert_ne!(split, EXAMPLE);
    assert_released_records_belong_to(&split);
}

#[test]
fn a_received_course_is_listed_with_its_medals() {
    let folder = data_folder_with("v3", &["courses/received/0d7763cb14415fa0.replay"]);
    let records = Arc::new(RecordFolder::new(folder.path().join("records")));
    let grid = Destination::Courses;
    let mut game =
        start_with(records, grid, |services| services.library.courses.folder = Some(folder.path().join("courses")));
    game.taps(&[Key::Up]);
    assert_shows(&game, "From friends");
    game.taps(&[Key::Enter, Key::Shift]);
    // The friend took 3.679 s. Bronze is 2.6 times that, rounded up.
    assert_shows(&game, "bronze 10.00");
}

#[test]
fn the_track_of_a_recording_keeps_its_records_on_hard_and_the_place_of_its_song() {
    let [score, grade] = ["score", "grade"].map(|kind| format!("records/track-ba417ec8d13f40c9-{kind}.replay"));
    let folder = data_folder_with("v4", &[&score, &grade, "tracks/clicks.toml", "tracks/song-files/440c12b5.toml"]);
    let (records, tracks) = (Arc::new(RecordFolder::new(folder.path().join("records"))), folder.path().join("tracks"));
    let mut game =
        start_with(records, Destination::Tracks, |services| services.library.tracks.folder = Some(tracks.clone()));
    game.taps(&[Key::Up, Key::Right, Key::Shift]);
    // The ship stood still, which was perfect for two of the four walls.
    assert_shows(&game, "4 walls");
    assert_shows(&game, "Your best is 50.0%");

    let song = crate::files::track::read(&tracks.join("clicks.toml")).unwrap().recording.unwrap();
    assert_eq!(crate::files::song_copies::recall(&song.outline, &tracks), Some("/music/clicks.wav".into()));
}

#[test]
fn a_received_track_is_listed_with_its_authors_score() {
    let folder = data_folder_with("v4", &["tracks/received/4e7e581fe802bc3e.replay"]);
    let records = Arc::new(RecordFolder::new(folder.path().join("records")));
    let tracks = Some(folder.path().join("tracks"));
    let mut game = start_with(records, Destination::Tracks, |services| services.library.tracks.folder = tracks);
    game.taps(&[Key::Up, Key::Right, Key::Shift]);
    assert_shows(&game, "Tester scored 400");
}
