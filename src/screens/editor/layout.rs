//! Where the editor's buttons and panels stand.

use super::Editor;
use super::commands::Command;
use super::numbers::Value;
use super::tools::Tool;
use crate::files::course::PieceKind;
use crate::files::shortened;
use crate::geometry::Bounds;
use crate::services::Services;
use crate::services::editing::Resolution;
use crate::ui::chips::{Chip, ChipLook, ChipRow};
use glam::DVec2;

/// What the bars and the palette leave of the screen.
pub const MAP: Bounds = Bounds { low: DVec2::new(140.0, 54.0), high: DVec2::new(1280.0, 630.0) };
/// The second line of the status bar, which says what to do next.
pub const NEXT_STEP: Bounds = Bounds { low: DVec2::new(0.0, 660.0), high: DVec2::new(980.0, 686.0) };
const ROW: f64 = 32.0;
const LABEL_WIDTH: f64 = 112.0;
const MARGIN: f64 = 10.0;
const MOST_PIECES_AVOIDED: usize = 300;
const PIECE_PANEL_WIDTH: f64 = 268.0;

/// A card with a title, and rows of buttons.
pub struct Panel {
    pub area: Bounds,
    /// Each with its left end. The first is the title.
    pub words: Vec<(String, DVec2)>,
    pub chips: Vec<Chip<Command>>,
}

impl Panel {
    fn new(title: String, width: f64) -> Self {
        let area = Bounds { low: DVec2::ZERO, high: DVec2::new(width, ROW + 4.0) };
        Self { area, words: vec![(title, DVec2::new(MARGIN, ROW / 2.0 + 2.0))], chips: Vec::new() }
    }

    /// Gives the top left of its buttons.
    fn add_row(&mut self, label: String) -> DVec2 {
        let top = self.area.high.y - 4.0;
        self.area.high.y += ROW;
        let left = if label.is_empty() { MARGIN } else { MARGIN + LABEL_WIDTH };
        self.words.push((label, DVec2::new(MARGIN, top + 14.0)));
        DVec2::new(left, top)
    }

    /// They share the row's width.
    fn add_buttons(&mut self, label: &str, buttons: &[(&str, Command)]) {
        let at = self.add_row(label.into());
        let stride = (self.area.high.x - MARGIN + 4.0 - at.x) / buttons.len() as f64;
        for (&(label, command), place) in buttons.iter().zip(0..) {
            self.chips.push(Chip::new(
                at + DVec2::X * stride * f64::from(place),
                DVec2::new(stride - 4.0, 28.0),
                label,
                command,
            ));
        }
    }

    fn moved_to(mut self, top_left: DVec2) -> Self {
        self.area = Bounds { low: top_left, high: top_left + self.area.high + DVec2::Y * 2.0 };
        self.words.iter_mut().for_each(|(_, at)| *at += top_left);
        self.chips
            .iter_mut()
            .for_each(|chip| chip.area = Bounds { low: chip.area.low + top_left, high: chip.area.high + top_left });
        self
    }
}

impl Editor {
    pub(super) fn palette(&self) -> Vec<Chip<Command>> {
        let chip = |(tool, row): (Tool, u32)| {
            let at = DVec2::new(8.0, MAP.low.y + 6.0 + 47.5 * f64::from(row));
            Chip::new(at, DVec2::new(124.0, 42.0), "", Command::Take(tool))
                .looking_if(tool == self.tool, ChipLook::Chosen)
        };
        Tool::palette().zip(0..).map(chip).collect()
    }

