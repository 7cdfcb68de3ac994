//! The title screen, which also pauses a game.

use t3d_core::input::Input;
use t3d_core::kit::{self, MenuEvent};
use t3d_core::prelude::*;

use crate::colors::{GOLD, GRAY, INK, SLATE, WHITE};
use crate::controls;
use crate::hud::{self, CENTERED, MIDDLE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Continue,
    AgainstComputer,
    TwoPlayers,
    NewGame,
    Quit,
    /// Quits for this player alone.
    Leave,
}

type Items = &'static [(Choice, &'static str)];

pub(crate) const PAUSED: Items = &[
    (Choice::Continue, "Continue"),
    (Choice::AgainstComputer, "Play the computer"),
    (Choice::TwoPlayers, "Two players"),
    (Choice::Quit, "Quit"),
];
pub(crate) const TITLE: Items = PAUSED.split_at(1).1;
pub(crate) const ON_NETWORK: Items =
    &[(Choice::Continue, "Continue"), (Choice::NewGame, "New game"), (Choice::Leave, "Leave")];

#[derive(Clone, Debug)]
pub(crate) struct Menu {
    rows: kit::Menu<Choice>,
    /// What going back does.
    way_out: Choice,
}

impl Menu {
    pub(crate) fn new(items: Items) -> Self {
        let height = 27 * items.len() as i32;
        let rows = kit::Menu::new((MIDDLE - 150, 440 - height, 300, height), 27);
        // A recording holds keys that were held down, and they did not repeat when it was made.
        let rows = rows.with_controls(controls::in_menus()).with_repeat(false);
        Self {
            rows: items.iter().fold(rows, |rows, &(choice, label)| rows.button(choice, label)),
            way_out: if items[0].0 == Choice::Continue { Choice::Continue } else { Choice::Quit },
        }
    }

    pub(crate) fn update(&mut self, input: &Input) -> Option<Choice> {
        match self.rows.update(input).last()? {
            MenuEvent::Pressed(choice) => Some(choice),
            MenuEvent::Back => Some(self.way_out),
            _ => None,
        }
    }

    pub(crate) fn draw(&self, screen: &mut Surface) {
        screen.text_with("POOL'S UP", (MIDDLE, 14), GOLD, CENTERED.scale(7).outline(INK));
        let all = self.rows.area();
        hud::card(screen, Rect { h: all.h + 18, ..all }.grown(8));
        for kit::MenuRow { label, area, is_selected, .. } in self.rows.rows() {
            if is_selected {
                screen.fill_rect(area, SLATE);
                hud::draw_ball(screen, Point::new(area.x + 16, area.center().y), 8, 9);
            }
            let color = if is_selected { WHITE } else { GRAY };
            screen.text_with(label, (MIDDLE, area.y), color, CENTERED.scale(2));
        }
        screen.text_with("↑ ↓ and Enter, or click", (MIDDLE, all.bottom() + 7), GOLD, CENTERED);
    }
}
