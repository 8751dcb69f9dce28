//! A run, from its first key to its result. This is the screen of a track, of Endless and of the
//! race, each of which adds what is its own as a [`Run`].

mod assisting;
mod commands;
mod count_in;
mod endless;
mod held_retry;
mod kind;
mod pause;
mod race;
mod score_keeper;
mod track;

pub use endless::EndlessRun;
pub use race::RaceRun;
pub use track::TrackRun;

use super::{Choice, Destination, Screen, Transition};
use crate::Control;
use crate::canvas::{Canvas, Color};
use crate::files::clip::USUAL_SIZE;
use crate::files::replay::{RecordedRun, Recording};
use crate::frame::commands::{ESCAPE, HELP, HELP_CONTROL, LoopKeys};
use crate::frame::{Drawing, Event, Frame, Info, Input, Keymap, Timing, command_for, controls_of};
use crate::geometry::{Bounds, CENTRE};
use crate::screens::run::held_retry::HeldRetry;
use crate::services::Services;
use crate::services::fair_play::FairPlay;
use crate::services::recorder::RecordFile;
use crate::services::replays::{StagedReplay, save_replay};
use crate::ui::Picture;
use crate::ui::clip::{self, ClipOptions};
use crate::ui::effects::Effects;
use crate::ui::flight_keys::{FlightKeys, RESET};
use crate::ui::look::{self, Disc};
use crate::ui::pointer_steering::PointerSteering;
use crate::ui::replay_view::ReplayView;
use crate::ui::screen_keys::{BACK_HINTS, PAUSED_HINTS, RETRY, RUN_HINTS};
use crate::ui::widgets::{CHOOSE, Focus, Response, Widget, layers, row, space};
use crate::world::assist::Assists;
use crate::world::{Buttons, WorldEvent};
use commands::{Button, ButtonLook, Command, Kind, Stage};
use count_in::CountIn;
use glam::DVec2;
use kind::{Attempt, Outcome, Phase, Run};
use pause::PauseMenu;
use std::ops::Range;
use std::time::Duration;

/// The result appears this long after the run ends, so that keys which were meant for the ship do not work its menu.
const RESULT_DELAY: Duration = Duration::from_millis(700);
const CLIP_LENGTH: Duration = Duration::from_secs(15);

const RESULT_BUTTONS: Bounds = Bounds { low: DVec2::new(135.0, 556.0), high: DVec2::new(1145.0, 624.0) };
const START_BUTTONS: Bounds = Bounds { low: DVec2::new(860.0, 92.0), high: DVec2::new(1256.0, 124.0) };
const BACK_TO_EDITOR_HINTS: &[Control] = &[Control::new(&[ESCAPE], "").hinted("edit"), HELP_CONTROL];

/// The controls of each stage of each kind of run, with a heading for the settings.
pub fn control_sets() -> Vec<(&'static str, Vec<Control>)> {
    let stages =
        |kind: Kind| commands::ALWAYS.iter().map(move |&stage| (kind.title, controls_of(&kind.bindings(stage))));
    let shared = commands::ALWAYS
        .iter()
        .map(|&stage| ("Any run", controls_of(&Kind { own_keys: &[], ..RaceRun::KIND }.bindings(stage))));
    shared.chain([EndlessRun::KIND, RaceRun::KIND, TrackRun::KIND].into_iter().flat_map(stages)).collect()
}

struct Finish {
    /// This is `None` only if the run has outlasted what a replay can hold.
    recorded: Option<RecordedRun>,
    buttons: Vec<Button>,
    result_appears: Duration,
}

pub struct RunScreen<R: Run> {
    run: R,
    attempt: Attempt,
    flight_keys: FlightKeys,
    pointer: PointerSteering,
    was_clicked_to_start: bool,
    /// The assists as the settings had them in the last update.
    assists: Assists,
    /// The assist `no-failing` has been applied to the world.
    cannot_fail: bool,
    /// The assists are offered above this run's result, or before its start.
    offers_assists: bool,
    /// The file of `--record`.
    file: Option<RecordFile>,
    pause_menu: Option<PauseMenu>,
    focus: Focus<Command>,
    held_retry: Option<HeldRetry>,
    count_in: Option<CountIn>,
    finish: Option<Finish>,
}

