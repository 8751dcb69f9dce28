//! The race, as a run.

mod goals;

use super::commands::{AT_REST, Button, Command, Kind, RunKey, Stage};
use super::kind::{Attempt, Beat, Outcome, Phase, Run, Status};
use crate::audio::{Music, Sound};
use crate::canvas::{Canvas, Color};
use crate::files::course;
use crate::files::replay::RecordedRun;
use crate::frame::{Action, Control, Frame, Key, PadButton};
use crate::geometry::Pose;
use crate::screens::run::race::course::JOURNEYS;
use crate::screens::{Destination, Ending, ReplaySource, Transition};
use crate::services::Services;
use crate::services::courses::{CourseEntry, find_guide, find_steady_run};
use crate::services::editing::TestFlight;
use crate::services::ghost::Ghost;
use crate::services::progress::Earned;
use crate::services::records::RecordBook;
use crate::ui::effects::Effects;
use crate::ui::look::Disc;
use crate::ui::race::camera::{Camera, scrolls};
use crate::ui::race::coach::{self, Coach};
use crate::ui::race::result::{self, Standing};
use crate::ui::race::style::{self, Scenery, difference};
use crate::ui::race::view::RaceView;
use crate::ui::screen_keys::{NEXT_COURSE_CONTROL, SHARE_CONTROL};
use crate::ui::{Picture, how_to_play};
use crate::world::assist::{RaceTwister, Steer};
use crate::world::race::{Medal, Race, Target};
use crate::world::{Buttons, RaceRules, Ship, Simulation, WorldEvent};
use glam::DVec2;
use std::sync::Arc;
use std::time::Duration;

const MUSIC_BEATS_PER_SECOND: f64 = 2.3;

const COURSES: Control = Control::new(&[Action::new("courses", Key::Space).on_pad(PadButton::North)], "all courses");

/// Where a run's course comes from.
#[derive(Clone, Copy)]
enum Origin {
    /// The course has this index in the library.
    Library(usize),
    /// A partial run starts part of the way through, and is practice.
    Editor { is_partial: bool },
}

pub struct RaceRun {
    race: Race,
    origin: Origin,
    /// The course as it was when this attempt began.
    entry: CourseEntry,
    coach: Coach,
    twister: RaceTwister,
    /// The run competes with the records of assisted runs.
    is_assisted: bool,
    camera: Camera,
    earned: Earned,
    /// Where the leg that is being flown began, and the crashes that there had been by then.
    leg_start: Pose,
    crashes_before_leg: u32,
    /// The ghosts as they were before this run was counted.
    best_before: Option<Ghost>,
    rival_before: Option<Ghost>,
}

impl RaceRun {
    /// Starts a race on the course that was last used.
    pub fn new(services: &mut Services) -> Self {
        Self::on(services.library.courses.last_used.unwrap_or(JOURNEYS.start), services)
    }

    fn on(index: usize, services: &mut Services) -> Self {
        services.library.courses.last_used = Some(index);
        Self::of_entry(services.library.courses[index].clone(), Origin::Library(index), services)
    }

    pub fn from_editor(TestFlight { entry, is_partial }: TestFlight, services: &mut Services) -> Self {
        Self::of_entry(entry, Origin::Editor { is_partial }, services)
    }

    fn of_entry(entry: CourseEntry, origin: Origin, services: &mut Services) -> Self {
        services.records.load_course(&entry);
        find_guide(&entry.course, &services.jobs);
        if services.records.medal(&entry) < Some(Medal::Silver) && services.records.has_medals(&entry) {
            find_steady_run(&entry, &services.jobs);
        }
        let race = Race::new(entry.course.clone());
        Self {
            camera: Camera::on(&race, Duration::ZERO, !services.settings.reduced_motion),
            earned: Earned::default(),
            race,
            coach: Coach::new(&entry.course),
            twister: RaceTwister::new(&entry.course),
            is_assisted: services.settings.assists().help_elsewhere(),
            leg_start: entry.course.start,
            crashes_before_leg: 0,
            best_before: None,
            rival_before: None,
            origin,
            entry,
        }
    }

    /// The attempt starts at once. If the course's file turns out to have changed, it starts again on that.
    fn rereading(index: usize, services: &mut Services) -> Self {
        let run = Self::on(index, services);
        services.library.courses.reread(index);
        run
    }

    fn index(&self) -> Option<usize> {
        if let Origin::Library(index) = self.origin { Some(index) } else { None }
    }

    fn ghosts(&self, records: &RecordBook) -> Vec<Ghost> {
        Ghost::best(records, &self.entry, self.is_assisted)
            .into_iter()
            .chain(Ghost::rival(records, &self.entry, self.is_assisted))
            .collect()
    }

