//! The description of a widget: what it holds, how large it is, how it looks and which command it gives.

use crate::canvas::{Canvas, Color, Lettering, TextStyle};
use crate::geometry::Bounds;
use glam::DVec2;

/// `C` is the type of the screen's commands. Sizes are in units of the field.
pub struct Widget<'a, C> {
    pub(super) content: Content<'a, C>,
    /// The size that the content asks for. It is worked out once, since every ancestor needs it for its layout.
    content_size: DVec2,
    /// A width or a height that is `None` follows from the content, and stretches to fit the parent.
    pub(super) size: [Option<f64>; 2],
    pub(super) grows: bool,
    pub(super) padding: DVec2,
    pub(super) centre: Option<DVec2>,
    pub(super) skin: Option<(Skin, Color)>,
    pub(super) state: State,
    pub(super) command: Option<C>,
    pub(super) takes_focus: bool,
    pub(super) on_step: Option<Box<dyn Fn(f64) -> C + 'a>>,
    pub(super) on_slide: Option<Box<dyn Fn(f64) -> C + 'a>>,
}

type Painting<'a> = Box<dyn Fn(&mut Canvas, Bounds) + 'a>;

pub(super) enum Content<'a, C> {
    Empty,
    Label(String, TextStyle),
    Heading(String, Lettering),
    Picture(Painting<'a>),
    /// The axis is 0 for a row and 1 for a column.
    Stack {
        axis: usize,
        gap: f64,
        children: Vec<Widget<'a, C>>,
    },
    Layers(Vec<Widget<'a, C>>),
    List(List<'a, C>),
    /// An arrow that scrolls the list down by this many rows.
    ScrollArrow(isize),
}

impl<C> Content<'_, C> {
    fn size(&self) -> DVec2 {
        let largest = |children: &[Widget<C>]| children.iter().map(Widget::natural_size).fold(DVec2::ZERO, DVec2::max);
        match self {
            Self::Label(words, style) => DVec2::new(style.width(words), 1.3 * style.size),
            Self::Heading(words, style) => DVec2::new(style.width(words), 1.5 * style.height),
            Self::Layers(children) => largest(children),
            Self::Stack { axis, gap, children } => {
                let mut size = largest(children);
                size[*axis] = children.iter().map(|child| child.natural_size()[*axis] + gap).sum::<f64>() - gap;
                size.max(DVec2::ZERO)
            }
            Self::Empty | Self::Picture(_) | Self::List(_) | Self::ScrollArrow(_) => DVec2::ZERO,
        }
    }
}

pub(super) struct List<'a, C> {
    pub commands: Vec<Vec<C>>,
    pub rows_shown: usize,
    pub build_row: Box<dyn Fn(usize) -> Widget<'a, C> + 'a>,
}

/// What is drawn behind a widget's content.
#[derive(Clone, Copy)]
pub(super) enum Skin {
    Fill,
    Card,
    Button,
    Chip,
    /// A rounded button that is filled with its colour, for what matters most on a screen.
    Solid,
    /// A rounded button with a bright edge.
    Outlined,
    /// A button that has no box until it has the focus.
    Bare,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Normal,
    /// The widget stands for the current choice, such as the tool in use.
    Active,
    /// The widget would do nothing at the moment.
    Dimmed,
    /// The widget is the player's next step.
    Suggested,
}

/// One line of text, which shrinks if it does not fit.
pub fn label<'a, C>(words: impl Into<String>, style: TextStyle) -> Widget<'a, C> {
    Widget::of(Content::Label(words.into(), style))
}

/// One line in the game's slanted capitals.
pub fn heading<'a, C>(words: impl Into<String>, style: Lettering) -> Widget<'a, C> {
    Widget::of(Content::Heading(words.into(), style))
}

/// Something that is not a control, such as a map or a chart. `draw` is given the widget's area.
pub fn picture<'a, C>(draw: impl Fn(&mut Canvas, Bounds) + 'a) -> Widget<'a, C> {
    Widget::of(Content::Picture(Box::new(draw)))
}

/// An empty widget that takes up the room that is left in its row or column.
pub fn space<'a, C>() -> Widget<'a, C> {
    Widget::of(Content::Empty).growing()
}

/// Places widgets from left to right. If none of them grows, they are centred.
pub fn row<'a, C>(gap: f64, children: impl IntoIterator<Item = Widget<'a, C>>) -> Widget<'a, C> {
    Widget::of(Content::Stack { axis: 0, gap, children: children.into_iter().collect() })
}

/// Places widgets from top to bottom. If none of them grows, they are centred.
pub fn column<'a, C>(gap: f64, children: impl IntoIterator<Item = Widget<'a, C>>) -> Widget<'a, C> {
    Widget::of(Content::Stack { axis: 1, gap, children: children.into_iter().collect() })
}

