use super::{Point, operator, pair_conversions};
use crate::value::math;

/// A position, velocity or direction in fractional pixels: x to the right, y down.
///
/// Angles are radians from +x toward +y, which is clockwise on screen. Every method gives the same
/// bits on every platform, so game rules built on it replay exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    /// To the right.
    pub x: f32,
    /// Downward.
    pub y: f32,
}

impl Vec2 {
    /// The vector of no length.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The vector `x`, `y`.
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The vector of length 1 that points at `angle`.
    pub fn from_angle(angle: f32) -> Self {
        Self::new(math::cos(angle), math::sin(angle))
    }

    /// The direction, from -π to π.
    pub fn angle(self) -> f32 {
        math::atan2(self.y, self.x)
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive when `other` is clockwise from `self` on screen.
    #[inline]
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// The length.
    #[inline]
    pub fn length(self) -> f32 {
        self.length_squared().sqrt()
    }

    /// The length times itself, which is enough to compare lengths.
    #[inline]
    pub fn length_squared(self) -> f32 {
        self.dot(self)
    }

    /// The distance to `other`.
    #[inline]
    pub fn distance(self, other: Self) -> f32 {
        (other - self).length()
    }

    /// The same direction at length 1, or [`ZERO`](Self::ZERO) if the length is 0 or not finite.
    #[inline]
    #[must_use]
    pub fn normalized(self) -> Self {
        let length = self.length();
        if length > 0.0 && length.is_finite() { self / length } else { Self::ZERO }
    }

    /// Turned a quarter turn clockwise on screen.
    #[inline]
    #[must_use]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Turned by `angle`.
    #[must_use]
    pub fn rotated(self, angle: f32) -> Self {
        let turn = Self::from_angle(angle);
        self * turn.x + self.perp() * turn.y
    }

    /// The point `amount` of the way to `other`: 0 is `self` and 1 is `other`. Not clamped.
    #[inline]
    #[must_use]
    pub fn lerp(self, other: Self, amount: f32) -> Self {
        self + (other - self) * amount
    }

    /// The point `distance` along the way to `target`, or exactly `target` if that is nearer.
    ///
    /// ```
    /// use t3d_core::Vec2;
    ///
    /// let target = Vec2::new(0.0, 3.0);
    /// assert_eq!(Vec2::ZERO.moved_toward(target, 2.0), Vec2::new(0.0, 2.0));
    /// assert_eq!(Vec2::ZERO.moved_toward(target, 4.0), target);
    /// ```
    #[must_use]
    pub fn moved_toward(self, target: Self, distance: f32) -> Self {
        let is_near = self.distance(target) <= distance;
        if is_near { target } else { self + (target - self).normalized() * distance }
    }

    /// The nearest pixel, where `Point::from` rounds down. NaN becomes 0.
    #[inline]
    #[must_use]
    pub fn round(self) -> Point {
        Point::new(self.x.round() as i32, self.y.round() as i32)
    }

    /// Rounded toward zero, as T3DLIB places things.
    #[inline]
    pub(crate) fn trunc(self) -> Point {
        Point::new(self.x as i32, self.y as i32)
    }
}

impl From<Point> for Vec2 {
    #[inline]
    fn from(point: Point) -> Self {
        Self::new(point.x as f32, point.y as f32)
    }
}

pair_conversions!(Vec2, f32);
operator!(Vec2: Add::add, AddAssign::add_assign, |a, b: Vec2| (a.x + b.x, a.y + b.y));
operator!(Vec2: Sub::sub, SubAssign::sub_assign, |a, b: Vec2| (a.x - b.x, a.y - b.y));
operator!(Vec2: Mul::mul, MulAssign::mul_assign, |a, b: f32| (a.x * b, a.y * b));
operator!(Vec2: Div::div, DivAssign::div_assign, |a, b: f32| (a.x / b, a.y / b));

impl std::ops::Mul<Vec2> for f32 {
    type Output = Vec2;

    #[inline]
    fn mul(self, vector: Vec2) -> Vec2 {
        vector * self
    }
}

impl std::ops::Neg for Vec2 {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f32::consts::FRAC_PI_2;

    #[test]
    fn positive_angles_turn_clockwise_on_screen() {
        let turned = Vec2::new(2.0, 0.0).rotated(FRAC_PI_2);
        assert!(turned.distance(Vec2::new(0.0, 2.0)) < 1e-6);
        assert_eq!(Vec2::new(2.0, 0.0).perp().angle(), FRAC_PI_2);
        assert!(Vec2::new(1.0, 0.0).cross(turned) > 0.0);
    }

    #[test]
    fn a_vector_without_direction_normalizes_to_zero() {
        assert_eq!(Vec2::new(3.0, 4.0).normalized(), Vec2::new(0.6, 0.8));
        assert_eq!(Vec2::ZERO.normalized(), Vec2::ZERO);
        assert_eq!(Vec2::new(f32::NAN, 1.0).normalized(), Vec2::ZERO);
    }

    #[test]
    fn a_position_becomes_the_pixel_that_contains_it() {
        assert_eq!(Point::from(Vec2::new(-0.5, 1.9)), Point::new(-1, 1));
        assert_eq!(Point::from(Vec2::new(f32::NAN, 1e30)), Point::new(0, i32::MAX));
    }
}
