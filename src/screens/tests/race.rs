//! A race from its start to its result.

use super::*;
use crate::files::records::NoRecords;
use crate::frame::testing::TestLoop;
use crate::frame::{InputEvent, Key};
use crate::screens::testing::{ENDLESS, HOME, RACE, SavedRuns, choose_course, start};
use crate::services::Services;
use crate::services::jobs::Threads;
use crate::services::learned::Learned;
use crate::ui::race::coach::{Coach, buttons_of};
use crate::world::RaceRules;
use crate::world::pilot::Skill;
use crate::world::pilot::trials::Trials;
use crate::world::race::{Medal, MedalTimes, Race};
use std::sync::Arc;
use std::time::Duration;

/// Right held for 180 steps, or 3 s, finishes it: 1,095 units less the 16 that a dock forgives.
pub const STRAIGHT: &str = "start = { at = [100, 400] }\ndocks = [{ at = [1195, 400] }]\n";

pub fn race_on(course: &str) -> (TestLoop, Arc<SavedRuns>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("own.toml");
    std::fs::write(&path, course).unwrap();
    start(RACE, choose_course(&path))
}

/// Flies the straight, with `interrupt` after the start. Gives the times saved, and the last picture's text.
fn finish_after(interrupt: impl FnOnce(&mut TestLoop)) -> (Vec<Duration>, String) {
    let (mut game, saved) = race_on(STRAIGHT);
    game.hold(Key::Right);
    game.frames(3);
    interrupt(&mut game);
    (game.frame_time, game.work_time) = (Duration::from_millis(20), Duration::ZERO);
    assert_eq!(game.frames(400).ship.unwrap().position.x, 1195.0);
    let times = saved.0.lock().unwrap().iter().map(|(_, run)| run.run.result.time).collect();
    (times, game.text())
}

fn stall(game: &mut TestLoop, stalls: u32) {
    game.frame_time = Duration::from_millis(251);
    game.frames(stalls);
}

#[test]
fn a_finish_becomes_a_record() {
    assert_eq!(finish_after(|_| {}).0, [Duration::from_secs(3)]);
    assert_eq!(finish_after(|game| game.taps(&[Key::P; 6])).0, [Duration::from_secs(3)]);
    assert_eq!(finish_after(|game| stall(game, 10)).0, [Duration::from_secs(3)]);
}

#[test]
fn whatever_slows_time_makes_the_run_practice() {
    let overload = |game: &mut TestLoop| {
        game.work_time = Duration::from_millis(40);
        game.frames(3);
    };
    for ((saved, text), cause) in [
        (finish_after(|game| stall(game, 11)), "too many stalls"),
        (finish_after(|game| game.taps(&[Key::P; 8])), "too many pauses"),
        (finish_after(overload), "the game slowed down"),
    ] {
        assert!(saved.is_empty(), "{cause}: {text}");
        assert!(text.contains(cause), "{cause}: {text}");
    }
}

#[test]
fn a_shown_time_never_contradicts_its_medal() {
    // The wing is 16 units out and moves by 1.5 a tick, so the gates take 240, 241 and 242 ticks.
    for (gate, gold, verdict, limit) in [
        // The best run on a course of one's own is an ace if it is within the time for gold.
        (475.5, 1.0, "ace medal 1.00", "gold 1.00"),
        (477.0, 1.0, "silver medal 1.01", "gold 1.00"),
        (478.5, 1.004, "ace medal 1.01", "gold 1.01"),
    ] {
        let medals = format!("medals = {{ gold = {gold}, silver = 2, bronze = 3 }}");
        let course = format!("rules = 2\nstart.at = [100, 400]\ngates = [[[{gate}, 0], [{gate}, 720]]]\n{medals}");
        let mut game = race_on(&course).0;
        game.hold(Key::Right);
        game.frames(100);
        assert_shows(&game, verdict);
        assert_shows(&game, limit);
    }
}