impl<R: Run> RunScreen<R> {
    pub fn new(mut run: R, file: Option<RecordFile>, assists: Assists) -> Self {
        let (mut recording, effects, mut fair_play) =
            (Recording::of_run(run.world()), Effects::default(), FairPlay::default());
        if run.status().practice_speed.is_some() {
            fair_play = FairPlay::practising();
            recording.mark_as_practice();
        }
        Self {
            attempt: Attempt { phase: Phase::AtStart, recording, effects, fair_play },
            flight_keys: FlightKeys::ignoring_held_keys(),
            pointer: PointerSteering::default(),
            was_clicked_to_start: false,
            assists,
            cannot_fail: false,
            offers_assists: false,
            file,
            pause_menu: None,
            held_retry: None,
            count_in: None,
            focus: Focus::on(None),
            finish: None,
            run,
        }
    }

    /// Lets keys that are already down start the run. Otherwise they have to be pressed again.
    pub fn with_held_keys(self) -> Self {
        Self { flight_keys: FlightKeys::default(), ..self }
    }

    /// One step of the world: keys become buttons, the world moves, and the replay notes it.
    fn step(&mut self, input: &Input, services: &mut Services) -> bool {
        let buttons = self.buttons(input, services).without(R::KIND.unused_buttons);
        let dt = self.run.world().own_step_length().unwrap_or_default();
        let mut events = Vec::new();
        if !self.run.world().advance(buttons, dt, &mut events) {
            return false;
        }
        self.attempt.recording.add_step(buttons, dt, self.run.world());
        self.note_assists();

        self.attempt.effects.add(&events, &mut services.speaker);
        self.run.after_step(&events, &mut self.attempt.effects, services);
        if events.iter().any(WorldEvent::is_crash) {
            self.flight_keys.ignore_held_keys();
        }
        // Back at its last gate, the ship must not fly straight into the same wall.
        if events.iter().any(|event| matches!(event, WorldEvent::Crashed { .. })) {
            self.pointer.wait();
        }
        true
    }

    fn finish(&mut self, services: &mut Services) {
        let Attempt { phase, recording, effects, fair_play } = &mut self.attempt;
        let recorded = recording.finish(self.run.world());
        let counts = recorded.as_ref().filter(|_| fair_play.why_no_record().is_none());
        let buttons = self.run.finish(counts, effects, services);
        self.focus = Focus::on(buttons.first().map(|&(_, command)| command));
        self.finish = Some(Finish { recorded, buttons, result_appears: effects.time() + RESULT_DELAY });
        *phase = Phase::Over;
        self.count_failure(services);
    }

    fn obey(&mut self, command: Command, services: &mut Services, frame: &mut Frame) -> Transition {
        let recorded = self.finish.as_ref().and_then(|finish| finish.recorded.as_ref());
        match (command, recorded) {
            (Command::Pause, _) => frame.set_paused(true),
            (Command::Resume, _) => frame.start_afresh(),
            (Command::Leave, _) => return Transition::Back(None),
            (Command::Settings, _) => return Transition::Open(Destination::Settings),
            (Command::Assists, _) => {
                self.offers_assists = false;
                return Transition::Open(Destination::Assists);
            }
            (Command::ShowEnding(ending), _) => return Transition::LeaveFor(Destination::Ending(ending)),
            (Command::Studio, _) => return Transition::LeaveFor(Destination::Studio),
            (Command::ChooseSeed, _) => return Transition::Open(Destination::Seed),
            (Command::Home, _) => return Transition::Switch(Destination::Home),
            (Command::Watch, Some(recorded)) => {
                return Transition::Open(Destination::Viewer(recorded.run.replay.clone(), R::KIND.replay_source));
            }
            (Command::SaveReplay, Some(recorded)) => {
                save_replay(R::KIND.file_word, recorded.text.clone(), &services.jobs)
            }
            (Command::SaveClip, Some(recorded)) => save_clip(R::KIND.file_word, recorded, services),
            (Command::Watch | Command::SaveReplay | Command::SaveClip, None) => {}
            _ => match self.run.obey(command, services, frame) {
                Outcome::Go(transition) => return transition,
                Outcome::Retry(run) => self.restart(run, services, frame),
                Outcome::GoOn(run) => {
                    if self.attempt.phase != Phase::AtStart {
                        self.close(services, frame);
                    }
                    self.restart(run, services, frame);
                }
            },
        }
        Transition::Stay
    }

