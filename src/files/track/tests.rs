use super::*;
use crate::ui::flight_keys::action_of;

/// One wall with time to spare, a rest, two streams, and a wall to stand still for.
pub const EXAMPLE: &str = include_str!("../../../tests/formats/v3/track.toml");

pub fn staged(text: &str) -> Staged {
    parse(Path::new("t.toml"), text).unwrap()
}

pub fn built_in() -> [Staged; 6] {
    BUILT_IN.map(|(_, text)| staged(text))
}

/// A track from the middle of the field at 120 beats a minute, whose first move is on line 5.
pub fn with_moves(moves: &str) -> String {
    format!("tempo = 120\nstart = {{ at = [640, 360], scale = 2.45 }}\n[[parts]]\nmoves = [\n{moves}\n]\n")
}

#[track_caller]
fn assert_refused(text: &str, line: usize, cause: &str) {
    let message = parse(Path::new("t.toml"), text).unwrap_err().to_string();
    assert!(message.starts_with(&format!("t.toml: line {line}: ")), "{message}");
    assert!(message.contains(cause), "{message}");
}

#[test]
fn a_wrong_move_gets_its_line_and_cause() {
    for (wrong, cause) in [
        (r#"keys = ["jump"], beats = 1"#, "unknown key, \"jump\"; the keys are left, right"),
        (r#"keys = ["left", "up", "right"], beats = 1"#, "opposite keys, left and right"),
        (r#"keys = ["grow", "shrink"], beats = 1"#, "opposite keys, shrink and grow"),
        // Four beats are 720 units.
        (r#"keys = ["right"], beats = 4, wall_every = 1"#, "outside the field: it leads to [1360, 360]"),
        (r#"keys = ["up"], beats = 2, wall_at = 1"#, "longer than its `wall_at`"),
        ("beats = 1, wall_at = 1, wall_every = 1", "both"),
        ("beats = 1, wall_every = 0.4", "no multiple"),
        ("beats = 0", "above 0"),
        ("beats = 257", "at most 256"),
        ("beats = 1, wall_every = 0.04", "under 25 ms"),
        ("beats = nan", "not a finite number"),
        ("beats = 1, walls = 2", "unknown field `walls`"),
        (r#"beats = 1, wall_every = 0.5, notes = "C4""#, "one note for each wall"),
        (r#"beats = 1, wall_at = 1, notes = "H4""#, "\"H4\" is no note"),
    ] {
        assert_refused(&with_moves(&format!("{{ beats = 1, wall_at = 1 }},\n{{ {wrong} }},")), 6, cause);
    }
}

#[test]
fn so_does_anything_else_that_is_wrong() {
    for (right, wrong, line, cause) in [
        ("tempo = 120", "tempo = 301", 2, "from 30 to 300"),
        ("tempo = 120", "tempo = 120\nrules = 4\nlasers = 1", 3, "rules 4"),
        ("tempo = 120", "tempo = 120\nlook.color = \"pink\"", 3, "no colour"),
        ("tempo = 120", "tempo = 120\nmusic.chords = \"C X\"", 3, "\"X\" is no chord"),
        ("tempo = 120", "tempo = 120\nmusic.kick = \"boom\"", 3, "no pattern"),
        ("[300, 500]", "[300, 900]", 3, "outside the field"),
        ("2.45", "9", 3, "its scale is 9.0"),
    ] {
        assert_refused(&EXAMPLE.replace(right, wrong), line, cause);
    }
    assert_refused(&with_moves("{ beats = 4 },"), 3, "no wall");
    assert_refused("rules = 2\nstart.at = [9, 9]\ngates = []", 3, "is a course");
    assert_refused(&with_moves(""), 3, "no moves");
}

#[test]
fn each_limit_is_reached_and_not_passed() {
    for (one_move, most, limit) in [
        ("{ beats = 0.25, wall_at = 0.25 },\n", 5000, "5000 moves"),
        ("{ beats = 10, wall_every = 0.1 },\n", 100, "10000 walls"),
        ("{ beats = 200, wall_at = 200 },\n", 9, "15 minutes"),
    ] {
        assert_eq!(staged(&with_moves(&one_move.repeat(most))).track.moves.len(), most);
        assert_refused(&with_moves(&one_move.repeat(most + 1)), 5 + most, limit);
    }
}

#[test]
fn keys_have_the_names_of_their_actions_in_the_settings() {
    for (name, button) in moves::KEYS {
        assert_eq!(action_of(button).map(|action| action.name), Some(name));
    }
}

#[test]
fn only_the_walls_name_a_tracks_records() {
    let fingerprint = |text: &str| staged(text).track.fingerprint();
    let restyled = EXAMPLE.replace("\"Example\"", "\"Other\"\nlook.sides = 4\nmusic.chords = \"C\"");
    assert_eq!(fingerprint(&restyled), fingerprint(EXAMPLE));
    for (old, new) in [("tempo = 120", "tempo = 121"), ("[300,", "[301,"), ("wall_every = 1", "wall_every = 0.5")] {
        assert_ne!(fingerprint(&EXAMPLE.replace(old, new)), fingerprint(EXAMPLE));
    }
}

#[test]
fn each_built_in_track_has_a_tempo_a_tunnel_a_kit_and_a_whole_tune_of_its_own() {
    let tracks = built_in();
    for (index, Staged { track, look, music, .. }) in tracks.iter().enumerate() {
        assert!((60..90).contains(&track.length().as_secs()), "{}", track.name);
        assert!(music.tune.iter().all(|note| note.pitch.is_some()), "{}", track.name);
        for other in &tracks[..index] {
            assert_ne!(track.tempo.beats_per_minute, other.track.tempo.beats_per_minute);
            assert_ne!((look.tunnel.sides, look.tunnel.star), (other.look.tunnel.sides, other.look.tunnel.star));
            assert_ne!(music.sections[0].sounds.drums as u8, other.music.sections[0].sounds.drums as u8);
        }
    }
}

#[test]
fn a_difficulty_must_fill_its_part_and_the_other_parts_keep_their_moves() {
    let text = |easy: &str| {
        format!(
            "{}easy = [{easy}]\n[[parts]]\nmoves = [{{ keys = [\"up\"], beats = 1 }}]",
            with_moves("{ keys = [\"left\"], beats = 2 }")
        )
    };
    let with_easy = staged(&text("{ beats = 1 }, { keys = [\"right\"], beats = 1 }"));
    let ends = with_easy.charts.iter().map(|chart| (chart.difficulty, chart.pose_at(3.0).position.to_array()));
    assert_eq!(Vec::from_iter(ends), [(Difficulty::Easy, [820.0, 180.0]), (Difficulty::Normal, [280.0, 180.0])]);
    let error = parse(Path::new("t.toml"), &text("{ beats = 3 }")).unwrap_err().to_string();
    assert_eq!(error, "t.toml: line 7: `easy` takes 3 beats, but the part's `moves` take 2");
}
