use super::editing::Editing;
use super::edits::{Change, Edit};
use super::loading::{self, Loaded};
use super::retiming::BeatChange;
use crate::audio::song::Chord;
use crate::files::track::{self, BUILT_IN, Sheet, Staged};
use crate::geometry::Random;
use crate::music::testing::{delayed, evenly, recording_of, save, song, song_with_choruses};
use crate::music::{Clarity, Progress, Recording};
use crate::world::Buttons;
use crate::world::pilot::{Skill, TrackPilot};
use crate::world::track::{Dance, Difficulty, FULL_CHARGE, Letter, Press, Track};
use std::cmp::Ordering;
use std::path::Path;
use std::sync::{Arc, LazyLock};

fn added(recording: &Recording) -> Loaded {
    let folder = tempfile::tempdir().unwrap();
    save(&folder.path().join("song.wav"), recording, "Night Drive");
    loading::add(&folder.path().join("song.wav"), None, &Progress::default()).unwrap()
}

/// At 120 beats a minute, each of its four sections lasts 16 s.
static CHORUSES: LazyLock<Loaded> = LazyLock::new(|| added(&song_with_choruses(120.0)));

fn text_of_choruses() -> String {
    CHORUSES.track.track().source.to_string()
}

fn edited(text: &str, part: usize, everywhere: bool, change: Change) -> anyhow::Result<String> {
    let (sheet, before) = Sheet::parse(Path::new("track"), text)?;
    let song = sheet.recording.as_ref().map(|_| &*CHORUSES.song);
    let mut editing = Editing { sheet: sheet.clone(), before: &before, song, mends: Vec::new() };
    editing.apply(Edit { change, part, difficulty: Difficulty::Normal, everywhere })?;
    editing.sheet.written_over(text, Some(&sheet))
}

fn level(text: &str) -> Staged {
    track::parse(Path::new("track"), text).unwrap()
}

fn sheet(text: &str) -> Sheet {
    Sheet::parse(Path::new("track"), text).unwrap().0
}

/// The second of the recording at which a beat of the level falls.
fn in_recording(level: &Staged, beat: f64) -> f64 {
    level.recording.as_ref().unwrap().first_beat + level.track.tempo.seconds(beat)
}

fn assert_can_be_flown(level: &Staged) {
    for chart in &level.charts {
        assert_eq!(TrackPilot::cards_of_runs(chart, Skill::Perfect, 1)[0].letter(), Some(Letter::S));
    }
}

fn changes_in(chart: &Track, part: usize) -> usize {
    chart.changes.iter().filter(|change| chart.parts[part].beats.contains(&change.beat)).count()
}

#[test]
fn loud_sections_are_found_and_are_busier_and_the_second_has_the_moves_of_the_first() {
    for tempo in [72.0, 120.0, 150.0, 190.0] {
        let staged = &added(&song_with_choruses(tempo)).track.staged;
        let ends: Vec<_> = staged.track.parts.iter().map(|part| in_recording(staged, part.beats.end)).collect();
        let bar = 240.0 / tempo;
        assert_eq!(ends.len(), 4, "{tempo}: {ends:?}");
        assert!(
            ends.iter().zip([8.0, 16.0, 24.0, 32.0]).all(|(end, bars)| (end - 0.25 - bars * bar).abs() < bar),
            "{ends:?}"
        );
        for chart in &staged.charts {
            let [quiet, loud, quiet_again, loud_again] = [0, 1, 2, 3].map(|part| changes_in(chart, part));
            assert!(
                2 * loud.min(loud_again) >= 3 * quiet.max(quiet_again),
                "{tempo}, {:?}: {quiet} {loud}",
                chart.difficulty
            );
        }
        let parts = sheet(&staged.track.source).parts;
        assert_eq!(parts[1].moves, parts[3].moves, "{tempo}");
        assert_can_be_flown(staged);
    }
}

#[test]
fn a_song_that_starts_at_once_gets_a_lead_in_and_a_long_silence_is_skipped() {
    for first in [0.0, 21.0] {
        let staged = &added(&song(&evenly(120.0, first, 64), 0, |_| true)).track.staged;
        let first_key = staged.track.changes[0].beat;
        assert!((in_recording(staged, first_key) - first).abs() < 0.01, "{}", in_recording(staged, first_key));
        assert!((1.8..4.0).contains(&staged.track.tempo.seconds(first_key)));
    }
}

