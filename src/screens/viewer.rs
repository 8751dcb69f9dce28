//! Plays a replay, with seeking.

use super::{Choice, ReplaySource, Screen, Transition};
use crate::canvas::{Canvas, Color};
use crate::frame::commands::LoopKeys;
use crate::frame::{
    Action, Binding, Control, Drawing, Event, Frame, Info, Key, OwnTime, PadButton, Timing, command_for, controls_of,
    hud,
};
use crate::geometry::{Bounds, CENTRE, FIELD};
use crate::services::Services;
use crate::services::replays::StagedReplay;
use crate::ui::look;
use crate::ui::replay_view::ReplayView;
use crate::ui::screen_keys::{NEXT_COURSE_CONTROL, PAUSE_HINTS, RETRY_CONTROL, RETRY_TOO_CONTROL};
use crate::ui::widgets::{CHOOSE, Focus, Response, Widget, bar};
use crate::world::replay::Replay;
use crate::world::replay_player::SEEK_BY;
use glam::DVec2;
use std::sync::Arc;
use std::time::Duration;

const SEEK_BACK: Action = Action::new("seek-back", Key::Left).on_pad(PadButton::Left);
const SEEK_FORWARD: Action = Action::new("seek-forward", Key::Right).on_pad(PadButton::Right);
const REWIND: Action = Action::new("rewind", Key::Backspace).on_pad(PadButton::North);

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    /// Seeks to this share of the replay's length.
    SeekTo(f64),
    SeekBack,
    SeekForward,
    BackToResult,
    Retry,
    NextCourse,
}

pub fn bindings(source: ReplaySource) -> &'static [Binding<Command>] {
    use Command::*;
    const SEEK: Binding<Command> =
        Control::new(&[SEEK_BACK, SEEK_FORWARD], "back, forward by 5 s").hinted("seek").does(&[SeekBack, SeekForward]);
    const BACK: Binding<Command> = Control::new(&[CHOOSE], "back to the result").hinted("back").does(&[BackToResult]);
    const RETRY: Binding<Command> = RETRY_CONTROL.does(&[Retry]);
    const RETRY_TOO: Binding<Command> = RETRY_TOO_CONTROL.does(&[Retry]);
    const NEXT: Binding<Command> = NEXT_COURSE_CONTROL.does(&[NextCourse]);
    const TO_START: Binding<Command> =
        Control::new(&[REWIND], "back to the start").hinted("rewind").does(&[SeekTo(0.0)]);
    match source {
        ReplaySource::CommandLine | ReplaySource::DroppedFile => &[SEEK, TO_START],
        ReplaySource::Scored => &[SEEK, BACK, RETRY, RETRY_TOO],
        ReplaySource::Race => &[SEEK, BACK, RETRY, RETRY_TOO, NEXT],
    }
}

/// The most that one frame spends on playing. With its drawing, it stays well under 100 ms.
const WORK_PER_FRAME: Duration = Duration::from_millis(20);

const BAR: Bounds = Bounds { low: DVec2::new(16.0, 667.0), high: DVec2::new(1264.0, 695.0) };

pub struct Viewer {
    staged: StagedReplay,
    view: ReplayView,
    source: ReplaySource,
    focus: Focus<Command>,
    has_warned: bool,
}

impl Viewer {
    pub fn new(replay: Arc<Replay>, source: ReplaySource, services: &mut Services) -> Self {
        let staged = StagedReplay::new(replay, &services.library, &mut services.records, &services.jobs);
        let mut view = ReplayView::new(&staged, None);
        if source == ReplaySource::CommandLine {
            view.player.seek(services.last_used.moment_in_replay);
        }
        Self { staged, view, source, focus: Focus::on(None), has_warned: false }
    }

    fn obey(&mut self, command: Command) -> Transition {
        match command {
            Command::SeekBack => self.seek(self.view.player.moment.saturating_sub(SEEK_BY)),
            Command::SeekForward => self.seek(self.view.player.moment + SEEK_BY),
            Command::SeekTo(share) => self.seek(self.view.player.length.mul_f64(share)),
            Command::BackToResult => Transition::Back(None),
            Command::Retry => Transition::Back(Some(Choice::Retry)),
            Command::NextCourse => Transition::Back(Some(Choice::NextCourse)),
        }
    }

