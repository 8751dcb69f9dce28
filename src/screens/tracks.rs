//! The list of tracks and Endless, beside a few bars of whichever is chosen.

use super::{Choice, Destination, Screen, Transition};
use crate::audio::{Music, Sound};
use crate::canvas::{Canvas, Color, Lettering, TextStyle, View};
use crate::files::records::Contest;
use crate::files::track::BUILT_IN;
use crate::frame::{Binding, Control, Drawing, Event, Frame, Info, Pointer, PointerAction, command_for, controls_of};
use crate::geometry::{CENTRE, FIELD};
use crate::services::Services;
use crate::services::tracks::TrackEntry;
use crate::ui::effects::Effects;
use crate::ui::flight_keys::{DOWN, UP};
use crate::ui::look::{self, NIGHT, minutes_and_seconds, with_commas};
use crate::ui::menu::{self, draw_button, is_within};
use crate::ui::screen_keys::{BACK_HINTS, SETTINGS_CONTROL};
use crate::ui::track::result::{draw_standing, next_goal, percent};
use crate::ui::track::show::Show;
use crate::ui::tunnel::Tunnel;
use crate::ui::{Palette, hints, rush};
use glam::DVec2;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub enum Command {
    Above,
    Below,
    Play,
    Settings,
}

pub const BINDINGS: &[Binding<Command>] = &[
    Control::new(&[UP, DOWN], "move in the list").hinted("move").repeating().does(&[Command::Above, Command::Below]),
    Control::new(&[menu::CHOOSE], "play").hinted("play").does(&[Command::Play]),
    SETTINGS_CONTROL.hinted("settings").does(&[Command::Settings]),
];

const ROWS_SHOWN: usize = 8;
const ROW_SIZE: DVec2 = DVec2::new(400.0, 56.0);
const LIST_WIDTH: f64 = 470.0;
/// The chosen track is danced to the right of the list, and above the words about it.
const STAGE: View = View { zoom: 0.64, shift: DVec2::new(466.0, 40.0) };
const FACTS_TOP: f64 = 548.0;
const GROOVE_BEATS_PER_SECOND: f64 = 2.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    /// A place in the list of tracks.
    Track(usize),
    /// An index into the files that cannot be read.
    Broken(usize),
    Endless,
    Ending,
}

pub struct TrackListScreen {
    /// They grow as the player's folder is read.
    rows: Vec<Row>,
    selected: Row,
    /// The track that had last been used when this was covered.
    last_played: Option<usize>,
    first_shown: usize,
    wheel: menu::Wheel,
    /// Of the selected track. Other rows have only a tunnel, which goes by `effects`.
    show: Option<Show>,
    effects: Effects,
}

fn rows_of(services: &Services) -> Vec<Row> {
    let ending = services.goals().has_cleared_every_track().then_some(Row::Ending);
    let own = BUILT_IN.len()..services.library.tracks.len();
    let own = own.map(Row::Track).chain((0..services.library.tracks.broken.len()).map(Row::Broken));
    (0..BUILT_IN.len()).map(Row::Track).chain([Row::Endless]).chain(ending).chain(own).collect()
}

impl TrackListScreen {
    /// The player's next goal is chosen.
    pub fn new(services: &mut Services) -> Self {
        services.records.load_new_tracks(&services.library.tracks);
        services.library.tracks.read_folder();
        services.records.load(&[Contest::RushOverall]);
        let selected = services.goals().next_track().map_or(Row::Endless, Row::Track);
        Self {
            rows: rows_of(services),
            selected,
            last_played: services.library.tracks.last_used,
            first_shown: 0,
            wheel: menu::Wheel::default(),
            show: None,
            effects: Effects::default(),
        }
    }

    fn place_of_selected(&self) -> usize {
        self.rows.iter().position(|&row| row == self.selected).unwrap_or(0)
    }

    /// And scrolls until it is in sight.
    fn select(&mut self, place: usize) {
        self.selected = self.rows[place];
        self.first_shown = self.first_shown.clamp(place.saturating_sub(ROWS_SHOWN - 1), place);
    }

    fn obey(&mut self, command: Command, services: &mut Services) -> Transition {
        let (place, count) = (self.place_of_selected(), self.rows.len());
        match (command, self.selected) {
            (Command::Above, _) => self.select((place + count - 1) % count),
            (Command::Below, _) => self.select((place + 1) % count),
            (Command::Settings, _) => return Transition::Open(Destination::Settings),
            (Command::Play, Row::Broken(_)) => services.library.tracks.read_folder(),
            (Command::Play, Row::Endless) => return Transition::Open(Destination::Rush),
            (Command::Play, Row::Ending) => return Transition::Open(Destination::Ending { over_list: true }),
            (Command::Play, Row::Track(place)) => {
                (services.library.tracks.last_used, self.last_played) = (Some(place), Some(place));
                return Transition::Open(Destination::Track { over_list: true });
            }
        }
        services.speaker.play(Sound::MenuMove);
        Transition::Stay
    }

