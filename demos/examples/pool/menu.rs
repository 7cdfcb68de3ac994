//! The title screen, which also pauses a game.

use t3d_core::input::{Input, MouseButton};
use t3d_core::prelude::*;

use crate::colors::{GOLD, GRAY, INK, SLATE, WHITE};
use crate::controls::{Action, Controls};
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
    items: Items,
    selected: usize,
    pointer: Option<[i32; 2]>,
}

impl Menu {
    pub(crate) fn new(items: Items, input: &Input) -> Self {
        Self { items, selected: 0, pointer: input.mouse().position() }
    }

    pub(crate) fn update(&mut self, input: &Input, controls: &Controls) -> Option<Choice> {
        let count = self.items.len();
        let pointer = input.mouse().position();
        let hovered = pointer.and_then(|at| (0..count).find(|&index| self.row(index).contains(at)));
        let is_click = input.pressed(MouseButton::Left);
        if std::mem::replace(&mut self.pointer, pointer) != pointer || is_click {
            self.selected = hovered.unwrap_or(self.selected);
        }
        let down = usize::from(controls.pressed(input, Action::MenuDown));
        let up = usize::from(controls.pressed(input, Action::MenuUp));
        self.selected = (self.selected + count + down - up) % count;

        if controls.pressed(input, Action::Back) {
            let can_continue = self.items[0].0 == Choice::Continue;
            return Some(if can_continue { Choice::Continue } else { Choice::Quit });
        }
        let is_chosen = controls.pressed(input, Action::Strike) && (!is_click || hovered.is_some());
        is_chosen.then_some(self.items[self.selected].0)
    }

    pub(crate) fn draw(&self, screen: &mut Surface) {
        screen.text_with("POOL'S UP", (MIDDLE, 14), GOLD, CENTERED.scale(7).outline(INK));
        let all = self.row(0).union(self.row(self.items.len() - 1));
        hud::card(screen, Rect { h: all.h + 18, ..all }.grown(8));
        for (index, (_, label)) in self.items.iter().enumerate() {
            let (row, is_selected) = (self.row(index), index == self.selected);
            if is_selected {
                screen.fill_rect(row, SLATE);
                hud::draw_ball(screen, Point::new(row.x + 16, row.center().y), 8, 9);
            }
            let color = if is_selected { WHITE } else { GRAY };
            screen.text_with(label, (MIDDLE, row.y), color, CENTERED.scale(2));
        }
        screen.text_with("↑ ↓ and Enter, or click", (MIDDLE, all.bottom() + 7), GOLD, CENTERED);
    }

    fn row(&self, index: usize) -> Rect {
        Rect::new(MIDDLE - 150, 440 - 27 * (self.items.len() - index) as i32, 300, 27)
    }
}
