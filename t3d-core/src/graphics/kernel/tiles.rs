//! A row of tiles that each fill their cell.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::copy::merge;
use super::lane::lanes_from;
use super::{Lane, Target, run};

/// The widest tile that [`tiles`] draws.
pub(crate) const MAX_TILE_WIDTH: usize = 64;

/// The distance between the rows of a tile's picture. It is one of a few, so that each can be
/// copied with a constant length.
pub(crate) fn tile_stride(width: usize) -> usize {
    width.next_power_of_two().max(8)
}

/// What one cell shows.
#[derive(Clone, Copy)]
pub(crate) struct Cell<P> {
    /// Where its picture starts, or [`Cell::EMPTY`].
    pub start: u32,
    pub key: Option<P>,
}

impl<P> Cell<P> {
    pub(crate) const EMPTY: u32 = u32::MAX;
}

/// Cells side by side.
#[derive(Clone, Copy)]
pub(crate) struct TileRow<'a, P> {
    /// Every picture, with rows [`tile_stride`] apart, and then slack.
    pub pictures: &'a [P],
    pub tile_width: usize,
    /// Just those that the target touches.
    pub cells: &'a [Cell<P>],
    /// Whether no cell is empty or has a key.
    pub is_opaque: bool,
    /// The pixels that clipping took from the left of the first cell, and from the top of all.
    pub skip: (usize, usize),
}

/// Draws `row`, which must cover the target.
pub(crate) fn tiles<P: Lane>(level: Level, target: Target<'_, P>, row: &TileRow<'_, P>) {
    dispatch!(level, simd => draw_cells(simd, target, row));
}

#[inline(always)]
fn draw_cells<S: Simd, P: Lane>(simd: S, mut target: Target<'_, P>, row: &TileRow<'_, P>) {
    let (width, stride) = (row.tile_width, tile_stride(row.tile_width));
    let mut copied = 0..0;
    if row.is_opaque {
        // A whole stride is copied, and the next cell then covers the excess.
        let first = usize::from(row.skip.0 > 0);
        let end =
            (target.width + row.skip.0).checked_sub(stride).map_or(0, |room| room / width + 1);
        copied = first..end.max(first);
        if first < end {
            let (cells, left) = (&row.cells[first..end], first * width - row.skip.0);
            match stride {
                8 => copy_cells::<P, 8>(&mut target, row, cells, left),
                16 => copy_cells::<P, 16>(&mut target, row, cells, left),
                32 => copy_cells::<P, 32>(&mut target, row, cells, left),
                _ => copy_cells::<P, MAX_TILE_WIDTH>(&mut target, row, cells, left),
            }
        }
    }
    // Taking every other cell keeps a vector's load from waiting for its neighbor's store.
    for parity in 0..2 {
        let mut n = parity;
        while n < row.cells.len() {
            if copied.contains(&n) {
                n = copied.end + (copied.end + parity) % 2;
                continue;
            }
            if row.cells[n].start != Cell::<P>::EMPTY {
                if width <= P::Narrow::<S>::LEN {
                    merge_cell::<S, P, P::Narrow<S>>(simd, &mut target, row, n);
                } else {
                    merge_cell::<S, P, P::Wide<S>>(simd, &mut target, row, n);
                }
            }
            n += 2;
        }
    }
}

#[inline(always)]
fn merge_cell<S: Simd, P: Lane, V: SimdBase<S, Element = P::Bits>>(
    simd: S,
    target: &mut Target<'_, P>,
    row: &TileRow<'_, P>,
    n: usize,
) {
    let (Cell { start, key }, stride) = (row.cells[n], tile_stride(row.tile_width));
    let (left, hidden) =
        if n == 0 { (0, row.skip.0) } else { (n * row.tile_width - row.skip.0, 0) };
    let width = (row.tile_width - hidden).min(target.width - left);
    let (pixels, mut x) = (&mut *target.pixels, 0);
    while x < width {
        let past_end = lanes_from::<S, V>(simd, V::LEN.min(width - x));
        let (mut from, mut to) =
            (start + (row.skip.1 * stride + hidden + x) as u32, (left + x) as u32);
        for _ in 0..target.height {
            let new: V = P::load(simd, &row.pictures[run(from, V::LEN)]);
            merge(simd, &mut pixels[run(to, V::LEN)], new, key, past_end);
            (from, to) = (from + stride as u32, to + target.stride as u32);
        }
        x += V::LEN;
    }
}

#[inline(always)]
fn copy_cells<P: Lane, const STRIDE: usize>(
    target: &mut Target<'_, P>,
    row: &TileRow<'_, P>,
    cells: &[Cell<P>],
    left: usize,
) {
    let mut y = 0;
    while y + 8 <= target.height {
        copy_lines::<P, STRIDE, 8>(target, row, cells, (left, y));
        y += 8;
    }
    for y in y..target.height {
        copy_lines::<P, STRIDE, 1>(target, row, cells, (left, y));
    }
}

/// Copies `LINES` rows of pixels of each cell. With constant lengths, one bounds check covers them all.
#[inline(always)]
fn copy_lines<P: Lane, const STRIDE: usize, const LINES: usize>(
    target: &mut Target<'_, P>,
    row: &TileRow<'_, P>,
    cells: &[Cell<P>],
    (left, y): (usize, usize),
) {
    let (width, mut rest) = (target.width, &mut target.pixels[y * target.stride..]);
    let mut lines: [&mut [P]; LINES] = [(); LINES].map(|()| &mut [][..]);
    for line in &mut lines {
        let (this, after) = rest.split_at_mut(rest.len().min(target.stride));
        (*line, rest) = (&mut this[..width], after);
    }
    let (pictures, step) = (&row.pictures[(row.skip.1 + y) * STRIDE..], row.tile_width as u32);
    let mut x = left as u32;
    for cell in cells {
        let picture = &pictures[run(cell.start, LINES * STRIDE)];
        for (line, pixels) in lines.iter_mut().zip(picture.as_chunks::<STRIDE>().0) {
            line[run(x, STRIDE)].copy_from_slice(pixels);
        }
        x += step;
    }
}
