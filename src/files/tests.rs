//! No text makes a parser panic, and nothing that a parser accepts makes the world panic.

use super::*;
use crate::seeded;
use crate::world::Buttons;
use crate::world::race::Race;
use crate::world::replay::Playhead;
use crate::world::track::Dance;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use std::path::Path;

const SAMPLES: &[&str] = &[
    "0.5 down Right # go\n1 up right\n",
    "title\n16.6\n\"17,1\"\n",
    "frame,frame_ms\n0,0\n1,16.5\n",
    "Application,ProcessID,Dropped,msBetweenPresents,msBetweenDisplayChange\na,1,0,16,17\nb,2,1,9,0\na,1,0,16,17\n",
    "Application;FrameTime;DisplayedTime\na;16,5;NA\na;16;17\na;16;17\n",
    "os\nx\nfps,frametime,elapsed\n60,16666,1\n60,16666,99999999\n",
    "speed = 3\n[keys]\nup = \"W\"\ndown = \"Up\"\n",
    include_str!("../../tests/formats/v1/ship.toml"),
    include_str!("../../tests/formats/v1/race.toml"),
    include_str!("../../tests/formats/v2/race.toml"),
    include_str!("../../tests/formats/v3/track.toml"),
    track::BUILT_IN[3].1,
    include_str!("../../tests/formats/v3/journey.toml"),
    include_str!("../../tests/formats/v1/race.replay"),
    include_str!("../../tests/formats/v2/rush.replay"),
    include_str!("../../tests/formats/v1/fly.replay"),
    include_str!("../../tests/formats/v1/swarm.replay"),
];

const SPLINTERS: &[&str] = &[
    "",
    "\n",
    "\r",
    "\"",
    ",",
    ";",
    "#",
    " ",
    "-",
    "0",
    "nan",
    "inf",
    "1e308",
    "1e-320",
    "99999999999999999999",
    "4294967295",
    "é",
    "\u{feff}",
    "\0",
    "[",
    "]",
    "{",
    "=",
    "k",
    "t",
    "ticks 1 0\n",
    "check 0 0\n",
];

/// `text` with the right CRC on each line that has one, so that damage gets through to the world.
fn resealed(text: &str) -> String {
    let mut crc = crc32fast::Hasher::new();
    let reseal =
        |line: &str| match line.rsplit_once(' ').filter(|_| line.starts_with("check ") || line.starts_with("end ")) {
            Some((start, _)) => {
                crc.update(format!("{start} ").as_bytes());
                format!("{start} {:08x}\n", crc.clone().finalize())
            }
            None => {
                crc.update(format!("{line}\n").as_bytes());
                format!("{line}\n")
            }
        };
    text.lines().map(reseal).collect()
}

/// Gives how many steps were played, up to a few hundred.
fn play_if_accepted(bytes: &[u8]) -> u64 {
    let Ok(replay) = replay::parse(Path::new("any"), bytes) else { return 0 };
    let mut playhead = Playhead::new(replay.into());
    while playhead.steps < 300 && playhead.step(&mut Vec::new()) {}
    assert!(playhead.world.simulation().ship().is_none_or(|ship| ship.pose.position.is_finite()));
    playhead.steps
}

#[test]
fn a_changed_replay_is_played_once_it_is_resealed() {
    let changed = include_str!("../../tests/formats/v1/crash.replay").replace("28k0", "38k1");
    assert_eq!([changed.clone(), resealed(&changed)].map(|text| play_if_accepted(text.as_bytes())), [0, 100]);
}

fn parse_with_all(bytes: &[u8]) {
    let (path, text) = (Path::new("any"), String::from_utf8_lossy(bytes));
    script::parse(path, &text).ok();
    ship::parse(path, &text).ok();
    play_if_accepted(bytes);
    play_if_accepted(resealed(&text).as_bytes());
    settings::parse(path, &text, |_, _| Ok(())).ok();
    if let Ok(capture) = crate::diagnosis::read::parse(path, bytes, &Default::default()) {
        assert!(!capture.frame_times.is_empty());
    }
    if let Ok(staged) = track::parse(path, &text) {
        staged.music.write_out(|beat| staged.track.tempo.swung(beat));
        let mut dance = Dance::new(staged.track, None);
        for _ in 0..600 {
            dance.step(Buttons::RIGHT, &mut Vec::new());
        }
        assert!(dance.ship.pose.position.is_finite());
    }
    if let Ok(course) = course::parse(path, &text, ship::built_in().unwrap()) {
        let mut race = Race::new(course.into());
        for _ in 0..30 {
            race.step(Buttons::RIGHT, &mut Vec::new());
        }
        assert!(race.ship.pose.position.is_finite());
        assert!(race.balls.iter().all(|ball| ball.position.is_finite()));
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn random_bytes_never_panic(bytes in vec(any::<u8>(), 0..200)) {
        parse_with_all(&bytes);
    }

    #[test]
    fn damaged_samples_never_panic(sample in select(SAMPLES), edits in vec((any::<Index>(), 0usize..6, select(SPLINTERS)), 1..4)) {
        let mut bytes = sample.as_bytes().to_vec();
        for (index, length, splinter) in edits {
            let start = index.index(bytes.len() + 1);
            bytes.splice(start..(start + length).min(bytes.len()), splinter.bytes());
        }
        parse_with_all(&bytes);
    }
}
