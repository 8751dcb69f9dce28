//! Course files. docs/files.md has the format.

mod built_in;
mod checker;
pub mod draft;
mod entries;
mod kinds;
pub mod limits;
pub mod par;
mod pieces;

pub use built_in::{BUILT_IN, BuiltIn, CHAPTERS, CIRCUITS, Chapter, JOURNEYS, built_in_index};
pub use checker::Mistake;
pub use kinds::{PieceId, PieceKind, Property};

use super::text::read_text;
use super::toml_file::Source;
use crate::canvas::font_has;
use crate::geometry::{Polygon, Pose, Walls};
use crate::world::RaceRules;
use crate::world::race::{Advice, Course, Dock, Glass, Target};
use anyhow::Result;
use checker::Checker;
use entries::{CourseFile, Order, RulesOnly, numbered};
use limits::{
    Limits, MOST_BALLS, MOST_DOCKS, MOST_GATES, MOST_TARGETS_IN_ANY_ORDER, MOST_WALL_TESTS_A_STEP, MOST_WAYPOINTS,
    MOST_WINDS,
};
use pieces::{Solids, require};
use std::path::Path;
use std::sync::Arc;
use toml::Spanned;

/// The most that a course's file may hold.
pub const MOST_MEGABYTES: u64 = 1;

pub fn read(path: &Path, shape: Polygon) -> Result<Course> {
    parse(path, &read_text(path, MOST_MEGABYTES)?, shape)
}

pub fn parse(path: &Path, text: &str, shape: Polygon) -> Result<Course> {
    let (course, mistakes) = check(path, text, shape)?;
    mistakes.first().map_or(Ok(course), |mistake| Err(mistake.error_in(path, text)))
}

/// The course without its wrong pieces, and what is wrong with each. It can be raced only if nothing is.
/// An error means that the text is not even shaped like a course.
pub fn check(path: &Path, text: &str, shape: Polygon) -> Result<(Course, Vec<Mistake>)> {
    use PieceKind::*;
    let source = Source { path, text };
    let rules = read_rules(source)?;
    let file: CourseFile = source.parse()?;
    if let Some((key, span, needed)) = file.key_beyond(rules) {
        return Err(source.error(span, format!("`{key}` needs `rules = {}` at the top of the file", needed.number())));
    }

    let mut checker = Checker::default();
    let size = file.size.as_ref().and_then(|size| checker.one("the size", size, pieces::size));
    let (size, limits, mut walls) = (size.unwrap_or(Course::ONE_SCREEN), Limits::of(rules), Vec::new());
    checker.pieces(Wall, limits.wall_pieces, &file.walls, |points| pieces::add_wall(size, points, &mut walls, limits));
    let blocks =
        checker.pieces(Block, limits.blocks, &file.blocks, |corners| pieces::block(size, corners, &mut walls, limits));
    let glass = Glass::new(checker.pieces(Pane, Glass::MOST_PANES, &file.glass, |entry| pieces::pane(size, entry)));
    let winds = checker.pieces(Wind, MOST_WINDS, &file.winds, |entry| pieces::wind(size, entry));
    let solids = Solids { size, walls: Walls::new(walls), blocks, glass };
    let start = checker.piece(PieceId::START, &file.start, |start| solids.clear_pose(start, &shape));
    let start = start.unwrap_or(Pose::at(file.start.get_ref().at.0));
    let any_order = file.order.as_ref().is_some_and(|order| *order.get_ref() == Order::Any);
    let targets = read_targets(&mut checker, &file, &solids, &shape);
    if let Some(order) = file.order.as_ref().filter(|_| any_order && targets.len() > MOST_TARGETS_IN_ANY_ORDER) {
        let words = format!("in any order, a course has at most {MOST_TARGETS_IN_ANY_ORDER} gates and docks");
        checker.add(None, order.span(), words);
    }
    let mut movers =
        checker.pieces(Slider, limits.movers_of_a_kind, &file.sliders, |entry| pieces::slider(size, entry));
    movers
        .extend(checker.pieces(Spinner, limits.movers_of_a_kind, &file.spinners, |entry| pieces::spinner(size, entry)));

    let balls = checker.pieces(Ball, MOST_BALLS, &file.balls, |ball| solids.ball(ball));
    let ball_bounds = Arc::new(if balls.is_empty() { Walls::default() } else { solids.walls.with_edges_of(size) });
    if checker.mistakes.is_empty()
        && let Some(index) = pieces::wedged_ball(&balls, &ball_bounds)
        && let Some((number, ball)) = numbered(&file.balls).nth(index)
    {
        let cost = format!("the balls need over {MOST_WALL_TESTS_A_STEP} collision tests in one step");
        let words = format!("ball {number} is wedged between walls, or among too many: {cost}");
        checker.add(Some(PieceId { kind: Ball, index }), ball.span(), words);
    }

    let advice = Advice {
        line: checker.each("the line's point", MOST_WAYPOINTS, &file.line, |entry| pieces::pose(size, entry)),
        safe_line: checker
            .each("the safe line's point", MOST_WAYPOINTS, &file.safe_line, |entry| pieces::pose(size, entry)),
        medals: file.medals.as_ref().and_then(|medals| checker.one("the medals", medals, pieces::medals)),
        guide: Default::default(),
    };
    // Text that the font lacks would be a row of boxes.
    let file_name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let name = file.name.into_iter().chain([file_name]).find(|name| font_has(name)).unwrap_or("Your course".into());
    let hint = Some(file.hint).filter(|hint| font_has(hint)).unwrap_or_default();
    let (walls, blocks) = (Arc::new(solids.walls), solids.blocks);
    let course = Course {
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
    };
    Ok((course, checker.mistakes))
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
fn read_targets(checker: &mut Checker, file: &CourseFile, solids: &Solids, shape: &Polygon) -> Vec<Target> {
    let gates = checker.pieces(PieceKind::Gate, MOST_GATES, &file.gates, |ends| solids.gate(ends));
    let gate_count = numbered(&file.gates).count();
    let docks = checker.pieces(PieceKind::Dock, MOST_DOCKS, &file.docks, |entry| {
        let after_gate = entry.after_gate.as_ref().map_or(gate_count as f64, |number| number.get_ref().0);
        let is_a_gate = after_gate.fract() == 0.0 && (0.0..=gate_count as f64).contains(&after_gate);
        require(is_a_gate, format!("needs an `after_gate` from 0 to {}, the number of gates", gate_count))?;
        let dock =
            Dock { pose: solids.clear_pose(entry, shape)?, via: entry.via.iter().map(|point| point.0).collect() };
        Ok((after_gate as usize, Target::Dock(dock)))
    });
    let mut targets: Vec<_> = (1..).zip(gates.into_iter().map(Target::Gate)).chain(docks).collect();
    // The sort is stable, so a gate stays ahead of the docks that come after it.
    targets.sort_by_key(|&(gates_passed, _)| gates_passed);
    if gate_count == 0 && numbered(&file.docks).count() == 0 {
        let span = file.docks.as_ref().map(Spanned::span).or(file.gates.as_ref().map(Spanned::span));
        checker.add(
            None,
            span.unwrap_or_default(),
            "a course needs at least one dock, or with `rules = 2` one gate".into(),
        );
    }
    targets.into_iter().map(|(_, target)| target).collect()
}
