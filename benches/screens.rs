//! The busiest frame of each screen, beside vello_cpu's 2,000 discs. A novice pilot flies Endless and
//! the race, since crashes make the most sparks. A practised one dances each track, for its shards and its overdrive.

#[expect(dead_code, reason = "the benchmarks share it, and each uses a part")]
mod support;

use anyhow::{Result, ensure};
use deltaship::Key;
use deltaship::internal::{Framebuffer, Rig, random, read_key_script};
use deltaship::time::Rate;
use std::process::Command;
use std::time::{Duration, Instant};
use support::{race, resident_bytes, vello_discs};

/// Each run is played this often, and each frame's best time counts. The runs and the peer take turns, so that a slow
/// spell of the machine cannot fall on all passes of one.
const PASSES: usize = 5;
/// Every frame at 240 fps is stepped, which a pilot's keys need. One in this many is drawn.
const DRAWN_EVERY: u64 = 12;

type Start = Box<dyn Fn() -> Result<Rig>>;
type Script = Vec<(Duration, Key, bool)>;

/// `pilot` is the arguments of `autopilot`.
fn pilots_keys(pilot: &str) -> Result<Script> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("keys.txt");
    let mut command = Command::new(env!("CARGO_BIN_EXE_deltaship"));
    ensure!(command.arg("autopilot").args(pilot.split(' ')).arg("--keys").arg(&path).output()?.status.success());
    read_key_script(&path)
}

struct Run {
    name: &'static str,
    start: Start,
    script: Script,
    /// Milliseconds for each drawn frame, up to two seconds after the last key.
    best_times: Vec<f64>,
}

impl Run {
    fn new(name: &'static str, start: Start, script: Script) -> Self {
        Self { name, start, script, best_times: Vec::new() }
    }

    fn play(&mut self, buffer: &mut Framebuffer) -> Result<()> {
        let rate = Rate::from_hz(240);
        let end = self.script.last().map_or(Duration::ZERO, |&(time, ..)| time) + Duration::from_secs(2);
        self.best_times.resize((rate.count_in(end) / DRAWN_EVERY) as usize, f64::INFINITY);
        let (mut game, mut cues) = ((self.start)()?, self.script.iter().peekable());
        for (drawn, best) in self.best_times.iter_mut().enumerate() {
            let started = Instant::now();
            for part in 0..DRAWN_EVERY {
                let now = rate.time_of(drawn as u64 * DRAWN_EVERY + part);
                let keys: Vec<_> = std::iter::from_fn(|| cues.next_if(|cue| cue.0 <= now))
                    .map(|&(_, key, down)| (key, down))
                    .collect();
                game.frame(now, &keys, (part == DRAWN_EVERY - 1).then_some(&mut *buffer));
            }
            *best = best.min(started.elapsed().as_secs_f64() * 1e3);
        }
        Ok(())
    }

    /// It forgets the times.
    fn take_busiest_frame(&mut self) -> f64 {
        self.best_times.drain(..).fold(0.0, f64::max)
    }
}

/// A ragged canyon of this many screens, each with a gate, a pane and a wind.
fn canyon(screens: u32) -> String {
    let list = |entry: &dyn Fn(u32) -> String, count: u32| (1..=count).map(entry).collect::<Vec<_>>().join(",");
    let length = 1280 * screens;
    let bank = |y: u32, outside: u32| {
        let edge = list(&|corner| format!("[{}, {}]", 80 * corner, y + corner * 37 % 90), 16 * screens);
        format!("[[0, {outside}], {edge}, [{length}, {outside}]]")
    };
    let across = |x: u32| format!("[[{x}, 300], [{x}, 1200]]");
    let gates = list(&|screen| across(1280 * screen - 10), screens);
    let glass = list(&|screen| format!("{{ wall = {}, scale = 2 }}", across(1280 * screen - 300)), screens);
    let area = |x: u32| format!("[[{0}, 0], [{x}, 0], [{x}, 1500], [{0}, 1500]]", x - 900);
    let winds = list(&|screen| format!("{{ area = {}, push = [100, 0] }}", area(1280 * screen)), screens);
    let (upper, lower) = (bank(350, 0), bank(1050, 1500));
    format!(
        "rules = 3\nsize = [{length}, 1500]\nstart = {{ at = [200, 750], scale = 3 }}\n\
         gates = [{gates}]\nglass = [{glass}]\nwinds = [{winds}]\nblocks = [{upper}, {lower}]\n"
    )
}

