//! What each key, mouse button and pad button does. Aiming also uses `Input::direction`.

use t3d_core::TouchPad;
use t3d_core::input::{Actions, Axis, Key, MouseButton, PadButton};
use t3d_core::kit::MenuAction;

pub(crate) type Controls = Actions<Action>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// Also places the ball in hand, and chooses in the menu.
    Strike,
    Fine,
    Back,
    TopView,
    BehindCue,
    DragView,
    OrbitLeft,
    OrbitRight,
    Raise,
    Lower,
    ZoomIn,
    ZoomOut,
}

pub(crate) fn bindings() -> Controls {
    use Action::*;
    Actions::new()
        .with(Strike, Key::Space)
        .with(Strike, Key::Enter)
        .with(Strike, MouseButton::Left)
        .with(Strike, PadButton::South)
        .with(Fine, Key::LeftShift)
        .with(Fine, Key::RightShift)
        .with(Fine, PadButton::LeftShoulder)
        .with(Back, Key::Escape)
        .with(Back, PadButton::East)
        .with(Back, PadButton::Start)
        .with(TopView, Key::V)
        .with(TopView, PadButton::North)
        .with(BehindCue, Key::C)
        .with(BehindCue, PadButton::West)
        .with(DragView, MouseButton::Right)
        .with(OrbitLeft, Key::Q)
        .with(OrbitRight, Key::E)
        .with_axis(OrbitLeft, OrbitRight, Axis::RightX)
        .with(Raise, Key::R)
        .with(Lower, Key::F)
        .with_axis(Raise, Lower, Axis::RightY)
        .with(ZoomIn, Key::X)
        .with(ZoomIn, PadButton::RightTrigger)
        .with(ZoomOut, Key::Z)
        .with(ZoomOut, PadButton::LeftTrigger)
}

pub(crate) fn in_menus() -> Actions<MenuAction> {
    use MenuAction::*;
    let mut controls = Actions::new()
        .with(Up, Key::Up)
        .with(Up, Key::W)
        .with(Up, PadButton::DPadUp)
        .with(Down, Key::Down)
        .with(Down, Key::S)
        .with(Down, PadButton::DPadDown)
        .with_axis(Up, Down, Axis::LeftY);
    for (action, own) in [(Confirm, Action::Strike), (Back, Action::Back)] {
        bindings().controls(own).for_each(|control| controls.bind(action, control));
    }
    controls
}

pub(crate) fn touch_pad() -> TouchPad {
    TouchPad::none()
        .with_dpad()
        .with_button("Shoot", Key::Space)
        .with_button("Fine", Key::LeftShift)
        .with_button("Cue", Key::C)
        .with_button("Top", Key::V)
        .with_menu_button("Zoom −", Key::Z)
        .with_menu_button("Zoom +", Key::X)
        .with_menu_button("Orbit", Key::E)
        .with_menu_button("Menu", Key::Escape)
}

/// Two rows of controls and what they do, to show on screen.
pub(crate) type Legend = [&'static [(&'static str, &'static str)]; 2];

pub(crate) const DESK_LEGEND: Legend = [
    &[
        ("Mouse, arrows", "aim or place"),
        ("Hold click or Space", "draw back, let go to shoot"),
        ("Shift", "fine"),
    ],
    &[
        ("Right drag, Q E R F", "orbit"),
        ("Wheel, Z X", "zoom"),
        ("V", "top view"),
        ("C", "behind cue"),
        ("Esc", "menu"),
    ],
];

pub(crate) const PAD_LEGEND: Legend = [
    &[("Left stick", "aim or place"), ("Hold A", "draw back, let go to shoot"), ("LB", "fine")],
    &[
        ("Right stick", "orbit"),
        ("Triggers", "zoom"),
        ("Y", "top view"),
        ("X", "behind cue"),
        ("B", "menu"),
    ],
];

pub(crate) const TOUCH_LEGEND: Legend = [
    &[("Touch the table, d-pad", "aim or place"), ("Hold Fine", "aim slowly")],
    &[("Hold Shoot", "draw back, let go to shoot"), ("Tap Shoot", "put the ball down")],
];
