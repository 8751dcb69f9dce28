//! The grid of courses, each with a small map, its medal and its best time.

use super::{CHANGE_COURSE, RaceScreen};
use crate::audio::Sound;
use crate::canvas::{Canvas, Color, Glow, Lettering, TextStyle};
use crate::files::course::{CHAPTERS, COURSES_PER_CHAPTER};
use crate::files::shortened;
use crate::frame::actions::BACK_HINTS;
use crate::frame::{Action, Control, Drawing, Frame, Needs, Pointer, Request, Screen};
use crate::geometry::{CENTRE, FIELD};
use crate::scenes::Shared;
use crate::services::courses::CourseEntry;
use crate::ui::look::{NIGHT, box_corners};
use crate::ui::menu::{self, is_within};
use crate::ui::race::result::draw_medal;
use crate::ui::race::view::{BLOCK, corners_of, medal_color, palette_of, seconds};
use crate::ui::{Palette, flight_keys, hints};
use crate::world::race::{Course, Target};
use glam::DVec2;
use std::rc::Rc;

pub const CONTROLS: &[Control] = &[menu::MOVE_CONTROL, Control::new(&[menu::CHOOSE], "race the course").hinted("race")];

const COLUMNS: usize = COURSES_PER_CHAPTER;
const ROWS_SHOWN: usize = 4;
const CARD: DVec2 = DVec2::new(190.0, 122.0);
const MAP_SCALE: f64 = 0.125;
/// The arrows that scroll to the rows above and below.
const SCROLL_UP: DVec2 = DVec2::new(1252.0, 140.0);
const SCROLL_DOWN: DVec2 = DVec2::new(1252.0, 620.0);

pub struct CourseGrid {
    shared: Rc<Shared>,
    selected: usize,
    first_row: usize,
    /// It was opened from a race, to which the choice goes back.
    over_race: bool,
}

impl CourseGrid {
    pub fn new(shared: Rc<Shared>, over_race: bool) -> Self {
        shared.look_for_courses();
        let courses = shared.courses.borrow();
        let selected = if over_race || courses.has_chosen { courses.current_place() } else { 0 };
        drop(courses);
        let mut grid = Self { shared, selected, first_row: 0, over_race };
        grid.select(selected);
        grid
    }

    fn count(&self) -> usize {
        self.shared.courses.borrow().entries.len()
    }

    /// And scrolls until it is in sight.
    fn select(&mut self, place: usize) {
        self.selected = place.min(self.count() - 1);
        let row = self.selected / COLUMNS;
        self.first_row = self.first_row.clamp(row.saturating_sub(ROWS_SHOWN - 1), row);
    }

    fn shown_places(&self) -> std::ops::Range<usize> {
        self.first_row * COLUMNS..((self.first_row + ROWS_SHOWN) * COLUMNS).min(self.count())
    }

    fn centre_of(&self, place: usize) -> DVec2 {
        DVec2::new(128.0 + 201.0 * (place % COLUMNS) as f64, 150.0 + 155.0 * (place / COLUMNS - self.first_row) as f64)
    }

    /// Each arrow that has somewhere to go, with its direction and the course that it scrolls to.
    fn scroll_arrows(&self) -> impl Iterator<Item = (DVec2, DVec2, usize)> {
        let shown = self.shown_places();
        let up = shown.start.checked_sub(COLUMNS).map(|place| (SCROLL_UP, DVec2::NEG_Y, place));
        up.into_iter().chain((shown.end < self.count()).then_some((SCROLL_DOWN, DVec2::Y, shown.end)))
    }

    fn race(&self) -> Request {
        self.shared.courses.borrow_mut().go_to(self.selected);
        match self.over_race {
            true => Request::BackAndPress(CHANGE_COURSE),
            false => Request::Open(Box::new(RaceScreen::over_grid(self.shared.clone()))),
        }
    }

    fn draw_card(&self, canvas: &mut Canvas, place: usize, entry: &CourseEntry) {
        let (centre, palette, selected) = (self.centre_of(place), palette_of(place), place == self.selected);
        let corners = box_corners(centre, CARD, 0.0);
        canvas.tint(corners, palette.shade(if selected { 0.24 } else { 0.08 }));
        draw_map(canvas, &entry.course, centre - DVec2::Y * 12.0);
        canvas.beam_around(
            corners,
            if selected { Glow::neon(3.0, palette.accent) } else { Glow::plain(1.2, palette.shade(0.6)) },
        );
        if let Some(medal) = self.shared.records.medal(entry) {
            let at = centre + CARD * DVec2::new(0.5, -0.5) + DVec2::new(-17.0, 17.0);
            canvas.tint(box_corners(at, DVec2::splat(30.0), 0.0), NIGHT.faded(0.85));
            draw_medal(canvas, medal, at, 12.0, true);
        }
    }

