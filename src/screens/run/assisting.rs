//! What the assists do to a run: to its buttons, to its replay, and the offer of them.

use super::RunScreen;
use super::commands::{Command, SHOW_ASSISTS, Stage};
use super::kind::{Phase, Run, Status};
use crate::canvas::{Canvas, Color};
use crate::frame::{Action, Control, Frame, Input, Keymap, Pointer, PointerAction};
use crate::geometry::CENTRE;
use crate::services::Services;
use crate::services::settings::Memory;
use crate::ui::flight_keys::{SCALE, action_of};
use crate::ui::look::NIGHT;
use crate::ui::pointer_steering::Stride;
use crate::ui::screen_keys::RETRY;
use crate::ui::widgets::{State, Widget, chip, column, row, space, text};
use crate::world::assist::{Assists, Steer};
use crate::world::{self, Buttons};
use glam::DVec2;

const OFFER: &str = "Assists can shape the ship for you, slow the game, or let the mouse steer.";
const FAILURES_BEFORE_AN_OFFER: u32 = 3;

impl<R: Run> RunScreen<R> {
    /// The keys, with what the pointer and `auto-twist` add to them.
    pub(super) fn buttons(&mut self, input: &Input, services: &Services) -> Buttons {
        let (mut buttons, is_at_start) = (self.flight_keys.buttons(input), self.attempt.phase == Phase::AtStart);
        if is_at_start && std::mem::take(&mut self.was_clicked_to_start) {
            buttons = buttons | Buttons::START;
        }
        // Nothing but the player starts a run.
        if is_at_start && !buttons.moves() {
            return buttons;
        }
        if self.assists.steer == Steer::Pointer && !is_at_start {
            let Status { ship, speed, tick_rate, sight, world_size, .. } = self.run.status();
            let stride = Stride { ship: ship.pose.position, speed, dt: tick_rate.period() };
            buttons =
                self.pointer.add_to(buttons, stride, |point| sight.in_course(point).clamp(DVec2::ZERO, world_size));
        }
        if self.assists.auto_twist {
            if is_at_start && !(buttons.has(Buttons::ARROWS) && self.run.status().starts_by_steering) {
                buttons = buttons.without(Buttons::ARROWS) | Buttons::START;
                self.flight_keys.ignore_held_keys();
            }
            // On a track the key for fine work is ignored too, since it would make the assist's twists late for the
            // beat.
            let overridden =
                if R::KIND.uses_key_timestamps { Buttons::TWISTS | Buttons::FINE } else { Buttons::TWISTS };
            buttons = buttons.without(overridden) | self.run.twists(services);
        }
        buttons
    }

    /// Runs after each step. An assist that was on for even one step marks the whole run.
    pub(super) fn note_assists(&mut self) {
        let attempt = &mut self.attempt;
        let is_helped = if R::KIND.can_fail { self.assists.help_on_a_track() } else { self.assists.help_elsewhere() };
        if is_helped {
            attempt.fair_play.is_assisted = true;
            attempt.recording.mark_as_assisted();
        }
        if R::KIND.can_fail && self.assists.no_failing && !std::mem::replace(&mut self.cannot_fail, true) {
            self.run.world().apply(world::Command::NoFailing);
            attempt.recording.add_command(world::Command::NoFailing);
        }
    }

    /// Gives a pointer event to the assist that steers. Returns whether that has used it.
    pub(super) fn steer_by_pointer(&mut self, pointer: Pointer, frame: &mut Frame) -> bool {
        if self.assists.steer != Steer::Pointer {
            return false;
        }
        self.pointer.point(pointer);
        let is_click = pointer.action == PointerAction::Clicked;
        match self.attempt.phase {
            Phase::AtStart => self.was_clicked_to_start |= is_click,
            // With auto-twist the mouse buttons do not size the ship, so a click pauses. A trackpad has no other way to
            // pause.
            Phase::Running if self.is_live(frame) && self.assists.auto_twist && is_click => frame.set_paused(true),
            Phase::Running if self.is_live(frame) => return true,
            Phase::Running | Phase::Over => {
                self.pointer.let_go();
                return false;
            }
        }
        self.pointer.let_go();
        true
    }

    /// The controls of the present stage. The hint line leaves out the ship's keys that the player has no use for.
    pub(super) fn controls(&self, paused: bool) -> Vec<Control> {
        let status = self.run.status();
        let mut bindings = R::KIND.bindings(self.stage(paused));
        bindings.retain(|binding| {
            !status.is_test_flight || !matches!(binding.commands, [Command::Next | Command::ShowList | Command::Home])
        });
        let unused = Buttons::TWISTS.without(status.twists_in_use) | self.assists.buttons_taken_over();
        let is_unused = |action: &Action| unused.each().any(|button| action_of(button) == Some(*action));
        let adjusted = |control: Control| match control.hint {
            _ if !control.repeats && control.actions.iter().all(is_unused) => control.unhinted(),
            Some(_) if control.actions == SCALE.actions && status.size_is_speed => {
                control.hinted("size: bigger is faster")
            }
            Some(_) if control.actions == [RETRY] && R::KIND.guards_retry && self.stage(paused) == Stage::Running => {
                control.hinted("hold to retry")
            }
            _ => control,
        };
        bindings.iter().map(|binding| adjusted(binding.control)).collect()
    }

    /// Counts a run that is over or given up. A player with no assist on is offered them at a third failure in a row.
    pub(super) fn count_failure(&mut self, services: &mut Services) {
        let Some(has_gone_badly) = self.run.has_gone_badly(services) else { return };
        let failures = &mut services.learned.failures_in_a_row;
        *failures = if has_gone_badly { *failures + 1 } else { 0 };
        let is_due = *failures >= FAILURES_BEFORE_AN_OFFER && self.assists == Assists::NONE;
        self.offers_assists = is_due && services.settings.remember(Memory::AssistsOffered, true, &services.jobs);
    }

    /// The band at the top of the screen that offers the assists, while it shows.
    pub(super) fn offer<'a>(&self, keymap: &Keymap) -> Option<Widget<'a, Command>> {
        let is_shown = self.offers_assists && (self.attempt.phase == Phase::AtStart || self.shown_result().is_some());
        let button = chip(format!("Show me  {}", keymap.label(&[SHOW_ASSISTS])), Command::Assists).height(36.0);
        let band = row(20.0, [text(OFFER, Color::INK), button.state_if(true, State::Suggested)]).height(64.0);
        is_shown.then(|| column(0.0, [band.filled(NIGHT), space()]))
    }

    /// Marks the result of an assisted run, and draws the cursor that the ship follows.
    pub(super) fn draw_assists(&self, canvas: &mut Canvas) {
        if self.shown_result().is_some() && self.attempt.fair_play.is_assisted {
            text(" with assists ", Color::INK).filled(NIGHT).centred_at(DVec2::new(CENTRE.x, 81.0)).draw(canvas);
        }
        if self.assists.steer == Steer::Pointer && self.pause_menu.is_none() && self.attempt.phase != Phase::Over {
            let words: &[_] = match (self.attempt.phase, self.assists.auto_twist) {
                (Phase::AtStart, true) => &["click to start", "click again to pause"],
                (Phase::AtStart, false) => &["click to start", "wheel: turn", "buttons: size"],
                _ => &[],
            };
            self.pointer.draw_cursor(canvas, words);
        }
    }
}
