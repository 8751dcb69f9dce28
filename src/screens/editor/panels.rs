//! The widgets around the editor's map: the top bar, the palette, the panel of values and the status bar.

use super::commands::Command;
use super::numbers::Value;
use super::tools::Tool;
use super::{Editor, MAP};
use crate::canvas::{Canvas, Color, TextStyle};
use crate::files::course::PieceKind;
use crate::files::shortened;
use crate::frame::Keymap;
use crate::geometry::{Bounds, FIELD};
use crate::screens::SaveState;
use crate::screens::editor::{Gesture, commands};
use crate::services::Services;
use crate::ui::Palette;
use crate::ui::editor::icons;
use crate::ui::look::NIGHT;
use crate::ui::race::style::seconds;
use crate::ui::widgets::{State, Widget, chip, column, label, layers, picture, row, space};
use glam::DVec2;

const TEXT: TextStyle = TextStyle::new(17.0, Color::INK);
/// The panel for the course's name and hint lies over the map, since those need more room than a number.
pub const COURSE_PANEL: Bounds = Bounds { low: DVec2::new(146.0, 60.0), high: DVec2::new(766.0, 260.0) };
const MOST_LETTERS_SHOWN: usize = 45;

type Panel<'a> = Widget<'a, Command>;

fn draw_icon(canvas: &mut Canvas, tool: Tool, centre: DVec2) {
    match tool {
        Tool::Draw(kind) => icons::draw_piece(canvas, kind, centre),
        Tool::Brush => icons::draw_brush(canvas, centre),
        Tool::Select | Tool::FlyFrom => icons::draw_select(canvas, centre),
    }
}

impl Editor {
    pub(super) fn widgets<'a>(&self, services: &Services, keymap: &Keymap) -> Panel<'a> {
        let tool = |tool: Tool| {
            let icon = picture(move |canvas, area| draw_icon(canvas, tool, area.centre())).width(44.0);
            let face = row(0.0, [icon, label(tool.label(), TEXT).growing()]).growing();
            face.on_chip(Command::Take(tool), Palette::STEEL.accent).state_if(tool == self.tool, State::Active)
        };
        let palette = column(5.0, Tool::palette().map(tool)).padded(8.0, 6.0).width(MAP.low.x);
        let values = self.value_panel().padded(8.0, 6.0).width(FIELD.x - MAP.high.x);
        let middle = row(0.0, [palette.filled(NIGHT), space(), values.filled(NIGHT)]).height(MAP.size().y);
        let bars =
            [self.top_bar(services).filled(NIGHT), middle, self.status_bar(services, keymap).filled(NIGHT).growing()];
        layers([column(0.0, bars)].into_iter().chain(self.shows_course_panel.then(|| self.course_panel())))
    }

    pub(super) fn conflict_dialog<'a>(&self) -> Option<Panel<'a>> {
        self.document.conflict_dialog(Command::Resolve, Some(Command::OpenOtherVersion))
    }

    fn top_bar<'a>(&self, services: &Services) -> Panel<'a> {
        let (document, review) = (&self.document, self.document.review.as_ref());
        let valid_entry = review.filter(|review| review.mistakes.is_empty()).map(|review| &review.entry);
        let can_share = valid_entry.is_some_and(|entry| services.records.par(entry).is_some());
        let name = shortened(review.map_or(&document.draft.name, |review| &review.entry.course.name), 26);
        let chips = [
            chip("← Leave", Command::Leave).width(124.0),
            chip(format!("{name} ▾"), Command::ShowCoursePanel)
                .width(330.0)
                .state_if(self.shows_course_panel, State::Active),
            space(),
            chip("Undo", Command::Undo).state_if(document.previous().is_none(), State::Dimmed),
            chip("Redo", Command::Redo).state_if(!document.can_redo(), State::Dimmed),
            space(),
            chip("Snap", Command::ToggleSnap).state_if(self.snaps != self.modifiers.goes_free, State::Active),
            chip(" − ", Command::Zoom(-0.5)),
            chip(" + ", Command::Zoom(0.5)),
            chip("All", Command::ShowAll),
            space(),
            chip("Fly from…", Command::Take(Tool::FlyFrom)).state_if(self.tool == Tool::FlyFrom, State::Active),
            chip(" Fly ", Command::Fly).state_if(valid_entry.is_some() && !can_share, State::Suggested),
            chip(" Share ", Command::Share).state_if(true, if can_share { State::Suggested } else { State::Dimmed }),
        ];
        row(6.0, chips).padded(8.0, 9.0).height(MAP.low.y)
    }

    /// The values of the open panel, in the order in which Tab goes through them.
    pub(super) fn values_shown(&self) -> Vec<Value> {
        match self.only_selected() {
            _ if self.shows_course_panel => vec![Value::Name, Value::Hint, Value::FieldSide(0), Value::FieldSide(1)],
            _ if self.tool == Tool::Brush => vec![Value::BrushWidth],
            selected => selected.map(|(id, _)| Value::of(id.kind)).unwrap_or_default(),
        }
    }

    fn course_panel<'a>(&self) -> Panel<'a> {
        let order = if self.document.draft.any_order { "in any order" } else { "in the order of their numbers" };
        let order = row(4.0, [label("gates", TEXT).width(96.0), chip(order, Command::ToggleOrder).growing()]);
        let rows = self.values_shown().into_iter().map(|value| self.value_row(value)).chain([order]);
        column(6.0, rows).padded(10.0, 10.0).on_card(Palette::STEEL.accent).within(COURSE_PANEL)
    }