    fn bar(&self) -> Widget<'static, Command> {
        let played = self.view.player.moment.div_duration_f64(self.view.player.length).min(1.0);
        bar(played, Color::CYAN).slider(Command::SeekTo).within(BAR)
    }

    fn seek(&mut self, moment: Duration) -> Transition {
        self.view.player.seek(moment);
        self.view.effects.clear();
        Transition::Stay
    }

    /// Goes on with a seek, or else plays the frame's share of the replay. Returns the number of steps played.
    fn play(&mut self, services: &mut Services, frame: &Frame) -> u64 {
        let ReplayView { player, effects, .. } = &mut self.view;
        let deadline = frame.stopwatch() + WORK_PER_FRAME;
        let has_time = &|| frame.stopwatch() < deadline;
        if !player.continue_seek(has_time) || self.focus.is_dragging() {
            return 0;
        }
        let (steps_before, mut events) = (player.playhead.steps, Vec::new());
        player.play(frame.clock().game_delta(), has_time, &mut events);
        for _ in 0..frame.single_steps() {
            player.single_step(&mut events);
        }
        effects.add(&events, &mut services.speaker);
        player.playhead.steps - steps_before
    }
}

impl Screen for Viewer {
    fn info(&self, _paused: bool) -> Info {
        let player = &self.view.player;
        Info {
            controls: controls_of(bindings(self.source)),
            more_hints: PAUSE_HINTS.into(),
            loop_keys: LoopKeys::WithPointerCamera,
            status: Some(format!("replay {} / {}", clock(player.moment), clock(player.length))),
            timing: Some(Timing::DEFAULT),
            keep_clear: BAR.low.y..FIELD.y,
            ..Info::default()
        }
    }

    fn handle(&mut self, event: Event, _: &mut Services, _: &mut Frame) -> Option<Transition> {
        match event {
            Event::Pressed(action) => Some(self.obey(command_for(action, bindings(self.source))?)),
            _ => match self.focus.handle(event, self.bar()) {
                Response::Command(command) => Some(self.obey(command)),
                _ => None,
            },
        }
    }

    fn update(&mut self, services: &mut Services, frame: &mut Frame) {
        self.view.effects.advance(frame.game_delta(), services.settings.reduced_motion);
        let steps_in_frame = self.play(services, frame);
        self.view.follow_ship();
        self.view.track_view.iter_mut().for_each(|view| view.lane_speed = services.settings.lane_speed);
        self.view.ghost = self.staged.ghost(&services.library, &services.records);

        let player = &self.view.player;
        frame.report_own_time(OwnTime { moment: player.moment, steps_in_frame });
        if let Some(ship) = self.view.ship() {
            frame.report_ship(ship);
        }
        if player.seek_progress().is_some() {
            frame.report_busy();
        } else if player.moment < player.length {
            if let Some(music) = self.staged.music(&player.playhead.world, player.alpha(), &mut services.songs) {
                if let Some(track) = &self.staged.track {
                    services.songs.want(track, &services.library.tracks, &services.jobs);
                }
                services.play_music(music, frame);
            }
        } else if self.view.effects.are_over() {
            frame.report_still();
        }
        if let Some(second) = player.playhead.differs.filter(|_| !self.has_warned) {
            self.has_warned = true;
            frame.notices().warn(format!("from second {second} on, the replay differs from what was recorded"));
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &Services, drawing: Drawing) {
        self.view.draw(canvas, drawing.top_line, drawing.keymap);
        canvas.fix_to_screen();
        self.focus.draw(canvas, self.bar());
        if let Some(progress) = self.view.player.seek_progress() {
            let text = format!("Seeking {}: {:.0}%", clock(self.view.player.moment), progress * 100.0);
            hud::draw_label(canvas, &text, CENTRE.y, Color::AMBER, 1.0);
        }
    }

    fn close(&mut self, services: &mut Services, _: &mut Frame) {
        if self.source == ReplaySource::CommandLine {
            services.last_used.moment_in_replay = self.view.player.moment;
        }
    }
}

/// Formats a time such as "1:05.3".
fn clock(time: Duration) -> String {
    format!("{}.{}", look::minutes_and_seconds(time), time.subsec_millis() / 100)
}
