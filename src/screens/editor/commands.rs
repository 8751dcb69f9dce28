//! What the editor's keys and buttons do.

use super::Editor;
use super::MAP;
use super::numbers::{Typing, Value};
use super::snap::{Snap, grid_step};
use super::tools::Tool;
use crate::files::course::draft::Piece;
use crate::files::course::{PieceId, PieceKind};
use crate::frame::commands::{CAMERA_HOME, FASTER, SLOWER, ZOOM_IN, ZOOM_OUT};
use crate::frame::{Action, Binding, Control, Frame, Key, command_for};
use crate::geometry::Bounds;
use crate::screens::{Destination, Transition};
use crate::services::Services;
use crate::services::editing::{DraftSource, Resolution};
use crate::ui::flight_keys::{DOWN, LEFT, RIGHT, UP};
use crate::ui::screen_keys::SHARE_CONTROL;
use crate::ui::widgets::{ERASE, TextField};
use glam::DVec2;

pub const FLY: Action = Action::new("fly-course", Key::Enter);
const FLY_FROM_POINTER: Action = Action::new("fly-from-pointer", Key::H);
const DELETE: Action = Action::new("delete-piece", Key::Delete);
pub const NEXT_TOOL: Action = Action::new("next-tool", Key::Tab);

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
];
/// These come before the text field's own controls.
pub const CONTROLS_WHILE_TYPING: &[Control] = &[
    Control::new(&[FLY], "take what is typed").hinted("done"),
    Control::new(&[NEXT_TOOL], "go on to the next value").hinted("next"),
];
pub const MORE_HELP: &[(&str, &str)] = &[
    ("Ctrl+Z  Ctrl+Y", "undo, redo"),
    ("Ctrl+C X V D", "copy, cut, paste, duplicate"),
    ("Ctrl+A  Ctrl+S", "select all; show the file"),
    ("Ctrl+click, drag", "select more, or a box"),
    ("Shift+drag", "go free of the grid"),
    ("Space+drag", "pan, with any tool"),
];

impl Command {
    /// The editor has a view of its own for the loop's zoom keys, and no time for its plus and minus to scale.
    pub fn of_key(action: Action) -> Option<Self> {
        match action {
            ZOOM_IN | FASTER => Some(Self::Zoom(0.5)),
            ZOOM_OUT | SLOWER => Some(Self::Zoom(-0.5)),
            CAMERA_HOME => Some(Self::ShowAll),
            _ => command_for(action, BINDINGS),
        }
    }

    pub fn of_shortcut(letter: char, with_shift: bool) -> Option<Self> {
        Some(match letter {
            'Z' if with_shift => Self::Redo,
            'Z' => Self::Undo,
            'Y' => Self::Redo,
            'S' => Self::Save,
            'A' => Self::SelectAll,
            'D' => Self::Duplicate,
            'C' => Self::Copy,
            'X' => Self::Cut,
            'V' => Self::Paste,
            _ => return None,
        })
    }

    /// What the status bar says while the pointer is on the command's button.
    pub fn explanation(self) -> Option<&'static str> {
        Some(match self {
            Self::Leave => "Leave the editor. The line below says where the course is saved.",
            Self::Undo => "Undo: Ctrl+Z",
            Self::Redo => "Redo: Ctrl+Y, or Ctrl+Shift+Z",
            Self::Take(Tool::FlyFrom) => "Try one part of the course, from a place that you click.",
            Self::Take(tool) => tool.instruction(),
            Self::ToggleSnap => "Snap to the grid and to 45°. Holding Shift does the opposite.",
            Self::Zoom(_) => "Scrolling zooms too.",
            Self::ShowAll => "Show the whole course.",
            Self::Duplicate => "Duplicate: Ctrl+D",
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
            Command::Undo | Command::Redo => {
                if command == Command::Undo && self.document.undoes_a_visit() {
                    frame.notify("This is the course as it was before an earlier visit. Redo goes forward again");
                }
                self.travel_in_history(command);
            }
            Command::Save => {
                self.document.save(None, services);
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
                self.document.commit(self.with_changed(|piece| piece.shift(way * step)));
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
            Command::Share => self.share(services, frame),
            Command::Resolve(resolution) => {
                self.document.location.conflict = None;
                self.document.save(Some(resolution), services);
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
            self.document.commit(self.with_changed(|piece| _ = piece.points.remove(corner)));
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

    fn share(&self, services: &mut Services, frame: &mut Frame) {
        let Some(review) = self.document.current_review() else { return };
        if let Some(mistake) = review.mistakes.first() {
            frame.notify(format!("Not ready to share: {}", mistake.words));
        } else if let Err(reason) = services.library.share(&review.entry, services.records.par(&review.entry)) {
            frame.notify(reason);
        }
    }
}
