//! A small picture of each tool.

use super::color_of;
use crate::canvas::{Canvas, Color, Glow};
use crate::files::course::PieceKind;
use glam::DVec2;

/// Lines through points, around the middle of the picture.
type Lines = &'static [&'static [[i8; 2]]];

fn draw(canvas: &mut Canvas, lines: Lines, color: Color, centre: DVec2) {
    for line in lines {
        canvas.beam(line.iter().map(|point| centre + DVec2::from(point.map(f64::from))), Glow::plain(1.8, color));
    }
}

pub fn draw_select(canvas: &mut Canvas, centre: DVec2) {
    draw(canvas, &[&[[-6, 8], [-6, -11], [8, 3], [1, 3], [-6, 8]], &[[0, 4], [4, 11]]], Color::INK, centre);
}

pub fn draw_brush(canvas: &mut Canvas, centre: DVec2) {
    let banks: Lines = &[&[[-12, 0], [-5, 0], [3, -10], [12, -10]], &[[-12, 10], [-1, 10], [7, 0], [12, 0]]];
    draw(canvas, banks, Color::AMBER, centre);
}

pub fn draw_piece(canvas: &mut Canvas, kind: PieceKind, centre: DVec2) {
    const SHIP: &[[i8; 2]] = &[[0, -11], [9, 10], [0, 5], [-9, 10], [0, -11]];
    let lines: Lines = match kind {
        PieceKind::Start | PieceKind::Dock => &[SHIP],
        PieceKind::Gate => &[&[[-3, -12], [4, -6], [-3, -1]], &[[-3, 1], [4, 6], [-3, 12]]],
        PieceKind::Wall => &[&[[-11, 9], [-2, -6], [11, -6]]],
        PieceKind::Block => {
            &[&[[-10, -9], [10, -9], [10, 9], [-10, 9], [-10, -9]], &[[-10, 3], [2, -9]], &[[-3, 9], [10, -4]]]
        }
        PieceKind::Pane => &[&[[-4, -12], [4, -12], [4, 12], [-4, 12], [-4, -12]], &[[-4, 3], [4, -5]]],
        PieceKind::Wind => {
            &[&[[-11, 0], [11, 0]], &[[6, -5], [11, 0], [6, 5]], &[[-8, -7], [1, -7]], &[[-8, 7], [1, 7]]]
        }
        PieceKind::Slider => &[&[[-8, -11], [-8, 11]], &[[-3, 0], [11, 0]], &[[6, -5], [11, 0], [6, 5]]],
        PieceKind::Spinner => &[&[[-9, 9], [9, -9]], &[[-11, 1], [-8, -8], [1, -11]], &[[11, -1], [8, 8], [-1, 11]]],
        PieceKind::Ball => return canvas.beam_dot(centre, Glow::plain(16.0, color_of(kind))),
    };
    draw(canvas, lines, color_of(kind), centre);
}
