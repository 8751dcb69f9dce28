//! The disc path beside vello_cpu and tiny-skia, and the whole swarm beside vello_cpu.

#[expect(dead_code, reason = "the benchmarks share it, and each uses a part")]
mod support;

use anyhow::{Context, Result};
use deltaship::Color;
use deltaship::internal::{Framebuffer, Rig, random};
use deltaship::time::Rate;
use rayon::ThreadPoolBuilder;
use std::time::{Duration, Instant};
use support::{full_hd, race, resident_bytes, vello_discs};
use tiny_skia as skia;

/// Pixels to a unit at 1080p.
const ZOOM: f32 = 1.5;
const COLORS: [[u8; 3]; 4] = [[72, 208, 255], [255, 186, 66], [255, 100, 124], [104, 230, 150]];

/// Each entrant clears the picture and draws the same discs in the same order.
fn discs(count: usize, radius: f32, [target, narrow_target]: [u32; 2], rounds: u32) -> Result<()> {
    let mut random = random(1);
    let [x, y] = [1280.0, 720.0].map(|size| (0..count).map(|_| (random() * size) as f32).collect::<Vec<_>>());
    let each = || x.iter().zip(&y).zip(COLORS.iter().cycle()).map(|((x, y), color)| (x * ZOOM, y * ZOOM, *color));

    let (mut screen, colors) = (full_hd(), COLORS.map(|[r, g, b]| Color::rgb(r, g, b)));
    let mut ours = || screen.discs(&x, &y, (radius / ZOOM).into(), &colors);
    let mut narrow_screen = full_hd().held_to_128_bits();
    let mut narrow = || narrow_screen.discs(&x, &y, (radius / ZOOM).into(), &colors);

    let mut vello = vello_discs(each().collect(), radius);

    let mut pixmap = skia::Pixmap::new(1920, 1080).context("no pixmap")?;
    let circle = skia::PathBuilder::from_circle(0.0, 0.0, radius).context("no circle")?;
    let mut tiny_skia = || {
        pixmap.fill(skia::Color::from_rgba8(8, 12, 28, 255));
        let mut paint = skia::Paint::default();
        for (x, y, [r, g, b]) in each() {
            paint.set_color_rgba8(r, g, b, 255);
            pixmap.fill_path(&circle, &paint, skia::FillRule::Winding, skia::Transform::from_translate(x, y), None);
        }
    };

    let [ours, narrow, vello, skia] = race(rounds, [&mut ours, &mut narrow, &mut vello, &mut tiny_skia]);
    println!("{count} discs, r = {radius}, one thread: {ours:.3} ms; vello_cpu {vello:.2} ms; tiny-skia {skia:.1} ms");
    println!("  {:.1}× vello_cpu (target: {target}×), {:.0}× tiny-skia", vello / ours, skia / ours);
    println!("  held to 128 bits: {narrow:.3} ms, {:.1}× vello_cpu (target: {narrow_target}×)", vello / narrow);
    Ok(())
}

/// Each call runs one whole frame of the scene: one step, the balls and the text.
fn scene(count: usize, mut screen: Framebuffer) -> Result<impl FnMut()> {
    // A first frame of ten minutes mixes the flocks, which would flatter the cache.
    let mixing = Duration::from_secs(600);
    let (mut game, mut frame) = (Rig::swarm(count)?, 0);
    let mut run = move || {
        let now = if frame == 0 { Duration::ZERO } else { mixing + Rate::from_hz(60).time_of(frame) };
        game.frame(now, &[], Some(&mut screen));
        frame += 1;
    };
    (0..3).for_each(|_| run());
    Ok(run)
}

/// In milliseconds, with a rest before each frame in which the cores fall asleep, as they do in a window.
fn median_with_rests(mut frame: impl FnMut()) -> f64 {
    let timed_frame = |_| {
        std::thread::sleep(Duration::from_millis(3));
        let start = Instant::now();
        frame();
        start.elapsed()
    };
    let mut times: Vec<_> = (0..301).map(timed_frame).collect();
    times.sort();
    times[150].as_secs_f64() * 1e3
}

fn main() -> Result<()> {
    ThreadPoolBuilder::new().num_threads(2).build_global()?;
    let screen = full_hd();
    let before = resident_bytes();
    let mut million = scene(1_000_000, screen)?;
    if let Some((before, after)) = before.zip(resident_bytes()) {
        println!("memory: {:.1} bytes a ball (target: under 64)", (after - before) / 1e6);
    }
    let (mut tenth, mut hundredth) = (scene(100_000, full_hd())?, scene(10_000, full_hd())?);
    let mut narrow = scene(1_000_000, full_hd().held_to_128_bits())?;
    let mut random = random(1);
    let disc = |color| ((random() * 1920.0) as f32, (random() * 1080.0) as f32, color);
    let mut vello = vello_discs(COLORS.into_iter().cycle().take(2000).map(disc).collect(), 7.5);
    let median = median_with_rests(&mut million);
    let [vello, million, narrow, tenth, hundredth] =
        race(40, [&mut vello, &mut million, &mut narrow, &mut tenth, &mut hundredth]);
    println!(
        "1,000,000 balls, two threads: {million:.2} ms = {:.2}× vello_cpu's 2,000 discs, {vello:.2} ms",
        million / vello
    );
    println!("  the median, with a rest before each frame: {median:.2} ms");
    println!("  held to 128 bits: {narrow:.2} ms = {:.2}×", narrow / vello);
    println!("100,000: {tenth:.2} ms; 10,000: {hundredth:.2} ms");
    println!(
        "  ten times the balls: {:.1}× and {:.1}× the time (target: at most 11×)",
        tenth / hundredth,
        million / tenth
    );

    ThreadPoolBuilder::new()
        .num_threads(1)
        .build()?
        .install(|| discs(2000, 7.5, [10, 8], 60).and_then(|()| discs(100_000, 3.0, [35, 30], 5)))
}
