//! The lane and the cues of a song, measured in what is drawn.

use super::text_layout::faults_in;
use super::{assert_hides, assert_shows};
use crate::Key;
use crate::canvas::{Painter, Size};
use crate::files::track::tests::with_moves;
use crate::frame::InputEvent;
use crate::frame::testing::TestLoop;
use crate::screens::Destination;
use crate::screens::testing::start;
use crate::services::Services;
use crate::services::settings::Memory;
use crate::ui::flight_keys::action_of;
use crate::world::Buttons;
use crate::world::pilot::{Skill, TrackPilot};
use crate::world::track::Difficulty;
use rayon::prelude::*;
use std::time::Duration;

fn song(moves: &str, prepare: impl FnOnce(&mut Services)) -> TestLoop {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("own.toml"), with_moves(moves)).unwrap();
    let choose = |services: &mut Services| {
        services.library.tracks.choose(&folder.path().join("own.toml")).unwrap();
        prepare(services);
    };
    start(Destination::Track, choose).0
}

const RIGHT_THEN_SHRINK: &str =
    r#"{ keys = ["right"], beats = 2, wall_every = 2 }, { keys = ["right", "shrink"], beats = 1 }"#;

/// The x of the middle of the first head in the lane's lower row, and its width.
fn head_in_lower_row(game: &TestLoop) -> (f64, f64) {
    let picture = Painter::default().image(Size::DEFAULT, |canvas| game.game.draw(canvas));
    let row = &picture.pixels[648 * 1280..][..1280];
    let lit: Vec<_> = (96..1280).filter(|&x| row[x][0] > 200 && row[x][1] < 170).collect();
    let head: Vec<_> = lit.chunk_by(|one, next| next - one < 20).next().unwrap().into();
    ((head[0] + head[head.len() - 1] + 1) as f64 / 2.0, (head[head.len() - 1] + 1 - head[0]) as f64)
}

#[test]
fn a_head_reaches_the_line_when_its_change_is_perfect_or_earlier_by_the_picture_offset() {
    for (fps, lane_speed, game_speed, offset) in [
        (24, 1.0, 1.0, 0.0),
        (60, 0.5, 1.0, 0.0),
        (144, 2.0, 1.0, 0.0),
        (60, 1.0, 0.5, 0.0),
        (60, 1.0, 1.0, 60.0),
        (144, 1.5, 0.5, 60.0),
    ] {
        let mut game = song(RIGHT_THEN_SHRINK, |services| {
            let values = &mut services.settings.values;
            (values.lane_speed, values.game_speed, values.picture_offset) = (lane_speed, game_speed, offset);
        });
        game.frame_time = Duration::from_secs(1) / fps;
        game.hold(Key::Right);
        // The ship flies 360 units a second from x = 640, so its place tells the time. The change is due after one second.
        let seconds_left = |game: &mut TestLoop| 1.0 - (game.frame(&[]).ship.unwrap().position.x - 640.0) / 360.0;
        let left =
            (0..1000).map(|_| seconds_left(&mut game) - game_speed * offset / 1e3).find(|&left| left < 0.04).unwrap();
        let pixels_per_second = lane_speed * 980.0 / 2.7;
        let (middle, width) = head_in_lower_row(&game);
        assert!((middle - 300.0 - left * pixels_per_second).abs() <= 1.0, "{middle} with {left} s left at {fps} fps");
        // The size may be off by a tenth, and halves in a second: that is 0.1 / ln 2 = 144 ms either way.
        assert!((width - 0.288 * pixels_per_second).abs() <= 3.0, "{width} at {lane_speed}");
    }
}

#[test]
fn the_lane_names_the_players_own_keys_and_can_be_hidden() {
    let own_keys = |services: &mut Services| services.settings.keys.fix("shrink", vec![Key::I]).unwrap();
    assert_shows(&song(RIGHT_THEN_SHRINK, own_keys), "shape I");
    let mut with_pad = song(RIGHT_THEN_SHRINK, |_| {});
    with_pad.frame(&[InputEvent::PadDown(crate::frame::PadButton::West)]);
    assert_shows(&with_pad, "shape LT");
    assert_hides(&song(RIGHT_THEN_SHRINK, |services| services.settings.values.auto_twist = true), "shape");
    assert_hides(&song(RIGHT_THEN_SHRINK, |services| services.settings.values.lane_speed = 0.0), "shape");
}

#[test]
fn no_words_overlap_or_leave_the_window_on_any_chart() {
    let charts: Vec<_> = (0..6).flat_map(|index| Difficulty::ALL.map(|difficulty| (index, difficulty))).collect();
    charts.into_par_iter().for_each(|(index, difficulty)| {
        let mut chart = None;
        let (mut game, _) = start(Destination::Track, |services| {
            (services.library.tracks.last_used, services.last_used.difficulty) = (Some(index), difficulty);
            services.settings.values.no_failing = true;
            chart = Some(services.library.tracks[index].chart(difficulty).track.clone());
        });
        let (chart, mut held) = (chart.unwrap(), Buttons::NONE);
        let pilot = TrackPilot::new(&chart, Skill::Novice, 1);
        game.frame_time = Duration::from_millis(100);
        for tick in (0..chart.tempo.tick_of(chart.beats())).step_by(24) {
            let buttons = pilot.buttons(tick);
            let event = |button| {
                let key = action_of(button).unwrap().default_keys().next().unwrap();
                if buttons.has(button) { InputEvent::Down(key) } else { InputEvent::Up(key) }
            };
            game.frame(&Vec::from_iter((buttons ^ std::mem::replace(&mut held, buttons)).each().map(event)));
            assert_eq!(faults_in(&game, &[[64, 36]]), [""; 0], "{} on {difficulty:?} at tick {tick}", chart.name);
        }
    });
}

#[test]
fn the_list_shows_each_difficulty_and_plays_the_chosen_one() {
    let mut game =
        start(Destination::Tracks, |services| services.settings.memories.extend([(Memory::Lessons, "basics".into())]))
            .0;
    ["easy", "normal", "hard", "/10"].iter().for_each(|words| assert_shows(&game, words));
    game.taps(&[Key::Right, Key::Right, Key::Enter]);
    assert_shows(&game, "First Light - hard");
}