/// Places widgets over one another, with the last on top.
pub fn layers<'a, C>(children: impl IntoIterator<Item = Widget<'a, C>>) -> Widget<'a, C> {
    Widget::of(Content::Layers(children.into_iter().collect()))
}

/// A list or a grid that scrolls; a screen has at most one. `commands` has the commands of each row's focusable
/// widgets, so that the focus can move to any row although only the rows in sight are built.
pub fn list<'a, C>(
    commands: Vec<Vec<C>>,
    rows_shown: usize,
    build_row: impl Fn(usize) -> Widget<'a, C> + 'a,
) -> Widget<'a, C> {
    Widget::of(Content::List(List { commands, rows_shown, build_row: Box::new(build_row) })).growing()
}

impl<'a, C> Widget<'a, C> {
    pub(super) fn of(content: Content<'a, C>) -> Self {
        Self {
            content_size: content.size(),
            content,
            size: [None; 2],
            grows: false,
            padding: DVec2::ZERO,
            centre: None,
            skin: None,
            state: State::Normal,
            command: None,
            takes_focus: false,
            on_step: None,
            on_slide: None,
        }
    }

    pub fn width(self, width: f64) -> Self {
        Self { size: [Some(width), self.size[1]], ..self }
    }

    pub fn height(self, height: f64) -> Self {
        Self { size: [self.size[0], Some(height)], ..self }
    }

    /// The growing widgets of a row or a column share equally the room that the others leave.
    pub fn growing(self) -> Self {
        Self { grows: true, ..self }
    }

    pub fn padded(self, left_and_right: f64, above_and_below: f64) -> Self {
        Self { padding: DVec2::new(left_and_right, above_and_below), ..self }
    }

    /// Gives a layer, or the root, its natural size around a point of the screen. Otherwise it fills its parent.
    pub fn centred_at(self, centre: DVec2) -> Self {
        Self { centre: Some(centre), ..self }
    }

    /// Gives a layer, or the root, exactly this area of the screen.
    pub fn within(self, area: Bounds) -> Self {
        self.width(area.size().x).height(area.size().y).centred_at(area.centre())
    }

    /// Adds a plain background. Where that touches an edge of the field, it goes on to the edge of the window.
    pub fn filled(self, color: Color) -> Self {
        Self { skin: Some((Skin::Fill, color)), ..self }
    }

    /// Adds a dark background with a glowing edge.
    pub fn on_card(self, color: Color) -> Self {
        Self { skin: Some((Skin::Card, color)), ..self }
    }

    /// Makes the widget a large, slanted button that takes the focus.
    pub fn on_button(self, command: C, color: Color) -> Self {
        Self { skin: Some((Skin::Button, color)), ..self.clickable(command).focusable() }
    }

    /// Makes the widget a small, upright button, which only the pointer reaches unless it is made focusable.
    pub fn on_chip(self, command: C, color: Color) -> Self {
        Self { skin: Some((Skin::Chip, color)), ..self.clickable(command) }
    }

    /// Makes the widget a button that is filled with its colour, and takes the focus. Its content should be dark.
    pub fn on_solid(self, command: C, color: Color) -> Self {
        Self { skin: Some((Skin::Solid, color)), ..self.clickable(command).focusable() }
    }

    /// Makes the widget a rounded button with a bright edge, which takes the focus.
    pub fn on_outline(self, command: C, color: Color) -> Self {
        Self { skin: Some((Skin::Outlined, color)), ..self.clickable(command).focusable() }
    }

    /// Makes the widget a button that takes the focus, and has a box only while it does.
    pub fn bare_button(self, command: C) -> Self {
        Self { skin: Some((Skin::Bare, Color::DIM)), ..self.clickable(command).focusable() }
    }

    pub fn clickable(self, command: C) -> Self {
        Self { command: Some(command), ..self }
    }

    pub fn focusable(self) -> Self {
        Self { takes_focus: true, ..self }
    }

    pub fn state_if(self, condition: bool, state: State) -> Self {
        if condition { Self { state, ..self } } else { self }
    }

    /// Left and right give a command with -1 or 1 while the widget has the focus. If the widget is not focusable, the
    /// wheel does so instead.
    pub fn stepper(self, command: impl Fn(f64) -> C + 'a) -> Self {
        Self { on_step: Some(Box::new(command)), ..self }
    }

    /// A click or a drag gives a command with the pointer's position, from 0 at the left edge to 1 at the right.
    pub fn slider(self, command: impl Fn(f64) -> C + 'a) -> Self {
        Self { on_slide: Some(Box::new(command)), ..self }
    }

    /// The size that the widget has unless its parent stretches it or has too little room.
    pub fn natural_size(&self) -> DVec2 {
        let padded = self.content_size + 2.0 * self.padding;
        DVec2::new(self.size[0].unwrap_or(padded.x), self.size[1].unwrap_or(padded.y))
    }
}
