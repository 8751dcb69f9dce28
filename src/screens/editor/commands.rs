//! What the editor's keys and buttons do.

use super::numbers::{Typing, Value};
use super::snap::{Snap, grid_step};
use super::tools::Tool;
use super::{Editor, MAP};
use crate::files::course::draft::Piece;
use crate::files::course::{PieceId, PieceKind};
use crate::frame::commands::{FASTER, SLOWER, ZOOM_CONTROL};
use crate::frame::{Action, Binding, Control, Frame, Key, Keymap};
use crate::geometry::Bounds;
use crate::screens::history::HISTORY_CONTROL;
use crate::screens::{Destination, Transition};
use crate::services::Services;
use crate::services::editing::DraftSource;
use crate::services::open_draft::Resolution;
use crate::ui::flight_keys::{DOWN, LEFT, RIGHT, UP};
use crate::ui::screen_keys::SHARE_CONTROL;
use crate::ui::widgets::{ERASE, SELECT_ALL, TextField};
use glam::DVec2;

pub const FLY: Action = Action::new("fly-course", Key::Enter);
const FLY_FROM_POINTER: Action = Action::new("fly-from-pointer", Key::H);
const DELETE: Action = Action::new("delete-piece", Key::Delete);
pub const NEXT_TOOL: Action = Action::new("next-tool", Key::Tab);

pub const GO_FREE: Action = Action::new("free-of-grid", Key::Shift);
pub const PAN: Action = Action::new("pan-view", Key::Space);
const SAVE: Action = Action::shortcut("save", Key::S);
const COPY: Action = Action::shortcut("copy", Key::C);
const CUT: Action = Action::shortcut("cut", Key::X);
const PASTE: Action = Action::shortcut("paste", Key::V);
const DUPLICATE: Action = Action::shortcut("duplicate", Key::D);
const SAVE_CONTROL: Control = Control::new(&[SAVE], "show where the file is");

/// Units of the screen to one of the draft.
const ZOOMS: [f64; 2] = [0.001, 4.0];

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Leave,
    Undo,
    Redo,
    Save,
    Take(Tool),
    NextTool,
    ToggleSnap,
    /// Zooms in by this many doublings.
    Zoom(f64),
    ShowAll,
    ShowMistake,
    /// The selected pieces, or with none the view.
    Nudge(DVec2),
    SelectAll,
    Duplicate,
    Copy,
    Cut,
    Paste,
    Delete,
    ShowCoursePanel,
    ToggleOrder,
    Type(Value),
    /// Changes a value by this many steps.
    Adjust(Value, f64),
    Fly,
    FlyFromPointer,
    Share,
    Resolve(Resolution),
    OpenOtherVersion,
}

const NUDGES: &[Command] =
    &[Command::Nudge(DVec2::NEG_X), Command::Nudge(DVec2::NEG_Y), Command::Nudge(DVec2::Y), Command::Nudge(DVec2::X)];
pub const BINDINGS: &[Binding<Command>] = &[
    Control::new(&[FLY], "fly the course").hinted("fly").does(&[Command::Fly]),
    Control::new(&[FLY_FROM_POINTER], "fly it from the pointer")
        .hinted("fly from here")
        .does(&[Command::FlyFromPointer]),
    Control::new(&[DELETE], "delete what is selected").hinted("delete").does(&[Command::Delete]),
    Control::new(&[ERASE], "the same; erase a letter").repeating().does(&[Command::Delete]),
    Control::new(&[NEXT_TOOL], "next tool; with Shift, back").hinted("tool").does(&[Command::NextTool]),
    Control::new(&[LEFT, UP, DOWN, RIGHT], "nudge the selection, or pan").hinted("nudge, pan").repeating().does(NUDGES),
    SHARE_CONTROL.does(&[Command::Share]),
    HISTORY_CONTROL.does(&[Command::Undo, Command::Redo]),
    Control::new(&[COPY, CUT, PASTE], "copy, cut, paste").does(&[Command::Copy, Command::Cut, Command::Paste]),
    Control::new(&[SELECT_ALL, DUPLICATE], "select all; duplicate").does(&[Command::SelectAll, Command::Duplicate]),
    SAVE_CONTROL.does(&[Command::Save]),
    ZOOM_CONTROL.does(&[Command::Zoom(0.5), Command::Zoom(-0.5), Command::ShowAll]),
    Control::new(&[FASTER, SLOWER], "zoom in, out").does(&[Command::Zoom(0.5), Command::Zoom(-0.5)]),
    Control::new(&[GO_FREE], "hold to drag free of the grid").held(),
    Control::new(&[PAN], "hold to drag the view").held(),
];
/// These come before the text field's own controls.
pub const CONTROLS_WHILE_TYPING: &[Control] = &[
    Control::new(&[FLY], "take what is typed").hinted("done"),
    Control::new(&[NEXT_TOOL], "go on to the next value").hinted("next"),
    HISTORY_CONTROL,
    SAVE_CONTROL,
];

