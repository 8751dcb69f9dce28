//! Opens every screen in windows of three shapes, and fails on text that is clipped or overlaps other text.

use super::editor::{Desk, ONE_GATE};
use super::race::{STRAIGHT, race_on};
use crate::canvas::Size;
use crate::frame::Key::{self, *};
use crate::frame::testing::TestLoop;
use crate::geometry::Bounds;
use crate::screens::testing::{choose_course, start};
use crate::screens::{Destination, Ending};
use crate::services::editing::DraftSource;
use glam::DVec2;

pub const SHAPES: [[u16; 2]; 3] = [[320, 180], [240, 180], [420, 180]];

pub fn faults_in(game: &TestLoop, shapes: &[[u16; 2]]) -> Vec<String> {
    let mut faults = Vec::new();
    for &[width, height] in shapes {
        let size = Size { width, height };
        let (texts, window) = (game.texts(size), Bounds::of([DVec2::ZERO, size.extent()]).grown(0.1));
        for (index, (text, area)) in texts.iter().enumerate() {
            if !area.corners().into_iter().all(|corner| window.contains(corner)) {
                faults.push(format!("{text:?} is clipped at {width}x{height}"));
            }
            let overlapped = texts[..index].iter().filter(|(_, other)| other.overlaps(area.grown(-0.1)));
            faults.extend(overlapped.map(|(other, _)| format!("{text:?} overlaps {other:?} at {width}x{height}")));
        }
    }
    faults
}

fn after(first: Destination, keys: &[Key], frames: u32) -> TestLoop {
    let mut game = start(first, |services| choose_course("runway".as_ref())(services)).0;
    game.taps(keys);
    game.frames(frames);
    game
}

#[test]
fn no_text_is_clipped_or_overlaps_on_any_screen() {
    let mut games = vec![
        after(Destination::Home, &[], 1),
        after(Destination::Home, &[Escape], 1),
        after(Destination::Create, &[], 1),
        after(Destination::Song, &[], 300),
        after(Destination::Offset(crate::screens::Offset::Picture), &[], 1),
        after(Destination::Editor(DraftSource::New), &[Shift, F1], 1),
        super::browser::browse(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/courses").as_ref()),
        after(Destination::Flight, &[G], 1),
        after(Destination::Swarm, &[], 1),
        after(Destination::Settings, &[], 1),
        after(Destination::Assists, &[], 1),
        after(Destination::Offset(crate::screens::Offset::Audio), &[], 1),
        after(Destination::Seed, &[], 1),
        after(Destination::Keys, &[], 1),
        after(Destination::Keys, &[Enter], 1),
        after(Destination::Keys, &[Enter, D], 1),
        after(Destination::Tracks, &[], 1),
        after(Destination::Courses, &[G], 1),
        after(Destination::Courses, &[Up, Slash], 1),
        after(Destination::Courses, &[N], 3),
        after(Destination::Ending(Ending::Tracks), &[], 300),
        after(Destination::Ending(Ending::Journeys), &[], 300),
        after(Destination::Track, &[U], 1),
    ];
    games.extend((0..8).map(|lesson| after(Destination::Lab, &vec![Right; lesson], 100)));
    for run in [Destination::Track, Destination::Endless, Destination::Race] {
        games.extend([&[][..], &[F1], &[Up, Up, P]].map(|keys| after(run.clone(), keys, 2)));
    }
    for run in [Destination::Track, Destination::Endless] {
        let mut watched = after(run.clone(), &[Up], 3000);
        watched.taps(&[J, Shift]);
        games.extend([after(run, &[Up], 3000), watched]);
    }
    let (mut race, mut desk) = (race_on(STRAIGHT).0, Desk::with(ONE_GATE));
    race.hold(Right);
    race.frames(400);
    desk.take("spinner");
    desk.drag(&[[900.0, 300.0]]);
    games.extend([race, desk.game]);

    let faults: Vec<_> = games.iter().enumerate().map(|(index, game)| (index, faults_in(game, &SHAPES))).collect();
    assert_eq!(Vec::from_iter(faults.into_iter().filter(|(_, faults)| !faults.is_empty())), []);
}
