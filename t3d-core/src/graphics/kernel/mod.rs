//! The inner loops. Each picks its instruction set once a call, and has a scalar twin in `tests`.
//!
//! Kernels take areas that are already clipped. They work in whole vectors, and may load, and store
//! unchanged, up to [`SLACK`] pixels beyond either end of a row, which every surface has room for.

mod blend;
mod copy;
mod expand;
mod fill;
mod fit;
mod flood;
mod lane;
mod lookup;
mod mirrored;
mod paint;
mod paint_direct;
mod paint_indexed;
mod sample;
mod scan;
mod stencil;
mod stretch;
#[cfg(test)]
mod tests;
mod tiles;
mod transpose;

pub(crate) use copy::{TINY_ROW_BYTES, copy, copy_tiny, reverse_rows};
pub(crate) use expand::expand;
use fearless_simd::Level;
pub(crate) use fill::{fill, fill_spans};
pub(crate) use fit::{Stretch, fit};
pub(crate) use flood::flood;
pub(crate) use lane::Lane;
pub(crate) use lookup::remap;
pub(crate) use mirrored::{MAX_MIRRORED_REACH, fill_mirrored};
pub(crate) use paint::{ColorOptions, Mix, Paint, PaintSource};
pub(crate) use sample::sample;
pub(crate) use scan::{scan, scan_for};
pub(crate) use stencil::{MAX_STENCIL_SCALE, Stencil, stencil};
pub(crate) use stretch::{MAX_STRETCH_STEP, stretch};
pub(crate) use tiles::{
    Cell, EMPTY_CELL, KEYED_CELL, LineBuffer, MAX_ROW_CELLS, MAX_ROW_PIXELS, MAX_TILE_WIDTH,
    PICTURE_SLACK, TileRow, tile_stride, tiles,
};
pub(crate) use transpose::transpose;

/// The spare pixels on each side of a surface's memory: the longest vector.
pub(crate) const SLACK: usize = 64;

/// The rows of a column of vectors that are done before the next column. Their cache lines fit L1.
const BAND: usize = 32;

/// A place or a step in a source: x and y in 32.32 fixed point.
pub(crate) type Fixed = [i64; 2];

/// The best instruction set that this processor has.
#[inline]
pub(crate) fn level() -> Level {
    Level::new()
}

/// The indices of `len` pixels from `start`. Every index of a surface fits 32 bits. Casting through
/// that tells the compiler that the sum cannot overflow, so slicing takes one check and not two.
#[inline(always)]
fn run(start: u32, len: usize) -> std::ops::Range<usize> {
    start as usize..start as usize + len as u32 as usize
}

/// An area to write, which is not empty.
pub(crate) struct Target<'a, P> {
    /// From the area's first pixel to the end of the surface's slack.
    pub pixels: &'a mut [P],
    pub stride: usize,
    pub width: usize,
    pub height: usize,
}

/// Rows to read.
#[derive(Clone, Copy)]
pub(crate) struct Rows<'a, P> {
    /// A surface's whole memory, slack included.
    pub pixels: &'a [P],
    /// The index of the first row's first pixel.
    pub start: usize,
    /// Negative to read upward.
    pub stride: isize,
}

impl<'a, P> Rows<'a, P> {
    #[inline(always)]
    pub(crate) fn row(&self, y: usize, width: usize) -> &'a [P] {
        &self.pixels[self.start.wrapping_add_signed(y as isize * self.stride)..][..width]
    }
}

/// A run of pixels on one row of a [`Target`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    /// The index of its first pixel.
    pub start: usize,
    pub len: usize,
}
