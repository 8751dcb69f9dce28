//! What home adds to free flight: the title, two large doors, three small ones, and buttons for files and settings.

use crate::audio::{Music, Sound};
use crate::canvas::{Canvas, Color, Glow, Lettering, TextStyle};
use crate::files::records::Contest;
use crate::frame::{Drawing, Keymap, Pointer, PointerAction};
use crate::geometry::{Bounds, CENTRE, Polygon, Pose, Random};
use crate::screens::{Destination, Event};
use crate::services::library::Library;
use crate::services::{Services, streak};
use crate::ui::effects::Effects;
use crate::ui::look::{self, box_corners, with_commas};
use crate::ui::screen_keys::{OPEN_FILE, SETTINGS};
use crate::ui::widgets::{
    CHOOSE, Focus, Response, Widget, column, heading, keyed_chip, label, layers, picture, row, space, text,
};
use crate::ui::{Palette, flight_view, floor, ship};
use crate::world::Flight;
use crate::world::race::Medal;
use glam::DVec2;
use std::time::Duration;

const BUTTONS: Bounds = Bounds { low: DVec2::new(760.0, 38.0), high: DVec2::new(1260.0, 70.0) };
const MUSIC_BEATS_PER_SECOND: f64 = 1.6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Door {
    Songs,
    Race,
    Daily,
    Create,
    Lab,
}

/// What a click on the home screen can ask for.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Door(Door),
    Settings,
    OpenFile,
}

impl Door {
    fn is_large(self) -> bool {
        matches!(self, Self::Songs | Self::Race)
    }

    fn title(self) -> &'static str {
        ["SONGS", "RACE", "DAILY", "CREATE", "TIMING LAB"][self as usize]
    }

    fn color(self) -> Color {
        [Palette::MAGENTA.accent, Palette::TEAL.accent, Palette::ROSE.accent, Palette::VIOLET.accent, Color::AMBER]
            [self as usize]
    }

    /// How far the player has got behind it, or else what is there.
    fn caption(self, services: &Services) -> String {
        let Services { records, library: Library { courses, tracks, .. }, .. } = services;
        match self {
            Self::Songs => match services.goals().letters().into_iter().flatten().count() {
                0 => format!("fly {} songs, or any of yours", tracks.built_in().len()),
                cleared => format!("{cleared} of {} songs cleared", tracks.built_in().len()),
            },
            Self::Race => {
                let count =
                    |medal| courses.built_in().iter().filter(|entry| records.medal(entry) == Some(medal)).count();
                let counts = [Medal::Ace, Medal::Gold, Medal::Silver, Medal::Bronze].map(|medal| (count(medal), medal));
                let won = counts.iter().filter(|(count, _)| *count > 0);
                let won: Vec<_> = won.map(|(count, medal)| format!("{count} {}", medal.name())).collect();
                if won.is_empty() {
                    format!("win medals on {} courses", courses.built_in().len())
                } else {
                    won.join(" · ")
                }
            }
            Self::Daily => {
                let Some(today) = &services.last_used.seeds.today else { return "Endless".into() };
                let best = records.best_or_assisted(&Contest::EndlessSeed(today.clone()));
                let best =
                    best.map_or("today's Endless".into(), |best| format!("best {}", with_commas(best.result.score)));
                match streak::days(&services.settings, today) {
                    0 => best,
                    days => format!("{best} · {days}-day streak"),
                }
            }
            Self::Create => "a course, or a song".into(),
            Self::Lab => "why games stutter".into(),
        }
    }
}

pub fn music(time: Duration) -> Music {
    Music::groove(0, time.as_secs_f64() * MUSIC_BEATS_PER_SECOND, MUSIC_BEATS_PER_SECOND)
}

pub struct Home {
    focus: Focus<Target>,
    /// The door that the ship is nearest to. Only a change of it selects a door, so that the mouse can select one too.
    door_of_ship: Option<Target>,
    /// Where each door is. That never changes, so the doors are laid out for it only once.
    areas: Vec<(Door, Bounds)>,
}

impl Home {
    pub fn new(services: &mut Services) -> Self {
        let today = services.last_used.seeds.today.clone().map(Contest::EndlessSeed);
        services.records.load(&Vec::from_iter(today.into_iter().chain([Contest::EndlessOverall])));
        services.load_track_records();
        Self { focus: Focus::on(Some(Target::Door(Door::Songs))), door_of_ship: None, areas: Vec::new() }
    }

