//! The rows of the grid of courses, and the widgets of its tiles and headings.

use crate::canvas::{Color, Lettering, TextStyle};
use crate::files::course::{BUILT_IN, CHAPTERS, Chapter};
use crate::files::text::shortened;
use crate::services::Services;
use crate::services::catalogue::Catalogue;
use crate::services::courses::CourseEntry;
use crate::services::records::Award;
use crate::ui::Palette;
use crate::ui::look::{self, NIGHT};
use crate::ui::race::map;
use crate::ui::race::result::draw_award;
use crate::ui::race::style::{Scenery, medal_color, seconds};
use crate::ui::widgets::{State, Widget, column, heading, label, layers, picture, row, space, text};
use crate::world::race::Course;
use std::path::PathBuf;
use std::sync::Arc;

type Courses = Catalogue<CourseEntry>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tile {
    /// The course with this index in the library.
    Course(usize),
    /// The file with this index among those that have a mistake.
    Unfinished(usize),
    NewCourse,
    Ending,
}

pub struct Row {
    /// Only the first row of a group has a heading, and only a built-in group is a chapter.
    heading: &'static str,
    chapter: Option<&'static Chapter>,
    pub tiles: Vec<Tile>,
    /// How many tiles the row has room for.
    columns: usize,
}

pub fn rows_of(services: &Services) -> Vec<Row> {
    let (mut rows, courses) = (Vec::new(), &services.library.courses);
    let mut add = |mut heading: &'static str, mut chapter: Option<&'static Chapter>, tiles: Vec<Tile>| {
        let columns = if chapter.is_some() && tiles.len() == 4 { 4 } else { 6 };
        for tiles in tiles.chunks(columns) {
            rows.push(Row {
                heading: std::mem::take(&mut heading),
                chapter: chapter.take(),
                tiles: tiles.into(),
                columns,
            });
        }
    };
    for chapter in &CHAPTERS {
        add(chapter.name, Some(chapter), chapter.courses.clone().map(Tile::Course).collect());
    }
    let ending = services.goals().has_every_journeys_medal().then_some(Tile::Ending);
    add("More", None, ending.into_iter().chain([Tile::NewCourse]).collect());
    let (own, received): (Vec<_>, _) = courses.added().partition(|&index| courses[index].origin.file.is_some());
    add(
        "Your own",
        None,
        own.into_iter().map(Tile::Course).chain((0..courses.broken.len()).map(Tile::Unfinished)).collect(),
    );
    add("From friends", None, received.into_iter().map(Tile::Course).collect());
    rows
}

impl Row {
    /// A click on a tile gives `open` of it, and a click on its small button gives `show_options`.
    pub fn widget<'a, C: Copy>(&self, services: &'a Services, open: fn(Tile) -> C, show_options: C) -> Widget<'a, C> {
        let tiles = self.tiles.iter().map(|&tile| tile.widget(services, open(tile), show_options).growing());
        let tiles = tiles.chain(std::iter::repeat_with(space)).take(self.columns);
        column(0.0, [self.heading(services).height(28.0), row(11.0, tiles).growing()])
    }

    /// A chapter's heading has its medals, and its total time once every course has been finished.
    fn heading<'a, C>(&self, services: &Services) -> Widget<'a, C> {
        let palette = self.chapter.map_or(Palette::STEEL, |chapter| Scenery::of(Some(chapter.courses.start)).palette);
        let mut parts = vec![heading(self.heading, Lettering::new(13.0, palette.accent)).padded(6.0, 0.0)];
        if let Some(Chapter { courses, .. }) = self.chapter {
            let goals = services.goals();
            let awards: Vec<_> = courses.clone().filter_map(|index| goals.award_on(index)).collect();
            let total = goals.total_time_on(courses.clone()).map(|time| format!(", {} s in all", seconds(time)));
            let mut summary = format!("{} of {} medals{}", awards.len(), courses.len(), total.unwrap_or_default());
            let is_assisted = |index| goals.best_run_on(index).is_some_and(|best| best.replay.marks.assisted);
            if awards.iter().any(|award| award.is_assisted) || courses.clone().any(is_assisted) {
                summary += "   ○ and *: with assists";
            }
            parts.extend(awards.into_iter().map(|award| award_widget(award, 8.0)));
            parts.push(label(summary, TextStyle::new(16.0, Color::DIM)));
        }
        row(4.0, parts.into_iter().chain([space()]))
    }
}

