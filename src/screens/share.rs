//! Writes the one file that brings a course or a track to a friend, and tells the player what to do with it.

use std::path::PathBuf;

use super::Transition;
use super::menu::{Access, Context, Menu};
use crate::files::replay;
use crate::screens::{Event, Info};
use crate::services::Services;
use crate::services::jobs::Job;
use crate::services::settings::Memory;
use crate::services::sharing::{FileToShare, Shared};
use crate::ui::Palette;
use crate::ui::widgets::{TextField, Widget, button, column, label, page, paragraph, row, text, title};
use crate::{Color, TextStyle};
use anyhow::{Context as _, Result};

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Done,
    OpenFolder,
}

pub struct ShareMenu {
    to_share: FileToShare,
    name: TextField,
    writing: Job<Result<PathBuf>>,
    /// The file that was written, or the words to show in its place.
    file: Result<PathBuf, String>,
}

impl ShareMenu {
    pub fn new(shared: Shared, services: &Services) -> Self {
        let name = services.settings.recall_text(Memory::AuthorName).unwrap_or_default();
        let to_share = FileToShare::new(shared, services.library.share_folder.clone());
        Self {
            writing: to_share.write(name, &services.jobs),
            name: TextField::new(name.into(), replay::MOST_LETTERS_OF_AN_AUTHOR),
            file: Err("Writing the file…".into()),
            to_share,
        }
    }
}

impl Menu for ShareMenu {
    type Command = Command;

    fn widgets<'a>(&'a self, _: Context<'a, Command>) -> Widget<'a, Command> {
        let accent = Palette::TEAL.accent;
        let mut parts = vec![title("SHARE", accent).height(70.0)];
        let (content, signed) = match &self.to_share.shared {
            Shared::Course(..) => ("the course, its medals and your ghost".into(), "your ghost"),
            Shared::Track { run: None, .. } => ("your track".into(), "yourself"),
            Shared::Track { run: Some(run), .. } => {
                (format!("your track and your score of {}", crate::ui::look::with_commas(run.result.score)), "yourself")
            }
        };
        let needs = match self.to_share.shared {
            Shared::Track { needs_audio_file: true, .. } => {
                "The file has no audio, so they need their own copy of the song."
            }
            _ => "They need nothing else.",
        };
        match &self.file {
            Ok(path) => parts.extend([
                text(format!("Send your friend this file, by mail or chat. It has {content}."), Color::INK),
                label(
                    path.file_name().unwrap_or_default().to_string_lossy(),
                    TextStyle::new(28.0, Color::AMBER).centred(),
                ),
                paragraph(&format!("in {}", path.parent().unwrap_or(path).display()), Color::DIM),
                column(
                    0.0,
                    [
                        text("Your friend starts deltaship, and chooses “Open a file” on the home screen.", Color::INK),
                        text(needs, Color::INK),
                    ],
                )
                .height(70.0),
            ]),
            Err(words) => parts.push(paragraph(words, Color::AMBER).height(170.0)),
        }
        let name = self.name.widget(TextStyle::new(28.0, Color::AMBER).centred(), replay::MOST_LETTERS_OF_AN_AUTHOR);
        let buttons = [("Done", Command::Done), ("Open the folder", Command::OpenFolder)];
        parts.extend([
            text(
                format!("Type a name for {signed} first, if you like. It goes into the file as you type."),
                Color::INK,
            ),
            name.padded(20.0, 10.0).width(420.0).on_card(accent),
            row(12.0, buttons.map(|(words, command)| button(words, String::new(), command, accent).width(252.0)))
                .height(110.0),
        ]);
        page(Palette::TEAL, parts)
    }

    fn intercept(&mut self, event: Event, Access { services, .. }: Access<Command>) -> Option<Transition> {
        self.name.handle(event).then(|| {
            services.settings.remember(Memory::AuthorName, self.name.text.trim(), &services.jobs);
            self.writing = self.to_share.write(self.name.text.trim(), &services.jobs);
            Transition::Stay
        })
    }

    fn obey(&mut self, command: Command, Access { services, .. }: Access<Command>) -> Transition {
        if command == Command::Done {
            return Transition::Back(None);
        }
        if let Some(folder) = self.file.as_ref().ok().and_then(|path| path.parent()).map(PathBuf::from) {
            services.jobs.save(move || open::that_detached(folder).context("the folder cannot be opened"));
        }
        Transition::Stay
    }

    fn info(&self) -> Info {
        Info { takes_text: true, ..Info::default() }
    }

    fn update(&mut self, Access { frame, .. }: Access<Command>) {
        if let Some(written) = self.writing.take() {
            self.file = written.map_err(|error| format!("The file is not written: {error:#}"));
        }
        frame.report_still();
    }
}
