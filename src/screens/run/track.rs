//! A track, as a run.

use super::commands::{AT_REST, Button, Command, Kind, RunKey, Stage};
use super::kind::{Attempt, Beat, Outcome, Phase, Run, Status};
use super::score_keeper::{ScoreKeeper, announce_given_up};
use crate::FIELD;
use crate::audio::Sound;
use crate::canvas::{Canvas, Color};
use crate::files::replay::RecordedRun;
use crate::files::track::BUILT_IN;
use crate::frame::{Action, Control, Frame, Key, PadButton};
use crate::geometry::CENTRE;
use crate::screens::{Destination, Ending, Practice, PracticeOffer, ReplaySource, Transition};
use crate::services::Services;
use crate::services::tracks::{Standing, TrackEntry};
use crate::ui::effects::Effects;
use crate::ui::look::Disc;
use crate::ui::track::lane;
use crate::ui::track::result::{self, TrackResult};
use crate::ui::track::view::TrackView;
use crate::ui::{Picture, how_to_play, top_bar};
use crate::world::endless::TICK_RATE;
use crate::world::track::{Dance, FULL_CHARGE, Scorecard};
use crate::world::{Buttons, Simulation, WorldEvent, assist};
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use glam::DVec2;

const NEXT_TRACK: Control = Control::new(&[Action::new("next-track", Key::Tab)], "next song");
const PRACTISE: Control = Control::new(&[Action::new("practise", Key::U).on_pad(PadButton::North)], "practise a part");
const TRACKS: Control = Control::new(&[Action::new("tracks", Key::Space)], "all songs");

/// The song's last chord rings for this long after a track is cleared.
const LAST_CHORD: Duration = Duration::from_secs(3);

pub struct TrackRun {
    dance: Dance,
    view: TrackView,
    /// The track's index in the library.
    index: usize,
    practice: Option<Practice>,
    /// During practice, this is the last whole run, which shows where the misses were.
    card_in_earnest: Option<Scorecard>,
    milliseconds_late: Vec<f64>,
    score_keeper: ScoreKeeper,
    /// The records, as they were before this run was counted.
    standing: Standing,
    /// When the track was cleared, by the clock of the attempt's effects.
    cleared_at: Option<Duration>,
}

impl TrackRun {
    /// Starts a run on the track that was last used.
    pub fn new(services: &mut Services) -> Self {
        services.load_track_records();
        Self::on(services.library.tracks.last_used.unwrap_or(0), None, services)
    }

    fn on(index: usize, practice: Option<Practice>, services: &mut Services) -> Self {
        let entry = services.library.tracks[index].clone();
        services.library.tracks.last_used = Some(index);
        let chart = entry.chart(services.last_used.difficulty).track.clone();
        // An edit to its file may have taken the part away.
        let practice = practice.filter(|practice| practice.part < entry.track().parts.len());
        Self {
            dance: Dance::new(chart.clone(), practice.map(|practice| practice.part)),
            standing: Self::standing_now(&entry, services),
            view: TrackView::new(entry, &chart),
            index,
            practice,
            card_in_earnest: None,
            milliseconds_late: Vec::new(),
            score_keeper: ScoreKeeper::new(services),
            cleared_at: None,
        }
    }

    /// The records that this run competes with, which depend on whether any assist is on.
    fn standing_now(entry: &TrackEntry, services: &Services) -> Standing {
        entry
            .chart(services.last_used.difficulty)
            .standing_among(&services.records, services.settings.assists().help_on_a_track())
    }

    /// The attempt starts at once. If the track's file turns out to have changed, it starts again on that.
    fn rereading(&self, index: usize, practice: Option<Practice>, services: &mut Services) -> Self {
        let run = Self::on(index, practice, services);
        services.library.tracks.reread(index);
        Self { card_in_earnest: practice.and(self.card_to_practise_from()), ..run }
    }

    fn card_to_practise_from(&self) -> Option<Scorecard> {
        match self.practice {
            Some(_) => self.card_in_earnest.clone(),
            None if self.dance.card.grades.is_empty() => self.standing.by_score.clone(),
            None => Some(self.dance.card.clone()),
        }
    }

    /// The next track in the list. After the last built-in one comes whichever is left to clear or to improve.
    fn next_index(&self, services: &Services) -> usize {
        let goal = services.goals().next_track().filter(|&goal| goal != self.index);
        let mut listed = (0..BUILT_IN.len()).chain(services.library.tracks.added());
        goal.filter(|_| self.index + 1 == BUILT_IN.len()).or(listed.find(|&index| index > self.index)).unwrap_or(0)
    }
}

