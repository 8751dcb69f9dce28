//! The list of tracks and Endless, beside a preview of whichever is selected.

use std::time::Duration;

use super::menu::{Access, Context, Menu, goes_back};
use super::{BrowseFor, Destination, Ending, Transition};
use crate::audio::Music;
use crate::canvas::{Canvas, Color, Lettering, TextStyle, View};
use crate::files::records::Contest;
use crate::files::track::Staged;
use crate::files::{printable, shortened};
use crate::frame::{Action, Binding, Control, Event, Info, Key, PadButton, controls_of};
use crate::geometry::CENTRE;
use crate::music::{Clarity, Tags};
use crate::services::Services;
use crate::services::lessons::SongLesson;
use crate::services::tracks::{Chart, TrackEntry};
use crate::ui::effects::Effects;
use crate::ui::flight_keys::{DOWN, LEFT, RIGHT, UP};
use crate::ui::look::{self, NIGHT, minutes_and_seconds, with_commas};
use crate::ui::screen_keys::SETTINGS_CONTROL;
use crate::ui::track::result::{draw_standing, next_goal, percent};
use crate::ui::track::show::Show;
use crate::ui::tunnel::Tunnel;
use crate::ui::widgets::{
    CHOOSE, State, TextField, Widget, column, dialog, heading, keyed_chip, label, layers, list, picture, row, space,
    title,
};
use crate::ui::{Palette, endless};
use crate::world::track::Difficulty;
use glam::DVec2;

const ROWS_SHOWN: usize = 8;
/// The preview is drawn to the right of the list, and above the facts about the track.
const PREVIEW: View = View { zoom: 0.64, shift: DVec2::new(466.0, 28.0) };
const GROOVE_BEATS_PER_SECOND: f64 = 2.0;
/// A song is decoded for its preview only once the selection has rested on it for this long.
const BEFORE_DECODING: Duration = Duration::from_millis(600);
const MOST_LETTERS_TO_FIND: usize = 24;

const ADD_SONG: Action = Action::new("add-song", Key::N).on_pad(PadButton::RightShoulder);
const SEARCH: Action = Action::new("search-songs", Key::Slash).on_pad(PadButton::LeftShoulder);
const STUDIO: Action = Action::new("studio", Key::E).on_pad(PadButton::West);

const REMOVE: Action = Action::new("remove-song", Key::Delete);

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    /// The track with this index in the library.
    Track(usize),
    /// The file with this index among those that cannot be read.
    Broken(usize),
    /// The audio file with this index among those in the player's folder.
    Loose(usize),
    AddSong,
    Search,
    Studio,
    /// Asks whether to remove the chosen song, or removes it if that is being asked.
    Remove,
    Cancel,
    /// Chooses the difficulty that is this many steps harder, or this one.
    Harder(isize),
    Choose(Difficulty),
    Tutorial,
    Endless,
    Ending,
    Settings,
}

pub struct TrackMenu {
    /// Where the choice of a track leads.
    next: Destination,
    rows: Vec<Command>,
    /// The text that the rows are filtered by, while the player searches.
    search: Option<TextField>,
    /// The index of the track that the player is being asked about removing.
    removing: Option<usize>,
    selected_since: (Option<Command>, Duration),
    /// The library's last used track when this screen was last on top.
    last_played: Option<usize>,
    /// The preview of the selected track. The other rows have only a tunnel, which is timed by `effects`.
    show: Option<Show>,
    effects: Effects,
}

impl TrackMenu {
    /// Returns the menu with the row of the player's own song if they have just used one, or else of their next goal.
    pub fn new(next: Destination, services: &mut Services) -> (Self, Option<Command>) {
        services.load_track_records();
        services.library.tracks.read_folder();
        services.records.load(&[Contest::EndlessOverall]);
        services.songs.list_folder(&services.library.tracks, &services.jobs);
        let last_played = services.library.tracks.last_used;
        services.library.tracks.just_edited = None;
        let (rows, search, removing, selected_since, show, effects) = Default::default();
        let mut menu = Self { next, rows, search, removing, selected_since, last_played, show, effects };
        menu.list_rows(services);
        let own_song = last_played.filter(|&index| index >= services.library.tracks.built_in().len());
        let first = own_song.map(Command::Track).or(menu.rows.first().copied().filter(|_| menu.is_for_studio()));
        (menu, first.or(Some(services.goals().next_track().map_or(Command::Endless, Command::Track))))
    }

