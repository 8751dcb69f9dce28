//! The home screen: free flight, with the title and four doors.

use super::fly::Fly;
use super::race::course_grid::CourseGrid;
use super::run_menus::{self, SETTINGS};
use super::{LAB, RACE, RUSH, SWARM, Shared};
use crate::audio::{Music, Sound};
use crate::canvas::{Canvas, Color, Glow, Lettering, TextStyle};
use crate::files::records::Contest;
use crate::files::replay::ReplayFile;
use crate::frame::actions::{HELP_CONTROL, VSYNC_CONTROL};
use crate::frame::{Action, Control, Drawing, Frame, Input, Needs, Pointer, Request, Screen, Shown};
use crate::geometry::{CENTRE, Polygon, Pose, Random};
use crate::services::courses::CourseEntry;
use crate::ui::effects::Effects;
use crate::ui::look::{self, box_corners, with_commas};
use crate::ui::menu::{self, draw_button, is_within};
use crate::ui::{Palette, flight_keys, flight_view, floor, hints, ship};
use anyhow::Result;
use glam::DVec2;
use std::rc::Rc;
use std::time::Duration;

pub const CONTROLS: &[Control] = &[
    flight_keys::STEER,
    flight_keys::ROTATE,
    flight_keys::SCALE,
    flight_keys::SKEW,
    flight_keys::FINE_WORK,
    Control::new(&[menu::CHOOSE], "open the chosen door").hinted("play"),
    Control::new(&[SETTINGS], "settings").hinted("settings"),
    flight_keys::RESET_CONTROL,
];

const DOOR_SIZE: DVec2 = DVec2::new(226.0, 180.0);
const SETTINGS_CENTRE: DVec2 = DVec2::new(1196.0, 26.0);
const SETTINGS_SIZE: DVec2 = DVec2::new(128.0, 32.0);
const MUSIC_BEATS_PER_SECOND: f64 = 1.6;

struct Door {
    scene: Action,
    title: &'static str,
    color: Color,
}

const DOORS: [Door; 4] = [
    Door { scene: RUSH, title: "RUSH", color: Palette::MAGENTA.accent },
    Door { scene: RACE, title: "RACE", color: Palette::TEAL.accent },
    Door { scene: LAB, title: "LAB", color: Color::AMBER },
    Door { scene: SWARM, title: "SWARM", color: Color::RED },
];

fn door_centre(door: usize) -> DVec2 {
    DVec2::new(CENTRE.x + 272.0 * (door as f64 - 1.5), 536.0)
}

fn door_at(point: DVec2) -> Option<usize> {
    (0..DOORS.len()).find(|&door| is_within(point, door_centre(door), DOOR_SIZE))
}

pub struct Home {
    shared: Rc<Shared>,
    fly: Fly,
    effects: Effects,
    chosen: usize,
    /// The door that the ship is over. Only coming onto one chooses it, so the mouse can choose too.
    under_ship: Option<usize>,
    settings_pointed_at: bool,
}

impl Home {
    pub fn new(shared: Rc<Shared>, file: Option<ReplayFile>) -> Self {
        let (fly, effects) = (Fly::new(shared.clone(), file), Effects::default());
        Self { shared, fly, effects, chosen: 0, under_ship: None, settings_pointed_at: false }
    }

    fn choose(&mut self, door: usize) {
        if std::mem::replace(&mut self.chosen, door) != door {
            self.shared.speaker.borrow_mut().play(Sound::MenuMove);
        }
    }

    fn open_chosen_door(&mut self, frame: &mut Frame) -> Request {
        // Only the first scene is recorded.
        frame.require(self.fly.close());
        match DOORS[self.chosen].scene {
            RACE => Request::Open(Box::new(CourseGrid::new(self.shared.clone(), false))),
            scene => self.shared.scene(scene, None).map_or(Request::Stay, Request::Open),
        }
    }

    fn standing(&self, scene: Action) -> String {
        match scene {
            RUSH => match self.shared.records.best(&Contest::RushOverall) {
                Some(best) => format!("best {}", with_commas(best.result.score)),
                None => "fit the hole".into(),
            },
            RACE => {
                let (courses, records) = (self.shared.courses.borrow(), &self.shared.records);
                let won = courses.entries.iter().filter(|entry| records.medal(entry).is_some()).count();
                // Every built-in course has medals, so its best run need not be loaded to know that.
                let has_medals =
                    |entry: &&CourseEntry| entry.file.is_none() || !records.medal_times(entry).0.is_empty();
                format!("{won} of {} medals", courses.entries.iter().filter(has_medals).count())
            }
            LAB => "why games stutter".into(),
            _ => "a million balls".into(),
        }
    }
}

impl Screen for Home {
    fn controls(&self, _paused: bool) -> &[Control] {
        CONTROLS
    }

    fn needs(&self) -> Needs {
        // The doors stand for the number keys, but no door leads back to a replay.
        let hints_scene_keys = self.shared.replay.is_some();
        Needs { shared_hints: &[VSYNC_CONTROL, HELP_CONTROL], hints_scene_keys, ..self.fly.needs() }
    }

    fn press(&mut self, action: Action, frame: &mut Frame) -> Request {
        match action {
            menu::CHOOSE => self.open_chosen_door(frame),
            SETTINGS => run_menus::carry_out(action, &self.shared),
            _ => self.fly.press(action, frame),
        }
    }

