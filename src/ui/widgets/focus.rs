//! Turns keys, gamepad buttons and the pointer into the commands of widgets.

use super::layout::Layout;
use super::widget::{Content, Skin, Widget};
use crate::audio::{Sound, Speaker};
use crate::canvas::Canvas;
use crate::frame::{Action, Control, Event, Key, PadButton, Pointer, PointerAction};
use crate::geometry::Bounds;
use crate::ui::flight_keys::{DOWN, LEFT, RIGHT, UP};

pub const CHOOSE: Action = Action::new("choose", Key::Enter).on_pad(PadButton::South);
pub const MOVE_CONTROL: Control = Control::new(&[LEFT, UP, DOWN, RIGHT], "move in the menu").hinted("move").repeating();
pub const CHOOSE_CONTROL: Control = Control::new(&[CHOOSE], "choose").hinted("choose");
pub const MENU_CONTROLS: &[Control] = &[MOVE_CONTROL, CHOOSE_CONTROL];

/// Which widget is selected, and how far the list is scrolled. A widget is identified by its command.
pub struct Focus<C> {
    pub selected: Option<C>,
    /// The command of the widget that the pointer was over when it last moved.
    pub hovered: Option<C>,
    /// The row and the column of the selected widget. If that widget goes away, the one now there is selected.
    position: (usize, usize),
    scrolled_by: usize,
    /// The area of the slider that is being dragged.
    dragged: Option<Bounds>,
    /// A trackpad turns the wheel by less than a click at a time, so the fractions are added up here.
    wheel_clicks: f64,
}

/// What the widgets have made of an event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Response<C> {
    Unused,
    /// The event was for the widgets, but gives no command.
    Used,
    Moved,
    Command(C),
}

impl<C> Response<C> {
    /// Plays the sound of a move. Returns `None` for an unused event, and otherwise the command if there is one.
    pub fn with_sound(self, speaker: &mut Speaker) -> Option<Option<C>> {
        match self {
            Self::Unused => return None,
            Self::Command(command) => return Some(Some(command)),
            Self::Moved => speaker.play(Sound::MenuMove),
            Self::Used => {}
        }
        Some(None)
    }
}

impl<C: Copy + PartialEq> Focus<C> {
    /// Unless a widget is `selected`, the first has the focus.
    pub fn on(selected: Option<C>) -> Self {
        Self { selected, hovered: None, position: (0, 0), scrolled_by: 0, dragged: None, wheel_clicks: 0.0 }
    }

