//! A row of tiles that each fill their cell.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x2, u64x4};

use super::copy::{keyed, opaque};
use super::{Lane, Rows, Target, run};

/// The widest tile that [`tiles`] draws.
pub(crate) const MAX_TILE_WIDTH: usize = 64;
/// The most cells in a [`TileRow`], and the most pixels across them.
pub(crate) const MAX_ROW_CELLS: usize = 96;
pub(crate) const MAX_ROW_PIXELS: usize = 768;
/// The spare pixels that must follow the last picture.
pub(crate) const PICTURE_SLACK: usize = LINES * MAX_TILE_WIDTH;

/// The lines of a picture that are copied at a time.
const LINES: usize = 8;

/// The distance between the lines of a tile's picture. It is one of a few, so that each can be
/// copied with a constant length.
pub(crate) fn tile_stride(width: usize) -> usize {
    width.next_power_of_two().max(8)
}

/// What one cell shows.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(crate) struct Cell<P> {
    /// Where its picture starts.
    pub start: u32,
    pub key: P,
    /// [`EMPTY_CELL`] and [`KEYED_CELL`]. The other bits are the caller's.
    pub flags: u8,
}

pub(crate) const EMPTY_CELL: u8 = 1;
pub(crate) const KEYED_CELL: u8 = 2;

/// Cells side by side.
#[derive(Clone, Copy)]
pub(crate) struct TileRow<'a, P> {
    /// Every picture, with lines [`tile_stride`] apart.
    pub pictures: &'a [P],
    pub tile_width: usize,
    /// Just those that the target touches.
    pub cells: &'a [Cell<P>],
    /// Whether no cell is empty or has a key.
    pub is_opaque: bool,
    /// The pixels that clipping took from the left of the first cell, and from the top of all.
    pub skip: (usize, usize),
}

/// Where a few lines of a row of cells are put together.
#[repr(align(64))]
pub(crate) struct LineBuffer<P>([[P; MAX_ROW_PIXELS + MAX_TILE_WIDTH]; LINES]);

impl<P: Lane> LineBuffer<P> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self([[P::default(); _]; _])
    }
}

/// Draws `row`, which must cover the target.
#[inline(always)]
pub(crate) fn tiles<P: Lane>(
    level: Level,
    target: Target<'_, P>,
    row: &TileRow<'_, P>,
    buffer: &mut LineBuffer<P>,
) {
    if row.is_opaque {
        dispatch!(level, simd => match tile_stride(row.tile_width) {
            8 => copy_cells::<_, P, 8>(simd, target, row, buffer),
            16 => copy_cells::<_, P, 16>(simd, target, row, buffer),
            32 => copy_cells::<_, P, 32>(simd, target, row, buffer),
            _ => copy_cells::<_, P, MAX_TILE_WIDTH>(simd, target, row, buffer),
        });
    } else {
        dispatch!(level, simd => merge_cells(simd, target, row));
    }
}

#[inline(always)]
fn merge_cells<S: Simd, P: Lane>(simd: S, target: Target<'_, P>, row: &TileRow<'_, P>) {
    let stride = tile_stride(row.tile_width);
    // Taking every other cell keeps a vector's load from waiting for its neighbor's store.
    for first in 0..2 {
        for (n, cell) in row.cells.iter().enumerate().skip(first).step_by(2) {
            if cell.flags & EMPTY_CELL != 0 {
                continue;
            }
            let (left, hidden) =
                if n == 0 { (0, row.skip.0) } else { (n * row.tile_width - row.skip.0, 0) };
            let width = (row.tile_width - hidden).min(target.width - left);
            let start = cell.start as usize + row.skip.1 * stride + hidden;
            let source = Rows { pixels: row.pictures, start, stride: stride as isize };
            let target = Target { pixels: &mut target.pixels[left..], width, ..target };
            if cell.flags & KEYED_CELL != 0 {
                keyed::<S, P, false>(simd, target, source, cell.key);
            } else {
                opaque::<S, P, false>(simd, target, source);
            }
        }
    }
}