    pub(super) fn top_bar(&self, services: &Services) -> Vec<Chip<Command>> {
        let document = &self.document;
        let sound_entry =
            document.review.as_ref().filter(|review| review.mistakes.is_empty()).map(|review| &review.entry);
        let can_share = sound_entry.is_some_and(|entry| services.records.par(entry).is_some());
        let name = document.review.as_ref().map_or(&document.draft.name, |review| &review.entry.course.name);

        let mut row = ChipRow::starting_at(DVec2::new(496.0, 9.0), 36.0);
        let mut chips = vec![
            Chip::new(DVec2::new(8.0, 9.0), DVec2::new(124.0, 36.0), "← Leave", Command::Leave),
            Chip::new(
                DVec2::new(146.0, 9.0),
                DVec2::new(330.0, 36.0),
                format!("{} ▾", shortened(name, 26)),
                Command::ShowCoursePanel,
            )
            .looking_if(self.shows_course_panel, ChipLook::Chosen),
            row.next("Undo", Command::Undo).looking_if(!document.can_undo(), ChipLook::Dimmed),
            row.next("Redo", Command::Redo).looking_if(!document.can_redo(), ChipLook::Dimmed),
        ];
        row.leave_gap();
        chips.push(
            row.next("Snap", Command::ToggleSnap).looking_if(self.snaps != self.modifiers.goes_free, ChipLook::Chosen),
        );
        row.leave_gap();
        chips.extend([
            row.next("−", Command::Zoom(-0.5)),
            row.next("+", Command::Zoom(0.5)),
            row.next("All", Command::ShowAll),
        ]);
        let mut row = ChipRow::starting_at(DVec2::new(964.0, 9.0), 36.0);
        chips.extend([
            row.next("Fly from…", Command::Take(Tool::FlyFrom))
                .looking_if(self.tool == Tool::FlyFrom, ChipLook::Chosen),
            row.next(" Fly ", Command::Fly).looking_if(sound_entry.is_some() && !can_share, ChipLook::Inviting),
            row.next(" Share ", Command::Share)
                .looking_if(!can_share, ChipLook::Dimmed)
                .looking_if(can_share, ChipLook::Inviting),
        ]);
        chips
    }

    /// At most one shows at a time.
    pub(super) fn panel(&self) -> Option<Panel> {
        if let Some(contested) = &self.document.whereabouts.contested {
            let name = |path: &std::path::Path| shortened(&path.file_name().unwrap_or_default().to_string_lossy(), 36);
            let mut panel = Panel::new(format!("Something else has changed {}", name(contested)), 720.0);
            let beside = self.document.whereabouts.path.as_deref().map(name).unwrap_or_default();
            panel.add_row(format!("Your work is safe beside it, in {beside}"));
            let keep_both = ("Keep both", Command::Resolve(Resolution::KeepBoth));
            panel.add_buttons(
                "",
                &[
                    keep_both,
                    ("Edit that version", Command::OpenContested),
                    ("Overwrite that", Command::Resolve(Resolution::Overwrite)),
                ],
            );
            Some(panel.moved_to(MAP.centre() - DVec2::new(360.0, 60.0)))
        } else if self.shows_course_panel {
            let mut panel = Panel::new("the course".into(), 620.0);
            [Value::Name, Value::Hint].into_iter().for_each(|value| self.add_value(&mut panel, value));
            let order = if self.document.draft.any_order { "in any order" } else { "in the order of their numbers" };
            panel.add_buttons("gates", &[(order, Command::ToggleOrder)]);
            [0, 1].into_iter().for_each(|axis| self.add_value(&mut panel, Value::FieldSide(axis)));
            Some(panel.moved_to(MAP.low + 6.0))
        } else if self.tool == Tool::Brush {
            let mut panel = Panel::new("the brush".into(), PIECE_PANEL_WIDTH);
            self.add_value(&mut panel, Value::BrushWidth);
            Some(panel.moved_to(MAP.low + 6.0)).filter(|_| self.gesture.is_none())
        } else {
            self.piece_panel()
        }
    }

    fn piece_panel(&self) -> Option<Panel> {
        let only = self.only_selected();
        // It would be in the way of the next piece, so while drawing it shows only for numbers that matter.
        let has_numbers =
            |kind: PieceKind| kind != PieceKind::Start && (!kind.properties().is_empty() || kind.arrow_key().is_some());
        let is_wanted = self.tool == Tool::Select || only.is_some_and(|(id, _)| has_numbers(id.kind));
        if self.selected.is_empty() || self.gesture.is_some() || !is_wanted {
            return None;
        }
        let title = only.map_or(format!("{} pieces", self.selected.len()), |(id, _)| id.to_string());
        let mut panel = Panel::new(title, PIECE_PANEL_WIDTH);
        let values = only.into_iter().flat_map(|(id, _)| Value::of(id.kind));
        values
            .filter(|value| self.tool == Tool::Select || !matches!(value, Value::Position(_)))
            .for_each(|value| self.add_value(&mut panel, value));
        if only.is_none_or(|(id, _)| id.kind != PieceKind::Start) {
            let delete = if self.spare_corner().is_some() { "Delete corner" } else { "Delete" };
            panel.add_buttons("", &[("Duplicate", Command::Duplicate), (delete, Command::Delete)]);
        }
        let top_left = self.place_beside_selection(panel.area.size());
        Some(panel.moved_to(top_left))
    }

