use super::*;
use crate::files::replay::Recording;
use crate::files::{course, ship};
use crate::time::Rate;
use crate::world::Buttons;
use crate::world::race::Race;
use std::fs::{self, File};
use std::time::Duration;
use tempfile::TempDir;

fn course(text: &str) -> Arc<Course> {
    Arc::new(course::parse(Path::new("test.toml"), text, ship::built_in().unwrap()).unwrap())
}

fn short_course() -> Arc<Course> {
    course("start = { at = [100, 100] }\ndocks = [{ at = [199, 100] }]")
}

fn store(folder: &TempDir) -> RecordFolder {
    RecordFolder::new(folder.path().into())
}

fn record_path(folder: &TempDir, ending: &str) -> std::path::PathBuf {
    folder.path().join(format!("{:016x}.{ending}", short_course().fingerprint()))
}

fn names(folder: &TempDir) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names.iter().map(|name| name.split_once('.').unwrap().1.into()).collect()
}

/// Saves a run that dawdles for some steps, and then takes 14 to finish. Gives the warnings.
fn finish(store: &RecordFolder, dawdle: u64) -> Vec<String> {
    let mut race = Race::new(short_course());
    let mut recording = Recording::of_run(&race);
    while !race.is_finished() {
        let buttons = if race.steps < dawdle { Buttons::UP | Buttons::DOWN } else { Buttons::RIGHT };
        let dt = race.course.tick_rate().length_of(race.steps);
        race.step(buttons, &mut Vec::new());
        recording.add_step(buttons, dt, &race);
    }
    let warnings = store.save(&Contest::on(&short_course()), &recording.finish(&race).unwrap());
    warnings.iter().map(Error::to_string).collect()
}

fn load(store: &RecordFolder, contest: &Contest) -> Loaded {
    store.load(std::slice::from_ref(contest)).remove(0)
}

fn best_steps(store: &RecordFolder, course: &Course) -> Option<u64> {
    load(store, &Contest::on(course)).best.map(|run| Rate::from_hz(60).count_in(run.result.time))
}

#[test]
fn a_released_record_is_found_under_its_literal_name() {
    let folder = tempfile::tempdir().unwrap();
    let sample = include_str!("../../../tests/formats/v1/records/020736c9b2ae2630.replay");
    fs::write(folder.path().join("020736c9b2ae2630.replay"), sample).unwrap();
    assert_eq!(best_steps(&store(&folder), &course(include_str!("../../../tests/formats/v1/race.toml"))), Some(148));
}

/// These files are never written anew: every later release must still find them.
#[test]
fn released_records_of_endless_and_legs_are_found_under_their_literal_names() {
    let folder = tempfile::tempdir().unwrap();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/v2/records");
    for name in ["rush-best.replay", "rush-db9ffdb6e438e478.replay", "f14bfbf537a44171.legs", "f14bfbf537a44171.replay"]
    {
        fs::copy(samples.join(name), folder.path().join(name)).unwrap();
    }
    for contest in [Contest::EndlessOverall, Contest::EndlessSeed("2026-12-25".into())] {
        assert_eq!(load(&store(&folder), &contest).best.unwrap().result.score, 2100);
    }
    let race = load(&store(&folder), &Contest::on(&course(include_str!("../../../tests/formats/v2/legs.toml"))));
    assert_eq!(race.legs.0, [500_000_000, 1_004_166_667, 250_000_000].map(Duration::from_nanos));
    assert_eq!(race.best.unwrap().result.time, race.legs.0.iter().sum());
}

#[test]
fn games_that_finish_together_keep_the_better_time() {
    for _ in 0..5 {
        let folder = &tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for dawdle in [9, 7, 1, 8, 3, 6] {
                scope.spawn(move || assert_eq!(finish(&store(folder), dawdle), [""; 0]));
            }
        });
        assert_eq!(best_steps(&store(folder), &short_course()), Some(15));
        assert_eq!(names(folder), ["lock", "legs", "replay"]);
    }
}

#[test]
fn a_record_follows_the_content_of_its_course() {
    let folder = tempfile::tempdir().unwrap();
    let store = store(&folder);
    finish(&store, 0);
    let reworded = course("name = 'x' # new\nstart.at = [100.0, 100.0]\n[[docks]]\nat = [199, 100]");
    let moved = course("start = { at = [100, 100] }\ndocks = [{ at = [201, 100] }]");
    assert_eq!([best_steps(&store, &reworded), best_steps(&store, &moved)], [Some(14), None]);
}

#[test]
fn a_damaged_record_is_set_aside_and_never_lost() {
    let folder = tempfile::tempdir().unwrap();
    let store = store(&folder);
    fs::write(record_path(&folder, "replay"), "first").unwrap();
    assert!(load(&store, &Contest::on(&short_course())).warnings[0].to_string().contains("set aside"));
    fs::write(record_path(&folder, "replay"), "second").unwrap();
    assert!(finish(&store, 0)[0].contains("set aside"));
    let aside = |ending| fs::read_to_string(record_path(&folder, ending)).unwrap();
    assert_eq!(["damaged-1", "damaged-2"].map(aside), ["first", "second"]);
    assert_eq!(best_steps(&store, &short_course()), Some(14));
}

#[test]
fn a_newer_record_stays_and_this_version_keeps_its_own_beside_it() {
    for newer in ["deltaship replay 5\nanything", "deltaship replay 99\nanything"] {
        let folder = tempfile::tempdir().unwrap();
        let store = store(&folder);
        fs::write(record_path(&folder, "replay"), newer).unwrap();
        assert!(load(&store, &Contest::on(&short_course())).warnings.is_empty());
        for dawdle in [5, 2, 9] {
            assert_eq!(finish(&store, dawdle), [""; 0]);
        }
        assert_eq!(fs::read_to_string(record_path(&folder, "replay")).unwrap(), newer);
        assert_eq!(names(&folder), ["lock", "legs", "replay", "v4.replay"]);
        assert_eq!(best_steps(&store, &short_course()), Some(16));
    }
}

#[test]
fn a_held_lock_is_given_up_on_and_the_run_still_counts() {
    let folder = tempfile::tempdir().unwrap();
    let store = store(&folder);
    let other_game = File::create(folder.path().join(".lock")).unwrap();
    other_game.lock().unwrap();
    assert!(finish(&store, 1)[0].contains("kept the records lock"));
    assert_eq!(best_steps(&store, &short_course()), Some(15));

    other_game.unlock().unwrap();
    finish(&store, 7);
    assert_eq!(names(&folder), ["lock", "legs", "replay"]);
    assert_eq!(best_steps(&store, &short_course()), Some(15));
}

#[test]
fn temporary_files_of_killed_saves_are_cleared_and_those_in_use_are_not() {
    let folder = tempfile::tempdir().unwrap();
    for name in [".deltaship-dead01", ".deltaship-alive1", ".deltaship-notes.txt"] {
        fs::write(folder.path().join(name), "half").unwrap();
    }
    let in_use = File::open(folder.path().join(".deltaship-alive1")).unwrap();
    in_use.lock().unwrap();
    load(&store(&folder), &Contest::on(&short_course()));
    assert_eq!(names(&folder), ["deltaship-alive1", "deltaship-notes.txt"]);
}