    fn point(&mut self, pointer: Pointer, services: &mut Services) -> Transition {
        let under_pointer =
            self.shown_places().find(|&place| is_within(pointer.on_screen, self.centre_of(place), ROW_SIZE));
        match (pointer.action, under_pointer) {
            (PointerAction::Moved, Some(place)) => self.select(place),
            (PointerAction::Clicked, Some(place)) => {
                self.select(place);
                return self.obey(Command::Play, services);
            }
            (PointerAction::Wheel(clicks), _) => {
                let rows = self.wheel.rows_down(clicks);
                let place = self.place_of_selected().saturating_add_signed(rows);
                self.select(place.min(self.rows.len() - 1));
            }
            (PointerAction::RightClicked, _) => return Transition::Back(None),
            _ => {}
        }
        Transition::Stay
    }

    fn shown_places(&self) -> std::ops::Range<usize> {
        self.first_shown..(self.first_shown + ROWS_SHOWN).min(self.rows.len())
    }

    fn centre_of(&self, place: usize) -> DVec2 {
        DVec2::new(LIST_WIDTH / 2.0, 160.0 + 66.0 * (place - self.first_shown) as f64)
    }

    fn beat_of_groove(&self) -> f64 {
        self.effects.time().as_secs_f64() * GROOVE_BEATS_PER_SECOND
    }

    fn draw_row(&self, canvas: &mut Canvas, place: usize, services: &Services) {
        let (row, centre) = (self.rows[place], self.centre_of(place));
        let (name, color, best) = match row {
            Row::Track(place) => {
                let entry = &services.library.tracks[place];
                (
                    entry.track().name.as_str(),
                    entry.staged.look.color,
                    services.records.best_or_assisted(&entry.contests[0]),
                )
            }
            Row::Endless => {
                ("Endless", Palette::MAGENTA.accent, services.records.best_or_assisted(&Contest::RushOverall))
            }
            Row::Broken(index) => (
                services
                    .library
                    .tracks
                    .broken
                    .keys()
                    .nth(index)
                    .and_then(|path| path.file_name())
                    .and_then(|name| name.to_str())
                    .unwrap_or("?"),
                Color::RED,
                None,
            ),
            Row::Ending => ("The ending", Color::AMBER, None),
        };
        draw_button(canvas, centre, ROW_SIZE, color, row == self.selected);
        canvas.lettering(name, centre - DVec2::X * 178.0, Lettering::new(19.0, Color::INK).fitted(name, 196.0));
        if let Row::Track(place) = row {
            let standing = services.library.tracks[place].standing(&services.records);
            draw_standing(canvas, &standing, centre + DVec2::X * 156.0, 26.0);
        }
        let score =
            best.map(|best| look::starred_if_assisted(with_commas(best.result.score), best.replay.marks.assisted));
        let score = score.unwrap_or_default();
        canvas.text(&score, centre + DVec2::X * 124.0, TextStyle::new(18.0, Color::DIM).right().fitted(&score, 94.0));
    }

    /// What the selected row is, what it is like, and what there is to aim for.
    fn facts(&self, services: &Services) -> [String; 3] {
        match self.selected {
            Row::Track(place) => facts_of_track(&services.library.tracks[place], services),
            Row::Broken(index) => [
                "This file has a mistake.".into(),
                services
                    .library
                    .tracks
                    .broken
                    .values()
                    .nth(index)
                    .map(|broken| broken.cause.clone())
                    .unwrap_or_default(),
                "Mend it, and choose it to read it again".into(),
            ],
            Row::Endless => [
                "Walls without end, and ever faster. The daily challenge.".into(),
                services.last_used.seeds.describe(),
                "Three crashes end a run".into(),
            ],
            Row::Ending => ["You have cleared all six.".into(), String::new(), "See it again".into()],
        }
    }
}

