//! A plain look for menus, in the game's colors and font.

use std::fmt;

use t3d_input::Control;

use super::widget::{MenuRow, Widget};
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::graphics::text::{Align, TextOptions, VerticalAlign};
use crate::value::geometry::{Point, Rect};

/// The colors, font and words that [`Menu::draw`](super::Menu::draw) uses. It can be a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct MenuStyle<'a, P = u8> {
    color: P,
    selected_color: P,
    disabled_color: Option<P>,
    highlight: Option<P>,
    text: Option<TextOptions<'a, P>>,
    prompt: &'a str,
}

impl<'a, P: Pixel> MenuStyle<'a, P> {
    /// Rows in `color`, and the selected one in `selected_color`.
    pub const fn new(color: P, selected_color: P) -> Self {
        let (disabled_color, highlight, text) = (None, None, None);
        Self { color, selected_color, disabled_color, highlight, text, prompt: "Press one…" }
    }

    /// Draws a bar behind the selected row.
    pub const fn highlight(self, color: P) -> Self {
        Self { highlight: Some(color), ..self }
    }

    /// The color of rows that are not enabled. Without one, they are struck through.
    pub const fn disabled(self, color: P) -> Self {
        Self { disabled_color: Some(color), ..self }
    }

    /// The font, scale, shadow and outline.
    pub const fn text(self, options: TextOptions<'a, P>) -> Self {
        Self { text: Some(options), ..self }
    }

    /// What a binding says while it waits for a key or a button.
    pub const fn prompt(self, words: &'a str) -> Self {
        Self { prompt: words, ..self }
    }

    pub(super) fn draw_row<T>(&self, screen: &mut Surface<P>, row: &MenuRow<'_, T>) {
        let (area, value) = (row.area, row.value_area);
        let color = match self.disabled_color {
            Some(color) if !row.is_enabled => color,
            _ if row.is_selected => self.selected_color,
            _ => self.color,
        };
        if let Some(highlight) = self.highlight.filter(|_| row.is_selected) {
            screen.fill_rect(area, highlight);
        }
        let text = self.text.unwrap_or_default().vertical_align(VerticalAlign::Middle);
        let centered = text.align(Align::Center);
        let start = Point::new(area.x.saturating_add(area.h / 2), area.center().y);
        match row.widget {
            Widget::Button => screen.text_with(row.label, area.center(), color, centered),
            _ => screen.text_with(row.label, start, color, text.align(Align::Left)),
        }

        // Shapes stand for words and arrows, which the game's language or font may not have.
        let size = (area.h / 2).max(3);
        match row.widget {
            Widget::Button => {}
            Widget::Toggle { is_on } => {
                let square = Rect::centered(value.center(), (size + 2, size + 2));
                screen.stroke_rect(square, color);
                if *is_on {
                    screen.fill_rect(square.grown(-2), color);
                }
            }
            Widget::Slider { value: now, range } => {
                let (low, high) = (f64::from(*range.start()), f64::from(*range.end()));
                let share = (f64::from(*now) - low) / (high - low).max(1.0);
                let filled = (share * f64::from(value.w.max(1) - 1)).round() as i32;
                let track = Rect::centered(value.center(), (value.w, 1));
                screen.fill_rect(track, color);
                screen.fill_rect(Rect { w: filled, h: 3, ..track }.translated((0, -1)), color);
                let knob = track.top_left() + Point::new(filled, 0);
                screen.fill_rect(Rect::centered(knob, (3, size | 1)), color);
            }
            Widget::Choice { index, names } => {
                let name = names.get(*index).map_or("", String::as_str);
                screen.text_with(name, value.center(), color, centered);
                let y = value.center().y;
                arrow(screen, Point::new(value.x, y), Point::new(-1, 0), size / 2, color);
                let right = Point::new(value.right(), y) - Point::new(1, 0);
                arrow(screen, right, Point::new(1, 0), size / 2, color);
            }
            Widget::TextField { text: typed, .. } => {
                // If it is too long, its end shows.
                let (left, cursor) =
                    (text.align(Align::Left), if row.is_selected { "_" } else { "" });
                let room = value.w.saturating_sub(left.measure("_").0);
                let ends = typed.char_indices().rev().map(|(start, _)| &typed[start..]);
                let shown = ends.take_while(|end| left.measure(end).0 <= room).last().unwrap_or("");
                screen.text_with(format_args!("{shown}{cursor}"), (value.x, start.y), color, left);
            }
            Widget::Binding { .. } if row.is_prompting => {
                screen.text_with(self.prompt, value.center(), color, centered);
            }
            Widget::Binding { controls } => {
                screen.text_with(Names(controls), value.center(), color, centered);
            }
        }
        if !row.is_enabled && self.disabled_color.is_none() {
            screen.hline(start.x, value.right(), start.y, color);
        }
    }

    /// Shows that there are more rows above or below.
    pub(super) fn draw_scroll_arrow(&self, screen: &mut Surface<P>, strip: Rect, is_down: bool) {
        let direction = Point::new(0, if is_down { 1 } else { -1 });
        arrow(screen, strip.center(), direction, (strip.h / 4).max(2), self.color);
    }
}

fn arrow<P: Pixel>(screen: &mut Surface<P>, tip: Point, direction: Point, size: i32, color: P) {
    let across = Point::new(direction.y, direction.x);
    let back = tip - direction * size;
    let corners = [tip, back + across * size, back - across * size];
    screen.fill_polygon(&corners, color);
    screen.stroke_polygon(&corners, color);
}

/// The first key or mouse button of an action, and its first pad button.
struct Names<'a>(&'a [Control]);

impl fmt::Display for Names<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = self.0.iter().find(|control| !matches!(control, Control::Pad(_)));
        let button = self.0.iter().find_map(|control| match control {
            Control::Pad(button) => Some(button),
            _ => None,
        });
        match (key, button) {
            (Some(key), Some(button)) => write!(f, "{key} / {button:?}"),
            (Some(key), None) => write!(f, "{key}"),
            (None, Some(&button)) => write!(f, "{}", Control::Pad(button)),
            (None, None) => f.write_str("-"),
        }
    }
}
