//! The grid of courses, each with a small map, its medal and its best time.

mod tiles;

use super::menu::{Access, Context, Menu};
use super::{Choice, Destination, Ending, Transition};
use crate::canvas::{Color, TextStyle};
use crate::files::course::JOURNEYS;
use crate::frame::commands::ESCAPE;
use crate::frame::{Action, Binding, Control, Event, Info, Key, PadButton};
use crate::services::Services;
use crate::services::editing::DraftSource;
use crate::ui::Palette;
use crate::ui::widgets::{CHOOSE, MOVE_CONTROL, TextField, Widget, chip, dialog, list, page, row, space, text, title};
use tiles::Tile;

const FIND: Action = Action::new("find-course", Key::Slash);
const NEW: Action = Action::new("new-course", Key::N);
const EDIT: Action = Action::new("edit-course", Key::E);
const REMOVE: Action = Action::new("remove-course", Key::Delete);
const COPY: Action = Action::new("copy-course", Key::C);
const OPTIONS: Action = Action::pad_only("course-options", PadButton::West);

const ROWS_SHOWN: usize = 4;
const MOST_LETTERS_TO_FIND: usize = 30;

/// The commands with no tile of their own apply to the selected tile.
#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Open(Tile),
    Find,
    ShowOptions,
    /// Edits the player's own file, or a copy of any other course.
    Edit,
    EditCopy,
    /// Asks whether to remove the course, or removes it if that is being asked.
    Remove,
    Cancel,
}

#[derive(Clone, Copy, PartialEq)]
enum Question {
    Options,
    Remove,
}

pub struct CourseMenu {
    /// The library's last used course when this screen was last on top.
    last_raced: Option<usize>,
    question: Option<Question>,
    /// The name that the player is looking for.
    search: Option<TextField>,
}

impl CourseMenu {
    /// Returns the menu with the tile of the `current` course, or else of the player's next goal.
    pub fn new(current: Option<usize>, services: &mut Services) -> (Self, Option<Command>) {
        services.look_for_courses();
        services.library.courses.just_edited.take_if(|_| current.is_some());
        let has_arrived = services.library.courses.last_used.filter(|&index| services.goals().is_new_course(index));
        let index = current.or(has_arrived).or(services.goals().next_course()).unwrap_or(JOURNEYS.start);
        let menu = Self { last_raced: services.library.courses.last_used, question: None, search: None };
        (menu, Some(Command::Open(Tile::Course(index))))
    }

    fn title<'a>(&self, services: &Services) -> Widget<'a, Command> {
        let Some(search) = &self.search else { return title("COURSES", Color::CYAN) };
        let is_found = search.text.is_empty() || services.library.courses.find_by_name(&search.text).is_some();
        let (words, color) = if is_found { ("Find:", Color::INK) } else { ("No course is called", Color::AMBER) };
        row(12.0, [text(words, color), search.widget(TextStyle::new(26.0, color), MOST_LETTERS_TO_FIND)])
    }
}

impl Menu for CourseMenu {
    type Command = Command;
    const KEYS: &[Binding<Command>] = &[
        MOVE_CONTROL.held(),
        Control::new(&[CHOOSE], "race the course").hinted("race").held(),
        Control::new(&[FIND], "find a course by its name").hinted("find").does(&[Command::Find]),
        Control::new(&[NEW], "make a new course").hinted("new course").does(&[Command::Open(Tile::NewCourse)]),
        Control::new(&[EDIT], "edit the course, or a copy").hinted("edit").does(&[Command::Edit]),
        Control::new(&[COPY], "edit a copy of your own course").does(&[Command::EditCopy]),
        Control::new(&[REMOVE], "remove your own or a friend's").does(&[Command::Remove]),
        Control::new(&[OPTIONS], "edit, copy or remove the course").hinted("edit").does(&[Command::ShowOptions]),
    ];

    fn widgets<'a>(&'a self, Context { services, .. }: Context<'a, Command>) -> Widget<'a, Command> {
        let rows = tiles::rows_of(services);
        let commands = rows.iter().map(|row| row.tiles.iter().copied().map(Command::Open).collect()).collect();
        let new = chip("+ New course", Command::Open(Tile::NewCourse)).width(150.0).height(32.0);
        let top = row(0.0, [space().width(150.0), self.title(services).growing(), new]).height(44.0);
        let build_row = move |index: usize| rows[index].widget(services, Command::Open, Command::ShowOptions);
        page(Palette::TEAL, [top, list(commands, ROWS_SHOWN, build_row)])
    }

