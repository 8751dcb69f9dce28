//! The course editor. This file hands events to its parts: `gestures` for the pointer on the map, `commands` for
//! keys and buttons, and `numbers` for what is typed. `document` keeps the result saved and checked.

mod commands;
mod document;
mod gestures;
mod handles;
mod numbers;
mod panels;
mod picture;
mod snap;
mod tools;

pub use commands::BINDINGS;

use super::{Choice, Destination, SaveState, Screen, Transition};
use crate::canvas::{Canvas, Color};
use crate::files::course::draft::{Draft, Piece};
use crate::files::course::{PieceId, PieceKind};
use crate::frame::commands::ESCAPE;
use crate::frame::{Action, Drawing, Event, Frame, Info, Key, Pointer, PointerAction, command_for, controls_of, hud};
use crate::geometry::{Bounds, CENTRE, FIELD, Polygon};
use crate::services::Services;
use crate::services::editing::{DraftSource, FlownPath};
use crate::services::jobs::Job;
use crate::services::open_draft::{OpenDraft, Resolution};
use crate::ui::Palette;
use crate::ui::race::camera::Sight;
use crate::ui::screen_keys::BACK_HINTS;
use crate::ui::widgets::{Focus, MENU_CONTROLS, Response, TYPING_CONTROLS, paragraph};
use anyhow::Result;
use commands::Command;
use document::Document;
use gestures::{Gesture, Modifiers};
use glam::DVec2;
use numbers::Typing;
use std::collections::BTreeSet;
use tools::Tool;

use numbers::Value;

/// The part of the screen that shows the course. The bars and panels lie around it.
const MAP: Bounds = Bounds { low: DVec2::new(140.0, 54.0), high: DVec2::new(1020.0, 630.0) };

pub enum EditorScreen {
    Opening(Job<Result<OpenDraft<Draft>>>),
    /// The course could not be opened, for this reason.
    Refused(String),
    Open(Box<Editor>),
}

pub struct Editor {
    document: Document,
    ship: Polygon,
    sight: Sight,
    tool: Tool,
    brush_width: f64,
    snaps: bool,

    selected: BTreeSet<PieceId>,
    /// The index of the selected piece's corner that was last dragged.
    corner: Option<usize>,
    clipboard: Vec<Piece>,
    shows_course_panel: bool,
    typing: Option<Typing>,

    /// Where the pointer is on the screen, and where its button last went down.
    pointer: DVec2,
    pressed_at: DVec2,
    has_dragged: bool,
    /// The pointer has moved since the preview was last made.
    has_moved: bool,
    modifiers: Modifiers,
    gesture: Option<Gesture>,
    focus: Focus<Command>,

    /// The last test flight, and where the origin of the flown course lies in the draft.
    last_flight: Option<(FlownPath, DVec2)>,
    origin_of_next_flight: DVec2,
    /// The player has asked to save, and is to be told where the file is.
    announces_file: bool,
}

impl Editor {
    fn new(opened: OpenDraft<Draft>, ship: Polygon) -> Self {
        let (field, is_blank) = (opened.draft.field, opened.draft.pieces().count() == 1);
        let mut editor = Self {
            document: Document::new(opened),
            ship,
            sight: Sight { centre: CENTRE, zoom: 1.0 },
            tool: if is_blank { Tool::Brush } else { Tool::Select },
            brush_width: 360.0,
            snaps: true,
            selected: BTreeSet::new(),
            corner: None,
            clipboard: Vec::new(),
            shows_course_panel: false,
            typing: None,
            pointer: DVec2::ZERO,
            pressed_at: DVec2::ZERO,
            has_dragged: false,
            has_moved: false,
            modifiers: Modifiers::default(),
            gesture: None,
            focus: Focus::on(None),
            last_flight: None,
            origin_of_next_flight: DVec2::ZERO,
            announces_file: false,
        };
        editor.show(field);
        editor
    }

    fn only_selected(&self) -> Option<(PieceId, &Piece)> {
        let id = *self.selected.first().filter(|_| self.selected.len() == 1)?;
        Some((id, self.document.draft.piece(id)?))
    }

    fn select(&mut self, pieces: BTreeSet<PieceId>, corner: Option<usize>) {
        (self.selected, self.corner) = (pieces, corner);
    }