impl Run for TrackRun {
    const KIND: Kind = Kind {
        title: "Song",
        how_to_play: how_to_play::SONG,
        list: "Songs",
        guards_retry: true,
        file_word: "track",
        replay_source: ReplaySource::Scored,
        own_keys: &[
            RunKey(PRACTISE.hinted("practise").does(&[Command::OfferPractice]), AT_REST, &[Stage::Start]),
            RunKey(NEXT_TRACK.hinted("next song").does(&[Command::Next]), AT_REST, &[Stage::Start]),
            RunKey(TRACKS.does(&[Command::ShowList]), AT_REST, &[]),
        ],
        unused_buttons: Buttons::CALL,
        uses_key_timestamps: true,
        can_fail: true,
    };

    fn world(&mut self) -> &mut dyn Simulation {
        &mut self.dance
    }

    fn status(&self) -> Status<'_> {
        let Dance { ship, track, card, .. } = &self.dance;
        let beat = Beat { number: self.dance.beat(1.0), per_second: track.tempo.beats_per_second() };
        Status {
            practice_speed: self.practice.map(|practice| practice.speed),
            has_met_a_wall: !card.grades.is_empty(),
            starts_by_steering: track.keys_at(0.0).has(Buttons::ARROWS),
            twists_in_use: track.keys_used,
            sight: self.view.sight(),
            ..Status::new(ship, TICK_RATE, self.view.palette(), beat)
        }
    }

    fn in_sight(&self) -> Vec<Disc> {
        let poses = [self.dance.ship.pose].into_iter().chain(self.view.targets(&self.dance));
        // The pause menu keeps clear of the lane too, so that the player can read what comes next.
        let sight = self.view.sight();
        let lane = (0..9).map(|index| sight.in_course(DVec2::new(160.0 * f64::from(index), FIELD.y)));
        let lane = lane.map(|centre| Disc { centre, radius: 130.0 / sight.zoom });
        poses.map(|pose| Disc::around(&self.dance.track.shape, pose)).chain(lane).collect()
    }

    fn pause_buttons(&self) -> Vec<Button> {
        let way_out = if self.practice.is_some() {
            ("Whole song", Command::Practise(None))
        } else {
            ("Songs", Command::ShowList)
        };
        vec![("Practise", Command::OfferPractice), way_out]
    }

    fn twists(&mut self, _: &Services) -> Buttons {
        assist::twists_on_track(&self.dance)
    }

    fn has_gone_badly(&self, _: &Services) -> Option<bool> {
        let is_half_spent = self.dance.charge <= FULL_CHARGE / 2;
        (self.dance.is_over() || is_half_spent).then_some(!self.dance.card.is_cleared)
    }

    fn obey(&mut self, command: Command, services: &mut Services, _: &mut Frame) -> Outcome<Self> {
        match command {
            Command::Next
                if services.lesson_before(Some(self.next_index(services))).is_some()
                    || services.songs.lacks(&services.library.tracks[self.next_index(services)]) =>
            {
                services.library.tracks.last_used = Some(self.next_index(services));
                Outcome::Go(Transition::LeaveFor(Destination::Song))
            }
            Command::Next => Outcome::GoOn(self.rereading(self.next_index(services), None, services)),
            Command::Practise(practice) => Outcome::GoOn(self.rereading(self.index, practice, services)),
            Command::ShowList => Outcome::Go(Transition::LeaveFor(Destination::Tracks)),
            Command::OfferPractice => {
                let (chart, palette, card) =
                    (self.dance.track.clone(), self.view.palette(), self.card_to_practise_from());
                Outcome::Go(Transition::Open(Destination::Practice(PracticeOffer {
                    chart,
                    palette,
                    card,
                    last: self.practice,
                })))
            }
            _ => Outcome::Retry(self.rereading(self.index, self.practice, services)),
        }
    }

    fn after_step(&mut self, events: &[WorldEvent], _: &mut Effects, _: &mut Services) {
        // Practice goes on without end, and has no result to show these on.
        for event in events.iter().filter(|_| self.practice.is_none()) {
            if let WorldEvent::ChangedKeys { milliseconds_late } = *event {
                self.milliseconds_late.push(milliseconds_late);
            }
        }
    }

    fn update(&mut self, attempt: &mut Attempt, services: &mut Services, frame: &Frame) {
        // Records are read in the background, and may come after the start.
        let is_outdated = self.standing.by_score.is_none()
            || self.standing.is_assisted != services.settings.assists().help_on_a_track();
        let speed = if attempt.phase == Phase::Running { frame.clock().scale() } else { 0.0 };
        self.view.follow_settings(&services.settings, speed);
        if attempt.phase != Phase::Over && is_outdated {
            self.standing = Self::standing_now(&self.view.entry, services);
        }
        self.score_keeper.update(self.dance.card.score(), self.standing.score(), attempt, services);

        let beat = self.dance.beat(frame.clock().alpha());
        let beat = match (attempt.phase, self.cleared_at.map(|cleared| attempt.effects.time() - cleared)) {
            (Phase::AtStart, _) => crate::audio::Music::WAITING,
            (Phase::Running, _) => beat,
            (Phase::Over, Some(since)) if since < LAST_CHORD => {
                self.dance.track.tempo.beat_at(self.dance.track.tempo.seconds(beat) + since.as_secs_f64())
            }
            _ => return,
        };
        services.songs.want(&self.view.entry, &services.library.tracks, &services.jobs);
        let music = services.songs.music(&self.view.entry, &self.dance, beat);
        services.play_music(music, frame);
    }

    fn reloaded(&self, services: &mut Services) -> Option<Self> {
        let has_changed = !Arc::ptr_eq(&services.library.tracks[self.index], &self.view.entry);
        has_changed.then(|| Self::on(self.index, self.practice, services))
    }

    fn finish(&mut self, counts: Option<&RecordedRun>, effects: &mut Effects, services: &mut Services) -> Vec<Button> {
        self.standing = Self::standing_now(&self.view.entry, services);
        let earned = self.score_keeper.submit(counts, services);
        let card = &self.dance.card;
        self.cleared_at = card.is_cleared.then(|| effects.time());
        if let Some(letter) = earned.letter {
            effects.celebrate(CENTRE, result::color_of(letter), Sound::Sparkle, &mut services.speaker);
        }

        let (again, next) = (("Again", Command::Retry), ("Next song", Command::Next));
        let [first, second] = match card.is_cleared && self.index < BUILT_IN.len() {
            _ if earned.ending => [("The ending", Command::ShowEnding(Ending::Tracks)), again],
            true => [next, again],
            false => [again, next],
        };
        vec![
            first,
            second,
            ("Practise", Command::OfferPractice),
            ("Songs", Command::ShowList),
            ("Studio", Command::Studio),
            ("Watch", Command::Watch),
            ("Save replay", Command::SaveReplay),
            ("Save clip", Command::SaveClip),
        ]
    }

    fn give_up(&mut self, attempt: &mut Attempt, services: &mut Services, frame: &mut Frame) {
        let score = self.score_keeper.give_up(&self.dance, self.dance.result_so_far(), attempt, services);
        announce_given_up(score, self.standing.score(), "song", frame);
    }

    fn note(&self, _: &Attempt, _: &Services) -> (String, Color) {
        let card = &self.dance.card;
        let friends = self.view.entry.challenge_on(&self.dance.track).map(|challenge| challenge.card);
        match friends.or(self.standing.by_score.as_ref()) {
            Some(best) if !card.grades.is_empty() => top_bar::lead(card.score(), best.score_after(card.grades.len())),
            _ if self.standing.is_assisted => ("assisted".into(), Color::DIM),
            _ => (String::new(), Color::DIM),
        }
    }

    fn draw(&self, canvas: &mut Canvas, picture: Picture, phase: Phase, _: &Services) {
        self.view.draw(canvas, &self.dance, picture);
        match self.practice {
            Some(practice) => self.view.draw_practice(canvas, &self.dance, practice.speed, picture.top_line),
            None if phase == Phase::AtStart => self.view.draw_welcome(canvas, &self.dance.track),
            None => {}
        }
    }

    fn start_prompt_y_range(&self) -> Range<f64> {
        Some(self.view.start_prompt_y_range().start).filter(|&top| top > CENTRE.y).unwrap_or(lane::TOP)..FIELD.y
    }

    fn draw_result(&self, canvas: &mut Canvas, attempt: &Attempt, _: &Services) {
        let result = TrackResult {
            dance: &self.dance,
            palette: self.view.palette(),
            milliseconds_late: &self.milliseconds_late,
            before: &self.standing,
            challenge: self.view.entry.challenge_on(&self.dance.track),
            why_no_record: attempt.fair_play.why_no_record(),
        };
        result.draw(canvas);
    }
}
