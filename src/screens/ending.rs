//! The ending of the tracks or of the journeys: a medley of them all, with what the player has won on each.

use super::menu::{Access, Context, Menu, goes_back};
use super::{Destination, Ending, Transition};
use crate::audio::{Music, Sound};
use crate::canvas::{Canvas, Color, Lettering, TextStyle};
use crate::files::course::JOURNEYS;
use crate::frame::{Binding, Control, Event, Frame, Info, Keymap, hud};
use crate::geometry::{FIELD, Random};
use crate::services::Services;
use crate::services::replays::StagedReplay;
use crate::ui::Palette;
use crate::ui::look::{NIGHT, ease_out, with_commas};
use crate::ui::race::result::draw_award;
use crate::ui::race::style::seconds;
use crate::ui::replay_view::ReplayView;
use crate::ui::track::result::draw_standing;
use crate::ui::track::show::Show;
use crate::ui::widgets::{CHOOSE, Widget, column, heading, label, layers, picture, row, space, text};
use crate::world::race::Medal;
use crate::world::track::Letter;
use glam::DVec2;
use std::time::Duration;

const BETWEEN_FIREWORKS: Duration = Duration::from_millis(900);
/// Each journey is shown for two bars of the music.
const EACH_JOURNEY: Duration = Duration::from_secs(4);
const BEATS_PER_SECOND: f64 = 2.0;
/// How much of one frame may go to seeking in a replay.
const TIME_TO_SEEK: Duration = Duration::from_millis(8);

pub struct EndingMenu {
    ending: Ending,
    time: Duration,
    /// The index in the library of the track or the journey that is being shown.
    shown: usize,
    track: Option<Show>,
    journey: Option<ReplayView>,
}

impl EndingMenu {
    pub fn new(ending: Ending, services: &mut Services) -> Self {
        services.speaker.play(Sound::Fanfare(7));
        Self { ending, time: Duration::ZERO, shown: 0, track: None, journey: None }
    }

    fn update_track(&mut self, services: &mut Services, frame: &Frame) {
        let tracks = services.library.tracks.built_in();
        if self.track.take_if(|show| show.is_over()).is_some() {
            self.shown = (self.shown + 1) % tracks.len();
        }
        let show = self.track.get_or_insert_with(|| Show::of(tracks[self.shown].clone(), tracks[self.shown].track()));
        show.advance(frame.game_delta(), services.settings.reduced_motion);
        let [before, now] =
            [self.time - frame.game_delta(), self.time].map(|time| time.div_duration_f64(BETWEEN_FIREWORKS) as u64);
        if now > before {
            let mut random = Random::new(now);
            let color = random.pick(&[Color::AMBER, Color::GREEN, Color::CYAN, Color::VIOLET]);
            show.effects.visuals.add_fireworks(random.point(DVec2::splat(150.0), FIELD - 150.0), color);
        }
        let music = show.music(&mut services.songs);
        services.play_music(music, frame);
    }

    /// Plays the middle of the player's best run on each journey in turn.
    fn update_journey(&mut self, services: &mut Services, frame: &Frame) {
        let due = JOURNEYS.start + self.time.div_duration_f64(EACH_JOURNEY) as usize % JOURNEYS.len();
        if std::mem::replace(&mut self.shown, due) != due || self.journey.is_none() {
            self.journey = services.goals().best_run_on(due).map(|best| best.replay.clone()).map(|replay| {
                let staged = StagedReplay::new(replay, &services.library, &mut services.records, &services.jobs);
                let mut view = ReplayView::new(&staged, None);
                view.player.seek(staged.replay.length.saturating_sub(EACH_JOURNEY) / 2);
                view
            });
        }
        if let Some(view) = &mut self.journey {
            let (deadline, mut events) = (frame.stopwatch() + TIME_TO_SEEK, Vec::new());
            let has_time = &|| frame.stopwatch() < deadline;
            view.effects.advance(frame.game_delta(), services.settings.reduced_motion);
            if view.player.continue_seek(has_time) {
                view.player.play(frame.game_delta(), has_time, &mut events);
                view.effects.add_quietly(&events);
                view.follow_ship();
            }
        }
        services.play_music(Music::groove(8, self.time.as_secs_f64() * BEATS_PER_SECOND, BEATS_PER_SECOND), frame);
    }

    fn draw_medley(&self, canvas: &mut Canvas, keymap: &Keymap) {
        match (&self.track, &self.journey) {
            (Some(show), _) => show.draw(canvas),
            (_, Some(view)) => view.draw(canvas, hud::BAND, keymap),
            _ => Palette::TEAL.draw_backdrop(canvas),
        }
        canvas.fix_to_screen();
    }

