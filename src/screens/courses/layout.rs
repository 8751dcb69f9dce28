//! Which tile stands where in the grid.

use crate::files::course::{CHAPTERS, Chapter};
use crate::services::catalogue::Catalogue;
use crate::services::courses::CourseEntry;
use glam::DVec2;

pub const ROWS_SHOWN: usize = 4;
const LEFT: f64 = 33.0;
const WIDTH: f64 = 1206.0;
const GAP: f64 = 11.0;
const HEIGHT: f64 = 122.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tile {
    /// A place in the list of courses.
    Course(usize),
    /// A place among the unfinished courses.
    Unfinished(usize),
    NewCourse,
    Ending,
}

#[derive(Clone, Copy)]
pub enum Heading {
    Chapter(&'static Chapter),
    Words(&'static str),
}

pub struct Row {
    pub heading: Option<Heading>,
    /// There is at least one.
    pub tiles: Vec<Tile>,
    /// How many it has room for.
    columns: usize,
}

impl Row {
    pub fn tile_size(&self) -> DVec2 {
        DVec2::new(WIDTH / self.columns as f64 - GAP, HEIGHT)
    }

    /// `shown_as` counts the rows on the screen, from the top.
    pub fn centre_of(&self, column: usize, shown_as: usize) -> DVec2 {
        let x = LEFT + WIDTH / self.columns as f64 * column as f64 + self.tile_size().x / 2.0;
        DVec2::new(x, 150.0 + 155.0 * shown_as as f64)
    }

    pub fn column_nearest(&self, x: f64) -> usize {
        (((x - LEFT) / WIDTH * self.columns as f64) as usize).min(self.tiles.len() - 1)
    }
}

pub fn rows_of(courses: &Catalogue<CourseEntry>, has_ending: bool) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut add = |heading: Heading, tiles: Vec<Tile>, columns: usize| {
        let row = |(number, tiles): (usize, &[Tile])| Row {
            heading: (number == 0).then_some(heading),
            tiles: tiles.into(),
            columns,
        };
        rows.extend(tiles.chunks(columns).enumerate().map(row));
    };
    for chapter in CHAPTERS.iter() {
        let columns = if chapter.courses.len() == 4 { 4 } else { 6 };
        add(Heading::Chapter(chapter), chapter.courses.clone().map(Tile::Course).collect(), columns);
    }
    add(Heading::Words("More"), has_ending.then_some(Tile::Ending).into_iter().chain([Tile::NewCourse]).collect(), 6);
    let (own, received): (Vec<_>, _) = courses.added().partition(|&place| courses[place].origin.file.is_some());
    let unfinished = (0..courses.broken.len()).map(Tile::Unfinished);
    add(Heading::Words("Your own"), own.into_iter().map(Tile::Course).chain(unfinished).collect(), 6);
    add(Heading::Words("From friends"), received.into_iter().map(Tile::Course).collect(), 6);
    rows
}
