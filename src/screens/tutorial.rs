//! A lesson: a short song that waits for the right keys, and then asks for the same in time. It cannot be failed.

use std::sync::Arc;

use super::{Destination, Screen, Transition};
use crate::frame::{Binding, Drawing, Event, Info, Keymap, PadButton, Timing, controls_of};
use crate::geometry::Bounds;
use crate::services::Services;
use crate::services::lessons::SongLesson;
use crate::services::settings::Memory;
use crate::services::tracks::TrackEntry;
use crate::ui::effects::Effects;
use crate::ui::flight_keys::{FlightKeys, ROTATE, SCALE, SKEW, STEER};
use crate::ui::look::NIGHT;
use crate::ui::screen_keys::BACK_HINTS;
use crate::ui::track::lane;
use crate::ui::track::view::TrackView;
use crate::ui::track::words::keys_in_words;
use crate::ui::widgets::label;
use crate::ui::{Picture, how_to_play};
use crate::world::Buttons;
use crate::world::endless::TICK_RATE;
use crate::world::track::{Dance, Difficulty, FULL_CHARGE, Mistake};
use crate::{Action, Canvas, Color, Control, FIELD, Frame, Key, TextStyle};

use glam::DVec2;

/// In a part that waits, keys may change this many beats early.
const TOLERANCE: f64 = 0.35;
/// A part that is flown in time is played this often at most, while the player misses in it.
const MOST_TRIES: u32 = 3;
/// For this many beats after a miss, the lesson says what to do about it.
const ADVICE_BEATS: f64 = 4.0;

/// What the tutorial says in each of its parts.
const BASICS: [&str; 6] = [
    "A wall is coming. Fly into the outline. The lane below shows the key.",
    "Now by yourself: be in the outline when its ring closes.",
    "A solid bar is on the beat. Press as its head reaches the line, and hold it to its tail.",
    "Now in time: press at each head, and let go at each tail.",
    "Where a bar has two keys, keep the first down and add the second.",
    "Once more, in time.",
];

pub const BINDINGS: &[Binding<()>] = &[
    STEER.held(),
    ROTATE.unhinted().held(),
    SCALE.unhinted().held(),
    SKEW.unhinted().held(),
    Control::new(&[SKIP], "skip this lesson").hinted("skip").does(&[()]),
];
const SKIP: Action = Action::new("skip-lesson", Key::Enter).on_pad(PadButton::South);

pub struct Tutorial {
    lesson: SongLesson,
    dance: Dance,
    view: TrackView,
    effects: Effects,
    flight_keys: FlightKeys,
    /// The run as it was when this part began, and how often the part has been begun.
    part_start: (Dance, u32),
    /// The player's keys, while the music waits for others.
    waiting_on: Option<Buttons>,
    is_done: bool,
}

impl Tutorial {
    pub fn new(lesson: SongLesson, song: TrackEntry) -> Self {
        let dance = Dance::new(song.track().clone(), None);
        Self {
            lesson,
            view: TrackView::new(Arc::new(song), &dance.track),
            effects: Effects::default(),
            flight_keys: FlightKeys::ignoring_held_keys(),
            part_start: (dance.clone(), 1),
            waiting_on: None,
            is_done: false,
            dance,
        }
    }

    /// The beat in the middle of the next step.
    fn next_beat(&self) -> f64 {
        self.dance.track.tempo.beat_of(self.dance.tick as f64 + 0.5)
    }

    fn part(&self) -> usize {
        self.dance.track.part_at(self.next_beat())
    }

    fn step(&mut self, held: Buttons, services: &mut Services) {
        let (part, mut buttons) = (self.part(), held);
        if part.is_multiple_of(2) {
            let [now, soon] = [0.0, TOLERANCE].map(|ahead| self.dance.track.keys_at(self.next_beat() + ahead));
            let is_right = held.without(now | soon) == Buttons::NONE && (now & soon).without(held) == Buttons::NONE;
            self.waiting_on = (!is_right).then_some(held);
            if !is_right {
                return;
            }
            buttons = now;
        }
        let mut events = Vec::new();
        self.dance.step(if self.dance.steps == 0 { Buttons::START } else { buttons }, &mut events);
        self.dance.charge = FULL_CHARGE;
        self.effects.add(&events, &mut services.speaker);
        if self.part() != part || self.dance.is_over() {
            let (start, tries) = &mut self.part_start;
            if self.dance.card.count(None) > start.card.count(None) && *tries < MOST_TRIES {
                (self.dance, *tries) = (start.clone(), *tries + 1);
            } else {
                self.part_start = (self.dance.clone(), 1);
            }
        }
    }

