use super::*;
use crate::canvas::Color;
use crate::frame::{Action, Event, Pointer, PointerAction};
use crate::geometry::Bounds;
use crate::ui::flight_keys::{DOWN, LEFT, RIGHT, UP};
use glam::DVec2;
use std::cell::Cell;

fn cell<'a>(command: u32) -> Widget<'a, u32> {
    space().on_button(command, Color::INK)
}

fn pointer(action: PointerAction, x: f64, y: f64) -> Event<'static> {
    Event::Pointer(Pointer { action, on_screen: DVec2::new(x, y), on_field: DVec2::ZERO })
}

/// A grid of 1,000 rows, of which four are in sight. Even rows have two cells, and odd rows have six.
fn grid<'a>(rows_built: &'a Cell<usize>) -> Widget<'a, u32> {
    let commands = |row: u32| (10 * row..10 * row + 2 + row % 2 * 4).collect::<Vec<_>>();
    let build_row = move |index: usize| {
        rows_built.set(rows_built.get() + 1);
        row(0.0, commands(index as u32).into_iter().map(cell))
    };
    list((0..1000).map(commands).collect(), 4, build_row).within(Bounds::of([DVec2::ZERO, DVec2::new(1200.0, 400.0)]))
}

#[test]
fn growing_widgets_share_what_the_others_leave() {
    let layout = Focus::on(None).lay_out(row(10.0, [cell(1).width(260.0), cell(2), cell(3)]));
    let edges = [1, 2, 3].map(|command| layout.focusable(command).map(|(area, _)| [area.low.x, area.high.x]));
    assert_eq!(edges, [[0.0, 260.0], [270.0, 770.0], [780.0, 1280.0]].map(Some));
}

#[test]
fn the_arrows_move_to_the_nearest_cell_and_wrap_around() {
    let (mut focus, rows_built) = (Focus::on(None), Cell::new(0));
    let after = |action: Action| {
        focus.handle(Event::Pressed(action), grid(&rows_built));
        focus.selected.unwrap()
    };
    assert_eq!([RIGHT, DOWN, LEFT, LEFT, UP, UP, DOWN, LEFT].map(after), [1, 14, 13, 12, 0, 9991, 0, 9995]);
    assert!(rows_built.get() <= 8 * 5, "only the rows in sight, and the one moved to, are built");
}

#[test]
fn up_and_down_stop_at_a_switch_only_from_straight_above_or_below_it() {
    let pair = |first: u32| row(0.0, [cell(first), cell(first + 1)]).growing();
    let between = || row(0.0, [space(), switch("Click", true, 5).growing()]).height(30.0);
    let after = |(from, action)| {
        let mut focus = Focus::on(Some(from));
        focus.handle(Event::Pressed(action), column(0.0, [pair(1), between(), pair(3)]));
        focus.selected.unwrap()
    };
    assert_eq!([(1, DOWN), (2, DOWN), (3, UP), (4, UP)].map(after), [3, 5, 1, 5]);
}

#[test]
fn the_wheel_adds_up_fractions_and_a_click_finds_the_scrolled_row() {
    let (mut focus, rows_built) = (Focus::on(None), Cell::new(0));
    let clicked_after = |clicks: f64| {
        focus.handle(pointer(PointerAction::Wheel(clicks), 0.0, 0.0), grid(&rows_built));
        focus.handle(pointer(PointerAction::Clicked, 50.0, 50.0), grid(&rows_built))
    };
    assert_eq!([-0.6, -0.6, -5000.0].map(clicked_after), [0, 10, 9960].map(Response::Command));
}

#[test]
fn the_focus_moves_to_a_neighbour_when_its_widget_goes_away() {
    let mut focus = Focus::on(Some(3));
    focus.update(column(0.0, [1, 2, 3].map(cell)));
    focus.update(column(0.0, [1, 2].map(cell)));
    assert_eq!(focus.selected, Some(2));
}

#[test]
fn a_gamepad_can_spell_a_word() {
    let mut field = TextField::new(String::new(), 2);
    let (add, [previous, next]) = (TYPING_CONTROLS[2].actions[0], [0, 1].map(|way| TYPING_CONTROLS[3].actions[way]));
    for action in [add, next, next, add, previous, add] {
        field.handle(Event::Pressed(action));
    }
    assert_eq!(field.text, "c.");
}
