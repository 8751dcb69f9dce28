//! The ending of Rush: a medley of the six tracks, with their grades.

use super::{Destination, Screen, Transition};
use crate::audio::Sound;
use crate::canvas::{Canvas, Color, Lettering, TextStyle};
use crate::frame::{Control, Drawing, Event, Frame, Info};
use crate::geometry::{CENTRE, FIELD, Random};
use crate::services::Services;
use crate::ui::look::{self, ease_out, with_commas};
use crate::ui::menu::{CHOOSE, asks_to_go_on};
use crate::ui::screen_keys::BACK_HINTS;
use crate::ui::track::result::draw_standing;
use crate::ui::track::show::Show;
use crate::world::track::Letter;
use glam::DVec2;
use std::time::Duration;

pub const CONTROLS: &[Control] = &[Control::new(&[CHOOSE], "go on to the list of tracks").hinted("go on")];
const BETWEEN_FIREWORKS: Duration = Duration::from_millis(900);

pub struct EndingScreen {
    over_list: bool,
    /// How many shows of the medley are over. It goes round.
    shows_over: usize,
    show: Show,
    time: Duration,
    next_fireworks: Duration,
    random: Random,
}

impl EndingScreen {
    pub fn new(over_list: bool, services: &mut Services) -> Self {
        services.speaker.play(Sound::Sparkle);
        let show = Show::of(services.library.tracks.built_in()[0].clone());
        Self {
            over_list,
            shows_over: 0,
            show,
            time: Duration::ZERO,
            next_fireworks: Duration::ZERO,
            random: Random::new(6),
        }
    }

    /// One after the other, as the title settles.
    fn draw_grades(&self, canvas: &mut Canvas, services: &Services) {
        let entries = services.library.tracks.built_in();
        for (place, entry) in entries.iter().enumerate() {
            let arrived = ease_out(2.0 * (self.time.as_secs_f64() - 0.8) - 0.7 * place as f64);
            let (standing, x) = (entry.standing(&services.records), CENTRE.x + 200.0 * (place as f64 - 2.5));
            let is_playing = place == self.shows_over % entries.len();
            if arrived > 0.0 {
                draw_standing(canvas, &standing, DVec2::new(x, 618.0), 44.0 * arrived);
                let color = if is_playing { entry.staged.look.color } else { Color::DIM };
                canvas.lettering(
                    &entry.track().name,
                    DVec2::new(x, 666.0),
                    Lettering::new(14.0, color.faded(arrived)).centred(),
                );
            }
        }
    }
}

impl Screen for EndingScreen {
    fn info(&self, _paused: bool) -> Info {
        Info { controls: CONTROLS.into(), more_hints: BACK_HINTS.into(), keep_clear: 580.0..FIELD.y, ..Info::default() }
    }

    fn handle(&mut self, event: Event, _: &mut Services, _: &mut Frame) -> Option<Transition> {
        asks_to_go_on(event).then_some(if self.over_list {
            Transition::Back(None)
        } else {
            Transition::Replace(Destination::Tracks)
        })
    }

    fn update(&mut self, services: &mut Services, frame: &mut Frame) {
        self.time += frame.game_delta();
        if self.show.is_over() {
            self.shows_over += 1;
            let entries = services.library.tracks.built_in();
            self.show = Show::of(entries[self.shows_over % entries.len()].clone());
        }
        self.show.advance(frame.game_delta(), services.settings.reduced_motion);
        if self.time >= self.next_fireworks {
            self.next_fireworks = self.time + BETWEEN_FIREWORKS;
            let color = self.random.pick(&[Color::AMBER, Color::GREEN, Color::CYAN, Color::VIOLET]);
            self.show.effects.add_fireworks(self.random.point(DVec2::splat(150.0), FIELD - 150.0), color);
        }
        services.play_music(self.show.music(), frame);
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services, _: Drawing) {
        self.show.draw(canvas);
        canvas.fix_to_screen();
        look::draw_band(canvas, canvas.top_left().y..156.0, 0.8);
        look::draw_band(canvas, 580.0..FIELD.y - canvas.top_left().y, 0.86);
        let height = 50.0 * (0.6 + 0.4 * ease_out(self.time.as_secs_f64()));
        canvas.lettering(
            "YOU DANCED THEM ALL",
            DVec2::new(CENTRE.x, 60.0),
            Lettering::new(height, Color::AMBER).neon().centred(),
        );

        let entries = services.library.tracks.built_in();
        let total: u64 = entries.iter().filter_map(|entry| entry.standing(&services.records).score()).sum();
        let what_is_left = match services.goals().letters().iter().filter(|&&letter| letter < Some(Letter::S)).count() {
            0 => "An S on every one. Endless has new walls each day.".into(),
            1 => "One S is left to win, and Endless is new each day.".into(),
            left => format!("{left} are still short of an S, and Endless is new each day."),
        };
        let line = format!("{} points. {what_is_left}", with_commas(total));
        canvas.text(&line, DVec2::new(CENTRE.x, 126.0), TextStyle::new(22.0, Color::INK).centred());
        self.draw_grades(canvas, services);
    }
}
