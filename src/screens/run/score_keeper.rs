//! Looks after the score of a track or of Endless, which counts however the run ends.

use super::kind::{Attempt, Phase};
use crate::audio::Sound;
use crate::canvas::Color;
use crate::files::replay::RecordedRun;
use crate::frame::Frame;
use crate::geometry::CENTRE;
use crate::services::Services;
use crate::services::progress::Earned;
use crate::services::records::UnfinishedRun;
use crate::ui::look::with_commas;
use crate::world::{RunResult, Simulation};
use glam::DVec2;

pub struct ScoreKeeper {
    /// Kept for as long as the run could still count, so that even a kill loses no score.
    unfinished: Option<UnfinishedRun>,
    has_passed_best: bool,
}

impl ScoreKeeper {
    pub fn new(services: &Services) -> Self {
        Self { unfinished: Some(services.records.new_unfinished_run()), has_passed_best: false }
    }

    /// Runs once a frame. It celebrates the moment at which `score` passes `best`.
    pub fn update(&mut self, score: u64, best: Option<u64>, attempt: &mut Attempt, services: &mut Services) {
        if attempt.fair_play.why_no_record().is_some() {
            self.submit(None, services);
        }
        let Some(unfinished) = self.unfinished.as_mut().filter(|_| score > 0) else { return };
        unfinished.catch_up(attempt.recording.text_so_far());

        if attempt.phase == Phase::Running && !self.has_passed_best && best.is_some_and(|best| score > best) {
            self.has_passed_best = true;
            // The fireworks start at the score, which is out of the ship's way.
            let under_score = DVec2::new(2.0 * CENTRE.x - 130.0, 100.0);
            attempt.effects.celebrate(under_score, Color::AMBER, Sound::Sparkle, &mut services.speaker);
            attempt.effects.visuals.add_words("NEW BEST!".into(), under_score, Color::AMBER);
        }
    }

    /// Hands the run to the records if it `counts`, and otherwise leaves no trace of it.
    pub fn submit(&mut self, counts: Option<&RecordedRun>, services: &mut Services) -> Earned {
        let unfinished = self.unfinished.take();
        let Some(run) = counts else {
            unfinished.into_iter().for_each(UnfinishedRun::discard);
            return Earned::default();
        };
        services.progress().add_scored_run(run, unfinished)
    }

    /// Counts a run that is given up, with the `result` that it has so far. Returns the score, if the run counts.
    pub fn give_up(
        &mut self,
        world: &dyn Simulation,
        result: RunResult,
        attempt: &mut Attempt,
        services: &mut Services,
    ) -> Option<u64> {
        let score = Some(result.score).filter(|&score| score > 0 && self.unfinished.is_some())?;
        let run = attempt.recording.give_up(world, result);
        self.submit(run.as_ref(), services);
        Some(score)
    }
}

/// Tells the player that a run which was given up is their `best` of something all the same.
pub fn announce_given_up(score: Option<u64>, best: Option<u64>, of_what: &str, frame: &mut Frame) {
    if let Some(score) = score.filter(|_| score > best) {
        frame.notify(format!("Your {} points count, as your best on that {of_what}", with_commas(score)));
    }
}
