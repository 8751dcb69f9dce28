use super::{HOME, Passage, Style};
use crate::geometry::Pose;
use crate::world::Buttons;
use crate::world::pilot::{Skill, TrackPilot};
use crate::world::track::{Difficulty, HalfBeats, Letter, Mend, MoveSpec, Press, Tempo, Track};
use proptest::prelude::*;
use std::sync::Arc;

fn tempo_of(beats_per_minute: f64) -> Tempo {
    Tempo { beats_per_minute, swing: 0.5, beat_times: None }
}

/// Sixteen even bars of four, with a note of this strength between the beats.
fn passage(tempo: &Tempo, off_beat: f32) -> Passage {
    Passage {
        half_beats: HalfBeats::of(tempo, 0.0..64.0),
        accents: [1.0, off_beat].repeat(64),
        loudness: vec![0.0; 128],
        beats_per_bar: 4,
        swings: false,
        leads_to_a_drop: false,
    }
}

fn track_of(tempo: &Tempo, moves: impl IntoIterator<Item = MoveSpec>) -> Arc<Track> {
    let mut track = Track::new(String::new(), tempo.clone(), crate::files::ship::built_in().unwrap(), HOME, "".into());
    (track.lead_in, track.lives_per_part) = (4.0, 3);
    track.begin_part(String::new());
    moves.into_iter().for_each(|spec| track.add_move(spec).unwrap());
    Arc::new(track)
}

fn share_cleared(track: &Arc<Track>, skill: Skill) -> f64 {
    TrackPilot::cards_of_runs(track, skill, 10).iter().filter(|card| card.is_cleared).count() as f64 / 10.0
}

#[test]
fn the_pilots_clear_their_difficulties_from_60_to_200_beats_a_minute() {
    for (tempo, seed) in [60.0, 85.0, 120.0, 160.0, 200.0].map(tempo_of).into_iter().zip(0..) {
        let pilots = [(Skill::FirstTime, 0.9), (Skill::Novice, 0.5), (Skill::Practised, 0.5)];
        for (difficulty, (skill, least)) in Difficulty::ALL.into_iter().zip(pilots) {
            let passage = passage(&tempo, 0.8);
            let track = track_of(&tempo, passage.moves(&passage, Style::new(difficulty, 0.8, seed)));
            assert_eq!(TrackPilot::cards_of_runs(&track, Skill::Perfect, 1)[0].letter(), Some(Letter::S));
            assert!(share_cleared(&track, skill) >= least, "{difficulty:?} at {tempo:?}");
            let most_twists = track.moves.iter().map(|each| (each.keys & Buttons::TWISTS).each().count()).max();
            assert_eq!(most_twists, Some(usize::from(difficulty != Difficulty::Easy)), "{difficulty:?} at {tempo:?}");
        }
    }
}

#[test]
fn a_phrase_comes_home_and_is_answered_by_its_mirror_image() {
    let tempo = tempo_of(120.0);
    let passage = passage(&tempo, 0.8);
    let track = track_of(&tempo, passage.moves(&passage, Style::new(Difficulty::Normal, 0.5, 7)));
    let offset = |beat: f64| track.pose_at(4.0 + beat).position - HOME.position;
    assert!(offset(16.0).length() < 1e-6 && (0..16).any(|beat| offset(beat.into()).length() > 200.0));
    for beat in (0..16).map(f64::from) {
        assert!(offset(beat + 16.0).distance(offset(beat).with_x(-offset(beat).x)) < 1e-6);
    }
    assert!((0..16).map(f64::from).any(|beat| track.keys_at(4.0 + beat) != track.keys_at(36.0 + beat)));
}

#[test]
fn keys_change_only_on_notes_and_nothing_arrives_in_silence_or_in_the_breath_before_a_drop() {
    let tempo = tempo_of(120.0);
    let mut passage = Passage { leads_to_a_drop: true, ..passage(&tempo, 0.1) };
    passage.half_beats.silent[40..64].fill(true);
    let track = track_of(&tempo, passage.moves(&passage, Style::new(Difficulty::Hard, 1.0, 1)));
    assert!(track.changes.len() > 20 && track.changes.iter().all(|change| change.beat.fract() == 0.0));
    assert!(!track.walls.iter().any(|wall| (24.0..=36.0).contains(&wall.beat)));
    assert!((64..68).all(|beat| !track.keys_at(beat.into()).moves()));
}

#[test]
fn a_swell_grows_the_ship_a_fill_turns_it_and_a_swing_leans_it() {
    let plain = passage(&tempo_of(120.0), 0.6);
    let swell = Passage { loudness: (0..128).map(|index| index as f32 / 4.0).collect(), ..plain.clone() };
    let mut fill = plain.clone();
    fill.accents[28..32].fill(2.0);
    let cases = [
        (&swell, Buttons::GROW),
        (&fill, Buttons::CLOCKWISE),
        (&Passage { swings: true, ..plain.clone() }, Buttons::SKEW_X_UP),
    ];
    for (passage, twist) in cases {
        let moves = passage.moves(passage, Style::new(Difficulty::Normal, 1.0, 2));
        assert_eq!(moves.iter().map(|each| each.keys & Buttons::TWISTS).find(|keys| keys.moves()), Some(twist));
    }
}

#[test]
fn what_cannot_be_played_is_mended_and_named() {
    let (half_beats, mut mends) = (HalfBeats::of(&tempo_of(120.0), 0.0..8.0), Vec::new());
    let presses =
        [(Buttons::RIGHT, 0.0..2.0), (Buttons::UP, 2.5..2.75), (Buttons::DOWN, 2.5..2.75), (Buttons::GROW, 3.0..3.04)];
    let mut keys = half_beats.snapped(&presses.map(|(key, seconds)| Press { key, seconds }), &mut mends);
    half_beats.mend(&mut keys, HOME, &mut mends);
    // A half beat is 90 units, so the seventh would end 10 units from the edge.
    assert_eq!(
        mends,
        [(12, Mend::ShortTap), (6, Mend::LeftTheField), (7, Mend::LeftTheField), (10, Mend::OppositeKeys)]
    );
    assert_eq!((keys[5], keys[6], keys[10], keys[12]), (Buttons::RIGHT, Buttons::NONE, Buttons::NONE, Buttons::GROW));
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn any_keys_at_all_give_a_track_that_the_perfect_pilot_clears(
        (beats_per_minute, swing) in (40.0..300.0, 0.5..0.7),
        presses in prop::collection::vec((0..13, -1.0..12.0, 0.0..3.0), 0..60),
        (x, y) in (0.0..1280.0, 0.0..720.0),
    ) {
        let (tempo, from) = (Tempo { swing, ..tempo_of(beats_per_minute) }, Pose::at(glam::DVec2::new(x, y)));
        let press = |&(bit, down, held): &(i32, f64, f64)| Press { key: Buttons::from_bits(1 << bit), seconds: down..down + held };
        let half_beats = HalfBeats::of(&tempo, 0.0..24.0);
        let mut keys = half_beats.snapped(&Vec::from_iter(presses.iter().map(press)), &mut Vec::new());
        half_beats.mend(&mut keys, from, &mut Vec::new());
        let card = &TrackPilot::cards_of_runs(&track_of(&tempo, half_beats.moves(&keys, from)), Skill::Perfect, 1)[0];
        prop_assert!(card.is_flawless());
    }
}
