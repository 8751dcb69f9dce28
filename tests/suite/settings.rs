//! The settings file.

use crate::support::*;

fn moved(settings: impl AsRef<[u8]>, args: &str, key: &str) -> f64 {
    let rows = Sandbox::new()
        .write("own.toml", settings)
        .play(&format!("--config own.toml --seconds 2 {args}"), &format!("0.5 down {key}\n1.5 up {key}"));
    (last(&rows).x - 640.0).round()
}

#[test]
fn the_printed_defaults_are_the_defaults() {
    let sandbox = Sandbox::new();
    let defaults = sandbox.ok("settings");
    assert!(defaults.contains("settings.toml"));
    let run = |args| {
        sandbox
            .play(&format!("{args} --seconds 3 --screenshot shot.png"), "0 down Right\n0 down W\n1 down 2\n2 down 4");
        (sandbox.read("trace.csv"), Picture::open(&sandbox.write("own.toml", &defaults).path("shot.png")))
    };
    assert!(run("") == run("--config own.toml"));
}

#[test]
fn the_file_sets_defaults_and_flags_win() {
    assert_eq!([moved("speed = 100", "", "Right"), moved("speed = 100", "--speed 50", "Right")], [100.0, 50.0]);
    let utf16: Vec<u8> =
        "\u{feff}speed = 100.0\r\ntick_rate = 50.0\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(moved(utf16, "", "Right"), 100.0);
}

#[test]
fn keys_can_be_rebound_swapped_and_shared_between_scenes() {
    let keys = "[keys]\nright = 'd'\nrotate-clockwise = 'Right'\nwall = 'D'\n";
    assert_eq!([moved(keys, "", "D"), moved(keys, "", "Right")], [360.0, 0.0]);
}

#[test]
fn an_action_takes_several_keys_and_takes_them_from_defaults() {
    let keys = "[keys]\nright = ['L', 'P']\n";
    // L would add lag and P would pause, and neither does.
    assert_eq!(["L", "P", "Right"].map(|key| moved(keys, "", key)), [360.0, 360.0, 0.0]);
}

#[test]
fn with_config_a_mistake_is_an_error_with_its_line() {
    for (line, words) in [
        ("speed = -1", "positive"),
        ("sped = 1", "unknown option"),
        ("speed = ", "own.toml"),
        ("mute = false", "\"mute\" is already set above"),
        ("size = [1, 2]", "one value"),
        ("ship = 'missing.toml'", "cannot read"),
        ("keys.jump = 'J'", "unknown action"),
        ("keys.up = 'Upp'", "unknown key"),
        ("keys = { down = 'P', up = ['I', 'P'] }", "P is bound to both up and down"),
    ] {
        Sandbox::new().write("own.toml", format!("mute = true\n{line}\n")).fails(
            "--headless --config own.toml",
            1,
            &["own.toml: line 2", words],
        );
    }
    Sandbox::new().fails("--headless --config missing.toml", 1, &["cannot read missing.toml"]);
}

#[test]
fn headless_runs_ignore_the_default_file() {
    let rows = Sandbox::new().write("config/deltaship/settings.toml", "timing = 'delta'").play("--seconds 0", "");
    assert_eq!(rows[0].timing, "locked");
}

/// This file is never written anew: every later release must still open it.
#[test]
fn the_sample_of_format_version_1_still_opens() {
    assert_eq!(moved(include_str!("../formats/v1/settings.toml"), "", "Numpad6"), 200.0);
}

#[test]
fn steering_on_ijkl_works_in_the_printed_file_too() {
    let mut file = Sandbox::new().ok("settings");
    for (action, arrow, letter) in
        [("left", "Left", 'J'), ("up", "Up", 'I'), ("down", "Down", 'K'), ("right", "Right", 'L')]
    {
        file = file.replace(&format!("\n{action} = \"{arrow}\""), &format!("\n{action} = ['{arrow}', '{letter}']"));
    }
    assert_eq!(["L", "Right", "J", "K"].map(|key| moved(&file, "", key)), [360.0, 360.0, -360.0, 0.0]);
}
