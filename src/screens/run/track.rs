//! A track, as a run.

use super::commands::{self, Command, SAVE_CLIP, SAVE_REPLAY};
use super::kind::{Attempt, Beat, Outcome, Phase, Run};
use super::score_keeper::{ScoreKeeper, announce_given_up};
use crate::audio::Sound;
use crate::canvas::{Canvas, Color};
use crate::files::replay::RecordedRun;
use crate::files::track::BUILT_IN;
use crate::frame::{Action, Binding, Control, Drawing, Frame, Key, PadButton};
use crate::geometry::CENTRE;
use crate::screens::{Choice, Destination, Practice, PracticeOffer, ReplaySource, Transition};
use crate::services::Services;
use crate::services::tracks::{Standing, TrackEntry};
use crate::time::Rate;
use crate::ui::effects::Effects;
use crate::ui::flight_keys::{FINE_WORK, ROTATE, SCALE, SKEW, STEER, action_of};
use crate::ui::look::Disc;
use crate::ui::menu::{self, Button, button};
use crate::ui::screen_keys::{RETRY, RETRY_CONTROL, RETRY_TOO_CONTROL, SETTINGS_CONTROL};
use crate::ui::track::result::{self, TrackResult};
use crate::ui::track::view::TrackView;
use crate::ui::{Palette, Picture, top_bar};
use crate::world::rush::TICK_RATE;
use crate::world::track::{Dance, FULL_CHARGE, Scorecard};
use crate::world::{Buttons, Ship, WorldEvent, assist};
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

const NEXT_TRACK: Action = Action::new("next-track", Key::Tab);
const PRACTISE: Action = Action::new("practise", Key::U).on_pad(PadButton::North);
const TRACKS: Action = Action::new("tracks", Key::Space);
const NEXT_TRACK_CONTROL: Control = Control::new(&[NEXT_TRACK], "next track");
const PRACTISE_CONTROL: Control = Control::new(&[PRACTISE], "practise a part");
const TRACKS_CONTROL: Control = Control::new(&[TRACKS], "all tracks");

pub const START_CONTROLS: &[Control] = &[
    STEER,
    ROTATE.unhinted(),
    SCALE.unhinted(),
    SKEW.unhinted(),
    FINE_WORK,
    PRACTISE_CONTROL.hinted("practise"),
    NEXT_TRACK_CONTROL.hinted("next track"),
    RETRY_CONTROL.unhinted(),
];
pub const RUNNING_CONTROLS: &[Control] = &[STEER, ROTATE, SCALE, SKEW, FINE_WORK, RETRY_CONTROL, RETRY_TOO_CONTROL];
pub const RESULT_CONTROLS: &[Control] = &[
    menu::MOVE_CONTROL,
    menu::CHOOSE_CONTROL,
    RETRY_CONTROL,
    RETRY_TOO_CONTROL,
    NEXT_TRACK_CONTROL,
    PRACTISE_CONTROL,
    TRACKS_CONTROL,
    commands::WATCH_CONTROL,
    commands::SAVE_REPLAY_CONTROL,
    commands::SAVE_CLIP_CONTROL,
    SETTINGS_CONTROL.hinted("settings"),
    commands::HOME_CONTROL,
];

pub fn pause_controls() -> Vec<Control> {
    commands::pause_controls(&[PRACTISE_CONTROL, TRACKS_CONTROL, NEXT_TRACK_CONTROL])
}

/// The song's last chord rings for this long after a track is cleared.
const LAST_CHORD: Duration = Duration::from_secs(3);
/// While it waits for the first key, the song is held this far before its start, where it is silent.
/// That wakes the sound device, which would otherwise miss the first beat.
const SILENT_BEAT: f64 = -100.0;

#[derive(Clone, Copy)]
pub enum TrackCommand {
    NextTrack,
    ShowTracks,
    ShowEnding,
    OfferPractice,
    /// With `None`, the whole track in earnest.
    Practise(Option<Practice>),
}

pub struct TrackRun {
    dance: Dance,
    view: TrackView,
    /// Its track's place in the list.
    place: usize,
    /// It was opened from the list of tracks, which is therefore the way back.
    over_list: bool,
    practice: Option<Practice>,
    /// In practice: the last run in earnest, which shows where the misses were.
    card_in_earnest: Option<Scorecard>,
    milliseconds_late: Vec<f64>,
    score_keeper: ScoreKeeper,
    /// The records, as they were before this run was counted.
    standing: Standing,
    /// By the clock of its effects.
    cleared_at: Option<Duration>,
}

