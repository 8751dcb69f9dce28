//! The list of tracks and Endless, beside a preview of whichever is selected.

use super::menu::{Access, Context, Menu};
use super::{Destination, Ending, Transition};
use crate::audio::Music;
use crate::canvas::{Canvas, Color, Lettering, TextStyle, View};
use crate::files::records::Contest;
use crate::frame::{Binding, Control};
use crate::geometry::CENTRE;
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
use crate::ui::widgets::{CHOOSE, State, Widget, column, heading, label, layers, list, picture, row, space, title};
use crate::ui::{Palette, endless};
use crate::world::track::Difficulty;
use glam::DVec2;

const ROWS_SHOWN: usize = 8;
/// The preview is drawn to the right of the list, and above the facts about the track.
const PREVIEW: View = View { zoom: 0.64, shift: DVec2::new(466.0, 28.0) };
const GROOVE_BEATS_PER_SECOND: f64 = 2.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    /// The track with this index in the library.
    Track(usize),
    /// The file with this index among those that cannot be read.
    Broken(usize),
    /// Chooses the difficulty that is this many steps harder, or this one.
    Harder(isize),
    Choose(Difficulty),
    Tutorial,
    Endless,
    Ending,
    Settings,
}

pub struct TrackMenu {
    /// The library's last used track when this screen was last on top.
    last_played: Option<usize>,
    /// The preview of the selected track. The other rows have only a tunnel, which is timed by `effects`.
    show: Option<Show>,
    effects: Effects,
}

impl TrackMenu {
    /// Returns the menu with the row of the player's next goal.
    pub fn new(services: &mut Services) -> (Self, Option<Command>) {
        services.load_track_records();
        services.library.tracks.read_folder();
        services.records.load(&[Contest::EndlessOverall]);
        let menu = Self { last_played: services.library.tracks.last_used, show: None, effects: Effects::default() };
        (menu, Some(services.goals().next_track().map_or(Command::Endless, Command::Track)))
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

fn row_widget(command: Command, Services { library, records, last_used, .. }: &Services) -> Widget<'_, Command> {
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
        Some(Command::Tutorial) => {
            ["How to read a song.", "The music waits for you, and you cannot fail.", ""].map(String::from)
        }
        Some(Command::Endless) => {
            let seed = services.last_used.seeds.describe();
            ["Walls without end, and ever faster. The daily challenge.", &seed, "You have three lives"]
                .map(String::from)
        }
        _ => [format!("You have cleared all {}.", tracks.built_in().len()), String::new(), "See it again".into()],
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
    let (tempo, length) = (track.tempo.beats_per_minute, minutes_and_seconds(track.length()));
    [entry.staged.about.clone(), format!("{tempo} BPM, {length}, {} walls", track.walls.len()), goal]
}

impl Menu for TrackMenu {
    type Command = Command;
    const KEYS: &[Binding<Command>] = &[
        Control::new(&[UP, DOWN], "another song").hinted("song").repeating().held(),
        Control::new(&[LEFT, RIGHT], "an easier, a harder difficulty").hinted("difficulty").held(),
        Control::new(&[CHOOSE], "play").hinted("play").held(),
        SETTINGS_CONTROL.hinted("settings").does(&[Command::Settings]),
    ];

    fn widgets<'a>(&'a self, Context { selected, services, .. }: Context<'a, Command>) -> Widget<'a, Command> {
        let tracks = &services.library.tracks;
        let mut rows: Vec<_> =
            (0..tracks.built_in().len()).map(Command::Track).chain([Command::Tutorial, Command::Endless]).collect();
        rows.extend(services.goals().has_cleared_every_track().then_some(Command::Ending));
        rows.extend(tracks.added().map(Command::Track).chain((0..tracks.broken.len()).map(Command::Broken)));
        let commands = rows.iter().map(|&command| vec![command]).collect();
        let list = list(commands, ROWS_SHOWN, move |index| row_widget(rows[index], services));
        let side = column(12.0, [title("SONGS", Palette::MAGENTA.accent), list]).padded(36.0, 42.0).width(470.0);

        let lines = facts(selected, services).into_iter().zip([Color::INK, Color::DIM, Color::AMBER]);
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

    fn obey(&mut self, command: Command, Access { selected, services, .. }: Access<Command>) -> Transition {
        Transition::Open(match command {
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
            Command::Track(index) => {
                (services.library.tracks.last_used, self.last_played) = (Some(index), Some(index));
                Destination::Song
            }
            Command::Broken(_) => {
                services.library.tracks.read_folder();
                return Transition::Stay;
            }
        })
    }

    fn update(&mut self, Access { selected, services, frame }: Access<Command>) {
        self.effects.advance(frame.game_delta(), services.settings.reduced_motion);
        let Some(Command::Track(index)) = *selected else {
            self.show = None;
            return services.play_music(Music::groove(7, self.beat_of_groove(), GROOVE_BEATS_PER_SECOND), frame);
        };
        let entry = &services.library.tracks[index];
        let chart = &entry.chart(services.last_used.difficulty).track;
        self.show.take_if(|show| show.is_over() || !show.is_of(chart));
        let show = self.show.get_or_insert_with(|| Show::of(entry.clone(), chart));
        show.advance(frame.game_delta(), services.settings.reduced_motion);
        services.play_music(show.music(), frame);
    }

    /// The player may have gone on to other tracks meanwhile, and the selection follows them.
    fn uncovered(&mut self, Access { selected, services, .. }: Access<Command>) {
        let last_used = services.library.tracks.last_used;
        if std::mem::replace(&mut self.last_played, last_used) != last_used {
            *selected = last_used.map(Command::Track);
        }
        self.show = None;
    }
}
