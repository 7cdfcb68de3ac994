//! Drawing one color through a one-bit picture: text, and polygons of any shape.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x32, u64x4};

use super::lane::lanes_from;
use super::{Lane, Target, run};

pub(crate) const MAX_STENCIL_SCALE: usize = 16;

/// For each scale from 1, the stencil column that each pixel shows.
const COLUMNS: [[u8; 32 + MAX_STENCIL_SCALE]; MAX_STENCIL_SCALE] = {
    let mut table = [[0; _]; _];
    let mut scale = 1;
    while scale <= MAX_STENCIL_SCALE {
        let mut pixel = 0;
        while pixel < 32 + MAX_STENCIL_SCALE {
            table[scale - 1][pixel] = (pixel / scale) as u8;
            pixel += 1;
        }
        scale += 1;
    }
    table
};

/// A one-bit picture up to 64 columns wide.
#[derive(Clone, Copy)]
pub(crate) struct Stencil<'a> {
    /// The highest bit is leftmost.
    pub rows: &'a [u64],
    /// The side of the square that each bit covers, up to [`MAX_STENCIL_SCALE`].
    pub scale: usize,
    /// The pixels that clipping took from its left and from its top.
    pub skip: (usize, usize),
}

/// Sets each pixel of `target` whose bit is set. The stencil must cover the whole target.
#[inline(always)]
pub(crate) fn stencil<P: Lane>(
    level: Level,
    target: Target<'_, P>,
    stencil: Stencil<'_>,
    color: P,
) {
    dispatch!(level, simd => stencil_columns(simd, target, stencil, color));
}

#[inline(always)]
fn stencil_columns<S: Simd, P: Lane>(
    simd: S,
    target: Target<'_, P>,
    stencil: Stencil<'_>,
    color: P,
) {
    let Target { pixels, stride, width, height } = target;
    let Stencil { rows, scale, skip } = stencil;
    let lanes = P::Wide::<S>::LEN;
    let color = P::Wide::<S>::splat(simd, color.bits()).to_bytes();
    let bit_of_column = u8x32::block_splat(u8x16::from_fn(simd, |column| 0x80 >> (column % 8)));
    let divide =
        |pixel: usize| if scale == 1 { (pixel, 0) } else { (pixel / scale, pixel % scale) };
    let (first_row, rows_cut) = divide(skip.1);
    for x in (0..width).step_by(lanes) {
        // For each byte of the vector: which byte of a stencil row it shows, and which bit of that.
        let (first_column, cut) = divide(skip.0 + x);
        let mut columns =
            u8x32::from_slice(simd, &COLUMNS[scale - 1][cut..][..32]) + first_column as u8;
        if size_of::<P>() == 2 {
            columns = columns.zip_low(columns);
        }
        let byte = !(columns >> 3) & 7;
        let past_end = lanes_from::<S, u8x32<S>>(simd, lanes.min(width - x) * size_of::<P>());
        let bit = bit_of_column.swizzle_dyn_within_blocks(columns & 7);
        let bit = past_end.select(u8x32::splat(simd, 0), bit);

        let (mut row, mut repeats) = (first_row, scale - rows_cut);
        for y in 0..height {
            let bits = u64x4::splat(simd, rows[row].to_le()).to_bytes();
            let is_clear = (bits.swizzle_dyn_within_blocks(byte) & bit).simd_eq(0);
            let to = &mut pixels[run((y * stride + x) as u32, lanes)];
            let old = P::load::<S, P::Wide<S>>(simd, to).to_bytes();
            P::store(P::Wide::<S>::from_bytes(is_clear.select(old, color)), to);
            (row, repeats) = if repeats == 1 { (row + 1, scale) } else { (row, repeats - 1) };
        }
    }
}