#[test]
fn a_song_that_drifts_has_its_walls_on_its_beats() {
    let beats: Vec<f64> =
        (0..128).map(f64::from).map(|beat| 0.5 + 0.5 * beat + 0.25 * libm::sin(beat / 16.0)).collect();
    let staged = &added(&song(&beats, 0, |_| true)).track.staged;
    let on_beats =
        staged.track.walls.iter().filter(|wall| wall.beat.fract() == 0.0).map(|wall| in_recording(staged, wall.beat));
    let errors: Vec<_> =
        on_beats.map(|time| beats.iter().map(|beat| (beat - time).abs()).fold(9.0, f64::min)).collect();
    assert!(errors.len() > 60 && errors.iter().filter(|&&error| error > 0.025).count() <= 2, "{errors:?}");
    assert_can_be_flown(staged);
}

#[test]
fn silence_and_noise_get_a_relaxed_level_of_single_walls() {
    let mut random = Random::new(1);
    for recording in
        [recording_of(30.0, |_| 0.0), recording_of(3.0, |_| 0.0), recording_of(30.0, |_| random.between(-0.3, 0.3))]
    {
        let staged = &added(&recording).track.staged;
        assert_eq!(staged.recording.as_ref().unwrap().clarity, Clarity::None);
        assert!(staged.charts.iter().all(|chart| !chart.moves.iter().any(|each| each.is_stream())));
        assert_can_be_flown(staged);
    }
}

#[test]
fn a_new_section_gives_three_lives_back() {
    let chart = CHORUSES.track.chart(Difficulty::Easy).track.clone();
    let mut dance = Dance::new(chart.clone(), None);
    dance.step(Buttons::START, &mut Vec::new());
    while dance.tick < chart.tempo.tick_of(chart.parts[1].beats.start) - 1 {
        dance.charge = 1 + FULL_CHARGE / 6;
        dance.step(Buttons::NONE, &mut Vec::new());
    }
    dance.step(Buttons::NONE, &mut Vec::new());
    assert_eq!(dance.charge, 1 + 4 * FULL_CHARGE / 6);
}

#[test]
fn a_song_that_is_added_twice_has_one_track_and_another_copy_of_it_is_found() {
    let (folder, progress) = (tempfile::tempdir().unwrap(), Progress::default());
    let (recording, [one, two, tracks]) =
        (song(&evenly(120.0, 0.25, 32), 0, |_| true), ["1.wav", "2.wav", "tracks"].map(|it| folder.path().join(it)));
    save(&one, &recording, "../Night\u{1b}Drive");
    save(&two, &recording, "Another name");
    let [first, second] = [&one, &two].map(|path| loading::add(path, Some(&tracks), &progress).unwrap());
    assert_eq!(
        (crate::files::toml_files_in(&tracks).len(), &first.track.track().source),
        (1, &second.track.track().source)
    );
    assert!(!first.track.track().source.contains(folder.path().to_str().unwrap()));

    // A friend has made their track from a copy that starts 0.3 s later.
    let friends = added(&delayed(&recording, 0.3)).track;
    let found = loading::find(friends, Some(&tracks), &progress).unwrap();
    assert!((found.song.shift + 0.3).abs() < 0.005);
    std::fs::remove_file(&two).unwrap();
    assert!(loading::find(first.track, Some(&tracks), &progress).is_none());
}

/// The keys of a part of a chart, each off by up to this many seconds.
fn presses_of(chart: &Track, part: usize, most_error: f64) -> Vec<Press> {
    let (mut random, mut presses) = (Random::new(9), Vec::<Press>::new());
    for each in chart.moves.iter().filter(|each| chart.parts[part].beats.contains(&each.beats.start)) {
        let seconds = chart.tempo.seconds(each.beats.start)..chart.tempo.seconds(each.release);
        for key in each.keys.each() {
            match presses.iter_mut().rfind(|press| press.key == key && press.seconds.end == seconds.start) {
                Some(press) => press.seconds.end = seconds.end,
                None => presses.push(Press { key, seconds: seconds.clone() }),
            }
        }
    }
    for Press { seconds, .. } in &mut presses {
        *seconds = seconds.start + random.between(-most_error, most_error)
            ..seconds.end + random.between(-most_error, most_error);
    }
    presses
}