    pub fn behind_selected_door(&self, services: &mut Services) -> Option<Destination> {
        let Target::Door(door) = self.focus.selected? else { return None };
        Some(match door {
            Door::Songs if services.goals().is_new_to_songs() && services.lesson_before(None).is_some() => {
                Destination::Song
            }
            Door::Songs => Destination::Tracks,
            Door::Race => Destination::Racing,
            Door::Daily => {
                services.last_used.seeds.go_back_to_today();
                Destination::Endless
            }
            Door::Create => Destination::Create,
            Door::Lab => Destination::Lab,
        })
    }

    fn widgets<'a>(&self, services: &'a Services, keymap: &Keymap, seconds: f64) -> Widget<'a, Target> {
        let door = |door: Door| {
            let zoom = if door.is_large() { 1.9 } else { 0.42 };
            let emblem = picture(move |canvas, area| {
                canvas.zoom_around(area.centre(), zoom);
                draw_emblem(canvas, door, area.centre(), &services.library.ship, seconds);
                canvas.zoom_around(area.centre(), zoom.recip());
            });
            let (height, size) = if door.is_large() { (44.0, 21.0) } else { (18.0, 16.0) };
            let name = heading(door.title(), Lettering::new(height, Color::INK).centred());
            let caption =
                label(door.caption(services), TextStyle::new(size, door.color().mixed(Color::INK, 0.25)).centred());
            let (face, width) = match door.is_large() {
                true => (column(0.0, [emblem.growing(), name, caption]).padded(20.0, 18.0).height(290.0), 400.0),
                false => (
                    row(0.0, [emblem.width(84.0), column(0.0, [name, caption]).growing()])
                        .padded(12.0, 0.0)
                        .height(66.0),
                    345.0,
                ),
            };
            let is_selected = self.focus.selected == Some(Target::Door(door));
            let key = text(if is_selected { keymap.label(&[CHOOSE]) } else { String::new() }, Color::AMBER);
            column(2.0, [face.on_button(Target::Door(door), door.color()), key]).width(width)
        };
        let doors = [
            heading("DELTΔSHIP", Lettering::new(84.0, Color::CYAN).neon().centred()).height(175.0),
            row(260.0, [Door::Songs, Door::Race].map(door)),
            row(24.0, [Door::Daily, Door::Create, Door::Lab].map(door)).padded(0.0, 12.0),
        ];
        let buttons = [("Open a file", OPEN_FILE, Target::OpenFile), ("Settings", SETTINGS, Target::Settings)];
        let buttons =
            buttons.map(|(words, key, target)| keyed_chip(words, keymap.label_on_screen(&[key], &[]), target));
        layers([column(0.0, doors), row(8.0, [space()].into_iter().chain(buttons)).within(BUTTONS)])
    }

    /// Selects the door under the pointer, and returns whatever was clicked.
    pub fn point(&mut self, pointer: Pointer, services: &Services, keymap: &Keymap) -> Option<Target> {
        // The doors are part of the world, so they move with the camera. The wheel is left to the ship.
        let event = Event::Pointer(Pointer { on_screen: pointer.on_field, ..pointer });
        let is_wheel = matches!(pointer.action, PointerAction::Wheel(_));
        let response = (!is_wheel).then(|| self.focus.handle(event, self.widgets(services, keymap, 0.0)));
        if let Some(Response::Command(target)) = response { Some(target) } else { None }
    }

    /// Selects the door that the ship is over, or else the large door on its side of the screen.
    pub fn follow_ship(&mut self, ship: DVec2, services: &mut Services, keymap: &Keymap) {
        if self.areas.is_empty() {
            let layout = self.focus.lay_out(self.widgets(services, keymap, 0.0));
            let doors = [Door::Songs, Door::Race, Door::Daily, Door::Create, Door::Lab].into_iter();
            self.areas = doors.filter_map(|door| Some((door, layout.focusable(Target::Door(door))?.0))).collect();
        }
        let under = self.areas.iter().find(|(_, area)| area.contains(ship)).map(|&(door, _)| door);
        let door = Some(Target::Door(under.unwrap_or(if ship.x > CENTRE.x { Door::Race } else { Door::Songs })));
        if std::mem::replace(&mut self.door_of_ship, door) != door
            && std::mem::replace(&mut self.focus.selected, door) != door
        {
            services.speaker.play(Sound::MenuMove);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, flight: &Flight, effects: &Effects, services: &Services, drawing: Drawing) {
        let pose = flight.ship.drawn(drawing.alpha);
        Palette::BLUE.draw_backdrop(canvas);
        floor::draw(canvas, Palette::BLUE, effects, pose.position, look::whole_window(canvas), floor::CELL);
        for (at, size, color) in flight_view::stars() {
            canvas.beam_dot(at, Glow::plain(size, color));
        }
        self.focus.draw(canvas, self.widgets(services, drawing.keymap, effects.time().as_secs_f64()));
        effects.draw_trail(canvas, pose);
        ship::draw(canvas, &flight.shape, pose);
        canvas.fix_to_screen();
        look::draw_hint_band(canvas);
    }
}

