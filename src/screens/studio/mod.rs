//! The studio, in which the player corrects a song's beat, shapes its sections and records moves of their own.

mod buttons;
mod commands;
mod document;
mod panels;
mod strip;
mod take;

use super::menu::{Access, Context, Menu, goes_back};
use super::{Destination, SaveState, Transition};
use crate::canvas::Color;
use crate::files::track::{self, MOST_LETTERS_OF_A_NAME, MOST_LETTERS_OF_A_PART, TrackDraft};
use crate::frame::{Binding, Event, Frame, Info, Key, Timing};
use crate::music::FEWEST_TAPS;
use crate::services::Services;
use crate::services::jobs::Job;
use crate::services::open_draft::OpenDraft;
use crate::services::sharing::Shared;
use crate::services::songs::edits::{Change, Edit};
use crate::services::songs::retiming::BeatChange;
use crate::services::tracks::TrackEntry;
use crate::ui::flight_keys::{DOWN, LEFT, RIGHT, ROTATE, SCALE, SKEW, STEER, UP};
use crate::ui::studio::USUAL_SECTIONS;
use crate::ui::widgets::{TextField, Widget};
use crate::world::endless::TICK_RATE;
use crate::world::track::{Difficulty, HalfBeats};
use anyhow::Result;
use commands::{Command, EARLIER, LATER, Page};
use document::{Document, Reading, Step};
use std::cmp::Ordering;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use take::Take;

/// After a pause of this many seconds, the taps are counted from the start again.
const LONGEST_BETWEEN_TAPS: f64 = 2.5;

/// Players steer on for a moment after a take has ended, which must not move the focus or choose another section.
const STEERING_AFTER_A_TAKE: Duration = Duration::from_secs(1);

enum Mode {
    /// The chosen section plays in a loop.
    Listening,
    Recording(Box<Take>),
    /// The song plays on, and these are the times of the taps so far.
    Tapping(Vec<f64>),
    /// The text becomes this change once it is confirmed. One of the names can be chosen instead.
    Renaming(TextField, fn(String) -> Change, &'static [(&'static str, Color)]),
    /// The player is asked whether new moves may take the place of a recording.
    Replacing(Ordering),
}

/// The steps between choosing Play or Share and going there.
enum Departure {
    Saving(Command),
    Reading(Command, Job<Result<TrackEntry>>),
    LoadingRecords,
    Ready(Transition),
}

pub struct Studio {
    opening: Job<Result<OpenDraft<TrackDraft>>>,
    document: Option<Document>,
    mode: Mode,
    page: Page,
    departure: Option<Departure>,
    part: usize,
    difficulty: Difficulty,
    /// The time that is playing, in seconds of the whole track.
    time: f64,
    everywhere: bool,
    clicks: bool,
    /// The time of the last tap, once there were enough. Players tap on for a while, which must not restart the count.
    last_spare_tap: Option<Duration>,
    /// The keys for steering and leaning are ignored until this time, which is just after the last take.
    ignores_steering_until: Duration,
    /// The pointer is ignored only after a take that it has steered. Any other click is meant for a button.
    ignores_pointer_until: Duration,
    /// What became of the last command, and the widget that had the focus then. It shows until the focus moves.
    remark: Option<(String, Option<Command>)>,
}

impl Studio {
    /// Opens the track that was last used, with the focus on its sections.
    pub fn new(services: &Services) -> (Self, Option<Command>) {
        let studio = Self {
            opening: Document::start_opening(services.last_used_track(), services),
            document: None,
            mode: Mode::Listening,
            page: Page::Main,
            departure: None,
            part: 0,
            difficulty: services.last_used.difficulty,
            time: 0.0,
            everywhere: true,
            clicks: false,
            last_spare_tap: None,
            ignores_steering_until: Duration::ZERO,
            ignores_pointer_until: Duration::ZERO,
            remark: None,
        };
        (studio, Some(Command::Sections))
    }

    fn reading(&self) -> Option<&Arc<Reading>> {
        self.document.as_ref()?.reading.as_ref()
    }

    /// The seconds of the chosen section.
    fn span(&self, reading: &Reading) -> Range<f64> {
        let track = reading.whole.track();
        track.tempo.seconds(track.parts[self.part].beats.start)..track.tempo.seconds(track.parts[self.part].beats.end)
    }

    fn take_step(&mut self, step: Step) {
        self.document.iter_mut().zip([step]).for_each(|(document, step)| document.take_step(step));
    }

    fn change(&mut self, change: Change) {
        self.take_step(Step::Edit(Edit {
            change,
            part: self.part,
            difficulty: self.difficulty,
            everywhere: self.everywhere,
        }));
    }

