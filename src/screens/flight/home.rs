//! What home adds to free flight: the title, two large doors, two small ones and the button for the settings.

use crate::audio::{Music, Sound};
use crate::canvas::{Canvas, Color, Glow, Lettering, TextStyle};
use crate::files::course::JOURNEYS;
use crate::files::records::Contest;
use crate::frame::Keymap;
use crate::frame::{Drawing, Pointer, PointerAction};
use crate::geometry::{CENTRE, Polygon, Pose, Random};
use crate::screens::Destination;
use crate::screens::Event;
use crate::services::Services;
use crate::services::library::Library;
use crate::ui::effects::Effects;
use crate::ui::look::{self, box_corners};
use crate::ui::widgets::{CHOOSE, Focus, Response, Widget, chip, column, heading, label, layers, picture, row, text};
use crate::ui::{Palette, flight_view, floor, ship};
use crate::world::Flight;
use glam::DVec2;
use std::time::Duration;

const SETTINGS_CENTRE: DVec2 = DVec2::new(1196.0, 50.0);
const MUSIC_BEATS_PER_SECOND: f64 = 1.6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Door {
    Songs,
    Race,
    Lab,
    Swarm,
}

/// What a click on the home screen can ask for.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Door(Door),
    Settings,
}

impl Door {
    fn is_large(self) -> bool {
        matches!(self, Self::Songs | Self::Race)
    }

    fn title(self) -> &'static str {
        ["RUSH", "RACE", "LAB", "SWARM"][self as usize]
    }

    fn color(self) -> Color {
        [Palette::MAGENTA.accent, Palette::TEAL.accent, Color::AMBER, Color::RED][self as usize]
    }

    /// How far the player has got behind it, or else what is there.
    fn caption(self, services: &Services) -> String {
        let Services { records, library: Library { courses, tracks, .. }, .. } = services;
        match self {
            Self::Songs => match services.goals().letters().into_iter().flatten().count() {
                0 => format!("dance through {} songs", tracks.built_in().len()),
                cleared => format!("{cleared} of {} tracks cleared", tracks.built_in().len()),
            },
            Self::Race => {
                let won = courses.iter().filter(|entry| records.medal(entry).is_some()).count();
                let to_win = courses.iter().filter(|entry| records.has_medals(entry)).count();
                format!("{won} of {to_win} medals")
            }
            Self::Lab => "why games stutter".into(),
            Self::Swarm => "a million balls".into(),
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
}

impl Home {
    pub fn new(services: &mut Services) -> Self {
        services.records.load(&[Contest::EndlessOverall]);
        services.load_track_records();
        Self { focus: Focus::on(Some(Target::Door(Door::Songs))), door_of_ship: None }
    }

    pub fn behind_selected_door(&self, services: &mut Services) -> Option<Destination> {
        let Target::Door(door) = self.focus.selected? else { return None };
        Some(match door {
            Door::Songs if services.goals().is_new_to_songs() => Destination::Track,
            Door::Songs => Destination::Tracks,
            Door::Race if services.goals().is_new_to_racing() => {
                services.library.courses.last_used = Some(JOURNEYS.start);
                Destination::Race
            }
            Door::Race => Destination::Courses,
            Door::Lab => Destination::Lab,
            Door::Swarm => Destination::Swarm,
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
                    280.0,
                ),
            };
            let is_selected = self.focus.selected == Some(Target::Door(door));
            let key = text(if is_selected { keymap.label(&[CHOOSE]) } else { String::new() }, Color::AMBER);
            column(2.0, [face.on_button(Target::Door(door), door.color()), key]).width(width)
        };
        let doors = [
            heading("DELTΔSHIP", Lettering::new(84.0, Color::CYAN).neon().centred()).height(175.0),
            row(260.0, [Door::Songs, Door::Race].map(door)),
            label("for programmers", TextStyle::new(17.0, Color::DIM).centred()).height(50.0),
            row(24.0, [Door::Lab, Door::Swarm].map(door)),
        ];
        layers([
            column(0.0, doors),
            chip("Settings", Target::Settings).width(128.0).height(32.0).centred_at(SETTINGS_CENTRE),
        ])
    }

    /// Selects the door under the pointer, and returns whatever was clicked.
    pub fn point(&mut self, pointer: Pointer, services: &Services, keymap: &Keymap) -> Option<Target> {
        // The doors are part of the world, so they move with the camera. The wheel is the camera's or the ship's.
        let event = Event::Pointer(Pointer { on_screen: pointer.on_field, ..pointer });
        let is_wheel = matches!(pointer.action, PointerAction::Wheel(_));
        let response = (!is_wheel).then(|| self.focus.handle(event, self.widgets(services, keymap, 0.0)));
        if let Some(Response::Command(target)) = response { Some(target) } else { None }
    }

    /// Selects the door that the ship is over, or else the large door on its side of the screen.
    pub fn follow_ship(&mut self, ship: DVec2, services: &mut Services, keymap: &Keymap) {
        let under = self.focus.lay_out(self.widgets(services, keymap, 0.0)).command_at(ship);
        let side = Target::Door(if ship.x > CENTRE.x { Door::Race } else { Door::Songs });
        let door = Some(under.filter(|&target| target != Target::Settings).unwrap_or(side));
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
        Door::Swarm => {
            let mut random = Random::new(5);
            for color in [Color::CYAN, Color::AMBER, Color::RED, Color::GREEN].into_iter().cycle().take(28) {
                // A straight line, folded back at each edge of the box.
                let flown = random.point(DVec2::ZERO, DVec2::ONE)
                    + random.point(DVec2::splat(0.03), DVec2::splat(0.16)) * seconds;
                let position = (flown.fract() - 0.5).abs() * 4.0 - 1.0;
                canvas.beam_dot(centre + position * DVec2::new(76.0, 30.0), Glow::plain(7.5, color));
            }
        }
    }
}