    /// What the player should do now, and whether that is a correction.
    fn instruction(&self, keymap: &Keymap) -> (String, bool) {
        let (track, beat) = (&self.dance.track, self.next_beat());
        let name = |keys| keys_in_words(keys, keymap);
        if let Some(held) = self.waiting_on {
            let (wanted, before) = (track.keys_at(beat), track.keys_at(beat - 0.05));
            let words = match held.without(wanted) {
                Buttons::NONE if held != Buttons::NONE => {
                    format!("Keep {} down, and add {}.", name(held), name(wanted.without(held)))
                }
                Buttons::NONE if before == wanted => format!("Keep holding {} a little longer.", name(wanted)),
                Buttons::NONE => format!("Now press {}, and hold it.", name(wanted)),
                extra if before.has(extra) => format!("Now let go of {}.", name(extra)),
                extra if wanted == Buttons::NONE => {
                    format!("Too early. Let go of {}, and wait until the bar reaches the line.", name(extra))
                }
                extra => format!("That is the wrong key. Let go of {}, and hold {}.", name(extra), name(wanted)),
            };
            return (words, true);
        }
        let miss =
            self.dance.verdict.filter(|verdict| verdict.grade.is_none() && beat < verdict.wall.beat + ADVICE_BEATS);
        if let Some((mistake, wall)) = miss.and_then(|verdict| Some((verdict.mistake?, verdict.wall))) {
            let current = &track.moves[wall.of_move];
            let words = match mistake {
                _ if current.is_free() => {
                    format!("Hold {} until the ship is in the outline, and then let go.", name(current.keys))
                }
                Mistake::TooEarly => "Too early. Wait until the head of the bar reaches the line.".into(),
                Mistake::TooLate => {
                    format!("Too late. Press {} as the head of its bar reaches the line.", name(current.keys))
                }
                Mistake::LetGoTooSoon => "You let go too soon. Hold the key until the tail of its bar.".into(),
                Mistake::HeldTooLong => "You held it too long. Let go at the tail of the bar.".into(),
                Mistake::WrongKey => "That was the wrong key. Press only what the bar shows.".into(),
            };
            return (words, true);
        }
        let again = if self.part_start.1 > 1 { "Try that again. " } else { "" };
        let words = match (self.lesson, self.part()) {
            (SongLesson::Basics, part) => BASICS[part].into(),
            (SongLesson::Keys(axis), 0) => {
                format!("This song has new keys, in the lower row: {}.", name(axis.both_buttons()))
            }
            (SongLesson::Keys(_), _) => "Now the other way, in time.".to_owned(),
        };
        (format!("{again}{words}"), false)
    }

    fn finish(&mut self, services: &mut Services) {
        self.is_done = true;
        if self.lesson.mark_as_had(&mut services.settings, &services.jobs) && self.lesson == SongLesson::Basics {
            let is_new = services.settings.recall_text(Memory::Difficulty).is_none()
                && services.goals().letters().iter().all(Option::is_none);
            services.choose_difficulty(if is_new { Difficulty::Easy } else { services.last_used.difficulty });
        }
    }
}

impl Screen for Tutorial {
    fn info(&self, _paused: bool) -> Info {
        Info {
            controls: controls_of(BINDINGS),
            more_hints: BACK_HINTS.into(),
            how_to_play: Some(how_to_play::SONG),
            timing: Some(Timing { tick_rate: TICK_RATE, ..Timing::DEFAULT }),
            uses_key_timestamps: true,
            keep_clear: lane::TOP..FIELD.y,
            ..Info::default()
        }
    }

    fn handle(&mut self, event: Event, services: &mut Services, _: &mut Frame) -> Option<Transition> {
        matches!(event, Event::Pressed(SKIP)).then(|| {
            self.finish(services);
            Transition::Stay
        })
    }

    fn update(&mut self, services: &mut Services, frame: &mut Frame) {
        self.effects.advance(frame.game_delta(), services.settings.reduced_motion);
        while let Some(step) = frame.next_step() {
            let held = self.flight_keys.buttons(&step.input) & (Buttons::ARROWS | Buttons::TWISTS);
            self.step(held, services);
        }
        self.view.follow_settings(&services.settings, if self.waiting_on.is_some() { 0.0 } else { 1.0 });
        // A lesson is about the lane and the keys, whatever the player has chosen for songs.
        (self.view.lane_speed, self.view.taken_over) = (self.view.lane_speed.max(1.0), Buttons::NONE);
        frame.report_ship(self.dance.ship.pose);
        self.effects.follow(self.dance.ship.pose);
        if self.dance.is_over() {
            self.finish(services);
        } else if self.waiting_on.is_none() {
            services.play_music(self.view.entry.music(&self.dance, self.dance.beat(frame.clock().alpha())), frame);
        }
    }

    fn take_transition(&mut self, _: &mut Frame) -> Option<Transition> {
        self.is_done.then_some(Transition::LeaveFor(Destination::Song))
    }

    fn draw(&self, canvas: &mut Canvas, _: &Services, drawing: Drawing) {
        let alpha = if self.waiting_on.is_some() { 1.0 } else { drawing.alpha };
        let (Drawing { top_line, keymap, .. }, note) = (drawing, &(String::new(), Color::DIM));
        self.view.draw(canvas, &self.dance, Picture { alpha, effects: &self.effects, top_line, note, keymap });
        let (words, is_correction) = self.instruction(drawing.keymap);
        let words = label(words, TextStyle::new(26.0, if is_correction { Color::AMBER } else { Color::INK }).centred());
        let area = Bounds::of([DVec2::new(0.0, 90.0), DVec2::new(FIELD.x, 150.0)]);
        words.padded(30.0, 0.0).filled(NIGHT.faded(0.85)).within(area).draw(canvas);
    }
}
