//! An X server with a window manager for one test, and the programs running on it.

use crate::support::*;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

pub const OPENGL_ONLY: &[(&str, &str)] = &[("VK_ICD_FILENAMES", "/nonexistent")];
pub const NO_DRIVER: &[(&str, &str)] = &[OPENGL_ONLY[0], ("__EGL_VENDOR_LIBRARY_FILENAMES", "/nonexistent")];

/// A child process that ends with the test.
pub struct Process(pub Child);

impl Process {
    pub fn signal(&self, name: &str) {
        assert!(Command::new("kill").args(["-s", name, &self.0.id().to_string()]).status().unwrap().success());
    }

    pub fn exit(&mut self) -> ExitStatus {
        wait_for("the program to exit", || self.0.try_wait().unwrap())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Desktop {
    manager: Option<Process>,
    server: Process,
    display: String,
    pub files: Sandbox,
}

impl Desktop {
    pub fn start() -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -screen 0 2048x1200x24 -nolisten tcp -noreset".split(' '));
        let mut server = Process(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is missing"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let mut desktop = Self { manager: None, server, display: format!(":{}", number.trim()), files: Sandbox::new() };
        let mut openbox = desktop.command("openbox", "");
        // The command runs once openbox is ready to manage windows.
        openbox.args(["--startup", "touch managed"]).stdout(Stdio::null()).stderr(Stdio::null());
        desktop.manager = Some(Process(openbox.spawn().unwrap()));
        wait_for("the window manager", || desktop.files.path("managed").exists().then_some(()));
        desktop
    }

    pub fn command(&self, program: &str, args: &str) -> Command {
        let mut command = self.files.command(program, args);
        command.env("DISPLAY", &self.display);
        command
    }

    pub fn tool(&self, program: &str, args: &str) -> String {
        text(&self.command(program, args).output().unwrap().stdout).trim().into()
    }

    /// Starts the game with a trace, and waits for its first frames.
    pub fn game(&self, args: &str, env: &[(&str, &str)]) -> App<'_> {
        std::fs::remove_file(self.files.path("trace.csv")).ok();
        let app = self.launch(PROGRAM, &format!("{args} --trace trace.csv"), env, "deltaship");
        app.row_where("the first frame", |_| true);
        app
    }

    pub fn launch(&self, program: &str, args: &str, env: &[(&str, &str)], title: &str) -> App<'_> {
        let log = File::create(self.files.path("log.txt")).unwrap();
        let mut command = self.command(program, args);
        command.stdout(File::create(self.files.path("out.txt")).unwrap());
        let mut process =
            Process(command.env("RUST_LOG", "deltaship=info").envs(env.iter().copied()).stderr(log).spawn().unwrap());
        let search = format!("search --all --onlyvisible --pid {} --name ^{title}", process.0.id());
        let id = wait_for("the window", || {
            assert!(process.0.try_wait().unwrap().is_none(), "{}", self.files.read("log.txt"));
            self.tool("xdotool", &search).lines().next().map(String::from)
        });
        let app = App { desktop: self, process, id };
        app.focus();
        app
    }
}

impl Drop for Desktop {
    /// Asks Xvfb to stop, so that it removes its socket and lock.
    fn drop(&mut self) {
        self.manager = None;
        self.server.signal("TERM");
        self.server.0.wait().ok();
    }
}

pub struct App<'a> {
    desktop: &'a Desktop,
    pub process: Process,
    id: String,
}

impl App<'_> {
    /// Runs xdotool, with `$w` standing for the window.
    pub fn xdotool(&self, args: &str) -> String {
        self.desktop.tool("xdotool", &args.replace("$w", &self.id))
    }

    /// Drags the mouse through these points of the window. With one point, it is a click.
    pub fn drag(&self, points: &[[u32; 2]]) {
        let moves: Vec<_> = points.iter().map(|[x, y]| format!("mousemove --window $w {x} {y} sleep 0.1")).collect();
        self.xdotool(&format!("{} mousedown 1 {} mouseup 1", moves[0], moves.join(" ")));
    }

    pub fn focus(&self) {
        wait_for("the focus", || {
            (self.xdotool("windowactivate $w sleep 0.05 getwindowfocus") == self.id).then_some(())
        });
    }

    pub fn rows(&self) -> Vec<Row> {
        parse_trace(&self.log_of("trace.csv"))
    }

    pub fn log(&self) -> String {
        self.log_of("log.txt")
    }

    fn log_of(&self, name: &str) -> String {
        self.desktop.files.read(name)
    }

    /// Waits until the newest frame passes `test`.
    #[track_caller]
    pub fn row_where(&self, what: &str, test: impl Fn(&Row) -> bool) -> Row {
        wait_for(what, || {
            assert!(!self.log().contains("panicked"), "{}", self.log());
            self.rows().pop().filter(&test)
        })
    }

    /// Waits for a few more frames and a moment, in which earlier input has arrived.
    pub fn settle(&self) -> Row {
        let before = self.rows();
        wait_for("more frames", || (self.rows().len() > before.len() + 5).then_some(()));
        self.row_where("a moment", |row| row.real_s > last(&before).real_s + 0.3)
    }

    /// Waits until no frame has run for half a second, and gives the last.
    pub fn asleep(&self) -> Row {
        wait_for("the frames to stop", || {
            let before = self.rows().len();
            std::thread::sleep(Duration::from_millis(500));
            Some(self.rows()).filter(|rows| rows.len() == before)?.pop()
        })
    }

    /// Waits until the window shows a picture that passes `test`.
    #[track_caller]
    pub fn picture_where(&self, what: &str, test: impl Fn(&Picture) -> bool) {
        wait_for(what, || {
            // If the window is gone, `import` waits for a click on another.
            let import = format!("20 import -silent -window {} png24:shot.png", self.id);
            let taken = self.desktop.command("timeout", &import).status();
            (taken.unwrap().success() && test(&Picture::open(&self.desktop.files.path("shot.png")))).then_some(())
        });
    }

    /// Clicks the close button, and checks for a clean exit.
    pub fn close(mut self) {
        self.desktop.tool("wmctrl", &format!("-i -c {}", self.id));
        assert!(self.process.exit().success(), "{}", self.log());
    }
}
