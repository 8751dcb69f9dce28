//! Course files. docs/files.md has the format.

mod built_in;
mod entries;
mod limits;
mod pieces;

pub use built_in::{BUILT_IN, CHAPTERS, Chapter, ChapterKind, JOURNEYS, built_in_place};

use super::text::read_text;
use super::toml_file::Source;
use crate::canvas::font_has;
use crate::geometry::{Polygon, Walls};
use crate::world::RaceRules;
use crate::world::race::{Advice, Course, Dock, Glass, Target};
use anyhow::Result;
use entries::{CourseFile, Order, RulesOnly, numbered};
use limits::{
    Limits, MOST_BALLS, MOST_DOCKS, MOST_GATES, MOST_TARGETS_IN_ANY_ORDER, MOST_WALL_TESTS_A_STEP, MOST_WAYPOINTS,
    MOST_WINDS,
};
use pieces::{Checked, Solids, require};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use toml::Spanned;

pub fn read(path: &Path, shape: Polygon) -> Result<Course> {
    parse(path, &read_text(path, 1)?, shape)
}

/// Where the replay that sets a course's medal times is kept.
pub fn par_path(course: &Path) -> PathBuf {
    course.with_extension("replay")
}

pub fn parse(path: &Path, text: &str, shape: Polygon) -> Result<Course> {
    let source = Source { path, text };
    let rules = read_rules(source)?;
    let file: CourseFile = source.parse()?;
    if let Some((key, span, needed)) = file.key_beyond(rules) {
        return Err(source.error(span, format!("`{key}` needs `rules = {}` at the top of the file", needed.number())));
    }

    let size = file.size.as_ref().map_or(Ok(Course::ONE_SCREEN), |size| one(source, "the size", size, pieces::size))?;
    let (limits, mut walls) = (Limits::of(rules), Vec::new());
    each(source, "wall", limits.wall_pieces, &file.walls, |points| pieces::add_wall(size, points, &mut walls, limits))?;
    let blocks =
        each(source, "block", limits.blocks, &file.blocks, |corners| pieces::block(size, corners, &mut walls, limits))?;
    let glass = Glass::new(each(source, "pane", Glass::MOST_PANES, &file.glass, |entry| pieces::pane(size, entry))?);
    let winds = each(source, "wind", MOST_WINDS, &file.winds, |entry| pieces::wind(size, entry))?;
    let solids = Solids { size, walls: Walls::new(walls), blocks, glass };
    let start = one(source, "the start", &file.start, |start| solids.clear_pose(start, &shape))?;
    let any_order = file.order.as_ref().is_some_and(|order| *order.get_ref() == Order::Any);
    let targets = read_targets(source, &file, &solids, &shape)?;
    if let Some(order) = file.order.as_ref().filter(|_| any_order && targets.len() > MOST_TARGETS_IN_ANY_ORDER) {
        return Err(source.error(
            order.span(),
            format!("in any order, a course has at most {MOST_TARGETS_IN_ANY_ORDER} gates and docks"),
        ));
    }
    let mut movers =
        each(source, "slider", limits.movers_of_a_kind, &file.sliders, |entry| pieces::slider(size, entry))?;
    movers.extend(each(source, "spinner", limits.movers_of_a_kind, &file.spinners, |entry| {
        pieces::spinner(size, entry)
    })?);

    let balls = each(source, "ball", MOST_BALLS, &file.balls, |ball| solids.ball(ball))?;
    let ball_bounds = Arc::new(if balls.is_empty() { Walls::default() } else { solids.walls.with_edges_of(size) });
    if let Some((number, ball)) =
        pieces::wedged_ball(&balls, &ball_bounds).and_then(|place| numbered(&file.balls).nth(place))
    {
        let cost = format!("the balls need over {MOST_WALL_TESTS_A_STEP} collision tests in one step");
        return Err(
            source.error(ball.span(), format!("ball {number} is wedged between walls, or among too many: {cost}"))
        );
    }

    let advice = Advice {
        line: each(source, "the line's point", MOST_WAYPOINTS, &file.line, |entry| pieces::pose(size, entry))?,
        safe_line: each(source, "the safe line's point", MOST_WAYPOINTS, &file.safe_line, |entry| {
            pieces::pose(size, entry)
        })?,
        medals: file.medals.as_ref().map(|medals| one(source, "the medals", medals, pieces::medals)).transpose()?,
        guide: Default::default(),
    };
    // Text that the font lacks would be a row of boxes.
    let file_name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let name = file.name.into_iter().chain([file_name]).find(|name| font_has(name)).unwrap_or("Your course".into());
    let hint = Some(file.hint).filter(|hint| font_has(hint)).unwrap_or_default();
    let (walls, blocks) = (Arc::new(solids.walls), solids.blocks);
    Ok(Course {
        rules,
        name,
        hint,
        size,
        shape,
        start,
        targets,
        any_order,
        walls,
        ball_bounds,
        blocks,
        glass: Arc::new(solids.glass),
        winds,
        movers,
        balls,
        advice,
        source: text.into(),
    })
}

