//! A menu's rows, and where they are on the screen.

use std::ops::Range;

use super::widget::Widget;
use crate::value::geometry::{Point, Rect};

#[derive(Clone, Debug)]
pub(super) struct Item<T> {
    pub(super) id: T,
    pub(super) label: String,
    pub(super) widget: Widget,
    pub(super) is_enabled: bool,
}

#[derive(Clone, Debug)]
pub(super) struct List<T> {
    pub(super) items: Vec<Item<T>>,
    pub(super) selected: usize,
    area: Rect,
    row_height: i32,
    first_shown: usize,
}

impl<T> List<T> {
    pub(super) fn new(area: Rect, row_height: i32) -> Self {
        Self { items: Vec::new(), selected: 0, area, row_height: row_height.max(1), first_shown: 0 }
    }

    fn room(&self) -> usize {
        (self.area.h / self.row_height).max(1) as usize
    }

    pub(super) fn shown(&self) -> Range<usize> {
        self.first_shown..self.items.len().min(self.first_shown + self.room())
    }

    /// Of a row that shows.
    pub(super) fn row_area(&self, index: usize) -> Rect {
        let down = (index - self.first_shown) as i32 * self.row_height;
        Rect { h: self.row_height, ..self.area }.translated((0, down))
    }

    pub(super) fn value_area(&self, index: usize) -> Rect {
        let row = self.row_area(index);
        let w = row.w / 2 - row.h / 2;
        Rect { x: row.center().x, w, ..row }
    }

    pub(super) fn shown_area(&self) -> Rect {
        Rect { h: self.shown().len() as i32 * self.row_height, ..self.area }
    }

    /// The strips above and below the rows, each if there are more rows that way.
    pub(super) fn scroll_areas(&self) -> [Option<Rect>; 2] {
        let (area, shown, h) = (self.shown_area(), self.shown(), self.row_height);
        [
            (shown.start > 0).then_some(Rect { y: area.y.saturating_sub(h), h, ..area }),
            (shown.end < self.items.len()).then_some(Rect { y: area.bottom(), h, ..area }),
        ]
    }

    pub(super) fn enabled_row_at(&self, at: Point) -> Option<usize> {
        self.shown()
            .find(|&index| self.items[index].is_enabled && self.row_area(index).contains(at))
    }

    /// Selects a row, and scrolls until it shows.
    pub(super) fn select(&mut self, index: usize) {
        self.selected = index;
        self.first_shown = self.first_shown.clamp((index + 1).saturating_sub(self.room()), index);
    }

    /// Selects the next enabled row down or up, around the ends.
    pub(super) fn select_next(&mut self, is_down: bool) {
        let count = self.items.len();
        let mut others = (1..count).map(|far| match is_down {
            true => (self.selected + far) % count,
            false => (self.selected + count - far) % count,
        });
        if let Some(next) = others.find(|&index| self.items[index].is_enabled) {
            self.select(next);
        }
    }

    /// Scrolls by a row. The selection keeps to the rows that show, if one of them is enabled.
    pub(super) fn scroll(&mut self, is_down: bool) {
        if self.scroll_areas()[usize::from(is_down)].is_some() {
            self.first_shown = if is_down { self.first_shown + 1 } else { self.first_shown - 1 };
            let enabled = self.shown().filter(|&index| self.items[index].is_enabled);
            let nearest = enabled.min_by_key(|index| index.abs_diff(self.selected));
            self.selected = nearest.unwrap_or(self.selected);
        }
    }
}
