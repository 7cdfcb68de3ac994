use super::{Area, Point, clip_line};

/// A rectangle of whole pixels. It is half-open: column `x + w` and row `y + h` are outside it.
///
/// A width or height of 0 or less makes it empty. Anything that takes `impl Into<Rect>` also takes
/// `(x, y, w, h)` or `[x, y, w, h]`. Results saturate instead of overflowing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// The width.
    pub w: i32,
    /// The height.
    pub h: i32,
}

impl Rect {
    /// The rectangle with its top left at `x`, `y`.
    #[inline]
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    /// The rectangle of `size` with its top left at `top_left`.
    #[inline]
    pub fn at(top_left: impl Into<Point>, size: (i32, i32)) -> Self {
        let Point { x, y } = top_left.into();
        Self::new(x, y, size.0, size.1)
    }

    /// The rectangle of `size` whose [`center`](Self::center) is `center`.
    #[inline]
    pub fn centered(center: impl Into<Point>, size: (i32, i32)) -> Self {
        Self::at(center.into() - Point::new(size.0 / 2, size.1 / 2), size)
    }

    /// The smallest rectangle that contains both pixels, given in any order.
    pub fn from_corners(a: impl Into<Point>, b: impl Into<Point>) -> Self {
        Self::at(a, (1, 1)).union(Self::at(b, (1, 1)))
    }

    /// The first pixel.
    #[inline]
    pub const fn top_left(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// Width and height.
    #[inline]
    pub const fn size(self) -> (i32, i32) {
        (self.w, self.h)
    }

    /// The first column past the right edge.
    #[inline]
    pub const fn right(self) -> i32 {
        self.x.saturating_add(self.w)
    }

    /// The first row past the bottom edge.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add(self.h)
    }

    /// The middle pixel; of two middle ones, the right or lower.
    #[inline]
    pub fn center(self) -> Point {
        self.top_left() + Point::new(self.w / 2, self.h / 2)
    }

    /// Whether it contains no pixel.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.w <= 0 || self.h <= 0
    }

    /// Whether the pixel is inside.
    #[inline]
    pub fn contains(self, point: impl Into<Point>) -> bool {
        Area::from(self).contains(point.into().into())
    }

    /// Whether the two share a pixel. This is the exact sibling of
    /// [`collision_test`](crate::collision_test).
    #[inline]
    pub fn overlaps(self, other: impl Into<Rect>) -> bool {
        self.intersection(other).is_some()
    }

    /// The pixels that are in both, if there are any.
    #[inline]
    pub fn intersection(self, other: impl Into<Rect>) -> Option<Rect> {
        Area::from(self).intersection(other.into().into()).map(Rect::from)
    }

    /// The smallest rectangle that contains both. An empty one adds nothing.
    #[must_use]
    pub fn union(self, other: impl Into<Rect>) -> Rect {
        let other = other.into();
        if self.is_empty() || other.is_empty() {
            return if other.is_empty() { self } else { other };
        }
        let (a, b) = (Area::from(self), Area::from(other));
        let (left, top) = (a.left.min(b.left), a.top.min(b.top));
        Area { left, top, right: a.right.max(b.right), bottom: a.bottom.max(b.bottom) }.into()
    }

    /// The same size, moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(self, offset: impl Into<Point>) -> Rect {
        Self::at(self.top_left() + offset.into(), self.size())
    }

    /// The same size, moved as little as will put it inside `bounds`: a camera kept in its world.
    /// Along an axis on which it does not fit, it is centered on `bounds`.
    #[must_use]
    pub fn clamped_within(self, bounds: impl Into<Rect>) -> Rect {
        let bounds = bounds.into();
        let slide = |at: i32, size: i32, low: i32, room: i32| match room.saturating_sub(size) {
            spare @ 0.. => at.clamp(low, low.saturating_add(spare)),
            lacking => low.saturating_add(lacking / 2),
        };
        Self {
            x: slide(self.x, self.w, bounds.x, bounds.w),
            y: slide(self.y, self.h, bounds.y, bounds.h),
            ..self
        }
    }

    /// Larger by `margin` on every side, or smaller if it is negative.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: i32) -> Rect {
        let margin = Point::new(margin, margin);
        Self::at(self.top_left() - margin, (Point::from(self.size()) + margin * 2).into())
    }

    /// Slides the ends of a line onto this rectangle's border pixels, or gives `None` if it misses.
    ///
    /// The rounding is T3DLIB's, so the shortened line may stray a pixel from the whole one.
    /// [`Surface::line`](crate::Surface::line) clips exactly and needs no such step.
    #[doc(alias = "Clip_Line")]
    pub fn clip_line(self, from: impl Into<Point>, to: impl Into<Point>) -> Option<(Point, Point)> {
        let ends = clip_line(self.into(), from.into().into(), to.into().into())?;
        let [from, to] = ends.map(|end| Rect::from(Area::new(end, (0, 0))).top_left());
        Some((from, to))
    }
}

impl From<(i32, i32, i32, i32)> for Rect {
    #[inline]
    fn from((x, y, w, h): (i32, i32, i32, i32)) -> Self {
        Self { x, y, w, h }
    }
}

impl From<[i32; 4]> for Rect {
    #[inline]
    fn from([x, y, w, h]: [i32; 4]) -> Self {
        Self { x, y, w, h }
    }
}

impl From<Rect> for (i32, i32, i32, i32) {
    #[inline]
    fn from(rect: Rect) -> Self {
        (rect.x, rect.y, rect.w, rect.h)
    }
}

impl From<Rect> for [i32; 4] {
    #[inline]
    fn from(rect: Rect) -> Self {
        [rect.x, rect.y, rect.w, rect.h]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn touching_and_empty_rectangles_do_not_overlap() {
        let rect = Rect::new(0, 0, 4, 4);
        assert_eq!(rect.intersection((3, 2, 9, 9)), Some(Rect::new(3, 2, 1, 2)));
        assert!(!rect.overlaps((4, 0, 4, 4)));
        assert!(!rect.overlaps((2, 2, 0, 1)));
        assert!(!rect.overlaps((3, 3, -2, -2)));
    }

    #[test]
    fn corners_are_inclusive_and_in_any_order() {
        assert_eq!(Rect::from_corners((5, 1), (2, 3)), Rect::new(2, 1, 4, 3));
        assert_eq!(Rect::new(9, 9, 0, 0).union((1, 1, 2, 2)), Rect::new(1, 1, 2, 2));
        assert_eq!(Rect::centered((10, 10), (5, 4)).center(), Point::new(10, 10));
        assert_eq!(Rect::new(2, 2, 3, 3).grown(-1), Rect::new(3, 3, 1, 1));
    }

    #[test]
    fn a_view_slides_into_its_world_or_centers_on_a_small_one() {
        let view = Rect::new(95, -7, 20, 30);
        assert_eq!(view.clamped_within((0, 0, 100, 100)), Rect::new(80, 0, 20, 30));
        assert_eq!(view.clamped_within((0, 0, 200, 10)), Rect::new(95, -10, 20, 30));
    }

    #[test]
    fn extreme_rectangles_do_not_overflow() {
        let far = Rect::new(i32::MAX, i32::MAX, i32::MAX, i32::MAX);
        assert!(far.contains((i32::MAX, i32::MAX)));
        assert_eq!(far.union((i32::MIN, 0, 1, 1)).w, i32::MAX);
        assert_eq!(far.grown(i32::MAX).right(), i32::MAX);
    }
}