fn compare_lengths() -> Result<()> {
    let (folder, mut buffer) = (tempfile::tempdir()?, Framebuffer::new(1920, 1080));
    let script = vec![(Duration::from_secs(1), Key::Right, true), (Duration::from_secs(10), Key::Right, false)];
    let run_of = |screens: u32| -> Result<Run> {
        let path = folder.path().join(format!("{screens}.toml")).display().to_string();
        std::fs::write(&path, canyon(screens))?;
        Ok(Run::new("canyon", Box::new(move || Rig::race(&path)), script.clone()))
    };
    let mut runs = [run_of(10)?, run_of(100)?];
    for _ in 0..PASSES {
        runs.iter_mut().try_for_each(|run| run.play(&mut buffer))?;
    }
    let [short, long] = runs.map(|mut run| run.take_busiest_frame());
    println!(
        "a canyon of 10 screens: {short:.2} ms; of 100: {long:.2} ms = {:.2}× (target: at most 1.5×)",
        long / short
    );
    Ok(())
}

fn main() -> Result<()> {
    let mut random = random(1);
    let colors = [[72, 208, 255], [255, 186, 66], [255, 100, 124], [104, 230, 150]].into_iter().cycle();
    let discs =
        colors.take(2000).map(|color| ((random() * 1920.0) as f32, (random() * 1080.0) as f32, color)).collect();
    let mut draw_peer = vello_discs(discs, 7.5);

    let second = Duration::from_secs(1);
    let sweep = vec![
        (second, Key::W, true),
        (second, Key::D, true),
        (3 * second, Key::Left, true),
        (4 * second, Key::Left, false),
        (4 * second, Key::Right, true),
    ];
    let mut screens: Vec<(&str, Start, Script)> = vec![
        ("home", Box::new(Rig::home), sweep),
        ("Endless", Box::new(Rig::endless), pilots_keys("rush --skill novice")?),
        ("race", Box::new(|| Rig::race("pistons")), pilots_keys("pistons --skill novice")?),
    ];
    for track in ["first-light", "corkscrew", "tide", "italic", "crossfire", "delta"] {
        let keys = pilots_keys(&format!("rush --track {track} --skill practised"))?;
        screens.push((track, Box::new(move || Rig::track(track)), keys));
    }
    let journeys =
        "runway funnel staircase estuary greenhouse vault hourglass orchard trade-winds headwind crosswind homecoming";
    for journey in journeys.split(' ') {
        screens.push((
            journey,
            Box::new(move || Rig::race(journey)),
            pilots_keys(&format!("{journey} --skill practised"))?,
        ));
    }
    // `cargo bench --bench screens -- vault orchard` measures only those.
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    screens.retain(|(name, ..)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name));
    let mut runs: Vec<_> = screens.into_iter().map(|(name, start, script)| Run::new(name, start, script)).collect();
    let mut peer = f64::INFINITY;
    for (width, height, target) in [(1920, 1080, 0.9), (3840, 2160, 3.2)] {
        let mut buffer = Framebuffer::new(width, height);
        for _ in 0..PASSES {
            peer = peer.min(race(20, [&mut draw_peer])[0]);
            runs.iter_mut().try_for_each(|run| run.play(&mut buffer))?;
        }
        let memory = resident_bytes().unwrap_or(f64::NAN) / 1e6;
        println!("vello_cpu, 2,000 discs at 1080p: {peer:.2} ms; {memory:.0} MB resident");
        for run in &mut runs {
            let (busiest, name) = (run.take_busiest_frame(), run.name);
            println!("{name} at {height}p: {busiest:.2} ms = {:.2}× (target: at most {target}×)", busiest / peer);
        }
    }
    compare_lengths()
}