    fn read_modifiers(&mut self, frame: &Frame) {
        let modifiers = Modifiers {
            goes_free: frame.is_held(commands::GO_FREE),
            selects_more: frame.is_down(Key::Control) || frame.is_down(Key::Super),
            pans: frame.is_held(commands::PAN),
        };
        self.has_moved |= std::mem::replace(&mut self.modifiers, modifiers) != modifiers;
    }

    fn handle(&mut self, event: Event, services: &mut Services, frame: &mut Frame) -> Option<Transition> {
        self.read_modifiers(frame);
        let dialog = self.conflict_dialog();
        let command = match event {
            Event::AnyKey(_) | Event::FileDropped(_) | Event::CloseRequested => return None,
            Event::Pressed(ESCAPE) if dialog.is_some() => Some(Command::Resolve(Resolution::KeepBoth)),
            _ if dialog.is_some() => self.focus.handle(event, dialog?).with_sound(&mut services.speaker)?,
            Event::Pointer(pointer) => self.point(pointer, services, frame),
            _ if self.typing.as_mut().is_some_and(|typing| typing.field.handle(event)) => None,
            Event::Typed(_) => None,
            Event::Pressed(action) if action != ESCAPE && command_for(action, BINDINGS).is_none() => return None,
            Event::Pressed(action) if self.typing.is_some() => self.press_while_typing(action, frame),
            Event::Pressed(action) => self.press_key(action),
            Event::Interrupted => {
                self.cancel_gesture();
                None
            }
        };
        Some(command.map_or(Transition::Stay, |command| self.obey(command, services, frame)))
    }

    fn point(&mut self, pointer: Pointer, services: &mut Services, frame: &mut Frame) -> Option<Command> {
        self.pointer = pointer.on_screen;
        if pointer.action == PointerAction::Clicked {
            self.end_typing(frame);
        }
        if let Response::Command(command) =
            self.focus.handle(Event::Pointer(pointer), self.widgets(services, frame.keymap()))
        {
            return Some(command);
        }
        match pointer.action {
            PointerAction::Moved => self.follow_pointer(),
            PointerAction::Dragged => self.drag(),
            PointerAction::Clicked if self.is_pointer_on_map() => self.press(services),
            PointerAction::Clicked | PointerAction::RightReleased => {}
            PointerAction::Released => {
                let gates = self.document.draft.count(PieceKind::Gate);
                self.release();
                if self.document.draft.count(PieceKind::Gate) > gates {
                    self.document.place_new_gate(PieceId { kind: PieceKind::Gate, index: gates }, &services.jobs);
                }
            }
            PointerAction::RightClicked => self.end_corners(),
            PointerAction::Wheel(clicks) => {
                self.zoom(clicks / 4.0, self.pointer);
                self.follow_pointer();
            }
        }
        None
    }

    fn press_key(&mut self, action: Action) -> Option<Command> {
        match action {
            ESCAPE | commands::FLY if matches!(self.gesture, Some(Gesture::Corners { .. })) => self.end_corners(),
            ESCAPE if self.gesture.is_some() => self.cancel_gesture(),
            ESCAPE if self.shows_course_panel => self.shows_course_panel = false,
            ESCAPE if !self.selected.is_empty() || self.tool == Tool::FlyFrom => {
                (self.tool, self.selected) = (Tool::Select, BTreeSet::new())
            }
            ESCAPE => return Some(Command::Leave),
            _ => return command_for(action, BINDINGS),
        }
        None
    }

    fn press_while_typing(&mut self, action: Action, frame: &mut Frame) -> Option<Command> {
        let typed = self.typing.as_ref()?.value;
        match action {
            ESCAPE => self.typing = None,
            commands::FLY | commands::NEXT_TOOL => {
                self.shows_course_panel &= action == commands::NEXT_TOOL || typed != Value::Name;
                self.end_typing(frame);
            }
            _ if action.is_shortcut => {
                self.end_typing(frame);
                return command_for(action, BINDINGS);
            }
            _ => {}
        }
        let values = self.values_shown();
        let next = values.iter().skip_while(|&&value| value != typed).chain(&values).nth(1);
        next.filter(|_| action == commands::NEXT_TOOL).map(|&value| Command::Type(value))
    }

    fn end_typing(&mut self, frame: &mut Frame) {
        if !self.finish_typing() {
            frame.notify("That is not a number, so the old one stays");
        }
    }

