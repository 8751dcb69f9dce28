//! Endless, as a run.

use super::commands::{self, Command, HOME, SAVE_CLIP, SAVE_REPLAY};
use super::kind::{Attempt, Beat, Outcome, Phase, Run};
use super::score_keeper::{ScoreKeeper, announce_given_up};
use crate::audio::{Music, Sound};
use crate::canvas::{Canvas, Color};
use crate::files::records::Contest;
use crate::files::replay::RecordedRun;
use crate::frame::{Action, Binding, Control, Drawing, Frame, Key, PadButton};
use crate::geometry::{CENTRE, Pose};
use crate::screens::{Choice, Destination, ReplaySource, Transition};
use crate::services::Services;
use crate::services::replays::endless_music;
use crate::time::Rate;
use crate::ui::effects::Effects;
use crate::ui::look::{Disc, with_commas};
use crate::ui::menu::{self, Button, button};
use crate::ui::rush::result::{self, Bests};
use crate::ui::rush::{coach, view};
use crate::ui::screen_keys::{RETRY, RETRY_CONTROL, RETRY_TOO_CONTROL};
use crate::ui::{Palette, Picture, flight_keys, top_bar};
use crate::world::rush::{Passage, Rush, TICK_RATE};
use crate::world::{Buttons, Ship, WorldEvent, assist};

const NEW_SEED: Action = Action::new("new-seed", Key::Tab);
const CHOOSE_SEED: Action = Action::new("choose-seed", Key::N);
const WATCH_BEST: Action = Action::new("watch-best", Key::Y).on_pad(PadButton::North);

const NEW_SEED_CONTROL: Control = Control::new(&[NEW_SEED], "deal a random seed");
const CHOOSE_SEED_CONTROL: Control = Control::new(&[CHOOSE_SEED], "type a seed, or go back to today's");
const WATCH_BEST_CONTROL: Control = Control::new(&[WATCH_BEST], "watch your best run");
pub const START_CONTROLS: &[Control] = &[
    flight_keys::STEER,
    flight_keys::ROTATE.unhinted(),
    flight_keys::SCALE.unhinted(),
    flight_keys::SKEW.unhinted(),
    flight_keys::FINE_WORK,
    flight_keys::CALL_CONTROL.unhinted(),
    NEW_SEED_CONTROL.hinted("random seed"),
    CHOOSE_SEED_CONTROL.hinted("type a seed"),
    WATCH_BEST_CONTROL.hinted("watch your best"),
];
pub const RUNNING_CONTROLS: &[Control] = &[
    flight_keys::STEER,
    flight_keys::ROTATE,
    flight_keys::SCALE,
    flight_keys::SKEW,
    flight_keys::FINE_WORK,
    flight_keys::CALL_CONTROL,
    RETRY_CONTROL,
    RETRY_TOO_CONTROL,
    NEW_SEED_CONTROL,
];
pub const RESULT_CONTROLS: &[Control] = &[
    menu::MOVE_CONTROL,
    menu::CHOOSE_CONTROL,
    RETRY_CONTROL,
    RETRY_TOO_CONTROL,
    NEW_SEED_CONTROL,
    CHOOSE_SEED_CONTROL,
    WATCH_BEST_CONTROL,
    commands::WATCH_CONTROL,
    commands::SAVE_REPLAY_CONTROL,
    commands::SAVE_CLIP_CONTROL,
    commands::HOME_CONTROL,
];

pub fn pause_controls() -> Vec<Control> {
    commands::pause_controls(&[flight_keys::CALL_CONTROL.unhinted(), NEW_SEED_CONTROL, CHOOSE_SEED_CONTROL])
}

/// The hint to call a wall stops after this many calls.
const CALLS_TO_LEARN: u32 = 3;

#[derive(Clone, Copy)]
pub enum RushCommand {
    NewSeed,
    ChooseSeed,
    WatchBest,
}

pub struct RushRun {
    rush: Rush,
    /// How each wall went.
    passages: Vec<Passage>,
    /// Where the last wall left the ship.
    set_out_from: Pose,
    score_keeper: ScoreKeeper,
    bests_before: Bests,
}