    fn is_for_studio(&self) -> bool {
        matches!(self.next, Destination::Studio)
    }

    /// The player's own songs are in order of their names, after the game's. For the studio, they come first.
    fn list_rows(&mut self, services: &Services) {
        let (tracks, loose) = (&services.library.tracks, &services.songs.loose);
        let songs: Vec<_> = tracks.added().filter_map(|index| tracks[index].staged.recording.as_ref()).collect();
        let has_no_track = |&index: &usize| !songs.iter().any(|song| loose[index].is(song));
        let mut own: Vec<_> = tracks.added().map(Command::Track).collect();
        own.extend((0..loose.len()).filter(has_no_track).map(Command::Loose));
        own.sort_by_cached_key(|&row| search_key(row, services));
        let mut built_in: Vec<_> = (0..tracks.built_in().len()).map(Command::Track).collect();
        if !self.is_for_studio() {
            built_in.extend(services.goals().has_cleared_every_track().then_some(Command::Ending));
            built_in.extend([Command::Tutorial, Command::Endless]);
        }
        self.rows = if self.is_for_studio() { [own, built_in] } else { [built_in, own] }.concat();
        self.rows.extend((0..tracks.broken.len()).map(Command::Broken));
        if let Some(wanted) = self.search.as_ref().map(|search| search.text.to_lowercase()) {
            self.rows.retain(|&row| wanted.split_whitespace().all(|word| search_key(row, services).contains(word)));
        }
    }

    fn open(&mut self, row: Option<Command>, next: Destination, services: &mut Services) -> Transition {
        Transition::Open(match row {
            Some(Command::Track(index)) => {
                (services.library.tracks.last_used, self.last_played) = (Some(index), Some(index));
                next
            }
            Some(Command::Loose(index)) => {
                Destination::SongLoader(services.songs.loose.get(index).map(|it| it.path.clone()), next.into())
            }
            _ => Destination::TracksToEdit,
        })
    }

    fn beat_of_groove(&self) -> f64 {
        self.effects.time().as_secs_f64() * GROOVE_BEATS_PER_SECOND
    }

    fn draw_preview(&self, canvas: &mut Canvas) {
        canvas.set_camera(PREVIEW);
        let tunnel =
            || Tunnel::new(endless::view::TUNNEL, Palette::MAGENTA, self.beat_of_groove(), CENTRE, &self.effects);
        match &self.show {
            Some(show) => show.draw(canvas),
            None => tunnel().draw(canvas, &self.effects),
        }
        canvas.fix_to_screen();
    }
}

/// The name, the title and the artist of a row, in lower case.
fn search_key(row: Command, Services { library, songs, .. }: &Services) -> String {
    let words = |tags: &Tags| format!("{} {}", tags.title, tags.artist);
    match row {
        Command::Track(index) => {
            let Staged { track, recording, .. } = &library.tracks[index].staged;
            format!("{} {}", track.name, recording.as_ref().map_or(String::new(), |song| words(&song.tags)))
        }
        Command::Loose(index) => songs.loose.get(index).map_or(String::new(), |song| words(&song.tags)),
        _ => String::new(),
    }
    .to_lowercase()
}

fn row_widget(command: Command, Services { library, records, last_used, songs, .. }: &Services) -> Widget<'_, Command> {
    let (mut grade, tracks) = (space(), &library.tracks);
    let (name, color, contest) = match command {
        Command::Track(index) => {
            let (entry, chart) = (&tracks[index], tracks[index].chart(last_used.difficulty));
            grade = picture(move |canvas, area| draw_standing(canvas, &chart.standing(records), area.centre(), 26.0));
            (entry.track().name.clone(), entry.staged.look.color, Some(&chart.contests[0]))
        }
        Command::Broken(index) => {
            let name = tracks.broken.keys().nth(index).and_then(|path| path.file_name());
            (name.unwrap_or_default().display().to_string(), Color::RED, None)
        }
        Command::Loose(index) => {
            let title = songs.loose.get(index).map_or("", |song| &song.tags.title);
            (shortened(&printable(title), 24), Palette::STEEL.accent, None)
        }
        Command::Endless => ("Endless".into(), Palette::MAGENTA.accent, Some(&Contest::EndlessOverall)),
        Command::Tutorial => ("Tutorial".into(), Palette::BLUE.accent, None),
        _ => ("The ending".into(), Color::AMBER, None),
    };
    let best = contest.and_then(|contest| records.best_or_assisted(contest));
    let score = best.map(|best| look::starred_if_assisted(with_commas(best.result.score), best.replay.marks.assisted));
    let name = heading(name, Lettering::new(19.0, Color::INK)).growing();
    let score = label(score.unwrap_or_default(), TextStyle::new(18.0, Color::DIM));
    let face = row(10.0, [name, score, grade.width(46.0)]).padded(20.0, 0.0).height(56.0);
    face.on_button(command, color).stepper(|steps| Command::Harder(steps as isize))
}

