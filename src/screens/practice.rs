//! The screen on which the player chooses a part of a track to practise, and a speed.

use super::menu::{Access, Context, Menu};
use super::{Choice, Practice, PracticeOffer, Transition};
use crate::audio::Sound;
use crate::canvas::{Canvas, Color, Glow, Lettering};
use crate::frame::{Binding, Control};
use crate::geometry::Bounds;
use crate::ui::Palette;
use crate::ui::flight_keys::{DOWN, LEFT, RIGHT, UP};
use crate::ui::track::timeline::Timeline;
use crate::ui::widgets::{CHOOSE, State, Widget, button, chip, column, heading, page, picture, row, text, title};
use crate::world::endless::Grade;
use glam::DVec2;

const SPEEDS: [f64; 4] = [1.0, 0.85, 0.7, 0.5];

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    /// Moves by this many parts, or by this many entries of `SPEEDS`.
    MovePart(isize),
    MoveSpeed(isize),
    Start,
}

pub struct PracticeMenu {
    offer: PracticeOffer,
    /// The indices of the chosen part of the track, and of the chosen speed in `SPEEDS`.
    part: usize,
    speed: usize,
}

impl PracticeMenu {
    /// The part that is being practised is chosen, or else the one that went worst.
    pub fn new(offer: PracticeOffer) -> Self {
        let speed = offer.last.and_then(|last| SPEEDS.iter().position(|&speed| speed == last.speed)).unwrap_or(0);
        let menu = Self { offer, part: 0, speed };
        let parts = 0..menu.offer.chart.as_ref().parts.len();
        let worst = parts.rev().max_by_key(|&part| [None, Some(Grade::Good)].map(|grade| menu.count(part, grade)));
        Self { part: menu.offer.last.map(|last| last.part).or(worst).unwrap_or(0), ..menu }
    }

    /// How many walls of a part had this grade, where `None` is a miss.
    fn count(&self, part: usize, grade: Option<Grade>) -> usize {
        let walls = &self.offer.chart.as_ref().parts[part].walls;
        let grades = self.offer.card.iter().flat_map(|card| &card.grades);
        grades.take(walls.end).skip(walls.start).filter(|&&each| each == grade).count()
    }

    fn draw_timeline(&self, canvas: &mut Canvas, area: Bounds, palette: Palette) {
        let track = self.offer.chart.as_ref();
        let timeline = Timeline { track, palette, span: area.low.x..area.high.x, y: area.centre().y };
        let beats = track.parts[self.part].beats.clone();
        let ends =
            [timeline.point_of(beats.start) - DVec2::new(4.0, 54.0), timeline.point_of(beats.end) + DVec2::Y * 14.0];
        timeline.draw(canvas, beats, 16.0);
        canvas.beam_around(Bounds::of(ends).corners(), Glow::neon(2.0, Color::INK).with_halo(5.0));
        // A scorecard from before an edit to the track's file may have other walls.
        if let Some(card) = self.offer.card.as_ref().filter(|card| card.walls == track.walls.len()) {
            timeline.draw_marks(canvas, card);
        }
        timeline.draw_names(canvas);
    }
}

impl Menu for PracticeMenu {
    type Command = Command;
    const KEYS: &[Binding<Command>] = &[
        Control::new(&[LEFT, RIGHT], "an earlier, a later part")
            .hinted("part")
            .repeating()
            .does(&[Command::MovePart(-1), Command::MovePart(1)]),
        Control::new(&[UP, DOWN], "faster, slower")
            .hinted("speed")
            .does(&[Command::MoveSpeed(-1), Command::MoveSpeed(1)]),
        Control::new(&[CHOOSE], "practise the part").hinted("practise").held(),
    ];

    fn widgets<'a>(&'a self, context: Context<'a, Command>) -> Widget<'a, Command> {
        let (track, palette) = (self.offer.chart.as_ref(), self.offer.palette);
        let part = &track.parts[self.part];
        let go_to_part =
            |share: f64| Command::MovePart(track.part_at(share * track.beats()) as isize - self.part as isize);
        let speeds = SPEEDS.iter().zip(-(self.speed as isize)..).map(|(speed, steps)| {
            let chip = chip(format!("{:.0}% speed", 100.0 * speed), Command::MoveSpeed(steps));
            chip.width(170.0).height(44.0).state_if(steps == 0, State::Active)
        });
        let (seconds, walls) = (track.tempo.seconds(part.beats.end - part.beats.start), part.walls.len());
        let facts = [
            heading(&part.name, Lettering::new(34.0, Color::INK).centred()),
            text(format!("{seconds:.0} s, {walls} walls, {} missed", self.count(self.part, None)), Color::INK),
            text("It goes round until you pause, and sets no record.", Color::DIM),
            button("Practise", context.keymap.label(&[CHOOSE]), Command::Start, palette.accent).width(280.0),
        ];
        let timeline = picture(move |canvas, area| self.draw_timeline(canvas, area, palette)).slider(go_to_part);
        let children = [
            title(format!("Practise {}", track.name), palette.accent),
            timeline.width(1080.0).height(200.0),
            row(40.0, [column(10.0, speeds), column(14.0, facts).width(700.0)]),
        ];
        page(palette, children)
    }

    fn obey(&mut self, command: Command, access: Access<Command>) -> Transition {
        let (index, steps, count) = match command {
            Command::MovePart(steps) => (&mut self.part, steps, self.offer.chart.as_ref().parts.len()),
            Command::MoveSpeed(steps) => (&mut self.speed, steps, SPEEDS.len()),
            Command::Start => {
                return Transition::Back(Some(Choice::Practise(Practice {
                    part: self.part,
                    speed: SPEEDS[self.speed],
                })));
            }
        };
        *index = index.saturating_add_signed(steps).min(count - 1);
        if steps != 0 {
            access.services.speaker.play(Sound::MenuMove);
        }
        Transition::Stay
    }
}
