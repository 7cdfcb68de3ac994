//! Solid rectangles and spans.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::copy::merge;
use super::lane::lanes_from;
use super::{Lane, Span, Target};

/// Sets every pixel of `target`.
#[inline(always)]
pub(crate) fn fill<P: Lane>(level: Level, target: Target<'_, P>, color: P) {
    if target.width == target.stride {
        return target.pixels[..target.width * target.height].fill(color);
    }
    if target.width == 1 {
        let column = target.pixels[..(target.height - 1) * target.stride + 1].iter_mut();
        return column.step_by(target.stride).for_each(|pixel| *pixel = color);
    }
    dispatch!(level, simd => fill_rows(simd, target, color));
}

#[inline(always)]
fn fill_rows<S: Simd, P: Lane>(simd: S, target: Target<'_, P>, color: P) {
    let Target { pixels, stride, width, height } = target;
    let starts = (0..height).map(|y| y * stride);
    let (narrow, wide) =
        (P::Narrow::<S>::splat(simd, color.bits()), P::Wide::<S>::splat(simd, color.bits()));
    if width < P::Narrow::<S>::LEN {
        let past_end = lanes_from::<S, P::Narrow<S>>(simd, width);
        for start in starts {
            merge(simd, &mut pixels[start..], narrow, None, past_end);
        }
    } else if width < P::Wide::<S>::LEN {
        for start in starts {
            fill_long(&mut pixels[start..start + width], narrow);
        }
    } else if width == P::Wide::<S>::LEN {
        for start in starts {
            P::store(wide, &mut pixels[start..]);
        }
    } else {
        for start in starts {
            fill_long(&mut pixels[start..start + width], wide);
        }
    }
}

/// Fills a row of at least one vector. The last vector overlaps the one before it.
#[inline(always)]
fn fill_long<S: Simd, P: Lane, V: SimdBase<S, Element = P::Bits>>(row: &mut [P], color: V) {
    let last = row.len() - V::LEN;
    let mut x = 0;
    while x < last {
        P::store(color, &mut row[x..]);
        x += V::LEN;
    }
    P::store(color, &mut row[last..]);
}

/// Sets the pixels of each span. An empty span must still start inside the surface.
#[inline(always)]
pub(crate) fn fill_spans<P: Lane>(
    level: Level,
    pixels: &mut [P],
    spans: impl Iterator<Item = Span>,
    color: P,
) {
    dispatch!(level, simd => for span in spans { fill_span(simd, pixels, span, color) });
}

#[inline(always)]
pub(super) fn fill_span<S: Simd, P: Lane>(
    simd: S,
    pixels: &mut [P],
    Span { start, len }: Span,
    color: P,
) {
    let wide = P::Wide::<S>::splat(simd, color.bits());
    if len <= P::Wide::<S>::LEN {
        merge(simd, &mut pixels[start..], wide, None, lanes_from::<S, P::Wide<S>>(simd, len));
    } else {
        fill_long(&mut pixels[start..start + len], wide);
    }
}
