use super::{Chaser, RaceTwister, twists_in_endless, twists_on_track};
use crate::files::course::JOURNEYS;
use crate::files::records::NoRecords;
use crate::files::{ship, track};
use crate::geometry::{FIELD, Pose, Random};
use crate::services::courses::CourseEntry;
use crate::services::jobs::Jobs;
use crate::services::library::Library;
use crate::world::endless::Endless;
use crate::world::pilot::{EndlessPilot, RacePilot, Skill, TrackPilot};
use crate::world::race::Race;
use crate::world::track::{Dance, Letter};
use crate::world::{Buttons, Command, Ship, Simulation};
use glam::DVec2;
use rayon::prelude::*;
use std::sync::Arc;
use std::time::Duration;

fn built_in(name: &str) -> track::Staged {
    let path = std::path::Path::new(name);
    track::parse(path, track::BUILT_IN[track::built_in_index(path).unwrap()].1).unwrap()
}

fn steered_dance(name: &str, skill: Skill, seed: u64) -> Dance {
    let track = built_in(name).track;
    let (pilot, mut dance) = (TrackPilot::new(&track, skill, seed), Dance::new(track, None));
    while !dance.is_over() {
        dance.step(pilot.buttons(dance.tick) & Buttons::ARROWS | twists_on_track(&dance), &mut Vec::new());
    }
    dance
}

#[test]
fn the_perfect_pilots_arrows_alone_clear_every_track() {
    for (name, _) in track::BUILT_IN {
        let card = steered_dance(name, Skill::Perfect, 0).card;
        assert!(card.is_flawless(), "{name}");
        assert!(card.letter() == Some(Letter::S), "{name}");
    }
}

#[test]
fn a_novice_who_only_steers_clears_the_first_three_tracks_in_four_runs_of_five() {
    for (name, _) in &track::BUILT_IN[..3] {
        let cleared =
            (0..100).into_par_iter().filter(|&seed| steered_dance(name, Skill::Novice, seed).card.is_cleared).count();
        println!("{name}: {cleared}%");
        assert!(cleared >= 80, "{name}: {cleared}");
    }
}

#[test]
fn with_no_failing_a_ship_that_stands_still_hears_the_whole_song() {
    for (never_fails, is_cleared) in [(false, false), (true, true)] {
        let mut dance = Dance::new(built_in("delta").track, None);
        never_fails.then(|| dance.apply(Command::NoFailing));
        while dance.step(Buttons::START, &mut Vec::new()) {}
        assert_eq!(dance.card.letter(), is_cleared.then_some(Letter::C));
    }
}

#[test]
fn a_novice_who_only_steers_gets_far_beyond_the_seventh_wall_of_endless() {
    let walls_met = |seed: u64, is_assisted: bool| {
        let mut endless = Endless::new(seed.to_string().into(), ship::built_in().unwrap());
        let mut pilot = EndlessPilot::new(Skill::Novice, seed).without(Buttons::TWISTS);
        while !endless.is_over() && endless.wall.number < 60 {
            let twists = if is_assisted { twists_in_endless(&endless) } else { Buttons::NONE };
            endless.step(pilot.buttons(&endless) | twists, &mut Vec::new());
        }
        endless.wall.number
    };
    let walls: Vec<_> = (0..10).map(|seed| [false, true].map(|is_assisted| walls_met(seed, is_assisted))).collect();
    assert!(walls.iter().all(|&[alone, assisted]| alone < 12 && assisted >= 30), "{walls:?}");
}

/// `None` if it has not finished after three minutes.
fn steered_race(entry: &CourseEntry, seed: u64) -> Option<Race> {
    let best_run = entry.par.as_ref().map(|par| entry.contest.check(&par.path, &par.content).unwrap().path);
    let mut pilot = RacePilot::new(&entry.course, Skill::Novice, seed).without(Buttons::TWISTS);
    let (mut race, mut twister) = (Race::new(entry.course.clone()), RaceTwister::new(&entry.course));
    while !race.is_finished() && race.time() < Duration::from_secs(180) {
        race.step(pilot.buttons(&race) | twister.buttons(&race, best_run.as_ref()), &mut Vec::new());
    }
    race.is_finished().then_some(race)
}

/// Set `RUNS` for more than two on each.
#[test]
fn a_novice_who_only_steers_finishes_every_course() {
    let courses = Library::new(Arc::new(NoRecords), Jobs::default()).unwrap().courses;
    let runs = std::env::var("RUNS").map_or(2, |runs| runs.parse().unwrap());
    let mut unfinished = Vec::new();
    for (place, entry) in courses.iter().enumerate() {
        let races: Vec<_> = (0..runs).into_par_iter().filter_map(|seed| steered_race(entry, seed)).collect();
        let mut times: Vec<_> = races.iter().map(Race::time).collect();
        times.sort();
        let with_a_medal =
            times.iter().filter(|&time| entry.course.advice.medals.is_some_and(|[.., bronze]| *time <= bronze)).count();
        let crashes: u32 = races.iter().map(|race| race.crashes).sum();
        println!(
            "{}: {} finished, {with_a_medal} medals, {crashes} crashes, median {:.1?}",
            entry.course.name,
            times.len(),
            times.get(times.len() / 2)
        );
        if races.len() < if JOURNEYS.contains(&place) { runs as usize } else { 1 } {
            unfinished.push(&entry.course.name);
        }
    }
    assert!(unfinished.is_empty(), "{unfinished:?}");
}

#[test]
fn the_ship_flies_straight_to_a_cursor_at_its_own_speed_and_rests_there() {
    let mut random = Random::new(1);
    for (speed, steps_a_second) in
        [(360.0, 60), (360.0, 240), (180.0, 240), (720.0, 240), (360.0, 12)].into_iter().cycle().take(200)
    {
        let [from, cursor] = [(); 2].map(|()| random.point(DVec2::ZERO, FIELD));
        let (mut ship, mut chaser, dt) =
            (Ship::new(Pose::at(from)), Chaser::default(), Duration::from_secs(1) / steps_a_second);
        let stride = speed * dt.as_secs_f64();
        // Two of eight directions in turns are at worst cos 22.5° as quick as a straight line.
        for _ in 0..(from.distance(cursor) / stride / 0.92) as u32 + 6 {
            ship.step(chaser.buttons(ship.pose.position, cursor, stride), speed, FIELD, dt);
            assert!(ship.pose.position.distance(ship.previous.position) <= stride + 1e-6);
        }
        assert!(ship.pose.position.distance(cursor) <= 8.0, "{speed} at {steps_a_second} Hz");
        assert!((0..20).all(|_| chaser.buttons(ship.pose.position, cursor, stride) == Buttons::NONE));
    }
}
