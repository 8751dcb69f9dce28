//! Draws the editor: the map, what the pointer is doing on it, and the bars around it.

use super::Editor;
use super::commands::Command;
use super::gestures::Gesture;
use super::handles::{Handle, handles_of};
use super::layout::{MAP, NEXT_STEP};
use super::snap::grid_step;
use super::tools::Tool;
use crate::canvas::{Canvas, Color, Glow, TextStyle};
use crate::files::course::{Mistake, PieceKind};
use crate::files::shortened;
use crate::geometry::{Bounds, FIELD};
use crate::screens::SaveState;
use crate::services::Services;
use crate::ui::editor::map::Map;
use crate::ui::editor::{color_of, icons, marks};
use crate::ui::look::{self, NIGHT, box_corners};
use crate::ui::race::style::seconds;
use crate::ui::{Palette, chips};
use glam::DVec2;

/// The gauge shows in a gap of up to this width.
const WIDEST_GAUGED: f64 = 420.0;
const MOST_MISTAKES_SHOWN: usize = 5;
/// More handles than this in sight would hide their piece.
const MOST_HANDLES: usize = 400;
const STATUS: TextStyle = TextStyle::new(17.0, Color::DIM);

impl Editor {
    /// The map, or that part of it beside the panel which has the pointer.
    fn room_for_the_gauge(&self, panel: Option<Bounds>) -> Bounds {
        /// Its words stay legible in this width.
        const NARROWEST: f64 = 200.0;
        let mut room = MAP.grown(-4.0);
        match panel.map(|panel| panel.grown(8.0)) {
            Some(panel) if self.pointer.x > panel.high.x => room.low.x = panel.high.x.min(room.high.x - NARROWEST),
            Some(panel) if self.pointer.x < panel.low.x => room.high.x = panel.low.x.max(room.low.x + NARROWEST),
            _ => {}
        }
        room
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, services: &Services) {
        let window = look::whole_window(canvas);
        let in_sight = Bounds::of(window.corners().map(|corner| self.sight.in_course(corner)));
        self.sight.enter(canvas);
        let map = Map {
            draft: self.document.shown(),
            selected: &self.selected,
            ship: &self.ship,
            sight: self.sight,
            in_sight,
        };
        let is_whole = map.draw(canvas, grid_step(self.sight.zoom));

        canvas.fix_to_screen();
        if let Some((flight, origin)) = &self.last_flight {
            marks::draw_flight(canvas, flight, *origin, self.sight);
        }
        self.draw_gesture(canvas);
        let panel = self.panel();
        if self.is_pointer_on_map()
            && self.gesture.is_none()
            && let Some(gap) = self.gap_under_pointer(WIDEST_GAUGED)
        {
            let room = self.room_for_the_gauge(panel.as_ref().map(|panel| panel.area));
            marks::draw_gauge(canvas, gap, &self.ship, self.sight, room);
        }
        self.sight.enter(canvas);
        map.draw_all_words(canvas);
        canvas.fix_to_screen();
        self.draw_handles(canvas);
        self.draw_mistakes(canvas);
        self.draw_bars(canvas, window, services);
        self.draw_status(canvas, is_whole, services);
        if let Some(panel) = panel {
            look::draw_card(canvas, panel.area.centre(), panel.area.size(), Palette::STEEL.accent);
            chips::draw(canvas, &panel.chips, self.pointer);
            for (place, (words, at)) in panel.words.iter().enumerate() {
                canvas.text(words, *at, STATUS.colored(if place == 0 { Color::AMBER } else { Color::INK }));
            }
        }
    }

