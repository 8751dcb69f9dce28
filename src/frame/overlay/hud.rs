//! The status line, the hint line and the labels of notices.

use crate::canvas::{Canvas, Color, TextStyle};
use crate::frame::{Action, Control, Info, Keymap};
use crate::geometry::{Bounds, CENTRE, FIELD};
use glam::DVec2;

/// The height of the bands at the top and bottom that hold the two lines.
pub const BAND: f64 = 32.0;
pub const LABEL_HEIGHT: f64 = 34.0;
const MARGIN: f64 = 14.0;
pub(super) const TEXT: TextStyle = TextStyle::new(18.0, Color::DIM);

/// Darkens the two bands, for a scene that is busy behind them.
pub fn draw_bands(canvas: &mut Canvas) {
    let left = canvas.top_left().x;
    for y in [0.0, FIELD.y - BAND] {
        canvas.rect(DVec2::new(left, y), DVec2::new(FIELD.x - 2.0 * left, BAND), Color::FIELD.faded(0.88));
    }
}

/// Draws `left` and `right` at the two ends of the top line.
pub fn draw_status(canvas: &mut Canvas, left: &str, right: &str) {
    let style = TEXT.fitted(&format!("{left}   {right}"), FIELD.x - 2.0 * MARGIN);
    canvas.text(left, DVec2::new(MARGIN, BAND / 2.0), style);
    canvas.text(right, DVec2::new(FIELD.x - MARGIN, BAND / 2.0), style.colored(Color::INK).right());
}

/// The keys at the bottom of the screen. Each that stands for one action is a button too, so a mouse gets everywhere.
pub struct HintLine {
    hints: Vec<(String, &'static str)>,
    buttons: Vec<Option<Action>>,
}

impl HintLine {
    const MIDDLE: DVec2 = DVec2::new(CENTRE.x, FIELD.y - BAND / 2.0);
    const WIDTH: f64 = FIELD.x - 2.0 * MARGIN;

    pub fn of(info: &Info, keymap: &Keymap) -> Self {
        let hint = |control: &Control| {
            let keys = Some(keymap.label_on_screen(control.actions, &info.controls)).filter(|keys| !keys.is_empty())?;
            let button = if let &[action] = control.actions { Some(action) } else { None };
            Some(((keys, control.hint?), button.filter(|_| !info.ignores_clicks_on_hints)))
        };
        let (hints, buttons) = info.controls.iter().chain(&info.more_hints).filter_map(hint).unzip();
        Self { hints, buttons }
    }

    fn button_at(&self, point: DVec2) -> Option<(Action, Bounds)> {
        let cells = lay_out(&self.hints, Self::MIDDLE, Self::WIDTH).1;
        cells
            .into_iter()
            .zip(&self.buttons)
            .find_map(|(cell, button)| Some(((*button)?, cell)).filter(|_| cell.grown(6.0).contains(point)))
    }

    pub fn action_at(&self, point: DVec2) -> Option<Action> {
        self.button_at(point).map(|(action, _)| action)
    }

    pub fn draw(&self, canvas: &mut Canvas, pointer: Option<DVec2>) {
        if let Some((_, cell)) = pointer.and_then(|pointer| self.button_at(pointer)) {
            canvas.tint(cell.grown(4.0).corners(), Color::FAINT);
        }
        draw_key_row(canvas, &self.hints, Self::MIDDLE, Self::WIDTH);
    }
}

/// The style of a row of keys, and the box around each key with its words.
fn lay_out(hints: &[(String, &str)], middle: DVec2, width: f64) -> (TextStyle, Vec<Bounds>) {
    let cells: Vec<_> = hints.iter().map(|(keys, hint)| format!("{keys} {hint}")).collect();
    let line = cells.join("  ");
    let style = TEXT.fitted(&line, width);
    let mut low = middle - DVec2::new(style.width(&line) / 2.0, 10.0);
    let bounds_of = |cell: &String| {
        let bounds = Bounds { low, high: low + DVec2::new(style.width(cell), 20.0) };
        low.x = bounds.high.x + style.width("  ");
        bounds
    };
    (style, cells.iter().map(bounds_of).collect())
}

/// Draws keys, each followed by what it does, centred on `middle` and within `width`.
pub fn draw_key_row(canvas: &mut Canvas, hints: &[(String, &str)], middle: DVec2, width: f64) {
    let (style, cells) = lay_out(hints, middle, width);
    for ((keys, hint), cell) in hints.iter().zip(cells) {
        canvas.text(keys, middle.with_x(cell.low.x), style.colored(Color::AMBER));
        canvas.text(hint, middle.with_x(cell.high.x), style.right());
    }
}

/// Draws a message in a box, centred on the height `y`.
pub fn draw_label(canvas: &mut Canvas, text: &str, y: f64, color: Color, opacity: f64) {
    let style = TextStyle::new(20.0, color.faded(opacity)).centred().fitted(text, FIELD.x - 80.0);
    let (middle, size) = (DVec2::new(CENTRE.x, y), DVec2::new(style.width(text) + 28.0, LABEL_HEIGHT));
    canvas.rect(middle - size / 2.0, size, Color::rgb(22, 30, 58).faded(opacity));
    canvas.text(text, middle, style);
}

/// Breaks a message into the few lines that labels have room for across the field.
pub fn wrap(text: &str) -> Vec<String> {
    wrap_within(text, 98, 4)
}

/// Breaks a message into lines, of which `most_lines` must allow three or more. Where it is too long, the middle is left
/// out, because a message names its subject first and its cause last.
pub fn wrap_within(text: &str, columns: usize, most_lines: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace().map(|word| without_middle(word, columns)) {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < columns => *line += &format!(" {word}"),
            _ => lines.push(word),
        }
    }
    if lines.len() > most_lines {
        lines.splice(1..lines.len() - (most_lines - 2), ["…".to_owned()]);
    }
    lines
}

fn without_middle(word: &str, most: usize) -> String {
    let characters: Vec<char> = word.chars().collect();
    if characters.len() <= most {
        return word.into();
    }
    let kept = (most - 1) / 2;
    characters[..kept].iter().chain(&['…']).chain(&characters[characters.len() - kept..]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_huge_name_never_pushes_the_cause_out_of_a_message() {
        for name in ["x".repeat(100_000), "word ".repeat(20_000)] {
            let lines = wrap(&format!("no medal times: {name}: line 1: this is not a replay"));
            assert!(lines.len() <= 4);
            assert!(lines.iter().all(|line| line.chars().count() <= 98));
            let shown = lines.join(" ");
            assert!(shown.starts_with("no medal times:"), "{shown}");
            assert!(shown.ends_with("this is not a replay"), "{shown}");
        }
    }
}