#[test]
fn a_charts_own_keys_record_that_same_chart_even_if_each_is_40_ms_off() {
    let text = text_of_choruses();
    let whole = Sheet::parse(Path::new("track"), &text).unwrap().1;
    for part in 0..4 {
        // The part gets other moves first, so that the recording has to bring the old ones back.
        let other = edited(&text, part, false, Change::Moves(Ordering::Equal)).unwrap();
        assert_ne!(level(&other).track.fingerprint(), level(&text).track.fingerprint());
        let recorded = edited(&other, part, false, Change::Record(presses_of(&whole.track, part, 0.04))).unwrap();
        assert_eq!(level(&recorded).track.fingerprint(), level(&text).track.fingerprint());
    }
}

#[test]
fn easier_and_harder_change_one_difficulty_of_every_section_that_is_alike() {
    let text = text_of_choruses();
    for ordering in [Ordering::Less, Ordering::Greater] {
        let (before, after) = (level(&text), level(&edited(&text, 1, true, Change::Moves(ordering)).unwrap()));
        let compared = [0, 1, 3].map(|part| changes_in(&after.track, part).cmp(&changes_in(&before.track, part)));
        assert_eq!(compared, [Ordering::Equal, ordering, ordering]);
        assert_eq!(after.charts[2].fingerprint(), before.charts[2].fingerprint());
    }
}

#[test]
fn correcting_the_beat_keeps_a_recorded_section_where_it_is_in_the_music() {
    // The second section starts 16 s into the track, and 16.25 s into the recording.
    let presses =
        vec![Press { key: Buttons::LEFT, seconds: 16.0..17.0 }, Press { key: Buttons::UP, seconds: 31.5..32.0 }];
    let recorded = edited(&text_of_choruses(), 1, false, Change::Record(presses)).unwrap();
    let cases = [
        (BeatChange::HalfABeat, 120.0, 0.5),
        (BeatChange::Double, 240.0, 0.25),
        (BeatChange::Halve, 60.0, 0.25),
        (BeatChange::BarStartsAt(0.55), 120.0, 0.75),
    ];
    for (change, tempo, bar_line) in cases {
        let after = level(&edited(&recorded, 0, false, Change::Beat(change.clone())).unwrap());
        assert!((after.track.tempo.beats_per_minute - tempo).abs() < 0.02, "{change:?}");
        let bars = (in_recording(&after, 0.0) - bar_line) * tempo / 240.0;
        assert!((bars - bars.round()).abs() < 0.01, "{change:?}: {bars}");
        let own =
            after.track.moves.iter().filter(|each| each.keys.moves() && after.track.part_at(each.beats.start) == 1);
        let times = own.map(|each| {
            (each.keys, [each.beats.start, each.release].map(|it| (20.0 * in_recording(&after, it)).round() / 20.0))
        });
        assert_eq!(
            Vec::from_iter(times),
            [(Buttons::LEFT, [16.25, 17.25]), (Buttons::UP, [31.75, 32.25])],
            "{change:?}"
        );
        assert_can_be_flown(&after);
    }
}

#[test]
fn many_corrections_of_the_beat_let_a_recorded_section_grow_by_no_more_than_a_bar_at_each_end() {
    let presses =
        vec![Press { key: Buttons::LEFT, seconds: 16.0..17.0 }, Press { key: Buttons::UP, seconds: 31.5..32.0 }];
    let recorded = edited(&text_of_choruses(), 1, false, Change::Record(presses)).unwrap();
    let round = [BeatChange::HalfABeat, BeatChange::BarStartsAt(1.55), BeatChange::HalfABeat];
    let mut text = recorded;
    for change in round.iter().cycle().take(9) {
        text = edited(&text, 0, false, Change::Beat(change.clone())).unwrap();
        let after = level(&text);
        // The keys lie from 16.25 s to 32.25 s of the recording, and a bar lasts 2 s.
        let beats = &after.track.parts[1].beats;
        let [start, end] = [beats.start, beats.end].map(|beat| in_recording(&after, beat));
        assert!((14.2..16.3).contains(&start) && (32.2..34.3).contains(&end), "{change:?}: {start} to {end}");
        assert_eq!(after.track.parts.len(), 4);
    }
}

#[test]
fn a_nudge_moves_the_music_and_keeps_the_records() {
    let (before, after) =
        (level(&text_of_choruses()), level(&edited(&text_of_choruses(), 0, false, Change::Nudge(0.005)).unwrap()));
    assert!((in_recording(&after, 8.0) - in_recording(&before, 8.0) - 0.005).abs() < 1e-6);
    assert_eq!(after.track.fingerprint(), before.track.fingerprint());
}