    fn draw_gesture(&self, canvas: &mut Canvas) {
        let (at, snap, on_screen) = (self.pointed_at(), self.snap(), |point| self.sight.on_screen(point));
        let draw_stroke = |canvas: &mut Canvas, stroke: &[DVec2], width: f64| {
            let points = stroke.iter().chain(stroke.last()).copied().map(on_screen);
            // A halo makes the pieces of a line join with no seam.
            canvas
                .beam(points.clone(), Glow::plain(width * self.sight.zoom, Palette::STEEL.shade(0.42)).with_halo(1.0));
            canvas.beam(points, Glow::plain(1.5, Color::AMBER));
        };
        self.document.carvings.iter().for_each(|carving| draw_stroke(canvas, &carving.stroke, carving.width));
        match &self.gesture {
            Some(Gesture::Brush(stroke)) => {
                draw_stroke(canvas, &snap.stroke(stroke, self.brush_width), self.brush_width)
            }
            Some(Gesture::SelectBox { from }) => {
                canvas.beam_around(Bounds::of([*from, at]).corners().map(on_screen), Glow::plain(1.2, Color::AMBER))
            }
            Some(Gesture::Corners { kind, corners }) => {
                let next = corners.last().map(|&last| snap.line(last, at));
                canvas.beam(corners.iter().copied().chain(next).map(on_screen), Glow::plain(2.4, color_of(*kind)));
                corners.iter().for_each(|&corner| draw_square(canvas, on_screen(corner), 8.0, Color::INK));
            }
            _ => {}
        }
        match self.tool {
            _ if !self.is_pointer_on_map() => {}
            Tool::Brush => canvas.beam_arc(
                self.pointer,
                self.brush_width * self.sight.zoom / 2.0,
                0.0..1.0,
                Glow::plain(1.5, Color::AMBER),
            ),
            Tool::Draw(kind) => canvas.beam_dot(on_screen(snap.point(at)), Glow::plain(6.0, color_of(kind))),
            Tool::FlyFrom => icons::draw_piece(canvas, PieceKind::Start, self.pointer),
            Tool::Select => {}
        }
    }

    fn draw_handles(&self, canvas: &mut Canvas) {
        let Some(piece) = self.only_selected().and_then(|(id, _)| self.document.shown().piece(id)) else { return };
        let mut handles = handles_of(piece, &self.ship, self.sight.zoom.recip());
        handles.retain(|&(handle, at)| {
            MAP.contains(self.sight.on_screen(at))
                && (self.tool == Tool::Select || matches!(handle, Handle::Arrow | Handle::Tip))
        });
        for &(handle, at) in handles.iter().filter(|_| handles.len() <= MOST_HANDLES) {
            let at = self.sight.on_screen(at);
            match handle {
                Handle::Corner(place) if self.corner == Some(place) => draw_square(canvas, at, 12.0, Color::AMBER),
                Handle::Corner(_) => draw_square(canvas, at, 8.0, Color::INK),
                Handle::After(_) => canvas.beam_arc(at, 3.5, 0.0..1.0, Glow::plain(1.4, Color::INK)),
                Handle::Arrow | Handle::Tip | Handle::Nose => canvas.beam_dot(at, Glow::plain(11.0, Color::INK)),
            }
        }
    }

    /// The first few, each with its place on the screen.
    pub(super) fn mistakes_in_sight(&self) -> Vec<(&Mistake, DVec2)> {
        let Some(review) = &self.document.review else { return Vec::new() };
        let place_of = |mistake: &Mistake| Some(self.sight.on_screen(review.draft.piece(mistake.piece?)?.centre()));
        let placed = review.mistakes.iter().filter_map(|mistake| Some((mistake, place_of(mistake)?)));
        placed.filter(|(_, at)| MAP.contains(*at)).take(MOST_MISTAKES_SHOWN).collect()
    }

    fn draw_mistakes(&self, canvas: &mut Canvas) {
        let in_sight = self.mistakes_in_sight();
        for (place, &(mistake, at)) in in_sight.iter().enumerate() {
            // Words that would lie on others go a row further down.
            let row = in_sight[..place].iter().filter(|(_, other)| (other.y - at.y).abs() < 29.0).count();
            marks::draw_mistake(canvas, &mistake.words, at, row, MAP.grown(-4.0));
        }
    }

