//! The grid of courses, each with a small map, its medal and its best time.

use super::{Choice, Destination, Screen, Transition};
use crate::audio::Sound;
use crate::canvas::{Canvas, Color, Glow, Lettering, TextStyle, font_has};
use crate::files::course::{CHAPTERS, COURSES_PER_CHAPTER};
use crate::files::shortened;
use crate::frame::commands::{ESCAPE, FULLSCREEN, HELP, SCREENSHOT};
use crate::frame::{
    Action, Binding, Control, Drawing, Event, Frame, Info, Key, Pointer, PointerAction, command_for, controls_of,
};
use crate::geometry::CENTRE;
use crate::services::Services;
use crate::services::courses::CourseEntry;
use crate::services::records::RecordBook;
use crate::ui::look::{NIGHT, box_corners};
use crate::ui::menu::{self, is_within};
use crate::ui::race::map;
use crate::ui::race::result::draw_medal;
use crate::ui::race::view::{medal_color, palette_of, seconds};
use crate::ui::screen_keys::{BACK_HINTS, ERASE_CONTROL};
use crate::ui::{Palette, hints};
use glam::DVec2;

const FIND: Action = Action::new("find-course", Key::Slash);

#[derive(Clone, Copy)]
pub enum Command {
    Left,
    Up,
    Down,
    Right,
    Race,
    Find,
    Erase,
}

const MOVE: Binding<Command> = menu::MOVE_CONTROL.does(&[Command::Left, Command::Up, Command::Down, Command::Right]);
const RACE: Binding<Command> = Control::new(&[menu::CHOOSE], "race the course").hinted("race").does(&[Command::Race]);
pub const BINDINGS: &[Binding<Command>] =
    &[MOVE, RACE, Control::new(&[FIND], "find a course by its name").hinted("find").does(&[Command::Find])];
pub const FINDING_BINDINGS: &[Binding<Command>] = &[MOVE, RACE, ERASE_CONTROL.does(&[Command::Erase])];

const COLUMNS: usize = COURSES_PER_CHAPTER;
const ROWS_SHOWN: usize = 4;
const CARD: DVec2 = DVec2::new(190.0, 122.0);
const MAP: DVec2 = DVec2::new(160.0, 90.0);
const LOWEST_CAPTIONS: std::ops::Range<f64> = 648.0..680.0;
const MOST_LETTERS_TO_FIND: usize = 30;
/// The arrows that scroll to the rows above and below.
const SCROLL_UP: DVec2 = DVec2::new(1252.0, 140.0);
const SCROLL_DOWN: DVec2 = DVec2::new(1252.0, 620.0);

pub struct CourseGrid {
    /// How many courses there are. The list grows as the player's folder is read.
    count: usize,
    selected: usize,
    first_row: usize,
    /// A trackpad turns the wheel by less than a click at a time. This is what has moved no row yet.
    wheel_clicks: f64,
    /// What has been typed, while the player looks for a course by its name.
    to_find: Option<String>,
    /// It was opened from a race, to which the choice goes back.
    over_race: bool,
}

impl CourseGrid {
    pub fn new(over_race: bool, services: &mut Services) -> Self {
        services.look_for_courses();
        let mut grid = Self { count: 0, selected: 0, first_row: 0, wheel_clicks: 0.0, to_find: None, over_race };
        grid.select_last_used(services);
        grid
    }

