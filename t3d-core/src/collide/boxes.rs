//! T3DLIB's test of two boxes.

use crate::value::geometry::Rect;

/// T3DLIB's forgiving test of whether two boxes hit.
///
/// Each box is shrunk to about three quarters of its size, keeping its **top left** in place, so
/// its right and bottom quarter never hit. Games are tuned to that. [`Rect::overlaps`] is exact.
///
/// Precisely, a side of `n` pixels becomes `2 * (n / 2 - n / 8)`. So two boxes of one pixel never
/// hit, and a box of one pixel or none still hits a larger one that it is inside.
///
/// ```
/// use t3d_core::{Rect, collision_test};
///
/// let (a, b) = (Rect::new(0, 0, 16, 16), Rect::new(12, 0, 16, 16));
/// assert!(a.overlaps(b) && !collision_test(a, b));
/// assert!(collision_test(a, (11, 0, 16, 16)));
/// ```
#[doc(alias = "Collision_Test")]
pub fn collision_test(a: impl Into<Rect>, b: impl Into<Rect>) -> bool {
    let near = |a_pos: i32, a_size: i32, b_pos: i32, b_size: i32| {
        let (a, b) = (shrunken_half_side(a_size), shrunken_half_side(b_size));
        ((i64::from(a_pos) + a) - (i64::from(b_pos) + b)).abs() < a + b
    };
    let (a, b) = (a.into(), b.into());
    near(a.x, a.w, b.x, b.w) && near(a.y, a.h, b.y, b.h)
}

/// Half the side of the shrunken box.
#[inline]
pub(super) fn shrunken_half_side(size: i32) -> i64 {
    ((size >> 1) - (size >> 3)).into()
}