    fn draw_bars(&self, canvas: &mut Canvas, window: Bounds, services: &Services) {
        let bars = [
            Bounds { high: DVec2::new(window.high.x, MAP.low.y), ..window },
            Bounds { low: DVec2::new(window.low.x, MAP.high.y), ..window },
            Bounds { high: DVec2::new(MAP.low.x, window.high.y), ..window },
        ];
        bars.iter().for_each(|bar| canvas.tint(bar.corners(), NIGHT));
        let edge = [
            DVec2::new(window.high.x, MAP.low.y),
            MAP.low,
            DVec2::new(MAP.low.x, MAP.high.y),
            DVec2::new(window.high.x, MAP.high.y),
        ];
        canvas.beam(edge, Glow::plain(1.0, Color::FAINT));

        let palette = self.palette();
        chips::draw(canvas, &palette, self.pointer);
        for (chip, tool) in palette.iter().zip(Tool::palette()) {
            let at = DVec2::new(chip.area.low.x + 22.0, chip.area.centre().y);
            match tool {
                Tool::Draw(kind) => icons::draw_piece(canvas, kind, at),
                Tool::Brush => icons::draw_brush(canvas, at),
                Tool::Select | Tool::FlyFrom => icons::draw_select(canvas, at),
            }
        }
        for (chip, tool) in palette.iter().zip(Tool::palette()) {
            canvas.text(
                tool.label(),
                DVec2::new(chip.area.low.x + 44.0, chip.area.centre().y),
                STATUS.colored(Color::INK),
            );
        }
        chips::draw(canvas, &self.top_bar(services), self.pointer);
    }

    fn draw_status(&self, canvas: &mut Canvas, is_whole: bool, services: &Services) {
        let instruction = match self.command_under_pointer(services).and_then(Command::explanation) {
            _ if self.typing.is_some() => "Type, and press Enter.",
            _ if self.document.preview.is_some() && self.snaps => "Hold Shift to go free of the grid.",
            Some(explanation) => explanation,
            None if self.document.undoes_a_visit()
                && !self.document.can_redo()
                && !matches!(self.tool, Tool::Draw(_)) =>
            {
                "Undo brings back the course as it was before your last visit."
            }
            None if !is_whole => "There is too much in sight to draw it all. Zoom in to see the rest.",
            None => self.tool.instruction(),
        };
        let (first, second, right) = (NEXT_STEP.low.y - 13.0, NEXT_STEP.centre().y, FIELD.x - 12.0);
        canvas.text(instruction, DVec2::new(12.0, first), STATUS.colored(Color::INK).fitted(instruction, 1040.0));
        let (next_step, color) = self.next_step(services);
        canvas.text(&next_step, DVec2::new(12.0, second), STATUS.colored(color).fitted(&next_step, NEXT_STEP.size().x));

        let at = self.snap().point(self.pointed_at()) - self.document.shown().field.low;
        if self.is_pointer_on_map() {
            canvas.text(
                &format!("{}, {}", at.x + 0.0, at.y + 0.0),
                DVec2::new(right, first),
                STATUS.colored(Color::INK).right(),
            );
        }
        let saved = match self.document.whereabouts.path.as_ref().and_then(|path| path.file_name()) {
            _ if self.document.why_not_saved.is_some() => "not saved".into(),
            _ if self.document.save_state() == SaveState::Saving => "saving…".into(),
            Some(name) => format!("saved in {}", shortened(&name.to_string_lossy(), 24)),
            None => String::new(),
        };
        canvas.text(&saved, DVec2::new(right, second), STATUS.right().fitted(&saved, 270.0));
    }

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
            [first, ..] => (
                format!(
                    "{} mistakes. Click here for the first: {}",
                    review.mistakes.len(),
                    shortened(&first.words, 70)
                ),
                alarm,
            ),
            [] if records.par(entry).is_some() => {
                let times = records
                    .medal_times(entry)
                    .0
                    .into_iter()
                    .map(|(medal, time)| format!("{} {}", medal.name(), seconds(time)));
                (format!("Ready to share, with {}.", times.collect::<Vec<_>>().join(", ")), Color::GREEN)
            }
            [] if records.needs_flying_again(entry) => {
                ("The course has changed, and needs flying again to set its medals.".into(), Color::AMBER)
            }
            [] => {
                ("Ready to fly. Finishing the course sets its medals, and then you can share it.".into(), Color::GREEN)
            }
        }
    }
}

fn draw_square(canvas: &mut Canvas, centre: DVec2, side: f64, color: Color) {
    canvas.tint(box_corners(centre, DVec2::splat(side), 0.0), color);
}
