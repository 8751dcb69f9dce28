//! The result of a race: the time, the medal, and where time was won and lost.

use super::style::{difference, medal_color, seconds};
use crate::canvas::{Canvas, Color, Glow, Lettering, TextStyle};
use crate::geometry::Bounds;
use crate::services::ghost::{Ghost, GhostKind};
use crate::services::records::Award;
use crate::ui::look::{box_corners, draw_assisted_ring, star_corners};
use crate::ui::widgets::{column, heading, label, picture, row, space};
use crate::world::legs_of;
use crate::world::race::{Medal, MedalTimes, Race, as_shown};
use glam::DVec2;
use std::time::Duration;

const LEFT: f64 = 140.0;
const RIGHT: f64 = 1140.0;
const SUMMARY: Bounds = Bounds { low: DVec2::new(LEFT, 110.0), high: DVec2::new(RIGHT, 292.0) };
const SMALL: TextStyle = TextStyle::new(17.0, Color::DIM);

pub struct Standing<'a> {
    pub why_no_record: Option<String>,
    pub medals: MedalTimes,
    /// This run has set the medal times, on a course of the player's own.
    pub has_set_medals: bool,
    /// The best run and the rival, as they were before this run.
    pub best_before: Option<&'a Ghost>,
    pub rival_before: Option<&'a Ghost>,
    pub sum_of_best_legs: Option<Duration>,
}

pub fn draw(canvas: &mut Canvas, race: &Race, standing: &Standing) {
    let (time, medal) = (race.time(), standing.medals.earned_by(race.time()));
    let (verdict, color) = match (&standing.why_no_record, medal) {
        (Some(reason), _) => (reason.clone(), Color::DIM),
        (None, _) if standing.has_set_medals => ("your time sets the medals".into(), medal_color(Medal::Ace)),
        (None, Some(medal)) => (format!("{} medal", medal.name()), medal_color(medal)),
        (None, None) if standing.medals.0.is_empty() => ("finished".into(), Color::INK),
        (None, None) => ("no medal this time".into(), Color::DIM),
    };
    let crashes = (format!("{} crash{}", race.crashes, if race.crashes == 1 { "" } else { "es" }), Color::DIM);
    let against = |ghost: &Ghost| {
        let (gap, color) = difference(time, ghost.time);
        (format!("{gap} against {}", ghost.label), color)
    };
    let friend = standing.rival_before.filter(|rival| matches!(rival.kind, GhostKind::Friend));
    let best = standing.best_before.map_or(time, |best| best.time.min(time));
    let next_medal = standing.medals.next_after(Some(best)).map(|(medal, limit)| {
        (format!("{} s from {}", seconds(as_shown(time).saturating_sub(limit)), medal.name()), medal_color(medal))
    });
    let notes =
        next_medal.into_iter().chain(standing.best_before.into_iter().chain(friend).map(against)).chain([crashes]);
    let notes = row(26.0, notes.map(|(note, color)| label(note, TextStyle::new(19.0, color))).chain([space()]));
    let [verdict, clock] = [(verdict, 24.0, color), (seconds(time), 72.0, Color::INK)]
        .map(|(words, height, color)| heading(words, Lettering::new(height, color)));
    let limits = standing.medals.0.iter().map(|&(medal, limit)| {
        let earned = standing.why_no_record.is_none() && time <= limit;
        let style = TextStyle::new(20.0, medal_color(medal).faded(if earned { 1.0 } else { 0.7 }));
        let star = picture(move |canvas, area| draw_medal(canvas, medal, area.centre(), 12.0, earned)).width(24.0);
        row(16.0, [star, label(medal.name(), style).growing(), label(seconds(limit), style)])
    });
    let sides = [column(4.0, [verdict, clock, notes]).growing(), column(12.0, limits.chain([space()])).width(232.0)];
    row(20.0, sides).within(SUMMARY).draw(canvas);
    if let Some(sum) = standing.sum_of_best_legs {
        let words = format!("your best splits add up to {}", seconds(sum));
        canvas.text(&words, DVec2::new(RIGHT, 324.0), SMALL.colored(Color::INK).right());
    }
    draw_legs(canvas, race, standing.best_before.or(standing.rival_before));
}