impl RushRun {
    /// On the current seed.
    pub fn new(services: &mut Services) -> Self {
        services.last_used.seeds.look_at_calendar();
        let rush = Rush::new(services.last_used.seeds.current.clone(), services.library.ship.clone());
        services.records.load(&Contest::of_rush(&rush.seed));
        let score_keeper = ScoreKeeper::new(services);
        Self { passages: Vec::new(), set_out_from: rush.ship.pose, score_keeper, bests_before: Bests::default(), rush }
    }

    fn bests(&self, services: &Services) -> Bests {
        let is_assisted = services.settings.assists.help_elsewhere();
        let score_of =
            |contest: Contest| services.records.best(&contest.for_runs(is_assisted)).map(|best| best.result.score);
        let [of_seed, overall] = Contest::of_rush(&self.rush.seed).map(score_of);
        Bests { of_seed, overall }
    }
}

impl Run for RushRun {
    type World = Rush;
    type Command = RushCommand;

    const NAME: &str = "rush";
    const REPLAY_SOURCE: ReplaySource = ReplaySource::Rush;
    const BINDINGS: &[Binding<Command<RushCommand>>] = &[
        NEW_SEED_CONTROL.does(&[Command::Own(RushCommand::NewSeed)]),
        CHOOSE_SEED_CONTROL.does(&[Command::Own(RushCommand::ChooseSeed)]),
        WATCH_BEST_CONTROL.does(&[Command::Own(RushCommand::WatchBest)]),
    ];
    const NEEDS_A_PAUSE: &[Action] = &[NEW_SEED];
    const UNUSED_BUTTONS: Buttons = Buttons::NONE;

    fn world(&self) -> &Rush {
        &self.rush
    }

    fn world_mut(&mut self) -> &mut Rush {
        &mut self.rush
    }

    fn ship(&self) -> &Ship {
        &self.rush.ship
    }

    fn tick_rate(&self) -> Rate {
        TICK_RATE
    }

    fn palette(&self) -> Palette {
        view::palette(&self.rush)
    }

    fn controls(&self, phase: Phase, paused: bool) -> Vec<Control> {
        match phase {
            Phase::AtStart => START_CONTROLS.into(),
            Phase::Running if paused => pause_controls(),
            Phase::Running => RUNNING_CONTROLS.into(),
            Phase::Over => RESULT_CONTROLS.into(),
        }
    }

    fn beat(&self) -> Beat {
        Beat { number: self.rush.beat(1.0), per_second: self.rush.wall.stage().seconds_per_beat().recip() }
    }

    fn in_sight(&self) -> Vec<Disc> {
        let holes = self.rush.wall.holes().map(|(_, hole)| self.rush.hole_on_arrival(hole));
        [self.rush.ship.pose].into_iter().chain(holes).map(|pose| Disc::around(&self.rush.shape, pose)).collect()
    }

    fn has_met_a_wall(&self) -> bool {
        !self.passages.is_empty()
    }

    fn twists(&mut self, _: &Services) -> Buttons {
        assist::twists_in_endless(&self.rush)
    }

    /// Every run of Endless ends in a crash, so only an early one is a failure.
    fn has_gone_badly(&self, _: &Services) -> Option<bool> {
        const A_FAIR_RUN: u32 = 20;
        self.rush.is_over().then_some(self.rush.wall.number < A_FAIR_RUN)
    }

    /// The arrows that flew to the door must not start the run.
    fn ignores_held_keys(&self) -> bool {
        true
    }

    fn again(&self, services: &mut Services) -> Self {
        Self::new(services)
    }

    fn obey(&mut self, command: RushCommand, services: &mut Services, frame: &mut Frame) -> Outcome<Self> {
        match command {
            RushCommand::NewSeed => {
                services.last_used.seeds.deal();
                Outcome::Retry(Self::new(services))
            }
            RushCommand::ChooseSeed => Outcome::Go(Transition::Open(Destination::Seed)),
            RushCommand::WatchBest => {
                let contests = Contest::of_rush(&self.rush.seed);
                let Some(best) = contests.iter().find_map(|contest| services.records.best_or_assisted(contest)) else {
                    frame.notify("You have no best run yet");
                    return Outcome::Go(Transition::Stay);
                };
                Outcome::Go(Transition::Open(Destination::Viewer(best.replay.clone(), ReplaySource::Rush)))
            }
        }
    }

    fn command_for_choice(choice: Choice) -> Option<Command<RushCommand>> {
        matches!(choice, Choice::Retry).then_some(Command::Retry)
    }

