//! The list of courses, the splits and the result.

use super::field::{CLOCK, seconds};
use super::{Finish, NEXT_COURSE};
use crate::canvas::{Canvas, Color, TextStyle};
use crate::files::shortened;
use crate::frame::{Keymap, hud};
use crate::geometry::{CENTRE, FIELD};
use crate::scenes::Shared;
use crate::scenes::fair_play::Practice;
use crate::scenes::helm;
use crate::scenes::viewer::WATCH;
use crate::world::FinishedRun;
use crate::world::fit::Fit;
use crate::world::race::{Medal, Race};
use glam::DVec2;
use std::cmp::Ordering;
use std::time::Duration;

const SMALL: TextStyle = TextStyle::new(17.0, Color::DIM).centred();

fn medal_color(medal: Medal) -> Color {
    match medal {
        Medal::Gold => Color::rgb(255, 208, 72),
        Medal::Silver => Color::rgb(208, 218, 232),
        Medal::Bronze => Color::rgb(222, 142, 88),
    }
}

/// Every course with its medal and best time, and the hint for the current one.
pub fn draw_courses(canvas: &mut Canvas, shared: &Shared, with_hint: bool) {
    let courses = shared.courses.borrow();
    let pitch = (FIELD.x - 20.0) / courses.entries.len() as f64;
    for (index, track) in courses.entries.iter().enumerate() {
        let (corner, size) = (DVec2::new(14.0 + pitch * index as f64, 78.0), DVec2::new(pitch - 8.0, 54.0));
        let (current, middle) = (index == courses.current, corner.x + size.x / 2.0);
        canvas.panel(corner, size, if current { Color::CYAN } else { Color::FAINT });
        let name = if current { format!("▸ {}", short(&track.course.name)) } else { short(&track.course.name) };
        let style = TextStyle::new(19.0, if current { Color::CYAN } else { Color::INK }).centred();
        canvas.text(&name, DVec2::new(middle, corner.y + 17.0), style.fitted(&name, size.x - 12.0));
        let (best, color) = match shared.records.best(&track.contest).map(|best| {
            (
                seconds(best.result.time),
                shared.records.par(track).and_then(|par| Medal::for_time(best.result.time, par.result.time)),
            )
        }) {
            Some((time, Some(medal))) => (format!("{} {time}", medal.name()), medal_color(medal)),
            Some((time, None)) => (time, Color::DIM),
            None => ("no time yet".into(), Color::DIM),
        };
        canvas.text(&best, DVec2::new(middle, corner.y + 39.0), SMALL.colored(color).fitted(&best, size.x - 12.0));
    }
    if with_hint {
        let hint = &courses.current().course.hint;
        let lines = hud::wrap(if hint.is_empty() { "Fly into the green dock, and twist to fit it." } else { hint });
        for (line, row) in lines.iter().zip(0..) {
            hud::draw_label(canvas, line, 156.0 + 34.0 * f64::from(row), Color::INK, 1.0);
        }
    }
}

/// A course's name, cut to what a card has room for.
pub fn short(name: &str) -> String {
    shortened(name, 20)
}

/// How far `time` is behind or ahead of `rival`, and the colour for that.
fn difference(time: Duration, rival: Duration) -> (String, Color) {
    let (sign, color) = match time.cmp(&rival) {
        Ordering::Less => ('−', Color::GREEN),
        Ordering::Equal => ('±', Color::INK),
        Ordering::Greater => ('+', Color::RED),
    };
    (format!("{sign}{}", seconds(time.abs_diff(rival))), color)
}

/// The last dock's split against the ghost, while the race runs.
fn split(race: &Race, ghost: Option<&FinishedRun>) -> Option<(String, Color)> {
    let dock = race.splits.len().checked_sub(1).filter(|_| race.is_running())?;
    Some(difference(race.splits[dock], *ghost?.result.splits.get(dock)?))
}

/// It stays at the dock for a moment.
pub fn draw_split_at_dock(canvas: &mut Canvas, race: &Race, ghost: Option<&FinishedRun>) {
    if let Some(((text, color), &docked)) = split(race, ghost).zip(race.splits.last()) {
        let fresh = color.faded(3.0 - 2.5 * (race.time() - docked).as_secs_f64());
        let above = race.course.shape.reach(race.last_dock()) + Fit::DOCK.distance + 14.0;
        canvas.text(&text, race.last_dock().position - DVec2::Y * above, TextStyle::new(22.0, fresh).centred());
    }
}

pub fn draw_split_under_clock(canvas: &mut Canvas, race: &Race, ghost: Option<&FinishedRun>) {
    if let Some((text, color)) = split(race, ghost) {
        canvas.text(&text, CLOCK + DVec2::Y * 32.0, TextStyle::new(22.0, color).right());
    }
}

pub fn draw_finish(
    canvas: &mut Canvas,
    race: &Race,
    finish: &Finish,
    practice: Option<Practice>,
    par: Option<Duration>,
    keymap: &Keymap,
) {
    let size = DVec2::new(660.0, 330.0);
    let corner = CENTRE - size / 2.0 + DVec2::Y * 20.0;
    let line = |y: f64| DVec2::new(CENTRE.x, corner.y + y);
    canvas.panel(corner, size, Color::DIM);
    canvas.text(&seconds(race.time()), line(56.0), TextStyle::new(60.0, Color::INK).centred());

    let (verdict, color) = match (practice, par.and_then(|par| Medal::for_time(race.time(), par)), par) {
        (Some(practice), ..) => (format!("Practice: {}", practice.cause()), Color::DIM),
        (_, Some(medal), _) => (format!("● {} medal ●", medal.name()), medal_color(medal)),
        (_, None, Some(_)) => ("No medal this time".into(), Color::DIM),
        (_, None, None) => ("Finished".to_owned(), Color::INK),
    };
    canvas.text(&verdict, line(122.0), TextStyle::new(28.0, color).centred());

    let crashes = format!("{} crash{}", race.crashes, if race.crashes == 1 { "" } else { "es" });
    let (standing, color) = match finish.best_before {
        _ if practice.is_some() => (crashes, Color::DIM),
        None => (format!("Your first time here, with {crashes}"), Color::GREEN),
        Some(best) => {
            let (gap, color) = difference(race.time(), best);
            (
                format!(
                    "{} {gap}, with {crashes}",
                    if race.time() < best { "New best:" } else { "Against your best:" }
                ),
                color,
            )
        }
    };
    canvas.text(&standing, line(170.0), TextStyle::new(20.0, color).centred());

    for (medal, place) in Medal::ALL.into_iter().zip([-1.0, 0.0, 1.0]) {
        if let Some(par) = par {
            let limit = format!("{} {} s", medal.name(), medal.limit(par).as_secs());
            canvas.text(&limit, line(218.0) + DVec2::X * place * 170.0, SMALL.colored(medal_color(medal)));
        }
    }
    canvas.rect(line(254.0) - DVec2::X * 300.0, DVec2::new(600.0, 1.0), Color::FAINT);
    let choices = [(helm::RESET, "retry"), (WATCH, "watch the run"), (NEXT_COURSE, "next course")];
    hud::draw_key_row(
        canvas,
        &choices.map(|(action, word)| (keymap.label(&[action]), word)),
        line(292.0),
        size.x - 30.0,
    );
}
