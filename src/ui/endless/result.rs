//! The result of a run: the score against the best, how each wall went, and the last crash.

use crate::canvas::{Canvas, Color, Glow, Lettering, TextStyle};
use crate::geometry::Pose;
use crate::ui::look::{self, minutes_and_seconds, with_commas};
use crate::ui::widgets::{column, heading, label};
use crate::ui::{hints, ship};
use crate::world::endless::{Endless, Grade, HoleKind, Passage};
use crate::world::fit::Fit;
use crate::world::keys_needed::Axis;
use glam::DVec2;

const LEFT: f64 = 140.0;
const TEXT: TextStyle = TextStyle::new(20.0, Color::INK);

/// The scores to beat, as they were before the run.
#[derive(Clone, Copy, Default)]
pub struct Bests {
    pub of_seed: Option<u64>,
    pub overall: Option<u64>,
}

impl Bests {
    pub fn to_beat(self) -> Option<u64> {
        self.of_seed.or(self.overall)
    }
}

pub fn draw(
    canvas: &mut Canvas,
    endless: &Endless,
    passages: &[Passage],
    seed: &str,
    bests: Bests,
    why_no_record: Option<String>,
) {
    let (verdict, color) = verdict(endless.score, bests, why_no_record);
    draw_walls(canvas, passages);
    if let Some(&crash) = passages.last() {
        draw_crash(canvas, endless, crash);
    }

    let best = |name: &str, best: Option<u64>| best.map(|best| format!("{name} {}", with_commas(best)));
    let standing: Vec<_> =
        [best("best on this seed", bests.of_seed), best("on any", bests.overall)].into_iter().flatten().collect();
    let reached = format!("stage {} in {}, {seed}", endless.wall.stage().0 + 1, minutes_and_seconds(endless.time()));
    let lines = [
        heading(verdict, Lettering::new(22.0, color)),
        heading(with_commas(endless.score), Lettering::new(78.0, Color::INK)),
        label(reached, TEXT),
        label(standing.join(", "), TEXT.colored(Color::DIM)),
    ];
    column(6.0, lines).width(640.0).centred_at(DVec2::new(LEFT + 320.0, 224.0)).draw(canvas);
}

fn verdict(score: u64, bests: Bests, why_no_record: Option<String>) -> (String, Color) {
    match (why_no_record, bests.of_seed, bests.overall) {
        (Some(reason), ..) => (reason, Color::DIM),
        (_, _, None) => ("your first score".into(), Color::GREEN),
        (_, _, Some(best)) if score > best => (format!("your best ever! +{}", with_commas(score - best)), Color::AMBER),
        (_, Some(best), _) if score > best => {
            (format!("best on this seed! +{}", with_commas(score - best)), Color::GREEN)
        }
        (_, Some(best), _) | (_, None, Some(best)) => {
            (format!("{} short of your best", with_commas(best - score)), Color::DIM)
        }
    }
}

/// One mark for each wall, in rows, and a key to the marks with their counts.
fn draw_walls(canvas: &mut Canvas, passages: &[Passage]) {
    const AREA: DVec2 = DVec2::new(620.0, 112.0);
    // The marks shrink until they all fit. Of a very long run, only the end is shown.
    let shown = &passages[passages.len().saturating_sub(640)..];
    let pitch = (AREA.x * AREA.y / (shown.len() as f64 * 1.15)).sqrt().clamp(10.0, 31.0);
    let columns = (AREA.x / pitch) as usize;
    for (index, passage) in shown.iter().enumerate() {
        let cell = DVec2::new((index % columns) as f64, (index / columns) as f64) + 0.5;
        let color = if passage.kind == HoleKind::Hard { Color::AMBER } else { Color::GREEN };
        draw_mark(canvas, passage.grade, DVec2::new(LEFT, 392.0) + cell * pitch, 0.33 * pitch, color);
    }
    let mut at = DVec2::new(LEFT + 10.0, 368.0);
    let count = |test: &dyn Fn(&Passage) -> bool| passages.iter().filter(|passage| test(passage)).count();
    for (grade, name) in [(Some(Grade::Perfect), "perfect"), (Some(Grade::Good), "good"), (None, "crashed")] {
        let text = format!("{} {name}", count(&|passage| passage.grade == grade));
        draw_mark(canvas, grade, at, 7.0, Color::GREEN);
        canvas.text(&text, at + DVec2::X * 18.0, TextStyle::new(17.0, Color::INK));
        at.x += TextStyle::new(17.0, Color::INK).width(&text) + 42.0;
    }
    let hard = count(&|passage| passage.grade.is_some() && passage.kind == HoleKind::Hard);
    let called = count(&|passage| passage.grade.is_some() && passage.beats_saved > 0);
    canvas.text(&format!("{hard} spiked  {called} sped up"), at - DVec2::X * 8.0, TextStyle::new(17.0, Color::AMBER));
}