fn facts_of_track(entry: &TrackEntry, services: &Services) -> [String; 3] {
    let (track, standing) = (entry.track(), entry.standing(&services.records));
    let goal = match &standing.by_grade {
        Some(card) if standing.is_assisted => {
            let without = entry
                .standing_among(&services.records, false)
                .by_grade
                .map(|card| format!(", and {} without", percent(&card)));
            format!("Your best is {} with assists{}", percent(card), without.unwrap_or_default())
        }
        Some(card) if standing.has_flawless_run && card.letter().is_some_and(|letter| letter.next().is_none()) => {
            format!("Your best is {}", percent(card))
        }
        Some(card) => format!("Your best is {}. {}", percent(card), next_goal(card)),
        None => "Reach the end of the song for a grade".into(),
    };
    let size = format!(
        "{} beats a minute, {}, {} walls",
        track.tempo.beats_per_minute,
        minutes_and_seconds(track.length()),
        track.walls.len()
    );
    [entry.staged.about.clone(), size, goal]
}

impl Screen for TrackListScreen {
    fn info(&self, _paused: bool) -> Info {
        Info { controls: controls_of(BINDINGS), more_hints: BACK_HINTS.into(), ..Info::default() }
    }

    fn handle(&mut self, event: Event, services: &mut Services, _: &mut Frame) -> Option<Transition> {
        match event {
            Event::Pressed(action) => Some(self.obey(command_for(action, BINDINGS)?, services)),
            Event::Pointer(pointer) => Some(self.point(pointer, services)),
            _ => None,
        }
    }

    fn update(&mut self, services: &mut Services, frame: &mut Frame) {
        frame.reset_camera();
        self.rows = rows_of(services);
        self.effects.advance(frame.game_delta(), services.settings.reduced_motion);
        let Row::Track(place) = self.selected else {
            self.show = None;
            return services.play_music(Music::groove(7, self.beat_of_groove(), GROOVE_BEATS_PER_SECOND), frame);
        };
        let entry = &services.library.tracks[place];
        self.show.take_if(|show| show.is_over() || !Arc::ptr_eq(&show.view.entry, entry));
        let show = self.show.get_or_insert_with(|| Show::of(entry.clone()));
        show.advance(frame.game_delta(), services.settings.reduced_motion);
        services.play_music(show.music(), frame);
    }

    /// The player may have gone on to other tracks since.
    fn uncovered(&mut self, _: Option<Choice>, services: &mut Services, _: &mut Frame) {
        if let Some(last) = services.library.tracks.last_used.filter(|&last| Some(last) != self.last_played) {
            self.selected = Row::Track(last);
        }
        (self.rows, self.show, self.last_played) = (rows_of(services), None, services.library.tracks.last_used);
        self.select(self.place_of_selected());
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services, _: Drawing) {
        canvas.set_camera(STAGE);
        match &self.show {
            Some(show) => show.draw(canvas),
            None => Tunnel::new(rush::view::TUNNEL, Palette::MAGENTA, self.beat_of_groove(), CENTRE, &self.effects)
                .draw(canvas, &self.effects),
        }
        canvas.fix_to_screen();
        let corner = canvas.top_left();
        look::draw_bar(
            canvas,
            DVec2::new(corner.x, CENTRE.y),
            DVec2::new(LIST_WIDTH - corner.x, FIELD.y - 2.0 * corner.y),
            NIGHT.faded(0.92),
        );
        let facts_size = DVec2::new(FIELD.x - corner.x - LIST_WIDTH, FIELD.y - corner.y - FACTS_TOP);
        look::draw_bar(canvas, DVec2::new(LIST_WIDTH, FACTS_TOP + facts_size.y / 2.0), facts_size, NIGHT.faded(0.86));
        look::draw_hint_band(canvas);

        canvas.lettering(
            "RUSH",
            DVec2::new(LIST_WIDTH / 2.0, 72.0),
            Lettering::new(44.0, Palette::MAGENTA.accent).neon().centred(),
        );
        for place in self.shown_places() {
            self.draw_row(canvas, place, services);
        }
        for (has_more, y, way) in
            [(self.first_shown > 0, 112.0, DVec2::NEG_Y), (self.shown_places().end < self.rows.len(), 674.0, DVec2::Y)]
        {
            if has_more {
                hints::draw_arrowhead(canvas, DVec2::new(LIST_WIDTH / 2.0, y), way * 1.8);
            }
        }
        for ((line, color), row) in self.facts(services).iter().zip([Color::INK, Color::DIM, Color::AMBER]).zip(0..) {
            let at = DVec2::new(LIST_WIDTH + 30.0, FACTS_TOP + 28.0 + 34.0 * f64::from(row));
            canvas.text(line, at, TextStyle::new(21.0, color).fitted(line, FIELD.x - at.x - 24.0));
        }
    }
}
