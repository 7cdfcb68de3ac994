//! Flood fill, a run of pixels at a time.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::fill::fill_span;
use super::{Lane, Span, Target};

/// Columns of a row in which to look for the old color.
struct Search {
    y: usize,
    columns: Range<usize>,
    /// The next row in the direction that the fill is going, less `y`.
    onward: isize,
}

/// Recolors the pixel at `(x, y)` and all of its color that join it by an edge.
pub(crate) fn flood<P: Lane + Eq>(
    level: Level,
    target: Target<'_, P>,
    at: (usize, usize),
    color: P,
) {
    dispatch!(level, simd => flood_runs(simd, target, at, color));
}

#[inline(always)]
fn flood_runs<S: Simd, P: Lane + Eq>(
    simd: S,
    target: Target<'_, P>,
    (x, y): (usize, usize),
    color: P,
) {
    let Target { pixels, stride, width, height } = target;
    let old = pixels[y * stride + x];
    if old == color {
        return;
    }
    let mut pending = Vec::with_capacity(64);
    let search = |pending: &mut Vec<Search>, from: usize, columns: Range<usize>, onward: isize| {
        let y = from.wrapping_add_signed(onward);
        if y < height && !columns.is_empty() {
            pending.push(Search { y, columns, onward });
        }
    };
    search(&mut pending, y, x..x + 1, -1);
    pending.push(Search { y, columns: x..x + 1, onward: 1 });
    while let Some(Search { y, columns, onward }) = pending.pop() {
        let row = &mut pixels[y * stride..];
        let mut x = find(simd, row, columns.clone(), old, true);
        while x < columns.end {
            let left = if x == columns.start { start_of_run(simd, row, x, old) } else { x };
            let right = find(simd, row, x..width, old, false);
            fill_span(simd, row, Span { start: left, len: right - left }, color);
            search(&mut pending, y, left..right, onward);
            // The row behind is already filled, except where this run overhangs it.
            search(&mut pending, y, left..columns.start, -onward);
            search(&mut pending, y, columns.end..right, -onward);
            x = find(simd, row, right..columns.end, old, true);
        }
    }
}

/// A bit for each of a vector's pixels from `x` on, lowest first, set if it is `color`.
#[inline(always)]
fn matches<S: Simd, P: Lane>(simd: S, row: &[P], x: usize, color: P) -> u64 {
    P::load::<S, P::Wide<S>>(simd, &row[x..])
        .simd_eq(P::Wide::<S>::splat(simd, color.bits()))
        .to_bitmask()
}

/// The first of `columns` whose pixel is `color`, or is not if `is_color` is false; or else their end.
#[inline(always)]
fn find<S: Simd, P: Lane>(
    simd: S,
    row: &[P],
    columns: Range<usize>,
    color: P,
    is_color: bool,
) -> usize {
    let (lanes, mut x) = (P::Wide::<S>::LEN, columns.start);
    let invert = if is_color { 0 } else { (1 << lanes) - 1 };
    while x < columns.end {
        let found = matches(simd, row, x, color) ^ invert;
        if found != 0 {
            return columns.end.min(x + found.trailing_zeros() as usize);
        }
        x += lanes;
    }
    columns.end
}

/// The first column of the run of `color` that goes on to `end`.
#[inline(always)]
fn start_of_run<S: Simd, P: Lane>(simd: S, row: &[P], mut end: usize, color: P) -> usize {
    while end > 0 {
        let start = end.saturating_sub(P::Wide::<S>::LEN);
        let others = !matches(simd, row, start, color) & ((1 << (end - start)) - 1);
        if others != 0 {
            return start + others.ilog2() as usize + 1;
        }
        end = start;
    }
    0
}
