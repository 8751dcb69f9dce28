//! The picture of a comparison: frame and display times above, and each clock's error below.

use super::analysis::{Analysis, Basis};
use super::findings::Finding;
use crate::canvas::{Canvas, Color, Image, Painter, Size, TextStyle};
use crate::frame::{hud, milliseconds};
use crate::time::Strategy;
use glam::DVec2;
use std::time::Duration;

const LEFT: f64 = 150.0;
const WIDTH: f64 = 1100.0;
const TEXT: TextStyle = TextStyle::new(15.0, Color::DIM);
const FINDING_COLORS: [Color; 5] = [Color::RED, Color::VIOLET, Color::GREEN, Color::INK, Color::DIM];

pub fn draw(analysis: &Analysis, findings: &[Finding], summary: &str) -> Image {
    Painter::default().image(Size::DEFAULT, |canvas| {
        let line = |canvas: &mut Canvas, text: &str, y: f64, color| {
            canvas.text(text, DVec2::new(20.0, y), TEXT.colored(color).fitted(text, 1240.0))
        };
        line(canvas, summary, 20.0, Color::INK);
        let mut y = 44.0;
        for (finding, color) in findings.iter().zip(FINDING_COLORS) {
            for text in hud::wrap(&format!("{}: {}", finding.kind, finding.text)) {
                line(canvas, &text, y, color);
                y += 18.0;
            }
        }
        draw_times(canvas, analysis, findings, y + 24.0);
        draw_errors(canvas, analysis);
    })
}

fn x_of(analysis: &Analysis, stretch: usize) -> f64 {
    LEFT + WIDTH * stretch as f64 / analysis.stretches() as f64
}

fn draw_times(canvas: &mut Canvas, analysis: &Analysis, findings: &[Finding], top: f64) {
    const BOTTOM: f64 = 420.0;
    let capture = &analysis.capture;
    // One long stall must not flatten the rest.
    let highest = milliseconds(
        analysis.worst_frame().1.clamp(analysis.median * 2, (analysis.median * 6).max(capture.p99_frame_time())),
    )
    .max(0.01)
        * 1.05;
    let y_of = |time: f64| BOTTOM - (time / highest).min(1.0) * (BOTTOM - top);
    for share in [0.0, 0.5, 1.0] {
        let y = y_of(share * highest);
        canvas.rect(DVec2::new(LEFT, y), DVec2::new(WIDTH, 1.0), Color::FAINT);
        canvas.text(&format!("{:.1} ms", share * highest), DVec2::new(LEFT - 8.0, y), TEXT.right());
    }

    let mut series = |times: &mut dyn Iterator<Item = Option<Duration>>, color| {
        let mut ranges = vec![None::<(f64, f64)>; analysis.stretches()];
        for (frame, time) in times.enumerate().filter_map(|(frame, time)| Some((frame, milliseconds(time?)))) {
            let range = ranges[analysis.stretch_of(frame)].get_or_insert((time, time));
            *range = (range.0.min(time), range.1.max(time));
        }
        for (stretch, (low, high)) in
            ranges.iter().enumerate().filter_map(|(stretch, range)| Some((stretch, (*range)?)))
        {
            let size = DVec2::new(WIDTH / ranges.len() as f64, y_of(low) - y_of(high) + 3.0);
            canvas.rect(DVec2::new(x_of(analysis, stretch), y_of(high) - 1.5), size, color);
        }
    };
    series(&mut capture.frame_times.iter().copied().map(Some), Color::CYAN);
    series(&mut capture.shown.iter().map(|shown| shown.gap()), Color::AMBER.faded(0.7));

    for (finding, color) in findings.iter().zip(FINDING_COLORS) {
        let mut stretches: Vec<_> = finding.frames.iter().map(|&frame| analysis.stretch_of(frame)).collect();
        stretches.dedup();
        for stretch in stretches {
            let tip = DVec2::new(x_of(analysis, stretch).midpoint(x_of(analysis, stretch + 1)), top - 3.0);
            canvas.polygon([tip, tip + DVec2::new(-4.0, -9.0), tip + DVec2::new(4.0, -9.0)], color);
        }
    }
    let frames = capture.frame_times.len();
    for (frame, (start, _)) in capture.frames().enumerate().step_by(frames.div_ceil(6)) {
        canvas.text(
            &format!("{:.1} s", start.as_secs_f64()),
            DVec2::new(x_of(analysis, analysis.stretch_of(frame)), BOTTOM + 14.0),
            TEXT,
        );
    }
    canvas.text("frame time", DVec2::new(LEFT, BOTTOM + 36.0), TEXT.colored(Color::CYAN));
    let display = match analysis.basis {
        Basis::File => "display time",
        Basis::NamedGrid | Basis::FoundGrid => "display time, from the grid",
        Basis::Nothing => "no display times: the errors are estimates",
    };
    canvas.text(display, DVec2::new(LEFT + 130.0, BOTTOM + 36.0), TEXT.colored(Color::AMBER));
}

fn draw_errors(canvas: &mut Canvas, analysis: &Analysis) {
    const TOP: f64 = 492.0;
    let full_height_ms = analysis.score_of(Strategy::Delta).map_or(0.0, |score| 1.5 * score.p99_error_ms).max(0.1);
    canvas.text(
        &format!("animation error, from 0 to {full_height_ms:.2} ms; the figure is its mean"),
        DVec2::new(LEFT, TOP - 10.0),
        TEXT.colored(Color::INK),
    );
    let height = 220.0 / analysis.outcomes.len() as f64;
    for (outcome, row) in analysis.outcomes.iter().zip(1..) {
        let floor = TOP + height * f64::from(row);
        let color = if analysis.best() == Some(outcome.strategy) { Color::GREEN } else { Color::DIM };
        canvas.text(outcome.strategy.name(), DVec2::new(LEFT - 8.0, floor - 24.0), TEXT.colored(color).right());
        canvas.text(
            &format!("{:.3} ms", outcome.score.mean_error_ms),
            DVec2::new(LEFT - 8.0, floor - 8.0),
            TEXT.colored(color).right(),
        );
        canvas.rect(DVec2::new(LEFT, floor), DVec2::new(WIDTH, 1.0), Color::FAINT);
        for (stretch, error) in outcome.worst_errors_ms.iter().enumerate() {
            let size =
                DVec2::new(WIDTH / analysis.stretches() as f64, -(error / full_height_ms).min(1.0) * (height - 5.0));
            canvas.rect(DVec2::new(x_of(analysis, stretch), floor), size, color);
        }
    }
}
