//! The picture of a comparison: frame and display times above, and each clock's error below.

use super::analysis::{Analysis, Basis, Outcome};
use super::findings::Finding;
use super::report::{Figure, Report};
use super::ticks;
use crate::canvas::{Canvas, Color, Image, Painter, Size, TextStyle};
use crate::frame::{hud, milliseconds};
use crate::geometry::FIELD;
use crate::time::Strategy;
use glam::DVec2;
use std::ops::Range;
use std::time::Duration;

const LEFT: f64 = 150.0;
const WIDTH: f64 = 1100.0;
const TEXT: TextStyle = TextStyle::new(15.0, Color::DIM);
/// Only so many findings are written out and marked.
const FINDING_COLORS: [Color; 4] = [Color::RED, Color::VIOLET, Color::GREEN, Color::INK];

pub fn draw(report: &Report) -> Image {
    Painter::default().image(Size::DEFAULT, |canvas| {
        draw_line(canvas, &report.summary(), 20.0, Color::INK);
        let mut y = 44.0;
        for (finding, color) in report.findings.iter().zip(FINDING_COLORS) {
            for text in hud::wrap(&format!("{}: {}", finding.kind.name(), finding.text)) {
                draw_line(canvas, &text, y, color);
                y += 18.0;
            }
        }
        draw_times(canvas, report, y + 24.0..420.0, highest_ms(&report.analysis));
        draw_errors(canvas, &report.analysis);
    })
}