pub const MORE_HELP: &[(&str, &str)] = &[("Ctrl+click, drag", "select more, or a box")];

impl Command {
    /// What the status bar says while the pointer is on the command's button, followed by the key that does the same.
    pub fn explanation(self, keymap: &Keymap) -> Option<String> {
        let mut keys = BINDINGS.iter().flat_map(|binding| binding.control.actions.iter().zip(binding.commands));
        let key = keys.find(|(_, command)| **command == self).map(|(&action, _)| keymap.label(&[action]));
        let key = key.filter(|key| !key.is_empty()).map_or(String::new(), |key| format!("  ({key})"));
        Some(format!("{}{key}", self.words()?))
    }
    fn words(self) -> Option<&'static str> {
        Some(match self {
            Self::Leave => "Leave the editor. The line below says where the course is saved.",
            Self::Undo => "Undo the last change.",
            Self::Redo => "Redo what was undone.",
            Self::Take(Tool::FlyFrom) => "Try one part of the course, from a place that you click.",
            Self::Take(tool) => tool.instruction(),
            Self::ToggleSnap => "Snap to the grid and to 45°.",
            Self::Zoom(_) => "Scrolling zooms too.",
            Self::ShowAll => "Show the whole course.",
            Self::Duplicate => "Make a copy of what is selected.",
            Self::ShowCoursePanel => "The course's name, hint and size, and the order of its gates.",
            Self::Type(Value::Name | Value::Hint) => "Click, and type.",
            Self::Type(_) | Self::Adjust(..) => "Click the number to type one, or scroll on it.",
            Self::Fly => "Fly the course. Finishing it sets its medals.",
            Self::Share => "Write one file that has the course, its medals and your ghost.",
            _ => return None,
        })
    }
}

impl Editor {
    pub(super) fn obey(&mut self, command: Command, services: &mut Services, frame: &mut Frame) -> Transition {
        self.cancel_gesture();
        match command {
            Command::Leave => return Transition::Back(None),
            // Many programs redo with Shift and the key for undo.
            Command::Undo if frame.is_down(Key::Shift) => self.travel_in_history(Command::Redo),
            Command::Undo | Command::Redo => {
                if command == Command::Undo && self.document.undoes_a_visit() {
                    frame.notify("This is the course as it was before an earlier visit. Redo goes forward again");
                }
                self.travel_in_history(command);
            }
            Command::Save => {
                self.document.save(&services.jobs);
                self.announces_file = true;
            }
            Command::Take(tool) => self.take(tool),
            Command::NextTool => {
                let (tools, way) =
                    (Tool::palette().collect::<Vec<_>>(), if frame.is_down(Key::Shift) { -1 } else { 1 });
                let index = tools.iter().position(|&tool| tool == self.tool).unwrap_or(0);
                self.take(tools[(index + tools.len()).saturating_add_signed(way) % tools.len()]);
            }
            Command::ToggleSnap => self.snaps ^= true,
            Command::Zoom(doublings) => self.zoom(doublings, MAP.centre()),
            Command::ShowAll => self.show(self.document.draft.field),
            Command::ShowMistake => self.show_mistake(),
            Command::Nudge(way) if self.selected.is_empty() => self.sight.centre += way * 90.0 / self.sight.zoom,
            Command::Nudge(way) => {
                let step = if let Snap::Grid(step) = self.snap() { step } else { 1.0 };
                let draft = self.with_changed(|piece| piece.shift(way * step));
                self.document.commit(draft);
            }
            Command::SelectAll => {
                self.tool = Tool::Select;
                self.select(self.document.draft.pieces().map(|(id, _)| id).collect(), None);
            }
            Command::Duplicate => {
                self.add_copies(self.selected_pieces(), DVec2::splat(2.0 * grid_step(self.sight.zoom)))
            }
            Command::Copy => self.clipboard = self.selected_pieces(),
            Command::Cut => {
                (self.clipboard, self.corner) = (self.selected_pieces(), None);
                self.delete(frame);
            }
            Command::Paste => {
                let middle = Bounds::of(self.clipboard.iter().map(Piece::centre)).centre();
                self.add_copies(self.clipboard.clone(), self.snap().point(self.pointed_at() - middle));
            }
            Command::Delete => self.delete(frame),
            Command::ShowCoursePanel => {
                self.shows_course_panel ^= true;
                self.typing = self.shows_course_panel.then(|| self.start_typing(Value::Name));
            }
            Command::ToggleOrder => self.document.edit(|draft| draft.any_order ^= true),
            Command::Type(value) => self.typing = Some(self.start_typing(value)),
            Command::Adjust(value, steps) => self.adjust(value, steps),
            Command::Fly => self.fly(None, services),
            Command::FlyFromPointer if MAP.contains(self.pointer) => {
                self.fly(Some(self.pointed_at().round()), services)
            }
            Command::FlyFromPointer => self.take(Tool::FlyFrom),
            Command::Share => return self.share(services, frame),
            Command::Resolve(resolution) => {
                self.document.resolve(resolution, &mut services.library.courses, &services.jobs);
            }
            Command::OpenOtherVersion => {
                let source = self.document.location.conflict.clone().map(DraftSource::File);
                return source.map_or(Transition::Stay, |source| Transition::LeaveFor(Destination::Editor(source)));
            }
        }
        Transition::Stay
    }

