//! Recording a section in the studio.

use super::*;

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
