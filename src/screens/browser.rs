//! The file browser, which opens whatever `deltaship FILE` does.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::menu::{Access, Context, Menu};
use super::{BrowseFor, Transition};
use crate::files::listing::{self, FolderListing, Item, ItemKind};
use crate::files::track::SongInfo;
use crate::files::{printable, shortened};
use crate::frame::commands::ESCAPE;
use crate::screens::{Event, Info};
use crate::services::Services;
use crate::services::jobs::Job;
use crate::services::settings::Memory;
use crate::ui::Palette;
use crate::ui::track::words::describe_song;
use crate::ui::widgets::{
    CHOOSE, ERASE, State, TextField, Widget, chip, label, list, page, paragraph, row, text, title,
};
use crate::{Color, TextStyle};
use anyhow::Result;

const ROWS_SHOWN: usize = 11;
const WIDTH: f64 = 1000.0;
const MOST_LETTERS_TO_FIND: usize = 30;
const MOST_LETTERS_OF_A_PATH: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    /// Goes to the place with this index.
    Place(usize),
    Up,
    /// Opens the item with this index in the listing.
    Open(usize),
}

pub struct Browser {
    purpose: BrowseFor,
    /// The song that the player is to find a copy of.
    wanted: Option<SongInfo>,
    places: Vec<(String, PathBuf)>,
    /// The job that finds the places and the folder to start in.
    starting: Job<(Vec<(String, PathBuf)>, PathBuf)>,
    folder: PathBuf,
    reading: Job<Result<FolderListing>>,
    /// The folder's content, or the words to show in its place.
    listing: Result<FolderListing, String>,
    /// The folder that the player has just come up from, which gets the focus.
    came_from: Option<OsString>,
    filter: TextField,
    /// The indices of the items that the filter lets through.
    shown: Vec<usize>,
}

impl Browser {
    /// Music is kept in other folders than the files that friends send, so each has its own memory.
    fn memory(purpose: BrowseFor) -> Memory {
        if purpose == BrowseFor::AnyFile { Memory::BrowserFolder } else { Memory::MusicFolder }
    }

    pub fn new(purpose: BrowseFor, services: &Services) -> Self {
        let remembered = services.settings.recall_text(Self::memory(purpose)).map(PathBuf::from);
        let starting = services.jobs.spawn(move || {
            let places = listing::places();
            let first = remembered.filter(|folder| folder.is_dir());
            let music = places.iter().find(|(name, _)| name == listing::MUSIC && purpose != BrowseFor::AnyFile);
            let first = first.or(music.or(places.first()).map(|(_, path)| path.clone()));
            (places, first.or(std::env::current_dir().ok()).unwrap_or_default())
        });
        Self {
            purpose,
            wanted: (purpose == BrowseFor::MissingSong)
                .then(|| services.last_used_track().staged.recording.clone())
                .flatten(),
            places: Vec::new(),
            starting,
            folder: PathBuf::new(),
            reading: Job::NONE,
            listing: Err(String::new()),
            came_from: None,
            filter: TextField::new(String::new(), MOST_LETTERS_TO_FIND),
            shown: Vec::new(),
        }
    }

    fn go_to(&mut self, folder: PathBuf, services: &mut Services) {
        self.came_from = self.folder.file_name().filter(|_| self.folder.parent() == Some(&folder)).map(OsString::from);
        self.folder = folder.clone();
        self.reading = services.jobs.spawn(move || listing::list(&folder));
        self.listing = Err("Reading the folder…".into());
        self.filter.text.clear();
        self.shown.clear();
    }

    fn apply_filter(&mut self) {
        let Ok(FolderListing { items, .. }) = &self.listing else { return };
        let wanted = self.filter.text.trim().to_lowercase();
        self.shown = (0..items.len()).filter(|&index| items[index].key.contains(&wanted)).collect();
    }

    /// The index of the first file whose name contains the wanted song's title or, failing that, the name of the audio
    /// file that the track was made from.
    fn likely_copy(&self, items: &[Item]) -> Option<usize> {
        let song = self.wanted.as_ref()?;
        let stem = Path::new(&song.file_name).file_stem().unwrap_or_default().to_string_lossy();
        let names = [song.tags.title.to_lowercase(), stem.to_lowercase()];
        let has = |name: &str, item: &Item| item.kind == ItemKind::KnownFile && item.key.contains(name);
        names.iter().filter(|name| !name.is_empty()).find_map(|name| items.iter().position(|item| has(name, item)))
    }

    fn item_row<'a>(&self, listing: &FolderListing, index: usize) -> Widget<'a, Command> {
        let item = &listing.items[index];
        let (color, kind) = match item.kind {
            ItemKind::Folder => (Color::CYAN, "folder"),
            ItemKind::KnownFile => (Color::INK, ""),
            ItemKind::OtherFile => (Color::DIM, ""),
        };
        let name = label(shortened(&printable(&item.name.to_string_lossy()), 72), TextStyle::new(20.0, color));
        let face = row(10.0, [name.growing(), label(kind, TextStyle::new(17.0, Color::DIM))]).padded(12.0, 0.0);
        face.height(34.0).on_chip(Command::Open(index), Palette::STEEL.accent).focusable()
    }

