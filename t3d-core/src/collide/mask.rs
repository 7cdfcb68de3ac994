//! Pixel-perfect overlap, 64 columns at a time.

use crate::graphics::sprite::Mask;
use crate::value::geometry::{Area, Point, Rect, WidePoint};

impl Mask {
    /// Whether this mask with its top left at `at`, and `other` at `other_at`, share a set bit.
    pub fn overlaps(&self, at: impl Into<Point>, other: &Mask, other_at: impl Into<Point>) -> bool {
        self.overlaps_mask(at.into().into(), other, other_at.into().into())
    }

    /// Whether this mask with its top left at `at` has a set bit inside `rect`.
    pub fn overlaps_rect(&self, at: impl Into<Point>, rect: impl Into<Rect>) -> bool {
        self.overlaps_area(at.into().into(), rect.into().into())
    }

    fn overlaps_mask(&self, at: WidePoint, other: &Mask, other_at: WidePoint) -> bool {
        self.any_in(at, Area::new(other_at, other.size()), |x, y| {
            other.bits(x - other_at.x, y - other_at.y)
        })
    }

    fn overlaps_area(&self, at: WidePoint, area: Area) -> bool {
        self.any_in(at, area, |x, _| u64::MAX >> (64 - (area.right - x).min(64)))
    }

    /// Whether, in `area`, it shares a bit with `other_bits`, which gives 64 columns from any place.
    #[inline(always)]
    fn any_in(&self, at: WidePoint, area: Area, other_bits: impl Fn(i64, i64) -> u64) -> bool {
        let Some(common) = Area::new(at, self.size()).intersection(area) else { return false };
        (common.left..common.right).step_by(64).any(|x| {
            (common.top..common.bottom)
                .any(|y| self.bits(x - at.x, y - at.y) & other_bits(x, y) != 0)
        })
    }
}
