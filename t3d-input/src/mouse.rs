//! The mouse's pointer and wheel.

/// The pointer and wheel during one tick. Buttons are read like keys, with [`Input::held`](crate::Input::held).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mouse {
    pub(crate) position: Option<[i32; 2]>,
    pub(crate) motion: [f32; 2],
    pub(crate) wheel: [f32; 2],
}

impl Mouse {
    /// The game pixel under the pointer, or `None` if it is outside the picture.
    pub fn position(&self) -> Option<[i32; 2]> {
        self.position
    }

    /// How far the mouse moved during this tick, in game pixels; right and down are positive.
    ///
    /// A grabbed mouse keeps reporting motion when the pointer can go no further.
    pub fn motion(&self) -> [f32; 2] {
        self.motion
    }

    /// Notches the wheel turned during this tick; away from the player is positive.
    /// Touchpads give fractions.
    pub fn wheel(&self) -> f32 {
        self.wheel[1]
    }

    /// Notches scrolled sideways during this tick; right is positive.
    pub fn wheel_sideways(&self) -> f32 {
        self.wheel[0]
    }
}

/// Adds two movements, saturating so that the sum stays finite.
pub(crate) fn add(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [a[0] + b[0], a[1] + b[1]].map(|sum| sum.clamp(f32::MIN, f32::MAX))
}
