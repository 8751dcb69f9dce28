//! The screen that shows while a song is decoded, and that asks where a song is if it cannot be found.

use super::menu::{Access, Context, Menu};
use super::{BrowseFor, Destination, Transition};
use crate::canvas::{Color, TextStyle};
use crate::files::track::SongInfo;
use crate::files::{printable, shortened};
use crate::frame::Event;
use crate::music::Clarity;
use crate::services::Services;
use crate::services::songs::{Loading, Request};
use crate::services::tracks::TrackEntry;
use crate::ui::Palette;
use crate::ui::track::words::describe_song;
use crate::ui::widgets::{Widget, bar, button, label, page, paragraph, row, text, title};
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Browse,
    GoOn,
    Studio,
    Back,
}

enum Stage {
    Loading(Loading),
    /// The song is not there, or its file is no good for this reason.
    Failed(String),
    /// The new song has no clear beat, so the player is asked what to do with it.
    HasNoBeat,
    Done,
}

pub struct SongLoader {
    /// The track whose song is wanted. It is `None` for a song that is being added.
    track: Option<Arc<TrackEntry>>,
    name: String,
    stage: Stage,
    next: Destination,
}

impl SongLoader {
    /// Adds the song in `file`, or else loads that of the last used track, and then leads to `next`.
    pub fn new(file: Option<PathBuf>, next: Destination, services: &mut Services) -> Self {
        let (tracks, last_used) = (&services.library.tracks, services.last_used_track());
        let (name, track, request) = match file {
            Some(file) => (file.file_name().unwrap_or_default().to_string_lossy().into(), None, Request::Add(file)),
            None => (last_used.track().name.clone(), Some(last_used.clone()), Request::Find(last_used, None)),
        };
        Self { track, name, stage: Stage::Loading(services.songs.start(request, tracks, &services.jobs)), next }
    }

    fn try_file(&mut self, file: PathBuf, services: &mut Services) {
        let request = Request::Find(self.track.clone().unwrap_or_else(|| services.last_used_track()), Some(file));
        self.stage = Stage::Loading(services.songs.start(request, &services.library.tracks, &services.jobs));
    }

    fn song(&self) -> Option<&SongInfo> {
        self.track.as_ref()?.staged.recording.as_ref()
    }
}

impl Menu for SongLoader {
    type Command = Command;

    fn widgets<'a>(&'a self, _: Context<'a, Command>) -> Widget<'a, Command> {
        let accent = Palette::MAGENTA.accent;
        let (heading, middle, buttons): (_, _, &[_]) = match &self.stage {
            Stage::Failed(cause) if self.track.is_some() => {
                let file_name = shortened(&printable(self.song().map_or("", |song| &song.file_name)), 40);
                let advice =
                    &format!("This level was made from {file_name}. Show the game your own copy of that song.");
                let silent =
                    if matches!(self.next, Destination::Studio) { "Edit in silence" } else { "Fly in silence" };
                let words =
                    if cause.is_empty() { paragraph(advice, Color::INK) } else { paragraph(cause, Color::AMBER) };
                (
                    "FIND THIS SONG",
                    words,
                    &[("Find the file", Command::Browse), (silent, Command::GoOn), ("Back", Command::Back)],
                )
            }
            Stage::Failed(cause) => {
                ("THIS CANNOT BE PLAYED", paragraph(cause, Color::AMBER), &[("Back", Command::Back)])
            }
            Stage::HasNoBeat => (
                "NO CLEAR BEAT",
                text("Its level has single walls, with time to spare. If you hear a beat, you can tap it.", Color::INK),
                &[("Fly it", Command::GoOn), ("Tap it in the studio", Command::Studio), ("Back", Command::Back)],
            ),
            Stage::Loading(_) | Stage::Done => {
                let share = if let Stage::Loading(loading) = &self.stage { loading.progress.share_done() } else { 1.0 };
                let heading = if self.track.is_some() { "LOADING" } else { "LISTENING" };
                (heading, bar(share, accent).width(700.0), &[("Cancel", Command::Back)])
            }
        };
        let buttons =
            buttons.iter().map(|&(words, command)| button(words, String::new(), command, accent).width(290.0));
        let name = self.song().map_or_else(|| shortened(&printable(&self.name), 60), describe_song);
        let name = label(name, TextStyle::new(26.0, Color::INK).centred()).height(70.0);
        page(Palette::MAGENTA, [title(heading, accent), name, middle.height(110.0), row(14.0, buttons).height(90.0)])
    }

    fn intercept(&mut self, event: Event, access: Access<Command>) -> Option<Transition> {
        let (Event::FileDropped(file), Stage::Failed(_), Some(_)) = (event, &self.stage, &self.track) else {
            return None;
        };
        self.try_file(file.into(), access.services);
        Some(Transition::Stay)
    }

    fn obey(&mut self, command: Command, _: Access<Command>) -> Transition {
        match command {
            Command::Browse => Transition::Open(Destination::Browser(BrowseFor::MissingSong)),
            Command::GoOn => Transition::LeaveFor(Destination::AsItIs(self.next.clone().into())),
            Command::Studio => Transition::LeaveFor(Destination::Studio),
            Command::Back => Transition::Back(None),
        }
    }

    fn update(&mut self, Access { services, frame, selected }: Access<Command>) {
        let Stage::Loading(loading) = &mut self.stage else { return frame.report_still() };
        self.stage = match loading.job.take() {
            None if loading.job.is_pending() => return,
            None => Stage::Failed("The song could not be read, through a bug in deltaship.".into()),
            Some(Err(error)) => Stage::Failed(printable(&format!("{error:#}"))),
            Some(Ok(loaded)) => {
                let has_no_beat =
                    loaded.track.staged.recording.as_ref().is_some_and(|song| song.clarity == Clarity::None);
                services
                    .songs
                    .accept(loaded, &mut services.library.tracks)
                    .into_iter()
                    .for_each(|it| frame.notices().warn(it));
                services.load_track_records();
                let asks = has_no_beat && self.track.is_none() && !matches!(self.next, Destination::Studio);
                if asks { Stage::HasNoBeat } else { Stage::Done }
            }
        };
        *selected = Some(if matches!(self.stage, Stage::HasNoBeat) { Command::GoOn } else { Command::Browse });
    }

    fn take_transition(&mut self) -> Option<Transition> {
        matches!(self.stage, Stage::Done).then(|| Transition::LeaveFor(self.next.clone()))
    }

    fn uncovered(&mut self, Access { services, .. }: Access<Command>) {
        services.songs.picked.take().into_iter().for_each(|file| self.try_file(file, services));
    }
}