    /// On the side that has room, and where it covers the fewest pieces. Of equals, left comes first, since courses
    /// mostly go on to the right.
    fn place_beside_selection(&self, size: DVec2) -> DVec2 {
        let piece = Bounds::of(self.panel_anchor.corners().map(|corner| self.sight.on_screen(corner))).grown(44.0);
        let (room, middle) = (MAP.grown(-6.0), piece.centre() - size / 2.0);
        let sides = [
            DVec2::new(piece.low.x - size.x, middle.y),
            DVec2::new(middle.x, piece.high.y),
            DVec2::new(middle.x, piece.low.y - size.y),
            DVec2::new(piece.high.x, middle.y),
        ];
        let cards = sides
            .into_iter()
            .map(|place| place.min(room.high - size).max(room.low))
            .map(|low| Bounds { low, high: low + size });
        let covered = |card: &Bounds| {
            let others = self.document.draft.pieces().take(MOST_PIECES_AVOIDED);
            others.filter(|(_, other)| card.grown(20.0).contains(self.sight.on_screen(other.centre()))).count()
                + 5 * self.mistakes_near(*card)
        };
        cards.filter(|&card| !piece.grown(-20.0).overlaps(card)).min_by_key(covered).map_or(room.low, |card| card.low)
    }

    /// Their words are wide, and must be read.
    fn mistakes_near(&self, card: Bounds) -> usize {
        let is_near =
            |at: DVec2| card.overlaps(Bounds { low: at - DVec2::new(220.0, 0.0), high: at + DVec2::new(220.0, 60.0) });
        self.mistakes_in_sight().into_iter().filter(|&(_, at)| is_near(at)).count()
    }

    fn add_value(&self, panel: &mut Panel, value: Value) {
        let at = panel.add_row(self.label_of(value));
        let typed = self.typing.as_ref().filter(|typing| typing.value == value);
        let text = typed.map_or_else(|| self.text_of(value), |typing| format!("{}_", typing.text));
        // The end of a long hint is what is being typed.
        let text = match text.chars().count().saturating_sub(45) {
            0 => text,
            hidden if typed.is_some() => ['…'].into_iter().chain(text.chars().skip(hidden)).collect(),
            _ => shortened(&text, 45),
        };
        let chip = |left: f64, width: f64, label: String, command| {
            Chip::new(at + DVec2::X * left, DVec2::new(width, 28.0), label, command)
        };
        let typable = |left, width| {
            chip(left, width, text.clone(), Command::Type(value)).looking_if(typed.is_some(), ChipLook::Chosen)
        };
        if value.is_text() {
            panel.chips.push(typable(0.0, panel.area.high.x - MARGIN - at.x));
        } else {
            let (less, more) = (
                chip(0.0, 28.0, "−".into(), Command::Adjust(value, -1.0)),
                chip(108.0, 28.0, "+".into(), Command::Adjust(value, 1.0)),
            );
            panel.chips.extend([less, typable(32.0, 72.0), more]);
        }
    }

    /// The command of the button that the pointer is on.
    pub(super) fn command_under_pointer(&self, services: &Services) -> Option<Command> {
        let mut chips = self.panel().map(|panel| panel.chips).unwrap_or_default();
        if self.document.whereabouts.contested.is_none() {
            chips.extend(self.palette().into_iter().chain(self.top_bar(services)));
            chips.push(Chip::new(NEXT_STEP.low, NEXT_STEP.size(), "", Command::ShowMistake));
        }
        chips.into_iter().find(|chip| chip.area.contains(self.pointer)).map(|chip| chip.command)
    }

    pub(super) fn is_pointer_on_map(&self) -> bool {
        // A wide window has more map to the right.
        let is_between_bars = self.pointer.x > MAP.low.x && (MAP.low.y..MAP.high.y).contains(&self.pointer.y);
        let is_asking = self.document.whereabouts.contested.is_some();
        is_between_bars && !is_asking && self.panel().is_none_or(|panel| !panel.area.contains(self.pointer))
    }
}