    fn restart(&mut self, run: R, services: &mut Services, frame: &mut Frame) {
        if self.attempt.phase == Phase::Running {
            self.count_failure(services);
        }
        // If the player retries before the result appears, the assists are offered at the next start instead.
        let offers_assists = self.offers_assists && self.shown_result().is_none();
        self.run.give_up(&mut self.attempt, services, frame);
        *self = Self {
            offers_assists,
            pointer: std::mem::take(&mut self.pointer),
            ..Self::new(run, self.file.take(), self.assists)
        };
        frame.start_afresh();
    }

    /// Shows or hides the pause menu, and counts in when the run goes on from it.
    fn update_pause(&mut self, services: &Services, frame: &mut Frame) {
        if frame.clock().is_paused() {
            (self.count_in, self.held_retry) = (None, None);
            return self.show_pause_menu();
        }
        if let Some(menu) = self.pause_menu.take().filter(|_| services.counts_in) {
            self.count_in = Some(CountIn::new(self.run.status().beat, frame.clock().alpha(), menu.area.centre()));
        }
        if self.attempt.phase == Phase::Running {
            // The help is closed during play, so that it does not hide the run.
            frame.close_help();
        }
    }

    fn take_steps(&mut self, services: &mut Services, frame: &mut Frame) {
        while let Some(step) = frame.next_step() {
            if let Some(count_in) = &mut self.count_in {
                // Keys are tracked during the count-in, so that one which is pressed again now is not ignored
                // afterwards.
                self.flight_keys.buttons(&step.input);
                if count_in.advance(step.dt) {
                    self.count_in = None;
                }
            } else if self.step(&step.input, services) {
                (self.attempt.phase, self.offers_assists) = (Phase::Running, false);
                self.attempt.fair_play.judge(frame, self.assists.game_speed, &mut self.attempt.recording);
                if self.run.world().result().is_some() {
                    self.finish(services);
                }
            }
        }
        if self.attempt.phase == Phase::Running && frame.overloaded() {
            self.attempt.fair_play.judge(frame, self.assists.game_speed, &mut self.attempt.recording);
        }
    }

    /// How far the picture is through the world's last step.
    fn alpha(&self, clock_alpha: f64) -> f64 {
        self.count_in.as_ref().map_or(clock_alpha, |count_in| count_in.alpha)
    }

    fn is_live(&self, frame: &Frame) -> bool {
        self.attempt.phase == Phase::Running && !frame.clock().is_paused()
    }

    fn stage(&self, paused: bool) -> Stage {
        match self.attempt.phase {
            Phase::AtStart => Stage::Start,
            Phase::Running if paused => Stage::Paused,
            Phase::Running => Stage::Running,
            Phase::Over => Stage::Finished,
        }
    }

    fn shown_result(&self) -> Option<&Finish> {
        self.finish.as_ref().filter(|finish| self.attempt.effects.time() >= finish.result_appears)
    }

    /// The room that the ship and then its targets take on the screen.
    fn in_sight(&self) -> Vec<Disc> {
        let sight = self.run.status().sight;
        let on_screen = |disc: Disc| Disc { centre: sight.on_screen(disc.centre), radius: disc.radius * sight.zoom };
        self.run.in_sight().into_iter().map(on_screen).collect()
    }

    fn show_pause_menu(&mut self) {
        if self.attempt.phase == Phase::Running && self.pause_menu.is_none() {
            self.pause_menu = Some(PauseMenu::new(self.run.pause_buttons(), &self.in_sight()));
            self.focus = Focus::on(Some(Command::Resume));
        }
    }

