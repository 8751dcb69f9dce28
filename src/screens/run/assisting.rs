//! What the assists do to a run: to its buttons, to its replay, and the offer of them.

use super::RunScreen;
use super::kind::{Phase, Run};
use crate::canvas::{Canvas, Color, TextStyle};
use crate::frame::{Action, Control, Frame, Input, Key, Keymap, Pointer, PointerAction};
use crate::geometry::{Bounds, CENTRE};
use crate::services::Services;
use crate::ui::chips::{self, Chip, ChipLook};
use crate::ui::flight_keys::{ROTATE, SCALE, SKEW, STEER};
use crate::ui::look::{self, NIGHT};
use crate::ui::pointer_steering::Stride;
use crate::world::assist::Steer;
use crate::world::{self, Buttons, Simulation};
use glam::DVec2;

pub const SHOW_ASSISTS: Action = Action::new("assists", Key::F2);
pub const ASSISTS_CONTROL: Control = Control::new(&[SHOW_ASSISTS], "assists");

const OFFER: &str = "Assists can twist the ship for you, slow the game, or let the mouse steer.";
const OFFER_BUTTON: Bounds = Bounds { low: DVec2::new(1020.0, 14.0), high: DVec2::new(1240.0, 50.0) };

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
            let stride = Stride {
                ship: self.run.ship().pose.position,
                speed: self.run.speed(),
                dt: self.run.tick_rate().period(),
            };
            buttons = self.pointer.add_to(buttons, stride, |point| self.run.in_world(point));
        }
        if self.assists.auto_twist {
            if is_at_start && !(buttons.has(Buttons::ARROWS) && self.run.starts_by_steering()) {
                buttons = buttons.without(Buttons::ARROWS) | Buttons::START;
                self.flight_keys.ignore_held_keys();
            }
            // A track's twists keep to the music, which fine work would slow.
            let of_player = if R::TIMES_KEYS { Buttons::TWISTS | Buttons::FINE } else { Buttons::TWISTS };
            buttons = buttons.without(of_player) | self.run.twists(services);
        }
        buttons
    }

    /// After each step. An assist that was on for one step marks the whole run.
    pub(super) fn note_assists(&mut self) {
        let attempt = &mut self.attempt;
        let is_helped = if R::CAN_FAIL { self.assists.help_on_a_track() } else { self.assists.help_elsewhere() };
        if is_helped {
            attempt.fair_play.is_assisted = true;
            attempt.recording.mark_as_assisted();
        }
        if R::CAN_FAIL && self.assists.no_failing && !std::mem::replace(&mut self.cannot_fail, true) {
            self.run.world_mut().apply(world::Command::NoFailing);
            attempt.recording.add_command(world::Command::NoFailing);
        }
    }

    /// True if the pointer has flown the ship, and so has done nothing else.
    pub(super) fn steer_by_pointer(&mut self, pointer: Pointer, frame: &mut Frame) -> bool {
        if self.assists.steer != Steer::Pointer {
            return false;
        }
        self.pointer.point(pointer);
        let is_click = pointer.action == PointerAction::Clicked;
        match self.attempt.phase {
            Phase::AtStart => self.was_clicked_to_start |= is_click,
            // The buttons have no ship to size then, and a trackpad has no other way to pause.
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

    /// The hint line leaves out the keys that do nothing.
    pub(super) fn controls_with_assists(&self, paused: bool) -> Vec<Control> {
        let mut controls = self.run.controls(self.attempt.phase, paused);
        for control in &mut controls {
            let is_twist = [ROTATE, SCALE, SKEW].iter().any(|twist| twist.actions == control.actions);
            let is_steering = control.actions == STEER.actions && control.help == STEER.help;
            if (is_twist && self.assists.auto_twist) || (is_steering && self.assists.steer == Steer::Pointer) {
                *control = control.unhinted();
            }
        }
        controls.extend((paused || self.attempt.phase != Phase::Running).then_some(ASSISTS_CONTROL));
        controls
    }

    /// The run is over, or is given up.
    pub(super) fn count_failure(&mut self, services: &mut Services) {
        if let Some(has_gone_badly) = self.run.has_gone_badly(services) {
            self.offers_assists = services.should_offer_assists(has_gone_badly);
        }
    }

    fn shows_offer(&self) -> bool {
        self.offers_assists && (self.attempt.phase == Phase::AtStart || self.shown_result().is_some())
    }

    pub(super) fn is_click_on_offer(&self, pointer: Pointer) -> bool {
        self.shows_offer() && pointer.action == PointerAction::Clicked && OFFER_BUTTON.contains(pointer.on_screen)
    }

    pub(super) fn draw_assists(&self, canvas: &mut Canvas, keymap: &Keymap) {
        if self.shows_offer() {
            look::draw_band(canvas, 0.0..64.0, 1.0);
            canvas.text(OFFER, DVec2::new(40.0, 32.0), TextStyle::new(21.0, Color::INK));
            let label = format!("Show me  {}", keymap.label(&[SHOW_ASSISTS]));
            chips::draw(
                canvas,
                &[Chip { area: OFFER_BUTTON, label, command: (), look: ChipLook::Inviting }],
                DVec2::ZERO,
            );
        }
        if self.shown_result().is_some() && self.attempt.fair_play.is_assisted {
            let (words, at) = (" with assists ", DVec2::new(CENTRE.x, 81.0));
            let style = TextStyle::new(18.0, Color::INK).centred();
            canvas.tint(look::box_corners(at, DVec2::new(style.width(words), 26.0), 0.0), NIGHT);
            canvas.text(words, at, style);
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