/// A button for each difficulty of a track, with its rating and the player's grade.
fn difficulties<'a>(entry: &'a TrackEntry, services: &'a Services) -> Widget<'a, Command> {
    let chosen = entry.chart(services.last_used.difficulty).track.difficulty;
    let button = |chart: &'a Chart| {
        let (difficulty, standing) = (chart.track.difficulty, chart.standing(&services.records));
        let name = heading(difficulty.name(), Lettering::new(16.0, Color::INK)).growing();
        let rating = label(format!("{}/10", chart.rating), TextStyle::new(18.0, Color::AMBER));
        let grade = picture(move |canvas, area| draw_standing(canvas, &standing, area.centre(), 20.0)).width(36.0);
        let face = row(6.0, [name, rating, grade]).padded(12.0, 0.0).width(240.0);
        face.on_chip(Command::Choose(difficulty), entry.staged.look.color).state_if(difficulty == chosen, State::Active)
    };
    row(12.0, entry.charts.iter().map(button).chain([space()])).height(44.0)
}

/// Three lines that say what a row is, what it is like, and what there is to aim for.
fn facts(selected: Option<Command>, services: &Services) -> [String; 3] {
    let tracks = &services.library.tracks;
    match selected {
        Some(Command::Track(index)) => facts_of_track(&tracks[index], services),
        Some(Command::Broken(index)) => {
            let cause = tracks.broken.values().nth(index).map_or("", |broken| &broken.cause);
            ["This file has a mistake.", cause, "Mend it, and choose it to read it again"].map(String::from)
        }
        Some(Command::Loose(index)) => {
            let artist = services.songs.loose.get(index).map_or("", |song| &song.tags.artist);
            let by =
                if artist.is_empty() { String::new() } else { format!("By {}.", shortened(&printable(artist), 40)) };
            [by, "This song is in your folder of tracks.".into(), "Choose it to make it a level".into()]
        }
        Some(Command::Tutorial) => {
            ["How to read a song.", "The music waits for you, and you cannot fail.", ""].map(String::from)
        }
        Some(Command::Endless) => {
            let seed = services.last_used.seeds.describe();
            ["Walls without end, and ever faster. The daily challenge.", &seed, "You have three lives"]
                .map(String::from)
        }
        Some(Command::Ending) => {
            [format!("You have cleared all {}.", tracks.built_in().len()), String::new(), "See it again".into()]
        }
        _ => ["No song has those letters in its title or its artist.", "", ""].map(String::from),
    }
}

fn facts_of_track(entry: &TrackEntry, services: &Services) -> [String; 3] {
    let chart = entry.chart(services.last_used.difficulty);
    let (track, standing) = (&chart.track, chart.standing(&services.records));
    let goal = match &standing.by_grade {
        Some(card) if standing.is_assisted => {
            let unassisted = chart.standing_among(&services.records, false).by_grade;
            let without = unassisted.map_or(String::new(), |card| format!(", and {} without", percent(&card)));
            format!("Your best is {} with assists{without}", percent(card))
        }
        Some(card) if standing.has_flawless_run && card.letter().is_some_and(|letter| letter.next().is_none()) => {
            format!("Your best is {}", percent(card))
        }
        Some(card) => format!("Your best is {}. {}", percent(card), next_goal(card)),
        None => "Reach the end of the song for a grade".into(),
    };
    let has_beat = entry.staged.recording.as_ref().is_none_or(|song| song.clarity != Clarity::None);
    let tempo = if has_beat {
        format!("{} BPM, ", (10.0 * track.tempo.beats_per_minute).round() / 10.0)
    } else {
        String::new()
    };
    let friend = entry.challenge_on(track).map(|it| format!(". {} scored {}", it.author, with_commas(it.card.score())));
    let length = minutes_and_seconds(track.length());
    [entry.about(), format!("{tempo}{length}, {} walls{}", track.walls.len(), friend.unwrap_or_default()), goal]
}

