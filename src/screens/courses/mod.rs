//! The grid of courses, each with a small map, its medal and its best time.

mod layout;
mod tiles;

use super::{Choice, Destination, Screen, Transition};
use crate::audio::Sound;
use crate::canvas::{Canvas, Color, Lettering, TextStyle, font_has};
use crate::files::course::JOURNEYS;
use crate::frame::commands::{ESCAPE, FULLSCREEN, HELP, SCREENSHOT};
use crate::frame::{
    Action, Binding, Control, Drawing, Event, Frame, Info, Key, Pointer, PointerAction, command_for, controls_of,
};
use crate::geometry::CENTRE;
use crate::services::Services;
use crate::services::editing::DraftSource;
use crate::ui::chips::{self, Chip, ChipRow};
use crate::ui::menu::{self, is_within};
use crate::ui::screen_keys::{BACK_HINTS, ERASE_CONTROL};
use crate::ui::{Palette, hints};
use glam::DVec2;
use layout::{ROWS_SHOWN, Row, Tile};
use tiles::ShownTile;

const FIND: Action = Action::new("find-course", Key::Slash);
const NEW: Action = Action::new("new-course", Key::N);
const EDIT: Action = Action::new("edit-course", Key::E);
const REMOVE: Action = Action::new("remove-course", Key::Delete);
const COPY: Action = Action::new("copy-course", Key::C);

#[derive(Clone, Copy)]
pub enum Command {
    Left,
    Up,
    Down,
    Right,
    Race,
    Find,
    Erase,
    New,
    /// The player's own file, or a copy of any other course.
    Edit,
    EditCopy,
    /// It asks first.
    Remove,
}

const MOVE: Binding<Command> = menu::MOVE_CONTROL.does(&[Command::Left, Command::Up, Command::Down, Command::Right]);
const RACE: Binding<Command> = Control::new(&[menu::CHOOSE], "race the course").hinted("race").does(&[Command::Race]);
pub const BINDINGS: &[Binding<Command>] = &[
    MOVE,
    RACE,
    Control::new(&[FIND], "find a course by its name").hinted("find").does(&[Command::Find]),
    Control::new(&[NEW], "make a new course").hinted("new course").does(&[Command::New]),
    Control::new(&[EDIT], "edit the course, or a copy").hinted("edit").does(&[Command::Edit]),
    Control::new(&[COPY], "edit a copy of your own course").does(&[Command::EditCopy]),
    Control::new(&[REMOVE], "remove your own or a friend's").does(&[Command::Remove]),
];
pub const FINDING_BINDINGS: &[Binding<Command>] = &[MOVE, RACE, ERASE_CONTROL.does(&[Command::Erase])];

const LOWEST_CAPTIONS: std::ops::Range<f64> = 648.0..680.0;
const MOST_LETTERS_TO_FIND: usize = 30;
/// The arrows that scroll to the rows above and below.
const SCROLL_UP: DVec2 = DVec2::new(1252.0, 140.0);
const SCROLL_DOWN: DVec2 = DVec2::new(1252.0, 620.0);

pub struct CourseGrid {
    /// They grow as the player's folder is read.
    rows: Vec<Row>,
    /// A place in the rows, and one in that row.
    row: usize,
    column: usize,
    /// The course that had last been used when this was covered.
    last_raced: Option<usize>,
    first_row: usize,
    wheel: menu::Wheel,
    pointer: DVec2,
    /// The player has asked once to remove it.
    to_remove: Option<Tile>,
    /// What has been typed, while the player looks for a course by its name.
    to_find: Option<String>,
    /// It was opened from a race, to which the choice goes back.
    over_race: bool,
}