    /// Whether new moves for the chosen section would replace any that the player has recorded.
    fn replaces_a_recording(&self, Reading { sheet, .. }: &Reading) -> bool {
        sheet
            .parts_to_edit(self.part, self.everywhere)
            .any(|part| sheet.parts[part].recorded.contains(&self.difficulty))
    }

    /// The key for tapping can be pressed at any time, but it does nothing on the game's own music, during another
    /// task, or while the player is still tapping on after the last tap that was needed.
    fn ignores_tap(&mut self, reading: &Reading, now: Duration) -> bool {
        let is_recent = |&last: &Duration| (now - last).as_secs_f64() < LONGEST_BETWEEN_TAPS / 2.0;
        self.last_spare_tap = self.last_spare_tap.filter(is_recent).and(Some(now));
        self.last_spare_tap.is_some()
            || reading.sheet.recording.is_none()
            || !matches!(self.mode, Mode::Listening | Mode::Tapping(_))
    }

    fn tap(&mut self, now: Duration) {
        let Mode::Tapping(taps) = &mut self.mode else { return self.mode = Mode::Tapping(Vec::new()) };
        if taps.last().is_some_and(|last| !(0.0..LONGEST_BETWEEN_TAPS).contains(&(self.time - last))) {
            taps.clear();
        }
        taps.push(self.time);
        if taps.len() == FEWEST_TAPS {
            let taps = std::mem::take(taps);
            (self.mode, self.last_spare_tap) = (Mode::Listening, Some(now));
            self.change(Change::Beat(BeatChange::Taps(taps)));
            self.remark =
                Some(("The clicks now follow your taps. Listen whether they are right.".into(), Some(Command::Tap)));
        }
    }

    fn update_document(&mut self, selected: Option<Command>, services: &Services, frame: &mut Frame) {
        match self.opening.take() {
            Some(Ok(opened)) => {
                let remark = "This is a new copy. Once you change it, you will find it in the list of songs.";
                self.remark = opened.location.path.is_none().then(|| (remark.into(), selected));
                self.document = Some(Document::new(opened));
            }
            Some(Err(error)) => {
                frame.notices().warn(error);
                self.departure = Some(Departure::Ready(Transition::Back(None)));
            }
            None => {}
        }
        let Some(document) = &mut self.document else { return };
        let first_beat = |document: &Document| Some(document.reading.as_ref()?.sheet.recording.as_ref()?.first_beat);
        let (before, is_opening) = (first_beat(document), document.reading.is_none());
        let outcome = document.update(frame.stopwatch(), services);
        if let Some(remark) = outcome.unwrap_or_else(|error| Some(format!("Nothing has changed: {error:#}."))) {
            self.remark = Some((remark, selected));
        }
        document.history.location.why_moved.take().into_iter().for_each(|cause| {
            frame.notices().warn(format!("{cause}; your work is saved among your own songs"));
        });
        // The music plays on without a jump when its beats move.
        self.time += before.zip(first_beat(document)).map_or(0.0, |(before, now)| before - now);
        if let Some(parts) = document.reading.as_ref().map(|reading| &reading.sheet.parts) {
            let first_kept = parts.iter().position(|part| !part.is_left_out).filter(|_| is_opening);
            self.part = first_kept.unwrap_or(self.part).min(parts.len() - 1);
        }
    }

    fn update_departure(&mut self, services: &mut Services, frame: &mut Frame) -> Option<Departure> {
        Some(match (self.departure.take()?, &self.document) {
            (Departure::Saving(command), Some(document)) if document.save_state() != SaveState::Saving => {
                let (draft, path) = (document.history.draft.clone(), document.history.location.path.clone());
                // A file that could not be saved must not be read again in place of the draft.
                let path = path.filter(|_| document.save_state() == SaveState::Saved);
                let read = move || {
                    let staged = track::parse(path.as_deref().unwrap_or(Path::new(&draft.name)), &draft.text)?;
                    Ok(if let Some(path) = path { TrackEntry::of_file(&path, staged) } else { TrackEntry::new(staged) })
                };
                Departure::Reading(command, services.jobs.spawn(read))
            }
            (Departure::Reading(command, mut job), _) => {
                let Some(read) = job.take() else { return Some(Departure::Reading(command, job)) };
                let (entry, tracks) =
                    (read.map_err(|error| frame.notices().warn(error)).ok()?, &mut services.library.tracks);
                tracks.last_used = Some(tracks.add(Arc::new(entry)));
                services.load_track_records();
                services.choose_difficulty(self.difficulty);
                match command {
                    Command::Share => Departure::LoadingRecords,
                    _ => Departure::Ready(Transition::Open(Destination::AsItIs(Destination::Track.into()))),
                }
            }
            (Departure::LoadingRecords, _) if !services.jobs.is_busy() => {
                let shared = Shared::of_track(&services.last_used_track(), self.difficulty, &services.records);
                Departure::Ready(Transition::Open(Destination::Share(shared)))
            }
            (waiting, _) => waiting,
        })
    }
}

