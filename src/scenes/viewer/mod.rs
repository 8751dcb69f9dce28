//! Plays a replay, with seeking.

pub mod clip;
#[cfg(test)]
mod tests;

use super::{REPLAY, Shared, rush, swarm};
use crate::canvas::{Canvas, Color};
use crate::files::records::Contest;
use crate::frame::actions::PAUSE_HINTS;
use crate::frame::{
    Action, Control, Drawing, Frame, Key, Keymap, Needs, OwnTime, PadButton, Pointer, Request, Screen, Shown, Timing,
    hud,
};
use crate::geometry::{CENTRE, FIELD};
use crate::ui::effects::Effects;
use crate::ui::race::ghost::Ghost;
use crate::ui::race::view::{self, palette_of};
use crate::ui::rush::view as rush_view;
use crate::ui::{flight_view, look};
use crate::world::World;
use crate::world::race::Race;
use crate::world::replay::Replay;
use crate::world::replay_player::{ReplayPlayer, SEEK_BY};
use anyhow::Result;
use glam::DVec2;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

const SEEK_BACK: Action = Action::new("seek-back", Key::Left).on_pad(PadButton::Left);
const SEEK_FORWARD: Action = Action::new("seek-forward", Key::Right).on_pad(PadButton::Right);
const REWIND: Action = Action::new("rewind", Key::Backspace).on_pad(PadButton::North);
pub const WATCH: Action = Action::new("watch", Key::Enter).on_pad(PadButton::South);

pub const SEEK: Control = Control::new(&[SEEK_BACK, SEEK_FORWARD], "back, forward by 5 s").hinted("seek");
pub const WATCH_CONTROL: Control = Control::new(&[WATCH], "watch the finished run");
pub const BACK_TO_RESULT: Control = Control::new(&[WATCH], "back to the result").hinted("back");
pub const CONTROLS: &[Control] = &[SEEK, Control::new(&[REWIND], "back to the start").hinted("rewind")];

/// The most that one frame spends on playing. With its drawing, it stays well under 100 ms.
const WORK_PER_FRAME: Duration = Duration::from_millis(20);

const BAR_CORNER: DVec2 = DVec2::new(16.0, FIELD.y - hud::BAND - 9.0);
const BAR_SIZE: DVec2 = DVec2::new(FIELD.x - 32.0, 4.0);
/// A click this far above or below the bar is on it.
const BAR_REACH: f64 = 14.0;

pub struct Viewer {
    shared: Rc<Shared>,
    player: ReplayPlayer,
    controls: &'static [Control],
    /// Its number key, if it is a scene of its own.
    scene: Option<Action>,
    steps_in_frame: u64,
    effects: Effects,
    warned: bool,
}

impl Viewer {
    /// Shows the replay that the command line named, from where it was last left.
    pub fn as_scene(shared: Rc<Shared>, replay: Arc<Replay>) -> Self {
        let mut viewer = Self { scene: Some(REPLAY), ..Self::over_result(shared, replay, CONTROLS) };
        viewer.player.seek(viewer.shared.replay_place.get());
        viewer
    }

    /// Shows a run from its result. Those of `controls` that are not the viewer's own go back there.
    pub fn over_result(shared: Rc<Shared>, replay: Arc<Replay>, controls: &'static [Control]) -> Self {
        let (player, effects) = (ReplayPlayer::new(replay), Effects::default());
        Self { shared, player, controls, scene: None, steps_in_frame: 0, effects, warned: false }
    }

    fn seek(&mut self, moment: Duration) -> Request {
        self.player.seek(moment);
        self.effects.clear();
        Request::Stay
    }

    fn lengthen_trail(&mut self) {
        if let Some(ship) = self.shown(1.0).ship {
            self.effects.follow(ship.position);
        }
    }

    fn draw_world(&self, canvas: &mut Canvas, top_line: f64) {
        let alpha = self.player.alpha();
        match &self.player.playhead.world {
            World::Flight(flight) => {
                flight_view::draw_stars(canvas);
                flight_view::draw_ship(canvas, &flight.shape, &flight.ship, alpha, self.player.moment);
            }
            World::Race(race) => self.draw_race(canvas, race, top_line),
            World::Rush(rush) => {
                rush_view::draw_scenery(canvas, rush, alpha, &self.effects);
                rush_view::draw_ship(canvas, rush, alpha, &self.effects);
                canvas.fix_to_screen();
                look::draw_hint_band(canvas);
                rush_view::draw_top_line(canvas, rush, "", top_line);
            }
            World::Swarm(balls) => swarm::draw(canvas, balls, alpha),
        }
    }

