use std::fmt;
use std::sync::Arc;

use crate::value::geometry::{Point, Rect};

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

fn words_per_row(width: i32) -> usize {
    (width as usize).div_ceil(64) + 1
}

impl Mask {
    pub(crate) fn from_fn(size: (i32, i32), is_set: impl Fn(i32, i32) -> bool) -> Self {
        let word = |y: i32, left: i32| {
            (left..size.0.min(left + 64))
                .fold(0, |word, x| word | u64::from(is_set(x, y)) << (x - left))
        };
        let places =
            (0..size.1).flat_map(|y| (0..words_per_row(size.0)).map(move |i| (y, i as i32 * 64)));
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

    /// The 64 bits from a pixel inside the mask rightward; those past the edge are 0.
    #[inline(always)]
    pub(crate) fn bits(&self, x: i64, y: i64) -> u64 {
        let index = y as usize * words_per_row(self.size.0) + x as usize / 64;
        ((u128::from(self.words[index + 1]) << 64 | u128::from(self.words[index]))
            >> (x as usize % 64)) as u64
    }
}

impl fmt::Debug for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mask").field("size", &self.size).finish_non_exhaustive()
    }
}
