//! Rush.

#[cfg(test)]
mod tests;

use super::run_menus::{self, HOME, PauseMenu, RETRY, SAVE_CLIP, SAVE_RUN};
use super::run_phase::Phase;
use super::viewer::{self, Viewer};
use super::{RUSH, Shared};
use crate::audio::Music;
use crate::canvas::{Canvas, Color};
use crate::files::records::Contest;
use crate::files::replay::{Recorded, ReplayFile};
use crate::frame::{Action, Control, Drawing, Frame, Input, Key, Needs, PadButton, Pointer, Request, Screen, Shown};
use crate::geometry::{CENTRE, Pose};
use crate::services::fair_play::{FairPlay, waiting_for_a_pause};
use crate::ui::effects::Effects;
use crate::ui::flight_keys::{self, FlightKeys};
use crate::ui::look::{self, with_commas};
use crate::ui::menu::{self, Menu, button};
use crate::ui::rush::result::Bests;
use crate::ui::rush::{coach, result, view};
use crate::world::rush::{Rush, TICK_RATE};
use crate::world::{FinishedRun, WorldEvent};
use anyhow::Result;
use std::rc::Rc;
use std::time::Duration;

const NEW_SEED: Action = Action::new("new-seed", Key::Tab);
const WATCH_BEST: Action = Action::new("watch-best", Key::Y).on_pad(PadButton::North);

const NEW_SEED_CONTROL: Control = Control::new(&[NEW_SEED], "deal a random seed");
const WATCH_BEST_CONTROL: Control = Control::new(&[WATCH_BEST], "watch your best run");
pub const START_CONTROLS: &[Control] = &[
    flight_keys::STEER,
    flight_keys::ROTATE.unhinted(),
    flight_keys::SCALE.unhinted(),
    flight_keys::SKEW.unhinted(),
    flight_keys::FINE_WORK,
    flight_keys::CALL_CONTROL.unhinted(),
    NEW_SEED_CONTROL.hinted("random seed"),
    WATCH_BEST_CONTROL.hinted("watch your best"),
];
pub const RUNNING_CONTROLS: &[Control] = &[
    flight_keys::STEER,
    flight_keys::ROTATE,
    flight_keys::SCALE,
    flight_keys::SKEW,
    flight_keys::FINE_WORK,
    flight_keys::CALL_CONTROL,
    run_menus::RETRY_CONTROL,
    run_menus::RETRY_TOO_CONTROL,
    NEW_SEED_CONTROL,
];
pub const PAUSE_CONTROLS: &[Control] = &run_menus::pause_controls(NEW_SEED_CONTROL);
pub const RESULT_CONTROLS: &[Control] = &[
    menu::MOVE_CONTROL,
    menu::CHOOSE_CONTROL,
    run_menus::RETRY_CONTROL,
    run_menus::RETRY_TOO_CONTROL,
    NEW_SEED_CONTROL,
    WATCH_BEST_CONTROL,
    viewer::WATCH_CONTROL,
    run_menus::SAVE_CONTROL,
    run_menus::CLIP_CONTROL,
    run_menus::HOME_CONTROL,
];
pub const WATCHING_CONTROLS: &[Control] =
    &[viewer::SEEK, viewer::BACK_TO_RESULT, run_menus::RETRY_CONTROL, run_menus::RETRY_TOO_CONTROL];
const WAITING_FOR_A_PAUSE: &[Action] = &waiting_for_a_pause(NEW_SEED);

/// The hint to call a wall stops after this many calls.
const CALLS_TO_LEARN: u32 = 3;

pub struct RushScreen {
    shared: Rc<Shared>,
    rush: Recorded<Rush>,
    phase: Phase<Bests>,
    flight_keys: FlightKeys,
    fair_play: FairPlay,
    effects: Effects,
    pause_menu: PauseMenu,
    /// Where the last wall left the ship.
    set_out_from: Pose,
}

fn new_world(shared: &Shared) -> Rush {
    Rush::new(shared.seeds.borrow().current.clone(), shared.racing_shape.clone())
}

