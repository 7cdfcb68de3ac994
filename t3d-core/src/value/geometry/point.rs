use super::{Vec2, operator, pair_conversions};

/// A pixel's place: x to the right and y down from the top left.
///
/// Arithmetic saturates instead of overflowing, and points are ordered by x, then y. Anything that
/// takes `impl Into<Point>` also takes `(x, y)`, `[x, y]` or a [`Vec2`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// Pixels from the left.
    pub x: i32,
    /// Pixels from the top.
    pub y: i32,
}

impl Point {
    /// The origin.
    pub const ZERO: Self = Self::new(0, 0);

    /// The point at `x`, `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

/// The pixel that contains the position: each coordinate is rounded down, and NaN becomes 0.
impl From<Vec2> for Point {
    #[inline]
    fn from(position: Vec2) -> Self {
        Self::new(position.x.floor() as i32, position.y.floor() as i32)
    }
}

pair_conversions!(Point, i32);
operator!(Point: Add::add, AddAssign::add_assign, |a, b: Point| (a.x.saturating_add(b.x), a.y.saturating_add(b.y)));
operator!(Point: Sub::sub, SubAssign::sub_assign, |a, b: Point| (a.x.saturating_sub(b.x), a.y.saturating_sub(b.y)));
operator!(Point: Mul::mul, MulAssign::mul_assign, |a, b: i32| (a.x.saturating_mul(b), a.y.saturating_mul(b)));

impl std::ops::Neg for Point {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}
