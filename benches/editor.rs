//! The slowest 1080p frame while a course that is at every limit is opened and edited, with its saves and checks
//! running beside the loop.

use anyhow::{Result, ensure};
use deltaship::Key;
use deltaship::internal::{Framebuffer, Rig, random};
use std::time::{Duration, Instant};

/// Its blocks are small, and its other pieces are up to `length` long.
fn course_at_the_limits(side: f64, length: f64) -> String {
    let mut random = random(1);
    let mut list = |key: &str, count: u32, corners: u32, reach: f64, entry: &dyn Fn(String) -> String| {
        let points = |_| {
            let [x, y] = [random(), random()].map(|share| 200.0 + share * (side - reach - 400.0));
            let point = |_| format!("[{:.0},{:.0}]", x + reach * random(), y + reach * random());
            entry((0..corners).map(point).collect::<Vec<_>>().join(","))
        };
        format!("{key} = [\n{}\n]\n", (0..count).map(points).collect::<Vec<_>>().join(",\n"))
    };
    [
        format!("rules = 3\nsize = [{side}, {side}]\nstart = {{ at = [50, 50] }}\n"),
        list("gates", 1000, 2, length, &|points| format!("[{points}]")),
        list("walls", 12_000, 2, length, &|points| format!("[{points}]")),
        list("blocks", 2000, 4, 300.0, &|points| format!("[{points}]")),
        list("docks", 5000, 1, 0.0, &|point| format!("{{at={point}}}")),
        list("glass", 1024, 2, length, &|points| format!("{{wall=[{points}],scale=2}}")),
        list("winds", 500, 24, length, &|points| format!("{{area=[{points}],push=[9,0]}}")),
        list("sliders", 128, 2, length, &|points| format!("{{wall=[{points}],by=[9,0],period=2}}")),
        list("spinners", 128, 1, 0.0, &|point| format!("{{at={point},length=200,speed=9}}")),
        list("balls", 200, 1, 0.0, &|point| format!("{{at={point},velocity=[9,9]}}")),
    ]
    .concat()
}

struct Session {
    editor: Rig,
    buffer: Framebuffer,
    started: Instant,
    slowest: Duration,
}

impl Session {
    fn timed(&mut self, frame: impl FnOnce(&mut Rig, Duration, &mut Framebuffer)) {
        let now = self.started.elapsed();
        frame(&mut self.editor, now, &mut self.buffer);
        self.slowest = self.slowest.max(self.started.elapsed() - now);
    }

    fn press(&mut self, keys: &[Key]) {
        let changes: Vec<_> =
            [true, false].into_iter().flat_map(|down| keys.iter().map(move |&key| (key, down))).collect();
        self.timed(|editor, now, buffer| editor.frame(now, &changes, Some(buffer)));
    }

    fn drag(&mut self, from: [f64; 2], by: [f64; 2]) {
        for (step, button) in (0..=8).map(|step| (f64::from(step) / 8.0, [0, 8].contains(&step).then_some(step == 0))) {
            let at = [from[0] + by[0] * step, from[1] + by[1] * step];
            self.timed(|editor, now, buffer| editor.point(now, at, button, buffer));
        }
    }

    fn wait_for_jobs(&mut self) {
        self.press(&[]);
        while !self.editor.is_idle() {
            self.press(&[]);
        }
    }
}

fn main() -> Result<()> {
    for (name, side, length) in [("short pieces", 100_000.0, 400.0), ("long pieces", 9000.0, 6000.0)] {
        let (folder, text) = (tempfile::tempdir()?, course_at_the_limits(side, length));
        let path = folder.path().join("limits.toml");
        std::fs::write(&path, &text)?;
        let (editor, buffer) = (Rig::editor(&path)?, Framebuffer::new(1920, 1080));
        let mut session = Session { editor, buffer, started: Instant::now(), slowest: Duration::ZERO };
        session.wait_for_jobs();
        // Everything is moved at once, and then each tool is used.
        session.press(&[Key::Control, Key::A]);
        session.press(&[Key::Left]);
        for tool in (0..12).map(f64::from) {
            session.drag([70.0, 81.0 + 47.5 * tool], [0.0, 0.0]);
            session.drag([600.0 + 10.0 * tool, 300.0], [150.0, 150.0]);
        }
        session.wait_for_jobs();
        ensure!(std::fs::read_to_string(&path)? != text, "nothing was edited");
        (0..20).for_each(|_| session.press(&[Key::Control, Key::Z]));
        (0..8).for_each(|_| session.press(&[Key::PageUp]));
        session.wait_for_jobs();
        ensure!(std::fs::read_to_string(&path)? == text, "the edits were not undone");
        let (kilobytes, slowest) = (text.len() / 1000, session.slowest.as_secs_f64() * 1e3);
        println!("{name}, {kilobytes} kB: the slowest frame took {slowest:.0} ms (target: at most 100)");
    }
    Ok(())
}
