//! Gives each widget of a tree its area on the screen.

use super::widget::{Content, List, Widget};
use crate::geometry::Bounds;
use glam::DVec2;

pub struct Layout<'a, C> {
    /// Every widget with its area, in the order of drawing. Their children have been taken out of them.
    pub(super) placed: Vec<(Bounds, Widget<'a, C>)>,
    /// The commands of the focusable widgets, row by row, including those that are scrolled out of sight.
    pub(super) rows: Vec<Vec<C>>,
    pub(super) list: Option<PlacedList<'a, C>>,
    pub(super) selected: Option<C>,
    /// The index in the list of its first row in sight.
    pub(super) scrolled_by: usize,
}

pub(super) struct PlacedList<'a, C> {
    /// The indices of the list's rows in [`Layout::rows`].
    pub rows: std::ops::Range<usize>,
    pub rows_shown: usize,
    area: Bounds,
    build_row: Box<dyn Fn(usize) -> Widget<'a, C> + 'a>,
}

impl<'a, C: Copy + PartialEq> Layout<'a, C> {
    /// Lays `root` out over the field. A list scrolls away from `scrolled_by` only to bring `selected` into sight.
    pub(super) fn new(root: Widget<'a, C>, selected: Option<C>, scrolled_by: usize) -> Self {
        let mut layout = Self { placed: Vec::new(), rows: Vec::new(), list: None, selected, scrolled_by };
        layout.place(root, Bounds::FIELD);
        layout
    }

    /// The command of the topmost clickable widget at a point.
    pub fn command_at(&self, point: DVec2) -> Option<C> {
        self.widgets_at(point).find_map(|(_, widget)| widget.command)
    }

    pub(super) fn widgets_at(&self, point: DVec2) -> impl Iterator<Item = &(Bounds, Widget<'a, C>)> {
        self.placed.iter().rev().filter(move |(area, _)| area.contains(point))
    }

    pub fn focusable(&self, command: C) -> Option<&(Bounds, Widget<'a, C>)> {
        self.placed.iter().find(|(_, widget)| widget.takes_focus && widget.command == Some(command))
    }

    /// The command in a row of [`Self::rows`] whose widget is nearest to `x`, even if that row is out of sight.
    pub(super) fn nearest_in_row(&self, row: usize, x: f64) -> Option<C> {
        let list = self.list.as_ref().filter(|list| list.rows.contains(&row));
        let alone = list.map(|list| Self::new((list.build_row)(row - list.rows.start).within(list.area), None, 0));
        let distance = |&command: &C| {
            let placed = alone.as_ref().unwrap_or(self).focusable(command);
            placed.map_or(0.0, |(area, _)| (area.centre().x - x).abs())
        };
        self.rows[row].iter().copied().min_by(|one, other| distance(one).total_cmp(&distance(other)))
    }

    fn place(&mut self, mut widget: Widget<'a, C>, room: Bounds) {
        let area = match (widget.centre, widget.size) {
            (Some(centre), _) => Bounds::around(centre, widget.natural_size()),
            (None, [width, height]) => {
                let size = DVec2::new(width.unwrap_or(f64::MAX), height.unwrap_or(f64::MAX));
                Bounds::around(room.centre(), size.min(room.size()))
            }
        };
        if let Some(command) = widget.command.filter(|_| widget.takes_focus) {
            let previous = self.placed.iter().rfind(|(_, other)| other.takes_focus);
            match (previous, self.rows.last_mut()) {
                (Some((other, _)), Some(row)) if other.high.y > area.centre().y => row.push(command),
                _ => self.rows.push(vec![command]),
            }
        }
        let inner = Bounds::around(area.centre(), area.size() - 2.0 * widget.padding);
        let is_parent = matches!(widget.content, Content::Stack { .. } | Content::Layers(_) | Content::List(_));
        let content = if is_parent { std::mem::replace(&mut widget.content, Content::Empty) } else { Content::Empty };
        self.placed.push((area, widget));
        match content {
            Content::Stack { axis, gap, children } => self.place_stack(axis, gap, children, inner),
            Content::Layers(children) => children.into_iter().for_each(|child| self.place(child, inner)),
            Content::List(list) => self.place_list(list, inner),
            _ => {}
        }
    }

    fn place_stack(&mut self, axis: usize, gap: f64, children: Vec<Widget<'a, C>>, area: Bounds) {
        let grows = |child: &Widget<C>| child.grows && child.size[axis].is_none();
        let length = |child: &Widget<C>| if grows(child) { 0.0 } else { child.natural_size()[axis] };
        let spare = area.size()[axis] + gap - children.iter().map(|child| length(child) + gap).sum::<f64>();
        let growing = children.iter().filter(|child| grows(child)).count();
        // If there is too little room, the children with no fixed size all shrink by the same factor.
        let flexible: f64 = children.iter().filter(|child| child.size[axis].is_none()).map(length).sum();
        let factor = (1.0 + spare.min(0.0) / flexible.max(1.0)).max(0.0);

        let mut room = area;
        room.low[axis] += if growing == 0 { spare.max(0.0) / 2.0 } else { 0.0 };
        for child in children {
            let flexed = if grows(&child) { spare.max(0.0) / growing as f64 } else { factor * length(&child) };
            room.high[axis] = room.low[axis] + child.size[axis].unwrap_or(flexed);
            self.place(child, room);
            room.low[axis] = room.high[axis] + gap;
        }
    }

    fn place_list(&mut self, List { commands, rows_shown, build_row }: List<'a, C>, area: Bounds) {
        let rows = self.rows.len()..self.rows.len() + commands.len();
        let mut first = self.scrolled_by.min(commands.len().saturating_sub(rows_shown));
        if let Some(row) = self.selected.and_then(|selected| commands.iter().position(|row| row.contains(&selected))) {
            first = first.clamp(row.saturating_sub(rows_shown - 1), row);
        }
        let row_size = area.size() / DVec2::new(1.0, rows_shown as f64);
        for row in first..commands.len().min(first + rows_shown) {
            let low = area.low + DVec2::Y * row_size.y * (row - first) as f64;
            self.place(build_row(row), Bounds { low, high: low + row_size });
        }
        let page = rows_shown as isize;
        let arrows =
            [(first > 0, -page, area.low.y + 30.0), (first + rows_shown < rows.len(), page, area.high.y - 30.0)];
        for (_, rows_down, y) in arrows.into_iter().filter(|&(has_more, ..)| has_more) {
            let area = Bounds::around(DVec2::new(area.high.x + 17.0, y), DVec2::new(32.0, 60.0));
            self.placed.push((area, Widget::of(Content::ScrollArrow(rows_down))));
        }
        self.rows.splice(rows.start.., commands);
        (self.scrolled_by, self.list) = (first, Some(PlacedList { rows, rows_shown, area, build_row }));
    }
}