impl RushScreen {
    pub fn new(shared: Rc<Shared>, file: Option<ReplayFile>) -> Self {
        let rush = Recorded::run(new_world(&shared), file);
        shared.records.refresh(&Contest::RushSeed(rush.seed.clone()));
        shared.records.refresh(&Contest::RushOverall);
        Self {
            phase: Phase::AtStart,
            // The arrows that flew to the door must not start the run.
            flight_keys: FlightKeys::ignoring_held_keys(),
            fair_play: FairPlay::default(),
            effects: Effects::default(),
            pause_menu: PauseMenu::beside(CENTRE),
            set_out_from: rush.ship.pose,
            rush,
            shared,
        }
    }

    fn restart(&mut self, frame: &mut Frame) -> Request {
        let file = frame.required(self.rush.hand_on_file()).flatten();
        *self = Self::new(self.shared.clone(), file);
        Request::Restart
    }

    fn contests(&self) -> [Contest; 2] {
        [Contest::RushSeed(self.rush.seed.clone()), Contest::RushOverall]
    }

    fn bests(&self) -> Bests {
        let [of_seed, overall] =
            self.contests().map(|contest| self.shared.records.best(&contest).map(|best| best.result.score));
        Bests { of_seed, overall }
    }

    fn end(&mut self) -> Phase<Bests> {
        let (bests, recorded) = (self.bests(), self.rush.finish());
        if let (Some(run), None) = (&recorded, self.fair_play.practice) {
            self.contests().iter().for_each(|contest| self.shared.records.submit(contest, run));
            if bests.of_seed.or(bests.overall).is_some_and(|best| self.rush.score > best) {
                self.effects.celebrate(CENTRE, Color::AMBER, 7, &mut self.shared.speaker.borrow_mut());
            }
        }
        let buttons = vec![
            button(RETRY, "Again"),
            button(NEW_SEED, "New seed"),
            button(viewer::WATCH, "Watch"),
            button(WATCH_BEST, "Watch best"),
            button(SAVE_RUN, "Save replay"),
            button(SAVE_CLIP, "Save clip"),
            button(HOME, "Home"),
        ];
        let menu = Menu::row(buttons, result::MENU_CENTRE, result::MENU_WIDTH);
        Phase::over(bests, recorded, menu, &self.effects)
    }

    fn watch(&self, run: &FinishedRun) -> Request {
        Request::Open(Box::new(Viewer::over_result(self.shared.clone(), run.replay.clone(), WATCHING_CONTROLS)))
    }

    fn carry_out(&mut self, action: Action, frame: &mut Frame) -> Request {
        match (action, self.phase.recorded()) {
            (RETRY | flight_keys::RESET, _) => self.restart(frame),
            (NEW_SEED, _) => {
                self.shared.seeds.borrow_mut().deal();
                self.restart(frame)
            }
            (viewer::WATCH, Some(recorded)) => self.watch(&recorded.run),
            (SAVE_RUN | SAVE_CLIP, Some(recorded)) => run_menus::save(action, &self.shared, recorded, "rush"),
            (WATCH_BEST, _) => match self.contests().iter().find_map(|contest| self.shared.records.best(contest)) {
                Some(best) => self.watch(&best),
                None => {
                    frame.notify("You have no best run yet");
                    Request::Stay
                }
            },
            _ => run_menus::carry_out(action, &self.shared),
        }
    }

    fn learn_from(&mut self, events: &[WorldEvent]) {
        for event in events {
            if let WorldEvent::MetWall { passage, .. } = *event {
                coach::learn_from(passage, self.set_out_from, &self.rush, &self.shared.learned);
                self.shared.walls_called.update(|calls| calls + u32::from(passage.beats_saved > 0));
                self.set_out_from = passage.hole;
                if passage.grade.is_none() {
                    self.flight_keys.ignore_held_keys();
                }
            }
        }
    }
}

/// The music of a run, at the moment that is drawn.
pub fn music(rush: &Rush, alpha: f64) -> Music {
    let stage = rush.wall.stage();
    Music { beat: rush.beat(alpha), beats_per_second: stage.seconds_per_beat().recip(), layers: stage.0 + 1 }
}

impl Screen for RushScreen {
    fn controls(&self, paused: bool) -> &[Control] {
        match self.phase {
            Phase::AtStart => START_CONTROLS,
            Phase::Running if paused => PAUSE_CONTROLS,
            Phase::Running => RUNNING_CONTROLS,
            Phase::Over(_) => RESULT_CONTROLS,
        }
    }

