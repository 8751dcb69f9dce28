//! The ending of the journeys: a few seconds of the player's best run on each, and their medals.

use super::{Destination, Screen, Transition};
use crate::audio::{Music, Sound};
use crate::canvas::{Canvas, Color, Lettering, TextStyle};
use crate::files::course::JOURNEYS;
use crate::frame::{Control, Drawing, Event, Frame, Info};
use crate::geometry::{CENTRE, FIELD};
use crate::services::Services;
use crate::services::replays::StagedReplay;
use crate::ui::Palette;
use crate::ui::look::{self, ease_out};
use crate::ui::menu::{CHOOSE, asks_to_go_on};
use crate::ui::race::result::draw_award;
use crate::ui::race::style::seconds;
use crate::ui::replay_view::ReplayView;
use crate::ui::screen_keys::BACK_HINTS;
use crate::world::race::Medal;
use glam::DVec2;
use std::time::Duration;

pub const CONTROLS: &[Control] = &[Control::new(&[CHOOSE], "go on to the grid of courses").hinted("go on")];
/// Two bars of the music.
const EACH_JOURNEY: Duration = Duration::from_secs(4);
const BEATS_PER_SECOND: f64 = 2.0;
/// Of a frame, for winding a replay on.
const TIME_TO_SEEK: Duration = Duration::from_millis(8);

pub struct HomecomingScreen {
    over_grid: bool,
    time: Duration,
    /// A place in the list of courses, and the run that is being shown on it.
    shown: Option<(usize, ReplayView)>,
}

impl HomecomingScreen {
    pub fn new(over_grid: bool, services: &mut Services) -> Self {
        services.speaker.play(Sound::Fanfare(7));
        Self { over_grid, time: Duration::ZERO, shown: None }
    }

    /// It goes round.
    fn place_to_show(&self) -> usize {
        JOURNEYS.start + self.time.div_duration_f64(EACH_JOURNEY) as usize % JOURNEYS.len()
    }

    /// One after the other, as the title settles.
    fn draw_awards(&self, canvas: &mut Canvas, services: &Services) {
        for (place, number) in JOURNEYS.zip(0..) {
            let arrived = ease_out(2.0 * (self.time.as_secs_f64() - 0.8) - 0.5 * f64::from(number));
            let (name, x) =
                (&services.library.courses[place].course.name, CENTRE.x + 104.0 * (f64::from(number) - 5.5));
            let is_shown = place == self.place_to_show();
            if let Some(award) = services.goals().award_on(place).filter(|_| arrived > 0.0) {
                draw_award(canvas, award, DVec2::new(x, 626.0), arrived * if is_shown { 27.0 } else { 18.0 });
                let color = if is_shown { Color::INK } else { Color::DIM };
                canvas.text(
                    name,
                    DVec2::new(x, 668.0),
                    TextStyle::new(15.0, color.faded(arrived)).centred().fitted(name, 98.0),
                );
            }
        }
    }
}

/// The middle of the best run on a course.
fn best_run_on(place: usize, services: &mut Services) -> Option<(usize, ReplayView)> {
    let replay = services.goals().best_run_on(place)?.replay.clone();
    let start = replay.length.saturating_sub(EACH_JOURNEY) / 2;
    let mut view =
        ReplayView::new(&StagedReplay::new(replay, &services.library, &mut services.records, &services.jobs), None);
    view.player.seek(start);
    Some((place, view))
}

impl Screen for HomecomingScreen {
    fn info(&self, _paused: bool) -> Info {
        Info { controls: CONTROLS.into(), more_hints: BACK_HINTS.into(), keep_clear: 590.0..FIELD.y, ..Info::default() }
    }

    fn handle(&mut self, event: Event, _: &mut Services, _: &mut Frame) -> Option<Transition> {
        asks_to_go_on(event).then_some(if self.over_grid {
            Transition::Back(None)
        } else {
            Transition::Replace(Destination::Courses { over_race: false })
        })
    }

    fn update(&mut self, services: &mut Services, frame: &mut Frame) {
        self.time += frame.game_delta();
        if self.shown.as_ref().is_none_or(|(place, _)| *place != self.place_to_show()) {
            self.shown = best_run_on(self.place_to_show(), services);
        }
        if let Some((_, view)) = &mut self.shown {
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

    fn draw(&self, canvas: &mut Canvas, services: &Services, drawing: Drawing) {
        match &self.shown {
            Some((_, view)) => view.draw(canvas, drawing.top_line, drawing.keymap),
            None => Palette::TEAL.draw_backdrop(canvas),
        }
        canvas.fix_to_screen();
        look::draw_band(canvas, canvas.top_left().y..140.0, 1.0);
        look::draw_band(canvas, 590.0..FIELD.y - canvas.top_left().y, 0.9);
        let height = 50.0 * (0.6 + 0.4 * ease_out(self.time.as_secs_f64()));
        canvas.lettering(
            "YOU ARE HOME",
            DVec2::new(CENTRE.x, 54.0),
            Lettering::new(height, Color::AMBER).neon().centred(),
        );

        let is_short_of_gold =
            |&place: &usize| !matches!(services.goals().medal_on(place), Some(Medal::Gold | Medal::Ace));
        let what_is_left = match JOURNEYS.filter(is_short_of_gold).count() {
            0 => "Gold on every one.".into(),
            1 => "One gold is left to win.".into(),
            left => format!("{left} golds are left to win."),
        };
        let total = seconds(services.goals().total_time_on(JOURNEYS).unwrap_or_default());
        let line = format!("Twelve journeys in {total} seconds. {what_is_left}");
        canvas.text(&line, DVec2::new(CENTRE.x, 114.0), TextStyle::new(22.0, Color::INK).centred());
        self.draw_awards(canvas, services);
    }
}