    fn draw_caption(&self, canvas: &mut Canvas, place: usize, entry: &CourseEntry) {
        let (records, foot) = (&self.shared.records, self.centre_of(place) + DVec2::Y * 47.0);
        let best = records.best(&entry.contest).map(|best| seconds(best.result.time)).unwrap_or_default();
        let time_style = TextStyle::new(17.0, records.medal(entry).map_or(Color::DIM, medal_color)).right();
        let (name, inset) = (shortened(&entry.course.name, 16), DVec2::X * (CARD.x / 2.0 - 9.0));
        canvas.text(
            &name,
            foot - inset,
            TextStyle::new(17.0, Color::INK).fitted(&name, CARD.x - 24.0 - time_style.width(&best)),
        );
        canvas.text(&best, foot + inset, time_style);
    }
}

impl Screen for CourseGrid {
    fn controls(&self, _paused: bool) -> &[Control] {
        CONTROLS
    }

    fn needs(&self) -> Needs {
        Needs { shared_hints: BACK_HINTS, game_look: true, still: true, ..Needs::default() }
    }

    fn press(&mut self, action: Action, _: &mut Frame) -> Request {
        self.select(match action {
            flight_keys::LEFT => self.selected.saturating_sub(1),
            flight_keys::RIGHT => self.selected + 1,
            flight_keys::UP => self.selected.checked_sub(COLUMNS).unwrap_or(self.selected),
            flight_keys::DOWN if self.selected / COLUMNS == (self.count() - 1) / COLUMNS => self.selected,
            flight_keys::DOWN => self.selected + COLUMNS,
            _ => return self.race(),
        });
        self.shared.speaker.borrow_mut().play(Sound::MenuMove);
        Request::Stay
    }

    fn point(&mut self, pointer: Pointer, _: &mut Frame) -> Option<Request> {
        let is_under_pointer = |centre, size| is_within(pointer.on_screen, centre, size);
        if let Some(place) = self.shown_places().find(|&place| is_under_pointer(self.centre_of(place), CARD)) {
            self.select(place);
            return Some(if pointer.clicked { self.race() } else { Request::Stay });
        }
        let arrow = self
            .scroll_arrows()
            .find(|&(centre, ..)| pointer.clicked && is_under_pointer(centre, DVec2::new(48.0, 120.0)));
        if let Some((.., place)) = arrow {
            self.select(place);
        }
        Some(Request::Stay)
    }

    fn draw(&self, canvas: &mut Canvas, drawing: Drawing) {
        let entries = &self.shared.courses.borrow().entries;
        canvas.fix_to_screen();
        Palette::TEAL.draw_backdrop(canvas);
        if drawing.top_line < 40.0 {
            canvas.lettering("COURSES", DVec2::new(CENTRE.x, 34.0), Lettering::new(30.0, Color::CYAN).neon().centred());
        }
        for place in self.shown_places() {
            self.draw_card(canvas, place, &entries[place]);
            if place % COLUMNS == 0 {
                let (chapter, at) =
                    (CHAPTERS.get(place / COLUMNS).unwrap_or(&"Your own"), self.centre_of(place) - CARD / 2.0);
                canvas.lettering(chapter, at + DVec2::new(3.0, -15.0), Lettering::new(13.0, palette_of(place).accent));
            }
        }
        for (centre, way, _) in self.scroll_arrows() {
            hints::draw_arrowhead(canvas, centre + way * 6.0, way * 2.2);
        }
        for place in self.shown_places() {
            self.draw_caption(canvas, place, &entries[place]);
        }
    }
}

fn draw_map(canvas: &mut Canvas, course: &Course, centre: DVec2) {
    /// A course with more is shown in part, so that a grid of them stays quick.
    const MOST_PIECES: usize = 400;
    let place = |point: DVec2| centre + (point.clamp(DVec2::ZERO, FIELD) - CENTRE) * MAP_SCALE;
    for block in &course.blocks {
        canvas.tint(corners_of(block).map(place), BLOCK.mixed(Color::RED, 0.12));
    }
    let stops: Vec<_> = match &course.advice.line[..] {
        [] => course.targets.iter().map(Target::centre).collect(),
        line => line.iter().map(|pose| pose.position).collect(),
    };
    let way = [course.start.position].into_iter().chain(stops).take(MOST_PIECES);
    canvas.beam(way.map(place), Glow::plain(1.0, Color::CYAN.faded(0.35)));
    let movers = course.movers.iter().map(|mover| mover.at(0.0));
    for wall in course.walls.segments().iter().copied().take(MOST_PIECES).chain(movers) {
        canvas.beam([wall.a, wall.b].map(place), Glow::plain(1.0 + wall.radius / 3.0, Color::RED));
    }
    for ball in &course.balls {
        canvas.beam_dot(place(ball.position), Glow::plain(4.0, Color::RED));
    }
    for target in course.targets.iter().take(MOST_PIECES) {
        let width = if matches!(target, Target::Dock(_)) { 3.5 } else { 1.6 };
        canvas.beam([target.line().a, target.line().b].map(place), Glow::plain(width, Color::GREEN));
    }
    canvas.beam_dot(place(course.start.position), Glow::plain(5.0, Color::CYAN));
}
