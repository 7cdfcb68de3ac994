//! Unscaled blits that swap rows and columns: quarter turns.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::copy::merge;
use super::lane::lanes_from;
use super::{Lane, Rows, Target, run};

/// Draws each row of `source` as a column of `target`, skipping pixels equal to `key`. If `upward`,
/// a row's first pixel goes to the bottom.
pub(crate) fn transpose<P: Lane>(
    level: Level,
    target: Target<'_, P>,
    source: Rows<'_, P>,
    upward: bool,
    key: Option<P>,
) {
    dispatch!(level, simd => transpose_squares(simd, target, source, upward, key));
}

#[inline(always)]
fn transpose_squares<S: Simd, P: Lane>(
    simd: S,
    target: Target<'_, P>,
    source: Rows<'_, P>,
    upward: bool,
    key: Option<P>,
) {
    let side = P::Narrow::<S>::LEN;
    let Target { pixels, stride, width, height } = target;
    for left in (0..width).step_by(side) {
        let past_end = lanes_from::<S, P::Narrow<S>>(simd, side.min(width - left));
        for top in (0..height).step_by(side) {
            let mut square = [P::Narrow::<S>::splat(simd, 0.into()); 16];
            for (n, vector) in square[..side].iter_mut().enumerate() {
                let row = (left + n).min(width - 1) as isize * source.stride;
                let start = source.start.wrapping_add_signed(row) + top;
                *vector = P::load(simd, &source.pixels[run(start as u32, side)]);
            }
            // Each round moves one bit of a pixel's row number into its column number.
            square = interleave_rows(interleave_rows(interleave_rows(square)));
            if side == 16 {
                square = interleave_rows(square);
            }
            for (y, &vector) in (top..height).zip(&square[..side]) {
                let y = if upward { height - 1 - y } else { y };
                merge(
                    simd,
                    &mut pixels[run((y * stride + left) as u32, side)],
                    vector,
                    key,
                    past_end,
                );
            }
        }
    }
}

#[inline(always)]
fn interleave_rows<S: Simd, V: SimdBase<S>>(rows: [V; 16]) -> [V; 16] {
    let mut result = rows;
    for n in 0..V::LEN / 2 {
        (result[2 * n], result[2 * n + 1]) = rows[n].interleave(rows[n + V::LEN / 2]);
    }
    result
}