pub fn draw_award(canvas: &mut Canvas, award: Award, centre: DVec2, radius: f64) {
    draw_medal(canvas, award.medal, centre, if award.is_assisted { 0.85 * radius } else { radius }, true);
    if award.is_assisted {
        draw_assisted_ring(canvas, centre, 1.12 * radius);
    }
}

/// A star, with more points for a better medal. One that is not earned is hollow.
fn draw_medal(canvas: &mut Canvas, medal: Medal, centre: DVec2, radius: f64, earned: bool) {
    let points = match medal {
        Medal::Ace => 8,
        Medal::Gold => 5,
        Medal::Silver => 4,
        Medal::Bronze => 3,
    };
    let color = medal_color(medal);
    let edge = if earned { Glow::plain(1.5, color).with_halo(8.0) } else { Glow::plain(1.2, color.faded(0.6)) };
    canvas.tint_and_edge(star_corners(centre, points, [radius, radius / 2.0]), color.faded(f64::from(earned)), edge);
}

/// A bar for each leg: up where it was quicker than the ghost's, and down where it was slower.
/// With no ghost, the bars are the legs' own times.
fn draw_legs(canvas: &mut Canvas, race: &Race, ghost: Option<&Ghost>) {
    const BASELINE: f64 = 442.0;
    const TALLEST: f64 = 66.0;
    /// More bars than this would be too thin to see, so neighbouring legs then share one.
    const MOST_BARS: usize = 60;
    let theirs = ghost
        .map_or_else(|| vec![Duration::ZERO; race.splits.len()], |ghost| legs_of(&ghost.splits().collect::<Vec<_>>()));
    let legs: Vec<_> = legs_of(&race.splits).into_iter().zip(theirs).collect();
    let sum = |legs: &[(Duration, Duration)]| {
        (legs.iter().map(|leg| leg.0).sum::<Duration>(), legs.iter().map(|leg| leg.1).sum())
    };
    let bars: Vec<_> = legs.chunks(legs.len().div_ceil(MOST_BARS).max(1)).map(sum).collect();
    let largest =
        bars.iter().map(|&(mine, theirs)| mine.abs_diff(theirs)).fold(Duration::from_millis(200), Duration::max);
    let pitch = (RIGHT - LEFT) / bars.len() as f64;

    for (&(mine, theirs), index) in bars.iter().zip(0..) {
        let (text, color) = if ghost.is_some() { difference(mine, theirs) } else { (seconds(mine), Color::CYAN) };
        let down = if ghost.is_some() && mine > theirs { 1.0 } else { -1.0 };
        let height = 2.0 + TALLEST * mine.abs_diff(theirs).div_duration_f64(largest);
        let foot = DVec2::new(LEFT + pitch * (f64::from(index) + 0.5), BASELINE);
        let corners =
            box_corners(foot + DVec2::Y * down * height / 2.0, DVec2::new((0.6 * pitch).min(46.0), height), 0.0);
        canvas.tint_and_edge(corners, color.faded(0.45), Glow::plain(1.2, color).with_halo(4.0));
        if pitch > 44.0 {
            let style = TextStyle::new(15.0, color).centred().fitted(&text, pitch - 4.0);
            canvas.text(&text, foot + DVec2::Y * down * (height + 16.0), style);
        }
    }
    canvas.beam([LEFT, RIGHT].map(|x| DVec2::new(x, BASELINE)), Glow::plain(1.0, Color::DIM));
    let title = ghost.map_or("splits".into(), |ghost| format!("splits against {}: won above, lost below", ghost.label));
    canvas.text(&title, DVec2::new(LEFT, 324.0), SMALL);
}
