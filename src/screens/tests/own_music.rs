//! The player's own songs, from an audio file to a friend's grade.

use super::text_layout::{SHAPES, faults_in};
use super::tracks::{dance, play};
use super::{assert_hides, assert_shows};
use crate::canvas::{Color, Painter, Size};
use crate::files::records::RecordFolder;
use crate::files::track::Staged;
use crate::files::{files_in, toml_files_in, track};
use crate::frame::testing::TestLoop;
use crate::frame::{InputEvent, Key, PadButton};
use crate::music::Recording;
use crate::music::testing::{delayed, evenly, recording_of, save, song};
use crate::screens::Destination;
use crate::screens::testing::start_with;
use crate::services::Services;
use crate::services::jobs::Jobs;
use crate::services::settings::Memory;
use crate::world::Buttons;
use glam::DVec2;
use std::path::PathBuf;
use std::sync::Arc;

const RECORD: &str = "● Record it: fly it your way";

/// Four quiet bars and four loud ones, at 120 beats a minute.
fn short_song() -> Recording {
    song(&evenly(120.0, 0.25, 32), 0, |bar| bar >= 4)
}

struct Player(tempfile::TempDir);

impl Player {
    fn with_song(recording: &Recording) -> Self {
        let player = Self(tempfile::tempdir().unwrap());
        ["music", "tracks"].iter().for_each(|name| std::fs::create_dir(player.path(name)).unwrap());
        save(&player.path("music/night.wav"), recording, "Night Drive");
        player
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn start(&self, first: Destination) -> (TestLoop, Jobs) {
        let mut jobs = Jobs::default();
        let mut game =
            start_with(Arc::new(RecordFolder::new(self.path("records"))), first, |services: &mut Services| {
                (services.library.tracks.folder, services.library.share_folder) =
                    (Some(self.path("tracks")), Some(self.path("")));
                services.settings.remember(Memory::MusicFolder, self.path("music").to_str().unwrap(), &services.jobs);
                services.settings.remember(Memory::Lessons, "basics turn size lean tilt", &services.jobs);
                jobs = services.jobs.clone();
            });
        game.frames(5);
        (game, jobs)
    }

    fn open_studio(&self) -> TestLoop {
        let (mut game, _) =
            self.start(Destination::SongLoader(Some(self.path("music/night.wav")), Destination::Studio.into()));
        game.frames(5);
        game
    }

    fn track(&self) -> Staged {
        track::read(&self.path("tracks/night-drive.toml")).unwrap()
    }
}

fn choose(game: &mut TestLoop, label: &str) {
    game.click_on(label);
    game.frames(8);
}

fn drop_file(game: &mut TestLoop, path: PathBuf) {
    game.frame(&[InputEvent::FileDropped(path)]);
    game.frames(6);
}

#[test]
fn a_song_is_added_from_the_list_and_keeps_its_grade() {
    let player = Player::with_song(&short_song());
    let (mut game, _) = player.start(Destination::Tracks);
    choose(&mut game, "Add a song");
    choose(&mut game, "night.wav");
    assert_shows(&game, "By The Testers");
    dance(&mut game, &player.track().track);
    assert_shows(&game, "cleared with no crash");

    let (mut game, _) = player.start(Destination::Tracks);
    game.tap(Key::Up);
    assert_shows(&game, "120 BPM");
    assert_shows(&game, "Your best is 100.0%");
}

#[test]
fn no_text_is_clipped_or_overlaps_on_the_screens_for_a_song_with_a_long_title() {
    let player = Player::with_song(&short_song());
    save(&player.path("music/night.wav"), &short_song(), &"Wonderful ".repeat(12));
    let assert_laid_out = |game: &TestLoop| assert_eq!(faults_in(game, &SHAPES), [""; 0]);
    let mut game = player.open_studio();
    assert_laid_out(&game);
    for path in [&["More…", "Rename"][..], &["Adjust…"], &["Tap along"], &[RECORD], &["Share"]] {
        for label in path {
            choose(&mut game, label);
            assert_laid_out(&game);
        }
        game.taps(&vec![Key::Escape; path.len()]);
        assert_shows(&game, "Other moves");
    }
    std::fs::remove_file(player.path("music/night.wav")).unwrap();
    let (mut game, _) = player.start(Destination::Tracks);
    game.tap(Key::Up);
    assert_laid_out(&game);
    game.tap(Key::Enter);
    game.frames(5);
    assert_shows(&game, "FIND THIS SONG");
    assert_laid_out(&game);
}

#[test]
fn escape_cancels_the_adding_of_a_song() {
    let player = Player::with_song(&short_song());
    std::fs::rename(player.path("music/night.wav"), player.path("tracks/night.wav")).unwrap();
    let (mut game, jobs) = player.start(Destination::Tracks);
    jobs.hold();
    game.taps(&[Key::Up, Key::Enter]);
    assert_shows(&game, "LISTENING");
    game.tap(Key::Escape);
    jobs.release();
    game.frames(3);
    assert_shows(&game, "Add a song");
    assert!(toml_files_in(&player.path("tracks")).is_empty());
}

#[test]
fn five_hundred_songs_in_the_folder_are_searched_and_only_the_chosen_one_becomes_a_track() {
    let player = Player::with_song(&short_song());
    let silence = recording_of(0.01, |_| 0.0);
    (0..499)
        .for_each(|number| save(&player.path(&format!("tracks/{number}.wav")), &silence, &format!("Tune {number}")));
    std::fs::rename(player.path("music/night.wav"), player.path("tracks/night.wav")).unwrap();
    let (mut game, _) = player.start(Destination::Tracks);
    game.tap(Key::Slash);
    "drive testers".chars().for_each(|letter| _ = game.frame(&[InputEvent::Typed(letter)]));
    assert_shows(&game, "Night Drive");
    assert_hides(&game, "Tune");
    game.tap(Key::Enter);
    game.frames(5);
    assert_shows(&game, "starts the song");
    assert_eq!(toml_files_in(&player.path("tracks")).len(), 1);
    game.tap(Key::Escape);
    game.frames(5);
    assert_eq!(game.text().matches("Night Drive").count(), 1, "{}", game.text());
}

#[test]
fn a_song_with_no_beat_is_said_to_have_none() {
    let player = Player::with_song(&recording_of(20.0, |_| 0.0));
    let (mut game, _) = player.start(Destination::Home);
    drop_file(&mut game, player.path("music/night.wav"));
    assert_shows(&game, "NO CLEAR BEAT");
    choose(&mut game, "Fly it");
    assert_shows(&game, "It has no clear beat");
}

#[test]
fn a_recorded_section_reaches_a_friend_who_plays_it_with_their_own_copy_against_the_authors_score() {
    let author = Player::with_song(&short_song());
    let mut game = author.open_studio();
    game.tap(Key::E);
    game.click_on(RECORD);
    // The count-in takes four and a half beats.
    play(&mut game, &[(Key::Left, 2.28, 3.22), (Key::Up, 4.25, 6.0)], 11.5);
    assert_shows(&game, "Mended at the red marks: the edge of the field");
    let chart = author.track().track;
    let keys = [0.0, 1.9, 2.0, 4.0].map(|beat| chart.keys_at(chart.parts[1].beats.start + beat));
    assert_eq!(keys, [Buttons::LEFT, Buttons::LEFT, Buttons::NONE, Buttons::UP]);
    choose(&mut game, "Play the song");
    dance(&mut game, &chart);
    choose(&mut game, "Studio");
    choose(&mut game, "Share");
    let shared = files_in(&author.path(""), "replay").remove(0);
    let text = std::fs::read_to_string(&shared).unwrap();
    assert!(text.len() < 20_000 && !text.contains(author.0.path().to_str().unwrap()));

    let friend = Player::with_song(&delayed(&short_song(), 0.3));
    save(&friend.path("other.wav"), &song(&evenly(131.0, 0.1, 36), 3, |_| true), "Other");
    let (mut game, _) = friend.start(Destination::Home);
    drop_file(&mut game, shared);
    assert_shows(&game, "Night Drive by The Testers, 0:16");
    drop_file(&mut game, friend.path("other.wav"));
    assert_shows(&game, "other.wav is another song");
    choose(&mut game, "Find the file");
    choose(&mut game, "night.wav");
    assert_shows(&game, "Can you beat that?");
    dance(&mut game, &chart);
    assert_shows(&game, "Your friend scored the same");

    // The track is kept, and its song is not asked for again.
    let (mut game, _) = friend.start(Destination::Tracks);
    game.taps(&[Key::Up, Key::Enter]);
    game.frames(5);
    assert_shows(&game, "Can you beat that?");
}

#[test]
fn steering_on_past_the_end_of_a_take_changes_neither_the_focus_nor_the_section() {
    let player = Player::with_song(&short_song());
    let mut game = player.open_studio();
    game.click_on(RECORD);
    // The take ends after 2.25 s of counting in and 8 s of music.
    play(&mut game, &[(Key::Left, 2.28, 3.22), (Key::Down, 10.4, 10.5), (Key::E, 10.7, 10.8)], 11.5);
    assert_shows(&game, "Recorded for Normal.");
    assert_shows(&game, "as you recorded it");
    game.tap(Key::E);
    assert_hides(&game, "as you recorded it");
}

#[test]
fn a_click_just_after_a_take_is_obeyed_unless_the_mouse_was_steering() {
    for steers_with_mouse in [false, true] {
        let player = Player::with_song(&short_song());
        let mut game = player.open_studio();
        game.click_on(RECORD);
        if steers_with_mouse {
            game.click(DVec2::new(300.0, 300.0));
        }
        play(&mut game, &[(Key::Left, 2.28, 3.22)], 10.5);
        choose(&mut game, "More…");
        assert_eq!(game.text().contains("Join next"), !steers_with_mouse);
    }
}

#[test]
fn the_mark_of_a_mend_can_be_seen_while_the_ship_rests_on_it() {
    let player = Player::with_song(&short_song());
    let mut game = player.open_studio();
    game.click_on(RECORD);
    // The ship meets the edge early in the section, and the picture is taken 6 s after the take of 10.25 s.
    play(&mut game, &[(Key::Left, 2.28, 10.0)], 16.25);
    let picture = Painter::default().image(Size::DEFAULT, |canvas| game.game.draw(canvas));
    assert!(picture.pixels.contains(&Color::RED.bytes()));
}

#[test]
fn only_a_track_on_an_audio_file_is_said_to_need_a_copy_of_the_song() {
    let player = Player::with_song(&short_song());
    let (mut built_in, _) = player.start(Destination::Tracks);
    choose(&mut built_in, "Studio");
    for (mut game, words) in
        [(built_in, "They need nothing else."), (player.open_studio(), "their own copy of the song.")]
    {
        choose(&mut game, "Share");
        assert_shows(&game, words);
    }
}

#[test]
fn the_opposite_correction_of_the_beat_gives_back_the_very_same_track() {
    let player = Player::with_song(&short_song());
    let mut game = player.open_studio();
    game.click_on(RECORD);
    // The key is held for a beat and a half, which half the tempo cannot express.
    play(&mut game, &[(Key::Left, 2.25, 3.0)], 11.5);
    let text = || player.track().track.source.clone();
    let recorded = text();
    for [there, back] in [["÷2", "×2"], ["Half a beat", "Half a beat"], ["×2", "÷2"]] {
        choose(&mut game, there);
        let corrected = text();
        assert_ne!(corrected, recorded);
        for (label, expected) in [(back, &recorded), ("Undo", &corrected), ("Redo", &recorded)] {
            choose(&mut game, label);
            assert_eq!(&text(), expected, "{there}, then {label}");
        }
    }
}

#[test]
fn the_studio_says_that_a_take_was_cancelled_and_names_the_key_for_tapping() {
    let player = Player::with_song(&short_song());
    let (mut game, before) = (player.open_studio(), player.track().track.source.clone());
    game.click_on(RECORD);
    play(&mut game, &[(Key::Left, 2.28, 3.22)], 4.0);
    game.tap(Key::Escape);
    assert_shows(&game, "Nothing was recorded");
    assert_eq!(player.track().track.source, before);
    choose(&mut game, "Tap along");
    assert_shows(&game, "press Space");
}

#[test]
fn the_studios_list_starts_on_the_players_own_song_and_does_not_speak_of_playing() {
    let player = Player::with_song(&short_song());
    player.open_studio();
    let (mut game, _) = player.start(Destination::TracksToEdit);
    ["Enter play", "for a grade"].iter().for_each(|words| assert_hides(&game, words));
    game.tap(Key::Enter);
    game.frames(8);
    assert_shows(&game, "IS THE BEAT WRONG?");
}

#[test]
fn the_browser_names_a_friends_song_and_starts_on_the_file_that_is_called_like_it() {
    let [author, friend] = [0, 1].map(|_| Player::with_song(&short_song()));
    choose(&mut author.open_studio(), "Share");
    std::fs::rename(friend.path("music/night.wav"), friend.path("music/07 Night Drive.wav")).unwrap();
    let other = friend.path("music/01 Other.wav");
    save(&other, &song(&evenly(131.0, 0.1, 36), 3, |_| true), "Other");
    let tomorrow = other.metadata().unwrap().modified().unwrap() + std::time::Duration::from_secs(86_400);
    std::fs::File::options().write(true).open(other).unwrap().set_modified(tomorrow).unwrap();
    let (mut game, _) = friend.start(Destination::Home);
    drop_file(&mut game, files_in(&author.path(""), "replay").remove(0));
    choose(&mut game, "Find the file");
    assert_eq!(faults_in(&game, &SHAPES), [""; 0]);
    assert_shows(&game, "Night Drive by The Testers, 0:16");
    game.tap(Key::Enter);
    game.frames(8);
    assert_shows(&game, "starts the song");
}

#[test]
fn a_shortened_level_opens_on_its_first_section() {
    let player = Player::with_song(&short_song());
    let mut game = player.open_studio();
    game.tap(Key::E);
    ["More…", "Start here"].iter().for_each(|label| choose(&mut game, label));
    assert_shows(&player.open_studio(), "playing in a loop 0:08 to 0:16");
}

#[test]
fn a_second_copy_of_a_built_in_song_has_a_name_of_its_own() {
    let player = Player::with_song(&recording_of(0.1, |_| 0.0));
    for name in ["First Light copy", "First Light copy 2"] {
        let (mut game, _) = player.start(Destination::Tracks);
        choose(&mut game, "Studio");
        assert_shows(&game, "This is a new copy.");
        assert_shows(&game, name);
        choose(&mut game, "Other moves");
    }
}

#[test]
fn the_studio_asks_before_it_replaces_a_recording() {
    let player = Player::with_song(&short_song());
    let mut game = player.open_studio();
    game.click_on(RECORD);
    play(&mut game, &[(Key::Left, 2.28, 3.22)], 11.5);
    let recorded = player.track().track.source.clone();
    for (answer, is_kept) in [("Keep mine", true), ("Use new moves", false)] {
        choose(&mut game, "Other moves");
        // Neither of these keys may act behind the question.
        game.frame(&[InputEvent::Down(Key::Control)]);
        game.tap(Key::Z);
        game.frame(&[InputEvent::Up(Key::Control)]);
        game.tap(Key::E);
        choose(&mut game, answer);
        assert_eq!(player.track().track.source == recorded, is_kept);
    }
}

#[test]
fn a_track_that_is_shared_with_no_run_opens_on_its_authors_difficulty_and_names_them() {
    let [author, friend] = [0, 1].map(|_| Player::with_song(&short_song()));
    let mut game = author.open_studio();
    choose(&mut game, "Hard");
    choose(&mut game, "Share");
    "Mo".chars().for_each(|letter| _ = game.frame(&[InputEvent::Typed(letter)]));
    let (mut game, _) = friend.start(Destination::Home);
    drop_file(&mut game, files_in(&author.path(""), "replay").remove(0));
    drop_file(&mut game, friend.path("music/night.wav"));
    assert_shows(&game, "Mo sent it.");
    assert!(game.text().to_lowercase().contains("hard"), "{}", game.text());
}

#[test]
fn a_copy_is_renamed_is_chosen_in_the_list_afterwards_and_can_be_removed() {
    let player = Player::with_song(&recording_of(0.1, |_| 0.0));
    let (mut game, _) = player.start(Destination::Tracks);
    choose(&mut game, "Studio");
    choose(&mut game, "More…");
    choose(&mut game, "Title");
    "Dawn".chars().for_each(|letter| _ = game.frame(&[InputEvent::Typed(letter)]));
    for key in [Key::Enter, Key::Escape, Key::Escape, Key::Delete] {
        game.tap(key);
        game.frames(8);
    }
    assert_shows(&game, "Really remove Dawn?");
    choose(&mut game, "Remove");
    assert_hides(&game, "Dawn?");
    assert!(toml_files_in(&player.path("tracks")).is_empty());
    assert!(player.path("tracks/removed/1/dawn.toml").exists());
}

#[test]
fn undo_goes_back_over_this_visit_and_the_last_and_brings_the_records_back() {
    let player = Player::with_song(&short_song());
    let mut game = player.open_studio();
    let original = player.track().track;
    choose(&mut game, "Play the song");
    dance(&mut game, &original);
    choose(&mut game, "Studio");
    choose(&mut game, "Other moves");
    assert_ne!(player.track().track.fingerprint(), original.fingerprint());
    choose(&mut game, "Share");
    assert_shows(&game, "It has your track.");

    let mut game = player.open_studio();
    choose(&mut game, "Half a beat");
    for (step, remark) in [
        ("Undo", "Undid the change to the beat."),
        ("Undo", "Undid all the changes of an earlier visit."),
        ("Redo", "Brought back all the changes of an earlier visit."),
        ("Undo", "Undid all the changes of an earlier visit."),
        ("Undo", "There is nothing to undo."),
    ] {
        choose(&mut game, step);
        assert_shows(&game, remark);
    }
    assert_eq!(player.track().track.source, original.source);
    choose(&mut game, "Share");
    assert_shows(&game, "your score of");
}

#[test]
fn taps_put_a_beat_right_that_was_half_a_beat_off() {
    let player = Player::with_song(&song(&evenly(120.0, 0.25, 64), 0, |_| true));
    let mut game = player.open_studio();
    let beats_off = || (player.track().recording.unwrap().first_beat - 0.25).rem_euclid(0.5) / 0.5;
    choose(&mut game, "Half a beat");
    assert!((beats_off() - 0.5).abs() < 0.02);
    // Choosing the section starts it again, so the true beats come 0.25 s after that and every half second.
    game.taps(&[Key::Q, Key::Space]);
    let taps: Vec<_> =
        (0..11).map(|tap| 0.22 + 0.5 * f64::from(tap)).map(|time| (Key::Space, time, time + 0.1)).collect();
    play(&mut game, &taps, 6.0);
    // Eight taps are enough, and the three after them do not start the count anew.
    assert_shows(&game, "The clicks now follow your taps");
    assert!((beats_off() - 0.5).abs() > 0.48, "{}", beats_off());
}

#[test]
fn a_built_in_song_gives_a_copy_which_the_mouse_alone_can_record() {
    let player = Player::with_song(&recording_of(0.1, |_| 0.0));
    let (mut game, _) = player.start(Destination::Tracks);
    choose(&mut game, "Studio");
    game.click_on(RECORD);
    game.frame(&[InputEvent::Pointer(crate::frame::PointerAction::Clicked, DVec2::new(1000.0, 470.0))]);
    play(&mut game, &[], 25.0);
    let copy = track::read(&toml_files_in(&player.path("tracks"))[0]).unwrap().track;
    assert_eq!((&*copy.name, copy.keys_at(0.0)), ("First Light copy", Buttons::RIGHT));
    assert!((copy.pose_at(copy.parts[0].beats.end - 0.1).position.x - 1000.0).abs() < 80.0);
}

#[test]
fn the_mouse_alone_renames_a_section() {
    let player = Player::with_song(&short_song());
    let mut game = player.open_studio();
    ["More…", "Rename", "solo", "← Back"].iter().for_each(|label| choose(&mut game, label));
    assert_eq!(player.track().track.parts[0].name, "solo");
    assert_shows(&game, "Other moves");
}

#[test]
fn every_section_of_a_long_track_has_a_readable_card_that_the_mouse_can_reach() {
    let player = Player::with_song(&recording_of(0.1, |_| 0.0));
    let part = |number: usize| {
        let (key, rest) = (["left", "right"][number % 2], [1, 3, 15][number % 3]);
        format!(
            "[[parts]]\nname = 'part {number}'\nmoves = [{{ keys = ['{key}'], beats = 1, wall_at = 1 }}, {{ beats = {rest} }}]\n"
        )
    };
    let text = format!("tempo = 120\nstart = {{ at = [640, 360] }}\n{}", String::from_iter((0..64).map(part)));
    std::fs::write(player.path("tracks/long.toml"), text).unwrap();
    let (mut game, _) = player.start(Destination::Tracks);
    game.tap(Key::Up);
    choose(&mut game, "Studio");
    for number in 0..64 {
        let name = format!("part {number}");
        if !game.texts(Size::DEFAULT).iter().any(|(text, _)| *text == name) {
            choose(&mut game, "▶");
            assert_eq!(faults_in(&game, &SHAPES[..1]), [""; 0]);
        }
        game.click_on(&name);
        let texts = game.texts(Size::DEFAULT);
        assert!(texts.iter().any(|(text, _)| *text == format!("{name}, playing in a loop")), "{name}");
        // A name is at least 14 units high, of which a capital takes four fifths.
        assert!(texts.iter().any(|(text, area)| *text == name && area.size().y >= 0.8 * 14.0), "{name}");
    }
    assert_hides(&game, "▶");
}

#[test]
fn the_tunnel_gets_the_colour_that_is_chosen() {
    let player = Player::with_song(&short_song());
    let mut game = player.open_studio();
    choose(&mut game, "More…");
    // The colours are in a row that ends at the right margin, and the last of them is a light red.
    game.click(game.position_of("Colour").with_x(1225.0));
    game.frames(8);
    assert_eq!(player.track().look.color, Color::rgb(0xff, 0x64, 0x88));
}

#[test]
fn a_gamepad_alone_corrects_the_beat_records_renames_undoes_and_shares() {
    let press = |game: &mut TestLoop, button| {
        game.frame(&[InputEvent::PadDown(button), InputEvent::PadUp(button)]);
        game.frames(3);
    };
    // The focus is moved on until the words under the buttons explain this one. In the row of sections, only Down does so.
    let choose = |game: &mut TestLoop, explanation: &str| {
        for _ in 0..30 {
            if game.text().contains(explanation) {
                return press(game, PadButton::South);
            }
            press(game, if game.text().contains("Choose a section") { PadButton::Down } else { PadButton::Right });
        }
        panic!("no button is explained by {explanation:?}");
    };
    let player = Player::with_song(&short_song());
    let first_beat = || player.track().recording.unwrap().first_beat;
    let (mut game, at_first) = (player.open_studio(), first_beat());
    choose(&mut game, "Move the beats by a few milliseconds");
    choose(&mut game, "a little later");
    assert!((first_beat() - at_first - 0.005).abs() < 1e-6);
    press(&mut game, PadButton::East);

    press(&mut game, PadButton::RightShoulder);
    choose(&mut game, "After a count of four");
    game.frame(&[InputEvent::PadDown(PadButton::Left)]);
    play(&mut game, &[], 11.5);
    game.frame(&[InputEvent::PadUp(PadButton::Left)]);
    let chart = player.track().track;
    assert_eq!(chart.keys_at(chart.parts[1].beats.start), Buttons::LEFT);

    choose(&mut game, "Split, join and rename");
    choose(&mut game, "Gives this section another name");
    // West adds an a, and the right shoulder makes that the next letter.
    [PadButton::West, PadButton::RightShoulder, PadButton::South].into_iter().for_each(|it| press(&mut game, it));
    assert_eq!(player.track().track.parts[1].name, "b");
    choose(&mut game, "can be undone");
    assert_eq!(player.track().track.source, chart.source);
    choose(&mut game, "Writes one small file");
    game.frames(8);
    assert_eq!(files_in(&player.path(""), "replay").len(), 1);
}

#[test]
fn a_change_that_cannot_be_saved_is_asked_about_can_be_played_and_is_saved_once_there_is_room() {
    let player = Player::with_song(&short_song());
    let (mut game, before) = (player.open_studio(), player.track().track.fingerprint());
    // With a file in place of the folder every write fails, as it does on a full disk.
    std::fs::rename(player.path("tracks"), player.path("aside")).unwrap();
    std::fs::write(player.path("tracks"), "").unwrap();
    choose(&mut game, "Other moves");
    assert_shows(&game, "Not saved: ");
    choose(&mut game, "Play the song");
    assert_shows(&game, "starts the song");
    game.taps(&[Key::Escape, Key::Escape]);
    game.frames(3);
    assert_shows(&game, "Your work is not saved");
    choose(&mut game, "Stay");

    std::fs::remove_file(player.path("tracks")).unwrap();
    std::fs::rename(player.path("aside"), player.path("tracks")).unwrap();
    assert_eq!(player.track().track.fingerprint(), before);
    play(&mut game, &[], 1.5);
    assert_hides(&game, "Not saved");
    assert_ne!(player.track().track.fingerprint(), before);
}
