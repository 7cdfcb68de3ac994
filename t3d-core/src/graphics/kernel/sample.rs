//! Reading a source along straight lines, for scaled and rotated blits.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};

use super::copy::merge;
use super::lane::lanes_from;
use super::{Lane, Rows, Span};

/// A place or a step in the source: x and y in 32.32 fixed point.
pub(crate) type Fixed = [i64; 2];

const LANES: usize = 16;
/// The vectors that are sampled at a time.
const BATCH: usize = 8;

/// Draws each span with the source pixels from its own starting place on, `step` apart, skipping
/// those equal to `key`.
#[inline(always)]
pub(crate) fn sample<P: Lane>(
    level: Level,
    pixels: &mut [P],
    source: Rows<'_, P>,
    step: Fixed,
    spans: impl Iterator<Item = (Span, Fixed)>,
    key: Option<P>,
) {
    dispatch!(level, simd => sample_spans(simd, pixels, source, step, spans, key));
}

#[inline(always)]
fn sample_spans<S: Simd, P: Lane>(
    simd: S,
    pixels: &mut [P],
    source: Rows<'_, P>,
    [dx, dy]: Fixed,
    spans: impl Iterator<Item = (Span, Fixed)>,
    key: Option<P>,
) {
    let (found, stride) = (&source.pixels[source.start..], source.stride as u32);
    let index_of =
        |x: i64, y: i64| ((y >> 32) as u32).wrapping_mul(stride).wrapping_add((x >> 32) as u32);
    // A lane's index is the first lane's, plus that of its own offset, plus a pixel or a row where
    // the two fractions carry. That is exact, in 32-bit lanes, with no multiplication.
    let offset = |lane: usize| (dx.wrapping_mul(lane as i64), dy.wrapping_mul(lane as i64));
    let offsets = u32x16::from_fn(simd, |lane| index_of(offset(lane).0, offset(lane).1));
    let room_x = u32x16::from_fn(simd, |lane| !(offset(lane).0 as u32));
    let room_y = u32x16::from_fn(simd, |lane| !(offset(lane).1 as u32));
    let [none, pixel, row] = [0, 1, stride].map(|value| u32x16::splat(simd, value));
    let Some(last) = found.len().checked_sub(1) else { return };
    let (leap_x, leap_y) = offset(LANES);

    // Indices go through memory in batches, which is faster than taking lanes out of a vector.
    let mut indices = [[0; LANES]; BATCH];
    for (Span { mut start, len }, [mut x, mut y]) in spans {
        let end = start + len;
        while start < end {
            let vectors = (end - start).div_ceil(LANES).min(BATCH);
            for indices in &mut indices[..vectors] {
                let carries = room_x.simd_lt(x as u32).select(pixel, none)
                    + room_y.simd_lt(y as u32).select(row, none);
                (offsets + index_of(x, y) + carries).store_array(indices);
                (x, y) = (x.wrapping_add(leap_x), y.wrapping_add(leap_y));
            }
            for indices in &indices[..vectors] {
                // Lanes past the end of the span may be anywhere.
                let new = P::Sixteen::<S>::from_fn(
                    simd,
                    #[inline(always)]
                    |lane| found[last.min(indices[lane] as usize)].bits(),
                );
                merge(
                    simd,
                    &mut pixels[start..],
                    new,
                    key,
                    lanes_from::<S, P::Sixteen<S>>(simd, LANES.min(end - start)),
                );
                start += LANES;
            }
        }
    }
}
