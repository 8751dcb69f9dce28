use super::*;
use crate::audio::song::Player;
use crate::files::track::tests::{EXAMPLE, built_in, staged, with_moves};
use crate::world::endless::Grade::{Good, Perfect};
use crate::world::keys_needed::one_hand_can_hold;
use crate::world::pilot::{Skill, TrackPilot};
use crate::world::{Buttons, Simulation, WorldEvent};

/// Holds `buttons` for this many ticks, of which a beat has 120.
fn hold(dance: &mut Dance, buttons: Buttons, ticks: u32) {
    for _ in 0..ticks {
        dance.step(buttons, &mut Vec::new());
    }
}

fn dance_of(moves: &str) -> Dance {
    Dance::new(staged(&with_moves(moves)).track, None)
}

#[test]
fn holes_are_wherever_the_keys_take_the_ship() {
    let track = staged(EXAMPLE).track;
    // A beat is 180 units or 90°. The turn starts at x = 840.
    let expected = [
        (4.0, 480.0, 500.0, 0.0),
        (6.5, 570.0, 500.0, 0.0),
        (7.0, 660.0, 500.0, 0.0),
        (7.5, 750.0, 500.0, 0.0),
        (8.0, 840.0, 500.0, 0.0),
        (8.5, 840.0, 410.0, 45.0),
        (9.0, 840.0, 320.0, 90.0),
        (10.0, 840.0, 320.0, 90.0),
    ];
    let walls =
        track.walls.iter().map(|wall| (wall.beat, wall.hole.position.x, wall.hole.position.y, wall.hole.rotation));
    assert_eq!(walls.collect::<Vec<_>>(), expected);
    assert_eq!(track.changes.iter().map(|change| change.beat).collect::<Vec<_>>(), [6.0, 8.0, 9.0]);
}

#[test]
fn swing_delays_the_half_beats_alone() {
    let track = staged(&EXAMPLE.replace("tempo = 120", "tempo = 120\nswing = 0.75")).track;
    let stream: Vec<_> = track.walls[1..5].iter().map(|wall| (wall.beat, wall.hole.position.x)).collect();
    assert_eq!(stream, [(6.75, 615.0), (7.0, 660.0), (7.75, 795.0), (8.0, 840.0)]);
}

#[test]
fn the_first_key_is_beat_0_and_space_does_nothing() {
    let mut dance = Dance::new(staged(EXAMPLE).track, None);
    hold(&mut dance, Buttons::CALL, 50);
    assert_eq!(dance.tick, 0);
    hold(&mut dance, Buttons::RIGHT, 120);
    hold(&mut dance, Buttons::CALL, 359);
    assert!(dance.card.grades.is_empty());
    hold(&mut dance, Buttons::NONE, 1);
    assert_eq!(dance.card.grades, [Some(Perfect)]);
}