    fn widgets<'a>(&self, keymap: &Keymap) -> Widget<'a, Command> {
        let (stage, color) = (self.stage(true), self.run.status().palette.accent);
        let look = ButtonLook { stage, selected: self.focus.selected, color, keymap };
        let pause = self.pause_menu.as_ref().map(|menu| menu.widget(&R::KIND, look));
        let result = self.shown_result().map(|finish| {
            row(12.0, finish.buttons.iter().map(|&button| R::KIND.button(button, look).growing()))
                .within(RESULT_BUTTONS)
        });
        let start = (stage == Stage::Start).then(|| {
            let list = (!self.run.status().is_test_flight).then_some((R::KIND.list, Command::ShowList));
            let chips = list.into_iter().chain([("Settings", Command::Settings)]);
            let chips = chips.map(|button| R::KIND.chip(button, look));
            row(8.0, [space()].into_iter().chain(chips)).within(START_BUTTONS)
        });
        let retry = self.held_retry.as_ref().map(HeldRetry::widget);
        layers([pause, result, start, retry, self.offer(keymap)].into_iter().flatten())
    }
}

fn save_clip(game: &'static str, recorded: &RecordedRun, services: &mut Services) {
    let length = recorded.run.replay.length;
    let part = length.saturating_sub(CLIP_LENGTH)..length;
    let options = ClipOptions { part, size: USUAL_SIZE, reduced_motion: services.settings.reduced_motion };
    let staged =
        StagedReplay::new(recorded.run.replay.clone(), &services.library, &mut services.records, &services.jobs);
    let view = ReplayView::new(&staged, staged.ghost(&services.library, &services.records));
    services.clips.start(game, &services.jobs, move |progress| clip::make(view, options, progress));
}

impl<R: Run> Screen for RunScreen<R> {
    fn info(&self, paused: bool) -> Info {
        let escape_pauses = self.attempt.phase == Phase::Running && !paused;
        let status = self.run.status();
        let hints = match self.stage(paused) {
            Stage::Running => RUN_HINTS,
            Stage::Paused => PAUSED_HINTS,
            Stage::Start | Stage::Finished => BACK_HINTS,
        };
        Info {
            controls: self.controls(paused),
            more_hints: if status.is_test_flight { BACK_TO_EDITOR_HINTS } else { hints }.into(),
            timing: Some(Timing { tick_rate: status.tick_rate, ..Timing::DEFAULT }),
            slowed_to: Some(status.practice_speed.unwrap_or(1.0) * self.assists.game_speed),
            how_to_play: Some(R::KIND.how_to_play),
            loop_keys: if escape_pauses { LoopKeys::Basic } else { LoopKeys::WithVsync },
            ignores_clicks_on_hints: escape_pauses,
            uses_key_timestamps: R::KIND.uses_key_timestamps,
            shows_pause: self.pause_menu.is_some(),
            keep_clear: match self.attempt.phase {
                Phase::AtStart => self.run.start_prompt_y_range(),
                Phase::Running => Range::default(),
                Phase::Over => RESULT_BUTTONS.low.y..RESULT_BUTTONS.high.y,
            },
            ..Info::default()
        }
    }

    fn handle(&mut self, event: Event, services: &mut Services, frame: &mut Frame) -> Option<Transition> {
        let paused = frame.clock().is_paused();
        if paused {
            self.show_pause_menu();
        }
        let is_live = self.is_live(frame);
        let response = if is_live { Response::Unused } else { self.focus.handle(event, self.widgets(frame.keymap())) };
        if let Some(command) = response.with_sound(&mut services.speaker) {
            return Some(command.map_or(Transition::Stay, |command| self.obey(command, services, frame)));
        }
        match event {
            Event::Pointer(pointer) if self.steer_by_pointer(pointer, frame) => return Some(Transition::Stay),
            Event::Pressed(ESCAPE) if self.run.status().is_test_flight => return None,
            Event::Interrupted => self.pointer.let_go(),
            _ => {}
        }
        let command = match (event, &self.finish) {
            (Event::Pressed(ESCAPE) | Event::Interrupted, _) if is_live => Command::Pause,
            (Event::Pressed(ESCAPE), None) if self.pause_menu.is_some() => Command::Resume,
            (Event::Pressed(HELP), _) if is_live => {
                frame.set_paused(true);
                return None;
            }
            (Event::Pressed(action @ (RETRY | RESET)), _) if is_live && R::KIND.guards_retry => {
                self.held_retry = Some(HeldRetry::new(action, frame));
                return Some(Transition::Stay);
            }
            // Enter chooses the result's first button even before the result appears. Endless is the exception, because
            // the same gamepad button is used in flight there.
            (Event::Pressed(CHOOSE), Some(finish)) if R::KIND.unused_buttons.has(Buttons::CALL) => {
                finish.buttons.first()?.1
            }
            (Event::Pressed(action), _) => command_for(action, &R::KIND.bindings(self.stage(paused)))?,
            _ => return None,
        };
        Some(self.obey(command, services, frame))
    }

