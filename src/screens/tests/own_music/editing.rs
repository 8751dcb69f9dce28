//! Correcting the beat, shaping the level, undoing and saving in the studio.

use super::*;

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
