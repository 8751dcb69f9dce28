//! Ready-made widgets in the game's style.

use super::widget::{Widget, column, heading, label, layers, picture, row};
use crate::canvas::{Color, Glow, Lettering, TextStyle};
use crate::frame::hud;
use crate::geometry::{Bounds, CENTRE};
use crate::ui::Palette;
use crate::ui::look::NIGHT;
use crate::ui::widgets::space;
use glam::DVec2;

/// A centred line of ordinary text.
pub fn text<'a, C>(words: impl Into<String>, color: Color) -> Widget<'a, C> {
    label(words, TextStyle::new(20.0, color).centred())
}

/// Centred text that is broken into a few lines if it is long.
pub fn paragraph<'a, C>(words: &str, color: Color) -> Widget<'a, C> {
    column(2.0, hud::wrap(words).into_iter().map(|line| text(line, color)))
}

pub fn title<'a, C>(words: impl Into<String>, color: Color) -> Widget<'a, C> {
    heading(words, Lettering::new(36.0, color).neon().centred())
}

/// A whole screen: a backdrop, and a column of widgets between the status line and the hint line.
pub fn page<'a, C>(palette: Palette, children: impl IntoIterator<Item = Widget<'a, C>>) -> Widget<'a, C> {
    layers([picture(move |canvas, _| palette.draw_backdrop(canvas)), column(8.0, children).padded(40.0, hud::BAND)])
}

/// A large button, with the name of a `key` that does the same under its label. That name may be empty.
pub fn button<'a, C>(words: &str, key: String, command: C, color: Color) -> Widget<'a, C> {
    let key = (!key.is_empty()).then(|| label(key, TextStyle::new(17.0, Color::AMBER).centred()));
    column(0.0, [text(words, Color::INK)].into_iter().chain(key))
        .padded(12.0, 0.0)
        .height(56.0)
        .on_button(command, color)
}

/// A small button that is as wide as its label.
pub fn chip<'a, C>(words: impl Into<String>, command: C) -> Widget<'a, C> {
    label(words, TextStyle::new(17.0, Color::INK).centred()).padded(9.0, 3.0).on_chip(command, Palette::STEEL.accent)
}

/// A small button with the name of a `key` that does the same. That name may be empty.
pub fn keyed_chip<'a, C>(words: &str, key: String, command: C) -> Widget<'a, C> {
    let key = (!key.is_empty()).then(|| label(key, TextStyle::new(17.0, Color::AMBER)));
    let parts = [label(words, TextStyle::new(17.0, Color::INK))].into_iter().chain(key);
    row(10.0, parts).padded(12.0, 3.0).on_chip(command, Palette::STEEL.accent)
}

/// Words with a switch after them, whose knob is at the right while it is on.
pub fn switch<'a, C>(words: impl Into<String>, is_on: bool, command: C) -> Widget<'a, C> {
    let (track, ink) = if is_on { (NIGHT.mixed(Color::CYAN, 0.75), Color::INK) } else { (Color::FAINT, Color::DIM) };
    let lever = picture(move |canvas, area| {
        let ends = [-8.0, 8.0].map(|x| area.centre() + DVec2::X * x);
        canvas.beam(ends, Glow::plain(18.0, track));
        canvas.beam_dot(ends[usize::from(is_on)], Glow::plain(13.0, ink));
    });
    row(8.0, [label(words, TextStyle::new(16.0, ink)), lever.width(34.0)]).padded(8.0, 0.0).bare_button(command)
}

/// A bar that is filled from the left by `share`, with a knob there.
pub fn bar<'a, C>(share: f64, color: Color) -> Widget<'a, C> {
    picture(move |canvas, area| {
        let track = Bounds::around(area.centre(), area.size().with_y(5.0));
        let knob = DVec2::new(area.low.x + share.clamp(0.0, 1.0) * area.size().x, area.centre().y);
        canvas.tint(track.corners(), Color::FAINT);
        canvas.tint(Bounds { high: track.high.with_x(knob.x), ..track }.corners(), color);
        canvas.tint(Bounds::around(knob, DVec2::new(8.0, 18.0)).corners(), Color::INK);
    })
}

/// A question in the middle of the screen, with a button for each answer. The first answer is selected.
pub fn dialog<'a, C>(question: &str, details: &str, answers: impl IntoIterator<Item = (&'a str, C)>) -> Widget<'a, C> {
    let answer = |(words, command)| button(words, String::new(), command, Color::AMBER).width(220.0);
    let question = label(question, TextStyle::new(26.0, Color::INK).centred());
    modal(1000.0, [question, paragraph(details, Color::DIM), row(14.0, answers.into_iter().map(answer))])
}

/// A card in the middle of the darkened screen. It grows wider than `least_width` if its lines need that.
pub fn modal<'a, C>(least_width: f64, lines: impl IntoIterator<Item = Widget<'a, C>>) -> Widget<'a, C> {
    let card = column(18.0, lines).padded(30.0, 30.0).on_card(Color::AMBER).centred_at(CENTRE);
    let width = card.natural_size().x.clamp(least_width, 1240.0);
    layers([space().filled(NIGHT.faded(0.7)), card.width(width)])
}