    fn point(&mut self, pointer: Pointer, frame: &mut Frame) -> Option<Request> {
        self.settings_pointed_at = is_within(pointer.on_screen, SETTINGS_CENTRE, SETTINGS_SIZE);
        if self.settings_pointed_at {
            return pointer.clicked.then(|| self.press(SETTINGS, frame));
        }
        self.choose(door_at(pointer.on_field)?);
        pointer.clicked.then(|| self.open_chosen_door(frame))
    }

    fn frame_start(&mut self, frame: &mut Frame) {
        self.effects.advance(frame.game_delta(), self.shared.settings.borrow().reduced_motion);
    }

    fn step(&mut self, input: &Input, dt: Duration) {
        self.fly.step(input, dt);
        let under_ship = door_at(self.fly.flight().ship.pose.position);
        if let Some(door) = under_ship.filter(|_| under_ship != self.under_ship) {
            self.choose(door);
        }
        self.under_ship = under_ship;
    }

    fn draw(&self, canvas: &mut Canvas, drawing: Drawing) {
        let flight = self.fly.flight();
        let (pose, seconds) = (flight.ship.drawn(drawing.alpha), self.effects.time().as_secs_f64());
        Palette::BLUE.draw_backdrop(canvas);
        floor::draw(canvas, Palette::BLUE, &self.effects, pose.position);
        for (at, size, color) in flight_view::stars() {
            canvas.beam_dot(at, Glow::plain(size, color));
        }
        canvas.lettering("DELTΔSHIP", DVec2::new(CENTRE.x, 140.0), Lettering::new(84.0, Color::CYAN).neon().centred());

        for (place, door) in DOORS.iter().enumerate() {
            let centre = door_centre(place);
            draw_button(canvas, centre, DOOR_SIZE, door.color, place == self.chosen);
            draw_emblem(canvas, door, centre - DVec2::Y * 42.0, &self.shared.racing_shape, seconds);
            canvas.lettering(door.title, centre + DVec2::Y * 30.0, Lettering::new(25.0, Color::INK).centred());
        }
        for (place, door) in DOORS.iter().enumerate() {
            let style = TextStyle::new(17.0, door.color.mixed(Color::INK, 0.25)).centred();
            canvas.text(&self.standing(door.scene), door_centre(place) + DVec2::new(-6.0, 66.0), style);
        }
        let below_door = door_centre(self.chosen) + DVec2::new(-10.0, DOOR_SIZE.y / 2.0 + 29.0);
        hints::draw_key_cap(canvas, &drawing.keymap.label(&[menu::CHOOSE]), below_door);
        self.effects.draw_trail(canvas, pose);
        ship::draw(canvas, &flight.shape, pose);

        canvas.fix_to_screen();
        look::draw_hint_band(canvas);
        draw_button(canvas, SETTINGS_CENTRE, SETTINGS_SIZE, Palette::BLUE.accent, self.settings_pointed_at);
        canvas.text("Settings", SETTINGS_CENTRE, TextStyle::new(18.0, Color::INK).centred());
    }

    fn frame_end(&mut self, frame: &mut Frame) -> Request {
        self.effects.follow(self.fly.flight().ship.drawn(frame.clock().alpha()).position);
        let beat = self.effects.time().as_secs_f64() * MUSIC_BEATS_PER_SECOND;
        self.shared.play_music(frame, Music { beat, beats_per_second: MUSIC_BEATS_PER_SECOND, layers: 0 });
        self.fly.frame_end(frame)
    }

    fn shown(&self, alpha: f64) -> Shown {
        self.fly.shown(alpha)
    }

    fn close(&mut self) -> Result<()> {
        self.fly.close()
    }
}

/// A small moving picture of what is behind a door.
fn draw_emblem(canvas: &mut Canvas, door: &Door, centre: DVec2, shape: &Polygon, seconds: f64) {
    match door.scene {
        RUSH => {
            for wall in 0..3 {
                let nearness = (seconds * 0.4 + f64::from(wall) / 3.0).fract();
                let color = door.color.faded((4.0 * nearness * (1.0 - nearness)).sqrt());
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
        RACE => {
            let point = |share: f64| centre + DVec2::new(150.0 * share - 75.0, 22.0 - 170.0 * share * (1.0 - share));
            let flown = (seconds * 0.4).fract();
            for dot in 0..=14 {
                canvas.beam_dot(point(f64::from(dot) / 14.0), Glow::plain(2.5, door.color.faded(0.7)));
            }
            let rotation = (point(flown + 0.01) - point(flown)).to_angle().to_degrees() + 90.0;
            let color = door.color.faded(8.0 * flown.min(1.0 - flown));
            canvas.beam_around(
                shape.at(Pose { rotation, scale: 0.65, ..Pose::at(point(flown)) }),
                Glow::neon(1.8, color),
            );
        }
        LAB => {
            let mut random = Random::new(3);
            for frame in 0..9 {
                let even = centre + DVec2::new(15.0 * f64::from(frame - 4), -18.0);
                let uneven = even + DVec2::new(5.0 * libm::sin(seconds * 1.5 + random.between(0.0, 6.0)), 36.0);
                for middle in [even, uneven] {
                    canvas.beam(
                        [middle - DVec2::Y * 10.0, middle + DVec2::Y * 10.0],
                        Glow::plain(2.2, door.color).with_halo(4.0),
                    );
                }
            }
        }
        _ => {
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
