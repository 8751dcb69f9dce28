//! What home adds to free flight: the title, two large doors, two small ones and the button for the settings.

use super::Command;
use crate::audio::{Music, Sound, Speaker};
use crate::canvas::{Canvas, Color, Glow, Lettering, TextStyle};
use crate::files::course::JOURNEYS;
use crate::files::records::Contest;
use crate::frame::{Drawing, Pointer, PointerAction};
use crate::geometry::{CENTRE, Polygon, Pose, Random};
use crate::screens::Destination;
use crate::services::Services;
use crate::services::library::Library;
use crate::ui::effects::Effects;
use crate::ui::look::{self, box_corners};
use crate::ui::menu::{self, draw_button, is_within};
use crate::ui::{Palette, flight_view, floor, hints, ship};
use crate::world::Flight;
use glam::DVec2;
use std::time::Duration;

const SETTINGS_CENTRE: DVec2 = DVec2::new(1196.0, 26.0);
const SETTINGS_SIZE: DVec2 = DVec2::new(128.0, 32.0);
const MUSIC_BEATS_PER_SECOND: f64 = 1.6;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Door {
    Rush,
    Race,
    Lab,
    Swarm,
}

impl Door {
    const ALL: [Self; 4] = [Self::Rush, Self::Race, Self::Lab, Self::Swarm];

    fn at(point: DVec2) -> Option<Self> {
        Self::ALL.into_iter().find(|door| is_within(point, door.centre(), door.size()))
    }

    /// A small door while the ship is over it, and otherwise the large one on its side.
    fn of_ship(ship: DVec2) -> Self {
        Self::at(ship).unwrap_or(if ship.x > CENTRE.x { Self::Race } else { Self::Rush })
    }

    fn is_large(self) -> bool {
        matches!(self, Self::Rush | Self::Race)
    }

    fn size(self) -> DVec2 {
        if self.is_large() { DVec2::new(400.0, 290.0) } else { DVec2::new(280.0, 72.0) }
    }

