//! Tracks, and the screens around them.

use super::*;
use crate::files::records::{RecordFolder, RecordStore};
use crate::files::track::tests::{EXAMPLE, built_in};
use crate::frame::testing::TestLoop;
use crate::frame::{InputEvent, Key, TimedEvent};
use crate::screens::Destination;
use crate::screens::testing::{HOME, start, start_with};
use crate::services::Services;
use crate::ui::flight_keys::action_of;
use crate::world::track::Track;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

const TRACK: Destination = Destination::Track;

/// A key, and the seconds from now at which it goes down and up.
pub type Press = (Key, f64, f64);

/// Presses each key at its time, and plays on until `seconds` from now.
pub fn play(game: &mut TestLoop, presses: &[Press], seconds: f64) {
    let start = game.now.get();
    let timed = |after: f64, event| TimedEvent { time: start + Duration::from_secs_f64(after), event };
    let both = |&(key, down, up): &Press| [timed(down, InputEvent::Down(key)), timed(up, InputEvent::Up(key))];
    let mut events: Vec<_> = presses.iter().flat_map(both).collect();
    events.sort_by_key(|event| event.time);
    while game.now.get() < start + Duration::from_secs_f64(seconds) {
        let due = events.partition_point(|event| event.time <= game.now.get());
        game.frame_after(&events.drain(..due).collect::<Vec<_>>());
    }
}

/// The example's keys, each change of a stream `late` by this many seconds.
fn example_presses(late: f64) -> [Press; 4] {
    let (stream, turn, end) = (3.0 + late, 4.0 + late, 4.5 + late);
    [(Key::Right, 0.0, 0.5), (Key::Right, stream, turn), (Key::Up, turn, end), (Key::D, turn, end)]
}

/// Dances a track without a fault, until its result shows.
pub fn dance(game: &mut TestLoop, track: &Track) {
    let seconds = |beat| track.tempo.seconds(beat);
    let mut presses = Vec::new();
    for current in &track.moves {
        let keys = current.keys.each().map(|button| action_of(button).unwrap().default_keys().next().unwrap());
        presses.extend(keys.map(|key| (key, seconds(current.beats.start), seconds(current.release))));
    }
    if !track.keys_at(0.0).moves() {
        presses.extend([Key::Left, Key::Right].map(|key| (key, 0.0, 0.1)));
    }
    play(game, &presses, track.length().as_secs_f64() + 1.0);
}

fn choose_file(path: &Path) -> impl FnOnce(&mut Services) {
    |services| _ = services.library.tracks.choose(path).unwrap()
}

/// The example as a user's file, in a folder that has the records too.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write(EXAMPLE);
        folder
    }

    fn write(&self, track: &str) {
        std::fs::write(self.0.path().join("own.toml"), track).unwrap();
    }

    fn records(&self) -> Arc<dyn RecordStore> {
        Arc::new(RecordFolder::new(self.0.path().join("records")))
    }

    fn start_example(&self) -> TestLoop {
        start_with(self.records(), TRACK, choose_file(&self.0.path().join("own.toml")))
    }
}

#[test]
fn a_newcomer_dances_from_home_through_all_six_to_the_ending_by_enter_alone() {
    let folder = Folder::new();
    let mut game = start_with(folder.records(), HOME, |_| {});
    for staged in built_in() {
        game.tap(Key::Enter);
        while super::shows(&game, "Enter skip") {
            game.tap(Key::Enter);
        }
        assert_shows(&game, &staged.about);
        dance(&mut game, &staged.charts[0]);
        assert_shows(&game, "cleared with no crash");
    }
    game.tap(Key::Enter);
    assert_shows(&game, "YOU FLEW THEM ALL");
    game.tap(Key::Enter);
    assert_shows(&game, "The ending");
    assert_shows(&start_with(folder.records(), HOME, |_| {}), "6 of 6 songs cleared");
}

#[test]
fn anybody_else_gets_the_list_with_their_next_goal_chosen() {
    let (folder, tracks) = (Folder::new(), built_in());
    dance(&mut start_with(folder.records(), TRACK, |_| {}), &tracks[0].track);
    let mut game = start_with(folder.records(), HOME, |_| {});
    game.tap(Key::Enter);
    assert_shows(&game, "Endless");
    assert_shows(&game, &tracks[1].about);
    game.tap(Key::Up);
    assert_shows(&game, "Your best is 100.0%");
    game.taps(&[Key::Up, Key::Enter]);
    assert_shows(&game, "FLY INTO THE OUTLINE");
}

