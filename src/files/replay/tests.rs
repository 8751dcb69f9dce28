use super::write::Writer;
use super::*;
use crate::files::course::BUILT_IN;
use crate::files::records::Contest;
use crate::geometry::Random;
use crate::time::Rate;
use crate::world::race::Race;
use crate::world::replay::{Playhead, Replay};
use crate::world::{Buttons, Course, Flight, RaceRules, Simulation};

const TICK_RATE: Rate = Rate::from_hz(60);

fn parsed(text: impl AsRef<[u8]>) -> anyhow::Result<Replay> {
    parse(Path::new("test.replay"), text.as_ref())
}

fn course(index: usize) -> Course {
    course::parse(Path::new("test.toml"), BUILT_IN[index].course, ship::built_in().unwrap()).unwrap()
}

/// Three seconds of flight. From step `wrong_from` on, the recorded checksums are wrong.
fn flight(wrong_from: u64) -> String {
    let mut flight = Flight::new(ship::built_in().unwrap(), 60.0);
    let mut recorder = Writer::new(&Setup::Flight { shape: flight.shape.clone(), speed: 60.0 }, flight.checksum());
    for step in 0..180 {
        let (buttons, dt) = (if step < 100 { Buttons::RIGHT } else { Buttons::CLOCKWISE }, TICK_RATE.length_of(step));
        flight.advance(buttons, dt, &mut Vec::new());
        recorder.step(buttons, dt, || flight.checksum() ^ u64::from(step >= wrong_from));
    }
    recorder.end(|| flight.checksum());
    recorder.take_text()
}

#[test]
fn every_course_comes_with_a_run_of_the_right_length() {
    for (index, built_in) in BUILT_IN.iter().enumerate() {
        let run = Contest::on(&course(index)).check(Path::new("par"), built_in.replay.as_bytes()).unwrap().result;
        // Under rules 2 the run is a searched one, which takes a fifth less than the 8 to 15 s of a good run by hand.
        let seconds = match course(index).rules {
            RaceRules::V1 => 15..45,
            RaceRules::V2 => 6..15,
            RaceRules::V3 if built_in.name == "homecoming" => 35..45,
            RaceRules::V3 => 15..30,
        };
        assert!(seconds.contains(&run.time.as_secs()), "{}: {:?}", built_in.name, run.time);
    }
}

#[test]
fn playing_names_the_first_second_that_differs() {
    for (wrong_from, second) in [(u64::MAX, None), (70, Some(2))] {
        let mut player = Playhead::new(Arc::new(parsed(flight(wrong_from)).unwrap()));
        while player.step(&mut Vec::new()) {}
        assert_eq!((player.steps, player.time, player.differs), (180, Duration::from_secs(3), second));
    }
}

#[test]
fn a_file_cut_off_anywhere_plays_its_whole_seconds() {
    let text = flight(u64::MAX);
    let seals: Vec<_> = text.match_indices("check ").map(|(start, _)| start + "check ".len() + 16 + 1 + 8).collect();
    for cut in 0..text.len() - 1 {
        let played = parsed(&text[..cut]).ok().map(|replay| (replay.length.as_secs() as usize, replay.complete));
        assert_eq!(played, seals.iter().rposition(|&end| end <= cut).map(|seconds| (seconds, false)), "cut at {cut}");
    }
}

/// All that plays, as text to compare.
fn content(replay: &Replay) -> String {
    let setup = match &replay.setup {
        Setup::Race(course) => course.fingerprint().to_string(),
        other => format!("{other:?}"),
    };
    format!("{setup} {:?} {}", replay.entries, replay.complete)
}

#[test]
fn no_changed_byte_goes_unnoticed() {
    let text = flight(u64::MAX).into_bytes();
    let (original, last_line) = (content(&parsed(&text).unwrap()), text.len() - "\nend  \n".len() - 16 - 8);
    for (index, bit) in (0..text.len()).flat_map(|index| (0..8).map(move |bit| (index, bit))) {
        let mut changed = text.clone();
        changed[index] ^= 1 << bit;
        // Some changes mean nothing, such as a capital among hexadecimal digits. One in the last
        // line may make the recording look cut off, which gets a warning.
        let is_noticed = |replay: Replay| content(&replay) == original || (!replay.complete && index >= last_line);
        assert!(parsed(&changed).map_or(true, is_noticed), "byte {index}, bit {bit}");
    }
}

/// Breaks long lines as a mail does: at the last space that fits, or else within the word.
fn wrapped(text: &str, columns: usize) -> String {
    let mut lines = Vec::new();
    for mut rest in text.lines() {
        while rest.len() > columns {
            let (line, after) = rest.split_at(rest[..columns].rfind(' ').filter(|&at| at > 0).unwrap_or(columns));
            lines.push(line);
            rest = after.trim_start();
        }
        lines.push(rest);
    }
    lines.join("\n")
}

#[test]
fn a_replay_that_was_pasted_through_a_chat_or_a_mail_plays_whole() {
    for text in [BUILT_IN[12].replay, include_str!("../../../tests/formats/v2/rush.replay")] {
        let each_line =
            |text: &str, prefix: &str| text.lines().map(|line| format!("{prefix}{line}\n")).collect::<String>();
        for (way, pasted) in [
            ("a space for the last line ending", format!("{} ", text.trim_end())),
            ("a code block", format!("```\n{text}```\n")),
            ("a tight code block", format!("```{}```", text.trim_end())),
            ("a name", format!("[12:01] kim: {text}")),
            ("a mail", format!("Subject: deltaship replay 2\n\nBeat this!\n\n{text}\n-- \nKim\n555 0100\n")),
            ("spaces at the ends", text.replace('\n', " \t\r\n")),
            ("blank lines", text.replace('\n', "\n\n")),
            ("an indent", each_line(text, "    ")),
            (
                "squeezed spaces",
                text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n").collect(),
            ),
            ("hard spaces", text.replace("  ", " \u{a0}").replace("check ", "check\u{a0}")),
            ("a quoted and wrapped mail", each_line(&wrapped(text, 72), "> > ")),
        ] {
            let replay = parsed(&pasted).unwrap_or_else(|error| panic!("{way}: {error}"));
            assert!(content(&replay) == content(&parsed(text).unwrap()), "{way}");
            assert_eq!(version_of(pasted.as_bytes()), Some(2), "{way}");
        }
    }
    assert_eq!(version_of("# Made from deltaship replay 2\nrules = 2\n".as_bytes()), None);
}

#[test]
fn a_paste_that_was_cut_short_says_so() {
    let text = flight(u64::MAX);
    let replay = parsed(format!("```\n{}\n```\nKim\n5550100123\n", &text[..text.len() - 40])).unwrap();
    assert!(cut_off_warning(Path::new("x"), &replay).unwrap().contains("first 2 s"));
}

#[test]
fn a_minute_of_frantic_racing_is_under_20_kb() {
    let (mut race, mut random) = (Race::new(Arc::new(course(29))), Random::new(3));
    let (mut recorder, mut buttons) = (Writer::new(&Setup::Race(race.course.clone()), race.checksum()), Buttons::UP);
    for step in 0..3600 {
        if step % 2 == 1 {
            buttons = Buttons::from_bits(random.between(0.0, 8192.0) as u16);
        }
        assert!(race.step(buttons, &mut Vec::new()));
        recorder.step(buttons, TICK_RATE.length_of(step), || race.checksum());
    }
    assert!(recorder.take_text().len() < 20_000);
}