fn award_widget<'a, C>(award: Award, radius: f64) -> Widget<'a, C> {
    picture(move |canvas, area| draw_award(canvas, award, area.centre(), radius)).width(2.3 * radius)
}

impl Tile {
    pub fn course(self, courses: &Courses) -> Option<&Arc<Course>> {
        match self {
            Self::Course(index) => Some(&courses[index].course),
            Self::Unfinished(index) => Some(&courses.broken.values().nth(index)?.valid_part.as_ref()?.course),
            Self::NewCourse | Self::Ending => None,
        }
    }

    /// The player's own file that the tile stands for.
    pub fn file(self, courses: &Courses) -> Option<&PathBuf> {
        match self {
            Self::Course(index) => courses[index].origin.file.as_ref().and(courses[index].origin.real_path.as_ref()),
            Self::Unfinished(index) => courses.broken.keys().nth(index),
            Self::NewCourse | Self::Ending => None,
        }
    }

    pub fn name(self, courses: &Courses) -> String {
        let file_name = || Some(self.file(courses)?.file_name()?.display().to_string());
        self.course(courses).map(|course| course.name.clone()).or_else(file_name).unwrap_or_default()
    }

    pub fn can_be_removed(self) -> bool {
        matches!(self, Self::Unfinished(_)) || matches!(self, Self::Course(index) if index >= BUILT_IN.len())
    }

    fn widget<C>(self, services: &Services, open: C, show_options: C) -> Widget<'_, C> {
        let (courses, goals) = (&services.library.courses, services.goals());
        let scenery = Scenery::of(if let Self::Course(index) = self { Some(index) } else { None });
        let palette = scenery.palette;
        let (mut corner, mut time) = (vec![space()], space().width(0.0));
        let flag = match self {
            Self::NewCourse | Self::Ending => {
                let [name, about] = if self == Self::Ending {
                    ["The ending", "see it again"]
                } else {
                    ["New course", "open the editor"]
                };
                let lines = [heading(name, Lettering::new(20.0, Color::INK).centred()), text(about, Color::DIM)];
                return column(8.0, lines).padded(14.0, 0.0).on_chip(open, palette.accent).focusable();
            }
            Self::Unfinished(_) => Some("unfinished"),
            Self::Course(index) => {
                // A better medal that took assists stands beside the one that took none.
                let unassisted = services.records.award_among(&courses[index], false);
                let assisted = goals.award_on(index).filter(|award| award.is_assisted);
                corner.extend(
                    assisted.into_iter().chain(unassisted).map(|award| award_widget(award, 12.0).filled(NIGHT)),
                );
                if let Some(best) = goals.best_run_on(index) {
                    let figure = look::starred_if_assisted(seconds(best.result.time), best.replay.marks.assisted);
                    time = label(figure, TextStyle::new(17.0, goals.medal_on(index).map_or(Color::DIM, medal_color)));
                }
                let has_changed = services.records.needs_flying_again(&courses[index]);
                let next = (goals.next_course() == Some(index)).then_some("next");
                next.or(goals.is_new_course(index).then_some("new")).or(has_changed.then_some("fly it again"))
            }
        };
        let map = picture(move |canvas, area| {
            self.course(courses).inspect(|course| map::draw(canvas, course, scenery, area.centre(), area.size()));
        });
        let flag = flag.map(|words| label(words, TextStyle::new(15.0, Color::AMBER)).padded(5.0, 0.0).filled(NIGHT));
        let top = row(2.0, flag.into_iter().chain(corner)).height(26.0);
        let name = label(shortened(&self.name(courses), 16), TextStyle::new(17.0, Color::INK)).growing();
        let options =
            label("…", TextStyle::new(17.0, Color::INK).centred()).width(24.0).on_chip(show_options, palette.accent);
        let caption = row(6.0, [name, time, options.state_if(true, State::Dimmed)]).height(22.0);
        let content = [layers([map, column(0.0, [top, space()])]).growing(), caption];
        column(3.0, content).padded(7.0, 5.0).on_chip(open, palette.accent).focusable()
    }
}
