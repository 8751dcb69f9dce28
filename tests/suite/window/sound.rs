//! Sound, through a real PulseAudio server.

use super::desktop::*;
use crate::support::*;
use std::io::Read;
use std::process::Stdio;

fn start_server(desktop: &Desktop) -> Process {
    let mut server = desktop.command("pulseaudio", "-n --exit-idle-time=-1 --use-pid-file=no -L module-null-sink");
    server.args(["-L", "module-native-protocol-unix auth-anonymous=1"]);
    let server = Process(server.stderr(Stdio::null()).spawn().expect("pulseaudio is missing"));
    wait_for("the sound server", || desktop.tool("pactl", "list short sinks").contains("null").then_some(()));
    server
}

/// The samples of the next seconds, from -1 to 1. There are 48,000 in a second.
fn record(desktop: &Desktop, seconds: usize) -> Vec<f64> {
    let mut recorder =
        desktop.command("parec", "-d null.monitor --format=s16le --channels=1 --rate=48000 --latency-msec=50");
    let mut recorder = Process(recorder.stdout(Stdio::piped()).spawn().unwrap());
    let mut bytes = vec![0; 2 * 48_000 * seconds];
    recorder.0.stdout.take().unwrap().read_exact(&mut bytes).unwrap();
    bytes.as_chunks().0.iter().map(|&sample| f64::from(i16::from_le_bytes(sample)) / 32768.0).collect()
}

/// The loudest sample of the next second.
fn peak(desktop: &Desktop) -> f64 {
    record(desktop, 1).into_iter().map(f64::abs).fold(0.0, f64::max)
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn a_players_song_is_heard_at_its_own_tempo_and_in_step_with_the_walls() {
    let desktop = Desktop::start();
    let _server = start_server(&desktop);
    desktop.files.write("clicks.wav", crate::songs::click_track(0.25));
    let _app = desktop.game("edit clicks.wav --presenter software --size 320x180 --volume 1 ", &[]);
    // A busy machine can break a recording up, so this waits for one in which everything is on time.
    wait_for("clicks and walls that are in step", || {
        let samples = record(&desktop, 3);
        let loud: Vec<_> = (0..samples.len() - 480).filter(|&index| samples[index].abs() > 0.05).collect();
        let starts = loud.windows(2).filter(|pair| pair[1] - pair[0] > 4800).map(|pair| pair[1]);
        // The song's clicks have 796 Hz, so they cross zero 16 times in 10 ms. The other sounds are the ticks of the walls.
        let crossings = |start: usize| samples[start..][..480].windows(2).filter(|it| it[0] * it[1] < 0.0).count();
        let (clicks, ticks): (Vec<_>, Vec<_>) = starts.partition(|&start| crossings(start).abs_diff(16) <= 1);
        let is_on_grid =
            |start: &usize, step: usize, within: usize| (start.abs_diff(clicks[0]) + within) % step <= 2 * within;
        let are_in_step = || {
            clicks.iter().all(|click| is_on_grid(click, 24_000, 240))
                && ticks.iter().all(|tick| is_on_grid(tick, 12_000, 480))
        };
        (clicks.len() >= 4 && ticks.len() >= 2 && are_in_step()).then_some(())
    });
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn sound_comes_and_goes_with_its_server_and_with_mute() {
    let desktop = Desktop::start();
    let app = desktop.game("--presenter software --size 320x180 --volume 1", &[]);
    wait_for("the game to miss the server", || app.log().contains("no sound through PulseAudio").then_some(()));
    for _ in 0..2 {
        let _server = start_server(&desktop);
        assert!(wait_for("music", || Some(peak(&desktop)).filter(|&peak| peak > 0.05)) < 0.95);
        app.xdotool("key m");
        wait_for("silence", || (peak(&desktop) == 0.0).then_some(()));
        app.xdotool("key m");
    }
    assert!(!app.log().contains("warning"), "{}", app.log());
    app.close();
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn silence_lets_go_of_the_device_and_sound_takes_it_again() {
    let desktop = Desktop::start();
    let _server = start_server(&desktop);
    let app = desktop.game("--presenter software --size 320x180 --volume 1", &[]);
    let streams = || desktop.tool("pactl", "list short sink-inputs").lines().count();
    wait_for("the game's stream", || (streams() == 1).then_some(()));
    app.xdotool("key p");
    wait_for("the stream to end", || (streams() == 0).then_some(()));
    app.xdotool("key p");
    wait_for("music", || (peak(&desktop) > 0.05).then_some(()));
}

#[test]
#[ignore = "needs a window: use tests/run"]
fn a_server_is_found_through_pulse_runtime_path() {
    let desktop = Desktop::start();
    let _server = start_server(&desktop);
    let folder = desktop
        .tool("pactl", "info")
        .lines()
        .find_map(|line| Some(line.strip_prefix("Server String: ")?.replace("/native", "")));
    let app = desktop.game(
        "--presenter software --size 320x180 --volume 1",
        &[("PULSE_RUNTIME_PATH", &folder.unwrap()), ("XDG_RUNTIME_DIR", "/nonexistent")],
    );
    wait_for("sound", || app.log().contains("sound through PulseAudio\n").then_some(()));
}