    fn after_step(&mut self, events: &[WorldEvent], _: &mut Effects, services: &mut Services) {
        for event in events {
            if let WorldEvent::MetWall { passage, .. } = *event {
                coach::learn_from(passage, self.set_out_from, &self.rush, &mut services.learned);
                services.learned.walls_called += u32::from(passage.beats_saved > 0);
                self.set_out_from = passage.hole;
                self.passages.push(passage);
            }
        }
    }

    fn update(&mut self, attempt: &mut Attempt, services: &mut Services, frame: &Frame) {
        self.score_keeper.update(self.rush.score, self.bests(services).to_beat(), attempt, services);
        match attempt.phase {
            Phase::AtStart if !attempt.is_left_waiting() => {
                let beat = attempt.effects.time().as_secs_f64() * 2.0;
                services.play_music(Music::groove(0, beat, 2.0), frame);
            }
            Phase::Running => services.play_music(endless_music(&self.rush, frame.clock().alpha()), frame),
            Phase::AtStart | Phase::Over => {}
        }
    }

    /// Midnight may come while it waits for the first key.
    fn reloaded(&self, services: &mut Services) -> Option<Self> {
        if self.rush.steps > 0 {
            return None;
        }
        services.last_used.seeds.look_at_calendar();
        (services.last_used.seeds.current != self.rush.seed).then(|| Self::new(services))
    }

    fn finish(
        &mut self,
        counts: Option<&RecordedRun>,
        effects: &mut Effects,
        services: &mut Services,
    ) -> Vec<Button<Command<RushCommand>>> {
        self.bests_before = self.bests(services);
        if self.score_keeper.submit(counts, services).record {
            effects.celebrate(CENTRE, Color::AMBER, Sound::Fanfare(7), &mut services.speaker);
        }
        vec![
            button("Again", Command::Retry, RETRY),
            button("Seed", Command::Own(RushCommand::ChooseSeed), CHOOSE_SEED),
            button("Watch", Command::Watch, commands::WATCH_RUN),
            button("Watch best", Command::Own(RushCommand::WatchBest), WATCH_BEST),
            button("Save replay", Command::SaveReplay, SAVE_REPLAY),
            button("Save clip", Command::SaveClip, SAVE_CLIP),
            button("Home", Command::Home, HOME),
        ]
    }

    /// The run counts with the score that it has.
    fn give_up(&mut self, attempt: &mut Attempt, services: &mut Services, frame: &mut Frame) {
        let best = self.bests(services).of_seed;
        let score = self.score_keeper.give_up(&self.rush, self.rush.result_so_far(), attempt, services);
        announce_given_up(score, best, "seed", frame);
    }

    fn draw(&self, canvas: &mut Canvas, attempt: &Attempt, services: &Services, drawing: Drawing) {
        let note = match self.bests(services).to_beat() {
            _ if attempt.fair_play.is_practice() => ("practice".into(), Color::DIM),
            Some(best) if self.rush.score > best => top_bar::lead(self.rush.score, best),
            Some(best) => (format!("best {}", with_commas(best)), Color::DIM),
            None if attempt.fair_play.is_assisted => ("assisted".into(), Color::DIM),
            None => (String::new(), Color::DIM),
        };
        let picture = Picture { alpha: drawing.alpha, effects: &attempt.effects, top_line: drawing.top_line };
        let offers_call = self.rush.wall.number >= 2 && services.learned.walls_called < CALLS_TO_LEARN;
        view::draw(canvas, &self.rush, picture, &note, |canvas| {
            coach::draw(canvas, &self.rush, self.set_out_from, &services.learned, offers_call, drawing.keymap)
        });
        if attempt.phase == Phase::AtStart {
            coach::draw_welcome(canvas, &services.last_used.seeds.describe());
        }
    }

    fn heights_of_welcome(&self) -> std::ops::Range<f64> {
        coach::SEED_HEIGHT - 16.0..coach::SEED_HEIGHT + 16.0
    }

    fn draw_result(&self, canvas: &mut Canvas, attempt: &Attempt, services: &Services) {
        let seed = services.last_used.seeds.describe();
        result::draw(canvas, &self.rush, &self.passages, &seed, self.bests_before, attempt.fair_play.why_no_record());
    }
}
