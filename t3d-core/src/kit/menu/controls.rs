//! The keys and buttons that work a menu.

use t3d_input::{Actions, Axis, Input, Key, MouseButton, PadButton};

/// The ticks before a held direction first repeats, and between repeats.
const REPEAT: (u32, u32) = (24, 6);

/// What a player can do in a [`Menu`](super::Menu).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MenuAction {
    /// Selects the row above. By default: Up, W, the d-pad and the left stick, as for all four.
    Up,
    /// Selects the row below.
    Down,
    /// Lowers the row's value.
    Left,
    /// Raises it.
    Right,
    /// Presses the row. By default: Enter, Space, the left mouse button, South and Start.
    Confirm,
    /// Leaves. By default: Escape, East and Select.
    Back,
}

const DIRECTIONS: [MenuAction; 4] =
    [MenuAction::Up, MenuAction::Down, MenuAction::Left, MenuAction::Right];

#[derive(Clone, Debug)]
pub(super) struct Controls {
    pub(super) actions: Actions<MenuAction>,
    pub(super) repeats: bool,
    /// The direction that was last pressed in this menu, and the ticks until it repeats.
    held: Option<(MenuAction, u32)>,
}

impl Controls {
    pub(super) fn new() -> Self {
        use MenuAction::*;
        let mut actions = Actions::new().with_axis(Left, Right, Axis::LeftX);
        actions.bind_axis(Up, Down, Axis::LeftY);
        for (action, keys, button) in [
            (Up, [Key::Up, Key::W], PadButton::DPadUp),
            (Down, [Key::Down, Key::S], PadButton::DPadDown),
            (Left, [Key::Left, Key::A], PadButton::DPadLeft),
            (Right, [Key::Right, Key::D], PadButton::DPadRight),
            (Confirm, [Key::Enter, Key::NumpadEnter], PadButton::South),
        ] {
            actions = actions.with(action, keys[0]).with(action, keys[1]).with(action, button);
        }
        let actions = actions
            .with(Confirm, Key::Space)
            .with(Confirm, MouseButton::Left)
            .with(Confirm, PadButton::Start)
            .with(Back, Key::Escape)
            .with(Back, PadButton::East)
            .with(Back, PadButton::Select);
        Self { actions, repeats: true, held: None }
    }

    pub(super) fn has_pointer(&self) -> bool {
        self.actions
            .controls(MenuAction::Confirm)
            .any(|control| control == MouseButton::Left.into())
    }

    /// This tick's steps down and to the right, each -1, 0 or 1.
    pub(super) fn steps(&mut self, input: &Input) -> (i32, i32) {
        let mut fired = DIRECTIONS.map(|direction| self.actions.pressed(input, direction));
        self.held = match (fired.iter().position(|&pressed| pressed), self.held) {
            (Some(index), _) => Some((DIRECTIONS[index], REPEAT.0)),
            (None, Some((action, wait))) if self.repeats && self.actions.held(input, action) => {
                fired[action as usize] = wait == 1;
                Some((action, if wait == 1 { REPEAT.1 } else { wait - 1 }))
            }
            (None, _) => None,
        };
        let [up, down, left, right] = fired.map(i32::from);
        (down - up, right - left)
    }

    pub(super) fn release(&mut self) {
        self.held = None;
    }
}
