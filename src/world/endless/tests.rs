use super::*;
use crate::files::ship;
use crate::world::keys_needed::Axis;
use crate::world::pilot::{Daring, EndlessPilot, Skill};
use glam::DVec2;

fn endless(seed: u64) -> Endless {
    Endless::new(seed.to_string().into(), ship::built_in().unwrap())
}

fn hold(endless: &mut Endless, buttons: Buttons, steps: u32) {
    for _ in 0..steps {
        endless.step(buttons, &mut Vec::new());
    }
}

/// Puts the ship at `offset` from a hole, and waits for the wall with `buttons` held.
fn meet(endless: &mut Endless, hole: Hole, offset: f64, buttons: Buttons) -> Passage {
    let pose = endless.hole_on_arrival(hole);
    endless.ship = Ship::new(Pose { position: pose.position + DVec2::Y * offset, ..pose });
    loop {
        let mut events = Vec::new();
        assert!(endless.step(buttons | Buttons::LEFT | Buttons::RIGHT, &mut events), "the run is over");
        for event in events {
            if let WorldEvent::MetWall { passage, .. } = event {
                return passage;
            }
        }
    }
}

fn meet_plain(endless: &mut Endless, offset: f64) -> Passage {
    meet(endless, endless.wall.plain, offset, Buttons::NONE)
}

/// How many seeds the pilots fly. `cargo test --release pilots -- --nocapture` with SEEDS=100 gives
/// the figures in the docs.
fn seeds() -> u64 {
    std::env::var("SEEDS").map_or(12, |seeds| seeds.parse().unwrap())
}

fn fly(seed: u64, mut pilot: EndlessPilot) -> Endless {
    let mut endless = endless(seed);
    while !endless.is_over() && endless.time() < Duration::from_secs(600) {
        endless.step(pilot.buttons(&endless), &mut Vec::new());
    }
    endless
}

/// The median seconds and score.
fn medians(skill: Skill, daring: Daring) -> (f64, f64) {
    let fly = |seed| {
        let mut pilot = EndlessPilot::new(skill, seed);
        pilot.daring = daring;
        fly(seed, pilot)
    };
    let runs: Vec<_> = (0..seeds()).map(fly).collect();
    let median = |figure: fn(&Endless) -> f64| {
        let mut figures: Vec<_> = runs.iter().map(figure).collect();
        figures.sort_by(f64::total_cmp);
        figures[figures.len() / 2]
    };
    let (seconds, score) = (median(|endless| endless.time().as_secs_f64()), median(|endless| endless.score as f64));
    println!(
        "{skill:?}, daring {daring:?}: {seconds:.0} s, score {score}, wall {}",
        median(|endless| endless.wall.number.into())
    );
    (seconds, score)
}

#[test]
fn a_pass_is_judged_by_its_centre_and_its_corners() {
    let shape = Polygon::new([(-10.0, -10.0), (10.0, -10.0), (10.0, 10.0), (-10.0, 10.0)].map(DVec2::from));
    let grade = |x, rotation| Grade::of(&shape, Pose { rotation, ..Pose::at(DVec2::X * x) }, Pose::at(DVec2::ZERO));
    // Chords of 0.10 and 0.25 of the radius span 5.73° and 14.36°.
    assert_eq!(
        [grade(12.0, 5.7), grade(12.1, 0.0), grade(0.0, 5.8)],
        [Some(Grade::Perfect), Some(Grade::Good), Some(Grade::Good)]
    );
    assert_eq!(
        [grade(40.0, 14.3), grade(40.1, 0.0), grade(0.0, 14.4), grade(0.0, 180.0)],
        [Some(Grade::Good), None, None, None]
    );
}

#[test]
fn it_waits_for_the_first_key_and_holding_one_arrow_passes_the_first_wall() {
    for seed in 0..8 {
        let mut endless = endless(seed);
        hold(&mut endless, Buttons::FINE, 5000);
        assert_eq!(endless.steps, 0);
        let arrow = Axis::X.button(endless.wall.plain.end.position.x - CENTRE.x);
        // The hole catches the ship after 240 units, in the second beat. The wall comes on the third.
        hold(&mut endless, arrow, 359);
        assert_eq!(endless.wall.number, 0);
        hold(&mut endless, arrow, 1);
        assert_eq!((endless.wall.number, endless.score), (1, 200));
    }
}