impl Menu for TrackMenu {
    type Command = Command;
    const KEYS: &[Binding<Command>] = &[
        Control::new(&[UP, DOWN], "another song").hinted("song").repeating().held(),
        Control::new(&[LEFT, RIGHT], "an easier, a harder difficulty").hinted("difficulty").held(),
        Control::new(&[CHOOSE], "play").hinted("play").held(),
        Control::new(&[ADD_SONG], "add a song of your own").does(&[Command::AddSong]),
        Control::new(&[SEARCH], "search by title or artist").does(&[Command::Search]),
        Control::new(&[STUDIO], "change this song in the studio").does(&[Command::Studio]),
        Control::new(&[REMOVE], "remove your own song, or a friend's").does(&[Command::Remove]),
        SETTINGS_CONTROL.hinted("settings").does(&[Command::Settings]),
    ];

    fn widgets<'a>(&'a self, Context { selected, services, keymap }: Context<'a, Command>) -> Widget<'a, Command> {
        let (tracks, rows, selected) =
            (&services.library.tracks, &self.rows, selected.filter(|row| self.rows.contains(row)));
        let commands = rows.iter().map(|&command| vec![command]).collect();
        let list = list(commands, ROWS_SHOWN, move |index| row_widget(rows[index], services));
        let tools = [
            ("Add a song", ADD_SONG, Command::AddSong),
            ("Search", SEARCH, Command::Search),
            ("Studio", STUDIO, Command::Studio),
        ];
        let tools = tools.into_iter().take(if self.is_for_studio() { 2 } else { 3 });
        let tools = match &self.search {
            Some(search) => row(
                8.0,
                [
                    label("Search:", TextStyle::new(19.0, Color::DIM)),
                    search.widget(TextStyle::new(19.0, Color::AMBER), MOST_LETTERS_TO_FIND).growing(),
                ],
            ),
            None => row(6.0, tools.map(|(words, key, command)| keyed_chip(words, keymap.label(&[key]), command))),
        };
        let heading = title(if self.is_for_studio() { "EDIT A SONG" } else { "SONGS" }, Palette::MAGENTA.accent);
        let side = column(8.0, [heading, tools.height(32.0), list]).padded(30.0, 34.0).width(470.0);

        let mut lines = facts(selected, services);
        if self.is_for_studio() && matches!(selected, Some(Command::Track(_))) {
            lines[2] = "Choose it to open it in the studio".into();
        }
        let lines = lines.into_iter().zip([Color::INK, Color::DIM, Color::AMBER]);
        let lines = lines.map(|(line, color)| label(line, TextStyle::new(21.0, color))).chain([space()]);
        let chooser = if let Some(Command::Track(index)) = selected {
            difficulties(&tracks[index], services)
        } else {
            space().height(0.0)
        };
        let facts =
            column(7.0, [chooser].into_iter().chain(lines)).padded(28.0, 14.0).height(206.0).filled(NIGHT.faded(0.9));
        let panels = row(0.0, [side.filled(NIGHT.faded(0.92)), column(0.0, [space(), facts]).growing()]);
        layers([picture(|canvas, _| self.draw_preview(canvas)), panels])
    }