impl TrackRun {
    /// On the track that was last used.
    pub fn new(over_list: bool, services: &mut Services) -> Self {
        services.records.load_new_tracks(&services.library.tracks);
        Self::on(services.library.tracks.last_used.unwrap_or(0), None, over_list, services)
    }

    fn on(place: usize, practice: Option<Practice>, over_list: bool, services: &mut Services) -> Self {
        let entry = services.library.tracks[place].clone();
        services.library.tracks.last_used = Some(place);
        // An edit to its file may have taken the part away.
        let practice = practice.filter(|practice| practice.part < entry.track().parts.len());
        Self {
            dance: Dance::new(entry.track().clone(), practice.map(|practice| practice.part)),
            standing: Self::standing_now(&entry, services),
            view: TrackView::new(entry),
            place,
            over_list,
            practice,
            card_in_earnest: None,
            milliseconds_late: Vec::new(),
            score_keeper: ScoreKeeper::new(services),
            cleared_at: None,
        }
    }

    /// Among the runs that this one will count with.
    fn standing_now(entry: &TrackEntry, services: &Services) -> Standing {
        entry.standing_among(&services.records, services.settings.assists.help_on_a_track())
    }

    /// The attempt starts at once. If the track's file turns out to have changed, it starts again on that.
    fn rereading(&self, place: usize, practice: Option<Practice>, services: &mut Services) -> Self {
        let run = Self::on(place, practice, self.over_list, services);
        services.library.tracks.reread(place);
        Self { card_in_earnest: practice.and(self.card_to_practise_from()), ..run }
    }

    fn card_to_practise_from(&self) -> Option<Scorecard> {
        match self.practice {
            Some(_) => self.card_in_earnest.clone(),
            None if self.dance.card.grades.is_empty() => self.standing.by_score.clone(),
            None => Some(self.dance.card.clone()),
        }
    }

    /// After the last of the six comes whichever is left to clear, or to better.
    fn next_place(&self, services: &Services) -> usize {
        let goal = services.goals().next_track().filter(|&goal| goal != self.place);
        goal.filter(|_| self.place + 1 == BUILT_IN.len()).unwrap_or((self.place + 1) % services.library.tracks.len())
    }

    /// A twist that the track never asks for gets no hint.
    fn with_useful_hints(&self, controls: &[Control]) -> Vec<Control> {
        let is_useless = |control: &Control| {
            let mut twists = [ROTATE, SCALE, SKEW].into_iter();
            let mut used = self.dance.track.keys_used.each().filter_map(action_of);
            twists.any(|twist| twist.actions == control.actions)
                && !used.any(|action| control.actions.contains(&action))
        };
        controls.iter().map(|control| if is_useless(control) { control.unhinted() } else { *control }).collect()
    }

    /// What the top bar says beside the score.
    fn note(&self, attempt: &Attempt) -> (String, Color) {
        let card = &self.dance.card;
        match &self.standing.by_score {
            _ if attempt.fair_play.is_practice() => ("practice".into(), Color::DIM),
            Some(best) if !card.grades.is_empty() => top_bar::lead(card.score(), best.score_after(card.grades.len())),
            _ if self.standing.is_assisted => ("assisted".into(), Color::DIM),
            _ => (String::new(), Color::DIM),
        }
    }
}

impl Run for TrackRun {
    type World = Dance;
    type Command = TrackCommand;

    const NAME: &str = "track";
    const REPLAY_SOURCE: ReplaySource = ReplaySource::Rush;
    const BINDINGS: &[Binding<Command<TrackCommand>>] = &[
        NEXT_TRACK_CONTROL.does(&[Command::Own(TrackCommand::NextTrack)]),
        PRACTISE_CONTROL.does(&[Command::Own(TrackCommand::OfferPractice)]),
        TRACKS_CONTROL.does(&[Command::Own(TrackCommand::ShowTracks)]),
    ];
    const NEEDS_A_PAUSE: &[Action] = &[];
    const UNUSED_BUTTONS: Buttons = Buttons::CALL;
    const TIMES_KEYS: bool = true;
    const CAN_FAIL: bool = true;