    /// The panel to the right of the map, for the brush or for what is selected.
    fn value_panel<'a>(&self) -> Panel<'a> {
        let only = self.only_selected().map(|(id, _)| id);
        let title = match self.selected.len() {
            _ if self.tool == Tool::Brush => "the brush".into(),
            0 => "nothing is selected".into(),
            count => only.map_or(format!("{count} pieces"), |id| id.to_string()),
        };
        let mut rows = vec![label(title, TEXT.colored(Color::AMBER))];
        rows.extend(
            self.values_shown().into_iter().filter(|_| !self.shows_course_panel).map(|value| self.value_row(value)),
        );
        if !self.selected.is_empty() && only.is_none_or(|id| id.kind != PieceKind::Start) {
            let delete = if self.spare_corner().is_some() { "Delete corner" } else { "Delete" };
            rows.extend([chip("Duplicate", Command::Duplicate), chip(delete, Command::Delete)]);
        }
        column(6.0, rows.into_iter().chain([space()]))
    }

    fn value_row<'a>(&self, value: Value) -> Panel<'a> {
        let field = match self.typing.as_ref().filter(|typing| typing.value == value) {
            Some(typing) => {
                let field = typing.field.widget(TEXT.centred(), MOST_LETTERS_SHOWN).padded(4.0, 3.0);
                field.on_chip(Command::Type(value), Palette::STEEL.accent).state_if(true, State::Active)
            }
            None => chip(shortened(&self.text_of(value), MOST_LETTERS_SHOWN), Command::Type(value)),
        };
        let name = label(self.label_of(value), TEXT).width(96.0);
        if value.is_text() {
            return row(4.0, [name, field.growing()]);
        }
        let [less, more] = [("−", -1.0), ("+", 1.0)].map(|(sign, steps)| chip(sign, Command::Adjust(value, steps)));
        row(4.0, [name, less, field.width(72.0), more, space()]).stepper(move |steps| Command::Adjust(value, steps))
    }

    fn status_bar<'a>(&self, services: &Services, keymap: &Keymap) -> Panel<'a> {
        let document = &self.document;
        let can_undo_visit = document.undoes_a_visit() && !document.can_redo() && !matches!(self.tool, Tool::Draw(_));
        let key = |action| keymap.label(&[action]);
        let instruction = match self.focus.hovered.and_then(|command| command.explanation(keymap)) {
            _ if self.typing.is_some() => format!("Type, and press {}.", key(commands::FLY)),
            _ if matches!(self.gesture, Some(Gesture::Corners { .. })) => {
                format!("Click the next corner. To finish, click the last one again or press {}.", key(commands::FLY))
            }
            _ if document.preview.is_some() && self.snaps => {
                format!("Hold {} to go free of the grid.", key(commands::GO_FREE))
            }
            Some(explanation) => explanation,
            None if can_undo_visit => "Undo brings back the course as it was before your last visit.".into(),
            None => self.tool.instruction().into(),
        };
        let at = self.snap().point(self.pointed_at()) - document.shown().field.low;
        // Adding zero removes the sign from a negative zero.
        let position = if self.is_pointer_on_map() { format!("{}, {}", at.x + 0.0, at.y + 0.0) } else { String::new() };
        let saved = match document.location.path.as_ref().and_then(|path| path.file_name()) {
            _ if document.why_not_saved.is_some() => "not saved".into(),
            _ if document.save_state() == SaveState::Saving => "saving…".into(),
            Some(name) => format!("saved in {}", shortened(&name.to_string_lossy(), 24)),
            None => String::new(),
        };
        let (next_step, color) = self.next_step(services);
        let next_step = label(next_step, TEXT.colored(color)).clickable(Command::ShowMistake);
        let first = row(12.0, [label(instruction, TEXT).growing(), label(position, TEXT)]);
        let second = row(12.0, [next_step.growing(), label(saved, TEXT.colored(Color::DIM))]);
        column(4.0, [first, second, space()]).padded(12.0, 6.0)
    }

    /// What the author should do next, and the colour to say it in.
    fn next_step(&self, services: &Services) -> (String, Color) {
        let alarm = Color::RED.mixed(Color::INK, 0.35);
        if let Some(cause) = &self.document.why_not_saved {
            return (shortened(cause, 140), alarm);
        }
        let Some(review) = &self.document.review else { return ("Checking the course…".into(), Color::DIM) };
        let (records, entry) = (&services.records, &review.entry);
        match &review.mistakes[..] {
            [_] if review.draft.count(PieceKind::Gate) + review.draft.count(PieceKind::Dock) == 0 => {
                ("The course needs a gate, to be its finish.".into(), Color::AMBER)
            }
            [only] => (format!("Mistake: {}. Click here to go to it.", shortened(&only.words, 90)), alarm),
            all @ [first, ..] => {
                (format!("{} mistakes. Click here for the first: {}", all.len(), shortened(&first.words, 70)), alarm)
            }
            [] if records.par(entry).is_some() => {
                let times = records.medal_times(entry).0.into_iter();
                let times: Vec<_> = times.map(|(medal, time)| format!("{} {}", medal.name(), seconds(time))).collect();
                (format!("Ready to share, with {}.", times.join(", ")), Color::GREEN)
            }
            [] if records.needs_flying_again(entry) => {
                ("The course has changed, and needs flying again to set its medals.".into(), Color::AMBER)
            }
            [] => {
                ("Ready to fly. Finishing the course sets its medals, and then you can share it.".into(), Color::GREEN)
            }
        }
    }

    pub(super) fn is_pointer_on_map(&self) -> bool {
        let is_on_panel = self.shows_course_panel && COURSE_PANEL.contains(self.pointer);
        MAP.contains(self.pointer) && !is_on_panel && self.document.location.conflict.is_none()
    }
}
