//! The picture of a comparison: frame and display times above, and each clock's error below.

use super::analysis::{Analysis, Basis};
use super::findings::Finding;
use super::report::{Figure, Report};
use super::score::Score;
use super::{Capture, ticks};
use crate::canvas::{Canvas, Color, Image, Painter, Size, TextStyle};
use crate::frame::{hud, milliseconds};
use crate::geometry::FIELD;
use glam::DVec2;
use std::ops::Range;
use std::time::Duration;

const LEFT: f64 = 150.0;
const WIDTH: f64 = 1100.0;
const TEXT: TextStyle = TextStyle::new(15.0, Color::DIM);
/// Only so many findings are written out and marked.
const FINDING_COLORS: [Color; 4] = [Color::RED, Color::VIOLET, Color::GREEN, Color::INK];

pub fn draw(report @ Report { analysis, findings }: &Report, has_strategies: bool) -> Image {
    let scores = if has_strategies { &analysis.scores } else { std::slice::from_ref(analysis.as_played()) };
    let errors_top = if has_strategies { 492.0 } else { 640.0 };
    Painter::default().image(Size::DEFAULT, |canvas| {
        let mut lines = vec![(report.summary(), Color::INK)];
        for (finding, color) in findings.iter().zip(FINDING_COLORS) {
            lines.extend(
                hud::wrap(&format!("{}: {}", finding.kind.name(), finding.text)).into_iter().map(|it| (it, color)),
            );
        }
        for (row, (text, color)) in lines.iter().enumerate() {
            canvas.text(text, DVec2::new(20.0, 22.0 + 19.0 * row as f64), TEXT.colored(*color).fitted(text, 1240.0));
        }
        draw_times(canvas, report, 49.0 + 19.0 * lines.len() as f64..errors_top - 72.0, highest_ms(analysis));

        let (highest, height) = (highest_error_ms(analysis), (712.0 - errors_top) / scores.len() as f64);
        let scale =
            format!("animation error, from 0 to {highest:.2} ms and cut off there; the figure is its mean, in ms");
        canvas.text(&scale, DVec2::new(LEFT, errors_top - 10.0), TEXT.colored(Color::INK));
        for (row, score) in scores.iter().enumerate() {
            let is_best = analysis.best().is_some_and(|best| best.strategy == score.strategy);
            let color = score.strategy.map_or(Color::AMBER, |_| if is_best { Color::GREEN } else { Color::DIM });
            let top = errors_top + height * row as f64;
            draw_errors(canvas, score, top + 5.0..top + height, highest, color);
        }
    })
}

/// Draws both captures on one scale.
pub fn draw_against(after: &Report, before: &Report) -> Image {
    Painter::default().image(Size::DEFAULT, |canvas| {
        let highest = highest_ms(&before.analysis).max(highest_ms(&after.analysis));
        let highest_error = highest_error_ms(&before.analysis).max(highest_error_ms(&after.analysis));
        let halves = [("before", before, after, "gone", 0.0), ("after", after, before, "new", 360.0)];
        for (name, report, other, change, top) in halves {
            canvas.text(name, DVec2::new(20.0, top + 30.0), TextStyle::new(26.0, Color::INK));
            for (Figure { label, value, decimals, .. }, column) in report.figures().into_iter().zip(0..) {
                let at = DVec2::new(LEFT + WIDTH * f64::from(column) / 8.0, top + 18.0);
                canvas.text(label, at, TEXT);
                canvas.text(&format!("{value:.decimals$}"), at + DVec2::Y * 22.0, TextStyle::new(20.0, Color::INK));
            }
            let label = |finding: &Finding| match other.has(finding.kind) {
                true => format!("{}   ", finding.kind.name()),
                false => format!("{} ({change})   ", finding.kind.name()),
            };
            let colors = FINDING_COLORS.into_iter().chain(std::iter::repeat(Color::DIM));
            let labels: Vec<_> = report.findings.iter().map(label).collect();
            let (style, mut x) = (TEXT.fitted(&labels.concat(), WIDTH), LEFT);
            for (label, color) in labels.iter().zip(colors) {
                canvas.text(label, DVec2::new(x, top + 68.0), style.colored(color));
                x += style.width(label);
            }
            if labels.is_empty() {
                canvas.text("no findings", DVec2::new(LEFT, top + 68.0), TEXT.colored(Color::GREEN));
            }
            draw_times(canvas, report, top + 96.0..top + 252.0, highest);
            // A better clock leaves the frame times as they were, and shows only in the errors.
            let scale = format!("animation error, from 0 to {highest_error:.2} ms");
            canvas.text(&scale, DVec2::new(LEFT + WIDTH, top + 288.0), TEXT.colored(Color::VIOLET).right());
            draw_errors(canvas, report.analysis.as_played(), top + 302.0..top + 344.0, highest_error, Color::VIOLET);
        }
    })
}