fn read_rules(source: Source) -> Result<RaceRules> {
    let Some(entry) = source.parse::<RulesOnly>()?.rules else { return Ok(RaceRules::V1) };
    let (number, newest) = (entry.get_ref().0, RaceRules::NEWEST.number());
    let cause = match RaceRules::numbered(number as u64).filter(|_| number.fract() == 0.0) {
        Some(rules) => return Ok(rules),
        None if number > newest as f64 => {
            format!("the course has rules {number}, and this deltaship knows up to {newest}; get a newer deltaship")
        }
        None => format!("`rules` must be a whole number from 1 to {newest}"),
    };
    Err(source.error(entry.span(), cause))
}

/// The gates in order, with each dock after the gate that it names, or else after them all.
fn read_targets(source: Source, file: &CourseFile, solids: &Solids, shape: &Polygon) -> Result<Vec<Target>> {
    let gates = each(source, "gate", MOST_GATES, &file.gates, |ends| solids.gate(ends))?;
    let docks = each(source, "dock", MOST_DOCKS, &file.docks, |entry| {
        let after_gate = entry.after_gate.as_ref().map_or(gates.len() as f64, |number| number.get_ref().0);
        let is_a_gate = after_gate.fract() == 0.0 && (0.0..=gates.len() as f64).contains(&after_gate);
        require(is_a_gate, format!("needs an `after_gate` from 0 to {}, the number of gates", gates.len()))?;
        let dock =
            Dock { pose: solids.clear_pose(entry, shape)?, via: entry.via.iter().map(|point| point.0).collect() };
        Ok((after_gate as usize, Target::Dock(dock)))
    })?;
    let mut targets: Vec<_> = (1..).zip(gates.into_iter().map(Target::Gate)).chain(docks).collect();
    // The sort is stable, so a gate stays ahead of the docks that come after it.
    targets.sort_by_key(|&(gates_passed, _)| gates_passed);
    if targets.is_empty() {
        let span = file.docks.as_ref().map(Spanned::span).or(file.gates.as_ref().map(Spanned::span));
        return Err(
            source.error(span.unwrap_or_default(), "a course needs at least one dock, or with `rules = 2` one gate")
        );
    }
    Ok(targets.into_iter().map(|(_, target)| target).collect())
}

/// Checks one entry. An error gets its line and its name.
fn one<Entry, T>(
    source: Source,
    name: &str,
    entry: &Spanned<Entry>,
    check: impl FnOnce(&Entry) -> Checked<T>,
) -> Result<T> {
    check(entry.get_ref()).map_err(|cause| source.error(entry.span(), format!("{name} {cause}")))
}

/// Checks each entry of a list, which may have `most`.
fn each<Entry, T>(
    source: Source,
    name: &str,
    most: usize,
    list: &Option<Spanned<Vec<Spanned<Entry>>>>,
    mut check: impl FnMut(&Entry) -> Checked<T>,
) -> Result<Vec<T>> {
    if let Some((number, entry)) = numbered(list).nth(most) {
        return Err(source.error(entry.span(), format!("{name} {number} is too many: the most is {most}")));
    }
    numbered(list).map(|(number, entry)| one(source, &format!("{name} {number}"), entry, &mut check)).collect()
}