    fn world(&self) -> &Dance {
        &self.dance
    }

    fn world_mut(&mut self) -> &mut Dance {
        &mut self.dance
    }

    fn ship(&self) -> &Ship {
        &self.dance.ship
    }

    fn tick_rate(&self) -> Rate {
        TICK_RATE
    }

    fn palette(&self) -> Palette {
        self.view.palette()
    }

    fn controls(&self, phase: Phase, paused: bool) -> Vec<Control> {
        match phase {
            Phase::AtStart => START_CONTROLS.into(),
            Phase::Running if paused => pause_controls(),
            Phase::Running => self.with_useful_hints(RUNNING_CONTROLS),
            Phase::Over => RESULT_CONTROLS.into(),
        }
    }

    fn beat(&self) -> Beat {
        Beat { number: self.dance.beat(1.0), per_second: self.dance.track.tempo.beats_per_second() }
    }

    fn in_sight(&self) -> Vec<Disc> {
        let poses = [self.dance.ship.pose].into_iter().chain(self.view.targets(&self.dance));
        poses.map(|pose| Disc::around(&self.dance.track.shape, pose)).collect()
    }

    fn pause_buttons(&self) -> Vec<Button<Command<TrackCommand>>> {
        let practise = button("Practise", Command::Own(TrackCommand::OfferPractice), PRACTISE);
        match self.practice {
            Some(_) => vec![practise, button("Whole track", Command::Own(TrackCommand::Practise(None)), menu::CHOOSE)],
            None => vec![practise, button("Tracks", Command::Own(TrackCommand::ShowTracks), TRACKS)],
        }
    }

    fn practice_speed(&self) -> Option<f64> {
        self.practice.map(|practice| practice.speed)
    }

    fn has_met_a_wall(&self) -> bool {
        !self.dance.card.grades.is_empty()
    }

    fn twists(&mut self, _: &Services) -> Buttons {
        assist::twists_on_track(&self.dance)
    }

    fn starts_by_steering(&self) -> bool {
        self.dance.track.keys_at(0.0).has(Buttons::ARROWS)
    }

    fn has_gone_badly(&self, _: &Services) -> Option<bool> {
        let is_half_spent = self.dance.charge <= FULL_CHARGE / 2;
        (self.dance.is_over() || is_half_spent).then_some(!self.dance.card.is_cleared)
    }

    /// The arrows that chose the track must not start the song.
    fn ignores_held_keys(&self) -> bool {
        true
    }

    fn again(&self, services: &mut Services) -> Self {
        self.rereading(self.place, self.practice, services)
    }

    fn obey(&mut self, command: TrackCommand, services: &mut Services, _: &mut Frame) -> Outcome<Self> {
        match command {
            TrackCommand::NextTrack => Outcome::GoOn(self.rereading(self.next_place(services), None, services)),
            TrackCommand::Practise(practice) => Outcome::GoOn(self.rereading(self.place, practice, services)),
            TrackCommand::ShowTracks if self.over_list => Outcome::Go(Transition::Back(None)),
            TrackCommand::ShowTracks => Outcome::Go(Transition::Replace(Destination::Tracks)),
            TrackCommand::ShowEnding => {
                Outcome::Go(Transition::Replace(Destination::Ending { over_list: self.over_list }))
            }
            TrackCommand::OfferPractice => {
                let offer = PracticeOffer {
                    entry: self.view.entry.clone(),
                    card: self.card_to_practise_from(),
                    last: self.practice,
                };
                Outcome::Go(Transition::Open(Destination::Practice(offer)))
            }
        }
    }

    fn command_for_choice(choice: Choice) -> Option<Command<TrackCommand>> {
        match choice {
            Choice::Retry => Some(Command::Retry),
            Choice::Practise(practice) => Some(Command::Own(TrackCommand::Practise(Some(practice)))),
            Choice::NextCourse | Choice::Course(_) => None,
        }
    }

    fn after_step(&mut self, events: &[WorldEvent], _: &mut Effects, _: &mut Services) {
        // Practice goes on without end, and has no result to show these on.
        for event in events.iter().filter(|_| self.practice.is_none()) {
            if let WorldEvent::ChangedKeys(change) = event {
                self.milliseconds_late.push(change.milliseconds_late);
            }
        }
    }