    /// The folder's path. Of a long one, only the end is shown.
    fn path_shown(&self) -> String {
        let path = printable(&self.folder.to_string_lossy());
        let hidden = path.chars().count().saturating_sub(MOST_LETTERS_OF_A_PATH);
        (hidden > 0).then_some('…').into_iter().chain(path.chars().skip(hidden)).collect()
    }
}

impl Menu for Browser {
    type Command = Command;

    fn widgets<'a>(&'a self, _: Context<'a, Command>) -> Widget<'a, Command> {
        let place = |(index, (name, path)): (usize, &(String, PathBuf))| {
            chip(name, Command::Place(index)).focusable().growing().state_if(*path == self.folder, State::Active)
        };
        let up = chip("↑ Up a folder", Command::Up).focusable().growing();
        let places = row(8.0, [up].into_iter().chain(self.places.iter().enumerate().map(place)));
        let filter = match self.filter.text.is_empty() {
            true => label("type to search", TextStyle::new(19.0, Color::DIM)),
            false => self.filter.widget(TextStyle::new(19.0, Color::AMBER), MOST_LETTERS_TO_FIND),
        };
        let path = row(16.0, [label(self.path_shown(), TextStyle::new(19.0, Color::INK)).growing(), filter]);
        let content = match &self.listing {
            Err(words) => paragraph(words, Color::AMBER).growing(),
            Ok(listing) if listing.items.is_empty() => text("This folder is empty.", Color::DIM).growing(),
            Ok(_) if self.shown.is_empty() => text("No name here has those letters.", Color::DIM).growing(),
            Ok(listing) => {
                let commands = self.shown.iter().map(|&index| vec![Command::Open(index)]).collect();
                // The line that names the wanted song takes the place of one row.
                let rows_shown = ROWS_SHOWN - usize::from(self.wanted.is_some());
                list(commands, rows_shown, move |row| self.item_row(listing, self.shown[row]))
            }
        };
        let parts = [places.height(34.0), path.height(30.0), content].map(|part| part.width(WIDTH));
        let heading = match self.purpose {
            BrowseFor::AnyFile => "OPEN A FILE",
            BrowseFor::NewSong => "ADD A SONG",
            BrowseFor::MissingSong => "FIND THE SONG",
        };
        let wanted = self.wanted.as_ref().map(|song| text(describe_song(song), Color::INK).width(WIDTH));
        page(Palette::BLUE, [title(heading, Color::CYAN)].into_iter().chain(wanted).chain(parts))
    }

    fn intercept(&mut self, event: Event, access: Access<Command>) -> Option<Transition> {
        match event {
            Event::Pressed(ERASE) if self.filter.text.is_empty() => return Some(self.obey(Command::Up, access)),
            Event::Pressed(ESCAPE) if !self.filter.text.is_empty() => self.filter.text.clear(),
            // When no name matches, the focus falls on "Up a folder", which Enter must not press by accident.
            Event::Pressed(CHOOSE) if !self.filter.text.is_empty() && self.shown.is_empty() => {}
            _ if self.filter.handle(event) => {}
            _ => return None,
        }
        self.apply_filter();
        *access.selected = self.shown.first().map(|&index| Command::Open(index));
        Some(Transition::Stay)
    }

    fn obey(&mut self, command: Command, Access { services, .. }: Access<Command>) -> Transition {
        match (command, &self.listing) {
            (Command::Place(index), _) => self.go_to(self.places[index].1.clone(), services),
            (Command::Up, _) => self.go_to(self.folder.parent().unwrap_or(&self.folder).into(), services),
            (Command::Open(index), Ok(FolderListing { items, .. })) => {
                let path = self.folder.join(&items[index].name);
                match items[index].kind {
                    ItemKind::Folder => self.go_to(path, services),
                    _ if self.purpose == BrowseFor::MissingSong => {
                        services.songs.picked = Some(path);
                        return Transition::Back(None);
                    }
                    ItemKind::KnownFile | ItemKind::OtherFile => services.library.start_opening(path),
                }
            }
            (Command::Open(_), Err(_)) => {}
        }
        Transition::Stay
    }

    fn info(&self) -> Info {
        Info { takes_text: true, ..Info::default() }
    }

    fn update(&mut self, Access { selected, services, frame }: Access<Command>) {
        if let Some((places, first)) = self.starting.take() {
            self.places = places;
            self.go_to(first, services);
        }
        if let Some(read) = self.reading.take() {
            self.listing = read.map_err(|error| printable(&format!("{error:#}")));
            self.apply_filter();
            *selected = Some(Command::Up);
            if let Ok(FolderListing { items, newest }) = &self.listing {
                let came_from = items.iter().position(|item| Some(&item.name) == self.came_from.as_ref());
                let best = came_from.or(self.likely_copy(items)).or(*newest).filter(|index| self.shown.contains(index));
                *selected = best.or(self.shown.first().copied()).map(Command::Open).or(*selected);
                services.settings.remember(Self::memory(self.purpose), &*self.folder.to_string_lossy(), &services.jobs);
            }
        }
        frame.report_still();
    }
}
