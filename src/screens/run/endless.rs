//! Endless, as a run.

use super::commands::{AT_REST, Button, Command, IN_FLIGHT, Kind, RunKey, Stage};
use super::kind::{Attempt, Beat, Outcome, Phase, Run, Status};
use super::score_keeper::{ScoreKeeper, announce_given_up};
use crate::audio::{Music, Sound};
use crate::canvas::{Canvas, Color};
use crate::files::records::Contest;
use crate::files::replay::RecordedRun;
use crate::frame::{Action, Control, Frame, Key, PadButton};
use crate::geometry::{CENTRE, Pose};
use crate::screens::{Destination, ReplaySource, Transition};
use crate::services::replays::endless_music;
use crate::services::{Services, streak};
use crate::ui::effects::Effects;
use crate::ui::endless::result::{self, Bests};
use crate::ui::endless::{coach, view};
use crate::ui::flight_keys::CALL_CONTROL;
use crate::ui::look::{Disc, with_commas};
use crate::ui::{Picture, how_to_play, top_bar};
use crate::world::endless::{Endless, Passage, TICK_RATE};
use crate::world::{Buttons, Simulation, WorldEvent, assist};

const NEW_SEED: Control = Control::new(&[Action::new("new-seed", Key::Tab)], "deal a random seed");
const CHOOSE_SEED: Control = Control::new(&[Action::new("choose-seed", Key::N)], "type a seed, or go back to today's");
const WATCH_BEST: Control =
    Control::new(&[Action::new("watch-best", Key::Y).on_pad(PadButton::North)], "watch your best run");

/// The hint to call a wall stops after this many calls.
const CALLS_TO_LEARN: u32 = 3;

pub struct EndlessRun {
    world: Endless,
    /// How each wall went.
    passages: Vec<Passage>,
    /// Where the last wall left the ship.
    set_out_from: Pose,
    score_keeper: ScoreKeeper,
    bests_before: Bests,
}

impl EndlessRun {
    /// Starts a run on the current seed.
    pub fn new(services: &mut Services) -> Self {
        services.last_used.seeds.look_at_calendar();
        let world = Endless::new(services.last_used.seeds.current.clone(), services.library.ship.clone());
        services.records.load(&Contest::of_endless(&world.seed));
        let score_keeper = ScoreKeeper::new(services);
        Self {
            passages: Vec::new(),
            set_out_from: world.ship.pose,
            score_keeper,
            bests_before: Bests::default(),
            world,
        }
    }

    fn bests(&self, services: &Services) -> Bests {
        let is_assisted = services.settings.assists().help_elsewhere();
        let score_of =
            |contest: Contest| services.records.best(&contest.for_runs(is_assisted)).map(|best| best.result.score);
        let [of_seed, overall] = Contest::of_endless(&self.world.seed).map(score_of);
        Bests { of_seed, overall }
    }
}

impl Run for EndlessRun {
    const KIND: Kind = Kind {
        title: "Endless",
        how_to_play: how_to_play::ENDLESS,
        list: "Songs",
        guards_retry: true,
        file_word: "rush",
        replay_source: ReplaySource::Scored,
        own_keys: &[
            RunKey(CALL_CONTROL.held(), IN_FLIGHT, &[Stage::Running]),
            RunKey(NEW_SEED.hinted("random seed").does(&[Command::Next]), AT_REST, &[Stage::Start]),
            RunKey(CHOOSE_SEED.hinted("type a seed").does(&[Command::ChooseSeed]), AT_REST, &[Stage::Start]),
            RunKey(WATCH_BEST.hinted("watch your best").does(&[Command::WatchBest]), AT_REST, &[Stage::Start]),
        ],
        unused_buttons: Buttons::NONE,
        uses_key_timestamps: false,
        can_fail: false,
    };

    fn world(&mut self) -> &mut dyn Simulation {
        &mut self.world
    }