    /// Shows the split against the first ghost, at the target that has just been reached.
    fn show_split(&self, at: DVec2, target: usize, effects: &mut Effects, records: &RecordBook) {
        let Some(theirs) = self.ghosts(records).first().and_then(|ghost| ghost.splits().nth(target)) else { return };
        let (text, color) = difference(self.race.splits[target], theirs);
        // A leg with a crash is not one to be praised for, however far ahead the run still is.
        let had_crash = self.race.crashes > self.crashes_before_leg;
        let color = if had_crash && color == Color::GREEN { Color::INK } else { color };
        // On a journey the split is shown beside the ship's way, since the pointers to ghosts lie along it.
        let Ship { pose, thrust, .. } = self.race.ship;
        let side = if thrust.x.abs() >= thrust.y.abs() { DVec2::Y } else { DVec2::NEG_X };
        let aside = side * (self.race.course.shape.reach(pose) + 70.0);
        effects.visuals.add_words(
            text,
            if scrolls(&self.race.course) { at + aside } else { at - thrust * 40.0 },
            color,
        );
    }

    fn submit(&mut self, run: &RecordedRun, effects: &mut Effects, services: &mut Services) {
        self.earned = services.progress().add_race(&self.entry, self.index(), run);
        let (color, notes) = match self.earned.medal {
            Some(medal) => (style::medal_color(medal), if medal == Medal::Bronze { 5 } else { 7 }),
            None if self.earned.record => (Color::GREEN, 4),
            None => return,
        };
        effects.celebrate(self.race.ship.pose.position, color, Sound::Fanfare(notes), &mut services.speaker);
    }

    /// The first button is selected when the result appears.
    fn result_buttons(&self, services: &Services) -> Vec<Button> {
        let again = ("Again", Command::Retry);
        let next =
            self.index().map(|index| ("Next course", Command::GoTo(services.library.courses.next_to(index, false))));
        let mut buttons = match next {
            None => vec![("Edit", Command::Leave), again],
            Some(_) if self.earned.ending => vec![("The ending", Command::ShowEnding(Ending::Journeys)), again],
            Some(next) if self.has_a_medal(services) => vec![next, again],
            Some(next) => vec![again, next],
        };
        let can_share = self.entry.origin.file.is_some() && services.records.par(&self.entry).is_some();
        buttons.extend(can_share.then_some(("Share", Command::Share)));
        buttons.push(("Watch", Command::Watch));
        if next.is_some() {
            buttons.extend([("Courses", Command::ShowList), ("Save replay", Command::SaveReplay)]);
        }
        buttons.push(("Save clip", Command::SaveClip));
        buttons
    }

    fn has_a_medal(&self, services: &Services) -> bool {
        services.records.medal_times(&self.entry).earned_by(self.race.time()).is_some()
    }
}

impl Run for RaceRun {
    const KIND: Kind = Kind {
        title: "Race",
        how_to_play: how_to_play::RACE,
        list: "Courses",
        guards_retry: false,
        file_word: "race",
        replay_source: ReplaySource::Race,
        own_keys: &[
            RunKey(
                NEXT_COURSE_CONTROL.hinted("next").does(&[Command::Next]),
                AT_REST,
                &[Stage::Start, Stage::Finished],
            ),
            RunKey(COURSES.hinted("courses").does(&[Command::ShowList]), AT_REST, &[]),
            RunKey(SHARE_CONTROL.does(&[Command::Share]), &[Stage::Finished], &[]),
        ],
        unused_buttons: Buttons::CALL,
        uses_key_timestamps: false,
        can_fail: false,
    };

    fn world(&mut self) -> &mut dyn Simulation {
        &mut self.race
    }