    fn start_typing(&self, value: Value) -> Typing {
        let mut field = TextField::new(self.text_of(value), value.most_letters());
        field.is_selected = value != Value::Hint;
        Typing { value, field }
    }

    fn take(&mut self, tool: Tool) {
        (self.tool, self.shows_course_panel) = (tool, false);
        if tool != Tool::Select {
            self.selected.clear();
        }
    }

    /// The selection stays only if every piece is still in its place.
    fn travel_in_history(&mut self, command: Command) {
        let before = self.document.draft.clone();
        if command == Command::Undo {
            self.document.undo()
        } else {
            self.document.redo()
        }
        let is_same_list =
            |id: &PieceId| id.kind != PieceKind::Gate && before.count(id.kind) == self.document.draft.count(id.kind);
        self.select(self.selected.iter().copied().filter(is_same_list).collect(), None);
    }

    /// The point at `anchor` on the screen stays there.
    pub(super) fn zoom(&mut self, doublings: f64, anchor: DVec2) {
        let held = self.sight.in_course(anchor);
        self.sight.zoom = (self.sight.zoom * libm::exp2(doublings)).clamp(ZOOMS[0], ZOOMS[1]);
        self.sight.centre += held - self.sight.in_course(anchor);
    }

    pub(super) fn show(&mut self, bounds: Bounds) {
        self.sight.zoom = (MAP.grown(-30.0).size() / bounds.size().max(DVec2::ONE)).min_element().clamp(ZOOMS[0], 1.0);
        self.sight.centre += bounds.centre() - self.sight.in_course(MAP.centre());
    }

    fn show_mistake(&mut self) {
        let Some(mistake) = self.document.current_review().and_then(|review| review.mistakes.first()) else { return };
        let Some((id, piece)) = mistake.piece.and_then(|id| Some((id, self.document.draft.piece(id)?))) else {
            return self.take(Tool::Draw(PieceKind::Gate));
        };
        self.sight.centre += piece.centre() - self.sight.in_course(MAP.centre());
        self.tool = Tool::Select;
        self.select([id].into(), None);
    }

    /// There is only one start, so that is never copied.
    fn selected_pieces(&self) -> Vec<Piece> {
        self.selected
            .iter()
            .filter(|&&id| id != PieceId::START)
            .filter_map(|&id| self.document.draft.piece(id).cloned())
            .collect()
    }

    fn add_copies(&mut self, mut pieces: Vec<Piece>, shift: DVec2) {
        if pieces.is_empty() {
            return;
        }
        pieces.iter_mut().for_each(|piece| piece.shift(shift));
        let copies = self.document.edit(|draft| {
            draft.make_room_for(Bounds::of(pieces.iter().map(Piece::centre)));
            pieces.into_iter().map(|piece| draft.add(piece)).collect()
        });
        self.tool = Tool::Select;
        self.select(copies, None);
    }

    /// The corner that was last taken hold of, if the piece can do without it.
    pub(super) fn spare_corner(&self) -> Option<usize> {
        let (_, piece) = self.only_selected()?;
        self.corner.filter(|&corner| {
            corner < piece.points.len() && piece.kind.fewest_corners().is_some_and(|fewest| piece.points.len() > fewest)
        })
    }

    fn delete(&mut self, frame: &mut Frame) {
        if let Some(corner) = self.spare_corner() {
            let draft = self.with_changed(|piece| _ = piece.points.remove(corner));
            self.document.commit(draft);
        } else if self.selected.iter().eq([&PieceId::START]) {
            frame.notify("A course always has its start");
        } else {
            self.document.edit(|draft| draft.remove(|id| self.selected.contains(&id)));
        }
        self.select(Default::default(), None);
    }

    pub(super) fn fly(&mut self, from: Option<DVec2>, services: &mut Services) {
        self.origin_of_next_flight = self.document.draft.field.low;
        self.document.fly(from, services);
    }

    fn share(&self, services: &mut Services, frame: &mut Frame) -> Transition {
        let Some(review) = self.document.current_review() else { return Transition::Stay };
        let Some(mistake) = review.mistakes.first() else {
            return Transition::to_share(&review.entry, &services.records, frame);
        };
        frame.notify(format!("Not ready to share: {}", mistake.words));
        Transition::Stay
    }
}
