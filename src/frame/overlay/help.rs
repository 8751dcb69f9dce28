//! The help page: how to play, if the screen is a game's, and the keys that work there.

use super::hud::{BAND, TEXT};
use crate::canvas::{Canvas, TextStyle};
use crate::frame::commands::LoopKeys;
use crate::frame::input::{Control, Keymap};
use crate::frame::{HowToPlay, Info};
use crate::geometry::CENTRE;
use crate::{Color, FIELD};

use glam::DVec2;

const WIDTH: f64 = 1200.0;
const HOW_TO_PLAY_HEIGHT: f64 = 140.0;
const KEYS_WIDTH: f64 = 220.0;
const WORDS_WIDTH: f64 = 340.0;

/// A row for each control, except those that have lost all their keys to the player's own bindings.
fn rows_of(controls: &[Control], keymap: &Keymap) -> Vec<(String, &'static str)> {
    let row = |control: &Control| (keymap.label_or_keys(control.actions, controls), control.help);
    controls.iter().map(row).filter(|(keys, help)| !keys.is_empty() && !help.is_empty()).collect()
}

pub fn draw(canvas: &mut Canvas, info: &Info, keymap: &Keymap) {
    let mut here = rows_of(&info.controls, keymap);
    here.extend(info.more_help.iter().map(|&(keys, help)| (keys.into(), help)));
    let mut general = [info.controls_everywhere.clone(), info.loop_keys.controls()].concat();
    general.retain(|control| info.controls.iter().all(|own| own.actions != control.actions));
    let mut general = rows_of(&general, keymap);
    general.extend((info.loop_keys == LoopKeys::WithPointerCamera).then(|| ("Wheel, drag".into(), "zoom, pan")));

    let above = if info.how_to_play.is_some() { HOW_TO_PLAY_HEIGHT } else { 0.0 };
    let rows = here.len().max(general.len()) as f64 + 2.5;
    let row_height = ((FIELD.y - 2.5 * BAND - above) / rows).min(30.0);
    let size = DVec2::new(WIDTH, above + rows * row_height);
    let (corner, top_left) = (CENTRE - size / 2.0, canvas.top_left());
    canvas.rect(top_left, FIELD - top_left * DVec2::new(2.0, 1.0) - DVec2::Y * BAND, Color::FIELD.faded(0.85));
    canvas.panel(corner, size, Color::DIM);
    info.how_to_play.inspect(|how_to_play| draw_how_to_play(canvas, how_to_play, corner));
    for ((title, rows), left) in [("On this screen", here), ("Also", general)].into_iter().zip([16.0, 600.0]) {
        let mut at = corner + DVec2::new(left + KEYS_WIDTH, above + 1.1 * row_height);
        canvas.text(title, at + DVec2::X * 16.0, TextStyle::new(22.0, Color::CYAN));
        at.y += 0.3 * row_height;
        for (keys, help) in rows {
            at.y += row_height;
            canvas.text(&keys, at, TEXT.colored(Color::AMBER).right().fitted(&keys, KEYS_WIDTH));
            canvas.text(help, at + DVec2::X * 16.0, TEXT.colored(Color::INK).fitted(help, WORDS_WIDTH));
        }
    }
}

fn draw_how_to_play(canvas: &mut Canvas, HowToPlay { draw, lines }: &HowToPlay, corner: DVec2) {
    draw(canvas, corner + DVec2::new(180.0, 76.0));
    canvas.text("How to play", corner + DVec2::new(370.0, 30.0), TextStyle::new(22.0, Color::CYAN));
    for (line, y) in lines.iter().zip([62.0, 90.0, 118.0]) {
        canvas.text(line, corner + DVec2::new(370.0, y), TextStyle::new(19.0, Color::INK).fitted(line, 810.0));
    }
}