    fn needs(&self) -> Needs {
        self.phase.needs(RUSH, TICK_RATE, WAITING_FOR_A_PAUSE, &self.effects)
    }

    fn press(&mut self, action: Action, frame: &mut Frame) -> Request {
        let menu = self.phase.menu(&mut self.pause_menu, &self.effects, frame);
        let action = menu.map_or(Some(action), |menu| menu.press(action, &self.shared.speaker));
        action.map_or(Request::Stay, |action| self.carry_out(action, frame))
    }

    fn point(&mut self, pointer: Pointer, frame: &mut Frame) -> Option<Request> {
        let action = self.phase.menu(&mut self.pause_menu, &self.effects, frame)?.point(pointer)?;
        Some(self.carry_out(action, frame))
    }

    fn frame_start(&mut self, frame: &mut Frame) {
        self.fair_play.frame_start(frame, self.phase.is_running());
        self.effects.advance(frame.game_delta(), self.shared.settings.borrow().reduced_motion);
    }

    fn step(&mut self, input: &Input, dt: Duration) {
        let mut events = Vec::new();
        if self.rush.step(self.flight_keys.buttons_with_call(input), dt, &mut events) {
            self.fair_play.step();
            if let (Some(recording), Some(_)) = (&mut self.rush.recording, self.fair_play.practice) {
                recording.mark_as_practice();
            }
            self.effects.add(&events, &mut self.shared.speaker.borrow_mut());
            self.learn_from(&events);
            self.phase = if self.rush.is_over() { self.end() } else { Phase::Running };
        }
    }

    fn draw(&self, canvas: &mut Canvas, drawing: Drawing) {
        let (rush, palette, seed) = (&*self.rush, view::palette(&self.rush), self.shared.seeds.borrow().describe());
        view::draw_scenery(canvas, rush, drawing.alpha, &self.effects);
        if !rush.is_over() {
            let offers_call = rush.wall.number >= 2 && self.shared.walls_called.get() < CALLS_TO_LEARN;
            coach::draw(canvas, rush, self.set_out_from, &self.shared.learned, offers_call, drawing.keymap);
        }
        view::draw_ship(canvas, rush, drawing.alpha, &self.effects);

        canvas.fix_to_screen();
        look::draw_hint_band(canvas);
        let bests = self.bests();
        let note = match (self.fair_play.practice, bests.of_seed.or(bests.overall)) {
            (Some(_), _) => "practice".into(),
            (None, best) => best.map(|best| format!("best {}", with_commas(best))).unwrap_or_default(),
        };
        view::draw_top_line(canvas, rush, &note, drawing.top_line);
        match &self.phase {
            Phase::AtStart => coach::draw_welcome(canvas, &seed),
            Phase::Running if drawing.shows_pause_menu => {
                self.pause_menu.draw(canvas, palette, drawing, PAUSE_CONTROLS)
            }
            Phase::Over(ending) if ending.shows_result(&self.effects) => {
                result::draw(canvas, rush, &seed, ending.before, self.fair_play.practice, palette.accent);
                ending.menu.draw(canvas, palette.accent, drawing.keymap, RESULT_CONTROLS);
            }
            Phase::Running | Phase::Over(_) => {}
        }
    }

    fn frame_end(&mut self, frame: &mut Frame) -> Request {
        let alpha = frame.clock().alpha();
        self.fair_play.frame_end(frame, self.phase.is_running());
        self.effects.follow(self.rush.ship.drawn(alpha).position);
        if !frame.clock().is_paused() {
            self.pause_menu = PauseMenu::beside(self.rush.ship.pose.position);
        }
        match self.phase {
            Phase::AtStart if self.phase.is_still(&self.effects) => {}
            Phase::AtStart => {
                let beat = self.effects.time().as_secs_f64() * 2.0;
                self.shared.play_music(frame, Music { beat, beats_per_second: 2.0, layers: 0 });
            }
            Phase::Running => self.shared.play_music(frame, music(&self.rush, alpha)),
            Phase::Over(_) => {}
        }
        frame.require(self.rush.flush());
        Request::Stay
    }

    fn shown(&self, alpha: f64) -> Shown {
        Shown { ship: Some(self.rush.ship.drawn(alpha)), own_time: None }
    }

    fn close(&mut self) -> Result<()> {
        self.rush.close()
    }
}
