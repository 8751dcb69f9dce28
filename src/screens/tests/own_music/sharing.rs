//! Sending a track to a friend, who plays it with their own copy of the song.

use super::*;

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
