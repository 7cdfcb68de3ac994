use crate::value::geometry::Vec2;

/// The velocity after a bounce off a fixed surface: the part along `normal` is reversed and the
/// rest is kept.
///
/// `normal` may have any length. If it is zero or not finite, `velocity` is returned.
///
/// ```
/// # use t3d_core::{Vec2, sweep};
/// assert_eq!(sweep::reflect((3.0, 4.0), (0.0, -1.0)), Vec2::new(3.0, -4.0));
/// ```
#[must_use]
pub fn reflect(velocity: impl Into<Vec2>, normal: impl Into<Vec2>) -> Vec2 {
    let velocity = velocity.into();
    velocity - part_along(velocity, normal.into()) * 2.0
}

/// The velocities of two bodies of equal mass after an elastic collision: their parts along
/// `normal` are exchanged, and the rest is kept. Momentum and energy are conserved.
///
/// `normal` may have any length and point either way. If it is zero or not finite, nothing changes.
///
/// ```
/// # use t3d_core::{Vec2, sweep};
/// let (cue, ball) = sweep::exchange((3.0, 1.0), Vec2::ZERO, (-1.0, 0.0));
/// assert_eq!((cue, ball), (Vec2::new(0.0, 1.0), Vec2::new(3.0, 0.0)));
/// ```
#[must_use]
pub fn exchange(a: impl Into<Vec2>, b: impl Into<Vec2>, normal: impl Into<Vec2>) -> (Vec2, Vec2) {
    exchange_with_masses((a.into(), 1.0), (b.into(), 1.0), normal)
}

/// [`exchange`] for two bodies given as `(velocity, mass)`.
///
/// One mass may be infinite, for a body such as a paddle that nothing deflects. If both are, or
/// both are zero, or either is negative or NaN, nothing changes.
#[must_use]
pub fn exchange_with_masses(
    (a, mass_a): (Vec2, f32),
    (b, mass_b): (Vec2, f32),
    normal: impl Into<Vec2>,
) -> (Vec2, Vec2) {
    let share_a = 1.0 / (1.0 + mass_a / mass_b);
    let share_b = 1.0 / (1.0 + mass_b / mass_a);
    if mass_a < 0.0 || mass_b < 0.0 || share_a.is_nan() {
        return (a, b);
    }
    let change = part_along(a - b, normal.into()) * 2.0;
    (a - change * share_a, b + change * share_b)
}

fn part_along(vector: Vec2, axis: Vec2) -> Vec2 {
    let (x, y) = (f64::from(axis.x), f64::from(axis.y));
    let share = (f64::from(vector.x) * x + f64::from(vector.y) * y) / (x * x + y * y);
    if share.is_finite() { Vec2::new((x * share) as f32, (y * share) as f32) } else { Vec2::ZERO }
}
