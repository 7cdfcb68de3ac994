//! What the menus have in common: the title, a list with an arrow, and a notice.

use t3d_core::kit::{Menu, MenuRow};
use t3d_core::{Rect, Surface};

use super::shared::Shared;
use crate::Error;
use crate::bindings::menu_controls;
use crate::view::widgets::{self, BODY, CENTERED, HEADING};
use crate::view::{WIDTH, ink};

/// Where a menu's own items go; the race's options are to the right.
pub(super) const LEFT_PANEL: Rect = Rect::new(14, 256, 322, 180);
const ROW_HEIGHT: i32 = 52;

/// Numbered rows, with the items first and then any options. It is tall enough never to scroll.
pub(super) fn menu(rows: usize) -> Menu<usize> {
    let area = (LEFT_PANEL.x + 6, LEFT_PANEL.y + 16, LEFT_PANEL.w - 12, rows as i32 * ROW_HEIGHT);
    let menu = Menu::new(area, ROW_HEIGHT).with_controls(menu_controls()).with_repeat(false);
    (0..rows).fold(menu, |menu, row| menu.button(row, ""))
}

pub(super) fn draw_title(shared: &Shared, screen: &mut Surface) {
    shared.art.draw_raised(screen, &shared.art.logo, (WIDTH / 2, 92), 6);
    screen.text_with("t3d", (128, 24), ink::WHITE, HEADING.outline(ink::BLACK));
}

pub(super) fn draw_items(
    shared: &Shared,
    screen: &mut Surface,
    items: [&str; 3],
    menu: &Menu<usize>,
) {
    widgets::panel(screen, &shared.art, LEFT_PANEL);
    for (item, MenuRow { area, is_selected, .. }) in items.into_iter().zip(menu.rows()) {
        let row = Rect { h: area.h - 8, ..area };
        if is_selected {
            widgets::ribbon(screen, row, ink::RED.at(0.42));
            let sway = (shared.tick / 6 % 6).abs_diff(3) as i32;
            screen.text_with("▶", (row.x + 14 + sway, row.center().y - 1), ink::GOLD, BODY);
        }
        let color = if is_selected { ink::WHITE } else { ink::DIM };
        screen.text_with(item, (row.x + 38, row.center().y - 2), color, HEADING);
    }
}

/// An error as a sentence for the screen.
pub(super) fn notice_of(error: Error) -> String {
    let message = error.to_string();
    let mut letters = message.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Between the title and the panels.
pub(super) fn draw_notice(screen: &mut Surface, notice: &str) {
    let style = CENTERED.wrap(WIDTH - 56).line_spacing(-2);
    let area = Rect::centered((WIDTH / 2, 206), (WIDTH - 28, style.measure(notice).1 + 14));
    screen.fill_rect(area, ink::RED.at(0.2));
    screen.stroke_rect(area, ink::ALERT);
    screen.stroke_rect(area.grown(1), ink::BLACK);
    screen.text_with(notice, area.center(), ink::WHITE, style);
}
