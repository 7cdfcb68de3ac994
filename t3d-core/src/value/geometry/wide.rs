//! 64-bit coordinates, in which no sum or difference of `i32` places, sizes and cameras overflows.

use super::{Point, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WidePoint {
    pub x: i64,
    pub y: i64,
}

impl From<Point> for WidePoint {
    #[inline]
    fn from(point: Point) -> Self {
        Self { x: point.x.into(), y: point.y.into() }
    }
}

/// A rectangle by its edges; `right` and `bottom` are outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Area {
    #[inline]
    pub(crate) fn new(at: WidePoint, (w, h): (i32, i32)) -> Self {
        Self { left: at.x, top: at.y, right: at.x + i64::from(w), bottom: at.y + i64::from(h) }
    }

    /// The part inside both, if there is any.
    #[inline]
    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let common = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (common.left < common.right && common.top < common.bottom).then_some(common)
    }

    #[inline]
    pub(crate) fn translated(self, x: i64, y: i64) -> Self {
        Self {
            left: self.left + x,
            top: self.top + y,
            right: self.right + x,
            bottom: self.bottom + y,
        }
    }

    #[inline]
    pub(crate) fn contains(self, point: WidePoint) -> bool {
        (self.left..self.right).contains(&point.x) && (self.top..self.bottom).contains(&point.y)
    }

    #[inline]
    pub(crate) fn top_left(self) -> WidePoint {
        WidePoint { x: self.left, y: self.top }
    }

    /// Width and height, of an area known not to be empty.
    #[inline]
    pub(crate) fn size(self) -> (usize, usize) {
        ((self.right - self.left) as usize, (self.bottom - self.top) as usize)
    }
}

impl From<Rect> for Area {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self::new(rect.top_left().into(), rect.size())
    }
}

/// Saturates at the limits of `i32`.
impl From<Area> for Rect {
    #[inline]
    fn from(area: Area) -> Self {
        let narrow = |value: i64| value.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        let (w, h) = (area.right - area.left, area.bottom - area.top);
        Self::new(narrow(area.left), narrow(area.top), narrow(w), narrow(h))
    }
}