    fn bindings(&self) -> &'static [Binding<Command>] {
        if self.to_find.is_some() { FINDING_BINDINGS } else { BINDINGS }
    }

    fn obey(&mut self, command: Command, services: &mut Services) -> Transition {
        let is_in_last_row = self.selected / COLUMNS == self.last_row();
        match command {
            Command::Left => self.select(self.selected.saturating_sub(1)),
            Command::Right => self.select(self.selected + 1),
            Command::Up => self.select(self.selected.checked_sub(COLUMNS).unwrap_or(self.selected)),
            Command::Down => self.select(if is_in_last_row { self.selected } else { self.selected + COLUMNS }),
            Command::Race => return self.race(services),
            Command::Find => self.to_find = Some(String::new()),
            Command::Erase => self.edit_name(services, |name| _ = name.pop()),
        }
        services.speaker.play(Sound::MenuMove);
        Transition::Stay
    }

    fn point(&mut self, pointer: Pointer, services: &mut Services) -> Transition {
        let is_under_pointer = |centre, size| is_within(pointer.on_screen, centre, size);
        let card = self.shown_places().find(|&place| is_under_pointer(self.centre_of(place), CARD));
        match (pointer.action, card) {
            (PointerAction::Moved, Some(place)) => self.select(place),
            (PointerAction::Clicked, Some(place)) => {
                self.select(place);
                return self.race(services);
            }
            (PointerAction::Clicked, None) => {
                let arrow = self.scroll_arrows().find(|&(centre, _)| is_under_pointer(centre, DVec2::new(48.0, 120.0)));
                self.scroll(arrow.map_or(0, |(_, way)| way.y as isize));
            }
            (PointerAction::Wheel(clicks), _) => {
                self.wheel_clicks += clicks;
                self.scroll(-self.wheel_clicks.trunc() as isize);
                self.wheel_clicks = self.wheel_clicks.fract();
            }
            (PointerAction::RightClicked, _) => return Transition::Back(None),
            _ => {}
        }
        Transition::Stay
    }

    fn race(&mut self, services: &mut Services) -> Transition {
        self.to_find = None;
        if self.over_race {
            return Transition::Back(Some(Choice::Course(self.selected)));
        }
        services.last_used.course = Some(self.selected);
        Transition::Open(Destination::Race { over_grid: true })
    }

    /// Selects the course that the edited name finds.
    fn edit_name(&mut self, services: &Services, edit: impl FnOnce(&mut String)) {
        let Some(name) = &mut self.to_find else { return };
        edit(name);
        if let Some(place) = services.courses.find_by_name(name) {
            self.select(place);
        }
    }

    fn select_last_used(&mut self, services: &Services) {
        self.count = services.courses.entries().len();
        self.select(services.last_used.course.unwrap_or(0));
    }

    /// And scrolls until it is in sight.
    fn select(&mut self, place: usize) {
        self.selected = place.min(self.count - 1);
        let row = self.selected / COLUMNS;
        self.first_row = self.first_row.clamp(row.saturating_sub(ROWS_SHOWN - 1), row);
    }

    /// The selection keeps its column, and stays in sight.
    fn scroll(&mut self, rows_down: isize) {
        let lowest_first_row = self.last_row().saturating_sub(ROWS_SHOWN - 1);
        self.first_row = self.first_row.saturating_add_signed(rows_down).min(lowest_first_row);
        let row = (self.selected / COLUMNS).clamp(self.first_row, self.first_row + ROWS_SHOWN - 1);
        self.select(row * COLUMNS + self.selected % COLUMNS);
    }

    fn last_row(&self) -> usize {
        (self.count - 1) / COLUMNS
    }

    fn shown_places(&self) -> std::ops::Range<usize> {
        self.first_row * COLUMNS..((self.first_row + ROWS_SHOWN) * COLUMNS).min(self.count)
    }

    fn centre_of(&self, place: usize) -> DVec2 {
        DVec2::new(128.0 + 201.0 * (place % COLUMNS) as f64, 150.0 + 155.0 * (place / COLUMNS - self.first_row) as f64)
    }

    /// The centre and the direction of each arrow that has somewhere to go.
    fn scroll_arrows(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        let up = (self.first_row > 0).then_some((SCROLL_UP, DVec2::NEG_Y));
        let down = (self.shown_places().end < self.count).then_some((SCROLL_DOWN, DVec2::Y));
        up.into_iter().chain(down)
    }

    fn draw_title(&self, canvas: &mut Canvas, services: &Services, drawing: Drawing) {
        // The status line, when it shows, takes the title's place.
        let has_room = drawing.top_line < 40.0;
        match &self.to_find {
            Some(name) => {
                let is_found = name.is_empty() || services.courses.find_by_name(name).is_some();
                let text = format!("{} {name}_", if is_found { "Find:" } else { "No course is called" });
                let at = DVec2::new(CENTRE.x, if has_room { 34.0 } else { 54.0 });
                canvas.text(
                    &text,
                    at,
                    TextStyle::new(26.0, if is_found { Color::INK } else { Color::AMBER }).centred(),
                );
            }
            None if has_room => canvas.lettering(
                "COURSES",
                DVec2::new(CENTRE.x, 34.0),
                Lettering::new(30.0, Color::CYAN).neon().centred(),
            ),
            None => {}
        }
    }

    fn draw_card(&self, canvas: &mut Canvas, place: usize, entry: &CourseEntry, records: &RecordBook) {
        let (centre, palette, selected) = (self.centre_of(place), palette_of(place), place == self.selected);
        let corners = box_corners(centre, CARD, 0.0);
        canvas.tint(corners, palette.shade(if selected { 0.24 } else { 0.08 }));
        map::draw(canvas, &entry.course, centre - DVec2::Y * 12.0, MAP);
        canvas.beam_around(
            corners,
            if selected { Glow::neon(3.0, palette.accent) } else { Glow::plain(1.2, palette.shade(0.6)) },
        );
        if let Some(medal) = records.medal(entry) {
            let at = centre + CARD * DVec2::new(0.5, -0.5) + DVec2::new(-17.0, 17.0);
            canvas.tint(box_corners(at, DVec2::splat(30.0), 0.0), NIGHT.faded(0.85));
            draw_medal(canvas, medal, at, 12.0, true);
        }
    }

    fn draw_caption(&self, canvas: &mut Canvas, place: usize, entry: &CourseEntry, records: &RecordBook) {
        let foot = self.centre_of(place) + DVec2::Y * 47.0;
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
    fn info(&self, _paused: bool) -> Info {
        Info {
            controls: controls_of(self.bindings()),
            more_hints: BACK_HINTS.into(),
            keep_clear: LOWEST_CAPTIONS,
            ..Info::default()
        }
    }

    fn handle(&mut self, event: Event, services: &mut Services, _: &mut Frame) -> Option<Transition> {
        let is_finding = self.to_find.is_some();
        match event {
            Event::Pointer(pointer) => return Some(self.point(pointer, services)),
            Event::Typed(letter) => self.edit_name(services, |name| {
                if name.chars().count() < MOST_LETTERS_TO_FIND && font_has(&letter.to_string()) {
                    name.push(letter);
                }
            }),
            Event::Pressed(ESCAPE) if is_finding => self.to_find = None,
            Event::Pressed(HELP | FULLSCREEN | SCREENSHOT) | Event::Interrupted | Event::FileDropped(_) => return None,
            Event::Pressed(action) => match command_for(action, self.bindings()) {
                Some(command) => return Some(self.obey(command, services)),
                // The V of a name must not switch vsync off.
                None if is_finding => {}
                None => return None,
            },
        }
        Some(Transition::Stay)
    }

    fn update(&mut self, services: &mut Services, frame: &mut Frame) {
        self.count = services.courses.entries().len();
        frame.reset_camera();
        frame.report_still();
    }

    /// The player may have gone on to other courses since.
    fn uncovered(&mut self, _: Option<Choice>, services: &mut Services, _: &mut Frame) {
        self.select_last_used(services);
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services, drawing: Drawing) {
        let (entries, records) = (services.courses.entries(), &services.records);
        canvas.fix_to_screen();
        Palette::TEAL.draw_backdrop(canvas);
        self.draw_title(canvas, services, drawing);
        for place in self.shown_places() {
            self.draw_card(canvas, place, &entries[place], records);
            if place % COLUMNS == 0 {
                let (chapter, at) =
                    (CHAPTERS.get(place / COLUMNS).unwrap_or(&"Your own"), self.centre_of(place) - CARD / 2.0);
                canvas.lettering(chapter, at + DVec2::new(3.0, -15.0), Lettering::new(13.0, palette_of(place).accent));
            }
        }
        for (centre, way) in self.scroll_arrows() {
            hints::draw_arrowhead(canvas, centre + way * 6.0, way * 2.2);
        }
        for place in self.shown_places() {
            self.draw_caption(canvas, place, &entries[place], records);
        }
    }
}