    /// Beside the player's best, or if that is what is being watched, beside the rival.
    fn draw_race(&self, canvas: &mut Canvas, race: &Race, top_line: f64) {
        let (courses, contest, alpha) = (self.shared.courses.borrow(), Contest::on(&race.course), self.player.alpha());
        let place = courses.place_of(&contest);
        let best = self.shared.records.best(&contest).filter(|best| best.replay.length != self.player.length);
        let best = best.map(|best| Ghost::of(best, "best", Color::VIOLET));
        let ghost = best.or_else(|| Ghost::rival(&self.shared.records, &courses.entries[place?]));
        let palette = palette_of(place.unwrap_or(usize::MAX));
        view::draw_course(canvas, race, alpha, palette, ghost.as_slice(), &self.effects);
        view::draw_racer(canvas, race, alpha, &self.effects);
        canvas.fix_to_screen();
        view::draw_top_line(canvas, race, palette, None, top_line);
    }

    fn draw_progress(&self, canvas: &mut Canvas) {
        let player = &self.player;
        let (corner, size) = (BAR_CORNER, BAR_SIZE);
        let played = DVec2::new(size.x * player.moment.div_duration_f64(player.length).min(1.0), size.y);
        canvas.rect(corner, size, Color::FAINT);
        canvas.rect(corner, played, Color::CYAN);
        canvas.circle(corner + DVec2::new(played.x, size.y / 2.0), 6.0, Color::INK);
        if let Some(progress) = player.seek_progress() {
            let text = format!("Seeking {}: {:.0}%", clock(player.moment), progress * 100.0);
            hud::draw_label(canvas, &text, CENTRE.y, Color::AMBER, 1.0);
        }
    }
}

impl Screen for Viewer {
    fn controls(&self, _paused: bool) -> &[Control] {
        self.controls
    }

    fn needs(&self) -> Needs {
        Needs {
            scene: self.scene,
            timing: Some(Timing::DEFAULT),
            shared_hints: PAUSE_HINTS,
            busy: self.player.seek_progress().is_some(),
            still: self.player.moment >= self.player.length && self.effects.are_over(),
            ..Needs::default()
        }
    }

    fn press(&mut self, action: Action, _: &mut Frame) -> Request {
        let moment = match action {
            SEEK_BACK => self.player.moment.saturating_sub(SEEK_BY),
            SEEK_FORWARD => self.player.moment + SEEK_BY,
            REWIND => Duration::ZERO,
            WATCH => return Request::Back,
            _ => return Request::BackAndPress(action),
        };
        self.seek(moment)
    }

    fn point(&mut self, pointer: Pointer, _: &mut Frame) -> Option<Request> {
        let on_bar = pointer.on_screen - BAR_CORNER;
        let moment = self.player.length.mul_f64((on_bar.x / BAR_SIZE.x).clamp(0.0, 1.0));
        (pointer.clicked && on_bar.y.abs() < BAR_REACH).then(|| self.seek(moment))
    }

    fn frame_start(&mut self, frame: &mut Frame) {
        self.effects.advance(frame.game_delta(), self.shared.settings.borrow().reduced_motion);
        let deadline = frame.stopwatch() + WORK_PER_FRAME;
        let has_time = &|| frame.stopwatch() < deadline;
        self.steps_in_frame = 0;
        if self.player.continue_seek(has_time) {
            let (steps_before, mut events) = (self.player.playhead.steps, Vec::new());
            self.player.play(frame.clock().game_delta(), has_time, &mut events);
            for _ in 0..frame.single_steps() {
                self.player.single_step(&mut events);
            }
            self.steps_in_frame = self.player.playhead.steps - steps_before;
            self.effects.add(&events, &mut self.shared.speaker.borrow_mut());
        }
        if let Some(second) = self.player.playhead.differs.filter(|_| !self.warned) {
            self.warned = true;
            frame.warn(format!("from second {second} on, the replay differs from what was recorded"));
        }
    }

    fn draw(&self, canvas: &mut Canvas, drawing: Drawing) {
        self.draw_world(canvas, drawing.top_line);
        canvas.fix_to_screen();
        self.draw_progress(canvas);
    }

    fn frame_end(&mut self, frame: &mut Frame) -> Request {
        self.lengthen_trail();
        let is_playing = self.player.seek_progress().is_none() && self.player.moment < self.player.length;
        if let (World::Rush(rush), true) = (&self.player.playhead.world, is_playing) {
            self.shared.play_music(frame, rush::music(rush, self.player.alpha()));
        }
        Request::Stay
    }

    fn status(&self, _: &Keymap) -> String {
        format!("replay {} / {}", clock(self.player.moment), clock(self.player.length))
    }

    fn shown(&self, _: f64) -> Shown {
        let ship = self.player.playhead.world.simulation().ship();
        Shown {
            ship: ship.map(|ship| ship.drawn(self.player.alpha())),
            own_time: Some(OwnTime { moment: self.player.moment, steps_in_frame: self.steps_in_frame }),
        }
    }

    fn close(&mut self) -> Result<()> {
        if self.scene.is_some() {
            self.shared.replay_place.set(self.player.moment);
        }
        Ok(())
    }
}

/// Such as "1:05.3".
fn clock(time: Duration) -> String {
    format!("{}.{}", look::minutes_and_seconds(time), time.subsec_millis() / 100)
}