#[test]
fn the_result_has_the_next_grade_and_the_tendency() {
    let mut game = Folder::new().start_example();
    // 50 ms are 18 units, so the walls after the start and the corner are only good.
    play(&mut game, &example_presses(0.05), 6.0);
    for words in ["You tend to be 50 ms late", "0 missed", "2 more Perfects for A", "your first score"] {
        assert_shows(&game, words);
    }
}

#[test]
fn a_run_shows_its_lead_and_celebrates_passing_the_best_which_outlasts_the_game() {
    let folder = Folder::new();
    // The first wall alone is passed, and the last, for which the ship stands in the hole before it.
    play(&mut folder.start_example(), &example_presses(0.0)[..1], 6.0);
    let mut game = folder.start_example();
    play(&mut game, &example_presses(0.0), 3.3);
    assert_shows(&game, "+200");
    assert_hides(&game, "NEW BEST");
    game.frames(14);
    assert_shows(&game, "+400");
    assert_shows(&game, "NEW BEST");
}

#[test]
fn practice_is_slowed_goes_round_and_sets_no_record() {
    let folder = Folder::new();
    let (mut game, saved) = start(TRACK, choose_file(&folder.0.path().join("own.toml")));
    game.tap(Key::U);
    game.taps(&[Key::Down, Key::Down, Key::Down, Key::Enter]);
    assert_shows(&game, "verse at 50% speed");
    // At half speed a beat is a second, and four come before the part.
    play(&mut game, &example_presses(0.0).map(|(key, down, up)| (key, 4.0 + 2.0 * down, 4.0 + 2.0 * up)), 14.5);
    assert_shows(&game, "last round 100.0%, 0 missed");
    game.game.close().unwrap();
    assert!(saved.0.lock().unwrap().is_empty());
}

#[test]
fn files_in_the_folder_are_listed_and_a_retry_reads_them_again() {
    let folder = Folder::new();
    let mut game =
        start(Destination::Tracks, |services| services.library.tracks.folder = Some(folder.0.path().into())).0;
    // The tutorial and the lesson in turning are skipped.
    game.taps(&[Key::Up, Key::Enter, Key::Enter, Key::Enter]);
    assert_shows(&game, "Example");
    assert_shows(&game, "Your first key");
    folder.write(&EXAMPLE.replace("Example", "Edited"));
    game.taps(&[Key::R, Key::G]);
    assert_shows(&game, "Edited");
    folder.write(&EXAMPLE.replace("\"up\"", "\"jump\""));
    game.taps(&[Key::R, Key::G]);
    assert_shows(&game, "line 11");
    assert_shows(&game, "Edited");
}

#[test]
fn scripted_keys_set_no_record_on_a_track_even_if_the_game_is_killed() {
    for seconds in [3.5, 6.0] {
        let folder = Folder::new();
        let mut game = start_with(folder.records(), TRACK, |services| {
            choose_file(&folder.0.path().join("own.toml"))(services);
            services.keys_are_scripted = true;
        });
        play(&mut game, &example_presses(0.0), seconds);
        assert!(!folder.0.path().join("records").exists());
    }
}

#[test]
fn pauses_before_the_first_wall_are_free() {
    // The first wall comes after 2 s, and the next after 3.25 s.
    for (seconds_before_pauses, is_practice) in [(1.0, false), (2.5, true)] {
        let mut game = Folder::new().start_example();
        play(&mut game, &example_presses(0.0)[..1], seconds_before_pauses);
        game.taps(&[Key::P; 8]);
        game.frames(300);
        assert_eq!(shows(&game, "too many pauses"), is_practice);
    }
}

#[test]
fn a_broken_file_shows_its_mistake_on_its_own_row_and_nowhere_else() {
    let folder = Folder::new();
    folder.write(&EXAMPLE.replace("\"up\"", "\"jump\""));
    let mut game =
        start(Destination::Tracks, |services| services.library.tracks.folder = Some(folder.0.path().into())).0;
    assert_hides(&game, "line 11");
    game.tap(Key::Up);
    assert_shows(&game, "own.toml");
    assert_shows(&game, "line 11");
    folder.write(EXAMPLE);
    game.taps(&[Key::Enter, Key::Shift]);
    assert_shows(&game, "Example");
}