impl Menu for Studio {
    type Command = Command;
    const KEYS: &[Binding<Command>] = commands::KEYS;

    fn widgets<'a>(&'a self, context: Context<'a, Command>) -> Widget<'a, Command> {
        self.panels(context)
    }

    fn dialog<'a>(&'a self, context: Context<'a, Command>) -> Option<(Widget<'a, Command>, Command)> {
        self.question(context.keymap)
    }

    fn intercept(&mut self, event: Event, access: Access<Command>) -> Option<Transition> {
        if goes_back(event) && self.page != Page::Main && self.question(access.frame.keymap()).is_none() {
            return Some(self.obey(Command::Show(Page::Main), access));
        }
        match (&mut self.mode, event) {
            (Mode::Recording(_), _) if goes_back(event) || matches!(event, Event::Interrupted) => {
                self.mode = Mode::Listening;
                let remark = "Nothing was recorded, because you stopped before the end of the section.";
                self.remark = Some((remark.into(), *access.selected));
            }
            (Mode::Recording(take), Event::Pointer(pointer)) => take.point(pointer),
            (_, Event::Pressed(LEFT | RIGHT | UP | DOWN | EARLIER | LATER))
                if access.frame.now() < self.ignores_steering_until => {}
            (_, Event::Pointer(_)) if access.frame.now() < self.ignores_pointer_until => {}
            (Mode::Renaming(name, ..), _) => return name.handle(event).then_some(Transition::Stay),
            _ => return None,
        }
        Some(Transition::Stay)
    }

    fn obey(&mut self, command: Command, Access { selected, services, frame }: Access<Command>) -> Transition {
        let Some(reading) = self.reading().cloned() else { return Transition::Stay };
        if command == Command::Tap && self.ignores_tap(&reading, frame.now()) {
            return Transition::Stay;
        }
        let (track, parts) = (reading.whole.track(), &reading.sheet.parts);
        let remark = "The moves now follow the new beat, except for any that you recorded. Listen whether it is right.";
        self.remark = command.remakes_the_moves().then(|| (remark.into(), *selected));
        self.clicks |= command.corrects_the_beat();
        match command {
            Command::Sections => {
                *selected = Some(if self.page == Page::Main { Command::Record } else { Command::Show(Page::Main) })
            }
            Command::MoveBy(steps) => {
                self.part = self.part.saturating_add_signed(steps).min(parts.len() - 1);
                self.time = self.span(&reading).start;
            }
            Command::SeekTo(time) => {
                let part = track.part_at(track.tempo.beat_at(time));
                let is_chosen = std::mem::replace(&mut self.part, part) == part;
                self.time = if is_chosen { time } else { self.span(&reading).start };
            }
            Command::Choose(difficulty) => self.difficulty = difficulty,
            // Many programs redo with Shift and the key for undo.
            Command::Undo if frame.is_down(Key::Shift) => self.take_step(Step::Redo),
            Command::Undo => self.take_step(Step::Undo),
            Command::Redo => self.take_step(Step::Redo),
            Command::Color(color) => self.change(Change::Color(color)),
            Command::Show(page) => {
                // The focus goes to the button that leads back again.
                *selected = Some(Command::Show(std::mem::replace(&mut self.page, page)));
            }
            Command::Everywhere => self.everywhere = !self.everywhere,
            Command::Record => {
                let half_beats = HalfBeats::of(&track.tempo, reading.sheet.beats_of(self.part));
                let chart = reading.whole.chart(self.difficulty).track.clone();
                self.mode = Mode::Recording(Take::new(chart, self.part, half_beats).into());
            }
            Command::Moves(ordering) if self.replaces_a_recording(&reading) => self.mode = Mode::Replacing(ordering),
            Command::Moves(ordering) => self.change(Change::Moves(ordering)),
            Command::Split => self.change(Change::Split(track.tempo.beat_at(self.time))),
            Command::Join => self.change(Change::JoinNext),
            Command::Rename => {
                let field = TextField::selecting(&parts[self.part].name, MOST_LETTERS_OF_A_PART);
                self.mode = Mode::Renaming(field, Change::Rename, &USUAL_SECTIONS);
            }
            Command::RenameSong => {
                let field = TextField::selecting(&reading.sheet.name, MOST_LETTERS_OF_A_NAME);
                self.mode = Mode::Renaming(field, Change::RenameSong, &[]);
            }
            Command::UseName(name) => {
                self.mode = Mode::Listening;
                self.change(Change::Rename(name.into()));
            }
            Command::StartHere => self.change(Change::StartHere),
            Command::EndHere => self.change(Change::EndHere),
            Command::Click => self.clicks = !self.clicks,
            Command::Tap => {
                (self.page, *selected) = (Page::Main, Some(Command::Tap));
                self.tap(frame.now());
            }
            Command::HalfABeat => self.change(Change::Beat(BeatChange::HalfABeat)),
            Command::Halve => self.change(Change::Beat(BeatChange::Halve)),
            Command::Double => self.change(Change::Beat(BeatChange::Double)),
            Command::Nudge(milliseconds) => self.change(Change::Nudge(f64::from(milliseconds) / 1e3)),
            Command::BarStartsNow => self.change(Change::Beat(BeatChange::BarStartsAt(self.time))),
            Command::Metre => self.change(Change::Beat(BeatChange::NextMetre)),
            Command::Play | Command::Share => {
                // A copy gets its file now, even if it is unchanged.
                self.document.iter_mut().for_each(|document| document.history.save(&services.jobs));
                self.departure = Some(Departure::Saving(command));
            }
            Command::Confirm | Command::Cancel => match std::mem::replace(&mut self.mode, Mode::Listening) {
                _ if command == Command::Cancel => {}
                Mode::Renaming(name, change, _) if !name.text.trim().is_empty() => {
                    self.change(change(name.text.trim().into()));
                }
                Mode::Replacing(ordering) => self.change(Change::Moves(ordering)),
                _ => {}
            },
            Command::Resolve(resolution) => {
                let history = self.document.as_mut().map(|document| &mut document.history);
                history.into_iter().for_each(|it| it.resolve(resolution, &mut services.library.tracks, &services.jobs));
            }
        }
        Transition::Stay
    }

    fn info(&self) -> Info {
        let is_recording = matches!(self.mode, Mode::Recording(_));
        Info {
            controls: if is_recording { vec![STEER, ROTATE, SCALE, SKEW] } else { Vec::new() },
            takes_text: matches!(self.mode, Mode::Renaming(..)),
            timing: Some(Timing { tick_rate: TICK_RATE, ..Timing::DEFAULT }),
            uses_key_timestamps: true,
            ..Info::default()
        }
    }

    fn update(&mut self, Access { selected, services, frame }: Access<Command>) {
        self.update_document(*selected, services, frame);
        self.departure = self.update_departure(services, frame);
        let Some(reading) = self.reading().cloned() else { return };
        let (span, chart) = (self.span(&reading), &reading.whole.chart(self.difficulty).track);
        self.time += frame.game_delta().as_secs_f64();
        let clicks = match &mut self.mode {
            Mode::Recording(take) => {
                take.advance(frame, services.settings.reduced_motion);
                self.time = take.time;
                self.clicks || self.time < span.start
            }
            Mode::Tapping(_) => {
                self.time %= chart.length().as_secs_f64();
                false
            }
            Mode::Listening | Mode::Renaming(..) | Mode::Replacing(_) => {
                self.time = Some(self.time).filter(|time| span.contains(time)).unwrap_or(span.start);
                self.clicks
            }
        };
        if let Mode::Recording(take) = &self.mode
            && take.is_over()
        {
            self.ignores_steering_until = frame.now() + STEERING_AFTER_A_TAKE;
            if take.has_used_pointer {
                self.ignores_pointer_until = self.ignores_steering_until;
            }
            self.change(Change::Record(take.presses.clone()));
            (self.mode, *selected) = (Mode::Listening, Some(Command::Record));
            let difficulty = panels::difficulty_label(self.difficulty);
            let remark = match reading.sheet.parts_to_edit(self.part, self.everywhere).count() {
                1 => format!("Recorded for {difficulty}."),
                count => format!("Recorded for {difficulty} in all {count} places."),
            };
            self.remark = Some((remark, *selected));
        }
        services.songs.want(&reading.whole, &services.library.tracks, &services.jobs);
        let music = services.songs.music_at(&reading.whole, chart, chart.tempo.beat_at(self.time), clicks);
        services.play_music(music, frame);
    }

    fn take_transition(&mut self) -> Option<Transition> {
        match self.departure.take_if(|departure| matches!(departure, Departure::Ready(_))) {
            Some(Departure::Ready(transition)) => Some(transition),
            _ => None,
        }
    }

    fn save_now(&mut self) {
        self.document.iter_mut().for_each(|document| document.history.retry_saving());
    }

    fn save_state(&self) -> SaveState {
        self.document.as_ref().map_or(SaveState::Saved, Document::save_state)
    }

    fn close(&mut self, services: &mut Services) {
        self.document.iter_mut().for_each(|document| document.close(services));
    }
}