    fn status(&self) -> Status<'_> {
        let (course, palette) = (&self.race.course, Scenery::of(self.index()).palette);
        let beat = Beat { number: 0.0, per_second: MUSIC_BEATS_PER_SECOND };
        Status {
            speed: self.race.speed(),
            sight: self.camera.sight(),
            world_size: course.size,
            practice_speed: matches!(self.origin, Origin::Editor { is_partial: true }).then_some(1.0),
            size_is_speed: course.rules != RaceRules::V1,
            is_test_flight: self.index().is_none(),
            ..Status::new(&self.race.ship, course.tick_rate(), palette, beat)
        }
    }

    fn in_sight(&self) -> Vec<Disc> {
        let (course, ship) = (&self.race.course, self.race.ship.pose);
        let mut discs = vec![Disc::around(&course.shape, ship)];
        for (_, target) in self.race.open_targets() {
            match target {
                Target::Dock(dock) => discs.push(Disc::around(&course.shape, dock.pose)),
                Target::Gate(gate) => {
                    let point = |part| gate.a.lerp(gate.b, f64::from(part) / 16.0);
                    discs.extend((0..=16).map(|part| Disc { centre: point(part), radius: 16.0 }));
                }
            }
        }
        discs
    }

    fn pause_buttons(&self) -> Vec<Button> {
        self.index().map(|_| ("Courses", Command::ShowList)).into_iter().collect()
    }

    fn twists(&mut self, services: &Services) -> Buttons {
        self.twister.buttons(&self.race, services.records.par(&self.entry).map(|best_known| &best_known.path))
    }

    /// An author who tries a course out is not failing at it.
    fn has_gone_badly(&self, services: &Services) -> Option<bool> {
        match self.origin {
            Origin::Editor { .. } => None,
            _ if self.race.is_finished() => {
                services.records.has_medals(&self.entry).then(|| !self.has_a_medal(services))
            }
            _ => (self.race.crashes >= 2).then_some(true),
        }
    }

    fn obey(&mut self, command: Command, services: &mut Services, frame: &mut Frame) -> Outcome<Self> {
        match (command, self.index()) {
            (Command::Share, _) => Outcome::Go(Transition::to_share(&self.entry, &services.records, frame)),
            (Command::ShowList, _) => Outcome::Go(Transition::GoTo(Destination::Courses, None)),
            (Command::GoTo(index), _) => Outcome::GoOn(Self::rereading(index, services)),
            (Command::Next, Some(index)) => {
                let next = services.library.courses.next_to(index, frame.is_down(Key::Shift));
                Outcome::GoOn(Self::rereading(next, services))
            }
            (_, Some(index)) => Outcome::Retry(Self::rereading(index, services)),
            (_, None) => Outcome::Retry(Self::of_entry(self.entry.clone(), self.origin, services)),
        }
    }

    fn after_step(&mut self, events: &[WorldEvent], effects: &mut Effects, services: &mut Services) {
        if let Origin::Editor { .. } = self.origin {
            services.last_flight.add_step(&self.race, events);
        }
        for event in events {
            if let WorldEvent::ReachedTarget { at, earlier_targets } = *event {
                services.learned.flew(self.leg_start, self.race.checkpoint);
                self.show_split(at, earlier_targets, effects, &services.records);
                (self.leg_start, self.crashes_before_leg) = (self.race.checkpoint, self.race.crashes);
            }
        }
    }

    fn update(&mut self, attempt: &mut Attempt, services: &mut Services, frame: &Frame) {
        self.coach.update(&self.race, &services.learned);
        let (assists, alpha, time) = (services.settings.assists(), frame.clock().alpha(), attempt.effects.time());
        self.is_assisted = attempt.fair_play.is_assisted || (attempt.phase != Phase::Over && assists.help_elsewhere());
        match assists.steer {
            Steer::Keys => self.camera.follow(&self.race, alpha, time, attempt.effects.has_motion()),
            Steer::Pointer => self.camera.follow_for_pointer(&self.race, alpha, time),
        }
        let layers = match attempt.phase {
            Phase::AtStart if !attempt.is_left_waiting() => 0,
            // The music builds as the finish comes nearer.
            Phase::Running => 3 + 5 * self.race.splits.len() / self.race.course.targets.len(),
            Phase::AtStart | Phase::Over => return,
        };
        let beat = attempt.effects.time().as_secs_f64() * MUSIC_BEATS_PER_SECOND;
        services.play_music(Music::groove(layers as u32, beat, MUSIC_BEATS_PER_SECOND), frame);
    }

    fn reloaded(&self, services: &mut Services) -> Option<Self> {
        let index = self.index()?;
        let (listed, raced) = (&services.library.courses[index].course, &self.race.course);
        let has_changed = !Arc::ptr_eq(listed, raced) && listed.source != raced.source;
        has_changed.then(|| Self::on(index, services))
    }

    fn finish(&mut self, counts: Option<&RecordedRun>, effects: &mut Effects, services: &mut Services) -> Vec<Button> {
        self.best_before = Ghost::best(&services.records, &self.entry, self.is_assisted);
        self.rival_before = Ghost::rival(&services.records, &self.entry, self.is_assisted);
        if let Some(run) = counts {
            self.submit(run, effects, services);
        }
        self.result_buttons(services)
    }

    fn note(&self, _: &Attempt, services: &Services) -> (String, Color) {
        goals::of(&self.entry, self.is_assisted, services)
    }

    fn draw(&self, canvas: &mut Canvas, picture: Picture, phase: Phase, services: &Services) {
        let sight = self.camera.sight();
        let view = RaceView { scenery: Scenery::of(self.index()), ghosts: self.ghosts(&services.records), sight };
        view.draw(canvas, &self.race, picture, |canvas| self.coach.draw(canvas, &self.race, picture, sight));
        if phase == Phase::AtStart {
            coach::draw_course_hint(canvas, &self.race.course);
        }
    }

    fn start_prompt_y_range(&self) -> std::ops::Range<f64> {
        coach::heights_of_course_hint(&self.race.course)
    }

    fn draw_result(&self, canvas: &mut Canvas, attempt: &Attempt, services: &Services) {
        // Where targets may be taken in any order, two runs' legs join different targets, and cannot be compared.
        let legs_are_alike = !self.race.course.any_order;
        let standing = Standing {
            why_no_record: attempt.fair_play.why_no_record(),
            has_set_medals: self.earned.medal_times,
            medals: services.records.medal_times(&self.entry),
            best_before: self.best_before.as_ref(),
            rival_before: self.rival_before.as_ref(),
            sum_of_best_legs: services
                .records
                .sum_of_best_legs(&self.entry.contest.for_runs(self.is_assisted))
                .filter(|_| legs_are_alike),
        };
        result::draw(canvas, &self.race, &standing);
    }
}
