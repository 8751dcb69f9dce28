//! What Rush and the race both offer around a run: the pause menu, and ways to keep a finished run.

use super::settings::SettingsScreen;
use super::viewer::clip::{self, ClipOrder};
use super::{FLY, Shared};
use crate::canvas::{Canvas, Color, Lettering};
use crate::files::replay::{self, RecordedRun};
use crate::files::write;
use crate::frame::actions::PAUSE;
use crate::frame::{Action, Control, Drawing, Key, PadButton, Request};
use crate::geometry::CENTRE;
use crate::ui::menu::{self, Menu, button};
use crate::ui::{Palette, flight_keys, look};
use directories::UserDirs;
use glam::DVec2;
use std::rc::Rc;
use std::time::Duration;

pub const RETRY: Action = Action::new("retry", Key::R).on_pad(PadButton::North);
pub const SETTINGS: Action = Action::new("settings", Key::O).on_pad(PadButton::North);
pub const HOME: Action = Action::new("home", Key::H);
pub const SAVE_RUN: Action = Action::new("save-run", Key::X);
pub const SAVE_CLIP: Action = Action::new("save-clip", Key::B);

pub const RETRY_CONTROL: Control = Control::new(&[RETRY], "retry").hinted("retry");
pub const RETRY_TOO_CONTROL: Control = Control::new(&[flight_keys::RESET], "retry too");
pub const SETTINGS_CONTROL: Control = Control::new(&[SETTINGS], "settings");
pub const HOME_CONTROL: Control = Control::new(&[HOME], "home");
pub const SAVE_CONTROL: Control = Control::new(&[SAVE_RUN], "save the run as a replay");
pub const CLIP_CONTROL: Control = Control::new(&[SAVE_CLIP], "save its last 15 s as a GIF");

const CLIP_LENGTH: Duration = Duration::from_secs(15);

pub struct PauseMenu(pub Menu);

impl PauseMenu {
    /// It stands on the side where the ship is not, so that the player can see where they will go on.
    pub fn beside(ship: DVec2) -> Self {
        let buttons =
            vec![button(PAUSE, "Resume"), button(RETRY, "Retry"), button(SETTINGS, "Settings"), button(HOME, "Home")];
        let side = if ship.x > CENTRE.x { -1.0 } else { 1.0 };
        Self(Menu::column(buttons, CENTRE + DVec2::new(side * 330.0, 36.0)))
    }

    pub fn draw(&self, canvas: &mut Canvas, palette: Palette, drawing: Drawing, controls: &[Control]) {
        look::draw_card(canvas, self.0.centre - DVec2::Y * 36.0, DVec2::new(320.0, 350.0), palette.accent);
        canvas.lettering("PAUSED", self.0.centre - DVec2::Y * 160.0, Lettering::new(32.0, Color::INK).centred());
        self.0.draw(canvas, palette.accent, drawing.keymap, controls);
    }
}

/// Does what these menus have in common. Any other action changes nothing.
pub fn carry_out(action: Action, shared: &Rc<Shared>) -> Request {
    match action {
        PAUSE => Request::Resume,
        SETTINGS => Request::Open(Box::new(SettingsScreen::new(shared.clone()))),
        HOME => {
            shared.plain_flight.set(false);
            Request::EnterScene(FLY)
        }
        _ => Request::Stay,
    }
}

/// Saves a run under a new name, off the loop: as a clip or as a replay, by `action`.
pub fn save(action: Action, shared: &Shared, recorded: &RecordedRun, game: &'static str) -> Request {
    let saved = |path: std::path::PathBuf| Some(format!("Saved {}", path.display()));
    if action == SAVE_RUN {
        let text = recorded.text.clone();
        shared.chores.start(move || replay::save_new(game, &text).map(saved));
        return Request::Stay;
    }
    let (replay, reduced_motion) = (recorded.run.replay.clone(), shared.settings.borrow().reduced_motion);
    let order = ClipOrder {
        part: replay.length.saturating_sub(CLIP_LENGTH)..replay.length,
        replay,
        size: crate::files::clip::USUAL_SIZE,
        reduced_motion,
    };
    shared.chores.start_long("Making the clip", move |progress| {
        let gif = clip::make(order, progress)?;
        write::save_for_user(UserDirs::picture_dir, &format!("deltaship-{game}"), "gif", &gif.bytes).map(saved)
    });
    Request::Stay
}

/// The keys of the pause menu, with one of the game's own. The ship's own keys go on working, for single steps.
pub const fn pause_controls(own: Control) -> [Control; 7] {
    [menu::MOVE_CONTROL, menu::CHOOSE_CONTROL, RETRY_CONTROL, RETRY_TOO_CONTROL, SETTINGS_CONTROL, HOME_CONTROL, own]
}
