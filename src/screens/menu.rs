//! The part that all screens made of widgets share: the focus, dialogs, and the ways back.

use super::{Choice, SaveState, Screen, Transition};
use crate::canvas::Canvas;
use crate::frame::commands::ESCAPE;
use crate::frame::{
    Binding, Control, Drawing, Event, Frame, Info, Keymap, Pointer, PointerAction, command_for, controls_of,
};
use crate::services::Services;
use crate::ui::screen_keys::BACK_HINTS;
use crate::ui::widgets::{CHOOSE_CONTROL, Focus, MENU_CONTROLS, MOVE_CONTROL, Response, TYPING_CONTROLS, Widget};

/// What a menu may look at while it builds its widgets.
#[derive(Clone, Copy)]
pub struct Context<'a, C> {
    pub selected: Option<C>,
    pub services: &'a Services,
    pub keymap: &'a Keymap,
}

/// What a menu may change when it carries out a command.
pub struct Access<'a, 'b, C> {
    pub selected: &'a mut Option<C>,
    pub services: &'a mut Services,
    pub frame: &'a mut Frame<'b>,
}

/// A screen that says which widgets it holds and what their commands do. [`MenuScreen`] does the rest.
pub trait Menu {
    type Command: Copy + PartialEq + 'static;
    /// The keys for the help and the hint line. A key with a command gives that, and any other goes to the widgets.
    const KEYS: &[Binding<Self::Command>] = &[MOVE_CONTROL.held(), CHOOSE_CONTROL.held()];

    fn widgets<'a>(&'a self, context: Context<'a, Self::Command>) -> Widget<'a, Self::Command>;

    fn obey(&mut self, command: Self::Command, access: Access<Self::Command>) -> Transition;

    /// A question that has to be answered first, with the command that Escape gives.
    fn dialog<'a>(&'a self, _: Context<'a, Self::Command>) -> Option<(Widget<'a, Self::Command>, Self::Command)> {
        None
    }

    /// Sees each event before the widgets do, and may take it.
    fn intercept(&mut self, _: Event, _: Access<Self::Command>) -> Option<Transition> {
        None
    }

    /// Anything that the loop must know besides the hints. Its controls, if it has any, take the place of the `KEYS`.
    fn info(&self) -> Info {
        Info::default()
    }

    fn update(&mut self, access: Access<Self::Command>) {
        access.frame.report_still();
    }

    /// Runs after `update`, for a menu that leads on once a job is done and not at an event.
    fn take_transition(&mut self) -> Option<Transition> {
        None
    }

    /// The screen above this one has closed.
    fn uncovered(&mut self, _: Access<Self::Command>) {}

    /// These three are for a menu that holds the player's work, and are those of [`Screen`].
    fn save_now(&mut self) {}

    fn save_state(&self) -> SaveState {
        SaveState::Saved
    }

    fn close(&mut self, _: &mut Services) {}
}

/// The controls of any menu while one of its text fields is open.
pub fn typing_controls() -> Vec<Control> {
    [MENU_CONTROLS, TYPING_CONTROLS].concat()
}

pub struct MenuScreen<M: Menu> {
    menu: M,
    focus: Focus<M::Command>,
    dialog_focus: Focus<M::Command>,
}

impl<M: Menu> MenuScreen<M> {
    /// Unless a widget is `selected`, the first has the focus.
    pub fn new(menu: M, selected: Option<M::Command>) -> Self {
        Self { menu, focus: Focus::on(selected), dialog_focus: Focus::on(None) }
    }
}

impl<M: Menu> Screen for MenuScreen<M> {
    fn info(&self, _paused: bool) -> Info {
        let info = self.menu.info();
        let controls = match info.controls.is_empty() {
            true if info.takes_text => typing_controls(),
            true => controls_of(M::KEYS),
            false => info.controls.clone(),
        };
        if info.wants_any_key { info } else { Info { controls, more_hints: BACK_HINTS.into(), ..info } }
    }

    fn handle(&mut self, event: Event, services: &mut Services, frame: &mut Frame) -> Option<Transition> {
        let Self { menu, focus, dialog_focus } = self;
        if let Some(transition) = menu.intercept(event, Access { selected: &mut focus.selected, services, frame }) {
            return Some(transition);
        }
        let context = Context { selected: focus.selected, services, keymap: frame.keymap() };
        let shortcut = if let Event::Pressed(action) = event { command_for(action, M::KEYS) } else { None };
        let response = match (menu.dialog(context), shortcut) {
            (Some((_, cancel)), _) if goes_back(event) => Response::Command(cancel),
            (None, _) if goes_back(event) && !matches!(event, Event::Pressed(_)) => {
                return Some(Transition::Back(None));
            }
            (Some((dialog, _)), Some(command)) => {
                // A shortcut could change what the dialog asks about, so it is obeyed only if it gives an answer.
                let is_an_answer = dialog_focus.lay_out(dialog).focusable(command).is_some();
                if is_an_answer { Response::Command(command) } else { Response::Used }
            }
            (None, Some(command)) => Response::Command(command),
            (Some((dialog, _)), _) => dialog_focus.handle(event, dialog),
            (None, _) => focus.handle(event, menu.widgets(context)),
        };
        let Some(command) = response.with_sound(&mut services.speaker)? else { return Some(Transition::Stay) };
        *dialog_focus = Focus::on(None);
        Some(menu.obey(command, Access { selected: &mut focus.selected, services, frame }))
    }

    fn update(&mut self, services: &mut Services, frame: &mut Frame) {
        frame.reset_camera();
        self.menu.update(Access { selected: &mut self.focus.selected, services, frame });
        self.focus.update(self.menu.widgets(Context {
            selected: self.focus.selected,
            services,
            keymap: frame.keymap(),
        }));
    }

    fn take_transition(&mut self, _: &mut Frame) -> Option<Transition> {
        self.menu.take_transition()
    }

    fn uncovered(&mut self, _: Option<Choice>, services: &mut Services, frame: &mut Frame) {
        self.menu.uncovered(Access { selected: &mut self.focus.selected, services, frame });
    }

    fn save_now(&mut self) {
        self.menu.save_now();
    }

    fn save_state(&self) -> SaveState {
        self.menu.save_state()
    }

    fn close(&mut self, services: &mut Services, _: &mut Frame) {
        self.menu.close(services);
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services, drawing: Drawing) {
        let context = Context { selected: self.focus.selected, services, keymap: drawing.keymap };
        canvas.fix_to_screen();
        self.focus.draw(canvas, self.menu.widgets(context));
        if let Some((dialog, _)) = self.menu.dialog(context) {
            self.dialog_focus.draw(canvas, dialog);
        }
    }
}

/// Whether an event is Escape or a click of the right button.
pub fn goes_back(event: Event) -> bool {
    matches!(event, Event::Pressed(ESCAPE) | Event::Pointer(Pointer { action: PointerAction::RightClicked, .. }))
}
