//! Exact stepping along a sloped line.

use std::hint::select_unpredictable;

use crate::value::geometry::WidePoint;

/// The values `floor(start + i * rise / run + 1/2)` for one `i` after another.
///
/// It is 64.64 fixed point, rounded up. The error stays below `1 / (2 * run)` for more steps than a
/// surface has pixels a side, so every value is exact.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    value: i128,
    step: i128,
}

impl Edge {
    /// Starts at `i = skip`. `run` is positive, and all are within 34 bits.
    #[inline]
    pub(super) fn new(start: i64, rise: i64, run: i64, skip: i64) -> Self {
        let skipped =
            if skip == 0 { 0 } else { quotient(i128::from(rise) * i128::from(skip), run) };
        Self {
            value: (i128::from(start) << 64) + (1 << 63) + skipped,
            step: quotient(rise.into(), run),
        }
    }

    /// The x of the line from `top` to the lower point `bottom`, on each row from `y` down.
    #[inline]
    pub(super) fn between(top: WidePoint, bottom: WidePoint, y: i64) -> Self {
        Self::new(top.x, bottom.x - top.x, bottom.y - top.y, y - top.y)
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> i64 {
        let value = (self.value >> 64) as i64;
        self.value += self.step;
        value
    }

    /// The first `count` of `next() * stride + along + i * along_stride`. The fraction's carry
    /// chooses each move, which saves a multiplication a pixel.
    #[inline(always)]
    pub(super) fn indices(
        self,
        stride: i64,
        along: i64,
        along_stride: i64,
        count: i64,
    ) -> impl Iterator<Item = usize> {
        let mut index = along + (self.value >> 64) as i64 * stride;
        let mut fraction = self.value as u64;
        let short_move = along_stride + (self.step >> 64) as i64 * stride;
        let long_move = short_move + stride;
        (0..count).map(move |_| {
            let current = index;
            let (sum, carries) = fraction.overflowing_add(self.step as u64);
            fraction = sum;
            index += select_unpredictable(carries, long_move, short_move);
            current as usize
        })
    }
}

/// `numerator / denominator` in 64.64 fixed point, rounded up.
#[inline]
fn quotient(numerator: i128, denominator: i64) -> i128 {
    // A short line needs only 32 bits of fraction, and then one 64-bit division does.
    if numerator.abs() < 1 << 30 && denominator < 1 << 15 {
        return i128::from((((numerator as i64) << 32) + denominator - 1).div_euclid(denominator))
            << 32;
    }
    let denominator = i128::from(denominator);
    let (whole, rest) = (numerator.div_euclid(denominator), numerator.rem_euclid(denominator));
    (whole << 64) + ((rest << 64) + denominator - 1) / denominator
}

/// The runs between two edges, whichever is on the left, for `rows` rows.
#[inline(always)]
pub(super) fn runs_between(
    mut a: Edge,
    mut b: Edge,
    rows: i64,
) -> impl Iterator<Item = (i64, i64)> {
    (0..rows).map(
        #[inline(always)]
        move |_| {
            let (a, b) = (a.next(), b.next());
            (a.min(b), a.max(b))
        },
    )
}