#[test]
fn the_misses_of_one_move_cost_one_crash_and_a_held_key_rejoins() {
    let mut dance = dance_of(r#"{ keys = ["right"], beats = 3, wall_every = 0.5 }, { beats = 4, wall_at = 4 }"#);
    hold(&mut dance, Buttons::LEFT, 170);
    hold(&mut dance, Buttons::RIGHT, 10);
    assert_eq!((dance.card.count(None), dance.charge), (3, FULL_CHARGE * 5 / 6));
    hold(&mut dance, Buttons::RIGHT, 180);
    assert_eq!(dance.card.grades[3..], [Some(Perfect); 3]);
}

#[test]
fn only_overdrive_earns_charge_back() {
    let mut dance = dance_of(r#"{ keys = ["right"], beats = 1 }, { beats = 100, wall_every = 1 }"#);
    hold(&mut dance, Buttons::LEFT, 120);
    // ×8 takes 42 passes in a row.
    hold(&mut dance, Buttons::NONE, 42 * 120);
    assert_eq!((dance.card.multiplier(), dance.charge), (8, FULL_CHARGE * 5 / 6));
    hold(&mut dance, Buttons::NONE, 20 * 120);
    assert_eq!(dance.charge, FULL_CHARGE);
}

#[test]
fn six_crashes_end_a_run_with_no_grade() {
    let there_and_back = r#"{ keys = ["right"], beats = 1 }, { keys = ["left"], beats = 1 },"#;
    let mut dance = dance_of(&there_and_back.repeat(9));
    hold(&mut dance, Buttons::UP, 5000);
    assert_eq!((dance.tick, dance.card.letter(), dance.is_over()), (6 * 120, None, true));
}

#[test]
fn the_grade_follows_the_share_of_perfect_passes_with_good_ones_as_half() {
    let letter = |good: usize, missed: usize| {
        let mut card = Scorecard::new(100);
        card.is_cleared = true;
        let grades = [(Some(Perfect), 100 - good - missed), (Some(Good), good), (None, missed)];
        for grade in grades.into_iter().flat_map(|(grade, count)| std::iter::repeat_n(grade, count)) {
            card.add(grade);
        }
        (card.letter().unwrap().name(), card.is_flawless())
    };
    assert_eq!([letter(10, 0), letter(11, 0), letter(0, 5)], [("S", true), ("A", true), ("S", false)]);
    assert_eq!(
        [letter(0, 12), letter(1, 12), letter(0, 20), letter(1, 20)].map(|(name, _)| name),
        ["A", "B", "B", "C"]
    );
}

#[test]
fn a_change_of_keys_is_timed_to_the_tick() {
    for ticks_late in [-12, -3, 6, 24] {
        let (mut dance, mut events) = (Dance::new(staged(EXAMPLE).track, None), Vec::new());
        hold(&mut dance, Buttons::RIGHT, 120);
        hold(&mut dance, Buttons::NONE, 600_u32.saturating_add_signed(ticks_late));
        (0..20).for_each(|_| _ = dance.step(Buttons::RIGHT, &mut events));
        let expected = f64::from(ticks_late) * 1e3 / 240.0;
        assert!(matches!(events[..], [WorldEvent::ChangedKeys { milliseconds_late }] if milliseconds_late == expected));
    }
}

#[test]
fn a_miss_or_a_good_pass_says_why() {
    use Mistake::*;
    // Right is wanted from tick 240 to tick 480. A tick is 1.5 units, and a pass is good within 40 and perfect within 12.
    let moves = r#"{ beats = 2, wall_every = 2 }, { keys = ["right"], beats = 2, wall_every = 1 }, { beats = 2, wall_every = 2 }"#;
    for (key, down, up, expected) in [
        (Buttons::RIGHT, 200, 480, (None, TooEarly)),
        (Buttons::RIGHT, 280, 480, (None, TooLate)),
        (Buttons::RIGHT, 240, 440, (None, LetGoTooSoon)),
        (Buttons::RIGHT, 240, 520, (None, HeldTooLong)),
        (Buttons::UP, 240, 480, (None, WrongKey)),
        (Buttons::NONE, 240, 480, (None, TooLate)),
        (Buttons::RIGHT, 225, 480, (Some(Good), TooEarly)),
        (Buttons::RIGHT, 255, 480, (Some(Good), TooLate)),
    ] {
        let mut dance = dance_of(moves);
        hold(&mut dance, Buttons::START, 1);
        let first_fault = (1..720).find_map(|tick| {
            hold(&mut dance, if (down..up).contains(&tick) { key } else { Buttons::NONE }, 1);
            Some((dance.verdict?.grade, dance.verdict?.mistake?))
        });
        assert_eq!(first_fault, Some(expected), "{key:?} from {down} to {up}");
    }
}

#[test]
fn each_difficulty_meets_its_pilots_target_and_the_rating_rises() {
    for (index, staged) in built_in().iter().enumerate() {
        let [easy, normal, hard] = Difficulty::ALL.map(|difficulty| staged.chart(difficulty).unwrap());
        let of_100 = |chart, skill, test: fn(&Scorecard) -> bool| {
            TrackPilot::cards_of_runs(chart, skill, 100).iter().filter(|card| test(card)).count()
        };
        let clears = |chart, skill| of_100(chart, skill, |card| card.is_cleared);
        assert!(clears(easy, Skill::FirstTime) >= 90, "{}", easy.name);
        assert!(index >= 2 || clears(normal, Skill::FirstTime) >= 50, "{}", normal.name);
        assert!(clears(hard, Skill::Practised) >= 50, "{}", hard.name);
        assert!(of_100(hard, Skill::Practised, |card| card.letter() == Some(Letter::S)) < 10, "{}", hard.name);
        assert!(
            [easy, normal, hard].map(|chart| chart.rating()).is_sorted_by(|one, other| one < other),
            "{}",
            easy.name
        );
        for change in &easy.changes {
            let (pressed, released) = (change.after.without(change.before), change.before.without(change.after));
            assert!(pressed == Buttons::NONE || (pressed.each().count(), released) == (1, Buttons::NONE), "{change:?}");
        }
    }
}

#[test]
fn the_first_time_pilot_falls_behind_where_keys_change_quicker_than_it_reads() {
    // A change comes every 250 ms and takes 400 ms to read, so it is 150 ms later with each.
    let track = staged(&with_moves(
        &["right", "left"]
            .map(|key| format!("{{ keys = [\"{key}\"], beats = 0.5 }}, {{ beats = 0.5, wall_at = 0.5 }},"))
            .concat()
            .repeat(8),
    ))
    .track;
    let clears = |skill| TrackPilot::cards_of_runs(&track, skill, 20).iter().filter(|card| card.is_cleared).count();
    assert_eq!(clears(Skill::FirstTime), 0);
    assert!(clears(Skill::Novice) > 10);
}

#[test]
fn a_practised_part_goes_round_for_ever_and_costs_nothing() {
    let mut dance = Dance::new(staged(EXAMPLE).track, Some(0));
    // Each round is four beats to get ready and the part's ten.
    hold(&mut dance, Buttons::NONE, 9 * 14 * 120);
    assert_eq!((dance.tick, dance.charge, dance.result()), (-4 * 120, FULL_CHARGE, None));
    assert_eq!(dance.last_round.unwrap().count(None), 7);
}

#[test]
fn the_perfect_pilot_gets_an_s_and_a_ship_that_does_nothing_is_soon_out() {
    for track in built_in().into_iter().flat_map(|staged| staged.charts) {
        let card = TrackPilot::cards_of_runs(&track, Skill::Perfect, 1).remove(0);
        assert_eq!((card.letter(), card.count(Some(Perfect))), (Some(Letter::S), track.walls.len()), "{}", track.name);

        let mut dance = Dance::new(track.clone(), None);
        hold(&mut dance, Buttons::UP, 1);
        hold(&mut dance, Buttons::NONE, if track.difficulty == Difficulty::Easy { 45 } else { 25 } * 240 - 1);
        assert_eq!(dance.charge, 0, "{}", track.name);
    }
}

#[test]
fn the_tracks_are_a_ladder_for_the_pilots() {
    let tracks = built_in().map(|staged| staged.track);
    let of_100 = |skill, test: fn(&Scorecard) -> bool| {
        tracks
            .each_ref()
            .map(|track| TrackPilot::cards_of_runs(track, skill, 100).iter().filter(|card| test(card)).count())
    };
    let novice = of_100(Skill::Novice, |card| card.is_cleared);
    assert!(novice[0] >= 80, "{novice:?}");
    assert!(novice[1] >= 50, "{novice:?}");
    assert!(novice[5] <= 10, "{novice:?}");
    let practised = of_100(Skill::Practised, |card| card.is_cleared);
    assert!(practised.iter().all(|&clears| clears >= 50), "{practised:?}");
    let with_s = of_100(Skill::Practised, |card| card.letter() == Some(Letter::S));
    assert!(with_s[4] < 10, "{with_s:?}");
    assert!(with_s[5] < 10, "{with_s:?}");
}

#[test]
fn nobody_waits_over_two_seconds_outside_a_break_and_no_move_is_unplayable() {
    for (place, staged) in built_in().into_iter().enumerate() {
        let (track, mut idle_since) = (&staged.track, 0.0);
        for current in track.moves.iter().filter(|each| each.keys.moves()) {
            let part = track.part_at(idle_since);
            let is_a_break = !staged.music.sections[part].band.contains(&Player::Kick) && part > 0;
            let wait = track.tempo.seconds(current.beats.start - idle_since);
            assert!(wait <= 2.0 || is_a_break || (place, part) == (0, 0), "{}, beat {idle_since}", track.name);
            assert!(one_hand_can_hold(current.keys, 2), "{}, beat {}", track.name, current.beats.start);
            idle_since = current.release;
        }
        assert!(track.tempo.seconds(track.beats() - idle_since) <= 2.0, "{}", track.name);

        // To reverse a turn has a window of 39 ms, which is too hard to ask for.
        let both_turns = Buttons::CLOCKWISE | Buttons::ANTICLOCKWISE;
        assert!(track.changes.iter().all(|change| (change.before | change.after) & both_turns != both_turns));
    }
}
