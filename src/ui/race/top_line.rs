//! The top of a race's picture: the course's name, a bar with the ship and its ghosts along the way, a note and the clock.

use super::style::{ghost_color, seconds};
use crate::canvas::{Canvas, Color, Glow, Lettering, TextStyle};
use crate::files::shortened;
use crate::geometry::{Bounds, FIELD};
use crate::services::ghost::Ghost;
use crate::ui::widgets::{column, heading, label, row, space};
use crate::ui::{Palette, Picture};
use crate::world::race::{Course, Race, Target};
use glam::DVec2;
use std::ops::Range;

const BAR: Range<f64> = 390.0..790.0;
/// More tick marks than this would run together.
const MOST_TICKS: usize = 40;

/// How far along the course a ship is, from 0 to 1. Each target has an equal share.
fn progress(course: &Course, reached: usize, ship: DVec2) -> f64 {
    let leg = course.advice.guide.get().and_then(|guide| guide.legs.get(reached)).filter(|_| !course.any_order);
    let of_leg = leg.map_or(0.0, |leg| leg.nearest(ship).0 / leg.length().max(1.0));
    (reached as f64 + of_leg) / course.targets.len() as f64
}

pub fn draw(canvas: &mut Canvas, race: &Race, picture: Picture, palette: Palette, ghosts: &[Ghost]) {
    let (course, name) = (&race.course, shortened(&race.course.name, 26));
    draw_bar(canvas, race, picture, palette, ghosts);

    let gates = course.targets.iter().filter(|target| matches!(target, Target::Gate(_))).count();
    let kind = match gates {
        0 => "dock",
        _ if gates == course.targets.len() => "gate",
        _ => "target",
    };
    let plural = if course.targets.len() == 1 { "" } else { "s" };
    let count = format!("{} of {} {kind}{plural}", race.splits.len(), course.targets.len());
    let count = column(0.0, [space(), label(count, TextStyle::new(16.0, Color::DIM).centred())]);

    // A note that is too long for one line is broken after its first goal.
    let ((note, _), style) = (picture.note, TextStyle::new(18.0, picture.note.1).right());
    let note = note.splitn(if style.width(note) > 270.0 { 2 } else { 1 }, "  ").map(|line| label(line, style));
    let parts = [
        heading(name, Lettering::new(23.0, palette.accent)).width(BAR.start - 50.0),
        count.width(BAR.end - BAR.start),
        column(0.0, note).growing(),
        heading(seconds(race.time()), Lettering::new(30.0, Color::INK).right()).width(146.0),
    ];
    row(20.0, parts)
        .within(Bounds::around(DVec2::new(FIELD.x / 2.0, picture.top_line), DVec2::new(FIELD.x - 60.0, 48.0)))
        .draw(canvas);
}

fn draw_bar(canvas: &mut Canvas, race: &Race, picture: Picture, palette: Palette, ghosts: &[Ghost]) {
    let (course, accent, alpha, y) = (&race.course, palette.accent, picture.alpha, picture.top_line - 8.0);
    let at = |share: f64| DVec2::new(BAR.start + (BAR.end - BAR.start) * share, y);
    let ship = at(progress(course, race.splits.len(), race.ship.drawn(alpha).position));
    canvas.beam([at(0.0), at(1.0)], Glow::plain(3.0, palette.shade(0.45)));
    canvas.beam([at(0.0), ship], Glow::neon(3.0, accent).with_halo(6.0));
    let ticks = if course.targets.len() <= MOST_TICKS { course.targets.len() } else { 1 };
    for tick in (0..=ticks).map(|tick| at(tick as f64 / ticks as f64)) {
        canvas.beam([tick - DVec2::Y * 6.0, tick + DVec2::Y * 6.0], Glow::plain(1.4, accent));
    }

    // A ghost is a diamond, and the ship a disc.
    let steps = race.steps_drawn(alpha);
    for ghost in ghosts.iter().filter(|_| race.is_running()) {
        let share = ghost
            .pose_after(steps)
            .map_or(1.0, |pose| progress(course, ghost.targets_reached_after(steps), pose.position));
        let corners = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|corner| at(share) + corner * 7.0);
        canvas.tint_and_edge(corners, ghost_color(ghost), Glow::plain(1.0, ghost_color(ghost)));
    }
    canvas.beam_dot(ship, Glow::plain(13.0, Color::INK));
}