    pub fn lay_out<'a>(&self, root: Widget<'a, C>) -> Layout<'a, C> {
        let mut layout = Layout::new(root, self.selected, self.scrolled_by);
        layout.selected = self.position_in(&layout).map(|(row, column)| layout.rows[row][column]);
        layout
    }

    pub fn draw(&self, canvas: &mut Canvas, root: Widget<C>) {
        self.lay_out(root).draw(canvas, self.hovered);
    }

    /// Makes sure that the selected widget is one of those in `root`, which may have changed.
    pub fn update<'a>(&mut self, root: Widget<'a, C>) -> Layout<'a, C> {
        let layout = self.lay_out(root);
        self.position = self.position_in(&layout).unwrap_or_default();
        (self.selected, self.scrolled_by) = (layout.selected.or(self.selected), layout.scrolled_by);
        layout
    }

    fn position_in(&self, layout: &Layout<C>) -> Option<(usize, usize)> {
        let column_in = |commands: &Vec<C>| commands.iter().position(|&command| Some(command) == self.selected);
        let found = layout.rows.iter().enumerate().find_map(|(row, commands)| Some((row, column_in(commands)?)));
        let row = self.position.0.min(layout.rows.len().checked_sub(1)?);
        found.or(Some((row, self.position.1.min(layout.rows[row].len().checked_sub(1)?))))
    }

    pub fn handle(&mut self, event: Event, root: Widget<C>) -> Response<C> {
        let layout = self.update(root);
        match (event, layout.selected) {
            (Event::Pressed(CHOOSE), Some(selected)) => Response::Command(selected),
            (Event::Pressed(action @ (LEFT | RIGHT | UP | DOWN)), Some(selected)) => {
                let step = if matches!(action, LEFT | UP) { -1 } else { 1 };
                let stepper = layout.focusable(selected).and_then(|(_, widget)| widget.on_step.as_ref());
                let (is_sideways, rows) = (matches!(action, LEFT | RIGHT), layout.rows.len());
                match stepper {
                    Some(stepper) if is_sideways => return Response::Command(stepper(step as f64)),
                    _ if is_sideways || rows == 1 => self.move_along(step, &layout),
                    _ => self.move_up_or_down(selected, step, &layout),
                }
                Response::Moved
            }
            (Event::Pointer(pointer), _) => self.point(pointer, &layout),
            (Event::Interrupted, _) => {
                // The pointer's button may come up where the window cannot see it.
                self.dragged = None;
                Response::Unused
            }
            _ => Response::Unused,
        }
    }

    pub fn is_dragging(&self) -> bool {
        self.dragged.is_some()
    }

    /// Selects the previous or the next widget in reading order. The last is followed by the first.
    fn move_along(&mut self, step: isize, layout: &Layout<C>) {
        let commands = layout.rows.concat();
        let index = commands.iter().position(|&command| Some(command) == self.selected).unwrap_or(0);
        self.selected = Some(commands[(index + commands.len()).saturating_add_signed(step) % commands.len()]);
    }

    /// Selects the nearest widget in the next row. A row with nothing but a switch or a link is skipped unless that is
    /// straight above or below `from`, so that the focus stays in its column.
    fn move_up_or_down(&mut self, from: C, step: isize, layout: &Layout<C>) {
        let row_after =
            |steps| (self.position.0 + 2 * layout.rows.len()).saturating_add_signed(steps) % layout.rows.len();
        let x = layout.focusable(from).map_or(0.0, |(area, _)| area.centre().x);
        let is_passed_over = match layout.rows[row_after(step)][..] {
            [only] => layout.focusable(only).is_some_and(|(area, widget)| {
                matches!(widget.skin, Some((Skin::Bare, _))) && !(area.low.x..area.high.x).contains(&x)
            }),
            _ => false,
        };
        self.move_to_row(row_after(if is_passed_over { 2 * step } else { step }), layout);
    }

    fn move_to_row(&mut self, row: usize, layout: &Layout<C>) {
        let placed = self.selected.and_then(|selected| layout.focusable(selected));
        self.selected = layout.nearest_in_row(row, placed.map_or(0.0, |(area, _)| area.centre().x));
    }

    fn point(&mut self, Pointer { action, on_screen: point, .. }: Pointer, layout: &Layout<C>) -> Response<C> {
        let under = || layout.widgets_at(point).map(|(_, widget)| widget);
        self.hovered = layout.command_at(point);
        self.dragged = match action {
            PointerAction::Clicked => layout.widgets_at(point).find(|(_, it)| it.on_slide.is_some()).map(|it| it.0),
            PointerAction::Dragged => self.dragged,
            _ => None,
        };
        if matches!(action, PointerAction::Moved | PointerAction::Clicked) {
            self.selected = under().find(|widget| widget.takes_focus).map_or(self.selected, |widget| widget.command);
        }
        let mut sliders = layout.placed.iter().filter_map(|(area, widget)| Some((*area, widget.on_slide.as_ref()?)));
        if let Some((area, slider)) = sliders.find(|(area, _)| Some(*area) == self.dragged) {
            return Response::Command(slider(((point.x - area.low.x) / area.size().x).clamp(0.0, 1.0)));
        }
        match (action, under().next().map(|widget| &widget.content), self.hovered) {
            (PointerAction::Clicked, Some(&Content::ScrollArrow(rows_down)), _) => self.scroll(rows_down, layout),
            (PointerAction::Clicked, _, Some(command)) => Response::Command(command),
            (PointerAction::Wheel(clicks), ..) => {
                let steps = (self.wheel_clicks + clicks).trunc();
                self.wheel_clicks += clicks - steps;
                match under().filter(|widget| !widget.takes_focus).find_map(|widget| widget.on_step.as_ref()) {
                    Some(stepper) => Response::Command(stepper(steps)),
                    None if layout.rows.is_empty() => Response::Unused,
                    None => self.scroll(-steps as isize, layout),
                }
            }
            _ => Response::Unused,
        }
    }

    /// Scrolls the list and keeps the selection in sight. Where nothing can scroll, the selection moves instead.
    fn scroll(&mut self, rows_down: isize, layout: &Layout<C>) -> Response<C> {
        let mut row = self.position.0.saturating_add_signed(rows_down).min(layout.rows.len() - 1);
        if let Some(list) = &layout.list {
            let furthest = list.rows.len().saturating_sub(list.rows_shown);
            self.scrolled_by = layout.scrolled_by.saturating_add_signed(rows_down).min(furthest);
            if self.scrolled_by != layout.scrolled_by {
                let first = list.rows.start + self.scrolled_by;
                row = self.position.0.clamp(first, first + list.rows_shown - 1);
            }
        }
        self.move_to_row(row, layout);
        Response::Used
    }
}
