//! Draws the editor's map, and what the pointer is doing on it.

use super::gestures::Gesture;
use super::handles::{Handle, handles_of};
use super::snap::grid_step;
use super::tools::Tool;
use super::{Editor, MAP};
use crate::canvas::{Canvas, Color, Glow};
use crate::files::course::{Mistake, PieceKind};
use crate::frame::Keymap;
use crate::geometry::Bounds;
use crate::screens::editor::hud;
use crate::services::Services;
use crate::ui::Palette;
use crate::ui::editor::map::Map;
use crate::ui::editor::{color_of, icons, marks};
use crate::ui::look::{self, box_corners};
use glam::DVec2;

/// The gauge shows in a gap of up to this width.
const WIDEST_GAUGED: f64 = 420.0;
const MOST_MISTAKES_SHOWN: usize = 5;
/// More handles than this in sight would hide their piece.
const MOST_HANDLES: usize = 400;

impl Editor {
    pub(super) fn draw(&self, canvas: &mut Canvas, services: &Services, keymap: &Keymap) {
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
        if self.is_pointer_on_map()
            && self.gesture.is_none()
            && let Some(gap) = self.gap_under_pointer(WIDEST_GAUGED)
        {
            marks::draw_gauge(canvas, gap, &self.ship, self.sight, MAP.grown(-4.0));
        }
        self.sight.enter(canvas);
        map.draw_all_words(canvas);
        canvas.fix_to_screen();
        self.draw_handles(canvas);
        self.draw_mistakes(canvas);
        if !is_whole {
            hud::draw_label(
                canvas,
                "There is too much in sight to draw it all. Zoom in.",
                MAP.high.y - 20.0,
                Color::INK,
                1.0,
            );
        }
        self.focus.draw(canvas, self.widgets(services, keymap));
        canvas.beam_around(MAP.corners(), Glow::plain(1.0, Color::FAINT));
        self.conflict_dialog().into_iter().for_each(|dialog| self.focus.draw(canvas, dialog));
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
                Handle::Corner(index) if self.corner == Some(index) => draw_square(canvas, at, 12.0, Color::AMBER),
                Handle::Corner(_) => draw_square(canvas, at, 8.0, Color::INK),
                Handle::After(_) => canvas.beam_arc(at, 3.5, 0.0..1.0, Glow::plain(1.4, Color::INK)),
                Handle::Arrow | Handle::Tip | Handle::Nose => canvas.beam_dot(at, Glow::plain(11.0, Color::INK)),
            }
        }
    }

    /// The first few mistakes that are in sight, each with its position on the screen.
    fn mistakes_in_sight(&self) -> Vec<(&Mistake, DVec2)> {
        let Some(review) = &self.document.review else { return Vec::new() };
        let position_of = |mistake: &Mistake| Some(self.sight.on_screen(review.draft.piece(mistake.piece?)?.centre()));
        let placed = review.mistakes.iter().filter_map(|mistake| Some((mistake, position_of(mistake)?)));
        placed.filter(|(_, at)| MAP.contains(*at)).take(MOST_MISTAKES_SHOWN).collect()
    }

    fn draw_mistakes(&self, canvas: &mut Canvas) {
        let in_sight = self.mistakes_in_sight();
        for (index, &(mistake, at)) in in_sight.iter().enumerate() {
            // Words that would lie on others go a row further down.
            let row = in_sight[..index].iter().filter(|(_, other)| (other.y - at.y).abs() < 29.0).count();
            marks::draw_mistake(canvas, &mistake.words, at, row, MAP.grown(-4.0));
        }
    }
}

fn draw_square(canvas: &mut Canvas, centre: DVec2, side: f64, color: Color) {
    canvas.tint(box_corners(centre, DVec2::splat(side), 0.0), color);
}
