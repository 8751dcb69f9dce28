//! The way through the twelve journeys.

use super::*;
use crate::files::course::{BUILT_IN, JOURNEYS};
use crate::files::records::{Contest, Loaded, NoRecords, RecordStore};
use crate::files::replay::RecordedRun;
use crate::frame::testing::TestLoop;
use crate::frame::{InputEvent, Key};
use crate::screens::testing::{HOME, RACE, choose_course, start, start_with};
use crate::ui::flight_keys::WIRING;
use crate::world::Buttons;
use crate::world::pilot::{RacePilot, Skill};
use crate::world::race::Race;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// Has the best run known as the player's record on the first so many journeys.
struct AcesOnTheFirst(usize);

impl RecordStore for AcesOnTheFirst {
    fn load(&self, contests: &[Contest]) -> Vec<Loaded> {
        let replays = BUILT_IN[JOURNEYS].iter().take(self.0).map(|built_in| built_in.replay.as_bytes());
        let best =
            |contest: &Contest| replays.clone().find_map(|replay| contest.check(Path::new("record"), replay).ok());
        contests
            .iter()
            .zip(NoRecords.load(contests))
            .map(|(contest, none)| Loaded { best: best(contest), ..none })
            .collect()
    }

    fn save(&self, _: &Contest, _: &RecordedRun) -> Vec<anyhow::Error> {
        Vec::new()
    }
}

/// Presses the keys of a pilot that makes no mistake, one tick to a frame.
fn fly(game: &mut TestLoop, name: &str) {
    let text = BUILT_IN.iter().find(|built_in| built_in.name == name).unwrap().course;
    let course = crate::files::course::parse(Path::new(name), text, crate::files::ship::built_in().unwrap()).unwrap();
    let (mut pilot, mut race, mut held) =
        (RacePilot::new(&course, Skill::Perfect, 0), Race::new(Arc::new(course)), Buttons::NONE);
    game.frame_time = Duration::from_secs(1) / 240;
    // The clock settles on the new rate.
    game.frames(900);
    while !race.is_finished() {
        let buttons = pilot.buttons(&race);
        race.step(buttons, &mut Vec::new());
        let changed = WIRING.iter().filter(|(button, _)| (held ^ buttons).has(*button));
        let events: Vec<_> = changed
            .map(|(button, action)| {
                if buttons.has(*button) {
                    InputEvent::Down(action.default_keys().next().unwrap())
                } else {
                    InputEvent::Up(action.default_keys().next().unwrap())
                }
            })
            .collect();
        game.frame(&events);
        held = buttons;
        assert_eq!(race.crashes, 0, "at {}", race.ship.pose.position);
    }
    game.frames(400);
}

#[test]
fn the_race_door_takes_a_newcomer_to_runway_and_a_medal_leads_on_to_funnel() {
    let mut game = start(HOME, |_| {}).0;
    game.click_on("RACE");
    assert_shows(&game, "Runway");
    assert_shows(&game, "0 of 7 gates");
    fly(&mut game, "runway");
    assert_shows(&game, "silver medal");
    game.tap(Key::Enter);
    assert_shows(&game, "Funnel");
    game.taps(&[Key::Escape, Key::Enter]);
    assert_shows(&game, "COURSES");
    assert_shows(&game, "1 of 4 medals");
}

#[test]
fn the_grid_adds_a_chapter_up_and_chooses_the_next_goal() {
    let mut game = start_with(Arc::new(AcesOnTheFirst(5)), HOME, |services| services.look_for_courses());
    game.click_on("RACE");
    let text = game.text();
    assert!(text.contains("4 of 4 medals, "), "{text}");
    assert!(text.contains("1 of 4 medals"), "{text}");
    assert!(text.contains("next Vault"), "{text}");
    let time_after = |words: &str| text.split(words).nth(1).unwrap().split(' ').next().unwrap().parse::<f64>().unwrap();
    let sum: f64 = ["Runway ", "Funnel ", "Staircase ", "Estuary "].map(time_after).iter().sum();
    assert!((time_after("4 of 4 medals, ") - sum).abs() < 1e-9);
    assert!(text.matches("in all").count() == 1);
    game.tap(Key::Enter);
    assert_shows(&game, "Vault");
    assert_hides(&game, "Runway");
}

#[test]
fn homecoming_brings_the_ending_only_with_a_medal_on_all_twelve() {
    for (medals, has_ending) in [(11, true), (10, false)] {
        let mut game = start_with(Arc::new(AcesOnTheFirst(medals)), RACE, |services| {
            services.look_for_courses();
            choose_course(Path::new("homecoming"))(services);
        });
        fly(&mut game, "homecoming");
        assert_shows(&game, " medal");
        game.tap(Key::Enter);
        assert_eq!(shows(&game, "YOU ARE HOME"), has_ending);
        if has_ending {
            game.taps(&[Key::Enter, Key::Shift, Key::Up, Key::Up, Key::Up, Key::Up]);
            assert_shows(&game, "The ending");
        }
    }
}