/// A disc for perfect, a ring for good and a cross for a crash.
fn draw_mark(canvas: &mut Canvas, grade: Option<Grade>, centre: DVec2, radius: f64, color: Color) {
    match grade {
        Some(Grade::Perfect) => canvas.beam_dot(centre, Glow::plain(2.0 * radius, color).with_halo(radius / 2.0)),
        Some(Grade::Good) => canvas.beam_arc(centre, radius - 1.0, 0.0..1.0, Glow::plain(1.6, color.faded(0.85))),
        None => look::draw_cross(canvas, centre, 0.8 * radius, Glow::neon(2.6, Color::RED).with_halo(5.0)),
    }
}

/// The ship over the hole that it missed, at a size that shows both.
fn draw_crash(canvas: &mut Canvas, endless: &Endless, crash: Passage) {
    const MIDDLE: DVec2 = DVec2::new(975.0, 305.0);
    const ROOM: f64 = 140.0;
    let between = crash.ship.position.midpoint(crash.hole.position);
    let corners = endless.shape.at(crash.ship).chain(endless.shape.at(crash.hole));
    let zoom = (ROOM / corners.map(|corner| (corner - between).abs().max_element()).fold(1.0, f64::max)).min(2.5);
    let placed =
        |pose: Pose| Pose { position: MIDDLE + (pose.position - between) * zoom, scale: pose.scale * zoom, ..pose };
    ship::draw(canvas, &endless.shape, placed(crash.ship));
    ship::draw_target(canvas, &endless.shape, placed(crash.hole), Color::GREEN, 0.0);
    canvas.lettering("THE LAST CRASH", DVec2::new(MIDDLE.x, 130.0), Lettering::new(16.0, Color::DIM).centred());

    let fit = Fit::of(&endless.shape, crash.ship, crash.hole);
    let mistakes = hints::mistakes(fit, Grade::Good.allowance(), crash.ship, crash.hole);
    let mut lines: Vec<_> = mistakes.iter().map(|&(axis, sign)| describe(axis, sign, crash, fit)).collect();
    lines.dedup();
    for (line, row) in lines.iter().zip([0.0, 1.0]) {
        canvas.text(line, DVec2::new(MIDDLE.x, 484.0 + 28.0 * row), TEXT.centred());
    }
}

fn describe(axis: Axis, sign: f64, crash: Passage, fit: Fit) -> String {
    match axis {
        Axis::X | Axis::Y => {
            format!("{:.0} units off centre", fit.distance.ceil())
        }
        Axis::Turn => format!("turned {:.0}° off", crash.ship.turn_to(crash.hole).abs()),
        Axis::Size => if sign > 0.0 { "too small" } else { "too large" }.into(),
        Axis::LeanX => format!("leaned {:.0}° off", (crash.hole.skew_x - crash.ship.skew_x).abs()),
        Axis::LeanY => format!("tilted {:.0}° off", (crash.hole.skew_y - crash.ship.skew_y).abs()),
    }
}
