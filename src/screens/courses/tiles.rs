//! The picture of a tile of the grid, and of a heading.

use super::layout::{Heading, Tile};
use crate::canvas::{Canvas, Color, Glow, Lettering, TextStyle};
use crate::files::course::BUILT_IN;
use crate::files::shortened;
use crate::services::Services;
use crate::ui::Palette;
use crate::ui::look::{self, NIGHT, box_corners};
use crate::ui::race::map;
use crate::ui::race::result::draw_award;
use crate::ui::race::style::{medal_color, palette_of, seconds};
use crate::world::Course;
use glam::DVec2;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct ShownTile {
    pub tile: Tile,
    pub centre: DVec2,
    pub size: DVec2,
    pub is_selected: bool,
}

impl ShownTile {
    pub fn course(self, services: &Services) -> Option<&Arc<Course>> {
        match self.tile {
            Tile::Course(place) => Some(&services.library.courses[place].course),
            Tile::Unfinished(place) => {
                services.library.courses.broken.values().nth(place)?.valid_part.as_ref().map(|entry| &entry.course)
            }
            _ => None,
        }
    }

    pub fn can_be_removed(self) -> bool {
        matches!(self.tile, Tile::Unfinished(_)) || matches!(self.tile, Tile::Course(place) if place >= BUILT_IN.len())
    }

    /// The player's own file that it stands for.
    pub fn file(self, services: &Services) -> Option<&PathBuf> {
        match self.tile {
            Tile::Course(place) => {
                let entry = &services.library.courses[place];
                entry.origin.file.as_ref().and(entry.origin.real_path.as_ref())
            }
            Tile::Unfinished(place) => services.library.courses.broken.keys().nth(place),
            _ => None,
        }
    }

    /// The shapes of all tiles go on before any words, which is quicker to draw.
    pub fn draw_shapes(self, canvas: &mut Canvas, services: &Services) {
        let palette = if let Tile::Course(place) = self.tile { palette_of(place) } else { Palette::STEEL };
        let corners = box_corners(self.centre, self.size, 0.0);
        canvas.tint(corners, palette.shade(if self.is_selected { 0.24 } else { 0.08 }));
        if let Some(course) = self.course(services) {
            map::draw(canvas, course, palette, self.centre - DVec2::Y * 12.0, self.size - DVec2::new(14.0, 32.0));
        }
        if let Tile::Course(place) = self.tile {
            // A better medal that took assists stands beside the other.
            let mut awards: Vec<_> = services
                .records
                .award_among(&services.library.courses[place], false)
                .into_iter()
                .chain(services.goals().award_on(place))
                .collect();
            awards.dedup();
            for (award, column) in awards.into_iter().zip(0..) {
                let at = self.centre
                    + self.size * DVec2::new(0.5, -0.5)
                    + DVec2::new(-17.0 - 30.0 * f64::from(column), 17.0);
                canvas.tint(box_corners(at, DVec2::splat(30.0), 0.0), NIGHT.faded(0.85));
                draw_award(canvas, award, at, 12.0);
            }
        }
        canvas.beam_around(
            corners,
            if self.is_selected { Glow::neon(3.0, palette.accent) } else { Glow::plain(1.2, palette.shade(0.6)) },
        );
    }

    /// `goal` is the place of the course that the player should try next.
    pub fn draw_words(self, canvas: &mut Canvas, services: &Services, goal: Option<usize>) {
        let (title, line) = match self.tile {
            Tile::Course(place) => {
                return self.draw_caption(canvas, note_on(place, services, goal == Some(place)), services);
            }
            Tile::Unfinished(_) => return self.draw_caption(canvas, ("unfinished".into(), Color::AMBER), services),
            Tile::NewCourse => ("New course", "open the editor"),
            Tile::Ending => ("The ending", "see it again"),
        };
        canvas.lettering(
            title,
            self.centre - DVec2::Y * 14.0,
            Lettering::new(20.0, Color::INK).centred().fitted(title, self.size.x - 30.0),
        );
        canvas.text(line, self.centre + DVec2::Y * 22.0, TextStyle::new(17.0, Color::DIM).centred());
    }

    fn draw_caption(self, canvas: &mut Canvas, (note, color): (String, Color), services: &Services) {
        let (foot, inset) = (self.centre + DVec2::Y * 47.0, DVec2::X * (self.size.x / 2.0 - 9.0));
        let file_name = || Some(self.file(services)?.file_name()?.to_string_lossy().into_owned());
        let name = self.course(services).map(|course| course.name.clone()).or_else(file_name).unwrap_or_default();
        let name = shortened(&name, 16);
        let mut style = TextStyle::new(17.0, color).right();
        if style.width(&note) + style.width(&name) > self.size.x && note.contains(char::is_alphabetic) {
            // Words go on the map, where they leave the name its room.
            let at = foot + inset - DVec2::Y * 22.0;
            style = TextStyle::new(15.0, color).right();
            look::draw_bar(
                canvas,
                at - DVec2::X * (style.width(&note) + 4.0),
                DVec2::new(style.width(&note) + 8.0, 20.0),
                NIGHT,
            );
            canvas.text(&note, at, style);
            return self.draw_caption(canvas, (String::new(), color), services);
        }
        canvas.text(
            &name,
            foot - inset,
            TextStyle::new(17.0, Color::INK).fitted(&name, self.size.x - 24.0 - style.width(&note)),
        );
        canvas.text(&note, foot + inset, style);
    }
}

fn note_on(place: usize, services: &Services, is_goal: bool) -> (String, Color) {
    let best = services
        .goals()
        .best_run_on(place)
        .map(|best| look::starred_if_assisted(seconds(best.result.time), best.replay.marks.assisted));
    let best = best.unwrap_or_default();
    match is_goal {
        true => (format!("next {best}").trim().to_owned(), Color::AMBER),
        false if services.records.needs_flying_again(&services.library.courses[place]) => {
            ("fly it again".into(), Color::AMBER)
        }
        false => (best, services.goals().medal_on(place).map_or(Color::DIM, medal_color)),
    }
}

/// A chapter's has its medals, and its total time once every course has been finished.
pub fn draw_heading(canvas: &mut Canvas, heading: Heading, mut at: DVec2, services: &Services) {
    let chapter = match heading {
        Heading::Chapter(chapter) => chapter,
        Heading::Words(words) => return canvas.lettering(words, at, Lettering::new(13.0, Palette::STEEL.accent)),
    };
    let style = Lettering::new(13.0, palette_of(chapter.courses.clone().next().unwrap_or(0)).accent);
    canvas.lettering(chapter.name, at, style);
    at.x += style.width(chapter.name) + 26.0;
    let medals: Vec<_> = chapter.courses.clone().filter_map(|place| services.goals().award_on(place)).collect();
    for &award in &medals {
        draw_award(canvas, award, at, 8.0);
        at.x += 22.0;
    }
    let total =
        services.goals().total_time_on(chapter.courses.clone()).map(|time| format!(", {} s in all", seconds(time)));
    let mut summary =
        format!("{} of {} medals{}", medals.len(), chapter.courses.clone().count(), total.unwrap_or_default());
    let is_assisted = |place| services.goals().best_run_on(place).is_some_and(|best| best.replay.marks.assisted);
    if medals.iter().any(|award| award.is_assisted) || chapter.courses.clone().any(is_assisted) {
        summary += "   ○ and *: with assists";
    }
    canvas.text(&summary, at, TextStyle::new(16.0, Color::DIM));
}
