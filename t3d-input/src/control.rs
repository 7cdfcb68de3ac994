//! Names for the buttons and axes of a mouse and a gamepad.

use std::fmt;

use crate::key::Key;

/// A mouse button.
// Recordings store the numbers, here and in `Axis`, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum MouseButton {
    /// The primary button.
    Left = 0,
    /// The secondary button.
    Right = 1,
    /// The wheel, pressed down.
    Middle = 2,
    /// The rear side button.
    Back = 3,
    /// The front side button.
    Forward = 4,
}

impl MouseButton {
    pub(crate) const ALL: [Self; 5] =
        [Self::Left, Self::Right, Self::Middle, Self::Back, Self::Forward];
}

/// An analog part of a gamepad. Sticks run from -1 to 1 and triggers from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Axis {
    /// The left stick; right is positive.
    LeftX = 0,
    /// The left stick; down is positive, as on the screen.
    LeftY = 1,
    /// The right stick; right is positive.
    RightX = 2,
    /// The right stick; down is positive, as on the screen.
    RightY = 3,
    /// The left trigger; 1 is a full pull.
    LeftTrigger = 4,
    /// The right trigger; 1 is a full pull.
    RightTrigger = 5,
}

impl Axis {
    pub(crate) const ALL: [Self; 6] = [
        Self::LeftX,
        Self::LeftY,
        Self::RightX,
        Self::RightY,
        Self::LeftTrigger,
        Self::RightTrigger,
    ];

    /// The other axis of the same stick.
    pub(crate) fn perpendicular(self) -> Option<Self> {
        match self {
            Self::LeftX => Some(Self::LeftY),
            Self::LeftY => Some(Self::LeftX),
            Self::RightX => Some(Self::RightY),
            Self::RightY => Some(Self::RightX),
            Self::LeftTrigger | Self::RightTrigger => None,
        }
    }

    /// The buttons that stand for this axis's negative and positive halves.
    pub(crate) fn halves(self) -> (Option<PadButton>, PadButton) {
        use PadButton as B;
        match self {
            Self::LeftX => (Some(B::LeftStickLeft), B::LeftStickRight),
            Self::LeftY => (Some(B::LeftStickUp), B::LeftStickDown),
            Self::RightX => (Some(B::RightStickLeft), B::RightStickRight),
            Self::RightY => (Some(B::RightStickUp), B::RightStickDown),
            Self::LeftTrigger => (None, B::LeftTrigger),
            Self::RightTrigger => (None, B::RightTrigger),
        }
    }
}

/// A gamepad button, by position.
///
/// The triggers and each direction of each stick are buttons too. They go down past half of their
/// travel and come up below 40%, and [`Pad::value`](crate::Pad::value) tells how far they are pushed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum PadButton {
    /// The bottom face button: A on an Xbox pad, cross on a PlayStation pad.
    South,
    /// The right face button: B, or circle.
    East,
    /// The left face button: X, or square.
    West,
    /// The top face button: Y, or triangle.
    North,
    /// The left bumper.
    LeftShoulder,
    /// The right bumper.
    RightShoulder,
    /// The left trigger.
    LeftTrigger,
    /// The right trigger.
    RightTrigger,
    /// Select, Back or Share.
    Select,
    /// Start or Options.
    Start,
    /// The maker's logo.
    Guide,
    /// The left stick, pressed in.
    LeftThumb,
    /// The right stick, pressed in.
    RightThumb,
    /// Up on the directional pad.
    DPadUp,
    /// Down on the directional pad.
    DPadDown,
    /// Left on the directional pad.
    DPadLeft,
    /// Right on the directional pad.
    DPadRight,
    /// The left stick, pushed up.
    LeftStickUp,
    /// The left stick, pushed down.
    LeftStickDown,
    /// The left stick, pushed left.
    LeftStickLeft,
    /// The left stick, pushed right.
    LeftStickRight,
    /// The right stick, pushed up.
    RightStickUp,
    /// The right stick, pushed down.
    RightStickDown,
    /// The right stick, pushed left.
    RightStickLeft,
    /// The right stick, pushed right.
    RightStickRight,
    /// A button with none of these names, by its driver's code. Codes differ between systems.
    Raw(u32),
}

impl PadButton {
    /// Recordings store a button's place in this list, so it only ever grows at the end.
    pub(crate) const NAMED: [Self; 25] = [
        Self::South,
        Self::East,
        Self::West,
        Self::North,
        Self::LeftShoulder,
        Self::RightShoulder,
        Self::LeftTrigger,
        Self::RightTrigger,
        Self::Select,
        Self::Start,
        Self::Guide,
        Self::LeftThumb,
        Self::RightThumb,
        Self::DPadUp,
        Self::DPadDown,
        Self::DPadLeft,
        Self::DPadRight,
        Self::LeftStickUp,
        Self::LeftStickDown,
        Self::LeftStickLeft,
        Self::LeftStickRight,
        Self::RightStickUp,
        Self::RightStickDown,
        Self::RightStickLeft,
        Self::RightStickRight,
    ];

    /// For an analog button, its axis and the axis's value at full travel.
    pub(crate) fn half_axis(self) -> Option<(Axis, f32)> {
        Axis::ALL.into_iter().find_map(|axis| match axis.halves() {
            (Some(negative), _) if negative == self => Some((axis, -1.0)),
            (_, positive) if positive == self => Some((axis, 1.0)),
            _ => None,
        })
    }
}

/// Anything that can be held down. [`Key`], [`MouseButton`] and [`PadButton`] convert into it.
///
/// It displays as a name that [`Control::from_name`] reads back, for menus and settings files.
///
/// ```
/// use t3d_input::{Control, PadButton};
///
/// let control = Control::from(PadButton::South);
/// assert_eq!(control.to_string(), "Pad South");
/// assert_eq!(Control::from_name("pad south"), Some(control));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Control {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// A gamepad button, trigger or stick direction.
    Pad(PadButton),
}

impl Control {
    /// Every key, mouse button and pad button, except raw ones.
    pub fn all() -> impl Iterator<Item = Control> {
        let keys = Key::ALL.iter().copied().map(Control::Key);
        keys.chain(MouseButton::ALL.map(Control::Mouse)).chain(PadButton::NAMED.map(Control::Pad))
    }

    /// The control that displays as `name`, ignoring letter case and spacing.
    pub fn from_name(name: &str) -> Option<Control> {
        let plain = |name: &str| name.split_whitespace().collect::<String>().to_lowercase();
        let name = plain(name);
        if let Some(code) = name.strip_prefix("padraw") {
            return code.parse().ok().map(|code| PadButton::Raw(code).into());
        }
        Self::all().find(|control| plain(&control.to_string()) == name)
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => write!(f, "{key:?}"),
            Self::Mouse(button) => write!(f, "Mouse {button:?}"),
            Self::Pad(PadButton::Raw(code)) => write!(f, "Pad Raw {code}"),
            Self::Pad(button) => write!(f, "Pad {button:?}"),
        }
    }
}

impl From<Key> for Control {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Control {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<PadButton> for Control {
    fn from(button: PadButton) -> Self {
        Self::Pad(button)
    }
}
