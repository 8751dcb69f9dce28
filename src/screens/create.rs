//! The screen behind the door "Create", where the player chooses what to make.

use super::menu::{Access, Context, Menu};
use super::{BrowseFor, Destination, Transition};
use crate::Color;
use crate::canvas::Lettering;
use crate::services::editing::DraftSource;
use crate::ui::Palette;
use crate::ui::widgets::{Widget, column, heading, page, text, title};

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    AddSong,
    Studio,
    NewCourse,
    Courses,
    OpenFile,
}

const CHOICES: &[(Command, &str, &str)] = &[
    (Command::AddSong, "Add a song", "Any song that you own becomes a level."),
    (Command::Studio, "The studio", "Correct a song's beat, record your own moves, and send them to a friend."),
    (Command::NewCourse, "A new course", "Draw a race, fly it, and send it to a friend."),
    (Command::Courses, "Change a course", "Go on with one of your own, or start from a copy of any other."),
    (Command::OpenFile, "Open a file", "A course, a song or a replay that a friend has sent."),
];

pub struct CreateMenu;

impl Menu for CreateMenu {
    type Command = Command;

    fn widgets<'a>(&'a self, _: Context<'a, Command>) -> Widget<'a, Command> {
        let accent = Palette::VIOLET.accent;
        let choice = |&(command, name, about): &(Command, &str, &str)| {
            let lines = [heading(name, Lettering::new(22.0, Color::INK).centred()), text(about, Color::DIM)];
            column(4.0, lines).padded(30.0, 0.0).width(880.0).height(92.0).on_button(command, accent)
        };
        page(Palette::VIOLET, [title("CREATE", accent).height(80.0), column(14.0, CHOICES.iter().map(choice))])
    }

    fn obey(&mut self, command: Command, _: Access<Command>) -> Transition {
        Transition::Open(match command {
            Command::NewCourse => Destination::Editor(DraftSource::New),
            Command::Courses => Destination::Courses,
            Command::OpenFile => Destination::Browser(BrowseFor::AnyFile),
            Command::AddSong => Destination::Browser(BrowseFor::NewSong),
            Command::Studio => Destination::TracksToEdit,
        })
    }
}
