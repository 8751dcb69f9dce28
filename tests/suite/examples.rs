//! The examples that need no window.

use crate::support::*;

fn output(name: &str, args: &str) -> String {
    let output = Sandbox::new().command(example(name), args).output().unwrap();
    assert!(output.status.success(), "{}", text(&output.stderr));
    text(&output.stdout)
}

fn numbers(line: &str) -> Vec<f64> {
    line.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

#[test]
fn fixed_timestep_makes_sixty_updates_for_each_second_that_passed() {
    let output = output("fixed_timestep", "1");
    let [rates, total] = output.lines().map(numbers).collect::<Vec<_>>().try_into().unwrap();
    assert!((59.0..=60.0).contains(&rates[0]), "{output}");
    assert!(rates[1] > 0.0, "{output}");
    // However long the last frame took, under one tick of 100 / 60 units is left over.
    assert!((-0.001..1.668).contains(&(total[1] * 100.0 - total[0])), "{output}");
}

#[test]
fn events_reach_listeners_until_they_unsubscribe() {
    let expected = "speaker: pong\nspeaker: ping\nspeaker: pong\nthe speaker has unsubscribed\nscore: 6 bounces\n";
    assert_eq!(output("events", ""), expected);
}

#[test]
fn timelines_part_at_a_pause_a_step_and_slow_motion() {
    let rows: Vec<_> = output("timelines", "").lines().skip(1).take(5).map(numbers).collect();
    let expected = [
        [1.0, 1.0, 0.5, 100.0],
        [2.0, 1.0, 0.5, 0.0],
        [3.0, 1.02, 0.52, 1.0],
        [4.0, 2.02, 0.52, 100.0],
        [5.0, 2.27, 0.77, 100.0],
    ];
    assert_eq!(rows, expected);
}

#[cfg(unix)]
mod terminal {
    use crate::support::*;
    use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
    use std::io::{Read, Write};
    use std::sync::{Arc, Mutex};

    /// The example in a real pseudo-terminal of 50 columns and 6 rows.
    struct Terminal {
        master: Box<dyn MasterPty + Send>,
        keys: Box<dyn Write + Send>,
        child: Box<dyn Child + Send + Sync>,
        screen: Arc<Mutex<vt100::Parser>>,
        modes_before: String,
    }

    impl Terminal {
        fn start(args: &[&str]) -> Self {
            let pair = native_pty_system().openpty(PtySize { rows: 6, cols: 50, ..PtySize::default() }).unwrap();
            let modes_before = format!("{:?}", pair.master.get_termios().unwrap());
            let mut command = CommandBuilder::new(example("terminal"));
            command.args(args);
            command.env("RUST_BACKTRACE", "0");
            let child = pair.slave.spawn_command(command).unwrap();
            let (screen, mut reader) =
                (Arc::new(Mutex::new(vt100::Parser::new(6, 50, 0))), pair.master.try_clone_reader().unwrap());
            let shared = screen.clone();
            std::thread::spawn(move || {
                let mut bytes = [0; 4096];
                while let Ok(count @ 1..) = reader.read(&mut bytes) {
                    shared.lock().unwrap().process(&bytes[..count]);
                }
            });
            let terminal =
                Self { keys: pair.master.take_writer().unwrap(), master: pair.master, child, screen, modes_before };
            terminal.ball_at(0, 0);
            terminal
        }

        fn press(&mut self, keys: &str) {
            self.keys.write_all(keys.as_bytes()).unwrap();
        }

        #[track_caller]
        fn shows(&self, what: &str, test: impl Fn(&vt100::Screen) -> bool) {
            wait_for(what, || test(self.screen.lock().unwrap().screen()).then_some(()));
        }

        #[track_caller]
        fn ball_at(&self, column: u16, row: u16) {
            self.shows("the ball", |screen| {
                screen.cell(row, column).unwrap().contents() == "O" && screen.hide_cursor()
            });
        }

        fn modes(&self) -> String {
            format!("{:?}", self.master.get_termios().unwrap())
        }
    }

    impl Drop for Terminal {
        fn drop(&mut self) {
            if let Ok(None) = self.child.try_wait() {
                self.child.kill().ok();
            }
        }
    }

    #[test]
    fn arrows_move_one_cell_and_stop_at_the_edges() {
        let mut terminal = Terminal::start(&["20"]);
        // Frames go on with no key pressed.
        terminal.shows("later frames", |screen| {
            screen.contents().contains("at 20 fps") && !screen.contents().contains("frame 0 ")
        });
        assert!(!terminal.modes().contains("ECHO |"));
        assert!(!terminal.modes().contains("ICANON"));
        terminal.press("\x1b[A\x1b[D\x1b[C\x1b[C\x1b[B");
        terminal.ball_at(2, 1);
        terminal.press(&("\x1b[C\x1b[B".repeat(60) + "\x1b[D\x1b[A"));
        terminal.ball_at(48, 4);
    }

    #[test]
    fn the_terminal_is_restored_after_q_ctrl_c_or_a_panic() {
        for (key, status) in [("q", 0), ("\x03", 0), ("!", 101)] {
            let mut terminal = Terminal::start(&[]);
            terminal.shows("the default rate", |screen| screen.contents().contains("at 60 fps"));
            terminal.press(key);
            assert_eq!(wait_for("the exit", || terminal.child.try_wait().unwrap()).exit_code(), status);
            terminal.shows("the shell's screen", |screen| !screen.hide_cursor() && !screen.alternate_screen());
            assert_eq!(terminal.modes(), terminal.modes_before);
        }
    }
}