    fn update(&mut self, services: &mut Services, frame: &mut Frame) {
        self.assists = services.settings.assists();
        services.learned.taken_over = self.assists.buttons_taken_over();
        // A result is left as it is. The next attempt gets the change.
        if self.attempt.phase != Phase::Over
            && let Some(run) = self.run.reloaded(services)
        {
            self.restart(run, services, frame);
        }
        if HeldRetry::update(&mut self.held_retry, frame) {
            self.obey(Command::Retry, services, frame);
        }
        self.update_pause(services, frame);
        let delta = if self.count_in.is_some() { Duration::ZERO } else { frame.game_delta() };
        self.attempt.effects.advance(delta, services.settings.reduced_motion);
        let is_running = self.attempt.phase == Phase::Running;
        self.attempt.fair_play.is_scripted = services.keys_are_scripted;
        self.attempt.fair_play.count_stalls_and_pauses(frame, is_running, self.run.status().has_met_a_wall);
        self.take_steps(services, frame);
        if let Some(file) = &self.file {
            file.write(&mut self.attempt.recording);
        }

        let ship = self.run.status().ship.drawn(self.alpha(frame.clock().alpha()));
        frame.report_ship(ship);
        self.attempt.effects.follow(self.attempt.effects.visuals.glide(ship));
        match &self.count_in {
            Some(count_in) => services.play_music(count_in.music(), frame),
            None => self.run.update(&mut self.attempt, services, frame),
        }
        // A click that has woken the loop may come in a frame with no step, and still has to start the run.
        let is_waiting = self.attempt.is_left_waiting() && !self.was_clicked_to_start;
        if is_waiting || (self.shown_result().is_some() && self.attempt.effects.are_over()) {
            frame.report_still();
        }
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services, drawing: Drawing) {
        let (Drawing { top_line, keymap, .. }, Attempt { effects, fair_play, .. }) = (drawing, &self.attempt);
        let note = &if fair_play.is_practice() {
            ("practice".into(), Color::DIM)
        } else {
            self.run.note(&self.attempt, services)
        };
        let picture = Picture { alpha: self.alpha(drawing.alpha), effects, top_line, note, keymap };
        self.run.draw(canvas, picture, self.attempt.phase, services);
        if let Some(count_in) = &self.count_in {
            count_in.draw(canvas, self.in_sight()[0]);
        } else if self.shown_result().is_some() {
            let color = self.run.status().palette.accent;
            look::draw_card(canvas, CENTRE + DVec2::Y * 4.0, DVec2::new(1080.0, 566.0), color);
            self.run.draw_result(canvas, &self.attempt, services);
        }
        self.focus.draw(canvas, self.widgets(drawing.keymap));
        self.draw_assists(canvas);
    }

    fn uncovered(&mut self, choice: Option<Choice>, services: &mut Services, frame: &mut Frame) {
        let command = match choice {
            None => return,
            Some(Choice::Retry) => Command::Retry,
            Some(Choice::NextCourse) => Command::Next,
            Some(Choice::Course(index)) => Command::GoTo(index),
            Some(Choice::Practise(practice)) => Command::Practise(Some(practice)),
        };
        self.obey(command, services, frame);
    }

    fn close(&mut self, services: &mut Services, frame: &mut Frame) {
        self.run.give_up(&mut self.attempt, services, frame);
        if let Some(file) = self.file.take() {
            file.close(&mut self.attempt.recording, self.run.world());
        }
    }
}
