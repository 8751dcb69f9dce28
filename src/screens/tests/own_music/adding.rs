//! Adding a song of the player's own, and finding it in the list.

use super::*;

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