/// Both captures on one scale.
pub fn draw_against(after: &Report, before: &Report) -> Image {
    Painter::default().image(Size::DEFAULT, |canvas| {
        let highest = highest_ms(&before.analysis).max(highest_ms(&after.analysis));
        let highest_error = highest_error_ms(&before.analysis).max(highest_error_ms(&after.analysis));
        let halves = [("before", before, after, "gone", 0.0), ("after", after, before, "new", 360.0)];
        for (name, report, other, change, top) in halves {
            canvas.text(name, DVec2::new(20.0, top + 30.0), TextStyle::new(26.0, Color::INK));
            for (Figure { label, value, decimals, .. }, column) in report.figures().into_iter().zip(0..) {
                let x = LEFT + WIDTH * f64::from(column) / 8.0;
                canvas.text(label, DVec2::new(x, top + 18.0), TEXT);
                canvas.text(
                    &format!("{value:.decimals$}"),
                    DVec2::new(x, top + 40.0),
                    TextStyle::new(20.0, Color::INK),
                );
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
            // A better clock leaves the frame times as they were, and shows only here.
            if let Some(played) = report.analysis.outcome_as_played() {
                let scale = format!("animation error, from 0 to {highest_error:.2} ms");
                canvas.text(&scale, DVec2::new(LEFT + WIDTH, top + 288.0), TEXT.colored(Color::VIOLET).right());
                let heights = top + 302.0..top + 344.0;
                draw_error_lane(canvas, &report.analysis, played, heights, highest_error, Color::VIOLET);
            }
        }
    })
}

fn draw_line(canvas: &mut Canvas, text: &str, y: f64, color: Color) {
    canvas.text(text, DVec2::new(20.0, y), TEXT.colored(color).fitted(text, 1240.0));
}

/// One long stall must not flatten the rest.
fn highest_ms(analysis: &Analysis) -> f64 {
    let highest = analysis.worst_frame().1.clamp(analysis.median * 2, (analysis.median * 6).max(analysis.p99));
    milliseconds(highest).max(0.01) * 1.05
}

fn x_of(analysis: &Analysis, stretch: usize) -> f64 {
    LEFT + WIDTH * stretch as f64 / analysis.stretches() as f64
}

fn draw_times(canvas: &mut Canvas, Report { analysis, findings }: &Report, heights: Range<f64>, highest: f64) {
    let (capture, top, bottom) = (&analysis.capture, heights.start, heights.end);
    let y_of = |time: f64| bottom - (time / highest).min(1.0) * (bottom - top);
    for tick in ticks::within(0.0..=highest, 6) {
        let y = y_of(tick.value);
        canvas.rect(DVec2::new(LEFT, y), DVec2::new(WIDTH, 1.0), Color::FAINT);
        canvas.text(&format!("{} ms", tick.label), DVec2::new(LEFT - 8.0, y), TEXT.right());
    }

    let mut series = |times: &mut dyn Iterator<Item = Option<Duration>>, color| {
        let mut ranges = vec![None::<(f64, f64)>; analysis.stretches()];
        for (frame, time) in times.enumerate().filter_map(|(frame, time)| Some((frame, milliseconds(time?)))) {
            let range = ranges[analysis.stretch_of(frame)].get_or_insert((time, time));
            *range = (range.0.min(time), range.1.max(time));
        }
        // Each stretch is crossed from its end that is nearer to the last one's.
        let mut points: Vec<DVec2> = Vec::new();
        for (stretch, (low, high)) in
            ranges.iter().enumerate().filter_map(|(stretch, range)| Some((stretch, (*range)?)))
        {
            let x = x_of(analysis, stretch).midpoint(x_of(analysis, stretch + 1));
            let mut ends = [low, high].map(|time| DVec2::new(x, y_of(time)));
            if points.last().is_some_and(|last| last.y < ends[0].y.midpoint(ends[1].y)) {
                ends.reverse();
            }
            points.extend(&ends[..if low == high { 1 } else { 2 }]);
        }
        canvas.line(points, 1.5, color);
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
    draw_seconds(canvas, analysis, bottom);
    canvas.text("frame time", DVec2::new(LEFT, bottom + 36.0), TEXT.colored(Color::CYAN));
    let display = match analysis.basis {
        Basis::File => "display time",
        Basis::NamedGrid | Basis::FoundGrid => "display time, from the grid",
        Basis::Nothing => "no display times: the errors are estimates",
    };
    canvas.text(display, DVec2::new(LEFT + 130.0, bottom + 36.0), TEXT.colored(Color::AMBER));
}

/// Every frame is as wide as any other, so seconds are closer together where the frames are slow.
fn draw_seconds(canvas: &mut Canvas, analysis: &Analysis, y: f64) {
    let capture = &analysis.capture;
    let first = capture.frames().next().map_or(0.0, |(start, _)| start.as_secs_f64());
    let mut ends = capture.frames().map(|(start, time)| (start + time).as_secs_f64()).enumerate().peekable();
    let mut free_from = 0.0;
    for tick in ticks::within(first..=first + capture.length().as_secs_f64(), 10) {
        while ends.next_if(|&(_, end)| end <= tick.value).is_some() {}
        let Some(&(frame, _)) = ends.peek() else { break };
        let (x, label) = (x_of(analysis, analysis.stretch_of(frame)), format!("{} s", tick.label));
        let half_width = TEXT.width(&label) / 2.0;
        if x - half_width >= free_from && x + half_width <= FIELD.x {
            canvas.rect(DVec2::new(x, y), DVec2::new(1.0, 5.0), Color::DIM);
            canvas.text(&label, DVec2::new(x, y + 16.0), TEXT.centred());
            free_from = x + half_width + 10.0;
        }
    }
}

/// Room for all but the worst errors of the raw delta, and of the game's own clock.
fn highest_error_ms(analysis: &Analysis) -> f64 {
    let scores = [analysis.score_of(Strategy::Delta), analysis.own_score()].into_iter().flatten();
    scores.map(|score| 1.5 * score.p99_error_ms).fold(0.1, f64::max)
}

fn draw_errors(canvas: &mut Canvas, analysis: &Analysis) {
    const TOP: f64 = 492.0;
    let highest = highest_error_ms(analysis);
    canvas.text(
        &format!("animation error, from 0 to {highest:.2} ms and cut off there; the figure is its mean, in ms"),
        DVec2::new(LEFT, TOP - 10.0),
        TEXT.colored(Color::INK),
    );
    let height = 220.0 / analysis.outcomes.len() as f64;
    for (outcome, row) in analysis.outcomes.iter().zip(0..) {
        let color = if outcome.strategy.is_none() {
            Color::AMBER
        } else if analysis.best() == outcome.strategy {
            Color::GREEN
        } else {
            Color::DIM
        };
        let top = TOP + height * f64::from(row);
        draw_error_lane(canvas, analysis, outcome, top + 5.0..top + height, highest, color);
    }
}

fn draw_error_lane(
    canvas: &mut Canvas,
    analysis: &Analysis,
    outcome: &Outcome,
    heights: Range<f64>,
    highest_ms: f64,
    color: Color,
) {
    let (floor, height) = (heights.end, heights.end - heights.start);
    let label = format!("{} {:.3}", outcome.name(), outcome.score.mean_error_ms);
    canvas.text(&label, DVec2::new(LEFT - 8.0, floor - 8.0), TEXT.colored(color).right().fitted(&label, LEFT - 14.0));
    canvas.rect(DVec2::new(LEFT, floor), DVec2::new(WIDTH, 1.0), Color::FAINT);
    for (stretch, error) in outcome.worst_errors_ms.iter().enumerate() {
        let size = DVec2::new(WIDTH / analysis.stretches() as f64, -(error / highest_ms).min(1.0) * height);
        canvas.rect(DVec2::new(x_of(analysis, stretch), floor), size, color);
    }
}
