//! Where the player chooses a part of a track to practise, and a speed.

use super::{Choice, Practice, PracticeOffer, Screen, Transition};
use crate::audio::Sound;
use crate::canvas::{Canvas, Color, Glow, Lettering, TextStyle};
use crate::frame::{Binding, Control, Drawing, Event, Frame, Info, Pointer, PointerAction, command_for, controls_of};
use crate::geometry::CENTRE;
use crate::services::Services;
use crate::ui::Palette;
use crate::ui::flight_keys::{DOWN, LEFT, RIGHT, UP};
use crate::ui::look::box_corners;
use crate::ui::menu::{self, draw_button, is_within};
use crate::ui::screen_keys::BACK_HINTS;
use crate::ui::track::timeline::Timeline;
use crate::world::rush::Grade;
use glam::DVec2;

#[derive(Clone, Copy)]
pub enum Command {
    Earlier,
    Later,
    Faster,
    Slower,
    Start,
}

pub const BINDINGS: &[Binding<Command>] = &[
    Control::new(&[LEFT, RIGHT], "an earlier, a later part")
        .hinted("part")
        .repeating()
        .does(&[Command::Earlier, Command::Later]),
    Control::new(&[UP, DOWN], "faster, slower").hinted("speed").does(&[Command::Faster, Command::Slower]),
    Control::new(&[menu::CHOOSE], "practise the part").hinted("practise").does(&[Command::Start]),
];

const SPEEDS: [f64; 4] = [1.0, 0.85, 0.7, 0.5];
const TIMELINE_Y: f64 = 270.0;
const SPEED_SIZE: DVec2 = DVec2::new(170.0, 44.0);
const START_CENTRE: DVec2 = DVec2::new(930.0, 570.0);
const START_SIZE: DVec2 = DVec2::new(280.0, 64.0);

pub struct PracticeScreen {
    offer: PracticeOffer,
    part: usize,
    /// A place in [`SPEEDS`].
    speed: usize,
}

fn centre_of_speed(place: usize) -> DVec2 {
    DVec2::new(270.0, 420.0 + 54.0 * place as f64)
}

impl PracticeScreen {
    /// It starts on the part that went worst.
    pub fn new(offer: PracticeOffer) -> Self {
        let speed = offer.last.and_then(|last| SPEEDS.iter().position(|&speed| speed == last.speed)).unwrap_or(0);
        let screen = Self { offer, part: 0, speed };
        let parts = 0..screen.offer.entry.track().parts.len();
        let worst = parts.rev().max_by_key(|&part| [None, Some(Grade::Good)].map(|grade| screen.count(part, grade)));
        Self { part: screen.offer.last.map(|last| last.part).or(worst).unwrap_or(0), ..screen }
    }

    /// How many walls of a part had this grade.
    fn count(&self, part: usize, grade: Option<Grade>) -> usize {
        let walls = &self.offer.entry.track().parts[part].walls;
        let grades = self.offer.card.iter().flat_map(|card| &card.grades);
        grades.take(walls.end).skip(walls.start).filter(|&&each| each == grade).count()
    }

    fn timeline(&self) -> Timeline<'_> {
        let entry = &self.offer.entry;
        Timeline {
            track: entry.track(),
            palette: Palette::of_track(entry.staged.look),
            span: 100.0..1180.0,
            y: TIMELINE_Y,
        }
    }

    fn obey(&mut self, command: Command, services: &mut Services) -> Transition {
        match command {
            Command::Earlier => self.part = self.part.saturating_sub(1),
            Command::Later => self.part = (self.part + 1).min(self.offer.entry.track().parts.len() - 1),
            Command::Faster => self.speed = self.speed.saturating_sub(1),
            Command::Slower => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Command::Start => {
                return Transition::Back(Some(Choice::Practise(Practice {
                    part: self.part,
                    speed: SPEEDS[self.speed],
                })));
            }
        }
        services.speaker.play(Sound::MenuMove);
        Transition::Stay
    }

    fn point(&mut self, Pointer { action, on_screen, .. }: Pointer, services: &mut Services) -> Transition {
        match action {
            PointerAction::RightClicked => return Transition::Back(None),
            PointerAction::Clicked if is_within(on_screen, START_CENTRE, START_SIZE) => {
                return self.obey(Command::Start, services);
            }
            PointerAction::Clicked if (on_screen.y - TIMELINE_Y).abs() < 60.0 => {
                self.part = self.timeline().part_at(on_screen.x)
            }
            PointerAction::Clicked => {
                let clicked = (0..SPEEDS.len()).find(|&place| is_within(on_screen, centre_of_speed(place), SPEED_SIZE));
                self.speed = clicked.unwrap_or(self.speed);
            }
            _ => {}
        }
        Transition::Stay
    }
}

impl Screen for PracticeScreen {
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

    fn update(&mut self, _: &mut Services, frame: &mut Frame) {
        frame.reset_camera();
        frame.report_still();
    }

    fn draw(&self, canvas: &mut Canvas, _: &Services, drawing: Drawing) {
        let timeline = self.timeline();
        let (track, palette) = (timeline.track, timeline.palette);
        let part = &track.parts[self.part];
        canvas.fix_to_screen();
        palette.draw_backdrop(canvas);
        let title = format!("Practise {}", track.name);
        canvas.lettering(
            &title,
            DVec2::new(CENTRE.x, 110.0),
            Lettering::new(42.0, palette.accent).neon().centred().fitted(&title, 1080.0),
        );

        timeline.draw(canvas, part.beats.clone(), 16.0);
        let (left, right) = (timeline.point_of(part.beats.start), timeline.point_of(part.beats.end));
        let frame =
            box_corners(left.midpoint(right) - DVec2::new(2.5, 20.0), DVec2::new(right.x - left.x + 3.0, 68.0), 0.0);
        canvas.beam_around(frame, Glow::neon(2.0, Color::INK).with_halo(5.0));
        // A card from before an edit to the track's file may have other walls.
        if let Some(card) = self.offer.card.as_ref().filter(|card| card.walls == track.walls.len()) {
            timeline.draw_marks(canvas, card);
        }
        timeline.draw_names(canvas);

        for (place, speed) in SPEEDS.into_iter().enumerate() {
            draw_button(canvas, centre_of_speed(place), SPEED_SIZE, palette.accent, place == self.speed);
            canvas.text(
                &format!("{:.0}% speed", 100.0 * speed),
                centre_of_speed(place),
                TextStyle::new(20.0, Color::INK).centred(),
            );
        }
        canvas.lettering(
            &part.name,
            DVec2::new(450.0, 420.0),
            Lettering::new(34.0, Color::INK).fitted(&part.name, 700.0),
        );
        let (seconds, walls) = (track.tempo.seconds(part.beats.end - part.beats.start), part.walls.len());
        let facts = format!("{seconds:.0} s, {walls} walls, {} missed", self.count(self.part, None));
        canvas.text(&facts, DVec2::new(446.0, 472.0), TextStyle::new(21.0, Color::INK));
        canvas.text(
            "It goes round until you pause, and sets no record.",
            DVec2::new(446.0, 504.0),
            TextStyle::new(21.0, Color::DIM),
        );
        draw_button(canvas, START_CENTRE, START_SIZE, palette.accent, true);
        canvas.text("Practise", START_CENTRE - DVec2::Y * 11.0, TextStyle::new(22.0, Color::INK).centred());
        canvas.text(
            &drawing.keymap.label(&[menu::CHOOSE]),
            START_CENTRE + DVec2::Y * 15.0,
            TextStyle::new(17.0, Color::AMBER).centred(),
        );
    }
}