    fn update(&mut self, services: &mut Services, frame: &mut Frame) {
        self.read_modifiers(frame);
        if self.update_gesture(frame.clock().frame_time().as_secs_f64().min(0.05)) {
            frame.report_busy();
        }
        if let Some(gate) = self.document.take_placed_gate() {
            self.cancel_gesture();
            self.select([gate].into(), None);
        }
        if self.document.update(frame.now(), services) {
            self.select(BTreeSet::new(), None);
        }
        if let Some(cause) = self.document.location.why_moved.take() {
            frame.notices().warn(format!("{cause}; the course is now saved with your others"));
            self.announces_file = true;
        }
        if self.document.why_not_saved.is_some() {
            // The next attempt to save needs a frame, even if no key is pressed.
            frame.report_busy();
        }
        if self.document.save_state() != SaveState::Saving
            && std::mem::take(&mut self.announces_file)
            && let (Some(path), None) = (&self.document.location.path, &self.document.why_not_saved)
        {
            frame.notices().announce_saved(path);
        }
    }
}

impl EditorScreen {
    pub fn new(source: DraftSource, services: &mut Services) -> Self {
        Self::Opening(OpenDraft::start_opening(source, &services.library, &services.jobs))
    }
}

impl Screen for EditorScreen {
    fn info(&self, _paused: bool) -> Info {
        let is_typing = matches!(self, Self::Open(editor) if editor.typing.is_some());
        let controls = match self {
            Self::Open(editor) if editor.conflict_dialog().is_some() => MENU_CONTROLS.into(),
            _ if is_typing => [commands::CONTROLS_WHILE_TYPING, TYPING_CONTROLS].concat(),
            _ => controls_of(BINDINGS),
        };
        Info {
            controls,
            takes_text: is_typing,
            more_hints: if is_typing { Vec::new() } else { BACK_HINTS.into() },
            more_help: commands::MORE_HELP,
            keep_clear: MAP.high.y..FIELD.y,
            ..Info::default()
        }
    }

    fn handle(&mut self, event: Event, services: &mut Services, frame: &mut Frame) -> Option<Transition> {
        if let Self::Open(editor) = self { editor.handle(event, services, frame) } else { None }
    }

    fn update(&mut self, services: &mut Services, frame: &mut Frame) {
        if let Self::Opening(answer) = self {
            match answer.take() {
                Some(Ok(opened)) => *self = Self::Open(Box::new(Editor::new(opened, services.library.ship.clone()))),
                Some(Err(error)) => *self = Self::Refused(format!("{error:#}")),
                None => {}
            }
        }
        if let Self::Open(editor) = self {
            editor.update(services, frame);
        }
        frame.reset_camera();
        frame.report_still();
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services, drawing: Drawing) {
        canvas.fix_to_screen();
        Palette::STEEL.draw_backdrop(canvas);
        let words = match self {
            Self::Open(editor) => return editor.draw(canvas, services, drawing.keymap),
            Self::Opening(_) => "Opening…",
            Self::Refused(cause) => cause,
        };
        paragraph(words, Color::INK).draw(canvas);
    }

    fn take_transition(&mut self, frame: &mut Frame) -> Option<Transition> {
        let Self::Open(editor) = self else { return None };
        let flight = editor.document.flight.take()?.map_err(|error| frame.notify(format!("{error:#}"))).ok()?;
        editor.cancel_gesture();
        Some(Transition::Open(Destination::TestFlight(flight)))
    }

    fn uncovered(&mut self, _: Option<Choice>, services: &mut Services, _: &mut Frame) {
        let flight = std::mem::take(&mut services.last_flight);
        if let Self::Open(editor) = self
            && !flight.lines.is_empty()
        {
            editor.last_flight = Some((flight, editor.origin_of_next_flight));
        }
    }

    fn save_now(&mut self) {
        if let Self::Open(editor) = self {
            editor.finish_typing();
            editor.document.retry_saving();
        }
    }

    fn save_state(&self) -> SaveState {
        if let Self::Open(editor) = self { editor.document.save_state() } else { SaveState::Saved }
    }

    fn close(&mut self, services: &mut Services, _: &mut Frame) {
        if let Self::Open(editor) = self {
            editor.finish_typing();
            editor.document.close(services);
        }
    }
}