    fn dialog<'a>(&'a self, Context { services, .. }: Context<'a, Command>) -> Option<(Widget<'a, Command>, Command)> {
        let question = format!("Really remove {}?", services.library.tracks[self.removing?].track().name);
        let answers = [("Remove", Command::Remove), ("Cancel", Command::Cancel)];
        Some((dialog(&question, "No file is deleted.", answers), Command::Cancel))
    }

    fn intercept(&mut self, event: Event, Access { selected, services, .. }: Access<Command>) -> Option<Transition> {
        match self.search.as_mut()?.handle(event) {
            true => {}
            false if goes_back(event) => self.search = None,
            false => return None,
        }
        self.list_rows(services);
        *selected = selected.filter(|row| self.rows.contains(row)).or(self.rows.first().copied());
        Some(Transition::Stay)
    }

    fn info(&self) -> Info {
        let mut info = Info { takes_text: self.search.is_some(), ..Info::default() };
        if self.is_for_studio() && !info.takes_text {
            let edit = Control::new(&[CHOOSE], "open in the studio").hinted("edit");
            info.controls = controls_of(Self::KEYS);
            info.controls.iter_mut().filter(|it| it.actions == [CHOOSE]).for_each(|play| *play = edit);
        }
        info
    }

    fn obey(&mut self, command: Command, Access { selected, services, .. }: Access<Command>) -> Transition {
        Transition::Open(match command {
            Command::AddSong => Destination::Browser(BrowseFor::NewSong),
            Command::Search => {
                self.search = Some(TextField::new(String::new(), MOST_LETTERS_TO_FIND));
                return Transition::Stay;
            }
            Command::Studio => return self.open(*selected, Destination::Studio, services),
            Command::Remove | Command::Cancel => {
                match (self.removing.take(), command, *selected) {
                    (Some(index), Command::Remove, _) => {
                        services.library.remove_track(index);
                        let row = self.rows.iter().position(|&row| row == Command::Track(index)).unwrap_or(0);
                        self.list_rows(services);
                        *selected = self.rows.get(row).or(self.rows.last()).copied();
                    }
                    (None, _, Some(Command::Track(index))) if index >= services.library.tracks.built_in().len() => {
                        self.removing = Some(index);
                    }
                    _ => {}
                }
                return Transition::Stay;
            }
            Command::Settings => Destination::Settings,
            Command::Harder(steps) => {
                if let Some(Command::Track(index)) = *selected {
                    let entry = &services.library.tracks[index];
                    let now = entry.chart(services.last_used.difficulty).track.difficulty as usize;
                    let next =
                        Difficulty::ALL.get(now.wrapping_add_signed(steps)).and_then(|&it| entry.staged.chart(it));
                    next.map(|chart| chart.difficulty).inspect(|&difficulty| services.choose_difficulty(difficulty));
                }
                return Transition::Stay;
            }
            Command::Choose(difficulty) => {
                services.choose_difficulty(difficulty);
                return Transition::Stay;
            }
            Command::Tutorial => Destination::Lesson(SongLesson::Basics),
            Command::Endless => Destination::Endless,
            Command::Ending => Destination::Ending(Ending::Tracks),
            Command::Track(_) | Command::Loose(_) => return self.open(Some(command), self.next.clone(), services),
            Command::Broken(_) => {
                services.library.tracks.read_folder();
                return Transition::Stay;
            }
        })
    }

    fn update(&mut self, Access { selected, services, frame }: Access<Command>) {
        self.effects.advance(frame.game_delta(), services.settings.reduced_motion);
        if services.lists_have_changed {
            // The player's own songs are read after the list opens, and the studio's list starts on the first of them.
            let is_on_top = self.is_for_studio() && *selected == self.rows.first().copied();
            self.list_rows(services);
            *selected = self.rows.first().copied().filter(|_| is_on_top).or(*selected);
        }
        let tracks = &mut services.library.tracks;
        let edited = tracks.just_edited.take().and_then(|path| tracks.index_of_file(&path));
        *selected = edited.map(Command::Track).or(*selected);
        if self.selected_since.0 != *selected {
            self.selected_since = (*selected, self.effects.time());
        }
        let Some(Command::Track(index)) = *selected else {
            self.show = None;
            return services.play_music(Music::groove(7, self.beat_of_groove(), GROOVE_BEATS_PER_SECOND), frame);
        };
        let entry = &services.library.tracks[index];
        let chart = &entry.chart(services.last_used.difficulty).track;
        self.show.take_if(|show| show.is_over() || !show.is_of(chart));
        let show = self.show.get_or_insert_with(|| Show::of(entry.clone(), chart));
        show.advance(frame.game_delta(), services.settings.reduced_motion);
        if self.effects.time() > self.selected_since.1 + BEFORE_DECODING {
            services.songs.want(entry, &services.library.tracks, &services.jobs);
        }
        let music = show.music(&mut services.songs);
        services.play_music(music, frame);
    }

    /// The player may have gone on to other tracks meanwhile, and the selection follows them.
    fn uncovered(&mut self, Access { selected, services, .. }: Access<Command>) {
        let last_used = services.library.tracks.last_used;
        if std::mem::replace(&mut self.last_played, last_used) != last_used {
            *selected = last_used.map(Command::Track);
        }
        (self.show, self.search) = (None, None);
        self.list_rows(services);
    }
}