#[test]
fn a_long_hint_is_shown_whole() {
    let hint = format!("{}and that is all", "Turn before the gap, ".repeat(12));
    assert!(race_on(&format!("hint = '{hint}'\n{STRAIGHT}")).0.text().contains(&hint));
}

#[test]
fn a_name_that_the_font_lacks_gives_way_to_the_files() {
    let text = race_on(&format!("name = '急カーブ'\nhint = '急カーブ'\n{STRAIGHT}")).0.text();
    assert!(text.contains("own"), "{text}");
    assert!(!text.contains('急'), "{text}");
}

#[test]
fn after_a_crash_held_keys_do_nothing_until_they_are_pressed_again() {
    let mut game = race_on(&format!("{STRAIGHT}walls = [[[150, 0], [150, 720]]]")).0;
    game.hold(Key::Right);
    // One crash costs 2 s, on top of the second that has passed.
    assert!(game.frames(49).ship.unwrap().position.x == 100.0, "{}", game.text());
    assert_shows(&game, " 3.00 ");
    game.frame(&[InputEvent::Up(Key::Right), InputEvent::Down(Key::Right)]);
    assert!(game.frames(2).ship.unwrap().position.x > 100.0);
}

#[test]
fn the_result_shows_the_legs_and_the_sum_of_the_best() {
    // Each leg is 300 units to the edge of a dock, which is 50 steps, or 200 with Shift.
    let mut game = race_on("start = { at = [100, 400] }\ndocks = [{ at = [415, 400] }, { at = [715, 400] }]").0;
    for slow_first in [true, false] {
        game.frame(&[InputEvent::Up(Key::Right), InputEvent::Up(Key::Shift)]);
        game.tap(Key::R);
        game.frame(&[
            if slow_first { InputEvent::Down(Key::Shift) } else { InputEvent::Up(Key::Shift) },
            InputEvent::Down(Key::Right),
        ]);
        assert!(
            (0..300).any(|_| game.frame(&[]).ship.unwrap().position.x >= 430.0),
            "the ship never left the first dock"
        );
        game.frame(&[if slow_first { InputEvent::Up(Key::Shift) } else { InputEvent::Down(Key::Shift) }]);
        game.frames(300);
    }
    let text = game.text();
    // The second run's first leg is 2.5 s quicker. The best legs are 0.83 s, and 0.83 s with some of it slow.
    assert!(text.contains("−2.50"), "{text}");
    assert!(text.contains("splits against best"), "{text}");
    let sum: f64 = text.split("add up to ").nth(1).unwrap()[..4].parse().unwrap();
    assert!((1.67..2.1).contains(&sum), "{sum}");
}

#[test]
fn a_retry_reads_a_changed_course_again_and_survives_a_mistake_in_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("own.toml");
    std::fs::write(&path, STRAIGHT).unwrap();
    let mut game = start(RACE, choose_course(&path)).0;
    let start_after_edit = [STRAIGHT.replace("100", "200"), STRAIGHT.replace("100", "oops")].map(|text| {
        std::fs::write(&path, text).unwrap();
        game.tap(Key::R);
        game.frame(&[]).ship.unwrap().position.x
    });
    assert!(start_after_edit == [200.0; 2]);
    assert_shows(&game, "own.toml: line 1");
    assert!(!game.quit);
}

#[test]
fn a_dropped_run_is_the_rival_until_it_is_beaten_and_listed_courses_appear() {
    let (mut friends_game, saved) = race_on(STRAIGHT);
    friends_game.tap(Key::Left);
    friends_game.hold(Key::Right);
    friends_game.frames(200);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("kim.replay"), &*saved.0.lock().unwrap()[0].1.text).unwrap();
    std::fs::write(folder.path().join("listed.toml"), STRAIGHT.replace("1195", "900")).unwrap();

    let mut game = start(HOME, |services| services.library.courses.folder = Some(folder.path().into())).0;
    game.frame(&[InputEvent::FileDropped(folder.path().join("kim.replay"))]);
    game.frames(2);
    let is_rival_after = [Key::Shift, Key::Space].map(|also_held| {
        game.frame(&[InputEvent::Down(Key::Right)]);
        game.frames(2);
        game.hold(also_held);
        game.frames(700);
        game.frame(&[InputEvent::Up(Key::Right), InputEvent::Up(also_held)]);
        game.tap(Key::R);
        game.text().contains("kim 3.0")
    });
    assert_eq!(is_rival_after, [true, false]);
    game.taps(&[Key::Space, Key::G]);
    assert_shows(&game, "Your own");
    assert_shows(&game, "listed");
}