#[test]
fn charge_streak_and_score_follow_the_passes() {
    let mut endless = endless(1);
    let after = [0.0, 30.0, 30.0, 30.0, 50.0, 0.0, 50.0, 50.0, 50.0]
        .map(|offset| (meet_plain(&mut endless, offset).points, endless.charge));
    assert_eq!(after, [(200, 60), (100, 60), (100, 60), (200, 60), (0, 40), (200, 42), (0, 22), (0, 2), (0, 0)]);
    assert!(!endless.step(Buttons::UP, &mut Vec::new()));
    assert!(endless.result().unwrap().score == 800);
}

#[test]
fn a_call_brings_the_wall_to_the_next_beat_and_takes_a_fresh_press() {
    let mut endless = endless(1);
    meet_plain(&mut endless, 0.0);
    let steps_to_wall = |endless: &mut Endless, offset, buttons| {
        let before = endless.steps;
        (meet(endless, endless.wall.plain, offset, buttons).points, endless.steps - before)
    };
    // A beat is 120 steps, and a wall takes six. Five saved are worth 1,000.
    assert_eq!(steps_to_wall(&mut endless, 0.0, Buttons::CALL), (1200, 120));
    assert_eq!(steps_to_wall(&mut endless, 99.0, Buttons::CALL), (0, 720));
    assert_eq!(steps_to_wall(&mut endless, 0.0, Buttons::NONE), (200, 960));
}

#[test]
fn a_hard_hole_is_worth_three_times_as_much() {
    let mut endless = endless(1);
    while endless.wall.hard.is_none() {
        meet_plain(&mut endless, 0.0);
    }
    let points = |hole| meet(&mut endless.clone(), hole, 0.0, Buttons::NONE).points;
    assert_eq!(points(endless.wall.hard.unwrap()), 3 * points(endless.wall.plain));
}

#[test]
fn every_hole_is_within_reach_of_one_hand_from_either_hole_before_it() {
    let shape = ship::built_in().unwrap();
    for seed in 0..20 {
        let mut dealer = Dealer::new(seed, shape.clone());
        let walls: Vec<_> = (0..300).map(|_| dealer.deal()).collect();
        for pair in walls.windows(2) {
            for ((_, from), (_, to)) in pair[0].holes().flat_map(|from| pair[1].holes().map(move |to| (from, to))) {
                let (from, to) = (from.end, to.end);
                let changes = [from.turn_to(to), to.skew_x - from.skew_x, to.skew_y - from.skew_y];
                // Q, A and Z all lower something, and E, D and C all raise it.
                let (ring_finger, forefinger) =
                    (changes.iter().filter(|&&c| c < 0.0).count(), changes.iter().filter(|&&c| c > 0.0).count());
                assert!(ring_finger <= 1);
                assert!(forefinger <= 1);
                assert!(ring_finger + forefinger + usize::from(from.scale != to.scale) <= 2);
                assert!((1.5..=4.0).contains(&to.scale));
                assert!(from.position.distance(to.position) > 80.0);
            }
        }
        assert!(walls[12..16].iter().any(|wall| wall.hard.is_some()));
        assert!(walls[..12].iter().all(|wall| wall.hard.is_none()));
    }
}

#[test]
fn pilots_last_as_long_as_their_skill_deserves() {
    let (novice_seconds, novice_score) = medians(Skill::Novice, Daring::Never);
    let (practised_seconds, practised_score) = medians(Skill::Practised, Daring::WhenItHasTime);
    assert!((40.0..=100.0).contains(&novice_seconds));
    assert!(practised_seconds < 360.0);
    assert!(practised_score >= 3.0 * novice_score);
    assert!(practised_score >= 1.5 * medians(Skill::Practised, Daring::Never).1);
    assert!(medians(Skill::Novice, Daring::Always).0 < novice_seconds);
}

#[test]
fn pilots_that_are_perfect_pass_every_wall_for_ten_minutes() {
    for seed in 0..seeds() {
        let endless = fly(seed, EndlessPilot::new(Skill::Perfect, seed));
        assert!(endless.time().as_secs() == 600, "seed {seed}");
        assert!(endless.streak == endless.wall.number, "seed {seed}");
    }
}

#[test]
fn pilots_that_only_steer_or_do_nothing_are_soon_out() {
    let twists = Axis::TWISTS.into_iter().fold(Buttons::NONE, |all, twist| all | twist.both_buttons());
    for seed in 0..seeds() {
        let steered = fly(seed, EndlessPilot::new(Skill::Perfect, seed).without(twists));
        assert!(steered.is_over(), "seed {seed}");
        assert!(steered.wall.stage().idea() == Idea::Turning, "seed {seed}");
        let mut idle = endless(seed);
        hold(&mut idle, Buttons::UP, 1);
        hold(&mut idle, Buttons::NONE, 25 * 240);
        assert!(idle.is_over(), "seed {seed}");
    }
}