    fn status(&self) -> Status<'_> {
        let beat =
            Beat { number: self.world.beat(1.0), per_second: self.world.wall.stage().seconds_per_beat().recip() };
        let usual = Status::new(&self.world.ship, TICK_RATE, view::palette(&self.world), beat);
        Status { has_met_a_wall: !self.passages.is_empty(), ..usual }
    }

    fn in_sight(&self) -> Vec<Disc> {
        let holes = self.world.wall.holes().map(|(_, hole)| self.world.hole_on_arrival(hole));
        [self.world.ship.pose].into_iter().chain(holes).map(|pose| Disc::around(&self.world.shape, pose)).collect()
    }

    fn twists(&mut self, _: &Services) -> Buttons {
        assist::twists_in_endless(&self.world)
    }

    /// Every run of Endless ends in a crash, so only an early one is a failure.
    fn has_gone_badly(&self, _: &Services) -> Option<bool> {
        const A_FAIR_RUN: u32 = 20;
        self.world.is_over().then_some(self.world.wall.number < A_FAIR_RUN)
    }

    fn obey(&mut self, command: Command, services: &mut Services, frame: &mut Frame) -> Outcome<Self> {
        match command {
            Command::ShowList => return Outcome::Go(Transition::LeaveFor(Destination::Tracks)),
            Command::WatchBest => {
                let contests = Contest::of_endless(&self.world.seed);
                let Some(best) = contests.iter().find_map(|contest| services.records.best_or_assisted(contest)) else {
                    frame.notify("You have no best run yet");
                    return Outcome::Go(Transition::Stay);
                };
                return Outcome::Go(Transition::Open(Destination::Viewer(best.replay.clone(), ReplaySource::Scored)));
            }
            Command::Next => services.last_used.seeds.deal(),
            _ => {}
        }
        Outcome::Retry(Self::new(services))
    }

    fn after_step(&mut self, events: &[WorldEvent], _: &mut Effects, services: &mut Services) {
        for event in events {
            if let WorldEvent::MetWall { passage, .. } = *event {
                coach::learn_from(passage, self.set_out_from, &self.world, &mut services.learned);
                services.learned.walls_called += u32::from(passage.beats_saved > 0);
                self.set_out_from = passage.hole;
                self.passages.push(passage);
            }
        }
    }

    fn update(&mut self, attempt: &mut Attempt, services: &mut Services, frame: &Frame) {
        self.score_keeper.update(self.world.score, self.bests(services).to_beat(), attempt, services);
        match attempt.phase {
            Phase::AtStart if !attempt.is_left_waiting() => {
                let beat = attempt.effects.time().as_secs_f64() * 2.0;
                services.play_music(Music::groove(0, beat, 2.0), frame);
            }
            Phase::Running => services.play_music(endless_music(&self.world, frame.clock().alpha()), frame),
            Phase::AtStart | Phase::Over => {}
        }
    }

    /// Midnight may come while it waits for the first key.
    fn reloaded(&self, services: &mut Services) -> Option<Self> {
        if self.world.steps > 0 {
            return None;
        }
        services.last_used.seeds.look_at_calendar();
        (services.last_used.seeds.current != self.world.seed).then(|| Self::new(services))
    }

    fn finish(&mut self, counts: Option<&RecordedRun>, effects: &mut Effects, services: &mut Services) -> Vec<Button> {
        self.bests_before = self.bests(services);
        if counts.is_some() && services.last_used.seeds.today.as_ref() == Some(&self.world.seed) {
            streak::add_day(&mut services.settings, &self.world.seed, &services.jobs);
        }
        if self.score_keeper.submit(counts, services).record {
            effects.celebrate(CENTRE, Color::AMBER, Sound::Fanfare(7), &mut services.speaker);
        }
        vec![
            ("Again", Command::Retry),
            ("Seed", Command::ChooseSeed),
            ("Watch", Command::Watch),
            ("Watch best", Command::WatchBest),
            ("Save replay", Command::SaveReplay),
            ("Save clip", Command::SaveClip),
            ("Home", Command::Home),
        ]
    }

    /// The run counts with the score that it has.
    fn give_up(&mut self, attempt: &mut Attempt, services: &mut Services, frame: &mut Frame) {
        let best = self.bests(services).of_seed;
        let score = self.score_keeper.give_up(&self.world, self.world.result_so_far(), attempt, services);
        announce_given_up(score, best, "seed", frame);
    }

    fn note(&self, attempt: &Attempt, services: &Services) -> (String, Color) {
        match self.bests(services).to_beat() {
            Some(best) if self.world.score > best => top_bar::lead(self.world.score, best),
            Some(best) => (format!("best {}", with_commas(best)), Color::DIM),
            None if attempt.fair_play.is_assisted => ("assisted".into(), Color::DIM),
            None => (String::new(), Color::DIM),
        }
    }

    fn draw(&self, canvas: &mut Canvas, picture: Picture, phase: Phase, services: &Services) {
        let offers_call = self.world.wall.number >= 2 && services.learned.walls_called < CALLS_TO_LEARN;
        view::draw(canvas, &self.world, picture, |canvas| {
            coach::draw(canvas, &self.world, self.set_out_from, &services.learned, offers_call, picture.keymap)
        });
        if phase == Phase::AtStart {
            coach::draw_welcome(canvas, &services.last_used.seeds.describe());
        }
    }

    fn start_prompt_y_range(&self) -> std::ops::Range<f64> {
        coach::SEED_HEIGHT - 16.0..coach::SEED_HEIGHT + 16.0
    }

    fn draw_result(&self, canvas: &mut Canvas, attempt: &Attempt, services: &Services) {
        let seed = services.last_used.seeds.describe();
        result::draw(canvas, &self.world, &self.passages, &seed, self.bests_before, attempt.fair_play.why_no_record());
    }
}