/// Puts whole cells together in the buffer, and copies the part of each line that is seen. So no
/// cell is clipped, and the screen is written in order, however it is scrolled.
#[inline(always)]
fn copy_cells<S: Simd, P: Lane, const STRIDE: usize>(
    simd: S,
    target: Target<'_, P>,
    row: &TileRow<'_, P>,
    buffer: &mut LineBuffer<P>,
) {
    let lines_of = |cell: &Cell<P>, top: usize| -> &[[P; STRIDE]; LINES] {
        let pixels =
            &row.pictures[run(cell.start + ((row.skip.1 + top) * STRIDE) as u32, LINES * STRIDE)];
        pixels.as_chunks().0.try_into().expect("it has that length")
    };
    for top in (0..target.height).step_by(LINES) {
        // Narrow pictures are joined, so that each store is a whole vector.
        let mut done = 0;
        if STRIDE == 8 && size_of::<P>() == 1 && row.tile_width == STRIDE {
            for [a, b, c, d] in row.cells.as_chunks::<4>().0 {
                let pictures =
                    [lines_of(a, top), lines_of(b, top), lines_of(c, top), lines_of(d, top)];
                copy_four(simd, pictures, buffer, done * STRIDE);
                done += 4;
            }
        }
        if STRIDE == P::Narrow::<S>::LEN && row.tile_width == STRIDE {
            for [left, right] in row.cells.as_chunks().0 {
                let columns = run((done * STRIDE) as u32, 2 * STRIDE);
                let halves = lines_of(left, top).iter().zip(lines_of(right, top));
                for (line, (left, right)) in buffer.0.iter_mut().zip(halves) {
                    let [left, right]: [P::Narrow<S>; 2] =
                        [P::load(simd, left), P::load(simd, right)];
                    P::store(
                        P::Wide::<S>::from_bytes(left.to_bytes().combine(right.to_bytes())),
                        &mut line[columns.clone()],
                    );
                }
                done += 2;
            }
        }
        // A whole stride is copied, and the next cell covers the excess.
        for (cell, n) in row.cells[done..].iter().zip(done..) {
            let columns = run((n * row.tile_width) as u32, STRIDE);
            for (line, pixels) in buffer.0.iter_mut().zip(lines_of(cell, top)) {
                line[columns.clone()].copy_from_slice(pixels);
            }
        }
        for (line, y) in buffer.0.iter().zip(top..target.height) {
            copy_line(
                simd,
                &mut target.pixels[y * target.stride..][..target.width],
                &line[row.skip.0..][..target.width],
            );
        }
    }
}

/// Faster than a call of `memcpy`, at these lengths.
#[inline(always)]
fn copy_line<S: Simd, P: Lane>(simd: S, to: &mut [P], from: &[P]) {
    let lanes = P::Wide::<S>::LEN;
    let Some(last) = to.len().checked_sub(2 * lanes) else { return to.copy_from_slice(from) };
    let copy = |to: &mut [P], from: &[P]| {
        let pair: [P::Wide<S>; 2] = [P::load(simd, from), P::load(simd, &from[lanes..])];
        P::store(pair[0], to);
        P::store(pair[1], &mut to[lanes..]);
    };
    for (to, from) in to.chunks_exact_mut(2 * lanes).zip(from.chunks_exact(2 * lanes)) {
        copy(to, from);
    }
    if !last.is_multiple_of(2 * lanes) {
        copy(&mut to[last..], &from[last..]);
    }
}

/// Copies eight lines of four pictures that are eight bytes wide.
#[inline(always)]
fn copy_four<S: Simd, P: Lane, const STRIDE: usize>(
    simd: S,
    pictures: [&[[P; STRIDE]; LINES]; 4],
    buffer: &mut LineBuffer<P>,
    x: usize,
) {
    for y in [0, 2, 4, 6] {
        let two_lines = |n: usize| {
            P::load::<S, P::Narrow<S>>(simd, pictures[n][y..].as_flattened()).bitcast::<u64x2<S>>()
        };
        let (a, b) = (two_lines(0).combine(two_lines(2)), two_lines(1).combine(two_lines(3)));
        let upper = u64x4::load_array(simd, [a[0], b[0], a[2], b[2]]);
        let lower = u64x4::load_array(simd, [a[1], b[1], a[3], b[3]]);
        P::store(upper.bitcast::<P::Wide<S>>(), &mut buffer.0[y][run(x as u32, 32)]);
        P::store(lower.bitcast::<P::Wide<S>>(), &mut buffer.0[y + 1][run(x as u32, 32)]);
    }
}
