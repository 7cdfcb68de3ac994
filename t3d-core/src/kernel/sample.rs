//! Reading a source along a straight line, for scaled and rotated blits.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::copy::merge;
use super::lane::lanes_from;
use super::{Lane, Rows, SLACK, Span};

/// A place in the source and a step for each target pixel, as 32.32 fixed-point x and y.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walk {
    pub at: [i64; 2],
    pub step: [i64; 2],
}

/// Fills `out` with the pixels that `walk` passes, and leaves it at the next one.
#[inline(always)]
pub(crate) fn sample<P: Lane>(source: Rows<'_, P>, walk: &mut Walk, out: &mut [P]) {
    let pixels = &source.pixels[source.start..];
    let Walk { at: [mut x, mut y], step: [dx, dy] } = *walk;
    for pixel in out {
        if let Some(&found) = pixels.get(((y >> 32) * source.stride as i64 + (x >> 32)) as usize) {
            *pixel = found;
        }
        (x, y) = (x.wrapping_add(dx), y.wrapping_add(dy));
    }
    walk.at = [x, y];
}

/// Draws each span with the pixels that its walk passes, skipping those equal to `key`.
#[inline(always)]
pub(crate) fn sample_spans<P: Lane + Default>(
    level: Level,
    pixels: &mut [P],
    source: Rows<'_, P>,
    spans: impl Iterator<Item = (Span, Walk)>,
    key: Option<P>,
) {
    dispatch!(level, simd => sample_each(simd, pixels, source, spans, key));
}

#[inline(always)]
fn sample_each<S: Simd, P: Lane + Default>(
    simd: S,
    pixels: &mut [P],
    source: Rows<'_, P>,
    spans: impl Iterator<Item = (Span, Walk)>,
    key: Option<P>,
) {
    let lanes = P::Wide::<S>::LEN;
    let mut found = [P::default(); SLACK];
    for (Span { start, len }, mut walk) in spans {
        for x in (0..len).step_by(lanes) {
            let count = lanes.min(len - x);
            sample(source, &mut walk, &mut found[..count]);
            let new: P::Wide<S> = P::load(simd, &found);
            merge(
                simd,
                &mut pixels[start + x..],
                new,
                key,
                lanes_from::<S, P::Wide<S>>(simd, count),
            );
        }
    }
}