#[test]
fn a_level_starts_and_ends_where_it_is_told_and_loses_nothing_by_that() {
    let trimmed =
        edited(&edited(&text_of_choruses(), 1, false, Change::StartHere).unwrap(), 2, false, Change::EndHere).unwrap();
    let short = level(&trimmed);
    assert!(
        (in_recording(&short, short.track.lead_in) - 16.25).abs() < 0.01
            && (in_recording(&short, short.track.beats()) - 48.25).abs() < 0.01
    );
    assert_can_be_flown(&short);
    let restored = edited(&edited(&trimmed, 0, false, Change::StartHere).unwrap(), 3, false, Change::EndHere).unwrap();
    assert_eq!(level(&restored).track.fingerprint(), level(&text_of_choruses()).track.fingerprint());
}

#[test]
fn a_split_section_stays_like_its_repeat_only_if_its_first_piece_is_at_least_half() {
    let before = sheet(&text_of_choruses());
    let beats = before.beats_of(1);
    assert_eq!(before.repeats_of(1).count(), 2);
    for (beat, repeats) in [(beats.start, 1), (beats.start.midpoint(beats.end), 2), (beats.end, 2)] {
        let after = sheet(&edited(&text_of_choruses(), 1, true, Change::Split(beat)).unwrap());
        assert_eq!([1, 2].map(|piece| after.repeats_of(piece).count()), [repeats, 1], "{beat}");
    }
}

#[test]
fn splitting_and_joining_the_games_own_music_leave_every_bar_its_chord() {
    let part = "[[parts]]\nmoves = [{ keys = ['left'], beats = 1, wall_at = 1 }, { beats = 15 }]\n";
    let text = format!("tempo = 120\nstart = {{ at = [900, 360] }}\n{part}{part}music.chords = 'D, E | B'\n");
    let expected: Vec<Chord> = "Am F C G D E B D".split(' ').map(|chord| chord.parse().unwrap()).collect();
    for (part, change) in [(0, Change::Split(4.0)), (1, Change::Split(24.0)), (0, Change::JoinNext)] {
        let sections = level(&edited(&text, part, false, change.clone()).unwrap()).music.sections;
        let bars = |beats: &std::ops::Range<f64>| ((beats.end - beats.start) / 4.0) as usize;
        let chords = sections.iter().flat_map(|it| it.chords.iter().copied().cycle().take(bars(&it.beats)));
        assert_eq!(Vec::from_iter(chords), expected, "{change:?}");
    }
}

#[test]
fn comments_survive_every_edit() {
    let text = text_of_choruses()
        .replace("[[parts]]\n", "# Above a part.\n[[parts]] # Beside it.\n")
        .replace("moves = [\n", "moves = [\n    # Among the moves.\n")
        .replace("\nlives_per_part", " # After the tempo.\nlives_per_part");
    let changes = [
        Change::Moves(Ordering::Equal),
        Change::Beat(BeatChange::Double),
        Change::JoinNext,
        Change::Split(40.0),
        Change::Rename("x".into()),
        Change::Color("#28d8d0"),
        Change::StartHere,
    ];
    for change in changes {
        let after = edited(&text, 1, true, change.clone()).unwrap();
        for comment in ["# Above a part.", "# Beside it.", "# Among the moves.", "# After the tempo."] {
            assert!(after.matches(comment).count() >= text.matches(comment).count(), "{change:?} loses {comment}");
        }
        assert_ne!(sheet(&after), sheet(&text));
    }
}

#[test]
fn the_games_own_songs_can_be_edited_and_what_follows_an_edit_stays_as_it_was() {
    let holes_from = |chart: &Arc<Track>, beat: f64| {
        Vec::from_iter(
            chart.walls.iter().filter(|wall| wall.beat > beat).map(|wall| (wall.hole.position * 100.0).round()),
        )
    };
    for (name, text) in BUILT_IN {
        let before = level(text);
        let part = &before.track.parts[1].beats;
        let presses = vec![Press { key: Buttons::UP, seconds: before.track.tempo.seconds(part.start)..999.0 }];
        for change in
            [Change::Moves(Ordering::Equal), Change::Record(presses), Change::Split(part.start + 4.0), Change::JoinNext]
        {
            let after = level(&edited(text, 1, false, change.clone()).unwrap());
            assert_can_be_flown(&after);
            for (old, new) in before.charts.iter().zip(&after.charts) {
                assert_eq!(holes_from(old, part.end), holes_from(new, part.end), "{name}: {change:?}");
            }
        }
    }
}
