//! How well a frame cap holds in a real window, beside a plain relative sleep. It needs a display.

use anyhow::{Context, Result, ensure};
use std::process::Command;
use std::time::{Duration, Instant};

const RUN: Duration = Duration::from_secs(10);

/// The usual recipe: do the work, then sleep for what is left of the period.
fn relative_sleep(cap: u32) -> f64 {
    let (start, mut frames) = (Instant::now(), 0);
    while start.elapsed() < RUN {
        let frame = Instant::now();
        frames += 1;
        std::thread::sleep((Duration::from_secs(1) / cap).saturating_sub(frame.elapsed()));
    }
    f64::from(frames) / start.elapsed().as_secs_f64()
}

/// A number from one of Linux's files about a process.
fn figure(process: u32, file: &str, after: &str) -> Option<f64> {
    let text = std::fs::read_to_string(format!("/proc/{process}/{file}")).ok()?;
    text.split_once(after)?.1.split_whitespace().next()?.parse().ok()
}

fn main() -> Result<()> {
    if ["DISPLAY", "WAYLAND_DISPLAY"].iter().all(|name| std::env::var_os(name).is_none()) && cfg!(target_os = "linux") {
        println!("pacing: skipped, as there is no display (try xvfb-run)");
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    let trace = folder.path().join("trace.csv");
    for cap in [60, 144] {
        let args =
            format!("--presenter software --vsync off --size 1280x720 --fps {cap} --seconds {} --trace", RUN.as_secs());
        let mut game = Command::new(env!("CARGO_BIN_EXE_deltaship")).args(args.split(' ')).arg(&trace).spawn()?;
        let sampled = RUN.mul_f64(0.95);
        std::thread::sleep(sampled);
        let core = figure(game.id(), "schedstat", "").map_or(f64::NAN, |nanos| nanos / sampled.as_nanos() as f64);
        let memory = figure(game.id(), "status", "VmHWM:").map_or(f64::NAN, |kilobytes| kilobytes * 1024.0 / 1e6);
        ensure!(game.wait()?.success(), "the game failed");

        let trace = std::fs::read_to_string(&trace)?;
        let last: Vec<_> = trace.lines().last().context("the trace is empty")?.split(',').collect();
        let (ours, plain) = (last[0].parse::<f64>()? / last[1].parse::<f64>()?, relative_sleep(cap));
        let off = |fps: f64| (fps / f64::from(cap) - 1.0) * 100.0;
        println!(
            "cap {cap}: deadlines {ours:.3} fps ({:+.3}%), {:.1}% of a core, {memory:.1} MB",
            off(ours),
            core * 100.0
        );
        println!("cap {cap}: relative sleep {plain:.3} fps ({:+.3}%)", off(plain));
    }
    Ok(())
}