/// Draws a small moving picture of what is behind a door.
fn draw_emblem(canvas: &mut Canvas, door: Door, centre: DVec2, shape: &Polygon, seconds: f64) {
    match door {
        Door::Songs => {
            for wall in 0..3 {
                let nearness = (seconds * 0.4 + f64::from(wall) / 3.0).fract();
                let color = door.color().faded((4.0 * nearness * (1.0 - nearness)).sqrt());
                canvas.beam_around(
                    box_corners(centre, DVec2::new(150.0, 76.0) / (2.2 - 1.2 * nearness), 0.0),
                    Glow::plain(1.6, color),
                );
            }
            canvas.beam_around(
                shape.at(Pose { rotation: 35.0, scale: 0.75, ..Pose::at(centre) }),
                Glow::neon(1.6, Color::GREEN),
            );
        }
        Door::Race => {
            let point = |share: f64| centre + DVec2::new(150.0 * share - 75.0, 22.0 - 170.0 * share * (1.0 - share));
            let flown = (seconds * 0.4).fract();
            for dot in 0..=14 {
                canvas.beam_dot(point(f64::from(dot) / 14.0), Glow::plain(2.5, door.color().faded(0.7)));
            }
            let rotation = (point(flown + 0.01) - point(flown)).to_angle().to_degrees() + 90.0;
            let color = door.color().faded(8.0 * flown.min(1.0 - flown));
            canvas.beam_around(
                shape.at(Pose { rotation, scale: 0.65, ..Pose::at(point(flown)) }),
                Glow::neon(1.8, color),
            );
        }
        Door::Lab => {
            let mut random = Random::new(3);
            for frame in 0..9 {
                let even = centre + DVec2::new(15.0 * f64::from(frame - 4), -18.0);
                let uneven = even + DVec2::new(5.0 * libm::sin(seconds * 1.5 + random.between(0.0, 6.0)), 36.0);
                for middle in [even, uneven] {
                    canvas.beam(
                        [middle - DVec2::Y * 10.0, middle + DVec2::Y * 10.0],
                        Glow::plain(2.2, door.color()).with_halo(4.0),
                    );
                }
            }
        }
        Door::Daily => {
            canvas.beam_arc(centre, 30.0, 0.0..1.0, Glow::neon(4.0, door.color()));
            for ray in 0..8 {
                let way = DVec2::from_angle(0.3 * seconds + f64::from(ray) * std::f64::consts::FRAC_PI_4);
                canvas.beam([centre + way * 44.0, centre + way * 58.0], Glow::plain(4.0, door.color()));
            }
        }
        Door::Create => {
            let point = |share: f64| centre + DVec2::new(140.0 * share - 70.0, 20.0 + 22.0 * libm::sin(8.0 * share));
            let drawn = (seconds * 0.35).fract();
            canvas.beam((0..=20).map(|step| point(drawn * f64::from(step) / 20.0)), Glow::neon(4.0, door.color()));
            let pencil = [[0.0, 0.0], [4.0, -20.0], [36.0, -58.0], [50.0, -46.0], [18.0, -8.0]];
            canvas.beam_around(pencil.map(|corner| point(drawn) + DVec2::from(corner)), Glow::plain(3.5, Color::INK));
        }
    }
}
