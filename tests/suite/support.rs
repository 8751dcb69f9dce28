//! Runs the program in a folder of its own, and reads what it writes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::{Duration, Instant};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_deltaship");

/// A working folder that is also the program's home, so that no test touches the user's files.
pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn command(&self, program: impl AsRef<Path>, args: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(args.split_whitespace()).current_dir(self.0.path());
        command.env("HOME", self.0.path()).env("XDG_RUNTIME_DIR", self.0.path());
        command.env("XDG_CONFIG_HOME", self.path("config")).env("XDG_DATA_HOME", self.path("data"));
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "RUST_LOG", "PULSE_SERVER", "PULSE_RUNTIME_PATH"] {
            command.env_remove(name);
        }
        command
    }

    pub fn run(&self, args: &str) -> Output {
        self.command(PROGRAM, args).output().unwrap()
    }

    /// The standard output of a run that must succeed.
    #[track_caller]
    pub fn ok(&self, args: &str) -> String {
        let output = self.run(args);
        assert!(output.status.success(), "{args}: {}", text(&output.stderr));
        text(&output.stdout)
    }

    /// Checks that a run exits with `status` and a message that holds all of `words`.
    #[track_caller]
    pub fn fails(&self, args: &str, status: i32, words: &[&str]) {
        assert_failure(&self.run(args), status, words);
    }

    /// The trace of a headless run with this key script.
    #[track_caller]
    pub fn play(&self, args: &str, keys: &str) -> Vec<Row> {
        self.write("keys.txt", keys).ok(&format!("{args} --headless --keys keys.txt --trace trace.csv"));
        parse_trace(&self.read("trace.csv"))
    }
}

#[track_caller]
pub fn assert_failure(output: &Output, status: i32, words: &[&str]) {
    let message = text(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{message}");
    assert!(words.iter().all(|word| message.contains(word)), "expected {words:?} in: {message}");
    assert!(status != 1 || message.lines().count() == 1, "not one message: {message}");
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// One row of a trace. An empty number reads as NaN.
#[derive(Clone, Debug)]
pub struct Row {
    pub real_s: f64,
    pub frame_ms: f64,
    pub game_s: f64,
    pub steps: u64,
    pub x: f64,
    pub y: f64,
    pub rotation: f64,
    pub scale: f64,
    pub skew_x: f64,
    pub skew_y: f64,
    pub timing: String,
    pub vsync: bool,
}

/// The whole rows of a trace, which may still be being written.
pub fn parse_trace(trace: &str) -> Vec<Row> {
    let mut lines = trace[..trace.rfind('\n').unwrap_or(0)].lines();
    let header: Vec<_> = lines.next().unwrap_or_default().split(',').collect();
    let row = |line: &str| {
        let cells: Vec<_> = line.split(',').collect();
        let cell = |name| cells[header.iter().position(|column| *column == name).unwrap()];
        let number = |name| cell(name).parse().unwrap_or(f64::NAN);
        Row {
            real_s: number("real_s"),
            frame_ms: number("frame_ms"),
            game_s: number("game_s"),
            steps: cell("steps").parse().unwrap(),
            x: number("x"),
            y: number("y"),
            rotation: number("rotation"),
            scale: number("scale"),
            skew_x: number("skew_x"),
            skew_y: number("skew_y"),
            timing: cell("timing").into(),
            vsync: cell("vsync") == "on",
        }
    };
    lines.map(row).collect()
}

pub fn last(rows: &[Row]) -> &Row {
    rows.last().unwrap()
}

/// The first row at or after `seconds`.
pub fn at(rows: &[Row], seconds: f64) -> &Row {
    rows.iter().find(|row| row.real_s >= seconds).unwrap()
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

/// A key script that presses and releases each key at its time.
pub fn taps(taps: &[(f64, &str)]) -> String {
    taps.iter().map(|(time, key)| format!("{time} down {key}\n{time} up {key}\n")).collect()
}

pub const SHIP: [u8; 3] = [72, 208, 255];
pub const FLAME: [u8; 3] = [255, 186, 66];

#[derive(PartialEq)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub fn open(path: &Path) -> Self {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(fs::read(path).unwrap()));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        let rgb = |pixel: &[u8]| if pixel.len() < 3 { [pixel[0]; 3] } else { [pixel[0], pixel[1], pixel[2]] };
        let pixels = bytes.chunks(info.color_type.samples()).map(rgb).collect();
        Self { width: info.width as usize, height: info.height as usize, pixels }
    }

    pub fn is(&self, x: f64, y: f64, color: [u8; 3]) -> bool {
        let pixel = self.pixels[y as usize * self.width + x as usize];
        pixel.iter().zip(color).all(|(have, want)| have.abs_diff(want) <= 2)
    }

    #[cfg(target_os = "linux")]
    pub fn rows(&self, rows: std::ops::Range<usize>) -> &[[u8; 3]] {
        &self.pixels[rows.start * self.width..rows.end * self.width]
    }

    /// Where `color` is, leaving out the status and hint lines.
    pub fn find(&self, color: [u8; 3]) -> Vec<(f64, f64)> {
        let rows = self.height / 12..self.height * 11 / 12;
        let all = rows.flat_map(|y| (0..self.width).map(move |x| (x as f64, y as f64)));
        all.filter(|&(x, y)| self.is(x, y, color)).collect()
    }
}

/// Polls until `ready` gives a value, with slack for a busy machine.
#[track_caller]
pub fn wait_for<T>(what: &str, mut ready: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = ready() {
            return value;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(25));
    }
}

/// The path of an example, which `cargo test` builds beside the program.
pub fn example(name: &str) -> String {
    let path = Path::new(PROGRAM).with_file_name("examples").join(format!("{name}{}", std::env::consts::EXE_SUFFIX));
    assert!(path.exists(), "build the examples first: cargo build --examples");
    path.display().to_string()
}