#[test]
fn no_hint_on_any_course_leads_into_a_crash() {
    for entry in Services::new(Arc::new(NoRecords), Threads::None).unwrap().library.courses.iter() {
        entry.course.guide();
        let (mut race, mut coach) = (Race::new(entry.course.clone()), Coach::new(&entry.course));
        for _ in 0..entry.course.tick_rate().count_in(Duration::from_secs(8)) {
            coach.update(&race, &Learned::default());
            let crashes = race.crashes;
            race.step(buttons_of(&coach.hints), &mut Vec::new());
            assert!(race.crashes == crashes || coach.hints.is_empty(), "{}", entry.course.name);
        }
        // On a journey the dots lead the way, and the hints only have to get a newcomer going.
        let has_set_out =
            race.ship.pose.position.distance(entry.course.start.position) > 250.0 && entry.course.name != "Runway";
        assert!(
            !race.splits.is_empty() || (has_set_out && entry.course.rules == RaceRules::V3),
            "the hints lead nowhere on {}",
            entry.course.name
        );
    }
}

/// docs/pilots.md sums up a hundred runs. Here a few show that no course has drifted from its medals.
#[test]
fn every_course_suits_its_pilots() {
    for entry in Services::new(Arc::new(NoRecords), Threads::None).unwrap().library.courses.iter() {
        let (course, par) = (&entry.course, entry.par.as_ref().unwrap());
        let medals = MedalTimes::of(course, Some(entry.contest.check(&par.path, &par.content).unwrap().result.time));
        let winning = |trials: &Trials, wanted| {
            trials.share_within(medals.0.iter().find(|(medal, _)| *medal == wanted).unwrap().1)
        };
        assert!(winning(&Trials::fly(course, Skill::Novice, 5), Medal::Bronze) >= 0.6, "{}", course.name);
        if course.rules == RaceRules::V2 {
            let practised = Trials::fly(course, Skill::Practised, 12);
            assert!((0.05..0.8).contains(&winning(&practised, Medal::Gold)), "{}", course.name);
            assert!(winning(&practised, Medal::Ace) < 0.1, "{}", course.name);
        }
    }
}

#[test]
fn the_start_of_a_run_stops_drawing_until_a_key_is_pressed() {
    for scene in [RACE, ENDLESS] {
        let mut game = start(scene, |_| {}).0;
        game.frames(250);
        assert!(game.game.is_idle());
        game.slept = true;
        assert!(game.tap(Key::Up).steps == 0);
        assert!(!game.game.is_idle());
        game.frames(250);
        assert!(!game.game.is_idle());
    }
}

#[test]
fn a_mistake_in_a_course_is_shown_until_it_is_mended_and_no_notice_follows_the_player() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("own.toml");
    let write =
        |dock: &str| std::fs::write(&path, format!("start = {{ at = [100, 400] }}\ndocks = [{dock}]\n")).unwrap();
    write("{ at = [300, 400] }");
    let mut game = start(RACE, choose_course(&path)).0;
    for (dock, is_wrong) in [("{ at = [", true), ("{ at = [500, 400] }", false)] {
        write(dock);
        game.tap(Key::R);
        assert_eq!([game.text().contains("line 2"), game.text().contains("read again")], [is_wrong, !is_wrong]);
    }
    game.tap(Key::Space);
    assert_hides(&game, "read again");
}