/// The top of the scale of frame times. One long stall must not flatten the rest.
fn highest_ms(&Analysis { ref capture, median, p99, .. }: &Analysis) -> f64 {
    milliseconds(capture.worst_frame().1.clamp(median * 2, (median * 6).max(p99))).max(0.01) * 1.05
}

/// The top of the scale of errors. It has room for all but the worst of the raw delta, and of the game's own clock.
fn highest_error_ms(analysis: &Analysis) -> f64 {
    (1.5 * analysis.raw_score().p99_error_ms.max(analysis.as_played().p99_error_ms)).max(0.1)
}

/// The middle of a column of the plot.
fn x_of(capture: &Capture, column: usize) -> f64 {
    LEFT + WIDTH * (column as f64 + 0.5) / capture.columns() as f64
}

fn draw_times(canvas: &mut Canvas, Report { analysis, findings }: &Report, heights: Range<f64>, highest: f64) {
    let (capture, top, bottom) = (&analysis.capture, heights.start, heights.end);
    let y_of = |time: f64| bottom - (time / highest).min(1.0) * (bottom - top);
    for (time, label) in ticks::within(0.0..=highest, 6) {
        canvas.rect(DVec2::new(LEFT, y_of(time)), DVec2::new(WIDTH, 1.0), Color::FAINT);
        canvas.text(&format!("{label} ms"), DVec2::new(LEFT - 8.0, y_of(time)), TEXT.right());
    }
    let mut draw_line = |times: &mut dyn Iterator<Item = Option<Duration>>, color| {
        let mut points: Vec<DVec2> = Vec::new();
        for (frame, time) in times.enumerate().filter_map(|(frame, time)| Some((frame, milliseconds(time?)))) {
            let point = DVec2::new(x_of(capture, capture.column_of(frame)), y_of(time));
            // Of the many frames in one column, the line keeps only the highest and the lowest.
            match &mut points[..] {
                [.., low, high] if low.x == point.x => (low.y, high.y) = (low.y.max(point.y), high.y.min(point.y)),
                _ => points.extend([point; 2]),
            }
        }
        canvas.line(points, 1.5, color);
    };
    draw_line(&mut capture.frame_times.iter().copied().map(Some), Color::CYAN);
    draw_line(&mut capture.shown.iter().map(|shown| shown.gap()), Color::AMBER.faded(0.7));

    for (finding, color) in findings.iter().zip(FINDING_COLORS) {
        for frames in finding.frames.chunk_by(|&one, &next| capture.column_of(one) == capture.column_of(next)) {
            let tip = DVec2::new(x_of(capture, capture.column_of(frames[0])), top - 3.0);
            canvas.polygon([tip, tip + DVec2::new(-4.0, -9.0), tip + DVec2::new(4.0, -9.0)], color);
        }
    }
    draw_seconds(canvas, capture, bottom);
    canvas.text("frame time", DVec2::new(LEFT, bottom + 36.0), TEXT.colored(Color::CYAN));
    let display = match analysis.basis {
        Basis::File => "display time",
        Basis::NamedGrid | Basis::FoundGrid => "display time, from the grid",
        Basis::Nothing => "no display times: the errors are estimates",
    };
    canvas.text(display, DVec2::new(LEFT + 130.0, bottom + 36.0), TEXT.colored(Color::AMBER));
}

/// Every frame is as wide as any other, so seconds are closer together where the frames are slow.
fn draw_seconds(canvas: &mut Canvas, capture: &Capture, y: f64) {
    let (first, mut free_from) = (capture.start_of(0).as_secs_f64(), 0.0);
    for (seconds, label) in ticks::within(first..=first + capture.length().as_secs_f64(), 10) {
        let Some(frame) = capture.frames().position(|(start, time)| (start + time).as_secs_f64() > seconds) else {
            break;
        };
        let (x, label) = (x_of(capture, capture.column_of(frame)), format!("{label} s"));
        let half_width = TEXT.width(&label) / 2.0;
        if x - half_width >= free_from && x + half_width <= FIELD.x {
            canvas.rect(DVec2::new(x, y), DVec2::new(1.0, 5.0), Color::DIM);
            canvas.text(&label, DVec2::new(x, y + 16.0), TEXT.centred());
            free_from = x + half_width + 10.0;
        }
    }
}

fn draw_errors(canvas: &mut Canvas, score: &Score, heights: Range<f64>, highest_ms: f64, color: Color) {
    let (floor, height, width) = (heights.end, heights.end - heights.start, WIDTH / score.worst_errors_ms.len() as f64);
    let label = format!("{} {:.3}", score.name(), score.mean_error_ms);
    canvas.text(&label, DVec2::new(LEFT - 8.0, floor - 8.0), TEXT.colored(color).right().fitted(&label, LEFT - 14.0));
    canvas.rect(DVec2::new(LEFT, floor), DVec2::new(WIDTH, 1.0), Color::FAINT);
    for (column, error) in score.worst_errors_ms.iter().enumerate() {
        let size = DVec2::new(width, -(error / highest_ms).min(1.0) * height);
        canvas.rect(DVec2::new(LEFT + width * column as f64, floor), size, color);
    }
}
