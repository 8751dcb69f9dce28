//! Bad input and failing output: one clear message, the right status, nothing lost.

use crate::support::*;

#[test]
fn bad_options_exit_with_2() {
    for option in
        ["--size 0x0", "--size 8193x10", "--speed nan", "--speed -1", "--tick-rate 0", "--frames 0", "--fps inf"]
    {
        let name = option.split(' ').next().unwrap();
        Sandbox::new().fails(&format!("--headless {option}"), 2, &[name, "expected"]);
    }
    Sandbox::new().fails("--frames 30", 2, &["--headless"]);
}

#[test]
fn a_bad_script_line_is_named() {
    for (line, cause) in [
        ("1 down Rihgt", "unknown key \"Rihgt\""),
        ("1 press A", "down or up"),
        ("-1 down A", "negative"),
        ("nan down A", "finite"),
        ("1\0 \0d\0", "UTF-16 with no byte order mark"),
        ("1 down", "SECONDS down|up KEY"),
        ("1 down \u{1b}[2J", "\\u{1b}[2J"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("keys.txt", format!("# fine\n\n{line}\n")).write("old.csv", "kept");
        sandbox.fails("--headless --keys keys.txt --trace old.csv", 1, &["keys.txt: line 3", cause]);
        assert_eq!(sandbox.read("old.csv"), "kept");
    }
}

#[test]
fn an_output_never_overwrites_an_input() {
    let sandbox = Sandbox::new();
    sandbox.write("keys.txt", "1 down A").fails("--headless --keys keys.txt --trace ./keys.txt", 2, &["keys.txt"]);
    assert_eq!(sandbox.read("keys.txt"), "1 down A");
    sandbox.write("mine.toml", "points = [[0, 0], [9, 0], [0, 9]]").write("own.toml", "ship = 'mine.toml'");
    sandbox.fails("--headless --config own.toml --record mine.toml", 2, &["mine.toml"]);
}

#[test]
fn a_path_that_cannot_be_written_is_named() {
    for option in ["--trace", "--screenshot"] {
        Sandbox::new().fails(&format!("--headless {option} missing/out"), 1, &["cannot write missing/out"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_and_a_closed_pipe_are_errors() {
    for option in ["--trace", "--screenshot"] {
        Sandbox::new().fails(&format!("--headless --seconds 0 {option} /dev/full"), 1, &["/dev/full", "No space"]);
    }
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(PROGRAM, "--headless --seconds 3600 --trace /dev/stdout");
    let mut child = command.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::piped()).spawn().unwrap();
    let mut pipe = child.stdout.take().unwrap();
    std::io::Read::read_exact(&mut pipe, &mut [0; 10]).unwrap();
    drop(pipe);
    assert_failure(&child.wait_with_output().unwrap(), 1, &["/dev/stdout", "Broken pipe"]);
}

#[test]
#[cfg(target_os = "linux")]
fn no_display_points_to_headless() {
    let sandbox = Sandbox::new();
    sandbox.write("old.csv", "kept").fails("--trace old.csv", 1, &["no display", "--headless"]);
    assert_eq!(sandbox.read("old.csv"), "kept");
    sandbox.fails("--record new.replay", 1, &["no display"]);
    assert!(!sandbox.path("new.replay").exists(), "a name must appear only with its content");
}

#[test]
fn a_usage_error_writes_terminal_codes_out() {
    for args in ["--size \u{1b}[2J", "--\u{1b}]0;x\u{7}", "\u{9b}2J", "race --timing a\u{8}"] {
        let output = Sandbox::new().run(args);
        assert_failure(&output, 2, &["\\u{"]);
        assert!(text(&output.stderr).chars().all(|character| character == '\n' || !character.is_control()));
    }
}

#[test]
fn a_file_on_the_command_line_opens_as_what_it_is() {
    let sandbox = Sandbox::new();
    sandbox.write("course.toml", "rules = 2\nstart = { at = [123, 400] }\ngates = [[[600, 0], [600, 700]]]\n");
    sandbox.write("track.toml", include_str!("../../assets/tracks/tide.toml")).write("notes.txt", "start = 1 2\n");
    sandbox.play("fly --seconds 1 --record flight.replay", "0 down Right\n");
    assert_eq!(last(&sandbox.play("course.toml --seconds 0.1", "")).x, 123.0);
    let start_of = |args: &str| last(&sandbox.play(&format!("{args} --seconds 0.1"), "")).x;
    assert_eq!(start_of("track.toml"), start_of("rush --track tide"));
    assert_near(last(&sandbox.play("flight.replay --seconds 2", "")).x, 1000.0, 7.0);

    sandbox.fails("notes.txt --headless", 1, &["notes.txt: line 1"]);
    sandbox.fails("edit notes.txt --headless", 1, &["notes.txt: line 1"]);
    sandbox.ok("edit track.toml --headless --seconds 0.1");
    sandbox.fails("gone.replay --headless", 1, &["cannot read gone.replay"]);
    assert_eq!(sandbox.run("flyy").status.code(), Some(2));
}
