//! Timing for the benchmarks. Each reports ratios to a peer from the same run.

use deltaship::internal::Framebuffer;
use std::hint::black_box;
use std::time::Instant;
use vello_cpu::color::AlphaColor;
use vello_cpu::kurbo::{BezPath, Circle, Shape};
use vello_cpu::{Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};

pub fn full_hd() -> Framebuffer {
    Framebuffer::new(1920, 1080)
}

/// The best time of each piece of work in milliseconds. They take turns, so that a busy spell
/// hits all alike, and each runs three times in a row, so that it starts with a warm cache.
pub fn race<const N: usize>(rounds: u32, mut entrants: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (work, best) in entrants.iter_mut().zip(&mut best) {
            for _ in 0..3 {
                let start = Instant::now();
                work();
                *best = best.min(start.elapsed().as_secs_f64() * 1e3);
            }
        }
    }
    best
}

/// The peer that nothing can beat: one colour into every pixel.
pub fn plain_fill() -> impl FnMut() {
    let mut buffer = vec![0u32; 1920 * 1080];
    move || black_box(&mut buffer).fill(black_box(0xff1c_0c08))
}

/// This process's resident memory in bytes, where Linux tells.
pub fn resident_bytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find(|line| line.starts_with("VmRSS:"))?;
    Some(line.split_whitespace().nth(1)?.parse::<f64>().ok()? * 1024.0)
}

/// The peer for pictures: each call has vello_cpu clear 1080p and fill these discs, which are in pixels.
pub fn vello_discs(discs: Vec<(f32, f32, [u8; 3])>, radius: f32) -> impl FnMut() {
    let (mut context, mut resources) = (RenderContext::new(1920, 1080), Resources::new());
    let (mut pixmap, mut path) = (Pixmap::new(1920, 1080), BezPath::new());
    move || {
        context.reset();
        for &(x, y, [r, g, b]) in &discs {
            path.truncate(0);
            path.extend(Circle::new((x, y), radius.into()).path_elements(0.1));
            context.set_paint(AlphaColor::from_rgb8(r, g, b));
            context.fill_path(&path);
        }
        context.flush();
        let target_init = TargetInit::Clear(AlphaColor::from_rgb8(8, 12, 28));
        context.render_with(&mut pixmap, &mut resources, RasterizerSettings { target_init, ..Default::default() });
    }
}