impl CourseGrid {
    /// It chooses the course that is being raced, or else the player's next goal.
    pub fn new(over_race: bool, services: &mut Services) -> Self {
        services.look_for_courses();
        let (rows, last_raced) = (Vec::new(), services.library.courses.last_used);
        let mut grid = Self {
            rows,
            row: 0,
            column: 0,
            last_raced,
            first_row: 0,
            wheel: menu::Wheel::default(),
            pointer: DVec2::ZERO,
            to_remove: None,
            to_find: None,
            over_race,
        };
        let chosen = last_raced.filter(|_| over_race).or(services.goals().next_course());
        grid.select_course(chosen.unwrap_or(JOURNEYS.start), services);
        grid
    }

    fn lay_out(&mut self, services: &Services) {
        self.rows = layout::rows_of(&services.library.courses, services.goals().has_every_journeys_medal());
        // A course may have left the grid.
        self.select(self.row, self.column);
    }

    fn bindings(&self) -> &'static [Binding<Command>] {
        if self.to_find.is_some() { FINDING_BINDINGS } else { BINDINGS }
    }

    fn obey(&mut self, command: Command, services: &mut Services) -> Transition {
        let (row, column) = (self.row, self.column);
        let (is_first, is_last) = (column == 0, column + 1 == self.rows[row].tiles.len());
        match command {
            Command::Left if is_first && row > 0 => self.select(row - 1, usize::MAX),
            Command::Left => self.select(row, column.saturating_sub(1)),
            Command::Right if is_last && row + 1 < self.rows.len() => self.select(row + 1, 0),
            Command::Right => self.select(row, column + 1),
            Command::Up => self.move_to_row(row.saturating_sub(1)),
            Command::Down => self.move_to_row(row + 1),
            Command::Race => return self.open_selected(services),
            Command::Find => self.to_find = Some(String::new()),
            Command::New => return Transition::Open(Destination::Editor(DraftSource::New)),
            Command::Edit | Command::EditCopy => return self.edit_selected(command, services),
            Command::Remove => self.remove_selected(services),
            Command::Erase => self.edit_name(services, |name| _ = name.pop()),
        }
        services.speaker.play(Sound::MenuMove);
        Transition::Stay
    }

    fn point(&mut self, pointer: Pointer, services: &mut Services) -> Transition {
        let is_under_pointer = |centre, size| is_within(pointer.on_screen, centre, size);
        let button = self.buttons(services).into_iter().find(|button| button.area.contains(pointer.on_screen));
        self.pointer = pointer.on_screen;
        if let Some(button) = button.filter(|_| pointer.action == PointerAction::Clicked) {
            return self.obey(button.command, services);
        }
        let is_pointed_at = |&(row, column): &(usize, usize)| {
            let ShownTile { centre, size, .. } = self.shown_tile(row, column);
            is_under_pointer(centre, size)
        };
        let pointed_at = self.shown_places().find(is_pointed_at);
        match (pointer.action, pointed_at) {
            (PointerAction::Moved, Some((row, column))) => self.select(row, column),
            (PointerAction::Clicked, Some((row, column))) => {
                self.select(row, column);
                return self.open_selected(services);
            }
            (PointerAction::Clicked, None) => {
                let arrow = self.scroll_arrows().find(|&(centre, _)| is_under_pointer(centre, DVec2::new(48.0, 120.0)));
                self.scroll(arrow.map_or(0, |(_, way)| way.y as isize));
            }
            (PointerAction::Wheel(clicks), _) => {
                let rows = self.wheel.rows_down(clicks);
                self.scroll(rows);
            }
            (PointerAction::RightClicked, _) => return Transition::Back(None),
            _ => {}
        }
        Transition::Stay
    }

    fn open_selected(&mut self, services: &mut Services) -> Transition {
        self.to_find = None;
        match self.rows[self.row].tiles[self.column] {
            Tile::Course(place) if self.over_race => Transition::Back(Some(Choice::Course(place))),
            Tile::Course(place) => {
                (services.library.courses.last_used, self.last_raced) = (Some(place), Some(place));
                Transition::Open(Destination::Race { over_grid: true })
            }
            Tile::Unfinished(_) => self.edit_selected(Command::Edit, services),
            Tile::NewCourse => self.obey(Command::New, services),
            Tile::Ending => Transition::Open(Destination::Homecoming { over_grid: true }),
        }
    }

    fn edit_selected(&self, command: Command, services: &Services) -> Transition {
        let tile = self.shown_tile(self.row, self.column);
        let own_file = tile.file(services).filter(|_| matches!(command, Command::Edit)).cloned().map(DraftSource::File);
        let source = own_file.or_else(|| tile.course(services).cloned().map(DraftSource::CopyOf));
        source.map_or(Transition::Stay, |source| Transition::Open(Destination::Editor(source)))
    }

    fn remove_selected(&mut self, services: &mut Services) {
        let shown = self.shown_tile(self.row, self.column);
        if shown.can_be_removed() && self.to_remove.replace(shown.tile) == Some(shown.tile) {
            let place = if let Tile::Course(place) = shown.tile { Some(place) } else { None };
            let received = || services.library.courses[place?].origin.real_path.clone();
            services.library.remove_course(place, shown.file(services).cloned().or_else(received));
            self.to_remove = None;
            self.lay_out(services);
        }
    }

    /// The one in the corner, and those on the selected tile.
    fn buttons(&self, services: &Services) -> Vec<Chip<Command>> {
        let tile = self.shown_tile(self.row, self.column);
        let on_tile: &[_] = match (tile.course(services), tile.file(services)) {
            _ if self.to_remove == Some(tile.tile) => &[("Really remove?", Command::Remove)],
            (Some(_), Some(_)) => &[("Edit", Command::Edit), ("Copy", Command::EditCopy), ("×", Command::Remove)],
            (Some(_), None) if tile.can_be_removed() => &[("Edit a copy", Command::EditCopy), ("×", Command::Remove)],
            (Some(_), None) => &[("Edit a copy", Command::EditCopy)],
            (None, _) => &[],
        };
        let mut row = ChipRow::starting_at(tile.centre - tile.size / 2.0 + 5.0, 24.0);
        let mut buttons: Vec<_> = on_tile.iter().map(|&(label, command)| row.next(label, command)).collect();
        buttons.push(ChipRow::starting_at(DVec2::new(1084.0, 30.0), 32.0).next("+ New course", Command::New));
        buttons
    }

    /// Selects the course that the edited name finds.
    fn edit_name(&mut self, services: &Services, edit: impl FnOnce(&mut String)) {
        let Some(name) = &mut self.to_find else { return };
        edit(name);
        if let Some(place) = services.library.courses.find_by_name(name) {
            self.select_course(place, services);
        }
    }

    fn select_course(&mut self, place: usize, services: &Services) {
        self.lay_out(services);
        self.select_tile(Tile::Course(place));
    }

    fn select_tile(&mut self, wanted: Tile) {
        let column_in = |row: &Row| row.tiles.iter().position(|&tile| tile == wanted);
        let found = self.rows.iter().enumerate().find_map(|(row, tiles)| Some((row, column_in(tiles)?)));
        let (row, column) = found.unwrap_or_default();
        self.select(row, column);
    }

    /// Or the nearest tile that there is. It scrolls until that is in sight.
    fn select(&mut self, row: usize, column: usize) {
        self.row = row.min(self.rows.len() - 1);
        self.column = column.min(self.rows[self.row].tiles.len() - 1);
        self.to_remove.take_if(|tile| *tile != self.rows[self.row].tiles[self.column]);
        self.first_row = self.first_row.clamp(self.row.saturating_sub(ROWS_SHOWN - 1), self.row);
    }

    /// To the tile there that is straight above or below.
    fn move_to_row(&mut self, row: usize) {
        let (row, x) = (row.min(self.rows.len() - 1), self.rows[self.row].centre_of(self.column, 0).x);
        self.select(row, self.rows[row].column_nearest(x));
    }

    /// The selection stays in sight.
    fn scroll(&mut self, rows_down: isize) {
        self.first_row =
            self.first_row.saturating_add_signed(rows_down).min(self.rows.len().saturating_sub(ROWS_SHOWN));
        self.move_to_row(self.row.clamp(self.first_row, self.first_row + ROWS_SHOWN - 1));
    }

    fn shown_rows(&self) -> std::ops::Range<usize> {
        self.first_row..(self.first_row + ROWS_SHOWN).min(self.rows.len())
    }

    /// The row and the column of each tile in sight.
    fn shown_places(&self) -> impl Iterator<Item = (usize, usize)> {
        self.shown_rows().flat_map(|row| (0..self.rows[row].tiles.len()).map(move |column| (row, column)))
    }

    fn shown_tile(&self, row: usize, column: usize) -> ShownTile {
        ShownTile {
            tile: self.rows[row].tiles[column],
            centre: self.rows[row].centre_of(column, row - self.first_row),
            size: self.rows[row].tile_size(),
            is_selected: (row, column) == (self.row, self.column),
        }
    }

    /// The centre and the direction of each arrow that has somewhere to go.
    fn scroll_arrows(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        let up = (self.first_row > 0).then_some((SCROLL_UP, DVec2::NEG_Y));
        let down = (self.shown_rows().end < self.rows.len()).then_some((SCROLL_DOWN, DVec2::Y));
        up.into_iter().chain(down)
    }

    fn draw_title(&self, canvas: &mut Canvas, services: &Services, drawing: Drawing) {
        // The status line, when it shows, takes the title's place.
        let has_room = drawing.top_line < 40.0;
        match &self.to_find {
            Some(name) => {
                let is_found = name.is_empty() || services.library.courses.find_by_name(name).is_some();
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
            Event::Pressed(HELP | FULLSCREEN | SCREENSHOT)
            | Event::AnyKey(_)
            | Event::Shortcut(_)
            | Event::Interrupted
            | Event::CloseRequested
            | Event::FileDropped(_) => return None,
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
        self.lay_out(services);
        if let Some(path) = services.library.courses.just_edited.take() {
            let unfinished =
                services.library.courses.broken.keys().position(|other| *other == path).map(Tile::Unfinished);
            self.select_tile(
                unfinished
                    .or(services.library.courses.index_of_file(&path).map(Tile::Course))
                    .unwrap_or(Tile::NewCourse),
            );
        }
        frame.reset_camera();
        frame.report_still();
    }

    /// The player may have gone on to other courses since.
    fn uncovered(&mut self, _: Option<Choice>, services: &mut Services, _: &mut Frame) {
        if let Some(place) = services.library.courses.last_used.filter(|&place| Some(place) != self.last_raced) {
            self.select_course(place, services);
        }
        self.last_raced = services.library.courses.last_used;
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services, drawing: Drawing) {
        canvas.fix_to_screen();
        Palette::TEAL.draw_backdrop(canvas);
        self.draw_title(canvas, services, drawing);
        let shown: Vec<_> = self.shown_places().map(|(row, column)| self.shown_tile(row, column)).collect();
        shown.iter().for_each(|tile| tile.draw_shapes(canvas, services));
        for (centre, way) in self.scroll_arrows() {
            hints::draw_arrowhead(canvas, centre + way * 6.0, way * 2.2);
        }
        for row in self.shown_rows() {
            let ShownTile { centre, size, .. } = self.shown_tile(row, 0);
            if let Some(heading) = self.rows[row].heading {
                tiles::draw_heading(canvas, heading, centre - size / 2.0 + DVec2::new(3.0, -15.0), services);
            }
        }
        let goal = services.goals().next_course();
        shown.iter().for_each(|tile| tile.draw_words(canvas, services, goal));
        chips::draw(canvas, &self.buttons(services), self.pointer);
    }
}