    fn update(&mut self, attempt: &mut Attempt, services: &mut Services, frame: &Frame) {
        // Records are read in the background, and may come after the start.
        let is_outdated = self.standing.by_score.is_none()
            || self.standing.is_assisted != services.settings.assists.help_on_a_track();
        self.view.taken_over = services.settings.assists.buttons_taken_over();
        if attempt.phase != Phase::Over && is_outdated {
            self.standing = Self::standing_now(&self.view.entry, services);
        }
        self.score_keeper.update(self.dance.card.score(), self.standing.score(), attempt, services);

        let beat = self.dance.beat(frame.clock().alpha());
        let beat = match (attempt.phase, self.cleared_at.map(|cleared| attempt.effects.time() - cleared)) {
            (Phase::AtStart, _) if !attempt.is_left_waiting() => SILENT_BEAT,
            (Phase::Running, _) => beat,
            (Phase::Over, Some(since)) if since < LAST_CHORD => beat + since.as_secs_f64() * self.beat().per_second,
            _ => return,
        };
        services.play_music(self.view.entry.music(&self.dance, beat), frame);
    }

    fn reloaded(&self, services: &mut Services) -> Option<Self> {
        let has_changed = !Arc::ptr_eq(&services.library.tracks[self.place], &self.view.entry);
        has_changed.then(|| Self::on(self.place, self.practice, self.over_list, services))
    }

    fn finish(
        &mut self,
        counts: Option<&RecordedRun>,
        effects: &mut Effects,
        services: &mut Services,
    ) -> Vec<Button<Command<TrackCommand>>> {
        self.standing = Self::standing_now(&self.view.entry, services);
        let earned = self.score_keeper.submit(counts, services);
        let card = &self.dance.card;
        self.cleared_at = card.is_cleared.then(|| effects.time());
        if let Some(letter) = earned.letter {
            effects.celebrate(CENTRE, result::color_of(letter), Sound::Sparkle, &mut services.speaker);
        }

        let again = button("Again", Command::Retry, RETRY);
        let next = button("Next track", Command::Own(TrackCommand::NextTrack), NEXT_TRACK);
        let [first, second] = if earned.ending {
            [button("The ending", Command::Own(TrackCommand::ShowEnding), menu::CHOOSE), again]
        } else if card.is_cleared && self.place < BUILT_IN.len() {
            [next, again]
        } else {
            [again, next]
        };
        vec![
            first,
            second,
            button("Practise", Command::Own(TrackCommand::OfferPractice), PRACTISE),
            button("Tracks", Command::Own(TrackCommand::ShowTracks), TRACKS),
            button("Watch", Command::Watch, commands::WATCH_RUN),
            button("Save replay", Command::SaveReplay, SAVE_REPLAY),
            button("Save clip", Command::SaveClip, SAVE_CLIP),
        ]
    }

    fn give_up(&mut self, attempt: &mut Attempt, services: &mut Services, frame: &mut Frame) {
        let score = self.score_keeper.give_up(&self.dance, self.dance.result_so_far(), attempt, services);
        announce_given_up(score, self.standing.score(), "track", frame);
    }

    fn draw(&self, canvas: &mut Canvas, attempt: &Attempt, _: &Services, drawing: Drawing) {
        let picture = Picture { alpha: drawing.alpha, effects: &attempt.effects, top_line: drawing.top_line };
        self.view.draw(canvas, &self.dance, picture, &self.note(attempt), drawing.keymap);
        match self.practice {
            Some(practice) => self.view.draw_practice(canvas, &self.dance, practice.speed, drawing.top_line),
            None if attempt.phase == Phase::AtStart => self.view.draw_welcome(canvas),
            None => {}
        }
    }

    fn heights_of_welcome(&self) -> Range<f64> {
        Some(self.view.heights_of_welcome()).filter(|heights| heights.start > CENTRE.y).unwrap_or_default()
    }

    fn draw_result(&self, canvas: &mut Canvas, attempt: &Attempt, _: &Services) {
        let result = TrackResult {
            dance: &self.dance,
            palette: self.palette(),
            milliseconds_late: &self.milliseconds_late,
            before: &self.standing,
            why_no_record: attempt.fair_play.why_no_record(),
        };
        result.draw(canvas);
    }
}
