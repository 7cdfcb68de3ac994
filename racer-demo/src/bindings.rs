//! The keys and pad buttons.

use t3d_core::TouchPad;
use t3d_core::input::{Actions, Axis, Input, Key, PadButton};
use t3d_core::kit::MenuAction;

use crate::rules::Controls;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Throttle,
    Brake,
    Left,
    Right,
    Confirm,
    /// Out of a menu.
    Back,
    /// Out of a race: fewer buttons than `Back`, since a pad's B is the brake there.
    Leave,
    Pause,
    Lobby,
}

pub(crate) fn bindings() -> Actions<Action> {
    use PadButton as Pad;
    let table: [(Action, &[Key], &[Pad]); 9] = [
        (Action::Throttle, &[Key::Up, Key::W], &[Pad::South, Pad::RightTrigger, Pad::DPadUp]),
        (
            Action::Brake,
            &[Key::Down, Key::S],
            &[Pad::East, Pad::West, Pad::LeftTrigger, Pad::DPadDown],
        ),
        (Action::Left, &[Key::Left, Key::A], &[Pad::DPadLeft]),
        (Action::Right, &[Key::Right, Key::D], &[Pad::DPadRight]),
        (Action::Confirm, &[Key::Enter, Key::NumpadEnter], &[Pad::South, Pad::Start]),
        (Action::Back, &[Key::Escape], &[Pad::East, Pad::Select]),
        (Action::Leave, &[Key::Escape], &[Pad::Select]),
        (Action::Pause, &[Key::P, Key::Pause], &[Pad::Start]),
        (Action::Lobby, &[Key::L], &[Pad::North]),
    ];
    let mut actions = Actions::new().with_axis(Action::Left, Action::Right, Axis::LeftX);
    for (action, keys, buttons) in table {
        for &key in keys {
            actions.bind(action, key);
        }
        for &button in buttons {
            actions.bind(action, button);
        }
    }
    actions
}

/// Without the mouse, which recordings hold but the menus have never heeded.
pub(crate) fn menu_controls() -> Actions<MenuAction> {
    use MenuAction::{Back, Confirm, Down, Up};
    let mut controls = Actions::new().with_axis(Up, Down, Axis::LeftY);
    for (action, keys, button) in [
        (Up, [Key::Up, Key::W], PadButton::DPadUp),
        (Down, [Key::Down, Key::S], PadButton::DPadDown),
    ] {
        controls = controls.with(action, keys[0]).with(action, keys[1]).with(action, button);
    }
    for (action, own) in [(Confirm, Action::Confirm), (Back, Action::Back)] {
        bindings().controls(own).for_each(|control| controls.bind(action, control));
    }
    controls
}

/// Its d-pad is the stick, so that a thumb which steers does not also brake.
pub(crate) fn touch_pad() -> TouchPad {
    use PadButton as Pad;
    TouchPad::none()
        .with_dpad_controls([
            Pad::LeftStickLeft,
            Pad::LeftStickRight,
            Pad::LeftStickUp,
            Pad::LeftStickDown,
        ])
        .with_button("Go", Pad::South)
        .with_button("Brake", Pad::West)
        .with_menu_button("Esc", Key::Escape)
        .with_menu_button("Pause", Key::P)
        .with_menu_button("Enter", Key::Enter)
}

/// What the player is doing with the car.
pub(crate) fn controls(actions: &Actions<Action>, input: &Input) -> Controls {
    Controls::new(
        actions.value(input, Action::Throttle),
        actions.axis(input, Action::Left, Action::Right),
        actions.held(input, Action::Brake),
    )
}