    fn centre(self) -> DVec2 {
        let [right, y] = [[-330.0, 360.0], [330.0, 360.0], [-152.0, 628.0], [152.0, 628.0]][self as usize];
        DVec2::new(CENTRE.x + right, y)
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
            Self::Rush => match services.goals().letters().into_iter().flatten().count() {
                0 => "dance through six songs".into(),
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
    chosen: Door,
    /// Only a change of this chooses a door, so the mouse can choose too.
    of_ship: Door,
    settings_pointed_at: bool,
}

impl Home {
    pub fn new(services: &mut Services) -> Self {
        services.records.load(&[Contest::RushOverall]);
        services.records.load_new_tracks(&services.library.tracks);
        let of_ship = Door::of_ship(services.last_used.flight.ship.pose.position);
        Self { chosen: of_ship, of_ship, settings_pointed_at: false }
    }

    pub fn behind_chosen_door(&self, services: &mut Services) -> Destination {
        match self.chosen {
            Door::Rush if services.goals().is_new_to_rush() => Destination::Track { over_list: false },
            Door::Rush => Destination::Tracks,
            Door::Race if services.goals().is_new_to_racing() => {
                services.library.courses.last_used = Some(JOURNEYS.start);
                Destination::Race { over_grid: false }
            }
            Door::Race => Destination::Courses { over_race: false },
            Door::Lab => Destination::Lab,
            Door::Swarm => Destination::Swarm,
        }
    }

    /// Chooses the door under the pointer, and gives the command of whatever was clicked.
    pub fn point(&mut self, pointer: Pointer, speaker: &mut Speaker) -> Option<Command> {
        let clicked = pointer.action == PointerAction::Clicked;
        self.settings_pointed_at = is_within(pointer.on_screen, SETTINGS_CENTRE, SETTINGS_SIZE);
        if self.settings_pointed_at {
            return clicked.then_some(Command::Settings);
        }
        self.choose(Door::at(pointer.on_field)?, speaker);
        clicked.then_some(Command::OpenDoor)
    }

    pub fn follow_ship(&mut self, ship: DVec2, speaker: &mut Speaker) {
        let door = Door::of_ship(ship);
        if std::mem::replace(&mut self.of_ship, door) != door {
            self.choose(door, speaker);
        }
    }

    fn choose(&mut self, door: Door, speaker: &mut Speaker) {
        if door != self.chosen {
            speaker.play(Sound::MenuMove);
        }
        self.chosen = door;
    }

    fn draw_door(&self, canvas: &mut Canvas, door: Door, shape: &Polygon, seconds: f64) {
        draw_button(canvas, door.centre(), door.size(), door.color(), door == self.chosen);
        let (emblem, zoom) =
            if door.is_large() { (DVec2::new(4.0, -58.0), 1.9) } else { (DVec2::new(-92.0, 0.0), 0.42) };
        let emblem = door.centre() + emblem;
        canvas.zoom_around(emblem, zoom);
        draw_emblem(canvas, door, emblem, shape, seconds);
        canvas.zoom_around(emblem, zoom.recip());
        match door.is_large() {
            true => canvas.lettering(
                door.title(),
                door.centre() + DVec2::new(-6.0, 58.0),
                Lettering::new(44.0, Color::INK).centred(),
            ),
            false => canvas.lettering(
                door.title(),
                door.centre() + DVec2::new(-42.0, -12.0),
                Lettering::new(18.0, Color::INK),
            ),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, flight: &Flight, effects: &Effects, services: &Services, drawing: Drawing) {
        let (pose, seconds) = (flight.ship.drawn(drawing.alpha), effects.time().as_secs_f64());
        Palette::BLUE.draw_backdrop(canvas);
        floor::draw(canvas, Palette::BLUE, effects, pose.position, look::whole_window(canvas), floor::CELL);
        for (at, size, color) in flight_view::stars() {
            canvas.beam_dot(at, Glow::plain(size, color));
        }
        canvas.lettering("DELTΔSHIP", DVec2::new(CENTRE.x, 122.0), Lettering::new(84.0, Color::CYAN).neon().centred());

        for door in Door::ALL {
            self.draw_door(canvas, door, &services.library.ship, seconds);
        }
        for door in Door::ALL {
            let style = TextStyle::new(21.0, door.color().mixed(Color::INK, 0.25)).centred();
            match door.is_large() {
                true => canvas.text(&door.caption(services), door.centre() + DVec2::new(-10.0, 112.0), style),
                false => canvas.text(
                    &door.caption(services),
                    door.centre() + DVec2::new(-46.0, 17.0),
                    TextStyle::new(16.0, door.color()),
                ),
            }
        }
        canvas.text("for programmers", DVec2::new(CENTRE.x, 574.0), TextStyle::new(17.0, Color::DIM).centred());
        let beside_door = match self.chosen {
            Door::Rush | Door::Race => DVec2::new(-16.0, 176.0),
            Door::Lab => DVec2::NEG_X * 196.0,
            Door::Swarm => DVec2::X * 196.0,
        };
        hints::draw_key_cap(canvas, &drawing.keymap.label(&[menu::CHOOSE]), self.chosen.centre() + beside_door);
        effects.draw_trail(canvas, pose);
        ship::draw(canvas, &flight.shape, pose);

        canvas.fix_to_screen();
        look::draw_hint_band(canvas);
        draw_button(canvas, SETTINGS_CENTRE, SETTINGS_SIZE, Palette::BLUE.accent, self.settings_pointed_at);
        canvas.text("Settings", SETTINGS_CENTRE, TextStyle::new(18.0, Color::INK).centred());
    }
}

/// A small moving picture of what is behind a door.
fn draw_emblem(canvas: &mut Canvas, door: Door, centre: DVec2, shape: &Polygon, seconds: f64) {
    match door {
        Door::Rush => {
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
                let place = (flown.fract() - 0.5).abs() * 4.0 - 1.0;
                canvas.beam_dot(centre + place * DVec2::new(76.0, 30.0), Glow::plain(7.5, color));
            }
        }
    }
}