    fn dialog<'a>(&'a self, context: Context<'a, Command>) -> Option<(Widget<'a, Command>, Command)> {
        let (question, Some(Command::Open(tile))) = (self.question?, context.selected) else { return None };
        let courses = &context.services.library.courses;
        let (name, remove, cancel) = (tile.name(courses), ("Remove", Command::Remove), ("Cancel", Command::Cancel));
        let edit = tile.file(courses).map(|_| ("Edit", Command::Edit));
        let copy = tile.course(courses).map(|_| ("Edit a copy", Command::EditCopy));
        let widget = match question {
            Question::Remove => dialog(&format!("Really remove {name}?"), "No file is deleted.", [remove, cancel]),
            Question::Options => dialog(
                &name,
                "",
                [edit, copy, tile.can_be_removed().then_some(remove), Some(cancel)].into_iter().flatten(),
            ),
        };
        Some((widget, Command::Cancel))
    }

    fn intercept(&mut self, event: Event, Access { selected, services, .. }: Access<Command>) -> Option<Transition> {
        let search = self.search.as_mut()?;
        if search.handle(event) {
            let found = services.library.courses.find_by_name(&search.text);
            *selected = found.map(|index| Command::Open(Tile::Course(index))).or(*selected);
            return Some(Transition::Stay);
        }
        self.search.take_if(|_| matches!(event, Event::Pressed(ESCAPE))).map(|_| Transition::Stay)
    }

    fn obey(&mut self, command: Command, Access { selected, services, .. }: Access<Command>) -> Transition {
        let (question, courses) = (self.question.take(), &mut services.library.courses);
        let Some(Command::Open(tile)) = *selected else { return Transition::Stay };
        let edit = |source| Transition::Open(Destination::Editor(source));
        self.search = None;
        match command {
            Command::Open(Tile::Course(index)) => {
                (courses.last_used, self.last_raced) = (Some(index), Some(index));
                return Transition::GoTo(Destination::Race, Some(Choice::Course(index)));
            }
            Command::Open(Tile::NewCourse) => return edit(DraftSource::New),
            Command::Open(Tile::Ending) => return Transition::Open(Destination::Ending(Ending::Journeys)),
            Command::Open(Tile::Unfinished(_)) | Command::Edit | Command::EditCopy => {
                let own_file =
                    tile.file(courses).filter(|_| command != Command::EditCopy).cloned().map(DraftSource::File);
                return own_file
                    .or(tile.course(courses).cloned().map(DraftSource::CopyOf))
                    .map_or(Transition::Stay, edit);
            }
            Command::Find => self.search = Some(TextField::new(String::new(), MOST_LETTERS_TO_FIND)),
            Command::ShowOptions if !matches!(tile, Tile::NewCourse | Tile::Ending) => {
                self.question = Some(Question::Options)
            }
            Command::Remove if question == Some(Question::Remove) => {
                let index = if let Tile::Course(index) = tile { Some(index) } else { None };
                let path = tile.file(courses).cloned().or_else(|| courses[index?].origin.real_path.clone());
                services.library.remove_course(index, path);
            }
            Command::Remove if tile.can_be_removed() => self.question = Some(Question::Remove),
            Command::ShowOptions | Command::Remove | Command::Cancel => {}
        }
        Transition::Stay
    }

    fn info(&self) -> Info {
        // Notices go above the captions of the lowest row.
        Info { takes_text: self.search.is_some(), keep_clear: 654.0..688.0, ..Info::default() }
    }

    fn update(&mut self, Access { selected, services, frame }: Access<Command>) {
        let courses = &mut services.library.courses;
        if let Some(path) = courses.just_edited.take() {
            let unfinished = courses.broken.keys().position(|other| *other == path).map(Tile::Unfinished);
            *selected = unfinished.or(courses.index_of_file(&path).map(Tile::Course)).map(Command::Open).or(*selected);
        }
        frame.report_still();
    }

    /// The player may have gone on to other courses meanwhile, and the selection follows them.
    fn uncovered(&mut self, Access { selected, services, .. }: Access<Command>) {
        let last_used = services.library.courses.last_used;
        if std::mem::replace(&mut self.last_raced, last_used) != last_used {
            *selected = last_used.map(|index| Command::Open(Tile::Course(index)));
        }
    }
}