    /// The grade on a track or the medal on a journey, over its name. They appear one after the other.
    fn prize<'a>(&'a self, index: usize, services: &'a Services) -> Widget<'a, ()> {
        let (arrived, library) =
            (ease_out(2.0 * self.time.as_secs_f64() - 1.6 - 0.5 * index as f64), &services.library);
        let size = arrived * if index == self.shown { 27.0 } else { 19.0 };
        let prize = picture(move |canvas, area| match self.ending {
            _ if arrived == 0.0 => {}
            Ending::Tracks => {
                draw_standing(canvas, &library.tracks[index].standing(&services.records), area.centre(), 1.7 * size)
            }
            Ending::Journeys => {
                _ = services.goals().award_on(index).inspect(|&award| draw_award(canvas, award, area.centre(), size))
            }
        });
        let name = if self.ending == Ending::Tracks {
            &library.tracks[index].track().name
        } else {
            &library.courses[index].course.name
        };
        let color = if index == self.shown { Color::INK } else { Color::DIM };
        column(0.0, [prize.growing(), label(name, TextStyle::new(16.0, color.faded(arrived)).centred())]).growing()
    }
}

fn summary_of_tracks(services: &Services) -> String {
    let tracks = services.library.tracks.built_in();
    let total: u64 = tracks.iter().filter_map(|entry| entry.standing(&services.records).score()).sum();
    let what_is_left = match services.goals().letters().iter().filter(|&&letter| letter < Some(Letter::S)).count() {
        0 => "An S on every one. Endless has new walls each day.".into(),
        1 => "One S is left to win, and Endless is new each day.".into(),
        left => format!("{left} are still short of an S, and Endless is new each day."),
    };
    format!("{} points. {what_is_left}", with_commas(total))
}

fn summary_of_journeys(services: &Services) -> String {
    let what_is_left = match JOURNEYS.filter(|&index| services.goals().medal_on(index) < Some(Medal::Gold)).count() {
        0 => "Gold on every one.".into(),
        1 => "One gold is left to win.".into(),
        left => format!("{left} golds are left to win."),
    };
    let total = seconds(services.goals().total_time_on(JOURNEYS).unwrap_or_default());
    format!("{} journeys in {total} seconds. {what_is_left}", JOURNEYS.len())
}

impl Menu for EndingMenu {
    type Command = ();
    const KEYS: &[Binding<()>] = &[Control::new(&[CHOOSE], "go on to the list").hinted("go on").does(&[()])];

    fn widgets<'a>(&'a self, Context { services, keymap, .. }: Context<'a, ()>) -> Widget<'a, ()> {
        let (title, summary, indices) = match self.ending {
            Ending::Tracks => {
                ("YOU FLEW THEM ALL", summary_of_tracks(services), 0..services.library.tracks.built_in().len())
            }
            Ending::Journeys => ("YOU ARE HOME", summary_of_journeys(services), JOURNEYS),
        };
        let style = Lettering::new(30.0 + 20.0 * ease_out(self.time.as_secs_f64()), Color::AMBER).neon().centred();
        let top =
            column(4.0, [heading(title, style).height(80.0), text(summary, Color::INK)]).height(150.0).filled(NIGHT);
        let prizes = row(6.0, indices.map(|index| self.prize(index, services))).padded(12.0, 8.0).growing();
        let bottom = column(0.0, [prizes, space().height(hud::BAND)]).height(136.0).filled(NIGHT.faded(0.9));
        layers([picture(move |canvas, _| self.draw_medley(canvas, keymap)), column(0.0, [top, space(), bottom])])
            .clickable(())
    }

    /// Going back goes on to the list too, since there may be no screen below.
    fn intercept(&mut self, event: Event, access: Access<()>) -> Option<Transition> {
        goes_back(event).then(|| self.obey((), access))
    }

    fn obey(&mut self, (): (), _: Access<()>) -> Transition {
        Transition::LeaveFor(if self.ending == Ending::Tracks { Destination::Tracks } else { Destination::Courses })
    }

    fn info(&self) -> Info {
        Info { keep_clear: 584.0..FIELD.y, ..Info::default() }
    }

    fn update(&mut self, Access { services, frame, .. }: Access<()>) {
        self.time += frame.game_delta();
        match self.ending {
            Ending::Tracks => self.update_track(services, frame),
            Ending::Journeys => self.update_journey(services, frame),
        }
    }
}
