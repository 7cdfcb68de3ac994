use std::fmt;
use std::sync::Arc;

use crate::geometry::{Area, WidePoint};
use crate::{Point, Rect};

/// One bit for each pixel of a sprite, set where it is drawn: its shape, for pixel-perfect collision.
///
/// Get one from [`Sprite::mask`](crate::Sprite::mask), or let [`Bob::overlaps_pixels`](crate::Bob::overlaps_pixels) do it.
/// Clones share their bits.
///
/// ```
/// use t3d_core::{Sprite, Surface};
///
/// let corner = Sprite::keyed(&Surface::from_text("11\n1.")?, 0);
/// let mask = corner.mask();
/// assert!(mask.overlaps((0, 0), mask, (1, 0)));
/// assert!(!mask.overlaps((0, 0), mask, (1, 1)));
/// # Ok::<(), t3d_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Mask {
    size: (i32, i32),
    /// Rows of bits, the lowest leftmost. Each row ends with a spare word of zeros.
    words: Arc<[u64]>,
}

fn words_a_row(width: i32) -> usize {
    (width as usize).div_ceil(64) + 1
}

impl Mask {
    pub(crate) fn from_fn(size: (i32, i32), is_set: impl Fn(i32, i32) -> bool) -> Self {
        let word = |y: i32, left: i32| {
            (left..size.0.min(left + 64))
                .fold(0, |word, x| word | u64::from(is_set(x, y)) << (x - left))
        };
        let places =
            (0..size.1).flat_map(|y| (0..words_a_row(size.0)).map(move |i| (y, i as i32 * 64)));
        Self { size, words: places.map(|(y, left)| word(y, left)).collect() }
    }

    /// Width and height.
    pub fn size(&self) -> (i32, i32) {
        self.size
    }

    /// Whether the bit at `point`, counted from the mask's top left, is set. Outside, none is.
    pub fn contains(&self, point: impl Into<Point>) -> bool {
        let point = point.into();
        Rect::at(Point::ZERO, self.size).contains(point)
            && self.bits(point.x.into(), point.y.into()) & 1 == 1
    }

    /// The mask of the same sprite drawn flipped.
    #[must_use]
    pub fn flipped(&self, flip_x: bool, flip_y: bool) -> Self {
        let (w, h) = self.size;
        Self::from_fn(self.size, |x, y| {
            self.contains((if flip_x { w - 1 - x } else { x }, if flip_y { h - 1 - y } else { y }))
        })
    }

    /// Whether this mask with its top left at `at`, and `other` at `other_at`, share a set bit.
    pub fn overlaps(&self, at: impl Into<Point>, other: &Mask, other_at: impl Into<Point>) -> bool {
        self.meets(at.into().into(), other, other_at.into().into())
    }

    /// Whether this mask with its top left at `at` has a set bit inside `rect`.
    pub fn overlaps_rect(&self, at: impl Into<Point>, rect: impl Into<Rect>) -> bool {
        self.meets_area(at.into().into(), rect.into().into())
    }

    fn meets(&self, at: WidePoint, other: &Mask, other_at: WidePoint) -> bool {
        self.any_in(at, Area::new(other_at, other.size), |x, y| {
            other.bits(x - other_at.x, y - other_at.y)
        })
    }

    fn meets_area(&self, at: WidePoint, area: Area) -> bool {
        self.any_in(at, area, |x, _| u64::MAX >> (64 - (area.right - x).min(64)))
    }

    /// Whether, in `area`, it shares a bit with `other_bits`, which gives 64 columns from any place.
    #[inline(always)]
    fn any_in(&self, at: WidePoint, area: Area, other_bits: impl Fn(i64, i64) -> u64) -> bool {
        let Some(common) = Area::new(at, self.size).intersection(area) else { return false };
        (common.left..common.right).step_by(64).any(|x| {
            (common.top..common.bottom)
                .any(|y| self.bits(x - at.x, y - at.y) & other_bits(x, y) != 0)
        })
    }

    /// The 64 bits from a pixel inside the mask rightward; those past the edge are 0.
    #[inline(always)]
    fn bits(&self, x: i64, y: i64) -> u64 {
        let index = y as usize * words_a_row(self.size.0) + x as usize / 64;
        ((u128::from(self.words[index + 1]) << 64 | u128::from(self.words[index]))
            >> (x as usize % 64)) as u64
    }
}

impl fmt::Debug for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mask").field("size", &self.size).finish_non_exhaustive()
    }
}
